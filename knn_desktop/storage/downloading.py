"""The only code that opens a connection. Importing it loads pooch, so import it late."""

import threading
from concurrent.futures import Future, wait
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch

from knn_desktop.core.progress import Cancelled, Progress
from knn_desktop.messages import tr
from knn_desktop.readers.errors import DataError

TIMEOUT_SECONDS = 20.0
_POLL_SECONDS = 0.05
_CHUNK_BYTES = 4096
_ENDLESS_BYTES = 50_000_000


class _Meter:
    """What pooch takes for a progress bar. Raising from it ends the download."""

    def __init__(self) -> None:
        self.received = 0
        self.cancelled = False

    def update(self, amount: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.received += amount
        if self.received > _ENDLESS_BYTES:
            raise ValueError("far longer than any file that we fetch")

    def reset(self) -> None:
        pass

    close = reset


def download(url: str, size: int, sha256: str, progress: Progress) -> bytes:
    """The checked content of a small file of `size` bytes."""
    progress(0.0)
    meter = _Meter()
    outcome: Future[bytes] = Future()

    def fetch() -> None:
        try:
            outcome.set_result(_retrieve(url, sha256, meter))
        except Exception as error:
            outcome.set_exception(error)

    # A silent server blocks the thread that waits for it, which must hold up neither Cancel nor
    # the program's exit.
    thread = threading.Thread(target=fetch, name="knn-download", daemon=True)
    thread.start()
    try:
        while not wait([outcome], _POLL_SECONDS).done:
            progress(min(1.0, meter.received / size))
    finally:
        meter.cancelled = True
        thread.join(_POLL_SECONDS)
    progress(1.0)
    return outcome.result()


def _retrieve(url: str, sha256: str, meter: _Meter) -> bytes:
    pooch.get_logger().setLevel("ERROR")
    name = url.rpartition("/")[2]
    try:
        with TemporaryDirectory() as folder, ExitStack() as responses:
            # pooch leaves the connection open when a download is broken off.
            hooks = {"response": lambda response, **_: responses.enter_context(response)}
            downloader = pooch.HTTPDownloader(
                meter, _CHUNK_BYTES, timeout=TIMEOUT_SECONDS, hooks=hooks
            )
            path = pooch.retrieve(url, f"sha256:{sha256}", name, folder, downloader=downloader)
            return Path(path).read_bytes()
    except OSError as error:
        # The errors of requests are OSErrors too, but only those of the disk have an error number.
        if isinstance(error.errno, int):
            raise
        raise DataError(
            tr(
                "Could not download {name}. Check the internet connection and try again, "
                "or add the book’s files from a folder."
            ).format(name=name)
        ) from error
    except ValueError as error:
        raise DataError(
            tr(
                "{name} arrived damaged, so it was not kept. Try again, "
                "or add the book’s files from a folder."
            ).format(name=name)
        ) from error
