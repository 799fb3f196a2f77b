"""Each piece of work, our way of doing it, and the peers that it is held against."""

import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks import peers, sets
from benchmarks.peers import SetUp
from benchmarks.timing import Job
from knn_desktop.core.arrays import Array
from knn_desktop.core.evaluation import Evaluation
from knn_desktop.core.examples import Examples
from knn_desktop.core.settings import (
    BOOK_K,
    CURVE_K,
    Metric,
    Settings,
    Split,
    SplitKind,
    image_defaults,
)
from knn_desktop.core.splits import held_out_rows
from knn_desktop.core.testing import evaluate

TABLE_K = 5


class Peer(NamedTuple):
    name: str
    target: float  # the least that its time divided by ours should be
    set_ups: Iterable[SetUp]


class Race(NamedTuple):
    ours: Job
    peers: list[Peer]


def our_distances(result: Evaluation) -> Array:
    """The k distances of the queries that the peers are checked on."""
    cases = np.flatnonzero(result.round_of == 0)[: peers.CHECKED]
    answers = result.revisit(cases[0])[0].answers(result.tested.values[result.rows[cases]])
    return np.array([answer.distances[: result.k] for answer in answers])


def _images(paths: tuple[Path, ...], metric: Metric) -> Race:
    examples, test = sets.images(paths)
    ours = partial(evaluate, examples, image_defaults(metric), Split(SplitKind.TEST), test)
    if metric is Metric.SHAPE:
        plain = peers.sklearn_pixels(examples, test, BOOK_K)
        return Race(ours, [Peer("scikit-learn on pixels", 2, plain)])
    binary = peers.faiss_binary(examples, test, BOOK_K)
    return Race(ours, [Peer("FAISS IndexBinaryFlat", 2, binary)])


def _our_folds(examples: Examples) -> peers.Folds:
    everyone = np.arange(len(examples))
    return [(np.delete(everyone, rows), rows) for rows in held_out_rows(examples, Split())[0]]


def _ten_folds(examples: Examples) -> Race:
    work = examples, _our_folds(examples), TABLE_K
    return Race(
        partial(evaluate, examples, Settings(TABLE_K), Split()),
        [
            Peer("scikit-learn pipeline", 3, peers.sklearn_folds(*work)),
            Peer("fastest bare search", 1.5, peers.bare_searches(*work)),
        ],
    )


def _curve(examples: Examples) -> Race:
    return Race(
        partial(evaluate, examples, Settings(TABLE_K), Split(), curve=True),
        [Peer("GridSearchCV", 25, peers.sklearn_grid(examples, _our_folds(examples), CURVE_K))],
    )


def _python(*arguments: object) -> Job:
    command = [sys.executable, *map(str, arguments)]
    return partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)


def _script(name: str, *arguments: object) -> list[SetUp]:
    return [SetUp(name, _python(Path(__file__).with_name(name), *arguments))]


def _table_command(path: Path) -> Race:
    return Race(
        _python("-m", "knn_desktop", "evaluate", path, "--k", TABLE_K, "--scale", "minmax"),
        [Peer("pandas + scikit-learn", 2, _script("table_script.py", path))],
    )


def _pixels_command() -> Race:
    train, test = sets.MNIST
    return Race(
        _python("-m", "knn_desktop", "evaluate", train, "--test", test, "--metric", "pixels"),
        [Peer("gzip + FAISS", 1, _script("mnist_script.py", train, test))],
    )


def _opening(path: Path, **options: object) -> Race:
    read = SetUp("C engine", partial(pd.read_csv, path, **options))
    return Race(partial(sets.table, path), [Peer("pandas.read_csv", 1 / 3, [read])])


def races(scratch: Path) -> dict[str, Callable[[], Race]]:
    csv = partial(sets.generated_csv, scratch, 1_000_000)
    return {
        "pixels, the book's 1,934 × 946": lambda: _images(sets.BOOK, Metric.PIXELS),
        "pixels, MNIST 60,000 × 10,000": lambda: _images(sets.MNIST, Metric.PIXELS),
        "shape, MNIST, features included": lambda: _images(sets.MNIST, Metric.SHAPE),
        "ten folds, letter-recognition": lambda: _ten_folds(sets.table(sets.LETTER)),
        "ten folds, Skin": lambda: _ten_folds(sets.table(sets.SKIN)),
        "error for k = 1 to 25, letter-recognition": lambda: _curve(sets.table(sets.LETTER)),
        "whole command, Skin": lambda: _table_command(sets.SKIN),
        "whole command, MNIST's IDX files": _pixels_command,
        "whole command, MNIST as a CSV": lambda: _table_command(sets.mnist_csv(scratch)),
        "opening 1,000,000 rows of numbers": lambda: _opening(csv()),
        "opening them with text, dates and blanks": lambda: _opening(csv(mixed=True)),
    }
