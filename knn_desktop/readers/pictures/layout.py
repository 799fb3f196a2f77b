"""Sorts the marks of a page into lines of writing, by their sizes and places alone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from knn_desktop.core.arrays import Mask
from knn_desktop.core.bitmaps import SIDE
from knn_desktop.readers.pictures.marks import Mark, find_marks, joined
from knn_desktop.readers.pictures.page import Page

# Marks of this share of the usual height carry a line; smaller ones join the line nearest to them.
_BODY = 0.6
# The smallest writing beside the usual, and the smallest stroke that may lie apart from the rest.
_SMALLEST = 0.25


def written_marks(ink: Mask) -> list[Mark]:
    """The marks but for dust; none if all are specks."""
    marks = find_marks(ink)
    strokes = [mark for mark in marks if not mark.is_speck or mark.size > max(ink.shape) / 20]
    if not strokes:
        return []
    pen = _usual([mark.stroke_width for mark in strokes], strokes)
    return [mark for mark in marks if mark.size > max(2, 0.7 * pen)]


def usual_height(marks: Sequence[Mark]) -> float:
    """That of the characters. Dashes, as in 二, stand for characters as high as they are wide."""
    height = _usual([mark.height for mark in marks], marks)
    flat = all(mark.width > 2.5 * mark.height and mark.is_straight for mark in _large(marks))
    return _usual([mark.width for mark in marks], marks) if flat else height


def find_lines(marks: list[Mark]) -> list[list[Mark]]:
    """Lines from top to bottom. They may slope, and differ in size."""
    lines: list[list[Mark]] = []
    smallest = _SMALLEST * usual_height(marks) if marks else 0
    while strokes := [
        mark for mark in marks if mark.size >= smallest and not (lines and mark.is_speck)
    ]:
        height = usual_height(strokes)
        body = [mark for mark in strokes if mark.height >= _BODY * height]
        # Dashes alone are one line.
        found, body = _chains(body) or [[*strokes]], body or strokes
        line_of = {mark: line for line in found for mark in line}
        rest, marks = [mark for mark in marks if mark not in line_of], []
        middles = np.array([_middle(mark) for mark in body])
        for mark in rest:
            # A step up or down counts as longer than one along the line.
            distances = np.abs(middles - _middle(mark)) @ (1, 4)
            near = [body[n] for n in np.argsort(distances)[:3]]
            line = line_of[near[0]]
            rise = min(
                max(mark.top - other.bottom, other.top - mark.bottom)
                for other in near
                if line_of[other] is line
            )
            is_far = rise > 0.3 * height or (mark.is_speck and mark.gap_to(near[0]) > height)
            is_underline = mark.width > 4 * mark.height and rise > 0 and mark.top > near[0].top
            (marks if is_far or is_underline else line).append(mark)
        lines += found
    return _top_down(lines)


def one_character(marks: list[Mark]) -> Mark:
    """The longest mark with those near it. Dots count, as in ÷, unless the page is specked."""
    whole = max(marks, key=lambda mark: mark.length)
    is_specked = sum(mark.is_speck for mark in marks) > 6
    rest = {mark for mark in marks if not (is_specked and mark.is_speck)} - {whole}
    while near := {
        mark
        for mark in rest
        if mark.gap_to(whole) < whole.size * (0.8 if mark.size > _SMALLEST * whole.size else 0.4)
    }:
        whole, rest = joined([whole, *near]), rest - near
    return whole


def single_grid(page: Page) -> Mask:
    """The bitmap of a page that holds one character, where there is no model to ask."""
    if page.grid is not None:
        return page.grid
    marks = written_marks(page.inks[0])
    return one_character(marks).grid() if marks else np.zeros((SIDE, SIDE), np.bool_)


def _large(marks: Sequence[Mark]) -> list[Mark]:
    largest = max(mark.size for mark in marks)
    return [mark for mark in marks if mark.size > _SMALLEST * largest]


def _usual(values: Sequence[float], marks: Sequence[Mark]) -> float:
    """A value that is high among the marks', in which small marks have little say."""
    weights = [mark.length * mark.height**0.5 for mark in marks]
    return float(np.quantile(values, 0.6, weights=weights, method="inverted_cdf"))


def _middle(mark: Mark) -> tuple[float, float]:
    return mark.left + mark.width / 2, mark.top + mark.height / 2


def _chains(body: list[Mark]) -> list[list[Mark]]:
    """From left to right, each mark goes on the line whose last marks are most level with it."""

    lines: list[list[Mark]] = []
    for mark in sorted(body, key=lambda mark: mark.left):
        best = max(lines, key=partial(_overlap, mark), default=None)
        if best and _overlap(mark, best) > 0.2:
            best.append(mark)
        else:
            lines.append([mark])
    return lines


def _overlap(mark: Mark, line: list[Mark]) -> float:
    """The share of height that a mark has in common with the end of a line."""
    return max(
        (min(mark.bottom, last.bottom) - max(mark.top, last.top)) / min(mark.height, last.height)
        - 0.15 * back
        for back, last in enumerate(line[:-4:-1])
    )


def _top_down(lines: list[list[Mark]]) -> list[list[Mark]]:
    """In order of height, once the slope that they share is taken off."""
    middles = [np.array([_middle(mark) for mark in _large(line)]) for line in lines]
    x, y = np.vstack([np.zeros(2), *(each - each.mean(axis=0) for each in middles)]).T
    slope = np.clip(x @ y / max(1, x @ x), -0.3, 0.3)
    order = np.argsort([each.mean(axis=0) @ (-slope, 1) for each in middles])
    return [lines[line] for line in order]
