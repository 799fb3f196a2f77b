"""Redraws a bitmap at a standard position, size, slant and stroke width."""

import math

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps
from knn_desktop.core.bitmaps import SIDE, unpack
from knn_desktop.core.compiled import fast_kernel, inlined

# The redrawn ink fills FRAME × FRAME pixels. The margin gives it room to thicken and blur, so a
# canvas can be filtered as one flat run of pixels, which vectorises well.
FRAME = 30
MARGIN = 5
STRIDE = FRAME + 2 * MARGIN
CANVAS = STRIDE * STRIDE
_INNER = CANVAS - 2 * STRIDE

PIXELS_PER_DEVIATION = 8.0
# Slant and narrowness say something about a digit, so they are only partly taken away.
SLANT_REMOVED = 0.85
MAX_SLANT = 1.0
NARROWNESS_KEPT, FLATNESS_KEPT = 0.5, 0.6
# They say everything about a straight line, such as | / or −, which therefore keeps more of them.
# Ink is a line if its breadth over its length is below the first, and is none above the second.
LINE, NO_LINE = 0.12, 0.25
# How far the denser half of a lopsided digit is spread out.
SKEW_REMOVED = 0.1
STROKE_WIDTH = 3.5
# In pixels a side. Thinning further would eat the finer parts of a blotted digit.
MAX_THINNING = 1.0

# Blank cells around the grid, for interpolation at and beyond its edge.
_BORDER = 2
_PADDED = SIDE + 2 * _BORDER


def normalised(bitmaps: Bitmaps) -> Array:
    """What the matcher sees of (..., 16) words: (..., 32, 32) uint8, ink high."""
    edge = (STRIDE - SIDE) // 2
    canvases = redraw(np.atleast_2d(bitmaps)).reshape(*bitmaps.shape[:-1], STRIDE, STRIDE)
    canvas = canvases[..., edge:-edge, edge:-edge]
    picture: Array = np.rint(canvas * 255).astype(np.uint8)
    return picture


def redraw(bitmaps: Bitmaps) -> Array:
    """(n, CANVAS) float32 pictures, from 0 to 1."""
    grids = np.zeros((len(bitmaps), _PADDED, _PADDED), np.uint8)
    grids[:, _BORDER:-_BORDER, _BORDER:-_BORDER] = unpack(bitmaps)
    canvases = np.zeros((len(bitmaps), CANVAS), np.float32)
    columns, rows = np.empty((2, len(bitmaps), FRAME), np.float32)
    shifts = np.empty_like(rows)
    _lay_out(grids, np.empty((2, SIDE * SIDE + 1)), columns, rows, shifts)
    _sample(grids, columns, rows, shifts, np.empty(_PADDED, np.float32), canvases)
    _even_strokes(canvases, np.zeros(CANVAS, np.float32))
    return canvases


@fast_kernel
def _lay_out(grids: Array, ink: Array, columns: Array, rows: Array, shifts: Array) -> None:
    """By the ink's moments, pixel (y, x) shows grid point (rows[y], columns[x] + shifts[y])."""
    for n in range(len(grids)):
        count = 0
        outline = 1e-9
        for y in range(_BORDER, _BORDER + SIDE):
            for x in range(_BORDER, _BORDER + SIDE):
                ink[0, count] = x
                ink[1, count] = y
                count += grids[n, y, x]
        mass = count + 1e-9
        mean_x = mean_y = 0.0
        for i in range(count):
            x, y = int(ink[0, i]), int(ink[1, i])
            open_x = 2.0 - grids[n, y, x - 1] - grids[n, y, x + 1]
            open_y = 2.0 - grids[n, y - 1, x] - grids[n, y + 1, x]
            outline += math.sqrt(open_x * open_x + open_y * open_y)
            mean_x += x
            mean_y += y
        mean_x /= mass
        mean_y /= mass

        # A cell is a square, whose own variance is 1/12.
        xx = yy = unslanted = mass / 12
        xy = xxx = yyy = 0.0
        for i in range(count):
            dx, dy = ink[0, i] - mean_x, ink[1, i] - mean_y
            unslanted += dx * dx
            xy += dx * dy
            yy += dy * dy
            yyy += dy * dy * dy
        brush = 2 * count / outline
        # The variances along and across the pen's path lie this far each side of their mean.
        mean = (unslanted + yy) / 2 - mass * brush * brush / 12
        apart = math.hypot((unslanted - yy) / 2, xy)
        breadth = math.sqrt(max(0.0, mean - apart) / max(1e-9, mean + apart))
        line = max(0.0, min(1.0, (NO_LINE - breadth) / (NO_LINE - LINE)))
        slant = (1 - 0.6 * line) * max(-MAX_SLANT, min(MAX_SLANT, SLANT_REMOVED * xy / yy))
        for i in range(count):
            dx = ink[0, i] - mean_x - slant * (ink[1, i] - mean_y)
            xx += dx * dx
            xxx += dx * dx * dx
        skew_x = SKEW_REMOVED * xxx / xx / math.sqrt(xx / mass)
        skew_y = SKEW_REMOVED * yyy / yy / math.sqrt(yy / mass)

        # The size is that of the pen's path, so the spread that the brush adds is taken off.
        spread_x = math.sqrt(max(xx / mass - brush * brush / 12, 0.1 * xx / mass))
        spread_y = math.sqrt(max(yy / mass - brush * brush / 12, 0.1 * yy / mass))
        longer = max(spread_x, spread_y)
        for i in range(FRAME):
            step = (i - (FRAME - 1) / 2) / PIXELS_PER_DEVIATION
            u = step * (longer / spread_x) ** (NARROWNESS_KEPT + 0.2 * line)
            v = step * (longer / spread_y) ** (FLATNESS_KEPT + 0.4 * line)
            columns[n, i] = mean_x + spread_x * _unskewed(u, skew_x)
            down = spread_y * _unskewed(v, skew_y)
            rows[n, i] = mean_y + down
            shifts[n, i] = slant * down


@inlined
def _unskewed(deviations: float, skew: float) -> float:
    """A parabola about the centre. Its bend is limited, so that it never folds back."""
    return deviations + max(-0.2, min(0.2, skew)) * (min(deviations * deviations, 6.0) - 1)


@fast_kernel
def _sample(
    grids: Array, columns: Array, rows: Array, shifts: Array, line: Array, canvases: Array
) -> None:
    """Fill each frame by bilinear interpolation."""
    first, last = np.float32(0), np.float32(_PADDED - 2)
    for n in range(len(grids)):
        for y in range(FRAME):
            row = min(max(rows[n, y], first), last)
            above = np.uint32(row)
            share = row - np.float32(above)
            for x in range(_PADDED):
                upper, lower = np.float32(grids[n, above, x]), np.float32(grids[n, above + 1, x])
                line[x] = upper + share * (lower - upper)
            for x in range(FRAME):
                column = min(max(columns[n, x] + shifts[n, y], first), last)
                left = np.uint32(column)
                share = column - np.float32(left)
                value = line[left] + share * (line[left + 1] - line[left])
                canvases[n, (y + MARGIN) * STRIDE + MARGIN + x] = value


@fast_kernel
def _even_strokes(canvases: Array, spare: Array) -> None:
    """Thicken or thin the strokes towards STROKE_WIDTH, then blur away the cells' corners."""
    for n in range(len(canvases)):
        canvas = canvases[n]
        area, outline = np.float32(0), np.float32(1e-6)
        for i in range(STRIDE, STRIDE + _INNER):
            dx, dy = canvas[i + 1] - canvas[i - 1], canvas[i + STRIDE] - canvas[i - STRIDE]
            area += canvas[i]
            outline += math.sqrt(dx * dx + dy * dy)
        # A stroke has two sides, and a central difference counts each of them twice.
        growth = max(-MAX_THINNING, (STROKE_WIDTH - 4 * float(area / outline)) / 2)
        # Thinning is thickening of the negative.
        sign = np.float32(1 if growth > 0 else -1)
        left_to_do = abs(growth)
        while left_to_do > 0:
            share = np.float32(min(left_to_do, 1.0))
            left_to_do -= 1
            for i in range(STRIDE, STRIDE + _INNER):
                across = max(sign * canvas[i - 1], sign * canvas[i + 1])
                down = max(sign * canvas[i - STRIDE], sign * canvas[i + STRIDE])
                spare[i] = sign * max(max(across, down), sign * canvas[i])
            for i in range(STRIDE, STRIDE + _INNER):
                canvas[i] += share * (spare[i] - canvas[i])
        for i in range(STRIDE, STRIDE + _INNER):
            spare[i] = canvas[i - 1] + canvas[i] + canvas[i] + canvas[i + 1]
        for i in range(STRIDE, STRIDE + _INNER):
            total = spare[i - STRIDE] + spare[i] + spare[i] + spare[i + STRIDE]
            canvas[i] = total * np.float32(1 / 16)
