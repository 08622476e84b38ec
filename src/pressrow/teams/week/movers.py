"""The teams whose results moved their ratings most in a week."""

import pandas as pd

MOVERS = 3  # up, and as many down
LEAST_CHANGE = 0.05  # any less prints as 0.0


def movers(games: pd.DataFrame, ratings: pd.DataFrame) -> pd.DataFrame:
    """Largest rise first, each with its `games` of the week as a frame. `ratings` are by franchise."""
    sides = [
        pd.DataFrame(
            {
                "franchise": games[f"{own}_franchise"],
                "opponent": games[other],
                "scored": games[f"{own}_score"],
                "allowed": games[f"{other}_score"],
                "away": ~games.neutral & (own == "away"),
            }
        )
        for own, other in (("home", "away"), ("away", "home"))
    ]
    by_team = dict(iter(pd.concat(sides).sort_index(kind="stable").groupby("franchise")))
    change = ratings.change_from_results[ratings.index.isin(by_team)]
    up = change[change >= LEAST_CHANGE].nlargest(MOVERS)
    down = change[change <= -LEAST_CHANGE].nsmallest(MOVERS)
    table = ratings.loc[
        [*up.index, *down.index[::-1]], ["team", "rating", "change", "change_from_results"]
    ]
    return table.assign(games=[by_team[key].to_dict("records") for key in table.index])
