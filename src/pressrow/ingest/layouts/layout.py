"""What a layout is, and what its reader is given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.ledger import Ledger
from pressrow.league.rules import League, fold


@dataclass(frozen=True)
class Context:
    ledger: Ledger
    date_order: str | None
    nba: League  # whose ids, clock and reporting rules the layouts follow

    def dates(self, rows: pd.DataFrame, *, usual_order: str | None = None, required: bool = False) -> pd.Series:
        zone = self.nba.timezone
        return cells.dates(rows, order=self.date_order, timezone=zone, usual_order=usual_order, required=required)


@dataclass(frozen=True)
class Layout:
    name: str
    # Our name for each column and the headers that it goes by, as "ours: theirs theirs". A * marks it required.
    spec: tuple[str, ...]
    # From rows of text to raw tables, by kind: games, reports, calls or crews.
    read: Callable[[pd.DataFrame, Context], dict[str, pd.DataFrame]]
    credit: str | None = None  # whose data come in this layout; None for the user's own

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        entries = (entry.lstrip("*").partition(":") for entry in self.spec)
        return {ours: theirs.split() or [ours] for ours, _, theirs in entries}

    @cached_property
    def required(self) -> list[str]:
        return [entry[1:].partition(":")[0] for entry in self.spec if entry.startswith("*")]

    def locate(self, header: list[str]) -> dict[str, int]:
        """Positions of our columns in a folded header, left to right. No column is taken twice."""
        header = ["unnamed" if not name or name.startswith("unnamed") else name for name in header]
        positions: dict[str, int] = {}
        for ours, theirs in self.columns.items():
            for spelling in map(fold, theirs):
                free = [at for at, name in enumerate(header) if name == spelling and at not in positions.values()]
                if free:
                    positions[ours] = free[0]
                    break
        return dict(sorted(positions.items(), key=lambda item: item[1]))
