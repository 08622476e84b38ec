from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from benchmarks import referee_studies as studies
from hypothesis import given
from hypothesis import strategies as st

from pressrow.league.dataset import DAY, WEEK, this_season
from pressrow.referees.graded import gains, week
from pressrow.running.report_modules import report_module
from pressrow.settings import load_settings


@pytest.fixture(scope="module")
def games(example):
    return gains.reviewed_games(example.data)


stories = report_module("referees/stories.py", load_settings())


def between(home_gained, away_gained):
    teams = {
        "home": "A",
        "away": "B",
        "home_franchise": "a",
        "away_franchise": "b",
        "season": "",
        "neutral": False,
    }
    return pd.DataFrame(
        [teams | {"date": pd.NaT, "home_gained": home_gained, "away_gained": away_gained}]
    )


def test_seven_to_none_is_beyond_chance_and_five_to_none_is_not():
    seven, five = (gains.accounts(between(gained, 0), 0.95).iloc[0] for gained in (7, 5))

    assert seven[["team", "gained", "lost", "by_chance", "unusual"]].tolist() == [
        "A",
        7,
        0,
        5,
        True,
    ]
    assert seven.p_value == seven.false_alarm == pytest.approx(2 / 2**7)
    assert not five.unusual


@given(st.integers(0, 300), st.integers(0, 300))
def test_an_account_is_unusual_just_when_its_p_value_says_so(gained, lost):
    table = gains.accounts(between(gained, lost), 0.95)

    assert table.net.sum() == 0 and (table.false_alarm <= 0.05).all()
    assert (table.unusual == (table.p_value < 0.05)).all()


def test_every_call_of_the_season_is_in_the_ledger(example, games):
    table = gains.accounts(this_season(games), 0.95)

    assert (
        table.gained.sum() == table.lost.sum() == this_season(example.data.reports).bad_calls.sum()
    )


@pytest.mark.parametrize(
    ("truth", "home", "teams"),
    [({}, False, False), ({"home": 0.6}, True, False), ({"spread": 0.2}, False, True)],
)
def test_the_gate_opens_only_for_a_real_lean(games, settings, truth, home, teams):
    simulated, shares = studies.tossed(games, np.random.default_rng(0), **truth)

    lean = gains.lean(simulated, settings)

    assert (lean.home.distinguishable, lean.teams.distinguishable) == (home, teams)
    assert lean.home_share.share_low < truth.get("home", 0.5) < lean.home_share.share_high
    assert (lean.shares.tier != "unclear").any() == teams
    assert studies.covered(shares, lean.shares.set_index("franchise"), "share") > 0.85


def test_every_review_is_listed_in_some_week_even_if_it_comes_days_late(example, settings):
    reviews = this_season(example.data.reports)
    mondays = pd.date_range(reviews.date.min(), example.data.as_of + 2 * WEEK, freq="W-MON")
    arrived = reviews.date + DAY * (1 + np.arange(len(reviews)) % 7)

    listed = pd.concat(
        week.recent(reviews[arrived < day], day, settings.referees.late_days) for day in mondays
    )

    assert set(listed.game_id) == set(reviews.game_id) != set(listed.game_id[~listed.earlier])


def test_a_week_is_never_compared_with_itself(example):
    opening = this_season(example.data.reports).date.min()

    first, later = (
        week.pace(example.data.before(opening + days * DAY), opening + days * DAY)
        for days in (6, 40)
    )

    assert (first["week"].season, first["before"].season, later["before"].season) == (
        "2043-44",
        "2042-43",
        "2043-44",
    )


def season_of_stories(data, find):
    mondays = pd.date_range(this_season(data.reports).date.min(), data.as_of, freq="W-MON")
    return pd.DataFrame(
        story.flat() | {"monday": day} for day in mondays for story in find(data.before(day), day)
    )


def test_a_close_finish_is_told_once_and_only_if_the_calls_helped_the_winner(example):
    told = season_of_stories(
        example.data,
        lambda data, day: stories.close_finishes(data, gains.reviewed_games(data), day),
    )

    assert len(told) > 10 and not told.duplicated(["date", "winner"]).any()
    assert (told.gained > told.against).all() and (told.won > told.lost).all()
    assert ((told.won - told.lost <= 3) | ((told.overtimes > 0) & (told.quarter == 4))).all()


def test_a_shift_is_told_once_and_only_if_there_is_one(example):
    reviews = example.data.reports
    halved = reviews.assign(
        bad_calls=reviews.bad_calls.mask(reviews.season == "2043-44", reviews.bad_calls // 2)
    )

    told = season_of_stories(replace(example.data, reports=halved, large={}), stories.shifts)

    assert told.kind.tolist() == ["call_errors"] and told.rate[0] < 0.6 * told["last"][0]
    assert season_of_stories(replace(example.data, large={}), stories.shifts).empty


def test_a_lopsided_account_is_retold_only_when_it_has_grown():
    monday = pd.Timestamp("2025-01-13")
    old = between(7, 0).assign(date=monday - 2 * WEEK)

    def told(*new):
        return [
            story.facts["net"]
            for story in stories.lopsided_accounts(pd.concat([old, *new]), monday, 0.95)
        ]

    assert told() == told(between(1, 1).assign(date=monday - DAY)) == []
    assert told(between(2, 0).assign(date=monday - DAY)) == [9, -9]


def test_the_real_reports_show_no_lean(nba, settings):
    games = gains.reviewed_games(nba)

    lean = gains.lean(games, settings)

    assert not lean.home.distinguishable and not lean.teams.distinguishable
    assert lean.home_share.share == pytest.approx(0.507, abs=0.006)
    assert games.neutral[games.date.between("2020-07-30", "2020-10-11")].all()
    assert gains.wrong_calls(nba, games).query("game_id == '0022400512'").gainer.tolist() == [
        "Washington Wizards"
    ]
