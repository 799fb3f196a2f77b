"""Everything that the user is working on. A window only shows it, and sends changes to it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from knn_desktop.core.progress import Progress
from knn_desktop.messages import Note
from knn_desktop.readers import images
from knn_desktop.storage import book, named
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.dating import DatingController
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import DigitsState
from knn_desktop.workspace.jobs import Channel, Policy
from knn_desktop.workspace.opening import is_images
from knn_desktop.workspace.playground import PlaygroundController
from knn_desktop.workspace.playground_state import PlaygroundState
from knn_desktop.workspace.shared import Shared
from knn_desktop.workspace.state import DatingState, State, TableState
from knn_desktop.workspace.testing import TestRun, run_book_tests
from knn_desktop.workspace.your_data import YourDataController

TabState = TypeVar("TabState", bound=State)


class _Holds(Enum):
    TABLE = auto()
    DRAWING = auto()
    IMAGES = auto()


class Workspace:
    def __init__(self, first_states: Iterable[State] = ()) -> None:
        """`first_states` are for the tabs that have not been left in any state yet."""
        shared = self.shared = Shared()
        firsts = {state.tab: state for state in first_states}

        def restored(default: TabState) -> TabState:
            state: Any = shared.session.restored(firsts.get(default.tab, default))
            return state  # type: ignore[no-any-return]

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
        self._stored = [tab.state for tab in self.tabs]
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

    def take_up(self, state: State) -> None:
        tab = next(tab for tab in self.tabs if tab.state.tab == state.tab)
        tab.replace_state(state)
        self.turn_to(tab)

    def save(self, path: Path) -> None:
        self.last_file = path
        self.current.save(path)

    @property
    def has_unstored_work(self) -> bool:
        return any(tab.state is not old for tab, old in zip(self.tabs, self._stored, strict=True))

    def store(self) -> None:
        """Keep each changed tab for the next start."""
        for place, tab in enumerate(self.tabs):
            if tab.state is not self._stored[place]:
                state = self._stored[place] = tab.state
                # Only what exists nowhere else is worth a complaint, or each change would get one.
                failed = self.shared.complain if _is_pasted(state) else lambda _: None
                store = partial(self.shared.session.store, state)
                self.shared.saving.run(lambda _, store=store: store(), lambda _: None, failed)  # type: ignore[misc]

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

    def _send(self, source: Source, holds: _Holds | State) -> None:
        path = Path(source.location)
        is_own = path.parent.parent == self.shared.session.folder
        if path.is_file() and holds is not _Holds.DRAWING and not is_own:
            self.last_file = path
        if isinstance(holds, State):
            self.take_up(holds)
            return
        if holds is _Holds.TABLE:
            self.your_data.open(source)
        elif holds is _Holds.DRAWING:
            self.digits.open_picture(path)
        else:
            self.digits.open_examples(source)
        self.turn_to(self.your_data if holds is _Holds.TABLE else self.digits)


def _is_pasted(state: State) -> bool:
    return state.holds_data and not isinstance(state, DigitsState)


def _look_at(source: Source) -> _Holds | State:
    path = Path(source.location)
    if saved_work.is_saved_work(path):
        return saved_work.load(path)
    if not is_images(source):
        return _Holds.TABLE
    is_drawing = named.find(source.location) is None and images.holds_one_image(path)
    return _Holds.DRAWING if is_drawing else _Holds.IMAGES
