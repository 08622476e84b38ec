"""Files written among the writer's own. One is replaced only if it is just as pressrow left it."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pressrow import files
from pressrow.errors import PressrowError

RECORD = ".pressrow.json"  # in the folder written to, so that it travels with the files
KEPT = ".replaced"


def write(folder: Path, contents: Mapping[str, str | bytes], *, by: str) -> None:
    """Write all of these files under `folder`, or none. `by` names the command, which replaces only its own."""
    require_free(folder, contents, by=by)
    _write(folder, contents, by)


def write_keeping(folder: Path, contents: Mapping[str, str | bytes], *, by: str) -> list[Path]:
    """For files that must stay up to date: a foreign one is copied aside first. Returns those copies."""
    copies = [keep(folder / name, folder) for name in _foreign(folder, contents, by)]
    _write(folder, contents, by)
    return copies


def require_free(folder: Path, contents: Mapping[str, str | bytes], *, by: str) -> None:
    """Call this with empty contents to refuse before slow work."""
    if foreign := _foreign(folder, contents, by):
        raise PressrowError(
            f"{folder / foreign[0]} was not written by `pressrow {by}`, or has been edited since, so it is left as it"
            " is.\nMove or delete it, or write somewhere else."
        )


def remove_others(
    folder: Path, contents: Mapping[str, str | bytes], *, among: tuple[str, ...], by: str
) -> None:
    """Delete the command's own files that are no longer in `contents`, of those whose names start as `among` do."""
    for name, marks in _record(folder).items():
        path = folder / name
        stale = name.startswith(among) and name not in contents and ".." not in name.split("/")
        if stale and path.is_file() and _mark(path.read_bytes(), by) in marks:
            path.unlink()


def keep(path: Path, folder: Path) -> Path:
    """A copy of `path` that nothing will replace, in a hidden place in `folder`."""
    # the folder may be a site, which would serve it as a page
    inert = ".txt" if path.suffix == ".html" else ""
    copy = folder / KEPT / f"{files.file_digest(path)[:8]}-{path.name}{inert}"
    files.write(copy, path.read_bytes())
    return copy


def _foreign(folder: Path, contents: Mapping[str, str | bytes], by: str) -> list[str]:
    record = _record(folder)
    return [
        name
        for name, content in contents.items()
        if (folder / name).exists()
        and _mark((folder / name).read_bytes(), by)
        not in [*record.get(name, []), _mark(content, by)]
    ]


def _write(folder: Path, contents: Mapping[str, str | bytes], by: str) -> None:
    # The record goes first and holds both the old and the new, so that a run may die at any point.
    record = _record(folder)
    changed = {}
    for name, content in contents.items():
        old = [_mark((folder / name).read_bytes(), by)] if (folder / name).exists() else []
        new = [_mark(content, by)]
        if old != new:
            changed[name] = content
            record[name] = old + new
        elif new[0] not in record.get(name, []):
            record[name] = new
    files.write_json(folder / RECORD, record)
    for name, content in changed.items():
        files.write(folder / name, content)


def _record(folder: Path) -> dict[str, list[str]]:
    with suppress(FileNotFoundError, ValueError):
        return json.loads((folder / RECORD).read_bytes())
    return {}


def _mark(content: str | bytes, by: str) -> str:
    return f"{by} {hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()[:24]}"
