"""The forecast record: what was first published for each game, graded as results arrive."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from pressrow.league.games import COLUMNS
from pressrow.publishing.published import Published
from pressrow.teams import backtest
from pressrow.teams.verdicts import with_verdicts

# A game is its day and its teams, since its id changes with the source. One that is moved is another game.
GAME = ["date", "home_franchise", "away_franchise"]
SCORES = ["home_score", "away_score"]
FORECASTS = {name: COLUMNS[name] for name in ["game_id", *GAME, "season", "home", "away"]}
FORECASTS |= {"model": "str", **dict.fromkeys(backtest.PREDICTION, "float64")}
RESULTS = {name: COLUMNS[name] for name in [*GAME, *SCORES, "season", "stage", "neutral"]}
LEVEL = 0.95


def forecast_record(editions: Sequence[Published]) -> pd.DataFrame:
    """A row for each game and model. `editions` come newest first; a corrected one counts as it first appeared."""
    published = [pd.DataFrame(columns=[*FORECASTS, "edition", "published", "order"]).astype(FORECASTS)]
    for edition in editions:
        for version in edition.versions():
            if (forecasts := version.table("teams/tables/forecasts.csv", FORECASTS)) is not None:
                entry = version.about["published"]
                published.append(forecasts.assign(edition=edition.name, published=entry["on"], order=entry["order"]))
    first = pd.concat(published).sort_values("order", kind="stable").drop_duplicates(["model", *GAME])
    results = _results(editions, set(first.season))
    table = first.merge(results.drop(columns=["season", "stage"]), on=GAME, how="left")
    return table.sort_values(GAME, kind="stable").drop(columns="order")


def _results(editions: Sequence[Published], seasons: set[str]) -> pd.DataFrame:
    """A season's newest edition has all of its results so far."""
    results = [pd.DataFrame(columns=list(RESULTS)).astype(RESULTS)]
    for edition in (edition for edition in editions if edition.about["as_of"]):
        if seasons and (games := edition.table("teams/inputs/games.csv", RESULTS)) is not None:
            results.append(games[games.season.isin(seasons)])
            seasons = seasons - set(games.season)
    return pd.concat(results).drop_duplicates(GAME)


def record_facts(table: pd.DataFrame) -> dict[str, Any]:
    """For reports/site/record.md."""
    graded = table.dropna(subset=SCORES)
    ours = graded[graded.model == "forecast"]
    facts = {
        "level": LEVEL,
        "waiting": ((table.model == "forecast") & table.home_score.isna()).sum(),
        "graded": len(ours),
    }
    if ours.empty:
        return facts
    scores = backtest.compare(graded.assign(case=graded.groupby(GAME).ngroup()), against="forecast")
    return facts | {
        "right": ((ours.home_win_prob >= 0.5) == (ours.home_score > ours.away_score)).mean(),
        "late": (pd.to_datetime(ours.published) > ours.date).sum(),
        "scores": with_verdicts(scores, LEVEL),
        "latest_games": ours.tail(60)[::-1],
    }
