"""The programs that pressrow starts, so that Ctrl-C stops all of them at once."""

import os
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, current_thread

WORKER = "pressrow"
_groups: set[int] = set()
_stopping = Event()


@contextmanager
def watched(leader: int) -> Iterator[None]:
    """The process group of `leader` ends with this block, or sooner if the work is interrupted."""
    _groups.add(leader)
    try:
        if _stopping.is_set():
            raise CancelledError
        yield
    finally:
        _groups.discard(leader)
        _kill(leader)


def run(
    command: Sequence[str | Path], *, cwd: Path, env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    """Run to the end, with `env` added to ours. What the program printed, on either stream, is in `stdout`."""
    process = subprocess.Popen(
        command,
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )
    with process, watched(process.pid):
        printed, _ = process.communicate()
    return subprocess.CompletedProcess(command, process.returncode, printed)


@contextmanager
def pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    """Threads that wait on programs. If the block fails, the programs are killed rather than waited for.

    Only the outermost pool kills, so that the error which reaches the user is the first and not one that it caused.
    """
    outermost = not current_thread().name.startswith(WORKER)
    executor = ThreadPoolExecutor(threads, WORKER)
    try:
        yield executor
    except BaseException:
        if outermost:
            _stopping.set()
            for leader in list(_groups):
                _kill(leader)
        raise
    finally:
        executor.shutdown(cancel_futures=True)
        if outermost:
            _stopping.clear()


def _kill(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
