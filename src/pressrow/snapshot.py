"""A dataset as files, as it travels with an edition in inputs/."""

import json
from pathlib import Path

import pandas as pd
import pyarrow
from pyarrow import parquet

from pressrow import files
from pressrow.league.dataset import LEDGER, TABLES, Dataset, canonical, empty, this_season
from pressrow.league.kinds import LARGE
from pressrow.league.rules import League
from pressrow.page.csv import read_csv, write_csv


def save(data: Dataset, folder: Path) -> None:
    """A large kind gets a file for each past season and each month of this one, so that editions share most."""
    # File names stay behind: they are the user's, and may name folders on their machine.
    counts = data.ledger.groupby(list(LEDGER)[:-1], as_index=False)["count"].sum()
    for name in TABLES.keys() - LARGE:
        write_csv(counts if name == "ledger" else getattr(data, name), folder / f"{name}.csv")
    for name, table in data.large.items():
        (folder / name).mkdir(exist_ok=True)
        whole = pyarrow.Table.from_pandas(
            table, preserve_index=False, nthreads=1
        ).replace_schema_metadata()
        months = this_season(table).date.dt.strftime("_%Y-%m").reindex(table.index).fillna("")
        for part, rows in table.groupby(table.season + months).indices.items():
            plain = (
                whole.slice(rows[0], rows[-1] - rows[0] + 1).take(rows - rows[0]).combine_chunks()
            )
            parquet.write_table(
                plain, folder / name / f"{part or 'undated'}.parquet", compression="zstd"
            )
    league = data.league.model_dump(exclude_defaults=True) | {"timezone": data.league.timezone}
    about = {
        "as_of": data.as_of and data.as_of.date(),
        "kinds": sorted(data.kinds),
        "league": league,
    }
    files.write_json(folder / "dataset.json", about)


def restore(folder: Path) -> Dataset:
    """A table that was not saved is empty, and so is a column that an earlier release did not have."""
    about = json.loads((folder / "dataset.json").read_bytes())
    tables = {name: _saved(folder / f"{name}.csv") for name in TABLES.keys() - LARGE}
    parts = {name: sorted(folder.glob(f"{name}/*.parquet")) for name in LARGE}
    large = {
        name: canonical(name, parquet.read_table(paths).to_pandas())
        for name, paths in parts.items()
        if paths
    }
    as_of = pd.Timestamp(about["as_of"]) if about["as_of"] else None
    league = League.model_validate(about["league"])
    return Dataset(league, as_of=as_of, kinds=frozenset(about["kinds"]), large=large, **tables)


def _saved(path: Path) -> pd.DataFrame:
    if not path.exists():
        return empty(path.stem)
    columns = TABLES[path.stem]
    table = read_csv(
        path, {name: columns[name] for name in pd.read_csv(path, nrows=0) if name in columns}
    )
    return canonical(path.stem, table.reindex(columns=list(columns))).fillna(
        {"season": "", "credit": ""}
    )
