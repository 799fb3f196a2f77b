"""A table's rows as cells: the neighbours that voted, and all the data."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from knn_desktop.core.arrays import Ints
from knn_desktop.core.scaling import Scaling
from knn_desktop.messages import measure, number, percent, tr
from knn_desktop.readers.tables.features import shown_value
from knn_desktop.reports import wording
from knn_desktop.ui.grids import Cells, Grid
from knn_desktop.ui.layouts import column
from knn_desktop.ui.table.verdict import Verdict
from knn_desktop.ui.widgets import label, say
from knn_desktop.workspace.dataset import TableData

SHOWN_SHARES = 4


def row_cells(
    data: TableData,
    rows: Ints | range,
    extra: Sequence[tuple[str, Sequence[str]]] = (),
    scaling: Scaling | None = None,
) -> Cells:
    """Row number, class, any `extra` columns, then the features: as given, or scaled."""
    examples, first = data.examples, 2 + len(extra)

    def text(place: int, column: int) -> str:
        row = rows[place]
        if column == 0:
            return str(data.rows.row_numbers[row])
        if column == 1:
            return data.friendly(examples.classes[examples.labels[row]])
        if column < first:
            return extra[column - 2][1][place]
        feature = data.features[column - first]
        if scaling and feature.categories is None:
            return number(scaling.scaled(examples.values[row])[column - first], ".8f")
        return shown_value(feature, examples.values[row, column - first])

    numeric = {first + n for n, feature in enumerate(data.features) if feature.categories is None}
    return Cells(
        [tr("Row"), tr("Class"), *(title for title, _ in extra), *(f.name for f in data.features)],
        len(rows),
        text,
        lambda place, column: int(examples.labels[rows[place]]) if column == 1 else None,
        numeric | set(range(2, first)),
    )


class Voters(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid(tr("The neighbours that voted"))
        self.more = label(role="caption")
        self.shares = label(role="caption", wrap=True)
        self.setLayout(column(self.shares, (self.grid, 1), self.more, gap=2))

    def show_verdict(self, verdict: Verdict | None) -> None:
        if verdict is None:
            self.grid.show_cells(Cells())
            say(self.more, "")
            say(self.shares, "")
            return
        answer = verdict.answer
        extra = [(tr("Distance"), [measure(distance) for distance in answer.distances])]
        if (answer.row_votes != 1).any():
            extra.append((tr("Vote"), [measure(vote, 3) for vote in answer.row_votes]))
        self.grid.show_cells(row_cells(verdict.data, answer.rows, extra))
        say(self.more, wording.more_voters_sentence(answer, len(answer.rows)))
        shares = zip(verdict.working.column_shares.tolist(), verdict.data.features, strict=True)
        ranked = sorted((pair for pair in shares if pair[0]), key=lambda pair: -pair[0])
        listed = [
            f"{feature.name} ({percent(share, 0)})" for share, feature in ranked[:SHOWN_SHARES]
        ]
        text = ", ".join(listed + ["…"] * (len(ranked) > SHOWN_SHARES))
        say(self.shares, text and tr("Share of the distance: {shares}").format(shares=text))


class DataView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[TableData, Scaling | None] | None = None
        self.normalised = QCheckBox(tr("Normalised, as the distance sees them"))
        self.grid = Grid(tr("All rows"))
        self.setLayout(column(self.normalised, self.grid, gap=4))
        self.normalised.toggled.connect(self._fill)

    def show_data(self, data: TableData, scaling: Scaling | None) -> None:
        self._shown = data, scaling
        self._fill()

    def _fill(self) -> None:
        if self._shown:
            data, scaling = self._shown
            scaling = scaling if self.normalised.isChecked() else None
            self.grid.show_cells(row_cells(data, range(len(data.examples)), scaling=scaling))
