"""One season as it stands: what has been won, and what is left to play."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pressrow.league.games import played
from pressrow.league.rules import League
from pressrow.teams.forecast.futures import Remainder
from pressrow.teams.forecast.state import State
from pressrow.teams.pairs import day_numbers, wins_between


@dataclass(frozen=True)
class SoFar:
    """One season as it stands. Arrays are by team, in the order of the state's teams."""

    results: pd.DataFrame  # of the regular season
    wins: np.ndarray  # [i, j]: team i's wins over j, as are the next two
    play_in_wins: np.ndarray
    playoff_wins: np.ndarray
    fixtures: np.ndarray  # rows of the model's games
    unscheduled: np.ndarray
    left: np.ndarray  # games to come, scheduled or not
    conference: np.ndarray
    division: np.ndarray
    play_in: bool
    neutral: bool
    last_day: int

    @property
    def won(self) -> np.ndarray:
        return self.wins.sum(axis=1).astype(int)

    @property
    def lost(self) -> np.ndarray:
        return self.wins.sum(axis=0).astype(int)

    @property
    def remainder(self) -> Remainder:
        return Remainder(self.fixtures, self.last_day)


def so_far(games: pd.DataFrame, state: State, league: League) -> SoFar:
    year = state.year
    teams = state.teams.index
    calendar = league.calendar(year)
    regular = games[games.stage == "regular"]
    play_in = year >= league.play_in_from
    wins = {
        stage: wins_between(played(games[games.stage == stage]), teams)
        for stage in ("regular", "play_in", "playoffs")
    }
    cut_short = calendar.cut_short is not None and state.date.date() >= calendar.cut_short
    unplayed = regular[regular.home_score.isna()]
    room = (league.season_length(year) or 0) - (wins["regular"] + wins["regular"].T).sum(
        axis=1
    ).astype(int)
    if wins["play_in"].any() or wins["playoffs"].any():
        room[:] = 0
    fixtures = _fixtures(unplayed if room.max() > 0 or cut_short else unplayed[:0], state, room)
    listed = np.bincount(state.place(state.model.pairs[fixtures]).ravel(), minlength=len(teams))
    return SoFar(
        results=played(regular),
        wins=wins["regular"],
        play_in_wins=wins["play_in"] * play_in,  # 2020's one-off game changed no seed
        playoff_wins=wins["playoffs"],
        fixtures=fixtures,
        unscheduled=np.maximum(room - listed, 0),
        left=np.maximum(room, listed),
        conference=np.unique([league.teams[key].conference for key in teams], return_inverse=True)[
            1
        ],
        division=np.unique([league.teams[key].division for key in teams], return_inverse=True)[1],
        play_in=play_in,
        neutral=cut_short and calendar.neutral_from is not None,
        last_day=int(day_numbers(regular.date.max())),
    )


def _fixtures(unplayed: pd.DataFrame, state: State, room: np.ndarray) -> np.ndarray:
    """The model's rows for games to come. A postponed game stays only if it has not been listed anew."""
    model = state.model
    room = room.copy()
    kept = []
    rows = np.flatnonzero(
        model.games.game_id.isin(unplayed.game_id) & model.games.season.isin(unplayed.season)
    )
    for row in rows[::-1]:
        pair = state.place(model.pairs[row])
        if model.day[row] >= state.today or room[pair].min() > 0:
            room[pair] -= 1
            kept.append(row)
    return np.array(kept[::-1], dtype=int)
