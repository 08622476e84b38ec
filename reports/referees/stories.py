"""What the referee report offers to the column."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pressrow.inference.news import story_size
from pressrow.league.dataset import DAY, WEEK, Dataset, this_season
from pressrow.page.story import Story
from pressrow.referees.graded import gains
from pressrow.referees.graded.models import latest_seasons
from pressrow.referees.graded.week import Refit
from pressrow.referees.verdict import Verdict
from pressrow.referees.whistles.rates import Whistles

Stories = Iterator[Story]
ONE_BASKET = 3
LAST_SECONDS = 15
CLEAR_SHIFT = 3.3  # standard errors; wide, since it is looked for every week
SURPRISE = 0.05  # the chance that some team is as far from even
LEAST_GAMES = 60  # of a season, for a shift
STANDINGS_EVERY = 400  # games


def close_finishes(data: Dataset, games: pd.DataFrame, as_of: pd.Timestamp) -> Stories:
    """Games decided by one basket or in overtime, in which the wrong calls on balance helped the winner.

    A review is due the day after its game, so the week's reviews are those of games from eight days ago to two.
    """
    games = games[games.date.between(as_of - WEEK - DAY, as_of - 2 * DAY)].dropna(
        subset="home_score"
    )
    close = games[
        ((games.home_score - games.away_score).abs() <= ONE_BASKET) | (games.overtimes > 0)
    ]
    calls = gains.wrong_calls(data, close).sort_values(
        ["quarter", "seconds"], ascending=[True, False]
    )
    for _, game in close.iterrows():
        winner, loser = gains.SIDES if game.home_score > game.away_score else gains.SIDES[::-1]
        net = game[f"{winner}_gained"] - game[f"{loser}_gained"]
        if net <= 0:
            continue
        last = calls[(calls.game_id == game.game_id) & (calls.gained == winner)].iloc[-1]
        # An overtime that was won going away was not decided at its end.
        if last.quarter > 4 and abs(game.home_score - game.away_score) > ONE_BASKET:
            continue
        stakes = (6 if game.stage in ("playoffs", "play_in") else 3) + (
            1 if last.seconds <= LAST_SECONDS else 0
        )
        yield Story(
            size=story_size(chance=0.5 ** (net - 1), stakes=stakes),
            kind="call_finish",
            facts={
                **{
                    "winner": game[winner],
                    "won": game[f"{winner}_score"],
                    "gained": game[f"{winner}_gained"],
                },
                **{
                    "loser": game[loser],
                    "lost": game[f"{loser}_score"],
                    "against": game[f"{loser}_gained"],
                },
                **last[["date", "overtimes", "quarter", "seconds", "call_type", "grade"]],
            },
        )


def lopsided_accounts(games: pd.DataFrame, as_of: pd.Timestamp, level: float) -> Stories:
    """Teams whose season's net has gone beyond what coin tosses usually give, and further than in any week before."""
    season = this_season(games)
    now = gains.accounts(season, level)
    for _, team in now[now.unusual].iterrows():
        own = gains.by_side(season).query("franchise == @team.franchise").sort_values("date")
        earlier = (own.gained - own.lost).cumsum()[own.date < as_of - WEEK]
        if abs(team.net) > max(earlier.abs(), default=0):
            among_all = min(team.p_value * len(now), 1)
            size = (
                story_size(chance=among_all, stakes=3) if among_all <= SURPRISE else 1 - among_all
            )
            yield Story(size=size, kind="call_ledger", facts={"among": len(now), **team})


def shifts(data: Dataset, as_of: pd.Timestamp) -> Stories:
    """The league's rate of wrong calls, or of fouls, in the week when it first stands clear of last season's."""
    seats = latest_seasons(data.whistles[data.whistles.full_crew], 2)
    whistled = seats.groupby(["game_id", "season", "date", "minutes"], as_index=False).fouls.sum()
    yield from _shift("call_errors", data.reports.assign(counted=data.reports.bad_calls), as_of, 1)
    yield from _shift(
        "call_fouls", whistled.assign(counted=whistled.fouls), as_of, data.league.game_minutes
    )


def _shift(kind: str, games: pd.DataFrame, as_of: pd.Timestamp, minutes: float) -> Stories:
    now = this_season(games)
    before = latest_seasons(games, 2).drop(now.index)
    # Seasons have a shape, so last season is cut at the same number of days.
    same_day = before.date + (now.date.min() - before.date.min())

    def rates_if_clear(day: pd.Timestamp) -> list[float]:
        seasons = [now[now.date < day], before[same_day < day]]
        if min(map(len, seasons)) < LEAST_GAMES:
            return []
        rates = [rows.counted.sum() / rows.minutes.sum() for rows in seasons]
        errors = [
            np.linalg.norm(rows.counted - rate * rows.minutes) / rows.minutes.sum()
            for rows, rate in zip(seasons, rates, strict=True)
        ]
        return (
            [minutes * rate for rate in rates]
            if abs(rates[0] - rates[1]) > CLEAR_SHIFT * np.hypot(*errors)
            else []
        )

    rates = rates_if_clear(as_of)
    if rates and not any(
        map(rates_if_clear, pd.date_range(as_of - WEEK, now.date.min(), freq=-WEEK))
    ):
        size = story_size(chance=0.05, stakes=10 * abs(rates[0] - rates[1]) / max(rates))
        yield Story(
            size=size, kind=kind, facts={"rate": rates[0], "last": rates[1], "games": len(now)}
        )


def changed_verdict(verdict: Verdict | None, refit: Refit | None) -> Stories:
    if verdict and refit and verdict.distinguishable != refit.verdict.distinguishable:
        yield Story(
            size=story_size(stakes=6),
            kind="call_verdict",
            facts={"distinguishable": verdict.distinguishable},
        )


def whistle_standings(
    whistles: Whistles, ranking: pd.DataFrame, verdict: Verdict, as_of: pd.Timestamp
) -> Stories:
    """Who calls the most fouls and the fewest, each time that the season has gone another stretch of games."""
    dates = this_season(whistles.seats).groupby("game_id").date.first()
    if (
        verdict.distinguishable
        and len(dates) // STANDINGS_EVERY > (dates < as_of - WEEK).sum() // STANDINGS_EVERY
    ):
        ends = {"most": ranking.iloc[0], "fewest": ranking.iloc[-1]}
        yield Story(
            size=story_size(stakes=5), kind="call_whistles", facts={"games": len(dates), **ends}
        )
