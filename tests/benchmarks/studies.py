"""Studies of the models' statistics. The tests run short versions, and `make bench` the full ones."""

import numpy as np
import pandas as pd

from pressrow.league.games import played
from pressrow.teams.pairs import wins_between
from pressrow.teams.week.outlook import Outlook

ODDS_SEASONS = [year for year in range(2015, 2025) if year != 2019]


def win_total_coverage(data, settings):
    """For each team and season: whether the mid-January interval held its real wins."""
    held = []
    for year in ODDS_SEASONS:
        outlook = Outlook(data.before(pd.Timestamp(year + 1, 1, 15)), settings)
        table = outlook.odds().table
        games = played(
            data.games[
                (data.games.season == outlook.games.season.iloc[0])
                & (data.games.stage == "regular")
            ]
        )
        held += list(
            pd.Series(wins_between(games, table.index).sum(axis=1), table.index).between(
                table.wins_low, table.wins_high
            )
        )
    return np.array(held)
