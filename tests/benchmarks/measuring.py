"""Clocks and memory gauges."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support.running import COMMAND


@dataclass
class Cost:
    seconds: float = 0
    cpu: float = 0
    megabytes: float = 0


def _cpu():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


@contextmanager
def timed():
    cost = Cost()
    start = time.perf_counter()
    cpu = _cpu()
    yield cost
    cost.seconds = time.perf_counter() - start
    cost.cpu = _cpu() - cpu


# A small process in between, because a child's peak memory starts from its parent's.
GAUGE = """
import contextlib, ctypes, os, resource, subprocess, sys, time
if sys.platform == "linux":
    ctypes.CDLL(None).prctl(36, 1)  # PR_SET_CHILD_SUBREAPER: the kernels, whose own parent is killed, count too
start = time.perf_counter()
code = subprocess.run(sys.argv[1:]).returncode
seconds = time.perf_counter() - start
with contextlib.suppress(ChildProcessError):
    while True:
        os.wait()
print("\\n", seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(code)
"""


def run(*command, prints="", env=None, **options):
    """The time of a command that succeeds and `prints` this, and the peak memory of its largest process."""
    done = subprocess.run(
        [sys.executable, "-c", GAUGE, *map(str, command)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        **options,
    )
    assert done.returncode == 0 and prints in done.stdout, done.stdout + done.stderr
    seconds, peak = map(float, done.stdout.split()[-2:])
    return Cost(seconds, megabytes=peak / (2**20 if sys.platform == "darwin" else 2**10))


def pressrow(*arguments, **options):
    return run(COMMAND, *arguments, **options)


def median(costs):
    costs = list(costs)
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        megabytes=max(cost.megabytes for cost in costs),
    )


@contextmanager
def scratch():
    """An empty working folder with an empty cache of fits."""
    before = Path.cwd(), os.environ.get("PRESSROW_CACHE", "")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["PRESSROW_CACHE"] = str(Path(folder, "cache"))
        try:
            yield Path(folder)
        finally:
            os.chdir(before[0])
            os.environ["PRESSROW_CACHE"] = before[1]


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells):
    print()
    show(*cells)
    show(*["---"] * len(cells))


def met(passed):
    return "met" if passed else "MISSED"
