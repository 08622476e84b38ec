"""Other people's forecasts, such as betting lines, tied to our games."""

from functools import partial

import numpy as np
import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context
from pressrow.ingest.raw_tables import Parts, Sheet, read_raw
from pressrow.league.dataset import WEEK
from pressrow.league.games import SIDES, next_game_id, played

PREFIXES = {"": "outside", "market_": "market", "fivethirtyeight_": "FiveThirtyEight"}
MEASURES = ["home_pred", "away_pred", "margin", "total"]
CHANCE = partial(cells.number, least=0, most=1)


def read(sheet: Sheet) -> Parts:
    rows = sheet.rows
    sides = {side: column(rows, side, cells.name, required=True) for side in ("home", "away")}
    games = sheet.dated(rows, required=True).assign(game_id=pd.Series(dtype="str"), **sides)
    tables = []
    for prefix, source in PREFIXES.items():
        home, away, margin, total = (
            column(rows, prefix + one, cells.number, dtype=float) for one in MEASURES
        )
        chance = column(
            rows, f"{prefix}home_win_prob", CHANCE, dtype=float, advice="Write 65% as 0.65."
        )
        table = games.assign(
            model=source if prefix else column(rows, "model", cells.name).fillna(source),
            home_pred=home.fillna((total + margin) / 2),
            away_pred=away.fillna((total - margin) / 2),
            home_win_prob=chance,
            margin=margin.fillna(home - away),
        )
        tables.append(table.dropna(subset=["home_pred", "home_win_prob", "margin"], how="all"))
    return {"outside": pd.concat(tables)}


def of_games(games: pd.DataFrame, context: Context) -> pd.DataFrame:
    """The file's forecasts of those of `games` that are played or due within a week, matched by date and teams."""
    path = context.settings.folder / str(context.settings.teams.outside_forecasts)
    if not path.is_file():
        raise PressrowError(f"{path}: no such file of outside forecasts.\nCheck the path.")
    rows = read_raw([path], context.settings, outside=True).get("outside")
    if rows is None:
        raise PressrowError(
            f"{path}: no forecasts.\nGive home_win_prob, home_pred and away_pred, or margin and total."
        )
    rows = context.with_franchises(context.placed(rows, "outside"))
    key = ["date", *SIDES]
    cells.refuse(
        rows,
        rows.duplicated(["model", *key]),
        "a second forecast of {away} at {home}",
        "Remove one of them.",
    )
    rows = rows.drop(columns="game_id")
    past = rows.merge(played(games)[[*key, "game_id"]], on=key)
    if context.as_of is None:
        return past
    coming = rows[
        rows.date.between(context.as_of, context.as_of + WEEK, inclusive="left")
    ].sort_values("date", kind="stable")
    coming = coming.merge(games[[*key, "game_id"]], how="left", on=key)
    # A postseason game is no fixture, so it goes by its teams. Only a team's next can be known.
    first = coming.melt("date", SIDES).groupby("value").date.min()
    is_next = np.all(
        [coming.date.to_numpy() == first.reindex(coming[side]).to_numpy() for side in SIDES], axis=0
    )
    unlisted = next_game_id(coming.home_franchise, coming.away_franchise).where(is_next)
    return pd.concat(
        [past, coming.assign(game_id=coming.game_id.fillna(unlisted)).dropna(subset="game_id")]
    )
