"""The models of teams."""

from datetime import date
from typing import Literal

import pandas as pd

from pressrow.api.result import Result, one_of, one_thread
from pressrow.errors import PressrowError
from pressrow.league.dataset import Dataset
from pressrow.running.report_modules import charts
from pressrow.settings import Settings, load_settings
from pressrow.teams import poisson
from pressrow.teams.evaluation import backtest as backtesting
from pressrow.teams.people import awards
from pressrow.teams.people.lines import Lines
from pressrow.teams.season.odds import NO_ODDS, Odds
from pressrow.teams.season.simulation import GOALS
from pressrow.teams.week.outlook import Outlook, can_rate, regular_results
from pressrow.teams.week.supposing import Entries, supposed_odds

__all__ = [
    "backtest",
    "coming_week",
    "fit_teams",
    "players_of_the_week",
    "rate_players",
    "season_odds",
]


@one_thread()
def fit_teams(
    data: Dataset,
    model: Literal["forecast", "poisson"] = "forecast",
    settings: Settings | None = None,
) -> Result:
    """Ratings in points a game. The Poisson table also has the article's fit, as `article_*`."""
    one_of(model, ["forecast", "poisson"])
    settings = settings or load_settings()
    if model == "forecast":
        table = _outlook(data, settings).ratings()
    elif article := poisson.fit(games := regular_results(data.games), data.league):
        table = poisson.posterior(games, data.league, settings).ratings(settings.level)
        table = table.join(article.ratings.drop(columns="team").add_prefix("article_"))
    else:
        raise PressrowError("this season’s games do not yet link every team.\nUse a later date.")
    return Result(table.reset_index(drop=True), charts("forecasts", settings).ratings(table))


@one_thread()
def rate_players(data: Dataset, settings: Settings | None = None) -> pd.DataFrame:
    """Each player's rating with its interval, his expected minutes, and what his team loses without him."""
    if (table := _outlook(data, settings).players) is None:
        raise PressrowError(
            "too few recent games have box scores to rate the players.\nAdd them, or run `pressrow data`."
        )
    return table.reset_index(drop=True)


@one_thread()
def coming_week(data: Dataset, settings: Settings | None = None) -> pd.DataFrame:
    """Expected scores, intervals and win probabilities for the next seven days."""
    return (
        _outlook(data, settings).coming_week().query("model == 'forecast'").reset_index(drop=True)
    )


@one_thread()
def season_odds(
    data: Dataset,
    settings: Settings | None = None,
    *,
    wins: Entries = (),
    absences: Entries = (),
    moves: Entries = (),
) -> Result:
    """Wins, and the chances of the playoffs and the title. The chart is of seeds.

    With supposed `wins`, `absences` or `moves`, the real numbers are in columns that end in `_real`.
    """
    outlook = _outlook(data, settings)
    odds = real = _odds(outlook.odds())
    table = odds.table
    if len(wins) or len(absences) or len(moves):
        odds = _odds(supposed_odds(outlook, real, wins, absences, moves))
        table = odds.table.join(real.table[["wins", "top_six", *GOALS]], suffixes=("", "_real"))
    return Result(
        table.reset_index(drop=True), charts("forecasts", settings or load_settings()).seeds(odds)
    )


@one_thread()
def players_of_the_week(data: Dataset) -> pd.DataFrame:
    """Everyone who played in the seven days before the data's date, best first."""
    if data.as_of is None or data.box_scores.empty:
        raise PressrowError(
            "the players of the week need dated box scores.\nAdd them, or run `pressrow data`."
        )
    return awards.players_of_the_week(Lines(data))


@one_thread()
def backtest(
    data: Dataset,
    first: str | date,
    last: str | date,
    refit: Literal["day", "week"] = "week",
    settings: Settings | None = None,
    lineups: Literal["expected", "reported", "known"] = "expected",
) -> pd.DataFrame:
    """A row for each model and game played from `first` to `last`, forecast from earlier games only."""
    one_of(refit, ["day", "week"])
    one_of(lineups, ["expected", "reported", "known"])
    model = _outlook(data, settings).plain
    table = backtesting.walk_forward(
        model, pd.Timestamp(first), pd.Timestamp(last), refit=refit, lineups=lineups
    )
    return table.drop(columns="case")


def _odds(odds: Odds | str) -> Odds:
    if isinstance(odds, str):
        raise PressrowError(f"there are no season odds: {NO_ODDS[odds]}.")
    return odds


def _outlook(data: Dataset, settings: Settings | None) -> Outlook:
    if data.as_of is None or not can_rate(data):
        raise PressrowError(
            "the forecast model needs dated games that link most teams.\nAdd games, or use the poisson model."
        )
    return Outlook(data, settings or load_settings())
