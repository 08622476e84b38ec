"""The work of `pressrow what-if`."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import pandas as pd

from pressrow import outputs
from pressrow.api.teams import season_odds
from pressrow.errors import PressrowError
from pressrow.league.kinds import OFFICIATING
from pressrow.loading import load
from pressrow.page import text
from pressrow.page.csv import csv_text
from pressrow.settings import Settings

LEAST_CHANGE = 0.015  # in odds; a smaller one may be the simulation's luck
LEAST_WINS = 0.3


def what_if(
    paths: Sequence[Path],
    settings: Settings,
    as_of: date | None,
    *,
    wins: list[str],
    out: list[str],
    moves: list[str],
    csv: Path | None,
) -> str:
    """Write every team's odds to `csv`, and return as text those that change."""
    if not wins + out + moves:
        raise PressrowError("there is nothing to suppose.\nGive --win, --out or --move.")
    if csv:
        outputs.require_free(csv.parent, {csv.name: ""}, by="what-if")
    absences = [dict(zip(["player", "end"], one.rsplit(" until ", 1), strict=False)) for one in out]
    transfers = [dict(zip(["player", "to"], one.rsplit(" to ", 1), strict=False)) for one in moves]
    if any("to" not in one for one in transfers):
        raise PressrowError('--move names no team.\nWrite it as --move "Ann Ash to Knicks".')
    data = load(paths, as_of, settings, without=OFFICIATING)
    table = season_odds(data, settings, wins=wins, absences=absences, moves=transfers).table
    if csv:
        outputs.write(csv.parent, {csv.name: csv_text(table)}, by="what-if")
    least = {"wins": LEAST_WINS, "playoffs": LEAST_CHANGE, "title": LEAST_CHANGE}
    size = pd.concat(
        [(table[name] - table[f"{name}_real"]).abs() / one for name, one in least.items()], axis=1
    ).max(axis=1)
    moved = (
        table.loc[size[size >= 1].sort_values(ascending=False).index]
        .set_index("team")
        .rename_axis(None)
    )
    title = f"As of {data.as_of:%Y-%m-%d}" + (
        ", in a simulated league" if data.league.simulated else ""
    )
    if moved.empty:
        return f"{title}, no team’s odds change by more than the simulation’s luck."
    shown: dict[str, pd.Series] = {}
    for name in least:
        as_text = text.number if name == "wins" else lambda share: text.chance(share, settled=True)
        shown |= {
            name: moved[f"{name}_real"].map(as_text),
            f"{name} if so": moved[name].map(as_text),
        }
    return f"{title}\n\n{pd.DataFrame(shown).to_string()}"
