"""Delimited text under a header, with the line on which each row starts."""

import csv
import io
import re
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from pressrow.errors import PressrowError

if TYPE_CHECKING:
    from _csv import Reader

SPARE = 3  # columns read past the header's last, to notice rows that are too long


def rows(text: str, separator: str) -> "Reader":
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # a quote left open makes one long cell
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def table(path: Path, text: str, separator: str, header_at: int, positions: dict[str, int]) -> pd.DataFrame:
    """The columns at `positions`, as text, indexed by line. Cells left off the end of a row are empty."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise PressrowError(
            f"{path}, line {line}: a NUL character, so the file is damaged.\nSave or download it again."
        )
    top = rows(text[:100_000], separator)
    width = len(next(islice(top, header_at, None)))
    body, first_line = "".join(text.split("\n", top.line_num)[top.line_num :]), top.line_num + 1
    spare = list(range(width, width + SPARE))
    try:
        cells = pd.read_csv(
            io.BytesIO((separator.join(map(str, range(width + SPARE))) + "\n" + body).encode()),
            sep=separator,
            usecols=[*positions.values(), *spare],
            index_col=False,
            dtype=object,
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        ).rename(columns=int)
    except pd.errors.ParserError as error:
        row = re.search(r"row (\d+)", str(error))
        line = first_line + (_starts(body, separator)[int(row[1]) - 1] if row else 0)
        raise PressrowError(
            f"{path}, line {line}: a quote is opened and never closed.\nClose it. If the file is cut short, download it"
            " again."
        ) from None
    one_line_each = len(cells) == body.count("\n") + (not body.endswith("\n"))
    cells.index = first_line + (
        np.arange(len(cells)) if one_line_each else np.array(_starts(body, separator), dtype=int)
    )

    overflow = cells[(cells[spare].to_numpy() != "").any(axis=1)]
    for line, extra in overflow[spare].iterrows():
        if "".join(extra).strip():
            raise PressrowError(
                f"{path}, line {line}: more values than the {width} column names.\n"
                f'Put quotes around any value that holds "{separator}".'
            )
    if len(cells) and not body.endswith("\n"):
        _refuse_if_cut_short(path, body, separator, width, cells.index[-1])
    return cells[list(positions.values())].set_axis(list(positions), axis="columns")


def _starts(body: str, separator: str) -> list[int]:
    """How many lines come before each row, where quoted cells span lines."""
    reader = rows(body, separator)
    return [0, *(reader.line_num for _ in reader)][:-1]


def _refuse_if_cut_short(path: Path, body: str, separator: str, width: int, line: int) -> None:
    """People leave off empty cells in many rows. A download that stops leaves just its last row short."""
    *others, last = map(len, rows(body, separator))
    if last < width and last not in others and body.rpartition("\n")[2].strip():
        raise PressrowError(
            f"{path}, line {line}: the file stops in the middle of this row.\nDownload it again, or complete the row."
        )
