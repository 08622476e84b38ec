"""The package as a stranger gets it. Packages come from uv's cache, which `make test` has filled."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import papermill
import pytest
from support import pages
from support.running import ROOT, pressrow, written

from pressrow import files, tools
from pressrow.editions.copies import lab_copies
from pressrow.running.notebooks import find_notebooks, read_notebook

UV = [ROOT / ".bootstrap/bin/uv", "--offline", "--quiet"]
THIRD = """---
title: Overtime report
pressrow: {needs: [games]}
---
```{python}
#| tags: [parameters]
inputs = None
```
Some prose.
```{python}
from pressrow.notebook import Context
edition = Context.open(inputs)
print(edition.settings.custom["greeting"])
edition.data.games.groupby("season").overtimes.sum().to_frame()
```
```{python}
#| fig-alt: Overtimes by season
from plotnine import aes, geom_col, ggplot
ggplot(edition.data.games, aes("season", "overtimes")) + geom_col()
```
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_wheel_and_a_git_url_install_the_same_files_and_build_from_an_empty_folder(here):
    for name in run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT
    ).splitlines():
        if (ROOT / name).is_file():
            written(here / "source" / name, (ROOT / name).read_bytes())
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "All"],
    ):
        run("git", *step, cwd="source")
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd="source")
    run(*UV, "venv", "--python", sys.executable, "venv")
    install = [*UV, "pip", "install", "--python", "venv"]
    run(*install, "-r", ROOT / "requirements/run.txt")
    run(*install, next(here.glob("source/dist/*.whl")))
    package = next(here.glob("venv/lib/*/site-packages/pressrow"))
    from_wheel = files.folder_digests(package)
    run(
        *install,
        "--no-build-isolation",
        "--reinstall-package",
        "pressrow",
        f"git+{(here / 'source').as_uri()}",
    )
    assert files.folder_digests(package) == from_wheel
    (here / "empty").mkdir()

    usual = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    run(here / "venv/bin/pressrow", "report", cwd="empty", env=usual)
    run(here / "venv/bin/pressrow", "publish", "build", "--simulated", cwd="empty", env=usual)

    assert len(list(here.glob("empty/build/*/*/report.pdf"))) == 2
    assert {
        name: digest
        for name, digest in files.folder_digests(package).items()
        if "__pycache__" not in name
    } == from_wheel


def test_a_notebook_that_the_user_adds_is_a_third_report(here):
    written("params/edition.yml", "custom: {greeting: Hello}")
    pressrow("init", ".")
    written("reports/overtime.qmd", THIRD)

    edition = Path(pressrow("report", "overtime").stdout.strip()).parent

    report = edition / "overtime"
    assert all(
        word in pages.page_text(report) and word in pages.pdf_pages(report)[0]
        for word in ("Hello", "prose", "2040-41", "simulated")
    )
    assert pages.soup(report).img["alt"] == "Overtimes by season" and not pages.soup(report).select(
        "script[src]"
    )
    assert "Overtime report" in pages.page_text(edition) and pages.broken_links(edition) == []


@pytest.mark.parametrize("name", ["referees", "teams"])
def test_the_notebooks_run_in_jupyter(here, name):
    pressrow("init", ".", "--jupyter")
    written("params/mine.yml", "level: 0.8")

    before = files.folder_digests(here)
    shown = "print(context.settings.level)"
    notebook = nbformat.read(f"reports/{name}/{name}.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell(shown))

    ran = papermill.execute_notebook(notebook, None, cwd=f"reports/{name}", progress_bar=False)

    assert (
        ran.cells[-1].outputs[0].text.strip() == "0.8" and json.dumps(ran).count("image/png") >= 4
    )
    assert {
        path for path in files.folder_digests(here) if "__pycache__" not in path
    } == before.keys()


def test_lab_copies_are_whole_notebooks_and_an_edited_one_is_kept(here):
    assert lab_copies(here) == []
    copy = here / "reports/_lab/teams/teams.ipynb"
    assert (
        read_notebook(copy, "teams").code == find_notebooks(here)["teams"].code
        and copy.with_name("charts.py").exists()
    )

    written(copy, "edited")

    assert [path.read_text() for path in lab_copies(here)] == ["edited"]


def test_the_first_make_report_prints_a_page_that_is_there(here):
    """With the tools installed, but no model compiled."""
    shutil.copy(ROOT / "Makefile", here)
    for name in (".venv", ".bootstrap", "requirements", "pyproject.toml"):
        (here / name).symlink_to(ROOT / name)
    tools.cmdstan()
    (here / "tools").mkdir()
    (here / "tools" / tools.prefix().name).symlink_to(tools.prefix())
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("MAKE", "CMDSTAN"))
    }
    environment |= {"PRESSROW_TOOLS": str(here / "tools"), "PRESSROW_CACHE": str(here / "cache")}

    printed = run("make", "report", env=environment).splitlines()[-1]

    assert printed == "build/2044-01-11/index.html" and "simulated" in pages.page_text(
        Path(printed).parent
    )
    assert (
        len(list(here.glob("tools/models/*/.complete"))) >= 3
        and len(list(here.glob("build/*/*/report.pdf"))) == 2
    )
