import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageOps

from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import drawing_from_bytes
from scripts.photos import SCENES, Scene, photograph
from tests.images import encoded, random_grid

# A 5 with a loose bar: no turn or mirror image of it looks the same.
FIVE = [[[10, 4], [4, 45], [40, 40], [60, 65], [42, 98], [0, 92]], [[26, 0], [68, 0]]]


def drawn(mode="L", paper=255, ink=0):
    picture = Image.new(mode, (200, 150), paper)
    for stroke in FIVE:
        ImageDraw.Draw(picture).line([(x + 90, y + 20) for x, y in stroke], ink, 7, "curve")
    return picture


def read(picture, kind="PNG", **options):
    return drawing_from_bytes("a", encoded(picture, kind, **options))


def overlap(grid):
    plain = read(drawn())
    return (grid & plain).sum() / (grid | plain).sum()


def test_a_character_fills_the_grid_and_keeps_its_shape():
    grid = read(drawn())
    for x, y in np.concatenate(FIVE):
        assert grid[round(2 + y * 0.28), round(6 + x * 0.28)]
    assert not grid[20, 12]
    assert grid.mean() < 0.35
    assert overlap(grid[:, ::-1]) < 0.55


@pytest.mark.parametrize("kind", ["PNG", "BMP"])
@pytest.mark.parametrize("zoom", [1, 10])
@pytest.mark.parametrize(
    ("paper", "ink"), [(255, 0), (0, 255), (0, 1), ((255, 255, 0), (0, 0, 200))]
)
def test_a_bitmap_saved_as_a_picture_is_that_very_bitmap(kind, zoom, paper, ink):
    grid = random_grid(1)
    pixels = np.array([paper, ink], np.uint8)[grid.repeat(zoom, 0).repeat(zoom, 1).astype(int)]
    assert (read(pixels, kind) == grid).all()


def on_a_card(paper, ink, beyond):
    canvas = Image.new("RGBA", (600, 500), beyond)
    canvas.paste(drawn("RGBA", paper, ink), (50, 60))
    return canvas


@pytest.mark.parametrize(
    "picture",
    [
        drawn("L", 0, 255),
        drawn("L", 200, 170),
        drawn("1", 1, 0),
        drawn("I;16", 60_000, 20_000),
        drawn("I;16", 100, 4000),
        drawn("RGB", "white", "yellow"),
        drawn("RGB", (0, 130, 0), (255, 0, 0)),
        drawn("RGB", "white", "blue").convert("P"),
        drawn("RGBA", (0, 0, 0, 0), "black"),
        drawn("RGBA", (255, 255, 255, 0), "white"),
        drawn("RGBA", (0, 0, 0, 0), (200, 0, 0, 90)),
        drawn("RGBA", "white", "black"),
        Image.merge("LA", (drawn("L", 255, 255), drawn())),
        drawn("LA", (0, 0), (128, 255)),
        on_a_card("white", "black", (0, 0, 0, 0)),
        on_a_card("white", "black", (60, 40, 20)),
        on_a_card("black", "white", "white"),
    ],
)
def test_any_kind_of_ink_and_paper(picture):
    assert overlap(read(picture)) > 0.8


def boxed(shade, width):
    picture = ImageOps.expand(drawn(), width, shade)
    return ImageOps.expand(picture, 30, 255)


def plotted():
    """Light on dark in a white margin, with ticks, as plotting libraries show an image."""
    picture = ImageOps.expand(drawn("L", 0, 255), 40, 255)
    for y in range(50, 190, 30):
        ImageDraw.Draw(picture).line([(34, y), (40, y)], 0)
        ImageDraw.Draw(picture).text((14, y - 5), str(y), 0)
    return picture


def underlined():
    picture = drawn()
    ImageDraw.Draw(picture).line([(10, 135), (190, 135)], 0, 3)
    return picture


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize(
    "picture",
    [
        boxed(0, 8),
        boxed(150, 1),
        plotted(),
        underlined(),
        ImageOps.expand(drawn(), 60, 200),
        ImageOps.expand(drawn(), (0, 40), 0),
        ImageOps.expand(drawn(), (20, 0, 0, 0), 0),
    ],
    ids=["box", "thin box", "plot", "answer line", "window", "bars", "scanner strip"],
)
def test_what_surrounds_the_character_is_left_out(picture, kind):
    assert overlap(read(picture, kind)) > 0.8


@pytest.mark.parametrize("has_bar", [False, True])
def test_a_square_0_or_8_is_not_a_frame(has_bar):
    picture = Image.new("L", (200, 200), 255)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((60, 30, 140, 170), None, 0, 18)
    if has_bar:
        pen.line([(60, 100), (140, 100)], 0, 18)
    grid = read(picture)
    assert (grid[16, 9], grid[9, 16], grid[16, 16]) == (True, False, has_bar)


@pytest.mark.parametrize(
    ("tag", "turn"),
    [(3, "ROTATE_180"), (6, "ROTATE_90"), (8, "ROTATE_270"), (2, "FLIP_LEFT_RIGHT")],
)
def test_the_rotation_tag_is_obeyed(tag, turn):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = tag
    stored = drawn().convert("CMYK").transpose(Image.Transpose[turn])
    assert overlap(read(stored, "JPEG", exif=tags)) > 0.8


def test_a_rotation_tag_beside_a_resolution_stored_as_text():
    entries = struct.pack("<HHIHH", 0x112, 3, 1, 6, 0) + struct.pack("<HHI4s", 0x11A, 2, 3, b"72")
    tags = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + entries + bytes(4)
    assert overlap(read(drawn().transpose(Image.Transpose.ROTATE_90), "JPEG", exif=tags)) > 0.8


def test_a_bold_stroke_along_the_edge_is_no_margin():
    picture = Image.new("L", (340, 380))
    pen = ImageDraw.Draw(picture)
    pen.line([(15, 20), (15, 200), (180, 200)], 255, 40)
    pen.line([(180, 20), (180, 380)], 255, 40)
    grid = read(picture)
    assert (grid[6, 9], grid[6, 16], grid[6, 23], grid[28, 23]) == (True, False, True, True)


@pytest.mark.parametrize("name", ["shadow", "a grid of boxes", "chalk on a board", "all at once"])
def test_generated_photos(name):
    photo = photograph(
        [[[np.array(stroke, float) for stroke in FIVE]]], SCENES[name], np.random.default_rng(0)
    )
    assert overlap(drawing_from_bytes("a", photo)) > 0.5


@pytest.mark.parametrize(
    "scene", [Scene(camera=False), Scene(shadow=True), Scene(ruling=True, specks=True)]
)
def test_a_blank_page_gives_a_blank_grid(scene):
    assert not drawing_from_bytes("a", photograph([], scene, np.random.default_rng(0))).any()


@pytest.mark.parametrize("size", [(1, 1), (32, 32), (1, 900), (900, 2), (41, 41), (5000, 3)])
def test_odd_sizes(size):
    assert not read(Image.new("RGBA", size)).any()
    assert not read(Image.new("L", size, 90)).any()
    assert read(np.random.default_rng(0).integers(0, 256, size, np.uint8)).shape == (32, 32)


@pytest.mark.parametrize("side", [7100, 60_000])
def test_a_huge_picture_is_refused_from_its_header(side):
    data = encoded(drawn())
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(DataError, match=r"big.png is too large.*50 megapixels"):
        drawing_from_bytes(
            "big.png", data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:]
        )
