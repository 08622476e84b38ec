"""A Kalman filter for one quantity of a game, such as its margin, and its course through the games played.

The state is each team's lasting part, each team's passing form, and league-wide terms, of which
the first drifts daily. All variances share one unknown scale, learned from recent errors.
"""

from bisect import bisect_left
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from scipy.linalg.blas import dgemm
from scipy.linalg.lapack import dposv

from pressrow.settings.teams import Dynamics

PRIOR_GAMES = 50  # the weight of the params' own scale before any game is seen
SNAPSHOT_BYTES = 16_000_000  # for each track

Moment = tuple[int, int]  # the year in which a season starts, and the morning of a day


@dataclass(frozen=True)
class Rows:
    """Games as the filter sees them. Indexing gives a subset."""

    pairs: np.ndarray  # (games, 2): home and away team
    terms: np.ndarray  # (games, league terms)
    day: np.ndarray

    def __getitem__(self, which: slice | np.ndarray) -> Rows:
        return Rows(self.pairs[which], self.terms[which], self.day[which])


class Filter:
    def __init__(self, dynamics: Dynamics, n_teams: int, away_sign: int, prior: np.ndarray) -> None:
        """`prior` has a row for each league term: its mean, its standard deviation, and its drift in a summer."""
        self.dynamics = dynamics
        self.away_sign = away_sign
        self.lasting = slice(n_teams)
        self.form = slice(n_teams, 2 * n_teams)
        self.league = slice(2 * n_teams, None)
        self.mean = np.r_[np.zeros(2 * n_teams), prior[:, 0]]
        self.cov = np.diag(
            np.r_[np.repeat([dynamics.team_sd, dynamics.form_sd], n_teams), prior[:, 1]] ** 2
        )
        self.summer_sds = np.r_[dynamics.league_summer_sd, prior[1:, 2]]
        self.squares = self.weight = float(PRIOR_GAMES)

    def copy(self) -> Filter:
        other = copy(self)
        other.mean = self.mean.copy()
        other.cov = self.cov.copy()
        return other

    @property
    def scale(self) -> float:
        """Recent squared errors over what the params expect."""
        return self.squares / self.weight

    def drift(self, days: int | np.ndarray) -> tuple[Any, Any, Any]:
        """Over `days`: the share of form that remains, and the variance added to lasting part and to form."""
        kept = np.exp(-days / self.dynamics.form_days)
        return kept, days * self.dynamics.daily_sd**2, self.dynamics.form_sd**2 * (1 - kept**2)

    def pass_days(self, days: int) -> None:
        kept, lasting, form = self.drift(days)
        self._move(self.lasting, 1, lasting)
        self._move(self.form, kept, form)
        self.cov[self.league.start, self.league.start] += days * self.dynamics.league_daily_sd**2

    def pass_summers(self, summers: int) -> None:
        kept = self.dynamics.carry_over**summers
        self._move(self.lasting, kept, self.dynamics.team_sd**2 * (1 - kept**2))
        self._move(self.form, 0, self.dynamics.form_sd**2)
        self.cov[self.league, self.league] += np.diag(summers * self.summer_sds**2)

    def _move(self, part: slice, kept: float, added: float) -> None:
        if kept != 1:
            self.mean[part] *= kept
            self.cov[part] *= kept
            self.cov[:, part] *= kept
        self.cov.ravel()[:: len(self.mean) + 1][part] += added

    def design(self, rows: Rows) -> np.ndarray:
        teams = np.zeros((len(rows.day), self.form.start))
        teams[np.arange(len(teams))[:, None], rows.pairs] = 1, self.away_sign
        return np.concatenate([teams, teams, rows.terms], axis=1)

    def observe(
        self, design: np.ndarray, outcomes: np.ndarray, noise: np.ndarray | float = 0
    ) -> None:
        """`noise` is variance in the outcomes beyond a game's own luck."""
        spread = design @ self.cov
        variance = spread @ design.T
        variance.flat[:: len(outcomes) + 1] += self.dynamics.game_sd**2 + noise
        errors = outcomes - design @ self.mean
        gain = dposv(variance, spread)[1]
        self.mean += errors @ gain
        self.cov = dgemm(
            -1, gain, spread.T, 1, self.cov.T, trans_a=True, trans_b=True, overwrite_c=True
        ).T
        fade = np.exp(-len(outcomes) / self.dynamics.noise_games)
        self.squares = fade * self.squares + errors @ (errors / variance.diagonal())
        self.weight = fade * self.weight + len(outcomes)

    def variance(self, design: np.ndarray) -> np.ndarray:
        return ((design @ self.cov) * design).sum(axis=1) * self.scale

    def predict(self, rows: Rows, today: int) -> tuple[np.ndarray, np.ndarray]:
        """Mean and variance for games on or after `today`, with the drift until each is played."""
        days = np.maximum(rows.day - today, 0)
        kept, lasting, form = self.drift(days)
        design = self.design(rows)
        design[:, self.form] *= kept[:, None]
        drift = (
            2 * (lasting + form) + days * self.dynamics.league_daily_sd**2 * rows.terms[:, 0] ** 2
        )
        return design @ self.mean, self.variance(design) + (
            drift + self.dynamics.game_sd**2
        ) * self.scale

    def levels(self, which: np.ndarray, lineups: np.ndarray) -> np.ndarray:
        """The design of these teams' own levels. `lineups` holds their values of the last league terms."""
        teams = np.eye(self.form.start)[which]
        others = np.zeros((len(which), len(self.summer_sds) - lineups.shape[1]))
        return np.concatenate([teams, teams, others, lineups], axis=1)

    def draw(self, n: int, rng: np.random.Generator) -> np.ndarray:
        """Shape (state, n): departures from the mean, from the posterior."""
        root = np.linalg.cholesky(self.cov * self.scale).astype("float32")
        return root @ rng.standard_normal((len(root), n), dtype="float32")


@dataclass(frozen=True, eq=False)
class Track:
    """A filter through played games. It resumes from weekly snapshots, so asking again costs little."""

    start: Filter
    rows: Rows
    years: np.ndarray
    outcomes: np.ndarray
    noise: np.ndarray
    newcomers: dict[int, np.ndarray]  # by season, the teams that start it at `newcomer_level`
    newcomer_level: float
    # (games, 2): variance that each side's lasting part gains just before the game
    doubt: np.ndarray
    # by the number of game days seen
    _snapshots: dict[int, Filter] = field(default_factory=dict, init=False)

    @cached_property
    def _days(self) -> tuple[list[Moment], list[np.ndarray]]:
        days = batches(self.years, self.rows.day)
        return list(days), list(days.values())

    def at(self, moment: Moment) -> Filter:
        """The filter after every game before `moment`."""
        moments, games = self._days
        wanted = seen = bisect_left(moments, moment)
        while seen and seen not in self._snapshots:
            seen -= 1
        state = self._snapshots.get(seen, self.start).copy()
        for number in range(seen, wanted):
            at = games[number]
            self._move(state, number, moments[number])
            if self.doubt[at].any():
                teams = self.rows.pairs[at].ravel()
                np.add.at(state.cov, (teams, teams), self.doubt[at].ravel())
            state.observe(state.design(self.rows[at]), self.outcomes[at], self.noise[at])
            if number + 1 == wanted or _week(moments[number + 1]) != _week(moments[number]):
                self._snapshots[number + 1] = state.copy()
                if len(self._snapshots) > max(SNAPSHOT_BYTES // state.cov.nbytes, 2):
                    del self._snapshots[next(iter(self._snapshots))]
        self._move(state, wanted, moment)
        return state

    def _move(self, state: Filter, seen: int, to: Moment) -> None:
        if not seen:
            return
        year, day = self._days[0][seen - 1]
        if to[0] > year:
            state.pass_summers(to[0] - year)
            state.mean[self.newcomers.get(to[0], [])] = self.newcomer_level
        else:
            state.pass_days(max(to[1] - day, 0))


def _week(moment: Moment) -> int:
    return (moment[1] + 3) // 7  # day 0 was a Thursday


def batches(years: np.ndarray, days: np.ndarray) -> dict[Moment, np.ndarray]:
    """Positions, grouped by season and day, in order."""
    order = np.lexsort((days, years))
    starts = np.flatnonzero((np.diff(days[order]) != 0) | (np.diff(years[order]) != 0)) + 1
    return {(int(years[at[0]]), int(days[at[0]])): at for at in np.split(order, starts) if len(at)}
