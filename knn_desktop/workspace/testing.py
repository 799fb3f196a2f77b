"""A test of a data set: what was asked, and what came of it."""

import time
from dataclasses import dataclass

from knn_desktop.core.evaluation import Evaluation, evaluate
from knn_desktop.core.pool import Pool
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.settings import Metric, Settings, Split, SplitKind
from knn_desktop.messages import Note
from knn_desktop.storage.named import find
from knn_desktop.workspace.dataset import BOOK_K, Dataset, Source, image_defaults
from knn_desktop.workspace.opening import open_images, open_table

BOOK_SPLIT = Split(SplitKind.FIRST, fraction=0.1)
# The error rates that the book's own runs print.
PUBLISHED_DATING, PUBLISHED_DIGITS = 0.05, 0.010571


@dataclass(frozen=True, eq=False)
class Trial:
    data: Dataset
    test: Dataset | None
    result: Evaluation
    seconds: float

    @property
    def tested(self) -> Dataset:
        """Where the cases come from."""
        return self.test or self.data

    @property
    def notes(self) -> list[Note]:
        return [*self.data.notes, *(self.test.notes if self.test else ()), *self.result.notes]


def run_trial(
    data: Dataset,
    settings: Settings,
    split: Split,
    test: Dataset | None = None,
    curve: bool = False,
    progress: Progress = silent,
    pool: Pool | None = None,
) -> Trial:
    """`pool` saves preparing the data again, where the caller has it for this metric."""
    started = time.perf_counter()
    if pool is None:
        pool = data.pool(settings.metric, part(progress, 0, 0.2))
        progress = part(progress, 0.2, 1)
    result = evaluate(pool, settings, split, test.examples if test else None, curve, progress)
    return Trial(data, test, result, time.perf_counter() - started)


def book_or_sample(kind: str) -> Source:
    """The book's "dating", "digits" or "digits-test" where it is there, else the built-in one."""
    book = find(f"book-{kind}")
    return Source(book.name if book and book.available else f"sample-{kind}")


def run_book_tests(progress: Progress = silent) -> tuple[Trial, Trial]:
    """Both tests of the chapter, with its settings."""
    dating = open_table(book_or_sample("dating"))
    first = run_trial(dating, Settings(BOOK_K), BOOK_SPLIT, progress=part(progress, 0, 0.1))
    digits, test = open_images(book_or_sample("digits")), open_images(book_or_sample("digits-test"))
    settings, split = image_defaults(Metric.PIXELS), Split(SplitKind.TEST)
    return first, run_trial(digits, settings, split, test, progress=part(progress, 0.1, 1))
