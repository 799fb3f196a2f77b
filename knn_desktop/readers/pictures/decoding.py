"""PNG, JPEG and BMP pictures of one character. Importing this loads Pillow, so import it late."""

import io
import math
import warnings

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps

from knn_desktop.core.arrays import Array, Mask
from knn_desktop.core.bitmaps import SIDE, unpack
from knn_desktop.core.grey import to_bitmaps
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_pixels
from knn_desktop.readers.pictures.frames import inside_frames
from knn_desktop.readers.pictures.ink import Ink, find_ink
from knn_desktop.readers.pictures.morphology import border, widen

# Our own limit is lower than Pillow's, and its message is plainer.
Image.MAX_IMAGE_PIXELS = None
# Pillow warns about flawed camera metadata, which is nothing that the user could act on.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")

# Pictures up to this size are a data set's, already cut out and cleaned, as MNIST's are.
_CUT_OUT_SIDE = 40
_FAINTEST_CUT_OUT = 24
# Ink is looked for at no more than this size, and again close up if it comes out this small.
_WORKING_SIDE = 800
_SMALL_INK = 100
_TRANSPARENT_SIDE = 2048
# Thinner strokes are widened to this share of the character's size, that of the examples.
_THINNEST_STROKE = 0.11
_DRAWN_SIDE = 4 * SIDE


def picture_to_grid(name: str, data: bytes) -> Mask:
    picture = _decode(name, data)
    if (exact := _exact_grid(picture)) is not None:
        return exact
    if max(picture.size) <= _CUT_OUT_SIDE:
        ink = _cut_out_ink(_grey(picture))
    elif found := _search(_without_frames(picture)):
        ink = _like_the_examples(found)
    else:
        return np.zeros((SIDE, SIDE), np.bool_)
    grid: Mask = unpack(to_bitmaps(ink[None]))[0]
    return grid


def _decode(name: str, data: bytes) -> Image.Image:
    """The picture upright and opaque, in mode L or RGB."""
    try:
        picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "BMP"))
        check_pixels(name, picture.width * picture.height)
        picture.draft(None, (_WORKING_SIDE * 3 // 2, _WORKING_SIDE * 3 // 2))
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
        return _opaque(picture)
    except DataError:
        raise
    except Exception as error:  # Pillow lets errors of many kinds out of a damaged file.
        raise DataError(
            Message(
                "{name} is damaged, or is not a PNG, JPEG or BMP picture. "
                "Save it again in one of those formats.",
                name=name,
            )
        ) from error


def _opaque(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Converting 16 bits would clip them; scanners also use only 10 or 12 of them.
        deep = picture.convert("I")
        spare_bits = max(0, int(deep.getextrema()[1]).bit_length() - 8)  # type: ignore[arg-type]
        return deep.point(lambda level: level / (1 << spare_bits)).convert("L")
    if not picture.has_transparency_data:
        return picture.convert("L" if picture.mode in ("1", "L") else "RGB")
    picture = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    # The steps below would hold up the window on a huge picture.
    picture = picture.reduce(math.ceil(max(picture.size) / _TRANSPARENT_SIDE))
    alpha = picture.getchannel("A")
    visible = np.array(picture.convert("L").histogram(alpha.point(lambda a: 255 * (a > 127))))
    levels = np.flatnonzero(visible)
    if alpha.getextrema()[0] != alpha.getextrema()[1] and (not levels.size or np.ptp(levels) < 48):
        # One colour on nothing: the shape is all in the transparency.
        return alpha
    # What shows may be ink or a page with ink on it; the backdrop must not pass for either's ink.
    light = visible[128:].sum() > visible[:128].sum()
    is_page = visible.sum() > 0.5 * picture.width * picture.height
    backdrop = Image.new("RGB", picture.size, "white" if light == is_page else "black")
    backdrop.paste(picture, mask=alpha)
    return backdrop


def _exact_grid(picture: Image.Image) -> Mask | None:
    """The bitmap itself, if the picture is one: two colours, in 32×32 equal squares."""
    if picture.width != picture.height or picture.width % SIDE or not picture.getcolors(2):
        return None
    small = picture.resize((SIDE, SIDE), Image.Resampling.NEAREST)
    if ImageChops.difference(
        small.resize(picture.size, Image.Resampling.NEAREST), picture
    ).getbbox():
        return None
    cells = np.atleast_3d(np.asarray(small))
    grid: Mask = (cells != cells[0, 0]).any(axis=2)
    return ~grid if border(grid).mean() > 0.5 else grid


def _grey(picture: Image.Image) -> Array:
    """Brightness, unless the ink stands out far better in one colour, as yellow does in blue."""
    grey = picture.convert("L")
    if picture.mode == "L":
        return np.asarray(grey)

    def contrast(band: Image.Image) -> float:
        detail = ImageChops.difference(band, band.filter(ImageFilter.BoxBlur(4)))
        return float(np.dot(detail.histogram(), np.arange(256.0) ** 4) ** 0.25)

    strength, band = max(((contrast(b), b) for b in picture.split()), key=lambda pair: pair[0])
    return np.asarray(band if strength > 2 * contrast(grey) else grey)


def _cut_out_ink(grey: Array) -> Array:
    paper = int(np.median(border(grey)))
    lighter = grey.astype(np.int16) - paper
    ink = lighter if lighter.max() > -lighter.min() else -lighter
    return np.where(ink.max() < _FAINTEST_CUT_OUT, 0, ink.clip(0)).astype(np.uint8)


def _without_frames(picture: Image.Image) -> Image.Image:
    factor = math.ceil(max(picture.size) / _WORKING_SIDE)
    if (window := inside_frames(np.asarray(picture.reduce(factor).convert("L")))) is None:
        return picture
    rows, columns = window
    left, top, right, bottom = (
        factor * n for n in (columns.start, rows.start, columns.stop, rows.stop)
    )
    return picture.crop((left, top, right, bottom))


def _search(picture: Image.Image) -> Ink | None:
    factor = math.ceil(max(picture.size) / _WORKING_SIDE)
    ink = find_ink(_grey(picture.reduce(factor)))
    if ink is None or factor == 1 or (size := max(ink.mask.shape)) >= _SMALL_INK:
        return ink
    height, width = ink.mask.shape
    close_up = (
        max(0, (ink.left - size) * factor),
        max(0, (ink.top - size) * factor),
        min(picture.width, (ink.left + width + size) * factor),
        min(picture.height, (ink.top + height + size) * factor),
    )
    closer = find_ink(_grey(picture.reduce(math.ceil(factor / 3), close_up)))
    return closer or ink


def _like_the_examples(ink: Ink) -> Array:
    """The ink in grey, a little smaller than the grid, with strokes no thinner than a pen's."""
    scale = _DRAWN_SIDE / max(ink.mask.shape)
    height, width = (max(1, round(length * scale)) for length in ink.mask.shape)
    drawn = Image.fromarray(ink.mask * np.uint8(255))
    drawn = drawn.resize((width, height), Image.Resampling.BILINEAR)
    # Shrinking pales a hairline, so less is asked of it.
    solid = np.asarray(drawn) > 127 * min(1.0, ink.stroke_width * scale / 3)
    widening = round((_THINNEST_STROKE * _DRAWN_SIDE - max(1, ink.stroke_width * scale)) / 2)
    drawn = Image.fromarray(widen(solid, max(0, widening)) * np.uint8(255))
    return np.asarray(drawn.reduce(math.ceil(max(drawn.size) / SIDE)))
