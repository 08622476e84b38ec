"""The games played, and every filter's course through them. Forecasts of any day share one history.

From scores alone there are two filters, `margin` and `total`. With players there are three: `margin`, `pace`
(possessions), and `total`, which then follows only the points that pace does not explain.
"""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

import numpy as np
import pandas as pd

from pressrow.league.dataset import empty
from pressrow.league.rules import League, start_year
from pressrow.settings.teams import Forecast
from pressrow.teams.forecast import lineups, spread
from pressrow.teams.forecast.availability import DAYS_A_GAME, LATE_GAMES, Chances
from pressrow.teams.forecast.careers import TRAITS, Careers
from pressrow.teams.forecast.kalman import Filter, Moment, Rows, Track, batches
from pressrow.teams.forecast.lineups import NO_WORD, Lineups, Written
from pressrow.teams.forecast.listings import Listings
from pressrow.teams.forecast.rosters import Occasions, Whereabouts, occasions_of
from pressrow.teams.pairs import Schedule, game_minutes

# Prior mean and standard deviation of each league-wide term. The data soon outweigh them.
TERMS: dict[str, dict[str, tuple[float, float]]] = {
    "margin": {"home": (3, 1), "back_to_back": (1, 1), "altitude": (0, 1), "playoff_home": (0, 1)},
    "total": {"level": (210, 50), "back_to_back": (0, 1), "playoffs": (0, 5)},
    "pace": {"level": (95, 20), "back_to_back": (0, 0.5), "playoffs": (0, 2)},
}
LEVEL_MINUTES = 48  # the length of game that those levels suit
# for each team; players count while half of these have box scores, and one of the LATE_GAMES
RECENT_GAMES = 30
SEASON_DAYS = 300
GUESTS_SDS = 3
# once most teams have played this many, one that has played none is new to the league
ROLL_CALL_GAMES = 10

# A team, the first and last days, the writer's points, and whether they come on top of absences.
Shift = tuple[int, int, int, float, bool]


def adjustment(
    shifts: Sequence[Shift], occasions: Occasions, below_full: np.ndarray | float = 0
) -> np.ndarray:
    """The writer's points on each occasion. Cuts count from full strength, so that no absence counts twice."""
    cuts, others = np.zeros((2, len(occasions.team)))
    for team, first, last, points, on_top in shifts:
        into = others if on_top or points > 0 else cuts
        into[(occasions.team == team) & (first <= occasions.day) & (occasions.day <= last)] += (
            points
        )
    return others + np.minimum(cuts + below_full, 0)


def rows_of(
    games: Schedule, which: np.ndarray, side: str, traits: np.ndarray | None = None
) -> Rows:
    """`traits` are those of the lineups on the games' occasions."""
    terms = (games.margin_terms if side == "margin" else games.total_terms)[which]
    if traits is not None:
        terms = np.column_stack([terms, traits[::2] + _away_sign(side) * traits[1::2]])
    return Rows(games.pairs[which], terms, games.day[which])


def _away_sign(side: str) -> int:
    return -1 if side == "margin" else 1


class History:
    def __init__(
        self,
        games: pd.DataFrame,
        teams: pd.Index,
        league: League,
        settings: Forecast,
        box: pd.DataFrame | None,
        moves: pd.DataFrame | None = None,
        injuries: pd.DataFrame | None = None,
    ) -> None:
        """`games` are played, and in order of date."""
        self.games = Schedule(games, teams, league)
        self.teams = teams
        self.league = league
        self.settings = settings
        self.box = box
        self.moves = empty("moves") if moves is None else moves
        self.injuries = empty("injuries") if injuries is None else injuries
        self.lengths = game_minutes(games, league) / league.game_minutes
        self.outcomes = {
            "margin": (games.home_score - games.away_score).to_numpy(),
            "total": (games.home_score + games.away_score).to_numpy() / self.lengths,
        }
        self._tracks: dict[tuple, tuple[int, Track]] = {}

    @cached_property
    def careers(self) -> Careers:
        return Careers(
            self.box,
            self.games,
            self.lengths,
            self.teams,
            self.league,
            self.settings.players.memory,
        )

    @cached_property
    def chances(self) -> Chances:
        settings = self.settings
        tuned = settings.tuned_through if self.league.name == settings.tuned_on else None
        return self.chances_from(start_year(tuned) + 1 if tuned else 0)

    def chances_from(self, first_year: int) -> Chances:
        whereabouts = Whereabouts(self.careers, self.moves, self.injuries, self.teams)
        listings = Listings(self.careers, self.injuries, self.teams)
        return Chances(
            whereabouts, listings, self.games, self.settings.players.availability, first_year
        )

    def knows_players(self, cutoffs: np.ndarray) -> np.ndarray:
        """Whether enough of the games before each of these days have box scores."""
        if self.box is None or self.box.empty:
            return np.zeros(np.shape(cutoffs), dtype=bool)
        covered = np.append(0, self.careers.covered.cumsum())
        before = self.games.day.searchsorted(cutoffs)
        recent, latest = (
            covered[before] - covered[np.maximum(before - games * len(self.teams) // 2, 0)]
            for games in (RECENT_GAMES, LATE_GAMES)
        )
        return (recent >= RECENT_GAMES * len(self.teams) / 4) & (latest > 0)

    def lineups(self, occasions: Occasions, written: Written = NO_WORD) -> Lineups:
        return lineups.expected(self.chances, occasions, written)

    def filter(
        self, side: str, moment: Moment, *, players: bool, shifts: Sequence[Shift] = ()
    ) -> Filter:
        """One side's filter as it stood at `moment`."""
        return self.track(side, moment, players=players, shifts=shifts).at(moment)

    def track(
        self, side: str, moment: Moment, *, players: bool, shifts: Sequence[Shift] = ()
    ) -> Track:
        felt = tuple(
            one for one in shifts if side == "margin" and one[1] <= self.games.day.max(initial=0)
        )
        key = side, players, felt
        used = self._games_used(moment[1])
        if key not in self._tracks or self._tracks[key][0] != used:
            self._tracks[key] = used, self._track(side, players, felt, used)
        return self._tracks[key][1]

    def retuned(self, settings: Forecast) -> History:
        """The same games under other settings, keeping the work that those leave unchanged."""
        other = copy(self)
        other.settings = settings
        other._tracks = {}
        old, new = (one.players for one in (self.settings, settings))
        if (old.memory, old.availability) != (new.memory, new.availability):
            for name in ("careers", "chances", "fielded"):
                vars(other).pop(name, None)
        return other

    def predict(
        self,
        side: str,
        rows: Rows,
        years: np.ndarray,
        cutoffs: np.ndarray,
        shifts: Sequence[Shift] = (),
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each row's mean and variance from games before its cutoff, and the weights of players' traits then."""
        own = len(TERMS[side])
        moments = np.empty((2, len(cutoffs)))
        weights = np.empty((len(cutoffs), rows.terms.shape[1] - own))
        for moment, at in batches(years, cutoffs).items():
            state = self.filter(side, moment, players=weights.shape[1] > 0, shifts=shifts)
            moments[:, at] = state.predict(rows[at], moment[1])
            weights[at] = state.mean[state.league][own:]
        return moments[0], moments[1], weights

    def _games_used(self, cutoff: int) -> int:
        """Another league's spread is learned again as its games grow, and the filters then start over."""
        tuned = self.league.name == self.settings.tuned_on or self.league.simulated
        return 0 if tuned else spread.games_used(int(self.games.day.searchsorted(cutoff)))

    def guests(self, cutoff: int) -> np.ndarray:
        return spread.guests(self.games.pairs[: self._games_used(cutoff)], len(self.teams))

    def _spread(self, side: str, used: int) -> tuple[float, np.ndarray]:
        """From the first `used` games: how much further apart teams are than the settings say, and who is a guest."""
        guests = spread.guests(self.games.pairs[:used], len(self.teams))
        if not used:
            return 1, guests
        which = np.arange(self.games.day.searchsorted(self.games.day[used - 1] - SEASON_DAYS), used)
        which = which[~guests[self.games.pairs[which]].any(axis=1)]
        rows = rows_of(self.games, which, side)
        dynamics = getattr(self.settings, side)
        ratio = dynamics.team_sd / dynamics.game_sd
        return spread.stretch(
            rows.pairs, _away_sign(side), rows.terms[:, 0], self.outcomes[side][which], ratio
        ), guests

    def _track(self, side: str, players: bool, shifts: Sequence[Shift], used: int) -> Track:
        settings = self.settings
        dynamics = getattr(settings.players if players else settings, side)
        prior = np.array([(mean, sd, 0) for mean, sd in TERMS[side].values()], dtype=float)
        if side != "margin":
            prior[0, 0] *= self.league.game_minutes / LEVEL_MINUTES
        if players:
            sds = np.array(list(TRAITS.values()))
            weights = [
                self._tuned_weights(side),
                sds * dynamics.weight_sd,
                sds * dynamics.weight_summer_sd,
            ]
            prior = np.vstack([prior, np.column_stack(weights)])
            if side == "total":
                prior[0, 0] = 0  # pace alone accounts for most of the level
        stretch, guests = self._spread("margin" if side == "margin" else "total", used)
        dynamics = dynamics.model_copy(update={"team_sd": stretch * dynamics.team_sd})
        start = Filter(dynamics, len(self.teams), _away_sign(side), prior)
        # Guests from outside the league may all be far weaker than it, or stronger.
        start.cov[start.lasting, start.lasting] += (GUESTS_SDS * dynamics.team_sd) ** 2 * np.outer(
            guests, guests
        )
        which, traits = self.fielded if players else (np.arange(len(self.lengths)), None)
        kept = self.careers.covered[which] if side == "pace" else slice(None)
        rows = rows_of(self.games, which, side, traits)[kept]
        which = which[kept]
        outcomes, noise = self.observed(side, which, players=players)
        outcomes = outcomes - self._shifted(which, shifts, players=players)
        newcomers = self._newcomers() if side == "margin" and not players else {}
        doubt = self._doubt(which) if side == "margin" and players else np.zeros((len(which), 2))
        return Track(
            start,
            rows,
            self.games.year[which],
            outcomes,
            noise,
            newcomers,
            settings.expansion_rating,
            doubt,
        )

    def _doubt(self, which: np.ndarray) -> np.ndarray:
        """With no box score, a team's own part must follow its roster too, and so drifts as it does by scores alone."""
        sides = pd.DataFrame(
            {"team": self.games.pairs[which].ravel(), "year": self.games.year[which].repeat(2)}
        )
        unknown = ~self.careers.covered[which].repeat(2)
        summer = ~sides.duplicated().to_numpy() * (
            self.settings.margin.team_sd**2 - self.settings.players.margin.team_sd**2
        )
        summer *= 1 - self.settings.margin.carry_over**2
        return (
            unknown * (DAYS_A_GAME * self.settings.margin.daily_sd**2 + summer.clip(0))
        ).reshape(-1, 2)

    def coverage(self, today: int) -> pd.DataFrame:
        """By franchise: its `recent` games, how many of them have no box score, and whether its players are `known`."""
        before = self.games.day < today
        sides = pd.DataFrame(
            {
                "team": self.games.pairs[before].ravel(),
                "seen": self.careers.covered[before].repeat(2),
            }
        )
        recent, latest = (
            sides.groupby("team").tail(n).groupby("team").seen for n in (RECENT_GAMES, LATE_GAMES)
        )
        table = pd.DataFrame({"recent": recent.size(), "lacking": recent.size() - recent.sum()})
        table["known"] = (2 * table.lacking <= table.recent) & latest.any()
        return table.set_axis(self.teams[table.index])

    def observed(
        self, side: str, which: np.ndarray, *, players: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """What a filter sees of these games, and the variance that is added where the pace must be guessed."""
        noise = np.zeros(len(which))
        if side == "margin" or not players:
            return self.outcomes[side][which], noise
        pace = self.careers.possessions[which]
        if side == "pace":
            return pace, noise
        lost = ~self.careers.covered[which]
        since, traits = self.fielded
        rows = rows_of(self.games, since, side, traits)[which[lost] - since[0]]
        pace[lost], noise[lost], _ = self.predict(
            "pace", rows, self.games.year[which[lost]], rows.day
        )
        points = self.settings.players.points_per_possession
        return self.outcomes[side][which] - points * pace, points**2 * noise

    @cached_property
    def fielded(self) -> tuple[np.ndarray, np.ndarray]:
        """The games since box scores began, and the traits of the regulars who played, at their usual minutes.

        Actual minutes would not do: they follow the score.
        """
        which = np.flatnonzero(self.games.day >= self.careers.day.min())
        seasons = np.split(which, np.flatnonzero(np.diff(self.games.year[which])) + 1)
        return which, np.vstack([self._told(season).traits() for season in seasons])

    def _told(self, which: np.ndarray) -> Lineups:
        return self.lineups(occasions_of(self.games, which, self.games.day[which])).told()

    def _tuned_weights(self, side: str) -> np.ndarray:
        return np.array(
            [getattr(self.settings.players, side).weights.get(name, 0) for name in TRAITS]
        )

    def _shifted(self, which: np.ndarray, shifts: Sequence[Shift], *, players: bool) -> np.ndarray:
        """The part of each home margin that the writer has accounted for."""
        occasions = occasions_of(self.games, which, self.games.day[which])
        points = adjustment(shifts, occasions).reshape(-1, 2)
        if players and (touched := points.any(axis=1)).any():
            told = self._told(which[touched])
            below = told.below_full_strength(
                np.tile(self._tuned_weights("margin"), (2 * int(touched.sum()), 1))
            )
            points[touched] = adjustment(shifts, told.occasions, below).reshape(-1, 2)
        return points @ [1, -1]

    def _newcomers(self) -> dict[int, np.ndarray]:
        """By season, the teams with no earlier game, where the earlier games are enough to have shown them."""
        found = {}
        for year in np.unique(self.games.year):
            counts = np.bincount(
                self.games.pairs[self.games.year <= year].ravel(), minlength=len(self.teams)
            )
            if np.median(counts[counts > 0]) >= ROLL_CALL_GAMES:
                found[int(year) + 1] = np.flatnonzero(counts == 0)
        return found
