"""The account of what was read, and of what was left out and why."""

from collections.abc import Iterable
from pathlib import PurePath

import pandas as pd

from pressrow.ingest.game_ids import seasons_of_ids, stages_of_ids
from pressrow.league.rules import League, season_label

COLUMNS = ["file", "kind", "season", "note", "credit", "count"]


class Ledger:
    """Entries keep their dates until the end, so that an edition's ledger knows nothing of later days."""

    def __init__(self, collectors: dict[str, str]) -> None:
        """`collectors` says who gathered the files of these names."""
        self._collectors = collectors
        self._credits: dict[str, str] = {}
        self._entries: list[pd.DataFrame] = []

    def credit(self, files: Iterable[str], source: str | None) -> None:
        for file in files if source else ():
            collector = self._collectors.get(PurePath(file).name)
            self._credits[file] = f"{source}, by way of {collector}" if collector else str(source)

    def note(self, rows: pd.DataFrame, kind: str, note: str) -> None:
        if len(rows):
            self._entries.append(rows.filter(["file", "date", "game_id", "season"]).assign(kind=kind, note=note))

    def leave_out(
        self, rows: pd.DataFrame, unwanted: pd.Series, kind: str, reason: str, *, count_by: str | None = None
    ) -> pd.DataFrame:
        """`rows` without the unwanted ones, which are counted: one by one, or by distinct `count_by`."""
        if not unwanted.any():
            return rows
        gone = rows[unwanted]
        self.note(gone.drop_duplicates(count_by) if count_by else gone, kind, f"left out: {reason}")
        return rows[~unwanted]

    def keep_league_games(self, rows: pd.DataFrame, kind: str, *, count_by: str | None = None) -> pd.DataFrame:
        """`rows` without those whose id or stage marks an exhibition or another league's game."""
        stage = stages_of_ids(rows.game_id)
        stage = stage.fillna(rows.stage) if "stage" in rows else stage
        for reason in ("exhibition", "other league"):
            rows = self.leave_out(rows, stage[rows.index] == reason, kind, reason, count_by=count_by)
        return rows

    def table(self, league: League, before: pd.Timestamp | None) -> pd.DataFrame:
        """Counts by file, kind, season and note."""
        entries = pd.concat([pd.DataFrame(columns=["file", "kind", "note"]), *self._entries], ignore_index=True)
        entries = entries.reindex(columns=["file", "date", "game_id", "season", "kind", "note"]).fillna({"file": ""})
        entries["date"] = pd.to_datetime(entries.date)
        if before is not None:
            entries = entries[~(entries.date >= before)]
        by_day = {day: season_label(league.season_of(day.date())) for day in entries.date.dropna().unique()}
        season = entries.season.astype(object).fillna(entries.date.map(by_day).astype(object))
        season = season.fillna(seasons_of_ids(entries.game_id[season.isna()])).fillna("")
        # A season of the league's JSON is hundreds of files, and reads better as its folder.
        files = {name: _shown(name) for name in entries.file.unique()}
        entries = entries.assign(
            season=season, file=entries.file.map(files), credit=entries.file.map(self._credits).astype("str").fillna("")
        )
        return entries.groupby(COLUMNS[:-1]).size().rename("count").reset_index()


def _shown(file: str) -> str:
    return str(PurePath(file).with_name("*.json")) if file.lower().endswith(".json") else file
