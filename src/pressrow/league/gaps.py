"""What looks missing from data that were read without fault."""

import pandas as pd

from pressrow.errors import PressrowError
from pressrow.league.dataset import Dataset
from pressrow.league.games import played, team_names
from pressrow.league.rules import start_year
from pressrow.page.text import count, listed, long_date

GRACE = pd.Timedelta(days=3)  # for a result or a report to arrive


def overdue(games: pd.DataFrame, day: pd.Timestamp) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Games due over three days before `day` that have no result: (missing, presumed postponed).

    A postponement is a hole among results. Missing results are a silence: nothing since, or nothing
    on two game days running.
    """
    due = games[games.date < day]
    heard = due.home_score.notna().groupby(due.date).any()
    silent = ~heard & (~heard.shift(1, fill_value=True) | ~heard.shift(-1, fill_value=False))
    late = due[due.home_score.isna() & (due.date < day - GRACE) & (due.season == due.season.max())]
    missing = late.date.isin(silent.index[silent])
    return late[missing], late[~missing]


def require_fresh(games: pd.DataFrame, day: pd.Timestamp, advice: str) -> None:
    missing, _ = overdue(games, day)
    if len(missing):
        first = missing.iloc[0]
        raise PressrowError(
            f"no result for {count(len(missing), 'game')} due over three days before {day:%Y-%m-%d}, "
            f"starting with {first.away} at {first.home} on {first.date:%Y-%m-%d}.\n{advice} "
            'If a game was called off, give it its new date, or write "postponed" in a notes column.'
        )


def unreported(data: Dataset) -> pd.DataFrame:
    """Games that were close enough to be due a report and have none, from the first report on."""
    games, league = played(data.games), data.league
    close = (games.home_score - games.away_score).abs() <= league.close_game_points
    due = (games.overtimes > 0) | (close & (games.season.map(start_year) >= league.close_game_from))
    due &= games.date >= data.reports.date.min()
    if data.as_of is not None:
        due &= games.date < data.as_of - GRACE
    reported = games.game_id.isin(data.reports.game_id)
    for side in ("home", "away"):
        day_and_team = pd.MultiIndex.from_frame(data.reports[["date", side]])
        reported |= pd.MultiIndex.from_frame(games[["date", side]]).isin(day_and_team)
    return games[due & ~reported]


def short_of_games(data: Dataset) -> dict[str, str]:
    """By season, the teams with fewer regular-season games, played or listed, than a season has."""
    found = {}
    for season, games in data.games[(data.games.stage == "regular") & (data.games.season != "")].groupby("season"):
        counts = pd.concat([games.home_franchise, games.away_franchise]).value_counts().sort_index()
        length = data.league.season_length(start_year(season)) or counts.mode().max()
        short, names = counts[counts < length], team_names(games)
        if len(short) > 4:
            found[season] = (
                f"{len(short)} teams have fewer than {length} games, played or listed (the least is {short.min()})"
            )
        elif len(short):
            found[season] = f"short of {length} games: {listed(f'{names[key]} ({n})' for key, n in short.items())}"
    return found


def missing_reports_notice(data: Dataset) -> str:
    """For the page: this season's reports that look missing."""
    games = unreported(data)
    games = games[games.season == played(data.games).season.max()]
    if games.empty:
        return ""
    return (
        f"Reports look missing. The data have none for {count(len(games), 'game')} of {games.season.iloc[0]} that "
        f"went to overtime or ended close enough to be reviewed, most recently {games.away.iloc[-1]} at "
        f"{games.home.iloc[-1]} on {long_date(games.date.iloc[-1])}."
    )


def missing_games_notice(data: Dataset) -> str:
    """For the page: games passed over as postponed, and results that stop long before the edition."""
    games = played(data.games)
    if data.as_of is None or games.empty:
        return ""
    _, postponed = overdue(data.games, data.as_of)
    notes, latest = [], games[games.season == data.games.season.max()]
    if len(postponed):
        names = [f"{game.away} at {game.home} ({long_date(game.date)})" for game in postponed.tail(3).itertuples()]
        notes.append(
            f"Taken as postponed, having no result: {count(len(postponed), 'game')}, most recently {listed(names)}."
        )
    if len(latest) and len(games) == len(data.games) and data.as_of - latest.date.max() > 3 * GRACE:
        notes.append(f"The latest result in the data is from {long_date(latest.date.max())}.")
    return " ".join(notes)
