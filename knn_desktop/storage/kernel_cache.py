"""Where numba keeps compiled kernels between runs.

numba alone notices a change only in a kernel's own file, and loads damaged machine code as it is.
So each version of the source has a folder of its own, and each file of code has a checksum.
"""

import atexit
import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path

from knn_desktop.storage.locations import home

# Names a folder to use in place of the one in the data folder.
FOLDER_VARIABLE = "KNN_DESKTOP_KERNELS"
# Two installations may share a data folder.
_VERSIONS_KEPT = 3
_CORE = Path(__file__).resolve().parents[1] / "core"


def use_kernel_cache(source: Path = _CORE) -> None:
    """Call before numba is imported. Where nothing can be written, every run compiles afresh."""
    os.environ.pop("NUMBA_CACHE_DIR", None)
    base = Path(os.environ.get(FOLDER_VARIABLE) or home() / "kernels").absolute()
    code = b"\0".join(path.read_bytes() for path in sorted(source.rglob("*.py")))
    folder = base / f"source-{_checksum(code)}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "last-used").touch()
        _discard_damaged(folder)
        os.environ["NUMBA_CACHE_DIR"] = str(folder)
        atexit.register(_record_checksums, folder)
        marks = sorted(base.glob("source-*/last-used"), key=lambda mark: mark.stat().st_mtime)
        for mark in marks[:-_VERSIONS_KEPT]:
            shutil.rmtree(mark.parent, ignore_errors=True)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _discard_damaged(folder: Path) -> None:
    for record in folder.glob("*/*.sum"):
        code = record.with_suffix(".nbc")
        # Another run may be discarding the same files.
        with suppress(FileNotFoundError):
            if not code.exists() or record.read_bytes() != _checksum(code.read_bytes()).encode():
                code.unlink(missing_ok=True)
                record.unlink()


def _record_checksums(folder: Path) -> None:
    with suppress(OSError):
        for code in folder.glob("*/*.nbc"):
            record = code.with_suffix(".sum")
            if not record.exists():
                record.write_bytes(_checksum(code.read_bytes()).encode())
