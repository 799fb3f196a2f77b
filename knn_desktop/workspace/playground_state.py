"""The points that the user has made up on the Playground tab."""

from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec import field

from knn_desktop.core.point_sets import POINT_SETS
from knn_desktop.workspace.state import Cell, TableState

CLASSES = ("A", "B", "C", "D", "E", "F")
MOST_POINTS, MOST_NOISE, MOST_USELESS = 2_000, 50, 20
_FARTHEST = 1e9


class Point(NamedTuple):
    x: float
    y: float
    label: int
    # Picks its noise and its useless values, so that they stay while other points come and go.
    seed: int


def _probe(start: str) -> dict[str, Cell]:
    return dict(zip("xy", map(float, POINT_SETS[start].probe), strict=True))


class PlaygroundState(TableState, frozen=True, tag="playground"):
    start: str = "moons"
    # None until the starting set has been changed.
    points: tuple[Point, ...] | None = None
    # Whether y is predicted from x, in place of the class from both.
    one_column: bool = False
    noise: int = 0  # percent
    useless: int = 0  # columns
    row: int | None = None
    query: dict[str, Cell] = field(default_factory=lambda: _probe("moons"))
    view: dict[str, bool | int | str] = field(default_factory=lambda: {"results": False})

    def __post_init__(self) -> None:
        super().__post_init__()
        points = self.points or ()
        if not (
            self.start in POINT_SETS
            and 0 <= self.noise <= MOST_NOISE
            and 0 <= self.useless <= MOST_USELESS
            and all(isinstance(v, int | float) and abs(v) < _FARTHEST for v in self.query.values())
            and len(points) <= MOST_POINTS
            and all(
                abs(x) + abs(y) < _FARTHEST
                and 0 <= label < len(CLASSES)
                and 0 <= seed < MOST_POINTS
                for x, y, label, seed in points
            )
        ):
            raise ValueError("a point or a setting is out of range")

    @property
    def holds_data(self) -> bool:
        return bool(self.points)

    @property
    def own_data(self) -> object:
        return self.points

    @property
    def placed(self) -> tuple[Point, ...]:
        return _starting_points(self.start) if self.points is None else self.points


def starting_state(start: str) -> PlaygroundState:
    one_column = POINT_SETS[start].one_column
    return PlaygroundState(start=start, one_column=one_column, query=_probe(start))


@cache
def _starting_points(start: str) -> tuple[Point, ...]:
    rng = np.random.default_rng(1)
    by_class = POINT_SETS[start].generate(rng)
    rows = [(*xy, label) for label, each in enumerate(by_class) for xy in each.round(3).tolist()]
    if start != "four-points":
        # Or a test of the first rows would meet one class only.
        rng.shuffle(rows)
    return tuple(Point(x, y, label, seed) for seed, (x, y, label) in enumerate(rows))
