"""Finding written characters in photos, scans and screenshots.

A file is decoded, its ink is told from the paper and cleared of ruling, and the marks are sorted
into lines and grouped into characters. Only `page` imports without Pillow and SciPy.
"""
