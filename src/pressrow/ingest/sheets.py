"""From a file, however it was saved, to rows of text under the column names of a layout."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from bs4.dammit import UnicodeDammit

from pressrow.errors import PressrowError
from pressrow.ingest import delimited
from pressrow.ingest.layouts.layout import Layout
from pressrow.league.rules import fold

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".parquet", ".json")
MAX_BYTES = 500_000_000  # of one file, unpacked
MAX_ROWS = 2_000_000
MAX_CELLS = 100_000_000
HEADER_WITHIN = 30  # rows of titles and notes may come first

Sheet = tuple[Layout, pd.DataFrame]  # the frame also has `file` and `line`
Found = tuple[Layout, Callable[[], pd.DataFrame]]  # rows are parsed only if they are wanted


class NothingToReadError(PressrowError):
    """In a folder, a file that raises this is listed and passed over."""

    reason = "no layout that we recognise"


class NoRowsError(NothingToReadError):
    reason = "a header with no rows"


def read_sheets(
    path: Path, layouts: Sequence[Layout], renames: dict[str, str], *, wanted: Sequence[Layout] = ()
) -> list[Sheet]:
    """The tables in a CSV, TSV, xlsx or Parquet file: one, or one for each sheet that we recognise."""
    finder = _HeaderFinder(path, layouts, {fold(old): fold(new) for old, new in renames.items()})
    read = {".xlsx": _read_workbook, ".parquet": _read_parquet}.get(path.suffix.lower(), _read_text)
    found = read(path, finder)
    if not found:
        raise finder.failure()
    sheets = [(layout, rows()) for layout, rows in found if layout in (wanted or layouts)]
    if sheets and all(rows.empty for _, rows in sheets):
        # `pressrow check --csv` writes our own layouts like this. A download like this has failed.
        error = NoRowsError if sheets[0][0].credit is None else PressrowError
        raise error(f"{path}, line 2: a header with no rows under it.\nDownload it again, or remove it.")
    return [(layout, rows) for layout, rows in sheets if len(rows)]


def read_json(path: Path) -> Any:
    try:
        return json.loads(_bytes(path))
    except (ValueError, RecursionError) as error:
        raise PressrowError(
            f"{path}, line {getattr(error, 'lineno', 1)}: not valid JSON ({getattr(error, 'msg', error)}).\n"
            "It may be cut short. Download it again, or remove it."
        ) from None


class _HeaderFinder:
    """Tries rows as headers, and remembers the nearest miss for the error."""

    def __init__(self, path: Path, layouts: Sequence[Layout], renames: dict[str, str]) -> None:
        self.path, self.layouts, self.renames = path, layouts, renames
        self.miss: tuple[int, int, Layout, list[str]] | None = None

    def find(self, rows: Iterable[Sequence[Any]]) -> tuple[int, Layout, dict[str, int]] | None:
        """The header's index, its layout, and the position of each of the layout's columns."""
        for index, row in enumerate(islice(rows, HEADER_WITHIN)):
            header = [self.renames.get(name, name) for name in (fold(str(cell).strip()) for cell in row)]
            for layout in self.layouts:
                positions = layout.locate(header)
                missing = [name for name in layout.required if name not in positions]
                if not missing:
                    self._refuse_twins(index, layout, header, row)
                    return index, layout, positions
                score = len(layout.required) - 2 * len(missing)
                if score > (self.miss[0] if self.miss else 0):
                    self.miss = score, index, layout, missing
        return None

    def _refuse_twins(self, index: int, layout: Layout, header: list[str], row: Sequence[Any]) -> None:
        for name in layout.required:
            at = layout.locate(header)[name]
            if header.count(header[at]) > 1 and header[at] != "pts":
                raise PressrowError(f'{self.path}, line {index + 1}: two columns are named "{row[at]}".\nRemove one.')

    def failure(self) -> PressrowError:
        advice = "docs/data.md lists the layouts; `columns` in params maps your column names to ours."
        if self.miss is None:
            return NothingToReadError(f"{self.path}, line 1: no games, reports or crews that we recognise.\n{advice}")
        _, index, layout, missing = self.miss
        names = " or ".join(layout.columns[name][0] for name in missing)
        return PressrowError(
            f"{self.path}, line {index + 1}: this looks like {layout.name}, but it has no column {names}.\n{advice}"
        )


def _read_text(path: Path, finder: _HeaderFinder) -> list[Found]:
    text = UnicodeDammit(_bytes(path), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    for separator in ",;\t|":
        if found := finder.find(delimited.rows(text[:100_000], separator)):
            break
    else:
        return []
    index, layout, positions = found
    _within(path, text.count("\n"), MAX_ROWS, "rows")
    return [(layout, lambda: _labelled(path, delimited.table(path, text, separator, index, positions)))]


def _read_workbook(path: Path, finder: _HeaderFinder) -> list[Found]:
    from python_calamine import CalamineError, CalamineWorkbook

    sheets: list[Found] = []
    try:
        with zipfile.ZipFile(io.BytesIO(_bytes(path))) as archive:
            _within(path, sum(part.file_size for part in archive.infolist()), MAX_BYTES, "bytes unpacked")
            for part in archive.namelist():  # one stray cell in a far corner would fill the memory
                if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)', archive.open(part).read(4096)):
                    columns = sum((letter - 64) * 26**place for place, letter in enumerate(corner[1][::-1]))
                    _within(path, columns * int(corner[2]), MAX_CELLS, "cells")
        book = CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            if found := finder.find(rows):
                index, layout, positions = found
                label = f"{path}, sheet {name}" if len(book.sheet_names) > 1 else path
                sheets.append((layout, partial(_frame, label, rows[index + 1 :], positions, first_line=index + 2)))
    except (zipfile.BadZipFile, CalamineError) as error:
        raise PressrowError(f"{path}: not a whole xlsx workbook ({error}).\nSave or download it again.") from None
    return sheets


def _read_parquet(path: Path, finder: _HeaderFinder) -> list[Found]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(io.BytesIO(_bytes(path)))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        _within(path, sum(group.total_byte_size for group in groups), MAX_BYTES, "bytes unpacked")
        _within(path, file.metadata.num_rows, MAX_ROWS, "rows")
        if not (found := finder.find([file.schema_arrow.names])):
            return []
        table = file.read()
    except (pyarrow.ArrowException, OSError) as error:
        raise PressrowError(f"{path}: not a whole Parquet file ({error}).\nSave or download it again.") from None
    _, layout, positions = found
    rows = zip(*(table.column(at).to_pylist() for at in positions.values()), strict=True)
    return [(layout, partial(_frame, path, rows, {name: at for at, name in enumerate(positions)}, first_line=1))]


def _frame(
    label: Path | str, rows: Iterable[Sequence[Any]], positions: dict[str, int], *, first_line: int
) -> pd.DataFrame:
    text = [[as_text(row[at]) for at in positions.values()] for row in rows]
    return _labelled(
        label, pd.DataFrame(text, range(first_line, first_line + len(text)), list(positions), dtype=object)
    )


def _labelled(label: Path | str, rows: pd.DataFrame) -> pd.DataFrame:
    """`rows` is indexed by line. Empty ones go."""
    empty = np.arange(len(rows))
    for _, values in rows.items():
        empty = empty[[not cell.strip() for cell in values.to_numpy()[empty]]] if len(empty) else empty
    rows = rows.drop(rows.index[empty]).reset_index(names="line")
    return rows.assign(file=pd.Series(str(label), rows.index, dtype=object))


def as_text(value: Any) -> str:
    """A typed cell as a CSV would spell it."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _bytes(path: Path) -> bytes:
    _within(path, path.stat().st_size, MAX_BYTES, "bytes")
    content = path.read_bytes()
    if not content[:100_000].strip():
        raise PressrowError(f"{path}, line 1: the file is empty.\nDownload it again, or remove it.")
    return content


def _within(path: Path, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise PressrowError(
            f"{path}: {size:,} {unit}, over the limit of {limit:,}.\nSplit it, or trim it to the table."
        )
