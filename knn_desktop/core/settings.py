"""The choices that define a model and a test. Light enough for `--help` to import."""

from dataclasses import dataclass
from enum import StrEnum

MAX_K = 999
# The error curve and the automatic k look at every k up to this.
CURVE_K = 25


class Metric(StrEnum):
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
    k: int | None = None  # None chooses it from the training rows
    weights: Weights = Weights.UNIFORM
    metric: Metric = Metric.EUCLIDEAN
    scale: Scale = Scale.MINMAX


class SplitKind(StrEnum):
    FOLDS = "folds"
    HOLDOUT = "holdout"
    FIRST = "first"
    LEAVE_ONE_OUT = "leave-one-out"
    TEST = "test"


@dataclass(frozen=True)
class Split:
    kind: SplitKind = SplitKind.FOLDS
    folds: int = 10
    fraction: float = 0.1
