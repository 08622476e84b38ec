"""What Quarto's authoring guide says holds here. guide/guide.qmd uses each feature once, and is built as a feature."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader
from support import pages
from support.running import ROOT, pressrow, written

from pressrow import files, tools
from pressrow.errors import PressrowError
from pressrow.rendering import dialect
from pressrow.running.notebooks import read_notebook


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guide")
    shutil.copytree(Path(__file__).with_name("guide"), folder / "features")
    pressrow("feature", "guide", "--set", "site.url=https://example.org/nba", cwd=folder)
    return folder / "build/2044-01-11-guide"


@pytest.fixture(scope="module")
def texts(guide):
    found = {
        "html": pages.soup(guide).main.get_text(),
        "pdf": " ".join(page.extract_text() for page in PdfReader(guide / "report.pdf").pages),
        "md": (guide / "report.md").read_text(),
    }
    return {name: "".join(text.split()) for name, text in found.items()}


SHOWN = [
    *(
        "One of each",
        "Ann Ames and Bob Boyd",
        "An included part",
        "in Dunmere",
        "An inline note",
        "Its definition",
    ),
    *(
        "scored 71",
        "truly bold",
        "{python} 1 / 0",
        "{{< var city >}}",
        "Follow @someone",
        "Printed",
    ),
    *(
        "Gleichung 1",
        "Kapitel 1",
        "Theorem 1",
        "Listing 1",
        "Abbildung 1: A diagram",
        "Tabelle 3: A typed table",
    ),
    *(
        "Abbildung 2: A chart of ours",
        "Tabelle 1: A table of ours",
        "Tabelle 2: A data frame",
        "(b) The second",
    ),
    *(
        "Ames, Ann. 2041",
        "A plain callout",
        "Its folded words",
        "The eastern tab",
        "The western tab",
    ),
    *("shown 42", "never run", "rate.py", "An annotation", "Lorem ipsum"),
]
RAW = [
    "@fig-",
    "@tbl-",
    "@eq-",
    "@sec-",
    "@ames",
    ":::",
    "{#",
    "{%",
    "?var",
    "frame.points",
    "\ue000",
    "**asMarkdown**",
]


@pytest.mark.parametrize("kind", ["html", "pdf", "md"])
def test_each_feature_is_shown_and_none_is_left_raw(texts, kind):
    text = texts[kind]

    assert [words for words in SHOWN if "".join(words.split()) not in text] == []
    assert [mark for mark in RAW[: -1 if kind == "md" else None] if mark in text] == []
    assert ("Onlyontheweb" in text, "Onlyonpaper" in text) == (kind == "html", kind == "pdf")


def test_hidden_output_reaches_no_file(guide, texts):
    everything = [path.read_bytes() for path in guide.rglob("*") if path.is_file()]

    assert not any(b"SECRET" in content for content in everything) and "SECRET" not in texts["pdf"]
    assert list(guide.rglob("hidden*")) == []


def test_the_page_has_its_language_and_loads_nothing_from_elsewhere(guide):
    page = pages.soup(guide)

    assert (
        page.html["lang"] == "de"
        and page.select("script[src], link[rel=stylesheet], img[src^=http]") == []
    )
    assert [tag.text for tag in page.select("em") if "not italic" in tag.text] == []
    assert {link["href"][1:] for link in page.select("main a[href^='#']")} <= {
        tag["id"] for tag in page.select("[id]")
    }


def test_markdown_keeps_its_mathematics_and_has_whole_addresses(guide):
    text = (guide / "report.md").read_text()

    assert r"$a_1 < b_1 \cdot c_*$" in text and r"$$\lambda = \sum_{k=1}^{3} r_k" in text
    assert "(https://example.org/nba/2044-01-11-guide/sent/ours-" in text
    assert "> | Kites | 71 |" in text


def test_tabs_and_folded_callouts_answer_to_a_click(guide):
    with pages.browser() as page:
        page.goto((guide / "index.html").as_uri())
        hidden = [page.get_by_text(words) for words in ("The western tab", "Its folded words")]
        assert not any(one.is_visible() for one in hidden)

        page.get_by_role("tab", name="West").click()
        page.get_by_text("A folded callout").click()

        assert all(one.is_visible() for one in hidden)


def test_a_feature_is_published_corrected_and_verified_like_an_edition(guide, here):
    shutil.copytree(guide.parents[1], here, dirs_exist_ok=True)
    draft, published = (f"{top}/{guide.name}" for top in ("build", "site"))
    written("reports/teams.qmd", "# A week")
    pressrow("publish", draft, "--simulated")
    pressrow("report", "teams", "--to", "html")
    pressrow("publish", "build/2044-01-11", "--simulated")
    first = files.file_digest(here / published / "index.html")

    assert "fitting" not in pressrow("feature", "guide", "--set", "site.title=Another").stderr
    assert "differs" in pressrow("publish", draft, "--simulated", fails=True).stderr
    pressrow("publish", draft, "--simulated", "--correction", "A new title.")

    assert "Every table agrees" in pressrow("verify", published).stdout
    assert files.file_digest(here / published / "versions/1/index.html") == first
    assert all(
        "A new title." in Path(published, name).read_text()
        for name in ("index.html", "report.md", "email.html")
    )
    assert all(
        guide.name in Path("site", name).read_text()
        for name in ("feed.xml", "archive.html", "index.html")
    )
    assert pages.soup(here / "site").h1.text == "A week"
    assert pages.broken_links(here / "site") == []


CELL = "```{{python}}\n#| echo: true\n#| {}\n1\n```"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (CELL.format("column: margin"), 3, "no margin"),
        (CELL.format("error: true"), 3, "stops the build"),
        (CELL.format("inlcude: false"), 3, 'Did you mean "include"'),
        (CELL.format("fig-cap: a: b"), 2, "not YAML"),
        ("---\ntitle: A\nformat:\n  html:\n    theme: cosmo\n---", 5, "_brand.yml"),
        ("---\ntitle: A\nformat: docx\n---", 3, "docx"),
        ("---\ntitle: A\nexecute:\n  daemon: true\n---", 4, "daemon"),
        ("Words.\n\n```{r}\n1\n```", 3, "{r} cannot be run"),
        ("Words.\n\n```{dot}\ngraph {}\n```", 3, "{dot} cannot be run"),
        ("Words.\n\n```{python, echo=FALSE}\n1\n```", 3, "cannot be run"),
        ("Words\nand `{r} 1`.", 2, "must be Python"),
        ("Words.\n\n{{< video https://example.org/v >}}", 3, "another host"),
        ("Words.\n\n{{< env HOME >}}", 3, "its machine"),
        ("Words.\n\n{{< embed other.ipynb >}}", 3, "this shortcode"),
        ("Words.\n\n::: {.column-margin}\nAside.\n:::", 3, "no margin"),
        ("Words.\n\n::: {.content-hidden}\nPrivate.\n:::", 3, "published notebook"),
        ("Words.\n\nAs shown [@ames2041].", 3, "in no bibliography"),
    ],
)
def test_what_cannot_be_supported_is_refused_with_its_line(here, text, line, message):
    with pytest.raises(PressrowError) as refused:
        dialect.check(read_notebook(written("piece.qmd", text + "\n"), "piece"))

    assert f"piece.qmd, line {line}: " in str(refused.value) and message in str(refused.value)


def test_the_same_things_may_be_quoted(here):
    text = "`{{< env HOME >}}` and @handle, a@b.org.\n\n````\n```{r}\n```\n````\n<!-- [@key] -->\n"
    notebook = read_notebook(written("piece.qmd", text), "piece")

    dialect.check(notebook)

    assert notebook.code == []


@pytest.mark.parametrize(
    ("prose", "message"),
    [
        ("See @fig-nowhere.", 'labelled "fig-nowhere"'),
        ("$\\nosuchcommand{x}$", "nosuchcommand"),
        ("{{< var nothing >}}", "nothing"),
        ("```{mermaid}\nno such diagram\n```", "Mermaid cannot draw"),
    ],
)
def test_what_would_be_printed_raw_stops_the_build_at_its_line(here, prose, message):
    written("reports/piece.qmd", f"# A headline\n\n{prose}\n")

    said = pressrow("report", "piece", "--to", "html", fails=True).stderr

    assert f"piece.qmd, line {4 if 'mermaid' in prose else 3}: " in said and message in said


def test_options_for_a_whole_document_or_folder_reach_its_cells_and_its_saved_notebook(here):
    written("reports/_quarto.yml", "execute: {echo: true}")
    cells = ["#| output: true\nprint(6 * 7)", "print(9 * 111)", "#| eval: false\n1 / 0"]
    written(
        "reports/piece.qmd",
        "---\nexecute: {output: false}\n---\n"
        + "".join(f"```{{python}}\n{one}\n```\n" for one in cells),
    )

    pressrow("report", "piece", "--to", "html")

    text = pages.page_text(here / "build/2044-01-11/piece")
    saved = json.loads(Path("build/2044-01-11/piece/notebook.ipynb").read_text())
    assert "42" in text and "111" in text and "999" not in text + str(saved)
    assert "Every table agrees" in pressrow("verify", "build/2044-01-11").stdout


@pytest.mark.parametrize("notebook", ["reports/teams/teams.qmd", "features/home-court.qmd"])
def test_a_bare_quarto_render_names_the_preview(here, notebook):
    for folder in ("reports", "features"):
        shutil.copytree(ROOT / folder, here / folder)

    run = subprocess.run(
        [tools.quarto(), "render", notebook],
        env=os.environ | tools.quarto_environment(),
        capture_output=True,
        text=True,
    )

    assert (
        run.returncode and "pressrow preview" in run.stderr and list(here.rglob("teams.html")) == []
    )
