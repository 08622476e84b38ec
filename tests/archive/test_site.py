"""A replayed season's site, as its readers meet it: the eve of the season, its first week, and the play-in."""

import re
from pathlib import Path

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from support import pages
from support.running import pressrow, written

MONDAYS = ["2024-10-21", "2024-10-28", "2025-04-14"]
LAST = MONDAYS[-1]
KINDS = ["index", "teams", "search", "record", "archive", "feed", "teams/was", "teams/lal"]
KINDS += ["players/nikola-jokic", "referees/scott-foster", f"{LAST}/index"]
KINDS += [f"{LAST}/teams/index", f"{LAST}/referees/index"]


@pytest.fixture(scope="module")
def site(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("season")
    data = [str(shared / "data" / name) for name in ("nba", "players", "rosters", "whistles")]
    written(
        folder / "params/mine.yml",
        f"data: {data}\nteams: {{simulations: 2000, backtest_seasons: 1}}",
    )
    for monday in MONDAYS:
        pressrow("report", "--as-of", monday, "--to", "html", cwd=folder)
        pressrow("publish", f"build/{monday}", cwd=folder)
    return folder / "site"


@pytest.fixture(scope="module")
def chromium():
    with pages.chromium() as program:
        yield program


def words(path):
    return " ".join(BeautifulSoup(Path(path).read_bytes(), "html.parser").main.text.split())


def test_every_link_leads_somewhere_and_no_page_has_nonsense(site):
    assert pages.broken_links(site) == []
    assert not any(
        pages.nonsense(site / day / report) for day in MONDAYS for report in ("teams", "referees")
    )
    record = pd.read_csv(site / "record.csv")
    assert record[record.date.notna()].home_score.notna().all()
    assert "do not yet link" in pages.page_text(site / MONDAYS[0] / "teams")
    links = {
        link["href"].rpartition("../")[2]
        for link in pages.soup(site / LAST / "referees").select("a.who")
    }
    assert {"referees/scott-foster.html", "teams/gsw.html"} <= links


def test_no_referees_page_contradicts_itself(site):
    assert pages.contradictions(site) == []
    assert len(list(site.glob("referees/*.html"))) > 70


def test_only_those_who_are_working_are_ranked_and_early_weeks_say_what_they_rest_on(site):
    ranked = pages.table(site / LAST / "referees", "whistles").referee

    assert "Ashley Moyer-Gleich" not in set(ranked) and len(ranked) > 60
    assert "since November 13, 2024" in words(site / "referees/ashley-moyer-gleich.html")
    assert "They rest on 2023-24 and the seasons before" in pages.page_text(
        site / MONDAYS[0] / "referees"
    )
    assert "rest largely on earlier seasons" in pages.page_text(site / MONDAYS[1] / "referees")


def test_a_team_that_is_out_is_not_said_to_be_playing(site):
    over, alive = (words(site / f"teams/{key}.html") for key in ("was", "lal"))

    assert "Their season is over" in over and "Next" not in over
    assert "Next: Game 1" in alive and "Who has come and gone" in alive


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_axe_finds_no_serious_fault_and_nothing_overflows(site, chromium, scheme, width):
    page = chromium.new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    for kind in KINDS:
        page.goto((site / f"{kind}.html").as_uri())
        faults = Axe().run(page).response["violations"]
        assert [
            (kind, one["id"]) for one in faults if one["impact"] in ("serious", "critical")
        ] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width, kind
        paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (paper == "rgb(255, 255, 255)") == (scheme == "light")


def test_a_phone_shows_the_key_columns_and_the_rest_on_request(site, chromium):
    page = chromium.new_page(viewport={"width": 390, "height": 800})
    page.goto((site / LAST / "teams/index.html").as_uri())
    headings = page.locator("#table-teams th:visible")

    assert headings.all_inner_texts() == ["Team", "Rating", "Record", "Playoffs", "Title"]
    assert headings.last.evaluate("cell => cell.getBoundingClientRect().right") <= 390
    page.locator("#table-teams .more input").check()
    assert headings.count() > 8


def test_searches_find_the_start_of_a_name(site, chromium):
    page = chromium.new_page()
    page.goto((site / "search.html").as_uri())
    page.fill("input.find", "jokic")
    assert page.locator(".picker a:visible").all_inner_texts() == ["Nikola Jokić"]

    page.goto((site / LAST / "referees/index.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    page.fill("#table-whistles input[type=search]", "ford")
    assert page.locator("#table-whistles tbody tr:visible td:first-child").all_inner_texts() == [
        "Tyler Ford"
    ]


def test_with_no_script_a_chart_answers_and_the_ends_have_no_link_onward(site, chromium):
    page = chromium.new_context(java_script_enabled=False).new_page()
    page.goto((site / "teams/lal.html").as_uri())
    point = page.locator("svg .point").last
    point.hover()
    assert point.locator("text").evaluate("text => getComputedStyle(text).opacity") == "1"
    assert re.fullmatch(r"Apr\s14: .*%", point.text_content())

    for day, shown in zip(MONDAYS, (["next"], ["prev", "next"], ["prev"]), strict=True):
        page.goto((site / day / "index.html").as_uri())
        assert [
            link.get_attribute("rel") for link in page.locator(".onward a[rel]:visible").all()
        ] == shown
