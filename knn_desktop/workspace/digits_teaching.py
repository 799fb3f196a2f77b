"""Teaching digits and symbols, and the user's named sets of symbols."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import SplitKind
from knn_desktop.messages import Message, Text
from knn_desktop.readers.errors import DataError
from knn_desktop.storage import symbol_sets
from knn_desktop.storage.taught import TaughtDrawings
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.dataset import ImageData, Source
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.digits_state import (
    BLANK_DRAWING,
    OPENED,
    SYMBOLS,
    TAUGHT,
    TAUGHT_PAGE,
    USUAL_SETS,
    DigitsState,
)


class Listing(NamedTuple):
    names: Sequence[str] = ()
    deleted: Sequence[symbol_sets.SymbolSet] = ()  # newest first


class Teaching:
    """A set goes by its name. The taught digits are the set with no name."""

    def __init__(self, controller: Controller[DigitsState, ImageData]) -> None:
        self._controller, self._shared = controller, controller.shared
        self.digits: Derived[ImageData] = controller.derived()
        self.symbols: Derived[ImageData] = controller.derived()
        self.listing: Derived[Listing] = controller.derived()

    @property
    def taught(self) -> ImageData | None:
        """The drawings of the set that is being taught."""
        return (self.symbols if self._name else self.digits).current

    def want(self) -> None:
        self.digits.want(self._load, "")
        self.symbols.want(self._load, self._name or None)
        self.listing.want(lambda *_: _listing(), True)

    def teach(self, bitmap: Bitmaps, label: str | None, then_clear: bool = False) -> None:
        """With no label, the drawing is forgotten."""
        controller, name, drawing = self._controller, self._name, bitmap.tobytes()

        def undo(before: str | None) -> None:
            self._use_set(name)
            if then_clear:
                controller.change(drawing=drawing)
            self._store(name, bitmap, before, lambda _: None, self._retrying(partial(undo, before)))

        def stored(before: str | None) -> None:
            controller.remember(partial(undo, before))
            if then_clear and controller.state.drawing == drawing:
                controller.change(drawing=BLANK_DRAWING)

        self._store(name, bitmap, label, stored, self._shared.complain)

    def export(self, folder: Path) -> None:
        name = self._name
        self._shared.write(
            lambda _: _drawings(name).export(folder),
            lambda path: self._shared.tell(Message("Saved {name}.", name=path)),
        )

    def use_digits(self) -> None:
        sets = self._other_sets()
        self._use(USUAL_SETS if sets == (OPENED,) else sets, SplitKind.TEST)

    def use_opened(self) -> None:
        has_test = self._controller.state.test_source is not None
        self._use((OPENED,), SplitKind.TEST if has_test else SplitKind.FOLDS)

    def use_symbols(self, name: str) -> None:
        self._use((*self._other_sets(), SYMBOLS), SplitKind.LEAVE_ONE_OUT, name)

    def create(self, name: str) -> None:
        self._shared.write(lambda _: symbol_sets.create_set(name), self._take_up)

    def delete(self) -> None:
        name = self._name

        def deleted(folder: Path) -> None:
            self._controller.remember(partial(self.restore, name, folder, is_undoing=True))
            self.listing.again()
            self.symbols.forget()
            self.use_digits()
            self._shared.tell(Message("“{name}” is deleted. Undo brings it back.", name=name))

        self._shared.write(lambda _: symbol_sets.delete_set(_symbols(name)), deleted)

    def restore(self, name: str, folder: Path, is_undoing: bool = False) -> None:
        def work(progress: Progress) -> TaughtDrawings:
            # It may have been brought back already.
            return symbol_sets.restore_set(folder) if folder.exists() else _symbols(name)

        retry = self._retrying(partial(self.restore, name, folder, is_undoing))
        self._shared.saving.run(work, self._take_up, retry if is_undoing else self._shared.complain)

    @property
    def _name(self) -> str:
        return self._controller.state.symbol_set

    def _other_sets(self) -> tuple[str, ...]:
        return tuple(key for key in self._controller.state.sets if key != SYMBOLS)

    def _use_set(self, name: str) -> None:
        if name:
            self.use_symbols(name)
        elif self._name:
            self.use_digits()

    def _use(self, sets: tuple[str, ...], kind: SplitKind, name: str = "") -> None:
        controller, state = self._controller, self._controller.state
        if (sets, name) != (state.sets, self._name):
            # What was found of one alphabet says nothing of another.
            controller.cancel_test()
            results = controller.model, controller.answer, controller.test, controller.result
            for result in (controller.data, *results):
                result.forget()
            split = replace(state.split, kind=kind)
            controller.change(sets=sets, symbols=name, split=split, tested=False)

    def _take_up(self, symbols: TaughtDrawings) -> None:
        self._shared.show([])
        self.listing.again()
        self.symbols.forget()
        self.use_symbols(symbols.name)
        self._controller.look(evidence=TAUGHT_PAGE)

    def _retrying(self, undoing: Callable[[], object]) -> Callable[[Text], None]:
        """An undoing stays on the list until it has worked, so a full disk loses no drawing."""

        def failed(problem: Text) -> None:
            self._controller.remember(undoing)
            self._shared.complain(problem)

        return failed

    def _store(
        self,
        name: str,
        bitmap: Bitmaps,
        label: str | None,
        done: Callable[[str | None], object],
        failed: Callable[[Text], object],
    ) -> None:
        """`done` gets the label that the drawing had."""

        def work(progress: Progress) -> tuple[str | None, ImageData]:
            drawings = _drawings(name)
            before = drawings.label_of(bitmap)
            if label is None:
                drawings.forget(bitmap)
            else:
                drawings.teach(bitmap, label)
            return before, _as_data(drawings)

        def stored(outcome: tuple[str | None, ImageData]) -> None:
            result, sets = self.symbols if name else self.digits, self._controller.state.sets
            result.again()
            result.adopt(name, outcome[1])
            done(outcome[0])
            switched_on = not name and label is not None and TAUGHT not in sets
            self._controller.change(sets=(*sets, TAUGHT) if switched_on else sets)

        self._shared.saving.run(work, stored, failed)

    def _load(self, name: str, progress: Progress) -> ImageData:
        data = _as_data(_drawings(name))
        if data.notes:
            self._shared.jobs.post(partial(self._shared.show, data.notes, True))
        return data


def _listing() -> Listing:
    return Listing([each.name for each in symbol_sets.symbol_sets()], symbol_sets.deleted_sets())


def _symbols(name: str) -> symbol_sets.SymbolSet:
    if (found := symbol_sets.find_set(name)) is None:
        raise DataError(Message("The set “{name}” has been deleted.", name=name))
    return found


def _drawings(name: str) -> TaughtDrawings:
    return _symbols(name) if name else TaughtDrawings()


def _as_data(drawings: TaughtDrawings) -> ImageData:
    return ImageData(Source(str(drawings.folder)), drawings.load())
