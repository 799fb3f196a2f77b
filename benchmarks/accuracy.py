"""How well shapes are matched, pictures are read and taught symbols are told apart.

python -m benchmarks.accuracy [errors] [unlike] [symbols] [pictures] [scenes]
"""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.scribbles import KINDS, scribbles
from knn_desktop.core.arrays import Bitmaps, Mask
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.brush import trail
from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.settings import Metric, Settings, Split, SplitKind, Weights, image_defaults
from knn_desktop.core.shapes.novelty import Novelty
from knn_desktop.core.testing import evaluate
from knn_desktop.readers.images import ImageSet, read_images
from knn_desktop.storage.kernel_cache import use_kernel_cache
from knn_desktop.storage.named import load_named
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.handwriting import (
    Writing,
    open_page,
    page_from_bytes,
    page_from_strip,
    read_text,
)
from knn_desktop.workspace.model import Model, fit
from knn_desktop.workspace.opening import open_images
from scripts.handwriting import Strokes, draw
from scripts.photos import SCENES, Scene, compose, photograph
from scripts.symbols import SYMBOL_SETS, write_symbol

SHAPE = image_defaults(Metric.SHAPE)
PIXELS = Settings(3, Weights.UNIFORM, Metric.PIXELS)
# In order of id. The writers before these were used for tuning.
REPORTED_WRITERS = slice(15, None)
TAUGHT_PER_DIGIT = 4
SCRIBBLES_OF_A_KIND = 500


class Digit(NamedTuple):
    writer: int
    label: int
    strokes: Strokes


def stylus_digits(reference: Path, writers: slice = REPORTED_WRITERS) -> list[Digit]:
    lines = (reference / "strokes" / "pendigits-train.jsonl").read_text("utf-8").splitlines()
    digits = [
        Digit(
            each["writer"], each["label"], [np.array(x, np.float64) for x in each["strokes"] if x]
        )
        for each in map(json.loads, lines)
    ]
    chosen = sorted({digit.writer for digit in digits})[writers]
    return [digit for digit in digits if digit.writer in chosen]


def stylus_drawings(reference: Path, writers: slice = REPORTED_WRITERS) -> Examples:
    """These writers' strokes: anywhere on the grid, 14 to 28 cells across, brush 2 to 4."""
    digits = stylus_digits(reference, writers)
    random = np.random.default_rng(0)
    grids = [
        draw(digit.strokes, random.uniform(14, 28), int(random.integers(2, 5)), random)
        for digit in digits
    ]
    labels = np.array([digit.label for digit in digits], np.int32)
    return Examples(pack(np.array(grids)), labels, tuple("0123456789"))


def numbers(
    digits: list[Digit], count: int, rows: int, columns: int
) -> Iterator[tuple[str, list[list[Strokes]]]]:
    """Random texts, each in one writer's strokes."""
    random = np.random.default_rng(0)
    for _ in range(count):
        writer = digits[random.integers(len(digits))].writer
        hand = [digit for digit in digits if digit.writer == writer]
        lines = [[hand[n] for n in row] for row in random.integers(len(hand), size=(rows, columns))]
        text = "\n".join("".join(str(digit.label) for digit in line) for line in lines)
        yield text, [[digit.strokes for digit in line] for line in lines]


def symbols(skeletons: dict[str, str], each: int, random: np.random.Generator) -> Examples:
    grids = [write_symbol(skeleton, random) for skeleton in skeletons.values() for _ in range(each)]
    labels = np.arange(len(skeletons), dtype=np.int32).repeat(each)
    return Examples(pack(np.array(grids)), labels, tuple(skeletons))


def on_strip(line: list[Strokes], random: np.random.Generator) -> Mask:
    cells = np.zeros((64, 400), np.bool_)
    for stroke in compose([line], 0.12, Scene(slope=0), random):
        cells |= trail(stroke * 36 + (30, 32), 3, cells.shape)
    return cells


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


def _built_in() -> Examples:
    sample = load_named("sample-digits")
    assert isinstance(sample, ImageSet)
    return _examples(sample)


def _model() -> Model:
    return fit(open_images(Source("sample-digits")), SHAPE)


def print_errors(reference: Path) -> None:
    _print_row("Errors", "tested", "pixels", "shape")
    for name, examples, test in [
        ("built-in -> stylus drawings", _built_in(), stylus_drawings(reference)),
        ("book's training -> its test", *book(reference)),
        ("MNIST training -> its test", *mnist(reference)),
    ]:
        counts = (errors(examples, test, settings) for settings in (PIXELS, SHAPE))
        _print_row(name, str(len(test)), *(f"{n} ({n / len(test):.2%})" for n in counts))


def print_unlike(reference: Path) -> None:
    built_in, drawings = _built_in(), stylus_drawings(reference)
    (book_training, book_test), (mnist_training, mnist_test) = book(reference), mnist(reference)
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
    _print_row("Flagged as unlike", *columns)
    for name, bitmaps in {
        "stylus drawings": drawings.values,
        "book's test": book_test.values,
        "MNIST test": mnist_test.values,
        **{kind: scribbles(kind, SCRIBBLES_OF_A_KIND, seed=1) for kind in KINDS},
    }.items():
        _print_row(name, *(f"{rate(bitmaps):.1%}" for rate in rates))


def print_symbols(reference: Path) -> None:
    _print_row("Symbols wrong / unlike", *(f"{each} taught of each" for each in (1, 3, 5)))
    random = np.random.default_rng(0)
    for name, skeletons in SYMBOL_SETS.items():
        cells = []
        for each in (1, 3, 5):
            rates = []
            for _ in range(20):
                taught, test = symbols(skeletons, each, random), symbols(skeletons, 10, random)
                wrong = errors(taught, test, SHAPE) / len(test)
                rates.append((wrong, unlike_rate(taught)(test.values)))
            cells.append("{:.1%} / {:.1%}".format(*np.mean(rates, axis=0)))
        _print_row(name, *cells)


def print_pictures(reference: Path) -> None:
    model, digits, random = _model(), stylus_digits(reference), np.random.default_rng(0)

    def score(name: str, read: list[tuple[str, Writing]]) -> None:
        wrong = [writing for text, writing in read if writing.text != text]
        marked = sum(any(each.doubtful for each in writing.characters) for writing in wrong)
        blank = sum(not writing.lines for writing in wrong)
        _print_row(name, f"{len(read) - len(wrong)} of {len(read)}", str(marked), str(blank))

    _print_row("Pictures", "wholly right", "wrong but marked", "blank")
    painted = sorted(reference.glob("pictures/painted/*/*"))
    score("painted*", [(path.parent.name, read_text(model, open_page(path))) for path in painted])
    photos = {path.stem.replace("_", "\n"): path for path in reference.glob("pictures/numbers/*")}
    score("numbers*", [(text, read_text(model, open_page(path))) for text, path in photos.items()])
    apart = Scene(size=(500, 160), span=(0.6, 0.8), pen=(0.04, 0.12), camera=False)
    for name, scene, length in [
        ("five digits with gaps", apart, 5),
        ("five digits that all touch", replace(apart, touching=True), 5),
        ("two digits that touch", replace(apart, touching=True), 2),
    ]:
        files = [
            (text, photograph(x, scene, random)) for text, x in numbers(digits, 500, 1, length)
        ]
        score(name, [(text, read_text(model, page_from_bytes(name, x))) for text, x in files])
    strips = [(text, on_strip(x[0], random)) for text, x in numbers(digits, 200, 1, 5)]
    start = time.process_time()
    score(
        "five digits on the strip", [(t, read_text(model, page_from_strip(x))) for t, x in strips]
    )
    print("* These also served for development.")
    print(f"A strip: {(time.process_time() - start) / len(strips) * 1000:.0f} ms of processor time")
    ((_, lines),) = numbers(digits, 1, 3, 10)
    photo = photograph(lines, Scene(size=(4000, 3000), span=(0.7, 0.9)), random)
    start = time.process_time()
    found = read_text(model, page_from_bytes("photo", photo)).characters
    print(f"12 megapixels, {len(found)} digits found: {time.process_time() - start:.2f} s of it")


def print_scenes(reference: Path) -> None:
    model, digits, random = _model(), stylus_digits(reference), np.random.default_rng(0)
    _print_row("Scenes wholly right", "one digit, of 10", "2 x 4, of 10", "blank, of 3")
    for name, scene in SCENES.items():
        cells = []
        for shape in (10, 1, 1), (10, 2, 4), (3, 0, 0):
            files = ((text, photograph(x, scene, random)) for text, x in numbers(digits, *shape))
            right = (read_text(model, page_from_bytes(name, x)).text == text for text, x in files)
            cells.append(str(sum(right)))
        _print_row(name, *cells)


def main(wanted: list[str]) -> None:
    use_kernel_cache()
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    reference = Path(os.environ.get("KNN_DESKTOP_REFERENCE_DATA", default))
    for table in print_errors, print_unlike, print_symbols, print_pictures, print_scenes:
        if not wanted or table.__name__.removeprefix("print_") in wanted:
            table(reference)
            print(flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
