import gzip
import subprocess
import sys

import numpy as np
import pytest

from knn_desktop.core.bitmaps import pack
from knn_desktop.core.progress import Cancelled
from knn_desktop.readers import images, limits
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.image_set import labelled
from tests.images import (
    damaged_copies,
    encoded,
    idx_of,
    png_of,
    random_grid,
    text_of,
    write_folder,
    write_zip,
)

GRID = random_grid(0)


@pytest.fixture(params=[write_folder, write_zip])
def source(request, tmp_path):
    """Makes a folder or a zip. Given only names, it gives file n the drawing random_grid(n)."""

    def make(names, others=()):
        files = {
            name: (text_of if name.lower().endswith("txt") else png_of)(random_grid(n))
            for n, name in enumerate(names)
        }
        return request.param(tmp_path / "set", files | dict(others))

    return make


def class_names(found):
    return [found.classes[label] for label in found.labels]


def test_files_come_in_name_order_and_junk_is_ignored(source):
    junk = [".DS_Store", "._3_0.txt", "Thumbs.db", "__MACOSX/3_0.txt", ".git/1_1.txt"]
    path = source(["3_2.txt", "10_0.TXT", "3_10.png"], dict.fromkeys(junk, b"\0\1"))
    found = images.read_images(path)
    assert found.ids == [f"{path.name}/{name}" for name in ("10_0.TXT", "3_10.png", "3_2.txt")]
    assert (found.bitmaps == pack([random_grid(n) for n in (1, 2, 0)])).all()
    assert (found.classes, class_names(found), found.notes) == (("3", "10"), ["10", "3", "3"], ())


def test_other_files_are_counted(source):
    path = source(["3_0.txt"], {"README.txt": b"My digits", "4_0.heic": b"?"})
    (note,) = images.read_images(path).notes
    assert note.details == (f"{path.name}/4_0.heic", f"{path.name}/README.txt")
    assert images.read_queries(path)[2] == (note,)


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["one/ann_1.png", "one/bob_1.png", "two/ann_1.png"], "not from the folders"),
        (["digit_1.png", "digit_2.png"], "same class: digit"),
    ],
)
def test_doubtful_classes_get_a_note(source, names, said):
    (note,) = images.read_images(source(names)).notes
    assert said in note.text


def test_training_and_test_folders_stay_apart(source):
    path = source(["testDigits/0_0.txt", "trainingDigits/0_0.txt"])
    assert images.parts(path) == ("trainingDigits", "testDigits")
    both, test = images.read_images(path), images.read_images(path / "testDigits")
    assert len(set(both.ids)) == 2
    assert "read as one set" in both.notes[-1].text
    assert test.ids == ["testDigits/0_0.txt"]
    assert (test.bitmaps == pack(GRID)).all()
    assert images.holds_images(path / "testDigits")
    with pytest.raises(DataError, match="nowhere"):
        images.read_images(path / "nowhere")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["cat/a.png", "dog/a.png"], ["cat", "dog"]),
        (["cat/pic_1.png", "dog/pic_1.png"], ["cat", "dog"]),
        (["3/20240101_1200.png", "3/20240102_0900.png", "4/IMG_1.png"], ["3", "3", "4"]),
        (["test/乙/1.png", "train/甲/1.png"], ["乙", "甲"]),
        (["ann/1_0.png", "ann/2_0.png", "bob/1_0.png"], ["1", "2", "1"]),
        (["mine/1_0.txt", "mine/big_a_0.txt", "mine/x_first (2).txt"], ["1", "big_a", "x"]),
        (["a1/20240101_1.png", "a1/20240102_1.png", "b1/20240101_1.png"], ["a1", "a1", "b1"]),
        (["digit_0_1.png", "digit_7_1.png"], ["0", "7"]),
        (["test/1_0.txt", "train/2_0.txt"], ["1", "2"]),
        (["contest/1.png", "testudo/1.png"], ["contest", "testudo"]),
    ],
)
def test_classes_come_from_folders_or_names(source, names, expected):
    assert class_names(images.read_images(source(names))) == expected


@pytest.mark.parametrize(
    "names", [["1_0.txt", "odd.txt"], ["IMG_1.png"], ["a/1.png", "b/1.png", "z.png"]]
)
def test_only_queries_may_lack_a_class(source, names):
    path = source(names)
    with pytest.raises(DataError, match=f"{names[-1]} has no class"):
        images.read_images(path)
    ids, bitmaps, _ = images.read_queries(path)
    assert all(map(str.endswith, ids, names))
    assert (bitmaps == pack([random_grid(n) for n in range(len(names))])).all()


def test_a_damaged_member_is_named(source):
    with pytest.raises(DataError, match=r"set.*/4_0.txt, line 32"):
        images.read_images(source(["3_0.txt"], {"4_0.txt": text_of(GRID[:31])}))


def test_a_zip_from_chinese_windows_keeps_its_class_names(tmp_path):
    names = {
        "aaaaaaaa/AAAA/1.png": "手写数字/苹果/1.png",
        "aaaaaaaa/BBBB/1.png": "手写数字/香蕉/1.png",
    }
    path = write_zip(tmp_path / "set", dict.fromkeys(names, png_of(GRID)))
    for old, new in names.items():
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode("gbk")))
    assert images.read_images(path).classes == ("苹果", "香蕉")


@pytest.mark.parametrize(
    ("classes", "encoding"),
    [(("狗", "猫"), "gbk"), (("狗", "猫"), "utf-8"), (("Bär", "Hund"), "cp850")],
)
def test_short_names_in_a_zip_that_does_not_name_their_encoding(tmp_path, classes, encoding):
    stored = [name.encode(encoding) for name in classes]
    stand_ins = {letter * len(name) + "/1": name for letter, name in zip("XY", stored, strict=True)}
    path = write_zip(tmp_path / "set", {f"{name}.png": png_of(GRID) for name in stand_ins})
    for old, new in stand_ins.items():
        path.write_bytes(path.read_bytes().replace(old.encode(), new + b"/1"))
    assert images.read_images(path).classes == classes


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_IMAGES", 2), ("MAX_CLASSES", 2), ("MAX_BYTES", 5000)]
)
def test_limits_are_checked_before_any_image_is_parsed(source, monkeypatch, limit, value):
    path = source([], {f"{n}_0.txt": b"?" * 6000 for n in range(3)})
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(DataError, match="too large"):
        images.read_images(path)


@pytest.mark.parametrize("suffix", ["txt", "png"])
def test_progress_rises_and_cancels(source, suffix):
    path = source([f"1_{n}.{suffix}" for n in range(20)])
    shares = []
    images.read_images(path, shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1

    def cancel(done):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        images.read_images(path, cancel)


def test_a_file_that_vanishes_while_the_folder_is_read(tmp_path):
    write_folder(tmp_path, {"1_0.txt": text_of(GRID), "2_0.txt": text_of(GRID)})
    with pytest.raises(DataError, match=r"no file .*2_0.txt"):
        images.read_images(tmp_path, lambda done: done and (tmp_path / "2_0.txt").unlink())


def test_tables_are_not_images(tmp_path):
    tables = {
        "a.txt": b"0\t1\t1\n" * 32,
        "b.csv": b"BMI,y\n20,a\n",
        "c.txt": b"",
        "d.xlsx": b"PK\3\4",
    }
    write_folder(tmp_path, tables)
    write_zip(tmp_path / "e", {"[Content_Types].xml": b""}).rename(tmp_path / "workbook")
    assert not any(images.holds_images(tmp_path / name) for name in [*tables, "workbook", "gone"])


def test_combine_merges_classes_by_name():
    bitmaps = pack([GRID, ~GRID])
    first = labelled("a", bitmaps, ["10", "x"])
    second = labelled("b", bitmaps, ["x", "9"], ["p", "q"], images.Origin.TAUGHT)
    both = images.combine("both", [first, images.combine("none", []), second])
    assert (both.classes, class_names(both)) == (("9", "10", "x"), ["10", "x", "x", "9"])
    assert (both.ids, both.origins.tolist()) == (["1", "2", "p", "q"], [0, 0, 4, 4])


def test_text_needs_no_pillow(tmp_path):
    write_folder(tmp_path, {"1_0.txt": text_of(GRID)})
    code = (
        "import sys, pathlib; from knn_desktop.readers.images import read_images;"
        "read_images(pathlib.Path(sys.argv[1])); sys.exit('PIL' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)


@pytest.mark.parametrize("kind", ["txt", "tra", "idx", "gz", "zip", "png", "jpg", "bmp"])
def test_damaged_input_gives_data_or_our_error(tmp_path, kind):
    grey = np.pad(GRID * np.uint8(200), 8)
    sound = {
        "txt": text_of(GRID),
        "tra": b"ntot = 2\n" + (text_of(GRID) + b" 1\n") * 2,
        "idx": idx_of(grey[None]),
        "gz": gzip.compress(idx_of(grey[None]), mtime=0),
        "zip": write_zip(tmp_path / "a", {"é/1_0.txt": text_of(GRID)}).read_bytes(),
        "png": encoded(grey),
        "jpg": encoded(grey, "JPEG"),
        "bmp": encoded(grey, "BMP"),
    }[kind]
    path = tmp_path / f"1_images.{kind}"
    (tmp_path / f"1_labels.{kind}").write_bytes(idx_of(np.ones(1, np.uint8)))
    messages = []
    for data in damaged_copies(sound, 150):
        path.write_bytes(data)
        images.holds_images(path)
        try:
            found = images.read_images(path)
        except DataError as error:
            messages.append(str(error))
        else:
            assert found.bitmaps.shape == (len(found.labels), 16)
    assert messages
    assert all(len(text.splitlines()) == 1 and "1_images" in text for text in messages)
