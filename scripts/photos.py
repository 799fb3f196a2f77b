"""Generates pictures of a written character, as a paint program or a phone would make them."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import ExifTags, Image, ImageDraw, ImageFilter

Strokes = list[list[list[float]]]
INKS = ((25, 25, 30), (30, 45, 150), (190, 35, 40), (20, 110, 60), (105, 105, 110))


@dataclass(frozen=True)
class Scene:
    size: tuple[int, int] = (1200, 900)
    span: tuple[float, float] = (0.25, 0.7)  # the character's size, as a share of the height
    pen: tuple[float, float] = (0.02, 0.1)  # the stroke's width, as a share of the character's
    camera: bool = True  # uneven light, blur, noise, JPEG and a rotation tag
    shadow: bool = False
    ruling: bool = False
    specks: bool = False
    desk: bool = False
    chalk: bool = False
    cropped: bool = False


SCENES = {
    "paint program": Scene(size=(400, 300), pen=(0.01, 0.16), camera=False),
    "cropped to the ink": Scene(size=(400, 300), pen=(0.03, 0.16), camera=False, cropped=True),
    "uneven light": Scene(),
    "close-up of a marker": Scene(size=(240, 240), span=(0.75, 0.85), pen=(0.08, 0.15)),
    "shadow": Scene(shadow=True),
    "ruled or squared paper": Scene(ruling=True),
    "specks": Scene(specks=True),
    "sheet on a desk": Scene(span=(0.15, 0.35), desk=True),
    "chalk on a board": Scene(chalk=True),
    "small and thin": Scene(size=(3200, 2400), span=(0.04, 0.1), pen=(0.02, 0.04)),
    "all at once": Scene(span=(0.15, 0.35), shadow=True, ruling=True, specks=True, desk=True),
}


def photograph(strokes: Strokes, scene: Scene, random: np.random.Generator) -> bytes:
    """The file of a picture of the strokes. With no strokes, the page is blank."""
    paper, ink = (245, 242, 232), INKS[random.integers(len(INKS))]
    if scene.chalk:
        paper, ink = (40, 70, 55), (225, 225, 215)
    picture = Image.new("RGB", scene.size, paper)
    draw = ImageDraw.Draw(picture)
    width, height = scene.size
    if scene.ruling:
        _rule(draw, scene, random)
    box = _write(draw, strokes, ink, scene, random) if strokes else None
    for x, y in random.random((40 * scene.specks, 2)) * scene.size:
        draw.circle((x, y), random.uniform(1, 4), (50, 45, 40))
    if scene.desk:
        sheet = Image.new("L", scene.size)
        inset = random.uniform(0.03, 0.22, 4) * (width, height, -width, -height)
        ImageDraw.Draw(sheet).rectangle(tuple(inset + np.array([0, 0, width, height])), 255)
        picture = Image.composite(picture, Image.new("RGB", scene.size, (95, 65, 40)), sheet)
    if scene.desk or scene.ruling:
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


def _write(
    draw: ImageDraw.ImageDraw,
    strokes: Strokes,
    ink: tuple[int, ...],
    scene: Scene,
    random: np.random.Generator,
) -> tuple[float, ...]:
    points = np.concatenate(strokes)
    span = random.uniform(*scene.span) * scene.size[1]
    pen = max(2, round(random.uniform(*scene.pen) * span))
    scale = span / np.ptp(points, axis=0).max()
    extent = np.ptp(points, axis=0) * scale
    margin = np.array(scene.size) * (0.25 if scene.desk else 0.02) + pen / 2
    corner = margin + random.random(2) * (scene.size - extent - 2 * margin)
    for stroke in strokes:
        line = [tuple(point) for point in (stroke - points.min(axis=0)) * scale + corner]
        draw.line(line, ink, pen)
        for point in line:
            draw.circle(point, (pen - 1) / 2, ink)
    return (*(corner - pen / 2), *(corner + extent + pen / 2))


def _rule(draw: ImageDraw.ImageDraw, scene: Scene, random: np.random.Generator) -> None:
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


def _expose(picture: Image.Image, scene: Scene, random: np.random.Generator) -> Image.Image:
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
