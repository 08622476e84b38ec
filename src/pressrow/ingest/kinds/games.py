"""Readers of games. Each gives one row a game, with teams as the file spells them."""

import re
from functools import partial

import numpy as np
import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.reading import Parts, Sheet
from pressrow.league.rules import fold

STAGES = {
    **dict.fromkeys(["regular", "regularseason"], "regular"),
    **dict.fromkeys(["playoffs", "playoff", "postseason"], "playoffs"),
    **dict.fromkeys(["preseason", "exhibition", "allstar", "allstargame"], "exhibition"),
    **dict.fromkeys(["playin", "playintournament"], "play_in"),
    "cupfinal": "cup_final",
}
ESPN_STAGES = {"1": "exhibition", "2": "regular", "3": "playoffs", "4": "exhibition", "5": "play_in", "cc": "cup_final"}
CALLED_OFF = r"postpon|cancel|suspend|ppd|abandon|forfeit"
UNDER_WAY = r"half.?time|in.?progress|in.?play|\blive"
STATES = {  # the first that is found in a status decides
    CALLED_OFF: "called_off",
    rf"{UNDER_WAY}|\bnot\b|unplayed|incomplete": "unfinished",
    r"final|complete|finish|closed|played|ended|full.?time|^(f|ft|aot|post|done|over|result|3)\b|^\d?ot$": "final",
    r"sched|upcoming|fixture|delay|tb[ad]|^(pre|pregame|ns|1)$": "unfinished",
    r"half|end|q\d|\dq|qtr|quarter|period|\d(st|nd|rd|th)|\d:\d|^(ht|in|2)$": "unfinished",
}
NOTED = rf"(?i)^\W*(?:game )?(?:(?:{CALLED_OFF})\w*\b(?! from)|(?:{UNDER_WAY})\W*$)"  # a note that is a status
UNPLAYED = "Correct it, or leave both scores empty if the game has not been played."
PLAYOFF_DAYS = 100


def read(sheet: Sheet) -> Parts:
    """Any layout with a row for each game. Which of the optional columns it has is all that differs."""
    divider = sheet.rows.get("date", sheet.rows.line).astype("str").str.strip().str.lower() == "playoffs"
    rows = sheet.rows[~divider]
    games = sheet.dated(rows, required=bool(sheet.layout.credit) and "date" in sheet.layout.needs).assign(
        game_id=column(rows, "espn_id", lambda cell: f"espn-{cell.removesuffix('.0')}").fillna(
            column(rows, "game_id", cells.game_id)
        ),
        season=None if "espn_id" in rows else column(rows, "season", cells.season),
        stage=column(rows, "stage", cells.one_of(STAGES, "regular, play_in, playoffs or cup_final")),
        phase=column(rows, "event", _phase).fillna(column(rows, "phase", _phase)),
        neutral=column(rows, "neutral", cells.yes_or_no, dtype=bool)
        | column(rows, "site", fold).isin(["n", "neutral"]),
        notes=column(rows, "notes"),
        overtimes=_overtimes(rows),
        **{side: _team(rows, side) for side in ("home", "away")},
    )
    # A "Playoffs" row reaches the games that follow it on the calendar as well as on the page, for one spring.
    block = divider.cumsum()[rows.index]
    since = (games.date - games.date.groupby(block).transform("first")).dt.days
    games["phase"] = games.phase.mask((block > 0) & since.between(0, PLAYOFF_DAYS), "postseason")

    noted = rows.assign(status=games.notes.where(games.notes.str.contains(NOTED)))
    state = column(
        rows,
        "status",
        partial(_state, sure="completed" not in rows),
        advice='Write "final", "scheduled" or "postponed".',
    )
    scores = _scores(rows[state.isna() | (state == "final")]).reindex(rows.index)
    scores = scores.mask(scores.sum(axis="columns") == 0)  # feeds give 0-0 until the game starts
    note = column(noted, "status", _state)
    state = state.fillna(note.where((note == "unfinished") | scores.home_score.isna()))
    unfinished = state.isin(["called_off", "unfinished"]) | (column(rows, "completed", cells.yes_or_no) == "False")
    return {"games": games.assign(**scores.mask(unfinished), called_off=state == "called_off")}


def _phase(cell: str) -> str | None:
    return (STAGES | ESPN_STAGES).get(fold(cell.removesuffix(".0")))


def _state(cell: str, *, sure: bool = True) -> str | None:
    words = cell.lower().removeprefix("status_").replace("_", " ")
    state = next((state for pattern, state in STATES.items() if re.search(pattern, words)), None)
    if sure and not state:
        raise ValueError("which does not say whether the game is over")
    return state


def _team(rows: pd.DataFrame, side: str) -> pd.Series:
    team = column(rows, side, lambda cell: cells.name(re.sub(r"^(\d+)\.0$", r"\1", cell)), required=True)
    if f"{side}_city" not in rows:
        return team
    whole = zip(column(rows, f"{side}_city", cells.name).fillna(""), team, strict=True)
    return pd.Series(
        [name if name.isdigit() or name.startswith(city) else f"{city} {name}" for city, name in whole],
        rows.index,
        "str",
    )


def _scores(rows: pd.DataFrame) -> pd.DataFrame:
    # Two columns of one name, as Basketball-Reference has, come in the order of the two teams.
    sides = [f"{name}_score" for name in rows if name in ("home", "away")]
    rows = rows.rename(columns=dict(zip(["first_points", "second_points"], sides, strict=True)))
    score = partial(column, rows, dtype=float, advice=UNPLAYED)
    if "result" in rows and "home_score" not in rows:
        return pd.DataFrame({name: score("result", partial(_part_of_result, at)) for at, name in enumerate(sides)})
    return pd.DataFrame({name: score(name, cells.whole_number) for name in sides})


def _part_of_result(at: int, cell: str) -> int:
    if not (match := re.fullmatch(r"(\d+) ?[-–:] ?(\d+)(?i: ?\(?\d?OT\)?)?", cell)):
        raise ValueError('not a result such as "101 - 96"')
    return cells.whole_number(match[at + 1])


def _overtimes(rows: pd.DataFrame) -> pd.Series:
    """From a count, a count of periods, or a mark such as "2OT" in a status or in a column with no name."""
    periods, usual = (column(rows, name, cells.whole_number, dtype=float) for name in ("periods", "regulation_periods"))
    found = column(rows, "overtimes", lambda cell: _marked(cell) or cells.whole_number(cell, most=10), dtype=float)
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
        side: np.array([bool(at) and fold(team).startswith(at) for team, at in zip(games[side], city, strict=True)])
        for side in ("home", "away")
    }
    unknown = hosts["home"] == hosts["away"]
    swap = np.where(unknown, games.home > games.away, hosts["away"])
    for pair in (["home", "away"], ["home_score", "away_score"]):
        games.loc[swap, pair] = games.loc[swap, pair[::-1]].to_numpy()
    length = column(rows, "game_length", cells.whole_number, dtype=float)
    wrong = ((length - 48) % 5 > 0) | (length < 48) | ((length - 48 - 5 * games.overtimes).abs() > 0)
    cells.refuse(rows, wrong, "game_length is {game_length}, not 48 and 5 for each overtime", "Correct it.")
    games["remark"] = pd.Series("home_unknown", games.index).where(unknown)
    return {"games": games.assign(neutral=unknown, overtimes=games.overtimes.fillna((length - 48) / 5))}
