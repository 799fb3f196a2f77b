"""The only code that opens a connection."""

import hashlib
import threading
from http import HTTPStatus

import requests

from knn_desktop.core.parallel import run_watched
from knn_desktop.core.progress import Cancelled, Progress
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError

TIMEOUT_SECONDS = 20.0
# The waits before the second and third try.
PAUSES_SECONDS = (0.5, 2.0)
_CHUNK_BYTES = 4096


def download(url: str, size: int, sha256: str, progress: Progress) -> bytes:
    """The checked content of a small file of `size` bytes."""
    progress(0.0)
    transfer = _Transfer(url, size)
    try:
        # A silent server blocks the thread that waits for it, which must not hold up Cancel.
        content = run_watched(transfer.fetch, lambda _: progress(transfer.share))
    except requests.RequestException as error:
        raise _failure(url, _cause(error)) from error
    finally:
        transfer.stopped.set()
    if hashlib.sha256(content).hexdigest() != sha256:
        cause = Message("What arrived is another file, perhaps a network’s sign-in page.")
        raise _failure(url, cause)
    progress(1.0)
    return content


class _Transfer:
    def __init__(self, url: str, size: int) -> None:
        self.url, self.size = url, size
        self.share = 0.0
        self.stopped = threading.Event()

    def fetch(self) -> bytes:
        for pause in PAUSES_SECONDS:
            try:
                return self._fetch_once()
            except requests.RequestException as error:
                if not _may_pass(error) or self.stopped.wait(pause):
                    raise
        return self._fetch_once()

    def _fetch_once(self) -> bytes:
        content = bytearray()
        with requests.get(self.url, timeout=TIMEOUT_SECONDS, stream=True) as response:
            response.raise_for_status()
            for chunk in response.iter_content(_CHUNK_BYTES):
                if self.stopped.is_set():
                    raise Cancelled
                content += chunk
                if len(content) > self.size:
                    break
                self.share = max(self.share, len(content) / self.size)
        return bytes(content)


def _may_pass(error: requests.RequestException) -> bool:
    """Whether trying again can help: the server was busy, or the transfer was broken off."""
    if error.response is not None:
        status = error.response.status_code
        return status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return type(error) in (requests.ConnectionError, requests.exceptions.ChunkedEncodingError)


def _cause(error: requests.RequestException) -> Message:
    status = None if error.response is None else error.response.status_code
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED or isinstance(
        error, requests.exceptions.ProxyError | requests.exceptions.InvalidProxyURL
    ):
        return Message("The proxy did not pass the request on. Check the proxy settings.")
    if isinstance(error, requests.exceptions.SSLError):
        return Message(
            "The server’s certificate could not be verified. The computer’s date may be wrong, "
            "or this network may inspect secure connections."
        )
    if status:
        return Message("The server refused it (HTTP {status}). Try again later.", status=status)
    return Message("The connection failed. Check the internet connection and try again.")


def _failure(url: str, cause: Message) -> DataError:
    return DataError(
        Message(
            "Could not download {name}. {cause} You can also add the book’s files from a folder.",
            name=url.rpartition("/")[2],
            cause=cause,
        )
    )
