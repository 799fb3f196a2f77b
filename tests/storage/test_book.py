import errno
import os
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from knn_desktop.core.progress import Cancelled
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import Origin, read_images
from knn_desktop.storage import downloading
from knn_desktop.storage.book import add_book, download_book, has_book, missing_note
from knn_desktop.storage.named import find, load_named, table_file
from tests.images import write_folder, write_zip

ALL = ["book-dating", "book-digits", "book-digits-test"]


@pytest.fixture(scope="module")
def files(reference):
    return {path.name: path.read_bytes() for path in (reference / "book").iterdir()}


@pytest.fixture(scope="module")
def digits(reference):
    """The unzipped digits, with converted line ends."""
    with zipfile.ZipFile(reference / "book/digits.zip") as archive:
        names = [name for name in archive.namelist() if name.endswith(".txt")]
        return {name: archive.read(name).replace(b"\r", b"") for name in names}


@pytest.fixture
def server(files, monkeypatch):
    """Serves the book on loopback. Change `files`, or set `fault`, to spoil digits.zip."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            content = served.files.get(self.path[1:])
            if content is None:
                self.send_error(404)
                return
            fault = served.fault if self.path == "/digits.zip" else None
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[:30_000] if fault else content)
            if fault == "stall":
                finished.wait()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.files, served.fault = dict(files), None
        served.url = f"http://127.0.0.1:{served.server_port}"
        threading.Thread(target=served.serve_forever, args=(0.01,)).start()
        yield served
        finished.set()
        served.shutdown()
    for thread in threading.enumerate():
        if thread.name == "knn-download":
            thread.join()


def test_download(server, reference, capfd):
    shares = []
    download_book(shares.append, server.url)
    assert has_book()
    assert missing_note() is None
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert capfd.readouterr() == ("", "")
    dating, rows = load_named("book-dating"), np.loadtxt(reference / "book/datingTestSet2.txt")
    assert (dating.values == rows[:, :3]).all()
    assert (dating.labels + 1 == rows[:, 3]).all()
    stored = load_named("book-digits-test")
    zipped = read_images(reference / "book/digits.zip/testDigits")
    assert stored.ids == zipped.ids
    assert (stored.bitmaps == zipped.bitmaps).all()
    assert (stored.labels == zipped.labels).all()
    assert (stored.origins == Origin.BOOK).all()


@pytest.mark.parametrize(
    ("content", "fault", "message"),
    [
        (None, None, "Could not download digits.zip"),
        (b"<html>Sign in</html>", None, "digits.zip arrived damaged"),
        (bytes(3_000_000), None, "digits.zip arrived damaged"),
        (bytes(700_000), "drop", "Could not download digits.zip"),
        (bytes(700_000), "stall", "Could not download"),
    ],
    ids=["missing", "wrong", "too long", "dropped", "silent"],
)
def test_a_failed_download_leaves_nothing(server, home, monkeypatch, content, fault, message):
    if fault == "stall":
        monkeypatch.setattr(downloading, "TIMEOUT_SECONDS", 0.5)
    server.files["digits.zip"], server.fault = content, fault
    with pytest.raises(DataError, match=message):
        download_book(base_url=server.url)
    assert not home.exists()


def test_cancel_does_not_wait_for_a_silent_server(server, home):
    def cancel(done):
        if done > 0.05:
            raise Cancelled

    server.fault = "stall"
    with pytest.raises(Cancelled):
        download_book(cancel, server.url)
    assert not home.exists()


def test_a_checkout_with_converted_line_ends_and_a_decoy(tmp_path, files, digits):
    checkout = {
        "book/Ch02/datingTestSet.txt": files["datingTestSet.txt"].replace(b"\n", b"\r\n"),
        "book/Ch06/testDigits/1_0.txt": digits["testDigits/1_0.txt"],
        **{f"book/Ch02/digits/{name}": content for name, content in digits.items()},
    }
    assert add_book(write_folder(tmp_path / "downloads", checkout)) == ALL


def test_one_file_at_a_time(reference):
    assert add_book(reference / "book/datingTestSet.txt") == ALL[:1]
    assert (has_book(), find("book-dating").available) == (False, True)
    assert "trainingDigits, testDigits" in missing_note().text
    assert add_book(reference / "book/digits.zip/testDigits") == [ALL[0], ALL[2]]
    assert add_book(reference / "book/digits.zip") == ALL


def test_wrong_content_is_refused_by_name(tmp_path, files, digits, home):
    changed = files["datingTestSet2.txt"].replace(b"40920", b"40921")
    write_folder(tmp_path / "a", {"datingTestSet2.txt": changed, "digits.zip": files["digits.zip"]})
    write_zip(tmp_path / "digits", {"testDigits/1_0.txt": digits["testDigits/1_0.txt"]})
    write_folder(tmp_path / "b", {"digits.zip": files["digits.zip"][:9000]})
    write_folder(tmp_path / "c", {"notes.txt": b""})
    for name, message in {
        "a": "datingTestSet2.txt is not the book",
        "digits.zip": "testDigits is not the book",
        "b": "unpack .*digits.zip",
        "c": "files are not in",
        "d": "no file or folder",
    }.items():
        with pytest.raises(DataError, match=message):
            add_book(tmp_path / name)
    assert not home.exists()


def test_a_damaged_copy_is_noticed_and_replaced(reference):
    dating = reference / "book/datingTestSet2.txt"
    add_book(dating)
    table_file("book-dating").write_text("miles")
    assert not find("book-dating").available
    with pytest.raises(DataError, match=r"is damaged.*data get"):
        load_named("book-dating")
    assert add_book(dating) == ALL[:1]


def test_a_full_disk_leaves_no_file(reference, home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DataError, match="No space left"):
        add_book(reference / "book/datingTestSet2.txt")
    assert not list((home / "book").iterdir())
