"""The bundled reports, as a writer takes them apart."""

import re
from pathlib import Path

import pytest
from support.prose import edition, words
from support.running import ROOT, written

from pressrow.running.notebooks import find_notebooks
from pressrow.settings import load_settings

INCLUDE = re.compile(r"(?m)^\{\{< include (\S+) >\}\}$")
NOTEBOOKS = {
    name: (ROOT / f"reports/{name}/{name}.qmd").read_text() for name in ("teams", "referees")
}


@pytest.mark.parametrize(
    ("name", "kept"),
    [(name, kept) for name, text in NOTEBOOKS.items() for kept in INCLUDE.findall(text)],
)
def test_each_section_stands_without_the_others(here, example, name, kept):
    """If it does, and the column does too, then any of them can be dropped by deleting its line."""
    alone = INCLUDE.sub(lambda line: line[0] if line[1] == kept else "", NOTEBOOKS[name])
    written(f"reports/{name}/{name}.qmd", alone)
    settings = load_settings(None, ["teams.simulations=200", "teams.backtest_seasons=1"])

    made = edition(example.data, settings, here / "out", [name])

    assert {Path(cell.file).name for cell in find_notebooks(here)[name].cells} == {
        f"{name}.qmd",
        kept,
    }
    assert (
        made[name].findings["headline"] in words(made[name])
        and len(words(made["column"]).split()) > 5
    )
