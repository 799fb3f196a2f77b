import numpy as np
import pytest

from knn_desktop.core.bitmaps import unpack
from knn_desktop.readers import images
from knn_desktop.readers.errors import DataError
from knn_desktop.storage.drawings import save_drawing
from tests.images import random_grid, text_of

GRID = random_grid(0)
TEXT = text_of(GRID).decode()
LINES = TEXT.splitlines(keepends=True)


def optdigits(labels, header="Digits\n\nntot = 3\nwhitepix = 0\n"):
    blocks = (f"{text_of(random_grid(n)).decode()} {label}\n" for n, label in enumerate(labels))
    return header + "".join(blocks)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", "\r\r\n").encode(),
        TEXT.replace("\n", " \t\n").encode(),
        TEXT.rstrip().encode(),
        f"\n{TEXT}\n\n".encode(),
    ],
    ids=range(9),
)
def test_a_drawing_reads_the_same_however_it_was_saved(tmp_path, data):
    path = tmp_path / "7_1.TXT"
    path.write_bytes(data)
    assert images.holds_images(path)
    assert (images.read_drawing(path) == GRID).all()


def test_pasted_cells_may_be_set_apart():
    pasted = "\n".join("\t".join(line.strip()) for line in LINES)
    assert (images.drawing_from_bytes("clipboard", pasted.encode()) == GRID).all()


def test_a_saved_drawing_is_in_the_books_format(tmp_path):
    save_drawing(tmp_path / "a.txt", GRID)
    assert (tmp_path / "a.txt").read_text() == TEXT == images.as_text(GRID)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (LINES[:31], "line 32: this line is missing.*has 31"),
        ([*LINES, LINES[0]], "line 33: a drawing has only 32"),
        ([*LINES[:4], "2" + LINES[4][1:], *LINES[5:]], "line 5: found '2'"),
        ([*LINES[:6], LINES[6][1:], *LINES[7:]], "line 7: .* not 31"),
    ],
)
def test_a_damaged_drawing_is_still_a_drawing_and_names_its_line(tmp_path, lines, message):
    path = tmp_path / "3_0.txt"
    path.write_text("".join(lines))
    assert images.holds_images(path)
    for read in (images.read_drawing, images.read_queries, images.read_images):
        with pytest.raises(DataError, match=f"3_0.txt, {message}"):
            read(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("header", ["", "Digits\n\nntot = 3\n"])
def test_optdigits(tmp_path, header, encoding):
    path = tmp_path / "some.tra"
    path.write_text(optdigits("b7b", header), encoding, newline="\r\n")
    found = images.read_images(path)
    assert images.holds_images(path)
    assert (unpack(found.bitmaps) == np.array([random_grid(n) for n in range(3)])).all()
    assert (found.classes, found.labels.tolist()) == (("7", "b"), [1, 0, 1])
    assert (found.ids, found.notes) == (["1", "2", "3"], ())


def test_optdigits_that_lost_its_end(tmp_path):
    path = tmp_path / "some.tra"
    path.write_text(optdigits("12"))
    assert "counts 3 images, but the file holds 2" in images.read_images(path).notes[0].text
    path.write_text(optdigits("123")[:-300])
    with pytest.raises(DataError, match="middle of image 3"):
        images.read_images(path)
    path.write_text(optdigits("123").replace(" 2\n", ""))
    with pytest.raises(DataError, match="line 70: a label must follow"):
        images.read_images(path)


def test_the_real_optdigits_hold_the_books_training_digits(reference):
    original = images.read_images(reference / "optdigits/optdigits-orig.tra")
    book = images.read_images(reference / "book/digits.zip/trainingDigits")
    assert sorted(zip(map(bytes, original.bitmaps), original.labels, strict=True)) == sorted(
        zip(map(bytes, book.bitmaps), book.labels, strict=True)
    )
