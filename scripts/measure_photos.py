"""Prints how often generated pictures of real pen strokes are misread, scene by scene.

python -m scripts.measure_photos STROKES.jsonl [PICTURES_A_SCENE]

A line of the file is {"label", "writer", "strokes"}. Only the first half of the writers, sorted by
id, is used: the others are kept for judging the shape matcher.
"""

import json
import sys
from pathlib import Path

import numpy as np

from knn_desktop.core.bitmaps import pack
from knn_desktop.core.classifier import Classifier
from knn_desktop.core.examples import Examples
from knn_desktop.core.pool import Pool
from knn_desktop.core.settings import Metric, Settings, Weights
from knn_desktop.core.shape_defaults import SHAPE_K, SHAPE_WEIGHTS
from knn_desktop.readers.images import ImageSet, drawing_from_bytes
from knn_desktop.storage.named import load_named
from scripts.photos import SCENES, photograph

SEED = 7
BLANK_PAGES = 10


def built_in_classifier() -> Classifier:
    digits = load_named("sample-digits")
    assert isinstance(digits, ImageSet)
    pool = Pool(Examples(digits.bitmaps, digits.labels, digits.classes), Metric.SHAPE)
    return Classifier(pool, Settings(SHAPE_K, Weights(SHAPE_WEIGHTS), Metric.SHAPE))


def main(strokes: Path, count: int = 100) -> None:
    digits = [json.loads(line) for line in strokes.read_text("utf-8").splitlines()]
    writers = sorted({digit["writer"] for digit in digits})
    digits = [digit for digit in digits if digit["writer"] in writers[: len(writers) // 2]]
    random = np.random.default_rng(SEED)
    chosen = [digits[row] for row in random.permutation(len(digits))[:count]]
    real = np.array([digit["label"] for digit in chosen])
    pages = [digit["strokes"] for digit in chosen] + [[]] * BLANK_PAGES
    classifier = built_in_classifier()
    print(f"| scene | errors in {count} | blank pages misread, of {BLANK_PAGES} |\n|---|---|---|")
    for name, scene in SCENES.items():
        files = (photograph(page, scene, random) for page in pages)
        bitmaps = pack(np.array([drawing_from_bytes(name, file) for file in files]))
        inked = bitmaps.any(axis=1)
        right = (classifier.classify(bitmaps[:count]).winners[:, 0] == real) & inked[:count]
        print(f"| {name} | {np.sum(~right)} | {inked[count:].sum()} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
