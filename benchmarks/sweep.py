"""Ten folds on tables of random shapes and kinds, beside the peers, with the worst ratio first.

python -m benchmarks sweep [--seed N] [--tables N]
"""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from threadpoolctl import threadpool_limits

from benchmarks import peers, sets
from benchmarks.features import load_kernels
from benchmarks.timing import shown, turn
from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.examples import Examples
from knn_desktop.core.parallel import CORES
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.settings import Metric, Settings, Split
from knn_desktop.core.splits import held_out_rows
from knn_desktop.core.testing import evaluate

K, FOLDS = 5, 10
TARGETS = {"scikit-learn": 3, "bare search": 1.5, "forest": 3}
METRICS = Metric.EUCLIDEAN, Metric.MANHATTAN, Metric.LEARNED
# The program's own limit; and beyond the second, a single tree of a forest takes too long.
_MOST_CELLS, _MOST_FOREST_CELLS = 50_000_000, 1_000_000
_FOREST_TREES, _TIMED_TREES = 100, 2
_ENOUGH_SECONDS, _WHOLE_SECONDS = 0.15, 2.0

# Learns from a fold's training rows, and returns what answers its first so many tested rows.
Fit = Callable[[], Callable[[int], object]]


class Table(NamedTuple):
    rows: int
    columns: int
    kind: str
    metric: Metric
    is_amount: bool

    def __str__(self) -> str:
        task = "amounts" if self.is_amount else "classes"
        return f"{self.rows:,} × {self.columns}, {self.kind}, {self.metric.value}, {task}"


class Line(NamedTuple):
    margin: float  # the least of its ratios, each as a share of its target
    text: str


def random_tables(count: int, random: np.random.Generator) -> Iterator[Table]:
    """Rows and columns are spread evenly over their logarithms."""
    row_steps, column_steps = (
        (random.permutation(count) + random.random(count)) / count for _ in "rc"
    )
    for number in range(count):
        metric, columns = METRICS[number % 3], round(2 * 100 ** column_steps[number])
        cells = _MOST_FOREST_CELLS if metric is Metric.LEARNED else _MOST_CELLS
        rows = min(1_000 * 500 ** row_steps[number], cells / columns)
        kind = str(random.choice(sets.KINDS))
        yield Table(int(float(f"{rows:.2g}")), columns, kind, metric, random.random() < 0.5)


def _seconds(job: Callable[[], Any]) -> tuple[float, Any]:
    """A very short job is repeated, and its best time taken."""
    runs: list[float] = []
    while sum(runs) < 0.03:
        started = time.perf_counter()
        result = job()
        runs.append(time.perf_counter() - started)
    return min(runs), result


def _one_fold(fit: Fit, tested: int) -> tuple[float, float]:
    """The seconds to learn, and to answer all tested rows as judged from enough of them."""
    learning, answer = _seconds(fit)
    count = min(32, tested)
    while (seconds := _seconds(partial(answer, count))[0]) < _ENOUGH_SECONDS and count < tested:
        count = min(4 * count, tested)
    return learning, seconds * tested / count


def _ours(examples: Examples, settings: Settings, tested: Ints) -> tuple[float, bool]:
    """The seconds of ten folds, and whether they are an estimate."""
    once, points = _seconds(partial(Points, examples, settings.metric))
    folds = iter(held_out_rows(examples, Split())[0][::-1] * 1_000)

    def fit() -> Callable[[int], object]:
        rows = next(folds)
        predictor = Predictor(points, settings, rows)
        predictor.predict_rows(rows[:200])
        return lambda count: predictor.predict_rows(rows[:count])

    # Learning a distance takes one core, and this estimate leaves the others idle.
    estimate = once + FOLDS * sum(_one_fold(fit, len(tested)))
    if estimate > _WHOLE_SECONDS * (CORES if settings.metric is Metric.LEARNED else 1):
        return estimate, True
    return turn(partial(evaluate, examples, settings, Split())), False


def _peers(table: Table, examples: Examples, tested: Ints) -> dict[str, tuple[float, str]]:
    """Each peer's best time and set-up. It runs on one core, and its time is shared among all."""
    scale = 0.5**0.5 if table.metric is Metric.EUCLIDEAN else 0.5
    values = sets.one_hot(examples, scale)
    train, queries = np.delete(values, tested, axis=0), values[tested]
    targets = np.delete(examples.targets, tested)

    def learner(model: Any) -> Callable[[int], object]:
        model.fit(train, targets)
        return lambda count: model.predict(queries[:count])

    def total(fit: Fit) -> float:
        with threadpool_limits(1):
            return FOLDS * sum(_one_fold(fit, len(tested))) / CORES

    if table.metric is Metric.LEARNED:
        forest = RandomForestRegressor if table.is_amount else RandomForestClassifier
        trees = _FOREST_TREES if values.size < 30_000 else _TIMED_TREES
        return {"forest": (total(partial(learner, forest(trees))) * _FOREST_TREES / trees, "")}

    power = 2 if table.metric is Metric.EUCLIDEAN else 1
    # On larger wide tables, a tree takes longer to build than a whole scan or this sweep.
    with_trees = table.columns <= 20 or (table.kind == "correlated" and values.size <= 5_000_000)
    neighbours = KNeighborsRegressor if table.is_amount else KNeighborsClassifier
    pipelines = []
    for algorithm in ["brute", "kd_tree"][: 1 + with_trees]:
        model = make_pipeline(MinMaxScaler(), neighbours(K, algorithm=algorithm, p=power))
        pipelines.append((total(partial(learner, model)), algorithm))

    def searcher(build: peers.Build, rows: Array, asked: Array) -> Callable[[int], object]:
        search = build(rows)
        return lambda count: search(asked[:count], K)

    narrow = train.astype(np.float32), queries.astype(np.float32)
    searches = [
        (total(partial(searcher, build, *narrow)), name)
        for name, build in peers.searches(values.shape[1], power, with_trees)
    ]
    return {"scikit-learn": min(pipelines), "bare search": min(searches)}


def measure(table: Table, seed: int) -> Line:
    examples = sets.varied(table.rows, table.columns, table.kind, table.is_amount, seed)
    tested = held_out_rows(examples, Split())[0][0]
    settings = Settings(None if table.metric is Metric.LEARNED else K, metric=table.metric)
    ours, is_estimate = _ours(examples, settings, tested)
    theirs = _peers(table, examples, tested)
    cells, margins = [str(table), "≈ " * is_estimate + shown(ours)], []
    for peer, target in TARGETS.items():
        cells.append("")
        if peer in theirs:
            seconds, set_up = theirs[peer]
            margins.append(seconds / ours / target)
            ratio = f"{seconds / ours:.1f}×"
            cells[-1] = f"{ratio if margins[-1] >= 1 else f'**{ratio}**'} {set_up}".strip()
    return Line(min(margins), f"| {' | '.join(cells)} |")


def main(count: int, seed: int | None) -> bool:
    """Print the table, and say whether every target was met."""
    seed = int(np.random.default_rng().integers(10**6)) if seed is None else seed
    load_kernels()
    tables = random_tables(count, np.random.default_rng(seed))
    lines = sorted(measure(table, seed) for table in tables)
    missed = sum(line.margin < 1 for line in lines)
    print(f"Seed {seed}: {missed} of {count} tables miss a target, in bold.", end=" ")
    print(
        f"The median is {statistics.median(line.margin for line in lines):.1f} times its target.\n"
    )
    print("| table | ours |", *(f"{peer} ({target}×) |" for peer, target in TARGETS.items()))
    print("|---" * 5 + "|", *(line.text for line in lines), sep="\n")
    return not missed
