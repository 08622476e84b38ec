"""Graded plays, a row each, as the league's reviews list them. They give one row a review, and the bad calls."""

import html
import re

import numpy as np
import pandas as pd

from pressrow.ingest.cells import column, matched
from pressrow.ingest.kinds import crews
from pressrow.ingest.raw_tables import Parts, Sheet

WORDS = ["call_type", "committing", "disadvantaged"]


def read(sheet: Sheet) -> Parts:
    """The raw `calls` are the bad ones, with the key of their `review`."""
    rows = sheet.rows
    grade = sheet.meanings("grade", "not a grade that we know")
    calls = crews.heads(sheet, rows).assign(
        quarter=column(rows, "period", _period, dtype=int, required=True),
        clock=column(rows, "clock", _clock),
        grade=column(rows, "decision", grade, advice="Use CC, CNC, IC or INC, or leave it empty."),
        version=column(rows, "scraped")
        .fillna("")
        .mask(rows.file.str.lower().str.endswith(".json"), "league"),
        document=column(rows, "document"),
        **{name: column(rows, name, html.unescape) for name in WORDS},
    )
    crews.require_game(calls, "call")
    key = ["file", "game_id", "date", "home", "version", "document"]
    calls["number"] = calls.groupby(key, dropna=False, sort=False).ngroup()
    calls["review"] = (
        calls.file + ":" + calls.groupby("number").line.transform("first").astype("str")
    )
    echo = _echoes(calls)
    echoes = calls[echo].drop_duplicates("number").assign(left_out="duplicate")
    calls = calls[~echo].assign(bad=lambda calls: calls.grade.isin(["IC", "INC"]))

    by_review = calls.groupby("number")
    reviews = calls.assign(
        periods=by_review.quarter.transform("nunique"),
        bad_calls=by_review.bad.transform("sum"),
        # Of two copies of a review, the league's own file wins, then the later download, then the fuller.
        precedence="1"
        + calls.version
        + " "
        + by_review.bad.transform("size").astype("str").str.zfill(5),
    ).drop_duplicates("number")
    calls = calls[calls.bad]
    calls["comment"] = column(rows.loc[calls.index], "comment", html.unescape)
    parts = {
        "reports": pd.concat([reviews, echoes]).drop(
            columns=["quarter", "clock", "grade", "bad", *WORDS]
        ),
        "calls": calls[["review", "quarter", "clock", "grade", *WORDS, "comment"]],
    }
    return (
        parts | {"crews": crews.seated(rows.loc[reviews.index], reviews)}
        if "referee_1" in rows
        else parts
    )


def _echoes(calls: pd.DataFrame) -> pd.Series:
    """A review that was pasted in twice. Two identical calls can be real; a whole review of them is not."""
    plays = calls[["number", "quarter", "clock", "grade", *WORDS]]
    suspect = plays[plays.duplicated(keep=False).groupby(plays.number).transform("all")]
    if suspect.empty:
        return pd.Series(False, calls.index)
    alike = suspect.groupby(list(suspect), dropna=False)
    times = alike.number.transform("size")
    copies = times.groupby(suspect.number).transform(
        lambda counts: np.gcd.reduce(counts.to_numpy())
    )
    varied = alike.ngroup().groupby(suspect.number).transform("nunique") > 2
    return (varied & (alike.cumcount() >= times // copies)).reindex(calls.index, fill_value=False)


def _period(cell: str) -> int:
    match = matched(
        r"Q?(\d\d?)(?:\.0)?\.?|(\d?)OT(\d?)",
        cell.upper().replace(" ", ""),
        "a period such as Q4 or Q5",
    )
    return int(match[1]) if match[1] else 4 + int(match[2] or match[3] or 1)


def _clock(cell: str) -> str:
    """As "1:54.6". Spreadsheets and R turn 01:58 into 01:58:00, or into 00:01:58."""
    match = re.fullmatch(r"(?:00?:)?0?(\d):(\d\d)(?:[.:,](\d)\d*)?", cell)
    return f"{match[1]}:{match[2]}.{match[3] or 0}" if match else cell
