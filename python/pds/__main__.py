"""The command line, with Python's plug-ins."""

import os
import signal
import sys

from pds import _core


def main() -> int:
    # As in the plain program, Ctrl-C ends it at once. Finished work is already on disk.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main([os.fsencode(argument) for argument in sys.argv])


if __name__ == "__main__":
    sys.exit(main())
