"""Cases of box scores, logs and play-by-play. A sound game here has 12 players and 12 fouls, all of them fiction."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.running import noted, read, written

from pressrow.cli.checking import account
from pressrow.errors import PressrowError

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.filterwarnings("error")]
CASES = Path(__file__).with_name("cases")
SOUND = (CASES / "plus-minus-spelling/box.csv").read_text()
GAMES = CASES / "plus-minus-spelling/games.csv"


def beside_its_game(case):
    path = CASES / case
    return read(path, *path.parent.glob("games.csv"), *path.parent.glob("crews.csv"))


def outcomes(data):
    return data.ledger[data.ledger.kind.isin(["box_scores", "whistles"])]


@pytest.mark.parametrize(
    "case",
    [
        "box-scores-dated-by-utc-day/box.csv",
        "made-and-attempted-in-one-cell",
        "minutes-as-a-time/as-a-date.csv",
        "minutes-as-a-time/as-days.csv",
        "minutes-as-a-time/zero-hours.csv",
        "nba-api-raw-json",
        "percent-beside-count",
        "person-name-column",
        "plus-minus-spelling",
        "rebounds-in-two-columns",
        "sides-in-separate-files",
        "team-only-in-matchup",
        "team-totals-among-players/under-team-name.csv",
        "team-totals-among-players/with-no-name.csv",
        "twos-and-threes",
    ],
)
def test_an_ordinary_box_score_is_read_whole(case):
    box = beside_its_game(case).box_scores

    totals = box[["minutes", "rebounds", "assists", "shots_made", "shots"]].sum().round().tolist()
    assert (len(box), totals, set(box.date.astype(str))) == (
        12,
        [480, 84, 44, 76, 168],
        {"2024-11-04"},
    )
    assert box.minutes[0] == pytest.approx(44.2 if case.startswith("minutes") else 44)
    assert box.plus_minus.count() == (12 if case.startswith("plus") else 0)


@pytest.mark.parametrize(
    ("case", "code", "named"),
    [
        ("blank-count-column/no-rebounds.csv", "blank_count", "rebounds"),
        ("blank-count-column/zero-assists.csv", "blank_count", "assists"),
        ("box-minutes-do-not-add-up/parts-of-a-day.csv", "wrong_minutes", ""),
        ("box-minutes-do-not-add-up/scorers-with-none.csv", "wrong_minutes", ""),
        ("box-minutes-do-not-add-up/too-many.csv", "wrong_minutes", ""),
        ("impossible-counts/made-and-attempted-swapped.csv", "impossible_line", "Ann Ash"),
        ("impossible-counts/twos-as-all-shots.csv", "impossible_line", "Ann Ash"),
        ("no-minutes-at-all", "no_minutes", ""),
        ("player-listed-twice/with-ids.csv", "listed_twice", "Ann Ash"),
        ("player-on-both-teams", "listed_twice", "Max Maple"),
        ("sides-in-separate-files/boston.csv", "one_side", ""),
        ("unknown-team-in-box-scores", "unknown_team", '"Gol"'),
        ("play-by-play-cut-short/no-first-half.csv", "unfinished", ""),
        ("play-by-play-cut-short/stops-early-in-fourth.csv", "unfinished", ""),
        ("play-by-play-lacks-overtime", "unfinished", ""),
        ("play-by-play-of-another-game", "contradiction", ""),
    ],
)
def test_a_game_that_is_left_out_counts_once_under_its_true_reason(case, code, named):
    data = beside_its_game(case)

    (entry,) = outcomes(data).itertuples()
    assert (entry.note, entry.count, data.large) == (code, 1, {})
    assert named in entry.wording and "{" not in entry.wording


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("player-listed-twice/names-only.csv", "line 7: Ann Ash has two lines.*\n.*player_id"),
        ("winner-contradicts-points", "line 2: BOS is marked L, but scored 101 to 96"),
    ],
)
def test_what_is_refused(case, message):
    with pytest.raises(PressrowError, match=message):
        beside_its_game(case)


def test_check_lists_the_file_of_each_side():
    listed = "\n".join(account(read(CASES / "sides-in-separate-files")))

    assert "boston.csv" in listed and "miami.csv" in listed


def test_blank_minutes_are_no_minutes_and_a_file_may_leave_every_zero_blank():
    cells = [line.split(",") for line in SOUND.splitlines()]
    no_minutes = [cells[0], *([*row[:3], "", *row[4:]] for row in cells[1:])]
    no_zeros = [[cell if cell != "0" else "" for cell in row] for row in cells]

    first, second = (
        read(GAMES, written("box.csv", "\n".join(map(",".join, rows)) + "\n"))
        for rows in (no_minutes, no_zeros)
    )

    assert noted(first, "no_minutes") == 1
    assert second.box_scores.equals(read(GAMES, written("box.csv", SOUND)).box_scores)


@settings(max_examples=12)
@given(
    row=st.integers(1, 12),
    column=st.sampled_from(["MIN", "PTS", "FGM", "3PM", "FTM"]),
    slip=st.integers(10, 90),
)
def test_one_wrong_count_never_gets_in(row, column, slip):
    cells = [line.split(",") for line in SOUND.splitlines()]
    at = cells[0].index(column)
    cells[row][at] = str(int(cells[row][at]) + slip)

    data = read(GAMES, written("box.csv", "\n".join(map(",".join, cells)) + "\n"))

    assert data.box_scores.empty and outcomes(data)["count"].tolist() == [1]


def test_a_box_score_a_day_late_is_not_taken_for_the_next_nights_game():
    games = written("games.csv", GAMES.read_text() + "2024-11-05,BOS,DEN,99,90\n")

    box = read(games, CASES / "box-scores-dated-by-utc-day/box.csv").box_scores

    assert box.date.astype(str).tolist() == ["2024-11-04"] * 12


def test_an_id_names_a_game_only_within_its_season():
    data = read(CASES / "ids-restart-each-season")

    assert (
        data.games.game_id.tolist()
        == data.reports.game_id.tolist()
        == data.box_scores.game_id.unique().tolist()
    )
    assert data.reports.bad_calls.tolist() == [1, 3] and len(data.box_scores) == 24


@pytest.mark.parametrize(
    ("name", "minutes", "overtimes"), [("nba", 48, [1, 2]), ("other-league", 40, [1])]
)
def test_a_logs_minutes_may_be_the_games_length(name, minutes, overtimes):
    data = read(CASES / f"log-with-game-minutes/{name}.csv")

    assert (data.league.game_minutes, [count for count in data.games.overtimes if count]) == (
        minutes,
        overtimes,
    )
    assert set(data.ledger.note) == {"read"}


def test_results_may_name_their_crews():
    data = read(CASES / "results-with-referee-columns")
    unnamed = (CASES / "results-with-referee-columns/results.csv").read_text().replace("_a,", "_x,")

    assert data.ledger.groupby("kind")["count"].sum().to_dict() == {"crews": 6, "games": 6}
    assert data.games.loc[0, ["home", "home_score"]].tolist() == ["ASHFOLD KITES", 81]
    assert "home_score" in account(read(written("results.csv", unnamed)))[-1]


def test_a_final_four_is_the_playoffs_on_a_neutral_floor():
    games = read(CASES / "final-four").games

    assert games.value_counts(["stage", "neutral"]).to_dict() == {
        ("regular", False): 6,
        ("playoffs", True): 3,
    }


def test_a_fixture_with_no_teams_is_not_yet_decided():
    data = read(CASES / "fixture-with-no-teams-yet")

    assert [noted(data, code) for code in ("read", "fixture", "undecided")] == [1, 1, 1]


def test_play_by_play_with_numbered_events():
    whistles = read(CASES / "play-by-play-v2").whistles

    assert whistles[["fouls", "on_home", "on_away", "shooting", "personal"]].sum().tolist() == [
        12,
        6,
        6,
        8,
        4,
    ]


def test_play_by_play_by_another_crew_is_left_out_though_it_names_no_team():
    folder = CASES / "play-by-play-of-another-game"
    plays = [line.rpartition(",")[0] for line in (folder / "plays.csv").read_text().splitlines()]

    data = read(
        folder / "games.csv", folder / "crews.csv", written("plays.csv", "\n".join(plays) + "\n")
    )

    assert data.whistles.empty and noted(data, "other_crew") == 1


def test_fouls_alone_may_have_none_in_overtime():
    folder = CASES / "play-by-play-lacks-overtime"
    fouls = [
        line
        for line in (folder / "plays.csv").read_text().splitlines()
        if ",period,start" not in line
    ]
    fouls = [line for line in fouls if ",period,end" not in line]

    assert set(
        read(folder / "games.csv", written("plays.csv", "\n".join(fouls) + "\n")).whistles.minutes
    ) == {58}


@pytest.mark.parametrize(("extra", "rows"), [("player", 1), ("remark", 5)])
def test_a_table_about_games_is_not_always_a_schedule(extra, rows):
    written("data/games.csv", GAMES.read_text())
    written(
        "data/other.csv",
        f"date,home,away,{extra}\n" + "".join(f"2024-11-09,DEN,UTA,{n}\n" for n in range(rows)),
    )

    assert len(read("data").games) == 1


def test_the_injury_report_is_no_schedule(shared):
    assert read(shared / "data/rosters").games.empty
