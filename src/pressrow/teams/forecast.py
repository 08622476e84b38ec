"""The forecast model: offense and defense that move through time, filtered as margins and totals.

Margin and total are independent given the ratings. The total varies more, which is what correlates
the two scores.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from pressrow.errors import PressrowError
from pressrow.league.games import team_names
from pressrow.league.rules import League, start_year
from pressrow.settings.teams import Adjustment, Forecast
from pressrow.teams.kalman import Filter, Rows
from pressrow.teams.pairs import OVERTIME, REGULATION, game_minutes, sides
from pressrow.teams.ratings import rating_table

# Prior mean and standard deviation, in points, of each league-wide term. The data soon outweigh them.
MARGIN_TERMS = {"home": (3.0, 1.0), "back_to_back": (1.0, 1.0), "altitude": (0.0, 1.0), "playoff_home": (0.0, 1.0)}
TOTAL_TERMS = {"level": (210.0, 50.0), "back_to_back": (0.0, 1.0), "playoffs": (0.0, 5.0)}
PERIODS_PER_OVERTIME = 1.15  # about one overtime in seven needs another
RATING_DRAWS, ROLL_CALL_DAYS = 8000, 14

Moment = tuple[int, int]  # the year in which a season starts, and the morning of a day


def day_numbers(dates: pd.Series | pd.Timestamp) -> np.ndarray:
    return np.asarray(dates, dtype="datetime64[D]").astype(int)


def find_team(name: str, teams: pd.Index, league: League, year: int, param: str) -> str:
    """The franchise that a name in params means."""
    try:
        key = league.franchise(name, year)
    except ValueError as error:
        raise PressrowError(f'params: {param} names "{name}", {error}\nCorrect the name.') from None
    if key not in teams:
        raise PressrowError(f'params: {param} names "{name}", who have no games in these data.\nCorrect the name.')
    return key


class Model:
    """Dated games, played or not, ready to be filtered."""

    def __init__(self, games: pd.DataFrame, league: League, settings: Forecast, adjustments: Sequence[Adjustment] = ()):
        self.games, self.league, self.settings = games.reset_index(drop=True), league, settings
        self.teams = team_names(games).index
        self.year = self.games.season.map({season: start_year(season) for season in games.season.unique()}).to_numpy()
        self.day, self.pairs = day_numbers(games.date), sides(games, self.teams)
        self.high = np.array([key in league.teams and league.teams[key].altitude for key in self.teams])
        self.adjustments = [
            (
                self.teams.get_loc(
                    find_team(a.team, self.teams, league, league.season_of(a.start), "teams.adjustments")
                ),
                a,
            )
            for a in adjustments
        ]
        slots = self.day[:, None] * len(self.teams) + self.pairs
        tired = np.isin(slots - len(self.teams), slots).astype(float)  # played the day before
        tired[games.game_id.isna()] = 0  # a game that is only supposed has no place in the schedule
        hosted, playoffs = ~games.neutral.to_numpy(), games.stage.isin(["play_in", "playoffs"]).to_numpy()
        margin_terms = [hosted, tired[:, 1] - tired[:, 0], hosted & self.high[self.pairs[:, 0]], hosted & playoffs]
        self.margin_rows = Rows(self.pairs, np.column_stack(margin_terms), self.day)
        self.total_rows = Rows(
            self.pairs, np.column_stack([np.ones(len(games)), tired.sum(axis=1), playoffs]), self.day
        )
        self.shift = self.adjustment(self.pairs, self.day[:, None]) @ [1, -1]

    def adjustment(self, teams: np.ndarray, days: np.ndarray | int) -> np.ndarray:
        """The writer's points for these teams on these days."""
        points = np.zeros(np.broadcast(teams, days).shape)
        for team, a in self.adjustments:
            points += a.points * ((teams == team) & (days >= day_numbers(a.start)) & (days <= day_numbers(a.end)))
        return points

    def walk(self, side: str, moments: Sequence[Moment]) -> Iterator[Filter]:
        """The filter of "margin" or "total" as it stood at each of the sorted `moments`."""
        home, away = self.games.home_score.to_numpy(), self.games.away_score.to_numpy()
        if side == "margin":
            state = Filter(self.settings.margin, len(self.teams), -1, list(MARGIN_TERMS.values()))
            rows, outcomes = self.margin_rows, home - away - self.shift
        else:
            state = Filter(self.settings.total, len(self.teams), 1, list(TOTAL_TERMS.values()))
            rows, outcomes = self.total_rows, (home + away) * REGULATION / game_minutes(self.games)
        now: Moment | None = None

        def move(state: Filter, to: Moment) -> Filter:
            if now and to[0] > now[0]:
                state.pass_summers(to[0] - now[0])
                if side == "margin":
                    state.mean[np.flatnonzero(self._first_year == to[0])] = self.settings.expansion_rating
            elif now:
                state.pass_days(max(to[1] - now[1], 0))
            return state

        game_days = iter(self._game_days)
        upcoming = next(game_days, None)
        for moment in moments:
            while upcoming and upcoming[0] < moment:
                move(state, upcoming[0]).observe(state.design(rows[upcoming[1]]), outcomes[upcoming[1]])
                now, upcoming = upcoming[0], next(game_days, None)
            yield move(copy(state), moment)

    @cached_property
    def _game_days(self) -> list[tuple[Moment, np.ndarray]]:
        return list(batches(self.year, self.day, np.flatnonzero(self.games.home_score.notna())).items())

    @cached_property
    def _first_year(self) -> np.ndarray:
        first = np.full(len(self.teams), 9999)
        np.minimum.at(first, self.pairs, self.year[:, None])
        return first

    def moments(self, side: str, which: np.ndarray, cutoffs: np.ndarray) -> np.ndarray:
        """Shape (2, len(which)): each game's predicted mean and variance, from games before its cutoff day."""
        groups = batches(self.year[which], cutoffs, np.arange(len(which)))
        rows = self.margin_rows if side == "margin" else self.total_rows
        result = np.empty((2, len(which)))
        for state, ((_, today), at) in zip(self.walk(side, list(groups)), groups.items(), strict=True):
            result[:, at] = state.predict(rows[which[at]], today)
        return result

    def predict(self, which: np.ndarray, cutoffs: np.ndarray) -> pd.DataFrame:
        """Expected scores, win probability, and the standard deviations of final margin and total."""
        margin, margin_variance = self.moments("margin", which, cutoffs)
        regulation, total_variance = self.moments("total", which, cutoffs)
        margin, margin_sd = margin + self.shift[which], np.sqrt(margin_variance)
        overtime = np.minimum(self.settings.overtime_boost * chance_level(margin, margin_sd), 1)
        extra = regulation * PERIODS_PER_OVERTIME * OVERTIME / REGULATION
        total = regulation + overtime * extra
        columns = {
            "home_pred": (total + margin) / 2,
            "away_pred": (total - margin) / 2,
            "home_win_prob": ndtr(self.settings.win_sharpness * margin / margin_sd),
            "overtime_prob": overtime,
            "margin_sd": margin_sd,
            "total_sd": np.sqrt(total_variance + overtime * (1 - overtime) * extra**2),
        }
        return pd.DataFrame(columns, index=which)

    def states(self, season: str, dates: Sequence[pd.Timestamp]) -> list["State"]:
        """What was believed about `season` on the morning of each of these sorted dates."""
        moments = [(start_year(season), int(day_numbers(date))) for date in dates]
        days = self.day[self.year == start_year(season)]
        # Without a schedule, a new season's first weeks have not yet shown every team.
        names = team_names(self.games[self.year >= start_year(season) - (np.ptp(days) < ROLL_CALL_DAYS)])
        filters = zip(self.walk("margin", moments), self.walk("total", moments), strict=True)
        return [State(self, names, date, *pair) for date, pair in zip(dates, filters, strict=True)]


def chance_level(margin: np.ndarray, sd: np.ndarray) -> np.ndarray:
    """The chance that a normal margin rounds to zero. Real games are level after 48 minutes more often."""
    return ndtr((0.5 - margin) / sd) - ndtr((-0.5 - margin) / sd)


def batches(years: np.ndarray, days: np.ndarray, which: np.ndarray) -> dict[Moment, np.ndarray]:
    """The positions in `which`, grouped by season and day, in order."""
    which = which[np.lexsort((days[which], years[which]))]
    starts = np.flatnonzero((np.diff(days[which]) != 0) | (np.diff(years[which]) != 0)) + 1
    return {(int(years[at[0]]), int(days[at[0]])): at for at in np.split(which, starts) if len(at)}


def with_intervals(forecasts: pd.DataFrame, level: float) -> pd.DataFrame:
    """Adds central intervals for the margin, the total and each side's score."""
    home, away = forecasts.home_pred, forecasts.away_pred
    score_sd = np.hypot(forecasts.margin_sd, forecasts.total_sd) / 2
    centres = {"margin": (home - away, forecasts.margin_sd), "total": (home + away, forecasts.total_sd)}
    centres |= {"home": (home, score_sd), "away": (away, score_sd)}
    z = ndtri((1 + level) / 2)
    bounds = {
        f"{name}_{end}": mean + sign * z * sd
        for name, (mean, sd) in centres.items()
        for end, sign in (("low", -1), ("high", 1))
    }
    return forecasts.assign(**bounds)


@dataclass(frozen=True)
class State:
    """The posterior on one morning, for one season's teams."""

    model: Model
    teams: pd.Series  # names, by franchise
    date: pd.Timestamp
    margin: Filter
    total: Filter

    @cached_property
    def positions(self) -> np.ndarray:
        return self.model.teams.get_indexer(self.teams.index)

    @property
    def today(self) -> int:
        return int(day_numbers(self.date))

    def adjustments(self) -> pd.Series:
        """The writer's points that are in force, by franchise."""
        return pd.Series(self.model.adjustment(self.positions, self.today), self.teams.index)

    def summary(self, level: float) -> pd.DataFrame:
        """Exact ratings in points a game above an average team, the writer's adjustments included."""
        mean, sd = self.margin.teams(self.positions)
        mean, reach = mean + self.model.adjustment(self.positions, self.today), ndtri((1 + level) / 2) * sd
        columns = {"rating": mean, "rating_low": mean - reach, "rating_high": mean + reach}
        return pd.DataFrame(columns, self.teams.index)

    def ratings(self, level: float, rng: np.random.Generator) -> pd.DataFrame:
        """`summary` with offense, defense and ranks, best first."""
        exact, pace = self.summary(level), self.total.teams(self.positions)[0]
        draws = self.margin.draw(self.positions, RATING_DRAWS, rng).sum(axis=0).T
        draws -= draws.mean(axis=1, keepdims=True)
        draws = pd.DataFrame(draws - draws.mean(axis=0) + exact.rating.to_numpy(), columns=self.teams.index)
        return rating_table(draws, self.teams, (exact.rating + pace) / 2, (exact.rating - pace) / 2, level).assign(
            **exact
        )

    def league_terms(self) -> pd.Series:
        return pd.Series(self.margin.mean[self.margin.league], list(MARGIN_TERMS))


class Futures:
    """Many futures at once: ratings drawn from the posterior, drifting as the days pass."""

    def __init__(self, state: State, n: int, rng: np.random.Generator) -> None:
        self.state, self.rng, self.today, self.n = state, rng, state.today, n
        self.lasting, self.form = state.margin.draw(state.positions, n, rng).astype("float32")
        self.unit = float(np.sqrt(state.margin.scale))
        self.game_sd = self.unit * state.margin.dynamics.game_sd / state.model.settings.win_sharpness

    def _normal(self, *shape: int) -> np.ndarray:
        return self.rng.standard_normal((*shape, self.n), dtype="float32")

    def move_to(self, day: int) -> None:
        kept, lasting, form = map(float, self.state.margin.drift(max(day - self.today, 0)))
        self.lasting += self.unit * lasting**0.5 * self._normal(len(self.lasting))
        self.form = kept * self.form + self.unit * form**0.5 * self._normal(len(self.form))
        self.today = max(day, self.today)

    def fixtures(self, which: np.ndarray) -> np.ndarray:
        """Shape (games, n): the home margins of these rows of the model's games."""
        model, state = self.state.model, self.state
        home, away = np.searchsorted(state.positions, model.pairs[which]).T
        edge = model.margin_rows.terms[which] @ state.league_terms().to_numpy() + model.shift[which]
        rating = self.lasting + self.form
        return rating[home] - rating[away] + edge.astype("float32")[:, None] + self.game_sd * self._normal(len(which))

    def against_average(self, team: int) -> np.ndarray:
        rating = self.lasting + self.form
        return rating[team] - rating.mean(axis=0) + self.game_sd * self._normal()

    def playoff_game(self, home: np.ndarray, away: np.ndarray) -> np.ndarray:
        """The home margin of one game in each future."""
        state, terms, each = self.state, self.state.league_terms(), np.arange(self.n)
        shift = state.model.adjustment(state.positions, self.today)
        edge = terms.home + terms.playoff_home + terms.altitude * state.model.high[state.positions]
        host, guest = (self.lasting[side, each] + self.form[side, each] + shift[side] for side in (home, away))
        return host - guest + edge[home] + self.game_sd * self._normal()
