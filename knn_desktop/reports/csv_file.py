"""CSV files that open right in a spreadsheet and again here."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

from knn_desktop.core.progress import Progress, silent
from knn_desktop.readers.tables.cells.meaning import FORMULA
from knn_desktop.storage.saving import replacing

_CELLS_AT_ONCE = 20_000
_SIGNED_NUMBER = r"[-+](?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
# In cells that are joined with a NUL before and after each: the start of one that needs a guard.
_RISKY = re.compile(rf"\0(?=[-+=@'\s])(?!{_SIGNED_NUMBER}\0)")


def write_csv(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    total: int,
    progress: Progress = silent,
) -> None:
    """Write all of the file or nothing. `total` is the number of rows, for the progress."""
    remaining = chain([header], rows)
    batch_size = max(1, _CELLS_AT_ONCE // max(1, len(header)))
    done = 0
    with replacing(path) as stream:
        # Without this mark, Excel reads the file in the system's old code page.
        stream.write(codecs.BOM_UTF8)
        while batch := list(islice(remaining, batch_size)):
            if _needs_guards("\0".join(chain.from_iterable(batch))):
                batch = [[_guarded(cell) for cell in row] for row in batch]
            text = io.StringIO()
            csv.writer(text).writerows(batch)
            stream.write(text.getvalue().encode(errors="replace"))
            done += len(batch)
            progress(min(1.0, done / (total + 1)))


def _needs_guards(cells: str) -> bool:
    return _RISKY.search(f"\0{cells}\0") is not None


def _guarded(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    bare = cell.lstrip()
    return f"'{bare}" if FORMULA.match(bare) and _needs_guards(bare) else cell
