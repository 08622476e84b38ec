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
from pressrow.teams.forecast.lineups import NO_WORD, Lineups
from pressrow.teams.forecast.model import Model
from pressrow.teams.forecast.rosters import Occasions
from pressrow.teams.pairs import day_numbers
from pressrow.teams.ratings import rating_table

RATING_DRAWS = 8000
ROLL_CALL_DAYS = 14
RECORD_POINTS = 30  # a game, from winning none to winning all
RECORD_PRIOR_GAMES = 20  # of .500, added to a record
SETTLING_GAMES = 14
RETURN_WEEKS = 24  # beyond which an absent player's chance is taken not to change
LEAST_COST = 0.05
BREAK_DAYS = 7  # from a regular season to its playoffs


@dataclass(frozen=True)
class Expected:
    """Teams' strengths on some occasions, in points from an arbitrary zero."""

    own: np.ndarray  # what the players do not explain
    players: np.ndarray
    written: np.ndarray  # the writer's adjustments
    cuts: np.ndarray  # those of them that count from full strength

    @property
    def points(self) -> np.ndarray:
        return self.own + self.players + self.written


@dataclass(frozen=True)
class State:
    """The posterior on one morning, for one season's teams."""

    model: Model
    teams: pd.Series  # names, by franchise
    year: int
    date: pd.Timestamp
    scores_only: bool = False

    @cached_property
    def positions(self) -> np.ndarray:
        return self.model.teams.get_indexer(self.teams.index)

    @cached_property
    def today(self) -> int:
        return int(day_numbers(self.date))

    @cached_property
    def with_players(self) -> bool:
        return not self.scores_only and bool(self.model.history.knows_players(np.array(self.today)))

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
        """Of players' traits in the margin."""
        return self.margin.mean[self.margin.league][len(TERMS["margin"]) :]

    def occasions(self, days: int | np.ndarray, *, playoffs: bool = False) -> Occasions:
        """Every team on each of these days."""
        team, day = (one.ravel() for one in np.meshgrid(self.positions, days))
        over = playoffs or self.regular_season_over
        same = (np.full(len(team), one) for one in (self.today, playoffs, over, False))
        idle = self._idle[self.place(team)] * (day == self.today) * (not playoffs)
        return Occasions(team, np.full(len(team), self.year), day, *[*same, idle])

    def place(self, teams: np.ndarray) -> np.ndarray:
        """From the model's numbers for teams to ours."""
        return np.searchsorted(self.positions, teams)

    @cached_property
    def regular_season_over(self) -> bool:
        games = self.model.schedule
        ours = (games.year == self.year) & ~games.playoffs
        return bool((games.left[ours] == 0).any() and games.day[ours].max() < self.today)

    @cached_property
    def _idle(self) -> np.ndarray:
        """The days until each team's next regular-season game, or until the playoffs. A rating is for that game."""
        games = self.model.schedule
        ours = (games.year == self.year) & ~games.playoffs
        if self.regular_season_over:
            return np.full(len(self.teams), max(games.day[ours].max() + BREAK_DAYS - self.today, 0))
        coming = ours & (games.day >= self.today)
        days = np.full(len(self.model.teams), BREAK_DAYS * coming.any())
        np.minimum.at(days, games.pairs[coming], games.day[coming, None] - self.today)
        return days[self.positions]

    @cached_property
    def lineups(self) -> Lineups:
        """Today's, with the writer's word."""
        return self.model.history.lineups(self.occasions(self.today), self.model.written)

    @cached_property
    def plain_lineups(self) -> Lineups:
        if self.model.written == NO_WORD:
            return self.lineups
        return self.model.history.lineups(self.occasions(self.today))

    @cached_property
    def traits(self) -> np.ndarray:
        """Of each team's lineup today, without the writer's word."""
        return self.plain_lineups.traits() if self.with_players else np.empty((len(self.teams), 0))

    @cached_property
    def doubt_sd(self) -> np.ndarray:
        """Each team's doubt about its players, whose traits the filter takes as known."""
        if not self.with_players:
            return np.zeros(len(self.teams))
        doubt = self.model.settings.players.season
        return np.sqrt(
            self.margin.scale * (doubt.players_sd**2 + self.plain_lineups.summer_variance(doubt))
        )

    @cached_property
    def away(self) -> pd.DataFrame:
        """By `week` from now, each absent player: the `points` that he would add, and the chance that he is `back`."""
        days = self.today + 7 * np.arange(RETURN_WEEKS + 1)
        lineups = self.model.history.lineups(self.occasions(days), self.model.written)
        week, team = np.divmod(lineups.occasion, len(self.teams))
        columns = {
            "week": week,
            "team": team,
            "row": lineups.row,
            "points": lineups.worth(self.weights) * lineups.ordinary,
            "back": lineups.chance / lineups.ordinary,
        }
        return pd.DataFrame(columns)[lineups.cost(self.weights) > LEAST_COST]

    def own(self, occasions: Occasions) -> np.ndarray:
        margin = self.margin
        kept = margin.drift(np.maximum(occasions.day - self.today, 0))[0]
        return (
            margin.mean[margin.lasting][occasions.team]
            + kept * margin.mean[margin.form][occasions.team]
        )

    def expected(self, occasions: Occasions) -> Expected:
        team = self.place(occasions.team)
        shifts = self.model.shifts
        own = self.own(occasions)
        if not self.with_players:
            return Expected(own, 0 * own, adjustment(shifts, occasions), 0 * own)
        lineups = self.model.history.lineups(occasions, self.model.written)
        today = (self.traits @ self.weights)[team]
        gain = pd.Series(lineups.traits() @ self.weights - today)
        # they too will get players back, and shorten their rotations
        if (unknown := self.unknown[team]).any():
            usual = (
                gain.mask(unknown).groupby([occasions.day, occasions.playoffs]).transform("median")
            )
            gain = gain.mask(unknown, usual).fillna(gain)
        below = lineups.below_full_strength(self.weights) if shifts else 0
        cuts = adjustment([one for one in shifts if one[3] < 0 and not one[4]], occasions, below)
        return Expected(own, today + gain.to_numpy(), adjustment(shifts, occasions, below), cuts)

    @cached_property
    def record(self) -> np.ndarray:
        """Shape (2, teams): each team's wins and games in this regular season."""
        history = self.model.history
        games = history.games
        which = (games.year == self.year) & (games.day < self.today) & ~games.playoffs
        margin = history.outcomes["margin"][which]
        won = np.column_stack([margin > 0, margin < 0]).ravel()
        counts = (
            np.bincount(games.pairs[which].ravel(), one, len(self.model.teams))
            for one in (won, None)
        )
        return np.array([*counts])[:, self.positions]

    def season_points(
        self, expected: Expected, occasions: Occasions, record: np.ndarray | None = None
    ) -> np.ndarray:
        """The strengths for the season odds. Over a regular season, a team's play moves toward its record: winners
        add players and go on trying, and losers sell and rest."""
        if not self.with_players:
            return expected.points
        pull = self.model.settings.players.season
        wins, games = (self.record if record is None else record)[:, self.place(occasions.team)]
        by_record = RECORD_POINTS * (wins - games / 2) / (games + RECORD_PRIOR_GAMES)
        average = self.members @ (
            self.margin.levels(self.positions, self.traits) @ self.margin.mean
        )
        by_rating = (expected.own + expected.players - average) * (
            1 - np.exp(-games / SETTLING_GAMES)
        )
        toward = pull.record_weight * by_record - pull.rating_weight * by_rating
        return expected.points + toward * occasions.distance * ~occasions.playoffs

    def summary(self, level: float) -> pd.DataFrame:
        """Exact ratings in points a game above an average team. `adjustment` is the part that the writer gave."""
        design = self.margin.levels(self.positions, self.traits)
        design -= self.members @ design
        now = self.expected(self.occasions(self.today))
        written = now.players - self.traits @ self.weights + now.written
        mean = design @ self.margin.mean + written
        reach = ndtri((1 + level) / 2) * np.sqrt(self.margin.variance(design) + self.doubt_sd**2)
        columns = {
            "rating": mean,
            "rating_low": mean - reach,
            "rating_high": mean + reach,
            "adjustment": written,
        }
        if self.with_players:
            columns["full_strength"] = (
                mean + self.lineups.below_full_strength(self.weights) - now.cuts
            )
        return pd.DataFrame(columns, self.teams.index)

    def ratings(self, level: float, rng: np.random.Generator) -> pd.DataFrame:
        """`summary` with offense, defense and ranks, best first. With players, also by possession."""
        exact = self.summary(level)
        rating = exact.rating.to_numpy()
        draws = (
            self.margin.levels(self.positions, self.traits) @ self.margin.draw(RATING_DRAWS, rng)
        ).T
        draws += rng.normal(0, self.doubt_sd, draws.shape)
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

    def _against_average(self, side: str) -> np.ndarray:
        state = self.filter(side)
        traits = self.lineups.traits() if self.with_players else self.traits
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
