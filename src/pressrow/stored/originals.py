"""The params, reports and Stan programs as `init` handed them out, by which a writer's changes are told apart.

originals.zip holds those of 0.1.0 and 0.2.0, each in a folder named after its release. Later releases leave a zip in
the writer's folder, with a numbered folder for each version of a file.
"""

import zipfile
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from pressrow import files

EARLY = Path(__file__).with_name("originals.zip")
OWN = ".pressrow-originals.zip"  # in the writer's folder


def originals(folder: Path, name: str) -> list[bytes]:
    """Each version of a file, as in "stan/teams_poisson.stan", that this writer may have been given. Oldest first."""
    archives = [archive for archive in (EARLY, folder / OWN) if archive.is_file()]
    return [
        content
        for archive in archives
        for content in _contents(archive, archive.stat().st_mtime_ns).get(name, [])
    ]


def is_untouched(folder: Path, path: Path) -> bool:
    """Git may have changed its line ends, which is no edit."""
    versions = originals(folder, path.relative_to(folder).as_posix())
    return bool(versions) and path.read_bytes().replace(b"\r\n", b"\n") in versions


def latest(folder: Path, name: str) -> bytes | None:
    """The original that the writer's copy was last brought up to. With no record, it is the early one most like it."""
    versions = originals(folder, name)
    early = _contents(EARLY, 0).get(name, [])
    if len(versions) > len(early) or len(set(early)) < 2:
        return versions[-1] if versions else None
    lines = set((folder / name).read_bytes().splitlines())
    return min(reversed(early), key=lambda content: len(lines ^ set(content.splitlines())))


def add(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Record that the writer has these versions."""
    if not contents:
        return
    record = folder / OWN
    held = _contents(record, record.stat().st_mtime_ns) if record.is_file() else {}
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for name in sorted({*held, *contents}):
            versions = [one for one in held.get(name, []) if one != contents.get(name)]
            for number, content in enumerate(
                [*versions, *([contents[name]] if name in contents else [])]
            ):
                archive.writestr(zipfile.ZipInfo(f"{number}/{name}"), content, zipfile.ZIP_DEFLATED)
    files.write(record, packed.getvalue())
    _contents.cache_clear()


@lru_cache(maxsize=4)
def _contents(archive: Path, _modified: int) -> dict[str, list[bytes]]:
    found = defaultdict(list)
    # if damaged, copies count as edited
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(archive) as packed:
        for member in packed.namelist():
            found[member.partition("/")[2]].append(packed.read(member))
    return found
