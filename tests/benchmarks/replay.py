"""Every Monday of 2024-25, built on all the data and published; then a site of 200 editions."""

import json
import shutil
from pathlib import Path

import pandas as pd
from support import pages

from benchmarks.measuring import heading, median, met, pressrow, scratch, show
from benchmarks.speed import sources, whole


def megabytes(folder):
    return sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file()) / 1e6


def replay(shared):
    data = sources(shared, "nba", "players", "rosters", "whistles")
    mondays = list(pd.date_range("2024-10-21", "2025-06-23", freq="W-MON").strftime("%Y-%m-%d"))
    added, contradicted = [], []
    with scratch():
        heading(
            "Monday",
            "Build seconds",
            "Build MB",
            "Publish seconds",
            "MB added",
            "Retried fits",
            "Headline",
        )
        for monday in mondays:
            built = whole(pressrow("report", *data, "--as-of", monday), f"build/{monday}")
            published = pressrow("publish", f"build/{monday}", prints=monday)
            added.append(megabytes("site") - sum(added))
            contradicted += pages.contradictions(Path("site"))
            reports = [pages.manifest(Path("site", monday, name)) for name in ("referees", "teams")]
            retried = sum(
                fit["retried"]
                for report in reports
                for fit in report.get("diagnostics", {}).values()
            )
            costs = [
                f"{built.seconds:.1f}",
                f"{built.megabytes:.0f}",
                f"{published.seconds:.2f}",
                f"{added[-1]:.2f}",
            ]
            show(monday, *costs, retried, pages.manifest(Path("site", monday))["headline"])
            if monday != mondays[-1]:
                shutil.rmtree(f"build/{monday}")
        print(f"\nNo broken link: {met(not pages.broken_links(Path('site')))}.")
        print(
            f"A further edition adds at most {max(added[1:]):.2f} MB: {met(max(added[1:]) <= 4.5)}."
        )
        print(f"No referee’s page contradicts itself: {met(not contradicted)}.")
        print(f"The season takes {sum(added):.0f} MB: {met(sum(added) <= 150)}.")
        pressrow("verify", f"site/{mondays[12]}", prints="Every table agrees")
        two_hundredth(mondays)


def two_hundredth(mondays):
    """Earlier seasons are stood in for by copies of this one's editions under earlier dates."""
    last = mondays[-1]
    days = pd.date_range(end="2024-06-24", periods=200 - len(mondays), freq="W-MON").strftime(
        "%Y-%m-%d"
    )
    for number, day in enumerate(days):
        copy = Path(shutil.copytree(f"site/{mondays[number % len(mondays)]}", f"site/{day}"))
        (copy / "manifest.json").write_text(json.dumps(pages.manifest(copy) | {"as_of": day}))
    pressrow("publish", f"build/{last}")
    costs = {"first": [], "200th": []}
    for attempt in range(3):
        shutil.rmtree(f"site/{last}")
        costs["first"].append(
            pressrow("publish", f"build/{last}", "--site", f"new{attempt}", prints=last)
        )
        costs["200th"].append(pressrow("publish", f"build/{last}", prints=last))
    assert Path("site/archive.html").read_text().count('class="kicker"') == 200
    print(
        "Publishing takes",
        " and ".join(
            f"{median(found).seconds:.2f} s as the {name}" for name, found in costs.items()
        ),
    )
