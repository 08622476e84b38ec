"""The writer's own file for one week's column."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from benchmarks import columns
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support import pages
from support.prose import words
from support.running import pressrow, written
from teams.test_column_wording import check

from pressrow import files
from pressrow.editing.passages import as_markdown
from pressrow.editing.week_file import WeekFile, restored
from pressrow.editions.remarks import before_sending
from pressrow.errors import PressrowError
from pressrow.page import facts
from pressrow.page.markdown import Document
from pressrow.rendering.desk import week_text
from pressrow.settings import load_settings
from pressrow.teams.week.outlook import Outlook
from pressrow.teams.week.week import Week

DAY = "2044-01-11"


class Desk:
    """The example league's column, with no kernel. `text` is its file as `edit` writes it."""

    def __init__(self, folder, saved):
        self.folder = folder
        shutil.copytree(saved, folder / "draft")
        self.week = WeekFile(folder, DAY)
        self.first = self.build()
        original = self.first.desk["original"]
        files.write_json(self.week.record_path, original)
        self.text = week_text(original["summary"], as_markdown(restored(original["told"])))
        self.front, *self.sections = re.split(r"(?m)^(?=##? )", self.text)
        self.told = [story for story in self.first.desk["stories"] if story["told"]]
        self.spare = [story for story in self.first.desk["stories"] if not story["told"]]

    def build(self, text=None, *overrides):
        if text is not None:
            files.write(self.week.path, text)
        settings = load_settings(None, overrides, self.folder)
        return columns.written(self.folder / "draft", pd.Timestamp(DAY), settings)

    def new_data(self, change):
        path = self.folder / "draft/teams" / facts.FILE
        saved = facts.read(path)
        change(saved)
        path.unlink()
        for group, named in saved.items():
            facts.append(path, group, named)


@pytest.fixture(scope="module")
def saved(example, tmp_path_factory):
    folder = tmp_path_factory.mktemp("facts")
    columns.save_facts(
        Week(Outlook(example.data, load_settings(None, ["teams.simulations=1000"]))), folder
    )
    return folder


@pytest.fixture
def desk(saved, tmp_path):
    return Desk(tmp_path, saved)


def one_more_right(saved):
    saved["facts"]["news"]["picks"]["right"] += 1


def picks(desk):
    return next(line for line in desk.text.split("\n") if line.startswith("Its favorites"))


def test_a_file_left_alone_changes_nothing_however_it_is_saved(desk):
    rewrapped = re.sub(r"(?m)^([A-Z][^:\n]{20,}?) ", r"\1\n", desk.text).replace("\n", "\r\n")

    assert "{{" not in desk.text and "&#" not in desk.text
    for text in (desk.text, "\ufeff" + rewrapped):
        article = desk.build(text)
        assert words(article) == words(desk.first) and article.findings == desk.first.findings
        assert not any(passage for passage in article.desk["changes"])


def test_dropping_the_lead_promotes_the_next_with_its_chart_and_leaves_no_trace(desk):
    article = desk.build(desk.front + "".join(desk.sections[1:]))

    lead, second = desk.told[:2]
    assert (article.findings["headline"], article.findings["lead"]) == (
        second["headline"],
        second["kind"],
    )
    assert article.findings["picture"] == f"figures/{second['id']}.png"
    assert second["headline"] not in article.findings["summary"]
    assert lead["headline"] not in words(article) + article.desk["week"]["text"]
    assert {one["id"]: one["reason"] for one in article.desk["stories"]}[lead["id"]] == "cut"


@pytest.mark.parametrize("which", ["spare", "told"])
def test_one_line_makes_a_story_the_lead(desk, which):
    story = getattr(desk, which)[1]

    article = desk.build(f"{desk.front}[[story {story['id']}]]\n{''.join(desk.sections)}")

    assert (
        article.findings["headline"] == story["headline"]
        and article.blocks[0]["name"] == story["id"]
    )
    assert f"## {story['headline']}" not in words(
        article
    ) and f"## {desk.told[0]['headline']}" in words(article)


def test_each_team_is_in_full_once_in_any_order(desk, example):
    names = set(example.data.games.home)

    @settings(max_examples=6)
    @given(st.permutations(desk.sections[:-1]))
    def in_order(sections):
        article = desk.build("".join(sections))
        prose = re.sub(
            r"(?m)^#.*|\*\*.*?\*\*|Our pick: .*",
            "",
            Document(article.text, trusted=True).markdown(),
        )
        for name in (name for name in names if name.split()[-1] in prose):
            assert prose.count(name) == 1 and prose.index(name) < prose.index(name.split()[-1])

    in_order()


def test_what_is_untouched_follows_the_data_and_a_cut_stays_cut(desk):
    desk.new_data(one_more_right)
    today = words(desk.build())

    assert words(desk.build(desk.text)) == today != words(desk.first)
    cut = desk.build(desk.text.replace(picks(desk), ""))
    assert "Its favorites" not in words(cut) and cut.desk["changes"] == []


@pytest.mark.parametrize("keeps_name", [True, False])
def test_new_facts_under_a_rewritten_passage_are_shown(desk, keeps_name):
    mine = "A dull week." if keeps_name else picks(desk).replace("Its favorites", "My picks")
    text = desk.text.replace(picks(desk), mine)
    text = text if keeps_name else re.sub(r"## How the model did.*\n", "", text)
    assert desk.build(text).desk["changes"] == []

    desk.new_data(one_more_right)
    article = desk.build(text)

    (change,) = article.desk["changes"]
    assert text.split("\n")[change["line"] - 1] == mine and mine[:10] in words(article)
    assert change["old"] != change["new"] and change["new"].startswith("Its favorites")
    assert desk.build(text.replace(mine, change["new"])).desk["changes"] == []


def test_the_data_choose_the_lead_until_the_writer_does(desk):
    def grow(saved):
        min(saved["stories"].values(), key=lambda story: story["size"])["size"] = 99

    desk.new_data(grow)
    today = desk.build().findings["headline"]

    assert (
        desk.build(desk.text + "\nA last word.\n").findings["headline"]
        == today
        != desk.told[0]["headline"]
    )
    own = desk.build(desk.text.replace(desk.told[0]["headline"], "Mine"))
    assert own.findings["headline"] == "Mine" and f"## {today}" in words(own)


def test_a_story_that_no_longer_holds_goes_unless_it_was_rewritten(desk):
    def drop(saved):
        del saved["stories"][max(saved["stories"], key=lambda key: saved["stories"][key]["size"])]

    desk.new_data(drop)
    headline = desk.told[0]["headline"]

    assert headline not in words(desk.build(desk.text))
    assert [
        change["new"] for change in desk.build(desk.text.replace(headline, "Mine")).desk["changes"]
    ] == [""]


def test_live_numbers_pictures_and_titles(desk):
    team = facts.read(desk.folder / "draft/teams" / facts.FILE)["facts"]["news"]["teams"][12]
    Image.new("RGB", (9, 9)).save(desk.folder / "weeks/shot.png")
    text = f"---\nsummary: Up to [[{team['short']} rank]]\n---\n# Mine\n\n"
    text += f"They are [[{team['team'].upper()} record]], at [[{team['short']} playoffs]].[^1]"
    text += " `[[x y]]` \\[\\[z\\]\\]\n\n"
    text += "![A shot](shot.png)\n[[table top: My table | My note]]\n\n[^1]: A footnote.\n"

    article = desk.build(text)

    check(
        words(article),
        f"are {team['won']}–{team['lost']}, at {team['playoffs']:.0%}.",
        "Up to 13th",
        "[[x y]]",
        "[[z]]",
    )
    check(words(article), "My table\nMy note", "A footnote", "!How the model did")
    assert (
        list(desk.folder.glob("draft/figures/shot-*.png")) and article.findings["lead"] == "writer"
    )


def test_the_writers_text_stays_text_and_their_comments_stay_home(desk):
    Image.new("RGB", (9, 9)).save(desk.folder / "weeks/shot.png")
    typed = "{{ 7 * 7 }} <script>a()</script> $x$ <!-- psst --> [a](javascript:b()) ![p](shot.png){onerror=c()}"
    typed += "\n\n::: {.x}\nd\n:::\n\n```{=html}\n<b>e</b>\n```\n\n<!--\n## Cut\n\npsst\n-->\n\ue0000\ue000"

    article = desk.build(f"{desk.text}\n{typed}\n")

    html = Document(article.text, trusted=True).html()
    check(
        html,
        "{{ 7 * 7 }} &lt;script&gt;",
        "$x$",
        "&lt;b&gt;e",
        "!<script",
        "!<b>",
        "!<div",
        '!href="java',
        '!onerror="',
    )
    assert "psst" not in html + article.desk["week"]["text"] and len(article.blocks) == len(
        desk.first.blocks
    )


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("# A\n\n[[story nothing]]", 'line 3: today’s data have no story "nothing"'),
        ("# A\n\n[[table topp]]", r'line 3: this edition has no "table topp".\n.*"table top"'),
        ("# A\n\nAt [[Nobody playoffs]].", "line 3: .*Nobody playoffs.* is no number"),
        ("# A\n\n<!-- psst", "line 3: a comment is never closed"),
        ("# A\n\n![x](gone.png)", '"gone.png" is not there'),
        ("Only words.", "no headline"),
        ("---\ntitle: A\n---\n# B", "its first heading"),
        ("# A\n" + "\nb\n" * 1001, "over the limit"),
    ],
    ids=range(8),
)
def test_a_fault_names_its_place(desk, typed, said):
    with pytest.raises(PressrowError, match=said):
        desk.build(typed)


@pytest.mark.parametrize(
    ("param", "said"), [("follow=Nobody", "no team here"), ("never=[upsets]", '"upset"')]
)
def test_a_voice_that_names_nothing_is_refused(desk, param, said):
    with pytest.raises(PressrowError, match=said):
        desk.build(None, f"column.{param}")


def test_what_an_editor_would_want_checked(example, desk):
    week = Week(Outlook(example.data, load_settings()))
    star = week.outlook.players.query("games_missed == 0").iloc[0]
    dates = "start: 2044-01-01, end: 2044-02-01"
    entered = [
        f"teams.absences=[{{player: {star.player}, {dates}, reason: knee}}]",
        f"teams.adjustments=[{{team: {star.team}, {dates}, points: -3, reason: {star.player} is hurt}}]",
    ]
    settings = load_settings(None, ["teams.simulations=200", *entered])

    games = example.data.games.copy()
    games.loc[games.home_score.last_valid_index(), ["home_score", "away_score"]] = None

    remarks = columns.column(Week(Outlook(replace(example.data, games=games), settings))).desk[
        "remarks"
    ]

    assert "no result for one game of last week" in remarks[0]
    assert [
        line.split(", within the ")[1].split()[0] for line in remarks if "within the" in line
    ] == ["absence", "adjustment"]
    assert not any("within the" in line for line in desk.first.desk["remarks"])

    def doubt(saved):
        lead = max(saved["stories"].values(), key=lambda story: story["size"])
        lead.setdefault("player", "Ann Ash")
        listed = {
            "player": lead["player"],
            "status": "Questionable",
            "status_date": example.data.as_of,
        }
        saved["facts"]["news"]["doubtful"] = [listed]
        saved["facts"]["box_scores"] = {"through": example.data.as_of, "games_since": 4}

    desk.new_data(doubt)
    check(
        " ".join(desk.build().desk["remarks"]),
        "listed as questionable",
        "four games before the results",
    )


REPORT = """---
pressrow: {needs: [games]}
---
```{python}
#| tags: [parameters]
inputs = None
```
```{python}
from pressrow.notebook import Context

context = Context.open(inputs)
count = context.settings.custom["count"]
sizes = {"ants": 9, "bees": 8, "cows": 1}
context.page.stories({"kind": "tally", "key": key, "size": sizes[key], "count": count} for key in sizes)
context.page.facts(rows=[{"n": count}])
```
# Animals

{% call(row) table("counts", rows) %}
title: The counts
Count: {{ row.n }}
{% endcall %}
"""
WORDING = """{% macro headline(story) %}All about {{ story.key }}{% endmacro %}
{% macro body(story) %}There were {{ story.count }} {{ story.key }}.{% endmacro %}
"""


def test_from_draft_to_correction(here):
    written("reports/side.qmd", REPORT)
    written("reports/column/stories/tally.md", WORDING)
    written(
        "reports/logo.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>',
    )
    written("reports/_brand.yml", "logo: logo.svg")
    mine = "reports: [side]\nauthor: Me\nsite: {url: 'https://example.org'}\ncustom: {count: %d}"
    written("params/mine.yml", mine % 12)
    path, draft, site = Path(f"weeks/{DAY}.md"), Path("build", DAY), Path("site", DAY)
    assert "Before sending" not in pressrow("report", "--to", "html").stderr
    assert pd.read_csv(draft / "stories.csv").why.tolist()[-1] == "Too small"
    check(
        (draft / "send.md").read_text(),
        "Subject:** All about ants",
        "There were 12 bees. https://example.org/",
    )

    pressrow("edit")
    text = re.sub(r"(?s)# All about ants.*?(?=## )", "[[story tally-cows]]\n\n", path.read_text())
    text = text.replace(
        "There were 12 bees.",
        "A dozen bees! <!-- psst --> [See](nowhere.html)\n\n[[table side/counts]]",
    )
    path.write_text(text)
    assert "left as it is" in pressrow("edit").stderr
    assert "has changed since" in pressrow("publish", "build", "--simulated", fails=True).stderr
    said = pressrow("report", "--to", "html").stderr
    check(said, '"nowhere.html" leads nowhere', "!fitting")
    pressrow("publish", "build", "--simulated")

    public = b"".join(
        one.read_bytes()
        for one in Path("site").rglob("*")
        if one.is_file() and one.suffix != ".ipynb"
    )
    assert b"psst" not in public and b"about ants" not in public and b"12 ants" not in public
    for name in ("index.html", "column.md", "email.html", "week.md"):
        check((site / name).read_text(), "All about cows", "A dozen bees")
    assert "All about cows" in Path("site/feed.xml").read_text()
    check(
        (site / "email.html").read_text(),
        "figures/logo.png",
        'alt="The counts. Count. 12."',
        "!<table",
    )
    assert Image.open(site / "figures/logo.png").format == "PNG"

    written("params/mine.yml", mine % 13)
    check(
        pressrow("report", "--to", "html").stderr,
        "Was:   There were 12 bees.",
        "Now:   There were 13 bees.",
    )
    correct = ["publish", "build", "--simulated", "--correction", "There were 13."]
    assert "pressrow settle" in pressrow(*correct, fails=True).stderr
    pressrow("settle")
    pressrow(*correct)

    sent = re.findall(
        rf'src="https://example.org/{DAY}/(sent/.*?)"', (site / "versions/1/email.html").read_text()
    )
    assert sent and all(
        (site / name).read_bytes() == (site / "versions/1" / name).read_bytes() for name in sent
    )
    assert not any(name in (site / "email.html").read_text() for name in sent)
    check(pages.page_text(site), "There were 13 cows", "A dozen bees")
    assert path.read_text() == text and "no file was altered" in pressrow("verify", site).stdout
    shutil.rmtree("weeks")
    written(path, (site / "week.md").read_text())
    before = (draft / "column.md").read_text()
    pressrow("report", "--to", "html")
    assert (draft / "column.md").read_text() == before
    written("feeds/.failed.json", '["moves feed"]')
    written(draft / "email.html", "x" * 103_000)
    remarks = " ".join(before_sending(draft, [Path("feeds")], load_settings(None, ["author=null"])))
    check(remarks, "could not update: moves feed", "no byline", "Gmail will clip", "!site.url")
