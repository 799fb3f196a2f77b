"""Which encoding some text is in."""

import locale

from charset_normalizer import CharsetMatch, from_bytes

_UNICODE = ["utf_8", "utf_16", "utf_32"]
# Short text fits most code pages, so only a few are candidates.
_CODE_PAGES = ["gb18030", "gb2312", "cp1252"]
# Signs and digits make a table look far more garbled than the prose that the library expects.
_MOST_GARBLED = 100.0


def guess_encoding(data: bytes, likely: str | None = None) -> str | None:
    """`likely` is the encoding of a related file. No other code page is then considered."""
    is_known = likely and not likely.startswith("utf")
    pages = [str(likely)] if is_known else [*_CODE_PAGES, locale.getencoding()]
    candidates = _UNICODE + pages + ["utf_16_le"] * (b"\0" in data)
    matches = from_bytes(data, cp_isolation=candidates, threshold=_MOST_GARBLED)
    best = min(matches, key=_rank, default=None)
    return best.encoding.replace("_", "-").replace("gb2312", "gb18030") if best else None


def _rank(match: CharsetMatch) -> tuple[bool, bool]:
    """Other text is hardly ever valid UTF-8, and `°C` or `año` is more likely than rare Chinese."""
    charsets = match.could_be_from_charset
    return "utf_8" not in charsets, charsets == ["gb18030"]
