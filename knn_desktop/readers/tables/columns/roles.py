"""Guessing what each column is for."""

from collections.abc import Sequence

from knn_desktop.core.progress import Progress, silent
from knn_desktop.messages import Message
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.cells.meaning import name_key
from knn_desktop.readers.tables.columns import target
from knn_desktop.readers.tables.columns.column import Column
from knn_desktop.readers.tables.columns.unused import (
    CONSTANT,
    is_called_id,
    names_people,
    side_notes,
    why_identifier,
    why_unusable,
)
from knn_desktop.readers.tables.features import NO_GROUP, ColumnUse, Kind, Role
from knn_desktop.readers.tables.notes import shortened
from knn_desktop.readers.tables.table import Table

_CHOSEN = Message("You chose it.")
_FOLDS = 10


def guess_uses(
    table: Table,
    label: str | None = None,
    ignore: Sequence[str] = (),
    use: Sequence[str] = (),
    group: str | None = None,
    progress: Progress = silent,
) -> tuple[ColumnUse, ...]:
    """A use for each column. The user's choices are names, or numbers that count from 1."""
    columns = table.columns
    chosen = _chosen_roles(table, label, ignore, use, group)
    unusable, identifiers = _why_unused(columns, progress)
    targets = [position for position, role in chosen.items() if role is Role.TARGET]
    reason, doubt = _CHOSEN, None
    if not targets:
        targets, reason, doubt = target.guess_target(columns, chosen, unusable, identifiers)
    free = [at for at in range(len(columns)) if at not in chosen and at not in targets]
    leaks = target.giveaways(columns, targets, [at for at in free if at not in unusable])
    unused = identifiers | unusable | leaks
    if Role.FEATURE not in chosen.values() and all(position in unused for position in free):
        # What is all there is to measure by was meant as a measurement.
        counters = [at for at in free if at in identifiers and columns[at].kind is Kind.NUMBER]
        counters = [at for at in counters if not is_called_id(columns[at])]
        constants = [at for at in free if unused[at] == CONSTANT]
        for position in [*leaks] or counters[-1:] or constants:
            del unused[position]
    uses = {
        at: ColumnUse(columns[at].kind, Role.UNUSED, unused[at])
        if at in unused
        else ColumnUse(columns[at].kind, Role.FEATURE, _why_feature(columns[at]))
        for at in free
    }
    for position, role in chosen.items():
        why = Message("You left it out.") if role is Role.UNUSED else _CHOSEN
        uses[position] = ColumnUse(columns[position].kind, role, why, is_chosen=True)
    for position in targets:
        is_amount = len(targets) == 1 and target.is_amount(columns[position])
        kind = Kind.NUMBER if is_amount else Kind.CATEGORY
        uses[position] = ColumnUse(kind, Role.TARGET, reason, doubt, position in chosen)
    # Leaving an id out of the distances does not make its rows independent.
    ids = [at for at in identifiers if uses[at].role is Role.UNUSED and at not in leaks]
    repeated = [at for at in ids if is_called_id(columns[at]) and _repeats(columns[at])]
    if repeated and group is None:
        why = Message("It is an id that repeats, so a test keeps its rows together.")
        uses[min(repeated, key=lambda at: _group_rank(columns[at]))] = ColumnUse(
            Kind.CATEGORY, Role.GROUP, why
        )
    return tuple(uses[position] for position in range(len(columns)))


def _group_rank(column: Column) -> tuple[bool, bool, int]:
    """A person's rows are most alike. Else the largest groups, while they can fill the folds."""
    different = column.variety[0]
    return not names_people(column), different < _FOLDS, abs(different - _FOLDS)


def _repeats(column: Column) -> bool:
    different, filled = column.variety
    return different < filled


def _chosen_roles(
    table: Table, label: str | None, ignore: Sequence[str], use: Sequence[str], group: str | None
) -> dict[int, Role]:
    roles = {find_column(table, name): Role.UNUSED for name in ignore}
    targets = [] if label is None else find_targets(table, label)
    has_group = group is not None and (group != NO_GROUP or group in table.names)
    groups = [find_column(table, str(group))] if has_group else []
    if clashes := {*targets} & {*roles, *groups}:
        wording = Message("{column} is the target, so it cannot be left out or be the group.")
        raise DataError(wording.format(column=table.names[min(clashes)]))
    roles |= {find_column(table, name): Role.FEATURE for name in use}
    return roles | dict.fromkeys(groups, Role.GROUP) | dict.fromkeys(targets, Role.TARGET)


def _why_unused(
    columns: Sequence[Column], progress: Progress
) -> tuple[dict[int, Message], dict[int, Message]]:
    """The columns that cannot serve, and those that seem only to name their rows."""
    apart = Message("It stands apart from the table, beside only a few rows.")
    unusable, identifiers = dict.fromkeys(side_notes(columns), apart), {}
    for position, column in enumerate(columns):
        progress(position / len(columns))
        if reason := unusable.get(position) or why_unusable(column):
            unusable[position] = reason
        elif reason := why_identifier(columns, position):
            identifiers[position] = reason
    return unusable, identifiers


def _why_feature(column: Column) -> Message:
    if column.declared.kind is not None:
        return Message("The file declares its type.")
    if column.is_ticks:
        return Message("It holds ticks, so an empty cell is a category of its own.")
    if column.notation.is_date:
        return Message("It holds dates, which are compared as days.")
    is_number = column.kind is Kind.NUMBER
    return Message("It holds numbers.") if is_number else Message("It holds categories.")


def find_targets(table: Table, wanted: str) -> list[int]:
    """One column, or the 0/1 columns that `first..last` names."""
    first, _, last = wanted.partition(target.SPAN)
    if wanted in table.names or not (first and last):
        return [find_column(table, wanted)]
    ends = find_column(table, first), find_column(table, last)
    return list(range(min(ends), max(ends) + 1))


def find_column(table: Table, wanted: str) -> int:
    if wanted in table.positions:
        return table.positions[wanted]
    if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= len(table.names):
        return int(wanted) - 1
    alike = [at for at, name in enumerate(table.names) if name_key(name) == name_key(wanted)]
    if len(alike) == 1:
        return alike[0]
    raise DataError(
        Message(
            "{name} has no column “{column}”. Give a number from 1 to {n}, or one of: {names}."
        ).format(
            name=table.name,
            column=shortened(wanted),
            n=len(table.names),
            names=", ".join(table.names[:30]) + (", …" if len(table.names) > 30 else ""),
        )
    )
