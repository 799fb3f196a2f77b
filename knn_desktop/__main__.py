"""The program's entry: the window, or one of the subcommands."""

import gc
import os
import signal
import sys
from collections.abc import Callable


def main() -> int:
    # The imports come after this, so that Ctrl+C is quiet during them too.
    _end_on_signals()
    from knn_desktop import cli
    from knn_desktop.storage.kernel_cache import use_kernel_cache
    from knn_desktop.storage.saving import discard_drafts

    _end_on_signals(discard_drafts)
    cli.prepare_streams()
    arguments = cli.parse(sys.argv[1:])
    use_kernel_cache()
    if arguments.command == "open":
        from knn_desktop.ui.launch import launch

        return launch(cli.opening_request(arguments))
    # Looking for garbage among what the imports make, and again at exit, slows a short command.
    gc.set_threshold(200_000)
    status = cli.run(arguments)
    gc.freeze()
    return status


def _end_on_signals(clean_up: Callable[[], None] = lambda: None) -> None:
    """End at once. Libraries that are loading or compiling mishandle a KeyboardInterrupt."""

    def end(number: int, _: object) -> None:
        clean_up()
        os._exit(128 + number)

    for number in signal.SIGINT, signal.SIGTERM:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, end)


if __name__ == "__main__":
    sys.exit(main())
