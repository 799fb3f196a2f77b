import re
import shutil
from pathlib import Path

import pytest

from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import holds_images, read_images
from knn_desktop.storage.symbol_sets import (
    create_set,
    delete_set,
    deleted_sets,
    find_set,
    restore_set,
    symbol_sets,
)
from tests.storage.test_taught import bitmap, start

TEXTS = ["A", "a", "CON", "nul.txt", "..", ".", "a/b", "c:\\d", "一", "×", "7_1", "train", "é"]
TEXTS += ["two\nlines", "\0", '"<b>"', "x\u2028y", "😀" * 1000]


def held(images):
    labels = [images.classes[label] for label in images.labels]
    return dict(zip(map(bytes, images.bitmaps), labels, strict=True))


@pytest.fixture
def signs():
    symbols = create_set("signs")
    symbols.teach(bitmap(0), "+")
    return symbols


def test_any_text_is_a_label_in_the_set_its_export_and_a_zip(tmp_path):
    symbols = create_set("all")
    for seed, label in enumerate(TEXTS):
        symbols.teach(bitmap(seed), label)
    expected = {bytes(bitmap(seed)): label for seed, label in enumerate(TEXTS)}
    exported = symbols.export(tmp_path / "out")
    zipped = Path(shutil.make_archive(tmp_path / "all", "zip", exported.parent))
    assert held(find_set("all").load()) == expected
    for path in (symbols.folder, exported, zipped):
        assert holds_images(path)
        images = read_images(path)
        assert (held(images), images.notes) == (expected, ())


def test_any_text_is_a_name(home):
    assert symbol_sets() == []
    assert not home.exists()
    folders = {create_set(name).folder for name in TEXTS}
    assert sorted(each.name for each in symbol_sets()) == sorted(TEXTS)
    assert len(folders) == len(TEXTS)
    for folder in folders:
        assert folder.parent == home / "symbols"
        assert re.fullmatch("[a-z0-9-]{1,24}-[0-9a-f]{6}", folder.name)


def test_two_spellings_of_one_text_are_one(signs):
    signs.teach(bitmap(0), "e\u0301")
    signs.teach(bitmap(1), " é ")
    assert signs.load().classes == ("é",)
    create_set("é")
    with pytest.raises(DataError, match="already"):
        create_set("e\u0301")


@pytest.mark.parametrize("text", ["", " ", "x" * 1001])
def test_refusals(signs, text):
    with pytest.raises(DataError, match="1 to 1,000"):
        signs.teach(bitmap(1), text)
    with pytest.raises(DataError, match="1 to 1,000"):
        create_set(text)


def test_a_deleted_set_comes_back(signs):
    deleted = delete_set(signs)
    with pytest.raises(DataError, match="deleted"):
        signs.teach(bitmap(1), "-")
    assert symbol_sets() == []
    namesake = create_set("signs")
    with pytest.raises(DataError, match="already"):
        restore_set(deleted)
    assert [each.folder for each in deleted_sets()] == [deleted]
    delete_set(namesake)
    assert restore_set(deleted).label_of(bitmap(0)) == "+"


def test_damage_costs_one_file(signs):
    (signs.folder / "1.symbol").write_text("{")
    (signs.folder / "2.symbol").write_text('{"version": 2}')
    (signs.folder / ".name").write_bytes(b"\xff")
    (found,) = symbol_sets()
    found.teach(bitmap(1), "-")
    images = found.load()
    assert images.ids == ["0.symbol", "3.symbol"]
    damaged, newer = images.notes[0].details
    assert "1.symbol, line 1" in damaged
    assert "newer" in newer


@pytest.mark.parametrize(("step", "label"), [("os.fsync", "+"), ("Path.rename", "t")])
def test_a_kill_while_relabelling(signs, step, label):
    code = f"""
from knn_desktop.storage.symbol_sets import find_set
{step} = lambda *_: os._exit(9)
find_set("signs").teach(pack(random_grid(0))[0], "t")
"""
    assert start(code).wait() == 9
    images = read_images(signs.folder)
    assert (images.ids[1:], images.classes) == ([], (label,))
