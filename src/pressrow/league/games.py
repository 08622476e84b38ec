"""The canonical table of games, and how it is rewound to a date."""

import numpy as np
import pandas as pd

from pressrow.league.kinds import KINDS
from pressrow.league.rules import Calendar, League, start_year

COLUMNS = KINDS["games"].columns
SIDES = ["home_franchise", "away_franchise"]
PRESEASON_DAYS = 21  # an edition this close to opening night is about the season to come


def rewind(games: pd.DataFrame, as_of: pd.Timestamp, league: League) -> pd.DataFrame:
    """What was known on the morning of `as_of`: earlier games, and this regular season's later fixtures."""
    later = games.date >= as_of
    fixtures = games[later & (games.stage == "regular")]
    begun = set(games.season[~later]) | set(
        fixtures.season[(fixtures.date - as_of).dt.days < PRESEASON_DAYS]
    )
    fixtures = fixtures[fixtures.season.isin(begun)].assign(
        home_score=np.nan, away_score=np.nan, overtimes=0
    )
    for season in fixtures.season.unique():
        own = games[games.season == season]
        undrawn = _undrawn(own, league.calendar(start_year(season)), as_of)
        fixtures = fixtures[~fixtures.index.isin(own.index[undrawn])]
    return pd.concat([games[~later], fixtures], ignore_index=True)


def _undrawn(games: pd.DataFrame, calendar: Calendar, as_of: pd.Timestamp) -> pd.Series:
    """Which of a season's games were brought about by results on or after `as_of`."""
    undrawn = pd.Series(False, games.index)
    # the standings when play stopped decided who played on
    if calendar.cut_short and calendar.neutral_from:
        restart = pd.Timestamp(calendar.neutral_from)
        undrawn |= (games.date >= restart) & ((restart - as_of).days >= PRESEASON_DAYS)
    if calendar.cup_groups_end and calendar.cup_knockouts and calendar.cup_final:
        first = pd.Timestamp(calendar.cup_knockouts)
        knockouts = games.date.between(first, pd.Timestamp(calendar.cup_final))
        quarterfinals = knockouts & (games.date < first + pd.Timedelta(days=2))
        waiting = games.loc[quarterfinals & (games.date >= as_of), SIDES].stack()
        follows = ~quarterfinals & games[SIDES].isin(set(waiting)).any(axis="columns")
        undrawn |= knockouts & (follows | (as_of.date() <= calendar.cup_groups_end))
    return undrawn


def played(games: pd.DataFrame) -> pd.DataFrame:
    return games[games.home_score.notna()]


def team_names(games: pd.DataFrame) -> pd.Series:
    """The latest name of each franchise in `games`, in the order of their keys."""
    games = games[
        ~games.home_franchise.duplicated(keep="last")
        | ~games.away_franchise.duplicated(keep="last")
    ]
    names = pd.Series(games[["home", "away"]].to_numpy().ravel(), games[SIDES].to_numpy().ravel())
    return names[~names.index.duplicated(keep="last")].sort_index()


def pairs(games: pd.DataFrame) -> pd.Series:
    """A key for each game's two teams, whichever was at home."""
    home = games.home_franchise
    away = games.away_franchise
    return (home + "|" + away).where(home < away, away + "|" + home)


def winners(games: pd.DataFrame) -> pd.Series:
    return games.home_franchise.where(games.home_score > games.away_score, games.away_franchise)


def next_game_id(home: pd.Series, away: pd.Series) -> pd.Series:
    """For a game that is no fixture, such as the next of a series."""
    return "next " + away + " at " + home
