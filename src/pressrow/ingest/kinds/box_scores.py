"""Player box scores: only whole games, whose lines agree with each other and with the result."""

import re
import zlib

import pandas as pd

from pressrow.ingest import cells, times
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context
from pressrow.ingest.kinds import box_lines, box_sides
from pressrow.ingest.kinds.box_people import with_people
from pressrow.ingest.kinds.game_logs import LIKE, MATCHUP
from pressrow.ingest.ledger import Ledger
from pressrow.ingest.raw_tables import Parts, Sheet
from pressrow.league.kinds import BOX_COUNTS
from pressrow.league.rules import fold

KIND = "box_scores"
NOT_PLAYERS = {"team", "total", "totals", "teamtotals"}
MOST_MINUTES = 400  # a side's total, after six overtimes
MOST_BY_ONE = 100  # minutes
SIDE = ["file", "game_id", "date", "team"]


def read(sheet: Sheet) -> Parts:
    rows = sheet.rows
    rows = rows[~column(rows, "player", lambda cell: fold(cell) in NOT_PLAYERS, dtype=bool)]
    table = sheet.dated(rows).assign(
        game_id=column(rows, "game_id", cells.game_id),
        team=_teams(rows),
        source=f"{zlib.crc32(str(sheet.layout.credit).encode()):x}",
        player_id=column(rows, "player_id", cells.name),
        player=cells.people(rows, "player"),
        minutes=times.minutes(rows, "minutes", most=MOST_MINUTES).astype("float32"),
    )
    scored = (
        column(rows, "points", lambda cell: bool(re.match("[1-9]", cell)), dtype=bool)
        & table.player.notna()
    )
    rows = rows[table.minutes.notna() | scored]  # the rest may have words in any column
    lines = box_lines.counts(rows)
    table = table.assign(
        **lines.reindex(table.index).fillna(0).astype("int16"),
        plus_minus=column(rows, "plus_minus", cells.number, dtype="float32"),
        impossible=box_lines.impossible(lines).reindex(table.index, fill_value=False),
    )
    table["played"] = (table.minutes > 0) | table[BOX_COUNTS].any(axis="columns")
    table["blank"] = box_lines.blank(lines).reindex(table.index).where(table.played)
    table = table[~table.duplicated([*SIDE, "player_id", "player", "minutes", "points"])]
    table = table[~_totals(table)].fillna({"minutes": 0})
    cells.refuse(
        table,
        table.played & table.player.isna(),
        "player is empty",
        "Fill it in, or remove the row.",
    )
    cells.refuse(
        table,
        table.game_id.isna() & table.date.isna(),
        "this row names no game",
        "Give its date or game id.",
    )
    return {KIND: table}


def _teams(rows: pd.DataFrame) -> pd.Series:
    if "team" in rows:
        return column(rows, "team", cells.name, required=True)
    return column(
        rows, "matchup", lambda cell: cells.matched(MATCHUP, cell.upper(), LIKE)[1], required=True
    )


def _totals(table: pd.DataFrame) -> pd.Series:
    """Rows that sum the others of their side, under whatever name, and whose minutes are not one player's."""
    suspect = table.played & ~table.minutes.between(0, MOST_BY_ONE)
    if not suspect.any():
        return suspect
    sums = table.groupby(SIDE, dropna=False)[["points", "shots"]].transform("sum")
    return suspect & (2 * table[["points", "shots"]] == sums).all(axis="columns")


def settle(rows: pd.DataFrame, context: Context) -> Parts:
    """Sides are judged first, so that the many rows are copied only once."""
    heads, codes = context.sides_in(rows, KIND)
    spelt = box_sides.tied(heads, rows.points.astype(int).groupby(codes).sum(), context)
    spelt = _without_lost(spelt, context)
    sides, alike = cells.distinct(
        spelt.assign(franchise=spelt.franchise.fillna(spelt.team)), ["file", "game_id", "franchise"]
    )
    side = pd.Series(alike, spelt.index).reindex(codes).set_axis(rows.index)
    rows["who"] = rows.groupby(
        [rows.source, rows.player_id.fillna("?" + rows.player)], dropna=False
    ).ngroup()
    sides = box_sides.judged(sides, rows, side, context.league)
    _refuse_namesakes(rows, side, sides)
    sides = _as_games(sides, rows, side)
    _count(sides, context.ledger)
    if context.ledger_only:
        return {}

    # In order of day and team, whatever the order of the files.
    used = sides.loc[sides.used, ["game_id", "date", "season", "franchise"]].sort_values(
        ["date", "franchise"]
    )
    place = pd.Series(used.index.get_indexer(side), rows.index)[rows.played]
    place = place[place >= 0].sort_values(kind="stable")
    own = rows[["source", "player_id", "player", "minutes", "plus_minus", *BOX_COUNTS]].take(
        place.index
    )
    return {KIND: with_people(own.assign(**used.take(place).set_axis(place.index)))}


def _without_lost(sides: pd.DataFrame, context: Context) -> pd.DataFrame:
    """Less the sides whose games were not found. On a day with results, a team that we do not know is the reason."""
    lost = sides[sides.game_id.isna()]
    misnamed = lost.franchise.isna() & lost.date.isin(context.games.date)
    lost = lost.assign(fault="no_game", which=('"' + lost.team + '"').where(misnamed))
    lost.loc[misnamed, "fault"] = "unknown_team"
    by_day = lost.groupby(["file", "date"], dropna=False)
    games = lost[(by_day.cumcount() % 2 == 0) | lost.date.isna()]
    games = games[~games.duplicated(["file", "game"]) | games.date.notna()]
    context.ledger.count(games, KIND, games.fault, "left_out")
    return sides.drop(lost.index)


def _refuse_namesakes(rows: pd.DataFrame, side: pd.Series, sides: pd.DataFrame) -> None:
    """With no ids a name is a person, so two people of one name would spoil every game that either plays."""
    side = side[rows.played & rows.player_id.isna() & side.isin(sides.index[sides.adds_up])]
    lines = rows.loc[side.index, ["file", "line", "player"]].assign(side=side)
    lines = lines.join(sides[["date", "franchise"]], on="side")
    advice = "If they are two people, give each a player_id."
    cells.refuse(
        lines,
        lines.duplicated(["player", "side"]),
        "{player} has two lines on {date:%Y-%m-%d}",
        advice,
    )
    lines = lines.drop_duplicates(["player", "date", "franchise"])
    cells.refuse(
        lines,
        lines.duplicated(["player", "date"]),
        "{player} plays for two teams on {date:%Y-%m-%d}",
        advice,
    )


def _as_games(sides: pd.DataFrame, rows: pd.DataFrame, side: pd.Series) -> pd.DataFrame:
    """Marks as `used` one sound copy of each side, where a game has two that agree."""
    chosen = (
        sides[sides.fault.isna()]
        .sort_values("late", kind="stable")
        .drop_duplicates(["game_id", "franchise"])
    )
    by_game = chosen.groupby("game_id").overtimes
    game = (
        pd.Series(pd.factorize(chosen.game_id)[0], chosen.index).reindex(side).set_axis(rows.index)
    )
    lines = pd.DataFrame({"game": game, "who": rows.who})[rows.played].dropna()
    both = rows.player[lines.index[lines.duplicated()]]
    sides = box_sides.blame(
        sides, "listed_twice", both.groupby(side[both.index].astype(int)).first()
    )
    sides = box_sides.blame(sides, "wrong_minutes", chosen.team[by_game.transform("nunique") > 1])
    sound = sides.loc[chosen.index].loc[lambda chosen: chosen.fault.isna()]
    return sides.assign(
        used=sound.duplicated("game_id", keep=False).reindex(sides.index, fill_value=False)
    )


def _count(sides: pd.DataFrame, ledger: Ledger) -> None:
    """Each file's copy of each game once. A game that is not used has the first fault of any of its sides."""
    reasons = sides.dropna(subset="fault").drop_duplicates("game_id").set_index("game_id")
    copies = sides.sort_values("used", ascending=False, kind="stable").drop_duplicates(
        ["file", "game_id"]
    )
    used = copies[copies.used].assign(which=None)
    first = ~used.duplicated("game_id")
    ledger.count(used[first], KIND)
    ledger.count(used[~first], KIND, "other_side", "note")
    ledger.count(used[first & used.late], KIND, "dated_a_day_late", "note")
    unused = copies[~copies.used]
    spare = unused.game_id.isin(used.game_id)
    ledger.count(unused[spare].assign(which=None), KIND, "duplicate", "left_out")
    unused = (
        unused[~spare]
        .drop(columns=["fault", "which"])
        .join(reasons[["fault", "which"]], on="game_id")
    )
    ledger.count(unused, KIND, unused.fault.astype("str").fillna("one_side"), "left_out")
