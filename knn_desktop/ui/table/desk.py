"""An open table: its answer, how it was read, and classifying whole files with it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from knn_desktop.core.arrays import Floats
from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Scale, Settings, Split, SplitKind
from knn_desktop.messages import Note, counted, number, tr
from knn_desktop.readers.tables.features import ColumnUse, ReadOptions
from knn_desktop.storage import named
from knn_desktop.ui import files
from knn_desktop.ui.evaluation.panel import PanelState
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import column, holder, row
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.preferences import Preferences
from knn_desktop.ui.table.batch_page import BatchPage
from knn_desktop.ui.table.explorer import Explorer
from knn_desktop.ui.table.opened import Opened
from knn_desktop.ui.table.reading_page import ReadingPage
from knn_desktop.ui.widgets import Elided, ProgressBar, button, delayed, label, literal
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.queries import Queries, open_queries, unlabelled_queries

TAB = "data"
Work = tuple[Opened, Settings, Floats, PanelState]


class Desk(QWidget):
    def __init__(
        self, preferences: Preferences, notice: Notice, ask_for_file: Callable[[], object]
    ) -> None:
        super().__init__()
        self.opened: Opened | None = None
        self._preferences = preferences
        self._loading = Channel(self)
        self.notice, self.notes = notice, Notice("dataNotes")
        self.explorer = Explorer(TAB, Settings(), Split(), self.notice)
        self.evaluation = self.explorer.evaluation
        self.reading, self.batch = ReadingPage(), BatchPage(self.notice)
        self.pages = QStackedWidget()
        self._waiting = label(role="prompt")
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for page in (self._waiting, self.explorer, self.reading, self.batch):
            self.pages.addWidget(page)

        self._title, self.summary = Elided(role="heading"), Elided(role="muted")
        self.back = button(
            tr("Back to the answer"), partial(self._turn_to, self.explorer), "primary"
        )
        self.edit = button(tr("File and columns"), partial(self._turn_to, self.reading))
        self.classify = button(tr("Classify a file…"), self._ask_for_queries)
        self._unread: Opened | None = None
        self.retry = button("", self._take_unread, "link")
        self._previous: Opened | None = None
        self.previous = button(tr("Previous table"), self._go_back)
        self._notes: Sequence[Note] = ()
        self._reopen_notes = button("", self.notes.toggle_details, "link")
        self.last_batch = button(tr("Classified rows"), partial(self._turn_to, self.batch))
        self.unlabelled = button("", partial(self._classify, Source("")))
        self._channels = self._loading, self.explorer.fitting, self.batch.work
        self._cancel = button(tr("Cancel"), self._stop)
        progress = ProgressBar(tr("Progress of opening"), *self._channels)
        self._busy = holder(row((progress, 1), self._cancel))
        # Quick work is over before a bar could be read, and would only make the page jump.
        self._show_busy_soon = delayed(self, 200, self._update_bar)
        another = button(tr("Open…"), ask_for_file)
        self._bar = holder(
            row(
                self._title,
                (self.summary, 1),
                self.retry,
                self.previous,
                self._reopen_notes,
                self.last_batch,
                self.back,
                self.unlabelled,
                self.classify,
                self.edit,
                another,
            )
        )
        self.setLayout(column(self._bar, self._busy, self.notes, (self.pages, 1), gap=6))

        self._loading.failed.connect(self.notice.problem)
        for channel in self._channels:
            channel.busy_changed.connect(self._busy_changed)
        self.reading.options.changed.connect(self._read_again)
        self.reading.columns.uses_changed.connect(self._use_columns)
        self.batch.finished.connect(partial(self._turn_to, self.batch))
        self.batch.read_again.connect(self._classify)
        self.batch.row_chosen.connect(self._explain)
        self.explorer.options.changed.connect(self._remember)
        self._update_bar()

    def open(self, source: Source) -> None:
        self.notice.hide()
        self._waiting.setText(tr("Opening…"))
        read = partial(Opened.read, source)
        if (opened := self.opened) and opened.data and _is_same_file(opened.source, source):
            # Opening it again is the way to pick up edits, and must not cost the user's choices.
            read = partial(opened.read_again, opened.source.options)
        self._loading.run(read, self._show_new)

    def carried_work(self) -> Work:
        assert self.opened is not None
        explorer = self.explorer
        return (
            self.opened,
            explorer.options.settings(),
            explorer.form.values,
            self.evaluation.state(),
        )

    def take_over(self, work: Work) -> None:
        """Carry on with another window's table, without needing its file."""
        earlier, settings, self.explorer.carried_query, testing = work

        def show(opened: Opened) -> None:
            self.explorer.options.show_settings(settings)
            self._show(opened)
            self.evaluation.restore(testing)
            self._turn_to(self.explorer if opened.data else self.reading)

        self._loading.run(earlier.reworded, show)

    def _read_again(self, options: ReadOptions) -> None:
        assert self.opened is not None
        self._loading.run(partial(self.opened.read_again, options), self._show_reread)

    def _use_columns(self, uses: Sequence[ColumnUse]) -> None:
        assert self.opened is not None
        self._loading.run(partial(self.opened.choosing, uses), self._show)

    def _show_new(self, opened: Opened) -> None:
        if opened.table is None and self.opened and self.opened.data and opened is not self._unread:
            # A file that cannot be read must not cost the user the one that is open.
            self.notice.problem(opened.problem)
            self._unread = opened if opened.source.location else None
            self._update_bar()
            return
        source = opened.source
        if self.opened and self.opened.data:
            # Recent files are the way back, unless a paste or a failure is involved.
            pasted = not (source.location and self.opened.source.location)
            self._previous = self.opened if pasted or not opened.data else None
        is_named = named.find(source.location) is not None
        if opened.table and source.pasted is None and not is_named:
            self._preferences.add_recent_file(source.location)
        # k and scaling suit one table, and would quietly spoil the next.
        remembered = replace(
            self._preferences.settings(TAB, Settings()), k=None, scale=Scale.MINMAX
        )
        self.explorer.options.show_settings(
            opened.data.defaults() if opened.data and is_named else remembered
        )
        self.evaluation.clear()
        self.evaluation.splits.show_split(Split())
        self._show(opened)
        self._turn_to(self.explorer if opened.data else self.reading)

    def _take_unread(self) -> None:
        if unread := self._unread:
            self._show_new(unread)

    def _go_back(self) -> None:
        if previous := self._previous:
            self._previous = None
            self._show_new(previous)

    def _show_reread(self, opened: Opened) -> None:
        assert self.opened is not None
        if self.opened.table is None:
            self._show_new(opened)
        elif opened.table:
            self._show(opened)
        else:
            self.reading.show_table(self.opened.source.options, self.opened.table, self.opened.uses)
            self.notice.problem(opened.problem)

    def _show(self, opened: Opened) -> None:
        self.opened, self._unread = opened, None
        self.batch.forget()
        self.reading.show_table(opened.source.options, opened.table, opened.uses)
        self.notice.problem(opened.problem)
        read = opened.data or opened.table
        # Those about particular rows and cells come first.
        self._notes = sorted(read.notes if read else (), key=lambda note: not note.details)
        self.notes.show_notes(self._notes)
        if opened.data:
            self.explorer.show_data(opened.data)
            on_other_set = self.evaluation.splits.split().kind is SplitKind.TEST
            if len(opened.data.examples) >= Split().folds and not on_other_set:
                self.evaluation.run()
        self._update_bar()

    def _turn_to(self, page: QWidget) -> None:
        if page is not self.pages.currentWidget():
            page.setFocus()
        self.pages.setCurrentWidget(page)
        self._update_bar()

    def _busy_changed(self) -> None:
        if any(channel.busy for channel in self._channels):
            self._show_busy_soon.start()
        else:
            self._busy.hide()

    def _update_bar(self) -> None:
        self._busy.setVisible(any(channel.busy for channel in self._channels))
        opened = self.opened or Opened(Source(""))
        data, table = opened.data, opened.table
        self._title.setText(data.title if data else table.name if table else opened.source.location)
        self.summary.setText(_summary(data) if data else "")
        answering = self.pages.currentWidget() is self.explorer
        self.back.setVisible(self.opened is not None and not answering)
        self.back.setEnabled(data is not None)
        self.retry.setVisible(self._unread is not None)
        if self._unread:
            name = literal(Path(self._unread.source.location).name)
            self.retry.setText(tr("Read {name} differently").format(name=name))
        self.previous.setVisible(self._previous is not None)
        self.edit.setVisible(answering)
        self.last_batch.setVisible(answering and self.batch.classified is not None)
        self._reopen_notes.setText(tr("Notes ({n})").format(n=number(len(self._notes))))
        self._reopen_notes.setVisible(bool(self._notes))
        self.classify.setVisible(answering)
        waiting = len(data.rows.unlabelled.values) if data and data.rows.unlabelled else 0
        self.unlabelled.setVisible(answering and waiting > 0)
        self.unlabelled.setText(
            counted(
                waiting,
                tr("Classify the row with no class"),
                tr("Classify the {n} rows with no class"),
            )
        )

    def _stop(self) -> None:
        self._loading.cancel()
        self._waiting.setText(tr("Drop a table here"))
        self.batch.work.cancel()
        self.explorer.stop_preparing()

    def _ask_for_queries(self) -> None:
        if path := files.ask_file(self, tr("Classify a file"), files.table_filter()):
            self._classify(Source(str(path)))

    def _classify(self, source: Source) -> None:
        """With no location, the table's own rows that have no class."""
        data = self.explorer.data
        assert data is not None

        def read(progress: Progress) -> Queries:
            return (
                open_queries(data, source, progress)
                if source.location
                else unlabelled_queries(data)
            )

        self.notice.hide()
        self.batch.classify(self.explorer.fitted_model(), read, source)

    def _explain(self, values: Floats) -> None:
        self.explorer.set_query(values)
        self._turn_to(self.explorer)

    def _remember(self, settings: Settings) -> None:
        if self.batch.classified:
            self.notice.tell(
                tr("The classified rows were for other settings. Classify them again.")
            )
        self.batch.forget()
        self._update_bar()
        if self.opened and named.find(self.opened.source.location) is None:
            self._preferences.put_settings(TAB, settings)


def _is_same_file(opened: Source, asked: Source) -> bool:
    is_file = bool(asked.location) and named.find(asked.location) is None
    return is_file and asked == Source(opened.location)


def _summary(data: TableData) -> str:
    rows = counted(len(data.examples), tr("{n} row"), tr("{n} rows"))
    features = counted(len(data.features), tr("{n} feature"), tr("{n} features"))
    classes = counted(
        len(data.examples.classes),
        tr("{n} class in “{column}”"),
        tr("{n} classes in “{column}”"),
        column=data.rows.label_name,
    )
    return " · ".join([rows, features, classes])
