"""From a file to its tables, under the column names of their layouts, with the `file` and `line` of each row."""

import csv
import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import getitem
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow
from bs4 import BeautifulSoup, UnicodeDammit
from pyarrow import compute
from pyarrow.parquet import ParquetFile

from pressrow.errors import PressrowError
from pressrow.ingest.cells import tidy
from pressrow.ingest.layouts import Header, HeaderFinder, NothingToReadError

MAX_BYTES = 500_000_000  # of one file, unpacked
MAX_ROWS = 2_000_000
MAX_CELLS = 100_000_000
ROW = pyarrow.list_(pyarrow.string())
ASIDE = r"(?i:---|```|provided by |totals?:?(?:\||$))"  # how a credit, a fence or a total begins its row
AGAIN = "Save or download it again."
Numbered = Iterable[tuple[int, Sequence[str]]]
Tables = Iterator[tuple[Header, pd.DataFrame]]

csv.field_size_limit(MAX_BYTES)


def content_of(path: Path) -> bytes:
    _within(path, path.stat().st_size, MAX_BYTES, "bytes")
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise PressrowError(f"{path}: not a whole gzip file ({error}).\n{AGAIN}") from None
    _within(path, len(content), MAX_BYTES, "bytes unpacked")
    if not content[:100_000].strip():
        raise PressrowError(f"{path}, line 1: the file is empty.\nDownload it again, or remove it.")
    return content


def _text(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""


def delimited(path: Path, content: bytes, finder: HeaderFinder) -> Tables:
    """The separator is part of a layout's header. Sniffers, DuckDB's too, misjudge short files with a ragged row."""
    _within(path, content.count(b"\n"), MAX_ROWS, "rows")
    text = _text(content)
    lines = io.StringIO(text, newline="")
    for separator in ",;\t|":
        lines.seek(0)
        top = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        if header := finder.find(top):
            rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
            ended = text.rstrip(" ").endswith(("\n", "\r"))
            yield header, _frame(path, header, _numbered(path, rows, top.line_num), ended=ended)
            return


def _numbered(path: Path, rows: Any, above: int) -> Numbered:
    line = above + 1
    try:
        for cells in rows:
            yield line, cells
            line = above + rows.line_num + 1
    except csv.Error:
        raise PressrowError(
            f"{path}, line {line}: a quote is opened and never closed at the end of its value.\n"
            "Close it. If the file is cut short, download it again."
        ) from None


def workbook(path: Path, content: bytes, finder: HeaderFinder) -> Tables:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(b"PK"):
            _require_small_unpacked(path, zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = [list(map(tidy, row)) for row in sheet.to_python(skip_empty_area=False)]
            if header := finder.find(rows):
                label = f"{path}, sheet {name}" if len(book.sheet_names) > 1 else path
                yield header, _frame(label, header, list(enumerate(rows, start=1))[len(header.top) :])
    except (zipfile.BadZipFile, CalamineError) as error:
        raise PressrowError(f"{path}: not a whole workbook ({error}).\n{AGAIN}") from None


def _require_small_unpacked(path: Path, archive: zipfile.ZipFile) -> None:
    _within(path, sum(part.file_size for part in archive.infolist()), MAX_BYTES, "bytes unpacked")
    for part in archive.namelist():  # one stray cell in a far corner would fill the memory
        if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)', archive.open(part).read(4096)):
            columns = sum((letter - 64) * 26**place for place, letter in enumerate(corner[1][::-1]))
            _within(path, columns * int(corner[2]), MAX_CELLS, "cells")


def xls(path: Path, content: bytes, finder: HeaderFinder) -> Tables:
    """An old workbook or, as Basketball-Reference gives it, a web page under that name."""
    if content.startswith((b"\xd0\xcf", b"PK")):
        yield from workbook(path, content, finder)
        return
    _within(path, len(content), MAX_BYTES // 25, "bytes of HTML")
    for table in BeautifulSoup(_text(content), "html.parser")("table"):
        rows = [(row.sourceline or 1, [cell.get_text() for cell in row(["th", "td"])]) for row in table("tr")]
        if header := finder.find(cells for _, cells in rows):
            yield header, _frame(path, header, rows[len(header.top) :])


def parquet(path: Path, content: bytes, finder: HeaderFinder) -> Tables:
    try:
        file = ParquetFile(pyarrow.BufferReader(content))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        _within(path, sum(group.total_byte_size for group in groups), MAX_BYTES, "bytes unpacked")
        _within(path, file.metadata.num_rows, MAX_ROWS, "rows")
        names = [field.name for field in file.schema_arrow if not pyarrow.types.is_nested(field.type)]
        if header := finder.find([names]):
            table = file.read([names[at] for at in header.positions.values()]).rename_columns(list(header.positions))
            yield header, table.to_pandas(ignore_metadata=True).assign(file=str(path), line=range(1, len(table) + 1))
    except (pyarrow.ArrowException, OSError) as error:
        raise PressrowError(f"{path}: not a whole Parquet file ({error}).\n{AGAIN}") from None


def records(path: Path, content: bytes, finder: HeaderFinder) -> tuple[Header, list[dict[str, Any]]]:
    """A reply from one of the league's feeds. Rows are left as dicts, since a season's replies make one table."""
    try:
        reply = json.loads(content)
    except (ValueError, RecursionError) as error:
        where = f"{path}, line {getattr(error, 'lineno', 1)}"
        raise PressrowError(f"{where}: not valid JSON ({getattr(error, 'msg', error)}).\n{AGAIN}") from None
    keys = reply if isinstance(reply, dict) else ()
    if not (layout := next((one for one in finder.layouts if one.json_rows and one.json_rows[0] in keys), None)):
        raise NothingToReadError(f"{path}, line 1: not JSON that we recognise.\nSave the league's JSON unchanged.")
    try:
        head = reply[layout.json_head] if layout.json_head else {}
        head = head[0] if isinstance(head, list) else head
        rows = [row | head for row in reduce(getitem, layout.json_rows, reply) or []]
        names = list({name: None for row in rows for name in row})
        header = HeaderFinder(path, [layout], {}).find([names]) if rows or head else Header(layout, {}, [[]])
    except (LookupError, TypeError):
        header = None
    if header is None:
        raise PressrowError(f"{path}, line 1: the league's JSON, but without a part of {layout.name}.\n{AGAIN}")
    return header, [
        {ours: str(row.get(names[at])) for ours, at in header.positions.items()} | {"file": str(path), "line": line}
        for line, row in enumerate(rows, start=1)
    ]


def _frame(label: Path | str, header: Header, rows: Numbered, *, ended: bool = True) -> pd.DataFrame:
    """The rows that hold data. Tables pasted together repeat their titles and headers."""
    lines: list[int] = []
    chunks = [pyarrow.array([], ROW)]
    rows = iter(rows)
    while chunk := list(islice(rows, 200)):  # too few Python objects at a time to wake the garbage collector
        lines += [line for line, _ in chunk]
        chunks.append(pyarrow.array([cells for _, cells in chunk], ROW))
    grid = pyarrow.concat_arrays(chunks)
    starts = grid.offsets.to_numpy()[:-1]
    widths = grid.value_lengths().to_numpy()
    columns = {
        name: grid.values.take(pyarrow.array(starts + at, mask=widths <= at)) for name, at in header.positions.items()
    }
    table = pyarrow.table(columns).to_pandas().fillna("")
    whole = compute.binary_join(grid, "|").to_pandas().str.lstrip("\ufeff")
    data = ~whole.isin(["|".join(row).lstrip("\ufeff") for row in header.top]) & ~whole.str.match(ASIDE)
    blank = table
    for name in table:
        blank = blank[blank[name].str.strip() == ""]
    table = table.assign(file=str(label), line=lines)[data & ~table.index.isin(blank.index)]
    width = len(header.top[-1])
    for at in table.index[widths[table.index] > width]:
        if "".join(grid[at].as_py()[width:]).strip():
            advice = "Put quotes around any value that holds the separator."
            raise PressrowError(f"{label}, line {lines[at]}: more values than the {width} column names.\n{advice}")
    # People leave off empty cells in many rows. A download that stops leaves just its last row short.
    widths = widths[table.index]
    if len(table) and not ended and widths[-1] < width and (widths == widths[-1]).sum() == 1:
        raise PressrowError(f"{label}, line {table.line.iloc[-1]}: the file stops in the middle of this row.\n{AGAIN}")
    return table.reset_index(drop=True)


def _within(path: Path, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise PressrowError(f"{path}: over the limit of {limit:,} {unit}.\nSplit it, or trim it to the table.")


READERS = {".xlsx": workbook, ".xls": xls, ".parquet": parquet}
READERS |= dict.fromkeys([".csv", ".tsv", ".txt", ".csv.gz", ".tsv.gz"], delimited)
