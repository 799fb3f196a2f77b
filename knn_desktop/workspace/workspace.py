"""Everything that the user is working on. A window only shows it, and sends changes to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from msgspec import structs

from knn_desktop.core.progress import Progress
from knn_desktop.messages import Note
from knn_desktop.readers import images
from knn_desktop.readers.errors import DataError
from knn_desktop.storage import book, named
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.dating import DatingController
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import BOOK, BUILT_IN, DigitsState
from knn_desktop.workspace.jobs import Channel, Policy
from knn_desktop.workspace.lesson import Lesson, lesson_around
from knn_desktop.workspace.opening import is_images
from knn_desktop.workspace.playground import PlaygroundController
from knn_desktop.workspace.playground_state import PlaygroundState
from knn_desktop.workspace.shared import Shared
from knn_desktop.workspace.state import DatingState, State, TableState
from knn_desktop.workspace.testing import TestRun, run_book_tests
from knn_desktop.workspace.your_data import YourDataController

TabState = TypeVar("TabState", bound=State)
_Saved = tuple[State, Lesson | None]


class _Holds(Enum):
    TABLE = auto()
    DRAWING = auto()
    IMAGES = auto()


@dataclass(frozen=True)
class _Step:
    """A step of a lesson. It stands on its tab for as long as the tab has its note."""

    lesson: Lesson
    note: str
    displaced: State


class Workspace:
    def __init__(self, first_states: Iterable[State] = ()) -> None:
        """`first_states` are for the tabs that have not been left in any state yet."""
        shared = self.shared = Shared()
        firsts = {state.tab: state for state in first_states}

        def restored(default: TabState) -> TabState:
            return cast(TabState, shared.session.restored(firsts.get(default.tab, default)))

        self.dating = DatingController(shared, restored(DatingState()))
        self.digits = DigitsController(shared, restored(DigitsState()))
        self.your_data = YourDataController(shared, restored(TableState()))
        self.playground = PlaygroundController(shared, restored(PlaygroundState()))
        self.tabs: tuple[Controller[Any, Any], ...] = (
            self.dating,
            self.digits,
            self.your_data,
            self.playground,
        )
        self.current: Controller[Any, Any] = self.dating
        # The file that was last opened or saved, for the list of recent ones.
        self.last_file: Path | None = None
        self.has_book = True
        self.fetching = Channel(shared.jobs, shared.notify)
        self.book_tests: Derived[tuple[TestRun, TestRun]] = Derived(
            shared.jobs, shared.notify, shared.complain, Policy.REPLACE
        )
        self._looking = Channel(shared.jobs, shared.notify)
        self._steps: dict[Controller[Any, Any], _Step] = {}
        self._stored: list[State] = [tab.state for tab in self.tabs]
        self._checking = Channel(shared.jobs, shared.notify)

    def start(self, tab: int = 0) -> None:
        self._checking.run(lambda _: book.has_book(), self._know_book, self.shared.complain)
        self.turn_to(self.tabs[tab])

    def turn_to(self, tab: Controller[Any, Any]) -> None:
        self.current = tab
        tab.start()
        self.shared.notify()

    def open(self, source: Source) -> None:
        """Send a table, a picture, a set of images or saved work to the tab that can use it."""
        if source.location and named.find(source.location) is None:
            source = replace(source, location=str(Path(source.location).absolute()))
        self._looking.run(
            lambda _: _look_at(source), partial(self._send, source), self.shared.complain
        )

    @property
    def lesson(self) -> Lesson | None:
        """The one that the work on show is a step of."""
        step = self._step_on(self.current)
        return step.lesson if step else None

    @property
    def lacks_book(self) -> bool:
        """Whether the work on show is a step that is meant for the book's files."""
        on_book = self.current in (self.dating, self.digits) and not self.current.state.source
        return bool(self.lesson and on_book and not self.has_book)

    def step(self, by: int) -> None:
        if lesson := self.lesson:
            self.open(Source(str(lesson.steps[lesson.place + by])))

    def end_lesson(self) -> bool:
        """Give each tab back the work that it had. False if no lesson is on show."""
        if self.lesson is None:
            return False
        own = [self._own_state(tab) for tab in self.tabs]
        self._steps.clear()
        for tab, state in zip(self.tabs, own, strict=True):
            if state is not tab.state:
                tab.replace_state(state)
        return True

    def save(self, path: Path) -> None:
        self.last_file = path
        self.current.save(path)

    @property
    def has_unstored_work(self) -> bool:
        return any(
            self._own_state(t) is not s for t, s in zip(self.tabs, self._stored, strict=True)
        )

    def store(self) -> None:
        """Keep each changed tab for the next start."""
        for place, tab in enumerate(self.tabs):
            if (state := self._own_state(tab)) is not self._stored[place]:
                self._stored[place] = state
                self.shared.write(partial(self._store, state))

    def close(self, seconds: float) -> bool:
        """Whether every job ended in time."""
        self.store()
        return self.shared.jobs.close(seconds)

    def get_book(self, fetch: Callable[[Progress], object]) -> None:
        def work(progress: Progress) -> Note | None:
            fetch(progress)
            return book.missing_note()

        self.shared.show([])
        self.fetching.run(work, self._use_book, self.shared.complain)
        self.shared.notify()

    def stop_getting_book(self) -> None:
        self.fetching.cancel()
        self.shared.notify()

    def run_book_tests(self) -> None:
        self.book_tests.forget()
        self.book_tests.want(lambda _, progress: run_book_tests(progress), True)
        self.shared.notify()

    def _know_book(self, is_there: bool) -> None:
        self.has_book = is_there

    def _use_book(self, missing: Note | None) -> None:
        self.has_book = missing is None
        self.shared.show([missing] if missing else [], is_problem=True)
        self.dating.reload()
        self.digits.reload()
        if self.book_tests.last or self.book_tests.busy:
            self.run_book_tests()

    def _step_on(self, tab: Controller[Any, Any]) -> _Step | None:
        step = self._steps.get(tab)
        return step if step and step.note == tab.state.note else None

    def _own_state(self, tab: Controller[Any, Any]) -> State:
        step = self._step_on(tab)
        state: State = step.displaced if step else tab.state
        return state

    def _store(self, state: State, progress: Progress) -> None:
        try:
            self.shared.session.store(state)
        except DataError:
            # Only a table that exists nowhere else is worth a complaint at every change.
            if state.holds_data and state.source:
                raise

    def _take_up(self, path: Path, state: State, lesson: Lesson | None) -> None:
        tab = next(tab for tab in self.tabs if tab.state.tab == state.tab)
        if isinstance(state, DigitsState) and state.sets == (BOOK,) and not self.has_book:
            state = structs.replace(state, sets=(BUILT_IN,))
        is_put_aside = path.is_relative_to(self.shared.session.folder)
        if lesson and state.note:
            self._steps[tab] = _Step(lesson, state.note, self._own_state(tab))
        elif not is_put_aside:
            self.last_file = path
        if not is_put_aside:
            tab.count_as_saved(state)
        tab.replace_state(state)
        self.turn_to(tab)

    def _send(self, source: Source, holds: _Holds | _Saved) -> None:
        path = Path(source.location)
        if isinstance(holds, tuple):
            self._take_up(path, *holds)
            return
        if holds is _Holds.TABLE and path.is_absolute() and path.is_file():
            self.last_file = path
        if holds is _Holds.TABLE:
            self.your_data.open(source)
        elif holds is _Holds.DRAWING:
            self.digits.open_picture(path)
        else:
            self.digits.open_examples(source)
        self.turn_to(self.your_data if holds is _Holds.TABLE else self.digits)


def _look_at(source: Source) -> _Holds | _Saved:
    path = Path(source.location)
    if saved_work.is_saved_work(path):
        return saved_work.load(path), lesson_around(path)
    if not is_images(source):
        return _Holds.TABLE
    is_drawing = named.find(source.location) is None and images.holds_one_image(path)
    return _Holds.DRAWING if is_drawing else _Holds.IMAGES
