"""The season odds that each Monday's edition would have given, beside what happened, and scores over them."""

from functools import partial

import numpy as np
import pandas as pd

from pressrow import files
from pressrow.cache import remembered
from pressrow.league.dataset import DAY, WEEK, Dataset
from pressrow.league.games import SIDES, played, team_names, winners
from pressrow.league.rules import start_year
from pressrow.settings import Settings
from pressrow.teams.forecast.model import Model
from pressrow.teams.forecast.state import State
from pressrow.teams.season.bracket import past_finals
from pressrow.teams.season.odds import Odds
from pressrow.teams.week.outlook import Outlook, can_rate, model_of

ODDS = ["team", "wins", "wins_low", "wins_high", "playoffs", "title", "won", "lost"]
COLUMNS = ["date", "season", *ODDS, "final_wins", "made_playoffs", "won_title"]
PLAYOFF_TEAMS = 16
SAMPLE_WEEKS = 4  # an edition scores one Monday in this many...
SAMPLE_SEASONS = 1000  # ...with this many simulated seasons
CHANCES = [0, 0.1, 0.35, 0.65, 0.9, 1]  # the edges of the groups in `calibration`


def mondays(games: pd.DataFrame) -> pd.DatetimeIndex:
    """Of one season: from the one on or before opening day to the last of the regular season."""
    days = games.date[games.stage == "regular"]
    if days.empty:
        return pd.DatetimeIndex([])
    return pd.date_range(days.min() - days.min().day_of_week * DAY, days.max(), freq=WEEK)


def past_odds(
    data: Dataset, settings: Settings, first: pd.Timestamp, last: pd.Timestamp
) -> pd.DataFrame:
    """A row for each team and each Monday that has odds."""
    model = model_of(data, settings)
    tables = []
    for _, games in data.games.groupby("season"):
        days = mondays(games)
        tables.append(
            _on(
                days[(days >= first) & (days <= last) & (days <= data.as_of)],
                games,
                data,
                settings,
                model,
            )
        )
    return _joined(tables)


def sampled(outlook: Outlook) -> pd.DataFrame:
    """A quicker `past_odds` for an edition: some Mondays of the latest finished seasons that tuning never saw."""
    data, model, teams = outlook.data, outlook.plain, outlook.settings.teams
    settings = outlook.settings.model_copy(
        update={"teams": teams.model_copy(update={"simulations": SAMPLE_SEASONS})}
    )
    seasons = sorted(set(data.games.season))[1:-1]
    tables = []
    for season in [one for one in seasons if one > (teams.forecast.tuned_through or "")][
        -teams.backtest_seasons :
    ]:
        games = data.games[data.games.season == season]
        end = games.date.max() + DAY
        state = State(model, team_names(games), start_year(season), end)
        # The filter stands for all earlier games.
        known = [
            state.margin.mean,
            state.traits,
            games.to_csv(index=False),
            data.league,
            teams.forecast,
        ]
        feeds = [
            int(pd.util.hash_pandas_object(rows[rows.date < end], index=False).sum())
            for rows in (
                data.moves,
                data.injuries,
                data.box_scores[["date", "player_id", "minutes", "points"]],
            )
        ]
        work = partial(_on, mondays(games)[::SAMPLE_WEEKS], games, data, settings, model)
        key = files.digest(known, feeds, settings.level, settings.seed)
        tables.append(remembered(("past odds", data.league.name, season), key, work))
    return _joined(tables)


def _on(
    days: pd.DatetimeIndex, games: pd.DataFrame, data: Dataset, settings: Settings, model: Model
) -> pd.DataFrame:
    """Of one season. The writer's word is hindsight, and stays out."""
    teams = settings.teams.model_copy(update={"adjustments": [], "absences": [], "moves": []})
    settings = settings.model_copy(update={"teams": teams})
    season = games.season.iloc[0]
    outcomes = what_happened(games, data.league.season_length(start_year(season)))
    tables = []
    for day in days:
        known = data.before(day)
        odds = Outlook(known, settings, model).simulate() if can_rate(known) else None
        if isinstance(odds, Odds):
            tables.append(odds.table[ODDS].join(outcomes).assign(date=day, season=season))
    return _joined(tables)


def _joined(tables: list[pd.DataFrame]) -> pd.DataFrame:
    tables = [table for table in tables if len(table)]
    return (
        pd.concat(tables, ignore_index=True)[COLUMNS] if tables else pd.DataFrame(columns=COLUMNS)
    )


def what_happened(games: pd.DataFrame, length: int | None = None) -> pd.DataFrame:
    """By franchise, for one season. Each outcome is missing until the results have settled it for every team."""
    results = played(games)
    teams = pd.Index(games[SIDES].stack().unique())
    wins = winners(results[results.stage == "regular"]).value_counts().reindex(teams, fill_value=0)
    finished = length is not None and 2 * wins.sum() >= length * len(teams)
    qualified = results.loc[results.stage == "playoffs", SIDES].stack().unique()
    champions = past_finals(results).champion
    settled = {
        "final_wins": (wins, finished or results.stage.isin(["play_in", "playoffs"]).any()),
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
    table = table.astype(dict.fromkeys(table.filter(COLUMNS[3:]), float)).sort_values(
        "date", kind="stable"
    )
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


def calibration(table: pd.DataFrame) -> pd.DataFrame:
    """Playoff odds that were still open, in groups: their mean `chance`, the share that `made` it, and how many."""
    table = table.dropna(subset="made_playoffs").astype({"playoffs": float, "made_playoffs": float})
    table = table[table.playoffs.between(0, 1, inclusive="neither")]
    table = table.assign(
        group=np.searchsorted(CHANCES, table.playoffs) - 1, who=table.season + table.team
    )
    groups = table.groupby("group").agg(
        chance=("playoffs", "mean"),
        made=("made_playoffs", "mean"),
        forecasts=("who", "size"),
        teams=("who", "nunique"),
    )
    edges = np.array(CHANCES)
    # A team's Mondays share one outcome, so it is the teams that count.
    return groups.assign(
        low=edges[groups.index],
        high=edges[groups.index + 1],
        made_se=np.sqrt(groups.chance * (1 - groups.chance) / groups.teams),
    ).reset_index(drop=True)


def misses(table: pd.DataFrame) -> pd.DataFrame:
    """By `third` of the season, with 0 for before it: the mean miss in wins, ours and that of an unchanged pace."""
    table = table.dropna(subset="final_wins").astype(dict.fromkeys(COLUMNS[3:], float))
    games = 2 * table.groupby("date").final_wins.transform("mean")
    so_far = table.won + table.lost
    pace = games * (table.won / so_far).fillna(0.5)
    columns = {
        "ours": (table.wins - table.final_wins).abs(),
        "pace": (pace - table.final_wins).abs(),
        "held": table.final_wins.between(table.wins_low, table.wins_high),
    }
    third = (
        np.ceil(3 * so_far.groupby(table.date).transform("mean") / games)
        .clip(upper=3)
        .rename("third")
    )
    return pd.DataFrame(columns).groupby(third.astype(int)).mean().reset_index()
