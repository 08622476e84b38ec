"""A side is one team's lines of one game, in one file. Each is tied to its game, and is used or given a `fault`."""

import numpy as np
import pandas as pd

from pressrow.ingest.context import Context, find_games
from pressrow.league.dataset import DAY
from pressrow.league.games import played
from pressrow.league.rules import League

PLAYERS = 5
SLACK_MINUTES = 8  # in a side's total, where each player's are rounded
USUAL_LENGTHS = [40, 48]
NEVER_NONE = ["rebounds", "assists", "shots"]  # by a whole side


def tied(heads: pd.DataFrame, points: pd.Series, context: Context) -> pd.DataFrame:
    """Each side's game, if it is from before the cut, and the `score` that it should add up to.

    A file that keeps UTC dates puts an evening game on the next day, which the score gives away.
    """
    games = played(context.games)
    own, before = (_games(heads.assign(date=heads.date - lag), games) for lag in (0 * DAY, DAY))
    points = points.reindex(heads.index)
    fits, fits_before = own.score == points, (before.score == points) & ~before.by_id
    mostly_late = (fits_before.astype(int) - fits).groupby(heads.file).transform("sum") > 0
    late = fits_before & (~fits | mostly_late)
    found = own.mask(late, before, axis=0)
    sides = heads[["file", "game", "team"]].assign(
        franchise=heads.team_franchise,
        game_id=found.game_id,
        date=found.date.fillna(find_games(heads, context.games, "team_franchise").date).fillna(
            heads.date
        ),
        season=found.season.fillna(heads.season),
        score=found.score,
        late=late,
    )
    return context.past(_with_strangers(sides, games))


def _games(heads: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    found = find_games(heads, games, "team_franchise")
    score = found.home_score.where(found.home_franchise == heads.team_franchise)
    return found.assign(
        score=score.fillna(found.away_score.where(found.away_franchise == heads.team_franchise))
    )


def _with_strangers(sides: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """A side with no id, whose team we do not know, joins a game of its file and day that lacks a side."""
    day = ["file", "date"]
    lost = sides.game_id.isna()
    stranger = lost & (
        sides.franchise.isna() | ~sides.franchise.isin(games.filter(like="franchise").stack())
    )
    halves = sides[~lost].drop_duplicates(["file", "game_id"], keep=False)
    halves = halves.set_index([*day, halves.groupby(day).cumcount()]).game_id
    wanted = (
        sides[stranger]
        .set_index([*day, sides[stranger].groupby(day, dropna=False).cumcount()])
        .index
    )
    joined = halves.reindex(wanted).set_axis(sides.index[stranger])
    return sides.assign(
        game_id=sides.game_id.fillna(joined), stranger=sides.franchise.isna() | stranger
    )


def judged(
    sides: pd.DataFrame, rows: pd.DataFrame, side: pd.Series, league: League
) -> pd.DataFrame:
    """Adds each side's first `fault` and `which` thing it is about. `side` gives each of `rows` its side."""
    by_side = rows.groupby(side)
    sums = by_side[["points", "minutes", *NEVER_NONE]].sum().reindex(sides.index, fill_value=0)
    overtimes, timely = _length(sums.minutes, by_side.minutes.max().reindex(sides.index), league)
    none = (sums[NEVER_NONE] == 0) & (sums[["points"]] > 0).to_numpy()
    twice = pd.DataFrame({"side": side, "who": rows.who}).duplicated() & rows.played

    def first(names: pd.Series) -> pd.Series:
        return names.groupby(side[names.index]).first().reindex(sides.index).astype("str")

    def flagged(faulty: pd.Series) -> pd.Series:
        return pd.Series("", sides.index, "str").where(faulty)

    faults = {
        "unknown_team": ('"' + sides.team + '"').where(sides.stranger),
        "wrong_team": sides.team.where(sides.score.isna()),
        "blank_count": first(rows.blank.dropna()).fillna(
            none.idxmax(axis="columns").where(none.any(axis="columns"))
        ),
        "impossible_line": first(rows.player[rows.impossible]),
        "listed_twice": first(rows.player[twice]),
        "does_not_add_up": flagged(sums.points != sides.score),
        "no_minutes": flagged(sums.minutes == 0),
        "wrong_minutes": flagged(~timely),
    }
    sides = sides.assign(
        fault=pd.Series(dtype="str"), which=pd.Series(dtype="str"), overtimes=overtimes
    )
    for code, which in faults.items():
        sides = blame(sides, code, which)
    return sides.assign(adds_up=(sums.points == sides.score) & timely)


def blame(sides: pd.DataFrame, code: str, which: pd.Series) -> pd.DataFrame:
    """Give this fault to the sides that `which` has a text for, unless they have one already."""
    new = sides.fault.isna() & which.reindex(sides.index).notna()
    return sides.assign(
        fault=sides.fault.mask(new, code), which=sides.which.mask(new, which.where(which != ""))
    )


def _length(minutes: pd.Series, longest: pd.Series, league: League) -> tuple[pd.Series, pd.Series]:
    """The overtimes that each side's minutes show, and whether they make a whole game. Results may omit overtimes."""
    lengths = np.array([league.game_minutes, *([] if league.teams else USUAL_LENGTHS)])
    length = lengths[np.abs(PLAYERS * lengths - minutes[minutes > 0].quantile(0.25)).argmin()]
    overtimes = ((minutes / PLAYERS - length) / league.overtime_minutes).round().clip(lower=0)
    whole = length + league.overtime_minutes * overtimes
    return overtimes, ((minutes - PLAYERS * whole).abs() <= SLACK_MINUTES) & (longest <= whole + 1)
