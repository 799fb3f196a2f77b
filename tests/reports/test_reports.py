import csv

import pytest

from knn_desktop.core.settings import Scale, Settings, Split
from knn_desktop.core.suspects import suspect_rows
from knn_desktop.readers.errors import DataError
from knn_desktop.reports import wording
from knn_desktop.reports.exports import export_suspects
from knn_desktop.reports.runs import export_runs
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.model import ask, fit
from knn_desktop.workspace.opening import open_table
from knn_desktop.workspace.runs import summarise
from knn_desktop.workspace.testing import run_test


@pytest.fixture
def data(tmp_path):
    """Sixty rows whose class turns at x = 20, but for two that are mislabelled."""
    path = tmp_path / "line.csv"
    labels = ["No" if (n < 40) != (n in (10, 50)) else "Yes" for n in range(60)]
    rows = (f"c{n},{n / 2},{label}\n" for n, label in enumerate(labels))
    path.write_text("id,x,class\n" + "".join(rows))
    return open_table(Source(str(path)))


def read(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_the_headline_in_plain_words(data):
    run = run_test(data, Settings(5), Split(folds=5))
    right = round(100 * (1 - run.result.scores.rate))
    assert wording.headline(run).startswith(f"Right {right} times in 100 (")
    assert wording.comparison(run) == "Always “No” 67."
    assert wording.finding(run.with_threshold(0)).startswith("It finds 100% of the “Yes” rows")


def test_the_votes_bars_add_up_to_its_sentence(data):
    model = fit(data, Settings(3, scale=Scale.NONE))
    plain, tied = (ask(model, data.examples.values[40] + gap) for gap in (0.0, 0.25))
    assert wording.vote_sentence(plain) == "2 of 3 neighbours"
    assert wording.vote_amounts(plain) == [(1, "2"), (0, "1")]
    assert "4 neighbours share 3 votes" in wording.vote_sentence(tied)
    assert wording.vote_amounts(tied) == [(1, "83%"), (0, "17%")]


def test_rows_to_check_come_out_with_the_files_own_ids(data, tmp_path):
    export_suspects(tmp_path / "out.csv", data, suspect_rows(fit(data, Settings(5)).predictor))
    rows = {(row["id (in the file)"], row["neighbours say"]) for row in read(tmp_path / "out.csv")}
    assert rows == {("c10", "No"), ("c50", "Yes")}


def test_runs_are_exported_but_never_over_their_data(data, tmp_path):
    runs = [summarise(run_test(data, Settings(k), Split(folds=3))) for k in (1, 5)]
    export_runs(tmp_path / "runs.csv", runs)
    exported = [(int(row["k"]), float(row["error rate"])) for row in read(tmp_path / "runs.csv")]
    assert exported == [(run.k, run.error) for run in runs]
    with pytest.raises(DataError, match="one of the data files"):
        export_runs(tmp_path / "line.csv", runs, [data.source])
