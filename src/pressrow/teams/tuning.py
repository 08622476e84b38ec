"""Refit the forecast model's settings by the likelihood of its own day-ahead forecasts."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_ndtr

from pressrow.errors import PressrowError
from pressrow.league.games import played
from pressrow.league.rules import League
from pressrow.settings.teams import Dynamics, Forecast
from pressrow.teams.forecast import Model, chance_level
from pressrow.teams.pairs import REGULATION, game_minutes

# game_sd stays as it is: the filter learns a common scale, so only ratios to it matter.
BOUNDS = {
    "team_sd": (0.5, 20),
    "carry_over": (0.05, 0.99),
    "daily_sd": (0.01, 2),
    "form_sd": (0.1, 10),
    "form_days": (3, 200),
    "league_daily_sd": (0.005, 2),
    "league_summer_sd": (0.1, 10),
    "noise_games": (100, 1000),
}
MINIMUM_GAMES = 500


def tune(games: pd.DataFrame, league: League, start: Forecast, through: str) -> Forecast:
    """Settings that see no game after the season `through`. The first season only warms the filter up."""
    games = played(games[games.date.notna() & (games.season <= through)])
    model = Model(games, league, start)
    scored = np.flatnonzero(model.year > model.year.min(initial=9999))
    if len(scored) < MINIMUM_GAMES:
        raise PressrowError(
            f"--through {through}: only {len(scored)} dated games follow the first season.\n"
            f"Tuning needs at least {MINIMUM_GAMES}. Add earlier seasons, or name a later one."
        )
    games = model.games.iloc[scored]
    margin = (games.home_score - games.away_score).to_numpy()
    total = ((games.home_score + games.away_score) * REGULATION / game_minutes(games)).to_numpy()
    for side, outcomes in (("margin", margin), ("total", total)):
        _tune_side(model, side, scored, outcomes)

    mean, variance = model.moments("margin", scored, model.day[scored])
    lead = np.sign(margin) * mean / np.sqrt(variance)
    sharpness = minimize_scalar(lambda k: -log_ndtr(k * lead).sum(), bounds=(0.5, 2)).x
    boost = min((games.overtimes > 0).sum() / chance_level(mean, np.sqrt(variance)).sum(), 5)
    found = {"win_sharpness": round(float(sharpness), 3), "overtime_boost": round(float(boost), 2)}
    return model.settings.model_copy(update=found | {"tuned_through": games.season.max()})


def _tune_side(model: Model, side: str, scored: np.ndarray, outcomes: np.ndarray) -> None:
    start: Dynamics = getattr(model.settings, side)

    def use(values: np.ndarray) -> None:
        dynamics = start.model_copy(update=dict(zip(BOUNDS, map(float, values), strict=True)))
        model.settings = model.settings.model_copy(update={side: dynamics})

    def surprise(logs: np.ndarray) -> float:
        use(np.exp(logs))
        mean, variance = model.moments(side, scored, model.day[scored])
        return (np.log(variance) + (outcomes - mean) ** 2 / variance).sum() / 2

    bounds = np.log(list(BOUNDS.values()))
    first = np.clip(np.log([max(getattr(start, name), 1e-9) for name in BOUNDS]), *bounds.T)
    best = minimize(
        surprise, first, method="L-BFGS-B", bounds=bounds, options={"eps": 1e-3, "ftol": 1e-7, "maxiter": 30}
    )
    use(np.array([float(f"{value:.3g}") for value in np.exp(best.x)]))
