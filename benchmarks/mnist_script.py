"""What someone would write instead of `knn-desktop evaluate TRAIN --test TEST --metric pixels`."""

import gzip
import sys
from pathlib import Path

import faiss
import numpy as np


def read(path: str) -> tuple[np.ndarray, np.ndarray]:
    labels = path.replace("images-idx3", "labels-idx1")
    pixels, classes = (gzip.decompress(Path(name).read_bytes()) for name in (path, labels))
    ink = np.frombuffer(pixels, np.uint8, offset=16).reshape(-1, 784) > 100
    # FAISS is fastest on whole 64-bit words.
    bits = np.pad(np.packbits(ink, axis=1), ((0, 0), (0, 30)))
    return bits, np.frombuffer(classes, np.uint8, offset=8)


(examples, labels), (queries, real) = map(read, sys.argv[1:])
index = faiss.IndexBinaryFlat(1024)
index.add(examples)
first, second, third = labels[index.search(queries, 3)[1]].T
print((np.where(second == third, second, first) != real).sum())
