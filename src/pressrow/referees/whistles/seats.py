"""What an average referee would have called in each seat: at that point of the season, with those teams and partners.

A seat is one referee in one game. This is a ridge regression of fouls per game on all four, a season at a time, with
each season's estimates as the next one's prior. It is also the whistle model's fast equivalent, for backtests.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from pressrow.settings.referees import Seats

FORTNIGHTS = 13  # steps in the league's level, which cover a regular season


@dataclass(frozen=True)
class Season:
    """Arrays of counts have a row for each seat and a column for each kind of foul."""

    seats: pd.DataFrame
    effects: pd.MultiIndex  # of term and name
    design: sparse.csr_array  # seats by effects
    counts: np.ndarray
    games: np.ndarray  # each seat's length, in regulation games
    prior_mean: np.ndarray
    prior_variance: np.ndarray  # as a share of one game's noise

    def equations(self, rows: slice) -> tuple[np.ndarray, np.ndarray]:
        """These seats' sufficient statistics, which add up."""
        design = self.design[rows]
        return (design.T @ (design * self.games[rows, None])).toarray(), design.T @ self.counts[
            rows
        ]

    def prior_equations(self) -> tuple[np.ndarray, np.ndarray]:
        return np.diag(1 / self.prior_variance), self.prior_mean / self.prior_variance[:, None]

    def weekly_forecasts(self) -> np.ndarray:
        """Each seat's counts, as predicted from the seats before its Monday."""
        information, score = self.prior_equations()
        forecasts = np.empty_like(self.counts)
        _, starts = np.unique(self.seats.date.dt.to_period("W").astype(int), return_index=True)
        for week in map(slice, starts, [*starts[1:], None], strict=True):
            forecasts[week] = (
                self.design[week] @ np.linalg.solve(information, score) * self.games[week, None]
            )
            more_information, more_score = self.equations(week)
            information += more_information
            score += more_score
        return forecasts


@dataclass(frozen=True)
class Solved:
    season: Season
    fitted: np.ndarray
    expected: np.ndarray  # the same, for an average referee in the seat
    terms: float  # how many the fit used, in effect


def solve_seasons(
    seats: pd.DataFrame, kinds: list[str], game_minutes: float, rule: Seats
) -> Iterator[Solved]:
    """`seats` are whistles of full crews in order of date, so that a game's three rows are together."""
    means = pd.DataFrame(columns=kinds, dtype=float)
    variances = pd.Series(dtype=float)
    for _, rows in seats.groupby("season"):
        effects, design = _design(rows, rule.partner_offset)
        terms = [getattr(rule, term) for term in effects.get_level_values("term")]
        usual = pd.Series([(term.scale / rule.noise) ** 2 for term in terms], effects)
        kept = np.array([term.carry_over for term in terms])
        season = Season(
            rows,
            effects,
            design,
            rows[kinds].to_numpy(float),
            rows.minutes.to_numpy() / game_minutes,
            kept[:, None] * means.reindex(effects).fillna(0).to_numpy(),
            (kept**2 * variances.reindex(effects).fillna(usual) + (1 - kept**2) * usual).to_numpy(),
        )
        information, score = season.equations(slice(None))
        prior_information, prior_score = season.prior_equations()
        covariance = np.linalg.inv(information + prior_information)
        means = pd.DataFrame(covariance @ (score + prior_score), effects, kinds)
        variances = pd.Series(covariance.diagonal(), effects)
        fitted = design @ means.to_numpy() * season.games[:, None]
        own = means.loc["referee"].loc[rows.referee].to_numpy() * season.games[:, None]
        yield Solved(season, fitted, fitted - own, float((covariance * information).sum()))


def _design(seats: pd.DataFrame, partner_offset: float) -> tuple[pd.MultiIndex, sparse.csr_array]:
    size = len(seats)
    referees, referee = _indicators(seats.referee)
    teams, sides = _indicators(pd.concat([seats.home_franchise, seats.away_franchise]))
    partners = sparse.kron(sparse.eye_array(size // 3), 1 - np.eye(3)) @ referee
    fortnight = (seats.date - seats.date.min()).dt.days.to_numpy() // 14
    steps = np.arange(1, FORTNIGHTS)
    blocks = {
        "league": ([""], np.ones((size, 1))),
        "season": ([""], np.ones((size, 1))),
        "fortnight": (steps.astype(str), fortnight[:, None] >= steps),
        "playoffs": ([""], (seats.stage == "playoffs").to_numpy()[:, None]),
        "team": (teams, sides[:size] + sides[size:]),
        "referee": (referees, referee - partner_offset * partners),
    }
    effects = [(term, name) for term, (names, _) in blocks.items() for name in names]
    design = sparse.hstack(
        [sparse.csr_array(block, dtype=float) for _, block in blocks.values()], format="csr"
    )
    return pd.MultiIndex.from_tuples(effects, names=["term", "name"]), design


def _indicators(labels: pd.Series) -> tuple[pd.Index, sparse.csr_array]:
    codes, names = pd.factorize(labels, sort=True)
    return names, sparse.eye_array(len(names), format="csr")[codes]
