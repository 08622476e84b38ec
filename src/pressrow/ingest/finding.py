"""Which files the user means. Light on imports, so that an unchanged build can be recognised at once."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.settings import Settings

MAX_FILES = 50_000
# beside what `check --csv` wrote: its hashes, and the paths that it was made from
EXPORT = ".pressrow-export.json"

FAILED = ".failed.json"  # in a data folder: the feeds that its last update could not get


def data_paths(given: Sequence[Path | str], settings: Settings) -> list[Path]:
    """The paths given, else those in params, else data/. None at all means the example league."""
    if given:
        return [Path(path).expanduser().absolute() for path in given]
    if settings.data:
        return [settings.folder / Path(path).expanduser() for path in settings.data]
    usual = settings.folder / "data"
    return [usual] if usual.is_dir() and any(_walk(usual)) else []


def find_files(paths: Sequence[Path]) -> list[Path]:
    """Every file at or under `paths`, once, but for hidden ones and the lock files of open workbooks."""
    found: dict[str, Path] = {}
    for path in paths:
        if not path.exists():
            raise PressrowError(
                f"{path}: no such file or folder.\nCheck the path, or run `pressrow data`."
            )
        for file in _walk(path) if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def copies_among(found: Sequence[Path]) -> list[Path]:
    """Unedited exports whose sources are being read too. They add nothing, and go stale."""
    copies = []
    for folder in {path.parent for path in found}:
        with suppress(OSError, ValueError, KeyError):
            record = json.loads((folder / EXPORT).read_bytes())
            exported = [
                path for path in found if path.parent == folder and path.name in record["files"]
            ]
            others = [os.path.realpath(path) + os.sep for path in found if path not in exported]
            sources = [os.path.realpath(folder / source) + os.sep for source in record["sources"]]
            if all(any(other.startswith(source) for other in others) for source in sources):
                copies += [
                    path
                    for path in exported
                    if files.file_digest(path) == record["files"][path.name]
                ]
    return copies


def _walk(folder: Path) -> list[Path]:
    found = []
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        seen.add(os.path.realpath(parent))
        unseen = (name for name in folders if os.path.realpath(Path(parent, name)) not in seen)
        folders[:] = sorted(name for name in unseen if not name.startswith((".", "__MACOSX")))
        found += [Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$"))]
        if len(found) > MAX_FILES:
            raise PressrowError(
                f"{folder}: over the limit of {MAX_FILES:,} files.\nName the folder with the data."
            )
    return found
