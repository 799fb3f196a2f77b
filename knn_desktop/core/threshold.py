"""Trading misses against false alarms, between two classes."""

from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.examples import Examples
from knn_desktop.core.settings import Settings
from knn_desktop.messages import Message, UserError

# Shares are kept in single precision.
_ROUNDING = 1e-6


class Roc(NamedTuple):
    """What each threshold would give, from the highest down. The first finds nothing."""

    thresholds: Floats
    false_alarms: Floats
    found: Floats

    @property
    def auc(self) -> float:
        return float(np.diff(self.false_alarms) @ (self.found[1:] + self.found[:-1]) / 2)


def positive_class(examples: Examples, settings: Settings) -> int | None:
    """The class to look for: the one that is named, or else the rarer of two."""
    classes = examples.classes
    if settings.threshold is not None and len(classes) != 2:
        raise UserError(Message("A threshold needs a target with exactly two classes."))
    if settings.positive is None:
        return int(2 * examples.labels.sum() <= len(examples)) if len(classes) == 2 else None
    if settings.positive not in classes:
        raise UserError(Message("There is no class called “{name}”.", name=settings.positive))
    return classes.index(settings.positive)


def decided(class_shares: Array, positive: int, threshold: float) -> Ints:
    reached = class_shares[..., positive] >= threshold * (1 - _ROUNDING)
    return np.where(reached, positive, 1 - positive).astype(np.int16)


def roc_curve(shares: Array, is_positive: Mask) -> Roc | None:
    """None unless there are cases of both kinds."""
    positives, negatives = np.sort(shares[is_positive]), np.sort(shares[~is_positive])
    if not (len(positives) and len(negatives)):
        return None
    thresholds = np.append(np.inf, np.unique(shares)[::-1])
    alarms, found = (1 - np.searchsorted(s, thresholds) / len(s) for s in (negatives, positives))
    return Roc(thresholds, alarms, found)
