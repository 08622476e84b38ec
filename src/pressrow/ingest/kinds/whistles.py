"""Whistles: each referee's fouls in each game, and the single fouls of reviewed minutes, from play-by-play."""

import re

import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context
from pressrow.ingest.kinds.crews import crews_of
from pressrow.ingest.raw_tables import Parts, Sheet
from pressrow.league.games import played
from pressrow.league.kinds import FOUL_KINDS, REFEREES
from pressrow.league.rules import fold

QUARTERS = 4
REVIEWED_SECONDS = 120
SIGNATURE = r"\(([^\W\d_]+\.[^\d()]+)\)\s*$"  # "(R.Acosta)", and not the count in "(P5.PN)"
COUNTS = ["fouls", *FOUL_KINDS, "on_home", "on_away"]
LATE = ["quarter", "seconds", "player", "kind"]


def read(sheet: Sheet) -> Parts:
    """A row of counts for each game and signature. Each foul of the last minutes has a row to itself, with `LATE`."""
    rows = sheet.rows[column(sheet.rows, "action_type", fold) == "foul"]
    rows = rows.drop_duplicates([name for name in rows if name != "line"])
    fouls = rows[["file", "line"]].assign(
        game_id=column(rows, "game_id", cells.game_id, required=True),
        signature=rows.description.astype("str").str.extract(SIGNATURE)[0],
        quarter=column(rows, "period", lambda cell: cells.whole_number(cell, most=20), dtype=float, required=True),
        seconds=column(rows, "clock", cells.seconds, dtype=float, required=True),
        player=column(rows, "player_name"),
        kind=column(rows, "sub_type", sheet.meanings("foul")).fillna("other"),
        fouls=1,
    )
    side = column(rows, "location", fold).str[0].where(fouls.kind != "technical")
    fouls = fouls.assign(on_home=side == "h", on_away=side.isin(["v", "a"]), **{k: fouls.kind == k for k in FOUL_KINDS})
    fouls["periods"] = fouls.groupby("game_id").quarter.transform("max")
    fouls[LATE] = fouls[LATE].where((fouls.quarter >= QUARTERS) & (fouls.seconds <= REVIEWED_SECONDS), axis=0)
    alike = fouls.groupby(["file", "game_id", "periods", "signature", *LATE], dropna=False, sort=False)
    table = alike[COUNTS].sum().assign(line=alike.line.min()).reset_index()
    return {"whistles": table.assign(**sheet.dated(table))}


def settle(rows: pd.DataFrame, context: Context) -> Parts:
    ledger = context.ledger
    games, codes = context.tie(rows, "whistles")
    rows = rows.assign(**games.reindex(codes).set_axis(rows.index)).dropna(subset="game_id")
    rows["copy"] = rows.groupby(["game_id", "file"]).ngroup()
    copies = rows.groupby("copy").agg(game_id=("game_id", "first"), fouls=("fouls", "sum"))
    fullest = copies.sort_values("fouls", kind="stable").drop_duplicates("game_id", keep="last").index
    rows = ledger.leave_out(rows, ~rows["copy"].isin(fullest), "whistles", "duplicate", per="copy")
    rows = ledger.leave_out(rows, rows.periods < QUARTERS, "whistles", "unfinished", per="copy")
    rows["referee"] = _full_names(rows, context)
    whistlers = rows.groupby("copy").referee.transform("nunique")
    rows = ledger.leave_out(rows.assign(full_crew=whistlers == 3), whistlers == 0, "whistles", "unsigned", per="copy")
    heads = rows.drop_duplicates("copy")
    ledger.count(heads, "whistles")
    ledger.count(heads[~heads.full_crew], "whistles", "not_three_whistlers", "note")

    seats = rows.groupby(["date", "game_id", "referee", "periods", "full_crew"], as_index=False)[COUNTS].sum()
    seats = seats.merge(context.games.drop(columns="date").drop_duplicates("game_id"), on="game_id")
    overtimes = seats.overtimes.clip(lower=seats.periods - QUARTERS)
    seats["minutes"] = context.league.game_minutes + context.league.overtime_minutes * overtimes
    seats.loc[seats.neutral, ["on_home", "on_away"]] = 0
    reviewed = pd.Index(context.reviews.game_id.unique()).get_indexer(rows.game_id) >= 0
    late = rows[reviewed].dropna(subset=["seconds", "referee"])
    return {"whistles": seats, "late_whistles": late.sort_values(["date", "game_id", *LATE, "referee"])}


def _full_names(rows: pd.DataFrame, context: Context) -> pd.Series:
    """Who each signature is in its game. Missing where it could be either of two people."""
    rows = rows.assign(key=rows.signature.map(fold, na_action="ignore"))
    signed = rows[["game_id", "date", "key", "signature"]].dropna(subset="key").drop_duplicates(["game_id", "key"])
    games = played(context.past(context.games))
    crews = crews_of(games, context.crews).assign(game_id=games.game_id).dropna(subset="who")
    crews = pd.concat([table[["game_id", *REFEREES]] for table in (crews, context.reviews)])
    assigned = crews.melt("game_id", REFEREES, value_name="referee")[["game_id", "referee"]].dropna().drop_duplicates()
    spellings = {name: name for name in assigned.referee.unique()} | context.settings.referee_aliases
    fitting = {(key, name) for spelling, name in spellings.items() for key in _signatures(spelling)}
    people = pd.DataFrame(sorted(fitting), columns=["key", "referee"], dtype="str")
    strangers = signed[~signed.key.isin(people.key)]
    people = pd.concat([people, _renamed(strangers, assigned)]).drop_duplicates()
    people = pd.concat([people, _unlisted(strangers[~strangers.key.isin(people.key)])])
    people["alone"] = ~people.key.duplicated(keep=False)
    offers = signed.merge(people).merge(assigned.assign(present=True), how="left")
    found = offers[offers.alone | offers.present.notna()].drop_duplicates(["game_id", "key"], keep=False)
    return rows[["game_id", "key"]].merge(found, how="left").referee.set_axis(rows.index)


def _signatures(name: str) -> set[str]:
    """Folded, how a scorer might sign this name: an initial or two, and any run of the words after the first."""
    given, *rest = [fold(word) for word in re.split(r"[-. ]+", name) if word] or [""]
    runs = {"".join(rest[start:end]) for start in range(len(rest)) for end in range(start + 1, len(rest) + 1)}
    return {given[:letters] + run for letters in (1, 2, 3) for run in runs}


def _renamed(strangers: pd.DataFrame, assigned: pd.DataFrame) -> pd.DataFrame:
    """Those whose surname has changed: they have a signature's initial, and were assigned to most of its games."""
    beside = strangers.merge(assigned)
    games = beside.groupby("key").game_id.transform("nunique")
    together = beside.groupby(["key", "referee"]).game_id.transform("size")
    initial = [key[0] == fold(name)[0] for key, name in zip(beside.key, beside.referee, strict=True)]
    return beside.loc[(together > games / 2) & (together > 2) & pd.Series(initial, dtype=bool), ["key", "referee"]]


def _unlisted(strangers: pd.DataFrame) -> pd.DataFrame:
    """Someone in no known crew goes by their signature, unless it is in two games on one day and so is two people."""
    shared = strangers.key[strangers.duplicated(["key", "date"])]
    latest = strangers[~strangers.key.isin(shared)].sort_values("date").drop_duplicates("key", keep="last")
    return latest[["key"]].assign(referee=latest.signature.str.replace(r"\. ?", ". ", n=1, regex=True))
