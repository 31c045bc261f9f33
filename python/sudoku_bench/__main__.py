"""The `sudoku-bench` command."""

import signal
import sys

from ._native import command


def main() -> int:
    """Runs the command, and returns its exit status."""
    # Python's handler would wait for the command to return. The command catches Ctrl-C itself where it has work to
    # keep, and elsewhere relies on being ended by it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Python ignores this one, and outside solvers would inherit that.
    if hasattr(signal, "SIGXFSZ"):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    return command(["sudoku-bench", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
