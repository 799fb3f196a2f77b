"""Generates pictures of handwriting, as a paint program or a phone would make them."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from PIL import ExifTags, Image, ImageDraw, ImageFilter

from knn_desktop.core.arrays import Floats
from scripts.handwriting import Strokes

INKS = ((25, 25, 30), (30, 45, 150), (190, 35, 40), (20, 110, 60), (105, 105, 110))
BOX_SIDE = 1.6


@dataclass(frozen=True)
class Scene:
    size: tuple[int, int] = (1200, 900)
    span: tuple[float, float] = (0.25, 0.7)  # the writing's size, as a share of the picture's
    pen: tuple[float, float] = (0.02, 0.1)  # the stroke's width, as a share of a character's size
    camera: bool = True  # uneven light, blur, noise, JPEG and a rotation tag
    shadow: bool = False
    ruling: bool = False
    specks: bool = False
    desk: bool = False
    chalk: bool = False
    cropped: bool = False
    touching: bool = False
    broken: bool = False
    boxes: bool = False
    slope: float = 0.03  # the most that the lines rise or fall


SCENES = {
    "paint program": Scene(size=(600, 450), pen=(0.02, 0.16), camera=False),
    "cropped to the ink": Scene(size=(600, 450), pen=(0.03, 0.16), camera=False, cropped=True),
    "uneven light": Scene(),
    "close-up of a marker": Scene(size=(320, 240), span=(0.75, 0.85), pen=(0.08, 0.15)),
    "shadow": Scene(shadow=True),
    "ruled or squared paper": Scene(ruling=True),
    "a grid of boxes": Scene(span=(0.3, 0.6), boxes=True, slope=0),
    "specks": Scene(specks=True),
    "sheet on a desk": Scene(span=(0.2, 0.4), desk=True),
    "chalk on a board": Scene(chalk=True),
    "small and thin": Scene(size=(2400, 1800), span=(0.08, 0.2), pen=(0.03, 0.05)),
    "sloping lines": Scene(slope=0.2),
    "broken strokes": Scene(broken=True, pen=(0.02, 0.06)),
    "all at once": Scene(span=(0.2, 0.4), shadow=True, ruling=True, specks=True, desk=True),
}


def photograph(lines: Sequence[Sequence[Strokes]], scene: Scene, random: Generator) -> bytes:
    """The file of a picture of lines of characters. With no lines, the page is blank."""
    paper, ink = (245, 242, 232), INKS[random.integers(len(INKS))]
    if scene.chalk:
        paper, ink = (40, 70, 55), (225, 225, 215)
    picture = Image.new("RGB", scene.size, paper)
    draw = ImageDraw.Draw(picture)
    width, height = scene.size
    if scene.ruling:
        _rule(draw, scene, random)
    box = _write(draw, lines, ink, scene, random) if lines else None
    for x, y in random.random((40 * scene.specks, 2)) * scene.size:
        draw.circle((x, y), random.uniform(1, 4), (50, 45, 40))
    if scene.desk:
        sheet = Image.new("L", scene.size)
        inset = random.uniform(0.03, 0.22, 4) * (width, height, -width, -height)
        ImageDraw.Draw(sheet).rectangle(tuple(inset + np.array([0, 0, width, height])), 255)
        picture = Image.composite(picture, Image.new("RGB", scene.size, (95, 65, 40)), sheet)
    if scene.desk or scene.ruling or scene.boxes:
        beyond = (95, 65, 40) if scene.desk else paper
        picture = picture.rotate(random.uniform(-7, 7), Image.Resampling.BILINEAR, fillcolor=beyond)
    file = io.BytesIO()
    if scene.camera:
        tags = Image.Exif()
        tags[ExifTags.Base.Orientation] = 6
        sideways = _expose(picture, scene, random).transpose(Image.Transpose.ROTATE_90)
        sideways.save(file, "JPEG", quality=80, exif=tags)
    else:
        picture.crop(box if scene.cropped else None).save(file, "PNG")
    return file.getvalue()


def compose(
    lines: Sequence[Sequence[Strokes]], pen: float, scene: Scene, random: Generator
) -> Strokes:
    """The strokes of all the characters in their places. A character is about 1 in size."""
    slope = random.uniform(-scene.slope, scene.slope)
    pitch = BOX_SIDE if scene.boxes else random.uniform(1.6, 2.2)
    page: Strokes = []
    for row, line in enumerate(lines):
        last = None
        for column, character in enumerate(line):
            points = np.vstack(character)
            middle, size = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0)
            scale = random.uniform(0.88, 1.12) / size.max()
            strokes = [_in_short_steps((stroke - middle) * scale) for stroke in character]
            points = np.vstack(strokes)
            x, y = 0.0, row * pitch + random.uniform(-0.08, 0.08)
            if scene.boxes:
                x = column * BOX_SIDE + random.uniform(-0.15, 0.15)
            elif last is not None and scene.touching:
                across, down = (last[:, None] - points - (0, y)).T
                x = across[np.abs(down) < 0.05].max(initial=last[:, 0].mean()) + 0.3 * pen
            elif last is not None:
                x = last[:, 0].max() - points[:, 0].min() + pen + random.uniform(0.08, 0.45)
            last = points + np.array([x, y])
            page += [stroke + np.array([x, y + slope * x]) for stroke in strokes]
    return page


def _in_short_steps(stroke: Floats) -> Floats:
    steps = [
        np.linspace(start, end, 1 + int(np.hypot(*(end - start)) / 0.04), endpoint=False)
        for start, end in pairwise(stroke)
    ]
    return np.vstack([*steps, stroke[-1:]])


def _write(
    draw: ImageDraw.ImageDraw,
    lines: Sequence[Sequence[Strokes]],
    ink: tuple[int, ...],
    scene: Scene,
    random: Generator,
) -> tuple[float, ...]:
    share = random.uniform(*scene.pen)
    strokes = compose(lines, share, scene, random)
    points = np.vstack(strokes)
    extent = np.ptp(points, axis=0)
    scale = random.uniform(*scene.span) / (extent / scene.size).max()
    pen = max(2, round(share * scale))
    margin = (
        np.array(scene.size) * (0.25 if scene.desk else 0.18 if scene.boxes else 0.02) + pen / 2
    )
    corner = margin + random.random(2) * (scene.size - extent * scale - 2 * margin)
    origin = corner - points.min(axis=0) * scale
    for row, column in np.ndindex(len(lines) * scene.boxes, len(lines[0])):
        near, far = ((np.array([column, row]) + side) * BOX_SIDE * scale for side in (-0.5, 0.5))
        draw.rectangle((*(origin + near), *(origin + far + 2)), None, (60, 60, 60), 3)
    for stroke in strokes:
        is_lifted = scene.broken & (random.random(len(stroke)) < 0.03)
        for piece in np.split(stroke * scale + origin, np.flatnonzero(is_lifted)):
            line = [tuple(point) for point in piece[2 * scene.broken :]]
            if line:
                draw.line(line, ink, pen)
            for point in line:
                draw.circle(point, (pen - 1) / 2, ink)
    return (*(corner - pen / 2), *(corner + extent * scale + pen / 2))


def _rule(draw: ImageDraw.ImageDraw, scene: Scene, random: Generator) -> None:
    width, height = scene.size
    gap, thickness = random.uniform(0.06, 0.25) * height, int(random.integers(2, 5))
    colour = ((150, 175, 215), (130, 130, 135))[random.integers(2)]
    for y in np.arange(random.uniform(0, gap), height, gap):
        draw.line((0, y, width, y + (y - height / 2) * 0.04), colour, thickness)
    if random.random() < 0.4:
        for x in np.arange(random.uniform(0, gap), width, gap):
            draw.line((x, 0, x, height), colour, thickness)
    else:
        draw.line((width * 0.15, 0, width * 0.15, height), (215, 110, 110), thickness)


def _expose(picture: Image.Image, scene: Scene, random: Generator) -> Image.Image:
    width, height = scene.size
    x, y = np.linspace(-1, 1, width, dtype="f4"), np.linspace(-1, 1, height, dtype="f4")[:, None]
    across, down = random.uniform(-0.15, 0.15, 2).tolist()
    light = 0.75 + across * x + down * y - 0.06 * (x * x + y * y)
    if scene.shadow:
        # The edge of a body's shadow, or the band that an arm casts.
        angle, offset = random.uniform(0, np.pi), random.uniform(-0.4, 0.4)
        distance = x * float(np.cos(angle)) + y * float(np.sin(angle)) - offset
        if random.random() < 0.5:
            distance = random.uniform(0.1, 0.4) - np.abs(distance)
        light *= 0.78 - 0.22 * np.tanh(distance / random.uniform(0.015, 0.1))
    pixels = np.asarray(picture.filter(ImageFilter.GaussianBlur(0.9))) * light[..., None]
    pixels += random.uniform(2, 8) * random.standard_normal((height, width, 1), np.float32)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
