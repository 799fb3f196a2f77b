"""Generated points in a plane, each set made to show one thing about kNN."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from knn_desktop.core.arrays import Floats

Pair = tuple[float, float]


@dataclass(frozen=True)
class PointSet:
    # Gives each class's points, as rows of x and y.
    generate: Callable[[Generator], list[Floats]]
    probe: Pair
    k: int = 5
    # The corners of the plane that it is shown in.
    low: Pair = (0, 0)
    high: Pair = (16, 10)
    equal_axes: bool = True
    # Whether y is an amount that follows from x.
    one_column: bool = False


def _four_points(_: Generator) -> list[Floats]:
    return [np.array([(1, 1.1), (1, 1)]), np.array([(0, 0), (0, 0.1)])]


def _blobs(rng: Generator) -> list[Floats]:
    return [rng.normal(centre, 1.25, (60, 2)) for centre in ((4.5, 3.8), (11.5, 3.8), (8, 6.6))]


def _around(
    rng: Generator, centre: Pair, radii: Floats | float, turns: Floats, blur: float
) -> Floats:
    angles = 2 * np.pi * turns
    offsets = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=1)
    return rng.normal(centre + offsets, blur)


def _moons(rng: Generator) -> list[Floats]:
    half = np.linspace(0, 0.5, 100)
    return [_around(rng, (6, 4.2), 4, half, 0.75), _around(rng, (10, 5.8), 4, -half, 0.75)]


def _circles(rng: Generator) -> list[Floats]:
    whole = np.arange(100) / 100
    return [_around(rng, (8, 5), radius, whole, 0.45) for radius in (4, 1.9)]


def _spiral(rng: Generator) -> list[Floats]:
    along = np.sqrt(np.linspace(0.01, 1, 90))
    return [_around(rng, (8, 5), 4.8 * along, along + arm / 3, 0.17) for arm in range(3)]


def _unbalanced(rng: Generator) -> list[Floats]:
    return [rng.normal((7, 5), (2.4, 1.7), (230, 2)), rng.normal((11.5, 6.3), 0.8, (20, 2))]


def _scales(rng: Generator) -> list[Floats]:
    """Only y tells the classes apart, and unscaled it hardly counts."""
    return [
        np.stack([rng.uniform(20, 980, 100), rng.normal(level, 0.09, 100)], axis=1)
        for level in (0.3, 0.7)
    ]


def _wave(rng: Generator) -> list[Floats]:
    x = rng.uniform(0.3, 15.7, 80)
    return [np.stack([x, rng.normal(5 + 3 * np.sin(x * 0.6), 0.6)], axis=1)]


def _steps(rng: Generator) -> list[Floats]:
    x = rng.uniform(0.3, 15.7, 80)
    return [np.stack([x, rng.normal(2.5 + 5 * (x > 5) - 3 * (x > 11), 0.5)], axis=1)]


POINT_SETS = {
    "four-points": PointSet(_four_points, (0, 0), 3, (-0.3, -0.3), (1.4, 1.4)),
    "blobs": PointSet(_blobs, (6.4, 5.2)),
    "moons": PointSet(_moons, (8.2, 5.2), 7),
    "circles": PointSet(_circles, (10.6, 6.3)),
    "spiral": PointSet(_spiral, (10.5, 6.5), 3),
    "unbalanced": PointSet(_unbalanced, (10.8, 5.6), 15),
    "scales": PointSet(_scales, (500, 0.75), high=(1_000, 1), equal_axes=False),
    "wave": PointSet(_wave, (6, 5), one_column=True),
    "steps": PointSet(_steps, (6, 5), one_column=True),
}
