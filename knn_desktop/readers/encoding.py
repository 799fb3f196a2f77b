"""Which encoding some text is in."""

import locale

import charset_normalizer

_CANDIDATES = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp1252")


def guess_encoding(data: bytes, likely: str | None = None) -> str | None:
    """Short text fits most code pages, so only a few are candidates.

    One is the system's own, or else `likely`, which is that of a related file.
    """
    candidates = [*_CANDIDATES, likely or locale.getencoding()]
    best = charset_normalizer.from_bytes(data, cp_isolation=candidates).best()
    return best.encoding if best else None
