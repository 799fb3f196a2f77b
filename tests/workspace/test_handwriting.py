from dataclasses import replace

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw
from scipy import ndimage

from benchmarks.accuracy import SHAPE, errors, on_strip, symbols, unlike_rate
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.brush import stroke
from knn_desktop.core.progress import Cancelled
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import read_queries
from knn_desktop.readers.images.image_set import labelled
from knn_desktop.readers.pictures import characters
from knn_desktop.workspace.dataset import ImageData, Source
from knn_desktop.workspace.handwriting import (
    open_page,
    page_from_bytes,
    page_from_strip,
    read_input,
    read_text,
)
from knn_desktop.workspace.model import fit
from knn_desktop.workspace.opening import open_images
from scripts.handwriting import sketch
from scripts.pen_styles import STYLES
from scripts.photos import SCENES, Scene, photograph
from scripts.symbols import SYMBOL_SETS
from tests.images import encoded, png_of, random_grid, text_of, write_folder

PLAIN = Scene(size=(600, 300), span=(0.6, 0.7), pen=(0.06, 0.08), camera=False)
DIGITS = {str(digit): next(iter(styles.values())) for digit, styles in STYLES.items()}
DIGITS["5"] = STYLES[5]["loose bar"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KNN_DESKTOP_HOME", str(tmp_path_factory.mktemp("home")))
        return fit(open_images(Source("sample-digits")), SHAPE, compare=False)


def written(text, skeletons=DIGITS):
    random = np.random.default_rng(1)
    steady = {label: "!" + skeleton.removeprefix("!") for label, skeleton in skeletons.items()}
    return [[sketch(steady[label], random) for label in line] for line in text.split("\n")]


def picture(text, scene=PLAIN, skeletons=DIGITS):
    return photograph(written(text, skeletons), scene, np.random.default_rng(0))


def read(model, data, **options):
    return read_text(model, page_from_bytes("a.png", data), **options)


@pytest.mark.parametrize("name", SCENES)
def test_lines_are_read_in_order(model, name):
    assert read(model, picture("0524\n3698", SCENES[name])).text == "0524\n3698"


@pytest.mark.parametrize("digit", DIGITS)
def test_a_picture_of_one_character_gives_one(model, digit):
    assert read(model, picture(digit)).text == digit


def test_touching_digits_are_mostly_parted_and_then_doubtful(model):
    right = 0
    for text in "20", "30", "48", "62", "73", "84", "96", "07":
        page = page_from_bytes("a.png", picture(text, replace(PLAIN, touching=True)))
        assert ndimage.label(page.inks[0], np.ones((3, 3)))[1] == 1
        found = read_text(model, page)
        right += found.text == text and all(each.doubtful for each in found.characters)
        assert len(read_text(model, page, single=True).characters) == 1
    assert right >= 6


def test_boxes_are_in_the_pixels_of_the_upright_picture(model):
    upright, tags = Image.new("L", (3000, 2000), 255), Image.Exif()
    ImageDraw.Draw(upright).ellipse((2000, 300, 2400, 900), None, 0, 40)
    tags[ExifTags.Base.Orientation] = 6
    stored = encoded(upright.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=tags)
    page = page_from_bytes("a.jpg", stored)
    assert (page.size, page.preview.shape) == ((3000, 2000), (1000, 1500, 3))
    assert read_text(model, page).characters[0].box == pytest.approx((2000, 300, 400, 600), abs=5)


def test_a_grid_keeps_its_exact_reading(model):
    grid = random_grid(0)
    for name, data in ("a.png", png_of(grid)), ("a.txt", text_of(grid)):
        (only,) = read_text(model, page_from_bytes(name, data)).characters
        assert (only.bitmap == pack(grid)[0]).all()
        assert (only.box, only.doubtful) == ((0, 0, 32, 32), True)


def test_the_strip(model):
    assert read_text(model, page_from_strip(np.zeros((64, 400), np.bool_))).lines == ()
    cells = on_strip(written("2580")[0], np.random.default_rng(0))
    found = read_text(model, page_from_strip(cells))
    assert found.text == "2580"
    assert not any(each.doubtful for each in found.characters)


def test_a_decimal_point_is_not_lost_without_a_sign(model):
    cells = stroke((20, 10), (20, 50), 3, (64, 400)) | stroke((60, 10), (60, 50), 3, (64, 400))
    cells |= stroke((40, 50), (40, 50), 3, cells.shape)
    found = read_text(model, page_from_strip(cells)).characters
    assert [(each.label, each.doubtful) for each in found] == [("1", False), ("1", True)]


@pytest.mark.parametrize(
    ("name", "text"), [("signs", "+−×="), ("Chinese numerals", "一二三"), ("letters", "AaTL")]
)
def test_taught_symbols(name, text):
    random, skeletons = np.random.default_rng(0), SYMBOL_SETS[name]
    taught, test = symbols(skeletons, 5, random), symbols(skeletons, 20, random)
    assert errors(taught, test, SHAPE) < 0.08 * len(test)
    assert unlike_rate(taught)(test.values) < 0.02
    images = labelled(name, taught.values, [taught.classes[label] for label in taught.labels])
    model = fit(ImageData(Source(name), images), SHAPE, compare=False)
    strip = on_strip(written(text, skeletons)[0], random)
    assert read_text(model, page_from_strip(strip)).text == text
    assert read(model, picture(text[2], skeletons=skeletons)).text == text[2]


def test_a_folder_of_pictures_and_drawings(model, tmp_path):
    files = {"1_0.txt": text_of(random_grid(0)), "b.png": picture("36"), "c.png": picture("8")}
    folder = write_folder(tmp_path / "in", files)
    queries, writings = read_input(model, Source(str(folder)))
    assert queries.ids == read_queries(folder)[0]
    assert {at: each.text for at, each in writings.items()} == {1: "36", 2: "8"}
    assert read_input(model, Source(str(folder / "b.png")))[1][0].text == "36"


def test_too_many_marks_are_refused(model, monkeypatch):
    monkeypatch.setattr(characters, "MAX_COMPONENTS", 2)
    with pytest.raises(DataError, match="more than 2 separate marks"):
        read(model, picture("236"))


def test_reading_can_be_cancelled(model):
    def cancel(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        read(model, picture("23"), progress=cancel)


@pytest.mark.parametrize("seed", range(12))
def test_any_blots_give_boxes_inside_the_picture(model, seed):
    random = np.random.default_rng(seed)
    height, width = random.integers(1, 160, 2)
    blots = ndimage.gaussian_filter(random.normal(size=(height, width)), random.uniform(0.5, 6, 2))
    cells = blots > np.quantile(blots, random.uniform(0.3, 0.99))
    for page in page_from_strip(cells), page_from_bytes("a.png", png_of(cells)):
        for left, top, across, down in (each.box for each in read_text(model, page).characters):
            assert 0 <= left < left + across <= width
            assert 0 <= top < top + down <= height


def test_real_pictures(model, reference):
    def is_right(path, text):
        return read_text(model, open_page(path)).text == text

    numbers = reference.glob("pictures/numbers/*")
    assert sum(is_right(path, path.stem.replace("_", "\n")) for path in numbers) >= 5
    painted = sorted(reference.glob("pictures/painted/*/*"))[::8]
    assert sum(is_right(path, path.parent.name) for path in painted) >= 30
