"""The forecast record: what was first published for each game, graded as results arrive."""

from pathlib import Path
from typing import Any

import pandas as pd

from pressrow.league.games import COLUMNS
from pressrow.page.csv import read_csv
from pressrow.page.table import pipe_table
from pressrow.page.text import chance, count, number, percent, short_date
from pressrow.publishing import manifest
from pressrow.teams import backtest, tables

# A game is its day and its teams, since its id changes with the source. One that is moved is another game.
GAME = ["date", "home_franchise", "away_franchise"]
SCORES = ["home_score", "away_score"]
FORECASTS = {name: COLUMNS[name] for name in ["game_id", *GAME, "season", "home", "away"]}
FORECASTS |= {"model": "str", **dict.fromkeys(backtest.PREDICTION, "float64")}
RECENT = 60  # games listed on the page
LEVEL = 0.95


def forecast_record(editions: list[Path]) -> pd.DataFrame:
    """A row for each game and model. `editions` come newest first; a corrected one counts as it first appeared."""
    published = [pd.DataFrame(columns=[*FORECASTS, "edition", "published", "order"]).astype(FORECASTS)]
    for edition in editions:
        for version in [*edition.glob("versions/*"), edition]:
            if (path := version / "teams" / "tables" / "forecasts.csv").exists():
                about = manifest.read(version)["published"]
                published.append(
                    read_csv(path, FORECASTS).assign(edition=edition.name, published=about["on"], order=about["order"])
                )
    first = pd.concat(published).sort_values("order", kind="stable").drop_duplicates(["model", *GAME])

    columns = {name: COLUMNS[name] for name in [*GAME, *SCORES]}
    results, wanted = [pd.DataFrame(columns=list(columns)).astype(columns)], set(first.season)
    for edition in editions:  # a season's newest edition has all of its results so far
        path = edition / "teams" / "inputs" / "games.csv"
        if path.exists() and wanted and edition.name != "undated":
            games = read_csv(path, columns | {"season": "str"})
            results.append(games[games.season.isin(wanted)][list(columns)])
            wanted -= set(games.season)
    table = first.merge(pd.concat(results).drop_duplicates(GAME), on=GAME, how="left")
    return table.sort_values(GAME, kind="stable").drop(columns="order")


def page(table: pd.DataFrame) -> dict[str, Any]:
    """The values for reports/site/record.html."""
    graded = table.dropna(subset=SCORES)
    ours = graded[graded.model == "forecast"]
    rule = "Each game counts as it was first published here, whatever was said or corrected later."
    if waiting := ((table.model == "forecast") & table.home_score.isna()).sum():
        rule += f" No result is in yet for {count(waiting, 'game')}."
    if ours.empty:
        return {"headline": "No forecast has been graded yet", "paragraphs": [rule], "tables": []}
    scores = backtest.compare(graded.assign(case=graded.groupby(GAME).ngroup()), against="forecast")
    mae, right = (scores.set_index("model").mae, (ours.home_win_prob >= 0.5) == (ours.home_score > ours.away_score))
    paragraphs = [
        (
            f"They missed a team’s score by {number(mae['forecast'], 2)} points on average, against"
            f" {number(mae['league_mean'], 2)} for the league mean."
        ),
        rule,
    ]
    if late := (pd.to_datetime(ours.published) > ours.date).sum():
        paragraphs.append(
            f"For {count(late, 'game')}, the forecast was filled in afterwards: made from earlier data only, "
            "but published after the day of the game."
        )
    recent = ours.tail(RECENT)[::-1]
    latest = {
        "Date": recent.date.map(short_date),
        "Game": recent.away + " at " + recent.home,
        "Home win": recent.home_win_prob.map(chance),
        "Forecast": [f"{away:.0f}–{home:.0f}" for away, home in zip(recent.away_pred, recent.home_pred, strict=True)],
        "Result": [f"{away:.0f}–{home:.0f}" for away, home in zip(recent.away_score, recent.home_score, strict=True)],
    }
    shown = [
        (one.title, one.note, pipe_table(one.shown)) for one in (tables.comparison(scores), tables.gaps(scores, LEVEL))
    ]
    return {
        "headline": f"Our forecasts picked the winner in {percent(right.mean())} of {count(len(ours), 'game')}",
        "paragraphs": paragraphs,
        "tables": [*shown, ("The latest graded games", "Scores are visitor first.", pipe_table(latest))],
    }
