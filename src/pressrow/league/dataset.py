"""The canonical tables together."""

from dataclasses import dataclass, field, replace

import pandas as pd

from pressrow.league.games import rewind
from pressrow.league.kinds import KINDS, LARGE
from pressrow.league.rules import League

LEDGER = dict.fromkeys(["kind", "season", "outcome", "note", "wording", "credit"], "str") | {
    "count": "int64"
}
TABLES = {name: kind.columns for name, kind in KINDS.items()} | {"ledger": LEDGER}
DAY = pd.Timedelta(days=1)
WEEK = pd.Timedelta(days=7)


def this_season(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of the latest season in `table`."""
    return table[table.season == table.season.max()]


def canonical(name: str, rows: pd.DataFrame) -> pd.DataFrame:
    """Just the columns of this kind of table, with their types."""
    return rows[list(TABLES[name])].astype(TABLES[name]).reset_index(drop=True)


def empty(name: str) -> pd.DataFrame:
    return pd.DataFrame({column: pd.array([], kind) for column, kind in TABLES[name].items()})


@dataclass(frozen=True)
class Dataset:
    league: League
    games: pd.DataFrame  # played and unplayed
    reports: pd.DataFrame
    ledger: pd.DataFrame
    as_of: pd.Timestamp | None  # None for undated data, and for files read whole
    kinds: frozenset[str]  # those that the files hold
    calls: pd.DataFrame = field(default_factory=lambda: empty("calls"))  # the bad ones
    # other people's forecasts
    outside: pd.DataFrame = field(default_factory=lambda: empty("outside"))
    # by kind; each is also an attribute
    large: dict[str, pd.DataFrame] = field(default_factory=dict)

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in LARGE:
            raise AttributeError(name)
        return self.large[name] if name in self.large else empty(name)

    def before(self, as_of: pd.Timestamp) -> Dataset:
        """The data as they stood on the morning of an earlier day."""
        reviews = self.reports[self.reports.date < as_of]
        calls = self.calls[self.calls.game_id.isin(reviews.game_id)]
        large = {name: _earlier(table, as_of) for name, table in self.large.items()}
        games = rewind(self.games, as_of, self.league)
        return replace(self, games=games, reports=reviews, calls=calls, large=large, as_of=as_of)


def _earlier(table: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """A table in order of date is cut without being copied."""
    kept = table.date < day
    return table[: kept.sum()] if kept.is_monotonic_decreasing else table[kept]
