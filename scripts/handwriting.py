"""Writes a skeleton of `pen_styles` on the grid, differently each time, as a hand would."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from knn_desktop.core.arrays import Floats, Mask
from knn_desktop.core.bitmaps import SIDE
from knn_desktop.core.brush import trail

Strokes = list[Floats]

# Shares of the drawings that are made as with a mouse: straight runs, and a shaking hand.
ANGULAR = 0.2
WOBBLY = 0.35
# The share of the usual variation that a steady hand keeps.
STEADY = 0.6
BRUSH_SHARES = {1: 0.08, 2: 0.3, 3: 0.37, 4: 0.2, 5: 0.05}


def write(skeleton: str, random: Generator) -> Mask:
    """One generated drawing."""
    strokes = sketch(skeleton, random)
    width = int(random.choice(list(BRUSH_SHARES), p=list(BRUSH_SHARES.values())))
    # A small digit under a thick brush is a blot, which would teach nothing.
    return draw(strokes, random.uniform(max(12, 3.5 * width), SIDE - width), width, random)


def sketch(skeleton: str, random: Generator) -> Strokes:
    """The pen's path in one writing of a skeleton."""
    freedom = STEADY if skeleton.startswith("!") else 1
    return _distort(_follow(skeleton.removeprefix("!"), freedom, random), freedom, random)


def draw(strokes: Strokes, size: float, width: int, random: Generator) -> Mask:
    """Strokes scaled to `size` cells across and brushed at a random place on the grid."""
    points = np.vstack(strokes)
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    scale = size / extent.max()
    corner = width / 2 + random.random(2) * (SIDE - width - extent * scale)
    cells: Mask = np.logical_or.reduce(
        [trail((stroke - low) * scale + corner, width) for stroke in strokes]
    )
    return cells


def _follow(skeleton: str, freedom: float, random: Generator) -> Strokes:
    """The pen's path through the skeleton's points, each of them missed a little."""
    roundness = random.uniform(0, 0.5) if random.random() < ANGULAR else random.uniform(0.9, 1.2)
    aim = freedom * random.uniform(0.5, 3)
    strokes = []
    for stroke in skeleton.split("|"):
        words = stroke.split()
        points = np.array([word.rstrip(";").split(",") for word in words], dtype=np.float64)
        points += random.normal(0, aim, points.shape) + random.normal(0, aim, 2)
        corners = [0, *(i for i, word in enumerate(words) if word.endswith(";")), len(words) - 1]
        curves = [_curve(points[start : end + 1], roundness) for start, end in pairwise(corners)]
        path = np.vstack(curves)
        # Pens land late and lift early.
        late, early = random.integers(0, 3, 2) if len(words) > 4 else (0, 0)
        strokes.append(path[late : len(path) - early])
    return strokes


def _curve(points: Floats, roundness: float) -> Floats:
    """A cardinal spline through the points."""
    tangents = np.gradient(points, axis=0) * roundness
    t = np.linspace(0, 1, 6)[:, None, None]
    pieces: Floats = (1 - t) ** 2 * ((1 + 2 * t) * points[:-1] + t * tangents[:-1]) + t**2 * (
        (3 - 2 * t) * points[1:] + (t - 1) * tangents[1:]
    )
    return pieces.transpose(1, 0, 2).reshape(-1, 2)


def _distort(strokes: Strokes, freedom: float, random: Generator) -> Strokes:
    """One writer's proportions, slant, tilt and tremor."""
    centre = np.vstack(strokes).mean(axis=0)
    # The far tails are left out: there, one digit passes for another.
    stretch, slant, tilt = np.clip(random.normal(size=3), -2, 2) * (0.2, 0.17, 0.11)
    pose = np.array(
        [[np.exp(0.03 + freedom * stretch), freedom * (tilt - 0.03)], [slant - 0.08, 1]]
    )
    strokes = [stroke - centre for stroke in strokes]
    strokes = _ripple(strokes, height=2.6 * freedom, frequency=0.03, random=random)
    if random.random() < WOBBLY:
        strokes = _ripple(strokes, height=0.9, frequency=0.15, random=random)
    return [stroke @ pose for stroke in strokes]


def _ripple(strokes: Strokes, height: float, frequency: float, random: Generator) -> Strokes:
    """Bend the paper by a few random waves, so that strokes that met still meet."""
    waves, phases = random.normal(0, frequency, (2, 4)), random.uniform(0, 2 * np.pi, 4)
    pushes = random.normal(0, height, (4, 2))
    return [stroke + np.sin(stroke @ waves + phases) @ pushes for stroke in strokes]
