"""One build of the example league, and everything that can be asked of it."""

import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pandas as pd
import pytest
import xarray
from bs4 import BeautifulSoup
from PIL import Image
from support import pages
from support.running import pressrow, written

import pressrow as library
from pressrow import files
from pressrow.page.text import signed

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
        assert {"format", "files", "seed", "versions", "diagnostics"} <= pages.manifest(
            report
        ).keys()
        tables = pages.soup(report).select("figure.table")
        assert len(tables) > 5
        for shown in tables:
            saved = pd.read_csv(report / shown.select_one("a[href$='.csv']")["href"])
            assert list(saved) == [
                heading.text.replace("\xa0", " ") for heading in shown.select("th")
            ]
            assert len(saved) == len(shown.select("tbody tr, tfoot tr"))
        assert (
            "figures/" in (text := (report / "report.md").read_text())
            and ".svg" not in text
            and ":::" not in text
        )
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
        assert len(images := pages.soup(folder).select("img")) >= 2 and all(
            len(image["alt"]) > 20 for image in images
        )
    for report in ("referees", "teams"):
        assert all("Simulated league" in page for page in pages.pdf_pages(edition / report))


def test_nothing_names_this_machine(built):
    texts = [path.read_bytes() for path in built[0].rglob("*") if path.is_file()]

    assert not [
        place
        for place in (built[0].parents[1], files.PACKAGE)
        for text in texts
        if os.fsencode(place) in text
    ]


def test_download_addresses_are_not_published(built):
    assert "https://" not in (built[0] / "teams/inputs/params.yml").read_text()


def test_draws_open_as_arviz_reads_them(built):
    posterior = xarray.open_datatree(
        built[0] / "referees/draws/exponential.nc", engine="netcdf4"
    ).posterior
    rankings = (
        pages.table(built[0] / "referees", "rankings")
        .query("model == 'exponential'")
        .set_index("referee")
    )

    assert posterior.rate.dims == ("chain", "draw", "referee")
    assert (48 * posterior.rate.mean(["chain", "draw"])).to_series()[
        rankings.index
    ].tolist() == pytest.approx(rankings.rate.tolist(), rel=1e-4)


def test_python_gives_the_reports_numbers(built):
    data = library.load()
    pairs = [
        (library.fit_referees(data), "referees", "rankings", "rate"),
        (library.fit_teams(data), "teams", "ratings", "rank_high"),
        (library.fit_teams(data, "poisson"), "teams", "poisson_intervals", "rating"),
        (library.season_odds(data), "teams", "odds", "title"),
    ]
    for result, report, name, column in pairs:
        printed = pages.table(built[0] / report, name)
        printed = printed[printed.model == "pooled"] if "model" in printed else printed
        assert len(printed) >= 30 and result.table[column].tolist() == pytest.approx(
            printed[column].tolist()
        )
        assert result.chart.draw().axes


def test_a_rebuild_from_nothing_is_byte_identical(built, here):
    pressrow(
        "report",
        "--out",
        "elsewhere",
        env={"PRESSROW_CACHE": str(here / "empty"), "TZ": "Asia/Tokyo"},
    )

    assert files.folder_digests(here / "elsewhere" / NAME) == files.folder_digests(built[0])


def test_only_what_changed_is_done_again(draft):
    assert pressrow("report").stderr.count("unchanged") == 3

    pressrow("init", ".")
    section = Path("reports/teams/_poisson.qmd")
    written(
        section, section.read_text().replace("## The textbook Poisson model", "## How it works")
    )
    written(f"notes/{NAME}.md", "A *big* week. {{< env HOME >}} `{{< env HOME >}}`")
    said = pressrow("report", "teams", "--to", "html").stderr

    assert "fitting" not in said and "How it works" in pages.page_text(draft / "teams")
    assert (draft / "referees/report.pdf").exists() and not (draft / "teams/report.pdf").exists()
    for folder in (draft, draft / "teams"):
        assert "A big week. {{< env HOME >}}" in pages.page_text(folder) and os.environ[
            "HOME"
        ] not in pages.page_text(folder)
    assert pages.broken_links(draft) == []


def test_a_failed_build_leaves_the_draft_alone(draft):
    before = files.folder_digests(draft)

    said = pressrow("report", "teams", "--set", "teams.poisson.sampler.draws=10", fails=True).stderr

    assert "effective sample size" in said
    assert files.folder_digests(draft) == before and [
        path.name for path in Path("build").glob("[!.]*")
    ] == [NAME]


def test_verify_recomputes_and_names_what_is_wrong(draft):
    from pressrow.editions import manifest

    pd.read_csv(path := draft / "teams/tables/odds.csv").assign(wins=41).to_csv(path, index=False)
    manifest.seal(draft / "teams", manifest.read(draft / "teams"))  # a careful forger
    (draft / "referees/report.pdf").write_bytes(b"")

    faults = pressrow("verify", draft, fails=True).stderr.splitlines()[1:]

    assert sorted(fault.removeprefix(f"{draft}/") for fault in faults) == [
        "referees/report.pdf was altered",
        "teams/manifest.json was altered",
        "teams/tables/odds.csv differs from its recomputation",
    ]


def test_a_simulated_league_is_published_only_on_request(draft):
    assert "--simulated" in pressrow("publish", draft, fails=True).stderr
    assert not Path("site").exists()

    pressrow("publish", "build", "--simulated")

    assert ElementTree.parse("site/feed.xml").findtext("channel/item/title").startswith("Simulated")
    assert "agrees" in pressrow("verify", f"site/{NAME}/referees").stdout


def test_the_column_is_ready_to_send(draft):
    pressrow("report", "--to", "html", "--set", "site.url=https://example.org/nba")
    address = f"https://example.org/nba/{NAME}/"
    markdown = (draft / "column.md").read_text()
    email = BeautifulSoup((draft / "email.html").read_text(), "html.parser")
    pictures = [
        *re.findall(r"!\[.*\]\((.*)\)", markdown),
        *(image["src"] for image in email.select("img")),
    ]
    links = [*re.findall(r"\]\((.*?)\)", markdown), *(link["href"] for link in email.select("a"))]
    preview = {
        tag["property"]: tag["content"] for tag in pages.soup(draft).select("meta[property]")
    }

    assert len(pictures) >= 4 and all(link.startswith(address) for link in links + pictures)
    assert all(
        Image.open(draft / picture.removeprefix(address)).format == "PNG"
        for picture in [*pictures, preview["og:image"]]
    )
    assert preview["og:title"] == pages.manifest(draft)["headline"] and preview["og:url"] == address
    assert (
        not email.select("style, link, script")
        and email.h1["style"]
        and len(email.encode()) < 102_000
    )
    assert not re.search(r"&#?\w+;|[$\ue000-\uf8ff]|:::|\{", markdown + email.text)
    assert pages.soup(draft / "teams").select_one(".downloads a[href='report.md'][download]")


@pytest.fixture(scope="module")
def site(built, tmp_path_factory):
    return library.publish(built[0], tmp_path_factory.mktemp("site"), simulated=True).parent


@pytest.fixture(scope="module")
def browser():
    with pages.chromium() as program:
        yield program


@pytest.mark.parametrize("width", [1280, 360])
def test_pages_fit_the_screen_and_ask_nothing_of_other_hosts(site, browser, width):
    page = browser.new_page(viewport={"width": width, "height": 800})
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on(
        "request",
        lambda request: (
            request.url.startswith(("file:", "data:")) or complaints.append(request.url)
        ),
    )

    for path in [
        *site.glob("*.html"),
        *site.glob(f"{NAME}/**/*.html"),
        min(site.glob("teams/*")),
        min(site.glob("referees/*")),
    ]:
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path

    assert complaints == [] and pages.broken_links(site) == []


def test_a_fan_on_a_phone_is_two_taps_from_their_team(site, built, browser):
    page = browser.new_page(viewport={"width": 390, "height": 844})
    rating = pages.table(built[0] / "teams", "ratings").set_index("team").loc["Dunmere Otters"]
    page.goto((site / "index.html").as_uri())
    assert page.locator("h1").inner_text() == pages.manifest(built[0])["headline"]

    page.get_by_role("link", name="Teams", exact=True).click()
    page.locator(".picker").get_by_role("link", name="Dunmere Otters").click()

    tiles = page.locator(".tiles")
    assert (
        page.url.endswith("/teams/x04.html")
        and tiles.bounding_box()["y"] + tiles.bounding_box()["height"] < 844
    )
    assert all(
        word in tiles.inner_text()
        for word in (signed(rating.rating), signed(rating.change), "Playoffs", "Next")
    )


def test_a_table_sorts_on_values_and_keeps_its_edges_in_view(site, browser):
    page = browser.new_page(viewport={"width": 390, "height": 600})
    page.goto((site / NAME / "teams/index.html").as_uri())
    table = page.locator("#table-ratings")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    column = [heading.strip() for heading in table.locator("th").all_inner_texts()].index(
        "Interval"
    ) + 1

    for descending in (False, True):
        table.get_by_role("button", name="Interval").click()
        cells = table.locator(f"td:nth-child({column})").all_inner_texts()
        middles = [sum(map(float, cell.replace("−", "-").split(" to "))) for cell in cells]
        assert len(middles) == 30 and middles == pytest.approx(
            sorted(middles, reverse=descending), abs=0.21
        )

    table.get_by_label("All columns").check()
    window = table.locator(".scroll")
    window.evaluate("(box) => box.scrollTo(999, 999)")
    assert window.evaluate("(box) => box.scrollLeft > 0 && box.scrollTop > 0")
    assert table.locator("tbody td").first.bounding_box()["x"] == pytest.approx(
        window.bounding_box()["x"], abs=1
    )
    assert table.locator("th").last.bounding_box()["y"] == pytest.approx(
        window.bounding_box()["y"], abs=1
    )


def test_an_earlier_version_says_that_it_was_corrected(draft, here, browser):
    library.publish(draft, simulated=True)
    page = browser.new_page()

    edition = library.publish(draft, correction="A slip.", simulated=True)

    page.goto((edition / "teams/index.html").as_uri())
    assert "has been corrected" not in page.locator("main").inner_text()
    page.get_by_role("link", name="The earlier version").click()
    page.get_by_role("link", name="corrected", exact=True).click()
    assert page.url == (edition / "index.html").as_uri()
