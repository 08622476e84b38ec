"""The canonical tables together, as they are saved with an edition."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from pressrow import files
from pressrow.ingest import outside
from pressrow.league import games as game_table
from pressrow.league import reviews as report_table
from pressrow.league.rules import League
from pressrow.page.csv import read_csv, write_csv

TABLES = {
    "games": game_table.COLUMNS,
    "reports": report_table.COLUMNS,
    "calls": report_table.CALL_COLUMNS,
    "outside": outside.COLUMNS,
    "ledger": {"kind": "str", "season": "str", "note": "str", "credit": "str", "count": "int64"},
}
DAY, WEEK = pd.Timedelta(days=1), pd.Timedelta(days=7)


def this_season(table: pd.DataFrame) -> pd.DataFrame:
    """The games or reports of the latest season in `table`."""
    return table[table.season == table.season.max()]


def empty(name: str) -> pd.DataFrame:
    return pd.DataFrame(columns=list(TABLES[name])).astype(TABLES[name])


@dataclass(frozen=True)
class Dataset:
    league: League
    games: pd.DataFrame  # played and unplayed
    reports: pd.DataFrame
    calls: pd.DataFrame  # the bad ones
    ledger: pd.DataFrame
    as_of: pd.Timestamp | None  # None for undated data, and for files read whole
    kinds: frozenset[str]  # which of "games" and "reports" the files hold, on any date
    outside: pd.DataFrame = field(default_factory=lambda: empty("outside"))  # other people's forecasts

    def before(self, as_of: pd.Timestamp) -> "Dataset":
        """The data as they stood on the morning of an earlier day."""
        reports = self.reports[self.reports.date < as_of]
        calls = self.calls[self.calls.game_id.isin(reports.game_id)]
        return replace(self, games=game_table.rewind(self.games, as_of), reports=reports, calls=calls, as_of=as_of)

    def only(self, kind: str) -> "Dataset":
        """For a report on "games" or "reports". The latter keeps this season's games, to see which lack a report."""
        if kind == "games":
            return replace(self, reports=empty("reports"), calls=empty("calls"))
        return replace(self, games=this_season(game_table.played(self.games)), outside=empty("outside"))

    def save(self, folder: Path) -> None:
        # File names stay behind: they are the user's, and may name folders on their machine.
        ledger = self.ledger.groupby(["kind", "season", "note", "credit"], as_index=False)["count"].sum()
        for name in TABLES:
            write_csv(ledger if name == "ledger" else getattr(self, name), folder / f"{name}.csv")
        about = {"as_of": self.as_of and self.as_of.date(), "kinds": sorted(self.kinds)}
        files.write_json(folder / "dataset.json", about | {"league": self.league.model_dump(exclude_defaults=True)})

    @classmethod
    def open(cls, folder: Path) -> "Dataset":
        about = json.loads((folder / "dataset.json").read_bytes())
        tables = {name: read_csv(folder / f"{name}.csv", columns) for name, columns in TABLES.items()}
        tables |= {name: tables[name].fillna({"season": "", "credit": ""}) for name in ("games", "reports", "ledger")}
        as_of = pd.Timestamp(about["as_of"]) if about["as_of"] else None
        return cls(League.model_validate(about["league"]), as_of=as_of, kinds=frozenset(about["kinds"]), **tables)
