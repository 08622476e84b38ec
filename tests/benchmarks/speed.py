"""The time of each piece of work over the yardstick's, and how it grows with the data."""

import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from support.running import ROOT, written

from benchmarks.measuring import heading, median, met, pressrow, run, scratch, show, timed
from pressrow import tools
from pressrow.league.crews import REFEREES
from pressrow.league.example import example_league
from pressrow.publishing.building import build
from pressrow.referees import models
from pressrow.teams.outlook import Outlook

MONDAYS = ["2025-01-06", "2025-01-13", "2025-01-20", "2025-01-27"]
PANDAS = """
import json, pathlib, sys, pandas
for path in pathlib.Path(sys.argv[1]).rglob("*.*"):
    if path.suffix == ".csv":
        pandas.read_csv(path, low_memory=False)
    else:
        pandas.DataFrame(json.loads(path.read_bytes())["l2m"])
"""


def editions(shared, nba, settings, yardstick):
    def row(work, cost, limit=None, goal=None):
        ratio = cost.seconds / yardstick
        targets = [f"{target:.3g}: {met(ratio <= target)}" if target else "" for target in (limit, goal)]
        show(work, f"{cost.seconds:.2f}", f"{ratio:.3f}", *targets, f"{cost.megabytes:.0f}" if cost.megabytes else "")

    data = shared / "data/nba"
    report = ["report", "--data", data, "--as-of"]
    heading("Work", "Seconds", "Yardsticks", "At most", "Goal", "Peak MB")
    with scratch():
        row("An edition with nothing cached but the compiled models", pressrow(*report, MONDAYS[0]))
        row("A new week", median(pressrow(*report, monday) for monday in MONDAYS[1:]), 1.25, 0.5)
        row("The same again", median(pressrow(*report, MONDAYS[-1]) for _ in range(3)), 0.1, 0.03)
        make = ["make", "-C", ROOT, "report", f"DATA={data}", f"AS_OF={MONDAYS[-1]}", f"OUT={Path('build').absolute()}"]
        row("The same again, through make", median(run(*make) for _ in range(3)), 0.1, 0.03)
        with timed() as cost:
            build(data=[data], as_of=date.fromisoformat(MONDAYS[-1]))
        row("The same again, from Python", cost, 0.1, 0.03)
        prose, costs = (ROOT / "reports/referees.qmd").read_text(), []
        for edit in range(3):
            written("reports/referees.qmd", f"{prose}\nEdit {edit}.\n")
            costs.append(pressrow(*report, MONDAYS[-1], "referees", "--to", "html"))
        row("One report to HTML after editing its prose", median(costs), 0.3, 0.15)
        row("`--help`", median(pressrow("--help") for _ in range(5)), 0.015)
        row("An error in params", median(pressrow("report", "--set", "levle=1", fails=True) for _ in range(5)), 0.015)
        row("`verify`", pressrow("verify", f"build/{MONDAYS[1]}"))
        row("`publish`", pressrow("publish", f"build/{MONDAYS[1]}"))
        row("`crew`", pressrow("crew", *nba.reports[REFEREES].iloc[-1], "--data", data, "--as-of", MONDAYS[-1]))
        window = ["--from", "2015-10-01", "--to", "2022-06-30", "--refit", "day", "--csv", "all.csv"]
        row(
            "The seven-season daily backtest",
            median(pressrow("backtest", "--data", data, *window) for _ in range(3)),
            1 / 3,
        )
    with scratch():
        row("The example league", pressrow("report"))
        written("reports/empty.qmd", "```{python}\npass\n```\n")
        row("The floor: an empty notebook to HTML and PDF", pressrow("report", "empty"))
        with timed() as cost:
            models.pooled(nba.reports, settings)
        row("The pooled fit on ten seasons, with diagnostics", cost, 0.25)
        outlook = Outlook(nba.before(pd.Timestamp("2024-10-22")), settings)
        assert outlook.state
        with timed() as cost:
            outlook.odds()
        row(f"{settings.teams.simulations:,} whole seasons", cost, 0.1)
    cost = first_run()
    cost.megabytes = 0  # the compiler's
    row("The first `make report`, downloads aside", cost, 4, 2.5)


def first_run():
    """A new checkout and new tools, from packages that are already downloaded."""
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")
    with scratch() as folder:
        for name in filter(None, tracked):
            written(folder / "new checkout" / name, (ROOT / name).read_bytes())
        (folder / "tools").mkdir()
        (folder / "tools/packages").symlink_to(tools.home() / "packages")
        return run(
            "make", "report", cwd=folder / "new checkout", env={"PRESSROW_TOOLS": str(folder / "tools"), "CMDSTAN": ""}
        )


def growth(shared, settings):
    def row(work, small, large):
        cells = [f"{small.seconds:.1f} s, {small.megabytes:.0f} MB", f"{large.seconds:.1f} s, {large.megabytes:.0f} MB"]
        show(work, *cells, f"{large.seconds / small.seconds:.1f}", f"{large.megabytes / small.megabytes:.1f}")

    data, example = shared / "data/nba", example_league(settings.seed).data
    check, read = (
        median(pressrow("check", data) for _ in range(3)),
        median(run(sys.executable, "-c", PANDAS, data) for _ in range(3)),
    )
    print(
        f"\n`pressrow check` takes {check.seconds:.2f} s: {check.seconds / read.seconds:.1f} times a Python process in"
        " which pandas reads the same files once."
    )
    heading("Work", "Usual size", "Ten times", "Time ratio", "Memory ratio")
    with scratch():
        for copy in range(10):
            shutil.copytree(data, f"copies/{copy}", copy_function=shutil.copyfile)
        row("`check`, by rows", check, pressrow("check", "copies"))
        subprocess.run(["chmod", "-R", "u+w", "copies"], check=True)

        games = example.games.drop(columns=["game_id", "season"])
        written("games1.csv", games.to_csv())
        earlier = [games.dropna().assign(date=games.date - pd.DateOffset(years=4 * n)) for n in range(1, 12)]
        written("games10.csv", pd.concat([games, *earlier]).head(10 * len(games)).to_csv())
        row("The team report, by games", *(pressrow("report", "teams", "--data", f"games{n}.csv") for n in (1, 10)))

        reports, rng = example.reports.drop(columns=["game_id", "home", "away"]), np.random.default_rng(0)
        written("reports1.csv", reports.to_csv())
        many = pd.concat([reports] * 10, ignore_index=True)
        written(
            "reports10.csv",
            many.assign(
                game_id=many.index,
                **{seat: many[seat] + " " + rng.integers(10, size=len(many)).astype(str) for seat in REFEREES},
            ).to_csv(),
        )
        row(
            "The referee report, by referees and reports",
            *(pressrow("report", "referees", "--data", f"reports{n}.csv") for n in (1, 10)),
        )
