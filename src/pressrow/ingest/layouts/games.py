"""Readers of games. Each gives one row a game, with teams as the file spells them."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.layouts.layout import Context, Layout
from pressrow.league.rules import fold, season_label

Tables = dict[str, pd.DataFrame]
STAGES = {
    **dict.fromkeys(["regular", "regularseason"], "regular"),
    **dict.fromkeys(["playoffs", "playoff", "postseason"], "playoffs"),
    **dict.fromkeys(["preseason", "exhibition", "allstar"], "exhibition"),
    "playin": "play_in",
    "cupfinal": "cup_final",
}


def _games(rows: pd.DataFrame, **parsed: pd.Series | str | None) -> pd.DataFrame:
    """The columns that most layouts spell alike, and those that the reader has parsed itself."""
    advice = "Correct it, or leave both scores empty if the game has not been played."
    score = partial(column, parse=cells.whole_number, dtype=float, advice=advice)
    usual: dict[str, Callable[..., pd.Series]] = {
        "game_id": partial(column, parse=cells.game_id),
        "season": partial(column, parse=cells.season),
        "stage": partial(column, parse=cells.one_of(STAGES, "regular, play_in, playoffs or cup_final")),
        "home": partial(column, parse=cells.name, required=True),
        "away": partial(column, parse=cells.name, required=True),
        "home_score": score,
        "away_score": score,
        "overtimes": partial(column, parse=_overtimes, dtype=float),
        "neutral": partial(column, parse=cells.yes_or_no, dtype=bool),
        "notes": column,
    }
    read = {name: parse(rows, name) for name, parse in usual.items() if name in rows and name not in parsed}
    absent = dict.fromkeys(["game_id", "season", "stage", "notes"]) | {"overtimes": np.nan, "neutral": False}
    return rows[["file", "line"]].assign(**absent | read | parsed)


def _overtimes(cell: str) -> int:
    match = re.fullmatch(r"(\d?)ot", fold(cell))
    return int(match[1] or 1) if match else cells.whole_number(cell, most=10)


def read_own(rows: pd.DataFrame, context: Context) -> Tables:
    return {"games": _games(rows, date=context.dates(rows))}


def read_basketball_reference(rows: pd.DataFrame, context: Context) -> Tables:
    label = rows.date.map(fold)
    divider = label == "playoffs"
    rows = rows.assign(stage=(divider.groupby(rows.file).cumsum() > 0).map({True: "postseason"}))
    rows = rows[~divider & (label != "date")]  # months pasted together repeat the header
    # The two PTS columns come in the order of the two teams.
    sides = [name for name in rows if name in ("away", "home")]
    rows = rows.rename(columns={"first_points": f"{sides[0]}_score", "second_points": f"{sides[1]}_score"})
    # The overtime column has no name, and nor has the box-score link beside it.
    unnamed = rows.filter(like="unnamed").astype(str)
    overtimes = pd.Series("0" if len(unnamed.columns) else "", rows.index, dtype=object)
    for _, values in unnamed.items():
        overtimes = overtimes.mask(values.map(fold).str.fullmatch(r"\d?ot"), values)
    rows = rows.assign(overtimes=overtimes)
    return {"games": _games(rows, date=context.dates(rows, required=True), stage=rows.stage)}


def read_game_log(rows: pd.DataFrame, context: Context) -> Tables:
    """nba_api: a row for each team in a game."""
    stray = column(rows, "matchup").isna() & column(rows, "date").isna()
    context.ledger.note(rows.loc[stray, ["file"]], "games", "left out: a row that names no game")
    rows = rows[~stray]
    rows = rows.assign(game_id=column(rows, "game_id", cells.game_id, required=True))
    rows = rows.assign(date=context.dates(rows, required=True))
    rows = context.ledger.keep_league_games(rows, "games", count_by="game_id")
    matchup = column(rows, "matchup", _matchup, required=True)
    own = column(rows, "team", lambda cell: cells.name(cell).upper(), required=True)
    rows = rows.assign(
        team=own,
        away=[sides[0] for sides in matchup],
        home=[sides[1] for sides in matchup],
        visiting=np.array([sides[2] for sides in matchup], dtype=bool),
        points=column(rows, "points", cells.whole_number, dtype=float),
        minutes=column(rows, "minutes", lambda cell: cells.number(cell.partition(":")[0]), dtype=float),
    )
    stray = (own != rows.home) & (own != rows.away)
    cells.refuse(rows, stray, '{team} is not in the matchup "{matchup}"', "Correct one of them.")
    return {"games": _pair_rows(rows.assign(at_home=own == rows.home), context)}


def _matchup(cell: str) -> tuple[str, str, bool]:
    """Away team, home team, and whether it is written with an @."""
    match = re.fullmatch(r"(\S+) ?(@| VS\.?) ?(\S+?)\.?", cell.upper())
    if not match:
        raise ValueError('not like "BOS vs. NYK" or "NYK @ BOS"')
    return (match[1], match[3], True) if match[2] == "@" else (match[3], match[1], False)


def _pair_rows(rows: pd.DataFrame, context: Context) -> pd.DataFrame:
    # One game's two rows may be in two files, as when each team's log is saved apart.
    repeated = rows.duplicated(["game_id", "team", "points"])
    rows = context.ledger.leave_out(rows, repeated, "games", "duplicate", count_by="game_id")
    unplayed = rows.points.isna() & rows.game_id.isin(
        rows.game_id[rows.points.notna()].value_counts().loc[lambda n: n > 1].index
    )
    rows = context.ledger.leave_out(rows, unplayed, "games", "duplicate", count_by="game_id")
    if (
        twins := rows[rows.duplicated(["game_id", "team"], keep=False)].sort_values(["game_id", "team"], kind="stable")
    ).size:
        cells.fail(
            twins.iloc[1],
            f"game {twins.game_id.iloc[0]} has another score in {cells.place(twins.iloc[0])}",
            "Correct or remove one of them.",
        )
    code = pd.factorize(rows.game_id)[0]
    cells.refuse(
        rows,
        pd.Series(np.bincount(code)[code] != 2, rows.index),
        "game {game_id} needs one row for each of its two teams",
        "The log may be cut short, or be one team's. Export the whole league's.",
    )
    # At a neutral site both rows can claim the same side. The order of names then decides, not the file's.
    rows = rows.iloc[np.lexsort((pd.factorize(rows.team, sort=True)[0], rows.at_home, code))]
    away, home = rows.iloc[::2].reset_index(drop=True), rows.iloc[1::2].reset_index(drop=True)
    played = home.points.notna()
    periods = ((home.minutes + away.minutes) / 2 - 240) / 25
    impossible = played & (((periods - periods.round()).abs() > 0.3) | ~periods.round().between(0, 6)) & periods.notna()
    context.ledger.note(home[impossible], "games", "kept, as regulation games: impossible minutes")
    return _games(
        home[["file", "line"]],
        game_id=home.game_id,
        date=home.date,
        home=home.team,
        away=away.team,
        home_score=home.points,
        away_score=away.points,
        overtimes=periods.round().abs().mask(impossible),
        neutral=home.visiting == away.visiting,
    )


def read_sportsdataverse(rows: pd.DataFrame, context: Context) -> Tables:
    kinds = {"1": "exhibition", "2": "regular", "3": "playoffs", "4": "exhibition", "5": "play_in"}
    status = column(rows, "status", str.upper).fillna("")
    done = column(rows, "completed", cells.yes_or_no, dtype=bool) & ~status.str.contains("POSTPONED|CANCEL")
    rows = rows.assign(home_score=rows.home_score.where(done, ""), away_score=rows.away_score.where(done, ""))
    games = _games(
        rows,
        date=context.dates(rows, required=True),
        game_id="espn-" + column(rows, "game_id", lambda cell: cell.removesuffix(".0"), required=True),
        season=column(rows, "season", lambda cell: season_label(cells.whole_number(cell, most=2100) - 1)),
        stage=column(rows, "stage", cells.one_of(kinds | {f"{key}0": kinds[key] for key in kinds}, "1 to 5")),
        overtimes=(column(rows, "period", cells.whole_number, dtype=float) - 4).clip(lower=0),
        notes=column(rows, "notes").fillna("") + " " + status,
    )
    notes = games.notes.str.lower()
    on_final_day = games.date.dt.date.isin([season.cup_final for season in context.nba.seasons.values()])
    games.loc[on_final_day | notes.str.contains("(?:cup|tournament).*championship"), "stage"] = "cup_final"
    # The All-Star weekend is filed under the regular season, between sides that are not franchises.
    known = games[["home", "away"]].map(lambda name: fold(name) in context.nba.spellings)
    all_star = notes.str.contains("all.star|rising stars") | (column(rows, "kind", fold) == "allstar")
    undecided = ~done & ~known.all(axis="columns") & (games.home + games.away).str.contains("TBD|/")
    games = context.ledger.leave_out(games, undecided, "games", "teams not yet decided")
    games.loc[(all_star | ~known.any(axis="columns"))[games.index], "stage"] = "exhibition"
    return {"games": games}


def read_winner_first(rows: pd.DataFrame, context: Context) -> Tables:
    """The team article's table. The first team is the winner; only the city tells who was at home."""
    games = _games(rows, date=context.dates(rows))
    city = column(rows, "location", fold)
    hosts = {
        side: np.array([bool(at) and fold(team).startswith(at) for team, at in zip(games[side], city, strict=True)])
        for side in ("home", "away")
    }
    unknown = hosts["home"] == hosts["away"]
    context.ledger.note(games[unknown], "games", "kept, as neutral games: the home side is unknown")
    swap = np.where(unknown, games.home > games.away, hosts["away"])
    for first, second in (["home", "away"], ["home_score", "away_score"]):
        games[first], games[second] = (games[first].mask(swap, games[second]), games[second].mask(swap, games[first]))
    length = column(rows, "game_length", cells.whole_number, dtype=float)
    wrong = ((length - 48) % 5 > 0) | (length < 48) | ((length - 48 - 5 * games.overtimes).abs() > 0)
    cells.refuse(rows, wrong, "game_length is {game_length}, not 48 and 5 for each overtime", "Correct it.")
    return {"games": games.assign(neutral=unknown, overtimes=games.overtimes.fillna((length - 48) / 5))}


LAYOUTS = [
    Layout(
        "a sportsdataverse schedule",
        (
            *("*game_id: id game_id", "*date", "*stage: season_type", "*completed: status_type_completed"),
            *("*home: home_display_name home_abbreviation", "*away: away_display_name away_abbreviation"),
            *("*home_score", "*away_score", "season", "neutral: neutral_site", "period: status_period"),
            *("status: status_type_name", "notes: notes_headline", "kind: type_abbreviation"),
        ),
        read_sportsdataverse,
        "Schedule and results: ESPN, collected by SportsDataverse",
    ),
    Layout(
        "an nba_api game log",
        (
            *("*game_id: GAME_ID", "*date: GAME_DATE", "*team: TEAM_ABBREVIATION", "*matchup: MATCHUP"),
            *("*points: PTS", "minutes: MIN"),
        ),
        read_game_log,
        "Game logs: the NBA",
    ),
    Layout(
        "a Basketball-Reference schedule",
        (
            *("*date: Date", "*away: Visitor/Neutral Visitor", "*home: Home/Neutral Home", "notes"),
            *("*first_points: PTS", "*second_points: PTS PTS.1"),
            *(f"unnamed_{n}: OT unnamed" for n in range(4)),
        ),
        read_basketball_reference,
        "Schedule and results: Basketball-Reference",
    ),
    Layout(
        "the team article's table",
        (
            *("*home: team1_name", "*home_score: team1_score", "*away: team2_name", "*away_score: team2_score"),
            *("location", "overtimes: nOT", "game_length", "date"),
        ),
        read_winner_first,
        "Results: as tabulated for the article on the Poisson model",
    ),
    Layout(
        "a games.csv",
        (
            *("*date: date game_date", "*home: home home_team", "*away: away away_team visitor"),
            *("*home_score", "*away_score", "game_id", "season", "stage", "overtimes: overtimes OT", "neutral"),
            "notes: notes status",
        ),
        read_own,
    ),
]
