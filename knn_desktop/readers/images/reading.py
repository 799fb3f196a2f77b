"""Sets of images from whatever the user names: a folder, a zip or one file."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from knn_desktop.core.arrays import Bitmaps, Mask
from knn_desktop.core.bitmaps import WORDS, pack
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, silent
from knn_desktop.messages import Message, Note, counted
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import drawings, idx, symbols, text
from knn_desktop.readers.images.files import HEAD_BYTES, read_head, read_whole
from knn_desktop.readers.images.folders import Member, is_folder, members
from knn_desktop.readers.images.image_set import ImageSet, labelled, numbered
from knn_desktop.readers.images.labelling import label_in_name, labels_of, parts_of
from knn_desktop.readers.limits import MAX_BYTES, check_classes, check_images
from knn_desktop.readers.tables.features import WORKBOOK_SUFFIXES

# Turns a file's id and content into its grid.
ToGrid = Callable[[str, bytes], Mask]
_SMALL_BYTES = 4096
_WORKBOOK_MEMBERS = {"[Content_Types].xml", "META-INF/manifest.xml"}


def holds_images(path: Path) -> bool:
    """Whether the path is for this package's readers rather than the table reader."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        return False
    try:
        if path.is_dir():
            return True
        if is_folder(path):
            return path.suffix.lower() == ".zip" or not path.exists() or not _is_workbook(path)
        head = read_head(path)
        return (
            drawings.is_picture(path.name, head)
            or symbols.is_symbol(path.name)
            or text.looks_like_bitmaps(head)
            or "-ubyte" in path.name.lower()
            or idx.is_idx(path)
        )
    except (DataError, OSError):
        return False


def holds_one_image(path: Path) -> bool:
    """Whether a path that `holds_images` is one drawing or picture rather than a set."""
    try:
        return not (
            is_folder(path) or idx.is_idx(path) or text.looks_like_optdigits(read_head(path))
        )
    except DataError:
        return False


def parts(path: Path) -> tuple[str, ...]:
    """The training and test folders of a folder or zip, training first. Read `path / part`."""
    if not is_folder(path):
        return ()
    with members(path) as files:
        return parts_of([file for file in files if _is_image(file)])


def read_images(path: Path, progress: Progress = silent) -> ImageSet:
    """A labelled set, to use as examples or as a test."""
    if is_folder(path):
        return _read_folder(path, progress)
    head = read_head(path)
    if idx.is_idx(path):
        labels = idx.read_idx_labels(path)
        return labelled(path.name, idx.read_idx_images(path, progress), labels)
    if text.looks_like_optdigits(head):
        bitmaps, labels, notes = text.read_optdigits(path, progress)
        return labelled(path.name, bitmaps, labels, notes=notes)
    ids, bitmaps = _read_single(path, drawings.drawing_from_bytes)
    label = label_in_name(path.name)
    if symbols.is_symbol(path.name):
        label = symbols.parse_symbol(path.name, read_whole(path))[1]
    if label is None:
        raise DataError(
            Message(
                "{name} is one image with no class. For a set of images, open a folder, a zip, "
                "an optdigits file or an IDX file.",
                name=path.name,
            )
        )
    return labelled(path.name, bitmaps, [label], ids)


def read_queries(
    path: Path, progress: Progress = silent, to_grid: ToGrid = drawings.drawing_from_bytes
) -> tuple[list[str], Bitmaps, tuple[Note, ...]]:
    """The ids and bitmaps of images to classify, which need no labels, and any notes."""
    if is_folder(path):
        with members(path, progress) as files:
            images, others = _sift(path, files, progress)
            bitmaps = read_members(images, progress, to_grid)
        return [image.id for image in images], bitmaps, _left_out(others)
    if idx.is_idx(path):
        bitmaps = idx.read_idx_images(path, progress)
    elif text.looks_like_optdigits(read_head(path)):
        bitmaps = text.read_optdigits(path, progress)[0]
    else:
        return *_read_single(path, to_grid), ()
    return numbered(len(bitmaps)), bitmaps, ()


def read_members(
    files: Sequence[Member], progress: Progress, to_grid: ToGrid = drawings.drawing_from_bytes
) -> Bitmaps:
    bitmaps = np.empty((len(files), WORDS), np.uint64)

    def read(chunk: slice) -> None:
        for row in range(chunk.start, chunk.stop):
            file = files[row]
            bitmaps[row] = pack(to_grid(file.id, _content(file)))

    first_picture = next((file for file in files if not _is_text(file)), None)
    if first_picture is None or len(first_picture.read(_SMALL_BYTES)) < _SMALL_BYTES:
        # Text and small pictures are all Python's work, which threads would only slow down.
        for row in range(len(files)):
            read(slice(row, row + 1))
            progress((row + 1) / len(files))
    else:
        run_chunks(len(files), read, 1, progress)
    return bitmaps


def _read_single(path: Path, to_grid: ToGrid) -> tuple[list[str], Bitmaps]:
    return [f"{path.absolute().parent.name}/{path.name}"], pack(
        to_grid(path.name, read_whole(path))
    )


def _read_folder(path: Path, progress: Progress) -> ImageSet:
    name = path.resolve().name
    with members(path, progress) as files:
        images, others = _sift(path, files, progress)
        labels, notes = _labels(images, progress)
        check_classes(name, len(set(labels)))
        bitmaps = read_members(images, progress)
    if len(found := parts_of(images)) > 1:
        wording = Message(
            "All the parts of {name} were read as one set. To use one, open {example}."
        )
        notes.append(Note(wording.format(name=name, example=f"{name}/{found[0]}"), found))
    notes += _left_out(others)
    return labelled(name, bitmaps, labels, [image.id for image in images], notes=notes)


def _labels(images: list[Member], progress: Progress) -> tuple[list[str], list[Note]]:
    """A symbol holds its label. Other files have theirs from their names or folders."""
    named = [image for image in images if not symbols.is_symbol(image.name)]
    from_names, notes = labels_of(named, progress)
    if len(named) == len(images):
        return from_names, notes
    labels = dict(zip((image.relative for image in named), from_names, strict=True))
    for image in images:
        if image.relative not in labels:
            labels[image.relative] = symbols.parse_symbol(image.id, _content(image))[1]
            progress(0.0)
    return [labels[image.relative] for image in images], notes


def _content(file: Member) -> bytes:
    return file.read(text.MAX_DRAWING_BYTES + 1 if _is_text(file) else MAX_BYTES)


def _left_out(ids: list[str]) -> tuple[Note, ...]:
    wording = counted(
        len(ids),
        Message("{n} file was left out: it is not a drawing or a PNG, JPEG or BMP picture."),
        Message("{n} files were left out: they are not drawings or PNG, JPEG or BMP pictures."),
    )
    return (Note(wording, tuple(ids)),) if ids else ()


def _sift(path: Path, files: list[Member], progress: Progress) -> tuple[list[Member], list[str]]:
    """The images, and the ids of the other files."""
    images, others = [], []
    for file in files:
        if _is_image(file):
            images.append(file)
        else:
            others.append(file.id)
        progress(0.0)
    check_images(path.name, len(images))
    if images:
        return images, others
    if packed := next((file for file in files if "idx3" in file.name.lower()), None):
        wording = Message("{name} holds IDX files. Open the images file itself, such as {example}.")
        raise DataError(wording.format(name=path, example=packed.name))
    raise DataError(
        Message(
            "{name} holds no drawings (such as 7_1.txt) and no PNG, JPEG or BMP pictures.",
            name=path,
        )
    )


def _is_text(file: Member) -> bool:
    return file.name.lower().endswith(".txt")


def _is_image(file: Member) -> bool:
    if _is_text(file):
        # A file named like a drawing must be one; a README beside it need not be.
        return bool(label_in_name(file.name)) or text.looks_like_bitmaps(file.read(HEAD_BYTES))
    return file.name.lower().endswith((*drawings.PICTURE_SUFFIXES, symbols.SUFFIX))


def _is_workbook(path: Path) -> bool:
    with members(path) as files:
        return any(file.relative in _WORKBOOK_MEMBERS for file in files)
