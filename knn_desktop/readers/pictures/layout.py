"""Sorts the components of a page into lines of writing, by their sizes and places alone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from knn_desktop.core.arrays import Mask
from knn_desktop.core.bitmaps import SIDE
from knn_desktop.readers.pictures.components import Component, find_components, joined
from knn_desktop.readers.pictures.page import Page

# Components of this share of the usual height carry a line; smaller ones join the nearest.
_BODY = 0.6
# The smallest writing beside the usual, and the smallest stroke that may lie apart from the rest.
_SMALLEST = 0.25


def written_components(ink: Mask) -> list[Component]:
    """The components but for dust; none if all are specks."""
    components = find_components(ink)
    strokes = [
        component
        for component in components
        if not component.is_speck or component.size > max(ink.shape) / 20
    ]
    if not strokes:
        return []
    pen = _usual([component.stroke_width for component in strokes], strokes)
    return [component for component in components if component.size > max(2, 0.7 * pen)]


def usual_height(components: Sequence[Component]) -> float:
    """That of the characters. Dashes, as in 二, stand for characters as high as they are wide."""
    height = _usual([component.height for component in components], components)
    flat = all(
        component.width > 2.5 * component.height and component.is_straight
        for component in _large(components)
    )
    return _usual([component.width for component in components], components) if flat else height


def find_lines(components: list[Component]) -> list[list[Component]]:
    """Lines from top to bottom. They may slope, and differ in size."""
    lines: list[list[Component]] = []
    smallest = _SMALLEST * usual_height(components) if components else 0
    while strokes := [
        component
        for component in components
        if component.size >= smallest and not (lines and component.is_speck)
    ]:
        height = usual_height(strokes)
        body = [component for component in strokes if component.height >= _BODY * height]
        # Dashes alone are one line.
        found, body = _chains(body) or [[*strokes]], body or strokes
        line_of = {component: line for line in found for component in line}
        rest, components = [component for component in components if component not in line_of], []
        middles = np.array([_middle(component) for component in body])
        for component in rest:
            # A step up or down counts as longer than one along the line.
            distances = np.abs(middles - _middle(component)) @ (1, 4)
            near = [body[n] for n in np.argsort(distances)[:3]]
            line = line_of[near[0]]
            rise = min(
                max(component.top - other.bottom, other.top - component.bottom)
                for other in near
                if line_of[other] is line
            )
            is_far = rise > 0.3 * height or (
                component.is_speck and component.gap_to(near[0]) > height
            )
            is_underline = (
                component.width > 4 * component.height and rise > 0 and component.top > near[0].top
            )
            (components if is_far or is_underline else line).append(component)
        lines += found
    return _top_down(lines)


def one_character(components: list[Component]) -> Component:
    """The longest component with those near it. Dots count, as in ÷, unless the page is specked."""
    whole = max(components, key=lambda component: component.length)
    is_specked = sum(component.is_speck for component in components) > 6
    rest = {component for component in components if not (is_specked and component.is_speck)} - {
        whole
    }
    while near := {
        component
        for component in rest
        if component.gap_to(whole)
        < whole.size * (0.8 if component.size > _SMALLEST * whole.size else 0.4)
    }:
        whole, rest = joined([whole, *near]), rest - near
    return whole


def single_grid(page: Page) -> Mask:
    """The bitmap of a page that holds one character, where there is no model to ask."""
    if page.grid is not None:
        return page.grid
    components = written_components(page.inks[0])
    return one_character(components).grid() if components else np.zeros((SIDE, SIDE), np.bool_)


def _large(components: Sequence[Component]) -> list[Component]:
    largest = max(component.size for component in components)
    return [component for component in components if component.size > _SMALLEST * largest]


def _usual(values: Sequence[float], components: Sequence[Component]) -> float:
    """A value that is high among the components', in which small components have little say."""
    weights = [component.length * component.height**0.5 for component in components]
    return float(np.quantile(values, 0.6, weights=weights, method="inverted_cdf"))


def _middle(component: Component) -> tuple[float, float]:
    return component.left + component.width / 2, component.top + component.height / 2


def _chains(body: list[Component]) -> list[list[Component]]:
    """From left to right, each component goes on the line whose end is most level with it."""

    lines: list[list[Component]] = []
    for component in sorted(body, key=lambda component: component.left):
        best = max(lines, key=partial(_overlap, component), default=None)
        if best and _overlap(component, best) > 0.2:
            best.append(component)
        else:
            lines.append([component])
    return lines


def _overlap(component: Component, line: list[Component]) -> float:
    """The share of height that a component has in common with the end of a line."""
    return max(
        (min(component.bottom, last.bottom) - max(component.top, last.top))
        / min(component.height, last.height)
        - 0.15 * back
        for back, last in enumerate(line[:-4:-1])
    )


def _top_down(lines: list[list[Component]]) -> list[list[Component]]:
    """In order of height, once the slope that they share is taken off."""
    middles = [np.array([_middle(component) for component in _large(line)]) for line in lines]
    x, y = np.vstack([np.zeros(2), *(each - each.mean(axis=0) for each in middles)]).T
    slope = np.clip(x @ y / max(1, x @ x), -0.3, 0.3)
    order = np.argsort([each.mean(axis=0) @ (-slope, 1) for each in middles])
    return [lines[line] for line in order]
