"""The program's entry: the window, or one of the subcommands."""

import sys

from knn_desktop import cli


def main() -> int:
    arguments = cli.parse(sys.argv[1:])
    if arguments.command != "open":
        return cli.run(arguments)
    from knn_desktop.ui.launch import launch

    return launch(cli.opening_request(arguments))


if __name__ == "__main__":
    sys.exit(main())
