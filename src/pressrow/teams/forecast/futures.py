"""The futures that follow from one morning's beliefs: what is expected of each team, and the luck around it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pressrow.teams.forecast.careers import TRAITS
from pressrow.teams.forecast.rosters import Occasions, occasions_of
from pressrow.teams.forecast.state import RETURN_WEEKS, State

DRIFT_STEP_DAYS = 14  # ratings hold still for this long, at their value in the middle of the spell
DAYS_PER_ROUND = 15
STAGES = 5  # the play-in, and four rounds


@dataclass(frozen=True)
class Remainder:
    """What is left of a season. Its occasions are both sides of each fixture, every team as the regular season ends,
    and every team at each stage of the postseason."""

    fixtures: np.ndarray  # rows of the model's games
    last_day: int

    def stage_days(self, state: State) -> np.ndarray:
        return np.maximum(self.last_day + DAYS_PER_ROUND * np.arange(STAGES), state.today)

    def occasions(self, state: State) -> Occasions:
        games = occasions_of(
            state.model.schedule, self.fixtures, np.full(len(self.fixtures), state.today)
        )
        days = self.stage_days(state)
        return (
            games.not_before_cutoff()
            + state.occasions(days[0])
            + state.occasions(days, playoffs=True)
        )

    def parts(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Points by occasion, as each fixture's home margin and as a row for the season's end and for each stage."""
        sides, teams = np.split(points.astype("float32"), [2 * len(self.fixtures)])
        return sides[::2] - sides[1::2], teams.reshape(1 + STAGES, -1)


class Futures:
    """Many futures at once, as departures from what is expected: ratings drawn from the posterior, which drift as
    days pass and players come back."""

    def __init__(self, state: State, n: int, rng: np.random.Generator) -> None:
        self.state = state
        self.rng = rng
        self.n = n
        self.today = state.today
        margin = state.margin
        settings = state.model.settings
        departures = margin.draw(n, rng)
        self.lasting = departures[margin.lasting][state.positions]
        self.form = departures[margin.form][state.positions]
        self.returns = np.zeros_like(self.form)
        self.unit = float(np.sqrt(margin.scale))
        sharpness = (settings.players if state.with_players else settings).win_sharpness
        self.game_sd = self.unit * margin.dynamics.game_sd / sharpness
        # Trades and injuries to come are unseen, so teams drift more than their own terms do.
        self.daily_sd = (
            settings.players.season if state.with_players else settings.margin
        ).daily_sd
        # by player: in each future, the lower it is, the sooner he is back
        self._luck: dict[int, np.ndarray] = {}
        if state.with_players:
            self.lasting += (state.traits @ departures[-len(TRAITS) :]).astype("float32")
            self.lasting += state.doubt_sd[:, None].astype("float32") * self._normal(len(self.form))

    def _normal(self, *shape: int) -> np.ndarray:
        return self.rng.standard_normal((*shape, self.n), dtype="float32")

    def on(self, day: int) -> np.ndarray:
        """Shape (teams, n). Days must come in order."""
        days = max(day - self.today, 0)
        kept, _, form = map(float, self.state.margin.drift(days))
        self.lasting += self.unit * self.daily_sd * days**0.5 * self._normal(len(self.form))
        self.form = kept * self.form + self.unit * form**0.5 * self._normal(len(self.form))
        self.today += days
        if self.state.with_players:
            self._draw_returns()
        return self.lasting + self.form + self.returns

    def _draw_returns(self) -> None:
        """In each future an absent player is back or not. `returns` is what that adds to the average future."""
        away = self.state.away
        week = min(round((self.today - self.state.today) / 7), RETURN_WEEKS)
        self.returns[:] = 0
        for one in away[away.week == week].itertuples():
            if one.row not in self._luck:
                self._luck[one.row] = self.rng.random(self.n, dtype="float32")
            self.returns[one.team] += one.points * (
                (self._luck[one.row] < one.back) - np.float32(one.back)
            )

    def fixtures(self, which: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each spell: its places in `which`, and their home margins (games, n) if the two sides were equal."""
        state, model = self.state, self.state.model
        home, away = state.place(model.pairs[which]).T
        edge = (model.schedule.margin_terms[which] @ state.league_terms().to_numpy()).astype(
            "float32"
        )
        game_sd = (self.game_sd / model.resolve(which)).astype("float32")
        days = np.maximum(model.day[which], state.today)
        spells = (days - state.today) // DRIFT_STEP_DAYS
        for spell in np.unique(spells):
            at = np.flatnonzero(spells == spell)
            rating = self.on(int(days[at].mean()))
            yield (
                at,
                rating[home[at]]
                - rating[away[at]]
                + edge[at, None]
                + game_sd[at, None] * self._normal(len(at)),
            )

    def playoff_game(
        self, rating: np.ndarray, rng: np.random.Generator
    ) -> Callable[[np.ndarray, np.ndarray], np.ndarray]:
        """From the home and away teams in each future to the home margin."""
        state = self.state
        terms = state.league_terms()
        edge = (
            terms.home
            + terms.playoff_home
            + terms.altitude * state.model.schedule.high[state.positions]
        )
        hosting = rating + edge[:, None].astype("float32")
        each = np.arange(self.n)
        return lambda home, away: (
            hosting[home, each]
            - rating[away, each]
            + self.game_sd * rng.standard_normal(self.n, dtype="float32")
        )
