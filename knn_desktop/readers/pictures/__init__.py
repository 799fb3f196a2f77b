"""Finding written characters in photos, scans and screenshots.

A file is decoded, its ink is told from the paper and cleared of ruling, and its connected
components are sorted into lines and grouped into characters. The names in `__init__.pyi` load
Pillow and SciPy on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
