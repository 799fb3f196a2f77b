"""The command line: a thin front on the window's engine. It imports no Qt.

The engine is imported only once the arguments are good, so that `--help` answers at once.
"""

import errno
import glob
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from knn_desktop.cli import arguments as grammar
from knn_desktop.messages import UserError

if TYPE_CHECKING:
    from knn_desktop.workspace.dataset import Source


def prepare_streams() -> None:
    """Make printing safe with a closed stream, with no console, and in any code page."""
    piped = os.environ.get("PYTHONIOENCODING", "").partition(":")[0] or "utf-8"
    for name in "stdout", "stderr":
        stream = getattr(sys, name)
        if stream is None:
            stream = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
            setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=None if stream.isatty() else piped, errors="backslashreplace"
            )


def parse(words: Sequence[str]) -> Namespace:
    # A double click, or a drop on the program's icon, gives a path and no command.
    if len(words) == 1 and not words[0].isalpha() and os.path.lexists(words[0]):
        words = ["open", *words]
    try:
        arguments = grammar.parse(words)
    finally:
        _finish_output()
    if arguments.command == "predict":
        arguments.inputs = [name for word in arguments.inputs for name in _matches(word)]
    return arguments


def run(arguments: Namespace) -> int:
    try:
        from knn_desktop.cli import commands

        getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
    except MemoryError:
        return _refuse("There is not enough memory. Close other programs, or use less data.")
    except (UserError, OSError) as error:
        return 0 if _is_closed_pipe(error) else _refuse(str(error))
    finally:
        _finish_output()
    return 0


def opening_request(arguments: Namespace) -> "Source | None":
    from knn_desktop.cli.options import source_of

    return source_of(arguments) if arguments.source else None


def _matches(word: str) -> list[str]:
    """Windows' shells leave * and ? to the program. A bracket is only part of a name."""
    if os.path.lexists(word):
        return [word]
    return sorted(glob.glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207


def _refuse(reason: str) -> int:
    with suppress(OSError):
        print("knn-desktop:", *reason.splitlines(), file=sys.stderr)
    return grammar.BAD_INPUT


def _is_closed_pipe(error: Exception) -> bool:
    """Whether the reader, such as `head`, has what it wanted. Windows reports that as EINVAL."""
    closed = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in closed and error.filename is None


def _finish_output() -> None:
    """Drop what cannot be written, or Python would try again at exit and complain."""
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
