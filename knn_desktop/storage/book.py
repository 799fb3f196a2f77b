"""Getting the files of Machine Learning in Action, which the program may not ship."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from knn_desktop import storage
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.messages import Message, Note
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.files import opening
from knn_desktop.readers.images.folders import is_folder, is_junk, members
from knn_desktop.readers.images.labelling import label_in_name
from knn_desktop.readers.images.reading import parts, read_members
from knn_desktop.storage.book_files import (
    BOOK_SETS,
    DATING,
    TEST_DIGITS,
    TRAINING_DIGITS,
    BookSet,
    normal_dating,
    normal_digits,
)
from knn_desktop.storage.saving import cannot_save

BOOK_URL = (
    "https://raw.githubusercontent.com/pbharrin/machinelearninginaction/"
    "6d71774805b945016a57df97c2f59d8cf2b4b1fd/Ch02/"
)
# The name, size and SHA-256 of each published file.
DOWNLOADS = (
    (DATING.source, 26_067, "f5c40a4d82cfd4153e138fce8f5d2089283190ca8f183ee6519af0c3073227e5"),
    ("digits.zip", 739_988, "9ee323365ed2894388a1579c86c1e71c9743f849867ffaa9e392aa9788e94093"),
)
# Choosing a whole disk by mistake must not start an endless search.
_SEARCH_DEPTH = 5
_SEARCH_ENTRIES = 50_000
# Several times what the dating file takes in any encoding, and what a digit folder holds.
_MAX_DATING_BYTES = 300_000
_MAX_DIGIT_FILES = 10_000
_DIGIT_FOLDERS = {each.source.lower(): each for each in (TRAINING_DIGITS, TEST_DIGITS)}


def has_book() -> bool:
    """Whether all three sets are there and undamaged."""
    return all(each.is_stored() for each in BOOK_SETS)


def missing_note() -> Note | None:
    """What to tell a user who has given only part of the book's files."""
    missing = [each.source for each in BOOK_SETS if not each.is_stored()]
    if not missing:
        return None
    wording = Message(
        "Still missing from the book’s data: {files}. Add them too, or download them."
    )
    return Note(wording.format(files=", ".join(missing)))


def download_book(progress: Progress = silent, base_url: str = BOOK_URL) -> None:
    """Fetch the files from their author. Nothing is stored until all of them have been checked."""
    total = sum(size for _, size, _ in DOWNLOADS)
    fetching, done, fetched = part(progress, 0.0, 0.9), 0, {}
    for name, size, sha256 in DOWNLOADS:
        step = part(fetching, done / total, (done + size) / total)
        fetched[name] = storage.download(f"{base_url.rstrip('/')}/{name}", size, sha256, step)
        done += size
    try:
        with TemporaryDirectory() as folder:
            for name, content in fetched.items():
                (Path(folder) / name).write_bytes(content)
            add_book(Path(folder), part(progress, 0.9, 1.0))
    except OSError as error:
        raise cannot_save(DATING.path.parent, error) from error


def add_book(path: Path, progress: Progress = silent) -> list[str]:
    """Take the book's files from a file or folder, and name the sets that are now there.

    One good copy of a set is enough. If a set has only wrong copies, nothing is stored.
    """
    found: dict[BookSet, bytes] = {}
    refusals: dict[BookSet, DataError] = {}
    for book_set, source in _candidates(path, progress):
        if book_set in found:
            continue
        step = part(progress, len(found) / len(BOOK_SETS), (len(found) + 1) / len(BOOK_SETS))
        try:
            found[book_set] = _checked_content(book_set, source, step)
            refusals.pop(book_set, None)
        except DataError as error:
            refusals.setdefault(book_set, error)
    for refusal in refusals.values():
        raise refusal
    if not found:
        raise DataError(
            Message(
                "The book’s files are not in {name}. Choose the folder that holds "
                "datingTestSet2.txt and digits.zip; the book calls it Ch02.",
                name=str(path),
            )
        )
    progress(1.0)
    for book_set, content in found.items():
        book_set.store(content)
    return [each.name for each in BOOK_SETS if each.is_stored()]


def _candidates(path: Path, progress: Progress) -> list[tuple[BookSet, Path]]:
    """What might be a copy of each set, going by the names."""
    with opening(path):
        if path.is_dir():
            places = list(_search(path.resolve(), progress))
        elif not is_folder(path):
            in_digits = _DIGIT_FOLDERS.get(path.absolute().parent.name.lower())
            return [(in_digits, path.parent) if in_digits and path.exists() else (DATING, path)]
        else:
            places = [path]
    candidates = []
    for place in places:
        if place.name.lower() in _DIGIT_FOLDERS:
            candidates.append((_DIGIT_FOLDERS[place.name.lower()], place))
        elif place.suffix.lower() == ".txt":
            candidates.append((DATING, place))
        else:
            candidates += _zipped_digits(place)
    return candidates


def _zipped_digits(archive: Path) -> list[tuple[BookSet, Path]]:
    try:
        folders = [archive / folder for folder in parts(archive)]
    except DataError:
        # Reading it raises the error again, which counts only if there is no good copy.
        return [(each, archive) for each in _DIGIT_FOLDERS.values()]
    return [
        (_DIGIT_FOLDERS[folder.name.lower()], folder)
        for folder in folders
        if folder.name.lower() in _DIGIT_FOLDERS
    ]


def _search(root: Path, progress: Progress) -> Iterator[Path]:
    """Files and folders that are named like the book's, the nearest first."""
    if root.name.lower() in _DIGIT_FOLDERS:
        yield root
        return
    waiting, looked_at = deque([(root, 1)]), 0
    while waiting and looked_at < _SEARCH_ENTRIES:
        folder, depth = waiting.popleft()
        progress(0.0)
        with suppress(OSError), os.scandir(folder) as entries:
            for entry, _ in zip(entries, range(_MAX_DIGIT_FILES), strict=False):
                looked_at += 1
                name = entry.name.lower()
                if name in _DIGIT_FOLDERS or _is_book_file(name):
                    yield Path(entry)
                elif depth < _SEARCH_DEPTH and not is_junk(name) and entry.is_dir():
                    # Chapter 6 has digit folders of the same names, with other content.
                    add = waiting.appendleft if name == "ch02" else waiting.append
                    add((Path(entry), depth + 1))


def _is_book_file(name: str) -> bool:
    # Browsers save a second copy as "digits (1).zip".
    return (name.startswith("datingtestset") and name.endswith(".txt")) or (
        name.startswith("digits") and name.endswith(".zip")
    )


def _checked_content(book_set: BookSet, source: Path, progress: Progress) -> bytes:
    if book_set is DATING:
        with opening(source), source.open("rb") as stream:
            content = normal_dating(stream.read(_MAX_DATING_BYTES))
    else:
        with members(source, progress) as files:
            digits = [file for file in files if label_in_name(file.name)][:_MAX_DIGIT_FILES]
            content = normal_digits([file.name for file in digits], read_members(digits, progress))
    if not book_set.matches(content):
        raise DataError(
            Message(
                "{name} is not the book’s {original}: its content differs. "
                "Use an unchanged copy, or download the book’s data.",
                name=str(source),
                original=book_set.source,
            )
        )
    return content
