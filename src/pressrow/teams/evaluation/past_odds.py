"""The season odds that each Monday's edition would have given, beside what happened, and scores over them."""

import numpy as np
import pandas as pd

from pressrow.league.dataset import DAY, WEEK, Dataset
from pressrow.league.games import SIDES, played, winners
from pressrow.settings import Settings
from pressrow.teams.season.bracket import past_finals
from pressrow.teams.season.odds import Odds
from pressrow.teams.week.outlook import Outlook, can_rate, model_of

ODDS = ["team", "wins", "wins_low", "wins_high", "playoffs", "title"]
COLUMNS = ["date", "season", *ODDS, "final_wins", "made_playoffs", "won_title"]
PLAYOFF_TEAMS = 16


def mondays(games: pd.DataFrame) -> pd.DatetimeIndex:
    """Of one season: from the one on or before opening day to the last of the regular season."""
    days = games.date[games.stage == "regular"]
    if days.empty:
        return pd.DatetimeIndex([])
    return pd.date_range(days.min() - days.min().day_of_week * DAY, days.max(), freq=WEEK)


def past_odds(
    data: Dataset, settings: Settings, first: pd.Timestamp, last: pd.Timestamp
) -> pd.DataFrame:
    """A row for each team and each Monday that has odds. The writer's word is hindsight, and stays out."""
    teams = settings.teams.model_copy(update={"adjustments": [], "absences": [], "moves": []})
    settings = settings.model_copy(update={"teams": teams})
    model = model_of(data, settings)
    tables = []
    for season, games in data.games.groupby("season"):
        days = mondays(games)
        outcomes = what_happened(games)
        for day in days[(days >= first) & (days <= last) & (days <= data.as_of)]:
            known = data.before(day)
            odds = Outlook(known, settings, model).odds() if can_rate(known) else None
            if isinstance(odds, Odds):
                tables.append(odds.table[ODDS].join(outcomes).assign(date=day, season=season))
    return (
        pd.concat(tables, ignore_index=True)[COLUMNS] if tables else pd.DataFrame(columns=COLUMNS)
    )


def what_happened(games: pd.DataFrame) -> pd.DataFrame:
    """By franchise, for one season. Each outcome is missing until the results have settled it for every team."""
    results = played(games)
    teams = pd.Index(games[SIDES].stack().unique())
    wins = winners(results[results.stage == "regular"]).value_counts().reindex(teams, fill_value=0)
    qualified = results.loc[results.stage == "playoffs", SIDES].stack().unique()
    champions = past_finals(results).champion
    settled = {
        "final_wins": (wins, results.stage.isin(["play_in", "playoffs"]).any()),
        "made_playoffs": (teams.isin(qualified), len(qualified) >= PLAYOFF_TEAMS),
        "won_title": (teams.isin(champions), len(champions) > 0),
    }
    columns = {
        name: np.asarray(values, float) if known else np.nan
        for name, (values, known) in settled.items()
    }
    return pd.DataFrame(columns, teams).astype("Int64")


def scores(table: pd.DataFrame) -> pd.Series:
    """Each over the rows whose outcome is known.

    `movement` is the squared weekly changes in playoff odds, through to the outcome, over the variance of the first
    odds. Odds that move only as far as the evidence warrants score 1; above that, they swing and swing back.
    """
    table = table.astype(dict.fromkeys(COLUMNS[3:], float)).sort_values("date", kind="stable")
    is_first = ~table.duplicated(["season", "team"])
    misses = (table.wins - table.final_wins) ** 2
    held = table.final_wins.between(table.wins_low, table.wins_high).where(table.final_wins.notna())
    decided = table.dropna(subset="made_playoffs")
    following = decided.groupby(["season", "team"]).playoffs.shift(-1).fillna(decided.made_playoffs)
    warranted = (decided.playoffs * (1 - decided.playoffs))[is_first].sum()
    return pd.Series(
        {
            "playoff_brier": ((table.playoffs - table.made_playoffs) ** 2).mean(),
            "title_brier": ((table.title - table.won_title) ** 2).mean(),
            "wins_rmse": misses.mean() ** 0.5,
            "first_wins_rmse": misses[is_first].mean() ** 0.5,
            "wins_held": held.astype(float).mean(),
            "movement": ((following - decided.playoffs) ** 2).sum() / warranted
            if warranted
            else np.nan,
        }
    )
