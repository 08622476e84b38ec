"""Readers of crews. Each gives one row a crew, with three names and, where the file has them, three ids."""

import re
from typing import Any

import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.layouts.layout import Context, Layout

Tables = dict[str, pd.DataFrame]
CREDIT = "Referee assignments: the NBA"
SEATS = (
    *(f"referee_{seat}: official{seat} referee_{seat}" for seat in (1, 2, 3, 4)),
    *(f"id_{seat}: official{seat}_code official_id_{seat}" for seat in (1, 2, 3)),
)


def seated(rows: pd.DataFrame, games: pd.DataFrame, context: Context) -> pd.DataFrame:
    """The crews of rows that have a column for each seat. `games` holds those rows' ids, dates and teams."""
    crews = games.filter(["file", "line", "game_id", "date", "home", "away"]).assign(
        **{f"referee_{seat}": column(rows, f"referee_{seat}", cells.name) for seat in (1, 2, 3)},
        **{f"id_{seat}": column(rows, f"id_{seat}", _person_id) for seat in (1, 2, 3)},
        report=None,
    )
    context.ledger.note(crews[column(rows, "referee_4").notna()], "crews", "alternate official not counted")
    return crews


def _person_id(cell: str) -> str | None:
    return cell.removesuffix(".0").lstrip("0") or None  # 0 stands for nobody in particular


def read_assignments(rows: pd.DataFrame, context: Context) -> Tables:
    games = rows[["file", "line"]].assign(
        game_id=column(rows, "game_id", cells.game_id),
        date=context.dates(rows, usual_order="month_first"),  # the league's own spelling
        home=column(rows, "home", cells.name),
        away=column(rows, "away", cells.name),
    )
    nameless = games.game_id.isna() & (games.date.isna() | games.home.isna())
    cells.refuse(games, nameless, "this crew names no game", "Give its game id, or its date and home team.")
    games = context.ledger.keep_league_games(games, "crews")
    return {"crews": seated(rows.loc[games.index], games, context)}


def read_officials(rows: pd.DataFrame, context: Context) -> Tables:
    """A row for each official. Without positions, a game's fourth row is its alternate."""
    if "first_name" in rows:
        rows = rows.assign(referee=rows.first_name + " " + rows.referee)
    rows = rows.assign(game_id=column(rows, "game_id", cells.game_id, required=True), id=rows.get("id", ""))
    rows = rows.assign(date=rows.get("date", ""))
    game = ["file", "game_id", "date"]
    if "position" in rows:
        rows["seat"] = column(rows, "position", _seat, dtype=int, required=True)
    else:
        rows = rows.drop_duplicates([*game, "referee"])
        rows["seat"] = rows.groupby(game).cumcount().clip(upper=3) + 1
    # A game that was postponed is listed again, with another crew.
    rows["listing"] = rows.groupby([*game, "seat"]).cumcount().where(rows.seat < 4, 0)
    key = [*game, "listing"]
    wide = rows.drop_duplicates([*key, "seat"]).pivot(index=key, columns="seat", values=["referee", "id"])
    wide = wide.set_axis([f"{what}_{seat}" for what, seat in wide.columns], axis="columns").fillna("")
    return read_assignments(rows.drop_duplicates(key).join(wide, on=key), context)


def _seat(cell: str) -> int:
    roles = {"crewchief": 1, "referee": 2, "umpire": 3, "alternate": 4}
    match = re.fullmatch(r"[a-z _]*([1-4])(\.0)?\.?", cell.lower())
    return int(match[1]) if match else cells.one_of(roles, "a position from 1 to 4")(cell)


def json_rows(reply: dict[str, Any]) -> list[dict[str, Any]]:
    """The NBA's crews in a day's reply, which also has the G League's and the WNBA's."""
    return reply["nba"]["Table"]["rows"] or []


ASSIGNMENTS = Layout(
    "a file of referee assignments",
    (
        *(f"*{seat}" for seat in SEATS[:3]),
        *SEATS[3:],
        *("game_id", "date: game_date date", "home: home_team_abbr home", "away: away_team_abbr away"),
    ),
    read_assignments,
    CREDIT,
)
OFFICIALS = Layout(
    "a list of officials",
    (
        *("*game_id", "*referee: Ref referee official official_name last_name", "first_name"),
        *("position: position crew_position", "id: official_id", "date: game_date date"),
    ),
    read_officials,
    CREDIT,
)
