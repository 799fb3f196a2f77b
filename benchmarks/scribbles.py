"""Generated drawings that are no digit, for measuring how many are flagged as unlike."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from knn_desktop.core.arrays import Bitmaps, Floats, Mask
from knn_desktop.core.bitmaps import SIDE, pack
from knn_desktop.core.brush import MAX_WIDTH, MIN_WIDTH
from scripts.handwriting import draw, sketch
from scripts.pen_styles import STYLES


def scribbles(kind: str, count: int, seed: int) -> Bitmaps:
    random = np.random.default_rng(seed)
    return pack(np.array([KINDS[kind](random) for _ in range(count)]))


def _brushed(strokes: list[Floats], random: Generator) -> Mask:
    angle = random.uniform(0, 2 * np.pi)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return _upright([stroke @ turn for stroke in strokes], 22, random)


def _upright(strokes: list[Floats], smallest: int, random: Generator) -> Mask:
    """Brushed as they lie, at least `smallest` cells across."""
    width = _any_brush(random)
    return draw(strokes, random.uniform(smallest, SIDE - width), width, random)


def _any_brush(random: Generator) -> int:
    return int(random.integers(MIN_WIDTH, MAX_WIDTH + 1))


def _zigzag(random: Generator) -> Mask:
    count = random.integers(6, 12)
    points = np.column_stack([np.linspace(0, 1, count), np.arange(count) % 2])
    return _brushed([points + random.normal(0, 0.05, points.shape)], random)


def _spiral(random: Generator) -> Mask:
    radius = np.linspace(0.05, 1, 90)
    angle = radius * 2 * np.pi * random.uniform(2.5, 4) * random.choice([-1, 1])
    return _brushed([np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])], random)


def _tangle(random: Generator) -> Mask:
    return _brushed([random.random((random.integers(10, 30), 2))], random)


def _loops(random: Generator) -> Mask:
    angle = np.linspace(0, 2 * np.pi * random.uniform(4, 7), 120)
    drift = np.cumsum(random.normal(0, 0.12, (120, 2)), axis=0) + angle[:, None] / 20
    return _brushed([np.column_stack([np.cos(angle), np.sin(angle)]) + drift], random)


def _walk(random: Generator) -> Mask:
    points = [np.zeros(2)]
    for step in random.normal(0, 0.35, (random.integers(40, 90), 2)):
        points.append(np.clip(points[-1] + step, -1, 1))
    return _brushed([np.array(points)], random)


def _hatching(random: Generator) -> Mask:
    lines = [np.array([[x, 0], [x, 1]]) for x in np.linspace(0, 1, random.integers(4, 7))]
    if random.random() < 0.5:
        lines += [line[:, ::-1] for line in lines]
    return _brushed([line + random.normal(0, 0.03, (2, 2)) for line in lines], random)


def _noise(random: Generator) -> Mask:
    return random.random((SIDE, SIDE)) < random.uniform(0.03, 0.6)


def _filled(random: Generator) -> Mask:
    """All or most of the grid, with some cells missed."""
    cells = np.zeros((SIDE, SIDE), np.bool_)
    top, left, bottom, right = random.integers(0, 5, 4)
    cells[top : SIDE - bottom, left : SIDE - right] = True
    cells &= random.random((SIDE, SIDE)) >= random.choice([0, 0.03, 0.1])
    return cells


def _dot(random: Generator) -> Mask:
    """A click, or a twitch of up to three cells."""
    return draw([random.random((3, 2))], random.uniform(0, 3), _any_brush(random), random)


def _sign(skeleton: str, random: Generator) -> Mask:
    return _upright(sketch(skeleton, random), 16, random)


def _two_digits(random: Generator) -> Mask:
    strokes, left = [], 0.0
    for digit in random.integers(10, size=2):
        written = sketch(random.choice(list(STYLES[digit].values())), random)
        points = np.vstack(written)
        strokes += [stroke - points.min(axis=0) + (left, 0) for stroke in written]
        left += np.ptp(points[:, 0]) + 25
    return _upright(strokes, 24, random)


KINDS: dict[str, Callable[[Generator], Mask]] = {
    "zigzags": _zigzag,
    "spirals": _spiral,
    "tangles": _tangle,
    "loops": _loops,
    "random walks": _walk,
    "hatching": _hatching,
    "noise": _noise,
    "filled grids": _filled,
    "dots": _dot,
    "horizontal lines": partial(_sign, "0,0 50,0 100,0"),
    "plus signs": partial(_sign, "50,0 50,100 | 0,50 100,50"),
    "letters X": partial(_sign, "0,0 85,100 | 85,0 0,100"),
    "two digits": _two_digits,
}
