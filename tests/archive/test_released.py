"""What a writer stored with 0.1.0 stays whole."""

import tarfile
import zipfile
from pathlib import Path

import feedparser
import pandas as pd
import pytest
from support import pages
from support.running import pressrow, written

from pressrow import files, overlay
from pressrow.editions import manifest
from pressrow.settings import load_settings
from pressrow.stored import originals

OLD = ["2025-01-06", "2025-01-13"]


@pytest.fixture
def column(shared, here, monkeypatch):
    with tarfile.open(shared / "released/format-1.tar.xz") as archive:
        archive.extractall(here, filter="data")
    monkeypatch.chdir(here / "my-column")
    return here / "my-column"


def test_a_new_week_leaves_its_editions_and_its_record_in_place(column, shared):
    before = {name: files.folder_digests(column / "site" / name) for name in OLD}
    record = pd.read_csv("site/record.csv", dtype={"game_id": str})
    assert load_settings().teams.adjustments[0].points == -4

    pressrow(
        "report",
        "teams",
        "overtime",
        "--data",
        shared / "data/nba",
        "--as-of",
        "2025-01-20",
        "--to",
        "html",
    )
    pressrow("publish", "build")

    after = pd.read_csv("site/record.csv", dtype={"game_id": str}).head(len(record))[list(record)]
    assert {name: files.folder_digests(column / "site" / name) for name in OLD} == before
    pd.testing.assert_frame_equal(after.mask(record.isna()), record)
    assert after.home_score.notna().all()
    assert "games have gone to overtime" in pages.page_text(Path("site/2025-01-20/overtime"))
    assert {f"pressrow-{name}" for name in [*OLD, "2025-01-20"]} <= {
        one.id for one in feedparser.parse("site/feed.xml").entries
    }
    assert pages.broken_links(Path("site")) == []


def test_verify_checks_every_hash_and_names_the_release_that_recomputes(column):
    assert "pressrow 0.1.0" in pressrow("verify", f"site/{OLD[0]}").stdout

    written(f"site/{OLD[0]}/versions/1/teams/tables/odds.csv", "edited")
    written(f"site/{OLD[0]}/versions/2/manifest.json", "{}")

    said = pressrow("verify", f"site/{OLD[0]}", fails=True).stderr
    assert (
        "versions/1/teams/tables/odds.csv was altered" in said
        and "versions/2/manifest.json was added" in said
    )


def test_an_edition_of_its_can_be_corrected(column, shared):
    old = files.folder_digests(column / "site" / OLD[0])
    written("reports/teams.qmd", "# A short report")

    pressrow("report", "teams", "--data", shared / "data/nba", "--as-of", OLD[0], "--to", "html")
    pressrow("publish", "build", "--correction", "Shorter.")

    now = files.folder_digests(column / "site" / OLD[0])
    assert all(
        now[name if name.startswith("versions/") else f"versions/2/{name}"] == old[name]
        for name in old
    )
    assert "A note was added." in pages.page_text(column / "site" / OLD[0])
    assert (
        manifest.changes(column / "site" / OLD[0]) == {} and pages.broken_links(Path("site")) == []
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("teams.qmd", "```{python}\nfrom pressrow.data import gaps\n```"),
        ("theme/style.css", "body { color: red }"),
    ],
)
def test_what_its_init_copied_out_is_refused_with_the_way_forward(here, name, text):
    written(f"reports/{name}", text)

    said = pressrow("report", fails=True).stderr

    assert f"reports/{name}" in said and "0.1.0" in said and "pressrow init" in said


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_copies_that_the_writer_never_changed_follow_this_release(here, release):
    with zipfile.ZipFile(originals.EARLY) as archive:
        archive.extractall(here, [name for name in archive.namelist() if name.startswith(release)])

    assert list(here.glob(f"{release}/stan/*.stan"))
    for pattern in ("params/**/*", "reports/**/*", "stan/*"):
        assert overlay.layers(here / release, pattern) == overlay.layers(files.BUNDLED, pattern)
