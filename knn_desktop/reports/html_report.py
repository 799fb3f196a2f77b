"""A test as one self-contained HTML page."""

import base64
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from knn_desktop import __version__
from knn_desktop.messages import number, percent, tr
from knn_desktop.reports import wording
from knn_desktop.reports.command import PASTED_FILE, repeating_command
from knn_desktop.reports.exports import refuse_to_overwrite
from knn_desktop.storage.locations import shipped
from knn_desktop.storage.saving import replacing
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.testing import Trial

LISTED_MISTAKES = 200
LARGEST_MATRIX = 40


def export_report(path: Path, trial: Trial, plots: Sequence[tuple[str, bytes]] = ()) -> None:
    """`plots` are titles and PNG files."""
    refuse_to_overwrite(path, [trial.data.source, trial.tested.source])
    page = _page(trial, plots)
    with replacing(path) as stream:
        stream.write(page.encode(errors="replace"))


def _page(trial: Trial, plots: Sequence[tuple[str, bytes]]) -> str:
    result, data = trial.result, trial.data
    title = tr("kNN test of {name}").format(name=data.title)
    parts = [
        '<!doctype html><meta charset="utf-8">',
        _tag("title", title),
        f"<style>{shipped('resources/report.css').read_text('utf-8')}</style>",
        _tag("h1", title),
        _tag("h2", wording.errors_sentence(result.scores.errors, result.scores.tested)),
        *(_tag("p", text) for text in wording.score_sentences(result, data)),
        *(_tag("p", note.text) for note in trial.notes),
        *_settings(trial),
        *_matrix(trial),
        _tag("h3", tr("Classes")),
        _table(wording.class_score_rows(result, data)),
    ]
    for name, png in plots:
        source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
        parts += [_tag("h3", name), f'<img alt="{escape(name)}" src="{source}">']
    return "\n".join([*parts, *_mistakes(trial), _tag("footer", f"kNN Desktop {__version__}")])


def _settings(trial: Trial) -> Iterable[str]:
    result, data = trial.result, trial.data
    rows = [(tr("Examples"), f"{data.title} ({number(len(data.examples))})")]
    if isinstance(data, TableData):
        rows.append((tr("Class column"), data.rows.label_name))
        rows.append((tr("Features"), ", ".join(feature.name for feature in data.features)))
    rows.append((tr("Tested on"), wording.split_sentence(result.split, trial.tested.title)))
    yield _tag("h3", tr("Settings"))
    yield _table([*rows, *wording.settings_rows(result)], "settings")
    yield _tag("h3", tr("The command that repeats this test"))
    if data.source.pasted is not None:
        yield _tag("p", tr("First save the pasted table as {name}.").format(name=PASTED_FILE))
    yield _tag("pre", repeating_command(trial))


def _matrix(trial: Trial) -> Iterable[str]:
    result = trial.result
    if len(result.classes) <= LARGEST_MATRIX:
        names = [trial.data.friendly(label) for label in result.classes]
        counts = result.scores.confusion.tolist()
        rows = [[name, *map(number, row)] for name, row in zip(names, counts, strict=True)]
        yield _tag("h3", tr("Confusion matrix"))
        yield _tag("p", tr("Rows are real classes; columns are predicted."))
        yield _table([["", *names], *rows])


def _mistakes(trial: Trial) -> Iterable[str]:
    result = trial.result
    wrong = result.cases(mistakes=True)
    if len(wrong) == 0:
        return
    listed = wrong[:LISTED_MISTAKES]
    rows = [[tr("Case"), tr("Real"), tr("Predicted"), tr("Vote share")]]
    for case, name in zip(listed, trial.tested.ids(result.rows[listed]), strict=True):
        labels = (result.classes[column[case]] for column in (result.real, result.predicted))
        rows.append([str(name), *map(trial.data.friendly, labels), percent(result.shares[case], 0)])
    yield _tag("h3", tr("Mistakes"))
    yield _table(rows)
    if len(wrong) > len(listed):
        yield _tag("p", tr("and {n} more").format(n=number(len(wrong) - len(listed))))


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _table(rows: Iterable[Sequence[str]], style: str = "figures") -> str:
    lines = ("<tr>" + "".join(_tag("td", cell) for cell in row) + "</tr>" for row in rows)
    return f'<table class="{style}">\n' + "\n".join(lines) + "\n</table>"
