"""How much more data would it take? Simulate new games, and update on them.

Refitting in Stan for every simulated future would take minutes, so the update here is the pooled model
made linear around the average referee. tests/referees checks it against Stan.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import softmax

from pressrow.inference import summaries
from pressrow.referees.graded.checks import evidence, score_and_information
from pressrow.referees.graded.models import Pooled, overdispersed

FUTURES = 16
DRAWS = 400
USUAL_REVIEWS = 400  # in a season
USUAL_GAMES = 1230


@dataclass(frozen=True)
class Plan:
    seasons: int
    whole_games: bool = False  # every game is reviewed from start to finish
    # The reviews cannot say whether a game's noise lasts all game, or is fresh in each stretch of it.
    brief_spells: bool = False


def more_data(model: Pooled, plans: dict[str, Plan], rng: np.random.Generator) -> pd.DataFrame:
    """For each plan: the typical width of a rank interval, and the share of referees placed in one half."""
    crews = model.crews
    fit = model.fit
    active = crews.names.get_indexer(model.active)
    reviews = max(int(crews.reviews.groupby("season").size().max()), USUAL_REVIEWS)
    usual = crews.minutes[-reviews:].mean()
    known = _normal_equations(crews.seats, *evidence(model), len(crews.names))
    # The same truths serve every plan, and are spaced evenly through the spread's posterior.
    truths = fit["spread"].argsort()[
        ((np.arange(FUTURES) + 0.5) / FUTURES * len(fit["spread"])).astype(int)
    ]
    rows = []
    for name, plan in plans.items():
        games = plan.seasons * (USUAL_GAMES if plan.whole_games else reviews)
        minutes = crews.game_minutes if plan.whole_games else usual
        seats = active[_random_crews(games, len(active), rng)]
        for truth in truths:
            noise = fit["noise"][truth] / np.sqrt(minutes / usual if plan.brief_spells else 1)
            average = np.full(games, minutes * np.exp(fit["log_level"][truth, -1]))
            counts = overdispersed(average * fit["relative_rate"][truth][seats].mean(axis=1), noise)
            found = score_and_information(counts.rvs(games, random_state=rng), average, noise**2)
            score, information = map(
                np.add, known, _normal_equations(seats, *found, len(crews.names)), strict=True
            )
            draws = _posterior(
                score, information, model.settings.referees.pooled.spread_scale, rng
            )[:, active]
            low, high = summaries.rank_bounds(pd.DataFrame(draws), model.settings.level)
            placed = (high <= len(active) / 2) | (low > len(active) / 2)
            rows.append((name, games, games * minutes, np.median(high - low + 1), placed.mean()))
    futures = pd.DataFrame(
        rows, columns=["plan", "new_reports", "new_minutes", "rank_width", "placed"]
    )
    by_plan = futures.groupby("plan", sort=False)
    ends = {
        "rank_width_low": by_plan.rank_width.quantile(0.1),
        "rank_width_high": by_plan.rank_width.quantile(0.9),
    }
    return by_plan.median().assign(**ends, referees=len(active)).reset_index()


def _random_crews(games: int, referees: int, rng: np.random.Generator) -> np.ndarray:
    """Three different referees a game: the second and the third sit different numbers of places after the first."""
    first, second, third = rng.integers([referees, referees - 1, referees - 2], size=(games, 3)).T
    return (
        np.column_stack(
            [first, first + 1 + second, first + 1 + (second + 1 + third) % (referees - 1)]
        )
        % referees
    )


def _normal_equations(
    seats: np.ndarray, score: np.ndarray, information: np.ndarray, n: int
) -> tuple[np.ndarray, np.ndarray]:
    together = (seats[:, :, None] * n + seats[:, None, :]).ravel()
    return (
        np.bincount(seats.ravel(), np.repeat(score, 3), n) / 3,
        np.bincount(together, np.repeat(information, 9), n * n).reshape(n, n) / 9,
    )


def _posterior(
    score: np.ndarray, information: np.ndarray, prior_scale: float, rng: np.random.Generator
) -> np.ndarray:
    """Draws of each referee's departure from average, with the spread integrated over a grid."""
    precision, axes = np.linalg.eigh(information)
    rotated = score @ axes
    spreads = (np.arange(200)[:, None] + 0.5) / 200 * 4 * prior_scale
    variance = 1 / (precision + spreads**-2)
    log_likelihood = (rotated**2 * variance + np.log(variance / spreads**2)).sum(axis=1) / 2
    log_prior = -((spreads[:, 0] / prior_scale) ** 2) / 2
    variance = rng.choice(variance, DRAWS, p=softmax(log_likelihood + log_prior))
    return rng.normal(rotated * variance, np.sqrt(variance)) @ axes.T
