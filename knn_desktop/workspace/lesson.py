"""A lesson is a folder of saved work whose names start with numbers. Each file is a step."""

import re
from dataclasses import dataclass
from pathlib import Path

from knn_desktop.storage.locations import shipped
from knn_desktop.workspace.saved_work import is_saved_work


@dataclass(frozen=True)
class Lesson:
    steps: tuple[Path, ...]
    place: int


def lesson_around(path: Path) -> Lesson | None:
    numbered = [
        (int(number[0]), step)
        for step in path.parent.iterdir()
        # No more digits than a step has, or files named by their dates would be a lesson.
        if is_saved_work(step) and (number := re.match(r"\d{1,3}(?!\d)", step.name))
    ]
    steps = tuple(step for _, step in sorted(numbered))
    return Lesson(steps, steps.index(path)) if path in steps and len(steps) > 1 else None


def chapter_start(language: str) -> Path:
    """The first step of the lesson that follows the book's chapter."""
    return min(shipped(f"resources/chapter/{language}").glob("1-*"))
