"""PNG, JPEG and BMP files, as pages of ink."""

import io
import math
from collections.abc import Callable

import numpy as np
from PIL import (
    BmpImagePlugin,
    ExifTags,
    Image,
    ImageChops,
    ImageFilter,
    JpegImagePlugin,
    PngImagePlugin,
)

from knn_desktop.core.arrays import Array, Mask
from knn_desktop.core.bitmaps import SIDE, unpack
from knn_desktop.core.grey import to_bitmaps
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.limits import check_pixels
from knn_desktop.readers.pictures.ink import border, find_ink
from knn_desktop.readers.pictures.layout import one_character, single_grid, written_components
from knn_desktop.readers.pictures.page import Page
from knn_desktop.readers.pictures.ruling import without_print

# Pictures up to this size are a data set's, already cut out and cleaned, as MNIST's are.
_CUT_OUT_SIDE = 40
_FAINTEST_CUT_OUT = 24
# Ink is looked for in pictures of between these numbers of pixels.
_FEWEST_PIXELS, _MOST_PIXELS = 12_000, 2_100_000
# A set has many pictures, so a smaller copy serves where it shows strokes this many pixels wide.
_GLANCE_PIXELS, _CLEAR_STROKE = 200_000, 4
_TRANSPARENT_SIDE = 2048
# Image.open would refuse a huge picture by a limit of its own, before we could name ours.
_FORMATS: dict[bytes, Callable[[io.BytesIO], Image.Image]] = {
    b"\x89P": PngImagePlugin.PngImageFile,
    b"\xff\xd8": JpegImagePlugin.JpegImageFile,
    b"BM": BmpImagePlugin.BmpImageFile,
}
# ImageOps.exif_transpose writes the other tags back, and fails on any of an unusual type.
_TURNS: dict[object, Image.Transpose] = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode_grid(name: str, data: bytes) -> Mask:
    """The bitmap of a picture that holds one character."""
    page = decode_page(name, data, pixels=_GLANCE_PIXELS)
    if page.grid is None and math.prod(page.size) > _GLANCE_PIXELS:
        components = written_components(page.inks[0])
        if components and (whole := one_character(components)).stroke_width > _CLEAR_STROKE:
            return whole.grid()
        page = decode_page(name, data)
    return single_grid(page)


def decode_page(
    name: str, data: bytes, progress: Progress = silent, pixels: int = _MOST_PIXELS
) -> Page:
    picture, size = _decode(name, data, pixels)
    progress(0.3)
    grid = _exact_grid(picture)
    if grid is None and max(size) <= _CUT_OUT_SIDE:
        grid = unpack(to_bitmaps(_cut_out_ink(_grey(picture))[None]))[0]
    picture = picture.reduce(math.ceil(math.sqrt(math.prod(picture.size) / pixels)))
    preview = np.asarray(picture.convert("RGB"))
    if grid is not None:
        return Page(name, size, preview, grid=grid)
    zoom = min(4, math.ceil(math.sqrt(_FEWEST_PIXELS / math.prod(picture.size))))
    picture = picture.resize((picture.width * zoom, picture.height * zoom))
    darkness = find_ink(_grey(picture), part(progress, 0.3, 0.8))
    ink, cleared = darkness > 0, without_print(darkness, part(progress, 0.8, 1))
    return Page(name, size, preview, (ink,) if (ink == cleared).all() else (cleared, ink))


def _decode(name: str, data: bytes, pixels: int) -> tuple[Image.Image, tuple[int, int]]:
    """The picture upright and opaque, in mode L or RGB and perhaps reduced, and its full size."""
    try:
        stored = _FORMATS[data[:2]](io.BytesIO(data))
        width, height = stored.size
        check_pixels(name, width * height)
        reduction = math.ceil(math.sqrt(width * height / pixels))
        stored.draft(None, (math.ceil(width / reduction), math.ceil(height / reduction)))
        stored.load()
        picture, orientation = _opaque(stored), stored.getexif().get(ExifTags.Base.Orientation)
        if orientation in _TURNS:
            picture = picture.transpose(_TURNS[orientation])
        return picture, (height, width) if orientation in (5, 6, 7, 8) else (width, height)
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

    small = picture.reduce(math.ceil(max(picture.size) / 500))
    strength, band = max((contrast(band), n) for n, band in enumerate(small.split()))
    is_better = strength > 2 * contrast(small.convert("L"))
    return np.asarray(picture.getchannel(band) if is_better else grey)


def _cut_out_ink(grey: Array) -> Array:
    paper = int(np.median(border(grey)))
    lighter = grey.astype(np.int16) - paper
    ink = lighter if lighter.max() > -lighter.min() else -lighter
    return np.where(ink.max() < _FAINTEST_CUT_OUT, 0, ink.clip(0)).astype(np.uint8)
