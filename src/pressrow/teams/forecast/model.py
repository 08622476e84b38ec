"""The forecast model: a team is its players over their expected minutes, plus what they do not explain.

Without box scores, the second part is all. Margin and total are independent given the ratings. The total varies
more, which is what correlates the two scores.
"""

from collections.abc import Sequence
from copy import copy
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from pressrow.errors import PressrowError, nearest
from pressrow.league.games import played, team_names
from pressrow.league.rules import League, fold
from pressrow.settings.teams import Absence, Adjustment, Forecast, Move
from pressrow.teams.forecast.history import History, Shift, adjustment, rows_of
from pressrow.teams.forecast.lineups import Written
from pressrow.teams.forecast.rosters import NO_TEAM, occasions_of
from pressrow.teams.pairs import Schedule, day_numbers

PERIODS_PER_OVERTIME = 1.15  # about one overtime in seven needs another

# `expected` is from earlier days only, `reported` also has the last injury report before tip-off, `known` is told
# which regulars play, and `none` sees no box score.
LineupMode = Literal["expected", "reported", "known", "none"]


def find_team(name: str, teams: pd.Index, league: League, year: int, param: str) -> str:
    """The franchise that a name in params means."""
    try:
        key = league.franchise(name, year)
    except ValueError as error:
        raise PressrowError(f'params: {param} names "{name}", {error}\nCorrect the name.') from None
    if key not in teams:
        raise PressrowError(
            f'params: {param} names "{name}", who have no games in these data.\nCorrect the name.'
        )
    return key


class Model:
    """Dated games, played or not, and the history from which to forecast them."""

    def __init__(
        self,
        games: pd.DataFrame,
        league: League,
        settings: Forecast,
        box_scores: pd.DataFrame | None = None,
        moves: pd.DataFrame | None = None,
        injuries: pd.DataFrame | None = None,
    ) -> None:
        self.league = league
        self.settings = settings
        self.teams = team_names(games).index
        self.history = History(
            played(games).sort_values("date", kind="stable"),
            self.teams,
            league,
            settings,
            box_scores,
            moves,
            injuries,
        )
        self.shifts: list[Shift] = []
        self.written = Written()
        self._take(games)

    def _take(self, games: pd.DataFrame) -> None:
        self.games = games.reset_index(drop=True)
        self.schedule = Schedule(games, self.teams, self.league)
        self.pairs = self.schedule.pairs
        self.year = self.schedule.year
        self.day = self.schedule.day

    def on(self, games: pd.DataFrame) -> Model:
        """The same model and history, for other games among its teams."""
        model = copy(self)
        model._take(games)
        return model

    def adjusted(
        self,
        adjustments: Sequence[Adjustment],
        absences: Sequence[Absence] = (),
        moves: Sequence[Move] = (),
    ) -> Model:
        """The same model with the writer's word. Absences and moves need box scores."""
        model = copy(self)
        model.shifts = [
            (self._team(one.team, one, "teams.adjustments"), *_span(one), one.points, one.on_top)
            for one in adjustments
        ]
        model.written = Written(
            tuple((self._player(one, "teams.absences"), *_span(one)) for one in absences),
            tuple(
                (
                    self._player(one, "teams.moves"),
                    self._team(one.to, one, "teams.moves") if one.to else NO_TEAM,
                    int(day_numbers(one.date)),
                )
                for one in moves
            ),
        )
        return model

    def _team(self, name: str, entry: Adjustment | Absence | Move, param: str) -> int:
        return self.teams.get_loc(
            find_team(name, self.teams, self.league, self.league.season_of(entry.start), param)
        )

    def _player(self, entry: Absence | Move, param: str) -> int:
        """Any spelling that he has had will do. Of namesakes, it is the one who played in or near its season."""
        careers = self.history.careers
        rows = np.flatnonzero(
            careers.year >= min(self.league.season_of(entry.start), careers.year.max()) - 2
        )
        people = pd.DataFrame(
            {
                "name": careers.names(rows),
                "player": careers.player[rows],
                "team": careers.team[rows],
            }
        )
        people = people.drop_duplicates()
        found = people[people.name.map(fold) == fold(entry.player)]
        said = f'params: {param} names "{entry.player}"'
        if found.empty:
            spellings = {fold(name): name for name in people.name}
            longer = [name for name in spellings if fold(entry.player) in name]
            closest = spellings[nearest(fold(entry.player), longer or spellings, cutoff=0) or ""]
            raise PressrowError(
                f'{said}, who is in no recent box score.\nDid you mean "{closest}"?'
            )
        if entry.team:
            found = found[found.team == self._team(entry.team, entry, param)]
        if found.player.nunique() != 1:
            raise PressrowError(
                f"{said}, which fits {found.player.nunique()} players.\nGive his team, as `team`."
            )
        return int(found.player.iloc[0])

    def moments(self, which: np.ndarray, cutoffs: np.ndarray, lineups: LineupMode) -> np.ndarray:
        """Shape (4, games): the mean and variance of the margin, and of the total without overtime."""
        occasions = occasions_of(self.schedule, which, cutoffs, at_tip_off=lineups == "reported")
        expected = traits = None
        if lineups != "none":
            expected = self.history.lineups(occasions, self.written)
            expected = expected.told() if lineups == "known" else expected
            traits = expected.traits()

        def predict(side: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            rows = rows_of(self.schedule, which, side, traits)
            return self.history.predict(side, rows, self.year[which], cutoffs, self.shifts)

        margin, margin_variance, weights = predict("margin")
        total, total_variance, _ = predict("total")
        below = (
            expected.below_full_strength(weights.repeat(2, axis=0))
            if expected and self.shifts
            else 0
        )
        margin += adjustment(self.shifts, occasions, below).reshape(-1, 2) @ [1, -1]
        if expected:
            margin_variance += (
                (expected.unseen * expected.summer_variance(self.settings.players.season))
                .reshape(-1, 2)
                .sum(axis=1)
            )
            pace, pace_variance, _ = predict("pace")
            total += self.settings.players.points_per_possession * pace
            total_variance += self.settings.players.points_per_possession**2 * pace_variance
        return np.array([margin, margin_variance, total, total_variance])

    def resolve(self, which: np.ndarray, told: np.ndarray | bool = False) -> np.ndarray:
        """How surely the better side wins these games, against a usual one. Half of the loss is in who plays."""
        return 1 - self.settings.late_caution * self.schedule.lateness[which] / (1 + told)

    def predict(
        self, which: np.ndarray, cutoffs: np.ndarray, lineups: LineupMode = "expected"
    ) -> pd.DataFrame:
        """Expected scores, win probability, and the standard deviations of final margin and total."""
        players = (
            self.history.knows_players(cutoffs)
            if lineups != "none"
            else np.zeros(len(which), dtype=bool)
        )
        moments = np.empty((4, len(which)))
        for year, with_players in sorted(set(zip(self.year[which], players, strict=True))):
            at = (self.year[which] == year) & (players == with_players)
            moments[:, at] = self.moments(
                which[at], cutoffs[at], lineups if with_players else "none"
            )
        margin, margin_variance, regulation, total_variance = moments
        margin_sd = np.sqrt(margin_variance)
        overtime = np.minimum(self.settings.overtime_boost * chance_level(margin, margin_sd), 1)
        extra = (
            regulation
            * PERIODS_PER_OVERTIME
            * self.league.overtime_minutes
            / self.league.game_minutes
        )
        total = regulation + overtime * extra
        sharpness = np.where(
            players, self.settings.players.win_sharpness, self.settings.win_sharpness
        )
        sharpness = sharpness * self.resolve(
            which, told=players & (lineups in ("reported", "known"))
        )
        columns = {
            "home_pred": np.maximum(total + margin, 0) / 2,
            "away_pred": np.maximum(total - margin, 0) / 2,
            "home_win_prob": ndtr(sharpness * margin / margin_sd),
            "overtime_prob": overtime,
            "margin_sd": margin_sd,
            "total_sd": np.sqrt(total_variance + overtime * (1 - overtime) * extra**2),
        }
        return pd.DataFrame(columns, index=which)


def _span(entry: Adjustment | Absence) -> tuple[int, int]:
    return int(day_numbers(entry.start)), int(day_numbers(entry.end))


def chance_level(margin: np.ndarray, sd: np.ndarray) -> np.ndarray:
    """The chance that a normal margin rounds to zero. Real games are level at the end of regulation more often."""
    return ndtr((0.5 - margin) / sd) - ndtr((-0.5 - margin) / sd)


def with_intervals(forecasts: pd.DataFrame, level: float) -> pd.DataFrame:
    """Adds central intervals for the margin, the total and each side's score."""
    score_sd = np.hypot(forecasts.margin_sd, forecasts.total_sd) / 2
    centres = {
        "margin": (forecasts.home_pred - forecasts.away_pred, forecasts.margin_sd, None),
        "total": (forecasts.home_pred + forecasts.away_pred, forecasts.total_sd, 0),
        "home": (forecasts.home_pred, score_sd, 0),
        "away": (forecasts.away_pred, score_sd, 0),
    }
    z = ndtri((1 + level) / 2)
    bounds = {}
    for name, (mean, sd, least) in centres.items():
        bounds[f"{name}_low"] = (mean - z * sd).clip(lower=least)
        bounds[f"{name}_high"] = mean + z * sd
    return forecasts.assign(**bounds)
