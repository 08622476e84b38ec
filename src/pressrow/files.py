"""Where pressrow's own files are, and how to replace a user's files whole or not at all."""

import ctypes
import hashlib
import json
import os
import shutil
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from platformdirs import user_cache_path
lazy from filelock import FileLock

from pressrow.errors import PressrowError

CACHE_DAYS = 60
PACKAGE = Path(__file__).resolve().parent
# A wheel carries params/, reports/ and stan/ inside the package; a checkout has them at its top.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]


def writers_folder() -> Path:
    """The working folder or, as Jupyter starts a notebook in reports/ or below it, the folder that holds reports/.

    Only `load_settings` asks. Everything else takes the answer from the settings.
    """
    here = Path.cwd()
    if any((here / name).is_dir() for name in ("params", "reports", "features", "notes", "data")):
        return here
    for folder in (here, *here.parents[:2]):
        if folder.name in ("reports", "features") and (
            (folder.parent / "params").is_dir() or any(here.glob("*.ipynb"))
        ):
            return folder.parent
    return here


def cache_folder() -> Path:
    return Path(
        os.environ.get("PRESSROW_CACHE") or user_cache_path("pressrow") / "cache"
    ).absolute()


def prune_cache() -> None:
    """Delete old tables, fits and pages. The folder may be the writer's choice, so only names like ours are touched."""
    for kind in ("files", "fits", "pages"):
        for entry in (cache_folder() / kind).glob(f"*{'[0-9a-f]' * 32}*"):
            with suppress(OSError):
                if entry.stat().st_mtime < time.time() - CACHE_DAYS * 86400:
                    entry.unlink()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def folder_digests(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): file_digest(path) for path in files}


@cache
def library_digest() -> str:
    """A hash of pressrow's own code, which can change while its version does not."""
    return digest([file_digest(path) for path in sorted(PACKAGE.rglob("*.py"))])


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise PressrowError(f"{path}: not UTF-8 text.\nSave it as UTF-8.") from None


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.unlink(missing_ok=True)  # it may be shared
    shutil.copyfile(source, target)


def share(source: Path, target: Path) -> None:
    """The same file under a second name or, on a drive that has no hard links, a copy."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        target.hardlink_to(source)
    except OSError:
        copy(source, target)


def digest(*parts: Any) -> str:
    """A key that changes whenever any part does. A part that cannot be spelt out in full is a TypeError."""
    return hashlib.sha256(json.dumps(parts, default=_in_full).encode()).hexdigest()[:32]


def _in_full(part: Any) -> Any:
    if isinstance(part, PurePath | date):
        return str(part)
    if hasattr(part, "model_dump"):
        return part.model_dump(mode="json")
    if hasattr(part, "axes") and hasattr(part, "to_numpy"):  # a data frame or a series
        return [[axis.tolist() for axis in part.axes], part.to_numpy().tolist()]
    if hasattr(part, "tolist"):
        return [getattr(part, "shape", None), part.tolist()]
    raise TypeError(f"a {type(part).__name__} cannot be part of a key")


def write(path: Path, content: str | bytes) -> None:
    """A reader sees the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_json(path: Path, content: Any) -> None:
    write(path, json.dumps(content, indent=1, ensure_ascii=False, default=str) + "\n")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for other runs to finish with `folder`. The system frees the lock of a run that is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".pressrow.lock"):
        for aside in folder.glob(".*.replaced"):  # from a run that was killed inside `_exchange`
            if not (original := aside.with_name(aside.stem[1:])).exists():
                aside.rename(original)
        yield


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """An empty folder that takes `target`'s place if the block succeeds. Lock the parent first."""
    staging = target.with_name(".pressrow.staging")
    shutil.rmtree(staging, ignore_errors=True)
    # the children of a killed run may still be writing in an older one
    new = staging / uuid.uuid4().hex
    new.mkdir(parents=True)
    try:
        yield new
        if target.exists():
            _exchange(new, target)
        else:
            new.rename(target)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _exchange(new: Path, old: Path) -> None:
    """Swap two folders in one step, which `os` cannot do."""
    libc = ctypes.CDLL(None)
    first, second = map(os.fsencode, (new, old))
    here = -100  # AT_FDCWD
    swap = 2  # RENAME_EXCHANGE and RENAME_SWAP
    if sys.platform == "darwin":
        failed = libc.renamex_np(first, second, swap)
    else:
        failed = libc.renameat2(here, first, here, second, swap)
    # Network drives cannot swap. The old folder is set aside, not deleted, until the new is in.
    if failed:
        aside = old.with_name(f".{old.name}.replaced")
        shutil.rmtree(aside, ignore_errors=True)
        old.rename(aside)
        new.rename(old)
        shutil.rmtree(aside)
