"""Other people's forecasts, such as betting lines, tied to our games."""

from pathlib import Path

import numpy as np
import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest import cells, identity
from pressrow.ingest.cells import column
from pressrow.ingest.layouts.layout import Context, Layout
from pressrow.ingest.sheets import read_sheets
from pressrow.league.rules import League

COLUMNS = {"model": "str", "game_id": "str", **dict.fromkeys(["home_pred", "away_pred", "home_win_prob"], "float64")}
PREFIXES = {"": "outside", "market_": "market", "fivethirtyeight_": "FiveThirtyEight"}
MEASURES = ["home_pred", "away_pred", "margin", "total", "home_win_prob"]
OUR_MODELS = ["league_mean", "team_mean", "elo", "poisson", "forecast"]


def _read_rows(rows: pd.DataFrame, context: Context) -> dict[str, pd.DataFrame]:
    games = rows[["file", "line"]].assign(
        date=context.dates(rows, required=True),
        game_id=None,
        **{side: column(rows, side, cells.name, required=True) for side in ("home", "away")},
    )
    tables = []
    for prefix, source in PREFIXES.items():
        home, away, margin, total, chance = (
            column(rows, prefix + name, cells.number, dtype=float) for name in MEASURES
        )
        cells.refuse(
            rows, (chance < 0) | (chance > 1), f"{prefix}home_win_prob is not from 0 to 1", "Write 65% as 0.65."
        )
        model = column(rows, "model", cells.name).fillna(source) if prefix == "" else source
        table = games.assign(
            model=model,
            home_pred=home.fillna((total + margin) / 2),
            away_pred=away.fillna((total - margin) / 2),
            home_win_prob=chance,
        )
        tables.append(table.dropna(subset=["home_pred", "home_win_prob"], how="all"))
    return {"outside": pd.concat(tables, ignore_index=True)}


LAYOUT = Layout(
    "a file of forecasts",
    ("*date", "*home", "*away", "model", *(prefix + name for prefix in PREFIXES for name in MEASURES)),
    _read_rows,
)


def read(path: Path, games: pd.DataFrame, league: League, context: Context, renames: dict[str, str]) -> pd.DataFrame:
    """The file's forecasts of `games`, matched by date and teams."""
    if not path.is_file():
        raise PressrowError(f"{path}: no such file of outside forecasts.\nCheck the path.")
    rows = pd.concat(
        [_read_rows(rows, context)["outside"] for _, rows in read_sheets(path, [LAYOUT], renames)], ignore_index=True
    )
    if rows.empty:
        raise PressrowError(f"{path}: no forecasts.\nGive home_win_prob, home_pred and away_pred, or margin and total.")
    rows = identity.with_franchises(rows.assign(season=identity.seasons(rows, league)), league)
    key = ["date", "home_franchise", "away_franchise"]
    cells.refuse(rows, rows.duplicated(["model", *key]), "a second forecast of {away} at {home}", "Remove one of them.")
    rows["model"] = np.where(rows.model.isin(OUR_MODELS), "outside " + rows.model, rows.model)
    rows = rows.drop(columns="game_id").astype(dict.fromkeys(key[1:], "str")).merge(games[[*key, "game_id"]], on=key)
    return rows[list(COLUMNS)].astype(COLUMNS)
