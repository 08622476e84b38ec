"""The cache of files, and pressrow's own output among the data."""

import os
import re
import time

import pytest
from support import samples
from support.running import noted, pressrow, read, written

from pressrow import files
from pressrow.ingest import formats
from pressrow.league.kinds import OFFICIATING
from pressrow.loading import load
from pressrow.running import inputs

pytestmark = pytest.mark.usefixtures("here")


@pytest.fixture
def opened(monkeypatch):
    names = []
    tables = formats.tables
    monkeypatch.setattr(
        formats, "tables", lambda path, finder: names.append(path.name) or tables(path, finder)
    )
    return names


def test_only_a_changed_file_is_read_again_even_if_its_size_and_time_are_the_same(opened):
    games = written("data/games.csv", samples.GAMES)
    written("data/reports.csv", samples.REPORTS)
    first = read("data")
    before = games.stat()

    assert read("data").games.equals(first.games)
    written(games, samples.GAMES.replace("101", "102"))
    os.utime(games, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert read("data").games.home_score[0] == 102
    assert opened == ["games.csv", "reports.csv", "games.csv"]


def test_a_build_reads_no_file_that_check_has_just_read(opened):
    written("data/games.csv", samples.GAMES)
    pressrow("check", "data")

    assert len(load().games) == 4 and opened == []


def test_params_that_change_the_reading_are_not_served_from_the_cache():
    path = written("games.csv", "date,home,away,home_score,away_score\n03/11/2024,BOS,UTA,101,99\n")

    months = [
        read(path, overrides=[f"date_order={order}_first"]).games.date[0].month
        for order in ("day", "month")
    ]

    assert months == [11, 3]


def test_a_damaged_cache_is_read_past(here, monkeypatch):
    monkeypatch.setenv("PRESSROW_CACHE", str(here / "cache"))
    read(written("games.csv", samples.GAMES))
    for entry in (files.cache_folder() / "files").iterdir():
        entry.write_bytes(entry.read_bytes()[:50])

    assert len(read("games.csv").games) == 4


def test_a_backtest_does_not_hide_reviews_from_the_next_build():
    written("data/games.csv", samples.GAMES)
    written("data/reports.csv", samples.REPORTS)

    assert [
        len(read("data", without=kinds).reports) for kinds in (OFFICIATING, (), OFFICIATING)
    ] == [0, 2, 0]


def test_an_export_inside_the_data_never_outlives_a_correction(here):
    written("data/games.csv", samples.GAMES)
    written("data/report.json", samples.league_json())
    pressrow("check", "data", "--csv", "data/clean")
    corrected = samples.GAMES.replace("101,99", "111,99").replace("2024-11-25", "2024-11-26")
    written("data/games.csv", corrected)

    data = read("data")

    assert (len(data.games), data.games.home_score[0], noted(data, "copy")) == (4, 111, 5)
    assert read("data/clean").games.home_score[0] == 101
    assert (here / "data/clean/calls.csv").read_text().splitlines()[0].split(",")[-1] == "gained"


def test_an_export_that_is_all_there_is_of_its_games_is_read():
    pressrow("check", written("raw/games.csv", samples.GAMES), "--csv", "data")
    written("data/more.csv", "date,home,away,home_score,away_score\n2024-12-01,BOS,UTA,101,99\n")

    assert len(read("data").games) == 5


def test_forecasts_among_the_data_are_passed_over():
    written("data/games.csv", samples.GAMES)
    columns = "model,game_id,date,home,away,home_score,away_score,home_pred,away_pred,home_win_prob"
    written(
        "data/backtest.csv",
        f"{columns}\nforecast,1,2024-11-05,Boston Celtics,Utah Jazz,90,99,100,99,0.6\n",
    )
    written("data/lines.csv", "date,home,away,margin,total\n2024-11-07,BOS,UTA,3.5,220\n")

    data = read("data")

    assert (len(data.games), data.games.home_score[0], noted(data, "forecasts")) == (4, 101, 2)


def test_box_scores_are_held_to_a_corrected_result(shared):
    log = (shared / "data/nba/games/games_2022-23.csv").read_text()
    play_in = "".join(
        line + "\n" for line in log.splitlines() if ",00522" in line or "GAME_ID" in line
    )
    paths = [written("log.csv", play_in), shared / "data/players/2022-23_PI.csv.gz"]
    first = read(*paths)

    assert read(*paths).box_scores.equals(first.box_scores) and noted(first, "does_not_add_up") == 0
    written("log.csv", re.sub(r",W,(\d+),\d+,", r",W,\1,170,", play_in, count=1))
    assert (
        noted(read(*paths), "does_not_add_up")
        == noted(read(*paths, ledger_only=True), "does_not_add_up")
        == 1
    )


def test_a_new_week_clears_old_entries_from_the_cache_and_nothing_else(here, settings, monkeypatch):
    monkeypatch.setenv("PRESSROW_CACHE", str(here))
    old = [
        f"fits/teams-{'a' * 32}.npz",
        f"pages/{'b' * 32}.png",
        f"files/{'c' * 32}",
        "pages/my column.md",
    ]
    paths = [written(name, "x") for name in [*old, f"fits/teams-{'d' * 32}.npz"]]
    for name in old:
        os.utime(name, (0, time.time() - 61 * 86400))

    inputs.prepare(
        [written(here / "games.csv", samples.GAMES)], None, settings, here / "inputs here"
    )

    assert [path.exists() for path in paths] == [False, False, False, True, True]
