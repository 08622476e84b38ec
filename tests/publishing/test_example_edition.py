"""One build of the example league, and everything that can be asked of it."""

import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pandas as pd
import pytest
import xarray
from playwright.sync_api import sync_playwright
from support import pages
from support.running import pressrow, written

import pressrow as library
from pressrow import files

NAME = "2044-01-11"
COLUMNS = {
    "referees/rankings": "model referee minutes rate rate_low rate_high rank rank_low rank_high",
    "referees/comparison": "model mae mae_se log_score",
    "teams/poisson_ratings": "team offense defense strength",
    "teams/ratings": "team rating rating_low rating_high rank rank_low rank_high",
    "teams/comparison": "model mae mae_se",
    "teams/odds": "team wins wins_low wins_high playoffs title",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a folder with spaces")
    return folder / "build" / NAME, pressrow("report", cwd=folder).stderr


@pytest.fixture
def draft(built, here):
    return Path(shutil.copytree(built[0], f"build/{NAME}"))


def test_an_edition_has_its_public_files_and_columns(built):
    edition, said = built

    assert "make data" in said
    for name, columns in COLUMNS.items():
        report, table = name.split("/")
        assert set(columns.split()) <= set(pages.table(edition / report, table))
    for report in (edition / "referees", edition / "teams"):
        nbformat.validate(nbformat.read(report / "notebook.ipynb", 4))
        assert {"format", "files", "seed", "versions", "diagnostics"} <= pages.manifest(report).keys()
        assert all(
            block.select_one("a[href$='.csv']") for block in pages.soup(report).select(".short-table, .long-table")
        )
        assert "figures/" in (text := (report / "report.md").read_text()) and ".svg" not in text and ":::" not in text
    assert set(pages.table(edition / "referees", "comparison").model) == {
        "pooled",
        "exponential",
        "league_rate",
        "crew_average",
    }
    assert pages.manifest(edition / "referees")["verdict"] == "distinguishable"
    assert pages.broken_links(edition) == []


def test_every_page_says_that_it_is_simulated_and_reads_cleanly(built):
    edition = built[0]
    for folder in (edition, edition / "referees", edition / "teams"):
        assert "simulated" in pages.page_text(folder) and not pages.nonsense(folder)
        assert len(images := pages.soup(folder).select("img")) >= 2 and all(len(image["alt"]) > 20 for image in images)
    for report in ("referees", "teams"):
        assert all("Simulated league" in page for page in pages.pdf_pages(edition / report))


def test_nothing_names_this_machine(built):
    texts = [path.read_bytes() for path in built[0].rglob("*") if path.is_file()]

    assert not [place for place in (built[0].parents[1], files.PACKAGE) for text in texts if os.fsencode(place) in text]


def test_download_addresses_are_not_published(built):
    assert "https://" not in (built[0] / "teams/inputs/params.yml").read_text()


def test_draws_open_as_arviz_reads_them(built):
    posterior = xarray.open_datatree(built[0] / "referees/draws/exponential.nc", engine="netcdf4").posterior
    rankings = pages.table(built[0] / "referees", "rankings").query("model == 'exponential'").set_index("referee")

    assert posterior.rate.dims == ("chain", "draw", "referee")
    assert (48 * posterior.rate.mean(["chain", "draw"])).to_series()[rankings.index].tolist() == pytest.approx(
        rankings.rate.tolist(), rel=1e-4
    )


def test_python_gives_the_reports_numbers(built):
    data = library.load()
    pairs = [
        (library.fit_referees(data), "referees", "rankings", "rate"),
        (library.fit_teams(data), "teams", "ratings", "rank_high"),
        (library.fit_teams(data, "poisson"), "teams", "poisson_intervals", "rating"),
        (library.season_odds(data), "teams", "odds", "title"),
    ]
    for result, report, name, column in pairs:
        assert result.table[column].tolist() == pytest.approx(
            pages.table(built[0] / report, name)[column].tolist()[: len(result.table)]
        )


def test_a_rebuild_from_nothing_is_byte_identical(built, here):
    pressrow("report", "--out", "elsewhere", env={"PRESSROW_CACHE": str(here / "empty"), "TZ": "Asia/Tokyo"})

    assert files.folder_digests(here / "elsewhere" / NAME) == files.folder_digests(built[0])


def test_only_what_changed_is_done_again(draft):
    assert pressrow("report").stderr.count("unchanged") == 2

    pressrow("init", ".")
    written("reports/teams.qmd", Path("reports/teams.qmd").read_text().replace("## Methods", "## How it works"))
    written(f"notes/{NAME}.md", "A *big* week. {{< env HOME >}} `{{< env HOME >}}`")
    said = pressrow("report", "teams", "--to", "html").stderr

    assert "fitting" not in said and "How it works" in pages.page_text(draft / "teams")
    assert (draft / "referees/report.pdf").exists() and not (draft / "teams/report.pdf").exists()
    for folder in (draft, draft / "teams"):
        assert "A big week. {{< env HOME >}}" in pages.page_text(folder) and os.environ["HOME"] not in pages.page_text(
            folder
        )
    assert pages.broken_links(draft) == []


def test_a_failed_build_leaves_the_draft_alone(draft):
    before = files.folder_digests(draft)

    said = pressrow("report", "teams", "--set", "teams.poisson.sampler.draws=10", fails=True).stderr

    assert "effective sample size" in said
    assert files.folder_digests(draft) == before and [path.name for path in Path("build").glob("[!.]*")] == [NAME]


def test_verify_recomputes_and_names_what_is_wrong(draft):
    from pressrow.publishing import manifest

    pd.read_csv(path := draft / "teams/tables/odds.csv").assign(wins=41).to_csv(path, index=False)
    manifest.seal(draft / "teams", manifest.read(draft / "teams"))  # a careful forger
    (draft / "referees/figures/rates.png").write_bytes(b"")

    faults = pressrow("verify", draft, fails=True).stderr.splitlines()[1:]

    assert sorted(fault.removeprefix(f"{draft}/") for fault in faults) == [
        "referees/figures/rates.png was altered",
        "teams/manifest.json was altered",
        "teams/tables/odds.csv differs from its recomputation",
    ]


def test_a_simulated_league_is_published_only_on_request(draft):
    assert "--simulated" in pressrow("publish", draft, fails=True).stderr
    assert not Path("site").exists()

    pressrow("publish", "build", "--simulated")

    assert ElementTree.parse("site/feed.xml").findtext("channel/item/title").startswith("Simulated")
    assert "agrees" in pressrow("verify", f"site/{NAME}/teams").stdout


@pytest.mark.parametrize("width", [1280, 360])
def test_the_site_in_a_browser(draft, here, width):
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium")) or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs Chromium on PATH")
    pressrow("publish", draft, "--simulated")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"])
        page, complaints = browser.new_page(viewport={"width": width, "height": 800}), []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or complaints.append(request.url))
        for path in [*here.glob("site/**/*.html"), here / f"site/{NAME}/teams/index.html"]:
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path

        ratings = page.locator("table").first
        for descending in (False, True):
            ratings.get_by_role("button", name="Defense").click()
            column = [float(cell.replace("−", "-")) for cell in ratings.locator("td:nth-child(7)").all_inner_texts()]
            assert len(column) == 30 and column == sorted(column, reverse=descending)
    assert complaints == []
