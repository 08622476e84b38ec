"""What a trade or an absence does: today's odds, beside those that there would be without it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from pressrow.inference.streams import stream
from pressrow.teams.forecast.lineups import Written
from pressrow.teams.forecast.rosters import NO_TEAM
from pressrow.teams.pairs import DAYS
from pressrow.teams.season.odds import Odds
from pressrow.teams.season.simulation import GOALS
from pressrow.teams.week.outlook import Outlook
from pressrow.teams.week.replay import Replay


@dataclass(frozen=True)
class Effects:
    """Each result is by franchise: each of GOALS if there are odds, each also `_otherwise`, and the `points`
    a game that the team has gained at full strength. Players are given by their index in `Outlook.players`."""

    outlook: Outlook
    odds: Odds | str
    n: int
    _found: dict[object, pd.DataFrame] = field(default_factory=dict)

    @cached_property
    def _replay(self) -> tuple[Replay, np.ndarray]:
        outlook, state = self.outlook, self.outlook.state
        replay = Replay(
            state,
            outlook.games,
            outlook.data.as_of,
            self.n,
            stream(outlook.settings.seed, "effects"),
            GOALS,
        )
        return replay, replay.start(
            state.season_points(state.expected(replay.occasions), replay.occasions)
        )

    def of_moves(self, moves: pd.DataFrame) -> pd.DataFrame:
        """Had these players stayed with their `former` teams."""
        state = self.outlook.state
        former = state.model.teams.get_indexer(moves.former)
        back = tuple(
            (player, team if team >= 0 else NO_TEAM, state.today)
            for player, team in zip(moves.index, former, strict=True)
        )
        return self._otherwise(Written(moves=back), [*moves.franchise, *moves.former.dropna()])

    def of_absence(self, player: int) -> pd.DataFrame:
        """Were he fit."""
        return self._otherwise(Written(fit=(player,)), self._team_of(player))

    def of_return(self, player: int) -> pd.DataFrame:
        """Were he out for the season."""
        away = (player, self.outlook.state.today, DAYS - 1)
        return self._otherwise(Written(absences=(away,)), self._team_of(player))

    def _team_of(self, player: int) -> list[str]:
        assert self.outlook.players is not None
        return [self.outlook.players.franchise[player]]

    def _otherwise(self, supposed: Written, teams: Sequence[str]) -> pd.DataFrame:
        key = supposed.absences, supposed.moves, supposed.fit
        if key not in self._found:
            self._found[key] = self._replayed(supposed, teams)
        return self._found[key]

    def _replayed(self, supposed: Written, teams: Sequence[str]) -> pd.DataFrame:
        state = self.outlook.state
        model = copy(state.model)
        written = model.written
        absences = (
            tuple(one for one in written.absences if one[0] not in supposed.fit) + supposed.absences
        )
        model.written = Written(absences, written.moves + supposed.moves, supposed.fit)
        other = replace(state, model=model)
        gained = state.summary(0.5).full_strength - other.summary(0.5).full_strength
        table = pd.DataFrame({"team": state.teams, "points": gained})
        ours = np.flatnonzero(table.index.isin(teams))
        if isinstance(self.odds, Odds):
            replay, now = self._replay
            occasions = replay.occasions
            otherwise = replay.knowing(
                ours, other.season_points(other.expected(occasions), occasions)
            )
            for measure, change in zip(GOALS, otherwise - now, strict=True):
                table[measure] = chance = self.odds.table[measure][table.index]
                edge = 0.5 / self.n
                table[f"{measure}_otherwise"] = (
                    (chance + change).clip(edge, 1 - edge).mask(chance.isin([0, 1]), chance)
                )
        return table.iloc[ours].rename_axis("franchise")
