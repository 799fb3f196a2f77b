"""Other people's tables: their formats, layout, cells and columns.

The names in `__init__.pyi` load pyarrow on first use, which keeps it off the start-up path.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
