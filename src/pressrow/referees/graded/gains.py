"""Each team's account of wrong calls, and whether any team, or home teams, gain more than coin tosses would give."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from pressrow.inference import summaries
from pressrow.league.dataset import Dataset, this_season
from pressrow.league.games import played
from pressrow.league.rules import League, start_year
from pressrow.referees.counts import Counts, pool
from pressrow.referees.graded.comments import with_gained
from pressrow.referees.verdict import Verdict, decide, with_tiers
from pressrow.settings import Settings

SIDES = ["home", "away"]
LEAST_CALLS = 100  # with a known side, to ask the question at all


def reviewed_games(data: Dataset) -> pd.DataFrame:
    """Each review, with its franchises, the wrong calls that each side gained from, and this season's results."""
    reviews = data.reports
    calls = with_gained(data)
    for side in SIDES:
        named = list(zip(reviews[side].fillna(""), reviews.season, strict=True))
        keys = {
            (team, season): data.league.franchise(team, start_year(season))
            for team, season in set(named)
            if team
        }
        gained = calls.game_id[calls.gained == side].value_counts()
        reviews = reviews.assign(
            **{f"{side}_franchise": pd.Series(map(keys.get, named), reviews.index, "str")}
        )
        reviews[f"{side}_gained"] = reviews.game_id.map(gained).fillna(0).astype(int)
    key = ["date", "home_franchise", "away_franchise"]
    results = this_season(played(data.games)).dropna(subset=key).drop_duplicates(key, keep=False)
    reviews = reviews.merge(
        results[[*key, "stage", "home_score", "away_score", "overtimes", "neutral"]], how="left"
    )
    return reviews.assign(neutral=reviews.neutral.eq(True) | _at_one_site(reviews, data.league))


def _at_one_site(reviews: pd.DataFrame, league: League) -> pd.Series:
    starts = {
        season: league.calendar(start_year(season)).neutral_from for season in set(reviews.season)
    }
    return reviews.date >= pd.to_datetime(reviews.season.map(starts))


def wrong_calls(data: Dataset, games: pd.DataFrame) -> pd.DataFrame:
    """The calls of these `reviewed_games`, each with its game, the `seconds` left, and the `gainer` by name."""
    calls = games.drop(columns=["home_gained", "away_gained"]).merge(
        with_gained(data), on="game_id"
    )
    clock = calls.clock.str.extract(r"^(\d+):(\d\d(?:\.\d)?)$").astype(float)
    gainer = calls.home.where(calls.gained == "home", calls.away.where(calls.gained == "away"))
    return calls.assign(seconds=60 * clock[0] + clock[1], gainer=gainer)


def by_side(games: pd.DataFrame) -> pd.DataFrame:
    """Two rows for each of these `reviewed_games`: one for each team."""
    sides = []
    for side, other in (SIDES, SIDES[::-1]):
        names = {
            side: "team",
            f"{side}_franchise": "franchise",
            f"{side}_gained": "gained",
            f"{other}_gained": "lost",
        }
        sides.append(
            games[["date", "season", "neutral", *names]].rename(columns=names).assign(side=side)
        )
    return pd.concat(sides, ignore_index=True).dropna(subset="franchise")


def accounts(games: pd.DataFrame, level: float) -> pd.DataFrame:
    """By team: calls gained and lost, how far from even the `net` can be by chance, and the `p_value` of this one."""
    sums = {"gained": ("gained", "sum"), "lost": ("lost", "sum")}
    table = (
        by_side(games)
        .groupby("franchise")
        .agg(team=("team", "last"), reports=("team", "size"), **sums)
    )
    calls = table.gained + table.lost
    fewest = stats.binom.ppf(summaries.tails(level)[0], calls, 0.5)
    table["net"] = table.gained - table.lost
    table["by_chance"] = (calls - 2 * fewest).astype(int)
    table["unusual"] = table.net.abs() > table.by_chance
    table["p_value"] = np.minimum(
        2 * stats.binom.cdf(np.minimum(table.gained, table.lost), calls, 0.5), 1
    )
    # the chance of `unusual` for a fair coin
    table["false_alarm"] = 2 * stats.binom.cdf(fewest - 1, calls, 0.5)
    return table.reset_index().sort_values(["net", "team"], ascending=[False, True])


@dataclass(frozen=True)
class Lean:
    """Over every season. Shares are of the wrong calls that had a side."""

    fits: dict[str, Counts]
    home: Verdict  # its spread is the distance from an even share, to either side
    home_share: pd.Series
    teams: Verdict
    shares: pd.DataFrame  # by team


def lean(games: pd.DataFrame, settings: Settings) -> Lean | None:
    """None if there are too few calls."""
    rows = by_side(games).assign(
        counted=lambda rows: rows.gained, calls=lambda rows: rows.gained + rows.lost
    )
    hosts = rows[(rows.side == "home") & ~rows.neutral]
    if hosts.calls.sum() < LEAST_CALLS:
        return None
    question = settings.referees.gained
    # One play can be two wrong calls, so the noise is measured by game, and is never taken as less than a coin's.
    dispersion = max(((hosts.gained - hosts.lost) ** 2).sum() / hosts.calls.sum(), 1) / 2
    even = hosts.assign(expected=hosts.calls / 2).drop(columns="season")
    home = pool(even, "franchise", question, settings, dispersion=dispersion)
    share = home.fit["level"] / 2
    usual = np.select([rows.neutral, rows.side == "home"], [0.5, share.mean()], 1 - share.mean())
    rows = rows.assign(expected=rows.calls * usual).drop(columns="season")
    teams = pool(rows, "franchise", question, settings, dispersion=dispersion)
    shares = accounts(games, settings.level).join(teams.scaled("share", 0.5), on="franchise")
    home_share = summaries.intervals(pd.DataFrame(share), "share", level=settings.level).iloc[0]
    return Lean(
        {"home": home, "teams": teams},
        decide(np.abs(2 * share - 1), question.verdict, settings.level),
        pd.Series({**home_share, "gained": hosts.gained.sum(), "calls": hosts.calls.sum()}),
        teams.verdict(),
        with_tiers(shares, teams.verdict(), name="share", average=0.5, digits=3).sort_values(
            "share", ascending=False
        ),
    )
