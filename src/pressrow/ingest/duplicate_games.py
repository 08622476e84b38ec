"""Rows that are one game become one row, and rows that contradict each other are an error that names both."""

import numpy as np
import pandas as pd

from pressrow.ingest.cells import refuse_twins
from pressrow.ingest.context import Context
from pressrow.ingest.ledger import Ledger
from pressrow.league.games import SIDES, played

POOLED = dict.fromkeys(["game_id", "stage", "phase", "notes"], "first") | {
    "overtimes": "max",
    "neutral": "max",
}
GAME = "{away} at {home} on {date:%Y-%m-%d}"
RESULT = GAME + ", {away_score:.0f} to {home_score:.0f}"


def once_each(games: pd.DataFrame, context: Context) -> pd.DataFrame:
    """One game is the same `pair` of teams on the same day, or under the same id."""
    ledger = context.ledger
    home_first = games.home_score * 1000 + games.away_score
    away_first = games.away_score * 1000 + games.home_score
    result = home_first.where(games.home_franchise < games.away_franchise, away_first)
    games = games.assign(result=result, game_of_day=0)
    # Two undated rows of one file may be two games with the same score.
    if games.date.isna().all():
        games = ledger.leave_out(games, games.called_off, "games", "called_off")
        games["copy"] = games.groupby(["file", "pair", "result"], dropna=False).cumcount()
        return ledger.leave_out(
            games, games.duplicated(["pair", "result", "copy"]), "games", "duplicate"
        )
    # The league's own ids mean one game in any file. Other ids may be no more than a file's row numbers.
    games["scope"] = games.file.where(games.id_stage.isna(), "")
    refuse_twins(games, ["scope", "season", "game_id"], "pair", GAME, "under the same id")
    if context.league.doubleheaders:
        distinct = (
            games.groupby(["file", "date", "pair", "result"])
            .game_id.transform("first")
            .fillna(games.game_id)
        )
        ids = pd.Series(pd.factorize(distinct)[0], games.index)
        games["game_of_day"] = ids.groupby([games.file, games.date, games.pair]).rank("dense") - 1
    games = _best_first(games)
    games = ledger.leave_out(games, _rescheduled(games), "games", "rescheduled")
    games = _merge_on(games, ["date", "pair", "game_of_day"], ledger)
    games = ledger.leave_out(games, games.called_off, "games", "called_off")
    games = _merge_on(games, ["game_id", "season", "pair"], ledger)
    games = ledger.leave_out(games, _a_day_late(played(games)), "games", "duplicate_a_day_late")
    if not context.league.doubleheaders:
        results = played(games)
        sides = pd.concat([results.assign(team=results[side]) for side in SIDES])
        refuse_twins(sides, ["date", "team"], "pair", RESULT, "on the same day")
    return games


def _best_first(games: pd.DataFrame) -> pd.DataFrame:
    """Results, those with the league's ids first; then word that a game is off; then the fixtures of fresher files.

    A file is fresher if its results go further, or else if it begins later.
    """
    unplayed = games.result.isna()
    heard = games.date.mask(unplayed, games.date.min() - pd.Timedelta(days=1))
    by_file = games.assign(heard=heard).groupby(["file", "season"])
    fresh = games.groupby(
        [by_file.heard.transform("max"), by_file.date.transform("min"), "file"]
    ).ngroup()
    order = np.lexsort(
        (-fresh.where(unplayed, 0), games.id_stage.isna() & ~unplayed, ~games.called_off, unplayed)
    )
    return games.assign(fresh=fresh).iloc[order]


def _rescheduled(games: pd.DataFrame) -> pd.Series:
    """Fixtures that a fresher file, which covers their dates, has on another day."""
    key = ["season", *SIDES]
    rows = games[[*key, "date", "fresh"]].assign(to_play=games.result.isna() & ~games.called_off)
    rows["begins"] = rows.groupby("fresh").date.transform("min")
    rows["ends"] = rows.groupby("fresh").date.transform("max")
    rows = (
        rows[rows.to_play.groupby(rows.season).transform("any")]
        .drop_duplicates()
        .reset_index(names="row")
    )
    both = rows.merge(rows, on=key, suffixes=("", "_new"))
    both = both[both.fresh < both.fresh_new].assign(
        apart=lambda both: (both.date_new - both.date).dt.days.abs()
    )
    # Two teams meet more than once, so a row counts as moved only if the other file has no row on its day.
    gone = both.groupby(["row", "fresh_new"]).apart.transform("min") > 0
    added = both.groupby(["row_new", "fresh"]).apart.transform("min") > 0
    moves = both[
        both.to_play & gone & added & (both.date_new >= both.begins) & (both.date <= both.ends_new)
    ]
    nearest = moves.sort_values("apart", kind="stable").drop_duplicates(["row_new", "fresh"])
    return pd.Series(True, nearest.row.unique())


def _a_day_late(results: pd.DataFrame) -> pd.Series:
    """A file that keeps UTC dates puts an evening game on the next day."""
    rows = results[["pair", "result", "date", "file"]].sort_values(["pair", "result", "date"])
    before = rows.shift()
    same = (rows.pair == before.pair) & (rows.result == before.result) & (rows.file != before.file)
    return same & ((rows.date - before.date).dt.days == 1)


def _merge_on(games: pd.DataFrame, key: list[str], ledger: Ledger) -> pd.DataFrame:
    twins = games[games.duplicated(key, keep=False)].dropna(subset=key)
    if twins.empty:
        return games
    pooled = {
        name: twins.groupby(key, sort=False)[name].transform(how) for name, how in POOLED.items()
    }
    games = games.copy()
    games.loc[twins.index, list(pooled)] = pd.DataFrame(pooled)
    refuse_twins(played(twins), key, "result", RESULT, "for the same game")
    refuse_twins(
        played(twins[~pooled["neutral"]]),
        key,
        "home_franchise",
        RESULT,
        "with the other team at home",
    )
    return ledger.leave_out(games, twins.duplicated(key), "games", "duplicate")
