"""Which columns of an xlsx or ods sheet show percentages. calamine gives values, not formats."""

import re
import zipfile
from collections import Counter
from itertools import islice
from typing import BinaryIO
from xml.etree import ElementTree

from knn_desktop.readers.tables.formats import ods
from knn_desktop.readers.tables.formats.extents import column_number
from knn_desktop.readers.tables.formats.markup import local_attributes

_BUILT_IN_FORMATS = ("9", "10")
# Quoted or escaped, a % sign is only text, and the value is not multiplied.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_ELEMENTS_READ = 20_000


def percent_columns(stream: BinaryIO, sheet: str) -> set[int]:
    """The columns, counted from 0, most of whose first numbers have a percent format."""
    with zipfile.ZipFile(stream) as archive:
        if ods.CONTENT in archive.namelist():
            return ods.percent_columns(archive, sheet)
        if "xl/styles.xml" not in archive.namelist():
            return set()
        styles = _percent_styles(ElementTree.fromstring(archive.read("xl/styles.xml")))
        if not styles:
            return set()
        lead: Counter[str] = Counter()
        with archive.open(_sheet_file(archive, sheet)) as content:
            for _, cell in islice(ElementTree.iterparse(content), _ELEMENTS_READ):
                if cell.get("t", "n") == "n" and cell.findtext("{*}v"):
                    letters = cell.get("r", "").rstrip("0123456789")
                    lead[letters] += 1 if cell.get("s", "0") in styles else -1
    return {column_number(letters.encode()) - 1 for letters in +lead}


def _percent_styles(styles: ElementTree.Element) -> set[str]:
    custom = [
        each.get("numFmtId")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in _LITERAL.sub("", each.get("formatCode", ""))
    ]
    return {
        str(position)
        for position, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if style.get("numFmtId") in (*_BUILT_IN_FORMATS, *custom)
    }


def _sheet_file(archive: zipfile.ZipFile, name: str) -> str:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    sheet = {each.get("name"): each for each in book.iterfind("{*}sheets/*")}[name]
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    target = targets[local_attributes(sheet)["id"]]
    return target[1:] if target.startswith("/") else f"xl/{target}"
