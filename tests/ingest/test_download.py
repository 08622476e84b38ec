import errno
import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pandas as pd
import pytest
from support import samples
from support.running import COMMAND, ROOT, pressrow, read, written
from support.server import BREAKS_OFF, NO_SUCH_FILE, params_for, pinned_replies, serving

from pressrow import files
from pressrow.ingest.download.update import update
from pressrow.settings import load_settings

GAMES, LISTING, REPORT = "/games/2025.csv", "/list/2024-25", "/report/0022409002.json"
NO_HISTORY = ["sources.history={games: null, reports: null, crews: null, box_scores: null}"]
NO_ROSTERS = ["sources.extras.injuries=null", "sources.feeds.moves=null"]
NO_EXTRAS = [
    "sources.extras={box_scores: null, whistles: null, game_ids: null, crews: null}",
    *NO_ROSTERS,
]
SEASON = {"games_from": "2024-25", "crews_from": "2024-10-01"}
IDLE = {"games_from": "2090-91", "reports_from": "2090-91"}


@pytest.fixture
def feeds(here):
    replies = {
        GAMES: samples.GAME_LAYOUTS["espn.csv"],
        LISTING: '<h1>Last Two Minute Reports</h1><a href="L2MReport.html?gameId=%0d0022409002">x</a>',
        REPORT: samples.league_json(),
    }
    for number, (day, home, away) in enumerate(
        [("05", "BOS", "UTA"), ("14", "MIA", "BKN"), ("25", "UTA", "MIA")], start=1
    ):
        replies[f"/crews?date=2024-11-{day}"] = samples.assignments_json(
            f"002240900{number}", f"11/{day}/2024", home, away
        )
    with serving(replies) as (address, asked):
        settings = load_settings(
            written("p.yml", params_for(address, **SEASON)), NO_HISTORY + NO_EXTRAS
        )

        def run(day=date(2024, 11, 27)):
            asked.clear()
            return update(here / "data", settings, today=day)

        yield replies, asked, run


def contents(folder):
    return {
        name: digest
        for name, digest in files.folder_digests(folder).items()
        if "/." not in f"/{name}"
    }


def test_the_feeds_join_up_and_only_recent_days_are_asked_for_again(feeds):
    _, asked, run = feeds

    assert run().failures == []
    assert read("data").reports[["bad_calls", "referee_1", "home"]].to_numpy().tolist() == [
        [3, "Ann Ames", "Miami Heat"]
    ]
    assert run().changed == 0
    assert asked == [GAMES, LISTING, "/crews?date=2024-11-25"]


def test_a_revised_report_replaces_the_first(feeds):
    replies, _, run = feeds
    run(date(2024, 11, 16))
    replies[REPORT] = samples.league_json(calls=samples.CALLS[:2])

    run()

    assert read("data").reports.bad_calls.tolist() == [1]


@pytest.mark.parametrize("fault", [(503, b"busy"), (429, b"slow down"), BREAKS_OFF])
def test_a_passing_fault_is_retried(feeds, fault):
    replies, asked, run = feeds
    replies[REPORT] = [fault, replies[REPORT]]

    assert (run().failures, asked.count(REPORT)) == ([], 2)


def test_no_report_is_not_a_failure_but_a_refusal_is(feeds):
    replies, asked, run = feeds
    replies[REPORT] = NO_SUCH_FILE
    assert run().failures == []

    replies[REPORT] = 403, b"<HTML>Access Denied</HTML>"
    (failure,) = run().failures

    assert failure.startswith("reports:") and "refused" in failure
    assert asked.count(REPORT) == 1
    assert len(read("data").games) == 4


def test_the_recorded_403s_are_told_apart(feeds, shared):
    replies, _, run = feeds
    for pattern, failures in (("*.xml", 0), ("*.html", 1)):
        replies[REPORT] = 403, next((shared / "data/feeds").glob(pattern)).read_bytes()
        assert len(run().failures) == failures


@pytest.mark.parametrize(
    ("path", "reply"),
    [
        (GAMES, "<html>Sign in</html>"),
        (GAMES, samples.GAME_LAYOUTS["espn.csv"][:330]),
        (GAMES, "\n".join(samples.GAME_LAYOUTS["espn.csv"].splitlines()[:2])),
        (GAMES, (404, b"")),
        (GAMES, (500, b"")),
        (LISTING, "<html>Checking your browser</html>"),
        (REPORT, "<html>Checking your browser</html>"),
        (REPORT, samples.league_json("0022409001")),
        ("/crews?date=2024-11-14", samples.assignments_json(day="11/15/2024")),
        ("/crews?date=2024-11-14", json.dumps({"nba": {"Table": {"rows": []}}})),
    ],
    ids=range(10),
)
def test_a_bad_reply_is_named_and_replaces_nothing(feeds, here, path, reply):
    replies, _, run = feeds
    run(date(2024, 11, 16))
    before, replies[path] = contents(here / "data"), reply

    (failure,) = run(date(2024, 11, 16)).failures

    assert path in failure
    assert contents(here / "data") == before


def test_two_runs_at_once_take_turns(feeds):
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(lambda _: feeds[2](), range(2)))

    assert [outcome.failures for outcome in outcomes] == [[], []]
    assert min(outcome.changed for outcome in outcomes) == 0


def test_a_full_disk_leaves_the_data_whole(feeds, here, monkeypatch):
    replies, _, run = feeds
    run(date(2024, 11, 16))
    before, write = contents(here / "data"), Path.write_bytes
    replies[REPORT] = samples.league_json(calls=samples.CALLS[:2])

    def fill_up(path, content):
        if path.is_relative_to(here / "data/reports"):
            write(path, content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "write_bytes", fill_up)
        run()

    assert contents(here / "data") == before
    assert run().failures == [] and read("data").reports.bad_calls.tolist() == [1]


def test_a_feed_that_has_silently_stopped_is_caught(feeds):
    (failure,) = feeds[2](date(2024, 12, 5)).failures

    assert "no result for 1 of" in failure


def test_history_is_hash_checked_and_resumes_after_a_kill(shared, settings, here):
    replies, reached, killed = (
        pinned_replies(shared, settings),
        threading.Event(),
        threading.Event(),
    )
    third, fourth = list(replies)[2:4]
    replies[third] = [lambda: (reached.set(), killed.wait(30), b"")[2], replies[third]]
    replies[fourth] = [b"tampered", replies[fourth]]
    with serving(replies) as (address, asked):
        written("params/local.yml", params_for(address, **IDLE))
        process = subprocess.Popen([COMMAND, "data"], stderr=subprocess.DEVNULL)
        assert reached.wait(30)
        process.kill(), process.wait(), killed.set()
        assert len(contents(here / "data")) == 2

        assert "SHA-256" in pressrow("data", fails=True).stderr
        asked.clear()
        pressrow("data")

    assert [path for path in asked if "pinned" in path] == [fourth]
    assert len(contents(here / "data")) == len(replies) - 3  # the articles' files


def test_a_real_season_of_reports_comes_through_the_live_client(shared, nba, here):
    paths = sorted((shared / "data/nba/l2m/2024-25").glob("*.json"))[:25]
    replies = {f"/report/{path.name}": path.read_bytes for path in paths}
    replies[LISTING] = "Last Two Minute" + "".join(
        f'<a href="L2MReport.html?gameId={path.stem}">' for path in paths
    )
    with serving(replies) as (address, _):
        settings = load_settings(
            written("p.yml", params_for(address, games_from="2090-91")), NO_HISTORY
        )
        assert update(here / "data", settings, today=date(2025, 7, 20)).failures == []

    columns = ["game_id", "date", "minutes", "bad_calls"]
    expected = nba.reports[nba.reports.game_id.isin([path.stem for path in paths])][columns]
    pd.testing.assert_frame_equal(read("data").reports[columns], expected.reset_index(drop=True))


def test_a_hand_edited_file_is_kept_and_the_copy_is_named(feeds, here):
    replies, _, run = feeds
    assert [notice for notice in run().notices if "kept" in notice] == []
    edited = written(
        "data/games/nba_schedule_2025.csv", replies[GAMES].replace("STATUS_SCHEDULED", "my note,,")
    )
    mine = edited.read_bytes()

    outcome = run()

    (copy,) = (here / "data/.replaced").iterdir()
    assert (copy.read_bytes(), edited.read_text(), outcome.failures) == (mine, replies[GAMES], [])
    assert any(str(copy) in notice for notice in outcome.notices)


def test_a_folder_with_no_record_of_its_files_goes_on_without_loss(feeds, here):
    replies, asked, run = feeds
    run()
    (here / "data/.pressrow.json").unlink()  # as 0.1.0 left it
    replies[GAMES] += (
        "908,2024-12-30T00:00Z,2025,2,FALSE,0,STATUS_SCHEDULED,FALSE,,Utah Jazz,0,Boston Celtics,0\n"
    )

    assert (run().failures, len(read("data").games), REPORT in asked) == ([], 5, False)
    assert [path.name[9:] for path in (here / "data/.replaced").iterdir()] == [
        "nba_schedule_2025.csv"
    ]


@pytest.fixture
def extras(shared, here):
    """The feeds of 2024-25, with its games already in the folder."""
    written("data/log.csv", (shared / "data/nba/games/games_2024-25.csv").read_bytes())
    replies = {
        "/box_scores_2025.parquet": (shared / "data/players/player_box_2025.parquet").read_bytes(),
        "/whistles_2025.parquet": (
            shared / "data/whistles/nba_play_by_play_2025.parquet"
        ).read_bytes(),
    }
    recent = ["sources.extras={box_scores: {first: 2024-25, also: []}, whistles: {first: 2024-25}}"]
    with serving(replies) as (address, _):
        settings = load_settings(
            written("p.yml", params_for(address, **IDLE)), NO_HISTORY + NO_ROSTERS + recent
        )
        yield replies, lambda: update(here / "data", settings, today=date(2025, 7, 20))


def test_play_by_play_is_trimmed_to_its_fouls_and_a_feed_that_fails_harms_nothing(
    extras, shared, here
):
    replies, run = extras
    whole = replies["/whistles_2025.parquet"]

    assert (run().failures, read("data").box_scores.game_id.nunique()) == ([], 1321)
    assert (here / "data/whistles/whistles_2025.parquet").stat().st_size < len(whole) / 5
    assert read("data").whistles.equals(
        read("data/log.csv", written("whole.parquet", whole)).whistles
    )

    before = contents(here / "data")
    shorter = pd.read_parquet(shared / "data/players/player_box_2025.parquet")[:1000].to_parquet()
    for box_scores, whistles in [((404, b""), "<html>Moved</html>"), (shorter, (500, b""))]:
        replies.update({"/box_scores_2025.parquet": box_scores, "/whistles_2025.parquet": whistles})
        outcome = run()
        assert (outcome.failures, contents(here / "data")) == ([], before)
        assert sum("stops nothing" in notice for notice in outcome.notices) == 2


@pytest.mark.parametrize(
    "page", ["<h1>Last Two Minute Reports: page not found</h1>", "L2MReport.html?gameId=0022309002"]
)
def test_a_page_that_only_resembles_the_list_of_reports_does_not_replace_it(feeds, page):
    replies, _, run = feeds
    run()
    replies[LISTING] = page

    assert "not the list of reports" in run().failures[0]
    assert Path("data/reports/2024-25/.listed").read_text() == "0022409002"
    assert '"reports"' in Path("data/.failed.json").read_text()


def test_a_list_of_reports_that_shrinks_is_remarked_on(feeds):
    replies, _, run = feeds
    run()
    replies[LISTING] = replies[LISTING].replace("9002", "9003")

    assert "no longer lists 1" in run().notices[0]
    assert Path("data/reports/2024-25/.listed").read_text().split() == ["0022409002", "0022409003"]


def test_whistles_find_their_games_and_crews_when_the_leagues_host_refuses(here):
    espn_id = samples.GAME_LAYOUTS["espn.csv"].splitlines()[1].partition(",")[0]
    ids = {
        "game_date": ["2024-11-05"],
        "espn_game_id": espn_id,
        "nba_game_id": "0022409001",
        "match_method": "date",
    }
    first, last = zip(*(name.split() for name in samples.CREW), strict=True)
    officials = {
        "official_id": [1, 2, 3],
        "first_name": first,
        "last_name": last,
        "game_id": "0022409001",
    }
    plays = {
        "game_id": "0022409001",
        "period": [1, 2, 4],
        "clock": "PT05M00.00S",
        "action_type": "Foul",
    }
    plays |= {
        "description": ["(A.Ames)", "(B.Boyd)", "(C.Cruz)"],
        "sub_type": "Personal",
        "location": "h",
    }
    plays |= dict.fromkeys(["action_number", "team_tricode", "player_name"], "")
    tables = {"game_ids": ids, "crews": officials, "whistles": plays}
    replies = {
        f"/{kind}_2025.parquet": pd.DataFrame(table).to_parquet() for kind, table in tables.items()
    }
    replies |= {
        GAMES: samples.GAME_LAYOUTS["espn.csv"],
        LISTING: (403, "no"),
        "/crews?date=2024-11-05": (403, "no"),
    }
    extras = [f"sources.extras.{kind}.first=2024-25" for kind in tables]
    with serving(replies) as (address, _):
        params = written("p.yml", params_for(address, **SEASON))
        settings = load_settings(
            params, [*NO_HISTORY, *NO_ROSTERS, *extras, "sources.extras.box_scores=null"]
        )
        store = update(here / "data", settings, today=date(2024, 11, 27))

    assert store.notices == [] and len(store.failures) == 2
    assert store.data.whistles.referee.tolist() == samples.CREW


@pytest.mark.parametrize(
    ("failing", "ran"), [("data", "data report publish"), ("report", "data report")]
)
def test_make_builds_what_it_can_after_a_failed_download_and_still_fails(here, failing, ran):
    command = written("command", f'#!/bin/sh\necho "$1"\ntest "$1" != {failing}\n')
    command.chmod(0o755)
    make = ["make", "-s", "-f", ROOT / "Makefile", "-o", ".venv/.run", f"PRESSROW=./{command}"]

    run = subprocess.run([*make, "data", "report", "publish"], capture_output=True, text=True)

    assert run.returncode and run.stdout.split() == ran.split()
