"""Dates in their usual spellings, as day numbers."""

import re
from datetime import datetime, timedelta

from knn_desktop.datasets.tables.cells import plain, show_number

# Day 0 of spreadsheets, so that a date and its serial number are the same value.
EPOCH = datetime(1899, 12, 30)
_DAY = timedelta(days=1)

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    spelling: month
    for month, name in enumerate(_MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}
_TIME = (
    r"(?:(?:t|,? )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|(?P<sign>[+-])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?)?"
)
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DAY_OF_MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_SPELLINGS = [
    re.compile(date + _TIME)
    for date in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<then>\d\d?)(?P=mark){_YEAR}",
        rf"{_DAY_OF_MONTH}[- /]?(?P<month>[a-z]{{3,9}})\.?,?[- /]?{_YEAR}",
        rf"(?P<month>[a-z]{{3,9}})\.? {_DAY_OF_MONTH},? {_YEAR}",
    )
]
_BARE_ORDER = next(spelling for spelling in _SPELLINGS if "first" in spelling.groupindex)


def parse_date(text: str, day_first: bool | None = None) -> float | None:
    """The day number. With `day_first` unknown, only a date that reads one way has one."""
    lowered = plain(text).lower()
    match = next(filter(None, (spelling.fullmatch(lowered) for spelling in _SPELLINGS)), None)
    if match is None:
        return None
    parts = match.groupdict()
    if "first" not in parts:
        return _day_number(parts, parts["month"], parts["day"])
    by_day = _day_number(parts, parts["then"], parts["first"])
    by_month = _day_number(parts, parts["first"], parts["then"])
    if day_first is not None:
        return by_day if day_first else by_month
    readings = {by_day, by_month} - {None}
    return readings.pop() if len(readings) == 1 else None


def has_bare_order(text: str) -> bool:
    """Whether it is spelled like 01/02/2024, where only the numbers can show which is the day."""
    return _BARE_ORDER.fullmatch(plain(text).lower()) is not None


def is_date(text: str) -> bool:
    return parse_date(text, True) is not None or parse_date(text, False) is not None


def show_date(day: float) -> str:
    try:
        moment = EPOCH + timedelta(seconds=round(day * _DAY.total_seconds()))
    except OverflowError:
        return show_number(day)
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def _day_number(parts: dict[str, str], month: str, day: str) -> float | None:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 69 else 1900
    hour = int(parts["hour"] or 0)
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    try:
        moment = datetime(
            year, _MONTHS.get(month) or int(month), int(day), hour, int(parts["minute"] or 0)
        )
    except ValueError:
        return None
    zone = timedelta(hours=int(parts["hours"] or 0), minutes=int(parts["minutes"] or 0))
    seconds = timedelta(seconds=float(parts["second"] or 0))
    return (moment - EPOCH + seconds + (zone if parts["sign"] == "-" else -zone)) / _DAY
