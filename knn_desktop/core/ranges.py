"""How far an amount's range reaches, from the misses on rows that were left out."""

from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Floats, Ints

# A range is meant to hold this share of real values.
RANGE_SHARE = 0.8
# No range is narrower than this share of the mean one, wherever the line through the misses goes.
_NARROWEST = 0.25


class Margin(NamedTuple):
    """The reach to either side at a few answers: straight between them, and level beyond."""

    answers: Floats
    reaches: Floats

    def at(self, answers: Floats) -> Floats:
        return np.asarray(np.interp(answers, self.answers, self.reaches))


NO_MARGIN = Margin(np.zeros(1), np.zeros(1))


def fit_margin(answers: Floats, misses: Floats, weights: Ints) -> Margin:
    """Misses often grow with the amount, so the reach follows a line through them.

    Each row stands for `weights` equal ones.
    """
    ends = np.array([answers.min(), answers.max()])
    if not misses.any():
        return NO_MARGIN
    shape = Margin(ends, np.ones(2))
    if ends[0] < ends[1]:
        places, sizes = (answers - ends[0]) / np.ptp(ends), misses / misses.mean()
        shape = Margin(ends, _line(places, sizes))
    return Margin(ends, shape.reaches * _covering(misses / shape.at(answers), weights))


def _line(places: Floats, sizes: Floats) -> Floats:
    """Its heights at 0 and 1. A slope that could be chance is flattened."""
    offsets = places - places.mean()
    slope = offsets @ sizes / (offsets @ offsets)
    doubt = np.sum((offsets * (sizes - 1 - slope * offsets)) ** 2) / (offsets @ offsets) ** 2
    slope *= max(0, 1 - doubt / slope**2) if slope else 0
    heights: Floats = np.maximum(1 + slope * (np.array([0, 1]) - places.mean()), _NARROWEST)
    return heights


def _covering(sizes: Floats, weights: Ints) -> float:
    order = np.argsort(sizes)
    # A new row is one more draw, so the share is taken of one more than there are.
    wanted = RANGE_SHARE * weights.sum() * (1 + 1 / len(sizes))
    last = min(np.searchsorted(weights[order].cumsum(), wanted), len(order) - 1)
    return float(sizes[order[last]])
