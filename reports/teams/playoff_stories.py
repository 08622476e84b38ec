"""The postseason's stories, made as those in stories.py are."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from pressrow.inference.news import story_size
from pressrow.teams.playoffs import ROUNDS
from pressrow.teams.week import Week

Stories = Iterator[dict[str, Any]]
PRIZE = dict(zip(ROUNDS, [*ROUNDS[1:], "title"], strict=True))  # the column of the odds that a series decides


def _games(week: Week, side: pd.Series) -> pd.DataFrame:
    stage = "play_in" if side["round"] == "play_in" else "playoffs"
    games = week.results[(week.results.stage == stage) & (week.results.franchise == side.franchise)]
    return games[games.opponent_franchise == side.opponent_franchise]


def _series(week: Week, *, over: bool) -> Stories:
    """Each series with a game in the past week, from the side that leads it or, if level, won last."""
    sides = week.bracket[week.bracket.over.eq(over) & (week.bracket["round"] != "play_in")]
    for _, side in sides[sides.wins >= sides.losses].iterrows():
        games = _games(week, side)
        if games.this_week.any() and (side.wins > side.losses or games.won.iloc[-1]):
            pair = week.teams.loc[[side.franchise, side.opponent_franchise]]
            prize = PRIZE[side["round"]]
            before = pair[f"{prize}_before"].fillna(side.win_prob).iloc[0]
            moved = 50 * pair.title_change.abs().fillna(0).max() + 8 * abs(side.win_prob - before)
            yield {
                "team": side.franchise,
                "covers": pair.index,
                "series": side,
                "prize": prize,
                "games": games,
                "chance": before,
                "stakes": 6 + 2 * ROUNDS.index(side["round"]) + moved / 2,
            }


def series_lead(week: Week) -> Stories:
    """A series that is under way, led or level."""
    for facts in _series(week, over=False):
        side = facts["series"]
        precedent = week.precedents[(week.precedents.wins == side.wins) & (week.precedents.losses == side.losses)]
        chance = min(facts["chance"] / side.win_prob, 1)
        yield facts | {
            "size": story_size(chance=chance, stakes=facts["stakes"] + (2 if side.wins == 3 else 0)),
            "precedent": precedent.iloc[0] if len(precedent) else None,
        }


def series_won(week: Week) -> Stories:
    for facts in _series(week, over=True):
        if facts["prize"] != "title":
            yield facts | {"size": story_size(chance=facts["chance"], stakes=facts["stakes"] + 4)}


def title(week: Week) -> Stories:
    for facts in _series(week, over=True):
        if facts["prize"] == "title":
            yield facts | {"size": story_size(chance=facts["chance"], stakes=40)}


def _just_set(week: Week) -> bool:
    return len(week.series) > 0 and (week.before is None or week.before.bracket.empty)


def play_in(week: Week) -> Stories:
    """The regular season has ended, and play-in games are next."""
    games = week.series[(week.series["round"] == "play_in") & week.series.home_court]
    if _just_set(week) and len(games):
        yield {"size": story_size(stakes=20), "games": games}


def playoffs_set(week: Week) -> Stories:
    """The first round is known, and has not begun."""
    series = week.series[(week.series["round"] == "first_round") & week.series.home_court]
    if len(series) == 8 and not (week.results.stage == "playoffs").any():
        yield {"size": story_size(stakes=20), "series": series.sort_values("win_prob")}


def play_in_over(week: Week) -> Stories:
    games = week.results.query("this_week and stage == 'play_in' and won")
    field = week.bracket[week.bracket["round"] == "first_round"]
    through = field[field.franchise.isin(games.franchise)]
    if len(through) and "play_in" in week.bracket["round"].to_numpy():
        last_wins = games.drop_duplicates("franchise", keep="last").merge(through[["franchise", "seed"]])
        chance = week.teams.playoffs_before[through.franchise].fillna(1).min()
        yield {"size": story_size(chance=chance, stakes=7), "games": last_wins.sort_values(["seed", "date"])}


def series_ahead(week: Week) -> Stories:
    """A series in a week without one of its games."""
    for _, side in week.series[week.series.home_court & (week.series["round"] != "play_in")].iterrows():
        if not _games(week, side).this_week.any() and side["round"] != "first_round":
            met = week.results.query("stage == 'regular' and franchise == @side.franchise")
            yield {
                "size": story_size(stakes=3 + 2 * ROUNDS.index(side["round"])),
                "series": side,
                "meetings": met[met.opponent_franchise == side.opponent_franchise],
            }


KINDS = [title, series_won, series_lead, series_ahead, play_in, playoffs_set, play_in_over]
