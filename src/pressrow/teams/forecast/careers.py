"""What box scores say of each player, as it stood after each of his games."""

from functools import cached_property

import numpy as np
import pandas as pd

from pressrow.league.rules import League
from pressrow.settings.teams import Memory
from pressrow.teams.pairs import DAYS, Schedule, day_numbers

OWN = [
    "points",
    "rebounds",
    "assists",
    "steals",
    "blocks",
    "turnovers",
    "shots",
    "threes",
    "threes_made",
]
OWN += ["free_throws_made", "plus_minus"]
# A player's traits, each with the prior standard deviation of its weight, in points a game for each unit. Counts are
# for a whole game on the floor, above the league's rate. The opponents' counts are shared out by minutes.
TRAITS = dict(zip(OWN, [0.15, 0.2, 0.3, 1, 0.7, 0.7, 0.2, 0.25, 0.6, 0.35, 0.07], strict=True))
TRAITS |= {"opponent_three_luck": 0.25, "opponent_assists": 0.15, "opponent_rebounds": 0.1}
TRAITS |= {"newness": 3, "absence_rate": 3, "role_trend": 4}
COUNTS = list(TRAITS).index("newness")  # the traits before this one are counts
ON_FLOOR = 5
LEAGUE_HALF_LIFE = 40  # game days
THREE_POINT_RATE = 0.355
REBOUNDED_MISSES = 0.25  # by the side that shot; most box scores here do not split rebounds
FREE_THROW_TRIPS = 0.44  # possessions ended, for each free throw
RECENT_GAMES = 6  # how far back a player's usual minutes are averaged
LONGER_GAMES = 20  # and the minutes from which his role is trending
ABSENCE_GAMES = 10
ROLE_KEPT = 0.2  # of the evidence about a player's minutes, after a summer or a move
RESERVE_SHARE = 1 / 6  # of a game, for a newcomer
RESERVE_GAMES = 0.3  # the weight of that guess
REGULAR_SHARE = 0.25
REGULAR_GAMES = 3
CUT_SHORT = 0.7  # of his usual minutes
# at the end of a regular season; who plays in these, and for how long, says little
RESTING_GAMES = 2


class Careers:
    """Arrays with a row for each appearance, in order of player and day."""

    def __init__(
        self,
        box: pd.DataFrame,
        games: Schedule,
        lengths: np.ndarray,
        teams: pd.Index,
        league: League,
        memory: Memory,
    ) -> None:
        """`lengths` are those of `games`, where 1 is a game without overtime."""
        slot = teams.get_indexer(box.franchise) * DAYS + day_numbers(box.date)
        side = locate(games.slots.ravel(), slot)  # twice the game's row, plus one for the visitors
        player, self._ids = pd.factorize(box.player_id)
        order = np.lexsort((slot % DAYS, player))
        self.box = box
        self.box_row = order = order[side[order] >= 0]
        self.player = player[order]
        self.slot = slot[order]
        self.team, self.day = np.divmod(self.slot, DAYS)
        side = side[order]
        self.year = games.year[side // 2]
        self.debut = np.diff(self.player, prepend=-1) != 0
        # his next appearance
        self.until = np.where(np.roll(self.debut, -1), DAYS - 1, np.roll(self.day, -1))
        self.moved = ~self.debut & (np.diff(self.team, prepend=-1) != 0)
        nth = np.arange(len(order)) - np.flatnonzero(self.debut)[self.debut.cumsum() - 1]
        self._by_nth = np.split(nth.argsort(kind="stable"), np.bincount(nth).cumsum()[:-1])[1:]

        def own(name: str) -> np.ndarray:
            return np.nan_to_num(box[name].to_numpy(dtype="float32")[order])

        def team(name: str) -> np.ndarray:
            return np.bincount(side, own(name), games.slots.size)

        minutes = team("minutes")
        self.covered = minutes.reshape(-1, 2).min(axis=1) > 0  # by game, as is the next
        trips = team("shots") + FREE_THROW_TRIPS * team("free_throws") + team("turnovers")
        trips -= REBOUNDED_MISSES * (team("shots") - team("shots_made"))
        self.possessions = trips.reshape(-1, 2).mean(axis=1) / lengths
        self._counted = _counted_slots(games, self.covered)
        self._seen = np.sort(games.slots[self.covered].ravel())
        self._playoff_slots = games.slots[games.playoffs].ravel()
        self._unknown = np.sort(games.slots[~self.covered].ravel())
        self._season_ends = pd.Series(games.day).groupby(games.year).max()
        self._season_starts = pd.Series(games.day).groupby(games.year).min()
        left = games.left.ravel()[side]
        self.before_second_night = np.isin(self.slot + 1, games.slots)
        self._telling = (left < 0) | (left >= RESTING_GAMES)

        self.share = ON_FLOOR * own("minutes") / np.maximum(minutes, 1e-9)[side]
        summers = np.where(self.debut, 0, np.diff(self.year, prepend=0))
        role_kept = np.where(self.moved | (summers > 0), ROLE_KEPT, 1)
        self.usual = self._usual(role_kept * np.exp(-1 / RECENT_GAMES))
        longer = self._usual(role_kept * np.exp(-1 / LONGER_GAMES))
        self.regular = (np.minimum(self.usual, longer) >= REGULAR_SHARE) & (
            nth + 1 >= REGULAR_GAMES
        )
        # a game that he may have left hurt
        self.cut_short = ~(self.debut | self.moved | (summers > 0)) & (
            self.share < CUT_SHORT * np.roll(self.usual, 1)
        )
        between = self.games_between(self.team, np.roll(self.day, 1), self.day)
        self.missed_before = np.where(self.debut | self.moved | (summers > 0), 0, between)
        away_and_present = np.column_stack([np.minimum(self.missed_before, 5), np.ones(len(order))])
        away, present = self._faded(
            away_and_present, np.full(len(order), np.exp(-1 / ABSENCE_GAMES))
        ).T
        self.absence_rate = away / (away + present)

        opponents = [
            3 * (team("threes_made") - THREE_POINT_RATE * team("threes")),
            team("assists"),
            team("rebounds"),
        ]
        counts = [*map(own, OWN), *(self.share * values[side ^ 1] for values in opponents)]
        exposure = self.share * lengths[side // 2]
        sums = np.zeros((len(order), COUNTS + 1), dtype="float32")
        day = np.unique(self.day, return_inverse=True)[1]
        for number, values in enumerate(counts):
            sums[:, number] = (
                values - exposure * (_lately(day, values) / _lately(day, exposure))[day]
            )
        sums[:, COUNTS] = exposure
        self._faded(
            sums, (np.exp(-1 / memory.games) * memory.carry_over**summers).astype("float32")
        )
        # After the appearances come the last of each season once more, as they stand when the next begins.
        ends = np.flatnonzero(np.roll(self.debut | (summers > 0), -1))
        self._rested = np.zeros(len(order), dtype=int)
        self._rested[ends] = len(order) + np.arange(len(ends))
        sums = np.vstack([sums, memory.carry_over * sums[ends]])
        evidence = sums[:, COUNTS] + memory.prior_games
        others = [
            memory.prior_games / evidence,
            np.r_[self.absence_rate, self.absence_rate[ends]],
            np.r_[self.usual - longer, np.zeros(len(ends))],
        ]
        self.traits = np.concatenate(
            [sums[:, :COUNTS] / evidence[:, None], np.transpose(others)], axis=1, dtype="float32"
        )

    def in_season(self, rows: np.ndarray, years: np.ndarray) -> np.ndarray:
        """The rows of `traits` for these appearances, in seasons that may be later than theirs."""
        return np.where(years > self.year[rows], self._rested[rows], rows)

    def _faded(self, values: np.ndarray, kept: np.ndarray) -> np.ndarray:
        """Running sums within each career, in place. `kept` is how much of the earlier sum each row keeps."""
        for rows in self._by_nth:
            values[rows] += kept[rows, None] * values[rows - 1]
        return values

    def _usual(self, kept: np.ndarray) -> np.ndarray:
        counts = self._telling | self.debut | self.moved
        shares, games = self._faded(
            np.column_stack([self.share, np.ones(len(kept))]) * counts[:, None], kept**counts
        ).T
        return (shares + RESERVE_SHARE * RESERVE_GAMES) / (games + RESERVE_GAMES)

    def games_between(self, teams: np.ndarray, after: np.ndarray, before: np.ndarray) -> np.ndarray:
        """How many games with box scores each team played strictly between two days."""
        return _between(self._counted, teams, after, before)

    def unknown_between(
        self, teams: np.ndarray, after: np.ndarray, before: np.ndarray
    ) -> np.ndarray:
        """The same for games with no box score, in which anyone may have played."""
        return _between(self._unknown, teams, after, before)

    def last_seen(self, teams: np.ndarray, before: np.ndarray) -> np.ndarray:
        """The day of each team's last game with a box score, or 0."""
        slots = np.append(0, self._seen)[self._seen.searchsorted(teams * DAYS + before)]
        return np.maximum(slots - teams * DAYS, 0)

    def in_playoffs(self, teams: np.ndarray, days: np.ndarray) -> np.ndarray:
        """Whether each team's game of each day was in a postseason."""
        return np.isin(teams * DAYS + days, self._playoff_slots)

    def eve_of(self, years: np.ndarray) -> np.ndarray:
        """The last day with a game before each of these seasons."""
        return np.append(0, self._season_ends.to_numpy())[
            self._season_ends.index.searchsorted(years)
        ]

    def opening_of(self, years: np.ndarray) -> np.ndarray:
        """The first day with a game in each of these seasons, or a day far off."""
        return self._season_starts.reindex(years, fill_value=DAYS).to_numpy()

    def numbers(self, ids: pd.Series) -> np.ndarray:
        """The `player` of each of these `player_id`, or -1."""
        return self._ids.get_indexer(ids)

    @cached_property
    def _keys(self) -> np.ndarray:
        return self.player * DAYS + self.day

    def latest(self, players: np.ndarray, cutoffs: np.ndarray | int) -> np.ndarray:
        """Each player's last row before a day, or -1."""
        rows = self._keys.searchsorted(players * DAYS + cutoffs) - 1
        return np.where(self.player[rows] == players, rows, -1)

    def names(self, rows: np.ndarray) -> np.ndarray:
        return self.box.player.iloc[self.box_row[rows]].to_numpy()


def locate(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The position of each of `wanted` in `keys`, or -1."""
    unique, first = np.unique(keys, return_index=True)
    return np.append(first, -1)[pd.Index(unique).get_indexer(wanted)]


def _between(
    slots: np.ndarray, teams: np.ndarray, after: np.ndarray, before: np.ndarray
) -> np.ndarray:
    return np.maximum(
        slots.searchsorted(teams * DAYS + before)
        - slots.searchsorted(teams * DAYS + after, "right"),
        0,
    )


def _lately(day: np.ndarray, values: np.ndarray) -> np.ndarray:
    return pd.Series(np.bincount(day, values)).ewm(halflife=LEAGUE_HALF_LIFE).mean().to_numpy()


def _counted_slots(games: Schedule, covered: np.ndarray) -> np.ndarray:
    """The sorted slots of the games that a player can be seen to miss."""
    resting = (games.left >= 0) & (games.left < RESTING_GAMES)
    return np.sort(games.slots[covered[:, None] & ~resting])
