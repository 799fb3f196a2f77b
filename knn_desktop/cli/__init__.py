"""The command line: a thin front on the window's engine. It imports no Qt."""

import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from knn_desktop.cli.arguments import BAD_INPUT, parse
from knn_desktop.messages import UserError

if TYPE_CHECKING:
    from knn_desktop.workspace.dataset import Source

__all__ = ["opening_request", "parse", "run"]
_INTERRUPTED = 130


def run(arguments: Namespace) -> int:
    from knn_desktop.cli import commands

    # A console that cannot show a class name must not end the run.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UserError, OSError) as error:
        print("knn-desktop:", *str(error).splitlines(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def opening_request(arguments: Namespace) -> "Source | None":
    from knn_desktop.cli.options import source_of

    return source_of(arguments) if arguments.source else None
