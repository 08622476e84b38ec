"""From cells of text to values. A cell that will not convert is an error that names its file and line."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any, NoReturn
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from dateutil import parser as date_parser

from pressrow.errors import PressrowError
from pressrow.league.rules import fold

BLANKS = {"", "na", "n/a", "nan", "nat", "null", "none", "<na>", "-"}
MAX_NAME_LENGTH = 80
NUMERIC_DATE = re.compile(r"(?<![\d/.:-])(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d\d)\b")
COMMON_DATES = {None: ["%B %d, %Y", "%b %d, %Y", "%a %b %d %Y"], "month_first": ["%m/%d/%Y"]}


def place(row: pd.Series) -> str:
    unit = "entry" if row.file.lower().endswith(".json") else "line"
    return f"{row.file}, {unit} {row.line}"


def fail(row: pd.Series, problem: str, advice: str) -> NoReturn:
    raise PressrowError(f"{place(row)}: {problem}{'' if problem.endswith('?') else '.'}\n{advice}")


def refuse(rows: pd.DataFrame, faulty: pd.Series, problem: str, advice: str) -> None:
    """Fail at the first faulty row. `problem` may name its cells, as in "{home} plays itself"."""
    if faulty.any():
        row = rows[faulty].iloc[0]
        fail(row, problem.format_map(row), advice)


def tidy(cell: str) -> str:
    """One line of text, or "" for any spelling of nothing."""
    if cell.isdigit():
        return cell
    cell = " ".join(unicodedata.normalize("NFC", cell).split())
    if cell[:2] in ("'=", "'+", "'-", "'@"):  # the mark that keeps a spreadsheet from running the cell
        cell = cell[1:]
    return "" if cell.casefold() in BLANKS else cell


def column(
    rows: pd.DataFrame,
    name: str,
    parse: Callable[[str], Any] = str,
    *,
    dtype: Any = object,
    required: bool = False,
    advice: str = "Correct it.",
) -> pd.Series:
    """A column with `parse` applied once to each distinct cell. Blank cells and absent columns are missing."""
    if name not in rows:
        return pd.Series(None, rows.index, dtype=dtype)
    codes, distinct = pd.factorize(rows[name].to_numpy())
    values = np.full(len(distinct), None, dtype=object)
    for code, cell in enumerate(map(tidy, distinct)):
        try:
            if cell:
                values[code] = parse(cell)
            elif required:
                fail(rows.iloc[np.argmax(codes == code)], f"{name} is empty", "Fill it in, or remove the row.")
        except (ValueError, OverflowError) as error:
            fail(rows.iloc[np.argmax(codes == code)], f'{name} is "{cell[:100]}", {error}', advice)
    return pd.Series(values.astype(dtype)[codes], rows.index, dtype=dtype)


def whole_number(cell: str, *, most: int = 999) -> int:
    if not re.fullmatch(r"[-−]?\d+([.,]0{1,2}|([.,]\d+)?[eE]\+?\d\d?)?", cell) or not number(cell).is_integer():
        raise ValueError("not a whole number")
    if (value := int(number(cell))) < 0:
        raise ValueError("below zero")
    if value > most:
        raise ValueError(f"over the limit of {most}")
    return value


def number(cell: str) -> float:
    if not re.fullmatch(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d\d?)?", cell):
        raise ValueError("not a number")
    return float(cell.replace(",", ".").replace("−", "-"))


def one_of(meanings: dict[str, Any], expected: str) -> Callable[[str], Any]:
    def parse(cell: str) -> Any:
        if fold(cell) not in meanings:
            raise ValueError(f"not {expected}")
        return meanings[fold(cell)]

    return parse


yes_or_no = one_of(
    dict.fromkeys(["true", "t", "yes", "y", "1", "10"], True)
    | dict.fromkeys(["false", "f", "no", "n", "0", "00"], False),
    "true or false",
)


def name(cell: str) -> str:
    if len(cell) > MAX_NAME_LENGTH:
        raise ValueError(f"longer than the limit of {MAX_NAME_LENGTH} characters")
    if re.search("[\x00-\x1f\x7f-\x9f\ufffd]", cell):
        raise ValueError("which holds an unprintable character")
    return cell


def game_id(cell: str) -> str:
    """An id as text, with the zeros that a spreadsheet drops from the front of the NBA's."""
    if len(cell) == 10 and cell.isdigit():
        return cell
    if re.fullmatch(r"\d(\.\d+)?e\+?\d+", cell.lower()):
        raise ValueError("an id that a spreadsheet has rounded")
    cell = re.sub(r"(?i)^gameid=|(?<=\d)[.,]0$", "", name(cell))
    return cell.zfill(10) if re.fullmatch(r"0?[1-6][0-49]\d0\d{4}", cell) else cell


def season(cell: str) -> str:
    if match := re.fullmatch(r"(\d{4}) ?[-/–] ?(?:\d\d)?(\d\d)", cell):
        if (int(match[1]) + 1) % 100 == int(match[2]):
            return f"{match[1]}-{match[2]}"
    elif re.fullmatch(r"\d{4}", cell):
        return cell
    raise ValueError("not a season such as 2024-25")


def dates(
    rows: pd.DataFrame, *, order: str | None, timezone: str, usual_order: str | None = None, required: bool = False
) -> pd.Series:
    """The `date` column as days in the league's time zone. One date such as 31/01/2025 settles a file's order."""
    numeric = [match for cell in rows.get("date", pd.Series()).unique() if (match := NUMERIC_DATE.search(cell))]
    if order is None and numeric and rows.file.nunique() > 1:
        each = partial(dates, order=None, timezone=timezone, usual_order=usual_order, required=required)
        return pd.concat([each(file) for _, file in rows[["file", "line", "date"]].groupby("file")])[rows.index]
    if order is None and any(int(match[1]) > 12 or "." in match[0] for match in numeric):
        order = "day_first"
    if order is None and any(int(match[2]) > 12 for match in numeric):
        order = "month_first"
    order = order or usual_order

    def parse(cell: str) -> date:
        moment = _moment(cell, order)
        if not 1946 <= moment.year <= 2100:
            raise ValueError("not in the years 1946 to 2100")
        return (moment.astimezone(ZoneInfo(timezone)) if moment.tzinfo else moment).date()

    advice = "Write dates as 2025-01-31, or set date_order to day_first or month_first in params."
    return column(rows, "date", parse, dtype="datetime64[s]", required=required, advice=advice)


def _moment(cell: str, order: str | None) -> datetime:
    if re.fullmatch(r"\d{5}(\.\d+)?", cell):  # a spreadsheet's count of days
        return datetime(1899, 12, 30) + timedelta(days=float(cell))
    match = NUMERIC_DATE.search(cell)
    if match and order is None and int(match[1]) != int(match[2]):
        raise ValueError("which could be day first or month first")
    if match and order and int(match[2 if order == "day_first" else 1]) > 12:
        raise ValueError(f"but this file's dates are {order.replace('_', ' ')}")
    try:
        if re.match(r"\d{4}-?\d\d-?\d\d($|[T ]\d\d:)", cell):
            return datetime.fromisoformat(cell)
        for spelling in COMMON_DATES.get(order if match else None, ()):  # many times faster than dateutil
            with suppress(ValueError):
                return datetime.strptime(cell, spelling)
        # dateutil fills in what is not written, so a whole date reads the same whatever the filling.
        first, second = (
            date_parser.parse(cell, default=filling, dayfirst=bool(match) and order == "day_first")
            for filling in (datetime(1904, 1, 1), datetime(1908, 3, 3))
        )
    except ValueError:
        raise ValueError("not a date") from None
    if first != second:
        raise ValueError("not a whole date")
    return first
