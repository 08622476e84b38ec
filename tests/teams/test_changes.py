"""The week's changes by cause, and the odds' own record."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support.prose import section

from pressrow.league.dataset import DAY, WEEK, canonical
from pressrow.league.games import SIDES
from pressrow.settings import load_settings
from pressrow.teams.evaluation import past_odds
from pressrow.teams.week.changes import PARTS
from pressrow.teams.week.outlook import Outlook
from pressrow.teams.week.week import Week

FEWER = "teams.simulations=8000"


def changes(data, *overrides):
    week = Week(Outlook(data, load_settings(None, [FEWER, *overrides])))
    return week, week.changes.set_index(["measure", "franchise"])


@pytest.fixture(scope="module")
def usual(example):
    return changes(example.data)


@pytest.fixture(scope="module")
def bubble(usual):
    """The team whose playoff place is most in doubt."""
    return (usual[0].teams.playoffs - 0.5).abs().idxmin()


def test_the_parts_add_up_to_the_change_between_two_editions(usual):
    week, table = usual
    before = week.before

    assert np.allclose(table[PARTS].sum(axis=1), table.total) and not table.adjustments.any()
    assert np.allclose(
        table.total["rating"],
        (week.teams.rating - before.teams.rating)[table.total["rating"].index],
    )
    for goal in ("playoffs", "title"):
        assert np.allclose(
            table.total[goal], (week.teams[goal] - before.teams[goal])[table.total[goal].index]
        )


def test_own_games_follow_how_a_team_did_against_its_forecasts(usual):
    week, table = usual
    games = week.results[week.results.this_week]
    surprise = (games.scored - games.allowed - games.expected).groupby(games.franchise).sum()
    luck = (games.won - games.chance).groupby(games.franchise).sum()
    in_doubt = week.teams.index[week.teams.playoffs.between(0.15, 0.85)]

    assert table.own_games["rating"].corr(surprise) > 0.85
    assert table.own_games["playoffs"][in_doubt].corr(luck) > 0.85
    assert table.other_teams["rating"].abs().max() < 0.5


def test_a_team_that_did_not_play_owes_nothing_to_games_and_without_players_nothing_to_its_roster(
    example, bubble
):
    games = example.data.games
    put_off = games.date.between(example.data.as_of - WEEK, example.data.as_of - DAY) & games[
        SIDES
    ].eq(bubble).any(axis=1)
    games = games.assign(
        date=games.date.mask(put_off, games.date + 120 * DAY),
        **{side: games[side].mask(put_off) for side in ("home_score", "away_score")},
    )

    _, table = changes(
        replace(example.data, games=games.sort_values("date", kind="stable"), large={})
    )

    assert not table.own_games.xs(bubble, level="franchise").any() and not table.own_roster.any()
    assert table.other_teams["playoffs", bubble] == pytest.approx(table.total["playoffs", bubble])


def test_a_trade_is_the_roster_for_those_in_it_and_an_adjustment_is_the_writers(
    example, usual, bubble
):
    week, before = usual
    star = (
        week.outlook.players.query("games_missed == 0 and franchise != @bubble")
        .nlargest(1, "worth")
        .iloc[0]
    )
    box = example.data.box_scores
    move = {
        "date": example.data.as_of - DAY,
        "season": "2043-44",
        "player": star.player,
        "kind": "trade",
        "league_id": None,
    }
    move |= {
        "player_id": box.player_id[box.player == star.player].iloc[0],
        "from_franchise": star.franchise,
        "to_franchise": bubble,
    }
    moves = pd.concat(
        [example.data.moves, canonical("moves", pd.DataFrame([move]))], ignore_index=True
    )
    lift = f"teams.adjustments=[{{team: {bubble}, start: 2044-01-11, end: 2044-06-01, points: 3, reason: r}}]"

    traded = changes(replace(example.data, large=example.data.large | {"moves": moves}))[1]
    adjusted = changes(example.data, lift)[1]

    for table, cause in ((traded, "own_roster"), (adjusted, "adjustments")):
        gained = (table[PARTS] - before[PARTS]).xs(bubble, level="franchise")
        assert gained[cause]["rating"] > 1 and gained[cause]["playoffs"] > 0.08
        assert (gained.drop(columns=cause).abs().max(axis=1) < gained[cause] / 4)[
            ["rating", "playoffs"]
        ].all()


def test_the_causes_are_tabled_only_where_something_moved():
    row = {
        "team": "A",
        "total": 0.1,
        "own_games": 0.06,
        "own_roster": 0.05,
        "other_teams": -0.01,
        "adjustments": 0,
    }

    def said(ratings, **more):
        causes = {"rating": [row], "playoffs": [row | more]}
        return section(
            "teams/_causes.qmd", dated=True, nickname={}, ratings=[ratings], causes=causes
        )

    assert "A | +10 | +6 | +5 | −1" in said({"pace": 99}) and "Why the ratings" not in said(
        {"pace": 99}
    )
    assert (
        "Its roster |" not in said({})
        and "The writer" not in said({})
        and "The writer" in said({}, adjustments=0.1)
    )


def test_calibration_and_misses_have_right_answers():
    rows = pd.DataFrame(
        {
            "team": list("ABCD"),
            "season": "s",
            "date": 1,
            "playoffs": [0.7, 0.8, 1, 0.05],
            "made_playoffs": [1, 0, 1, 0],
        }
    )
    rows = rows.assign(
        wins=[50, 44, 60, 20], final_wins=[52, 40, 52, 20], won=[6, 5, 8, 1], title=0, won_title=0
    )
    rows = rows.assign(lost=10 - rows.won, wins_low=rows.wins - 5, wins_high=rows.wins + 5)

    groups, missed = past_odds.calibration(rows), past_odds.misses(rows).iloc[0]

    assert groups[["low", "chance", "made", "teams"]].to_numpy().tolist() == [
        [0, 0.05, 0, 1],
        [0.65, 0.75, 0.5, 2],
    ]
    assert missed.tolist() == pytest.approx([1, 3.5, (2.8 + 1 + 13.6 + 11.8) / 4, 0.75])


@pytest.mark.parametrize(
    ("groups", "said"),
    [
        ([], "cannot be checked"),
        ([{"made": 0.8, "off": False}], "No group below"),
        ([{"made": 0.5, "off": True}], "less often than luck"),
        ([{"made": 1.0, "off": True}], "more often than luck"),
    ],
)
def test_the_odds_record_is_worded_by_the_evidence(groups, said):
    group = {"low": 0.65, "high": 0.9, "chance": 0.78, "forecasts": 99, "teams": 40}
    misses = [{"third": 0, "ours": 7, "pace": 9, "held": 0.95}]
    facts = {
        "seasons": ["2030-31"],
        "mondays": 7,
        "simulations": 1000,
        "held": 0.95,
        "misses": misses,
    }

    assert said in section(
        "teams/_odds_accuracy.qmd", past_odds=facts | {"groups": [group | one for one in groups]}
    )
