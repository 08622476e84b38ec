"""Refit the forecast model's settings by the likelihood of its own day-ahead forecasts."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_ndtr

from pressrow.errors import PressrowError
from pressrow.league.games import played
from pressrow.league.rules import League
from pressrow.settings.teams import Forecast
from pressrow.teams.forecast.careers import TRAITS
from pressrow.teams.forecast.history import History, rows_of
from pressrow.teams.forecast.kalman import Rows
from pressrow.teams.forecast.model import Model, chance_level
from pressrow.teams.forecast.rosters import occasions_of

# game_sd stays as it is: the filter learns a common scale, so only ratios to it matter.
BOUNDS = {
    "team_sd": (0.5, 40),
    "carry_over": (0.05, 0.99),
    "daily_sd": (0.01, 2),
    "form_sd": (0.1, 10),
    "form_days": (3, 200),
    "league_daily_sd": (0.005, 2),
    "league_summer_sd": (0.1, 10),
    "noise_games": (100, 1000),
}
WEIGHT_BOUNDS = {"weight_sd": (0.05, 5), "weight_summer_sd": (0.02, 1)}
MEMORY_BOUNDS = {"games": (20, 500), "carry_over": (0.1, 1), "prior_games": (2, 100)}
MINIMUM_GAMES = 500


def tune(
    games: pd.DataFrame,
    league: League,
    start: Forecast,
    through: str,
    *players: pd.DataFrame,
) -> Forecast:
    """Settings that see no game after the season `through`. The first season only warms the filters up.

    `players` are the box scores, moves and injuries.
    """
    games = played(games[games.date.notna() & (games.season <= through)])
    model = Model(
        games,
        league,
        _with(start, "", tuned_on=league.name, tuned_through=games.season.max()),
        *players,
    )
    scored = np.flatnonzero(model.year > model.year.min(initial=9999))
    if len(scored) < MINIMUM_GAMES:
        raise PressrowError(
            f"--through {through}: only {len(scored)} dated games follow the first season.\n"
            f"Tuning needs at least {MINIMUM_GAMES}. Add earlier seasons, or name a later one."
        )
    history = model.history
    for side in ("margin", "total"):
        history = _fit(
            history, side, BOUNDS, _surprise(side, scored, rows_of(history.games, scored, side))
        )
    mean, variance = _forecast(history, "margin", scored, rows_of(history.games, scored, "margin"))
    boost = min(
        (history.lengths[scored] > 1).sum() / chance_level(mean, np.sqrt(variance)).sum(), 5
    )
    sharpness, caution = _sharpness(history, scored, mean, variance)
    history = history.retuned(
        _with(
            history.settings,
            "",
            win_sharpness=sharpness,
            late_caution=caution,
            overtime_boost=_round(boost),
        )
    )
    scored = scored[history.knows_players(history.games.day[scored])]
    if len(scored) < MINIMUM_GAMES:
        return history.settings
    return _tune_players(history, scored[history.careers.covered[scored]])


def _tune_players(history: History, scored: np.ndarray) -> Forecast:
    settings = _with(history.settings, "players.availability", **_availability(history))
    for side in ("margin", "pace", "total"):
        # tuned ones have seen the games to be scored
        settings = _with(settings, f"players.{side}", weights={})
    history = history.retuned(settings)

    def fielded(history: History, side: str) -> Rows:
        which, traits = history.fielded
        return rows_of(history.games, which, side, traits)[scored - which[0]]

    history = _fit(
        history,
        "players.memory",
        MEMORY_BOUNDS,
        lambda h: _surprise("margin", scored, fielded(h, "margin"))(h),
    )
    weights = {}
    for side in ("margin", "pace", "total"):
        rows = fielded(history, side)
        if side == "total":
            history = history.retuned(
                _with(history.settings, "players", **_pace_slope(history, scored, rows))
            )
        history = _fit(
            history, f"players.{side}", BOUNDS | WEIGHT_BOUNDS, _surprise(side, scored, rows)
        )
        last = history.filter(
            side, (int(history.games.year[-1]), int(history.games.day[-1]) + 1), players=True
        )
        weights[side] = dict(zip(TRAITS, map(_round, last.mean[-len(TRAITS) :]), strict=True))
    traits = history.lineups(
        occasions_of(history.games, scored, history.games.day[scored])
    ).traits()
    mean, variance = _forecast(
        history, "margin", scored, rows_of(history.games, scored, "margin", traits)
    )
    settings = _with(
        history.settings,
        "players",
        win_sharpness=_sharpness(history, scored, mean, variance)[0],
    )
    return reduce(
        lambda settings, side: _with(settings, f"players.{side}", weights=weights[side]),
        weights,
        settings,
    )


def _availability(history: History) -> dict[str, float]:
    """The weights after learning from every season but the first."""
    chances = history.chances_from(history.careers.year.min() + 1)
    learned = chances.weights(history.games.day[-1:] + 365)[0]
    return dict(zip(chances.names, map(_round, learned), strict=True))


def _pace_slope(history: History, scored: np.ndarray, rows: Rows) -> dict[str, float]:
    """The points that come with an unexpected possession. With that taken out, the rest is independent of pace."""
    extra = history.careers.possessions[scored] - _forecast(history, "pace", scored, rows)[0]
    points = (
        history.outcomes["total"][scored]
        - _forecast(history, "total", scored, rows_of(history.games, scored, "total"))[0]
    )
    return {"points_per_possession": _round(np.clip(extra @ points / (extra @ extra), 0.5, 5))}


def _forecast(
    history: History, side: str, scored: np.ndarray, rows: Rows
) -> tuple[np.ndarray, np.ndarray]:
    return history.predict(side, rows, history.games.year[scored], rows.day)[:2]


def _surprise(side: str, scored: np.ndarray, rows: Rows) -> Callable[[History], float]:
    def surprise(history: History) -> float:
        mean, variance = _forecast(history, side, scored, rows)
        outcomes = history.observed(side, scored, players=rows.terms.shape[1] > len(TRAITS))[0]
        return (np.log(variance) + (outcomes - mean) ** 2 / variance).sum() / 2

    return surprise


def _sharpness(
    history: History, scored: np.ndarray, mean: np.ndarray, variance: np.ndarray
) -> list[float]:
    """And the share of it that is lost on a regular season's last day."""
    lead = np.sign(history.outcomes["margin"][scored]) * mean / np.sqrt(variance)
    late = history.games.lateness[scored]
    best = minimize(
        lambda k: -log_ndtr(k[0] * (1 - k[1] * late) * lead).sum(),
        [1, 0.2],
        bounds=[(0.5, 2), (0, 0.9)],
    )
    return best.x.round(3).tolist()


def _fit(
    history: History, path: str, bounds: dict[str, Any], surprise: Callable[[History], float]
) -> History:
    """The history under the least surprising values of some settings."""

    def under(values: Any) -> History:
        return history.retuned(
            _with(history.settings, path, **dict(zip(bounds, map(float, values), strict=True)))
        )

    start = reduce(getattr, path.split("."), history.settings)
    limits = np.log(list(bounds.values()))
    first = np.clip(np.log([max(getattr(start, name), 1e-9) for name in bounds]), *limits.T)
    options = {"eps": 1e-3, "ftol": 1e-6, "maxiter": 30}
    best = minimize(
        lambda logs: surprise(under(np.exp(logs))),
        first,
        method="L-BFGS-B",
        bounds=limits,
        options=options,
    )
    return under(map(_round, np.exp(best.x)))


def _with(section: Any, path: str, **values: Any) -> Any:
    """A copy of the settings, with `values` put into the section at a dotted path."""
    name, _, rest = path.partition(".")
    return section.model_copy(
        update={name: _with(getattr(section, name), rest, **values)} if name else values
    )


def _round(value: float) -> float:
    return float(f"{value:.3g}")
