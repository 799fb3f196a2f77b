"""Groups a page's marks into characters, choosing between readings by how well they match.

A line is a row of pieces: marks, and slices of the wide ones. Any run of pieces may be a character.
It costs its length of ink times the logarithm of its distance, so that neither the number of
characters nor the scale of the distances sways the choice, and more for an unlikely size or cut.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Bitmaps, Mask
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
_MOST_PIECES = 16
_BATCH = 64
# A mark this many times the size of most may be no writing.
_GIANT = 2.5
# Lengths are in line heights. Marks wider than this may be cut, and no run is wider than that.
_CUT_WIDTH, _WIDEST = 0.7, 1.7
# A mark this small may be left out, and a character this small is unlikely.
_SMALL, _USUAL_SIZE = 0.45, 0.8
# Distances below this are all as good.
_CLOSE = 0.5
# Fitted on generated numbers and symbols. The last three are for each line height.
_CHARACTER_COST, _CUT_COST, _UNLIKE_COST = 1.5, 2.5, 2.5
_OVERLAP_COST, _GAP_COST, _SMALL_COST = 3.0, 4.0, 13.0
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
    # It was cut from its neighbour, or follows ink that was left out, such as a decimal point.
    guessed: bool = False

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
    marks = _marks(page.inks[0], page)
    if len(marks) > MAX_MARKS:
        raise DataError(
            Message(
                "{name} has more than {n} separate marks. Crop it to the writing.",
                name=page.name,
                n=number(MAX_MARKS),
            )
        )
    if single or not marks:
        lines = _or_one_character([], page, match)
    elif page.is_drawn:
        lines = [line for line in [_read_line(marks, match, progress)] if line]
    else:
        lines = _or_one_character(_read_picture(marks, page, match, progress), page, match)
    shape = page.inks[0].shape
    return Writing(tuple(tuple(_character(r, page.size, shape) for r in line) for line in lines))


def _read_picture(marks: list[Mark], page: Page, match: Matcher, progress: Progress) -> Lines:
    """Things around the page may outweigh the writing, so it is read without the largest too."""
    height, width = page.inks[0].shape

    def is_at_edge(mark: Mark) -> bool:
        return min(mark.left, mark.top, width - mark.right, height - mark.bottom) <= 1

    def read(marks: list[Mark], progress: Progress) -> Lines:
        found, lines = find_lines(marks), []
        for n, line in enumerate(found):
            step = part(progress, n / len(found), (n + 1) / len(found))
            lines += filter(None, [_read_line(line, match, step)])
        return lines

    def is_clear(reading: _Reading) -> bool:
        mark = reading.mark
        return not (
            reading.unlike
            or (mark.is_straight and is_at_edge(mark))
            or mark.size < 3 * mark.stroke_width
        )

    def merit(lines: Lines) -> float:
        clear = [each for line in lines for each in line if is_clear(each) and not each.guessed]
        return sum(each.mark.size**2 for each in clear)

    sizes = [mark.size for mark in marks if not mark.is_speck] or [0]
    modest = [mark for mark in marks if mark.size < _GIANT * np.median(sizes)]
    lines = read(marks, part(progress, 0, 0.7))
    if 0 < len(modest) < len(marks):
        lines = max(lines, read(modest, part(progress, 0.7, 1)), key=merit)
    clear = [each.mark for line in lines for each in line if is_clear(each)]
    if not clear:
        return lines
    hand = np.median([(mark.size, mark.stroke_width) for mark in clear], axis=0)

    def is_writing(reading: _Reading) -> bool:
        ratios = (reading.mark.size, reading.mark.stroke_width) / hand
        return is_clear(reading) or bool(np.abs(np.log(ratios)).max() < 0.4)

    # A line that is mostly unlike both the examples and the rest of the writing is clutter.
    return [line for line in lines if 2 * sum(map(is_writing, line)) >= len(line)] or lines


def _or_one_character(lines: Lines, page: Page, match: Matcher) -> Lines:
    """The page as one character, if that matches better: 六 is not three lines, nor 回 a box."""
    readings = [reading for line in lines for reading in line]
    if len(readings) > 4:
        return lines
    best = max((reading.mismatch for reading in readings), default=math.inf)
    for is_uncleared, ink in enumerate(page.inks):
        marks = _marks(ink, page)
        if not marks or (len(lines) == 1 and not is_uncleared):
            continue
        whole = one_character(marks)
        (reading,) = _match([whole], pack(whole.grid()), match, silent)
        if is_uncleared:
            allowance = -math.inf if reading.unlike else -1.0
        else:
            touch = any(a.mark.gap_to(b.mark) < 0.1 * whole.size for a, b in pairwise(readings))
            allowance = 2.0 if touch and not reading.unlike else 0.5
        if reading.mismatch - allowance < best and all(r.mark.gap_to(whole) < 0 for r in readings):
            lines, best = [[reading]], reading.mismatch
    return lines


def _marks(ink: Mask, page: Page) -> list[Mark]:
    return find_marks(ink) if page.is_drawn else written_marks(ink)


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
        options: list[tuple[float, _Reading | None]] = [(cost, reading._replace(guessed=is_cut))]
        if len(run) == 1 == sources.count(sources[start]) and run[0].size < _SMALL * height:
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
    doubtful = bool(reading.unlike or reading.guessed or reading.share < _CLEAR_SHARE)
    return Character(box, reading.bitmap, reading.label, float(reading.share), doubtful)
