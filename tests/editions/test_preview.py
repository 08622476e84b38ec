"""The preview, as a writer's browser meets it."""

import subprocess
from pathlib import Path

import requests
from playwright.sync_api import expect
from support import pages
from support.running import COMMAND, pressrow, written

PATIENCE = 90_000  # milliseconds


def test_each_save_is_shown_and_an_error_leaves_the_server_up(here):
    written("reports/piece.qmd", "# First words")
    pressrow("report", "piece")
    draft = Path("build/2044-01-11/piece/index.html").read_text()
    command = [COMMAND, "preview", "piece", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = server.stdout.readline().strip()
            with pages.browser() as page:
                page.goto(f"{address}piece/index.html")
                expect(page.locator("h1")).to_have_text("First words", timeout=PATIENCE)
                written("reports/piece.qmd", "# {{ nothing }} <b>")
                expect(page.get_by_role("alert")).to_contain_text(
                    "piece.qmd, line 1", timeout=PATIENCE
                )
                written("params/mine.yml", "level: <b>high</b>")
                expect(page.get_by_role("alert")).to_contain_text("<b>high</b>", timeout=PATIENCE)
                Path("params/mine.yml").unlink()
                written("reports/piece.qmd", "# Second words")
                expect(page.locator("h1")).to_have_text("Second words", timeout=PATIENCE)
                expect(page.get_by_role("alert")).to_have_count(0)
            assert (
                requests.get(address, headers={"Host": "example.org"}, timeout=9).status_code == 403
            )
            assert (
                "Choose another --port"
                in pressrow("preview", "--port", address.split(":")[2][:-1], fails=True).stderr
            )
        finally:
            server.terminate()
        said = server.communicate()[1]

    assert address.startswith("http://127.0.0.1:")
    assert "fitting" not in said and "Traceback" not in said
    assert Path("build/2044-01-11/piece/index.html").read_text() == draft
