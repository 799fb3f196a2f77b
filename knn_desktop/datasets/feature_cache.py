"""Shape features kept on disk, so that later launches need not compute them again."""

import hashlib
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.progress import Progress, silent
from knn_desktop.datasets.errors import DataError
from knn_desktop.datasets.locations import home
from knn_desktop.datasets.saving import replacing

# Smaller sets are described about as fast as a file is written.
MIN_IMAGES = 1_000
MAX_CACHE_BYTES = 300_000_000
_CHECKSUM_BYTES = 4

Features = NDArray[np.uint8]


def shape_features(bitmaps: Bitmaps, progress: Progress = silent) -> Features:
    """What `shapes.describe` gives. A damaged or unwritable cache only costs time."""
    from knn_desktop.core import shapes

    if len(bitmaps) < MIN_IMAGES:
        return shapes.describe(bitmaps, progress)
    digest = hashlib.sha256(np.ascontiguousarray(bitmaps).data).hexdigest()
    path = home() / "cache" / f"shapes-{shapes.VERSION}-{digest[:32]}.bin"
    with suppress(OSError, ValueError):
        features = _load(path, len(bitmaps))
        progress(1.0)
        return features
    features = shapes.describe(bitmaps, progress)
    if features.nbytes < MAX_CACHE_BYTES:
        with suppress(OSError, DataError):
            _store(path, features)
    return features


def _checksum(features: Features) -> bytes:
    return zlib.crc32(features.data).to_bytes(_CHECKSUM_BYTES)


def _load(path: Path, count: int) -> Features:
    content = np.fromfile(path, np.uint8)
    features = content[:-_CHECKSUM_BYTES].reshape(count, -1)
    if not features.size or content[-_CHECKSUM_BYTES:].tobytes() != _checksum(features):
        raise ValueError("damaged cache file")
    with suppress(OSError):
        path.touch()  # marks it as recently used
    return features


def _store(path: Path, features: Features) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # The least recently used files make room, and with them any draft that a kill left behind.
    ours = [*path.parent.glob("shapes-*.bin"), *path.parent.glob(".*.part")]
    used = features.nbytes + _CHECKSUM_BYTES
    for file in sorted(ours, key=lambda file: file.stat().st_mtime_ns, reverse=True):
        used += file.stat().st_size
        if used > MAX_CACHE_BYTES:
            file.unlink()
    with replacing(path) as stream:
        stream.write(features.data)
        stream.write(_checksum(features))
