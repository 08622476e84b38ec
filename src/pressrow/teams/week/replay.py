"""The season from a week ago, played again and again with the same luck, knowing more of the week each time."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from pressrow.league.games import SIDES, played
from pressrow.teams.forecast.futures import Futures
from pressrow.teams.forecast.rosters import Occasions
from pressrow.teams.forecast.state import Expected, State
from pressrow.teams.pairs import wins_between
from pressrow.teams.season.simulation import Simulation, Tally
from pressrow.teams.season.so_far import so_far

MEASURES = ["playoffs", "title"]
LEAST_POINTS = 0.05  # a smaller change in a team's strength is not worth a replay


class Replay:
    """Chances have the shape (MEASURES, teams)."""

    def __init__(
        self,
        state: State,
        before: State,
        steps: Callable[[Occasions, Occasions], list[Expected]],
        games: pd.DataFrame,
        n: int,
        rng: np.random.Generator,
    ) -> None:
        self.state = state
        week = played(games[games.date >= before.date])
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

        remainder = self.then.remainder
        self.occasions = occasions = remainder.occasions(state)
        seen_then = replace(occasions, cutoff=np.full(len(occasions.day), before.today))
        self.points = [
            state.season_points(step, occasions, before.record if number == 0 else None)
            for number, step in enumerate(steps(seen_then, occasions))
        ]
        real = state.model.games.loc[remainder.fixtures]
        self.real = (real.home_score - real.away_score).to_numpy("float32")
        self.luck = np.empty((len(real), n), dtype="float32")
        for at, margins in self.simulation.futures.fixtures(remainder.fixtures):
            self.luck[at] = margins
        self.margins = self.luck + remainder.parts(self.points[0])[0][:, None]
        self.tally = self.simulation.results()
        self.tally.add(self.simulation.pairs, self.margins)
        self.start = self._chances(self.tally, self.points[0], self.postseason[:0])

    def everyone(self) -> list[np.ndarray]:
        """After the last two steps."""
        others = self._knowing(np.arange(len(self.state.teams)), 3)
        same = np.allclose(self.points[3], self.points[4])
        return [others, others if same else self._knowing(np.arange(len(self.state.teams)), 4)]

    def alone(self, team: int) -> np.ndarray:
        """Shape (2, MEASURES): one team's chances after each of its own two steps."""
        its = self.occasions.team == self.state.positions[team]
        games = self._knowing(np.array([team]), 1)
        same = np.abs(self.points[2] - self.points[1])[its].mean() < LEAST_POINTS
        return np.array([games, games if same else self._knowing(np.array([team]), 2)])[:, :, team]

    def _knowing(self, teams: np.ndarray, step: int) -> np.ndarray:
        """With these teams' results of the week, and their strengths after a step."""
        points = np.where(
            np.isin(self.state.place(self.occasions.team), teams), self.points[step], self.points[0]
        )
        pairs = self.simulation.pairs
        theirs = np.isin(pairs, teams).any(axis=1)
        margins = self.luck[theirs] + self.then.remainder.parts(points)[0][theirs, None]
        real = self.real[theirs]
        margins[~np.isnan(real)] = real[~np.isnan(real), None]
        tally = self.tally.copy()
        tally.add(pairs[theirs], self.margins[theirs], undo=True)
        tally.add(pairs[theirs], margins)
        known = self.postseason[SIDES].isin(set(self.state.teams.index[teams])).any(axis="columns")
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
                [seasons.reached[goal].sum(axis=1) / seasons.kept.sum() for goal in MEASURES]
            )
