import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import pages
from support.running import ROOT, pressrow, written

from pressrow import files

pytestmark = pytest.mark.usefixtures("here")


def test_the_referee_article(shared):
    pressrow(
        "report",
        "referees",
        "--data",
        shared / "data/articles/referees",
        "--params",
        ROOT / "params/articles/referees.yml",
    )

    report, expected = (
        Path("build/undated/referees"),
        pd.read_csv(shared / "expected/referees_article_posterior.csv", index_col="referee"),
    )
    ours = (
        pages.table(report, "rankings")
        .query("model == 'exponential'")
        .set_index("referee")
        .loc[expected.index]
    )
    diagnostics = pages.manifest(report)["diagnostics"]["Exponential"]
    assert "400 reports (910 minutes, 472 bad calls, 79 referees)" in pages.page_text(report)
    assert ours.minutes.tolist() == expected.minutes.tolist()
    assert (
        (ours.rate - expected.rate).abs()
        < 4 * expected.rate_sd / np.sqrt(diagnostics["ess_bulk"]) + 0.01
    ).all()
    assert (ours[["rank_low", "rank_high"]] - expected[["rank_low", "rank_high"]]).abs().max(
        axis=None
    ) <= 4
    assert (ours["rank"].idxmin(), ours["rank"].idxmax()) == (
        expected.rate.idxmin(),
        expected.rate.idxmax(),
    )
    assert pages.manifest(report)["verdict"] == "not_distinguishable"
    prose = " ".join(tag.text for tag in pages.soup(report).select("h1, h2, p"))
    assert [name for name in ours.index if name in prose] == []


def test_the_team_articles_table(shared):
    pressrow(
        "report", "teams", "--data", shared / "expected/teams_article_training.csv", "--to", "html"
    )

    ours = pages.table(Path("build/undated/teams"), "poisson_ratings")
    pd.testing.assert_frame_equal(
        ours, pd.read_csv(shared / "expected/teams_article_table.csv"), atol=1e-6, rtol=0
    )
    assert pages.table(Path("build/undated/teams"), "comparison").model.tolist() == [
        "league_mean",
        "team_mean",
        "poisson",
    ]


def test_the_whole_2002_03_season(shared):
    pressrow(
        "report",
        "teams",
        "--data",
        shared / "data/articles/teams",
        "--params",
        ROOT / "params/articles/teams.yml",
    )

    report = Path("build/2003-04-17/teams")
    assert pages.table(report, "poisson_ratings").strength.iloc[[0, -1]].tolist() == pytest.approx(
        [0.0804, -0.0994], abs=5e-5
    )
    assert (
        "another draw" in pages.page_text(report)
        and pages.table(report, "published").article.notna().all()
    )


def test_the_future_changes_nothing(shared):
    as_of = "2025-01-13"
    shutil.copytree(shared / "data/nba", "past", copy_function=shutil.copyfile)
    for path in [Path("past"), *Path("past").rglob("*")]:
        path.chmod(0o755)
    log = pd.read_csv(path := "past/games/games_2024-25.csv", dtype=str)
    log.loc[as_of <= log.GAME_DATE, "WL":] = None
    log[~log.GAME_ID.str.startswith(("004", "005"), na=False)].to_csv(path, index=False)
    for path in Path("past/l2m/2024-25").iterdir():
        if json.loads(path.read_bytes())["game"][0]["GameDate"] >= as_of:
            path.unlink()
    crews = pd.read_csv(path := next(Path("past/crews").iterdir()), dtype=str)
    written(path, crews[pd.to_datetime(crews.game_date) < as_of].to_csv(index=False))

    pressrow("report", "--data", shared / "data/nba", "--as-of", as_of, "--out", "whole")
    for entry in (files.cache_folder() / "files").glob(
        "[!.]*"
    ):  # or the odds would be the first run's
        entry.unlink(missing_ok=True)
    pressrow("report", "--data", "past", "--as-of", as_of, "--out", "blind")

    assert files.folder_digests(Path("blind", as_of)) == files.folder_digests(Path("whole", as_of))
    assert "lead the ratings" in pages.page_text(Path("whole", as_of, "teams"))
    assert pages.manifest(Path("whole", as_of, "referees"))["verdict"] == "not_distinguishable"
    assert "Thunder" in pages.manifest(Path("whole", as_of))["headline"]
