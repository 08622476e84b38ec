"""A writer's copies never hold them back."""

import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from support import pages
from support.running import ROOT, pressrow, written

from pressrow import files, overlay
from pressrow.editions import copies
from pressrow.stored import originals
from pressrow.stored.renames import renamed

PICKS = "reports/column/picks.md"
LINES = "".join(f"Line {number}.\n" for number in range(9))


@pytest.fixture
def release(here, monkeypatch):
    """The bundled files, which a test can change after the writer has copied them."""
    for folder in overlay.FOLDERS:
        shutil.copytree(ROOT / folder, here / "release" / folder)
    written(here / "release" / PICKS, LINES)
    monkeypatch.setattr(files, "BUNDLED", here / "release")
    copies.init(here / "mine")
    return here / "release"


def test_an_unchanged_copy_follows_the_release_and_upgrade_refreshes_it(release, here):
    written(release / PICKS, "New.")
    written(release / "reports/column/added.md", "Added.")
    (release / "reports/column/watch.md").unlink()
    (here / "mine/reports/column/table.md").unlink()

    assert overlay.by_name(here / "mine", "reports", "column/picks.md") == {
        "column/picks.md": release / PICKS
    }
    done = copies.upgrade(here / "mine")

    assert (done.refreshed, done.removed) == (
        [PICKS, "reports/column/added.md"],
        ["reports/column/watch.md"],
    )
    assert (here / "mine" / PICKS).read_text() == "New." and copies.upgrade(
        here / "mine"
    ) == copies.Upgrade()


def test_changes_to_different_lines_are_merged_and_the_old_file_is_kept(release, here):
    mine = written(here / "mine" / PICKS, LINES.replace("Line 1", "Mine"))
    assert copies.behind(here / "mine") == []
    written(release / PICKS, LINES.replace("Line 7", "Ours"))
    assert copies.behind(here / "mine") == [PICKS]

    done = copies.upgrade(here / "mine")

    assert mine.read_text() == LINES.replace("Line 1", "Mine").replace("Line 7", "Ours")
    assert [path.read_text() for path in done.kept_in.iterdir()] == [
        LINES.replace("Line 1", "Mine")
    ]
    assert copies.behind(here / "mine") == []


def test_changes_to_one_line_are_shown_until_the_writer_settles_them(release, here):
    mine = written(here / "mine" / PICKS, LINES.replace("Line 1", "Mine"))
    written(release / PICKS, LINES.replace("Line 1", "Ours"))

    assert all("+Ours." in copies.upgrade(here / "mine").conflicts[PICKS] for _ in range(2))
    assert copies.upgrade(here / "mine", settled=[PICKS]).conflicts == {}
    assert mine.read_text() == LINES.replace("Line 1", "Mine")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "from pressrow.edition import Edition",
            "from pressrow.notebook import Context as Edition",
        ),
        (
            "from pressrow.teams.season import Odds  # why",
            "from pressrow.teams.season.odds import Odds  # why",
        ),
        (
            "  from pressrow.teams import (backtest as b,\n poisson)",
            "  from pressrow.teams.evaluation import backtest as b\n  from pressrow.teams import poisson",
        ),
    ],
)
def test_moved_names_are_rewritten_once(old, new):
    assert renamed(old) == renamed(new) == new


def test_todays_own_imports_are_left_as_they_are():
    sources = [
        path.read_text()
        for folder in ("src", "reports")
        for path in (ROOT / folder).rglob("*.[pq][ym]*")
        if path.suffix in (".py", ".qmd") and path.name != "renames.py"
    ]

    assert (
        len(sources) > 200
        and [source[:80] for source in sources if renamed(source) != source] == []
    )


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_folder_of_0_2_builds_and_publishes_with_its_own_heading_and_colour(
    shared, here, monkeypatch, upgraded
):
    with tarfile.open(shared / "released/format-2.tar.xz") as archive:
        archive.extractall(here, filter="data")
    monkeypatch.chdir(here / "my-column")
    before = files.folder_digests(Path("site/2025-01-13"))
    own = Path("reports/overtime.qmd")
    own.write_text(
        own.read_text().replace("notebook import Context", "edition import Edition as Context")
    )
    if upgraded:
        assert "Imports renamed: reports/overtime.qmd" in pressrow("upgrade").stdout
        assert "pressrow.edition" not in Path("reports/overtime.qmd").read_text()
        assert copies.behind(Path.cwd()) == []

    data = [
        part for name in ("nba/games", "players") for part in ("--data", shared / "data" / name)
    ]
    pressrow("report", "teams", "overtime", *data, "--as-of", "2025-01-20", "--to", "html")
    pressrow("publish", "build")

    assert "Marking our homework" in pages.page_text(Path("site/2025-01-20"))
    assert all(
        "#a1125e" in path.read_text()
        for path in map(Path, ["site/index.html", "site/2025-01-20/teams/figures/ratings.svg"])
    )
    assert (
        files.folder_digests(Path("site/2025-01-13")) == before
        and pages.broken_links(Path("site")) == []
    )
    assert "no file was altered" in pressrow("verify", "site/2025-01-13").stdout


def test_a_folder_of_0_2_in_which_every_copy_was_changed_still_builds_and_publishes(here):
    with zipfile.ZipFile(originals.EARLY) as archive:
        for name in (
            name
            for name in archive.namelist()
            if name.startswith("0.2.0/") and "/stan/" not in name
        ):
            written(name.removeprefix("0.2.0/"), archive.read(name) + b"\n")

    said = pressrow("report").stderr
    pressrow("publish", "build", "--simulated")

    assert "pressrow upgrade" in said and len(pages.pdf_pages(here / "site/2044-01-11/teams")) > 5
    assert pages.broken_links(here / "site") == []
