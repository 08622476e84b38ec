"""Readers of Last Two Minute reports. Each gives one row a report and, where it can, one row a bad call."""

import html
import re
from typing import Any

import numpy as np
import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.layouts import crews
from pressrow.ingest.layouts.layout import Context, Layout

Tables = dict[str, pd.DataFrame]
GRADES = {"ic": "IC", "inc": "INC", "nci": "INC", "cc": "CC", "cnc": "CNC", "ncc": "CNC", "undetectable": None}
CALL_COLUMNS = ["period", "clock", "call_type", "decision", "committing", "disadvantaged", "comment"]


def read_own(rows: pd.DataFrame, context: Context) -> Tables:
    reports = _heads(rows, context.dates(rows)).assign(
        report=rows.file + ":" + rows.line.astype(str),
        season=column(rows, "season", cells.season),
        minutes=column(rows, "minutes", _minutes, dtype=float, required=True),
        bad_calls=column(rows, "bad_calls", cells.whole_number, dtype=int, required=True),
        periods=np.nan,
        precedence="0",
    )
    return {"reports": reports, "crews": crews.seated(rows, reports, context).assign(report=reports.report)}


def _minutes(cell: str) -> float:
    if not 0 < (minutes := cells.number(cell)) <= 100:
        raise ValueError("not above 0 and at most 100")
    return minutes


def _heads(rows: pd.DataFrame, dates: pd.Series) -> pd.DataFrame:
    sides = {side: column(rows, side, cells.name) for side in ("home", "away")}
    return rows[["file", "line"]].assign(game_id=column(rows, "game_id", cells.game_id), date=dates, **sides)


def read_calls(rows: pd.DataFrame, context: Context) -> Tables:
    """A row for each graded play, in the league's column names or atlhawksfanatic's."""
    grade = cells.one_of(GRADES, "a grade that we know")
    calls = _heads(rows, context.dates(rows)).assign(
        period=column(rows, "period", _period, dtype=int, required=True),
        decision=column(rows, "decision", grade, advice="Use CC, CNC, IC or INC, or leave it empty."),
        version=column(rows, "scraped").fillna(""),
        document=column(rows, "document"),
    )
    nameless = calls.game_id.isna() & (calls.date.isna() | calls.home.isna())
    cells.refuse(calls, nameless, "this call names no game", "Give its game id, or its date and home team.")
    key = ["file", "game_id", "date", "home", "version", "document"]
    calls["number"] = calls.groupby(key, dropna=False, sort=False).ngroup()
    calls = _without_echoes(calls, rows, context)

    reports = calls.drop_duplicates("number").set_index("number", drop=False)
    bad = calls[calls.decision.isin(["IC", "INC"])]
    size = calls.groupby("number").size()
    reports = reports[["file", "line", "game_id", "date", "home", "away"]].assign(
        report=reports.file + ":" + reports.line.astype(str),
        season=None,
        minutes=np.nan,
        periods=calls.groupby("number").period.nunique(),
        bad_calls=bad.groupby("number").size().reindex(reports.index, fill_value=0),
        # Of two copies of a report, the league's own file wins, then the later download, then the fuller.
        precedence="1" + reports.version + " " + size.astype(str).str.zfill(5),
    )
    details = rows.loc[bad.index]
    wording = {name: column(details, name, html.unescape) for name in CALL_COLUMNS[2:] if name != "decision"}
    tables = {
        "reports": reports,
        "calls": (
            bad[[]].assign(
                quarter=bad.period,
                grade=bad.decision,
                report=bad.number.map(reports.report),
                clock=column(details, "clock", _clock),
                **wording,
            )
        ),
    }
    if "referee_1" in rows:
        first = calls.drop_duplicates("number")
        named = first.number.map(reports.report)
        tables["crews"] = crews.seated(rows.loc[first.index], first, context).assign(report=named)
    return tables


def _without_echoes(calls: pd.DataFrame, rows: pd.DataFrame, context: Context) -> pd.DataFrame:
    """Drop a report that was pasted in twice. Two identical calls can be real; a whole report of them is not."""
    plays = rows.filter(CALL_COLUMNS[:-1]).assign(number=calls.number)
    alone = ~plays.duplicated(keep=False)
    suspect = plays[~calls.number.isin(calls.number[alone])]
    if suspect.empty:
        return calls
    alike = suspect.groupby(list(suspect))
    times = alike.number.transform("size")
    copies = times.groupby(suspect.number).transform(lambda counts: np.gcd.reduce(counts.to_numpy()))
    varied = alike.ngroup().groupby(suspect.number).transform("nunique") > 2
    echo = (varied & (alike.cumcount() >= times // copies)).reindex(calls.index, fill_value=False)
    return context.ledger.leave_out(calls, echo, "reports", "duplicate", count_by="number")


def _period(cell: str) -> int:
    match = re.fullmatch(r"Q?(\d\d?)(?:\.0)?\.?|(\d?)OT(\d?)", cell.upper().replace(" ", ""))
    if not match:
        raise ValueError("not a period such as Q4 or Q5")
    return int(match[1]) if match[1] else 4 + int(match[2] or match[3] or 1)


def _clock(cell: str) -> str:
    """As "1:54.6". Spreadsheets and R turn 01:58 into 01:58:00, or into 00:01:58."""
    match = re.fullmatch(r"(?:00?:)?0?(\d):(\d\d)(?:[.:,](\d)\d*)?", cell)
    return f"{match[1]}:{match[2]}.{match[3] or 0}" if match else cell


def json_rows(reply: dict[str, Any]) -> list[dict[str, Any]]:
    """The league's JSON as rows: each call, with its game's header."""
    game = reply["game"][0] if isinstance(reply["game"], list) else reply["game"]
    head = {key: game.get(key) for key in ("GameId", "GameDate", "Home_team", "Away_team")}
    return [call | head | {"scrape_time": "league"} for call in reply["l2m"]]


CALLS = Layout(
    "a file of Last Two Minute calls",
    (
        *("*period: PeriodName period", "*decision: CallRatingName decision", "*call_type: CallType"),
        *("clock: PCTime time", "committing: CP committing", "disadvantaged: DP disadvantaged"),
        *("comment: Comment comments", "game_id: gid game_id", "date: date game_date"),
        *("home: home_team home", "away: away_team away", "scraped: scrape_time", "document: file"),
        *crews.SEATS,
    ),
    read_calls,
    "Last Two Minute reports: the NBA",
)
OWN = Layout(
    "a reports.csv",
    (
        *("*minutes", "*bad_calls", "date", "game_id", "season", "home", "away"),
        *(f"*referee_{seat}" for seat in (1, 2, 3)),
    ),
    read_own,
)
