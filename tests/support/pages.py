"""Read what an edition or a site holds."""

import json
import re
import shutil
from contextlib import contextmanager
from urllib.parse import urlparse

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright
from pypdf import PdfReader


def table(report, name):
    return pd.read_csv(report / "tables" / f"{name}.csv")


def manifest(folder):
    return json.loads((folder / "manifest.json").read_bytes())


def soup(folder):
    return BeautifulSoup((folder / "index.html").read_bytes(), "html.parser")


def page_text(folder):
    return " ".join(soup(folder).main.text.split())


def pdf_pages(report):
    return [
        " ".join(page.extract_text().split()) for page in PdfReader(report / "report.pdf").pages
    ]


def broken_links(root):
    broken = []
    for page in root.rglob("*.html"):
        for tag in BeautifulSoup(page.read_bytes(), "html.parser").select("[href], [src]"):
            target = urlparse(tag.get("href", tag.get("src")))
            if not target.scheme and target.path and not (page.parent / target.path).is_file():
                broken.append((page, target.path))
    return broken


def contradictions(site):
    """The referees' pages whose verdict is not what their printed range says, or whose kinds do not add up."""
    found = []
    for path in site.glob("referees/*.html"):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        text = " ".join(page.body.get_text(" ").split())
        if not (said := re.search(r"against ([\d.]+) for an average referee\. (That .*?)\.", text)):
            continue
        low, high = map(float, re.search(r"could be ([\d.]+) to ([\d.]+)", text).groups())
        average = float(said[1])
        verdict = (
            "clearly more"
            if low > average
            else "clearly fewer"
            if high < average
            else "cannot be told"
        )
        counts = [
            int(cell.text.replace(",", "")) for cell in page.select("#table-kinds td:nth-child(2)")
        ]
        adds_up = not counts or sum(counts[:-1]) == counts[-1]
        found += [] if verdict in said[2] and adds_up else [path.name]
    return found


def nonsense(folder):
    """Words that a failed computation would leave in a page's prose or tables."""
    page = soup(folder).main
    for code in page.select("pre, math"):
        code.decompose()
    return {word.strip("+−-%().,") for word in page.get_text(" ").split()} & {
        "nan",
        "NaN",
        "inf",
        "None",
        "NaT",
        ":::",
    }


@contextmanager
def chromium():
    """It can reach no host but this one."""
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program,
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )


@contextmanager
def browser():
    with chromium() as program:
        yield program.new_page()
