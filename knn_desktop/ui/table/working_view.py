"""Show the working: the book's six steps for this query."""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTextBrowser

from knn_desktop.core.arrays import Floats
from knn_desktop.core.settings import Metric, Scale
from knn_desktop.core.vote import tie_sentence
from knn_desktop.messages import measure, number, percent, tr
from knn_desktop.readers.tables.features import shown_value
from knn_desktop.reports import wording
from knn_desktop.ui.table.verdict import Verdict
from knn_desktop.ui.theme import colours
from knn_desktop.ui.widgets import delayed

SHOWN_ROWS, SHOWN_COLUMNS = 10, 10


class WorkingView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(tr("Show the working"))
        self._verdict: Verdict | None = None
        # Laying out the page is slower than answering, so it waits for a pause in the typing.
        self._soon = delayed(self, 80, self._write)

    def show_verdict(self, verdict: Verdict | None) -> None:
        self._verdict = verdict
        if self.isVisible():
            self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._write()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._soon.start()

    def _write(self) -> None:
        place = self.verticalScrollBar().value()
        self.setHtml("".join(_Page(self._verdict).steps()) if self._verdict else "")
        self.verticalScrollBar().setValue(place)


class _Page:
    def __init__(self, verdict: Verdict) -> None:
        self._verdict, self._working = verdict, verdict.working
        self._features = verdict.data.features
        self._settings = verdict.model.classifier.settings
        shares = self._working.column_shares
        largest = sorted(range(len(shares)), key=lambda column: -shares[column])
        self._columns = sorted(largest[:SHOWN_COLUMNS])
        self._nearest_first = range(len(self._working.rows))[:SHOWN_ROWS]
        # In the file's order until step 5, or there would be nothing left to sort.
        self._places = sorted(self._nearest_first, key=lambda place: self._working.rows[place])
        ids = verdict.data.ids(self._working.rows)
        self._names = [tr("Row {row}").format(row=name) for name in ids]

    def steps(self) -> Iterable[str]:
        working, squared = self._working, self._settings.metric is Metric.EUCLIDEAN
        if len(working.rows) > SHOWN_ROWS or self._verdict.model.classifier.rows > SHOWN_ROWS:
            yield _aside(tr("Every training row goes through these steps. Here are the nearest."))
        if len(self._features) > SHOWN_COLUMNS:
            text = tr("Only the {n} columns that add most are shown; the sums count them all.")
            yield _aside(text.format(n=number(SHOWN_COLUMNS)))
        yield _step(tr("1. Scale"), self._scaling_sentence())
        query = [tr("Query"), *self._scaled(working.query, working.scaled_query)]
        rows = [
            [self._names[p], *self._scaled(working.values[p], working.scaled[p])]
            for p in self._places
        ]
        yield _table(self._header(), [query, *rows])
        explanation = tr("The query minus each row.")
        if any(feature.categories is not None for feature in self._features):
            explanation += " " + tr("Two categories are 1 apart unless they are the same.")
        yield _step(tr("2. Subtract"), explanation)
        yield _table(self._header(), self._by_row(working.differences))
        yield _step(tr("3. Square") if squared else tr("3. Drop the signs"), "")
        shares = [tr("Share"), *(percent(working.column_shares[c], 0) for c in self._columns)]
        yield _table(self._header(), [*self._by_row(working.terms), shares])
        yield _step(
            tr("4. Sum"), tr("The distance is the square root of the sum.") if squared else ""
        )
        sums = [
            [self._names[p], measure(working.sums[p], 9), measure(working.distances[p], 9)]
            for p in self._places
        ]
        yield _table(["", tr("Sum"), tr("Distance")], sums)
        yield from self._sort_and_vote()

    def _sort_and_vote(self) -> Iterable[str]:
        working, answer, data = self._working, self._verdict.answer, self._verdict.data
        classes = [data.friendly(name) for name in data.examples.classes]
        text = tr("Nearest first. The first k = {k} vote; rows level with the last share its vote.")
        yield _step(tr("5. Sort"), text.format(k=number(self._verdict.model.classifier.k)))
        rows = [
            [
                self._names[p],
                measure(working.distances[p], 9),
                classes[data.examples.labels[working.rows[p]]],
                measure(working.votes[p]) if working.votes[p] else "–",
            ]
            for p in self._nearest_first
        ]
        yield _table(["", tr("Distance"), tr("Class"), tr("Vote")], rows)
        if more := wording.more_voters_sentence(answer, len(rows)):
            yield _aside(more)
        outcome = tr("The answer is {label}.").format(label=classes[answer.winner])
        yield _step(tr("6. Vote"), f"{outcome} {tie_sentence(answer.tie) if answer.tie else ''}")
        voted = answer.votes.nonzero()[0]
        yield _table(
            [tr("Class"), tr("Vote")], [[classes[c], measure(answer.votes[c])] for c in voted]
        )

    def _scaling_sentence(self) -> str:
        return {
            Scale.MINMAX: tr("Each value becomes (value − minimum) ÷ (maximum − minimum)."),
            Scale.ZSCORE: tr("Each value becomes (value − mean) ÷ standard deviation."),
            Scale.NONE: tr("Scaling is off, so columns with large numbers count for more."),
        }[self._settings.scale]

    def _header(self) -> list[str]:
        return ["", *(self._features[column].name for column in self._columns)]

    def _scaled(self, values: Floats, scaled: Floats) -> Iterable[str]:
        for column in self._columns:
            feature = self._features[column]
            given = shown_value(feature, values[column])
            unchanged = feature.categories is not None or self._settings.scale is Scale.NONE
            yield given if unchanged else f"{given} → {measure(scaled[column])}"

    def _by_row(self, figures: Floats) -> list[list[str]]:
        return [
            [self._names[place], *(measure(figures[place, c] + 0.0) for c in self._columns)]
            for place in self._places
        ]


def _aside(text: str) -> str:
    return f'<p style="color:{colours().muted}; margin:0">{escape(text)}</p>'


def _step(title: str, explanation: str) -> str:
    return f'<p style="margin:10px 0 2px 0"><b>{escape(title)}</b> &nbsp;{escape(explanation)}</p>'


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str], colour: str) -> str:
        first, *rest = map(escape, cells)
        style = f"white-space:pre; padding-left:16px; color:{colour}"
        figures = "".join(f'<td align="right" style="{style}">{cell}</td>' for cell in rest)
        return (
            f'<tr><td style="white-space:pre; color:{colours().muted}">{first}</td>{figures}</tr>'
        )

    lines = [line(header, colours().muted), *(line(row, colours().text) for row in rows)]
    return f'<table cellspacing="0" cellpadding="1">{"".join(lines)}</table>'
