"""Tells ink from paper: how dark each pixel is, once the light and the shadows are taken out."""

import numpy as np

from knn_desktop.core.arrays import Array, Mask
from knn_desktop.readers.pictures.morphology import border, closing, dilation, ridges, sharpness
from knn_desktop.readers.pictures.ruling import without_ruling

# Darkness runs from 0, the paper's own level just there, to 1. Nothing fainter than this is ink.
_FAINTEST = 0.06


def ink_darkness(grey: Array, plain: int | None) -> tuple[Array, float]:
    """The darkness of each pixel, and the darkness that mere noise may reach."""
    is_photo = plain is None
    dark, paper = _darkness(_smoothed(grey) if is_photo else grey, plain)
    noise = float(np.median(np.abs(np.diff(dark[::3, ::3], append=0)))) if is_photo else 0
    floor = max(_FAINTEST, 4 * noise)
    dark = without_ruling(dark, floor, is_photo)
    if is_photo or np.mean((dark > 0.01) & (dark < dark.max() / 2)) > 0.03:
        dark = _without_soft_shadows(dark, paper)
    if is_photo:
        # Noise lifts the paper's estimate, and cameras leave a fringe along the edge of the page.
        dark = (dark - np.median(dark[::3, ::3])).clip(0)
        dark[dilation(paper, (6, 6)) * np.float32(0.6) > paper] = 0
    return dark, floor


def plain_level(grey: Array) -> int | None:
    """The level of a background that is all one shade, as a paint program's is."""
    edge = border(grey)
    level = int(np.bincount(edge).argmax())

    def share(pixels: Array) -> float:
        return float(np.mean(np.abs(pixels.astype(np.int16) - level) <= 1))

    return level if share(edge) > 0.35 and share(grey[::2, ::2]) > 0.2 else None


def _smoothed(grey: Array) -> Array:
    padded = np.pad(grey, 1, "edge").astype(np.uint16)
    down = padded[:-2] + 2 * padded[1:-1] + padded[2:]
    total = down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:]
    return np.asarray((total + 8) // 16, np.uint8)


def _darkness(grey: Array, plain: int | None) -> tuple[Array, Array]:
    """How far each pixel is from the paper towards the ink, and the paper's own brightness.

    Closing a picture wipes out dark strokes, but keeps wide shadows and the edge of the page.
    """
    reach = (max(grey.shape) // 6,) * 2
    if _has_light_ink(grey, plain):
        negative = 255 - grey
        paper = closing(negative, reach, None if plain is None else 255 - plain)
        return (paper - negative) / np.float32(255), paper
    # Shade dims ink and paper alike, so it is their ratio that tells.
    paper = closing(grey, reach, plain)
    # In the darkest parts, such as the desk, the ratio would make ink of noise.
    dimmest = max(64, int(paper.max()) // 2)
    return (paper - grey) / np.maximum(paper, dimmest).astype(np.float32), paper


def _has_light_ink(grey: Array, plain: int | None) -> bool:
    if plain is not None:
        return bool(grey.mean() > plain)

    def strokes(picture: Array) -> float:
        """How much sharp detail is darker than what surrounds it. The thinner, the surer."""
        reaches = {max(2, max(picture.shape) // parts) for parts in (96, 32, 12)}
        return sum(_edges(closing(picture, (r, r)) - picture) / r for r in reaches)

    height, width = grey.shape
    middle = grey[height // 4 : height - height // 4, width // 4 : width - width // 4]
    centre, rim = np.quantile(middle, 0.25), np.median(border(grey))
    if centre > 1.3 * rim + 10:
        return False  # a page on a darker desk
    # Most writing is dark on light, so a light picture needs more proof.
    return bool(strokes(255 - grey) > (6 if rim > 110 else 1) * strokes(grey))


def _edges(picture: Array, where: Mask | bool = True) -> float:
    """The amount of outline, in which a few sharp edges outweigh any amount of noise."""
    return float(np.square(sharpness(picture)).sum(where=where))


def _without_soft_shadows(dark: Array, paper: Array) -> Array:
    """Keep the narrowest ridges that hold all the sharp edges: the strokes, however wide."""
    away_from_page_edge = dilation(paper, (6, 6)) * np.float32(0.85) < paper

    def edges(picture: Array) -> float:
        return _edges(picture, away_from_page_edge)

    for parts in (128, 80, 50, 32, 20):
        reach = max(2, max(dark.shape) // parts)
        narrow = ridges(dark, (reach, reach))
        if edges(dark - narrow) < 0.1 * edges(narrow):
            return ridges(dark, (reach * 3 // 2,) * 2)
    return dark
