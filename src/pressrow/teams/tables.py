"""The team report's tables."""

from collections.abc import Callable

import pandas as pd

from pressrow.inference.scores import margin_of_error
from pressrow.league.rules import fold
from pressrow.page.table import Table, gap_cells, spans
from pressrow.page.text import chance, level_name, number, percent, short_date, signed
from pressrow.teams.poisson import PoissonFit
from pressrow.teams.season import Odds

MODEL_NAMES = {
    "league_mean": "League mean",
    "team_mean": "Team means",
    "elo": "Elo",
    "poisson": "Poisson model",
    "forecast": "Forecast model",
    "market": "Betting market",
}


def model_names(models: pd.Series) -> pd.Series:
    return models.map(MODEL_NAMES).fillna(models)


def _record(table: pd.DataFrame) -> pd.Series:
    return table.won.astype(str) + "–" + table.lost.astype(str)


def ratings(table: pd.DataFrame, level: float, title: str = "The ratings in full") -> Table:
    shown = {
        "Team": table.team,
        "Rating": table.rating.map(signed),
        "Interval": spans(table, "rating", 1, sign=True),
        "Rank": table["rank"],
        "Could rank": spans(table, "rank", 0),
        "Offense": table.offense.map(signed),
        "Defense": table.defense.map(signed),
        "Record": _record(table),
    }
    note = (
        f"Points a game, with {level_name(level)} credible intervals. Offense is points scored above average and "
        "defense is points prevented, so a fast pace raises one and lowers the other."
    )
    return Table(table, title, shown, note)


def movers(table: pd.DataFrame) -> Table:
    shown = {
        "Team": table.team,
        "Change": table.change.map(signed),
        "Rating": table.rating.map(signed),
        "Results": table.results,
    }
    return Table(table, "The week’s movers, and the results that moved them", shown)


def coming_week(forecasts: pd.DataFrame, short: Callable[[str], str], level: float) -> Table:
    games = forecasts[forecasts.model == "forecast"].drop(columns="model")
    at_home = games.home_win_prob >= 0.5
    shown = {
        "Date": games.date.map(short_date),
        "Game": games.away.map(short) + " at " + games.home.map(short),
        "Favorite": games.home.where(at_home, games.away).map(short),
        "Chance": games.home_win_prob.where(at_home, 1 - games.home_win_prob).map(chance),
        "Score": [f"{away:.0f}–{home:.0f}" for away, home in zip(games.away_pred, games.home_pred, strict=True)],
        "Home margin": spans(games, "margin", 0, sign=True),
    }
    note = (
        "Expected scores are visitor first, and rounded, so they can look level. The home margin is a"
        f" {level_name(level)} interval."
    )
    return Table(games, "Every game of the next seven days", shown, note)


def odds(odds: Odds, conference: str, level: float) -> Table:
    table = odds.table[odds.table.conference == conference]
    shown = {"Team": table.team}
    shown |= {
        name.capitalize(): [chance(p, settled=True) for p in table[name]] for name in ("playoffs", "finals", "title")
    }
    if not odds.regular_season_over:
        shown |= {"Wins": [number(wins, 0) for wins in table.wins], "Interval": spans(table, "wins", 0)}
    shown["Record"] = _record(table)
    note = f"Wins are for the whole season, with a {level_name(level)} interval. " * (not odds.regular_season_over)
    return Table(odds.table, f"The odds in the {conference}", shown, note + "0% and 100% appear only when settled.")


def _or_dash(values: pd.Series, digits: int) -> list[str]:
    return ["–" if pd.isna(value) else number(value, digits) for value in values]


def comparison(scores: pd.DataFrame) -> Table:
    shown = {
        "Model": model_names(scores.model),
        "Score MAE": _or_dash(scores.mae, 2),
        "Margin MAE": _or_dash(scores.margin_mae, 2),
        "Brier": _or_dash(scores.brier, 4),
        "Log score": _or_dash(scores.log_score, 3),
    }
    note = (
        "Mean absolute errors (MAE) are in points. The last two grade win probabilities. Lower is better, except for"
        " the log score."
    )
    return Table(scores, f"Every model on the same {scores.games.iloc[0]:,} games", shown, note)


def gaps(scores: pd.DataFrame, level: float) -> Table:
    others, shown = scores[scores.model != "forecast"], {}
    for heading, metric, digits in (
        ("Score MAE", "mae", 2),
        ("Margin MAE", "margin_mae", 2),
        ("Brier", "brier", 3),
        ("Log score", "log_score", 3),
    ):
        pairs = zip(
            others[f"{metric}_gap"], margin_of_error(others[f"{metric}_gap_se"], level, others.games), strict=True
        )
        shown[heading] = [
            "–" if pd.isna(gap) else f"{signed(gap, digits)} ±{number(reach, digits)}" for gap, reach in pairs
        ]
    note = f"Paired game by game, with {level_name(level)} intervals."
    return Table(
        others.filter(regex="model|_gap"),
        "Each model minus the forecast model",
        {"Model": model_names(others.model), **shown},
        note,
    )


def split(scores: pd.DataFrame) -> Table:
    shown = {
        "Model": model_names(scores.model),
        "MAE": _or_dash(scores.mae, 2),
        "Standard error": _or_dash(scores.mae_se, 2),
        "Gap to Poisson": gap_cells(scores, "mae", 2, against="poisson"),
    }
    note = (
        "Mean absolute error (MAE) of a team’s score, in points. In brackets is the standard error of the gap, paired"
        " game by game."
    )
    return Table(scores, f"Predicting {scores.games.iloc[0]:,} games that the fit did not see", shown, note)


def coverage(table: pd.DataFrame) -> Table:
    shown = {
        "Interval": table.level.map(percent),
        "Held the margin": [percent(x, 1) for x in table.margin],
        "Held the total": [percent(x, 1) for x in table.total],
    }
    return Table(table, "How often the forecast’s intervals held the result", shown)


def poisson(fit: PoissonFit, posterior: pd.DataFrame, level: float) -> Table:
    table, stan = fit.ratings, posterior.loc[fit.ratings.index]
    shown = {
        "Team": table.team,
        **{name.capitalize(): [number(x, 3) for x in table[name]] for name in ("offense", "defense", "strength")},
    }
    shown |= {
        "Points": stan.rating.map(signed),
        "Interval": spans(stan, "rating", 1, sign=True),
        "Could rank": spans(stan, "rank", 0),
    }
    note = (
        "The first three numbers are on the article’s log scale. The rest are from Stan, with home advantage: "
        f"points a game, with {level_name(level)} credible intervals."
    )
    return Table(table, "The Poisson model’s ratings", shown, note)


def published(strengths: dict[str, float], training: PoissonFit, season: PoissonFit) -> Table:
    by_name = {fold(name): value for name, value in strengths.items()}
    data = season.ratings[["team"]].assign(
        article=season.ratings.team.map(fold).map(by_name),
        our_split=training.ratings.strength,
        whole_season=season.ratings.strength,
    )
    data = data.sort_values("article", ascending=False)
    shown = {
        "Team": data.team,
        "Article": _or_dash(data.article, 4),
        "Our split": _or_dash(data.our_split, 4),
        "Whole season": _or_dash(data.whole_season, 4),
    }
    note = (
        "The article’s table came from its own random 80% of the season. Ours is another draw, so the two agree only"
        " roughly."
    )
    return Table(data, "The article’s strengths beside ours", shown, note)
