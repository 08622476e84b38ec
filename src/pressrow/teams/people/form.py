"""Players over many games: runs, and real steps up or down."""

import numpy as np
import pandas as pd
from scipy import stats

from pressrow.league.dataset import WEEK
from pressrow.teams.people.lines import LINE, Lines

# The shortest run of each kind that is listed, and the lengths that are news again.
RUNS = {"points_20": 20, "points_30": 5, "points_40": 3, "triple_double": 3}
RUN_COLUMNS = [
    "player",
    "team",
    "franchise",
    "run",
    "length",
    "length_before",
    "began",
    *LINE,
    "others",
    "chance",
]
RECENT_GAMES = 10
EARLIER_GAMES = 60
FEWEST_EARLIER = 30
LEAST_STEP = 5  # in game score
LEAST_SCORE = 12  # before or after; a smaller role is no news


def runs(lines: Lines) -> pd.DataFrame:
    """The regular-season runs that grew last week and are alive, rarest first. A game that he missed breaks none.

    `others` counts the other runs as long in all seasons, and `chance` is that of a week seeing one get this far.
    """
    games = lines.data.games
    regular = lines.all.game_id.isin(games.game_id[games.stage == "regular"]).to_numpy()
    player, season = lines.all.player_id.to_numpy(), pd.factorize(lines.all.season)[0]
    order = np.flatnonzero(regular)[player[regular].argsort(kind="stable")]
    new = (np.diff(player[order], prepend=-1) != 0) | (np.diff(season[order], prepend=-1) != 0)
    latest = np.roll(new, -1) & lines.all.index[order].isin(lines.week.index)
    points = lines.all.points.to_numpy()[order]
    tens = (lines.all[[*LINE, "steals", "blocks"]].to_numpy() >= 10).sum(axis=1)[order]
    found = []
    for name, shortest in RUNS.items():
        met = tens >= 3 if name == "triple_double" else points >= int(name.removeprefix("points_"))
        number = np.cumsum(new | ~met)
        lengths = np.bincount(number, met)
        for end in np.flatnonzero(latest & met & (lengths[number] >= shortest)):
            length = int(lengths[number[end]])
            own = lines.season.loc[lines.all.index[order[end - length + 1 : end + 1]]]
            as_long = (lengths >= length).sum()
            if lines.is_whole(own):
                facts = {
                    "run": name,
                    "length": length,
                    "length_before": (~own.this_week).sum(),
                    "began": own.date.iloc[0],
                }
                facts |= {"others": as_long - 1, "chance": 1 - np.exp(-as_long / lines.weeks)}
                found.append({**own.iloc[-1], **own[LINE].mean(), **facts})
    return pd.DataFrame(found, columns=RUN_COLUMNS).sort_values("chance", kind="stable")


def steps(lines: Lines, level: float) -> pd.DataFrame:
    """Players whose last ten games differ from the sixty before by more than luck would give anyone, largest first.

    Columns that end in `_before` are of the earlier games. A step is `new` unless it was there a week ago.
    """
    recent_seasons = lines.all[lines.all.season.isin(lines.seasons[-2:])]
    now, then = (
        _steps(recent_seasons[recent_seasons.date < day], lines.data.games.season.max(), level)
        for day in (lines.data.as_of, lines.data.as_of - WEEK)
    )
    who = lines.week.drop_duplicates("player_id", keep="last").set_index("player_id")[
        ["player", "team", "franchise"]
    ]
    table = who.join(now.assign(new=~now.index.isin(then.index)), how="inner")
    return table.sort_values("p_value", kind="stable").reset_index(drop=True)


def _steps(rows: pd.DataFrame, season: str, level: float) -> pd.DataFrame:
    ago = rows.groupby("player_id").cumcount(ascending=False)
    spells = (
        rows[(ago < RECENT_GAMES) & (rows.season == season)],
        rows[ago.between(RECENT_GAMES, RECENT_GAMES + EARLIER_GAMES - 1)],
    )
    columns = {name: (name, "mean") for name in [*LINE, "minutes", "score"]}
    recent, earlier = (
        one.groupby("player_id").agg(**columns, sd=("score", "std"), games=("score", "size"))
        for one in spells
    )
    table = recent.join(earlier, how="inner", suffixes=("", "_before"))
    table = table[(table.games == RECENT_GAMES) & (table.games_before >= FEWEST_EARLIER)].astype(
        float
    )
    test = stats.ttest_ind_from_stats(
        *(table[name + when] for when in ("", "_before") for name in ("score", "sd", "games"))
    )
    table["p_value"] = np.minimum(test.pvalue * len(table), 1)  # allowing for the number of players
    large = (table.score - table.score_before).abs() >= LEAST_STEP
    large &= table[["score", "score_before"]].max(axis="columns") >= LEAST_SCORE
    return table[large & (table.p_value < 1 - level)].drop(columns=["sd", "sd_before"])
