"""A Kalman filter for one quantity of a game, its margin or its total.

The state is each team's lasting part, each team's passing form, and a few league-wide terms, of which
the first drifts. All variances share one unknown scale, learned from recent errors.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg.lapack import dposv

from pressrow.settings.teams import Dynamics

PRIOR_GAMES = 50  # the weight of the params' own scale before any game is seen


@dataclass(frozen=True)
class Rows:
    """Games as the filter sees them. Indexing gives a subset."""

    pairs: np.ndarray  # (games, 2): home and away team
    terms: np.ndarray  # (games, league terms)
    day: np.ndarray

    def __getitem__(self, which: slice | np.ndarray) -> "Rows":
        return Rows(self.pairs[which], self.terms[which], self.day[which])


class Filter:
    def __init__(
        self, dynamics: Dynamics, n_teams: int, away_sign: int, league_prior: list[tuple[float, float]]
    ) -> None:
        self.dynamics, self.away_sign = dynamics, away_sign
        self.lasting, self.form, self.league = (slice(n_teams), slice(n_teams, 2 * n_teams), slice(2 * n_teams, None))
        means, sds = zip(*league_prior, strict=True)
        self.mean = np.r_[np.zeros(2 * n_teams), means]
        self.cov = np.diag(np.r_[np.repeat([dynamics.team_sd, dynamics.form_sd], n_teams), sds] ** 2)
        self.squares = self.weight = float(PRIOR_GAMES)
        self._steps: dict[int, tuple[np.ndarray, np.ndarray, np.ndarray]] = {}

    @property
    def scale(self) -> float:
        """Recent squared errors over what the params expect."""
        return self.squares / self.weight

    def drift(self, days: int | np.ndarray) -> tuple[Any, Any, Any]:
        """Over `days`: the share of form that remains, and the variance added to lasting part and to form."""
        kept = np.exp(-days / self.dynamics.form_days)
        return kept, days * self.dynamics.daily_sd**2, self.dynamics.form_sd**2 * (1 - kept**2)

    def pass_days(self, days: int) -> None:
        if days not in self._steps:
            kept, lasting, form = self.drift(days)
            self._steps[days] = self._step((1, kept), (lasting, form, days * self.dynamics.league_daily_sd**2))
        self._move(*self._steps[days])

    def pass_summers(self, summers: int) -> None:
        d = self.dynamics
        kept = d.carry_over**summers
        added = d.team_sd**2 * (1 - kept**2), d.form_sd**2, summers * d.league_summer_sd**2
        self._move(*self._step((kept, 0), added))

    def _step(self, kept: tuple, added: tuple) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        keep, add = np.ones(len(self.mean)), np.zeros(len(self.mean))
        keep[self.lasting], keep[self.form] = kept
        add[self.lasting], add[self.form], add[self.league.start] = added
        return keep, np.outer(keep, keep), np.diag(add)

    def _move(self, keep: np.ndarray, keep_squared: np.ndarray, add: np.ndarray) -> None:
        # New arrays each time, so that a shallow copy of a filter is a snapshot.
        self.mean, self.cov = self.mean * keep, self.cov * keep_squared + add

    def design(self, rows: Rows) -> np.ndarray:
        teams = np.zeros((len(rows.day), self.form.start))
        teams[np.arange(len(teams))[:, None], rows.pairs] = 1, self.away_sign
        return np.concatenate([teams, teams, rows.terms], axis=1)

    def observe(self, design: np.ndarray, outcomes: np.ndarray) -> None:
        spread = design @ self.cov
        variance = spread @ design.T
        variance.flat[:: len(outcomes) + 1] += self.dynamics.game_sd**2
        errors = outcomes - design @ self.mean
        gain = dposv(variance, spread)[1]
        self.mean, self.cov = self.mean + errors @ gain, self.cov - spread.T @ gain
        fade = np.exp(-len(outcomes) / self.dynamics.noise_games)
        self.squares = fade * self.squares + errors @ (errors / variance.diagonal())
        self.weight = fade * self.weight + len(outcomes)

    def predict(self, rows: Rows, today: int) -> tuple[np.ndarray, np.ndarray]:
        """Mean and variance for games on or after `today`, with the drift until each is played."""
        days = np.maximum(rows.day - today, 0)
        kept, lasting, form = self.drift(days)
        design = self.design(rows)
        design[:, self.form] *= kept[:, None]
        drift = 2 * (lasting + form) + days * self.dynamics.league_daily_sd**2 * rows.terms[:, 0] ** 2
        variance = ((design @ self.cov) * design).sum(axis=1) + drift + self.dynamics.game_sd**2
        return design @ self.mean, variance * self.scale

    def teams(self, which: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Mean and standard deviation of these teams' levels, from their own average."""
        centred = np.eye(self.form.start)[which]
        centred = np.tile(centred - centred.mean(axis=0), 2)
        both = slice(self.league.start)
        variance = ((centred @ self.cov[both, both]) * centred).sum(axis=1)
        return centred @ self.mean[both], np.sqrt(variance * self.scale)

    def draw(self, which: np.ndarray, n: int, rng: np.random.Generator) -> np.ndarray:
        """Shape (2, teams, n): lasting part and form, from the posterior."""
        at = np.r_[which, which + self.form.start]
        root = np.linalg.cholesky(self.cov[np.ix_(at, at)] * self.scale)
        return (self.mean[at, None] + root @ rng.standard_normal((len(at), n))).reshape(2, len(which), n)
