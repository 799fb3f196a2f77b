"""Groups a page's marks into characters, choosing between readings by how well they match.

A line is a row of pieces: marks, and slices of the wide ones. Any run of pieces may be a character.
It costs its length of ink times the logarithm of its distance, so that neither the number of
characters nor the scale of the distances sways the choice, and more for an unlikely size or cut.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message, number
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.pictures.cutting import slices
from knn_desktop.readers.pictures.layout import (
    find_lines,
    one_character,
    usual_height,
    written_marks,
)
from knn_desktop.readers.pictures.marks import Mark, find_marks, joined
from knn_desktop.readers.pictures.page import Box, Character, Matcher, Page, Writing

MAX_MARKS = 3000
_MOST_PIECES = 12
_BATCH = 64
# Lengths are in line heights. Marks wider than this may be cut, and no run is wider than that.
_CUT_WIDTH, _WIDEST = 0.7, 1.7
# A mark this small may be left out, and a character this small is unlikely.
_SMALL, _USUAL_SIZE = 0.45, 0.8
# Distances below this are all as good.
_CLOSE = 0.5
# Fitted on generated numbers and symbols. The last three are for each line height.
_CHARACTER_COST, _CUT_COST, _UNLIKE_COST = 1.5, 2.5, 2.5
_OVERLAP_COST, _GAP_COST, _SMALL_COST = 5.0, 4.0, 13.0
# Leaving a mark out costs as much as a poor match.
_LEFT_OUT_MISMATCH = 7.0
# A vote closer than this is doubtful.
_CLEAR_SHARE = 0.75


class _Reading(NamedTuple):
    """A guess at one character."""

    mark: Mark
    bitmap: Bitmaps
    label: str
    share: float
    distance: float
    unlike: bool

    @property
    def mismatch(self) -> float:
        return math.log1p(self.distance / _CLOSE)


Lines = list[list[_Reading]]


def read_page(
    page: Page, match: Matcher, progress: Progress = silent, single: bool = False
) -> Writing:
    if page.grid is not None:
        if not page.grid.any():
            return Writing(())
        (only,) = _match([Mark(page.grid, 0, 0)], pack(page.grid), match, progress)
        return Writing(((_character(only, page.size, page.grid.shape),),))
    marks = find_marks(page.inks[0]) if page.is_drawn else written_marks(page.inks[0])
    if len(marks) > MAX_MARKS:
        raise DataError(
            Message(
                "{name} has more than {n} separate marks. Crop it to the writing.",
                name=page.name,
                n=number(MAX_MARKS),
            )
        )
    lines: Lines = []
    if marks and not single:
        found = [marks] if page.is_drawn else find_lines(marks)
        for n, line in enumerate(found):
            step = part(progress, n / len(found), (n + 1) / len(found))
            lines += filter(None, [_read_line(line, match, step)])
    if not page.is_drawn or single:
        lines = _or_one_character(lines, page, match, single)
    shape = page.inks[0].shape
    return Writing(tuple(tuple(_character(r, page.size, shape) for r in line) for line in lines))


def _or_one_character(lines: Lines, page: Page, match: Matcher, single: bool) -> Lines:
    """The page as one character, if that matches better: 三 is not three lines, nor 回 a box."""
    readings = [reading for line in lines for reading in line]
    if len(readings) > 4:
        return lines
    best = max((reading.mismatch for reading in readings), default=math.inf)
    for n, ink in enumerate(page.inks):
        marks = find_marks(ink) if page.is_drawn else written_marks(ink)
        if not marks or len(marks) > MAX_MARKS or not (single or n or len(lines) > 1):
            continue
        whole = joined(one_character(marks))
        (reading,) = _match([whole], pack(whole.grid()), match, silent)
        if n and (reading.unlike or reading.mismatch > best - 1):
            continue
        if reading.mismatch < best + 0.5 and all(r.mark.gap_to(whole) < 0 for r in readings):
            lines, best = [[reading]], reading.mismatch
    return lines


def _read_line(marks: list[Mark], match: Matcher, progress: Progress) -> list[_Reading]:
    height = usual_height(marks)
    pieces, sources = _pieces(marks, height)
    runs = list(_runs(pieces, height))
    wholes = [joined(pieces[start:stop]) for start, stop in runs]
    grids = []
    for whole in wholes:
        grids.append(whole.grid(_SMALL * height))
        progress(0.4 * len(grids) / len(wholes))
    readings = _match(wholes, pack(np.array(grids)), match, part(progress, 0.4, 1))

    # best[n] is the cheapest reading of the first n pieces. None stands for a piece left out.
    best: dict[int, tuple[float, list[_Reading | None]]] = {0: (0.0, [])}
    for (start, stop), reading in zip(runs, readings, strict=True):
        run, is_cut = pieces[start:stop], bool({*sources[:start]} & {*sources[start:stop]})
        length = sum(piece.length for piece in run) / height
        cost = length * reading.mismatch + _shape_cost(reading, run, height)
        cost += _CUT_COST * is_cut
        if start:
            reach = min(reading.mark.right, max(piece.right for piece in pieces[:start]))
            overlap = reach - reading.mark.left
            cost += _OVERLAP_COST * max(0, overlap) / height
        options: list[tuple[float, _Reading | None]] = [(cost, reading)]
        if len(run) == 1 == sources.count(sources[start]) and run[0].size < _SMALL * height:
            options.append((length * _LEFT_OUT_MISMATCH, None))
        for cost, choice in options:
            if best[start][0] + cost < best.get(stop, (math.inf,))[0]:
                best[stop] = best[start][0] + cost, [*best[start][1], choice]
    return [reading for reading in best[len(pieces)][1] if reading]


def _pieces(marks: list[Mark], height: float) -> tuple[list[Mark], list[Mark]]:
    """The pieces from left to right, and the mark that each is from."""
    placed = []
    for mark in marks:
        is_wide = mark.width > _CUT_WIDTH * height and mark.height > _SMALL * height
        pieces = slices(mark) if is_wide else [mark]
        middles = sorted(piece.left + piece.right for piece in pieces)
        placed += [(middle, piece, mark) for middle, piece in zip(middles, pieces, strict=True)]
    placed.sort(key=lambda each: each[0])
    return [piece for _, piece, _ in placed], [mark for _, _, mark in placed]


def _runs(pieces: list[Mark], height: float) -> Iterator[tuple[int, int]]:
    for start, first in enumerate(pieces):
        yield start, start + 1
        left, right = first.left, first.right
        for stop, piece in enumerate(pieces[start + 1 : start + _MOST_PIECES], start + 2):
            gap, left, right = piece.left - right, min(left, piece.left), max(right, piece.right)
            if gap > _SMALL * height or right - left > _WIDEST * height:
                break
            yield start, stop


def _shape_cost(reading: _Reading, run: list[Mark], height: float) -> float:
    mark = reading.mark
    rights = np.maximum.accumulate([piece.right for piece in run])
    gaps = sum(max(0, piece.left - right) for piece, right in zip(run[1:], rights, strict=False))
    cost = _CHARACTER_COST + _UNLIKE_COST * reading.unlike + _GAP_COST * float(gaps) / height
    # A dot or a dash is small by nature, and is unlike the examples unless it was taught.
    is_sign = mark.width > 0.6 * mark.height and mark.height < 3 * mark.stroke_width + 0.1 * height
    if reading.unlike or not is_sign:
        cost += _SMALL_COST * max(0, _USUAL_SIZE - mark.size / height)
    return cost


def _match(
    marks: list[Mark], bitmaps: Bitmaps, match: Matcher, progress: Progress
) -> list[_Reading]:
    readings: list[_Reading] = []
    for start in range(0, len(marks), _BATCH):
        batch = slice(start, start + _BATCH)
        readings += map(_Reading, marks[batch], bitmaps[batch], *match(bitmaps[batch]))
        progress(len(readings) / len(marks))
    return readings


def _character(reading: _Reading, size: tuple[int, int], shape: tuple[int, ...]) -> Character:
    mark, across, down = reading.mark, size[0] / shape[1], size[1] / shape[0]
    left, top = int(mark.left * across), int(mark.top * down)
    box = Box(left, top, round(mark.right * across) - left, round(mark.bottom * down) - top)
    doubtful = bool(reading.unlike or reading.share < _CLEAR_SHARE)
    return Character(box, reading.bitmap, reading.label, float(reading.share), doubtful)
