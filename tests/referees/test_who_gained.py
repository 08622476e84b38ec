import json
from types import SimpleNamespace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pressrow import files
from pressrow.league.rules import known_leagues
from pressrow.referees.graded.comments import with_gained

NBA = known_leagues(files.BUNDLED)["nba"]
TEAMS = ["Boston Celtics", "Portland Trail Blazers"]
BALL = "Stoppage: Out-of-Bounds"
# Invented plays. Ann Ames of Boston, at home, is listed as committing, and Bo Boyd Jr. of Portland as disadvantaged.
PLAYS = [
    ("INC", "Foul: Shooting", "Ames (BOS) hits Boyd Jr.'s (POR) arm.", "home"),
    ("INC", "Foul: Shooting", "Boyd Jr. (POR) is hit on the arm.", "home"),
    ("INC", "Foul: Double Personal", "Ames (BOS) and Boyd Jr. (POR) hold each other.", "neither"),
    ("INC", "Foul: Shooting", "Ames (POR) hits Boyd Jr. (POR).", None),
    ("INC", "Foul: Shooting", "", None),
    ("INC", "Violation: Double Lane", "Ames (BOS) and Boyd Jr. (POR) both step in.", None),
    ("INC", "Stoppage: Clock", "The clock runs on while Ames (BOS) has the ball.", None),
    ("IC", "Foul: Shooting", "Ames (BOS) blocks the shot cleanly.", "away"),
    (
        "IC",
        "Foul: Shooting",
        "Ames (BOS) is clean. Cruz (BOS) makes contact and had the foul.",
        "neither",
    ),
    ("IC", "Foul: Shooting", "Ames (BOS) is clean. The contact by Cruz (BOS) is marginal.", "away"),
    (
        "IC",
        "Foul: Personal",
        "Ames (BOS) fouls, and continuation should have been awarded.",
        "home",
    ),
    (
        "IC",
        "Foul: Shooting",
        "Ames (BOS) fouls early, so continuation should not have been awarded.",
        "away",
    ),
    ("IC", "Foul: Personal", "Ames (BOS) fouls late. A shooting foul should be called.", "home"),
    (
        "IC",
        "Foul: Shooting",
        "Ames (BOS) fouls early. A non-shooting foul should be called.",
        "away",
    ),
    (
        "IC",
        "Foul: Offensive",
        "Ames (BOS) is blocked, and it should be deemed a shooting foul.",
        "away",
    ),
    (
        "IC",
        "Foul: Loose Ball",
        "Ames (BOS) pushes first. The foul should have been called on Ames.",
        "home",
    ),
    ("IC", "Turnover: Traveling", "Ames (BOS) keeps her pivot foot.", "away"),
    ("IC", BALL, "Boyd Jr. (POR) is the last player to touch the ball.", "away"),
    ("IC", BALL, "Ames (BOS) is the last player to touch the ball.", "home"),
    (
        "IC",
        BALL,
        "Ames (BOS) tips it. The ball should have been awarded to the Trail Blazers.",
        "home",
    ),
    ("IC", BALL, "Ames (BOS) does not step on the line.", "away"),
    ("IC", BALL, "Ames (BOS) and Boyd Jr. (POR) both reach for the ball.", None),
]


def gainer(grade, call_type, comment, teams=TEAMS, committing="Ann Ames"):
    call = {"game_id": "g", "grade": grade, "call_type": call_type, "comment": comment}
    calls = pd.DataFrame([call | {"committing": committing, "disadvantaged": "Bo Boyd Jr."}])
    reviews = pd.DataFrame(
        [{"game_id": "g", "season": "2024-25", "home": teams[0], "away": teams[1]}]
    )
    side = with_gained(SimpleNamespace(calls=calls, reports=reviews, league=NBA)).gained[0]
    return None if pd.isna(side) else side


@pytest.mark.parametrize(("grade", "call_type", "comment", "side"), PLAYS)
def test_the_comment_says_who_gained_wherever_the_game_is_played(grade, call_type, comment, side):
    assert gainer(grade, call_type, comment) == side
    assert gainer(grade, call_type, comment, TEAMS[::-1]) == {"home": "away", "away": "home"}.get(
        side, side
    )


def test_a_team_can_be_the_one_committing():
    assert (
        gainer("INC", "Turnover: 24 Second Violation", "Too slow.", committing="Trail Blazers")
        == "away"
    )


@given(st.sampled_from(PLAYS), st.text())
def test_a_comment_on_teams_that_did_not_play_gives_no_side(play, noise):
    assert gainer(play[0], play[1], play[2] + noise, ["Miami Heat", "Utah Jazz"]) in (
        None,
        "neither",
    )


@pytest.fixture(scope="module")
def calls(nba):
    return with_gained(nba)


def test_it_agrees_with_the_leagues_own_tally(calls, shared):
    counted = (
        calls[~calls.call_type.str.startswith("Stoppage")].groupby(["game_id", "gained"]).size()
    )
    agreed = []
    for path in (shared / "data/nba/l2m/2024-25").glob("*.json"):
        tally = next(
            row
            for row in json.loads(path.read_bytes())["stats"]
            if row["stats_name"] == "Errors in Favor"
        )
        agreed.append(
            all(counted.get((path.stem, side), 0) == tally[side] for side in ("home", "away"))
        )

    assert len(agreed) == 424 and sum(agreed) >= 410
    assert calls.gained.isna().mean() <= 0.03


@pytest.mark.parametrize(
    ("games", "side"),
    [((217, 399, 670), "neither"), ((512, 231, 1102), "away"), ((708, 904), "home")],
)
def test_the_hard_cases(calls, games, side):
    whistled = calls[calls.grade == "IC"].groupby("game_id").gained.first()

    assert [whistled[f"00224{game:05}"] for game in games] == [side] * len(games)
