"""Every feature as a job of any size. Making the job is not timed; running it is."""

import io
import json
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks import sets
from knn_desktop.cli import as_json
from knn_desktop.core.bitmaps import unpack
from knn_desktop.core.column_effects import column_effects
from knn_desktop.core.examples import Examples
from knn_desktop.core.plotting import Cloud, View, regions
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Cancelled, Progress
from knn_desktop.core.settings import Metric, Scale, Settings, Split, SplitKind, image_defaults
from knn_desktop.core.suspects import suspect_rows
from knn_desktop.core.testing import evaluate
from knn_desktop.readers.images import as_text
from knn_desktop.reports.exports import export_cases, export_predictions
from knn_desktop.reports.html_report import export_report
from knn_desktop.workspace.dataset import Dataset, Source
from knn_desktop.workspace.model import Model, fit, predict
from knn_desktop.workspace.opening import NO_CHOICES, open_source
from knn_desktop.workspace.queries import Queries, open_queries
from knn_desktop.workspace.testing import TestRun, run_test

Work = Callable[[Progress], object]
Maker = Callable[[int], Work]

USUAL, FOLDS, EACH_ROW = Settings(5), Split(), Split(SplitKind.LEAVE_ONE_OUT)
LEARNED = Settings(metric=Metric.LEARNED)
_PHOTO_PIXELS = 1200, 900


def load_kernels() -> None:
    """Those of the tree, the scan, the learning and both kinds of answer."""
    for settings in USUAL, LEARNED:
        for rows, columns, is_amount in (20_000, 2, False), (2_000, 30, True):
            evaluate(sets.varied(rows, columns, "mixed", is_amount), settings, Split(folds=2))


def _testing(
    table: Callable[[int], Examples] = sets.generated,
    settings: Settings = USUAL,
    split: Split = FOLDS,
    curve: bool = False,
) -> Maker:
    return lambda rows: partial(evaluate, table(rows), settings, split, None, curve)


def _identical(rows: int) -> Examples:
    return replace(sets.generated(rows), values=np.ones((rows, 3)))


def _categorical(rows: int) -> Examples:
    """Eight columns of six categories: hundreds of rows tie at the k-th distance."""
    values = np.random.default_rng(0).integers(6, size=(rows, 8)).astype(np.float64)
    return replace(sets.generated(rows), values=values, categorical=np.ones(8, np.bool_))


def _with_gaps(rows: int) -> Examples:
    examples = sets.generated(rows)
    examples.values[np.random.default_rng(0).random((rows, 3)) < 0.05] = np.nan
    return examples


def _mixed(rows: int, is_amount: bool = False) -> Examples:
    return sets.varied(rows, 12, "mixed", is_amount)


def _grouped(rows: int) -> Examples:
    return replace(_mixed(rows), groups=np.arange(rows) // 5)


def _of_predictor(work: Callable[[Predictor, Progress], object], rows: int) -> Work:
    return partial(work, Predictor(Points(_mixed(rows), LEARNED.metric), LEARNED))


def _playground(k: int, points: int) -> Work:
    grid = np.indices((100, 100)).reshape(2, -1).T.copy() / 16 - 3
    examples, settings = sets.generated(points, 2), Settings(min(k, points), scale=Scale.NONE)
    return lambda step: Predictor(Points(examples, settings.metric), settings).predict(grid, step)


@cache
def _mnist() -> list[Examples]:
    return sets.images(sets.MNIST)


def _digits(metric: Metric, rows: int) -> Work:
    """The test set stays whole."""
    examples, test = _mnist()
    some = replace(examples, values=examples.values[:rows], labels=examples.labels[:rows])
    return partial(evaluate, some, image_defaults(metric), Split(SplitKind.TEST), test, False)


def _picture(grid: np.ndarray, suffix: str) -> bytes:
    if suffix == "txt":
        return as_text(grid).encode()
    picture, stream = Image.fromarray(np.where(grid, 30, 230).astype(np.uint8)), io.BytesIO()
    if suffix == "png":
        picture.resize((28, 28)).save(stream, "PNG")
    else:
        picture.resize(_PHOTO_PIXELS).save(stream, "JPEG")
    return stream.getvalue()


def _opening(path: Path) -> Work:
    return partial(open_source, Source(str(path)), NO_CHOICES)


class Files:
    """The features that read or write, and the folder that they do it in."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def table(self, mixed: bool, rows: int) -> Work:
        return _opening(sets.generated_csv(self._folder, rows, mixed))

    def pictures(self, suffix: str, zipped: bool, count: int) -> Work:
        examples = _mnist()[0]
        kinds = [_picture(grid, suffix) for grid in unpack(examples.values[:100])]
        files = {f"{examples.labels[n % 100]}_{n}.{suffix}": kinds[n % 100] for n in range(count)}
        path = self._folder / f"{suffix}-{count}"
        if zipped:
            with zipfile.ZipFile(path := path.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED) as to:
                for name, content in files.items():
                    to.writestr(name, content)
        else:
            path.mkdir()
            for name, content in files.items():
                (path / name).write_bytes(content)
        return _opening(path)

    def default_test(self, rows: int) -> Work:
        """As the window runs it: with the textbook method, the curve and the stricter tests."""
        data = open_source(Source(str(sets.saved_csv(self._folder / "mixed.csv", _mixed(rows)))))
        return partial(run_test, data, data.defaults(), FOLDS, None, curve=True)

    def first_figure(self, rows: int) -> Work:
        """From the file to the first sample's result."""
        path = sets.saved_csv(
            self._folder / f"wide-{rows}.csv", sets.varied(rows, 20, "independent")
        )

        def stop(_: TestRun) -> None:
            raise Cancelled

        def work(progress: Progress) -> None:
            data = _opening(path)(progress)
            assert isinstance(data, Dataset)
            with suppress(Cancelled):
                run_test(data, data.defaults(), FOLDS, None, progress, on_partial=stop)

        return work

    def regions(self, rows: int) -> Work:
        predictor = fit(self._data(rows), USUAL).predictor
        view = View((0, 1), (-5, -5), (5, 5), (800, 600))
        return partial(regions, predictor, Cloud(predictor, (0, 1)), np.zeros(3), view, 100_000)

    def batch(self, rows: int) -> Work:
        model, queries = self._model_and_queries(rows)
        return partial(predict, model, queries)

    def batch_json(self, rows: int) -> Work:
        """What `predict --json` does once the files are read."""
        model, queries = self._model_and_queries(rows)

        def work(progress: Progress) -> str:
            batch = predict(model, queries, progress)
            answers = model.predictor.answers(queries.values, progress)
            return json.dumps(as_json.predictions(model, batch, answers))

        return work

    def cases_csv(self, rows: int) -> Work:
        return partial(export_cases, self._folder / "cases.csv", self._trial(rows))

    def answers_csv(self, rows: int) -> Work:
        model, queries = self._model_and_queries(rows)
        batches = [predict(model, queries)]
        return partial(export_predictions, self._folder / "answers.csv", model.data, batches)

    def report(self, rows: int) -> Work:
        trial = self._trial(rows)
        return lambda _: export_report(self._folder / "report.html", trial)

    def _data(self, rows: int) -> Dataset:
        return open_source(Source(str(sets.generated_csv(self._folder, rows))))

    def _trial(self, rows: int) -> TestRun:
        return run_test(self._data(rows), USUAL, FOLDS)

    def _model_and_queries(self, rows: int) -> tuple[Model, Queries]:
        """The examples stay at 100,000 rows."""
        data = self._data(100_000)
        source = Source(str(sets.generated_csv(self._folder, rows, seed=1)))
        return fit(data, USUAL), open_queries(data, source)


def features(scratch: Path) -> dict[str, tuple[int, Maker]]:
    """Each with its usual size, in rows or images."""
    files, z_score = Files(scratch), replace(USUAL, scale=Scale.ZSCORE)
    amounts = partial(_mixed, is_amount=True)
    return {
        "ten folds": (100_000, _testing()),
        "identical rows": (100_000, _testing(_identical)),
        "categories only": (10_000, _testing(_categorical)),
        "three 1,000-value categories, automatic k": (10_000, _testing(sets.tied, Settings())),
        "missing cells, z-score": (50_000, _testing(_with_gaps, z_score)),
        "k = 999": (2_000, _testing(settings=Settings(999))),
        "error curve, automatic k": (20_000, _testing(settings=Settings(), curve=True)),
        "leave one out, z-score, missing cells": (50_000, _testing(_with_gaps, z_score, EACH_ROW)),
        "100 columns": (2_000, _testing(partial(sets.generated, columns=100))),
        "amounts": (10_000, _testing(amounts)),
        "groups, automatic k": (5_000, _testing(_grouped, Settings())),
        "learned, classes": (5_000, _testing(_mixed, LEARNED)),
        "learned, amounts": (5_000, _testing(amounts, LEARNED)),
        "learned, leave one out": (2_000, _testing(_mixed, LEARNED, EACH_ROW)),
        "the window's whole default test": (5_000, files.default_test),
        "file of 20 columns to the first figure": (50_000, files.first_figure),
        "what matters": (10_000, partial(_of_predictor, column_effects)),
        "rows to check": (5_000, partial(_of_predictor, suspect_rows)),
        "regions of a plot": (100_000, files.regions),
        "10,000 grid queries, k = 5": (50, partial(_playground, 5)),
        "10,000 grid queries, k = all points": (50, partial(_playground, 500)),
        "batch prediction": (100_000, files.batch),
        "batch prediction as JSON": (5_000, files.batch_json),
        "export cases": (50_000, files.cases_csv),
        "export answers": (50_000, files.answers_csv),
        "report": (50_000, files.report),
        "open mixed CSV": (100_000, partial(files.table, True)),
        "open folder of small PNGs": (500, partial(files.pictures, "png", False)),
        "open folder of photos": (10, partial(files.pictures, "jpg", False)),
        "open zip of drawings": (5_000, partial(files.pictures, "txt", True)),
        "MNIST by pixels": (6_000, partial(_digits, Metric.PIXELS)),
        "MNIST by shape": (6_000, partial(_digits, Metric.SHAPE)),
    }
