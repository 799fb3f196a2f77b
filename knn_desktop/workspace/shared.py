"""What all tabs share: the jobs, the one notice, saving, and who is told of a change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from knn_desktop.core.progress import Progress
from knn_desktop.messages import Message, Note, Text
from knn_desktop.workspace.jobs import Action, Channel, Jobs, Policy
from knn_desktop.workspace.session import Session

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Notice:
    notes: Sequence[Note]
    # A problem stays until it is closed. News goes away by itself.
    is_problem: bool


class Shared:
    def __init__(self) -> None:
        self.jobs, self.session = Jobs(), Session()
        self.listeners: list[Action] = []
        self.notice: Notice | None = None
        self.saving = Channel(self.jobs, self.notify, Policy.QUEUE)

    def notify(self) -> None:
        for listener in tuple(self.listeners):
            listener()

    def show(self, notes: Sequence[Note], is_problem: bool = False) -> None:
        self.notice = Notice(notes, is_problem) if notes else None
        self.notify()

    def tell(self, news: Text) -> None:
        self.show([Note(news)])

    def complain(self, problem: Text) -> None:
        self.show([Note(problem)], is_problem=True)

    def write(
        self, work: Callable[[Progress], Result], done: Callable[[Result], object] = lambda _: None
    ) -> None:
        """Run a job that changes files. Such jobs take turns, and none is ever dropped."""
        self.saving.run(work, done, self.complain)

    def export(
        self, path: Path, write: Callable[[Path, Progress], object], done: Action = lambda: None
    ) -> None:
        def report(_: object) -> None:
            done()
            self.tell(Message("Saved {name}.", name=path))

        self.tell(Message("Saving {name}…", name=path.name))
        self.write(lambda progress: write(path, progress), report)
