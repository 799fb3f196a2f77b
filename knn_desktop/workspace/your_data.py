"""A table of the user's own: reading it, choosing its columns, and what is asked of it."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import structs

from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Metric, Settings
from knn_desktop.core.suspects import Suspects, suspect_rows
from knn_desktop.messages import Note, Text
from knn_desktop.readers.tables.features import ColumnUse, Kind, ReadOptions, Role
from knn_desktop.storage import named
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.model import Batch, Explanation, Model, check_row, predict
from knn_desktop.workspace.opening import (
    ColumnChoices,
    chosen_uses,
    read_source,
    table_if_readable,
    with_uses,
)
from knn_desktop.workspace.queries import Queries, open_queries, unlabelled_queries
from knn_desktop.workspace.runs import summarise
from knn_desktop.workspace.shared import Shared
from knn_desktop.workspace.state import Run, TableState
from knn_desktop.workspace.table_controller import TableController
from knn_desktop.workspace.testing import TestRun

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table

PAGES = HOW_GOOD, WHAT_MATTERS, PREDICT, ROWS_TO_CHECK, FILE = range(5)
KEPT_RUNS = 12
Uses = tuple[ColumnUse, ...]


class YourDataController(TableController[TableState]):
    tests_itself = True

    def __init__(self, shared: Shared, state: TableState) -> None:
        super().__init__(shared, state)
        # A file that could not be read while another was open. Other options may read it.
        self.refused: Source | None = None
        self.table: Derived[Table] = self.derived(quiet=True)
        self.uses: Derived[Uses] = self.derived()
        self.suspects: Derived[tuple[Model, Suspects]] = self.derived(quiet=True)
        self.suspect: Derived[Explanation] = self.derived()
        self.queries: Derived[Queries] = self.derived(quiet=True)
        self.batch: Derived[Batch] = self.derived()
        self.batch_table = self.derived(quiet=True)
        self._listed: TestRun | None = None

    @property
    def problem(self) -> Text | None:
        """Why the table gives no examples, if it does not."""
        return self.table.problem or self.uses.problem or self.data.problem

    @property
    def notes(self) -> tuple[Note, ...]:
        data, table = self.data.last, self.table.current
        return data.notes if data and data.table is table else table.notes if table else ()

    @property
    def page(self) -> int:
        """Where there is nothing else to show, the file and its columns."""
        return FILE if self.problem else self.view("page", HOW_GOOD, PAGES)

    def open(self, source: Source) -> None:
        """The file is read before anything changes, so a bad one leaves the open table alone."""
        now = self.state.source
        # Opening a file again is the way to pick up edits, and must not cost the user's choices.
        again = now is not None and source == Source(now.location) and now.pasted is None
        source = now if now and again and not named.find(now.location) else source

        def take(table: "Table") -> None:
            self.table.adopt(source, table)
            if source is not now:
                self.replace_state(_fresh(source))

        def refuse(problem: Text) -> None:
            self.refused = source
            if self.table.current is None:
                self.take_refused()
            self.shared.complain(problem)

        self.refused = None
        self.shared.show([])
        self.opening.run(partial(read_source, source), take, refuse)
        self.start()
        self.update()

    def take_refused(self) -> None:
        if source := self.refused:
            self.replace_state(_fresh(source))

    def replace_state(self, state: TableState) -> None:
        self.refused = None
        for result in (self.uses, self.effects, self.suspects, self.suspect, self.batch):
            result.forget()
        super().replace_state(state)

    def read_as(self, options: ReadOptions) -> None:
        assert self.state.source is not None
        source, table = replace(self.state.source, options=options), self.table.current
        before = self.state.columns

        def take(fresh: "Table") -> None:
            self.table.adopt(source, fresh)
            columns = _renamed(before, table, fresh) if table else before
            self.change(source=source, columns=columns, query={})

        self.shared.show([])
        if table is None:
            self.change(source=source)
        else:
            self.opening.run(partial(read_source, source), take, self.shared.complain)
            self.update()

    def choose(self, column: int, choice: Role | Kind) -> None:
        table, uses = self.table.current, self.uses.last
        if table is None or uses is None:
            return
        columns, settings = self.state.columns.choosing(table, uses, column, choice), self.settings
        if choice is Role.TARGET or uses[column].role is Role.TARGET:
            settings = replace(settings, positive=None, threshold=None)
        self.shared.show([])
        self.change(undoable=True, columns=columns, settings=self.state.settings and settings)

    def keep_useful_columns(self) -> None:
        if (found := self.effects.current) and (data := self.data.current):
            pairs = zip(data.features, found[1].keep.tolist(), strict=True)
            dropped = [feature.name for feature, kept in pairs if not kept]
            columns = self.state.columns
            use = tuple(name for name in columns.use if name not in dropped)
            columns = replace(columns, ignore=(*columns.ignore, *dropped), use=use)
            self.change(undoable=True, columns=columns)

    def leave_out(self, row_numbers: tuple[int, ...]) -> None:
        self.change(undoable=True, columns=replace(self.state.columns, left_out=row_numbers))

    def restore(self, run: Run) -> None:
        summary = run.summary
        self.change(
            undoable=True, columns=run.columns, settings=summary.settings, split=summary.split
        )

    def predict_rows(self, source: Source) -> None:
        self.queries.again()
        self.shared.show([])
        self.change(batch=source, view=self.state.view | {"whole_file": True})

    def show_batch_row(self, place: int) -> None:
        if batch := self.batch.current:
            fields = self._fields_for(batch.queries.values[place])
            self.change(**fields, view=self.state.view | {"whole_file": False})

    def _usual_settings(self) -> Settings:
        return Settings(metric=Metric.LEARNED)

    def _steps(self) -> tuple[Derived[Any], ...]:
        return self.table, self.uses, self.data, self.model, self.queries, self.batch

    def _load(self) -> None:
        source, columns = self.state.source, self.state.columns
        self.table.want(read_source, source)
        table = self.table.current
        self.uses.want(_uses, table, replace(columns, left_out=()))
        uses = self.uses.current
        self.data.want(_data, uses and table, source, uses, columns.left_out)
        self._want_test_set(self.data.current, self.state.test_source)

    def _want_more(self) -> None:
        super()._want_more()
        model, source = self.model.current, self.state.batch
        self.suspects.want(_suspects, model, start=self.page == ROWS_TO_CHECK)
        self.suspect.want(_suspect, self.suspects.current, self.view("suspect", 0))
        self.queries.want(_queries, source and self.data.current, source)
        self.batch_table.want(table_if_readable, self.queries.problem and source)
        queries = self.queries.current
        self.batch.want(predict, queries and model, queries, start=self.page == PREDICT)
        self._list_run()

    def _list_run(self) -> None:
        run = self.test.current
        if run and run.finished and run is not self._listed:
            self._listed = run
            summary = summarise(run)
            others = [
                each
                for each in self.state.runs
                if (each.columns, each.summary.settings, each.summary.split)
                != (self.state.columns, summary.settings, summary.split)
            ]
            runs = (Run(self.state.columns, summary), *others)[:KEPT_RUNS]
            self.state = structs.replace(self.state, runs=runs)


def _fresh(source: Source) -> TableState:
    known = named.find(source.location)
    if known and known.query:
        # An example of the book's, which is about its one answer and too small to test.
        query = dict(zip(("x", "y"), map(float, known.query), strict=True))
        return TableState(source=source, row=None, query=dict(query), view={"page": PREDICT})
    return TableState(source=source)


def _renamed(columns: ColumnChoices, old: "Table", new: "Table") -> ColumnChoices:
    """Another encoding or header changes the names and the rows' numbers, but not the columns."""
    if old.rows != new.rows or old.how.sheet != new.how.sheet:
        columns = replace(columns, left_out=())
    if old.how.sheet != new.how.sheet or len(old.names) != len(new.names):
        return columns
    names = dict(zip(old.names, new.names, strict=True))
    lists: dict[str, Any] = {
        field: tuple(names.get(name, name) for name in getattr(columns, field))
        for field in ("ignore", "use", "category", "number")
    }
    label, group = (name and names.get(name, name) for name in (columns.label, columns.group))
    return replace(columns, label=label, group=group, **lists)


def _uses(table: "Table", columns: ColumnChoices, progress: Progress) -> Uses:
    return chosen_uses(table, columns.known_to(table))


def _data(
    table: "Table", source: Source, uses: Uses, left_out: tuple[int, ...], progress: Progress
) -> TableData:
    data = with_uses(source, table, uses, progress, left_out)
    _ = data.examples
    return data


def _suspects(model: Model, progress: Progress) -> tuple[Model, Suspects]:
    return model, suspect_rows(model.predictor, progress)


def _suspect(found: tuple[Model, Suspects], place: int, progress: Progress) -> Explanation | None:
    model, rows = found[0], found[1].rows
    return check_row(model, int(rows[place % len(rows)])) if len(rows) else None


def _queries(data: TableData, source: Source, progress: Progress) -> Queries:
    return open_queries(data, source, progress) if source.location else unlabelled_queries(data)
