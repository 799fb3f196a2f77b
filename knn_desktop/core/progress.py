"""How long work reports progress and is cancelled."""

from collections.abc import Callable

# Called with the share of the work that is done. It cancels the work by raising Cancelled.
Progress = Callable[[float], None]


class Cancelled(Exception):
    pass


def silent(done: float) -> None:
    """The progress callback of a caller that does not watch."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The callback for one step that fills `start` to `end` of the whole."""
    return lambda done: progress(start + (end - start) * done)
