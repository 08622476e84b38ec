"""The futures that follow from one morning's beliefs."""

import numpy as np

from pressrow.teams.forecast.careers import TRAITS
from pressrow.teams.forecast.state import State


class Futures:
    """Many futures at once: ratings drawn from the posterior, which drift as days pass and players come back."""

    def __init__(self, state: State, n: int, rng: np.random.Generator) -> None:
        self.state = state
        self.rng = rng
        self.n = n
        self.today = state.today
        margin = state.margin
        settings = state.model.settings
        departures = margin.draw(n, rng)
        drawn = departures + margin.mean[:, None].astype("float32")
        self.lasting = drawn[margin.lasting][state.positions]
        self.form = drawn[margin.form][state.positions]
        self.returns = np.zeros_like(self.form)
        self.unit = float(np.sqrt(margin.scale))
        sharpness = (settings.players if state.with_players else settings).win_sharpness
        self.game_sd = self.unit * margin.dynamics.game_sd / sharpness
        # by player: in each future, the lower it is, the sooner he is back
        self._luck: dict[int, np.ndarray] = {}
        self._playoff_points: np.ndarray | None = None
        if state.with_players:
            self.lasting += (state.traits @ drawn[-len(TRAITS) :]).astype("float32")
            self.lasting += state.summer_sd[:, None].astype("float32") * self._normal(
                len(self.form)
            )

    def _normal(self, *shape: int) -> np.ndarray:
        return self.rng.standard_normal((*shape, self.n), dtype="float32")

    def move_to(self, day: int) -> None:
        days = max(day - self.today, 0)
        kept, _, form = map(float, self.state.margin.drift(days))
        # Trades and injuries to come are unseen, so teams drift as they do when known by their scores alone.
        self.lasting += (
            self.unit
            * self.state.model.settings.margin.daily_sd
            * days**0.5
            * self._normal(len(self.form))
        )
        self.form = kept * self.form + self.unit * form**0.5 * self._normal(len(self.form))
        self.today += days
        self._playoff_points = None
        if self.state.with_players:
            self._draw_returns()

    def _draw_returns(self) -> None:
        """In each future an absent player is back or not. `returns` is what that adds to the average future."""
        model = self.state.model
        lineups = model.history.lineups(self.state.occasions(self.today), model.absences)
        points = lineups.worth(self.state.weights) * lineups.ordinary
        self.returns[:] = 0
        for at in np.flatnonzero(lineups.cost(self.state.weights) > 0):
            if (row := lineups.row[at]) not in self._luck:
                self._luck[row] = self.rng.random(self.n, dtype="float32")
            back = lineups.chance[at] / lineups.ordinary[at]
            self.returns[lineups.occasion[at]] += points[at] * ((self._luck[row] < back) - back)

    def _ratings(self) -> np.ndarray:
        return self.lasting + self.form + self.returns

    def fixtures(self, which: np.ndarray) -> np.ndarray:
        """Shape (games, n): the home margins of these rows of the model's games."""
        state = self.state
        home, away = np.searchsorted(state.positions, state.model.pairs[which]).T
        edge = state.model.schedule.margin_terms[which] @ state.league_terms().to_numpy()
        days, day = np.unique(state.model.day[which], return_inverse=True)
        points = np.array([state.beyond_today(state.occasions(one))[0] for one in days])
        edge += points[day, home] - points[day, away]
        rating = self._ratings()
        return (
            rating[home]
            - rating[away]
            + edge.astype("float32")[:, None]
            + self.game_sd * self._normal(len(which))
        )

    def against_average(self, team: int) -> np.ndarray:
        rating = self._ratings()
        return rating[team] - rating.mean(axis=0) + self.game_sd * self._normal()

    def playoff_game(self, home: np.ndarray, away: np.ndarray) -> np.ndarray:
        """The home margin of one game in each future."""
        state = self.state
        if self._playoff_points is None:
            points = state.beyond_today(state.occasions(self.today, playoffs=True))[0]
            self._playoff_points = self._ratings() + points[:, None].astype("float32")
        terms = state.league_terms()
        edge = (
            terms.home
            + terms.playoff_home
            + terms.altitude * state.model.schedule.high[state.positions]
        )
        each = np.arange(self.n)
        rating = self._playoff_points
        return rating[home, each] - rating[away, each] + edge[home] + self.game_sd * self._normal()
