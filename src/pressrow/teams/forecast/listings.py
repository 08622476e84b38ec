"""What the injury report said of each player, as far as it was known on an occasion."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pressrow.teams.forecast.careers import Careers
from pressrow.teams.forecast.rosters import Occasions, Roster
from pressrow.teams.pairs import DAYS, day_numbers

STATUSES = ["Out", "Doubtful", "Questionable", "Probable", "Available"]
CAUSES = [
    "light",
    "slight",
    "long",
    "season",
    "brief",
    "away",
    "minors",
]  # of params/layouts/words.yml


@dataclass(frozen=True)
class Word:
    """Arrays by row of a roster: the latest word on a player, if he has not played since."""

    day: np.ndarray  # of the game that it was for, or 0 if there is none
    row: np.ndarray  # of the injuries, or -1 if his team's list leaves him out
    status: np.ndarray  # places in STATUSES and CAUSES, or -1
    cause: np.ndarray


class _Latest:
    """Rows of the injuries, by player or by team."""

    def __init__(self, injuries: pd.DataFrame, rows: np.ndarray, whose: np.ndarray) -> None:
        issued, game = (day_numbers(injuries[name])[rows] for name in ("date", "game_date"))
        order = np.lexsort((game, issued, whose))
        # Of a day's versions of a list, the last stands.
        order = order[np.diff(np.c_[whose, issued, game][order], axis=0, append=-2).any(axis=1)]
        # The first entry is nobody's.
        self.row, self.whose, self.issued, self.game = (
            np.r_[nothing, values[order]]
            for nothing, values in ((-1, rows), (-2, whose), (0, issued), (0, game))
        )
        self.keys = self.whose * DAYS + self.issued

    def of(
        self, whose: np.ndarray, day: np.ndarray, cutoff: np.ndarray, known_before: np.ndarray
    ) -> np.ndarray:
        """The entry issued last, passing over one for a later game if there is word on a nearer one."""
        at = self.keys.searchsorted(whose * DAYS + known_before) - 1
        while True:
            at = np.where(self.whose[at] == whose, at, 0)
            nearer = (self.whose[at - 1] == whose) & (self.game[at - 1] >= cutoff)
            back = (self.game[at] > day) & (nearer | (self.issued[at] >= cutoff))
            if not back.any():
                return at
            at = at - back


class Listings:
    def __init__(self, careers: Careers, injuries: pd.DataFrame, teams: pd.Index) -> None:
        self.careers = careers
        self.table = injuries
        players = careers.numbers(injuries.player_id)
        team = teams.get_indexer(injuries.franchise)
        named, whole = np.flatnonzero(players >= 0), np.flatnonzero(injuries.whole_list)
        self._players = _Latest(injuries, named, players[named])
        self._teams = _Latest(injuries, whole, team[whole])
        self._reported = np.append(injuries.reported.to_numpy().astype(int), 0)
        self._status = np.append(pd.Index(STATUSES).get_indexer(injuries.status), -1)
        self._cause = np.append(pd.Index(CAUSES).get_indexer(injuries.cause), -1)

    def word(self, occasions: Occasions, roster: Roster) -> Word:
        known_before = np.where(occasions.at_tip_off, occasions.day + 1, occasions.cutoff)
        when = occasions.day, occasions.cutoff, known_before
        ours = self._teams.of(occasions.team, *when)[roster.occasion]
        his = self._players.of(
            self.careers.player[roster.row], *(one[roster.occasion] for one in when)
        )
        row, day, list_day = self._players.row[his], self._players.game[his], self._teams.game[ours]
        later = self._reported[self._teams.row[ours]] > self._reported[row]
        # A list from before he joined says nothing of him, and neither does last season's.
        began = np.maximum(roster.joined, self.careers.eve_of(occasions.year)[roster.occasion])
        cleared = (self._teams.issued[ours] > began) & (
            (list_day > day) | ((list_day == day) & later)
        )
        day = np.where(cleared, list_day, day)
        day = np.where(day > self.careers.day[roster.row], day, 0)
        row = np.where(cleared | (day == 0), -1, row)
        return Word(day, row, self._status[row], self._cause[row])
