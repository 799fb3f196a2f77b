import gzip
import struct

import numpy as np
import pytest

from knn_desktop.core.bitmaps import unpack
from knn_desktop.core.grey import to_bitmaps
from knn_desktop.readers import images
from knn_desktop.readers.errors import DataError
from tests.images import encoded, idx_of, write_folder

PIXELS = np.random.default_rng(0).integers(0, 256, (3, 28, 20), np.uint8)
IMAGES, LABELS = idx_of(PIXELS), idx_of(np.array([10, 2, 10], np.uint8))


@pytest.mark.parametrize(
    "files",
    [
        {"a-images-idx3-ubyte": IMAGES, "a-labels-idx1-ubyte": LABELS},
        {"a-images-idx3-ubyte.gz": gzip.compress(IMAGES), "a-labels.idx1-ubyte": LABELS},
        {"A-IMAGES.idx3-ubyte": IMAGES, "a-labels-idx1-ubyte.gz": gzip.compress(LABELS)},
        {"images.gz": IMAGES, "labels.gz": LABELS},
    ],
)
def test_the_labels_are_found_beside_the_images(tmp_path, files):
    path = write_folder(tmp_path, files) / next(iter(files))
    found = images.read_images(path)
    assert images.holds_images(path)
    assert (found.bitmaps == to_bitmaps(PIXELS)).all()
    assert (found.classes, found.labels.tolist()) == (("2", "10"), [1, 0, 1])


def test_only_examples_need_labels(tmp_path):
    path = write_folder(tmp_path, {"a-images-idx3-ubyte": IMAGES}) / "a-images-idx3-ubyte"
    assert images.read_queries(path)[0] == ["1", "2", "3"]
    with pytest.raises(DataError, match="Put a-labels-idx1-ubyte in the same folder"):
        images.read_images(path)
    with pytest.raises(DataError, match="Open the images file itself"):
        images.read_images(tmp_path)


@pytest.mark.parametrize(
    ("pixels", "labels", "message"),
    [
        (IMAGES[:-1], LABELS, "images is cut short"),
        (IMAGES + b"x", LABELS, "images is longer"),
        (gzip.compress(IMAGES)[:-6], LABELS, "unpack .*images"),
        (IMAGES, idx_of(np.zeros(2, np.uint8)), "has 2 labels, but images has 3"),
        (LABELS, LABELS, "holds only labels"),
        (IMAGES[:4] + struct.pack(">III", 200_001, 28, 28), LABELS, "200,000 images"),
        (IMAGES[:4] + struct.pack(">III", 3, 9000, 9000), LABELS, "50 megapixels"),
        (gzip.compress(IMAGES[:4] + struct.pack(">III", 60_000, 99, 99)), LABELS, "500 MB"),
    ],
    ids=range(8),
)
def test_refusals(tmp_path, pixels, labels, message):
    write_folder(tmp_path, {"images": pixels, "labels": labels})
    with pytest.raises(DataError, match=message):
        images.read_images(tmp_path / "images")


def test_an_mnist_digit_saved_as_a_picture_gives_what_idx_gives(reference):
    path = reference / "mnist/t10k-images-idx3-ubyte.gz"
    pixels = np.frombuffer(gzip.decompress(path.read_bytes())[16:], np.uint8).reshape(-1, 28, 28)
    found = images.read_images(path)
    assert [found.classes[label] for label in found.labels[:5]] == list("72104")
    for digit, grid in zip(pixels[:300], unpack(found.bitmaps), strict=False):
        for saved in (digit, 255 - digit):
            assert (images.drawing_from_bytes("a.png", encoded(saved)) == grid).all()


@pytest.mark.parametrize("prefix", ["emnist-digits", "EMNIST_letters", "my-emnist"])
def test_emnist_comes_upright(tmp_path, prefix):
    name = f"{prefix}-images-idx3-ubyte"
    files = {name: idx_of(PIXELS.transpose(0, 2, 1)), f"{prefix}-labels-idx1-ubyte": LABELS}
    found = images.read_images(write_folder(tmp_path, files) / name)
    assert (found.bitmaps == to_bitmaps(PIXELS)).all()


def test_a_long_file_keeps_its_order(tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (300, 128, 128), np.uint8)
    pixels[np.arange(128) > np.arange(300)[:, None] % 120] = 0
    files = {"images": idx_of(pixels), "labels": idx_of(np.zeros(300, np.uint8))}
    found = images.read_images(write_folder(tmp_path, files) / "images")
    assert (found.bitmaps == to_bitmaps(pixels)).all()
