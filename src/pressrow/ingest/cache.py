"""What was worked out from files, kept until they or our code change. It only saves time, so its faults are ignored."""

import pickle
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from pressrow import files

KEPT_DAYS = 60  # since an entry was last used


def load(name: object, key: str) -> Any:
    """What was last saved under `name`, if that was with this `key`; else None."""
    with suppress(OSError, EOFError, pickle.UnpicklingError), _entry(name).open("rb") as file:
        if file.readline() == _stamp(key):
            _entry(name).touch()
            return pickle.load(file)
    return None


def save(name: object, key: str, content: Any) -> None:
    with suppress(OSError):
        files.write(_entry(name), _stamp(key) + pickle.dumps(content, protocol=5))
        for old in _entry(name).parent.iterdir():
            if old.stat().st_mtime < time.time() - KEPT_DAYS * 86400:
                old.unlink()


def _entry(name: object) -> Path:
    return files.cache_folder() / "files" / files.digest(name)


def _stamp(key: str) -> bytes:
    return f"{key} {_code()}\n".encode()


@cache
def _code() -> str:
    paths = [path for part in ("ingest", "league") for path in sorted(files.PACKAGE.glob(f"{part}/**/*.py"))]
    return files.digest(pd.__version__, [files.file_digest(path) for path in paths])
