"""Describes a picture by which way its edges face, and where.

A row of features is DETAIL bytes, then SKETCH bytes:

- The detail is a map of CELLS × CELLS edge strengths, 0 to 15, for each of 8 directions. Opposite
  directions share a byte. A map is padded with zeros to 16 × 16.
- The sketch is the ten slowest waves of each map, as int8. It is what the shortlist compares.
"""

import math
from typing import Any

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps
from knn_desktop.core.compiled import fast_kernel, inlined
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.shapes.normalise import FRAME, MARGIN, STRIDE, redraw

# Raise this whenever `describe` would give other bytes: saved features are keyed by it.
VERSION = 2

DIRECTIONS = 8
CELLS = FRAME // 2
MAP_SIDE = CELLS + 1
MAP = MAP_SIDE * MAP_SIDE
DETAIL = DIRECTIONS // 2 * MAP
# The Euclidean length of a picture's eight maps together, before rounding.
STRENGTH = 140.0

_SINES = np.sin(np.pi * np.arange(1, 5)[:, None] * (np.arange(MAP_SIDE) + 2) / (CELLS + 3))
_SINES[:, CELLS:] = 0
_SINES /= np.linalg.norm(_SINES, axis=1, keepdims=True)
_WAVES = np.array(
    [np.outer(_SINES[i], _SINES[j]).ravel() for i in range(4) for j in range(4 - i)], np.float32
)
SKETCH = DIRECTIONS * len(_WAVES)
FEATURES = DETAIL + SKETCH

# Edges are found this many pixels beyond the frame, because a cell pools six pixels each way.
_REACH = 2
_FIRST = (MARGIN - _REACH) * STRIDE
_EDGES = (FRAME + 2 * _REACH) * STRIDE
# This many canvases stay in the processor's cache.
_BATCH = 96


def describe(bitmaps: Bitmaps, progress: Progress = silent) -> Array:
    """(n, DETAIL + SKETCH) uint8. A row depends on its own bitmap alone; a blank gives zeros."""
    features = np.empty((len(bitmaps), FEATURES), np.uint8)

    def work(chunk: slice) -> None:
        edges = np.empty(DIRECTIONS * _EDGES, np.float32)
        line = np.empty(STRIDE, np.float32)
        maps = np.zeros(DIRECTIONS * MAP, np.float32)
        for start in range(chunk.start, chunk.stop, _BATCH):
            batch = slice(start, min(start + _BATCH, chunk.stop))
            _describe(redraw(bitmaps[batch]), _WAVES, edges, line, maps, features[batch])

    run_chunks(len(bitmaps), work, _BATCH, progress)
    return features


@fast_kernel
def _describe(
    canvases: Array, waves: Array, edges: Array, line: Array, maps: Array, features: Array
) -> None:
    for n in range(len(canvases)):
        _find_edges(canvases[n], edges)
        for direction in range(DIRECTIONS):
            for y in range(CELLS):
                top = direction * _EDGES + 2 * y * STRIDE
                for x in range(STRIDE):
                    line[x] = _pooled(edges, top + x, STRIDE)
                for x in range(CELLS):
                    cell = direction * MAP + y * MAP_SIDE + x
                    maps[cell] = _pooled(line, MARGIN - _REACH + 2 * x, 1)

        # Square roots let a faint edge count for nearly as much as a strong one.
        total = np.float32(1e-9)
        for i in range(DIRECTIONS * MAP):
            total += maps[i]
            maps[i] = math.sqrt(maps[i])
        scale, half = np.float32(STRENGTH / math.sqrt(total)), np.float32(0.5)
        for i in range(DETAIL):
            low: Any = min(np.int32(maps[i] * scale + half), 15)
            high: Any = min(np.int32(maps[DETAIL + i] * scale + half), 15)
            features[n, i] = low + 16 * high
        for direction in range(DIRECTIONS):
            for wave in range(len(waves)):
                total = np.float32(0)
                for i in range(MAP):
                    total += maps[direction * MAP + i] * waves[wave, i]
                height = max(-127, min(127, math.floor(total * scale + half)))
                features[n, DETAIL + direction * len(waves) + wave] = height


@inlined
def _find_edges(canvas: Array, edges: Array) -> None:
    """Split each pixel's Sobel gradient between the two nearest of the eight directions."""
    zero, two, diagonal = np.float32(0), np.float32(2), np.float32(math.sqrt(2))
    for i in range(_EDGES):
        at = _FIRST + i
        falling = canvas[at + STRIDE + 1] - canvas[at - STRIDE - 1]
        rising = canvas[at - STRIDE + 1] - canvas[at + STRIDE - 1]
        dx = falling + rising + two * (canvas[at + 1] - canvas[at - 1])
        dy = falling - rising + two * (canvas[at + STRIDE] - canvas[at - STRIDE])
        edges[i] = max(dx - abs(dy), zero)
        edges[i + _EDGES] = diagonal * max(min(dx, dy), zero)
        edges[i + 2 * _EDGES] = max(dy - abs(dx), zero)
        edges[i + 3 * _EDGES] = diagonal * max(min(-dx, dy), zero)
        edges[i + 4 * _EDGES] = max(-dx - abs(dy), zero)
        edges[i + 5 * _EDGES] = diagonal * max(min(-dx, -dy), zero)
        edges[i + 6 * _EDGES] = max(-dy - abs(dx), zero)
        edges[i + 7 * _EDGES] = diagonal * max(min(dx, -dy), zero)


@inlined
def _pooled(values: Array, first: int, step: int) -> Any:
    """Six values, `step` apart, under a binomial bell."""
    outer = values[first] + values[first + 5 * step]
    middle = values[first + step] + values[first + 4 * step]
    inner = values[first + 2 * step] + values[first + 3 * step]
    return outer + np.float32(5) * middle + np.float32(10) * inner
