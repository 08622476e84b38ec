"""The table of ratings that both models of teams give."""

import numpy as np
import pandas as pd

from pressrow.inference import summaries


def rating_table(
    draws: pd.DataFrame, teams: pd.Series, offense: np.ndarray, defense: np.ndarray, level: float
) -> pd.DataFrame:
    """By franchise, best first. `best` is the chance of truly being the strongest."""
    table = summaries.ranking(draws, "rating", level=level, highest_first=True)
    extra = pd.DataFrame(
        {"offense": offense, "defense": defense, "best": (summaries.ranks(-draws) == 1).mean()}
    )
    return pd.concat([teams.rename("team")[table.index], table, extra], axis="columns")
