"""Both sides of each conditional in the players' sections, and their stories."""

from dataclasses import replace
from datetime import date

import pandas as pd
import pytest
from support.column import column, day, game
from support.prose import edition, section, words

from pressrow.settings import load_settings

DAY = date(2025, 2, 8)
ABSENCE = {"player": "Ann Ash", "start": DAY, "end": DAY, "reason": "rest."}
TEAM = {
    "team": "Dallas Mavericks",
    "franchise": "DAL",
    "rating": -1,
    "full_strength": 2,
    "gap": 3,
    "adjustment": 0,
}


def player(name, rating, **more):
    facts = {
        "player": name,
        "team": "Dallas Mavericks",
        "franchise": "DAL",
        "minutes": 30,
        "last_game_date": DAY,
    }
    return (
        facts
        | {"rating": rating, "rating_low": rating - 1, "rating_high": rating + 1, "cost": 3}
        | more
    )


def notice(used=True, through=DAY, games_since=0, absences=(), overlaps=(), moves=(), **gaps):
    box_scores = {
        "used": used,
        "through": through,
        "games_since": games_since,
        "gaps": [],
        "injuries_through": DAY,
        "days_unreported": 0,
        "has_feeds": False,
        "unknown_teams": [],
    } | gaps
    return section(
        "teams/_players_notice.qmd",
        box_scores=box_scores,
        absences=absences,
        written_moves=moves,
        overlaps=overlaps,
    )


def players(played=50, **parts):
    facts = {
        "through": DAY,
        "best": [],
        "missing": [],
        "depleted": [],
        "changes": [],
        "moves": [],
        "listed": [],
        "moves_through": None,
        "injuries_through": None,
        "knows_summer": False,
        "postseason": False,
    } | parts
    nickname = {"Dallas Mavericks": "Mavericks", "Los Angeles Lakers": "Lakers"}
    return section(
        "teams/_players.qmd",
        players=facts,
        as_of=date(2025, 2, 10),
        season={"played": played},
        nickname=nickname,
    )


def test_the_page_says_what_it_knew():
    assert notice() == "" == notice(used=False, through=None)
    assert "stop at February 8, 2025" in notice(games_since=12) and "12 games since" in notice(
        games_since=12
    )
    assert "scores alone" in notice(used=False) and "stop at" not in notice(
        used=False, games_since=900
    )


def test_games_and_teams_with_no_box_scores_are_named():
    gap = {"date": DAY, "home": "Jazz", "away": "Heat"}
    unsure = players(
        depleted=[TEAM], missing=[player("Ann Ash", 4, games_missed=3, games_unknown=1)]
    )

    assert "one game this season: the Heat" in notice(gaps=[gap]) and "most recently" in notice(
        gaps=[gap, gap]
    )
    assert "Jazz lack box scores for 16" in notice(
        unknown_teams=[{"name": "Jazz", "lacking": 16, "recent": 30}]
    )
    assert "none of our box scores since February 8" in unsure and "has not played" not in unsure


def test_the_writers_word_is_disclosed():
    assert "Ann Ash as not playing from February 8, 2025" in notice(absences=[ABSENCE])
    assert "rest. The model works out" in notice(absences=[ABSENCE])
    assert "changes nothing here" in notice(used=False, through=None, absences=[ABSENCE])
    assert "already takes 2.0 points from the Jazz" in notice(
        overlaps=[{"team": "Jazz", "seen": 2}]
    )


def test_who_makes_the_difference():
    seen = players(depleted=[TEAM], missing=[player("Ann Ash", 4, games_missed=3)])
    entered = players(
        depleted=[TEAM | {"adjustment": -1}], missing=[player("Ann Ash", 4, games_missed=0)]
    )

    assert "Ann Ash, who has not played since February 8" in seen and "includes any cut" not in seen
    assert "Ann Ash, who is in doubt" in entered and "includes any cut" in entered
    assert (
        "No team is as much as a point below" in players()
        and "last season’s rosters" in players(played=0)
    )


def test_in_the_postseason_only_teams_that_are_left_count():
    text = players(depleted=[TEAM], missing=[player("Ann Ash", 4, games_missed=3)], postseason=True)

    assert "Furthest from full strength, of the teams not knocked out, are the" in text
    assert "Of those not knocked out, no team is" in players(postseason=True)


@pytest.mark.parametrize(
    ("kind", "margin", "first", "second"),
    [
        (
            "player_arrived",
            5,
            "Ann Ash wins his first game since",
            "Comets beat Herons with Bo Birch in the lineup",
        ),
        (
            "player_arrived",
            -5,
            "Ann Ash loses his first game since",
            "Comets lose to Herons with Bo Birch in the",
        ),
        ("player_returned", 5, "Ann Ash is back for the Anvils", "Comets get Bo Birch back"),
        (
            "player_away",
            5,
            "Anvils go 3–0 without Ann Ash",
            "Bo Birch misses three games for the Comets",
        ),
    ],
)
def test_two_players_with_the_same_news_get_different_headlines(kind, margin, first, second):
    story = {
        "kind": kind,
        "player": "Ann Ash",
        "game": game(margin),
        "former": None,
        "this_season": True,
    }
    story |= {"worth": 2, "games": 6, "games_since": [game()] * 3, "date": day(-9)}

    text = column(story, story | {"team": "C", "player": "Bo Birch"})

    assert first in text and second in text


@pytest.mark.parametrize(
    ("others", "said"),
    [
        ([1, 0], "clear of every other"),
        ([4, 0], "that of one other player"),
        ([4, 3], "every other in"),
    ],
)
def test_the_top_player_is_set_apart_only_by_his_interval(others, said):
    assert said in players(
        best=[player("Ann Ash", 5), *(player("Bo Birch", rating) for rating in others)]
    )


def test_each_kind_of_change_has_its_words():
    changes = [
        player("Ann Ash", 1, change=change, date=DAY, games=7, former="Los Angeles Lakers", worth=2)
        for change in ("arrived", "returned", "away")
    ]

    text = players(changes=changes)

    assert (
        "First game on Feb 8, from the Lakers" in text
        and "Back on Feb 8, after seven games" in text
    )
    assert "Has not played since Feb 8" in text


def test_a_star_who_stops_playing_is_a_story_and_is_never_called_injured(example, tmp_path):
    settings = load_settings(None, ["teams.simulations=500"])
    box = example.data.box_scores
    recent = (
        box[box.date >= "2043-12-20"]
        .groupby("player")
        .agg(games=("date", "size"), minutes=("minutes", "mean"))
    )
    star = example.players.skill[
        recent.query("games == games.max() and minutes > 30").index
    ].idxmax()
    last_games = box[box.player == star].tail(3).index
    data = replace(example.data, large={"box_scores": box.drop(last_games)})

    made = edition(data, settings, tmp_path, ["teams"])

    changes = pd.read_csv(tmp_path / "teams/tables/player_changes.csv").set_index("player")
    table = pd.read_csv(tmp_path / "teams/tables/players.csv")
    assert changes.loc[star, ["change", "games"]].tolist() == ["away", 3]
    assert {"player", "team", "rating", "rating_low", "rating_high", "minutes"} <= set(table)
    assert f"{star} has not played for" in words(made["column"])
    assert "injured" not in words(made["column"]) + words(made["teams"])


def test_the_page_says_which_feeds_it_has_and_through_which_day():
    neither, both = players(), players(moves_through=DAY, injuries_through=date(2025, 2, 9))

    assert "no list of trades" in neither and "no injury reports" in neither
    assert "signings through February 8, 2025" in both and "issued through February 9, 2025" in both
    assert "last season’s rosters" in players(played=0)
    assert "have the summer’s moves" in players(played=0, knows_summer=True)
    assert notice(days_unreported=1) == "" and "reports stop at February 8" in notice(
        days_unreported=2
    )
    assert "moves in the data change nothing" in notice(used=False, through=None, has_feeds=True)


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ({"entered": True, "status": "Out"}, "entered by the writer"),
        (
            {"status": "Doubtful", "status_date": DAY},
            "listed as doubtful for the game of February 8",
        ),
        ({"games_missed": 2}, "has not played since February 8"),
        ({"games_missed": 0}, "is in doubt"),
    ],
)
def test_an_absence_is_worded_by_its_evidence(facts, said):
    assert said in players(depleted=[TEAM], missing=[player("Ann Ash", 2, **facts)])


def test_listings_and_moves_have_their_tables():
    listed = player(
        "Ann Ash",
        2,
        status="Out",
        status_date=DAY,
        chance=0.2,
        reason="Injury/Illness - Knee; Sprain",
    )
    move = player("Bo Bay", 2, former="Los Angeles Lakers", date=DAY, kind="trade", worth=2)

    said = players(listed=[listed], moves=[move, move | {"former": None, "kind": "entered"}])

    assert "Out for Feb 8 | Knee, Sprain | 20%" in said and "Mavericks | Lakers | Feb 8 |" in said
    assert "No team | Feb 8 (entered by the writer)" in said


def test_the_writers_moves_are_disclosed():
    move = {"player": "Ann Ash", "to": "Lakers", "date": DAY, "reason": "agreed."}

    assert "joining the Lakers on February 8, 2025: agreed. It holds until" in notice(moves=[move])
    assert "leaving his team on February 8, 2025. It changes nothing" in notice(
        used=False, moves=[move | {"to": None, "reason": None}]
    )
