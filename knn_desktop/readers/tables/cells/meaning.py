"""What the text of one cell means: a number as people write it, nothing, or a category."""

import re
import unicodedata

# Beyond this, the square of a difference is no longer a finite number.
LARGEST = 1e150
PERCENT = "%"
LIMIT_SIGNS = "<>≤≥"

_NOTHING = frozenset(
    {"", "?", "n/a", "n.a.", "null", "<na>", "\\n"}
    | {"(null)", "[null]", "<null>", "(blank)"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#nv", "#wert!"}
    | {"#bezug!", "#zahl!", "#valeur!", "#nom?", "#nombre!", "#error!"}
)
# As programs spell them. Na, Nan and Nat are an element and names.
_NOT_AVAILABLE = frozenset({"NA", "na", "NaN", "nan", "NAN", "NaT"})
DASHES = ("-", "--", "–", "—")
# These can be real categories, but among numbers they stand for a gap.
_NO_NUMBER = _NOTHING | {*DASHES, ".", "..", "none", "missing", "na", "nan", "nat"}

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("\u200b\ufeff\u00ad\u200e\u200f", "")
)
_CURRENCIES = "$€£¥₹₩₽"
_CURRENCY_CODES = r"USD|EUR|GBP|CHF|CAD|AUD|NZD|CNY|RMB|JPY|INR|SEK|NOK|DKK|PLN|BRL|MXN|ZAR|Rs\.?"
_CURRENCY = rf"(?:(?:(?:US|R|HK|A|C)?[{_CURRENCIES}]|{_CURRENCY_CODES}) *+)"
# The last kind is the /20 of a mark such as 11/20.
_UNIT = r"(?:[%‰°]|[^\W\d_])[^\s\d()]{0,9}[23]?|/ ?\d{1,3}"


def _number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{group} ']\d{{3}})+|(?:[{group}]\d\d)+[{group}]\d{{3}})"
    digits = rf"(?:(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?"
    return re.compile(
        rf"'?(?P<open>\()?(?:(?P<sign>[+-])(?: (?={_CURRENCY}))?)?(?P<pre>{_CURRENCY})?"
        rf"(?P<inner>-)?(?P<digits>{digits})(?P<after>-| ?D[Rr]\b)?"
        rf"(?: ?(?P<unit>{_CURRENCY}|{_UNIT}))?(?(open)\))"
    )


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_ACCOUNTING_ZERO = re.compile(rf"({_CURRENCY})-|- *+({_CURRENCY})")
# Beside a 5k, a bare 900 is not 900k.
MULTIPLES = frozenset({"k", "bn", "mio", "mio.", "tsd", "tsd.", "千", "万", "萬", "亿", "万元"})
_TO_PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
_DECIMAL = re.compile(r"(-?\d+)[.,](\d+)")
# A spreadsheet would run such a cell. Exports put an apostrophe before it; reading takes it off.
FORMULA = re.compile(r"'*(?:=|[-+@].)", re.DOTALL)


def without_typography(text: str) -> str:
    """Text without typography: full-width forms, curly quotes, minus signs, special spaces."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)


def without_limit_sign(text: str) -> str:
    """The `0.5` of `<0.5`, as instruments report a value beyond what they can measure."""
    return text[1:].lstrip("= ") if text.startswith(tuple(LIMIT_SIGNS)) else text


def is_missing(text: str) -> bool:
    return text in _NOT_AVAILABLE or text.lower() in _NOTHING


def is_gap(text: str) -> bool:
    """Whether a cell in a column of numbers says that there is no value."""
    return text.lower() in _NO_NUMBER


def parse_quantity(text: str, decimal: str = ".") -> tuple[float, str] | None:
    """The number in a cell and its unit: `(1,200.5 kg)` is -1200.5 and kg."""
    text = without_typography(text)
    # Some exports write ="12" to keep a spreadsheet from changing the number.
    match = _NUMBER[decimal].fullmatch(text[2:-1] if text.startswith('="') else text)
    if match is None:
        zero = _ACCOUNTING_ZERO.fullmatch(text)
        return (0.0, (zero[1] or zero[2]).strip()) if zero else None
    value = float(match["digits"].translate(_TO_PLAIN[decimal]))
    minuses = (match["sign"] == "-") + sum(map(bool, match.group("open", "inner", "after")))
    if value > LARGEST or minuses > 1:
        return None
    return -value if minuses else value, (match["unit"] or match["pre"] or "").strip()


def parse_number(text: str, decimal: str = ".", unit: str = "") -> float | None:
    """The number in a cell that has either no unit or the given one. 5% is 0.05."""
    quantity = parse_quantity(text, decimal)
    if quantity is None:
        return None
    value, given = quantity
    if unit == PERCENT:
        # Among percentages, a bare 7 is 7%, but a bare 0.07 could be 7% too.
        return value / 100 if given == unit or not (given or 0 < abs(value) < 1) else None
    if value and not given and unit.casefold() in MULTIPLES:
        return None
    is_money = not unit and given[-1:] in _CURRENCIES
    return value if is_money or given.casefold() in ("", unit.casefold()) else None


def any_number(text: str) -> float | None:
    """The number in a cell, for when the decimal mark and the unit are not yet known."""
    quantity = parse_quantity(text) or parse_quantity(text, ",")
    return quantity[0] if quantity else None


def count_numbers(texts: list[str]) -> int:
    return sum(any_number(text) is not None for text in texts)


def decimal_shown(texts: list[str]) -> str | None:
    """The decimal mark that most of these cells prove; `1,234` and `1.234` prove nothing."""
    lead = sum(
        bool(parse_quantity(text, ".")) - bool(parse_quantity(text, ","))
        for text in texts
        if "." in text or "," in text
    )
    return None if lead == 0 else "." if lead > 0 else ","


def show_number(value: float) -> str:
    return format(value + 0.0, ".15g")


def spelling_key(text: str) -> str:
    """What all spellings of a category share. `1.0` is `1`, but `3.10` and `038` are codes."""
    if found := _DECIMAL.fullmatch(without_typography(text)):
        return f"{found[1]}.{found[2]}" if found[2].strip("0") else found[1]
    key = " ".join(without_typography(text).casefold().split())
    return key.removesuffix(".") or key


def name_words(name: str) -> list[str]:
    """The words of a column's name: `PassengerId` and `passenger_id` give the same two."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[一-龥])(?=[A-Za-z])", " ", without_typography(name))
    return re.findall(r"[^\W_]+", spaced.casefold())


def name_key(name: str) -> str:
    return "".join(name_words(name)) or name


def unguarded(text: str) -> str:
    """A cell without the apostrophe that an export put before it."""
    is_guarded = text.startswith("'") and FORMULA.match(text, 1)
    # '-1' is in quotes, like the '1' beside it.
    return text[1:] if is_guarded and text.find("'", 1) != len(text) - 1 else text


def natural_order(text: str) -> tuple[object, ...]:
    """A sort key that puts numbers first, by value, and `item 2` before `item 10`."""
    value = any_number(text)
    pieces = re.split(r"([0-9]+)", text.casefold())
    pieces[1::2] = [digits.zfill(20) for digits in pieces[1::2]]
    return value is None, value or 0.0, pieces, text
