"""The command line that repeats a test."""

import os
import shlex
import subprocess

import numpy as np

from knn_desktop.core.settings import Metric, SplitKind
from knn_desktop.readers.tables.features import NO_GROUP, ReadOptions, Role
from knn_desktop.workspace.dataset import ImageData, TableData
from knn_desktop.workspace.opening import ColumnChoices, chosen_uses
from knn_desktop.workspace.testing import TestRun

# Stands for a pasted table, which has to be saved before a command can read it.
PASTED_FILE = "pasted.tsv"
SEPARATOR_NAMES = {"tab": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def repeating_command(run: TestRun) -> str:
    data, settings, split = run.data, run.result.settings, run.result.split
    words, test = ["knn-desktop", "evaluate"], run.tested.source
    if isinstance(data, ImageData):
        first, *others = (each.source.location for each in data.parts or (data,))
        words += [first, *(f"--add={location}" for location in others)]
    else:
        words += [
            data.source.location or PASTED_FILE,
            *_reading_words(data.source.options, "--"),
            *_column_words(data),
        ]
    words += {
        SplitKind.FOLDS: ["--folds", str(split.folds)],
        SplitKind.BLOCKS: ["--blocks", str(split.folds)],
        SplitKind.HOLDOUT: ["--holdout", str(split.fraction)],
        SplitKind.FIRST: ["--first", str(split.fraction)],
        SplitKind.LEAVE_ONE_OUT: ["--leave-one-out"],
        # Saved work holds its own test set.
        SplitKind.TEST: []
        if test.member
        else ["--test", test.location, *_reading_words(test.options, "--input-")],
    }[split.kind]
    words += ["--k", str(settings.k or "auto"), "--metric", settings.metric]
    if settings.metric is not Metric.LEARNED:
        words += ["--weights", settings.weights]
        words += ["--scale", settings.scale] if isinstance(data, TableData) else []
    given = {"positive": settings.positive, "threshold": settings.threshold}
    words += [f"--{name}={value}" for name, value in given.items() if value is not None]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _reading_words(options: ReadOptions, start: str) -> list[str]:
    names = {mark: name for name, mark in SEPARATOR_NAMES.items()}
    given = {
        "encoding": options.encoding,
        "separator": names.get(options.separator or "", options.separator),
        "decimal": options.decimal,
        "header": {True: "yes", False: "no", None: None}[options.header],
        "sheet": options.sheet,
    }
    words = [f"{start}{name}={value}" for name, value in given.items() if value is not None]
    words += [f"{start}keep-line={line}" for line in options.keep_lines]
    return words if options.merge_spellings else [*words, f"{start}keep-spellings"]


def _column_words(data: TableData) -> list[str]:
    """The target, and whatever differs from the guesses that follow from it."""
    table, rows = data.table, data.rows
    if table is None:
        return []
    # Saved work brings choices of its own, so there nothing is left to the guess.
    is_saved = bool(data.source.member)
    words, group = [f"--label={rows.label_name}"], rows.group_name or NO_GROUP
    guesses = chosen_uses(table, ColumnChoices(rows.label_name))
    pairs = zip(table.names, guesses, strict=True)
    if rows.group_name or is_saved or any(guess.role is Role.GROUP for _, guess in pairs):
        words.append(f"--group={group}")
        guesses = chosen_uses(table, ColumnChoices(rows.label_name, group=group))
    for name, use, guess in zip(table.names, data.uses, guesses, strict=True):
        if use.role in (Role.UNUSED, Role.FEATURE) and (is_saved or use.role is not guess.role):
            words.append(f"--{'ignore' if use.role is Role.UNUSED else 'use'}={name}")
        if use.role is Role.FEATURE and (is_saved or use.kind is not guess.kind):
            words.append(f"--{use.kind}={name}")
    words += ["--task", "amount" if data.is_amount else "class"]
    present = [rows.row_numbers, *([rows.unlabelled.row_numbers] if rows.unlabelled else [])]
    absent = np.setdiff1d(np.arange(1, table.rows + 1), np.concatenate(present), True)
    return [*words, *(f"--skip-row={row}" for row in absent.tolist())]
