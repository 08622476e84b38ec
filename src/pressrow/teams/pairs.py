"""Games as arrays over pairs of teams, which every model of teams starts from."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from pressrow.league.rules import League, start_year

# more than any day's number, so that team * DAYS + day sorts by team and then by day
DAYS = 1_000_000
LATENESS_GAMES = 3


def day_numbers(dates: object) -> np.ndarray:
    return np.asarray(dates, dtype="datetime64[D]").astype(int)


def game_minutes(games: pd.DataFrame, league: League) -> np.ndarray:
    return league.game_minutes + league.overtime_minutes * games.overtimes.to_numpy()


def sides(games: pd.DataFrame, teams: pd.Index) -> np.ndarray:
    """Shape (games, 2): the positions of the home and away franchises in `teams`."""
    return np.column_stack(
        [teams.get_indexer(games.home_franchise), teams.get_indexer(games.away_franchise)]
    )


def totals(pairs: np.ndarray, values: np.ndarray, n_teams: int) -> np.ndarray:
    """[i, j] sums team i's `values` over its games against team j. Both arguments have shape (games, 2)."""
    cells = (pairs * n_teams + pairs[:, ::-1]).ravel()
    return np.bincount(cells, np.broadcast_to(values, pairs.shape).ravel(), n_teams**2).reshape(
        n_teams, n_teams
    )


def wins_between(games: pd.DataFrame, teams: pd.Index) -> np.ndarray:
    scores = games[["home_score", "away_score"]].to_numpy()
    return totals(sides(games, teams), scores > scores[:, ::-1], len(teams))


def linked_teams(minutes: np.ndarray) -> np.ndarray:
    """Which teams are in the largest group whose games tie every offense to every defense."""
    if not minutes.size:
        return np.zeros(0, dtype=bool)
    n = len(minutes)
    scorers, conceders = np.nonzero(minutes)
    starts = scorers.searchsorted(np.arange(2 * n + 1))
    met = sparse.csr_array((np.ones(len(scorers)), conceders + n, starts), (2 * n, 2 * n))
    offense, defense = connected_components(met)[1].reshape(2, -1)
    return (offense == defense) & (offense == np.bincount(offense).argmax())


def linked(minutes: np.ndarray) -> bool:
    """Whether all of the teams can be compared."""
    return len(minutes) > 0 and bool(linked_teams(minutes).all())


class Schedule:
    """What is known of dated games before they are played."""

    def __init__(self, games: pd.DataFrame, teams: pd.Index, league: League) -> None:
        self.pairs = sides(games, teams)
        self.day = day_numbers(games.date)
        self.year = games.season.map(
            {one: start_year(one) for one in games.season.unique()}
        ).to_numpy(dtype=int)
        self.playoffs = games.stage.isin(["play_in", "playoffs"]).to_numpy()
        self.high = np.array(
            [key in league.teams and league.teams[key].altitude for key in teams], dtype=bool
        )
        self.slots = self.pairs * DAYS + self.day[:, None]
        played = games.home_score.notna().to_numpy()
        postponed = ~played & (self.day < self.day[played].max(initial=0))
        tired = np.isin(self.slots - 1, self.slots[~postponed]).astype(float)
        tired[games.game_id.isna()] = 0  # a game that is only supposed has no place in the schedule
        self.left = self._left(~postponed, league)
        # 1 on a regular season's last day, and near 0 two weeks before
        self.lateness = (np.exp(-self.left / LATENESS_GAMES) * (self.left >= 0)).mean(axis=1)
        hosted = ~games.neutral.to_numpy(dtype=bool)
        edges = [
            hosted,
            tired[:, 1] - tired[:, 0],
            hosted & self.high[self.pairs[:, 0]],
            hosted & self.playoffs,
        ]
        self.margin_terms = np.column_stack(edges)
        self.total_terms = np.column_stack([np.ones(len(games)), tired.sum(axis=1), self.playoffs])

    def _left(self, counted: np.ndarray, league: League) -> np.ndarray:
        """Shape (games, 2): each side's regular-season games after this one, or -1 in the postseason or if unknown."""
        days = pd.Series(np.where(counted, self.day, np.nan).repeat(2))
        number = days.groupby([self.pairs.ravel(), self.year.repeat(2)]).rank().to_numpy()
        years, year = np.unique(self.year, return_inverse=True)
        length = np.array([league.season_length(one) or np.nan for one in years])[year]
        left = np.nan_to_num((length[:, None] - number.reshape(-1, 2)).clip(0), nan=-1)
        return np.where(self.playoffs[:, None], -1, left).astype(int)
