"""The docs' commands and examples are run as written."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.running import ROOT, written
from support.server import params_for, pinned_replies, serving

from pressrow.settings import load_settings

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# These run the suite, take many minutes or need a package index. tests/test_install.py covers installing.
ONLY_PARSED = re.compile(r"make (test|bench|lock|lab)|pip install|python3 -m venv|activate|tune")


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())
    ]


def test_links_lead_somewhere():
    prose = {
        page: re.sub(r"(?ms)^(`{3,}).*?^\1$|`[^`\n]+`", "", page.read_text()) for page in PAGES
    }
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", prose[page])
    ]

    assert links and [link for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("block", blocks("yaml"), ids=lambda block: block.split(":")[0])
def test_params_examples_are_valid(here, block):
    assert load_settings(written("example.yml", block)) != load_settings()


def test_python_examples_run(here):
    subprocess.run([sys.executable, written("example.py", "\n".join(blocks("python")))], check=True)

    assert Path("ranks.png").exists()


def test_commands_run(shared, settings, here):
    shutil.copy(ROOT / "Makefile", here)
    shutil.copytree(ROOT / "params", "params")
    for name in (".venv", ".bootstrap", "requirements", "pyproject.toml"):
        (here / name).symlink_to(ROOT / name)
    lines = [
        line.partition("  #")[0].strip() for block in blocks("sh") for line in block.splitlines()
    ]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment.pop("PRESSROW_SHARED")

    with serving(pinned_replies(shared, settings)) as (address, _):
        written(
            "params/zz_local.yml", params_for(address, games_from="2090-91", reports_from="2090-91")
        )
        for line in filter(None, lines):
            if ONLY_PARSED.search(line):
                line = (
                    re.sub(r"\bmake ", "make -n ", line)
                    if "make " in line
                    else line + " --help"
                    if "tune" in line
                    else "true"
                )
            done = subprocess.run(line, shell=True, capture_output=True, text=True, env=environment)
            assert done.returncode == 0, f"{shlex.quote(line)}: {done.stderr}"

    assert (
        Path("site/feed.xml").exists()
        and len(list(Path("build/articles").glob("*/*/report.pdf"))) == 2
    )
