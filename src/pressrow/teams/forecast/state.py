"""What the forecast model believes on one morning."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import ndtri

from pressrow.league.games import team_names
from pressrow.league.rules import start_year
from pressrow.teams.forecast.history import TERMS, adjustment
from pressrow.teams.forecast.kalman import Filter
from pressrow.teams.forecast.lineups import SUMMER_SD, Away, Lineups, Occasions
from pressrow.teams.forecast.model import Model
from pressrow.teams.pairs import day_numbers
from pressrow.teams.ratings import rating_table

RATING_DRAWS = 8000
ROLL_CALL_DAYS = 14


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
        return self.model.history.filter(
            side, moment, players=self.with_players, shifts=self.model.shifts
        )

    @cached_property
    def margin(self) -> Filter:
        return self.filter("margin")

    def league_terms(self) -> pd.Series:
        return pd.Series(
            self.margin.mean[self.margin.league][: len(TERMS["margin"])], list(TERMS["margin"])
        )

    @cached_property
    def weights(self) -> np.ndarray:
        """Of players' traits in the margin, once for each team."""
        return np.tile(
            self.margin.mean[self.margin.league][len(TERMS["margin"]) :], (len(self.teams), 1)
        )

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
        return (
            SUMMER_SD * self.lineups(()).unseen if self.with_players else np.zeros(len(self.teams))
        )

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
        # they too will get players back, and shorten their rotations
        if self.unknown.any() and not self.unknown.all():
            gain[self.unknown] = np.median(gain[~self.unknown])
        return gain + adjustment(shifts, occasions, below), below - cuts

    def summary(self, level: float) -> pd.DataFrame:
        """Exact ratings in points a game above an average team. `adjustment` is the part that the writer gave."""
        design = self.margin.levels(self.positions, self.traits)
        design -= self.members @ design
        written, below = self.beyond_today(self.occasions(self.today))
        mean = design @ self.margin.mean + written
        reach = ndtri((1 + level) / 2) * np.sqrt(self.margin.variance(design) + self.summer_sd**2)
        columns = {
            "rating": mean,
            "rating_low": mean - reach,
            "rating_high": mean + reach,
            "adjustment": written,
        }
        if self.with_players:
            columns["full_strength"] = mean + below
        return pd.DataFrame(columns, self.teams.index)

    def ratings(self, level: float, rng: np.random.Generator) -> pd.DataFrame:
        """`summary` with offense, defense and ranks, best first. With players, also by possession."""
        exact = self.summary(level)
        rating = exact.rating.to_numpy()
        draws = (
            self.margin.levels(self.positions, self.traits) @ self.margin.draw(RATING_DRAWS, rng)
        ).T
        draws += rng.normal(0, self.summer_sd, draws.shape)
        draws -= (draws @ self.members)[:, None]
        total = self._against_average("total")
        if self.with_players:
            pace = self._against_average("pace")
            total += self.model.settings.players.points_per_possession * pace
            scored = 100 * (total + rating) / 2 / pace
            allowed = 100 * (total - rating) / 2 / pace
            average = 100 * self.members @ (total / 2 / pace)
            exact = exact.assign(
                offense_per_100=scored - average, defense_per_100=average - allowed, pace=pace
            )
        total -= self.members @ total
        draws = pd.DataFrame(draws - draws.mean(axis=0) + rating, columns=self.teams.index)
        return rating_table(
            draws, self.teams, (rating + total) / 2, (rating - total) / 2, level
        ).assign(**exact)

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


def states(model: Model, season: str, dates: Sequence[pd.Timestamp]) -> list[State]:
    """What was believed about `season` on the morning of each of these dates."""
    year = start_year(season)
    # Without a schedule, a new season's first weeks have not yet shown every team.
    young = np.ptp(model.day[model.year == year]) < ROLL_CALL_DAYS
    names = team_names(
        model.games[(model.year >= (year - 1 if young else year)) & (model.year <= year)]
    )
    return [State(model, names, year, date) for date in dates]
