"""The `kerf` command of the wheel, and `python -m kerf`."""

import os
import signal
import sys

from kerf._installation import ROOT


def main() -> None:
    os.environ.setdefault("KERF_PYTHON", sys.executable)
    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    program = os.path.join(ROOT, "bin", "kerf")
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
