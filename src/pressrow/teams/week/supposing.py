"""What if: the season odds under results, absences or moves that the writer supposes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from pydantic import ValidationError
from scipy import stats

from pressrow.errors import PressrowError
from pressrow.inference.streams import stream
from pressrow.league.games import SIDES
from pressrow.settings.teams import Absence, Move
from pressrow.teams.forecast.history import rows_of
from pressrow.teams.forecast.kalman import Filter
from pressrow.teams.forecast.model import find_team
from pressrow.teams.forecast.state import State
from pressrow.teams.season import bracket
from pressrow.teams.season.odds import Odds, season_odds
from pressrow.teams.week.outlook import Outlook, known_absences, known_adjustments, known_moves

Entries = Sequence[Mapping[str, Any] | str] | Mapping[str, Any]
MOST = 200  # of each kind of supposition
SEASON = timedelta(days=365)


@dataclass(frozen=True)
class _After(State):
    """A morning's beliefs, had these rows of the model's games gone these ways too."""

    rows: tuple[int, ...] = ()
    home_won: tuple[bool, ...] = ()

    @cached_property
    def _learned(self) -> tuple[Filter, np.ndarray]:
        """The filter, and the margins: each is what is expected of a game that its winner won."""
        margin = self.filter("margin")
        which = np.array(self.rows, dtype=int)
        traits = (
            self.traits[self.place(self.model.pairs[which].ravel())] if self.with_players else None
        )
        rows = rows_of(self.model.schedule, which, "margin", traits)
        margins = np.empty(len(which))
        for at, sign in enumerate(np.where(self.home_won, 1, -1)):
            game = replace(rows[at : at + 1], day=np.array([self.today]))
            mean, variance = margin.predict(game, self.today)
            lead = sign * mean[0] / variance[0] ** 0.5
            margins[at] = mean[0] + sign * variance[0] ** 0.5 * stats.norm.pdf(
                lead
            ) / stats.norm.cdf(lead)
            margin.observe(margin.design(game), margins[at : at + 1])
        return margin, margins

    @cached_property
    def margin(self) -> Filter:
        return self._learned[0]

    @cached_property
    def record(self) -> np.ndarray:
        record = super().record
        for row, won in zip(self.rows, self.home_won, strict=True):
            if not self.model.schedule.playoffs[row]:
                record[:, self.place(self.model.pairs[row])] += [[won, not won], [1, 1]]
        return record


def supposed_odds(
    outlook: Outlook, real: Odds, wins: Entries, absences: Entries, moves: Entries
) -> Odds | str:
    """docs/python.md gives the forms. The luck is that of the real odds."""
    as_of, settings = outlook.data.as_of, outlook.settings
    today = pd.Timestamp(as_of).date()
    away = _entries(
        Absence,
        "absences",
        absences,
        "end",
        {"start": today, "end": today + SEASON, "reason": "supposed"},
    )
    moved = _entries(Move, "moves", moves, "to", {"date": today})
    if (away or moved) and not outlook.state.with_players:
        raise PressrowError(
            "too few recent games have box scores to suppose an absence or a move.\nAdd them, or run `pressrow data`."
        )
    model = outlook.model
    if away or moved:
        entries = [*known_absences(settings, as_of), *away], [*known_moves(settings, as_of), *moved]
        try:
            model = outlook.plain.adjusted(known_adjustments(settings, as_of), *entries)
        except PressrowError as error:
            raise PressrowError(str(error).removeprefix("params: teams.")) from None
    games, results = _results(outlook, real, wins)
    state = outlook.state
    state = _After(
        model.on(games),
        state.teams,
        state.year,
        state.date,
        rows=tuple(results),
        home_won=tuple(results.values()),
    )
    margins = state._learned[1]
    games = games.copy()
    games.loc[list(results), ["home_score", "away_score"]] = 100 + np.outer(margins, [0.5, -0.5])
    season, rng = outlook.games.season.iloc[0], stream(settings.seed, "odds")
    data = replace(outlook.data, games=games)
    return season_odds(
        data, state, season, n=settings.teams.simulations, level=settings.level, rng=rng
    )


def _entries[Kind: (Absence, Move)](
    kind: type[Kind], name: str, given: Entries, second: str, usual: dict[str, date | str]
) -> list[Kind]:
    """From a list of players, a mapping from each to his `second` field, or entries as in params."""
    if isinstance(given, Mapping):
        given = (
            [given]
            if "player" in given
            else [{"player": player, second: value} for player, value in given.items()]
        )
    try:
        return [
            kind.model_validate(
                usual | (dict(one) if isinstance(one, Mapping) else {"player": one})
            )
            for one in _few(given, name)
        ]
    except ValidationError as error:
        fault = error.errors()[0]
        raise PressrowError(
            f"{name}: {' '.join(map(str, fault['loc']))} is wrong. {fault['msg']}.\ndocs/python.md has examples."
        ) from None


def _few(given: Sequence[Any], name: str) -> Sequence[Any]:
    given = [given] if isinstance(given, str) else given
    if len(given) > MOST:
        raise PressrowError(f"{name}: over the limit of {MOST}.\nSuppose fewer.")
    return given


def _results(outlook: Outlook, real: Odds, wins: Entries) -> tuple[pd.DataFrame, dict[int, bool]]:
    """The games, with those that the open series may need, and by row whether the hosts win."""
    state, games = outlook.state, outlook.model.games
    if len(series := bracket.open_series(real.bracket)):
        more = bracket.games_left(series)[[*SIDES, "stage"]].assign(
            neutral=real.neutral, overtimes=0
        )
        more = more.assign(date=outlook.data.as_of, season=outlook.games.season.iloc[0])
        games = pd.concat([games, more], ignore_index=True)
    if isinstance(wins, Mapping):
        if not all(isinstance(count, int) and 0 <= count <= MOST for count in wins.values()):
            raise PressrowError(
                f"wins: a team’s wins must be a whole number from 0 to {MOST}.\nCorrect it."
            )
        wins = [team for team, count in wins.items() for _ in range(count)]
    coming = games[games.home_score.isna() & (games.date >= outlook.data.as_of)].sort_values(
        "date", kind="stable"
    )
    results: dict[int, bool] = {}
    for win in _few(wins, "wins"):
        names = str(win).split(" over ", 1)
        try:
            keys = [
                find_team(name.strip(), state.teams.index, state.model.league, state.year, "wins")
                for name in names
            ]
        except PressrowError as error:
            raise PressrowError(str(error).removeprefix("params: ")) from None
        theirs = coming[coming[SIDES].isin(keys).sum(axis="columns") == len(keys)].drop(
            list(results), errors="ignore"
        )
        if theirs.empty or _is_over(games, results, theirs.iloc[0]):
            raise PressrowError(
                f'wins: no game is left for "{win}".\nSuppose fewer wins, or another opponent.'
            )
        results[theirs.index[0]] = theirs.home_franchise.iloc[0] == keys[0]
    return games, results


def _is_over(games: pd.DataFrame, results: dict[int, bool], game: pd.Series) -> bool:
    """Whether the results so far, real and supposed, have ended this game's series."""
    pair = games[
        (games.season == game.season)
        & (games.stage == "playoffs")
        & games[SIDES].isin(list(game[SIDES])).all(axis="columns")
    ]
    home_won = (
        (pair.home_score > pair.away_score)
        .where(pair.home_score.notna(), pair.index.map(results.get))
        .dropna()
    )
    winners = pair.home_franchise[home_won.index].where(home_won.astype(bool), pair.away_franchise)
    return game.stage == "playoffs" and winners.value_counts().max() >= 4
