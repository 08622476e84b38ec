"""One set of simulated seasons, played again and again with the same luck and other strengths."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from pressrow.league.games import SIDES, played
from pressrow.teams.forecast.futures import Futures
from pressrow.teams.forecast.state import State
from pressrow.teams.pairs import wins_between
from pressrow.teams.season.simulation import Simulation, Tally
from pressrow.teams.season.so_far import so_far

MEASURES = ["playoffs", "title"]


class Replay:
    """The season's `games` from the morning of `since`. Chances have the shape (goals, teams)."""

    def __init__(
        self,
        state: State,
        games: pd.DataFrame,
        since: pd.Timestamp,
        n: int,
        rng: np.random.Generator,
        goals: Collection[str] = MEASURES,
    ) -> None:
        self.state = state
        self.goals = goals
        week = played(games[games.date >= since])
        self.postseason = week[week.stage.isin(["play_in", "playoffs"])]
        # A postseason game implies the standings that brought it about.
        unknown = week.index if self.postseason.empty else self.postseason.index
        games = games.assign(
            **{
                side: games[side].mask(games.index.isin(unknown))
                for side in ("home_score", "away_score")
            }
        )
        self.then = so_far(games, state, state.model.league)
        self.simulation = Simulation(self.then, Futures(state, n, rng))
        self.occasions = self.then.remainder.occasions(state)
        real = state.model.games.loc[self.then.fixtures]
        self.real = (real.home_score - real.away_score).to_numpy("float32")
        self.luck = np.empty((len(real), n), dtype="float32")
        for at, margins in self.simulation.futures.fixtures(self.then.fixtures):
            self.luck[at] = margins

    def start(self, points: np.ndarray) -> np.ndarray:
        """With these strengths on `occasions`, and no result since then."""
        self.points = points
        self.margins = self.luck + self.then.remainder.parts(points)[0][:, None]
        self.tally = self.simulation.results()
        self.tally.add(self.simulation.pairs, self.margins)
        return self._chances(self.tally, points, self.postseason[:0])

    def knowing(self, teams: np.ndarray | np.integer, points: np.ndarray) -> np.ndarray:
        """As at the `start`, but for these teams: they have their results since then, and these strengths."""
        points = np.where(
            np.isin(self.state.place(self.occasions.team), teams), points, self.points
        )
        pairs = self.simulation.pairs
        theirs = np.isin(pairs, teams).any(axis=1)
        margins = self.luck[theirs] + self.then.remainder.parts(points)[0][theirs, None]
        real = self.real[theirs]
        margins[~np.isnan(real)] = real[~np.isnan(real), None]
        tally = self.tally.copy()
        tally.add(pairs[theirs], self.margins[theirs], undo=True)
        tally.add(pairs[theirs], margins)
        known = (
            self.postseason[SIDES]
            .isin(set(self.state.teams.index[np.atleast_1d(teams)]))
            .any(axis="columns")
        )
        return self._chances(tally, points, self.postseason[known])

    def _chances(self, tally: Tally, points: np.ndarray, results: pd.DataFrame) -> np.ndarray:
        then = self.then
        if len(results):
            play_in, playoffs = (
                wins_between(results[results.stage == stage], self.state.teams.index)
                for stage in ("play_in", "playoffs")
            )
            then = replace(
                then,
                play_in_wins=then.play_in_wins + play_in * then.play_in,
                playoff_wins=then.playoff_wins + playoffs,
            )
        seasons = self.simulation.finish(tally, then.remainder.parts(points)[1], then)
        with np.errstate(invalid="ignore"):  # no season may fit these results
            return np.array(
                [seasons.reached[goal].sum(axis=1) / seasons.kept.sum() for goal in self.goals]
            )
