"""Errors of shape matching beside the pixel method, and how often drawings are flagged as unlike.

python -m benchmarks.accuracy
"""

import json
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.scribbles import KINDS, scribbles
from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.settings import Metric, Settings, Split, SplitKind, Weights, image_defaults
from knn_desktop.core.shapes.novelty import Novelty
from knn_desktop.core.testing import evaluate
from knn_desktop.readers.images import ImageSet, read_images
from knn_desktop.storage.named import load_named
from scripts.handwriting import draw

SHAPE = image_defaults(Metric.SHAPE)
PIXELS = Settings(3, Weights.UNIFORM, Metric.PIXELS)
# In order of id. The writers before these were used for tuning.
REPORTED_WRITERS = slice(15, None)
TAUGHT_PER_DIGIT = 4
SCRIBBLES_OF_A_KIND = 500


def stylus_drawings(reference: Path, writers: slice = REPORTED_WRITERS) -> Examples:
    """These writers' strokes: anywhere on the grid, 14 to 28 cells across, brush 2 to 4."""
    lines = (reference / "strokes" / "pendigits-train.jsonl").read_text("utf-8").splitlines()
    digits = [json.loads(line) for line in lines]
    chosen = sorted({digit["writer"] for digit in digits})[writers]
    digits = [digit for digit in digits if digit["writer"] in chosen]
    random = np.random.default_rng(0)
    grids = [
        draw(
            [np.array(stroke, np.float64) for stroke in digit["strokes"] if stroke],
            size=random.uniform(14, 28),
            width=int(random.integers(2, 5)),
            random=random,
        )
        for digit in digits
    ]
    labels = np.array([digit["label"] for digit in digits], np.int32)
    return Examples(pack(np.array(grids)), labels, tuple("0123456789"))


def one_hand(reference: Path) -> Examples:
    """A few drawings of each digit by the first writer, as someone might teach them."""
    drawn = stylus_drawings(reference, slice(1))
    rows = np.concatenate([np.flatnonzero(drawn.labels == d)[:TAUGHT_PER_DIGIT] for d in range(10)])
    return Examples(drawn.values[rows], drawn.labels[rows], drawn.classes)


def book(reference: Path) -> tuple[Examples, Examples]:
    return _read(reference / "book" / "digits.zip", "trainingDigits", "testDigits")


def mnist(reference: Path) -> tuple[Examples, Examples]:
    return _read(reference / "mnist", "train-images-idx3-ubyte.gz", "t10k-images-idx3-ubyte.gz")


def errors(examples: Examples, test: Examples, settings: Settings) -> int:
    return evaluate(examples, settings, Split(SplitKind.TEST), test).scores.errors


def unlike_rate(examples: Examples) -> Callable[[Bitmaps], float]:
    """A function that gives the share of some drawings flagged as unlike these examples."""
    pool = Points(examples, Metric.SHAPE)
    model = Predictor(pool, SHAPE)
    novelty = Novelty.of(examples.values, examples.labels, pool.space.points)
    return lambda bitmaps: float(novelty.unlike(bitmaps, model.predict(bitmaps).nearest).mean())


def _read(folder: Path, training: str, test: str) -> tuple[Examples, Examples]:
    return _examples(read_images(folder / training)), _examples(read_images(folder / test))


def _examples(images: ImageSet) -> Examples:
    return Examples(images.bitmaps, images.labels, images.classes)


def _print_row(name: str, *cells: str) -> None:
    print(f"{name:30}" + "".join(f"{cell:>18}" for cell in cells))


def main() -> None:
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    reference = Path(os.environ.get("KNN_DESKTOP_REFERENCE_DATA", default))
    sample = load_named("sample-digits")
    assert isinstance(sample, ImageSet)
    built_in, drawings = _examples(sample), stylus_drawings(reference)
    (book_training, book_test), (mnist_training, mnist_test) = book(reference), mnist(reference)

    _print_row("Errors", "tested", "pixels", "shape")
    for name, examples, test in [
        ("built-in -> stylus drawings", built_in, drawings),
        ("book's training -> its test", book_training, book_test),
        ("MNIST training -> its test", mnist_training, mnist_test),
    ]:
        counts = (errors(examples, test, settings) for settings in (PIXELS, SHAPE))
        _print_row(name, str(len(test)), *(f"{n} ({n / len(test):.2%})" for n in counts))

    with_book = Examples(
        np.vstack([built_in.values, book_training.values]),
        np.concatenate([built_in.labels, book_training.labels]),
        built_in.classes,
    )
    columns = {
        "built-in": built_in,
        "built-in + book's": with_book,
        "book's": book_training,
        "MNIST": mnist_training,
        "one hand": one_hand(reference),
    }
    rates = [unlike_rate(examples) for examples in columns.values()]
    print()
    _print_row("Flagged as unlike", *columns)
    for name, bitmaps in {
        "stylus drawings": drawings.values,
        "book's test": book_test.values,
        "MNIST test": mnist_test.values,
        **{kind: scribbles(kind, SCRIBBLES_OF_A_KIND, seed=1) for kind in KINDS},
    }.items():
        _print_row(name, *(f"{rate(bitmaps):.1%}" for rate in rates))


if __name__ == "__main__":
    main()
