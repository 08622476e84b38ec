"""The canonical tables together, as they are saved with an edition."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd
import pyarrow
from pyarrow import parquet

from pressrow import files
from pressrow.league.games import rewind
from pressrow.league.kinds import KINDS, LARGE
from pressrow.league.rules import League
from pressrow.page.csv import read_csv, write_csv

LEDGER = dict.fromkeys(["kind", "season", "outcome", "note", "wording", "credit"], "str") | {"count": "int64"}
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
    calls: pd.DataFrame  # the bad ones
    ledger: pd.DataFrame
    as_of: pd.Timestamp | None  # None for undated data, and for files read whole
    kinds: frozenset[str]  # those that the files hold
    outside: pd.DataFrame = field(default_factory=lambda: empty("outside"))  # other people's forecasts
    large: dict[str, pd.DataFrame] = field(default_factory=dict)  # by kind; each is also an attribute

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in LARGE:
            raise AttributeError(name)
        return self.large[name] if name in self.large else empty(name)

    def before(self, as_of: pd.Timestamp) -> "Dataset":
        """The data as they stood on the morning of an earlier day."""
        reviews = self.reports[self.reports.date < as_of]
        calls = self.calls[self.calls.game_id.isin(reviews.game_id)]
        large = {name: _earlier(table, as_of) for name, table in self.large.items()}
        return replace(self, games=rewind(self.games, as_of), reports=reviews, calls=calls, large=large, as_of=as_of)

    def save(self, folder: Path) -> None:
        """A large kind gets a file for each past season and each month of this one, so that editions share most."""
        # File names stay behind: they are the user's, and may name folders on their machine.
        counts = self.ledger.groupby(list(LEDGER)[:-1], as_index=False)["count"].sum()
        for name in TABLES.keys() - LARGE:
            write_csv(counts if name == "ledger" else getattr(self, name), folder / f"{name}.csv")
        for name, table in self.large.items():
            (folder / name).mkdir(exist_ok=True)
            whole = pyarrow.Table.from_pandas(table, preserve_index=False, nthreads=1).replace_schema_metadata()
            months = this_season(table).date.dt.strftime("_%Y-%m").reindex(table.index).fillna("")
            for part, rows in table.groupby(table.season + months).indices.items():
                plain = whole.slice(rows[0], rows[-1] - rows[0] + 1).take(rows - rows[0]).combine_chunks()
                parquet.write_table(plain, folder / name / f"{part or 'undated'}.parquet", compression="zstd")
        league = self.league.model_dump(exclude_defaults=True) | {"timezone": self.league.timezone}
        about = {"as_of": self.as_of and self.as_of.date(), "kinds": sorted(self.kinds), "league": league}
        files.write_json(folder / "dataset.json", about)

    @classmethod
    def open(cls, folder: Path) -> "Dataset":
        """A table that was not saved is empty, and so is a column that an earlier release did not have."""
        about = json.loads((folder / "dataset.json").read_bytes())
        tables = {name: _saved(folder / f"{name}.csv") for name in TABLES.keys() - LARGE}
        parts = {name: sorted(folder.glob(f"{name}/*.parquet")) for name in LARGE}
        large = {name: canonical(name, parquet.read_table(paths).to_pandas()) for name, paths in parts.items() if paths}
        as_of = pd.Timestamp(about["as_of"]) if about["as_of"] else None
        league = League.model_validate(about["league"])
        return cls(league, as_of=as_of, kinds=frozenset(about["kinds"]), large=large, **tables)


def _earlier(table: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """A table in order of date is cut without being copied."""
    kept = table.date < day
    return table[: kept.sum()] if kept.is_monotonic_decreasing else table[kept]


def _saved(path: Path) -> pd.DataFrame:
    if not path.exists():
        return empty(path.stem)
    columns = TABLES[path.stem]
    table = read_csv(path, {name: columns[name] for name in pd.read_csv(path, nrows=0) if name in columns})
    return canonical(path.stem, table.reindex(columns=list(columns))).fillna({"season": "", "credit": ""})
