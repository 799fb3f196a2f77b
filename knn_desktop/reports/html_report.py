"""A test as one self-contained HTML page."""

import base64
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from knn_desktop import __version__
from knn_desktop.core.scores import Scores
from knn_desktop.messages import number, percent, tr
from knn_desktop.reports import wording
from knn_desktop.reports.command import PASTED_FILE, repeating_command
from knn_desktop.reports.exports import refuse_to_overwrite
from knn_desktop.storage.locations import shipped
from knn_desktop.storage.saving import replacing
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.testing import TestRun

LISTED_MISTAKES = 200
LISTED_COLUMNS = 30
LARGEST_MATRIX = 40


def export_report(path: Path, run: TestRun, plots: Sequence[tuple[str, bytes]] = ()) -> None:
    """`plots` are titles and PNG files."""
    refuse_to_overwrite(path, [run.data.source, run.tested.source])
    page = _page(run, plots)
    with replacing(path) as stream:
        stream.write(page.encode(errors="replace"))


def _page(run: TestRun, plots: Sequence[tuple[str, bytes]]) -> str:
    title = tr("kNN test of {name}").format(name=run.data.title)
    parts = [
        '<!doctype html><meta charset="utf-8">',
        _tag("title", title),
        f"<style>{shipped('resources/report.css').read_text('utf-8')}</style>",
        _tag("h1", title),
        *(_tag("h2", text) for text in (wording.headline(run), *wording.warnings(run))),
        *(_tag("p", text) for text in (wording.comparison(run), wording.finding(run)) if text),
        *(_tag("p", text) for text in wording.details(run)),
        *(_tag("p", note.text) for note in run.notes),
        *_settings(run),
        *_classes(run),
        *_importance(run),
    ]
    for name, png in plots:
        source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
        parts += [_tag("h3", name), f'<img alt="{escape(name)}" src="{source}">']
    return "\n".join([*parts, *_mistakes(run), _tag("footer", f"kNN Desktop {__version__}")])


def _settings(run: TestRun) -> Iterable[str]:
    result, data = run.result, run.data
    rows = [(tr("Examples"), f"{data.title} ({number(len(data.examples))})")]
    if isinstance(data, TableData):
        rows.append((tr("Target"), data.rows.label_name))
        rows.append((tr("Features"), ", ".join(feature.name for feature in data.features)))
    rows.append((tr("Tested on"), wording.split_sentence(result.split, run.tested.title)))
    yield _tag("h3", tr("Settings"))
    yield _table([*rows, *wording.settings_rows(result)], "settings")
    yield _tag("h3", tr("The command that repeats this test"))
    if data.source.pasted is not None:
        yield _tag("p", tr("First save the pasted table as {name}.").format(name=PASTED_FILE))
    yield _tag("pre", repeating_command(run))


def _classes(run: TestRun) -> Iterable[str]:
    result, scores = run.result, run.result.scores
    if not isinstance(scores, Scores):
        return
    if len(result.classes) <= LARGEST_MATRIX:
        names = [run.data.friendly(label) for label in result.classes]
        counts = scores.confusion.tolist()
        rows = [[name, *map(number, row)] for name, row in zip(names, counts, strict=True)]
        yield _tag("h3", tr("Confusion matrix"))
        yield _tag("p", tr("Rows are real classes; columns are predicted."))
        yield _table([["", *names], *rows])
    yield _tag("h3", tr("Classes"))
    yield _table(wording.class_score_rows(result, run.data))


def _importance(run: TestRun) -> Iterable[str]:
    if shares := run.importance:
        ranked = sorted(shares.items(), key=lambda item: -item[1])[:LISTED_COLUMNS]
        yield _tag("h3", tr("How much each column counts"))
        yield _table([[name, percent(share)] for name, share in ranked], "settings")


def _mistakes(run: TestRun) -> Iterable[str]:
    result, data, tested = run.result, run.data, run.tested
    wrong = result.cases(mistakes=True)
    if len(wrong) == 0:
        return
    listed = wrong[:LISTED_MISTAKES]
    table = tested.table if isinstance(tested, TableData) else None
    own = range(min(len(table.names), LISTED_COLUMNS) if table else 0)
    header = [tr("Case"), tr("Real"), tr("Predicted")]
    header.append(tr("Range") if result.is_amount else tr("Vote share"))
    rows = [[*header, *(table.names[: len(own)] if table else ())]]
    for case, name in zip(listed, tested.ids(result.rows[listed]), strict=True):
        pair = result.real[case], result.predicted[case]
        if result.ranges is None:
            cells = [data.friendly(result.classes[label]) for label in pair]
            cells.append(percent(result.shares[case], 0))
        else:
            cells = [data.show_amount(amount) for amount in pair]
            cells.append(" – ".join(map(data.show_amount, result.ranges[case])))
        rows.append([str(name), *cells, *(table.cell(int(name) - 1, c) for c in own if table)])
    yield _tag("h3", tr("Outside their range") if result.is_amount else tr("Mistakes"))
    yield _table(rows)
    if len(wrong) > len(listed):
        yield _tag("p", tr("and {n} more").format(n=number(len(wrong) - len(listed))))


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _table(rows: Iterable[Sequence[str]], style: str = "figures") -> str:
    lines = ("<tr>" + "".join(_tag("td", cell) for cell in row) + "</tr>" for row in rows)
    return f'<table class="{style}">\n' + "\n".join(lines) + "\n</table>"
