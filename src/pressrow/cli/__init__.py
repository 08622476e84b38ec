"""Arguments, messages and exit codes. Each command imports what it needs, so that --help is instant."""

import gc
import os
import shutil
import signal
import sys

from pressrow.cli import data, editions, referees, teams  # noqa: F401 (they add their subcommands)
from pressrow.cli.options import app, shown
from pressrow.errors import DISK_ADVICE, PressrowError


def main() -> None:
    # Our matrices are small, so threads only cost time, and one thread always sums in the same order.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # reading makes many small objects and few cycles
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that scratch folders are removed
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app()
    except PressrowError as error:
        sys.exit(f"error: {shown(error)}")
    except OSError as error:
        # A failed copy of a folder lists every file that it lost, and the first says why.
        reason = error.args[0][0][2] if isinstance(error, shutil.Error) else error
        sys.exit(f"error: {shown(reason)}\n{DISK_ADVICE}")
