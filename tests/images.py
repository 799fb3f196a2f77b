"""Builders of image files, shared by the tests of the readers."""

import io
import random
import struct
import zipfile

import numpy as np
from PIL import Image


def random_grid(seed):
    """Random ink inside a blank border."""
    return np.pad(np.random.default_rng(seed).random((30, 30)) < 0.3, 1)


def text_of(grid):
    return "".join("".join(str(int(cell)) for cell in row) + "\n" for row in grid).encode()


def encoded(picture, kind="PNG", **options):
    file = io.BytesIO()
    (picture if isinstance(picture, Image.Image) else Image.fromarray(picture)).save(
        file, kind, **options
    )
    return file.getvalue()


def png_of(grid):
    return encoded(np.where(grid, 0, 255).astype(np.uint8))


def idx_of(array):
    return struct.pack(f">2xBB{array.ndim}I", 8, array.ndim, *array.shape) + array.tobytes()


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def write_zip(path, files):
    path = path.with_suffix(".zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def damaged_copies(data, count):
    """The data with bytes changed, dropped, added or cut off, often near its start or end."""
    dice = random.Random(len(data))
    for _ in range(count):
        copy = bytearray(data)
        for _ in range(dice.randint(1, 3)):
            distance = dice.randrange(dice.choice((40, 200, len(data)))) % (len(copy) + 1)
            place = dice.choice((distance, len(copy) - distance))
            removed, added = dice.choice(((1, 1), (1, 1), (4, 4), (5, 0), (0, 5), (len(copy), 0)))
            copy[place : place + removed] = dice.randbytes(added)
        yield bytes(copy)
