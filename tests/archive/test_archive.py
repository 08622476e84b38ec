"""Publishing, on drafts from a notebook that only forecasts the week, and so is quick."""

import errno
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import feedparser
import pandas as pd
import psutil
import pytest
from bs4 import BeautifulSoup
from support import pages
from support.running import COMMAND, pressrow, written

from pressrow import files
from pressrow.archive.publication import publish
from pressrow.archive.record import record_facts
from pressrow.archive.verification import verify
from pressrow.editions import manifest
from pressrow.editions.edition import build
from pressrow.errors import PressrowError
from pressrow.settings import load_settings

FIRST, SECOND = "2044-01-04", "2044-01-11"
NOTEBOOK = """```{python}
#| tags: [parameters]
inputs = None
```
```{python}
from pressrow.notebook import Context
from pressrow.teams.week.outlook import Outlook
edition = Context.open(inputs)
edition.page.headline("A <week>", "In & out")
edition.page.csv("forecasts", Outlook(edition.data, edition.settings).coming_week())
```
"""
BUILD = ["report", "teams", "--to", "html", "--set", "site.url=https://example.org/nba"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drafts")
    written(folder / "reports/teams.qmd", NOTEBOOK)
    for day in (FIRST, SECOND):
        pressrow(*BUILD, "--as-of", day, cwd=folder)
    pressrow(
        *BUILD,
        "--as-of",
        FIRST,
        "--out",
        "revised",
        "--set",
        "teams.forecast.win_sharpness=3",
        cwd=folder,
    )
    written(folder / "reports/extra.qmd", "More to read.")
    pressrow(
        "report", "teams", "extra", *BUILD[4:], "--as-of", FIRST, "--out", "printed", cwd=folder
    )
    return folder


@pytest.fixture
def site(built, here):
    shutil.copytree(built, here, dirs_exist_ok=True)
    publish(f"build/{FIRST}", simulated=True)
    return here / "site"


def visible(site):
    return {
        name: digest
        for name, digest in files.folder_digests(site).items()
        if "/." not in f"/{name}"
    }


def assert_whole(site):
    assert [
        fault for path in site.glob("2*/manifest.json") for fault in manifest.changes(path.parent)
    ] == []
    assert [link for link in pages.broken_links(site) if ".staging" not in str(link[0])] == []
    assert feed(site)


def feed(site):
    parsed = feedparser.parse(site / "feed.xml")
    assert not parsed.bozo, parsed.bozo_exception
    return parsed.entries


def correct(text="Fixed.", draft=f"revised/{FIRST}", **options):
    return publish(draft, correction=text, simulated=True, **options)


def test_a_new_edition_leaves_old_ones_untouched_and_grades_them(site):
    before = files.folder_digests(site / FIRST)

    publish(f"build/{SECOND}", simulated=True)

    items = feed(site)
    record = pd.read_csv(site / "record.csv")
    assert files.folder_digests(site / FIRST) == before
    assert [item.link for item in items] == [
        f"https://example.org/nba/{day}/index.html" for day in (SECOND, FIRST)
    ]
    assert items[0].title == "Simulated: A <week>" and items[0].summary == "In &amp; out"
    assert (
        record.home_score.notna() == (record.edition == FIRST)
    ).all() and record.model.nunique() >= 5
    assert "picked the winner" in (site / "record.html").read_text()
    assert_whole(site)


def test_editions_lead_to_their_neighbours(site):
    def lands_on(edition, way):
        stop = site / edition / pages.soup(site / edition).select_one(f"a[rel={way}]")["href"]
        return (stop.parent / BeautifulSoup(stop.read_text(), "html.parser").a["href"]).resolve()

    assert lands_on(FIRST, "next") == site / "archive.html"
    publish(f"build/{SECOND}", simulated=True)

    assert lands_on(FIRST, "next") == site / SECOND / "index.html"
    assert lands_on(SECOND, "prev") == site / FIRST / "index.html"


def test_publishing_again_changes_nothing_and_replacing_needs_a_correction(site):
    before = visible(site)

    publish(f"build/{FIRST}", simulated=True)
    with pytest.raises(PressrowError, match="--correction"):
        publish(f"revised/{FIRST}", simulated=True)

    assert visible(site) == before


def test_corrections_are_shown_and_keep_the_original_and_its_forecasts(site):
    first = pd.read_csv(site / "record.csv").home_win_prob
    original = files.folder_digests(site / FIRST)

    correct("Too <b>timid</b>.")
    assert pd.read_csv(site / "record.csv").home_win_prob.equals(first)
    correct("No, it\vwas right.", f"build/{FIRST}")

    for folder in (site, site / FIRST, site / FIRST / "teams"):
        assert "Too <b>timid</b>." in pages.page_text(
            folder
        ) and "No, it was right." in pages.page_text(folder)
    assert files.folder_digests(site / FIRST / "versions/1") == original
    assert [item.summary for item in feed(site)][:2] == [
        "No, it was right.",
        "Too &lt;b&gt;timid&lt;/b&gt;.",
    ]
    assert len({item.id for item in feed(site)}) == 3
    assert_whole(site)


def test_a_correction_reaches_every_format_and_survives_the_repair_of_a_lost_file(site):
    correct("The *score* was wrong.", f"printed/{FIRST}")
    whole = visible(site)
    (site / FIRST / "teams/report.pdf").unlink()
    next(site.glob("store/*")).write_bytes(b"damaged")
    written(site / FIRST / "column.md", "my edit")

    publish(f"printed/{FIRST}", simulated=True)

    assert (
        visible(site) == whole and next(site.glob(".replaced/*column.md")).read_text() == "my edit"
    )
    assert "The *score* was wrong." in pages.pdf_pages(site / FIRST / "teams")[0]
    assert "The *score* was wrong." in (site / FIRST / "email.html").read_text()
    assert all(
        r"The \*score\* was wrong." in (site / FIRST / name).read_text()
        for name in ("column.md", "teams/report.md")
    )


def test_a_correction_to_the_same_draft_is_added_once(site):
    for _ in range(2):
        correct("A name was misspelt on air.", f"build/{FIRST}")

    assert pages.page_text(site / FIRST).count("misspelt on air") == 1 and len(feed(site)) == 2


def test_a_correction_takes_down_only_what_it_names(site):
    correct("More.", f"printed/{FIRST}")
    before = visible(site)

    with pytest.raises(PressrowError, match=r"--withdraw (teams|extra)"):
        correct()
    with pytest.raises(PressrowError, match=r"extra/index.html is published"):
        correct(withdraw=["teams"])
    assert visible(site) == before

    assert not (correct(withdraw=["teams", "extra"]) / "extra").exists()
    assert_whole(site)


def test_a_correction_does_not_reseal_a_hand_edit(site):
    written(site / FIRST / "teams/index.html", "edited")

    correct()
    correct("And again.", f"build/{FIRST}")

    assert manifest.changes(site / FIRST) == {"versions/1/teams/index.html": "altered"}


@pytest.mark.parametrize("separator", [",", ";"])
def test_altered_forecasts_are_never_graded(site, separator):
    path = site / FIRST / "teams/tables/forecasts.csv"
    pd.read_csv(path).assign(home_win_prob=1.0).to_csv(path, sep=separator, index=False)
    before = visible(site)

    said = pressrow("publish", f"build/{SECOND}", "--simulated", fails=True).stderr

    assert "forecasts.csv was altered" in said and visible(site) == before
    publish(f"build/{FIRST}", simulated=True)
    assert publish(f"build/{SECOND}", simulated=True).exists()


def test_only_what_was_built_is_published_and_a_rebuild_keeps_the_rest(site, here):
    draft = here / "build" / SECOND
    written(draft / "private/todo.txt", "secret")
    written(draft / "teams/tables/mine.csv", "secret")
    (draft / "link.txt").symlink_to(written(here / "diary.txt", "secret"))
    (draft / "home").symlink_to(here / "reports")

    publish(draft, simulated=True)
    written(draft / "column.md", "my edit")
    said = pressrow(*BUILD, "--as-of", SECOND).stderr

    assert not [
        path
        for path in site.rglob("*")
        if path.is_symlink() or (path.is_file() and b"secret" in path.read_bytes())
    ]
    assert set(manifest.changes(draft)) == {
        "private/todo.txt",
        "teams/tables/mine.csv",
        "link.txt",
        "home",
    }
    assert Path(said.partition("version is now ")[2].split()[0]).read_text() == "my edit"


def test_a_sealed_file_that_became_a_link_is_refused(site, here):
    tables = here / "build" / SECOND / "teams/tables"
    tables.rename(here / "elsewhere")
    tables.symlink_to(here / "elsewhere")

    with pytest.raises(PressrowError, match="after the draft was built"):
        publish(f"build/{SECOND}", simulated=True)


def test_verify_sees_an_added_folder_and_needs_only_the_site(site, here):
    shutil.rmtree("build")
    assert verify(site / FIRST) == []

    written(site / FIRST / "private/deep/todo.txt", "")
    (site / FIRST / "empty").mkdir()
    next(site.glob("store/*")).unlink()

    faults = " ".join(verify(site / FIRST))
    assert (
        "todo.txt was added" in faults and "empty was added" in faults and "was removed" in faults
    )


@pytest.mark.parametrize("name", ["feed.xml", "record.csv", "index.html", "archive.html"])
def test_a_file_of_the_writers_in_the_site_is_never_replaced(site, name):
    for place in ("blog", "site"):
        written(f"{place}/{name}", "mine")
        before = visible(Path(place))

        with pytest.raises(PressrowError, match=f"{name} was not written by"):
            publish(f"build/{SECOND}", place, simulated=True)

        assert visible(Path(place)) == before


def test_a_published_grade_stands_when_a_model_is_added_for_a_few_games(site):
    publish(f"build/{SECOND}", simulated=True)
    table = pd.read_csv(site / "record.csv", parse_dates=["date"])
    few = (
        table[(table.model == "elo") & table.home_score.notna()]
        .head(3)
        .assign(model="new", home_pred=0)
    )

    before, after = (
        record_facts(rows)["scores"].set_index("model") for rows in (table, pd.concat([table, few]))
    )

    pd.testing.assert_frame_equal(after.drop("new"), before)
    assert after.games["new"] == after.shared_games["new"] == 3


def test_nothing_depends_on_the_working_folder_once_the_params_are_read(site, here, monkeypatch):
    settings = load_settings(None, ["site.url=https://example.org/nba"])
    written(f"notes/{SECOND}.md", "From the right folder.")
    (here / "elsewhere").mkdir()
    monkeypatch.chdir(here / "elsewhere")

    draft = build(["teams"], formats=["html"], settings=settings)

    assert publish(draft, simulated=True, settings=settings) == site / SECOND
    assert "From the right folder." in pages.page_text(site / SECOND / "teams") and not list(
        Path().iterdir()
    )


def test_an_edited_draft_or_a_strange_site_is_refused(site):
    written("mine/2020-01-01/index.html", "my blog")
    for place in ("mine", "build"):
        with pytest.raises(PressrowError, match="Choose another --site"):
            publish(f"build/{SECOND}", place, simulated=True)
    written(f"build/{SECOND}/teams/index.html", "edited")
    with pytest.raises(PressrowError, match="was altered"):
        publish(f"build/{SECOND}", simulated=True)

    assert not (site / SECOND).exists()
    assert (
        "published edition"
        in pressrow(*BUILD, "--as-of", FIRST, "--out", "site", fails=True).stderr
    )


# Dies at the nth change to the file system. Forked from one warm process, so that every n can be tried.
KILLER = """
import os, shutil, sys
from pressrow.archive.publication import publish
from pressrow.editions.edition import build
from pressrow.archive.record import record_facts
from pressrow.archive.verification import verify
from pressrow.settings import load_settings

def die_at(step):
    seen = 0
    def hook(event, arguments):
        nonlocal seen
        seen += event in ("shutil.copytree", "shutil.rmtree")
        seen += (event == "os.rename" and ".staging" not in str(arguments[1]))
        if seen == step:
            os._exit(9)
    sys.addaudithook(hook)

for step in range(1, 200):
    shutil.copytree("site", f"killed/{step}")
    if not os.fork():
        die_at(step)
        publish(sys.argv[1], f"killed/{step}", correction="Fixed.", simulated=True)
        os._exit(0)
    if not os.wait()[1]:
        break
"""


def test_a_kill_at_any_step_leaves_the_site_whole_and_the_next_run_succeeds(site):
    subprocess.run([sys.executable, "-c", KILLER, f"revised/{FIRST}"], check=True)
    publish(f"revised/{FIRST}", correction="Fixed.", simulated=True)

    killed = list(Path("killed").iterdir())
    assert len(killed) > 15
    for copy in killed:
        assert_whole(copy)
        publish(f"revised/{FIRST}", copy, correction="Fixed.", simulated=True)
        assert visible(copy) == visible(site)


@pytest.mark.parametrize("room", range(0, 12, 2))
def test_a_full_disk_leaves_the_site_whole(site, monkeypatch, room):
    write, writes = Path.write_bytes, iter(range(99))

    def fill_up(path, content):
        if next(writes) >= room:
            write(path, content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "write_bytes", fill_up)
        publish(f"revised/{FIRST}", correction="Fixed.", simulated=True)

    assert_whole(site)
    assert "Fixed." in pages.page_text(
        publish(f"revised/{FIRST}", correction="Fixed.", simulated=True)
    )


def test_runs_at_once_take_turns(site):
    commands = [["publish", f"build/{SECOND}", "--simulated"]] * 2 + [
        [*BUILD, "--as-of", "2044-01-02"]
    ] * 2

    runs = [subprocess.Popen([COMMAND, *command]) for command in commands]

    assert [run.wait() for run in runs] == [0] * 4
    assert manifest.changes(Path("build/2044-01-02")) == {}
    assert_whole(site)


def test_a_killed_build_leaves_the_draft_and_the_next_succeeds(site, here):
    before, command = (
        files.folder_digests(here / "build" / FIRST),
        [*BUILD, "--as-of", FIRST, "--set", "level=0.9"],
    )
    run = subprocess.Popen([COMMAND, *command], stderr=subprocess.PIPE, text=True)
    assert any("fitting" in line for line in run.stderr)
    time.sleep(0.2)
    run.kill(), run.wait()

    assert files.folder_digests(here / "build" / FIRST) == before
    pressrow(*command)
    assert files.folder_digests(here / "build" / FIRST) != before


@pytest.mark.parametrize(
    "cell", ["import time; time.sleep(600)", "import os; os.system('sleep 600')"]
)
def test_ctrl_c_stops_a_build_without_waiting_for_its_notebook(here, cell):
    written(
        "reports/slow.qmd",
        f"```{{python}}\nimport os; open({str(here / 'pid')!r}, 'w').write(str(os.getpid()))\n{cell}\n```",
    )
    # A background job inherits deafness to Ctrl-C.
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    run = subprocess.Popen(
        [COMMAND, "report", "slow"], stderr=subprocess.PIPE, text=True, preexec_fn=listening
    )
    while not (Path("pid").exists() and Path("pid").read_text()):
        assert run.poll() is None
        time.sleep(0.05)

    kernel = psutil.Process(int(Path("pid").read_text()))
    started = [kernel, *kernel.children(recursive=True)]

    run.send_signal(signal.SIGINT)

    assert "Traceback" not in run.communicate(timeout=120)[1] and run.returncode
    # Orphans are listed until the system collects them.
    left = psutil.wait_procs(started, timeout=10)[1]
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)
    assert not list(Path("build").glob("[!.]*"))


@pytest.mark.parametrize(
    "later",
    ["teams.absences=[{player: A, start: 2044-02-01, end: 2044-02-02, reason: r}]", "custom.x=1"],
)
def test_params_that_change_nothing_in_an_edition_do_not_make_it_differ(site, later):
    before = visible(site)
    pressrow(*BUILD, "--as-of", FIRST, "--set", later)
    (site / FIRST / "teams/tables/forecasts.csv").unlink()

    publish(f"build/{FIRST}", simulated=True)

    assert visible(site) == before


@pytest.mark.parametrize("draft", ["revised", "printed"])
def test_an_edition_that_has_lost_its_forecasts_can_be_corrected(site, draft):
    (site / FIRST / "teams/tables/forecasts.csv").unlink()

    correct(draft=f"{draft}/{FIRST}")
    publish(f"build/{SECOND}", simulated=True)

    lost = {} if draft == "printed" else {"versions/1/teams/tables/forecasts.csv": "removed"}
    assert manifest.changes(site / FIRST) == lost
    assert set(pd.read_csv(site / "record.csv").edition) == {FIRST, SECOND}


def test_a_clone_that_converts_line_ends_is_whole(site):
    git = [
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@localhost",
        "-c",
        "core.autocrlf=true",
    ]
    for step in (["init"], ["add", "."], ["commit", "-m", "All"], ["clone", ".", "../clone"]):
        subprocess.run([*git, *step], cwd=site, check=True, capture_output=True)

    publish(f"build/{SECOND}", "clone", simulated=True)

    assert_whole(Path("clone"))


def test_withdrawing_a_report_takes_its_peoples_pages_down(built, here):
    whole = pressrow(
        "report", "referees", "teams", "--to", "html", "--out", here / "whole", cwd=built
    ).stdout
    day = Path(whole).parent.name
    publish(f"whole/{day}", simulated=True)
    assert len(list(here.glob("site/referees/*.html"))) > 20

    correct(draft=built / "build" / day, withdraw=["referees"])

    assert not any("<main>" in page.read_text() for page in here.glob("site/referees/*.html"))
    assert_whole(here / "site")
