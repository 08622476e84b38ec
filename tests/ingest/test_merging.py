from datetime import date

import pandas as pd
import pytest
from support import samples
from support.running import noted, pressrow, read, written

from pressrow import snapshot
from pressrow.errors import PressrowError
from pressrow.league import completeness
from pressrow.league.kinds import REFEREES
from pressrow.league.rules import League

pytestmark = pytest.mark.usefixtures("here")
HEADER = "date,home,away,home_score,away_score\n"


def test_a_franchise_keeps_its_history_under_the_name_of_the_day():
    rows = "2006-01-10,Hornets,SEA,90,91\n2010-01-10,Hornets,New Jersey,90,91\n2020-01-10,Hornets,Sonics,90,91\n"

    games = read(written("games.csv", HEADER + rows)).games

    assert games.home_franchise.tolist() == ["NOP", "NOP", "CHA"]
    assert games.away_franchise.tolist() == ["OKC", "BKN", "OKC"]
    assert games.away.tolist() == [
        "Seattle SuperSonics",
        "New Jersey Nets",
        "Oklahoma City Thunder",
    ]


def test_other_teams_are_another_league_and_are_left_out_beside_the_nba():
    other = written("other.csv", HEADER + "2024-05-20,Memphis,Owls,9,8\n2024-08-02,owls,Bees,7,8\n")

    alone, together = read(other), read(other, written("games.csv", samples.GAMES))

    assert not alone.league.teams
    assert (alone.games.season.tolist(), alone.games.home_franchise[1]) == (
        ["2024", "2024"],
        alone.games.away_franchise[0],
    )
    assert (len(together.games), noted(together, "other_league")) == (4, 2)


def test_a_game_dated_in_utc_is_not_counted_twice():
    late = written("utc.csv", HEADER + "2024-11-06,BOS,UTA,101,99\n")

    assert len(read(late, written("games.csv", samples.GAMES)).games) == 4


def test_stages_follow_the_calendar():
    days = ["2024-10-10", "2024-12-17", "2025-04-13", "2025-04-15", "2025-04-19", "2020-10-01"]

    games = read(
        written("games.csv", HEADER + "".join(f"{day},BOS,MIA,100,90\n" for day in days))
    ).games

    assert games.stage.tolist() == ["playoffs", "cup_final", "regular", "play_in", "playoffs"]
    assert (games.season[0], games.neutral.tolist()) == (
        "2019-20",
        [True, True, False, False, False],
    )


def test_games_left_over_from_a_sweep_are_not_overdue():
    rows = [f"2025-04-2{day},BOS,MIA,{'100,90' if day < 4 else ','}\n" for day in range(7)]

    data = read(written("games.csv", HEADER + "".join(rows)))

    assert (len(data.games), noted(data, "not_needed")) == (4, 3)


def test_an_export_with_no_reports_and_an_editions_inputs_can_be_read_again(here, example):
    pressrow("check", written("games.csv", samples.GAMES), "--csv", "out")
    snapshot.save(example.data, here / "inputs")

    assert len(read("out").games) == 4
    again = read("inputs")
    assert again.reports.minutes.sum() == example.data.reports.minutes.sum()
    assert again.box_scores.points.sum() == example.data.box_scores.points.sum()


def test_undated_reports_beside_dated_games_are_used_only_when_asked_for():
    paths = (
        written("games.csv", samples.GAMES),
        written("calls.csv", samples.REPORT_LAYOUTS["league.csv"]),
    )

    usual, asked = read(*paths, cut=True), read(*paths, cut=True, undated=True)

    assert (usual.kinds, noted(usual, "undated")) == ({"games"}, 1)
    assert (asked.kinds, asked.as_of, len(asked.reports)) == ({"reports"}, None, 1)


def test_a_referee_is_one_person_across_spellings_and_ids():
    crews = [
        ("PAT OLeary,1", "Jon Ames,2"),
        ("Pat O'Leary,7", "Jonathan Ames,2"),
        ("pat oleary,7", "Jonathan Ames,9"),
    ]
    rows = [
        f"002240900{n},11/2{n}/2024,MIA,BKN,{one},{two},Cal Cruz,3,\n"
        for n, (one, two) in enumerate(crews)
    ]
    written("data/crews.csv", samples.WIDE + "".join(rows))
    for n in range(3):
        written(f"data/{n}.json", samples.league_json(f"002240900{n}", f"2024-11-2{n}"))

    assert read("data").reports[REFEREES].drop_duplicates().to_numpy().tolist() == [
        ["Pat O'Leary", "Jonathan Ames", "Cal Cruz"]
    ]
    assert read("data", as_of=date(2024, 11, 21), cut=True).reports.referee_2.tolist() == [
        "Jon Ames"
    ]


@pytest.mark.parametrize(
    ("rows", "first", "note"),
    [
        (["11/01/2024,MIA,BKN,X,4,Y,5,Z,6", "11/14/2024,MIA,BKN,A,1,B,2,C,3"], "A", "read"),
        (["11/14/2024,MIA,BKN,X,4,Y,5,Z,6", "11/14/2024,MIA,BKN,A,1,B,2,C,3"], "", "disputed_crew"),
        (["11/14/2024,MIA,BKN,A,1,B,2,NA,NA"], "", "short_crew"),
        (["11/14/2024,MIA,BKN,,,,,,"], "", "no_crew"),
        (["11/01/2024,MIA,BKN,X,4,Y,5,Z,6"], "", "no_crew"),
    ],
)
def test_only_the_whole_crew_of_the_day_is_blamed(rows, first, note):
    crews = written("crews.csv", samples.WIDE + "".join(f"0022409002,{row},\n" for row in rows))

    data = read(crews, written("report.json", samples.league_json()))

    assert data.reports.referee_1.fillna("").tolist() == [first]
    assert noted(data, note)


def test_repeated_reports_go_whole_and_identical_calls_stay():
    paths = [written(name, text) for name, text in samples.REPORT_LAYOUTS.items()]
    header, _, rows = samples.REPORT_LAYOUTS["league.csv"].partition("\n")

    assert read(*paths).reports.bad_calls.tolist() == [3]
    assert read(written("twice.csv", f"{header}\n{rows}{rows}")).reports.bad_calls.tolist() == [3]


def test_the_leagues_own_file_outranks_a_copy_whatever_the_order():
    paths = [
        written("a.csv", samples.REPORT_LAYOUTS["scraped.csv"]),
        written("b.json", samples.league_json(calls=samples.CALLS[:2])),
    ]

    assert (
        read(*paths).reports.bad_calls.tolist()
        == read(*paths[::-1]).reports.bad_calls.tolist()
        == [1]
    )


def test_a_report_under_another_games_id_is_left_out():
    data = read(
        written("log.csv", samples.GAME_LAYOUTS["log.csv"]),
        written("report.json", samples.league_json("0022409001")),
    )

    assert (len(data.reports), noted(data, "contradiction")) == (0, 1)


@pytest.mark.parametrize(
    ("day", "game_id", "minutes"),
    [("2016-05-09", "0041509001", 7), ("2016-05-10", "0041509002", 4)],
)
def test_overtimes_were_once_reviewed_whole(day, game_id, minutes):
    assert (
        read(written("report.json", samples.league_json(game_id, day))).reports.minutes[0]
        == minutes
    )


def test_the_cut_keeps_only_regular_season_fixtures():
    written(
        "games.csv", samples.GAMES + "2025-04-20,BOS,MIA,100,90,0\n2025-11-01,BOS,MIA,100,90,0\n"
    )

    games = read("games.csv", as_of=date(2024, 11, 14), cut=True).games

    assert games.home_score.notna().tolist() == [True, False, False, False]
    assert games.overtimes.sum() == 0


def test_saved_and_exported_tables_read_back_the_same(here):
    written("in/games.csv", HEADER + '2024-11-05,=1+1,"<b>A&B</b>",9,8\n2024-11-06,Dončić,=1+1,,\n')
    written("in/reports.csv", samples.REPORTS.replace("Ann Ames", "@Ann"))
    data = read("in", cut=True)

    snapshot.save(data, here / "saved")
    pressrow("check", "in", "--csv", "out")

    assert "'=1+1" in (here / "out/games.csv").read_text()
    for again in (snapshot.restore(here / "saved"), read("out", cut=True)):
        pd.testing.assert_frame_equal(again.games, data.games)
        pd.testing.assert_frame_equal(again.reports, data.reports)
    assert "left as it is" in pressrow("check", "in", "--csv", "in", fails=True).stderr


@pytest.mark.parametrize(
    ("heard", "missing", "postponed"),
    [("111111", 0, 0), ("101111", 0, 1), ("100111", 2, 0), ("111100", 2, 0), ("111110", 1, 0)],
)
def test_a_silent_feed_is_told_from_a_postponement(heard, missing, postponed):
    rows = [
        f"2024-11-0{day + 1},BOS,MIA,{'100,90' if mark == '1' else ','}\n"
        for day, mark in enumerate(heard)
    ]
    games = read(written("games.csv", HEADER + "".join(rows))).games

    assert tuple(map(len, completeness.overdue(games, pd.Timestamp("2024-11-10")))) == (
        missing,
        postponed,
    )
    assert completeness.overdue(games, pd.Timestamp("2024-11-05"))[0].empty
    if missing:
        with pytest.raises(PressrowError, match="no result"):
            completeness.require_complete(games, League(), pd.Timestamp("2024-11-10"), "")


def test_check_says_what_looks_missing():
    written("in/games.csv", samples.GAMES)
    written("in/report.json", samples.league_json("0022409001", "2024-11-05", "Celtics", "Jazz"))

    said = pressrow("check", "in").stdout

    assert "no report for one close game, first Brooklyn Nets at Miami Heat" in said
    assert "no crew" in said


def test_a_review_under_an_id_of_its_files_own_takes_its_games():
    calls = "period,call_type,review_decision,game_id,away,home,date\nQ4,Foul,INC,20241114BKNMIA,BKN,MIA,20241114\n"

    data = read(written("log.csv", samples.GAME_LAYOUTS["log.csv"]), written("calls.csv", calls))

    assert data.reports.game_id.tolist() == data.calls.game_id.tolist() == ["0022409002"]


def test_reviews_numbered_afresh_each_season_keep_their_own_calls():
    rows = [
        f"Q4,Foul,{grade},1,BKN,MIA,{year}-11-14\n" for year, grade in [(2023, "IC"), (2024, "INC")]
    ]

    data = read(
        written("calls.csv", "period,call_type,decision,game_id,away,home,date\n" + "".join(rows))
    )

    assert data.reports.merge(data.calls)[["season", "grade"]].to_numpy().tolist() == [
        ["2023-24", "IC"],
        ["2024-25", "INC"],
    ]


def test_two_scores_for_one_side_of_a_log_name_both_places():
    log = samples.GAME_LAYOUTS["log.csv"]

    with pytest.raises(
        PressrowError, match=r"a.csv, line 2 has 101 points for BOS, but b.csv, line 2 has 102"
    ):
        read(written("a.csv", log), written("b.csv", log.replace(",101", ",102")))
