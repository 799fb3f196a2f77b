"""The jobs that open a table, and how far they got."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from knn_desktop.core.progress import Progress, part
from knn_desktop.datasets import opening
from knn_desktop.datasets.dataset import Source, TableData
from knn_desktop.datasets.errors import DataError
from knn_desktop.datasets.tables.model import ColumnUse

if TYPE_CHECKING:
    from knn_desktop.datasets.tables.table import Table


@dataclass(frozen=True, eq=False)
class Opened:
    """A source that got as far as a table, a data set, or a problem on the way."""

    source: Source
    table: "Table | None" = None
    uses: Sequence[ColumnUse] = ()
    data: TableData | None = None
    problem: str = ""

    @staticmethod
    def read(source: Source, progress: Progress) -> "Opened":
        try:
            table = opening.read_source(source, part(progress, 0, 0.7))
        except DataError as error:
            return Opened(source, problem=str(error))
        return Opened(source, table).using(opening.chosen_uses(table), part(progress, 0.7, 1))

    def using(self, uses: Sequence[ColumnUse], progress: Progress) -> "Opened":
        source, table = self.source, self.table
        assert table is not None
        try:
            return Opened(source, table, uses, opening.with_uses(source, table, uses, progress))
        except DataError as error:
            return Opened(source, table, uses, problem=str(error))
