"""The command line that repeats a test."""

import os
import shlex
import subprocess

from knn_desktop.core.settings import Metric, SplitKind
from knn_desktop.readers.tables.features import ReadOptions, Role
from knn_desktop.workspace.dataset import ImageData, TableData
from knn_desktop.workspace.opening import ColumnChoices, chosen_uses
from knn_desktop.workspace.testing import TestRun

# Stands for a pasted table, which has to be saved before a command can read it.
PASTED_FILE = "pasted.tsv"
SEPARATOR_NAMES = {"tab": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def repeating_command(run: TestRun) -> str:
    data, settings, split = run.data, run.result.settings, run.result.split
    words = ["knn-desktop", "evaluate"]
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
        SplitKind.TEST: [
            "--test",
            run.tested.source.location,
            *_reading_words(run.tested.source.options, "--input-"),
        ],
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
    return words if options.merge_spellings else [*words, f"{start}keep-spellings"]


def _column_words(data: TableData) -> list[str]:
    """The class column, and whatever differs from the guesses that follow from it."""
    if data.table is None:
        return []
    guesses = chosen_uses(data.table, ColumnChoices(data.rows.label_name))
    words = [f"--label={data.rows.label_name}"]
    for name, use, guess in zip(data.table.names, data.uses, guesses, strict=True):
        if use.role is not guess.role:
            words.append(f"--{'ignore' if use.role is Role.UNUSED else 'use'}={name}")
        if use.kind is not guess.kind and use.role is Role.FEATURE:
            words.append(f"--{use.kind}={name}")
    return words
