"""What the forecast model believes on one morning, and the futures that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import ndtri

from pressrow.teams.careers import TRAITS
from pressrow.teams.history import TERMS, adjustment
from pressrow.teams.kalman import Filter
from pressrow.teams.lineups import SUMMER_SD, Away, Lineups, Occasions
from pressrow.teams.pairs import day_numbers
from pressrow.teams.ratings import rating_table
lazy from pressrow.teams.forecast import Model

RATING_DRAWS = 8000


@dataclass(frozen=True)
class State:
    """The posterior on one morning, for one season's teams."""

    model: Model
    teams: pd.Series  # names, by franchise
    year: int
    date: pd.Timestamp

    @cached_property
    def positions(self) -> np.ndarray:
        return self.model.teams.get_indexer(self.teams.index)

    @cached_property
    def today(self) -> int:
        return int(day_numbers(self.date))

    @cached_property
    def with_players(self) -> bool:
        return bool(self.model.history.knows_players(np.array(self.today)))

    @cached_property
    def coverage(self) -> pd.DataFrame:
        return self.model.history.coverage(self.today)

    @cached_property
    def unknown(self) -> np.ndarray:
        """Which teams have too few box scores for their players to be known."""
        return ~self.coverage.known.reindex(self.teams.index, fill_value=True).to_numpy()

    @cached_property
    def members(self) -> np.ndarray:
        """Each team's weight in "an average team". Guests from a lower division have none."""
        members = ~self.model.history.guests(self.today)[self.positions]
        return members / members.sum() if members.any() else np.full(len(members), 1 / len(members))

    def filter(self, side: str) -> Filter:
        moment = self.year, self.today
        return self.model.history.filter(side, moment, players=self.with_players, shifts=self.model.shifts)

    @cached_property
    def margin(self) -> Filter:
        return self.filter("margin")

    def league_terms(self) -> pd.Series:
        return pd.Series(self.margin.mean[self.margin.league][: len(TERMS["margin"])], list(TERMS["margin"]))

    @cached_property
    def weights(self) -> np.ndarray:
        """Of players' traits in the margin, once for each team."""
        return np.tile(self.margin.mean[self.margin.league][len(TERMS["margin"]) :], (len(self.teams), 1))

    def occasions(self, day: int, *, playoffs: bool = False) -> Occasions:
        each = (np.full(len(self.teams), value) for value in (self.year, day, self.today, playoffs))
        return Occasions(self.positions, *each)

    def lineups(self, absences: Sequence[Away]) -> Lineups:
        return self.model.history.lineups(self.occasions(self.today), absences)

    @cached_property
    def traits(self) -> np.ndarray:
        """Of each team's lineup today, without the writer's word."""
        return self.lineups(()).traits() if self.with_players else np.empty((len(self.teams), 0))

    @cached_property
    def summer_sd(self) -> np.ndarray:
        """Each team's doubt about moves that no box score has yet shown."""
        return SUMMER_SD * self.lineups(()).unseen if self.with_players else np.zeros(len(self.teams))

    def beyond_today(self, occasions: Occasions) -> tuple[np.ndarray, np.ndarray]:
        """The points that each team gains from `traits` to these occasions, and how far below full strength it is."""
        shifts = self.model.shifts
        if not self.with_players:
            points = adjustment(shifts, occasions)
            return points, np.zeros(len(points))
        lineups = self.model.history.lineups(occasions, self.model.absences)
        below = lineups.below_full_strength(self.weights)
        cuts = adjustment([one for one in shifts if one[3] < 0 and not one[4]], occasions, below)
        gain = (lineups.traits() - self.traits) @ self.weights[0]
        if self.unknown.any() and not self.unknown.all():  # they too will get players back, and shorten their rotations
            gain[self.unknown] = np.median(gain[~self.unknown])
        return gain + adjustment(shifts, occasions, below), below - cuts

    def summary(self, level: float) -> pd.DataFrame:
        """Exact ratings in points a game above an average team. `adjustment` is the part that the writer gave."""
        design = self.margin.levels(self.positions, self.traits)
        design -= self.members @ design
        written, below = self.beyond_today(self.occasions(self.today))
        mean = design @ self.margin.mean + written
        reach = ndtri((1 + level) / 2) * np.sqrt(self.margin.variance(design) + self.summer_sd**2)
        columns = {"rating": mean, "rating_low": mean - reach, "rating_high": mean + reach, "adjustment": written}
        if self.with_players:
            columns["full_strength"] = mean + below
        return pd.DataFrame(columns, self.teams.index)

    def ratings(self, level: float, rng: np.random.Generator) -> pd.DataFrame:
        """`summary` with offense, defense and ranks, best first. With players, also by possession."""
        exact = self.summary(level)
        rating = exact.rating.to_numpy()
        draws = (self.margin.levels(self.positions, self.traits) @ self.margin.draw(RATING_DRAWS, rng)).T
        draws += rng.normal(0, self.summer_sd, draws.shape)
        draws -= (draws @ self.members)[:, None]
        total = self._against_average("total")
        if self.with_players:
            pace = self._against_average("pace")
            total += self.model.settings.players.points_per_possession * pace
            scored = 100 * (total + rating) / 2 / pace
            allowed = 100 * (total - rating) / 2 / pace
            average = 100 * self.members @ (total / 2 / pace)
            exact = exact.assign(offense_per_100=scored - average, defense_per_100=average - allowed, pace=pace)
        total -= self.members @ total
        draws = pd.DataFrame(draws - draws.mean(axis=0) + rating, columns=self.teams.index)
        return rating_table(draws, self.teams, (rating + total) / 2, (rating - total) / 2, level).assign(**exact)

    def lineup_change(self, earlier: State) -> pd.Series:
        """What changes in who plays have done to each rating since `earlier`, valuing the players as of today."""
        if not (self.with_players and earlier.with_players):
            return pd.Series(0.0, self.teams.index)
        change = (self.traits - earlier.lineups(()).traits(self.today)) @ self.weights[0]
        return pd.Series(change - self.members @ change, self.teams.index)

    def _against_average(self, side: str) -> np.ndarray:
        state = self.filter(side)
        traits = self.lineups(self.model.absences).traits() if self.with_players else self.traits
        own = state.levels(self.positions, traits) @ state.mean
        return state.mean[state.league.start] + own + self.members @ own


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
        self._luck: dict[int, np.ndarray] = {}  # by player: in each future, the lower it is, the sooner he is back
        self._playoff_points: np.ndarray | None = None
        if state.with_players:
            self.lasting += (state.traits @ drawn[-len(TRAITS) :]).astype("float32")
            self.lasting += state.summer_sd[:, None].astype("float32") * self._normal(len(self.form))

    def _normal(self, *shape: int) -> np.ndarray:
        return self.rng.standard_normal((*shape, self.n), dtype="float32")

    def move_to(self, day: int) -> None:
        days = max(day - self.today, 0)
        kept, _, form = map(float, self.state.margin.drift(days))
        # Trades and injuries to come are unseen, so teams drift as they do when known by their scores alone.
        self.lasting += self.unit * self.state.model.settings.margin.daily_sd * days**0.5 * self._normal(len(self.form))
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
        return rating[home] - rating[away] + edge.astype("float32")[:, None] + self.game_sd * self._normal(len(which))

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
        edge = terms.home + terms.playoff_home + terms.altitude * state.model.schedule.high[state.positions]
        each = np.arange(self.n)
        rating = self._playoff_points
        return rating[home, each] - rating[away, each] + edge[home] + self.game_sd * self._normal()
