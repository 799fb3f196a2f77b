"""What becomes of an exception that nothing expected."""

import platform
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from knn_desktop import __version__
from knn_desktop.messages import Note, tr
from knn_desktop.storage.locations import home

_LARGEST_LOG = 1_000_000


def catch_faults(show: Callable[[Note], object]) -> None:
    """Log each one and pass it to `show`. Qt sends those of slots here, and so do jobs."""

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        heading = f"{datetime.now():%F %T} kNN Desktop {__version__} on {platform.platform()}"
        details = "".join([heading, "\n", *traceback.format_exception(kind, error, trace)])
        text = tr("Something went wrong in the program. You can go on working.")
        log = home() / "faults.log"
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            if log.exists() and log.stat().st_size > _LARGEST_LOG:
                log.replace(log.with_suffix(".old.log"))
            with log.open("a", encoding="utf-8", errors="replace") as stream:
                stream.write(details + "\n")
            text += " " + tr("The details are saved in {path}.").format(path=log)
        show(Note(text, (details,)))

    sys.excepthook = hook
