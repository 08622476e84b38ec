"""The chance that a player plays: a logistic regression, which goes on learning from earlier games."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import expit

from pressrow.settings.teams import Availability
from pressrow.teams.forecast.careers import Careers
from pressrow.teams.forecast.listings import CAUSES, STATUSES, Listings, Word
from pressrow.teams.forecast.rosters import Occasions, Roster, Whereabouts, occasions_of
from pressrow.teams.pairs import Schedule

DAYS_A_GAME = 2
LATE_GAMES = 7  # once box scores are this far behind, scores alone do better
# Games are learned from as they looked from this far off, in turn. -1 is at tip-off, with that day's injury report.
DAYS_AHEAD = np.array([-1, 0, 2, 30, -1, 0, 5, 60, -1, 12, 120])
LESSON_DAYS = 14  # the weights are brought up to date this often
PRIOR_SD = 0.7  # of each weight about its value in params
KEPT_A_YEAR = 0.5  # of the evidence
# one who has missed no more as a regular season ends is usually back for the playoffs
RESTED_GAMES = 3
ROTATION = 4  # a team's minutes, in whole games, beyond which a player is at the end of the bench


@dataclass(frozen=True)
class Seen:
    """All that bears on who plays, by row of a roster."""

    careers: Careers
    occasions: Occasions
    roster: Roster
    word: Word
    knows_summer: np.ndarray  # by occasion
    missed: np.ndarray  # this season's games since his last

    @cached_property
    def confirmed(self) -> np.ndarray:
        """Whether anything since last season has him on this team."""
        return self.roster.heard > self.careers.eve_of(self.occasions.year)[self.roster.occasion]

    @cached_property
    def fresh(self) -> np.ndarray:
        """Whether the word on him is for a game that no box score has yet shown."""
        shown = self.careers.last_seen(self.occasions.team, self.occasions.cutoff)
        return (
            self.word.day
            > np.maximum(shown, self.careers.eve_of(self.occasions.year))[self.roster.occasion]
        )

    @cached_property
    def ruled_out(self) -> np.ndarray:
        return self.fresh & np.isin(
            self.word.status, [STATUSES.index("Out"), STATUSES.index("Doubtful")]
        )

    def fit(self, which: np.ndarray) -> Seen:
        """The same, if these players had missed no game and were on no report."""
        word = self.word
        blank = (np.where(which, -1, values) for values in (word.row, word.status, word.cause))
        return replace(self, missed=self.missed * ~which, word=Word(word.day * ~which, *blank))

    def signs(self) -> dict[str, np.ndarray]:
        """Under the names that `Availability` weighs. docs/players.md explains them."""
        careers, occasions, roster, word = self.careers, self.occasions, self.roster, self.word
        at, row = roster.occasion, roster.row
        # Where a team's latest games have no box scores, our word of it is as old as the last that has.
        shown = np.maximum(
            careers.last_seen(occasions.team, occasions.cutoff), careers.eve_of(occasions.year)
        )
        stale = np.minimum(
            careers.unknown_between(occasions.team, shown, occasions.cutoff), LATE_GAMES
        )
        due = occasions.day + occasions.idle
        days = (np.maximum(due - occasions.cutoff, 0) + DAYS_A_GAME * stale)[at]
        tonight = self.fresh & (word.day >= occasions.day[at])
        days = np.where(self.ruled_out, np.maximum(due[at] - word.day - 1, 0), days)
        ahead = np.log1p(days / 7)
        soon = 1 / (1 + days / 3)
        role = np.log(2 * careers.usual[row])
        missed = self.missed + self.ruled_out
        length = np.log1p(missed)
        summers = occasions.year[at] - careers.year[row]
        # Unless he is listed, a player who has not played this season may no longer be here.
        unseen = (summers > 0) & (word.row < 0)
        later = ~tonight
        out = later & (missed > 0) & ~(self.fresh & ~self.ruled_out & (word.row >= 0))
        fit = later & ~out
        told = self.knows_summer[at] | self.confirmed
        summer = fit & unseen
        status = {name.lower(): word.status == number for number, name in enumerate(STATUSES)}
        unlisted = (word.day > 0) & (word.row < 0)
        doubt = tonight & ~status["out"] & ~unlisted
        awaiting = occasions.postseason & ~careers.in_playoffs(occasions.team, shown)
        rested = out & awaiting[at] & (summers == 0) & (missed <= RESTED_GAMES)
        signs = {
            "base": later,
            "role": fit * role,
            "absence_rate": fit * careers.absence_rate[row],
            "playoff_role": occasions.postseason[at] * ~(tonight & ~unlisted) * (role + 0.4),
            "ahead": later * ahead,
            "role_ahead": fit * role * ahead,
            "crowded": (later | unlisted) * self._crowded(),
            "out": out,
            "missed": out * length,
            "out_ahead": out * ahead,
            "missed_ahead": out * length * ahead,
            "out_soon": out * soon,
            "night_off": (out & (missed == 1) & (summers == 0) & careers.before_second_night[row])
            * soon
            * (role + 1),
            "out_role": out * role,
            "out_role_ahead": out * role * ahead,
            "rested": rested,
            "joined": (roster.joined > 0) * out * (summers == 0),
            "new_season": summer & ~told,
            "new_season_unsigned": summer & told & ~self.confirmed,
            "new_season_signed": summer & self.confirmed,
            "new_season_role": summer * told * role,
            "year_away": (later | unlisted) & unseen & (summers > 1) & ~self.confirmed,
            "not_seen_this_season": unseen & (missed > 0) & ~self.confirmed & (later | unlisted),
            "first_game_due": out & (summers > 0) & (word.row >= 0),
            **{f"tonight_{name}": tonight & listed for name, listed in status.items()},
            "tonight_listed_role": doubt * role,
            "tonight_listed_missed": doubt * length,
            "tonight_unlisted": tonight & unlisted,
            "tonight_unlisted_role": (tonight & unlisted) * role,
            "tonight_unlisted_missed": (tonight & unlisted) * length,
            "tonight_unlisted_absence_rate": (tonight & unlisted) * careers.absence_rate[row],
            "questionable_soon": (fit & self.fresh & status["questionable"]) * soon,
            "listed_missed": (fit & self.fresh) * length,
            "out_unlisted": out & unlisted,
            "out_not_ruled_out": out & (word.row >= 0) & ~status["out"],
        }
        for number, name in enumerate(CAUSES):
            signs[f"cause_{name}"] = (word.cause == number) & (out | (later & (name == "season")))
        return signs

    def _crowded(self) -> np.ndarray:
        """How far the usual minutes of the teammates ahead of him run beyond a rotation."""
        at = self.roster.occasion
        usual = self.careers.usual[self.roster.row]
        counted = (
            usual
            * ((self.missed == 0) & ~self.ruled_out)
            * (self.careers.year[self.roster.row] >= self.occasions.year[at] - 1)
        )
        order = np.lexsort((-usual, at))
        before = np.empty(len(at))
        before[order] = pd.Series(counted[order]).groupby(at[order]).cumsum() - counted[order]
        return np.maximum(before - ROTATION, 0)


class Chances:
    """The weights on any day: those in params, brought up to date by the games from `first_year` until then."""

    def __init__(
        self,
        whereabouts: Whereabouts,
        listings: Listings,
        games: Schedule,
        prior: Availability,
        first_year: int,
    ) -> None:
        self.whereabouts = whereabouts
        self.listings = listings
        self.careers = whereabouts.careers
        self.games = games
        self.names = [name for name, _ in prior]
        self.prior = np.array([weight for _, weight in prior])
        self._to_learn = np.flatnonzero((games.year >= first_year) & self.careers.covered)
        self._lessons = [0]  # the first lesson that each of the weights has not had
        self._weights = [self.prior]
        self._evidence = np.zeros((len(self.prior),) * 2)

    def seen(self, occasions: Occasions, roster: Roster) -> Seen:
        careers = self.careers
        at, row = roster.occasion, roster.row
        last = np.maximum(careers.day[row], careers.eve_of(occasions.year)[at])
        cutoff = occasions.cutoff[at]
        missed = careers.games_between(occasions.team[at], np.maximum(last, roster.joined), cutoff)
        new = np.flatnonzero((roster.joined > 0) & (careers.year[row] == occasions.year[at]))
        missed[new] += careers.games_between(
            careers.team[row[new]], last[new], np.minimum(roster.joined, cutoff)[new]
        )
        word = self.listings.word(occasions, roster)
        return Seen(
            careers, occasions, roster, word, self.whereabouts.knows_summer(occasions), missed
        )

    def of(self, seen: Seen, *, learned: bool = True) -> np.ndarray:
        cutoffs, which = np.unique(seen.occasions.cutoff * learned, return_inverse=True)
        weights = self.weights(cutoffs).T
        which = which[seen.roster.occasion]
        signs = seen.signs()
        return expit(
            sum(
                weight[which] * signs[name]
                for name, weight in zip(self.names, weights, strict=True)
            )
        )

    def weights(self, cutoffs: np.ndarray) -> np.ndarray:
        """Shape (cutoffs, names)."""
        lessons = cutoffs // LESSON_DAYS
        while len(self._to_learn) and self.games.day[
            self._to_learn[0]
        ] // LESSON_DAYS < lessons.max(initial=0):
            self._learn_season()
        return np.array(self._weights)[np.searchsorted(self._lessons, lessons, "right") - 1]

    def _learn_season(self) -> None:
        games, careers = self.games, self.careers
        year = games.year[self._to_learn]
        which, self._to_learn = self._to_learn[year == year[0]], self._to_learn[year != year[0]]
        days = games.day[which]
        ahead = np.resize(DAYS_AHEAD, len(which))
        occasions = occasions_of(
            games, which, np.maximum(days - ahead.clip(0), days[0]), at_tip_off=ahead < 0
        )
        roster = self.whereabouts.roster(occasions)
        roster = roster[roster.occasion.argsort(kind="stable")]
        day, team = occasions.day[roster.occasion], occasions.team[roster.occasion]
        that_day = careers.latest(careers.player[roster.row], day + 1)
        took_part = (careers.day[that_day] == day) & (careers.team[that_day] == team)
        named = self.seen(occasions, roster).signs()
        signs = np.array([named[name] for name in self.names], dtype=float).T
        lessons, starts = np.unique(day // LESSON_DAYS, return_index=True)
        for lesson, rows in zip(lessons, np.split(np.arange(len(day)), starts[1:]), strict=False):
            self._learn(int(lesson), signs[rows], took_part[rows], careers.usual[roster.row[rows]])

    def _learn(
        self, lesson: int, signs: np.ndarray, took_part: np.ndarray, counts: np.ndarray
    ) -> None:
        """A Laplace update, in which a player counts by his usual minutes."""
        before = weights = self._weights[-1]
        self._evidence *= KEPT_A_YEAR ** ((lesson - self._lessons[-1]) * LESSON_DAYS / 365)
        held = self._evidence + np.eye(len(weights)) / PRIOR_SD**2
        for _ in range(4):  # Newton's method
            chance = expit(signs @ weights)
            evidence = (signs.T * (counts * chance * (1 - chance))) @ signs
            pull = signs.T @ (counts * (took_part - chance)) - held @ (weights - before)
            step = np.linalg.solve(held + evidence, pull)
            weights = weights + step / max(np.abs(step).max(), 1)
        self._evidence += evidence
        self._lessons.append(lesson + 1)
        self._weights.append(weights)
