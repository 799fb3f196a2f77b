import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from knn_desktop.core.bitmaps import pack, unpack
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import Origin, read_images
from knn_desktop.storage import locking
from knn_desktop.storage.taught import TaughtDrawings
from tests.images import random_grid, text_of

PRELUDE = """
import os, sys
from pathlib import Path
from knn_desktop.core.bitmaps import pack
from knn_desktop.storage.taught import TaughtDrawings
from tests.images import random_grid
taught = TaughtDrawings()
"""


def bitmap(seed):
    return pack(random_grid(seed))[0]


def start(code, *arguments, **options):
    command = [sys.executable, "-c", PRELUDE + code, *map(str, arguments)]
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], **options)


def as_the_book_reads(folder):
    """The (label, drawing) of every file in the folder, by the book's method."""
    found = []
    for path in folder.iterdir():
        lines = path.read_text().splitlines()
        cells = [[int(lines[row][column]) for column in range(32)] for row in range(32)]
        found.append((int(path.name.split(".")[0].split("_")[0]), pack(cells).tobytes()))
    return sorted(found)


def holding(*pairs):
    return sorted((label, bitmap(seed).tobytes()) for label, seed in pairs)


@pytest.fixture
def taught():
    drawings = TaughtDrawings()
    drawings.teach(bitmap(0), "7")
    return drawings


def test_loading_nothing_creates_nothing(home):
    assert TaughtDrawings().load().bitmaps.shape == (0, 16)
    assert not home.exists()


def test_teach_relabel_and_forget(taught, home):
    taught.teach(bitmap(1), "2")
    taught.teach(bitmap(0), "1")
    assert as_the_book_reads(home / "taught") == holding((1, 0), (2, 1))
    found = TaughtDrawings().load()
    assert (found.ids, found.classes) == (["2_1.txt", "1_2.txt"], ("1", "2"))
    assert (found.origins == Origin.TAUGHT).all()
    taught.forget(bitmap(1))
    assert [taught.label_of(bitmap(seed)) for seed in (0, 1)] == ["1", None]


@pytest.mark.parametrize(
    ("drawing", "label"), [(bitmap(1) * 0, "1"), (bitmap(1), "10"), (bitmap(1), "../1")]
)
def test_refusals(taught, drawing, label):
    with pytest.raises(DataError):
        taught.teach(drawing, label)
    assert as_the_book_reads(taught.folder) == holding((7, 0))


def test_a_damaged_file_is_reported_and_never_overwritten(taught):
    (taught.folder / "7_1.txt").write_text("01")
    (taught.folder / ".DS_Store").write_text("")
    taught.teach(bitmap(1), "7")
    found = taught.load()
    assert found.ids == ["7_0.txt", "7_2.txt"]
    assert [text[:15] for text in found.notes[0].details] == ["7_1.txt, line 1"]
    assert (taught.folder / "7_1.txt").read_text() == "01"


def test_changes_from_outside_are_seen(taught):
    taught.load()
    other = TaughtDrawings()
    other.forget(bitmap(0))
    other.teach(bitmap(1), "7")
    assert taught.label_of(bitmap(1)) == "7"
    (taught.folder / "3_9.txt").write_bytes(text_of(unpack(bitmap(1))))
    assert taught.load().ids == ["3_9.txt"]
    taught.teach(bitmap(1), "4")
    assert as_the_book_reads(taught.folder) == holding((4, 1))


def test_two_processes_teach_at_once(home):
    code = """
print(flush=True); input()
for n in range(25):
    taught.teach(pack(random_grid(int(sys.argv[1]) + n))[0], "5")
    taught.teach(pack(random_grid(0))[0], "3")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with start(code, 1, **pipes) as first, start(code, 26, **pipes) as second:
        for process in (first, second):
            process.stdout.readline()
        for process in (first, second):
            os.write(process.stdin.fileno(), b"\n")
    assert (first.returncode, second.returncode) == (0, 0)
    assert as_the_book_reads(home / "taught") == holding((3, 0), *((5, n) for n in range(1, 51)))


@pytest.mark.parametrize(
    ("step", "seed"), [("os.fsync", 1), ("Path.rename", 1), ("Path.rename", 0)]
)
def test_a_kill_while_teaching(taught, step, seed):
    code = f"{step} = lambda *_: os._exit(9)\ntaught.teach(pack(random_grid({seed}))[0], '2')"
    assert start(code).wait() == 9
    assert as_the_book_reads(taught.folder) == holding((7, 0))
    taught.teach(bitmap(2), "3")
    assert as_the_book_reads(taught.folder) == holding((7, 0), (3, 2))
    assert not list(taught.folder.parent.rglob("*.part"))


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("fsync", errno.ENOSPC),
        ("rename", errno.ENOSPC),
        pytest.param(
            "open",
            errno.EROFS,
            marks=pytest.mark.skipif(os.name == "nt", reason="locks without os.open"),
        ),
    ],
)
def test_a_full_disk_or_a_read_only_home(taught, monkeypatch, call, code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        with pytest.raises(DataError, match=os.strerror(code)):
            taught.teach(bitmap(1), "2")
        assert TaughtDrawings().load().ids == ["7_0.txt"]
    assert as_the_book_reads(taught.folder) == holding((7, 0))


def test_a_home_that_cannot_be_made(home):
    home.write_text("a file where the folder should be")
    assert TaughtDrawings().load().ids == []
    with pytest.raises(DataError, match="Could not save"):
        TaughtDrawings().teach(bitmap(1), "2")


def test_a_window_that_hangs_with_the_lock(taught, home, monkeypatch):
    monkeypatch.setattr(locking, "LOCK_SECONDS", 0.01)
    with FileLock(home / ".taught.lock"), pytest.raises(DataError, match="Another window"):
        taught.teach(bitmap(1), "2")


def test_export_never_overwrites(taught, tmp_path):
    first = taught.export(tmp_path / "out")
    taught.teach(bitmap(1), "2")
    second = taught.export(tmp_path / "out")
    assert as_the_book_reads(first) == holding((7, 0))
    assert read_images(second).classes == ("2", "7")
    with pytest.raises(DataError, match="another folder"):
        taught.export(taught.folder)


def test_export_never_half_writes(taught, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(DataError, match="No space left"):
        taught.export(tmp_path / "out")
    assert not list((tmp_path / "out").iterdir())
    code = "Path.write_bytes = lambda *_: os._exit(9)\ntaught.export(Path(sys.argv[1]))"
    assert start(code, tmp_path / "out").wait() == 9
    assert not list((tmp_path / "out").glob("taught*"))
