"""The grammar of the command line. It imports nothing heavy, so `--help` answers at once."""

import codecs
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from knn_desktop import __version__
from knn_desktop.core.settings import MAX_K, Metric, Scale, Weights

BAD_INPUT = 2
_SOURCE_HELP = "a file, folder, zip or saved .knn, or a name from `knn-desktop data list`"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        print(f"{self.prog}: {message} (see --help)", file=sys.stderr)
        raise SystemExit(BAD_INPUT)


def parse(words: Sequence[str]) -> Namespace:
    top = _Parser(
        prog="knn-desktop",
        description="Predict by k nearest neighbours, and see why. With no command: the window.",
    )
    top.add_argument("--version", action="version", version=f"knn-desktop {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    window = commands.add_parser("open", help="open the window with this data")
    window.add_argument("source", metavar="SOURCE", help=_SOURCE_HELP)
    _add_reading(window)
    _add_evaluate(commands.add_parser("evaluate", help="measure the error"))
    predict = commands.add_parser("predict", help="answer new rows, drawings or pictures")
    _add_predict(predict)
    data = commands.add_parser("data", help="the named sets and the book's files")
    actions = data.add_subparsers(dest="action", required=True)
    actions.add_parser("list", help="list the named sets")
    actions.add_parser("get", help="download the book's files from their author")
    add = actions.add_parser("add", help="take the book's files from a file or folder")
    add.add_argument("path", metavar="PATH")

    if not words:
        return Namespace(command="open", source=None)
    if words[0] != "predict":
        arguments = top.parse_args(words)
        given = (getattr(arguments, name, None) for name in ("output", "report", "save"))
        files = [Path(file).resolve() for file in given if file]
        if len(set(files)) < len(files):
            top.error("--output, --report and --save need different files")
        return arguments
    rest = list(words[1:])
    if "--values" in rest[:-1]:
        # Joined, so that values which start with a minus are not taken for an option.
        at = rest.index("--values")
        rest[at : at + 2] = [f"--values={rest[at + 1]}"]
    arguments = predict.parse_intermixed_args(rest, Namespace(command="predict"))
    if bool(arguments.inputs) == (arguments.values is not None):
        predict.error("give either INPUT files or --values")
    return arguments


def _add_evaluate(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=_SOURCE_HELP)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--output", metavar="FILE.csv", help="save every case")
    parser.add_argument("--report", metavar="FILE.html", help="save a report")
    parser.add_argument("--save", type=_knn, metavar="FILE.knn", help="save the data and settings")
    split = parser.add_argument_group("split").add_mutually_exclusive_group()
    split.add_argument("--folds", type=_folds, metavar="N", help="stratified folds (default: 10)")
    split.add_argument("--blocks", type=_folds, metavar="N", help="folds of consecutive rows")
    split.add_argument("--holdout", type=_fraction, metavar="FRACTION", help="a stratified sample")
    split.add_argument("--first", type=_fraction, metavar="FRACTION", help="the first rows")
    split.add_argument("--leave-one-out", action="store_true", help="each row against the rest")
    split.add_argument("--test", metavar="SOURCE", help="a separate test set")
    _add_model(parser)


def _add_predict(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=_SOURCE_HELP)
    parser.add_argument(
        "inputs",
        metavar="INPUT",
        nargs="*",
        default=[],
        help="a table, a drawing, a picture, or a folder or zip of drawings or pictures",
    )
    parser.add_argument("--values", metavar="A,B,C", help="one row, typed in")
    parser.add_argument("--single", action="store_true", help="a picture holds one character")
    parser.add_argument("--json", action="store_true", help="print one JSON list")
    parser.add_argument("--output", metavar="FILE.csv", help="save the rows with their answers")
    _add_model(parser)


def _add_model(parser: ArgumentParser) -> None:
    model = parser.add_argument_group("model")
    model.add_argument(
        "--k", type=_k, metavar="N|auto", help="how many neighbours vote (default for tables: auto)"
    )
    for name, kind, meaning in (
        ("--weights", Weights, "whether nearer neighbours count more; alone, it means euclidean"),
        ("--metric", Metric, "the distance (default: learned for tables, shape for images)"),
        ("--scale", Scale, "how columns are made comparable; alone, it means euclidean"),
    ):
        model.add_argument(
            name, type=str.lower, choices=[each.value for each in kind], help=meaning
        )
    model.add_argument("--positive", metavar="CLASS", help="the class to look for (default: rarer)")
    model.add_argument(
        "--threshold", type=_share, metavar="SHARE", help="answer that class from this vote share"
    )
    model.add_argument(
        "--add", action="append", default=[], metavar="SOURCE", help="more images as examples"
    )
    columns = parser.add_argument_group("columns, by name or by number from 1")
    columns.add_argument("--label", metavar="COLUMN", help="the column to predict")
    columns.add_argument(
        "--task", type=str.lower, choices=["class", "amount"], help="what that column holds"
    )
    columns.add_argument(
        "--group", metavar="COLUMN|none", help="rows with the same value stay in one fold"
    )
    for name, meaning in (
        ("--ignore", "leave it out"),
        ("--use", "use it, though it looks like an id or free text"),
        ("--category", "treat its values as categories"),
        ("--number", "treat its values as numbers"),
    ):
        columns.add_argument(name, action="append", default=[], metavar="COLUMN", help=meaning)
    columns.add_argument(
        "--skip-row", action="append", default=[], type=_place, metavar="N", help="leave a row out"
    )
    _add_reading(parser)
    _add_reading(parser, "INPUT or the test set", "--input-")


def _add_reading(parser: ArgumentParser, what: str = "SOURCE", start: str = "--") -> None:
    reading = parser.add_argument_group(f"reading {what} (guessed unless given)")
    reading.add_argument(f"{start}encoding", type=_encoding, help="such as utf-8, gbk or cp1252")
    reading.add_argument(
        f"{start}separator", help="one character, or tab, space, comma or semicolon"
    )
    reading.add_argument(f"{start}decimal", choices=[".", ","], metavar="MARK", help=". or ,")
    reading.add_argument(
        f"{start}header", choices=["yes", "no"], help="whether a row names the columns"
    )
    reading.add_argument(f"{start}sheet", help="the sheet of a workbook, or the table in a zip")
    reading.add_argument(
        f"{start}keep-line",
        action="append",
        default=[],
        type=_place,
        metavar="N",
        help="put back a line that was skipped",
    )
    reading.add_argument(
        f"{start}keep-spellings", action="store_true", help="keep Yes, yes and YES as three values"
    )


def _k(text: str) -> int | str:
    if text.lower() == "auto":
        return "auto"
    if not (text.isdecimal() and 1 <= int(text) <= MAX_K):
        raise ArgumentTypeError(f"give auto or a whole number from 1 to {MAX_K}")
    return int(text)


def _folds(text: str) -> int:
    if not (text.isdecimal() and int(text) >= 2):
        raise ArgumentTypeError("give a whole number, 2 or more")
    return int(text)


def _fraction(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < 1:
            return float(text)
    raise ArgumentTypeError("give a fraction between 0 and 1, such as 0.1")


def _share(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 1:
            return float(text)
    raise ArgumentTypeError("give a share from 0 to 1, such as 0.3")


def _place(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) < 2**31):
        raise ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _knn(text: str) -> str:
    if Path(text).suffix.lower() != ".knn":
        raise ArgumentTypeError("give a file name that ends in .knn")
    return text


def _encoding(text: str) -> str:
    try:
        codecs.lookup(text)
    except LookupError:
        raise ArgumentTypeError(f"there is no encoding called {text}") from None
    return text
