"""Play out the schedule, break the ties, and play the postseason, many times."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pressrow.teams.forecast.futures import Futures
from pressrow.teams.pairs import sides, totals
from pressrow.teams.season.playoffs import ROUNDS, Contest, Postseason, without_hosts
from pressrow.teams.season.so_far import SoFar
from pressrow.teams.season.standings import Standings

# How far a team gets, and the series that it must win to get there.
GOALS = {"playoffs": 0, "second_round": 1, "conference_finals": 2, "finals": 3, "title": 4}


@dataclass(frozen=True)
class Seasons:
    """Simulated seasons, which the last axis of each array counts."""

    wins: np.ndarray  # by team
    seeds: np.ndarray
    reached: dict[str, np.ndarray]  # whether each team reached each of the GOALS
    contests: list[Contest]
    # the seasons that agree with real results; the contests alone still hold the others
    kept: np.ndarray


@dataclass(frozen=True)
class Tally:
    """Of regular seasons: wins between each pair of teams (teams, teams, n), and point differentials (teams, n)."""

    wins: np.ndarray
    points: np.ndarray

    def copy(self) -> Tally:
        return Tally(self.wins.copy(), self.points.copy())

    def add(self, pairs: np.ndarray, margins: np.ndarray, *, undo: bool = False) -> None:
        more, less = (np.subtract, np.add) if undo else (np.add, np.subtract)
        for (home, away), margin in zip(pairs.tolist(), margins, strict=True):
            home_won = margin > 0
            more(self.wins[home, away], home_won, out=self.wins[home, away])
            more(self.wins[away, home], ~home_won, out=self.wins[away, home])
            more(self.points[home], margin, out=self.points[home])
            less(self.points[away], margin, out=self.points[away])


class Simulation:
    """One set of futures. Its postseason has the same luck each time that it is played."""

    def __init__(self, now: SoFar, futures: Futures) -> None:
        self.now = now
        self.futures = futures
        self.state = futures.state
        self.pairs = self.state.place(self.state.model.pairs[now.fixtures])
        self._seed = futures.rng.integers(2**63)

    def results(self) -> Tally:
        """The games that have really been played."""
        now = self.now
        scores = now.results[["home_score", "away_score"]].to_numpy()
        pairs = sides(now.results, self.state.teams.index)
        differential = totals(pairs, scores - scores[:, ::-1], len(now.wins)).sum(axis=1)
        return Tally(
            np.repeat(now.wins.astype("int8")[:, :, None], self.futures.n, axis=2),
            np.repeat(differential.astype("float32")[:, None], self.futures.n, axis=1),
        )

    @cached_property
    def _stages(self) -> list[np.ndarray]:
        return [self.futures.on(day) for day in self.now.remainder.stage_days(self.state).tolist()]

    def finish(self, tally: Tally, points: np.ndarray, now: SoFar | None = None) -> Seasons:
        """After the fixtures have been drawn. `points` are by stage, from `Remainder.parts`, and `now` may have other
        results of the postseason."""
        now = now or self.now
        rng, lots = np.random.default_rng(self._seed).spawn(2)
        final = tally.wins.sum(axis=1, dtype="int16")
        rating = self._stages[0] + points[0, :, None]
        rating -= rating.mean(axis=0)
        for team in np.repeat(np.arange(len(final)), now.unscheduled).tolist():
            final[team] += rating[team] > self.futures.game_sd * rng.standard_normal(self.futures.n)
        record = final / np.maximum(now.won + now.lost + now.left, 1)[:, None]
        qualifiers = 10 if now.play_in else 8
        standings = Standings(
            tally.wins, record, tally.points, now.conference, now.division, qualifiers, lots
        )
        seeds = standings.seeds()

        plays = [
            self.futures.playoff_game(luck + expected[:, None], rng)
            for luck, expected in zip(self._stages, points[1:], strict=True)
        ]
        plays = [without_hosts(play, rng) for play in plays] if now.neutral else plays
        postseason = Postseason(seeds, plays[0], now.play_in_wins, now.playoff_wins)
        fields = (
            postseason.field(np.flatnonzero(now.conference == side), play_in=now.play_in)
            for side in (0, 1)
        )
        rounds = [[team for field in fields for team in field]]
        for name, postseason.play in zip(ROUNDS, plays[1:], strict=True):
            home_court = standings.hosts_finals if name == "finals" else postseason.by_seed
            rounds.append(postseason.round(name, rounds[-1], home_court))
        kept = postseason.agrees_with_results()
        reached = np.zeros((len(GOALS), *seeds.shape), dtype=bool)
        for number, teams in enumerate(rounds):
            reached[number, teams, postseason.each] = True
        return Seasons(
            wins=final[:, kept],
            seeds=seeds[:, kept],
            reached=dict(zip(GOALS, reached[:, :, kept], strict=True)),
            contests=postseason.contests,
            kept=kept,
        )
