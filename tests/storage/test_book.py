import errno
import os
import socket
import threading
import zipfile
from contextlib import suppress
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
    """Serves the book on loopback. Each of `faults` spoils one request for digits.zip."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloading, "PAUSES_SECONDS", (0, 0))
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            fault = served.faults.pop(0) if served.faults and "digits" in self.path else None
            if isinstance(fault, int):
                self.send_error(fault)
                return
            content = fault if isinstance(fault, bytes) else files[self.path[1:]]
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(content[:30_000] if fault in ("drop", "stall") else content)
            if fault == "stall":
                finished.wait()

        def do_CONNECT(self):
            self.send_error(407)

        def log_message(self, *_):
            pass

    before = set(threading.enumerate())
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.faults = []
        served.url = f"http://127.0.0.1:{served.server_port}"
        threading.Thread(target=served.serve_forever, args=(0.01,)).start()
        yield served
        finished.set()
        served.shutdown()
    for thread in set(threading.enumerate()) - before:
        if thread.daemon:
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
    ("faults", "message"),
    [
        ([404], r"refused it \(HTTP 404"),
        ([503] * 3, r"refused it \(HTTP 503"),
        ([407], "proxy"),
        ([b"<html>Sign in</html>"], "another file"),
        ([bytes(3_000_000)], "another file"),
        (["drop"] * 3, "connection failed"),
        (["stall"] * 3, "connection failed"),
    ],
    ids=["missing", "busy", "proxy", "wrong", "too long", "dropped", "silent"],
)
def test_a_failed_download_says_why_and_leaves_nothing(server, home, monkeypatch, faults, message):
    if "stall" in faults:
        monkeypatch.setattr(downloading, "TIMEOUT_SECONDS", 0.3)
    server.faults = list(faults)
    with pytest.raises(DataError, match=f"Could not download digits.zip.*{message}"):
        download_book(base_url=server.url)
    assert not home.exists()


def test_a_passing_fault_is_tried_again(server):
    shares, server.faults = [], ["drop", 503]
    download_book(shares.append, server.url)
    assert has_book()
    assert shares == sorted(shares)


def test_no_connection(server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(DataError, match="Check the internet connection"):
            download_book(base_url=f"http://127.0.0.1:{closed.getsockname()[1]}")


def test_a_proxy_that_wants_a_password(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("https_proxy", server.url)
    with pytest.raises(DataError, match="Check the proxy settings"):
        download_book(base_url=server.url.replace("http", "https"))


def test_a_server_that_shows_no_certificate(server):
    with pytest.raises(DataError, match="certificate"):
        download_book(base_url=server.url.replace("http", "https"))


def test_cancel_does_not_wait_for_a_silent_server(server, home):
    def cancel(done):
        if done > 0.05:
            raise Cancelled

    server.faults = ["stall"]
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_dating_file_as_notepad_saves_it(tmp_path, files, encoding):
    path = tmp_path / "dating.txt"
    path.write_bytes(files["datingTestSet2.txt"].decode().encode(encoding))
    assert add_book(path) == ALL[:1]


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
