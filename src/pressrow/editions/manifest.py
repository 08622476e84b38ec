"""A manifest: what an edition or a report was made from and with, and the hash of every file that it holds.

An edition's manifest lists its own files and its reports' manifests, and those list the rest. On a site, the files
named under `stored` are not in the folder but in the site's store, once for all the editions that share them.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pressrow import files, outputs
from pressrow.editions import store
from pressrow.errors import PressrowError
from pressrow.stored.manifests import listed_files

FORMAT = 3
NAME = "manifest.json"
Manifest = dict[str, Any]


def seal(folder: Path, manifest: Manifest, hashes: dict[str, str] | None = None) -> None:
    """Write the manifest of a folder that pressrow has just made. `hashes` are of files that it covers as they were."""
    known = hashes or {}
    found = {
        name: files.file_digest(folder / name) for name in {*_own_files(folder)} - {NAME, *known}
    }
    files.write_json(
        folder / NAME, manifest | {"format": FORMAT, "files": dict(sorted((found | known).items()))}
    )


def _own_files(folder: Path) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        if NAME in names and Path(parent) != folder:
            folders.clear()
            names = [NAME]
        yield from (Path(parent, name).relative_to(folder).as_posix() for name in names)


def read(folder: Path) -> Manifest:
    try:
        manifest = json.loads((folder / NAME).read_bytes())
        newer = manifest["format"] > FORMAT or not isinstance(manifest["files"], dict)
    except OSError, ValueError, KeyError, TypeError:
        raise PressrowError(
            f"{folder}: no readable {NAME}.\nName an edition’s folder, such as build/2025-01-13, or build it again."
        ) from None
    if newer:
        raise PressrowError(
            f"{folder / NAME}: format {manifest['format']} is from a newer pressrow.\nUpgrade pressrow."
        )
    return manifest


def report_names(about: Manifest) -> list[str]:
    names = [name.removesuffix(f"/{NAME}") for name in about["files"] if name.endswith(f"/{NAME}")]
    return sorted(name for name in names if "/" not in name)


def sealed(folder: Path) -> dict[str, tuple[str | None, list[str] | None]]:
    """Each file that should be under `folder`: its hash, if one was taken, and its pieces, if it is in the store."""
    about = read(folder)
    found = {}
    for name, digest in listed_files(about).items():
        if name.startswith("/") or ".." in name.split("/"):
            raise PressrowError(
                f"{folder / NAME} lists {name}, which is outside its folder.\nBuild the edition again."
            )
        if name.startswith("versions/") and folder.parent.name == "versions":
            continue  # a version's own earlier versions stand beside it
        found[name] = (digest, about.get("stored", {}).get(name))
        if name.endswith(f"/{NAME}"):
            under = name.removesuffix(NAME)
            with suppress(PressrowError):  # its own hash says that it is damaged
                found |= {under + inner: entry for inner, entry in sealed(folder / under).items()}
    return found


def changes(folder: Path) -> dict[str, str]:
    """Each path under `folder` that was "added", "removed" or "altered" since it was sealed."""
    expected = sealed(folder)
    found = dict.fromkeys(
        (name for name in _everything(folder) if name not in expected and name != NAME), "added"
    )
    for name, (digest, pieces) in expected.items():
        held = _content(folder, name, pieces)
        if held is None:
            found[name] = "removed"
        elif (digest and hashlib.sha256(held).hexdigest() != digest) or (
            folder / name
        ).is_symlink():
            found[name] = "altered"
    parents = {str(parent) for name in expected for parent in Path(name).parents}
    return {
        name: change
        for name, change in sorted(found.items())
        if name not in parents or (folder / name).is_symlink()
    }


def _everything(folder: Path) -> Iterator[str]:
    """Files, links and empty folders. Finder leaves a .DS_Store in any folder that it has shown."""
    for parent, folders, names in os.walk(folder):
        ends = [
            name
            for name in folders
            if Path(parent, name).is_symlink() or not any(Path(parent, name).iterdir())
        ]
        yield from (
            Path(parent, name).relative_to(folder).as_posix()
            for name in names + ends
            if name != ".DS_Store"
        )


def content(folder: Path, name: str, about: Manifest) -> bytes:
    """A file that the manifest `about` lists, just as it was sealed."""
    digest = about["files"][name]
    held = _content(folder, name, about.get("stored", {}).get(name))
    if held is None or hashlib.sha256(held).hexdigest() != digest:
        raise PressrowError(
            f"{folder / name} was {'removed' if held is None else 'altered'} after it was sealed.\nPut it back. For a"
            " draft, run `pressrow report`; for a published edition, publish its draft again, with --correction"
            " if that differs."
        )
    return held


def _content(folder: Path, name: str, pieces: list[str] | None) -> bytes | None:
    if pieces:
        return store.fetch(folder, pieces)
    return (folder / name).read_bytes() if (folder / name).is_file() else None


def spare(old: Path, new: Path, aside: Path) -> list[Path]:
    """Before `new` replaces `old`: carry over what was added to it, and keep a copy of what was edited in it."""
    copies = []
    for name, change in changes(old).items():
        path = old / name
        if change == "added" and not os.path.lexists(new / name):
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir() and not path.is_symlink():
                (new / name).mkdir()
            else:
                shutil.copy2(path, new / name, follow_symlinks=False)
        elif path.is_file():
            copies.append(outputs.keep(path, aside))
    return copies
