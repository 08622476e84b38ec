"""A week's changes in ratings and odds, by cause.

From last week's edition, four steps lead to this one: the team's own games alone, then its own roster, then every other
team's games and rosters, and then the writer's word. Each part is what its step changes.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from pressrow.teams.forecast.rosters import Occasions
from pressrow.teams.forecast.state import Expected, State
from pressrow.teams.week.replay import MEASURES, Replay

PARTS = ["own_games", "own_roster", "other_teams", "adjustments"]
LEAST_CHANCE = 0.001  # of the playoffs; a replay has too few seasons to split a smaller one
LEAST_POINTS = 0.05  # a smaller change in a team's strength is not worth a replay


@dataclass(frozen=True)
class Steps:
    before: State
    after: State  # today, with only the writer's word of a week ago
    now: State

    @cached_property
    def _alike(self) -> tuple[State, State]:
        """If the model has come to know the players this week, or ceased to, games are judged by their scores."""
        differ = self.before.with_players != self.after.with_players
        return (
            (replace(self.before, scores_only=True), replace(self.after, scores_only=True))
            if differ
            else (self.before, self.after)
        )

    @cached_property
    def _evidence(self) -> tuple[np.ndarray, np.ndarray]:
        """Shape (2, teams): what a team's own games alone add to its lasting strength and its form. And who played."""
        state, today = self._alike[0], self.now.today
        track = state.model.history.track(
            "margin",
            (state.year, state.today),
            players=state.with_players,
            shifts=state.model.shifts,
        )
        week = np.flatnonzero((track.rows.day >= state.today) & (track.rows.day < today))
        prior = state.margin.copy()
        prior.pass_days(today - state.today)
        design = prior.design(track.rows[week])
        errors = track.outcomes[week] - design @ prior.mean
        spread = design @ prior.cov
        variance = spread @ design.T + prior.dynamics.game_sd**2 * np.eye(len(week))
        levels = prior.levels(state.positions, state.traits)
        levels = spread @ (levels - state.members @ levels).T
        form = spread[:, prior.form][:, state.positions]
        own = (track.rows.pairs[week, :, None] == state.positions).any(axis=1)
        gains = np.zeros((2, len(state.teams)))
        for team, games in enumerate(own.T):
            pull = np.linalg.solve(variance[games][:, games], errors[games])
            gains[:, team] = pull @ (levels - form)[games, team], pull @ form[games, team]
        return gains, own.any(axis=0)

    def expected(self, then: Occasions, occasions: Occasions) -> list[Expected]:
        """At the start and after each step. After the first two, each team's numbers are for its own steps alone."""
        before, after = self._alike
        team = before.place(occasions.team)
        first, start, end = (
            self.before.expected(then),
            before.expected(then),
            after.expected(occasions),
        )
        (lasting, form), has_played = self._evidence
        games = lasting[team] + form[team] * after.margin.drift(occasions.day - after.today)[0]
        games += before.own(occasions) - start.own  # what its earlier games showed goes on fading
        everything = self.after.expected(occasions) if after is not self.after else end
        roster = (everything.own + everything.players - end.own - end.players) - (
            first.own + first.players - start.own - start.players
        )
        if before.with_players:
            lineups = before.model.history.lineups(then, before.model.written)
            as_played = lineups.traits(after.today)
            gained = (as_played - lineups.traits()) @ before.weights
            # Every record lengthens in a week, which says nothing of this team.
            games += gained - (gained[has_played[team]].mean() if has_played[team].any() else 0)
            roster = (
                after.model.history.lineups(occasions, after.model.written).traits() - as_played
            ) @ after.weights
        with_games = replace(first, own=first.own + games * has_played[team])
        return [
            first,
            with_games,
            replace(with_games, players=first.players + roster),
            replace(everything, written=first.written),
            self.now.expected(occasions),
        ]

    def ratings(self, level: float) -> pd.DataFrame:
        """By franchise: the `total` change, and PARTS."""
        states = self.before, self.after, self.now
        then, occasions = (state.occasions(state.today) for state in states[:2])
        first, games, roster, *_ = self.expected(then, occasions)
        before, after, now = (state.summary(level).rating for state in states)
        written = self.after.expected(occasions).written - first.written
        own_roster = roster.points - games.points
        if self.before.with_players == self.after.with_players:
            own_roster *= 1 - self.now.members  # it moves the average team too
        else:
            own_roster -= self.now.members @ own_roster
        own_games = games.points - first.points
        columns = [
            own_games,
            own_roster,
            (after - written) - (before + own_games + own_roster),
            now - after + written,
        ]
        return pd.DataFrame({"total": now - before, **dict(zip(PARTS, columns, strict=True))})

    def odds(
        self,
        games: pd.DataFrame,
        before: pd.DataFrame,
        now: pd.DataFrame,
        n: int,
        rng: np.random.Generator,
    ) -> dict[str, pd.DataFrame]:
        """For each of MEASURES, as `ratings`. `games` are the season's, and the other two its published odds.

        Every step replays the same `n` seasons from a week ago, with the same luck.
        """
        before, now = (table.loc[self.now.teams.index, MEASURES] for table in (before, now))
        settled = (before == now) & now.isin([0, 1])
        replay = Replay(self.now, games, self.before.date, n, rng)
        occasions = replay.occasions
        then = replace(occasions, cutoff=np.full(len(occasions.day), self.before.today))
        points = [
            self.now.season_points(step, occasions, None if number else self.before.record)
            for number, step in enumerate(self.expected(then, occasions))
        ]
        chances = np.array([replay.start(points[0])] * len(points))
        in_reach = np.maximum(before.playoffs, now.playoffs) >= LEAST_CHANCE
        for step in (1, 2):
            for team in np.flatnonzero(~settled.title & in_reach):
                moved = np.abs(points[step] - points[step - 1])[
                    occasions.team == self.now.positions[team]
                ].mean()
                again = step == 1 or moved >= LEAST_POINTS
                chances[step, :, team] = (
                    replay.knowing(team, points[step]) if again else chances[step - 1]
                )[:, team]
        everyone = np.arange(len(settled))
        chances[3] = replay.knowing(everyone, points[3])
        chances[4] = (
            chances[3] if np.allclose(points[3], points[4]) else replay.knowing(everyone, points[4])
        )
        tables = {}
        for measure, parts in zip(MEASURES, np.diff(chances, axis=0).swapaxes(0, 1), strict=True):
            total = (now - before)[measure].to_numpy()
            parts = np.nan_to_num(parts) * ~settled[measure].to_numpy()
            # The replays are fewer than the published seasons. What that leaves over is shared out by size.
            sizes = np.abs(parts) + 1e-12 * (np.array(PARTS) == "other_teams")[:, None]
            parts += (total - parts.sum(axis=0)) * sizes / sizes.sum(axis=0)
            tables[measure] = pd.DataFrame(
                {"total": total, **dict(zip(PARTS, parts.round(10), strict=True))},
                self.now.teams.index,
            )
        return tables
