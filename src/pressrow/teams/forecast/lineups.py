"""Who is expected to play for a team on a day, and for how long."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from pressrow.settings.teams import SeasonDoubt
from pressrow.teams.forecast.availability import Chances, Seen
from pressrow.teams.forecast.careers import COUNTS, ON_FLOOR, TRAITS, Careers, locate
from pressrow.teams.forecast.rosters import Occasions, Transfer
from pressrow.teams.pairs import DAYS

MOST_SHARE = 0.92  # of a game; spare minutes go to those who play much and have room below this
STRANGERS_ROOM = 0.25  # and a few go to a stand-in of whom nothing is known
FAR_STRANGERS_ROOM = 2  # many more in a game far off, by when others will have joined
PLAYOFF_TIGHTENING = 0.5
# The share of last season's edge in players that a team turns out to have, if its summer's moves are unseen.
# Measured on 2006-07 to 2014-15.
SUMMER_KEPT = 0.8
OF_ROLE = ["absence_rate", "role_trend"]  # the traits that come from who played
STRANGER = np.array([name == "newness" for name in TRAITS], dtype=float)
# The traits of a usual lineup, measured on 2006-07 to 2011-12, for a team whose players no box score shows.
USUAL = {"points": 2.2, "assists": 0.4, "shots": 1.3, "free_throws_made": 0.5, "plus_minus": 1.5}
USUAL |= {"newness": 1.85, "absence_rate": 0.4}

# a player, and the first and last days of an absence that the writer has entered
Away = tuple[int, int, int]


@dataclass(frozen=True)
class Written:
    """The writer's word on players."""

    absences: tuple[Away, ...] = ()
    moves: tuple[Transfer, ...] = ()
    fit: tuple[int, ...] = ()  # players supposed to have missed nothing


NO_WORD = Written()


@dataclass(frozen=True)
class Lineups:
    """Arrays with a row for each player who might play on each occasion."""

    careers: Careers
    occasions: Occasions
    occasion: np.ndarray
    row: np.ndarray  # of `careers`: his last game before the cutoff
    typical: (
        np.ndarray
    )  # the same or, if he left that game early and has missed the next, the one before
    chance: np.ndarray  # that he plays
    unseen: np.ndarray  # by occasion: whether the team has yet to show this season's players
    seen: Seen  # in lineups that have been `told`, its rows are not these
    if_fit: Callable[[], np.ndarray]

    @cached_property
    def ordinary(self) -> np.ndarray:
        """What his chance would be if he were not away."""
        return self.if_fit()

    def _sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.occasion, values, len(self.occasions.team))

    @cached_property
    def usual(self) -> np.ndarray:
        """His share of the game if he plays, before the team's minutes are made to add up."""
        usual = self.careers.usual[self.typical]
        tightened = np.minimum(usual * (2 * usual) ** PLAYOFF_TIGHTENING, MOST_SHARE)
        return np.where(self.occasions.playoffs[self.occasion], tightened, usual)

    @cached_property
    def _room(self) -> np.ndarray:
        """His part of any minutes that are over or short."""
        room = self.chance * self.usual * np.maximum(MOST_SHARE - self.usual, 0.04)
        strangers = STRANGERS_ROOM + FAR_STRANGERS_ROOM * self.occasions.distance
        return room / (self._sum(room) + strangers)[self.occasion]

    @cached_property
    def shares(self) -> np.ndarray:
        """His expected share of the game."""
        shares = self.chance * self.usual
        shares += self._room * (ON_FLOOR - self._sum(shares))[self.occasion]
        shares = shares.clip(0, MOST_SHARE * self.chance)
        return shares / np.maximum(self._sum(shares) / ON_FLOOR, 1)[self.occasion]

    def traits(self, as_of: int | None = None) -> np.ndarray:
        """Shape (occasions, TRAITS): the players' traits summed over their shares. With `as_of`, those that come
        from how they played are as of that later day."""
        traits = self._traits(self.typical)
        if as_of is None:
            return traits
        later = self._traits(self.careers.latest(self.careers.player[self.row], as_of))
        return np.where(np.isin(list(TRAITS), OF_ROLE), traits, later)

    def _traits(self, rows: np.ndarray) -> np.ndarray:
        rows = self.careers.in_season(rows, self.occasions.year[self.occasion])
        shape = len(self.occasions.team), len(self.careers.traits)
        known = sparse.coo_array((self.shares.astype("float32"), (self.occasion, rows)), shape)
        # A team with no players yet is taken for a bad one, not for five unknown reserves.
        strangers = np.minimum(ON_FLOOR - self._sum(self.shares), ON_FLOOR / 2)
        traits = known @ self.careers.traits + np.outer(strangers, STRANGER)
        traits[self.unseen & ~self.seen.knows_summer, :COUNTS] *= SUMMER_KEPT
        # What a player's recent absences say of him is passing.
        traits[:, list(TRAITS).index("absence_rate")] *= 1 - self.occasions.distance
        nobody = np.flatnonzero(self._sum(self.shares) == 0)
        has_played = self.careers.unknown_between(
            self.occasions.team[nobody], np.array(0), self.occasions.cutoff[nobody]
        )
        traits[nobody[has_played > 0]] = [USUAL.get(name, 0) for name in TRAITS]
        return traits

    def own_traits(self) -> np.ndarray:
        return self.careers.traits[
            self.careers.in_season(self.typical, self.occasions.year[self.occasion])
        ]

    def summer_variance(self, doubt: SeasonDoubt) -> np.ndarray:
        """By occasion: the doubt that a summer leaves about a team, which its first games take away."""
        occasions = self.occasions
        games = self.careers.games_between(
            occasions.team, self.careers.eve_of(occasions.year), occasions.cutoff
        )
        unseen_moves = self.unseen & ~self.seen.knows_summer
        return (
            doubt.summer_sd**2 * np.exp(-games / doubt.summer_games)
            + doubt.moves_sd**2 * unseen_moves
        )

    def worth(self, weights: np.ndarray) -> np.ndarray:
        """The points by which he beats those who take his minutes. `weights` may have a row for each occasion."""
        weights = weights[self.occasion] if weights.ndim > 1 else weights
        value = ((self.own_traits() - STRANGER) * weights).sum(axis=1)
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
            typical=np.r_[self.typical[kept], last[regular]],
            chance=np.r_[np.where(settled, 0, self.chance)[kept], certain],
            if_fit=lambda: np.r_[self.ordinary[kept], certain],
            unseen=self.unseen & ~told,
        )


def expected(chances: Chances, occasions: Occasions, written: Written) -> Lineups:
    """From what was known at each cutoff, and the writer's word."""
    careers = chances.careers
    roster = chances.whereabouts.roster(occasions, written.moves)
    seen = chances.seen(occasions, roster)
    occasion, row = roster.occasion, roster.row
    day = occasions.day[occasion]
    entered = np.zeros(len(row), dtype=bool)
    for player, first, last in written.absences:
        his = careers.player[row] == player
        entered |= his & (first <= day) & (day <= last)
        # The writer has accounted for the games that he missed until then, and for what the reports said of them.
        over = his & (day > last) & (careers.day[row] <= last)
        missed = careers.games_between(
            occasions.team[occasion], np.array(last), occasions.cutoff[occasion]
        )
        seen = seen.fit(over & (seen.word.day <= last))
        seen = replace(seen, missed=np.where(over, missed, seen.missed))
    if written.fit:
        seen = seen.fit(np.isin(careers.player[row], written.fit))
    chance = chances.of(seen)
    hurt = (seen.missed > 0) | (seen.word.row >= 0)
    away = entered | (hurt & careers.regular[row] & seen.confirmed)
    current = careers.year[row] >= occasions.year[occasion]
    unseen = np.bincount(occasion, current, len(occasions.team)) == 0
    return Lineups(
        careers,
        occasions,
        occasion,
        row,
        row
        - (
            careers.cut_short[row]
            & (careers.year[row] == occasions.year[occasion])
            & ((seen.missed > 0) | seen.ruled_out)
        ),
        np.where(entered, 0, chance),
        unseen,
        seen,
        lambda: np.where(away, chances.of(seen.fit(away)), chance),
    )
