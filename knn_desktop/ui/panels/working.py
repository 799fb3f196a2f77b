"""Show the working: the book's six steps for this query, or those of the learned distance."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from knn_desktop.core.arrays import Floats
from knn_desktop.core.settings import Metric, Scale
from knn_desktop.core.vote import VOTE_OFFSET, tie_sentence
from knn_desktop.messages import measure, number, percent, sentences, tr
from knn_desktop.readers.tables.features import shown_value
from knn_desktop.reports import wording
from knn_desktop.ui.panels.rows import target_title
from knn_desktop.ui.widgets.controls import delayed, named
from knn_desktop.ui.widgets.layouts import column
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.theme import colours
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.model import Explanation

SHOWN_ROWS, SHOWN_COLUMNS = 10, 10


class WorkingPanel(Panel):
    def __init__(self, controller: Controller[Any, Any]) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.page = named(QTextBrowser(openLinks=False), tr("Show the working"))
        self.setLayout(column(self.page))
        # Laying out the page is slower than answering, so it waits for a pause in the typing.
        self._soon = delayed(self, 80, self._write)
        self.watch(lambda: (controller.explanation, colours()), self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._soon.start()

    def _follow(self, _: object) -> None:
        if self.page.document().isEmpty():
            self._write()
        else:
            self._soon.start()

    def _write(self) -> None:
        found, bar = self._controller.explanation, self.page.verticalScrollBar()
        place = bar.value()
        width = self.width() // self.fontMetrics().height()
        self.page.setHtml("".join(_Page(found).steps(width)) if found and found.working else "")
        bar.setValue(place)


class _Page:
    def __init__(self, found: Explanation) -> None:
        data, working = found.model.data, found.working
        assert isinstance(data, TableData)
        assert working is not None
        self._found, self._data, self._working = found, data, working
        self._settings = found.model.predictor.settings
        shares = working.column_shares
        largest = sorted(range(len(shares)), key=lambda column: -shares[column])[:SHOWN_COLUMNS]
        self._is_learned = self._settings.metric is Metric.LEARNED
        self._columns = largest if self._is_learned else sorted(largest)
        self._nearest_first = range(len(working.rows))[:SHOWN_ROWS]
        # The book's are in the file's order until it sorts, or there would be nothing left to sort.
        in_file = sorted(self._nearest_first, key=lambda place: working.rows[place])
        self._places = self._nearest_first if self._is_learned else in_file
        self._names = [tr("Row {row}").format(row=name) for name in data.ids(working.rows)]

    def steps(self, width: int) -> Iterable[str]:
        """`width` is that of the page, in heights of a line."""
        if len(self._working.rows) > SHOWN_ROWS or self._found.model.predictor.rows > SHOWN_ROWS:
            yield _aside(tr("Every training row goes through these steps. Here are the nearest."))
        if len(self._working.column_shares) > SHOWN_COLUMNS:
            text = tr("Only the {n} columns that add most are shown; the sums count them all.")
            yield _aside(text.format(n=number(SHOWN_COLUMNS)))
        steps = [*(self._learned() if self._is_learned else self._textbook()), *self._outcome()]
        cells = [
            _step(f"{n}. {title}", why) + table for n, (title, why, table) in enumerate(steps, 1)
        ]
        # Narrow steps stand side by side, so that the distances are in view.
        per_column = 3 if self._settings.scale is Scale.NONE else 7
        across = 1 if self._is_learned else width // (9 + per_column * len(self._columns))
        yield _grid(cells, min(across, 3)) if across > 1 else "".join(cells)

    def _textbook(self) -> Iterable[tuple[str, str, str]]:
        working, squared = self._working, self._settings.metric is Metric.EUCLIDEAN
        query = [tr("Query"), *self._scaled(working.query, working.scaled_query)]
        rows = [
            [self._names[p], *self._scaled(working.values[p], working.scaled[p])]
            for p in self._places
        ]
        yield tr("Scale"), self._scaling_sentence(), _table(self._header(), [query, *rows])
        explanation = tr("The query minus each row.")
        if any(feature.categories is not None for feature in self._data.features):
            explanation = sentences(
                explanation, tr("Two categories are 1 apart unless they are the same.")
            )
        yield tr("Subtract"), explanation, _table(self._header(), self._by_row(working.differences))
        yield tr("Square") if squared else tr("Drop the signs"), "", self._terms()
        sums = [
            [self._names[p], measure(working.sums[p], 9), measure(working.distances[p], 9)]
            for p in self._places
        ]
        root = tr("The distance is the square root of the sum.") if squared else ""
        yield tr("Sum"), root, _table(["", tr("Sum"), tr("Distance")], sums)

    def _learned(self) -> Iterable[tuple[str, str, str]]:
        parts = [tr("Each column’s difference, stretched by how much it matters there.")]
        if self._working.score_classes:
            parts.append(tr("A score is a weighted sum of all the columns."))
        parts.append(tr("Their sum is the distance."))
        yield tr("Compare"), sentences(*parts), self._terms()

    def _outcome(self) -> Iterable[tuple[str, str, str]]:
        working, answer, data = self._working, self._found.answer, self._data
        text = tr("Nearest first. The first k = {k} vote; rows level with the last share its vote.")
        parts = [text.format(k=number(answer.k))]
        if self._is_learned and working.falloff is not None:
            text = tr(
                "At distance d a vote is multiplied by exp(−{rate} × (d − d₁)) × (d₁ + {offset}) ÷ "
                "(d + {offset}), where d₁ is the nearest distance."
            )
            parts.append(text.format(rate=measure(working.falloff, 3), offset=measure(VOTE_OFFSET)))
        targets = data.examples.targets[working.rows].tolist()
        columns = {
            tr("Distance"): [measure(distance, 9) for distance in working.distances],
            target_title(data) + " ": [self._target(target) for target in targets],
        }
        if answer.adjusted is not None:
            parts.append(tr("Each amount is adjusted by how its score differs from the query’s."))
            adjusted = [data.show_amount(amount) for amount in answer.adjusted.tolist()]
            columns[tr("Adjusted")] = adjusted + ["–"] * (len(targets) - len(adjusted))
        columns[tr("Vote")] = [measure(vote) if vote else "–" for vote in working.votes]
        rows = [
            [self._names[p], *(cells[p] for cells in columns.values())] for p in self._nearest_first
        ]
        more = wording.more_voters_sentence(answer, len(rows))
        yield tr("Sort"), sentences(*parts), _table(["", *columns], rows) + (more and _aside(more))
        outcome = tr("The answer is {label}.").format(label=wording.answer_text(self._found))
        if data.is_amount:
            yield tr("Average"), sentences(tr("The mean, weighted by the votes."), outcome), ""
            return
        votes = [[self._target(c), measure(answer.votes[c])] for c in answer.votes.nonzero()[0]]
        tie = tie_sentence(answer.tie) if answer.tie else ""
        yield tr("Vote"), sentences(outcome, tie), _table([tr("Class"), tr("Vote")], votes)

    def _target(self, target: Any) -> str:
        data = self._data
        return (
            data.show_amount(target)
            if data.is_amount
            else data.friendly(data.examples.classes[target])
        )

    def _scaling_sentence(self) -> str:
        return {
            Scale.MINMAX: tr("Each value becomes (value − minimum) ÷ (maximum − minimum)."),
            Scale.ZSCORE: tr("Each value becomes (value − mean) ÷ standard deviation."),
            Scale.NONE: tr("Scaling is off, so columns with large numbers count for more."),
        }[self._settings.scale]

    def _header(self) -> list[str]:
        return ["", *map(self._column_name, self._columns)]

    def _column_name(self, place: int) -> str:
        features = self._data.features
        if place < len(features):
            return features[place].name
        label = self._working.score_classes[place - len(features)]
        name = self._target(label) if label >= 0 else self._data.rows.target.name
        return tr("Score for {name}").format(name=name)

    def _terms(self) -> str:
        shares = (percent(self._working.column_shares[place], 0) for place in self._columns)
        rows = [*self._by_row(self._working.terms), [tr("Of these distances"), *shares]]
        return _table(self._header(), rows)

    def _scaled(self, values: Floats, scaled: Floats) -> Iterable[str]:
        for place in self._columns:
            feature = self._data.features[place]
            given = shown_value(feature, values[place])
            unchanged = feature.categories is not None or self._settings.scale is Scale.NONE
            yield given if unchanged else f"{given} → {measure(scaled[place])}"

    def _by_row(self, figures: Floats) -> list[list[str]]:
        return [
            [self._names[place], *(measure(figures[place, c] + 0.0) for c in self._columns)]
            for place in self._places
        ]


def _aside(text: str) -> str:
    return f'<p style="color:{colours().muted}; margin:0">{escape(text)}</p>'


def _grid(cells: Sequence[str], across: int) -> str:
    start = f'<td width="{100 // across}%" style="padding:0 16px 8px 0">'
    lines = (cells[first : first + across] for first in range(0, len(cells), across))
    rows = ("".join(f"{start}{cell}</td>" for cell in line) for line in lines)
    return f'<table width="100%">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'


def _step(title: str, explanation: str) -> str:
    return f'<p style="margin:10px 0 2px 0"><b>{escape(title)}</b> &nbsp;{escape(explanation)}</p>'


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str], colour: str) -> str:
        first, *rest = map(escape, cells)
        style = f"white-space:pre; vertical-align:middle; padding-left:16px; color:{colour}"
        figures = "".join(f'<td align="right" style="{style}">{cell}</td>' for cell in rest)
        return (
            f'<tr><td style="white-space:pre; color:{colours().muted}">{first}</td>{figures}</tr>'
        )

    lines = [line(header, colours().muted), *(line(row, colours().text) for row in rows)]
    return f'<table cellspacing="0" cellpadding="1">{"".join(lines)}</table>'
