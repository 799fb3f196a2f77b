"""The figures that sum up a test."""

import math

import numpy as np

from knn_desktop.core.arrays import Floats, Ints, Mask

_Z_95 = 1.959963984540054


class Scores:
    def __init__(
        self, real: Ints, predicted: Ints, classes: int, training_rows: Ints, twins: Mask
    ) -> None:
        cells = np.bincount(real.astype(np.int64) * classes + predicted, minlength=classes**2)
        self.confusion: Ints = cells.reshape(classes, classes)  # rows are real classes
        right = self.confusion.diagonal()
        self.class_cases: Ints = self.confusion.sum(axis=1)
        self.tested = len(real)
        self.errors = self.tested - int(right.sum())
        self.rate = self.errors / self.tested
        self.interval = wilson_interval(self.errors, self.tested)
        # NaN where undefined: the class was never predicted, or never tested.
        self.precision = _share(right, self.confusion.sum(axis=0))
        self.recall = _share(right, self.class_cases)
        # Among equally common classes the luckiest guess is taken, so that names play no part.
        commonest = np.flatnonzero(training_rows == training_rows.max())
        self.commonest = int(commonest[self.class_cases[commonest].argmax()])
        self.baseline_rate = 1 - int(self.class_cases[self.commonest]) / self.tested
        self.twins = int(twins.sum())
        self.errors_without_twins = int(((real != predicted) & ~twins).sum())


def wilson_interval(errors: int, tested: int) -> tuple[float, float]:
    """The 95% interval of an error rate. Unlike the normal one, it is sound at zero errors."""
    centre = errors + _Z_95**2 / 2
    half = _Z_95 * math.sqrt(errors * (tested - errors) / tested + _Z_95**2 / 4)
    whole = tested + _Z_95**2
    return max(0.0, (centre - half) / whole), min(1.0, (centre + half) / whole)


def _share(part: Ints, whole: Ints) -> Floats:
    shares: Floats = np.divide(part, whole, np.full(len(part), np.nan), where=whole > 0)
    return shares
