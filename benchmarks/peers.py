"""Other libraries doing the same work, each in every set-up that might be its best."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import faiss
import numpy as np
from pykdtree.kdtree import KDTree
from scipy.spatial import cKDTree
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from benchmarks.timing import Job
from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.bitmaps import SIDE, unpack
from knn_desktop.core.examples import Examples
from knn_desktop.core.parallel import CORES

Folds = Sequence[tuple[Ints, Ints]]  # training rows, tested rows
Search = Callable[[Array, int], Array]  # distances, from queries and k
Build = Callable[[Array], Search]  # from examples

# Distances are compared for this many queries of the first split.
CHECKED = 500
# Outside these, a set-up takes many times as long as the library's best.
_MOST_TREE_COLUMNS, _MOST_SCANNED_ROWS = 20, 100_000


# FAISS is several times faster by matrix products, even for few queries or columns.
faiss.cvar.distance_compute_blas_threshold = 1


class SetUp(NamedTuple):
    name: str
    run: Job
    # Each checked query's k distances, where the peer measures what we do.
    distances: Callable[[], Array] | None = None


def faiss_binary(examples: Examples, test: Examples, k: int) -> Iterator[SetUp]:
    def search(heap: bool, batch: int) -> Array:
        index = faiss.IndexBinaryFlat(SIDE * SIDE)
        index.use_heap, index.query_batch_size = heap, batch
        index.add(examples.values.view(np.uint8))
        return np.sqrt(index.search(test.values.view(np.uint8), k)[0][:CHECKED])

    for heap, batch in (True, 32), (True, 1024), (False, 32):
        run = partial(search, heap, batch)
        yield SetUp(f"{'heap' if heap else 'counting'}, batches of {batch}", run, run)


def sklearn_pixels(examples: Examples, test: Examples, k: int) -> Iterator[SetUp]:
    train, queries = (
        unpack(each.values).reshape(len(each), -1).astype(np.float32) for each in (examples, test)
    )

    model = KNeighborsClassifier(k, algorithm="brute", n_jobs=CORES)
    yield SetUp("brute, float32", lambda: model.fit(train, examples.labels).predict(queries))


def sklearn_folds(examples: Examples, folds: Folds, k: int) -> Iterator[SetUp]:
    values, labels = examples.values, examples.labels
    train, tested = folds[0]

    def distances(model: Any) -> Array:
        scaler, classifier = model.fit(values[train], labels[train])
        return np.asarray(classifier.kneighbors(scaler.transform(values[tested[:CHECKED]]))[0])

    for name, model, jobs in _pipelines(values, k):
        run = partial(cross_val_predict, model, values, labels, cv=folds, n_jobs=jobs)
        yield SetUp(name, run, partial(distances, model))


def sklearn_grid(examples: Examples, folds: Folds, last_k: int) -> Iterator[SetUp]:
    grid = {"kneighborsclassifier__n_neighbors": range(1, last_k + 1)}
    model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(algorithm="brute"))
    search = GridSearchCV(model, grid, cv=folds, n_jobs=CORES, refit=False)
    yield SetUp("brute, fits in parallel", partial(search.fit, examples.values, examples.labels))


def _pipelines(values: Array, k: int) -> Iterator[tuple[str, Any, int]]:
    def pipeline(**options: Any) -> Any:
        return make_pipeline(MinMaxScaler(), KNeighborsClassifier(k, **options))

    if len(values) <= _MOST_SCANNED_ROWS:
        yield "brute, threads", pipeline(algorithm="brute", n_jobs=CORES), 1
        yield "brute, folds in parallel", pipeline(algorithm="brute"), CORES
    if values.shape[1] <= _MOST_TREE_COLUMNS:
        yield "kd_tree, folds in parallel", pipeline(algorithm="kd_tree"), CORES


def bare_searches(examples: Examples, folds: Folds, k: int) -> Iterator[SetUp]:
    """Index and search alone: splitting and scaling are done beforehand, and nobody votes."""
    scaled = []
    for train, tested in folds:
        scaler = MinMaxScaler().fit(examples.values[train])
        rows = scaler.transform(examples.values).astype(np.float32)
        scaled.append((rows[train], rows[tested]))

    def search(build: Build, rows: Array, queries: Array) -> Array:
        return build(rows)(queries, k)

    def run(build: Build, at_once: int) -> None:
        with ThreadPoolExecutor(at_once) as threads:
            list(threads.map(lambda split: search(build, *split), scaled))

    rows, columns = examples.values.shape
    for name, build in searches(columns, 2, columns <= _MOST_TREE_COLUMNS):
        first_fold = partial(search, build, scaled[0][0], scaled[0][1][:CHECKED])
        if name != "FAISS":
            # A tree is built on one core only.
            yield SetUp(f"{name}, folds in parallel", partial(run, build, CORES), first_fold)
        elif rows <= _MOST_SCANNED_ROWS:
            yield SetUp(name, partial(run, build, 1), first_fold)


def searches(columns: int, power: int, with_trees: bool) -> Iterator[tuple[str, Build]]:
    """Exact searches by Euclidean distance (`power` 2) or Manhattan (1)."""
    yield "FAISS", partial(_faiss_flat, power)
    if with_trees:
        yield "cKDTree", partial(_ckdtree, power)
    if with_trees and power == 2 and columns < 128:
        for leaf in 16, 64:
            yield f"pykdtree {leaf}", partial(_pykdtree, leaf)


def _faiss_flat(power: int, examples: Array) -> Search:
    metric = faiss.METRIC_L2 if power == 2 else faiss.METRIC_L1
    return lambda queries, k: faiss.knn(queries, examples, k, metric)[0] ** (1 / power)


def _pykdtree(leaf: int, examples: Array) -> Search:
    tree = KDTree(examples, leaf)
    return lambda queries, k: tree.query(queries, k)[0]


def _ckdtree(power: int, examples: Array) -> Search:
    tree = cKDTree(examples, 32, balanced_tree=False, compact_nodes=False)
    return lambda queries, k: tree.query(queries, k, p=power)[0]
