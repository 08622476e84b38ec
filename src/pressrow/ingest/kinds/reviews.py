"""Last Two Minute reviews: each tied to its game and its crew, once."""

import numpy as np
import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context, find_games
from pressrow.ingest.kinds import crews
from pressrow.ingest.raw_tables import Parts, Sheet
from pressrow.league.games import SIDES, played
from pressrow.league.kinds import REFEREES
from pressrow.league.rules import start_year

GAME = ["game_id", "date", "home", "away", *SIDES]


def read(sheet: Sheet) -> Parts:
    """Our own layout: a row for each review, with its crew."""
    rows = sheet.rows
    reviews = crews.heads(sheet, rows).assign(
        review=rows.file + ":" + rows.line.astype("str"),
        season=column(rows, "season", cells.season),
        minutes=column(
            rows, "minutes", lambda cell: cells.number(cell, 0.01, 100), dtype=float, required=True
        ),
        bad_calls=column(rows, "bad_calls", cells.whole_number, dtype=int, required=True),
        precedence="0",
    )
    return {"reports": reviews, "crews": crews.seated(rows, reviews)}


def tie(reviews: pd.DataFrame, assigned: pd.DataFrame, context: Context) -> pd.DataFrame:
    """Fill in each review's id, date and teams from the games, or failing that from the assignments."""
    reviews = context.scoped(context.with_franchises(reviews))
    # A postponed game is assigned twice under one id, and was played on the later day.
    assigned = assigned.dropna(subset="game_id").sort_values("date", ascending=False)
    known = pd.concat(
        [played(context.games)[[*GAME, "season", "stage"]], assigned[[*GAME, "season"]]]
    )
    found = find_games(reviews, known, "home_franchise")
    stray = pd.Series(False, reviews.index)
    for side in SIDES:
        stated = reviews[side].notna() & found.by_id & found[SIDES].notna().all(axis="columns")
        stray |= (
            stated
            & (reviews[side] != found.home_franchise)
            & (reviews[side] != found.away_franchise)
        )
    # A result's date outranks the review's own, but an assignment's may be for a day that was called off.
    found["date"] = found.date.where(found.stage.notna() | reviews.date.isna())
    filled = {name: found[name].where(found.by_id).fillna(reviews[name]) for name in GAME[1:]}
    # An id of the file's own gives way to the game's, by which whistles find the review.
    game_id = found.game_id.where(reviews.id_stage.isna()).fillna(reviews.game_id)
    reviews = reviews.assign(game_id=game_id, **filled)
    reviews = context.ledger.leave_out(reviews, stray, "reports", "contradiction")
    return context.ledger.leave_out(
        reviews, reviews.date.isna() & reviews.date.notna().any(), "reports", "no_date"
    )


def settle(reviews: pd.DataFrame, context: Context) -> pd.DataFrame:
    """A review whose crew is unknown stays, with no names. The ledger has it as left out, since no model sees it."""
    reviews = _once_each(reviews.assign(**crews.crews_of(reviews, context.crews)), context)
    last_whole = context.league.whole_overtimes_through
    whole = (reviews.date <= pd.Timestamp(last_whole)) | (
        reviews.date.isna() & (reviews.season.map(start_year) < last_whole.year)
    )
    reviews = reviews.reindex(columns=reviews.columns.union(["minutes", "periods"]))
    reviews["minutes"] = reviews.minutes.fillna(2 + (reviews.periods - 1) * np.where(whole, 5, 2))
    context.ledger.count(
        context.ledger.leave_out(reviews, reviews.who.isna(), "reports", reviews.reason), "reports"
    )
    reviews = reviews.sort_values(["date", "game_id", *REFEREES, "minutes", "bad_calls"])
    when = reviews.date.dt.strftime("%Y%m%d").fillna("report")
    nth = (reviews.groupby(when).cumcount() + 1).astype("str").str.zfill(3)
    return reviews.assign(
        game_id=reviews.game_id.mask(reviews.game_id.duplicated()).fillna(when + "-" + nth)
    )


def _once_each(reviews: pd.DataFrame, context: Context) -> pd.DataFrame:
    """Drop repeated reviews whole. Two of one day are the same if their home team or crew is, unless ids differ."""
    reviews = reviews.sort_values("precedence", ascending=False, kind="stable")
    for key in (["game_id", "season"], ["date", "home_franchise"], ["date", "who"]):
        keyed = reviews[reviews.duplicated(key, keep=False)].dropna(subset=key)
        if "who" in key or ("date" in key and context.league.doubleheaders):
            keyed = keyed[
                keyed.game_id.isna().groupby([keyed[name] for name in key]).transform("any")
            ]
        if len(keyed):
            kept = keyed.groupby(key)[["bad_calls", "who", *REFEREES]].transform("first")
            reviews.loc[keyed.index, ["who", *REFEREES]] = kept[["who", *REFEREES]]
            code = (keyed.bad_calls == kept.bad_calls).map(
                {True: "duplicate", False: "other_version"}
            )
            reviews = context.ledger.leave_out(reviews, keyed.duplicated(key), "reports", code)
    return reviews
