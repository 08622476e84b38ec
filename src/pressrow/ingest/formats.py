"""From a file to its tables, under the column names of their layouts, with the `file` and `line` of each row."""

import csv
import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow
from bs4 import BeautifulSoup, UnicodeDammit
from pyarrow.parquet import ParquetFile
from python_calamine import CalamineError, CalamineWorkbook

from pressrow.errors import PressrowError
from pressrow.ingest.cells import tidy
from pressrow.ingest.layouts import Header, HeaderFinder
from pressrow.ingest.limits import MAX_BYTES, MAX_ROWS, parquet_columns, squeezed, within

# the first cell of a credit, a fence or a total
ASIDE = re.compile(r"(?i)---|```|provided by |totals?:?$")
DAMAGED = (OSError, EOFError, zlib.error, zipfile.BadZipFile, CalamineError, pyarrow.ArrowException)
AGAIN = "Save or download it again."
Numbered = Iterable[tuple[int, list[str]]]
Tables = Iterator[tuple[Header, pd.DataFrame]]

csv.field_size_limit(MAX_BYTES)


def suffix(path: Path) -> str:
    return "".join(path.suffixes[-2 if path.suffix.lower() == ".gz" else -1 :]).lower()


def tables(path: Path, finder: HeaderFinder) -> list[tuple[Header, pd.DataFrame]]:
    """Those that have a layout. A file of no known type is taken for text."""
    within(path, path.stat().st_size, MAX_BYTES, "bytes")
    content = path.read_bytes()
    try:
        if path.suffix.lower() == ".gz":
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
            within(path, len(content), MAX_BYTES, "bytes unpacked")
        if not content[:100_000].strip():
            raise PressrowError(
                f"{path}, line 1: the file is empty.\nDownload it again, or remove it."
            )
        return list(READERS.get(suffix(path), delimited)(path, content, finder))
    except DAMAGED as error:
        raise PressrowError(
            f"{path}: not a whole {suffix(path)} file ({error}).\n{AGAIN}"
        ) from None


def _text(content: bytes) -> str:
    text = (
        UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup
        or ""
    )
    return text.replace("\ufeff", "")  # files pasted together keep their byte-order marks


def delimited(path: Path, content: bytes, finder: HeaderFinder) -> Tables:
    """The separator is part of a layout's header. Sniffers, DuckDB's too, misjudge short files with a ragged row."""
    within(path, max(content.count(b"\n"), content.count(b"\r")), MAX_ROWS, "rows")
    text = _text(content)
    lines = io.StringIO(text, newline="")
    for separator in ",;\t|":
        lines.seek(0)
        top = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        if header := finder.find(top):
            rows = _numbered(path, csv.reader(lines, top.dialect, strict=True), top.line_num)
            yield header, _frame(path, header, rows, ended=text.rstrip(" ").endswith(("\n", "\r")))
            return


def _numbered(path: Path, rows: Any, above: int) -> Numbered:
    line = above + 1
    try:
        for cells in rows:
            yield line, cells
            line = above + rows.line_num + 1
    except csv.Error:
        advice = "Close it at the end of its value. If the file is cut short, download it again."
        raise PressrowError(
            f"{path}, line {line}: a quote is opened and never closed.\n{advice}"
        ) from None


def workbook(path: Path, content: bytes, finder: HeaderFinder) -> Tables:
    content = squeezed(path, content) if content.startswith(b"PK") else content
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = [list(map(tidy, row)) for row in sheet.to_python(skip_empty_area=False)]
        if header := finder.find(rows):
            label = f"{path}, sheet {name}" if len(book.sheet_names) > 1 else path
            yield header, _frame(label, header, enumerate(rows, start=1))


def xls(path: Path, content: bytes, finder: HeaderFinder) -> Tables:
    """An old workbook or, as Basketball-Reference gives it, a web page under that name."""
    if content.startswith((b"\xd0\xcf", b"PK")):
        yield from workbook(path, content, finder)
        return
    within(path, len(content), MAX_BYTES // 25, "bytes of HTML")
    for table in BeautifulSoup(_text(content), "html.parser")("table"):
        rows = [
            (row.sourceline or 1, [cell.get_text() for cell in row(["th", "td"])])
            for row in table("tr")
        ]
        if header := finder.find(cells for _, cells in rows):
            yield header, _frame(path, header, rows)


def parquet(path: Path, content: bytes, finder: HeaderFinder) -> Tables:
    fields = ParquetFile(pyarrow.BufferReader(content)).schema_arrow
    unreadable = (pyarrow.types.is_nested, pyarrow.types.is_fixed_size_binary)
    names = [field.name for field in fields if not any(test(field.type) for test in unreadable)]
    if header := finder.find([names]):
        table = parquet_columns(path, content, [names[at] for at in header.positions.values()])
        table = table.rename_columns(list(header.positions))
        yield (
            header,
            table.to_pandas(ignore_metadata=True).assign(
                file=str(path), line=range(1, len(table) + 1)
            ),
        )


def feed(path: Path, content: bytes, finder: HeaderFinder) -> Tables:
    """JSON from one of the league's feeds, which may rightly have no rows."""
    try:
        reply = json.loads(content)
        yield from _result_sets(path, reply, finder)
        for layout in finder.layouts:
            if layout.json_rows and isinstance(reply, dict) and layout.json_rows[0] in reply:
                head = reply[layout.json_head] if layout.json_head else {}
                head = head[0] if isinstance(head, list) else head
                rows = [row | head for row in reduce(getitem, layout.json_rows, reply) or []]
                names = list({name: None for row in rows for name in row})
                header = (
                    HeaderFinder(path, [layout], {}).find([names])
                    if rows or head
                    else Header(layout, {}, [[]])
                )
                if header is None:
                    raise LookupError(layout.name)
                yield (
                    header,
                    _frame(
                        path,
                        header,
                        enumerate(([str(row.get(n)) for n in names] for row in rows), 1),
                    ),
                )
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        problem = f"line {getattr(error, 'lineno', 1)}: damaged JSON ({getattr(error, 'msg', 'it lacks a part')})"
        raise PressrowError(f"{path}, {problem}.\n{AGAIN}") from None


def _result_sets(path: Path, reply: Any, finder: HeaderFinder) -> Tables:
    """The tables in a reply from stats.nba.com, as nba_api saves it."""
    found = (
        (reply.get("resultSets") or reply.get("resultSet") or []) if isinstance(reply, dict) else []
    )
    for table in found if isinstance(found, list) else [found]:
        if header := finder.find([list(map(str, table["headers"]))]):
            yield (
                header,
                _frame(
                    path, header, enumerate((list(map(str, row)) for row in table["rowSet"]), 1)
                ),
            )


def _frame(
    label: Path | str, header: Header, rows: Numbered, *, ended: bool = True
) -> pd.DataFrame:
    """The rows that hold data. Tables pasted together repeat their titles and headers."""
    width = len(header.top[-1])
    kept = []
    widths = []
    for line, cells in rows:
        ours = [cells[at] if at < len(cells) else "" for at in header.positions.values()]
        if not "".join(ours).strip() or cells in header.top or ASIDE.match(cells[0]):
            continue
        if "".join(cells[width:]).strip():
            advice = "Put quotes around any value that holds the separator."
            raise PressrowError(
                f"{label}, line {line}: more values than the {width} column names.\n{advice}"
            )
        kept.append((*ours, str(label), line))
        widths.append(len(cells))
    # People leave off empty cells in many rows. A download that stops leaves just its last row short.
    if kept and not ended and widths[-1] < width and widths.count(widths[-1]) == 1:
        raise PressrowError(
            f"{label}, line {kept[-1][-1]}: the file stops in the middle of this row.\n{AGAIN}"
        )
    return pd.DataFrame(kept, columns=[*header.positions, "file", "line"], dtype=object)


READERS = {".xlsx": workbook, ".xls": xls, ".parquet": parquet, ".json": feed}
READERS |= dict.fromkeys([".csv", ".tsv", ".txt", ".csv.gz", ".tsv.gz"], delimited)
