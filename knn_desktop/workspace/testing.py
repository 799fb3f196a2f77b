"""A test of a data set: what was asked, and what came of it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from knn_desktop.core.evaluation import Evaluation
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import textbook
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.settings import BOOK_K, Metric, Settings, Split, SplitKind, image_defaults
from knn_desktop.core.stricter import StricterTest, judged, rerun_stricter
from knn_desktop.core.testing import SLOW_CELLS, evaluate
from knn_desktop.messages import Note
from knn_desktop.storage.named import find
from knn_desktop.workspace.dataset import Dataset, Source, TableData
from knn_desktop.workspace.model import Explanation, Model, ask
from knn_desktop.workspace.opening import open_images, open_table

BOOK_SPLIT = Split(SplitKind.FIRST, fraction=0.1)
# The error rates that the book's own runs print.
PUBLISHED_DATING, PUBLISHED_DIGITS = 0.05, 0.010571
# On a large table the textbook method and the stricter tests get a sample of at least this size.
LEAST_SAMPLE = 2_000


@dataclass(frozen=True, eq=False)
class TestRun:
    __test__ = False  # Not one for pytest.

    data: Dataset
    test: Dataset | None
    result: Evaluation
    seconds: float  # of the main test
    # On the same split: the textbook method beside the learned one, or images by the other one.
    other: Evaluation | None = None
    stricter_tests: tuple[StricterTest, ...] = ()
    finished: bool = True

    @property
    def tested(self) -> Dataset:
        """Where the cases come from."""
        return self.test or self.data

    @property
    def notes(self) -> list[Note]:
        return [*self.data.notes, *(self.test.notes if self.test else ()), *self.result.notes]

    @property
    def importance(self) -> dict[str, float] | None:
        """Each column's share of a learned distance."""
        shares = self.result.importance
        if shares is None or not isinstance(self.data, TableData):
            return None
        return {f.name: share for f, share in zip(self.data.features, shares.tolist(), strict=True)}

    def with_threshold(self, threshold: float | None, positive: str | None = None) -> "TestRun":
        result = self.result.with_threshold(threshold, positive)
        reruns = [
            (each.kind, each.columns, each.result) for each in self.stricter_tests if each.result
        ]
        return replace(
            self,
            result=result,
            other=self.other and self.other.with_threshold(threshold, positive),
            stricter_tests=judged(result, reruns) if self.finished else (),
        )


def run_test(
    data: Dataset,
    settings: Settings,
    split: Split,
    test: Dataset | None = None,
    progress: Progress = silent,
    *,
    model: Model | None = None,
    curve: bool = False,
    compare: bool = True,
    on_partial: Callable[[TestRun], None] | None = None,
) -> TestRun:
    """`model` saves preparing the data again, and `compare` tests the other method too.

    `on_partial` gets the cases so far while a slow test runs, and then the whole main result.
    """
    started = time.perf_counter()
    test = test if split.kind is SplitKind.TEST else None
    cases = test.examples if test else None

    def points_for(metric: Metric, progress: Progress) -> Points:
        fitted = model.by(metric) if model and model.data is data else None
        return fitted.predictor.points if fitted else data.points(metric, progress)

    def report(result: Evaluation) -> None:
        if on_partial:
            on_partial(TestRun(data, test, result, time.perf_counter() - started, finished=False))

    points, step = points_for(settings.metric, part(progress, 0, 0.05)), part(progress, 0.05, 0.75)
    result = evaluate(points, settings, split, cases, curve, step, on_partial=on_partial and report)
    seconds = time.perf_counter() - started
    report(result)

    other, sample = None, None
    if isinstance(data, TableData):
        sample = max(LEAST_SAMPLE, SLOW_CELLS // data.examples.values.size)
    if compare and (second := _other_method(result)):
        points, step = (
            points_for(second.metric, part(progress, 0.75, 0.8)),
            part(progress, 0.8, 0.9),
        )
        other = evaluate(points, second, split, cases, progress=step, sample=sample)
    stricter = judged(result, rerun_stricter(result, sample, part(progress, 0.9, 1)))
    progress(1.0)
    return TestRun(data, test, result, seconds, other, stricter)


def _other_method(result: Evaluation) -> Settings | None:
    settings = result.settings
    if settings.metric.for_images:
        return image_defaults(Metric.SHAPE if settings.metric is Metric.PIXELS else Metric.PIXELS)
    # With too few rows to learn from, the result is the textbook's already.
    return None if result.importance is None else textbook(settings)


def revisit(run: TestRun, case: int, progress: Progress = silent) -> Explanation:
    """A case as the model that was tested on it saw it."""
    predictor, query = run.result.revisit(case, progress)
    return ask(Model(run.data, predictor), query)


def book_or_sample(kind: str) -> Source:
    """The book's "dating", "digits" or "digits-test" where it is there, else the built-in one."""
    book = find(f"book-{kind}")
    return Source(book.name if book and book.available else f"sample-{kind}")


def run_book_tests(progress: Progress = silent) -> tuple[TestRun, TestRun]:
    """Both tests of the chapter, with its settings."""
    dating = open_table(book_or_sample("dating"))
    first = run_test(dating, Settings(BOOK_K), BOOK_SPLIT, progress=part(progress, 0, 0.1))
    digits, test = open_images(book_or_sample("digits")), open_images(book_or_sample("digits-test"))
    settings, split = image_defaults(Metric.PIXELS), Split(SplitKind.TEST)
    return first, run_test(digits, settings, split, test, part(progress, 0.1, 1), compare=False)
