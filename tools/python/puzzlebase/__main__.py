"""The `puzzlebase` command, which is compiled into the package."""

import signal
import sys

from ._native import run_command


def main() -> None:
    # The command handles Ctrl-C itself, and until then is ended by it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command(["puzzlebase", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
