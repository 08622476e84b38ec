"""Dates as people spell them. The day of a time with a zone is settled later, once the league is known."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import partial
from zoneinfo import ZoneInfo

import pandas as pd
from dateutil import parser

from pressrow.errors import PressrowError
from pressrow.ingest.cells import column, distinct, tidy
from pressrow.settings.layouts import Layout

NUMERIC = re.compile(r"(?<![\d/.:-])(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d\d)\b")
ZONES = {
    "CET": "Europe/Paris",
    "CEST": "Europe/Paris",
    "BST": "Europe/London",
    "AEST": "Australia/Brisbane",
}
# fixturedownload.com ends a file's name with its zone. In America's zones a game's day is as written.
NAMED_ZONES = {"utc": "UTC", "gmt": "Europe/London", "auseastern": "Australia/Sydney"}
NAMED_ZONES |= dict.fromkeys(
    ["weurope", "centraleurope", "centraleuropean", "romance"], "Europe/Paris"
)
ADVICE = "Write each whole date in one column, as 2025-01-31, or set date_order to day_first or month_first in params."


def read_dates(
    rows: pd.DataFrame,
    order: str | None,
    layout: Layout,
    label: str,
    *,
    required: bool = False,
    name: str = "date",
    times: bool = False,
) -> pd.DataFrame:
    """`file`, `line`, `date` as written and, if its zone is in the cell or in `label`, the moment in `utc`.

    They are read from the column `name`. With `times`, `date` keeps the time of day.
    """
    heads, codes = distinct(rows, [name if name in rows else "file"])
    numeric = [match for cell in heads.get(name, []) if (match := NUMERIC.search(tidy(cell)))]
    parse = partial(_moment, order=order or _order(numeric) or layout.date_order)
    moments = column(heads, name, parse, dtype=object, required=required, advice=ADVICE).tolist()
    named = _named_zone(label)
    # all midnight means dates
    timed = layout.timed or any(moment and moment.time() != time() for moment in moments)

    def instant(moment: datetime | None) -> datetime | None:
        if not (timed and moment and (moment.tzinfo or named)):
            return None
        return moment.replace(tzinfo=moment.tzinfo or named).astimezone(UTC).replace(tzinfo=None)

    table = {
        "date": [one and (one.replace(tzinfo=None) if times else one.date()) for one in moments],
        "utc": list(map(instant, moments)),
    }
    return rows[["file", "line"]].join(
        pd.DataFrame(table, dtype="datetime64[s]").take(codes).set_axis(rows.index)
    )


def _order(numeric: list[re.Match[str]]) -> str | None:
    """One date such as 31/01/2025 settles a file's order. 25/01/12 is year first if that packs the dates closer."""
    if any(int(match[2]) > 12 for match in numeric):
        return "month_first"
    if numeric and all(
        len(match[1]) == len(match[3]) == 2 and "." not in match[0] for match in numeric
    ):
        first, last = ([int(match[at]) for match in numeric] for at in (1, 3))
        spread = max(first) - min(first) - (max(last) - min(last))
        if 1 <= min(last) <= max(last) <= 31 and spread <= 0:
            return "year_first" if spread < 0 and min(first) > 12 else None
    return "day_first" if any(int(match[1]) > 12 or "." in match[0] for match in numeric) else None


def _moment(cell: str, order: str | None) -> datetime:
    moment = _parsed(cell, order)
    if not 1946 <= moment.year <= 2100:
        raise ValueError("not in the years 1946 to 2100")
    return moment


def _parsed(cell: str, order: str | None) -> datetime:
    if re.fullmatch(r"\d{5}(\.\d+)?", cell):  # a spreadsheet's count of days
        return datetime(1899, 12, 30) + timedelta(days=float(cell))
    with suppress(ValueError):
        return datetime.fromisoformat(cell)
    match = NUMERIC.search(cell)
    if match and order is None and (int(match[1]) != int(match[2]) or len(match[3]) == 2):
        raise ValueError(
            f"which could be {'year first, ' if len(match[3]) == 2 else ''}day first or month first"
        )
    if match and order and int(match[1 if order == "month_first" else 2]) > 12:
        raise ValueError(f"but this file's dates are {order.replace('_', ' ')}")
    hints = parser.parserinfo(
        dayfirst=bool(match) and order == "day_first", yearfirst=order == "year_first"
    )
    # dateutil fills in what is not written, so a whole date reads the same whatever the filling.
    try:
        first, second = (
            parser.parse(cell, hints, default=datetime(1900 + 4 * n, n, n), tzinfos=_zone)
            for n in (1, 3)
        )
    except ValueError:
        raise ValueError("not a date") from None
    except KeyError as error:
        raise ValueError(f"and {error.args[0]} is not a time zone that we know") from None
    if first != second:
        raise ValueError("not a whole date" if first.year == second.year else "which has no year")
    return first


def _zone(name: str | None, offset: int | None) -> tzinfo | int | None:
    if offset is not None or name is None or re.fullmatch("[ECMP][SD]?T", name):
        return offset
    return ZoneInfo(ZONES[name])


def _named_zone(label: str) -> tzinfo | None:
    match = re.search(r"(?i)(utc)(?![a-z])|([a-z]+)standardtime", label)
    name = (match[1] or match[2]).lower() if match else "eastern"
    if name not in [*NAMED_ZONES, "eastern", "central", "mountain", "pacific"]:
        file = label.rpartition(" ")[0]
        raise PressrowError(
            f"{file}: we do not know the time zone in this name.\nDownload the file in UTC."
        )
    return ZoneInfo(NAMED_ZONES[name]) if name in NAMED_ZONES else None
