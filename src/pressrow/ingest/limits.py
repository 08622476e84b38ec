"""How large a file may be. Workbooks and Parquet can be tiny on disk and huge in memory, so they are measured first."""

import io
import re
import zipfile
from itertools import accumulate, pairwise
from pathlib import Path

import pyarrow
from pyarrow import compute
from pyarrow.parquet import ParquetFile

from pressrow.errors import PressrowError

MAX_BYTES = 500_000_000  # of one file, unpacked
MAX_ROWS = 2_000_000
MAX_CELLS = 30_000_000
WIDEST_GAP = 100  # of empty rows or columns, in a sheet that is squeezed
CELL = re.compile(rb' r="([A-Z]+)(\d+)"')


def within(path: Path, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise PressrowError(
            f"{path}: over the limit of {limit:,} {unit}.\nSplit it, or trim it to the table."
        )


def squeezed(path: Path, content: bytes) -> bytes:
    """An xlsx file with its far-flung cells moved closer. Calamine holds every cell up to the farthest, even empty."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    within(path, sum(part.file_size for part in archive.infolist()), MAX_BYTES, "bytes unpacked")
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as smaller:
        for part in dict.fromkeys(archive.namelist()):
            xml = archive.read(part)
            smaller.writestr(part, _squeezed_sheet(path, xml) if b"sheetData" in xml else xml)
    return copy.getvalue()


def _squeezed_sheet(path: Path, xml: bytes) -> bytes:
    letters = set()
    digits = set()
    for cell in CELL.finditer(xml):
        letters.add(cell[1])
        digits.add(cell[2])
    columns = {name: _column_number(name) for name in letters}
    rows = set(map(int, digits))
    if max(columns.values(), default=0) * max(rows, default=0) < WIDEST_GAP * max(
        len(rows), 10_000
    ):
        return xml
    across = _closer(set(columns.values()))
    down = _closer(rows)
    within(path, max(across.values()) * max(down.values()), MAX_CELLS, "cells")
    names = {name: _column_name(across[number]) for name, number in columns.items()}
    return CELL.sub(lambda cell: b' r="%s%d"' % (names[cell[1]], down[int(cell[2])]), xml)


def _closer(places: set[int]) -> dict[int, int]:
    ordered = sorted(places)
    steps = (min(after - before, WIDEST_GAP) for before, after in pairwise([0, *ordered]))
    return dict(zip(ordered, accumulate(steps), strict=True))


def _column_number(name: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(name[::-1]))


def _column_name(number: int) -> bytes:
    return _column_name((number - 1) // 26) + bytes([65 + (number - 1) % 26]) if number else b""


def parquet_columns(path: Path, content: bytes, names: list[str]) -> pyarrow.Table:
    """A file's stated size counts a repeated text once, so texts are measured before they are spelt out."""
    file = ParquetFile(pyarrow.BufferReader(content))
    groups = [file.metadata.row_group(number) for number in range(file.num_row_groups)]
    within(path, sum(group.total_byte_size for group in groups), MAX_BYTES, "bytes unpacked")
    within(path, file.metadata.num_rows, MAX_ROWS, "rows")
    chunks = [group.column(number) for group in groups for number in range(group.num_columns)]
    # Arrow cannot keep these as codes. No value is longer than its chunk, which bounds a batch of them.
    deltas = [
        chunk
        for chunk in chunks
        if any(re.fullmatch("DELTA.*BYTE_ARRAY", one) for one in chunk.encodings)
    ]
    batch_rows = min(
        [MAX_ROWS, *(MAX_BYTES // (chunk.total_uncompressed_size + 1) + 1 for chunk in deltas)]
    )
    spelt_out = {chunk.path_in_schema for chunk in deltas}
    coded = ParquetFile(pyarrow.BufferReader(content), read_dictionary=list(set(names) - spelt_out))
    size = 0
    for name in names:
        for batch in coded.iter_batches(batch_rows, columns=[name]):
            size += _spelt_size(batch.column(0))
            within(path, size, MAX_BYTES, "bytes unpacked")
    return file.read(names)


def _spelt_size(values: pyarrow.Array) -> int:
    if not pyarrow.types.is_dictionary(values.type):
        return values.nbytes
    return compute.sum(compute.binary_length(values.dictionary).take(values.indices)).as_py() or 0
