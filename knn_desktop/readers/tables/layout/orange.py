"""The column types and roles in Orange's headers of three lines, two lines or one."""

import re

from knn_desktop.readers.tables.cells.meaning import any_number
from knn_desktop.readers.tables.features import Kind, Role
from knn_desktop.readers.tables.raw_table import Declared, Record

_TYPES = {
    **dict.fromkeys(("c", "continuous", "numeric", "n", "t", "time"), Declared(Kind.NUMBER)),
    **dict.fromkeys(("d", "discrete", "categorical"), Declared(Kind.CATEGORY)),
    **dict.fromkeys(("s", "string", "text"), Declared(Kind.CATEGORY, Role.UNUSED)),
    "": Declared(),
}
_FLAGS = {
    **dict.fromkeys(("c", "class"), Role.TARGET),
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), Role.UNUSED),
}
# A flag and a type in two letters, such as `cD`.
_SHORT = re.compile(r"[cmiw]?[CDTS]?|[CDTS][cmiw]")


def declaration_rows(head: list[Record]) -> tuple[tuple[Declared, ...], int]:
    """What a header of two or three lines declares, and how many of these records it takes up."""
    if len(head) < 3 or not any(head[0][1]):
        return (), 0
    (types_line, stated), (flags_line, below) = head[1:3]
    if all(map(_SHORT.fullmatch, stated)):
        # One-letter categories can pass for types, but not in a column of numbers.
        pairs = zip(stated, below, strict=True)
        if any(kind and any_number(text) is not None for kind, text in pairs):
            return tuple(map(_short_form, stated)), 2
    # A discrete column may list its values in place of its type.
    types = ["d" if " " in kind else kind for kind in stated]
    has_flags = flags_line == types_line + 1
    roles = [
        [word for word in re.split(r"(?<!\\) +", cell) if word and "=" not in word] * has_flags
        for cell in below
    ]
    if not ({*types} <= {*_TYPES} and all({*words} <= {*_FLAGS} for words in roles)):
        return (), 0
    # Rows of one-letter categories can pass for types and flags, but fill every cell.
    if all(roles) or not any(kind in _TYPES for kind in stated if kind):
        return (), 0
    return tuple(map(_declared, types, ("".join(words[:1]) for words in roles))), 2 + has_flags


def prefixed_names(names: list[str]) -> tuple[list[str], tuple[Declared, ...]]:
    """The names and declarations of a one-line header such as `C#length, cD#species`."""
    bare, declared = [], []
    for name in names:
        prefix, _, rest = name.partition("#")
        is_prefixed = prefix and rest and _SHORT.fullmatch(prefix)
        bare.append(rest if is_prefixed else name)
        declared.append(_short_form(prefix) if is_prefixed else Declared())
    return bare, tuple(declared)


def _short_form(letters: str) -> Declared:
    return _declared(letters.strip("cmiw").lower(), letters.strip("CDTS"))


def _declared(kind: str, flag: str) -> Declared:
    return Declared(_TYPES[kind].kind, _FLAGS.get(flag, _TYPES[kind].role))
