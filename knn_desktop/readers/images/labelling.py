"""Which class a file in a folder belongs to: its name says so, or its folder does."""

import re
import unicodedata
from collections.abc import Sequence

from knn_desktop.core.progress import Progress, silent
from knn_desktop.messages import Message, Note
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images.folders import Member

_LABEL_N = re.compile(r"(.+?)_\d|(.)_")
_AFTER_PREFIX = re.compile(r"[^\W\d_]{2,}_([^_]+)_\d")
_DATE = re.compile(r"(19|20)\d\d-?[01]\d-?[0-3]\d")
_PART = re.compile(
    r"(?<![a-z])(train(ing)?|test(ing|s)?|val(id(ation)?)?)(digits|set|data|images)?(?![a-z])"
    r"|训练|测试|验证",
    re.IGNORECASE,
)
# What cameras and programs call their files; IMG_0042.jpg is not of the class IMG.
_NOT_LABELS = {"img", "image", "dsc", "dscn", "pxl", "photo", "scan", "screenshot", "微信图片"}


def label_in_name(name: str) -> str | None:
    match = _LABEL_N.match(name)
    label = match and (match[1] or match[2])
    is_label = label and label.lower() not in _NOT_LABELS and not _DATE.fullmatch(label)
    return label if is_label else None


def parts_of(files: Sequence[Member]) -> tuple[str, ...]:
    """The folders that split the files into training and test, the training one first."""
    found = set()
    for folder in {file.folder for file in files}:
        steps = folder.split("/")
        # The innermost one, because the folder around both may be called train_test.
        depths = [depth for depth, step in enumerate(steps, 1) if _PART.search(step)]
        if depths:
            found.add("/".join(steps[: depths[-1]]))

    def training_first(folder: str) -> tuple[bool, str]:
        return not re.search("train|训练", folder.rpartition("/")[2].lower()), folder

    return tuple(sorted(found, key=training_first))


def labels_of(files: Sequence[Member], progress: Progress = silent) -> tuple[list[str], list[Note]]:
    by_name, folders = [], []
    for file in files:
        by_name.append(label_in_name(file.name))
        folders.append(file.folder)
        progress(0.0)
    if len(set(by_name)) == 1 and by_name[0]:
        # In digit_0_1.png and digit_7_1.png, the word that all share is not the class.
        inner = [found and found[1] for found in map(_AFTER_PREFIX.match, (f.name for f in files))]
        if all(inner) and len(set(inner)) > 1 and len(set(folders)) == 1:
            by_name = inner
    class_folders = {folder: _class_of(folder) for folder in set(folders)}
    by_folder = [class_folders[folder] for folder in folders]
    use_folders = _folders_are_classes(by_name, by_folder)
    labels = []
    for file, label in zip(files, by_folder if use_folders else by_name, strict=True):
        if label is None:
            raise DataError(
                Message(
                    "{name} has no class. Name every file like 7_1.png, with the class first, "
                    "or put every file in a folder named after its class.",
                    name=file.id,
                )
            )
        # macOS spells accented file names in pieces.
        labels.append(unicodedata.normalize("NFC", label))
    notes = []
    if use_folders and all(by_name) and by_name != by_folder:
        notes.append(Note(Message("The classes are the names of the folders, not of the files.")))
    elif (
        not use_folders
        and len({*by_folder} - {None}) > 1
        and by_name != by_folder
        and len(labels[0]) > 1
    ):
        wording = Message(
            "The classes come from the names of the files, such as “{label}” in {name}, and not "
            "from the folders. To use the folders, name the files 1.png, 2.png and so on."
        )
        notes.append(Note(wording.format(label=labels[0], name=files[0].id)))
    if len(set(labels)) == 1 < len(labels):
        notes.append(Note(Message("Every image has the same class: {label}.", label=labels[0])))
    return labels, notes


def _class_of(folder: str) -> str | None:
    name = folder.rpartition("/")[2]
    return name if name and not _PART.search(name) else None


def _folders_are_classes(by_name: list[str | None], by_folder: list[str | None]) -> bool:
    folders = {folder for folder in by_folder if folder}
    if not folders or (all(by_name) and not all(by_folder)):
        return False
    if all(len(folder) == 1 for folder in folders):
        # One folder called 1 that holds several labels is a batch, not a class.
        return len(folders) > 1 or len(set(by_name)) == 1 or not all(by_name)
    if len(folders) == 1:
        return False
    # Folders that each mix several labels are writers or batches.
    pairs = {(folder, name) for folder, name in zip(by_folder, by_name, strict=True) if name}
    return len(pairs) <= len(folders) or 2 * by_name.count(None) > len(by_name)
