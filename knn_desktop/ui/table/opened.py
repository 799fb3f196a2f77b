"""The jobs that open a table, and how far they got."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import tr
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.features import ColumnUse, ReadOptions, Role
from knn_desktop.workspace import opening
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.opening import ColumnChoices

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table


@dataclass(frozen=True, eq=False)
class Opened:
    """A source that got as far as a table, a data set, or a problem on the way."""

    source: Source
    table: "Table | None" = None
    uses: Sequence[ColumnUse] = ()
    data: TableData | None = None
    problem: str = ""
    # What the user has said about columns, by name. Some may be on another sheet.
    choices: Mapping[str, ColumnUse] = field(default_factory=dict)

    @staticmethod
    def read(source: Source, progress: Progress) -> "Opened":
        try:
            table = opening.read_source(source, part(progress, 0, 0.7))
        except DataError as error:
            return Opened(source, problem=str(error))
        return Opened(source, table).using(opening.chosen_uses(table), part(progress, 0.7, 1))

    def read_again(self, options: ReadOptions, progress: Progress) -> "Opened":
        """The user's choices still stand for columns of the same name, or in the same places."""
        fresh = Opened.read(replace(self.source, options=options), part(progress, 0, 0.8))
        choices = dict(self.choices)
        if self.table and fresh.table and self.table.how.sheet == fresh.table.how.sheet:
            # Another encoding or header changes the names, but not the columns.
            names, renamed = self.table.names, fresh.table.names
            is_reread = options != self.source.options and len(names) == len(renamed)
            for old, new in zip(names, renamed, strict=True) if is_reread else ():
                if old in choices:
                    choices[new] = choices.pop(old)
        fresh = replace(fresh, choices=choices)
        if fresh.table is None or choices.keys().isdisjoint(fresh.table.names):
            return fresh
        names = fresh.table.names
        label = next((n for n in names if n in choices and choices[n].role is Role.CLASS), None)
        guesses = opening.chosen_uses(fresh.table, ColumnChoices(label))
        uses = [choices.get(name, guess) for name, guess in zip(names, guesses, strict=True)]
        return fresh.using(uses, part(progress, 0.8, 1))

    def choosing(self, uses: Sequence[ColumnUse], progress: Progress) -> "Opened":
        assert self.table is not None
        changes = zip(self.table.names, self.uses, uses, strict=True)
        choices = {**self.choices, **{name: new for name, old, new in changes if new != old}}
        return replace(self, choices=choices).using(uses, progress)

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
            data = opening.with_uses(source, table, uses, progress)
        except DataError as error:
            return replace(self, uses=uses, data=None, problem=str(error))
        return replace(self, uses=uses, data=data, problem="")
