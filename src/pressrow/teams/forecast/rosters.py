"""Which team each player is on. The latest evidence wins: a box score, an injury listing or a move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from pressrow.teams.forecast.careers import Careers, locate
from pressrow.teams.pairs import DAYS, Schedule, day_numbers

ROSTER_DAYS = 900  # the longest that a player is remembered after his last game
# with no word of him, one of an earlier season's players is gone once his team has played this many
UNSEEN_GAMES = 25
TEN_DAYS = 10
FAR_DAYS = 40
# for each team; with fewer, the moves are a writer's few and not the whole summer's
SUMMER_MOVES = 2
NO_TEAM = -1
PLAYED, LISTED, MOVED = range(3)  # kinds of evidence; within a day, the later one here wins

# a player, the team that the writer has moved him to, and the day
Transfer = tuple[int, int, int]


@dataclass(frozen=True)
class _Rows:
    """Arrays of one length. Indexing gives a subset, and adding joins."""

    def __getitem__(self, which: np.ndarray) -> Self:
        return type(self)(*(values[which] for values in vars(self).values()))

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(np.append, vars(self).values(), vars(other).values(), strict=True))


@dataclass(frozen=True)
class Occasions(_Rows):
    """Teams on days, each seen from the morning of its `cutoff`."""

    team: np.ndarray
    year: np.ndarray
    day: np.ndarray
    cutoff: np.ndarray
    playoffs: np.ndarray
    postseason: (
        np.ndarray
    )  # whether the regular season is over, which today's rating needs though it is no playoff game
    at_tip_off: np.ndarray  # whether the day's own injury report is known too
    idle: np.ndarray  # the days from `day` until the team plays

    @property
    def distance(self) -> np.ndarray:
        """From 0 for a game today toward 1 for one far off."""
        return 1 - np.exp(-np.maximum(self.day - self.cutoff, 0) / FAR_DAYS)

    def not_before_cutoff(self) -> Occasions:
        return replace(self, day=np.maximum(self.day, self.cutoff))


def occasions_of(
    games: Schedule,
    which: np.ndarray,
    cutoffs: np.ndarray,
    *,
    at_tip_off: np.ndarray | bool = False,
) -> Occasions:
    """The home side and then the visitors of each game."""
    playoffs = games.playoffs[which]
    each = (
        games.year[which],
        games.day[which],
        cutoffs,
        playoffs,
        playoffs,
        np.full(len(which), at_tip_off),
        0 * cutoffs,
    )
    return Occasions(games.pairs[which].ravel(), *(values.repeat(2) for values in each))


@dataclass(frozen=True)
class Roster(_Rows):
    """Arrays with a row for each player who is on the team on each occasion."""

    occasion: np.ndarray
    row: np.ndarray  # of `careers`: his last game before the cutoff
    joined: (
        np.ndarray
    )  # the day since which he has been here, if that is after that game, or else 0
    heard: np.ndarray  # the day of the latest evidence


class Whereabouts:
    """Arrays with a row for each piece of evidence, in order of player and day. Each holds `until` the next."""

    def __init__(
        self, careers: Careers, moves: pd.DataFrame, injuries: pd.DataFrame, teams: pd.Index
    ) -> None:
        self.careers = careers
        self.teams = len(teams)
        self.move_days = np.sort(day_numbers(moves.date))
        listed = injuries[injuries.player_id >= 0].drop_duplicates(
            ["player_id", "date"], keep="last"
        )
        parts = [
            (careers.player, careers.day, careers.team),
            *(
                (
                    careers.numbers(rows.player_id),
                    day_numbers(rows.date),
                    teams.get_indexer(rows.franchise),
                )
                for rows in (listed, _outcomes(moves[moves.player_id >= 0]))
            ),
        ]
        player, day, team = map(np.concatenate, zip(*parts, strict=True))
        kind = np.repeat([PLAYED, LISTED, MOVED], [len(part[0]) for part in parts])
        order = (player * DAYS + day).argsort(kind="stable")
        row = np.maximum.accumulate(np.where(kind[order] == PLAYED, order, 0))
        known = careers.player[row] == player[order]
        known &= careers.day[row] <= day[order]
        # On the day after a move, the old team's list may still have him.
        last = np.roll(order, 1)
        known &= ~(
            (kind[order] == LISTED)
            & (kind[last] == MOVED)
            & (day[order] - day[last] == 1)
            & (team[order] != team[last])
            & (player[order] == player[last])
        )
        order, self.row = order[known], row[known]
        player, self.day, self.team, self.kind = (one[order] for one in (player, day, team, kind))
        last = np.diff(player, append=-1) != 0
        self.until = np.where(last, DAYS - 1, np.roll(self.day, -1))
        began = (self.kind == PLAYED) | (np.diff(self.team, prepend=NO_TEAM) != 0)
        began = np.maximum.accumulate(np.where(began, np.arange(len(began)), 0))
        self.joined = np.where(self.kind[began] == PLAYED, 0, self.day[began])
        self.keys = player * DAYS + self.day

    def knows_summer(self, occasions: Occasions) -> np.ndarray:
        """Whether the moves before each occasion's season are known."""
        since = self.move_days.searchsorted(self.careers.eve_of(occasions.year), "right")
        until = np.minimum(occasions.cutoff, self.careers.opening_of(occasions.year))
        return self.move_days.searchsorted(until) - since >= SUMMER_MOVES * self.teams

    def roster(self, occasions: Occasions, transfers: Sequence[Transfer] = ()) -> Roster:
        careers = self.careers
        keys = occasions.team * DAYS + occasions.cutoff
        order = keys.argsort(kind="stable")
        spells = np.flatnonzero(
            (self.until >= occasions.cutoff.min(initial=DAYS))
            & (self.day < occasions.cutoff.max(initial=0))
        )
        spells = spells[self.team[spells] != NO_TEAM]
        last_day = np.minimum(self.until[spells], careers.day[self.row[spells]] + ROSTER_DAYS)
        first = keys[order].searchsorted(self.team[spells] * DAYS + self.day[spells], "right")
        count = (
            keys[order].searchsorted(self.team[spells] * DAYS + last_day, "right") - first
        ).clip(0)
        spell = spells.repeat(count)
        occasion = order[np.arange(len(spell)) + (first + count - count.cumsum()).repeat(count)]
        roster = Roster(occasion, self.row[spell], self.joined[spell], self.day[spell])
        for transfer in sorted(transfers, key=lambda one: one[2]):
            roster = self._after(transfer, roster, occasions)
        eve = careers.eve_of(occasions.year)
        long_gone = careers.games_between(occasions.team, eve, occasions.cutoff) >= UNSEEN_GAMES
        # Only the moves can tell a year's injury from a retirement.
        oldest = careers.eve_of(occasions.year - 1 - self.knows_summer(occasions))
        return roster[roster.heard > np.where(long_gone, eve, oldest)[roster.occasion]]

    def team_of(
        self, players: np.ndarray, cutoff: int, transfers: Sequence[Transfer] = ()
    ) -> np.ndarray:
        """Where the evidence from before a day has each player, however old it is."""
        at = self.keys.searchsorted(players * DAYS + cutoff) - 1
        teams = np.where(self.keys[at] // DAYS == players, self.team[at], NO_TEAM)
        for player, team, day in sorted(transfers, key=lambda one: one[2]):
            if day <= cutoff <= self._overruled(player, day):
                teams[players == player] = team
        return teams

    def first_word(self, players: np.ndarray, teams: np.ndarray, since: int) -> np.ndarray:
        """The first day from `since` with evidence of each player on a team, or else `since`."""
        recent = np.flatnonzero(self.day >= since)
        at = locate(self.keys[recent] // DAYS * DAYS + self.team[recent], players * DAYS + teams)
        return np.append(self.day[recent], since)[at]

    def _overruled(self, player: int, day: int) -> int:
        """The writer's move holds until the day of a later box score or move."""
        his = np.arange(*self.keys.searchsorted([player * DAYS + day + 1, (player + 1) * DAYS]))
        return self.day[his[self.kind[his] != LISTED]].min(initial=DAYS)

    def _after(self, transfer: Transfer, roster: Roster, occasions: Occasions) -> Roster:
        player, team, day = transfer
        row = self.careers.latest(np.full(len(occasions.team), player), occasions.cutoff)
        holds = (
            (occasions.day >= day) & (occasions.cutoff <= self._overruled(player, day)) & (row >= 0)
        )
        moved = (self.careers.player[roster.row] == player) & holds[roster.occasion]
        here = np.flatnonzero(holds & (occasions.team == team))
        joined = np.where(self.careers.team[row[here]] == team, 0, day)
        return roster[~moved] + Roster(here, row[here], joined, np.full(len(here), day))


def _outcomes(moves: pd.DataFrame) -> pd.DataFrame:
    """Where each player's moves of a day leave him, in whatever order they came, and the ends of ten-day contracts."""
    key = ["player_id", "date"]
    steps = pd.concat(
        moves[key].assign(franchise=moves[f"{side}_franchise"], step=step)
        for side, step in (("to", 1), ("from", -1))
    )
    net = steps.groupby([*key, "franchise"], as_index=False).step.sum().query("step != 0")
    net = net.sort_values([*key, "step"], kind="stable").drop_duplicates(key, keep="last")
    net["franchise"] = net.franchise.where(net.step > 0)
    ends = net.assign(
        ends=net.date + pd.Timedelta(days=TEN_DAYS), then=net.groupby("player_id").date.shift(-1)
    )
    ends = ends[~(ends.then <= ends.ends)].merge(moves.loc[moves.kind == "ten_day", key])
    return pd.concat([net, ends[["player_id"]].assign(date=ends.ends)])
