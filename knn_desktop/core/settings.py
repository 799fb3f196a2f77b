"""The choices that define a model and a test. Light enough for `--help` to import."""

from dataclasses import dataclass
from enum import StrEnum

MAX_K = 999
# The error curve and the automatic k look at every k up to this.
CURVE_K = 25
BOOK_K = 3
# With fewer training rows than this, the textbook method stands in for the learned distance.
LEAST_ROWS_TO_LEARN = 30


class Metric(StrEnum):
    LEARNED = "learned"
    EUCLIDEAN = "euclidean"
    MANHATTAN = "manhattan"
    PIXELS = "pixels"
    SHAPE = "shape"

    @property
    def for_images(self) -> bool:
        return self in (Metric.PIXELS, Metric.SHAPE)


class Scale(StrEnum):
    MINMAX = "minmax"
    ZSCORE = "zscore"
    NONE = "none"


class Weights(StrEnum):
    UNIFORM = "uniform"
    DISTANCE = "distance"


@dataclass(frozen=True)
class Settings:
    """The learned distance has its own scaling and weights, and ignores these."""

    k: int | None = None  # None chooses it from the training rows
    weights: Weights = Weights.UNIFORM
    metric: Metric = Metric.EUCLIDEAN
    scale: Scale = Scale.MINMAX
    # The class to look for; None is the rarer of two. With a threshold, it is the answer
    # whenever it has at least that share of the vote.
    positive: str | None = None
    threshold: float | None = None


def image_defaults(metric: Metric) -> Settings:
    if metric is Metric.PIXELS:
        return Settings(BOOK_K, Weights.UNIFORM, metric, Scale.NONE)
    return Settings(5, Weights.DISTANCE, metric, Scale.NONE)


class SplitKind(StrEnum):
    FOLDS = "folds"
    BLOCKS = "blocks"
    HOLDOUT = "holdout"
    FIRST = "first"
    LEAVE_ONE_OUT = "leave-one-out"
    TEST = "test"


@dataclass(frozen=True)
class Split:
    kind: SplitKind = SplitKind.FOLDS
    folds: int = 10
    fraction: float = 0.1
