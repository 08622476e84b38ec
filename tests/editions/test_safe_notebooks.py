"""A notebook is safe to write in: no name is overwritten, and no cache serves a stale result."""

import numpy as np
import pandas as pd
import pytest
from support import pages
from support.prose import AnyFigure, known_facts
from support.running import ROOT, pressrow, written

from pressrow import files
from pressrow.editions.edition import build
from pressrow.errors import PressrowError
from pressrow.page.prose import Prose
from pressrow.rendering.article import template_files
from pressrow.running.carried import Mentions
from pressrow.running.notebooks import find_feature, read_notebook

OPENING = """```{python}
#| tags: [parameters]
inputs = None
```
```{python}
from pressrow.notebook import Context
context = Context.open(inputs)
page = context.page
```
"""
PIECE = """---
bibliography: refs.bib
pressrow: {needs: [games]}
---
%s```{python}
import pathlib, helper
mine = context.settings.custom["mine"]
page.facts(found=[helper.WORD, open("beside.txt").read(), pathlib.Path("%s").read_text(), mine])
```
{{ found | listed }}, {%% include "_words.md" %%}, {{ the("Kites") }} and `{python} mine * 2` [@ames]. ![A dot](dot.svg)
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'
BOOK = "@book{{ames, author = {{{}}}, title = {{A}}, year = 2041}}"
CUSTOM = {"word": 1, "group": {"open": 2, "token": 3}}
CHANGES = {
    "reports/piece/helper.py": 'WORD = "two"',
    "reports/piece/beside.txt": "two",
    "elsewhere.txt": "two",
    "params/mine.yml": "custom: {mine: two, private: never}",
    "reports/piece/_words.md": "a template that shadows another",
    "reports/piece/_shared.md": "{% macro the(team) %}our {{ team }}{% endmacro %}",
    "reports/piece/refs.bib": BOOK.format("Boyd"),
    "reports/piece/dot.svg": DOT.format(20),
    "reports/_quarto.yml": "lang: fr",
    "reports/column/selection.py": (ROOT / "reports/column/selection.py").read_text() + "\n",
}


def public(folder):
    return {
        name: digest
        for name, digest in files.folder_digests(folder).items()
        if "manifest" not in name
    }


def test_after_each_kind_of_change_a_rebuild_is_what_an_empty_cache_gives(here, monkeypatch):
    written("reports/piece/piece.qmd", PIECE % (OPENING, here / "elsewhere.txt"))
    first = {
        "helper.py": 'WORD = "one"',
        "beside.txt": "one",
        "refs.bib": BOOK.format("Ames"),
        "dot.svg": DOT.format(9),
    }
    for name, text in first.items():
        written(f"reports/piece/{name}", text)
    for name, text in {
        "elsewhere.txt": "one",
        "reports/_words.md": "words",
        "params/mine.yml": "custom: {mine: one}",
    }.items():
        written(name, text)
    said = []
    drafts = [public(build(["piece"], formats=["html"], say=said.append))]

    for name, text in CHANGES.items():
        written(name, text)
        drafts.append(public(draft := build(["piece"], formats=["html"])))
        shown = "source/article.json" if "column" in name else "piece/index.html"
        assert drafts[-1][shown] != drafts[-2][shown], name

    monkeypatch.setenv("PRESSROW_CACHE", str(here / "empty"))
    assert public(build(["piece"], formats=["html"], out="fresh")) == drafts[-1]
    assert [line for line in said if "does not carry" in line and "elsewhere.txt" in line]
    assert "never" not in (draft / "piece/inputs/params.yml").read_text()


@pytest.mark.parametrize(
    "call",
    ["page.facts(best={})", 'page.csv("best", context.data.games[:{}])'],
    ids=["fact", "table"],
)
def test_two_sections_cannot_give_one_name(here, call):
    written("reports/piece/piece.qmd", OPENING + "{{< include _a.qmd >}}\n{{< include _b.qmd >}}\n")
    for number, name in enumerate("ab"):
        written(f"reports/piece/_{name}.qmd", f"```{{python}}\n{call.format(number)}\n```\n")

    with pytest.raises(
        PressrowError, match=r'_b.qmd, line 2: the \w+ "best" is already named in .*_a.qmd, line 2'
    ):
        build(["piece"], formats=["html"])


def test_a_name_that_one_section_sets_does_not_hide_anothers_fact(here):
    written("reports/piece/piece.qmd", OPENING + "{{< include _a.qmd >}}\n{{< include _b.qmd >}}\n")
    written("reports/piece/_a.qmd", '{% set best = "the first’s" %}{{ best }}')
    written("reports/piece/_b.qmd", '```{python}\npage.facts(best="the second’s")\n```\n{{ best }}')

    assert "the first’s the second’s" in pages.page_text(
        build(["piece"], formats=["html"]) / "piece"
    )


def test_things_that_print_alike_have_different_keys():
    frame = pd.DataFrame({"margin": np.arange(1000.0)})
    others = [
        frame.replace(500.0, 0.0),
        frame + 1e-9,
        frame.rename(columns={"margin": "total"}),
        frame.margin,
    ]

    assert len({files.digest(one) for one in [frame, *others]}) == 5
    assert files.digest(frame) == files.digest(frame.copy())
    with pytest.raises(TypeError):
        files.digest(object())


def test_the_worked_feature_fits_its_own_stan_model(here):
    pressrow("feature", "home-court")
    draft = here / "build/2044-01-11-home-court"
    seasons = pd.read_csv(draft / "tables/seasons.csv")

    assert (
        seasons.edge.std() < seasons.margin.std()
        and seasons.edge.between(seasons.low, seasons.high).all()
    )
    assert seasons.edge.mean() == pytest.approx(
        np.average(seasons.margin, weights=seasons.games), abs=0.2
    )
    assert pd.read_csv(draft / "tables/diagnostics.csv").fit.tolist() == ["home_edge"]
    assert [path.name for path in draft.glob("stan/*")] == ["home_edge.stan"]
    assert all(
        (draft / name).is_file() for name in ("index.html", "report.pdf", "report.md", "email.html")
    )
    assert "Every table agrees" in pressrow("verify", draft).stdout


def test_a_feature_needs_a_date_and_is_no_part_of_the_week(here):
    written("features/piece.qmd", "# A piece")

    assert "has no date" in pressrow("feature", "piece", fails=True).stderr
    assert 'Did you mean "piece"' in pressrow("feature", "peice", fails=True).stderr
    assert 'no report "piece"' in pressrow("report", "piece", fails=True).stderr


@pytest.mark.parametrize(
    ("code", "carried"),
    [
        ("# custom colours", {}),
        ('settings.custom.get("absent")', {}),
        ('mine = settings.custom\nmine["word"]', {"word": 1}),
        ('settings.custom["group"].get("absent")', {"group": {}}),
        ('settings.custom["group"]["open"]', {"group": {"open": 2}}),
        ('draw(**settings.custom["group"])', {"group": CUSTOM["group"]}),
        ("for key, value in settings.custom.items(): pass", CUSTOM),
    ],
)
def test_only_the_custom_params_that_code_names_are_published(here, code, carried):
    notebook = read_notebook(written("piece.qmd", f"```{{python}}\n{code}\n```\n"), "piece")

    assert Mentions(notebook).custom(CUSTOM) == carried


def test_only_the_files_that_code_names_are_published(here):
    beside = {name: written(name, "") for name in ("a.csv", "b.csv", "lines/c.csv", "drafts/d.txt")}
    code = '```{python}\nread("./a.csv", f"lines/{day}.csv", kind="drafts")\n```\n'

    notebook = read_notebook(written("piece.qmd", code), "piece", beside)

    assert list(Mentions(notebook).files_beside()) == ["a.csv", "lines/c.csv"]


@pytest.mark.parametrize(
    ("seasons", "fallen", "said"),
    [
        (1, 0, "One season cannot"),
        (2, 0.99, "is smaller now"),
        (2, 0.01, "is larger now"),
        (2, 0.9, "cannot say"),
    ],
)
def test_the_worked_features_verdict_follows_its_evidence(seasons, fallen, said):
    notebook = find_feature(ROOT, "home-court")
    row = {"season": "2043-44", "games": 9, "margin": 1, "edge": 1, "low": 0, "high": 2}
    facts = {
        "seasons": [row] * seasons,
        "fallen": fallen,
        "diagnostics": [],
        "limits": {},
        "_inline": ["9", "50%"],
    }
    prose = Prose(template_files(ROOT, notebook), known_facts() | facts, AnyFigure())

    assert said in prose.excerpt(notebook.cells[-1].template, "home-court.qmd", 1)
