"""The ledger: how much was found, and what became of it.

Each thing found counts once, with the outcome "used" or "left_out". A "note" remarks on some that were used.
A row's `which`, if it has one, names the column, team or player that its code is about.
"""

from pathlib import Path

import pandas as pd

from pressrow.league.rules import League
from pressrow.settings import layers_of

KEY = ["file", "kind", "season", "outcome", "note"]
MOST_NAMED = 3


class Ledger:
    """Entries keep their dates until the end, so that an edition's ledger knows nothing of later days."""

    def __init__(self) -> None:
        self.entries: list[pd.DataFrame] = []

    def count(
        self, rows: pd.DataFrame, kind: str, code: str | pd.Series = "read", outcome: str = "used"
    ) -> None:
        """Count each row once. With the outcome "note", remark on rows that are counted elsewhere."""
        if len(rows):
            about = rows.filter(["file", "date", "season", "which"])
            self.entries.append(about.assign(kind=kind, outcome=outcome, note=code))

    def leave_out(
        self,
        rows: pd.DataFrame,
        unwanted: pd.Series,
        kind: str,
        code: str | pd.Series,
        *,
        per: str | None = None,
    ) -> pd.DataFrame:
        """`rows` without the unwanted ones, which are counted: one by one, or once `per` value of that column."""
        if not unwanted.any():
            return rows
        unwanted = unwanted.reindex(rows.index, fill_value=False)
        self.count(
            rows[unwanted].drop_duplicates(per) if per else rows[unwanted], kind, code, "left_out"
        )
        return rows[~unwanted]

    def leave_out_all(self, rows: pd.DataFrame, kind: str, code: str) -> None:
        """Give up a whole kind: what was counted as used, or else these rows."""
        used = [
            entry
            for entry in self.entries
            if (entry.kind.iloc[0], entry.outcome.iloc[0]) == (kind, "used")
        ]
        for entry in used:
            entry[["outcome", "note"]] = ["left_out", code]
        self.count(rows[:0] if used else rows, kind, code, "left_out")

    def table(
        self, league: League, before: pd.Timestamp | None, files: pd.DataFrame
    ) -> pd.DataFrame:
        """Counts by file, kind, season, outcome and note, with the raw table of `files` and their credits."""
        self.leave_out(files, files.left_out.notna(), "files", files.left_out)
        blank = pd.DataFrame(columns=[*KEY, "which"], dtype="str").assign(
            date=pd.Series(dtype="datetime64[s]")
        )
        entries = (
            pd.concat([blank, *self.entries], ignore_index=True)
            .fillna({"season": ""})
            .astype({"file": "str"})
        )
        if before is not None:
            # What is left out with no date, in the season under way, may be of a later day.
            season = league.season_name(league.season_of(before.date()))
            unsure = (
                (entries.season == season)
                & (entries.outcome == "left_out")
                & (entries.note != "undated")
            )
            later = entries.date.isna() & ((entries.season > season) | unsure)
            entries = entries[~(entries.date >= before) & ~later]
        entries["credit"] = (
            entries.file.map(files.groupby("file").credit.last()).astype("str").fillna("")
        )
        # A season of the league's JSON is hundreds of files, and reads better as its folder.
        folders = entries.file.str.replace(r"(?i)[^/]*\.json$", "*.json", regex=True)
        entries["file"] = folders.where(entries.kind != "files", entries.file)
        key = [*KEY, "credit"]
        named = entries.dropna(subset="which").groupby(key).which.agg(_some)
        return entries.groupby(key).size().to_frame("count").assign(which=named).reset_index()


def _some(names: pd.Series) -> str:
    distinct = sorted(set(names))
    return ", ".join(distinct[:MOST_NAMED]) + (", …" if len(distinct) > MOST_NAMED else "")


def worded(ledger: pd.DataFrame, folder: Path) -> pd.DataFrame:
    """Adds `wording`: each note's code in the words of reports/_ledger.yml, bundled or in the writer's `folder`."""
    words = {
        code: text
        for _, layer in layers_of(folder, "reports/_ledger.yml")
        for code, text in layer.items()
    }
    about = zip(ledger.note, ledger.get("which", ledger.note), strict=True)
    wording = [str(words.get(code, code)).replace("{which}", str(which)) for code, which in about]
    return ledger.drop(columns="which", errors="ignore").assign(wording=wording)
