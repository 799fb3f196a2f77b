"""The column types and roles in the header of Orange's files."""

import re

from knn_desktop.readers.tables.features import Kind, Role
from knn_desktop.readers.tables.raw_table import Declared, Record

_TYPES = {
    **dict.fromkeys(("c", "continuous", "t", "time"), Declared(Kind.NUMBER)),
    **dict.fromkeys(("d", "discrete"), Declared(Kind.CATEGORY)),
    **dict.fromkeys(("s", "string", "text"), Declared(Kind.CATEGORY, Role.UNUSED)),
    "": Declared(),
}
_FLAGS = {
    **dict.fromkeys(("c", "class"), Role.TARGET),
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), Role.UNUSED),
}
_PREFIXED = re.compile(r"([cmi]?)([CDTS]?)#(.+)")


def declaration_rows(head: list[Record]) -> tuple[tuple[Declared, ...], int]:
    """What a three-line header declares, and how many of these records it takes up."""
    if len(head) < 3:
        return (), 0
    (_, names), (types_line, types), (flags_line, flags) = head[:3]
    # A discrete column may list its values in place of its type.
    types = ["d" if " " in kind else kind for kind in types]
    has_flags = flags_line == types_line + 1
    roles = [
        [word for word in re.split(r"(?<!\\) +", cell) if word and "=" not in word] * has_flags
        for cell in flags
    ]
    if not all(kind in _TYPES for kind in types) or any(
        set(words) - set(_FLAGS) for words in roles
    ):
        return (), 0
    # Rows of one-letter categories can pass for types and flags, but fill every cell.
    if all(roles) or not any(kind in _TYPES for kind in head[1][1] if kind) or not any(names):
        return (), 0
    declared = (
        Declared(_TYPES[kind].kind, _FLAGS[words[0]] if words else _TYPES[kind].role)
        for kind, words in zip(types, roles, strict=True)
    )
    return tuple(declared), 2 + has_flags


def prefixed_names(names: list[str]) -> tuple[list[str], tuple[Declared, ...]]:
    """The names and declarations of a one-line header such as `C#length, cD#species`."""
    bare, declared = [], []
    for name in names:
        found = _PREFIXED.fullmatch(name)
        role, kind, rest = found.groups() if found and name[0] != "#" else ("", "", name)
        typed = _TYPES[kind.lower()]
        bare.append(rest)
        declared.append(Declared(typed.kind, _FLAGS.get(role, typed.role)))
    return bare, tuple(declared)
