"""The week's best single games, and how rare each is in all the box scores that we have."""

import numpy as np
import pandas as pd

from pressrow.league.rules import start_year
from pressrow.teams.people.lines import LINE, Lines

# The least of each that can make a night remarkable.
FEATS = {"points": 30, "rebounds": 18, "assists": 14, "threes_made": 8, "blocks": 6, "steals": 6}
STEP = 5  # an all-round line is compared at round numbers, as 30, 15 and 10
ALL_ROUND_TRIES = (
    4  # there are many such lines, so one counts as this many times commoner than it is
)
BEST = 10  # by game score; any rare night is added
RARE = 0.5  # the chance that a week has one
CAREER_GAMES = 40  # that a career high must beat
CAREER_MARGIN = 5  # seasons of box scores before his first, to be sure that it was
COLUMNS = [
    "date",
    "player",
    "team",
    *LINE,
    "score",
    "threes_made",
    "blocks",
    "steals",
    "shots",
    "shots_made",
    "minutes",
]
COLUMNS += ["won", "stage", "franchise", "opponent_franchise", "game_id"]
RARITY = [
    "feat",
    "chance",
    "others",
    "this_season",
    "since_date",
    "since_player",
    "since_value",
    "career_high",
]


def nights(lines: Lines) -> pd.DataFrame:
    """Best game score first. `feat` is what is rarest in each: one of FEATS, or `all_round`.

    `others` counts the other games with as much, `this_season` those of this season, and `chance` is that of a week
    having one. `since_` describes the last of them, if none came later.
    `career_high` is the mark that his points beat, if they did.
    """
    week = lines.week
    rounded = week[LINE] // STEP * STEP
    remarkable = (week[list(FEATS)] >= pd.Series(FEATS)).any(axis="columns") | (rounded >= 10).all(
        axis="columns"
    )
    best = week.index.isin(week.nlargest(BEST, "score").index)
    everyone = lines.all
    pool = everyone[
        (everyone[list(FEATS)] >= pd.Series(FEATS)).any(axis="columns")
        | (everyone[LINE] >= 10).all(axis="columns")
    ]
    chosen = week[remarkable | best]
    counts = {name: pool[name].to_numpy() for name in FEATS}
    found = [_rarity(night, pool, counts, lines) for night in chosen.itertuples()]
    table = chosen[[*COLUMNS, "player_id"]].join(pd.DataFrame(found, chosen.index, RARITY))
    table = table[table.index.isin(week.index[best]) | (table.chance < RARE) | (table.points >= 40)]
    table["career_high"] = [_career_high(night, lines) for night in table.itertuples()]
    return table.drop(columns="player_id").sort_values(
        ["score", "points"], ascending=False, kind="stable"
    )


def _rarity(
    night: pd.Series, pool: pd.DataFrame, counts: dict[str, np.ndarray], lines: Lines
) -> dict[str, object]:
    as_good = {
        name: counts[name] >= getattr(night, name)
        for name, least in FEATS.items()
        if getattr(night, name) >= least
    }
    marks = {name: getattr(night, name) // STEP * STEP for name in LINE}
    if min(marks.values()) >= 10:
        as_good["all_round"] = np.all(
            [counts[name] >= mark for name, mark in marks.items()], axis=0
        )
    if not as_good:
        return {"chance": 1.0}
    times = {
        name: rows.sum() * (ALL_ROUND_TRIES if name == "all_round" else 1)
        for name, rows in as_good.items()
    }
    feat = min(times, key=times.__getitem__)
    others = pool[as_good[feat] & (pool.index != night.Index)]
    found = {
        "feat": feat,
        "chance": 1 - np.exp(-times[feat] / lines.weeks),
        "others": len(others),
        "this_season": (others.season == night.season).sum(),
    }
    if others.empty:
        return found
    latest = others.iloc[-1]
    if latest.date >= night.date:
        return found
    return found | {
        "since_date": latest.date,
        "since_player": latest.player,
        "since_value": latest.get(feat),
    }


def _career_high(night: pd.Series, lines: Lines) -> float:
    """Only where the data hold every game that he can have played."""
    career = lines.all[lines.all.player_id.to_numpy() == night.player_id]
    years = set(map(start_year, lines.seasons))
    needed = range(
        start_year(career.season.iloc[0]) - CAREER_MARGIN, start_year(career.season.iloc[-1]) + 1
    )
    best = career.points[career.date < night.date].max()
    if (
        len(career) > CAREER_GAMES
        and best < night.points == career.points.max()
        and years.issuperset(needed)
        and lines.is_whole(career)
    ):
        return float(best)
    return np.nan


def among_all(night: pd.Series, lines: Lines) -> pd.DataFrame:
    """The games to set a night beside, as `games` for each `value` of its feat.

    For an all-round line, they are the triple-doubles with as many points, by `rebounds` and `assists`.
    """
    everyone = lines.all
    if night.feat == "all_round":
        alike = everyone[
            (everyone[LINE] >= [night.points // STEP * STEP, 10, 10]).all(axis="columns")
        ]
        return alike.groupby(["rebounds", "assists"]).size().reset_index(name="games")
    counts = everyone[night.feat]
    least = min(night[night.feat] - 3, 0.8 * night[night.feat])
    return (
        counts[counts >= least]
        .value_counts()
        .sort_index()
        .rename_axis("value")
        .reset_index(name="games")
    )
