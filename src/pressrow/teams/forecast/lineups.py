"""Who is expected to play for a team on a day, and for how long."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from pressrow.settings.teams import Availability
from pressrow.teams.forecast.careers import ON_FLOOR, TRAITS, Careers, locate
from pressrow.teams.pairs import DAYS

ROSTER_DAYS = 550  # the longest that a player is remembered after his last game
# one of last season's players is gone if his team has played this many without him
UNSEEN_GAMES = 25
MOST_SHARE = 0.92  # of a game; spare minutes go to those who play much and have room below this
STRANGERS_ROOM = 0.25  # and a few go to a stand-in of whom nothing is known
PLAYOFF_TIGHTENING = 0.5
DAYS_A_GAME = 2
LATE_GAMES = 7  # once box scores are this far behind, scores alone do better
# Until a team has played, its summer's moves are unseen. Measured on 2006-07 to 2014-15: the share of last season's
# edge in players that it turns out to have, and the standard deviation of the rest, in points a game.
SUMMER_KEPT = 0.7
SUMMER_SD = 1.8
STRANGER = np.array([name == "newness" for name in TRAITS], dtype=float)
# The traits of a usual lineup, measured on 2006-07 to 2011-12, for a team whose players no box score shows.
USUAL = {"points": 2.2, "assists": 0.4, "shots": 1.3, "free_throws_made": 0.5, "plus_minus": 1.5}
USUAL |= {"newness": 1.85, "absence_rate": 0.4}

# a player, and the first and last days of an absence that the writer has entered
Away = tuple[int, int, int]


@dataclass(frozen=True)
class Occasions:
    """Teams on days, each seen from the morning of its `cutoff`."""

    team: np.ndarray
    year: np.ndarray
    day: np.ndarray
    cutoff: np.ndarray
    playoffs: np.ndarray


@dataclass(frozen=True)
class Lineups:
    """Arrays with a row for each player who might play on each occasion."""

    careers: Careers
    occasions: Occasions
    occasion: np.ndarray
    row: np.ndarray  # of `careers`: his last game before the cutoff
    chance: np.ndarray  # that he plays
    ordinary: np.ndarray  # what that chance would be if he were not away
    unseen: np.ndarray  # by occasion: whether the team has yet to show this season's players

    def _sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.occasion, values, len(self.occasions.team))

    @cached_property
    def usual(self) -> np.ndarray:
        """His share of the game if he plays, before the team's minutes are made to add up."""
        usual = self.careers.usual[self.row]
        tightened = np.minimum(usual * (2 * usual) ** PLAYOFF_TIGHTENING, MOST_SHARE)
        return np.where(self.occasions.playoffs[self.occasion], tightened, usual)

    @cached_property
    def _room(self) -> np.ndarray:
        """His part of any minutes that are over or short."""
        room = self.chance * self.usual * np.maximum(MOST_SHARE - self.usual, 0.04)
        return room / (self._sum(room) + STRANGERS_ROOM)[self.occasion]

    @cached_property
    def shares(self) -> np.ndarray:
        """His expected share of the game."""
        shares = self.chance * self.usual
        shares += self._room * (ON_FLOOR - self._sum(shares))[self.occasion]
        shares = shares.clip(0, MOST_SHARE * self.chance)
        return shares / np.maximum(self._sum(shares) / ON_FLOOR, 1)[self.occasion]

    def traits(self, as_of: int | None = None) -> np.ndarray:
        """Shape (occasions, TRAITS): the players' traits at the cutoff, or on a later day, summed over their shares."""
        rows = (
            self.row if as_of is None else self.careers.latest(self.careers.player[self.row], as_of)
        )
        shape = len(self.occasions.team), len(self.careers.traits)
        known = sparse.coo_array((self.shares.astype("float32"), (self.occasion, rows)), shape)
        # A team with no players yet is taken for a bad one, not for five unknown reserves.
        strangers = np.minimum(ON_FLOOR - self._sum(self.shares), ON_FLOOR / 2)
        traits = known @ self.careers.traits + np.outer(strangers, STRANGER)
        traits[self.unseen, : list(TRAITS).index("newness")] *= SUMMER_KEPT
        nobody = np.flatnonzero(self._sum(self.shares) == 0)
        has_played = self.careers.unknown_between(
            self.occasions.team[nobody], np.array(0), self.occasions.cutoff[nobody]
        )
        traits[nobody[has_played > 0]] = [USUAL.get(name, 0) for name in TRAITS]
        return traits

    def worth(self, weights: np.ndarray) -> np.ndarray:
        """The points by which he is better than those who take his minutes. `weights` has a row for each occasion."""
        value = ((self.careers.traits[self.row] - STRANGER) * weights[self.occasion]).sum(axis=1)
        return self.usual * (value - self._sum(self._room * value)[self.occasion])

    def cost(self, weights: np.ndarray) -> np.ndarray:
        """The points that his being away is expected to cost."""
        return np.maximum(self.worth(weights), 0) * np.maximum(self.ordinary - self.chance, 0)

    def below_full_strength(self, weights: np.ndarray) -> np.ndarray:
        return self._sum(self.cost(weights))

    def told(self) -> Lineups:
        """The same, but knowing which regulars play in the games that have box scores, and nothing else of them."""
        careers = self.careers
        game = locate(self.occasions.team * DAYS + self.occasions.day, careers.slot)
        playing = np.flatnonzero(game >= 0)
        game = game[playing]
        last = careers.latest(careers.player[playing], self.occasions.cutoff[game])
        regular = (last >= 0) & careers.regular[last]
        told = np.bincount(game, minlength=len(self.unseen)) > 0
        settled = careers.regular[self.row] & told[self.occasion]
        # Those who play are listed afresh, since one of them may be new to the team.
        there = pd.Index(self.occasion * len(careers.day) + self.row).isin(
            (game * len(careers.day) + last)[regular]
        )
        kept = ~there
        certain = np.ones(regular.sum())
        return replace(
            self,
            occasion=np.r_[self.occasion[kept], game[regular]],
            row=np.r_[self.row[kept], last[regular]],
            chance=np.r_[np.where(settled, 0, self.chance)[kept], certain],
            ordinary=np.r_[self.ordinary[kept], certain],
            unseen=self.unseen & ~told,
        )


def rosters(careers: Careers, occasions: Occasions) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each occasion with each player who last played for its team: the occasion, his last row, and games missed."""
    keys = occasions.team * DAYS + occasions.cutoff
    order = keys.argsort(kind="stable")
    first_cutoff = occasions.cutoff.min(initial=DAYS)
    rows = np.flatnonzero(
        (careers.until >= first_cutoff) & (careers.day < occasions.cutoff.max(initial=0))
    )
    last_day = np.minimum(careers.until[rows], careers.day[rows] + ROSTER_DAYS)
    first = keys[order].searchsorted(careers.slot[rows], "right")
    count = keys[order].searchsorted(careers.team[rows] * DAYS + last_day, "right") - first
    row = rows.repeat(count)
    occasion = order[np.arange(len(row)) + (first + count - count.cumsum()).repeat(count)]
    summers = occasions.year[occasion] - careers.year[row]
    since = np.where(summers > 0, careers.eve_of(occasions.year)[occasion], careers.day[row])
    missed = careers.games_between(careers.team[row], since, occasions.cutoff[occasion])
    kept = (summers <= 0) | ((summers == 1) & (missed < UNSEEN_GAMES))
    return occasion[kept], row[kept], missed[kept]


def signs(
    careers: Careers,
    occasions: Occasions,
    occasion: np.ndarray,
    row: np.ndarray,
    missed: np.ndarray,
) -> dict[str, np.ndarray]:
    """What bears on whether a player plays, under the names that `Availability` weighs."""
    out = missed > 0
    unseen = occasions.year[occasion] > careers.year[row]
    # Where a team's latest games have no box scores, our word of it is as old as the last that has.
    seen = np.maximum(
        careers.last_seen(occasions.team, occasions.cutoff), careers.eve_of(occasions.year)
    )
    stale = np.minimum(careers.unknown_between(occasions.team, seen, occasions.cutoff), LATE_GAMES)
    ahead = np.log1p((np.maximum(occasions.day - occasions.cutoff, 0) + DAYS_A_GAME * stale) / 7)[
        occasion
    ]
    role = np.log(2 * careers.usual[row])
    length = np.log1p(missed)
    return {
        "base": np.ones(len(row)),
        "role": np.where(out, 0, role),
        "absence_rate": np.where(out, 0, careers.absence_rate[row]),
        "playoff_role": np.where(occasions.playoffs[occasion], role + 0.4, 0),
        "ahead": ahead,
        "out": out,
        "missed": length,
        "out_ahead": np.where(out, ahead, 0),
        "missed_ahead": length * ahead,
        "new_season": unseen & ~out,
        "not_seen_this_season": unseen & out,
    }


def expected(
    careers: Careers, occasions: Occasions, weights: Availability, absences: Sequence[Away] = ()
) -> Lineups:
    """From games before each cutoff, and the writer's absences."""
    occasion, row, missed = rosters(careers, occasions)
    day = occasions.day[occasion]
    entered = np.zeros(len(row), dtype=bool)
    for player, first, last in absences:
        his = careers.player[row] == player
        entered |= his & (first <= day) & (day <= last)
        # The writer has accounted for the games that he missed until then.
        over = his & (day > last) & (careers.day[row] <= last) & (missed > 0)
        missed[over] = careers.games_between(
            careers.team[row[over]], np.array(last), occasions.cutoff[occasion[over]]
        )

    def chance(which: np.ndarray | slice, missed: np.ndarray) -> np.ndarray:
        found = signs(careers, occasions, occasion[which], row[which], missed[which])
        return expit(sum(weight * found[name] for name, weight in weights))

    seen = chance(slice(None), missed)
    current = careers.year[row] >= occasions.year[occasion]
    away = entered | ((missed > 0) & careers.regular[row] & current)
    ordinary = seen.copy()
    ordinary[away] = chance(away, np.zeros_like(missed))
    unseen = np.bincount(occasion, current, len(occasions.team)) == 0
    return Lineups(careers, occasions, occasion, row, np.where(entered, 0, seen), ordinary, unseen)
