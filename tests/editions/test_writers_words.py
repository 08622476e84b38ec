"""Notes, pictures, footnotes, the brand and private params, on a report that fits nothing and so is quick."""

import json
import os
import shutil
from pathlib import Path

import matplotlib
import pytest
import yaml
from bs4 import BeautifulSoup
from PIL import Image
from pypdf import PdfReader
from support import pages
from support.running import pressrow, written

from pressrow.editing.notes import read_note
from pressrow.errors import PressrowError
from pressrow.page.brand import read_brand

DAY = "2044-01-11"
REPORT = """---
title: Side report
pressrow: {needs: [games]}
---
```{python}
#| tags: [parameters]
inputs = None
```
```{python}
from plotnine import aes, geom_col, ggplot

from pressrow.notebook import Context
from pressrow.page.theme import colors, styled

context = Context.open(inputs)
seasons = context.data.games.groupby("season").overtimes.sum()
context.page.facts(greeting=context.settings.custom["letter"]["greeting"])
context.page.facts(entries=len(list(context.settings.teams.adjustments)))
bars = ggplot(seasons.reset_index(), aes("season", "overtimes")) + geom_col(fill=colors.primary)
context.page.figure("bars", styled(bars))
seasons.to_frame()
```
# {{ greeting }} from the side

A claim.[^1] ![Our court](court.png) <!-- a private aside -->

{% call chart("bars") %}
title: Overtimes by season
{% endcall %}

[^1]: The report's own footnote.
"""
NOTE = """---
title: "My *own* headline: <b>"
summary: My own summary.
---
A big week.[^1] See [the side](side/index.html#top), [my sheet](sheet.csv) and ![far](https://example.org/far.png).

What a dunk!![pic](<the dunk.png>)

See [a](https://example.org/`) <script>document.title="X"</script> `

[b](javascript:alert(1)) {{< env HOME >}} `{{< env HOME >}}` #panic("x") @nobody $x$

```{=typst}
#panic("raw")
```

[^1]: The note's footnote.
"""
PARAMS = """
author: Ann Author
site: {url: "https://example.org/nba"}
columns: {Secret column: home}
custom: {letter: {greeting: Hello, token: secret-token}, other: secret-other}
teams:
  adjustments:
    - {team: Anvils, start: 2042-01-01, end: 2042-01-09, points: 1, reason: secret of an old season}
    - {team: Anvils, start: 2044-01-01, end: 2044-01-19, points: 1, reason: a public reason}
    - {team: Anvils, start: 2044-03-01, end: 2044-03-19, points: 1, reason: secret plan}
"""
BRAND = """
color: {palette: {plum: "#7b2d8e"}, primary: plum}
logo: {medium: logo.png}
typography:
  fonts: [{family: DejaVu Serif, source: file, files: [{path: serif.ttf}]}]
  base: DejaVu Serif
"""


def picture(path, color):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (40, 30), color).save(path)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("writer")
    for name, text in {
        "reports/side.qmd": REPORT,
        "reports/plain.qmd": "Only words.",
        "reports/_brand.yml": BRAND,
        "params/mine.yml": PARAMS,
        "stan/private.stan": "// secret program",
        f"notes/{DAY}.md": NOTE,
        "notes/sheet.csv": "a,b",
    }.items():
        written(folder / name, text)
    for name, color in (
        ("notes/the dunk.png", "red"),
        ("reports/court.png", "green"),
        ("reports/logo.png", "blue"),
    ):
        picture(folder / name, color)
    shutil.copy(
        Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSerif.ttf"), folder / "reports/serif.ttf"
    )
    pressrow("report", "side", "plain", cwd=folder)
    pressrow("publish", "build", "--simulated", cwd=folder)
    return folder


@pytest.fixture
def copy(built, here):
    shutil.copytree(built, here, dirs_exist_ok=True)
    return here / "build" / DAY


def test_an_edition_carries_only_the_params_and_programs_that_it_used(built):
    published = [path.read_bytes() for path in (built / "site").rglob("*") if path.is_file()]
    side, plain = (
        yaml.safe_load((built / f"site/{DAY}/{name}/inputs/params.yml").read_text())
        for name in ("side", "plain")
    )

    assert not [text for text in published if b"secret" in text.lower() or b"private aside" in text]
    assert side["custom"] == {"letter": {"greeting": "Hello"}} and plain["custom"] == {}
    assert [one["reason"] for one in side["teams"]["adjustments"]] == ["-", "a public reason"]
    assert plain["teams"]["adjustments"] == []
    assert "agrees" in pressrow("verify", built / "site" / DAY).stdout


def test_a_notes_front_matter_is_the_front_pages_alone(built):
    edition = built / "site" / DAY

    assert (
        pages.soup(edition).h1.text
        == pages.manifest(edition)["headline"]
        == "My *own* headline: <b>"
    )
    assert "My own summary." in (built / "site/feed.xml").read_text()
    assert pages.soup(edition / "side").h1.text == "Hello from the side"


def test_a_note_formats_but_runs_nothing(built):
    edition = built / "site" / DAY
    pdf = " ".join(pages.pdf_pages(edition / "side"))

    for page in (
        edition / "index.html",
        edition / "side/index.html",
        edition / "email.html",
        built / "site/index.html",
    ):
        note = BeautifulSoup(page.read_text(), "html.parser").select_one(".note")
        assert not note.select("script") and "{{< env HOME >}}" in note.text
        assert not [link for link in note.select("a") if "javascript" in link["href"]]
        assert [image["alt"] for image in note.select("img")] == ["pic"]
    assert "{{< env HOME >}}" in pdf and '#panic("raw")' in pdf and os.environ["HOME"] not in pdf
    assert "<script>" not in (edition / "column.md").read_text().replace(r"\<script>", "")


def test_footnotes_pictures_and_links_work_in_every_format(built):
    report = built / "site" / DAY / "side"
    markdown = (report / "report.md").read_text()
    pdf = PdfReader(report / "report.pdf")
    addresses = {
        one.get_object()["/A"]["/URI"]
        for page in pdf.pages
        for one in page.get("/Annots", [])
        if "/A" in one.get_object()
    }
    ids = [tag["id"] for tag in pages.soup(report).select("[id]")]

    for text in (pages.page_text(report), " ".join(pages.pdf_pages(report)), markdown):
        assert "The note's footnote." in text and "The report’s own footnote." in text
    assert len(ids) == len(set(ids)) and "[^note-1]:" in markdown and "[^1]:" in markdown
    assert sum(len(page.images) for page in pdf.pages) == 3
    assert f"https://example.org/nba/{DAY}/side/index.html#top" in addresses
    assert f"](https://example.org/nba/{DAY}/side/figures/court-" in markdown
    assert f"](https://example.org/nba/{DAY}/assets/the-dunk-" in markdown
    assert pages.broken_links(built / "site") == pages.broken_links(built / "build") == []


def test_a_data_frame_is_a_table_in_every_format(built):
    report = built / "site" / DAY / "side"

    assert (
        "| season | overtimes |\n| :-- | --: |\n| 2040-41 |" in (report / "report.md").read_text()
    )
    assert "season overtimes 2040-41" in " ".join(pages.pdf_pages(report))
    assert len(pages.soup(report).select("tbody tr")) == 4


def test_the_brand_reaches_pages_pdf_and_charts_from_this_host_alone(built):
    report = built / "site" / DAY / "side"
    style = pages.soup(report).style.text
    fonts = {
        font.get_object()["/BaseFont"]
        for page in PdfReader(report / "report.pdf").pages
        for font in page["/Resources"]["/Font"].values()
    }

    assert "--primary: #7b2d8e" in style and "http" not in style
    assert (report / style.partition("src: url(")[2].partition(")")[0]).is_file()
    assert "#7b2d8e" in (svg := (report / "figures/bars.svg").read_text()) and "DejaVuSerif" in svg
    assert any("DejaVuSerif" in font for font in fonts) and pages.soup(built / "site").select_one(
        "img.logo"
    )


@pytest.mark.parametrize(
    ("brand", "message"),
    [
        (
            "typography: {fonts: [{family: A, source: file, files: [a.ttf]}], base: A}",
            '"a.ttf" cannot be read',
        ),
        ("logo: lost.png", '"lost.png" is not there'),
        ("color: {primary: bluish}", '"bluish"'),
        ("color: {primry: red}", 'Did you mean "primary"'),
        ("colour: {primary: red}", 'Did you mean "color"'),
    ],
)
def test_a_brand_that_cannot_be_met_is_an_error(here, brand, message):
    written("reports/_brand.yml", brand)

    with pytest.raises(PressrowError, match=message):
        read_brand(here)


@pytest.mark.parametrize(
    ("note", "message"),
    [
        ("![a](lost.png)", '"lost.png" is not there'),
        ("![a](fake.png)", "not a whole .png"),
        ("![a](../params/mine.yml)", "is not one of"),
        ("---\ntitel: A\n---\nB", 'Did you mean "title"'),
        ("---\ntitle: A: b\n---\nB", "line 2"),
    ],
)
def test_a_note_that_cannot_be_shown_is_an_error(here, note, message):
    for name, text in {
        f"notes/{DAY}.md": note,
        "notes/fake.png": "text",
        "params/mine.yml": "seed: 1",
    }.items():
        written(name, text)

    with pytest.raises(PressrowError, match=message):
        read_note(here, DAY)


def test_a_link_takes_along_no_file_from_outside_notes(here):
    written("params/mine.yml", "seed: 1")
    written(f"notes/{DAY}.md", "[a](../params/mine.yml)")

    assert read_note(here, DAY).served == {}


def test_a_deleted_note_leaves_the_reports_that_were_not_asked_for_too(copy):
    Path(f"notes/{DAY}.md").unlink()

    said = pressrow("report", "plain", "--to", "html").stderr

    assert "fitting" not in said and "big week" not in " ".join(pages.pdf_pages(copy / "side"))
    assert not [
        path
        for path in copy.rglob("*")
        if path.is_file() and (b"big week" in path.read_bytes() or "dunk" in path.name)
    ]


def test_new_words_pictures_and_bylines_run_no_kernel(copy):
    card = (copy / "side/figures/bars.png").read_bytes()
    written("reports/side.qmd", REPORT.replace("Overtimes by season", "Long nights"))
    picture("reports/court.png", "black")

    said = pressrow("report", "side", "--to", "html", "--set", "author=Bo Byline").stderr

    assert "fitting" not in said and "Long nights" in pages.page_text(copy / "side")
    assert (
        copy / "side/figures/bars.png"
    ).read_bytes() != card and "By Bo Byline" in pages.pdf_pages(copy / "plain")[0]
    assert Image.open(next(copy.glob("side/figures/court-*"))).getpixel((0, 0)) == (0, 0, 0)


def test_a_misspelt_name_is_an_error_with_its_file_and_line(copy):
    written("reports/side.qmd", REPORT.replace("{{ greeting }}", "{{ greting }}"))
    line = REPORT.splitlines().index("# {{ greeting }} from the side") + 1

    said = pressrow("report", "side", fails=True).stderr

    assert (
        f'reports/side.qmd, line {line}: nothing is named "greting" (did you mean "greeting"?)'
        in said
    )


def test_a_jupyter_notebooks_raw_cell_sets_its_title(here):
    cells = [("raw", "---\ntitle: From the raw cell\n---"), ("markdown", "Words.")]
    cells = [{"cell_type": kind, "metadata": {}, "source": source} for kind, source in cells]
    written("reports/mine.ipynb", json.dumps({"metadata": {}, "cells": cells}))

    pressrow("report", "mine", "--to", "html")

    assert pages.soup(Path("build", DAY, "mine")).h1.text == "From the raw cell"
