"""How time and memory grow when the data are ten times the size."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from support import pages
from support.running import written

from benchmarks.measuring import heading, pressrow, scratch, show
from pressrow.example.league import example_league
from pressrow.league.kinds import REFEREES


def growth(shared, settings):
    def row(work, small, large):
        cells = [
            f"{small.seconds:.1f} s, {small.megabytes:.0f} MB",
            f"{large.seconds:.1f} s, {large.megabytes:.0f} MB",
        ]
        show(
            work,
            *cells,
            f"{large.seconds / small.seconds:.1f}",
            f"{large.megabytes / small.megabytes:.1f}",
        )

    def report(name, file, table, rows):
        cost = pressrow("report", name, "--data", file, "--out", Path(file).stem)
        assert len(pages.table(next(Path(Path(file).stem).glob(f"*/{name}")), table)) >= rows
        return cost

    example = example_league(settings.seed).data
    heading("Work", "Usual size", "Ten times", "Time ratio", "Memory ratio")
    with scratch():
        for copy in range(10):
            shutil.copytree(shared / "data/nba", f"copies/{copy}", copy_function=shutil.copyfile)
        subprocess.run(["chmod", "-R", "u+w", "copies"], check=True)
        for copy in range(10):
            # so that no copy is taken from the cache
            for path in Path(f"copies/{copy}").rglob("*.*"):
                path.write_bytes(path.read_bytes() + b"\n" * (copy + 1))
        checks = [
            pressrow("check", data, prints="2024-25") for data in (shared / "data/nba", "copies")
        ]
        row("`check` with nothing cached, by rows", *checks)

        games = example.games.drop(columns=["game_id", "season"])
        written("games1.csv", games.to_csv())
        finished = games[example.games.season < example.games.season.max()]
        earlier = [
            finished.assign(date=finished.date - pd.DateOffset(years=3 * n)) for n in range(1, 13)
        ]
        written("games10.csv", pd.concat([games, *earlier]).to_csv())
        row(
            "The team report, by games",
            *(report("teams", f"games{n}.csv", "ratings", 30) for n in (1, 10)),
        )

        reviews = example.reports.drop(columns=["game_id", "home", "away"])
        written("reports1.csv", reviews.to_csv())
        many = pd.concat([reviews] * 10, ignore_index=True)
        rng = np.random.default_rng(0)
        renamed = {
            seat: many[seat] + " " + rng.integers(10, size=len(many)).astype(str)
            for seat in REFEREES
        }
        written("reports10.csv", many.assign(game_id=many.index, **renamed).to_csv())
        costs = [report("referees", f"reports{n}.csv", "rankings", 50 * n) for n in (1, 10)]
        row("The referee report, by referees and reports", *costs)
