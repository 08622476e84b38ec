"""What `pressrow check` prints."""

from pathlib import Path

import pandas as pd

from pressrow import outputs
from pressrow.league import gaps
from pressrow.league.dataset import Dataset
from pressrow.page.csv import csv_text
from pressrow.page.text import count


def account(data: Dataset) -> list[str]:
    """By file and season: what was read and left out. Then totals by season, and what looks missing."""
    lines, file = [], None
    ledger = data.ledger.assign(later=data.ledger.note != "read").sort_values(["file", "season", "later"])
    for row in ledger.itertuples():
        if row.file != file:
            lines.append(file := row.file)
        lines.append(f"  {row.season or '-':8}{row.count:>7,} {row.kind:8}{row.note}")
    if len(data.games) or len(data.reports):
        lines += [
            "",
            f"League: {data.league.name if data.league.teams else 'not one that params list'}",
            totals(data).to_string(),
        ]
    missing = _missing(data)
    return [*lines, "", *(["Looks missing:", *missing] if missing else ["Nothing looks missing."])]


def export(data: Dataset, folder: Path) -> None:
    """Write games.csv and reports.csv. One with no rows has its header alone."""
    outputs.write(folder, {"games.csv": csv_text(data.games), "reports.csv": csv_text(data.reports)}, by="check")


def totals(data: Dataset) -> pd.DataFrame:
    games, reports = data.games, data.reports
    done = games.home_score.notna()
    by_game = pd.DataFrame({"games": done, "regular": done & (games.stage == "regular"), "unplayed": ~done})
    by_report = pd.DataFrame(
        {
            "reports": 1,
            "with crew": reports.referee_1.notna(),
            "bad calls": reports.bad_calls,
            "minutes": reports.minutes,
        }
    )
    table = by_game.groupby(games.season).sum().join(by_report.groupby(reports.season).sum(), how="outer")
    return table.fillna(0).round().astype(int).rename(index={"": "-"}).rename_axis(index=None, columns="season")


def _missing(data: Dataset) -> list[str]:
    found = list(gaps.short_of_games(data).items())
    unreported = gaps.unreported(data)
    for kind, games in (
        ("overtime game", unreported[unreported.overtimes > 0]),
        ("close game", unreported[unreported.overtimes == 0]),
    ):
        for season, rows in games.groupby("season"):
            game = "{away} at {home} on {date:%Y-%m-%d}".format_map(rows.iloc[0])
            found.append((season, f"no report for {count(len(rows), kind)}, first {game}"))
    if (last := data.games.date[data.games.home_score.notna()].max()) is not pd.NaT:
        skipped = data.games[data.games.home_score.isna() & (data.games.date < last)]
        found += [
            (season, f"no result for {count(n, 'game')} due before the latest")
            for season, n in skipped.groupby("season").size().items()
        ]
    return [f"  {season}: {what}" for season, what in sorted(found)]
