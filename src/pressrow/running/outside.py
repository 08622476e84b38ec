"""Files that a notebook reads from outside its own folder. Its results last only as long as those stay the same."""

import json
import os
import site
import sys
from collections.abc import Iterable
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from pressrow import files, tools

LOG = "source/read.jsonl"  # in a report's folder, while its notebook runs
# Python's audit events, whose first part is a path
READS = {"open", "os.listdir", "os.scandir", "sqlite3.connect"}
SYSTEM = ["/dev", "/etc", "/proc", "/sys", "/Library", "/System"]
SYSTEM += [f"{top}/{name}" for top in ("/usr", "/usr/local") for name in ("etc", "lib", "share")]
HOME = [
    ".cache",
    ".config",
    ".fonts",
    ".ipython",
    ".local/share/fonts",
    ".matplotlib",
    "Library/Fonts",
]


def load_ipython_extension(_shell: object) -> None:
    """Once a kernel has started, log what it reads."""
    folder = Path.cwd()
    software = [sys.prefix, sys.base_prefix, site.getusersitepackages(), files.PACKAGE]
    importing = set(sys.path)  # Python lists these folders itself
    ours = [
        folder,
        files.cache_folder(),
        tools.home(),
        os.environ["TMPDIR"],
        files.BUNDLED / "params",
    ]
    ours += [files.BUNDLED / "stan", *(Path.home() / name for name in HOME)]
    exempt = tuple(
        f"{form(Path(str(place)))}/"
        for place in [*software, *ours, *SYSTEM]
        for form in (Path.absolute, Path.resolve)
    )
    (folder / LOG).parent.mkdir(exist_ok=True)
    log = (folder / LOG).open("a", buffering=1, encoding="utf-8")

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event in READS and isinstance(arguments[0], str | os.PathLike):
            path = os.path.abspath(arguments[0])  # noqa: PTH100 (this must not open anything)
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if not writes and path not in importing and not f"{path}/".startswith(exempt):
                log.write(json.dumps(path) + "\n")

    sys.addaudithook(note)


def recorded(folder: Path, quoted: Iterable[str]) -> list[str]:
    """Takes the log out of `folder`. Compiled libraries open files unseen, so paths `quoted` in code count too."""
    paths = set(map(json.loads, (folder / LOG).read_bytes().splitlines()))
    (folder / LOG).unlink()
    paths |= {
        str(Path(text).expanduser())
        for text in quoted
        if text.startswith(("/", "~/")) and _is_file(text)
    }
    return sorted(
        {
            source_from_cache(path) if "__pycache__" in path and path.endswith(".pyc") else path
            for path in paths
        }
    )


def stamps(paths: Iterable[str]) -> dict[str, str | None]:
    return {path: _stamp(Path(path)) for path in paths}


def _is_file(text: str) -> bool:
    return Path(text).expanduser().is_file()


def _stamp(path: Path) -> str | None:
    if path.is_dir():
        return files.digest(
            sorted(inside.name for inside in path.iterdir() if inside.name != "__pycache__")
        )
    return files.file_digest(path) if path.is_file() else None
