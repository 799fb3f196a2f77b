"""The figures that sum up a test."""

import math

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.neighbours import TOLERANCE

Z_95 = 1.959963984540054
# A class is rare if it has less than this part of an equal share.
_RARE = 0.4


class Scores:
    def __init__(
        self,
        real: Ints,
        predicted: Ints,
        classes: int,
        training_rows: Ints,
        twins: Mask,
        groups: Ints | None = None,
    ) -> None:
        cells = np.bincount(real.astype(np.int64) * classes + predicted, minlength=classes**2)
        self.confusion: Ints = cells.reshape(classes, classes)  # rows are real classes
        right = self.confusion.diagonal()
        self.class_cases: Ints = self.confusion.sum(axis=1)
        self.tested = len(real)
        self.errors = self.tested - int(right.sum())
        self.error = self.rate = self.errors / self.tested
        worth = 1.0 if groups is None else _worth(losses(real, predicted), groups)
        self.interval = wilson_interval(self.errors * worth, self.tested * worth)
        # NaN where undefined: the class was never predicted, or never tested.
        self.precision = _share(right, self.confusion.sum(axis=0))
        self.recall = _share(right, self.class_cases)
        # Among equally common classes the luckiest guess is taken, so that names play no part.
        commonest = np.flatnonzero(training_rows == training_rows.max())
        self.commonest = int(commonest[self.class_cases[commonest].argmax()])
        self.baseline_rate = 1 - int(self.class_cases[self.commonest]) / self.tested
        self.baseline = self.baseline_rate
        self.balanced_rate = 1 - float(np.nanmean(self.recall))
        self.f1 = _share(2 * right, self.class_cases + self.confusion.sum(axis=0))
        present = np.flatnonzero(self.class_cases)
        rarest = int(present[np.lexsort((self.recall[present], self.class_cases[present]))[0]])
        is_rare = self.class_cases[rarest] * len(present) < _RARE * self.tested
        self.rare = rarest if is_rare else None
        self.twins = int(twins.sum())
        self.errors_without_twins = int(((real != predicted) & ~twins).sum())


class AmountScores:
    def __init__(
        self,
        real: Floats,
        predicted: Floats,
        ranges: Floats,
        guesses: Floats,
        twins: Mask,
        groups: Ints | None = None,
    ) -> None:
        """`guesses` has the mean of each case's training rows."""
        misses = np.abs(predicted - real)
        squares, self.tested, self.twins = misses**2, len(real), int(twins.sum())
        mean_square, variance = float(squares.mean()), float(real.var())
        self.error = self.rmse = math.sqrt(mean_square)
        worth = 1.0 if groups is None else _worth(squares, groups)
        half = Z_95 * _deviation(squares) / math.sqrt(self.tested * worth)
        self.interval = math.sqrt(max(0, mean_square - half)), math.sqrt(mean_square + half)
        self.mae, self.typical = float(misses.mean()), float(np.median(misses))
        self.r2 = 1 - mean_square / variance if variance > 0 else math.nan
        self.baseline = self.baseline_rmse = math.sqrt(np.mean((guesses - real) ** 2))
        self.baseline_typical = float(np.median(np.abs(guesses - real)))
        self.coverage = float(within(real, ranges).mean())


def within(real: Floats, ranges: Floats) -> Mask:
    slack = np.abs(real) * TOLERANCE
    return (ranges[:, 0] - slack <= real) & (real <= ranges[:, 1] + slack)


def losses(real: Array, predicted: Array) -> Floats:
    """What each case adds to the error: its squared miss for an amount, else 1 if it is wrong."""
    loss: Floats = (predicted - real) ** 2 if real.dtype.kind == "f" else 1.0 * (predicted != real)
    return loss


def wilson_interval(errors: float, tested: float) -> tuple[float, float]:
    """The 95% interval of an error rate. Unlike the normal one, it is sound at zero errors."""
    centre = errors + Z_95**2 / 2
    half = Z_95 * math.sqrt(errors * (tested - errors) / tested + Z_95**2 / 4)
    whole = tested + Z_95**2
    return max(0.0, (centre - half) / whole), min(1.0, (centre + half) / whole)


def _deviation(loss: Floats) -> float:
    """Squared misses may be too large to square again."""
    largest = float(loss.max()) or 1.0
    return float((loss / largest).std()) * largest


def _worth(loss: Floats, groups: Ints) -> float:
    """What a case is worth beside an independent one, as those of a group tend to fare alike."""
    gaps = (loss - loss.mean()) / (float(loss.max()) or 1.0)
    together = float((np.bincount(groups, gaps) ** 2).sum())
    # With no spread to judge by, each group counts as one case.
    least = len(np.unique(groups)) / len(groups)
    return float(np.clip((gaps**2).sum() / together, least, 1)) if together > 0 else least


def _share(part: Ints, whole: Ints) -> Floats:
    shares: Floats = np.divide(part, whole, np.full(len(part), np.nan), where=whole > 0)
    return shares
