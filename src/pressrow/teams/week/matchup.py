"""Two teams under the article's model, without overtime, on a neutral floor."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from pressrow.errors import PressrowError
from pressrow.league.rules import League
from pressrow.teams.forecast.model import find_team
from pressrow.teams.poisson import PoissonFit, win_probability

SIMULATIONS = 100_000


@dataclass(frozen=True)
class Matchup:
    sides: pd.DataFrame  # team, points, outscores, outscores_simulated, tie
    distributions: pd.DataFrame  # team, points, probability


def matchup(
    fit: PoissonFit,
    names: tuple[str, str] | None,
    league: League,
    year: int,
    rng: np.random.Generator,
) -> Matchup:
    """With no names, the two strongest teams."""
    teams = fit.ratings.index
    keys = pd.Series(
        [find_team(name, teams, league, year, "teams.matchup") for name in names]
        if names
        else teams[:2]
    )
    if keys[0] == keys[1]:
        raise PressrowError(
            "params: teams.matchup names one team twice.\nName two different teams."
        )
    means = fit.expected_points(keys, keys[::-1], league.game_minutes)
    ahead, level = win_probability(means, means[::-1])
    scores = rng.poisson(means, (SIMULATIONS, 2))
    sides = pd.DataFrame(
        {"team": fit.ratings.team[keys].to_numpy(), "points": means, "outscores": ahead}
    )
    sides = sides.assign(outscores_simulated=(scores > scores[:, ::-1]).mean(axis=0), tie=level)
    points = np.arange(
        stats.poisson.ppf(0.0005, means.min()), stats.poisson.ppf(0.9995, means.max()) + 1
    )
    curves = [
        pd.DataFrame(
            {
                "team": side.team,
                "points": points,
                "probability": stats.poisson.pmf(points, side.points),
            }
        )
        for side in sides.itertuples()
    ]
    return Matchup(sides, pd.concat(curves))
