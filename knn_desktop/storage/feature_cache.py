"""Shape features kept on disk, so that later launches need not compute them again."""

import hashlib
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from knn_desktop.core import shapes
from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.readers.errors import DataError
from knn_desktop.storage.locations import home
from knn_desktop.storage.saving import replacing

# Smaller sets are described about as fast as a file is written.
MIN_IMAGES = 1_000
MAX_CACHE_BYTES = 300_000_000
_CHECKSUM_BYTES = 4

Features = NDArray[np.uint8]


def shape_features(sets: Sequence[Bitmaps], progress: Progress = silent) -> Features:
    """What `shapes.describe` gives, for the sets one after another.

    Each set has a file of its own, so teaching one drawing does not describe the others again.
    A damaged or unwritable cache only costs time.
    """
    total, done = sum(map(len, sets)), 0
    features = np.empty((total, shapes.FEATURES), np.uint8)
    for bitmaps in sets:
        rows = features[done : done + len(bitmaps)]
        step = part(progress, done / total, (done := done + len(bitmaps)) / total)
        digest = hashlib.sha256(np.ascontiguousarray(bitmaps).data).hexdigest()
        path = home() / "cache" / f"shapes-{shapes.VERSION}-{digest[:32]}.bin"
        if not _load(path, rows):
            rows[:] = shapes.describe(bitmaps, step)
            if len(rows) >= MIN_IMAGES and rows.nbytes < MAX_CACHE_BYTES:
                with suppress(OSError, DataError):
                    _store(path, rows)
        step(1.0)
    return features


def _checksum(features: Features) -> bytes:
    return zlib.crc32(features.data).to_bytes(_CHECKSUM_BYTES)


def _load(path: Path, features: Features) -> bool:
    """Read a file straight into `features`, and say whether it was whole."""
    try:
        with path.open("rb") as stream:
            stream.readinto(features.data)
            whole = stream.read() == _checksum(features)
    except OSError:
        return False
    with suppress(OSError):
        path.touch()  # marks it as recently used
    return whole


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
