"""Keeps the ledger while files are read. Its codes are worded in reports/_ledger.yml."""

from pathlib import PurePath

import pandas as pd

from pressrow.league.rules import League

KEY = ["file", "kind", "season", "outcome", "note"]


class Ledger:
    """Entries keep their dates until the end, so that an edition's ledger knows nothing of later days."""

    def __init__(self, credits: dict[str, str], collectors: dict[str, str]) -> None:
        """`credits` says whose data each file holds, and `collectors` who gathered the files of these names."""
        ways = {file: collectors.get(PurePath(file).name) for file, credit in credits.items() if credit}
        self._credits = credits | {file: f"{credits[file]}, by way of {way}" for file, way in ways.items() if way}
        self.entries: list[pd.DataFrame] = []

    def count(self, rows: pd.DataFrame, kind: str, code: str | pd.Series = "read", outcome: str = "used") -> None:
        """Count each row once. With the outcome "note", remark on rows that are counted elsewhere."""
        if len(rows):
            self.entries.append(rows.filter(["file", "date", "season"]).assign(kind=kind, outcome=outcome, note=code))

    def leave_out(
        self, rows: pd.DataFrame, unwanted: pd.Series, kind: str, code: str | pd.Series, *, per: str | None = None
    ) -> pd.DataFrame:
        """`rows` without the unwanted ones, which are counted: one by one, or once `per` value of that column."""
        if not unwanted.any():
            return rows
        unwanted = unwanted.reindex(rows.index, fill_value=False)
        self.count(rows[unwanted].drop_duplicates(per) if per else rows[unwanted], kind, code, "left_out")
        return rows[~unwanted]

    def leave_out_all(self, rows: pd.DataFrame, kind: str, code: str) -> None:
        """Give up a whole kind: what was counted as used, or else these rows."""
        used = [entry for entry in self.entries if (entry.kind.iloc[0], entry.outcome.iloc[0]) == (kind, "used")]
        for entry in used:
            entry[["outcome", "note"]] = ["left_out", code]
        self.count(rows[:0] if used else rows, kind, code, "left_out")

    def table(self, league: League, before: pd.Timestamp | None) -> pd.DataFrame:
        """Counts by file, kind, season, outcome and note."""
        blank = pd.DataFrame(columns=KEY, dtype="str").assign(date=pd.Series(dtype="datetime64[s]"))
        entries = pd.concat([blank, *self.entries], ignore_index=True).fillna({"season": ""}).astype({"file": "str"})
        if before is not None:
            later = entries.date.isna() & (entries.season > league.season_name(league.season_of(before.date())))
            entries = entries[~(entries.date >= before) & ~later]
        counts = entries.groupby(KEY).size().reset_index(name="count")
        counts["credit"] = [self._credits.get(file, "") for file in counts.file]
        # A season of the league's JSON is hundreds of files, and reads better as its folder.
        counts["file"] = counts.file.str.replace(r"(?i)[^/]*\.json$", "*.json", regex=True).where(
            counts.kind != "files", counts.file
        )
        return counts.groupby([*KEY, "credit"], as_index=False)["count"].sum()
