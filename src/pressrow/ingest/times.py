"""Minutes played and game clocks, as feeds write them and as spreadsheets spoil them."""

import re
from functools import partial

import pandas as pd

from pressrow.ingest import cells

WHAT = "a time such as 1:54"
# nba_api may pad the minutes with six zeros, and may round up to ":60".
PLAIN = re.compile(r"(\d+)(?:\.0{6})?:((?:[0-5]\d|60)(?:[.,]\d+)?)")
ISO = re.compile(r"PT(\d+)M(?:((?:[0-5]?\d|60)(?:\.\d+)?)S)?")
# A spreadsheet takes 44:12 for hours and minutes, and writes it back as a span or as a moment in January 1900.
THREE_PARTS = re.compile(
    r"(?:(\d+) days?,? |1900-01-0(\d)[ T]|1899-12-3[01][ T])?(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)"
)


def seconds(rows: pd.DataFrame, name: str, *, most_minutes: int) -> pd.Series:
    """A column of times, none of them blank."""
    parse = partial(_seconds, padded=_padded(rows, name), most_minutes=most_minutes)
    return cells.column(rows, name, parse, dtype=float, required=True)


def minutes(rows: pd.DataFrame, name: str, *, least: float = 0, most: float) -> pd.Series:
    """A column of times or plain numbers. Words such as "DNP" are missing."""
    padded = _padded(rows, name)

    def parse(cell: str) -> float | None:
        if not re.search(r"\d", cell):
            return None
        value = (
            str(_seconds(cell, padded=padded, most_minutes=9999) / 60)
            if re.search("[:M]", cell)
            else cell
        )
        return cells.number(value, least, most, "the minutes of one game")

    return cells.column(rows, name, parse, dtype=float)


def _padded(rows: pd.DataFrame, name: str) -> bool:
    """Whether "00:44:00" is 44 minutes, not 44 seconds. It is if most of the column's times begin with no hours."""
    found = [
        match
        for cell in pd.unique(rows.get(name, rows.line[:0]))
        if (match := THREE_PARTS.fullmatch(cells.tidy(cell)))
    ]
    return 2 * sum(_hours(match) == 0 for match in found) > len(found)


def _hours(match: re.Match[str]) -> int:
    return 24 * int(match[1] or match[2] or 0) + int(match[3])


def _seconds(cell: str, *, padded: bool, most_minutes: int) -> float:
    if match := PLAIN.fullmatch(cell) or ISO.fullmatch(cell):
        whole, rest = int(match[1]), float((match[2] or "0").replace(",", "."))
    elif (match := THREE_PARTS.fullmatch(cell)) and padded:
        whole, rest = 60 * _hours(match) + int(match[4]), float(match[5])
    elif match and float(match[5]) == 0:
        whole, rest = _hours(match), int(match[4])
    else:
        raise ValueError(f"not {WHAT}")
    if whole > most_minutes:
        raise ValueError(f"over {most_minutes} minutes")
    return 60 * whole + rest
