"""Dates in their usual spellings, as day numbers, and times, as hours."""

import re
from datetime import datetime, timedelta

from knn_desktop.readers.tables.cells.meaning import show_number, without_typography

# Day 0 of spreadsheets, so that a date and its serial number are the same value.
EPOCH = datetime(1899, 12, 30)
_DAY = timedelta(days=1)

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
)
_MONTHS = {
    spelling: month
    for names in _MONTH_NAMES
    for month, name in enumerate(names.split(), 1)
    for spelling in (name, name[:3], name[:4], name[:5])
    if spelling != "jui"
} | {"mrz": 3}
_TIME = (
    r"(?:(?:t|,? | at )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?"
    r"(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?)?"
)
_WEEKDAY = (
    r"(?:(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|[a-z]{3,7}tag|mittwoch"
    r"|[a-z]{3,6}di|dimanche)\.?,? )?"
)
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DAY_OF_MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_SPELLINGS = [
    re.compile(_WEEKDAY + date + _TIME)
    for date in (
        r"(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?",
        rf"(?P<first>\d\d?)(?P<mark>[-/]|\. ?)(?P<then>\d\d?)(?P=mark){_YEAR}",
        rf"{_DAY_OF_MONTH}[- /]?(?P<month>[a-zäéû]{{3,9}})\.?,?[- /]?{_YEAR}",
        rf"(?P<month>[a-z]{{3,9}})\.? {_DAY_OF_MONTH},? {_YEAR}",
    )
]
_BARE_ORDER = next(spelling for spelling in _SPELLINGS if "first" in spelling.groupindex)
# The unit of a column of times of day or durations.
CLOCK = ":"
_CLOCK = re.compile(
    r"(?P<minus>-)?(?:(?P<days>\d{1,6}) days?,? \+?)?(?P<before>[上下]午)? ?"
    r"(?P<first>\d{1,6}):(?P<then>[0-5]\d)"
    r"(?::(?P<second>[0-5]\d))?(?P<fraction>[.,]\d+)? ?(?P<half>[ap]\.?m\.?)?"
)


def parse_time(text: str, minutes_first: bool = False) -> float | None:
    """The hours in a time of day or a duration. `minutes_first` reads 28:30 as 0:28:30."""
    match = _CLOCK.fullmatch(without_typography(text).lower())
    if match is None:
        return None
    parts = [int(part) for part in match.group("first", "then", "second") if part]
    if len(parts) == 2:
        parts = [0, *parts] if minutes_first or match["fraction"] else [*parts, 0]
    hours, minutes, seconds = parts
    if half := match["half"] or match["before"]:
        hours = hours % 12 + 12 * half.startswith(("p", "下"))
    fraction = float((match["fraction"] or "0").replace(",", "."))
    clock, sign = (
        (hours * 3600 + minutes * 60 + seconds + fraction) / 3600,
        -1 if match["minus"] else 1,
    )
    # Python writes minus three hours as `-1 day, 21:00:00`.
    return sign * 24 * int(match["days"]) + clock if match["days"] else sign * clock


def show_time(hours: float) -> str:
    minutes, seconds = divmod(round(abs(hours) * 3600, 3), 60)
    clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
    return f"-{clock}" if hours < 0 else clock


def parse_date(text: str, day_first: bool | None = None) -> float | None:
    """The day number. With `day_first` unknown, only a date that reads one way has one."""
    lowered = without_typography(text).lower()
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
    if parts["mark"].startswith("."):
        # Where dates are written with points, the day comes first.
        return by_month if by_day is None else by_day
    readings = {by_day, by_month} - {None}
    return readings.pop() if len(readings) == 1 else None


def has_bare_order(text: str) -> bool:
    """Whether it is spelled like 01/02/2024, where only the numbers can show which is the day."""
    starts_with_year = text[:4].isdecimal()
    return not starts_with_year and bool(_BARE_ORDER.fullmatch(without_typography(text).lower()))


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
