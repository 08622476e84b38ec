"""The forecast record: what was first published for each game, graded as results arrive."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import pandas as pd

from pressrow.archive.published import Published
from pressrow.errors import PressrowError
from pressrow.league.games import COLUMNS
from pressrow.page.csv import read_csv
from pressrow.teams.evaluation import backtest
from pressrow.teams.evaluation.verdicts import with_verdicts
from pressrow.teams.season import bracket

# A game is its day and its teams, since its id changes with the source. One that is moved is another game.
GAME = ["date", "home_franchise", "away_franchise"]
SCORES = ["home_score", "away_score"]
FORECASTS = {name: COLUMNS[name] for name in ["game_id", *GAME, "season", "home", "away"]}
FORECASTS |= {"model": "str", **dict.fromkeys(backtest.PREDICTION, "float64")}
POSTSEASON = {name: kind for name, kind in FORECASTS.items() if name not in ("game_id", "date")}
POSTSEASON |= {"stage": "str", "round": "str", "game": "int64"}
LEVEL = 0.95


def forecast_record(editions: Sequence[Published]) -> pd.DataFrame:
    """A row for each game and model. `editions` come newest first; a corrected one counts as it first appeared.

    A postseason game is known by its series and its number there, and gets its date when it is played.
    """
    dated = _first_published(editions, "forecasts", FORECASTS, GAME)
    numbered = _first_published(editions, "playoff_forecasts", POSTSEASON, bracket.GAME_KEY)
    games = _games(editions, {*dated.season, *numbered.season})
    dated = dated.merge(games[[*GAME, *SCORES, "neutral"]], on=GAME, how="left")
    results = bracket.numbered(games)[[*bracket.GAME_KEY, "game_id", "date", *SCORES, "neutral"]]
    numbered = numbered.merge(results.astype({"game": "int64"}), on=bracket.GAME_KEY, how="left")
    return pd.concat([dated, numbered]).sort_values(GAME, kind="stable")


def _first_published(
    editions: Sequence[Published], table: str, columns: dict[str, str], key: list[str]
) -> pd.DataFrame:
    """Hundreds of small files are parsed as one, or each edition would make publishing slower."""
    columns = columns | {"edition": "str", "published": "str", "order": "int64"}
    by_header: dict[str, list[str]] = {",".join(columns): []}
    for version in (version for edition in editions for version in edition.versions()):
        if content := _content(version, f"{version.roles.forecasts}/tables/{table}.csv"):
            header, *rows = content.decode().removesuffix("\n").split("\n")
            entry = version.about["published"]
            marked = [f"{row},{version.name},{entry['on']},{entry['order']}" for row in rows]
            by_header.setdefault(f"{header},edition,published,order", []).extend(marked)
    published = [
        read_csv(BytesIO("\n".join([header, *rows]).encode()), columns)
        for header, rows in by_header.items()
    ]
    first = (
        pd.concat(published).sort_values("order", kind="stable").drop_duplicates(["model", *key])
    )
    return first.drop(columns="order")


def _content(version: Published, path: str) -> bytes | None:
    """What a corrected version has lost cannot be published again, so the correction's forecasts count, as late."""
    try:
        return version.content(path)
    except PressrowError:
        if version.folder.parent.name == "versions":
            return None
        raise


def _games(editions: Sequence[Published], seasons: set[str]) -> pd.DataFrame:
    """A season's newest edition has all of its results so far."""
    found = [pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS)]
    for edition in (edition for edition in editions if edition.about["as_of"]):
        if seasons and (games := edition.games) is not None:
            found.append(games[games.season.isin(seasons)])
            seasons = seasons - set(games.season)
    return pd.concat(found, ignore_index=True).drop_duplicates(GAME)


def record_facts(table: pd.DataFrame) -> dict[str, Any]:
    """For reports/site/record.md."""
    # Until it can be fitted, the Poisson model stands at even odds, which is no forecast.
    graded = table[(table.model != "poisson") | (table.home_win_prob != 0.5)].dropna(subset=SCORES)
    ours = graded[graded.model == "forecast"]
    facts = {
        "level": LEVEL,
        "waiting": (
            (table.model == "forecast") & table.home_score.isna() & table.date.notna()
        ).sum(),
        "graded": len(ours),
    }
    if ours.empty:
        return facts
    scores = backtest.compare(graded.assign(case=graded.groupby(GAME).ngroup()), against="forecast")
    return facts | {
        "right": ((ours.home_win_prob >= 0.5) == (ours.home_score > ours.away_score)).mean(),
        "late": (pd.to_datetime(ours.published) > ours.date).sum(),
        "postseason": ours.game.notna().sum(),
        "scores": with_verdicts(scores, LEVEL),
        "latest_games": ours.tail(60)[::-1],
    }
