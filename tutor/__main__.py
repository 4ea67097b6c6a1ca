"""The `tutor` command."""

import atexit
import gc
import os
import sys
from contextlib import suppress


def main() -> None:
    # Start-up makes many objects and no garbage, so collecting during it is waste.
    gc.set_threshold(200_000)
    from tutor.cli.app import run

    try:
        run()
    except SystemExit as ending:
        _exit_at_once(int(ending.code or 0))


def _exit_at_once(status: int) -> None:
    """Python would spend a twentieth of a `check` on taking its modules apart."""
    atexit._run_exitfuncs()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


if __name__ == "__main__":
    main()
