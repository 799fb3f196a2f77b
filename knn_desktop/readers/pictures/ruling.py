"""Takes what is printed out of the ink: ruled lines, squared paper and boxes."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.progress import Progress
from knn_desktop.readers.pictures.components import Component, find_components

_STEEPEST_SLOPE = 0.25
# A line is at least this many times as long as it is thick, and this share of the picture.
_SLENDER, _SHORTEST = 20, 0.1
# Print is lighter than this share of the pen.
_LIGHTER = 0.6
_MOST_VOTERS = 6000
_MOST_LINES = 200


class _Line(NamedTuple):
    is_upright: bool
    along: Ints
    across: Floats
    thickness: float
    weight: float  # thickness times darkness, which tells print from pen
    own: tuple[Ints, Ints]  # the pixels that no stroke shares


def without_print(darkness: Array, progress: Progress) -> Mask:
    ink: Mask = darkness > 0
    lines = _straight_lines(darkness, False)
    progress(0.3)
    lines += _straight_lines(darkness.T, True)
    progress(0.6)
    if lines:
        ink = _without_lines(lines, darkness)
    components = find_components(ink)
    boxes = [component for component in components if _is_box(component, components)]
    for component in components:
        # A form's empty boxes are like its filled ones.
        if any(np.allclose(component.mask.shape, box.mask.shape, 0.05) for box in boxes):
            ink[component.window] &= ~component.mask
    return ink


def _without_lines(lines: list[_Line], darkness: Array) -> Mask:
    """A straight line may be a stroke, so it is judged against the writing that it would leave."""

    def remainder(taken: list[_Line]) -> Mask:
        ink: Mask = darkness > 0
        for line in taken:
            (ink.T if line.is_upright else ink)[line.own] = False
        return ink

    def weight(component: Component) -> float:
        return float(darkness[component.window][component.mask].sum()) / component.length

    writing = [
        component for component in find_components(remainder(lines)) if not component.is_speck
    ]
    pen = (
        weight(max(writing, key=lambda component: component.length * weight(component) ** 2))
        if writing
        else 0
    )
    writing = [component for component in writing if weight(component) > _LIGHTER * pen]
    printed = _printed(lines, writing, pen, darkness.shape)
    ink = remainder(printed)
    if printed:
        # What is left of the print: its crossings, and scraps too short to be taken for lines.
        crossing = 3 * max(line.thickness for line in printed) + 3
        light = min(_LIGHTER * pen or np.inf, 1.5 * max(line.weight for line in printed))
        for component in find_components(ink):
            is_scrap = component.width > 8 * component.height or weight(component) < light
            if component.size < crossing or (is_scrap and component.is_straight):
                ink[component.window] &= ~component.mask
    return ink


def _printed(
    lines: list[_Line], writing: list[Component], pen: float, shape: tuple[int, ...]
) -> list[_Line]:
    def span(line: _Line) -> float:
        return len(line.along) / shape[not line.is_upright]

    fine = [line for line in lines if len(line.along) > 50 * line.thickness and span(line) > 0.3]
    is_ruled = len(fine) >= 5 or sum(span(line) > 0.9 for line in fine) >= 3
    curved = [component.height for component in writing if not component.is_straight]
    height = max(curved or [component.height for component in writing], default=0)

    def is_printed(line: _Line) -> bool:
        length = len(line.along)
        if not writing and span(line) > 0.9 and length > 100 * line.thickness:
            return True
        if line.weight < _LIGHTER * pen and (is_ruled or length > 1.2 * height):
            return True
        if is_ruled:
            return length > 1.4 * height
        if line.is_upright:
            return bool(curved) and length > 3 * height
        return 4 * line.thickness < height < length / 1.7

    def joins_print(line: _Line) -> bool:
        """Whether it runs from one printed line to another, as the side of a box does."""
        ends = line.along[[0, -1]], line.across[[0, -1]]
        gaps = [
            np.abs(np.interp(ends[1], other.along, other.across) - ends[0])
            for other in printed
            if other.is_upright != line.is_upright and line.weight < 1.4 * other.weight
        ]
        return bool(gaps and np.min(gaps, axis=0).max() < 3 * line.thickness + 3)

    printed = list(filter(is_printed, lines))
    return [line for line in lines if is_printed(line) or joins_print(line)]


def _straight_lines(darkness: Array, is_upright: bool) -> list[_Line]:
    """Long, thin and roughly level lines, from a Hough transform of the upright runs of ink."""
    height, width = darkness.shape
    ink = darkness > 0
    columns, edges = np.nonzero(np.diff(ink.T, prepend=False, append=False))
    x, tops, lengths = columns[::2], edges[::2], edges[1::2] - edges[::2]
    y = tops + (lengths - 1) / 2
    shortest, slack = _SHORTEST * width, 1.5 + max(height, width) / 500
    free = lengths < width / _SLENDER
    lines = []
    for offset, slope in _likely_lines(x[free], y[free], width, slack):
        curve = np.polynomial.Polynomial([offset, slope])
        near = np.flatnonzero(free & (np.abs(y - offset - slope * x) < slack))
        if len(np.unique(x[near])) < max(3, shortest / 2):
            continue
        # Paper is seldom flat, so a line may bow a little.
        for _ in range(2 if np.ptp(x[near]) > width / 2 else 0):
            curve = np.polynomial.Polynomial.fit(x[near], y[near], 2)
            near = np.flatnonzero(free & (np.abs(y - curve(x)) < slack))
        rows = curve(np.arange(width))
        band = np.rint(rows + np.arange(-slack, slack + 1)[:, None]).astype(np.intp)
        inked = ink[band.clip(0, height - 1), np.arange(width)] & (band >= 0) & (band < height)
        covered = np.flatnonzero(inked.any(axis=0))
        for stretch in np.split(covered, np.flatnonzero(np.diff(covered) > 2 * slack) + 1):
            if len(stretch) < shortest:
                continue
            runs = near[(x[near] >= stretch[0]) & (x[near] <= stretch[-1])]
            thickness = float(np.median(lengths[runs])) if len(runs) else width
            if len(stretch) < _SLENDER * thickness or len(runs) < len(stretch) / 2:
                continue
            free[runs] = False
            # A stroke that crosses the line is thicker, and one that runs along it is darker.
            shades = darkness[y[runs].astype(np.intp), x[runs]]
            shade = float(np.median(shades))
            runs = runs[(lengths[runs] <= 1.3 * thickness + 1) & (shades < 1.5 * shade)]
            each = np.repeat(runs, lengths[runs])
            down = np.arange(len(each)) - np.searchsorted(each, each)
            own, weight = (tops[each] + down, x[each]), 0.8 * thickness * shade
            lines.append(_Line(is_upright, stretch, rows[stretch], thickness, weight, own))
    return lines


def _likely_lines(x: Ints, y: Floats, width: int, slack: float) -> list[tuple[float, float]]:
    """The offset and slope of lines through many of the points, the best first."""
    if not len(x):
        return []
    stride = 1 + len(x) // _MOST_VOTERS
    chosen = x % stride == 0
    across, rows = x[chosen] - width / 2, y[chosen] + width * _STEEPEST_SLOPE
    slopes = np.linspace(-_STEEPEST_SLOPE, _STEEPEST_SLOPE, 2 * int(width / slack / 6) + 1)
    bins = int((y.max() + 2 * width * _STEEPEST_SLOPE) / slack) + 1
    votes = np.array(
        [np.bincount(((rows - s * across) / slack).astype(np.intp), None, bins) for s in slopes]
    )
    votes[:, 1:] += votes[:, :-1].copy()
    best = votes.max(axis=0)
    is_peak = (best == ndimage.maximum_filter1d(best, 3)) & (best * stride > _SHORTEST * width / 2)
    peaks = sorted(np.flatnonzero(is_peak), key=lambda peak: -best[peak])[:_MOST_LINES]
    tilts = [slopes[votes[:, peak].argmax()] for peak in peaks]
    return [
        (peak * slack - width * (_STEEPEST_SLOPE + tilt / 2), tilt)
        for peak, tilt in zip(peaks, tilts, strict=True)
    ]


def _is_box(component: Component, components: list[Component]) -> bool:
    """Whether a component is four-cornered, and has writing inside it."""
    if min(component.mask.shape) < 24 or not any(
        component.left < other.left < other.right < component.right
        and component.top < other.top < other.bottom < component.bottom
        and other.size > min(component.mask.shape) / 20
        and not other.is_speck
        for other in components
    ):
        return False
    y, x = np.nonzero(component.mask)
    tightest = min(
        np.ptp(y + slope * x) * np.ptp(x - slope * y) / (1 + slope**2)
        for slope in np.linspace(-_STEEPEST_SLOPE, _STEEPEST_SLOPE, 15)
    )
    return bool(ndimage.binary_fill_holes(component.mask).sum() > 0.87 * tightest)
