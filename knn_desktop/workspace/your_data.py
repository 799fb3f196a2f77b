"""A table of the user's own: reading it, choosing its columns, and what is asked of it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import structs

from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Metric, Settings
from knn_desktop.core.suspects import Suspects, suspect_rows
from knn_desktop.messages import Note, Text
from knn_desktop.readers.errors import DataError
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
        self.uses: Derived[Uses] = self.derived(quiet=True)
        self.data = self.derived(quiet=True)
        # Where the target cannot be used, choices that can be.
        self.way_out: Derived[tuple[ColumnChoices, TableData]] = self.derived(quiet=True)
        self.suspects: Derived[tuple[Model, Suspects]] = self.derived(quiet=True)
        self.suspect: Derived[Explanation] = self.derived()
        self.queries: Derived[Queries] = self.derived(quiet=True)
        self.batch: Derived[Batch] = self.derived()
        self.batch_table = self.derived(quiet=True)
        self._listed: TestRun | None = None
        # The choices that the last pick of a target made, and what it started from.
        self._picked: tuple[ColumnChoices, ColumnChoices, Uses] | None = None
        self._kept: ColumnChoices | None = None

    @property
    def problem(self) -> Text | None:
        """Why the table gives no examples, if it does not."""
        return self.table.problem or self.uses.problem or self.data.problem

    @property
    def notes(self) -> tuple[Note, ...]:
        data, table = self.data.last, self.table.current
        return data.notes if data and data.table is table else table.notes if table else ()

    @property
    def has_just_kept(self) -> bool:
        """Whether `undo` would take back `keep_useful_columns`."""
        return self.state.columns is self._kept and self.can_undo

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
            self._adopt(source, table)
            if source is not now:
                self.replace_state(_fresh(source))
            else:
                self.change(runs=())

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
        self.refused = self._kept = self._picked = None
        if state.source and state.source.member:
            # The file may have been saved anew under the same name.
            self.table.forget()
        for result in (self.uses, self.effects, self.suspects, self.suspect, self.batch):
            result.forget()
        super().replace_state(state)

    def read_as(self, options: ReadOptions) -> None:
        assert self.state.source is not None
        source, table = replace(self.state.source, options=options), self.table.current
        before = self.state.columns

        def take(fresh: "Table") -> None:
            self._adopt(source, fresh)
            columns = _renamed(before, table, fresh) if table else before
            self.change(source=source, columns=columns, query={}, runs=())

        self.shared.show([])
        if table is None:
            self.change(source=source)
        else:
            self.opening.run(partial(read_source, source), take, self.shared.complain)
            self.update()

    def choose(self, column: int, choice: Role | Kind) -> None:
        table, before, uses = self.table.current, self.state.columns, self.uses.last
        if table is None or uses is None:
            return
        if choice is Role.TARGET and self._picked and self._picked[0] is before:
            # A former target is left unused, which must not befall each that is only tried.
            _, before, uses = self._picked
        columns = before.choosing(table, uses, column, choice)
        features = [at for at, use in enumerate(uses) if use.role is Role.FEATURE]
        if choice is Role.TARGET and features == [column]:
            # The former target is all that is left to go by.
            columns = replace(columns, ignore=before.ignore)
        self._picked = (columns, before, uses) if choice is Role.TARGET else None
        self._use(columns, Role.TARGET in (choice, uses[column].role))

    def take_way_out(self) -> None:
        if found := self.way_out.current:
            self._use(found[0], new_target=True)

    def keep_useful_columns(self) -> None:
        if (found := self.effects.current) and (data := self.data.current):
            pairs = zip(data.features, found[1].keep.tolist(), strict=True)
            dropped = [feature.name for feature, kept in pairs if not kept]
            columns = self.state.columns
            use = tuple(name for name in columns.use if name not in dropped)
            self._kept = replace(columns, ignore=(*columns.ignore, *dropped), use=use)
            self._use(self._kept)

    def leave_out(self, row_numbers: tuple[int, ...]) -> None:
        self._use(replace(self.state.columns, left_out=row_numbers))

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

    def _adopt(self, source: Source, table: "Table") -> None:
        """Another reading may have other columns."""
        self.table.adopt(source, table)
        self.uses.forget()
        self._picked = None

    def _use(self, columns: ColumnChoices, new_target: bool = False) -> None:
        changes: dict[str, Any] = {"columns": columns}
        if new_target:
            settings = self.state.settings
            changes["settings"] = settings and replace(settings, positive=None, threshold=None)
        self.shared.show([])
        self.change(undoable=True, **changes)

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
        self.way_out.want(_way_out, self.data.problem and table, source, uses, columns)
        self._want_test_set(self.data.current, self.state.test_source)

    def _want_more(self) -> None:
        super()._want_more()
        data = self.data.current
        if self.state.batch == Source("") and data and data.rows.unlabelled is None:
            # With another target, no row is without an answer.
            self.state = structs.replace(self.state, batch=None)
        model, source = self.model.current, self.state.batch
        self.suspects.want(_suspects, model, start=self.page == ROWS_TO_CHECK)
        self.suspect.want(_suspect, self.suspects.current, self.view("suspect", 0))
        self.queries.want(_queries, source and data, source)
        self.batch_table.want(table_if_readable, self.queries.problem and source)
        queries = self.queries.current
        self.batch.want(predict, queries and model, queries, start=self.page == PREDICT)
        self._list_run()

    def _list_run(self) -> None:
        run = None if self.is_stale else self.result.current
        if run and run.finished and run is not self._listed:
            self._listed = run
            new = Run(self.state.columns, replace(summarise(run), settings=self.settings))
            others = (old for old in self.state.runs if not _replaces(new, old))
            self.state = structs.replace(self.state, runs=(new, *others)[:KEPT_RUNS])


def _replaces(new: Run, old: Run) -> bool:
    """A threshold makes no new test, and one on a former test set could not be restored."""

    def test(run: Run) -> object:
        settings = replace(run.summary.settings, positive=None, threshold=None)
        return run.columns, settings, run.summary.split

    titles = new.summary.test_title, old.summary.test_title
    return test(new) == test(old) or (all(titles) and titles[0] != titles[1])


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


def _way_out(
    table: "Table", source: Source, uses: Uses, columns: ColumnChoices, progress: Progress
) -> tuple[ColumnChoices, TableData] | None:
    """The same target as the other kind, or else the next best guess at a target."""
    target = next((at for at, use in enumerate(uses) if use.role is Role.TARGET), None)
    if target is None:
        return None
    other = Kind.CATEGORY if uses[target].kind is Kind.NUMBER else Kind.NUMBER
    for choice in (other, Role.UNUSED):
        with suppress(DataError):
            tried = columns.choosing(table, uses, target, choice)
            fresh = _uses(table, tried, progress)
            return tried, _data(table, source, fresh, tried.left_out, progress)
    return None


def _suspects(model: Model, progress: Progress) -> tuple[Model, Suspects]:
    return model, suspect_rows(model.predictor, progress)


def _suspect(found: tuple[Model, Suspects], place: int, progress: Progress) -> Explanation | None:
    model, rows = found[0], found[1].rows
    return check_row(model, int(rows[place % len(rows)])) if len(rows) else None


def _queries(data: TableData, source: Source, progress: Progress) -> Queries:
    return open_queries(data, source, progress) if source.location else unlabelled_queries(data)
