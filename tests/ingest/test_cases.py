"""Each folder in cases/ stands for a kind of fault met in real files. The scores and the referees are fiction."""

from pathlib import Path

import pytest
from support.running import noted, read, written

from pressrow.errors import PressrowError
from pressrow.league.kinds import REFEREES

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.filterwarnings("error")]
CASES = Path(__file__).with_name("cases")
HEADER = "date,home,away,home_score,away_score"


@pytest.mark.parametrize(
    ("case", "league", "first_day", "counts"),
    [
        ("game-in-progress/status.csv", "NBA", "2024-11-04", {"read": 5, "fixture": 1}),
        ("game-in-progress/log.csv", "NBA", "2024-11-04", {"read": 5, "fixture": 1}),
        ("midnight-utc-dates", "NBA", "2024-10-22", {"read": 10}),
        ("nba-codes-with-exhibition-sides", "NBA", "2024-11-04", {"read": 8, "exhibition": 4}),
        ("sportsdataverse-other-league", "league", "2024-06-03", {"read": 10}),
        ("notes-that-mention-postponed", "NBA", "2025-01-08", {"read": 1, "fixture": 2}),
        ("two-digit-year", "NBA", "2025-01-12", {"read": 2}),
        ("team-ids-only", "NBA", "2024-11-13", {"read": 10}),
        ("city-and-name-columns", "NBA", "2024-11-13", {"read": 10}),
        ("date-with-utc-word", "NBA", "2024-11-04", {"read": 10}),
        ("result-in-one-column", "NBA", "2024-11-13", {"read": 8, "fixture": 2}),
        ("html-table-named-xls", "NBA", "2024-11-13", {"read": 10}),
        ("pasted-months-with-credit-line", "NBA", "2024-11-25", {"read": 10}),
        ("fixtures-without-score-columns", "NBA", "2024-11-13", {"fixture": 10}),
        ("all-star-rows", "NBA", "2025-02-03", {"read": 10, "exhibition": 1}),
        ("postponed-with-zero-scores", "NBA", "2024-11-04", {"read": 6, "called_off": 1}),
        (
            "postponed-in-second-file",
            "NBA",
            "2024-11-04",
            {"read": 1, "fixture": 1, "called_off": 1, "duplicate": 1},
        ),
        ("message-pts-or-pts", "league", "2024-11-13", {"read": 10}),
    ],
)
def test_what_gets_in(case, league, first_day, counts):
    data = read(CASES / case)

    assert data.ledger.groupby("note")["count"].sum().to_dict() == counts
    assert (data.league.name, f"{data.games.date.min():%Y-%m-%d}") == (league, first_day)
    assert set(data.games.stage) == {"regular"}


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (
            "home-and-away-disagree",
            "a_feed.csv, line 2 .*b_results.csv, line 2 .*other team at home",
        ),
        ("team-twice-in-a-day", "line 2 .*line 8 .*same day"),
        ("one-id-two-games", "line 2 .*line 3 .*same id"),
        ("score-typo", "line 3: the score 939 to 105 is too high"),
        ("year-in-own-column", "line 2: .*has no year.\nWrite each whole date in one column"),
    ],
)
def test_what_is_refused(case, message):
    with pytest.raises(PressrowError, match=message):
        read(CASES / case)


@pytest.mark.parametrize("case", ["playoffs-row-two-seasons", "playoffs-row-months-out-of-order"])
def test_a_playoffs_row_reaches_only_its_own_spring(case):
    games = read(CASES / case).games

    assert games.date[games.stage != "regular"].astype(str).tolist() == ["2023-04-22", "2023-04-23"]


def test_single_values():
    assert read(CASES / "neutral-site-column-ignored").games.neutral.sum() == 3
    assert read(CASES / "zone-names").games.date.astype(str).tolist() == ["2025-01-12"] * 2
    assert set(read(CASES / "mixed-encoding").games.home) == {"München Kites", "Durlow Voles"}
    assert read(CASES / "result-in-one-column").games.loc[
        0, ["home_score", "away_score"]
    ].tolist() == [101, 96]


@pytest.mark.parametrize("ids", [True, False])
def test_the_file_with_later_results_has_a_fixtures_date(ids):
    for name, path in zip("ab", sorted((CASES / "rescheduled").iterdir()), strict=True):
        lines = path.read_text().splitlines()
        written(
            f"data/{name}.csv",
            "\n".join(line if ids else line.partition(",")[2] for line in lines) + "\n",
        )

    assert read("data").games.date.astype(str).tolist() == ["2024-11-04", "2024-11-12"]


def test_results_and_a_list_of_the_remaining_fixtures_do_not_displace_each_other():
    written("data/results.csv", f"{HEADER}\n2024-11-04,BOS,MIA,101,96\n2024-11-20,DEN,UTA,99,98\n")
    written("data/fixtures.csv", "date,home,away\n2024-11-19,BOS,MIA\n2024-12-01,DEN,UTA\n")

    assert len(read("data").games) == 4


def crews(data):
    return data.reports[REFEREES].fillna("").to_numpy().tolist()


def test_four_officials_with_no_positions_blame_nobody_unless_another_file_says_who_worked():
    other = written(
        "crew.csv",
        "game_id,official1,official2,official3\n42300101,Alder Baseline,B Whistle,H Jumpball\n",
    )
    by_id = "period,call_type,decision,gid,OFFICIAL_1,OFFICIAL_2,OFFICIAL_3,OFFICIAL_4\nQ4,Foul,IC,42300101,A,B,C,D\n"

    for unsure in (CASES / "alternate-by-row-order", written("L2M_stats_nba.csv", by_id)):
        assert (crews(alone := read(unsure)), noted(alone, "four_officials")) == ([["", "", ""]], 1)
        assert crews(read(unsure, other)) == [["Alder Baseline", "B Whistle", "H Jumpball"]]


def test_placeholders_are_nobody_and_spellings_are_one_person():
    assert [crew[0] for crew in crews(read(CASES / "placeholder-referee-id"))] == [
        "Ann One",
        "Di Four",
    ]
    assert crews(read(CASES / "placeholder-referee-name")) == [
        ["", "", ""],
        ["Hazel Jumpball", "Alder Baseline", "Briar Whistle"],
    ]


def test_other_tables_of_calls_and_officials():
    pudding = read(CASES / "calls-with-review-decision")
    calls = written("calls.csv", "period,call_type,decision,game_id\nQ4,Foul,IC,0022400900\n")

    assert (pudding.reports.bad_calls.tolist(), crews(pudding)) == (
        [1],
        [["Ann Able", "Bob Best", "Cy Cole"]],
    )
    assert crews(read(CASES / "nba-api-officials-v3", calls)) == [
        ["Alder Baseline", "Briar Whistle", "Hazel Jumpball"]
    ]


def test_a_doubleheader_is_two_games_with_their_own_crews():
    data = read(CASES / "doubleheader")

    assert data.games.game_id.tolist() == data.reports.game_id.tolist() == ["g1", "g2"]
    assert data.reports.referee_1.tolist() == ["Ann Able", "Di Dale"]


def test_only_a_final_status_makes_a_result():
    final = ["Final", "Final/2OT", "STATUS_FINAL", "FT", "Completed", "3", ""]
    unfinished = [
        "Q3 4:12",
        "End of 4th",
        "In Progress",
        "LIVE",
        "2:31 - OT",
        "7:30 pm ET",
        "Not started",
        "2",
        "HT",
    ]
    off = ["Suspended", "PPD", "STATUS_CANCELED", "Forfeit"]
    rows = [
        f"2024-11-{day:02},BOS,MIA,{80 + day},70,{word}"
        for day, word in enumerate(final + unfinished + off, 1)
    ]

    data = read(written("games.csv", "\n".join([f"{HEADER},status", *rows, ""])))

    assert [noted(data, code) for code in ("read", "fixture", "called_off")] == [7, 9, 4]
    assert data.games.overtimes.tolist()[:3] == [0, 2, 0]
    with pytest.raises(PressrowError, match=r"line 2: .*whether the game is over"):
        read(written("games.csv", f"{HEADER},status\n2024-11-01,BOS,MIA,80,70,amber\n"))


def test_a_log_with_no_winners_column_shows_a_game_under_way_by_its_minutes():
    lines = [
        line.split(",") for line in (CASES / "game-in-progress/log.csv").read_text().splitlines()
    ]

    assert (
        noted(
            read(
                written(
                    "log.csv", "".join(",".join(cells[:4] + cells[5:]) + "\n" for cells in lines)
                )
            ),
            "read",
        )
        == 5
    )


@pytest.mark.parametrize(
    ("name", "cell", "day"),
    [
        ("nba-2024-UTC.csv", "14/11/2024 00:30", "2024-11-13"),
        ("nba-2024-AUSEasternStandardTime.csv", "14/11/2024 11:30", "2024-11-13"),
        ("nba-2024-PacificStandardTime.csv", "13/11/2024 19:30", "2024-11-13"),
        ("dutch.csv", "14/11/2024 00:30", "2024-11-14"),
        ("utc.csv", "2024-11-14", "2024-11-14"),
        ("games.csv", "2024-11-14T00:00:00+01:00", "2024-11-14"),
        ("games.csv", "2024-11-14 01:30 CET", "2024-11-13"),
    ],
)
def test_a_zone_may_be_in_the_cell_or_the_files_name(name, cell, day):
    assert read(written(name, f"{HEADER}\n{cell},BOS,MIA,101,96\n")).games.date.astype(
        str
    ).tolist() == [day]


@pytest.mark.parametrize(
    ("cell", "message"), [("25/01/12", "year first"), ("2025-01-12 7:30 PM XYZ", "XYZ is not")]
)
def test_a_date_that_could_mean_two_days_is_refused(cell, message):
    with pytest.raises(PressrowError, match=message):
        read(written("games.csv", f"{HEADER}\n{cell},BOS,MIA,101,96\n"))


@pytest.mark.parametrize(
    "teams", [("Boston Celtics", "Miami Heat"), ("Ashby Kites", "Durlow Voles")]
)
@pytest.mark.parametrize("nobody", ["To be announced", "TBD", "Winner of game 1", "0"])
def test_a_knockout_game_whose_sides_are_not_yet_known_is_no_fixture(teams, nobody):
    rows = [f"14/11/2024 23:00,Hall,{teams[0]},{teams[1]},80 - 85"]
    rows += [f"16/12/2024 05:00,TBA,{home},{nobody}," for home in (teams[0], nobody)]

    data = read(
        written(
            "nba-2024-UTC.csv", "\n".join(["Date,Location,Home Team,Away Team,Result", *rows, ""])
        )
    )

    assert data.ledger.groupby("note")["count"].sum().to_dict() == {"read": 1, "undecided": 2}
