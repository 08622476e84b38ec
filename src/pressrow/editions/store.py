"""A site's store: the large inputs of its editions, in pieces named after their content, each kept once.

Tables run in date order and grow at the end, so a new week shares all but its last pieces with the week before.
"""

import gzip
import hashlib
import zlib
from collections.abc import Sequence
from pathlib import Path

from pressrow import files

FOLDER = "store"
PIECE_BYTES = 2**16
LEAST_BYTES = 20_000


def belongs(path: Path) -> bool:
    """Whether an input is worth storing: a large file, or a part of a table, which no later week changes."""
    return path.is_file() and (path.suffix == ".parquet" or path.stat().st_size >= LEAST_BYTES)


def put(site: Path, pending: Path, content: bytes) -> list[str]:
    """The names of its pieces. Those that the site lacks wait under `pending` for `commit`."""
    names = []
    for start in range(0, len(content), PIECE_BYTES):
        piece = content[start : start + PIECE_BYTES]
        names.append(hashlib.sha256(piece).hexdigest()[:32])
        if _piece(site, names[-1]) != piece:
            files.write(pending / FOLDER / f"{names[-1]}.gz", gzip.compress(piece, 6, mtime=0))
    return names


def commit(site: Path, pending: Path) -> None:
    for path in pending.glob(f"{FOLDER}/*.gz"):
        (site / FOLDER).mkdir(exist_ok=True)
        path.replace(site / FOLDER / path.name)


def fetch(folder: Path, names: Sequence[str]) -> bytes | None:
    """A file of the edition in `folder`, from the nearest store above it; None if a piece is lost."""
    roots = [above for above in folder.absolute().parents if (above / FOLDER).is_dir()]
    pieces = [next(filter(None, (_piece(root, name) for root in roots)), b"") for name in names]
    return b"".join(pieces) if all(pieces) else None


def _piece(root: Path, name: str) -> bytes:
    try:
        return gzip.decompress((root / FOLDER / f"{name}.gz").read_bytes())
    except FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error:
        return b""
