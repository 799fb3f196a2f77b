import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from knn_desktop.readers.errors import DataError
from knn_desktop.storage.saving import replacing

SLOW_WRITER = """
import sys, pathlib
from knn_desktop.storage.saving import replacing
with replacing(pathlib.Path(sys.argv[1])) as stream:
    stream.write(b"slow")
    print(flush=True)
    sys.stdin.read()
"""


def save(path, content=b"new"):
    with replacing(path) as stream:
        stream.write(content)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.csv"
    path.write_bytes(b"old")
    return path


@pytest.fixture
def writer(old):
    """Another process, in the middle of replacing the old file."""
    words = [sys.executable, "-c", SLOW_WRITER, old]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process


def test_the_next_save_removes_what_a_kill_left(tmp_path, old, writer):
    writer.kill()
    writer.wait()
    assert (old.read_bytes(), len(names(tmp_path))) == (b"old", 2)
    (tmp_path / ".film.part").touch()
    save(tmp_path / "other.csv")
    assert names(tmp_path) == [".film.part", "old.csv", "other.csv"]


def test_a_save_leaves_running_saves_alone(tmp_path, old, writer):
    with replacing(tmp_path / "a.csv"):
        save(tmp_path / "b.csv")
    writer.communicate()
    assert (old.read_bytes(), names(tmp_path)) == (b"slow", ["a.csv", "b.csv", "old.csv"])


def test_a_file_that_another_program_holds(tmp_path, old, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", refuse)
    with old.open(), pytest.raises(DataError, match=r"old\.csv.*open in Excel"):
        save(old)
    assert (old.read_bytes(), names(tmp_path)) == (b"old", ["old.csv"])


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(DataError, match="Could not save"):
        save(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps no pipes in folders")
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as reader:
        received = reader.submit(pipe.read_bytes)
        save(pipe)
    assert (received.result(), pipe.is_fifo()) == (b"new", True)
