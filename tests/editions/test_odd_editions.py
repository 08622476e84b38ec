"""Editions from too little data, stale data and awkward names."""

import os
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import pages, samples
from support.running import ROOT, pressrow, written

pytestmark = pytest.mark.usefixtures("here")
NAMES = [
    "Dončić",
    "O'Connell",
    "<b>A&B</b>",
    "$x$",
    "{{< env HOME >}}",
    "=1+1",
    "*a|b* [c](d) @e \\f",
]


def test_opening_week_says_that_it_is_too_early():
    written("data/games.csv", samples.GAMES)
    written("data/reports.csv", samples.REPORTS)

    pressrow("report")

    edition = Path("build/2024-11-26")
    assert (
        "Too few games" in pages.page_text(edition / "teams")
        and "Too few reports" in pages.pdf_pages(edition / "referees")[0]
    )
    assert "Method:" not in pages.page_text(edition / "teams")
    assert pages.manifest(edition / "referees")["verdict"] == "not_distinguishable"
    pressrow("verify", edition)


def test_awkward_names_stay_text():
    rng = np.random.default_rng(0)
    games = pd.DataFrame(list(permutations(NAMES, 2)) * 2, columns=["home", "away"]).sample(
        frac=1, random_state=0
    )
    days = pd.date_range("2030-11-01", periods=len(games))
    written(
        "data/games.csv",
        games.assign(
            date=days,
            home_score=2 * rng.poisson(50, len(games)),
            away_score=2 * rng.poisson(50, len(games)) + 1,
        ).to_csv(),
    )
    crews = pd.DataFrame(
        [rng.permutation(NAMES)[:3] for _ in days], columns=["referee_1", "referee_2", "referee_3"]
    )
    written(
        "data/reports.csv",
        crews.assign(date=days, minutes=2, bad_calls=rng.poisson(1, len(days))).to_csv(),
    )

    edition = Path(
        pressrow(
            "report", "--set", 'author="{{< env HOME >}}"', "--set", 'site.title="<i>$x$</i>"'
        ).stdout.strip()
    ).parent

    for report, table in (("teams", "ratings"), ("referees", "rankings")):
        html, pdf = pages.page_text(edition / report), " ".join(pages.pdf_pages(edition / report))
        assert [name for name in NAMES if name not in html or name not in pdf] == []
        assert (
            os.environ["HOME"] not in html + pdf
            and not pages.soup(edition / report).select("b")
            and not pages.nonsense(edition / report)
        )
        assert "'=1+1" in (edition / report / f"tables/{table}.csv").read_text()
    assert "<!-- $x$ -->" in (edition / "teams/figures/ratings.svg").read_text()
    assert "<i>$x$</i>" in pages.soup(edition).header.text
    assert "league file" in pages.page_text(edition / "teams")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--as-of", "2024-12-10"], "no result for 1 of the games"),
        (["referees"], "the data hold no reports"),
        (["team"], 'Did you mean "teams"'),
        (["--to", "docx"], "html, pdf"),
        (["--as-of", "13/01/2025"], "Write it as"),
        (["--out", "data/out"], "inside the data"),
        (["--data", "nowhere"], "no such file"),
        (["--out", "mine"], "not a draft"),
    ],
)
def test_a_build_that_should_not_start(arguments, message):
    written("data/games.csv", samples.GAMES)
    written("mine/2024-11-26/essay.txt", "keep me")

    assert message in pressrow("report", *arguments, fails=True).stderr
    assert not Path("build").exists() and Path("mine/2024-11-26/essay.txt").exists()


def test_a_broken_notebook_is_named_without_a_traceback():
    written("reports/mine.qmd", "```{python}\n1 / 0\n```\n")

    assert (
        "the mine notebook failed with ZeroDivisionError"
        in pressrow("report", "mine", fails=True).stderr
    )


def test_letters_that_the_font_lacks_are_named_on_every_build(here):
    command = ["report", "--to", "html", "--data", ROOT / "tests/ingest/cases/names-the-font-lacks"]

    assert all("青" in pressrow(*command).stderr for _ in range(2))
