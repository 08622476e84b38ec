"""Our players of the week, and the MVP ladder."""

import numpy as np
import pandas as pd

from pressrow.inference.summaries import tails
from pressrow.league.dataset import WEEK
from pressrow.league.games import SIDES, played
from pressrow.league.rules import start_year
from pressrow.teams.people.lines import LINE, Lines

WIN_BONUS = 8  # in game score, for each win, and off for each loss
FULL_WEEK = 3  # games
REPLACEMENT = 0.7  # of the league's game score a minute
RESULT_BONUS = 4  # for a win in STARTERS_SHARE of a game, and off for a loss
STARTERS_SHARE = 0.75
PLUS_MINUS = 0.2
LADDER = 50
RESAMPLES = 2000
SHORT_GAMES = 2  # the award rule counts this many that are a quarter short of its minutes
WHO = {name: (name, "last") for name in ("player", "team", "franchise")}
MEANS = {name: (name, "mean") for name in LINE}


def players_of_the_week(lines: Lines) -> pd.DataFrame:
    """Everyone who played in the past week, best first. The Cup final does not count."""
    rows = lines.week[lines.week.stage != "cup_final"]
    table = rows.groupby("player_id").agg(
        **WHO, games=("score", "size"), won=("won", "sum"), total=("score", "sum"), **MEANS
    )
    teams = lines.data.league.teams
    table.insert(
        2, "conference", table.franchise.map({key: team.conference for key, team in teams.items()})
    )
    table["score"] = (table.pop("total") + WIN_BONUS * (2 * table.won - table.games)) / np.sqrt(
        table.games.clip(FULL_WEEK)
    )
    return table.sort_values(["score", "player"], ascending=[False, True]).reset_index(drop=True)


def mvp_ladder(lines: Lines, level: float, rng: np.random.Generator) -> pd.DataFrame:
    """The regular season's most valuable players so far. One who can no longer qualify has no `rank`.

    The intervals resample each player's games. `games_possible` counts toward the league's rule, if it has one.
    """
    rows = lines.season[lines.season.stage == "regular"]
    table = _standing(lines, lines.data.as_of).head(LADDER)
    earlier = _standing(lines, lines.data.as_of - WEEK)
    values = _values(rows, lines).groupby(rows.player_id)
    draws = np.array(
        [
            rng.choice(own := values.get_group(one).to_numpy(), (RESAMPLES, len(own))).sum(axis=1)
            for one in table.index
        ]
    )
    draws = draws.reshape(len(table), RESAMPLES)
    ranked = table["rank"].notna().to_numpy()
    places = pd.DataFrame(draws[ranked], table.index[ranked]).rank(ascending=False, method="first")
    table["rank_before"] = earlier["rank"]
    table["value_low"], table["value_high"] = np.quantile(draws, tails(level), axis=1)
    table["rank_low"], table["rank_high"] = (
        places.quantile(one, axis=1, interpolation="nearest") for one in tails(level)
    )
    table["first"] = (places == 1).mean(axis="columns")
    return table.reset_index(drop=True)


def _values(rows: pd.DataFrame, lines: Lines) -> pd.Series:
    usual = rows.score.sum() / max(rows.minutes.sum(), 1)
    result = (
        RESULT_BONUS
        * (2 * rows.won - 1)
        * rows.minutes
        / (STARTERS_SHARE * lines.data.league.game_minutes)
    )
    return (
        rows.score
        - REPLACEMENT * usual * rows.minutes
        + result
        + PLUS_MINUS * rows.plus_minus.fillna(0)
    )


def _standing(lines: Lines, day: pd.Timestamp) -> pd.DataFrame:
    so_far = lines.season[lines.season.date < day]
    rows = so_far[so_far.stage == "regular"]
    table = rows.assign(value=_values(rows, lines)).groupby("player_id")
    table = table.agg(**WHO, games=("value", "size"), value=("value", "sum"), **MEANS).sort_values(
        "value", ascending=False, kind="stable"
    )
    league, season = lines.data.league, lines.data.games.season.max()
    rule = league.awards
    table["games_possible"] = np.nan
    if rule and start_year(season) >= rule.since:
        counted = so_far[so_far.stage.isin(["regular", "cup_final"])]
        full, short = (
            counted.minutes.between(least, most, inclusive="left").groupby(counted.player_id).sum()
            for least, most in (
                (rule.minutes - 0.5, np.inf),
                (0.75 * rule.minutes - 0.5, rule.minutes - 0.5),
            )
        )
        games = played(lines.data.games).query(
            "season == @season and stage == 'regular' and date < @day"
        )
        seen = games[games.game_id.isin(rows.game_id.unique())]
        # A game with no box score may have been one of his.
        left = (league.season_length(start_year(season)) or 0) - seen[SIDES].stack().value_counts()
        table["games_possible"] = (
            full + short.clip(upper=SHORT_GAMES) + table.franchise.map(left).astype(float)
        )
    eligible = ~(table.games_possible < (rule.games if rule else 0))
    return table.assign(rank=eligible.cumsum().where(eligible))
