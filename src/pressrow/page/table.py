"""Tables that a code cell shows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

lazy import pandas as pd

from pressrow.page import blocks
from pressrow.page.text import MISSING, Shown
lazy from pressrow.page.facts import plain

MAX_ROWS = 2000


@dataclass(frozen=True)
class Table:
    data: pd.DataFrame  # goes to the CSV, at full precision
    title: str
    shown: Mapping[str, Iterable[object]]  # each column's heading and cells, as plain text
    note: str = ""


def load_ipython_extension(shell: Any) -> None:
    """A data frame that ends a cell, or is displayed, becomes a table in every format."""
    for module in ("pandas", "pandas.core.frame"):
        shell.display_formatter.mimebundle_formatter.for_type_by_name(
            module, "DataFrame", _as_block
        )


def _as_block(frame: pd.DataFrame) -> dict[str, Any]:
    if any(frame.index.names) or frame.index.dtype.kind != "i":
        frame = frame.reset_index(
            names=[name or "" for name in frame.index.names], allow_duplicates=True
        )
    columns: dict[str, list[Shown]] = {}
    for name, column in frame.head(MAX_ROWS).items():
        heading = " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
        while heading in columns:
            heading += " "
        columns[heading] = [_cell(value) for value in plain(column.tolist())]
    return {
        blocks.MIME: blocks.table("output", columns)
        | {"rows_left_out": max(len(frame) - MAX_ROWS, 0)}
    }


def _cell(value: Any) -> Shown:
    if value is None:
        return MISSING
    if isinstance(value, float):
        return Shown(f"{value:,.0f}" if abs(value) >= 1e4 else f"{value:.4g}", value)
    return Shown(str(value), value if isinstance(value, int | date) else str(value))
