"""Run the command as a user does."""

import os
import subprocess
import sys
from pathlib import Path

from pressrow.ingest.pipeline import read_files
from pressrow.settings import load_settings

COMMAND = Path(sys.executable).with_name("pressrow")
ROOT = Path(__file__).resolve().parents[2]


def pressrow(*arguments, fails=False, env=None, **options):
    run = subprocess.run(
        [COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        **options,
    )
    assert "Traceback" not in run.stderr, run.stderr
    assert bool(run.returncode) == fails, run.stdout + run.stderr
    return run


def read(*paths, overrides=(), **options):
    return read_files(
        [Path(path) for path in paths], load_settings(None, overrides), **{"cut": False} | options
    )


def written(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path(name)


def noted(data, code):
    """How many things the ledger counts under this code."""
    return data.ledger[data.ledger.note == code]["count"].sum()
