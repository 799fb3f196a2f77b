"""Numbers as people type them, in any locale."""

import re

from knn_desktop.messages import voice


def typed_number(text: str) -> float | None:
    """A number as people type it. A mark that cannot be grouping thousands is the decimal mark.

    Qt's spin boxes drop such a mark instead, and so read 0,5 as 5.
    """
    text = re.sub(r"\s", "", text).replace("−", "-").replace("。", ".")
    group, decimal = re.escape(voice.group_mark), re.escape(voice.decimal_mark)
    if voice.group_mark and re.fullmatch(
        rf"[-+]?[1-9]\d{{0,2}}({group}\d{{3}})+({decimal}\d*)?", text
    ):
        text = text.replace(voice.group_mark, "")
    text = text.replace(voice.decimal_mark, ".").replace(",", ".")
    if re.fullmatch(r"[-+]?(\d{1,100}\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", text):
        return float(text)
    return None
