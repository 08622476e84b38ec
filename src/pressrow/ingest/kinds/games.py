"""Readers of games. Each gives one row a game, with teams as the file spells them."""

import re
from functools import partial

import numpy as np
import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.kinds import crews
from pressrow.ingest.raw_tables import Parts, Sheet
from pressrow.league.kinds import REFEREES
from pressrow.league.rules import fold

UNPLAYED = "Correct it, or leave both scores empty if the game has not been played."
PLAYOFF_DAYS = 100


def read(sheet: Sheet) -> Parts:
    """Any layout with a row for each game. Which of the optional columns it has is all that differs."""
    divider = (
        sheet.rows.get("date", sheet.rows.line).astype("str").str.strip().str.lower() == "playoffs"
    )
    rows = sheet.rows[~divider]
    flag = sheet.meanings("flag", "not true or false")
    phase = sheet.meanings("phase")
    games = sheet.dated(
        rows, required=bool(sheet.layout.credit) and "date" in sheet.layout.needs
    ).assign(
        game_id=column(rows, "espn_id", _espn_id).fillna(column(rows, "game_id", cells.game_id)),
        season=None if "espn_id" in rows else column(rows, "season", cells.season),
        stage=column(
            rows, "stage", sheet.meanings("stage", "not regular, play_in, playoffs or cup_final")
        ),
        phase=column(rows, "event", phase).fillna(column(rows, "phase", phase)),
        neutral=_neutral(sheet, rows),
        notes=column(rows, "notes"),
        overtimes=_overtimes(rows),
        **{side: _team(rows, side) for side in ("home", "away")},
    )
    # A "Playoffs" row reaches the games that follow it on the calendar as well as on the page, for one spring.
    block = divider.cumsum()[rows.index]
    since = (games.date - games.date.groupby(block).transform("first")).dt.days
    games["phase"] = games.phase.mask((block > 0) & since.between(0, PLAYOFF_DAYS), "postseason")

    fault = None if "completed" in rows else "which does not say whether the game is over"
    advice = 'Write "final", "scheduled" or "postponed".'
    state = column(rows, "status", sheet.meanings("status", fault), advice=advice)
    scores = _scores(rows[state.isna() | (state == "final")]).reindex(rows.index)
    scores = scores.mask(scores.sum(axis="columns") == 0)  # feeds give 0-0 until the game starts
    noted = column(rows, "notes", partial(_noted_state, sheet))
    state = state.fillna(noted.where((noted == "under_way") | scores.home_score.isna()))
    unfinished = (state.fillna("final") != "final") | (column(rows, "completed", flag) == "no")
    games = games.assign(**scores.mask(unfinished), called_off=state == "called_off")
    for side in ("home", "away"):
        nameless = games[side].isna() & games.home_score.notna()
        cells.refuse(games, nameless, f"{side} is empty", "Fill it in, or remove the row.")
    games = games.fillna({"home": "TBD", "away": "TBD"})
    if not set(REFEREES) <= set(rows):
        return {"games": games}
    listed = crews.seated(rows, games).dropna(subset=REFEREES, how="all")
    return {"games": games, "crews": listed.assign(beside_result=True)}


def read_ids(sheet: Sheet) -> Parts:
    """Which of ESPN's games is which of the league's."""
    rows = sheet.rows
    ids = {
        "espn_id": column(rows, "espn_id", _espn_id),
        "game_id": column(rows, "game_id", cells.game_id),
    }
    return {"game_ids": sheet.dated(rows).assign(**ids).dropna(subset=list(ids))}


def _espn_id(cell: str) -> str:
    return f"espn-{cell.removesuffix('.0')}"


def _neutral(sheet: Sheet, rows: pd.DataFrame) -> pd.Series:
    flagged = column(rows, "neutral", sheet.meanings("flag", "not true or false")) == "yes"
    by_round = column(rows, "stage", sheet.meanings("floor")).fillna(
        column(rows, "phase", sheet.meanings("floor"))
    )
    return flagged | column(rows, "site", fold).isin(["n", "neutral"]) | by_round.notna()


def _noted_state(sheet: Sheet, cell: str) -> str | None:
    """A note is a status if it begins "Postponed", but not "Postponed from", or is no more than "Halftime"."""
    off, on = (sheet.layout.words["status"][name].pattern for name in ("called_off", "under_way"))
    is_status = re.match(rf"(?i)\W*(game )?(({off})\w*\b(?! from)|({on})\W*$)", cell)
    return sheet.meanings("status")(cell) if is_status else None


def _team(rows: pd.DataFrame, side: str) -> pd.Series:
    team = column(rows, side, lambda cell: cells.name(re.sub(r"^(\d+)\.0$", r"\1", cell)))
    if f"{side}_city" not in rows:
        return team
    team = team.dropna()
    whole = zip(column(rows, f"{side}_city", cells.name).fillna("")[team.index], team, strict=True)
    names = [
        name if name.isdigit() or name.startswith(city) else f"{city} {name}"
        for city, name in whole
    ]
    return pd.Series(names, team.index, "str").reindex(rows.index)


def _scores(rows: pd.DataFrame) -> pd.DataFrame:
    # Two columns of one name, as Basketball-Reference has, come in the order of the two teams.
    sides = [f"{name}_score" for name in rows if name in ("home", "away")]
    rows = rows.rename(columns=dict(zip(["first_points", "second_points"], sides, strict=True)))
    score = partial(column, rows, dtype=float, advice=UNPLAYED)
    if "result" in rows and "home_score" not in rows:
        return pd.DataFrame(
            {name: score("result", partial(_part_of_result, at)) for at, name in enumerate(sides)}
        )
    return pd.DataFrame({name: score(name, cells.whole_number) for name in sides})


def _part_of_result(at: int, cell: str) -> int:
    match = cells.matched(
        r"(\d+) ?[-–:] ?(\d+)(?i: ?\(?\d?OT\)?)?", cell, 'a result such as "101 - 96"'
    )
    return cells.whole_number(match[at + 1])


def _overtimes(rows: pd.DataFrame) -> pd.Series:
    """From a count, a count of periods, or a mark such as "2OT" in a status or in a column with no name."""
    periods, usual = (
        column(rows, name, cells.whole_number, dtype=float)
        for name in ("periods", "regulation_periods")
    )
    found = column(
        rows,
        "overtimes",
        lambda cell: _marked(cell) or cells.whole_number(cell, most=10),
        dtype=float,
    )
    found = found.fillna((periods - usual.fillna(4)).clip(lower=0))
    for name in rows.filter(regex="^(unnamed|status|result)"):
        found = found.fillna(column(rows, name, _marked, dtype=float))
    return found


def _marked(cell: str) -> int | None:
    match = re.search(r"(?i)(?<![a-z\d])(\d?)OT(\d?)\b", cell)
    return int(match[1] or match[2] or 1) if match else None


def read_winner_first(sheet: Sheet) -> Parts:
    """The team article's table. The first team is the winner; only the city tells who was at home."""
    rows = sheet.rows
    games = read(sheet)["games"]
    city = column(rows, "site", fold).fillna("")
    hosts = {
        side: np.array(
            [
                bool(at) and fold(team).startswith(at)
                for team, at in zip(games[side], city, strict=True)
            ]
        )
        for side in ("home", "away")
    }
    unknown = hosts["home"] == hosts["away"]
    swap = np.where(unknown, games.home > games.away, hosts["away"])
    for pair in (["home", "away"], ["home_score", "away_score"]):
        games.loc[swap, pair] = games.loc[swap, pair[::-1]].to_numpy()
    length = column(rows, "game_length", cells.whole_number, dtype=float)
    wrong = (
        ((length - 48) % 5 > 0) | (length < 48) | ((length - 48 - 5 * games.overtimes).abs() > 0)
    )
    cells.refuse(
        rows, wrong, "game_length is {game_length}, not 48 and 5 for each overtime", "Correct it."
    )
    games["remark"] = pd.Series("home_unknown", games.index).where(unknown)
    return {
        "games": games.assign(neutral=unknown, overtimes=games.overtimes.fillna((length - 48) / 5))
    }
