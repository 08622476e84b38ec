"""What `pressrow check` prints."""

import hashlib
import json
import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import pandas as pd

from pressrow import outputs
from pressrow.errors import PressrowError
from pressrow.ingest.finding import EXPORT
from pressrow.league.completeness import require_complete
from pressrow.league.dataset import DAY, Dataset
from pressrow.league.games import played
from pressrow.league.rules import start_year
from pressrow.page.csv import csv_text
from pressrow.page.text import count
from pressrow.referees.graded import gaps
from pressrow.referees.graded.comments import with_gained


def account(data: Dataset) -> list[str]:
    """By file and season: what was read and left out. Then totals by season, and what looks missing."""
    lines = []
    ledger = data.ledger.assign(later=data.ledger.outcome != "used").sort_values(
        ["file", "season", "later"]
    )
    for file, rows in groupby(ledger.itertuples(), lambda row: row.file):
        lines += [
            file,
            *(f"  {row.season or '-':8}{row.count:>7,} {row.kind:8} {row.wording}" for row in rows),
        ]
    if len(data.games) or len(data.reports):
        league = data.league.name if data.league.teams else "not one that params list"
        lines += ["", f"League: {league}", totals(data).to_string()]
    missing = _missing(data)
    return [*lines, "", *(["Looks missing:", *missing] if missing else ["Nothing looks missing."])]


def export(data: Dataset, folder: Path, sources: Sequence[Path]) -> None:
    """Write the tables that a writer could have typed. One with no rows has its header alone."""
    tables = {"games": data.games, "reports": data.reports, "calls": with_gained(data)}
    tables |= _rosters(data)
    texts = {f"{name}.csv": csv_text(table) for name, table in tables.items()}
    record = {
        "files": {name: hashlib.sha256(text.encode()).hexdigest() for name, text in texts.items()},
        "sources": [os.path.relpath(source.resolve(), folder.resolve()) for source in sources],
    }
    outputs.write(folder, texts | {EXPORT: json.dumps(record)}, by="check")


def _rosters(data: Dataset) -> dict[str, pd.DataFrame]:
    def named(rows: pd.DataFrame, column: str) -> list[str | None]:
        league = data.league
        return [
            league.team_name(key, start_year(season)) if key in league.teams else key
            for key, season in zip(rows[column], rows.season, strict=True)
        ]

    injuries = data.injuries.assign(
        reported=data.injuries.reported.dt.strftime("%Y-%m-%dT%H:%M:%S"),
        team=named(data.injuries, "franchise"),
    )
    moves = data.moves.assign(
        from_team=named(data.moves, "from_franchise"), to_team=named(data.moves, "to_franchise")
    )
    return {
        "injuries": injuries[
            ["reported", "game_date", "team", "player", "status", "reason", "whole_list"]
        ],
        "moves": moves[["date", "player", "from_team", "to_team", "kind", "league_id"]],
    }


def totals(data: Dataset) -> pd.DataFrame:
    games = data.games
    reviews = data.reports
    done = games.home_score.notna()
    by_game = pd.DataFrame(
        {"games": done, "regular": done & (games.stage == "regular"), "unplayed": ~done}
    )
    by_review = pd.DataFrame(
        {"reports": 1, "with crew": reviews.referee_1.notna(), "bad calls": reviews.bad_calls}
    )
    by_review["minutes"] = reviews.minutes
    table = (
        by_game.groupby(games.season)
        .sum()
        .join(by_review.groupby(reviews.season).sum(), how="outer")
    )
    return (
        table.fillna(0)
        .round()
        .astype(int)
        .rename(index={"": "-"})
        .rename_axis(index=None, columns="season")
    )


def _missing(data: Dataset) -> list[str]:
    found = []
    if data.games.empty and data.reports.empty and (data.ledger.kind == "crews").any():
        found.append(
            "  Games or reports for these crews. If a file has results, name their columns under `columns` in"
        )
        found.append("  params: date, home, away, home_score and away_score.")
    for season, games in gaps.missing_reviews(data).groupby("season"):
        first = "{away} at {home} on {date:%Y-%m-%d}".format_map(games.iloc[0])
        found.append(f"  {season}: no report for {count(len(games), 'close game')}, first {first}")
    if pd.notna(last := played(data.games).date.max()):
        skipped = (
            data.games[data.games.home_score.isna() & (data.games.date < last)]
            .groupby("season")
            .size()
        )
        found += [
            f"  {season}: no result for {count(n, 'game')} due before the latest"
            for season, n in skipped.items()
        ]
        try:
            require_complete(data.games, data.league, last + DAY, "")
        except PressrowError as error:
            found.append(f"  A build would stop: {str(error).splitlines()[0]}")
    return found
