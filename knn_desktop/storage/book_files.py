"""The book's three sets as they are kept in the user's data folder.

Each is stored in one normal form, whatever spelling or line ends it came in, so that one SHA-256
both recognises the book's content and shows later damage.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from knn_desktop import readers
from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import WORDS
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.storage.locations import home
from knn_desktop.storage.saving import cannot_save, replacing

DATING_COLUMNS = ("miles", "games", "ice_cream", "liking")
_DIGIT_RECORD = np.dtype([("name", "S16"), ("bitmap", "<u8", WORDS)])
LIKINGS = {"didntLike": "1", "smallDoses": "2", "largeDoses": "3"}


@dataclass(frozen=True)
class BookSet:
    name: str
    source: str  # what the book calls the file or folder
    stored_as: str
    sha256: str

    @property
    def path(self) -> Path:
        return home() / "book" / self.stored_as

    def matches(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256

    def is_stored(self) -> bool:
        with suppress(DataError):
            self.read()
            return True
        return False

    def read(self) -> bytes:
        with suppress(OSError):
            if self.matches(content := self.path.read_bytes()):
                return content
            raise DataError(
                Message(
                    "{path} is damaged. Get the book’s files again with “knn-desktop data get” "
                    "or “knn-desktop data add PATH”.",
                    path=str(self.path),
                )
            )
        raise DataError(
            Message(
                "{name} needs the book’s files. Download them with “knn-desktop data get”, "
                "or take them from a folder with “knn-desktop data add PATH”.",
                name=self.name,
            )
        )

    def store(self, content: bytes) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_save(self.path, error) from error
        with replacing(self.path) as stream:
            stream.write(content)


DATING = BookSet(
    "book-dating",
    "datingTestSet2.txt",
    "dating.csv",
    "f29e59702b884f6864949758171658b40574c845cfb8ca7753cad421d605e01d",
)
TRAINING_DIGITS = BookSet(
    "book-digits",
    "trainingDigits",
    "trainingDigits.bin",
    "09f584d3a1e432e2c00553b78093ff87693ab41047db63434a949f3bca3a3f46",
)
TEST_DIGITS = BookSet(
    "book-digits-test",
    "testDigits",
    "testDigits.bin",
    "f71abd03f7ae5a6a55994afa0858cb2b12e94b3b1b9007ec79930c642a48418a",
)
BOOK_SETS = (DATING, TRAINING_DIGITS, TEST_DIGITS)


def normal_dating(data: bytes) -> bytes:
    """Either spelling of the dating file, laid out like sample-dating.csv."""
    text = data.decode(readers.guess_encoding(data) or "ascii", "replace")
    lines = text.removeprefix("\N{BYTE ORDER MARK}").splitlines()
    rows = ([LIKINGS.get(cell, cell) for cell in line.split()] for line in lines)
    return "".join(",".join(row) + "\n" for row in (DATING_COLUMNS, *rows) if row).encode()


def normal_digits(names: Sequence[str], bitmaps: Bitmaps) -> bytes:
    records = np.empty(len(names), _DIGIT_RECORD)
    records["name"] = [name.lower().encode(errors="replace") for name in names]
    records["bitmap"] = bitmaps
    return records[np.argsort(records["name"])].tobytes()


def stored_digits(digits: BookSet) -> tuple[list[str], Bitmaps]:
    """The file names and bitmaps, in name order."""
    records = np.frombuffer(digits.read(), _DIGIT_RECORD)
    return records["name"].astype(str).tolist(), records["bitmap"].astype(np.uint64)
