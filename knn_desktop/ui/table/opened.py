"""The jobs that open a table, and how far they got."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from knn_desktop.core.progress import Progress, part
from knn_desktop.datasets import opening
from knn_desktop.datasets.dataset import Source, TableData
from knn_desktop.datasets.errors import DataError
from knn_desktop.datasets.tables.model import ColumnUse, ReadOptions, Role
from knn_desktop.messages import tr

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

    def read_again(self, options: ReadOptions, progress: Progress) -> "Opened":
        """If the columns come out the same, the user's choices about them still stand."""
        fresh = Opened.read(replace(self.source, options=options), part(progress, 0, 0.8))
        if not (self.table and fresh.table and len(self.uses) == len(fresh.uses)):
            return fresh
        guesses = opening.chosen_uses(self.table)
        changed = [use != guess for use, guess in zip(self.uses, guesses, strict=True)]
        if not any(changed):
            return fresh
        uses = [
            old if chosen or Role.CLASS in (old.role, new.role) else new
            for old, new, chosen in zip(self.uses, fresh.uses, changed, strict=True)
        ]
        return fresh.using(uses, part(progress, 0.8, 1))

    def reworded(self, progress: Progress) -> "Opened":
        """The same table and choices, in the present language."""
        if self.table is None:
            return self
        # Notes are worded as a file is read. One that has gone or changed keeps its old notes.
        fresh = opening.table_if_readable(self.source, part(progress, 0, 0.7))
        table = fresh if fresh and fresh.has_cells_of(self.table) else self.table
        uses = [
            guess
            if (guess.kind, guess.role) == (use.kind, use.role)
            else replace(use, reason=tr("You chose it."))
            for use, guess in zip(self.uses, opening.chosen_uses(table), strict=True)
        ]
        return replace(self, table=table).using(uses, part(progress, 0.7, 1))

    def using(self, uses: Sequence[ColumnUse], progress: Progress) -> "Opened":
        source, table = self.source, self.table
        assert table is not None
        try:
            return Opened(source, table, uses, opening.with_uses(source, table, uses, progress))
        except DataError as error:
            return Opened(source, table, uses, problem=str(error))
