"""Reviews that are due and have not come, and those that came with no crew."""

import pandas as pd

from pressrow.league.completeness import GRACE
from pressrow.league.dataset import Dataset
from pressrow.league.games import played
from pressrow.league.rules import start_year


def missing_reviews(data: Dataset) -> pd.DataFrame:
    """Games of any season that were close enough to be due a review and have none, from the first review on."""
    games = played(data.games)
    games = games[games.date >= data.reports.date.min()]
    close = (games.home_score - games.away_score).abs() <= data.league.close_game_points
    games = games[
        (games.overtimes > 0)
        | (close & (games.season.map(start_year) >= data.league.close_game_from))
    ]
    if data.as_of is not None:
        games = games[games.date < data.as_of - GRACE]
    for key in (["game_id"], ["date", "home"], ["date", "away"]):
        games = games[
            ~pd.MultiIndex.from_frame(games[key]).isin(pd.MultiIndex.from_frame(data.reports[key]))
        ]
    return games


def crewless(data: Dataset) -> pd.DataFrame:
    """Reviews of any season that no model sees, because their crew is unknown."""
    return data.reports[data.reports.referee_1.isna()]
