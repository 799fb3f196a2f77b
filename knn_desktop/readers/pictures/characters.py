"""Reads a page: its lines of characters, without the clutter around them."""

import math
from itertools import pairwise

import numpy as np

from knn_desktop.core.arrays import Mask
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message, number
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.pictures.components import Component, find_components
from knn_desktop.readers.pictures.grouping import Reading, match_all, read_line
from knn_desktop.readers.pictures.layout import (
    find_lines,
    one_character,
    written_components,
)
from knn_desktop.readers.pictures.page import Box, Character, Matcher, Page, Writing

MAX_COMPONENTS = 3000
# A component this many times the size of most may be no writing.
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
        (only,) = match_all([Component(page.grid, 0, 0)], pack(page.grid), match, progress)
        return Writing(((_character(only, page.size, page.grid.shape),),))
    components = _components(page.inks[0], page)
    if len(components) > MAX_COMPONENTS:
        raise DataError(
            Message(
                "{name} has more than {n} separate marks. Crop it to the writing.",
                name=page.name,
                n=number(MAX_COMPONENTS),
            )
        )
    if single or not components:
        lines = _or_one_character([], page, match)
    elif page.is_drawn:
        lines = [line for line in [read_line(components, match, progress)] if line]
    else:
        lines = _or_one_character(_read_picture(components, page, match, progress), page, match)
    shape = page.inks[0].shape
    return Writing(tuple(tuple(_character(r, page.size, shape) for r in line) for line in lines))


def _read_picture(
    components: list[Component], page: Page, match: Matcher, progress: Progress
) -> Lines:
    """Things around the page may outweigh the writing, so it is read without the largest too."""
    height, width = page.inks[0].shape

    def is_at_edge(component: Component) -> bool:
        return (
            min(component.left, component.top, width - component.right, height - component.bottom)
            <= 1
        )

    def read(components: list[Component], progress: Progress) -> Lines:
        found = find_lines(components)
        lines: Lines = []
        for n, line in enumerate(found):
            step = part(progress, n / len(found), (n + 1) / len(found))
            lines += filter(None, [read_line(line, match, step)])
        return lines

    def is_clear(reading: Reading) -> bool:
        component = reading.component
        return not (
            reading.unlike
            or (component.is_straight and is_at_edge(component))
            or component.size < 3 * component.stroke_width
        )

    def merit(lines: Lines) -> float:
        clear = [each for line in lines for each in line if is_clear(each) and not each.guessed]
        return sum(each.component.size**2 for each in clear)

    sizes = [component.size for component in components if not component.is_speck] or [0]
    modest = [component for component in components if component.size < _GIANT * np.median(sizes)]
    lines = read(components, part(progress, 0, 0.7))
    if 0 < len(modest) < len(components):
        lines = max(lines, read(modest, part(progress, 0.7, 1)), key=merit)
    clear = [each.component for line in lines for each in line if is_clear(each)]
    if not clear:
        return lines
    hand = np.median([(component.height, component.stroke_width) for component in clear], axis=0)

    def is_writing(reading: Reading) -> bool:
        ratios = (reading.component.height, reading.component.stroke_width) / hand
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
        components = _components(ink, page)
        if not components or (len(lines) == 1 < len(readings) and not is_uncleared):
            continue
        whole = one_character(components)
        (reading,) = match_all([whole], pack(whole.grid()), match, silent)
        if is_uncleared:
            allowance = -math.inf if reading.unlike else -1.0
        else:
            touch = any(
                a.component.gap_to(b.component) < 0.1 * whole.size for a, b in pairwise(readings)
            )
            allowance = 2.0 if touch and not reading.unlike else 0.5 * (len(lines) > 1)
        if reading.mismatch - allowance < best and all(
            r.component.gap_to(whole) < 0 for r in readings
        ):
            lines, best = [[reading]], reading.mismatch
    return lines


def _components(ink: Mask, page: Page) -> list[Component]:
    return find_components(ink) if page.is_drawn else written_components(ink)


def _character(reading: Reading, size: tuple[int, int], shape: tuple[int, ...]) -> Character:
    component, across, down = reading.component, size[0] / shape[1], size[1] / shape[0]
    left, top = int(component.left * across), int(component.top * down)
    box = Box(
        left, top, round(component.right * across) - left, round(component.bottom * down) - top
    )
    doubtful = bool(reading.unlike or reading.guessed or reading.share < _CLEAR_SHARE)
    return Character(box, reading.bitmap, reading.label, float(reading.share), doubtful)
