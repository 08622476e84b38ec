"""The NBA's tiebreakers, for many seasons at once."""

from collections.abc import Callable

import numpy as np

# seasons (n, 1) and tied teams (n, k) -> values (n, k)
Criterion = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Standings:
    """`wins[i, j, s]` counts team i's wins over j in season s; `record` and `points` are (teams, seasons).

    `record` is the share of all games won, and `points` the point differential. `qualifiers` teams
    in each conference count as eligible for the playoffs.
    """

    def __init__(
        self,
        wins: np.ndarray,
        record: np.ndarray,
        points: np.ndarray,
        conference: np.ndarray,
        division: np.ndarray,
        qualifiers: int,
        rng: np.random.Generator,
    ) -> None:
        self.wins = wins
        self.record = record
        self.points = points
        self.rng = rng
        self.conference = conference
        self.division = division
        self.eligible = self._teams_ahead(conference) < qualifiers
        self.in_division = self._share_within(division)
        self.in_conference = self._share_within(conference)

    def seeds(self) -> np.ndarray:
        """Shape (teams, seasons): each team's place in its conference, from 1."""
        # Division titles come first, and settle nothing else. Only a tie at the top needs breaking.
        self.champion = np.zeros(self.record.shape, dtype=bool)
        ahead = self._teams_ahead(self.division)
        apart = len(ahead) + np.arange(len(ahead))[:, None]
        self.champion = self._break_ties(np.where(ahead == 0, 0, apart), self.division) == 0
        return self._break_ties(self._teams_ahead(self.conference), self.conference) + 1

    def hosts_finals(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """Whether `one` has home court: by record, then head-to-head, then record against the other conference."""
        each = np.arange(len(one))
        abroad = self._share_within(self.conference, outside=True)
        gaps = [
            self.record[one, each] - self.record[other, each],
            self.wins[one, other, each] - self.wins[other, one, each],
            abroad[one, each] - abroad[other, each],
            self.points[one, each] - self.points[other, each],
        ]
        return np.select([gap != 0 for gap in gaps], gaps) >= 0

    def _teams_ahead(self, pool: np.ndarray) -> np.ndarray:
        return np.array(
            [
                (self.record[pool == own] > self.record[team]).sum(axis=0)
                for team, own in enumerate(pool)
            ]
        )

    def _share_within(self, pool: np.ndarray, *, outside: bool = False) -> np.ndarray:
        rivals = (pool == pool[:, None]) != outside
        won = np.array(
            [self.wins[team, counted].sum(axis=0) for team, counted in enumerate(rivals)]
        )
        lost = np.array(
            [self.wins[counted, team].sum(axis=0) for team, counted in enumerate(rivals)]
        )
        return _share(won, lost)

    def _criteria(self, size: int) -> list[Criterion]:
        def among_tied(s: np.ndarray, tied: np.ndarray) -> np.ndarray:
            wins = self.wins[tied[:, :, None], tied[:, None, :], s[:, :, None]]
            return _share(wins.sum(axis=2), wins.sum(axis=1))

        def division_record(s: np.ndarray, tied: np.ndarray) -> np.ndarray:
            return self.in_division[tied, s] * (
                np.ptp(self.division[tied], axis=1, keepdims=True) == 0
            )

        def against_eligible(own: bool) -> Criterion:
            def share(s: np.ndarray, tied: np.ndarray) -> np.ndarray:
                counted = self.eligible.T[s] & (
                    (self.conference == self.conference[tied][..., None]) == own
                )
                won = self.wins[tied, :, s]
                lost = self.wins.transpose(1, 0, 2)[tied, :, s]
                return _share((won * counted).sum(axis=2), (lost * counted).sum(axis=2))

            return share

        def look_up(table: np.ndarray) -> Criterion:
            return lambda s, tied: table[tied, s].astype(float)

        first = (
            [among_tied, look_up(self.champion)]
            if size == 2
            else [look_up(self.champion), among_tied]
        )
        eligible = (
            [against_eligible(True), against_eligible(False)]
            if size == 2
            else [against_eligible(True)]
        )
        by_lot: Criterion = lambda s, tied: self.rng.permuted(tied, axis=1)  # noqa: E731
        return [
            *first,
            division_record,
            look_up(self.in_conference),
            *eligible,
            look_up(self.points),
            by_lot,
        ]

    def _break_ties(self, place: np.ndarray, pool: np.ndarray) -> np.ndarray:
        """Split each tie by the first criterion that separates anybody. What stays tied starts the list again."""
        n_teams = len(pool)
        seasons = np.arange(place.shape[1])
        while len(seasons):
            key = (pool[:, None] * 2 * n_teams + place[:, seasons]).T
            order = key.argsort(axis=1, kind="stable")
            starts = np.flatnonzero(np.diff(np.take_along_axis(key, order, axis=1), prepend=-1))
            sizes = np.diff(starts, append=key.size)
            for size in np.unique(sizes[sizes > 1]).tolist():
                at = starts[sizes == size][:, None]
                s = seasons[at // n_teams]
                tied = order.ravel()[at + np.arange(size)]
                for criterion in self._criteria(size):
                    values = criterion(s, tied)
                    behind = (values[:, None, :] > values[:, :, None]).sum(axis=2)
                    place[tied, s] += behind
                    level = ~behind.any(axis=1)
                    s = s[level]
                    tied = tied[level]
            seasons = np.unique(seasons[starts[sizes > 2] // n_teams])
        return place


def _share(won: np.ndarray, lost: np.ndarray) -> np.ndarray:
    return np.where(won + lost > 0, won / np.maximum(won + lost, 1), 0.5)
