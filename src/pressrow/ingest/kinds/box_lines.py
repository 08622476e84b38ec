"""A player's line in a box score: its counts, however the file lays them out, and whether they are possible."""

import re
from functools import partial

import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.league.kinds import BOX_COUNTS

ATTEMPTS = ["shots", "twos", "threes", "free_throws"]
PARTS = {"rebounds": ["offensive_rebounds", "defensive_rebounds"], "shots": ["twos", "threes"]}
PARTS |= {"shots_made": ["twos_made", "threes_made"]}
MADE_OF = re.compile(r"(\d+) ?(?:[-–/]|of) ?(\d+)")


def counts(rows: pd.DataFrame) -> pd.DataFrame:
    """`BOX_COUNTS`, missing where they are unknown. In a file that never writes a zero, a blank is one."""
    found = {}
    for name in dict.fromkeys([*BOX_COUNTS, *(part for parts in PARTS.values() for part in parts)]):
        if name in rows:
            found[name] = column(rows, name, partial(_count, name), dtype="float32")
        elif name in ATTEMPTS and f"{name}_made" in rows:
            found[name] = column(rows, f"{name}_made", _attempts, dtype="float32")
    table = pd.DataFrame(found, rows.index)
    if table.isna().any(axis=None):
        writes_zeros = (table == 0).any(axis="columns").groupby(rows.file).transform("any")
        filled = table.notna().groupby(rows.file).transform("any")
        table = table.mask(table.isna() & filled.where(~writes_zeros, False, axis=0), 0)
    for whole, (first, second) in PARTS.items():
        if whole not in table and first in table and second in table:
            table[whole] = table[first] + table[second]
    return table.reindex(columns=BOX_COUNTS)


def _count(name: str, cell: str) -> int:
    both = MADE_OF.fullmatch(cell) if name.endswith("_made") else None
    return cells.whole_number(both[1] if both else cell)


def _attempts(cell: str) -> int | None:
    return cells.whole_number(both[2]) if (both := MADE_OF.fullmatch(cell)) else None


def blank(lines: pd.DataFrame) -> pd.Series:
    """The first count that each line lacks."""
    lacking = lines.isna()
    return (
        lacking[lacking.any(axis="columns")]
        .idxmax(axis="columns")
        .astype("str")
        .reindex(lines.index)
    )


def impossible(lines: pd.DataFrame) -> pd.Series:
    twos = lines.shots - lines.threes
    twos_made = lines.shots_made - lines.threes_made
    too_many = (
        (twos_made > twos)
        | (lines.threes_made > lines.threes)
        | (lines.free_throws_made > lines.free_throws)
    )
    scored = 2 * twos_made + 3 * lines.threes_made + lines.free_throws_made
    return too_many | (twos_made < 0) | ((lines.points - scored).abs() > 0)
