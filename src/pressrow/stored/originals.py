"""The params, reports and Stan programs as `init` handed them out, by which a writer's changes are told apart.

originals.zip holds those of 0.1.0 and 0.2.0, each in a folder named after its release. Later releases leave a zip of
the same form in the writer's folder.
"""

import zipfile
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

EARLY = Path(__file__).with_name("originals.zip")
OWN = ".pressrow-originals.zip"  # in the writer's folder


def originals(folder: Path, name: str) -> list[bytes]:
    """Each version of a file, as in "stan/teams_poisson.stan", that this writer may have been given. Oldest first."""
    archives = [archive for archive in (EARLY, folder / OWN) if archive.is_file()]
    return [content for archive in archives for content in _contents(archive, archive.stat().st_mtime_ns).get(name, [])]


def is_untouched(folder: Path, path: Path) -> bool:
    """Git may have changed its line ends, which is no edit."""
    versions = originals(folder, path.relative_to(folder).as_posix())
    return bool(versions) and path.read_bytes().replace(b"\r\n", b"\n") in versions


@lru_cache(maxsize=4)
def _contents(archive: Path, _modified: int) -> dict[str, list[bytes]]:
    found = defaultdict(list)
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(archive) as packed:  # if damaged, copies count as edited
        for member in packed.namelist():
            found[member.partition("/")[2]].append(packed.read(member))
    return found
