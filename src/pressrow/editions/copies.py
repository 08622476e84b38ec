"""A writer's copies of the params, reports and Stan programs: handing them out, and bringing them up to date."""

import difflib
import json
import re
import shutil
import tempfile
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pressrow import children, files, overlay
from pressrow.errors import PressrowError, suggestion
from pressrow.running.notebooks import SUFFIXES, Notebook, find_notebooks
from pressrow.stored import originals
from pressrow.stored.renames import renamed, reworded
lazy from pressrow import outputs

LAB = "reports/_lab"


@dataclass
class Upgrade:
    """What became of each file, by its path in the writer's folder."""

    refreshed: list[str] = field(default_factory=list)  # never changed, or new in this release
    removed: list[str] = field(default_factory=list)  # never changed, and no longer bundled
    merged: list[str] = field(default_factory=list)
    # the writer's own, whose imports have new names
    rewritten: list[str] = field(default_factory=list)
    # left alone, with what this release changed
    conflicts: dict[str, str] = field(default_factory=dict)
    kept_in: Path | None = None  # holds each changed file as it was


def bundled() -> dict[str, bytes]:
    found = (
        path
        for under in overlay.FOLDERS
        for path in overlay.layers(files.BUNDLED, f"{under}/**/[!.]*")
    )
    names = {path.relative_to(files.BUNDLED).as_posix(): path for path in found}
    return {name: path.read_bytes() for name, path in names.items() if _is_source(name)}


def _is_source(name: str) -> bool:
    return "__pycache__" not in name and "/." not in name and not name.startswith(LAB)


def _jupyter(notebook: Notebook) -> tuple[str, bytes]:
    return f"reports/{notebook.under}{notebook.name}.ipynb", notebook.as_json().encode()


def _handed_out(folder: Path, *, jupyter: bool) -> dict[str, bytes]:
    """One Jupyter notebook holds all of its sections, and a notebook that the writer keeps elsewhere gets no copy."""
    contents = bundled()
    for notebook in find_notebooks(files.BUNDLED).values():
        under = f"reports/{notebook.under}"
        places = [
            f"{place}{notebook.name}{kind}" for place in (under, "reports/") for kind in SUFFIXES
        ]
        own = [
            name
            for name in places
            if (folder / name).exists() and not _is_retired(folder, name, places)
        ]
        if (own[0] if own else places[1] if jupyter else places[0]) != places[0]:
            contents = {
                name: held
                for name, held in contents.items()
                if not re.fullmatch(rf"{under}.*\.qmd", name)
            }
            contents |= dict([_jupyter(notebook)] if not own or own[0] == places[1] else [])
    return contents


def _is_retired(folder: Path, name: str, places: list[str]) -> bool:
    return name in places[2:] and originals.is_untouched(folder, folder / name)


def init(folder: Path, *, jupyter: bool = False) -> tuple[list[Path], list[Path]]:
    """The files written, and those left alone because they were already there."""
    contents = _handed_out(folder, jupyter=jupyter)
    new = {name: content for name, content in contents.items() if not (folder / name).exists()}
    originals.add(folder, new)
    for name, content in new.items():
        files.write(folder / name, content)
    return [folder / name for name in new], [folder / name for name in contents if name not in new]


def behind(folder: Path) -> list[str]:
    """The writer's changed copies whose originals have changed since."""
    found = (
        path for under in overlay.FOLDERS for path in overlay.layers(folder, f"{under}/**/[!.]*")
    )
    names = (
        path.relative_to(folder).as_posix() for path in found if overlay.is_writers(folder, path)
    )
    return [
        name
        for name in ([] if folder == files.BUNDLED else names)
        if (files.BUNDLED / name).is_file()
        and (was := originals.latest(folder, name)) is not None
        and (files.BUNDLED / name).read_bytes() not in (was, (folder / name).read_bytes())
    ]


def upgrade(folder: Path, *, settled: Collection[str] = ()) -> Upgrade:
    """Nothing is written until all is worked out, and each file that changes is first copied aside.

    The writer has merged those in `settled` by hand, or wants them as they are.
    """
    done = Upgrade()
    if folder == files.BUNDLED:
        return done
    current = _handed_out(folder, jupyter=False)
    for name in set(settled) - current.keys():
        raise PressrowError(f"{name} is no copy of a file of ours.\n{suggestion(name, current)}")
    originals.add(folder, {name: current[name] for name in settled})
    paths = (
        path
        for under in overlay.FOLDERS
        for path in sorted((folder / under).rglob("*"))
        if path.is_file()
    )
    own = {
        name: path.read_bytes()
        for path in paths
        if _is_source(name := path.relative_to(folder).as_posix())
    }
    changes: dict[str, bytes | None] = {}
    for name, held in own.items():
        if (content := _upgraded(folder, name, held, current.get(name), done)) != held:
            changes[name] = content
    # they took the whole set, so it stays whole
    if any(originals.is_untouched(folder, folder / name) for name in own):
        new = [
            name for name in current if name not in own and not originals.originals(folder, name)
        ]
        changes |= {name: current[name] for name in new}
        done.refreshed += new
    for name in [*done.merged, *done.rewritten]:
        done.kept_in = outputs.keep(folder / name, folder).parent
    # The record goes first, so that a run may die at any point and leave no fresh copy that looks changed.
    originals.add(folder, {name: current[name] for name in done.refreshed})
    for name, content in changes.items():
        if content is None:
            (folder / name).unlink()
        else:
            files.write(folder / name, content)
    originals.add(folder, {name: current[name] for name in done.merged})
    return done


def _upgraded(
    folder: Path, name: str, held: bytes, new: bytes | None, done: Upgrade
) -> bytes | None:
    """What the file should hold, or None if it should go."""
    if originals.is_untouched(folder, folder / name):
        if new != held:
            (done.removed if new is None else done.refreshed).append(name)
        return new
    mine = _with_new_names(name, held)
    was = originals.latest(folder, name)
    if new is not None and was is not None and was != new:
        if (merged := _merged(mine, _with_new_names(name, was), new)) is not None:
            done.merged.append(name)
            return merged
        before, after = (
            text.decode(errors="replace").splitlines(keepends=True) for text in (was, new)
        )
        done.conflicts[name] = "".join(
            difflib.unified_diff(before, after, f"{name}, as you got it", f"{name}, now")
        )
    done.rewritten += [name] if mine != held else []
    return mine


def _with_new_names(name: str, content: bytes) -> bytes:
    if name.endswith(".ipynb"):
        notebook = json.loads(content)
        code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
        moved = [
            cell for cell in code if renamed("".join(cell["source"])) != "".join(cell["source"])
        ]
        for cell in moved:
            cell["source"] = renamed("".join(cell["source"])).splitlines(keepends=True)
        return (
            (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
            if moved
            else content
        )
    if name.endswith((".qmd", ".py", ".md")):
        rewrite = reworded if name.endswith(".md") else renamed
        return rewrite(content.decode(errors="surrogateescape")).encode(errors="surrogateescape")
    return content


def _merged(mine: bytes, was: bytes, new: bytes) -> bytes | None:
    """Both sets of changes, if they are to different lines and git is there to merge them."""
    if not shutil.which("git"):
        return None
    with tempfile.TemporaryDirectory(prefix="pressrow-") as scratch:
        for name, content in {"mine": mine.replace(b"\r\n", b"\n"), "was": was, "new": new}.items():
            Path(scratch, name).write_bytes(content)
        run = children.run(
            ["git", "merge-file", "--quiet", "mine", "was", "new"], cwd=Path(scratch)
        )
        return None if run.returncode else Path(scratch, "mine").read_bytes()


def lab_copies(folder: Path) -> list[Path]:
    """Write a Jupyter copy of each report, with its modules. Returns where edited earlier copies were kept."""
    contents: dict[str, str | bytes] = {}
    for name, notebook in find_notebooks(folder).items():
        contents[f"{name}/{name}.ipynb"] = notebook.as_json()
        contents |= {
            f"{name}/{path.name}": renamed(files.read_text(path)) for path in notebook.modules
        }
    return outputs.write_keeping(folder / LAB, contents, by="lab")
