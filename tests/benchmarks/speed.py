"""The time of each piece of work over the yardstick's. Each row first checks what the work made."""

import shutil
import subprocess
from datetime import date
from pathlib import Path

import pandas as pd
from support import pages
from support.running import ROOT, written

from benchmarks.measuring import heading, median, met, pressrow, run, scratch, show, timed
from pressrow import files, tools
from pressrow.editions import manifest
from pressrow.editions.edition import build
from pressrow.league.kinds import REFEREES

MONDAYS = ["2025-01-06", "2025-01-13", "2025-01-20", "2025-01-27"]


class Rows:
    def __init__(self, yardstick):
        self.yardstick = yardstick
        heading("Work", "Seconds", "Yardsticks", "At most", "Goal", "Peak MB")

    def add(self, work, cost, limit=None, goal=None):
        ratio = cost.seconds / self.yardstick
        targets = [
            f"{target:.3g}: {met(ratio <= target)}" if target else "" for target in (limit, goal)
        ]
        show(
            work,
            f"{cost.seconds:.2f}",
            f"{ratio:.3f}",
            *targets,
            f"{cost.megabytes:.0f}" if cost.megabytes else "",
        )


def whole(cost, edition, *tables):
    """`cost`, once the edition is found whole, in every format, with these tables."""
    edition = Path(edition)
    assert manifest.changes(edition) == {} and not pages.broken_links(edition)
    assert (
        pages.manifest(edition)["headline"] in pages.page_text(edition)
        and (edition / "email.html").exists()
    )
    for report in (edition / "teams", edition / "referees"):
        assert (
            len(pages.pdf_pages(report)) > 3
            and not pages.nonsense(report)
            and (report / "report.md").exists()
        )
    assert all(
        len(pages.table(edition / report, name)) > 20
        for report, name in (table.split("/") for table in tables)
    )
    return cost


def sources(shared, *folders):
    return [part for folder in folders for part in ("--data", shared / "data" / folder)]


def editions(shared, nba, yardstick):
    rows = Rows(yardstick)
    with scratch():
        _weeks(rows, "", sources(shared, "nba"), ["teams/odds", "referees/rankings"], 0.5, 0.4)
    with scratch():
        for folder in ("nba", "players", "rosters", "whistles"):
            shutil.copytree(
                shared / "data" / folder, f"data/{folder}", copy_function=shutil.copyfile
            )
        subprocess.run(["chmod", "-R", "u+w", "data"], check=True)
        _weeks(rows, ", with all the data", [], ["teams/players", "referees/whistles"], 0.7, 0.5)
        _edits(rows)
        _commands(rows, nba)
    with scratch():
        rows.add("The example league", whole(pressrow("report"), "build/2044-01-11"))
    rows.add("The first `make report`, downloads aside", first_run(), 4, 2.5)


def _weeks(rows, which, data, tables, limit, goal):
    costs = [
        whole(pressrow("report", *data, "--as-of", monday), f"build/{monday}", *tables)
        for monday in MONDAYS
    ]
    rows.add(f"An edition with nothing cached but the compiled models{which}", costs[0])
    rows.add(f"A new week{which}", median(costs[1:]), limit, goal)


def _edits(rows):
    day = MONDAYS[-1]
    draft = Path("build", day)
    before = files.folder_digests(draft)
    Path("params").mkdir()  # so that this is the writer's folder under make too
    shutil.copy(ROOT / "Makefile", ".")
    for name in (".venv", ".bootstrap", "requirements", "pyproject.toml"):
        Path(name).symlink_to(ROOT / name)
    costs = {
        "the command": median(pressrow("report", "--as-of", day) for _ in range(5)),
        "make": median(run("make", "report", f"AS_OF={day}") for _ in range(5)),
    }
    with timed() as costs["Python"]:
        build(as_of=date.fromisoformat(day))
    assert files.folder_digests(draft) == before
    for way, cost in costs.items():
        rows.add(f"The same again, through {way}", cost, 0.03)

    pressrow("report", "--as-of", day, "--to", "html")
    for what, file, page in (
        ("note", f"notes/{day}.md", draft / "teams"),
        ("sentence of a report", "reports/teams/_week.qmd", draft / "teams"),
        ("sentence of the column", "reports/column/column.md", draft),
    ):
        text = (ROOT / file).read_text() if (ROOT / file).exists() else ""
        costs = []
        for edit in range(3):
            written(file, f"{text}\n\nEdit {edit} of the {what}.\n")
            costs.append(pressrow("report", "--as-of", day, "--to", "html"))
            assert f"Edit {edit} of the {what}." in pages.page_text(page)
        rows.add(f"A changed {what}, to HTML", median(costs), 0.1, 0.05)

    Path("reports/column/column.md").unlink()
    pressrow("report", "--as-of", day, "--to", "html")
    pressrow("edit", prints=day)
    week = Path(f"weeks/{day}.md")
    costs = []
    for edit in range(3):
        week.write_text(f"{week.read_text()}\nSaved edit {edit}.\n")
        with timed() as cost:
            build(as_of=date.fromisoformat(day), formats=["html"])
        costs.append(cost)
        assert f"Saved edit {edit}." in pages.page_text(draft)
    rows.add(
        "A saved edit to the week’s file, as the preview rebuilds it", median(costs), 0.05, 0.02
    )
    what_if = ["what-if", "--as-of", day, "--out", "Nikola Jokic"]
    rows.add(
        "A what-if, after the week is built",
        median(pressrow(*what_if, prints="Nuggets") for _ in range(3)),
        0.1,
    )


def _commands(rows, nba):
    rows.add("`--help`", median(pressrow("--help", prints="backtest") for _ in range(5)))
    costs = []
    log = Path("data/nba/games/games_2024-25.csv")
    for game_id in nba.games.game_id[:-4:-1]:
        log.write_text(
            "".join(
                line for line in log.read_text().splitlines(keepends=True) if game_id not in line
            )
        )
        costs.append(pressrow("check", "data", prints="its game is not among the results"))
    rows.add("`check` on all of it, when one result has changed", median(costs), 0.1)
    rows.add(
        "`publish`",
        pressrow("publish", f"build/{MONDAYS[1]}", prints=f"site/{MONDAYS[1]}/index.html"),
    )
    rows.add("`verify`", pressrow("verify", f"site/{MONDAYS[1]}", prints="Every table agrees"))
    crew = nba.reports[REFEREES].dropna().iloc[-1]
    rows.add(
        "The first `crew` card",
        pressrow("crew", *crew, "--as-of", MONDAYS[-1], prints=crew.iloc[0].split()[-1]),
    )
    window = ["--from", "2015-10-01", "--to", "2022-06-30", "--refit", "day", "--csv", "all.csv"]
    cost = median(pressrow("backtest", *window) for _ in range(3))
    assert pd.read_csv("all.csv").query("model == 'forecast'").home_pred.count() > 8800
    rows.add("A daily backtest of seven seasons, with players", cost, 0.5)
    cost = pressrow(
        "backtest", "--odds", "--from", "2015-10-01", "--to", "2025-06-30", "--csv", "odds.csv"
    )
    assert pd.read_csv("odds.csv").season.nunique() >= 9
    rows.add("`backtest --odds`, 2015-25", cost, 4, 2)


def first_run():
    """A new checkout and new tools, from packages that are already downloaded."""
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")
    with scratch() as folder:
        checkout = folder / "new checkout"
        for name in filter(None, tracked):
            written(checkout / name, (ROOT / name).read_bytes())
        (folder / "tools").mkdir()
        (folder / "tools/packages").symlink_to(tools.home() / "packages")
        environment = {"PRESSROW_TOOLS": str(folder / "tools"), "CMDSTAN": ""}
        cost = run(
            "make", "report", cwd=checkout, env=environment, prints="build/2044-01-11/index.html"
        )
        cost.megabytes = 0  # the compiler's
        return whole(cost, checkout / "build/2044-01-11")
