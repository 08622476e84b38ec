"""The play-in and the bracket, for many seasons at once. Games already played keep their results."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

HIGHER_SEED_HOSTS = (True, True, False, False, True, False, True)  # 2-2-1-1-1
FIRST_ROUND = (1, 8, 4, 5, 3, 6, 2, 7)
ROUNDS = ("first_round", "second_round", "conference_finals", "finals")
Game = Callable[[np.ndarray, np.ndarray], np.ndarray]  # home and away teams -> home margins
HomeCourt = Callable[[np.ndarray, np.ndarray], np.ndarray]  # two teams -> whether the first has it


@dataclass(frozen=True)
class Contest:
    """A series or play-in game in every season. Shapes are (2, seasons), with the sides in bracket order."""

    round: str
    teams: np.ndarray
    seeds: np.ndarray
    known: np.ndarray  # (2,): whether real results have filled this place in the bracket
    home_court: np.ndarray
    real_wins: np.ndarray
    wins_next: np.ndarray  # the first game that has not really been played
    wins: np.ndarray  # the final score


def without_hosts(play: Game, rng: np.random.Generator) -> Game:
    """A neutral floor: a coin gives the home edge to one side or the other."""
    return lambda home, away: np.where(
        rng.random(len(home)) < 0.5, play(home, away), -play(away, home)
    )


def play_series(
    play: Game,
    higher: np.ndarray,
    lower: np.ndarray,
    so_far: np.ndarray,
    hosts: tuple[bool, ...] = HIGHER_SEED_HOSTS,
) -> tuple[np.ndarray, np.ndarray]:
    """From the score `so_far` (2, seasons): the final score, and who won the next game. The higher seed is first."""
    score = so_far.astype(int)
    done = score.sum(axis=0)
    wins_next = np.zeros(score.shape, dtype=bool)
    for number, at_home in enumerate(hosts):
        won = play(higher, lower) > 0 if at_home else play(lower, higher) < 0
        result = np.array([won, ~won]) & (number >= done) & (score.max(axis=0) <= len(hosts) // 2)
        wins_next |= result & (number == done)
        score += result
    return score, wins_next


class Postseason:
    """`play_in_wins` and `playoff_wins` are real results so far: [i, j] counts team i's wins over j."""

    def __init__(
        self, seeds: np.ndarray, play: Game, play_in_wins: np.ndarray, playoff_wins: np.ndarray
    ) -> None:
        self.seeds = seeds.copy()
        self.play = play
        self.play_in_wins = play_in_wins
        self.playoff_wins = playoff_wins
        self.each = np.arange(seeds.shape[1])
        self.contests: list[Contest] = []
        # teams in a contest that is not really over
        self._undecided = np.zeros(len(seeds), dtype=bool)

    def agrees_with_results(self) -> np.ndarray:
        """In which seasons the bracket held every game that has really been played."""
        used = np.sum([contest.real_wins.sum(axis=0) for contest in self.contests], axis=0)
        return used == self.play_in_wins.sum() + self.playoff_wins.sum()

    def field(self, teams: np.ndarray, *, play_in: bool) -> list[np.ndarray]:
        """A conference's eight playoff teams, in bracket order."""
        seeded = dict(enumerate(teams[self.seeds[teams].argsort(axis=0)], start=1))
        if play_in:
            seeded[7], runner_up = self._contest("play_in", seeded[7], seeded[8], self.by_seed)
            survivor, _ = self._contest("play_in", seeded[9], seeded[10], self.by_seed)
            seeded[8], _ = self._contest("play_in", runner_up, survivor, self.by_seed)
            for seed in (7, 8):
                self.seeds[seeded[seed], self.each] = seed
        return [seeded[seed] for seed in FIRST_ROUND]

    def round(self, name: str, teams: list[np.ndarray], home_court: HomeCourt) -> list[np.ndarray]:
        """The winners of best-of-sevens between neighbours."""
        return [
            self._contest(name, *pair, home_court)[0]
            for pair in zip(teams[::2], teams[1::2], strict=True)
        ]

    def by_seed(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        return self.seeds[one, self.each] < self.seeds[other, self.each]

    def _contest(
        self, name: str, one: np.ndarray, other: np.ndarray, home_court: HomeCourt
    ) -> tuple[np.ndarray, np.ndarray]:
        """Winner and loser."""
        real = self.play_in_wins if name == "play_in" else self.playoff_wins
        hosts = (True,) if name == "play_in" else HIGHER_SEED_HOSTS
        teams = np.array([one, other])
        first = home_court(one, other)

        def turned(sides: np.ndarray) -> np.ndarray:  # between bracket order and home court first
            return np.where(first, sides, sides[::-1])

        so_far = real[teams, teams[::-1]].astype(int)
        higher, lower = turned(teams)
        score, wins_next = map(turned, play_series(self.play, higher, lower, turned(so_far), hosts))
        known = ~self._undecided[teams].any(axis=1)
        self._undecided[teams[:, (score != so_far).any(axis=0)]] = True
        seeds = self.seeds[teams, self.each]
        self.contests.append(
            Contest(name, teams, seeds, known, np.array([first, ~first]), so_far, wins_next, score)
        )
        through = score[0] > score[1]
        return np.where(through, one, other), np.where(through, other, one)
