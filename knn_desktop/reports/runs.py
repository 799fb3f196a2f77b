"""A list of tests, to compare them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from knn_desktop.core.settings import Metric
from knn_desktop.messages import measure, number, percent, tr
from knn_desktop.reports import wording
from knn_desktop.reports.exports import save_csv
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.runs import RunSummary


def run_rows(runs: Iterable[RunSummary]) -> list[list[str]]:
    """A header, then a row a run."""
    rows = [[tr("Error"), tr("Method"), "k", tr("Target"), tr("Columns"), tr("Tested on")]]
    for run in runs:
        error = f"RMSE {measure(run.error)}" if run.is_amount else percent(run.error)
        method = ", ".join(value for _, value in wording.method_rows(run.settings))
        split = wording.split_sentence(run.split, run.test_title)
        rows.append([error, method, number(run.k), run.target, number(run.columns), split])
    return rows


def export_runs(path: Path, runs: Sequence[RunSummary], sources: Iterable[Source] = ()) -> None:
    header = ["data", "target", "columns", "metric", "k", "scale", "weights", "positive"]
    header += ["threshold", "split", "group", "tested", "error rate", "rmse"]

    def row(run: RunSummary) -> list[str]:
        settings, learned = run.settings, run.settings.metric is Metric.LEARNED
        cells = (
            *(run.title, run.target, run.columns, settings.metric, run.k),
            *((None, None) if learned else (settings.scale, settings.weights)),
            *(settings.positive, settings.threshold),
            *(wording.split_sentence(run.split, run.test_title), run.group, run.tested),
            *((None, run.error) if run.is_amount else (run.error, None)),
        )
        return ["" if cell is None else str(cell) for cell in cells]

    save_csv(path, sources, header, map(row, runs), len(runs))
