"""Generated drawings that are no digit, for measuring how many are flagged as unlike."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from knn_desktop.core.arrays import Bitmaps, Floats, Mask
from knn_desktop.core.bitmaps import SIDE, pack
from knn_desktop.core.brush import MAX_WIDTH, MIN_WIDTH
from scripts.handwriting import draw


def scribbles(kind: str, count: int, seed: int) -> Bitmaps:
    random = np.random.default_rng(seed)
    return pack(np.array([KINDS[kind](random) for _ in range(count)]))


def _brushed(strokes: list[Floats], random: Generator) -> Mask:
    angle = random.uniform(0, 2 * np.pi)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    width = int(random.integers(MIN_WIDTH, MAX_WIDTH + 1))
    return draw(
        [stroke @ turn for stroke in strokes], random.uniform(22, SIDE - width), width, random
    )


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
    return cells & (random.random((SIDE, SIDE)) >= random.choice([0, 0.03, 0.1]))


KINDS: dict[str, Callable[[Generator], Mask]] = {
    "zigzags": _zigzag,
    "spirals": _spiral,
    "tangles": _tangle,
    "loops": _loops,
    "random walks": _walk,
    "hatching": _hatching,
    "noise": _noise,
    "filled grids": _filled,
}
