"""The injury report: each version of a team's list for a game, up to tip-off."""

import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context
from pressrow.ingest.dates import read_dates
from pressrow.ingest.raw_tables import Parts, Sheet
from pressrow.league.dataset import DAY

KIND = "injuries"
LIST = ["franchise", "game_date", "reported"]
LISTING = ["player", "status", "reason"]
STATUS = "not Out, Doubtful, Questionable, Probable or Available"
MOST_REASON = 300  # characters


def read(sheet: Sheet) -> Parts:
    """A `whole_list` clears the team's players whom it leaves out. With no player, it says that nobody is listed."""
    rows = sheet.rows
    ours = "home" not in rows
    issued = read_dates(
        rows, sheet.date_order, sheet.layout, "", required=True, name="reported", times=True
    )
    game_date = read_dates(rows, sheet.date_order, sheet.layout, "", name="game_date").date
    flag = sheet.meanings("flag", "not true or false")
    table = issued.assign(
        game_date=game_date,
        team=column(rows, "team", cells.name, required=True),
        player=column(rows, "player", cells.person),
        status=column(rows, "status", sheet.meanings("listing", STATUS if ours else None)),
        reason=column(rows, "reason", lambda cell: cell[:MOST_REASON]),
        cause=column(rows, "reason", sheet.meanings("cause")),
        whole_list=column(rows, "whole_list", flag).eq("yes") | (not ours),
        tip_off=game_date + column(rows, "game_time", _tip_off, dtype="timedelta64[s]"),
        home=column(rows, "home", cells.name),
        away=column(rows, "away", cells.name),
        typed=ours,
    )
    unnamed = table.player.isna() & ~table.whole_list & (table.cause != "unsubmitted")
    cells.refuse(table, unnamed, "player is empty", "Fill it in, or remove the row.")
    cells.refuse(
        table,
        table.player.notna() & table.status.isna() & ours,
        "{player} has no status",
        "Write Out, Doubtful, Questionable, Probable or Available.",
    )
    return {KIND: table}


def _tip_off(cell: str) -> pd.Timedelta | None:
    """The league gives no AM or PM, and no game starts before noon."""
    hour, _, minute = cell[:5].strip().partition(":")
    if not (hour.isdigit() and minute.isdigit()):
        return None
    return pd.Timedelta(hours=int(hour) % 12 + 12, minutes=int(minute))


def settle(rows: pd.DataFrame, context: Context) -> Parts:
    ledger = context.ledger
    reported = context.local(rows.utc).fillna(rows.date)
    day = reported.dt.normalize()
    rows = rows.assign(reported=reported, date=day, game_date=rows.game_date.fillna(day + DAY))
    rows = context.past(rows)
    rows = context.with_teams(rows.assign(season=context.seasons(rows.date)), KIND, "team")
    rows = rows.rename(columns={"team_franchise": "franchise"})
    rows = ledger.leave_out(rows, rows.reported >= rows.tip_off, KIND, "after_tip_off")
    empty = _lists_of_nobody(rows, context)
    rows = ledger.leave_out(rows, rows.cause == "unsubmitted", KIND, "not_submitted")
    rows = ledger.leave_out(rows, rows.duplicated([*LIST, "player"]), KIND, "duplicate")
    rows = pd.concat([rows, empty], ignore_index=True)
    rows = rows.sort_values(["reported", "game_date", "franchise", "player"], kind="stable")
    again = _unchanged(rows).reindex(rows.index, fill_value=False)
    ledger.count(rows[again & rows.player.notna()], KIND, "unchanged", "left_out")
    ledger.count(rows[~again & rows.player.notna()], KIND)
    return {KIND: rows[~again]}


def _lists_of_nobody(rows: pd.DataFrame, context: Context) -> pd.DataFrame:
    """A team that lists nobody has no row, so it shows only as the opponent of one that has."""
    games = rows.dropna(subset=["home", "away"]).drop_duplicates(LIST)
    sides = pd.concat([games.assign(team=games[side]) for side in ("home", "away")])
    if not context.league.teams:  # with no league file, a code cannot be tied to a name
        return sides[:0]
    sides = context.with_teams(sides.drop(columns="franchise"), None, "team")
    sides = sides.rename(columns={"team_franchise": "franchise"})
    silent = ~pd.concat([rows[LIST], sides[LIST]]).duplicated().to_numpy()[len(rows) :]
    return sides[silent].drop(columns=[*LISTING, "cause"])


def _unchanged(rows: pd.DataFrame) -> pd.Series:
    """The rows of whole lists that say just what the version before said. `rows` are in order of time."""
    rows = rows[rows.whole_list]
    marks = pd.util.hash_pandas_object(rows[LISTING], index=False)
    lists = marks.groupby([rows[name] for name in LIST]).sum()
    same = lists.astype("UInt64").groupby(level=LIST[:2]).shift().eq(lists).fillna(False)
    return rows[LIST].join(same.astype(bool).rename("same"), on=LIST).same
