"""The example league's trades and injury reports."""

import numpy as np
import pandas as pd

from pressrow.example.players import NAMES, Rosters
from pressrow.league.dataset import DAY, canonical
from pressrow.league.games import SIDES

# The chances of each status, for a player who will miss the game and for one who will not.
STATUSES = {
    "Out": (0.8, 0),
    "Doubtful": (0.08, 0.001),
    "Questionable": (0.12, 0.012),
    "Probable": (0, 0.017),
    None: (0, 0.97),
}
AILMENTS = np.array(
    ["Ankle; Sprain", "Hamstring; Strain", "Calf; Strain", "Wrist; Sprain", "Groin; Strain"]
)
ISSUED = pd.Timedelta(hours=17.5)  # on the day before the game
SUMMER = pd.Timedelta(days=90)


def moves(rosters: Rosters, games: pd.DataFrame, keys: np.ndarray) -> pd.DataFrame:
    """`games` are indexed by the order in which they were played. A trade is made on the eve of a round."""
    at, player, old, new = np.array(rosters.traded).T
    by_round = games.groupby(games.index // (len(keys) // 2))
    rounds = (
        by_round.agg(date=("date", "min"), season=("season", "first"))
        .iloc[at]
        .reset_index(drop=True)
    )
    in_summer = rounds.date == rounds.season.map(games.groupby("season").date.min())
    table = rounds.assign(
        date=rounds.date - DAY - SUMMER * in_summer.astype(int),
        player_id=player,
        player=NAMES[player],
        from_franchise=keys[old],
        to_franchise=keys[new],
        kind="trade",
        league_id=None,
    )
    return canonical("moves", table)


def injuries(rosters: Rosters, games: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    player, share, _ = (
        np.concatenate(part)[games.index] for part in zip(*rosters.fielded, strict=True)
    )
    edges = np.cumsum(list(STATUSES.values()), axis=0).T[(share > 0).astype(int)]
    status = (rng.random(share.shape)[..., None] > edges[..., :-1]).sum(axis=-1)
    listed = status < len(STATUSES) - 1
    shown = listed.copy()
    shown[..., 0] |= ~listed.any(axis=2)  # a list of nobody has one row
    game, side, _ = at = np.nonzero(shown)
    rows = games[["date", "season"]].iloc[game].reset_index(drop=True)
    table = rows.assign(
        game_date=rows.date,
        date=rows.date - DAY,
        reported=rows.date - DAY + ISSUED,
        franchise=games[SIDES].to_numpy()[game, side],
        player_id=np.where(listed[at], player[at], -1),
        player=np.where(listed[at], NAMES[player[at]], None),
        status=np.array(list(STATUSES))[status[at]],
        reason=np.where(listed[at], AILMENTS[player[at] % len(AILMENTS)], None),
        cause=None,
        whole_list=True,
    )
    return canonical("injuries", table)
