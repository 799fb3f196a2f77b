"""Groups a line's components into characters, choosing between readings by how well they match.

A line is a row of pieces: components, and slices of the wide ones. Any run of pieces may be a
character.
It costs its length of ink times the logarithm of its distance, so that neither the number of
characters nor the scale of the distances sways the choice, and more for an unlikely size or cut.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.progress import Progress, part
from knn_desktop.readers.pictures.components import Component, joined
from knn_desktop.readers.pictures.cutting import slices
from knn_desktop.readers.pictures.layout import (
    usual_height,
)
from knn_desktop.readers.pictures.page import Matcher

_MOST_PIECES = 16
_BATCH = 64
# Lengths are in line heights. Components wider than this may be cut, and no run is wider than that.
_CUT_WIDTH, _WIDEST = 0.7, 1.7
# A component this small may be left out, and a character this small is unlikely.
_SMALL, _USUAL_SIZE = 0.45, 0.8
# Distances below this are all as good.
_CLOSE = 0.5
# Fitted on generated numbers and symbols. The last three are for each line height.
_CHARACTER_COST, _CUT_COST, _UNLIKE_COST = 1.5, 1.5, 2.5
_OVERLAP_COST, _GAP_COST, _SMALL_COST = 3.0, 4.0, 13.0
# A cut costs more for each height by which the ink is narrower than two usual characters.
_PAIR_WIDTH, _NARROW_COST = 1.3, 13.0
# Leaving a component out costs as much as a poor match.
_LEFT_OUT_MISMATCH = 7.0


class Reading(NamedTuple):
    """A guess at one character."""

    component: Component
    bitmap: Bitmaps
    label: str
    share: float
    distance: float
    unlike: bool
    # It was cut from its neighbour, or follows ink that was left out, such as a decimal point.
    guessed: bool = False

    @property
    def mismatch(self) -> float:
        return math.log1p(self.distance / _CLOSE)


def read_line(components: list[Component], match: Matcher, progress: Progress) -> list[Reading]:
    height = usual_height(components)
    pieces, sources = _pieces(components, height)
    runs = list(_runs(pieces, height))
    wholes = [joined(pieces[start:stop]) for start, stop in runs]
    grids = []
    for whole in wholes:
        grids.append(whole.grid(_SMALL * height))
        progress(0.4 * len(grids) / len(wholes))
    readings = match_all(wholes, pack(np.array(grids)), match, part(progress, 0.4, 1))

    rights = np.maximum.accumulate([piece.right for piece in pieces])
    last = {source: n for n, source in enumerate(sources)}
    first = {source: n for n, source in reversed([*enumerate(sources)])}

    # best[n] is the cheapest reading of the first n pieces. None stands for a piece left out.
    best: dict[int, tuple[float, list[Reading | None]]] = {0: (0.0, [])}
    for (start, stop), reading in zip(runs, readings, strict=True):
        run, own = pieces[start:stop], {*sources[start:stop]}
        length = sum(piece.length for piece in run) / height
        cost = length * reading.mismatch + _shape_cost(reading, run, height)
        if cut := [component for component in own if first[component] < start]:
            width = max(component.width / component.height for component in cut)
            cost += _CUT_COST + _NARROW_COST * max(0, _PAIR_WIDTH - width)
        is_cut = bool(cut) or any(last[component] >= stop for component in own)
        if start:
            reach = min(reading.component.right, rights[start - 1])
            overlap = reach - reading.component.left
            cost += _OVERLAP_COST * max(0, overlap) / height
        options: list[tuple[float, Reading | None]] = [(cost, reading._replace(guessed=is_cut))]
        if len(run) == 1 and not is_cut and run[0].size < _SMALL * height:
            options.append((length * _LEFT_OUT_MISMATCH, None))
        for cost, choice in options:
            if best[start][0] + cost < best.get(stop, (math.inf,))[0]:
                best[stop] = best[start][0] + cost, [*best[start][1], choice]
    chosen = best[len(pieces)][1]
    return [
        reading._replace(guessed=True) if n and chosen[n - 1] is None else reading
        for n, reading in enumerate(chosen)
        if reading
    ]


def _pieces(components: list[Component], height: float) -> tuple[list[Component], list[Component]]:
    """The pieces from left to right, and the component that each is from."""
    placed = []
    for component in components:
        is_wide = component.width > _CUT_WIDTH * height and component.height > _SMALL * height
        pieces = slices(component) if is_wide else [component]
        middles = sorted(piece.left + piece.right for piece in pieces)
        placed += [
            (middle, piece, component) for middle, piece in zip(middles, pieces, strict=True)
        ]
    placed.sort(key=lambda each: each[0])
    return [piece for _, piece, _ in placed], [component for _, _, component in placed]


def _runs(pieces: list[Component], height: float) -> Iterator[tuple[int, int]]:
    for start, first in enumerate(pieces):
        yield start, start + 1
        left, right = first.left, first.right
        for stop, piece in enumerate(pieces[start + 1 : start + _MOST_PIECES], start + 2):
            gap, left, right = piece.left - right, min(left, piece.left), max(right, piece.right)
            if gap > _SMALL * height or right - left > _WIDEST * height:
                break
            yield start, stop


def _shape_cost(reading: Reading, run: list[Component], height: float) -> float:
    component = reading.component
    rights = np.maximum.accumulate([piece.right for piece in run])
    gaps = sum(max(0, piece.left - right) for piece, right in zip(run[1:], rights, strict=False))
    cost = _CHARACTER_COST + _UNLIKE_COST * reading.unlike + _GAP_COST * float(gaps) / height
    # A dot or a dash is small by nature, and is unlike the examples unless it was taught.
    is_sign = (
        component.width > 0.6 * component.height
        and component.height < 3 * component.stroke_width + 0.1 * height
    )
    if reading.unlike or not is_sign:
        cost += _SMALL_COST * max(0, _USUAL_SIZE - component.size / height)
    return cost


def match_all(
    components: list[Component], bitmaps: Bitmaps, match: Matcher, progress: Progress
) -> list[Reading]:
    readings: list[Reading] = []
    for start in range(0, len(components), _BATCH):
        batch = slice(start, start + _BATCH)
        readings += map(Reading, components[batch], bitmaps[batch], *match(bitmaps[batch]))
        progress(len(readings) / len(components))
    return readings
