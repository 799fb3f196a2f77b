"""The learned distance beside a default random forest, LightGBM and scikit-learn's kNN.

python -m benchmarks.forest [--seeds N] [--set tuning|check]

All get the same five folds of the same tables, as this program reads them. A table's score is
its error rate plus 0.01, or its RMSE, over the forest's; a set's is their geometric mean.
"""

import argparse
import time
from collections.abc import Callable, Iterator

import numpy as np
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn import datasets
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks.sets import REFERENCE
from knn_desktop.core.arrays import Array
from knn_desktop.core.examples import Examples
from knn_desktop.core.parallel import CORES
from knn_desktop.core.settings import Metric, Settings, Split
from knn_desktop.core.splits import held_out_rows
from knn_desktop.core.testing import evaluate
from knn_desktop.storage.kernel_cache import use_kernel_cache
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.opening import ColumnChoices, open_table

SPLIT, LEARNED = Split(folds=5), Settings(metric=Metric.LEARNED)
# For classes, and for amounts.
PEERS = {
    "forest": (
        RandomForestClassifier(random_state=0, n_jobs=CORES),
        RandomForestRegressor(random_state=0, n_jobs=CORES),
    ),
    "LightGBM": (
        LGBMClassifier(verbose=-1, n_jobs=CORES),
        LGBMRegressor(verbose=-1, n_jobs=CORES),
    ),
    "kNN": (KNeighborsClassifier(n_jobs=CORES), KNeighborsRegressor(n_jobs=CORES)),
}
METHODS = ("ours", *PEERS)
CHECK_FILES = (
    *("iris.data", "wine.data", "breast-cancer-wisconsin.data", "seeds_dataset.txt", "telco.csv"),
    *("Social_Network_Ads.csv", "mammography.csv", "semeion.data", "occupancy.txt"),
    *("car+evaluation.zip", "penguins.json", "insurance.csv", "student-mat.csv"),
)
Tables = Iterator[tuple[str, Examples]]


def tuning_tables() -> Tables:
    """The method's constants were chosen on these."""
    for task in ("class", "amount"):
        for path in sorted((REFERENCE / "accuracy" / task).glob("*.csv")):
            yield (
                path.stem,
                open_table(Source(str(path)), ColumnChoices("target", task=task)).examples,
            )


def check_tables() -> Tables:
    """Nothing is to be tuned on these."""
    for name in CHECK_FILES:
        yield name.split(".")[0], open_table(Source(str(REFERENCE / "tables" / name))).examples
    yield "wdbc", _table(*datasets.load_breast_cancer(return_X_y=True))
    yield "digits", _table(*datasets.load_digits(return_X_y=True))
    yield "diabetes", _table(*datasets.load_diabetes(return_X_y=True, scaled=False))
    yield "generated friedman1", _table(*datasets.make_friedman1(1_000, noise=1, random_state=0))
    yield "generated friedman2", _table(*datasets.make_friedman2(500, noise=100, random_state=0))
    yield "generated friedman3", _table(*datasets.make_friedman3(500, noise=0.1, random_state=0))
    clusters = datasets.make_classification(1_500, 40, n_informative=6, random_state=0)
    yield "generated clusters", _table(*clusters)
    random = np.random.default_rng(0)
    values = random.normal(size=(1_500, 10))
    yield "generated parity", _table(values, values[:, :3].prod(axis=1) > 0)
    turned = values[:, :6] @ np.linalg.qr(random.normal(size=(6, 6)))[0]
    yield "generated rotated xor", _table(values, turned[:, 0] * turned[:, 1] > 0)
    yield "generated rotated wave", _table(values, np.sin(2 * turned[:, 0]) + turned[:, 1] ** 2 / 2)
    logs = values[:, :5] @ [0.6, 0.5, -0.4, 0.3, 0.2] + random.normal(size=1_500) / 5
    yield "generated product", _table(np.exp(values / 2), np.exp(logs))


def _table(values: Array, targets: Array) -> Examples:
    if targets.dtype.kind == "f":
        return Examples.of_amounts(values, targets)
    names, labels = np.unique(targets, return_inverse=True)
    return Examples(values, labels.astype(np.int32), tuple(map(str, names)))


def peer_answers(name: str, examples: Examples) -> tuple[Array, float]:
    """With the seconds spent in the peer itself: preparing its columns is not counted."""
    scaling = [StandardScaler()] if name == "kNN" else []
    columns = make_column_transformer(
        (
            make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), *scaling),
            ~examples.is_category,
        ),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), examples.is_category),
    )
    model, answers, seconds = PEERS[name][examples.is_amount], np.empty_like(examples.targets), 0.0
    for tested in held_out_rows(examples, SPLIT)[0]:
        training = columns.fit_transform(np.delete(examples.values, tested, axis=0))
        queries = columns.transform(examples.values[tested])
        started = time.perf_counter()
        answers[tested] = model.fit(training, np.delete(examples.targets, tested)).predict(queries)
        seconds += time.perf_counter() - started
    return answers, seconds


def measure(examples: Examples) -> tuple[list[float], list[float], float]:
    """Each method's loss and seconds, and how many real values our ranges held."""
    started = time.perf_counter()
    result = evaluate(examples, LEARNED, SPLIT)
    losses, times = [result.scores.error], [time.perf_counter() - started]
    for name in PEERS:
        answers, seconds = peer_answers(name, examples)
        misses = answers - examples.targets
        losses.append(np.sqrt(np.mean(misses**2)) if examples.is_amount else np.mean(misses != 0))
        times.append(seconds)
    if examples.is_amount:
        return losses, times, result.scores.coverage
    return [loss + 0.01 for loss in losses], times, np.nan


def report(title: str, tables: Callable[[], Tables], seeds: int) -> None:
    def line(name: str, figures: Array, rest: str = "") -> None:
        print(f"{name:26}", *(f"{figure:9.3f}" for figure in figures), rest, flush=True)

    print(f"\n{title:26}", *(f"{method:>9}" for method in METHODS), " coverage")
    scores: dict[bool, list[Array]] = {False: [], True: []}
    coverages, seconds = [], np.zeros(len(METHODS))
    for name, examples in tables():
        # Another order of the rows deals other folds.
        orders = (np.random.default_rng(seed).permutation(len(examples)) for seed in range(seeds))
        losses, times, held = map(
            np.array, zip(*(measure(examples.take(rows)) for rows in orders), strict=True)
        )
        logs = np.log(losses / losses[:, [METHODS.index("forest")]])
        scores[examples.is_amount].append(logs)
        coverages += [held.mean()] * examples.is_amount
        seconds += times.mean(axis=0)
        line(name, np.exp(logs.mean(axis=0)), f"{held.mean():9.1%}" * examples.is_amount)
    for is_amount, kind in enumerate(("classes", "amounts")):
        by_seed = np.mean(scores[bool(is_amount)], axis=0)
        rest = f"{np.mean(coverages):9.1%}" if is_amount else " " * 9
        rest += "  ours by seed: " + " ".join(f"{score:.3f}" for score in np.exp(by_seed[:, 0]))
        line(f"{len(scores[bool(is_amount)])} tables of {kind}", np.exp(by_seed.mean(axis=0)), rest)
    line("seconds", seconds)
    line("of the forest's time", seconds / seconds[METHODS.index("forest")])


def main() -> None:
    sets = {"tuning": tuning_tables, "check": check_tables}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1, help="how many deals of the folds")
    parser.add_argument("--set", choices=sets, help="only this set of tables")
    arguments = parser.parse_args()
    use_kernel_cache()
    # Kernels are compiled or loaded before anything is timed.
    values, amounts = datasets.make_friedman1(5_000, random_state=0)
    for targets in (amounts, amounts > 14):
        measure(_table(values, targets))
    for title in [arguments.set] if arguments.set else sets:
        report(f"{title} set", sets[title], arguments.seeds)


if __name__ == "__main__":
    main()
