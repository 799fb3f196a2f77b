"""Reads a page: its lines of characters, without the clutter around them."""

import math
from itertools import pairwise

import numpy as np

from knn_desktop.core.arrays import Mask
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message, number
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.pictures.grouping import Reading, match_all, read_line
from knn_desktop.readers.pictures.layout import (
    find_lines,
    one_character,
    written_marks,
)
from knn_desktop.readers.pictures.marks import Mark, find_marks
from knn_desktop.readers.pictures.page import Box, Character, Matcher, Page, Writing

MAX_MARKS = 3000
# A mark this many times the size of most may be no writing.
_GIANT = 2.5
# A vote closer than this is doubtful.
_CLEAR_SHARE = 0.75

Lines = list[list[Reading]]


def read_page(
    page: Page, match: Matcher, progress: Progress = silent, single: bool = False
) -> Writing:
    if page.grid is not None:
        if not page.grid.any():
            return Writing(())
        (only,) = match_all([Mark(page.grid, 0, 0)], pack(page.grid), match, progress)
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
        lines = [line for line in [read_line(marks, match, progress)] if line]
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
        found = find_lines(marks)
        lines: Lines = []
        for n, line in enumerate(found):
            step = part(progress, n / len(found), (n + 1) / len(found))
            lines += filter(None, [read_line(line, match, step)])
        return lines

    def is_clear(reading: Reading) -> bool:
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
    hand = np.median([(mark.height, mark.stroke_width) for mark in clear], axis=0)

    def is_writing(reading: Reading) -> bool:
        ratios = (reading.mark.height, reading.mark.stroke_width) / hand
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
        if not marks or (len(lines) == 1 < len(readings) and not is_uncleared):
            continue
        whole = one_character(marks)
        (reading,) = match_all([whole], pack(whole.grid()), match, silent)
        if is_uncleared:
            allowance = -math.inf if reading.unlike else -1.0
        else:
            touch = any(a.mark.gap_to(b.mark) < 0.1 * whole.size for a, b in pairwise(readings))
            allowance = 2.0 if touch and not reading.unlike else 0.5 * (len(lines) > 1)
        if reading.mismatch - allowance < best and all(r.mark.gap_to(whole) < 0 for r in readings):
            lines, best = [[reading]], reading.mismatch
    return lines


def _marks(ink: Mask, page: Page) -> list[Mark]:
    return find_marks(ink) if page.is_drawn else written_marks(ink)


def _character(reading: Reading, size: tuple[int, int], shape: tuple[int, ...]) -> Character:
    mark, across, down = reading.mark, size[0] / shape[1], size[1] / shape[0]
    left, top = int(mark.left * across), int(mark.top * down)
    box = Box(left, top, round(mark.right * across) - left, round(mark.bottom * down) - top)
    doubtful = bool(reading.unlike or reading.guessed or reading.share < _CLEAR_SHARE)
    return Character(box, reading.bitmap, reading.label, float(reading.share), doubtful)
