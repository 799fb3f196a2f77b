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
    plain = peers.sklearn_pixels(examples, test, BOOK_K)
    if metric is Metric.SHAPE:
        unchecked = (set_up._replace(distances=None) for set_up in plain)
        return Race(ours, [Peer("scikit-learn on pixels", 2, unchecked)])
    binary = peers.faiss_binary(examples, test, BOOK_K)
    return Race(ours, [Peer("FAISS IndexBinaryFlat", 2, binary), Peer("scikit-learn", 15, plain)])


def _our_folds(examples: Examples) -> peers.Folds:
    everyone = np.arange(len(examples))
    return [(np.delete(everyone, rows), rows) for rows in held_out_rows(examples, Split())[0]]


def _ten_folds(examples: Examples, target: float = 3) -> Race:
    work = examples, _our_folds(examples), TABLE_K
    return Race(
        partial(evaluate, examples, Settings(TABLE_K), Split()),
        [
            Peer("scikit-learn pipeline", target, peers.sklearn_folds(*work)),
            Peer("fastest bare search", 1, peers.bare_searches(*work)),
        ],
    )


def _curve(examples: Examples) -> Race:
    return Race(
        partial(evaluate, examples, Settings(TABLE_K), Split(), curve=True),
        [Peer("GridSearchCV", 25, peers.sklearn_grid(examples, _our_folds(examples), CURVE_K))],
    )


def _command() -> Race:
    def python(*arguments: object) -> Job:
        command = [sys.executable, *map(str, arguments)]
        return partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)

    script = SetUp("skin_script.py", python(Path(__file__).with_name("skin_script.py"), sets.SKIN))
    return Race(
        python("-m", "knn_desktop", "evaluate", sets.SKIN, "--k", TABLE_K),
        [Peer("pandas + scikit-learn", 2, [script])],
    )


def _opening(path: Path, **options: object) -> Race:
    read = SetUp("C engine", partial(pd.read_csv, path, **options))
    return Race(partial(sets.table, path), [Peer("pandas.read_csv", 1 / 3, [read])])


def races(scratch: Path) -> dict[str, Callable[[], Race]]:
    return {
        "pixels-book": lambda: _images(sets.BOOK, Metric.PIXELS),
        "pixels-mnist": lambda: _images(sets.MNIST, Metric.PIXELS),
        "shape-mnist": lambda: _images(sets.MNIST, Metric.SHAPE),
        "folds-letter": lambda: _ten_folds(sets.table(sets.LETTER)),
        "folds-skin": lambda: _ten_folds(sets.table(sets.SKIN)),
        "folds-million": lambda: _ten_folds(sets.generated(1_000_000)),
        "folds-wide": lambda: _ten_folds(sets.generated(20_000, 100), target=2),
        "curve-letter": lambda: _curve(sets.table(sets.LETTER)),
        "command-skin": _command,
        "open-numbers": lambda: _opening(sets.generated_csv(scratch, 1_000_000)),
        "open-mixed": lambda: _opening(sets.generated_csv(scratch, 1_000_000, mixed=True)),
    }
