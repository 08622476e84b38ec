"""Games as arrays over pairs of teams, which every model of teams starts from."""

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

REGULATION, OVERTIME = 48, 5  # minutes


def game_minutes(games: pd.DataFrame) -> np.ndarray:
    return REGULATION + OVERTIME * games.overtimes.to_numpy()


def sides(games: pd.DataFrame, teams: pd.Index) -> np.ndarray:
    """Shape (games, 2): the positions of the home and away franchises in `teams`."""
    return np.column_stack([teams.get_indexer(games.home_franchise), teams.get_indexer(games.away_franchise)])


def totals(pairs: np.ndarray, values: np.ndarray, n_teams: int) -> np.ndarray:
    """[i, j] sums team i's `values` over its games against team j. Both arguments have shape (games, 2)."""
    cells = (pairs * n_teams + pairs[:, ::-1]).ravel()
    return np.bincount(cells, np.broadcast_to(values, pairs.shape).ravel(), n_teams**2).reshape(n_teams, n_teams)


def wins_between(games: pd.DataFrame, teams: pd.Index) -> np.ndarray:
    scores = games[["home_score", "away_score"]].to_numpy()
    return totals(sides(games, teams), scores > scores[:, ::-1], len(teams))


def linked(minutes: np.ndarray) -> bool:
    """Whether games tie every offense to every defense, so that all of them can be compared."""
    nothing = np.zeros_like(minutes)
    return len(minutes) > 0 and connected_components(np.block([[nothing, minutes], [minutes, nothing]]))[0] == 1
