"""What the referee report offers to the column. Each story is flat facts with a `kind` and a `size`."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from pressrow.inference.news import story_size
from pressrow.league.dataset import DAY, WEEK, Dataset, this_season
from pressrow.referees import gains
from pressrow.referees.models import latest_seasons
from pressrow.referees.verdict import Verdict
from pressrow.referees.week import Refit
from pressrow.referees.whistles import Whistles

Stories = Iterator[dict[str, Any]]
ONE_BASKET = 3
LAST_SECONDS = 15
CLEAR_SHIFT = 3.3  # standard errors; wide, since it is looked for every week
LEAST_GAMES = 60  # of a season, for a shift
STANDINGS_EVERY = 400  # games


def close_finishes(data: Dataset, games: pd.DataFrame, as_of: pd.Timestamp) -> Stories:
    """Games decided by one basket or in overtime, in which the wrong calls on balance helped the winner.

    A review is due the day after its game, so the week's reviews are those of games from eight days ago to two.
    """
    games = games[games.date.between(as_of - WEEK - DAY, as_of - 2 * DAY)].dropna(subset="home_score")
    close = games[((games.home_score - games.away_score).abs() <= ONE_BASKET) | (games.overtimes > 0)]
    calls = gains.wrong_calls(data, close).sort_values(["quarter", "seconds"], ascending=[True, False])
    for _, game in close.iterrows():
        winner, loser = gains.SIDES if game.home_score > game.away_score else gains.SIDES[::-1]
        net = game[f"{winner}_gained"] - game[f"{loser}_gained"]
        if net <= 0:
            continue
        last = calls[(calls.game_id == game.game_id) & (calls.gained == winner)].iloc[-1]
        # An overtime that was won going away was not decided at its end.
        if last.quarter > 4 and abs(game.home_score - game.away_score) > ONE_BASKET:
            continue
        stakes = (6 if game.stage in ("playoffs", "play_in") else 3) + (1 if last.seconds <= LAST_SECONDS else 0)
        yield {
            "kind": "call_finish",
            "size": story_size(chance=0.5 ** (net - 1), stakes=stakes),
            **{"winner": game[winner], "won": game[f"{winner}_score"], "gained": game[f"{winner}_gained"]},
            **{"loser": game[loser], "lost": game[f"{loser}_score"], "against": game[f"{loser}_gained"]},
            **last[["date", "overtimes", "quarter", "seconds", "call_type", "grade"]],
        }


def lopsided_accounts(games: pd.DataFrame, as_of: pd.Timestamp, level: float) -> Stories:
    """Teams whose season's net has gone beyond what coin tosses usually give, and further than in any week before."""
    season = this_season(games)
    now = gains.accounts(season, level)
    for _, team in now[now.unusual].iterrows():
        own = gains.by_side(season).query("franchise == @team.franchise").sort_values("date")
        earlier = (own.gained - own.lost).cumsum()[own.date < as_of - WEEK]
        if abs(team.net) > max(earlier.abs(), default=0):
            size = story_size(chance=min(team.p_value * len(now), 1), stakes=3)
            yield {"kind": "call_ledger", "size": size, "among": len(now), **team}


def shifts(data: Dataset, as_of: pd.Timestamp) -> Stories:
    """The league's rate of wrong calls, or of fouls, in the week when it first stands clear of last season's."""
    whistled = data.whistles[data.whistles.full_crew].groupby(["game_id", "season", "date", "minutes"], as_index=False)
    for kind, games, count, minutes in (
        ("call_errors", data.reports, "bad_calls", 1),
        ("call_fouls", whistled.fouls.sum(), "fouls", data.league.game_minutes),
    ):
        games = latest_seasons(games.assign(count=games[count]), 2)
        now = this_season(games)
        before = games.drop(now.index)
        if len(before) < LEAST_GAMES:
            continue
        # Seasons have a shape, so each is cut at the same number of days.
        mondays = pd.date_range(end=as_of, periods=60, freq=WEEK)
        pairs = [
            (now[now.date < day], before[before.date - before.date.min() < day - now.date.min()]) for day in mondays
        ]
        clear = [min(map(len, pair)) >= LEAST_GAMES and abs(_standard_gap(*pair)) > CLEAR_SHIFT for pair in pairs]
        if clear[-1] and not any(clear[:-1]):
            rate, last = (minutes * rows["count"].sum() / rows.minutes.sum() for rows in pairs[-1])
            size = story_size(chance=0.05, stakes=min(10 * abs(rate / last - 1), 3))
            yield {
                "kind": kind,
                "size": size,
                "rate": rate,
                "last": last,
                "games": len(now),
                "season": before.season.max(),
            }


def _standard_gap(*seasons: pd.DataFrame) -> float:
    rates = [games["count"].sum() / games.minutes.sum() for games in seasons]
    variances = [
        ((games["count"] - rate * games.minutes) ** 2).sum() / games.minutes.sum() ** 2
        for games, rate in zip(seasons, rates, strict=True)
    ]
    return (rates[0] - rates[1]) / np.sqrt(max(sum(variances), 1e-12))


def changed_verdict(verdict: Verdict | None, refit: Refit | None) -> Stories:
    if verdict and refit and verdict.distinguishable != refit.verdict.distinguishable:
        yield {"kind": "call_verdict", "size": story_size(stakes=6), "distinguishable": verdict.distinguishable}


def whistle_standings(whistles: Whistles, ranking: pd.DataFrame, verdict: Verdict, as_of: pd.Timestamp) -> Stories:
    """Who calls the most fouls and the fewest, each time that the season has gone another stretch of games."""
    dates = this_season(whistles.seats).groupby("game_id").date.first()
    if verdict.distinguishable and len(dates) // STANDINGS_EVERY > (dates < as_of - WEEK).sum() // STANDINGS_EVERY:
        ends = {"most": ranking.iloc[0], "fewest": ranking.iloc[-1]}
        yield {"kind": "call_whistles", "size": story_size(stakes=5), "games": len(dates), **ends}
