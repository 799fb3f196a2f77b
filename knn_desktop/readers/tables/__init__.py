"""Other people's tables: their formats, layout, cells and columns.

The functions named here load on first use, which keeps pyarrow off the start-up path.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from knn_desktop.readers.tables.archive import read_table_in, write_table
    from knn_desktop.readers.tables.arrow import release_memory
    from knn_desktop.readers.tables.columns.building import build_table_set
    from knn_desktop.readers.tables.columns.matching import read_rows
    from knn_desktop.readers.tables.columns.roles import find_column, find_targets, guess_uses
    from knn_desktop.readers.tables.reading import read_pasted, read_table
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        homes = (
            "reading",
            "columns.roles",
            "columns.building",
            "columns.matching",
            "archive",
            "arrow",
        )
        modules = (import_module(f"{__name__}.{home}") for home in homes)
        return next(getattr(module, name) for module in modules if hasattr(module, name))


__all__ = [
    "build_table_set",
    "find_column",
    "find_targets",
    "guess_uses",
    "read_pasted",
    "read_rows",
    "read_table",
    "read_table_in",
    "release_memory",
    "write_table",
]
