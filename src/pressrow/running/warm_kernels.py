"""Kernels that start warm: one process loads the libraries, and each notebook's kernel is a fork of it.

Jupyter wants a program to start and to kill, so it gets a stand-in, which asks for a fork and lives as long as it.
"""

import gc
import importlib
import json
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

lazy from ipykernel.kernelapp import launch_new_instance

from pressrow import children

LIBRARIES = [
    "ipykernel.kernelapp",
    "pressrow.notebook",
    "matplotlib.backends.backend_svg",
    "pyarrow.parquet",
]
LIBRARIES += [
    "matplotlib.pyplot",
    "scipy.stats",
    "cmdstanpy",
    "arviz_stats.base",
    "netCDF4",
    "pyarrow.dataset",
]
LIBRARIES += ["filelock", "pressrow.referees.graded.checks", "pressrow.teams.week.week"]
ENVIRONMENT = {
    # our matrices are small, and one thread always sums in the same order
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    # some installers write none, and importing would cost six seconds each time
    "PYTHONDONTWRITEBYTECODE": "",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
}
EXTENSIONS = ["pressrow.page.table", "pressrow.running.outside"]
OPTIONS = [
    "--HistoryManager.enabled=False",
    *(f"--InteractiveShellApp.extra_extensions={name}" for name in EXTENSIONS),
]
STAND_IN = """
import socket, sys
line = socket.socket(socket.AF_UNIX)
line.connect(sys.argv[1])
line.sendall(" ".join(sys.argv[2:4]).encode() + b"\\n")
line.recv(1)
"""


class Kernels(ExitStack):
    """Nothing starts until it is needed, and everything ends with the block."""

    def __init__(self) -> None:
        super().__init__()
        self._starting = threading.Lock()

    def warm_up(self) -> Path:
        """Start loading, if that has not begun. Returns a folder for the kernels' sockets."""
        with self._starting:
            return self._scratch

    @cached_property
    def _scratch(self) -> Path:
        scratch = self.enter_context(
            tempfile.TemporaryDirectory(prefix="pressrow-", ignore_cleanup_errors=True)
        )
        with socket.socket(socket.AF_UNIX) as door:
            door.bind(f"{scratch}/door")
            door.listen()
            process = subprocess.Popen(
                [sys.executable, "-m", __name__, str(door.fileno())],
                cwd=scratch,
                env=os.environ | ENVIRONMENT | {"IPYTHONDIR": scratch, "TMPDIR": scratch},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[door.fileno()],
                start_new_session=True,
            )
        self.enter_context(process)
        self.enter_context(children.watched(process.pid))
        return Path(scratch)

    def command(self, folder: Path, environment: dict[str, str], *, patient: bool) -> list[str]:
        """For Jupyter: a kernel that works in `folder`. A `patient` one gives way to the others."""
        request = json.dumps([str(folder), environment, patient]).encode().hex()
        return [
            sys.executable,
            "-I",
            "-S",
            "-c",
            STAND_IN,
            str(self.warm_up() / "door"),
            request,
            "{connection_file}",
        ]


def _serve(door: socket.socket) -> None:
    """Until the process that started this one ends."""
    gc.disable()
    for library in LIBRARIES:
        importlib.import_module(library)
    gc.freeze()
    gc.set_threshold(100_000)  # drawing makes many small objects, and few cycles
    gc.enable()
    while door in select.select([door, sys.stdin], [], [])[0]:
        line, _ = door.accept()
        if os.fork() == 0:
            door.close()
            _become_kernel(line)
        line.close()
    os.killpg(0, signal.SIGKILL)


def _become_kernel(line: socket.socket) -> None:
    request, connection_file = line.makefile().readline().strip().split(" ", 1)
    folder, environment, patient = json.loads(bytes.fromhex(request))
    os.nice(10 if patient else 0)
    os.chdir(folder)
    os.environ.update(environment)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.path[0] = folder

    def end_with_the_stand_in() -> None:
        line.recv(1)
        os._exit(0)

    threading.Thread(target=end_with_the_stand_in, daemon=True).start()
    try:
        launch_new_instance(["-f", connection_file, *OPTIONS])
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])))
