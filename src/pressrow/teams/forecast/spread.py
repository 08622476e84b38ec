"""How far apart the teams of a league are, learned from its own games."""

import numpy as np
from scipy import sparse

FIRST_GAMES = 40
GROWTH = 1.5  # the spread is learned again each time that the games have grown by half
STRETCHES = 1.1 ** np.arange(-10, 30)
STRETCH_SD = 0.7  # of the prior on the log of the stretch
GUEST_SHARE = 0.4  # of the usual team's games


def games_used(games: int) -> int:
    """How many of the first `games` the current estimate rests on."""
    if games < FIRST_GAMES:
        return 0
    return int(FIRST_GAMES * GROWTH ** int(np.log(games / FIRST_GAMES) / np.log(GROWTH)))


def guests(pairs: np.ndarray, n_teams: int) -> np.ndarray:
    """Which teams have played far fewer games than most, as a lower division's do."""
    counts = np.bincount(pairs.ravel(), minlength=n_teams)
    return counts < GUEST_SHARE * (np.median(counts[pairs]) if len(pairs) else 0)


def stretch(
    pairs: np.ndarray, away_sign: int, level: np.ndarray, outcomes: np.ndarray, ratio: float
) -> float:
    """The most probable multiple of `ratio`, the params' spread between teams over one game's luck.

    Teams are taken as fixed through these games. `level` is each game's league term: 1, or 0 on a neutral floor.
    """
    outcomes = outcomes - level * (level @ outcomes) / max(level.sum(), 1)
    cells = np.arange(len(pairs)).repeat(2), pairs.ravel()
    design = sparse.csr_array(
        (np.tile([1.0, away_sign], len(pairs)), cells), (len(pairs), pairs.max(initial=0) + 1)
    )
    sizes, directions = np.linalg.eigh((design.T @ design).toarray())
    shares = (ratio * STRETCHES[:, None]) ** 2
    explained = (shares * (directions.T @ (design.T @ outcomes)) ** 2 / (1 + shares * sizes)).sum(
        axis=1
    )
    left = np.maximum(outcomes @ outcomes - explained, 1e-9)
    surprise = (
        len(pairs) * np.log(left)
        + np.log1p(shares * sizes).sum(axis=1)
        + (np.log(STRETCHES) / STRETCH_SD) ** 2
    )
    return float(STRETCHES[surprise.argmin()])
