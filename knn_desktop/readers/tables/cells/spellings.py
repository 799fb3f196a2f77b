"""Which different texts in a column are one category, and which stand for no value."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping

from knn_desktop.core.progress import Progress, silent
from knn_desktop.readers.tables.cells.meaning import is_missing, spelling_key, unguarded

# Short enough to be codes, but words.
_SHORT_WORDS = frozenset({"no", "ok", "on", "up", "ja", "si", "sí"})
_TICKS = frozenset({"x", "×", "✓", "✔", "√", "☑", "checked", "yes", "y", "true", "ja", "oui", "是"})
_YES_AND_NO = (
    "true false",
    "yes no",
    "y n",
    "t f",
    "1 0",
    "ja nein",
    "wahr falsch",
    "oui non",
    "是 否",
)
_TRUTH = {word: not place for pair in _YES_AND_NO for place, word in enumerate(pair.split())}
# Among codes, a spelling is a slip when another is this many times as common.
_SLIP_RATIO = 20


def category_of(
    counts: Mapping[str, int], merge: bool, progress: Progress = silent
) -> dict[str, str]:
    """The category of each text that has one, given how often each occurs."""
    present = [text for text in counts if not is_missing(text)]
    if "NA" in counts and _are_region_codes(present):
        present.append("NA")
    groups = defaultdict(list)
    for done, text in enumerate(present):
        if done % 10_000 == 0:
            progress(done / len(present))
        groups[spelling_key(text) if merge else tidied(text)].append(text)
    categories = {texts[0]: tidied(texts[0]) for texts in groups.values()}
    # Each spelling that has a rival, with the commonest one.
    usual: dict[str, str] = {}
    codes = []
    for key, texts in groups.items():
        if len(texts) > 1:
            commonest = min(texts, key=lambda text: (-counts[text], len(text), text))
            usual |= dict.fromkeys(texts, commonest)
            codes += [t for t in texts if _is_code(key) and _letters(t) != _letters(commonest)]
    # Where the case of one code counts, it counts for all.
    if len(groups) == 1 or not all(_is_rare(counts[code], counts[usual[code]]) for code in codes):
        usual |= {code: code for code in codes}
    return categories | {text: tidied(name) for text, name in usual.items()}


def are_ticks(texts: Collection[str]) -> bool:
    """Whether they are a mark such as `x`, and the empty cells of the rows that lack it."""
    marks = {spelling_key(text) for text in texts if text}
    return "" in texts and len(marks) == 1 and marks <= _TICKS


def truths(texts: Collection[str]) -> dict[str, bool]:
    """What each text says, if all are words for yes and no. Empty otherwise."""
    keys = {text: spelling_key(text) for text in texts if not is_missing(text)}
    # Without a 0 beside it, a 1 may be the first of 1 and 2.
    if {*keys.values()} == {"1"} or not {*keys.values()} <= _TRUTH.keys():
        return {}
    return {text: _TRUTH[key] for text, key in keys.items()}


def tidied(text: str) -> str:
    """Without the differences that nobody can see."""
    return unicodedata.normalize("NFC", unguarded(text))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text)))


def _is_rare(count: int, usual: int) -> bool:
    return count * _SLIP_RATIO <= usual or (count == 1 and usual >= _SLIP_RATIO / 2)


def _is_code(key: str) -> bool:
    """`AA`, `Aa` and `aa` are codes that differ; `YES`, `Yes` and `yes` are one word."""
    if len(key) <= 2:
        return key.isalpha() and key not in _SHORT_WORDS
    # The same for longer codes, whose letters come in pairs: `AaBb`.
    return key.isalpha() and key[::2] == key[1::2]


def _are_region_codes(others: list[str]) -> bool:
    """Whether `NA` is one more code like these, as North America is beside `EU` and `SA`."""
    codes = [text for text in others if text.isupper() and 2 <= len(text) <= 5]
    is_answer = {"YES", "TRUE", "MALE"} & set(codes)
    is_short = any(len(code) == 2 for code in codes) or {"EMEA", "APAC"} & set(codes)
    return bool(is_short) and len(codes) > 0.8 * len(others) and not is_answer
