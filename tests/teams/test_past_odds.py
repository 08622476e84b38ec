"""`backtest --odds`."""

from dataclasses import replace
from unittest import mock

import pandas as pd
import pytest
from support.running import pressrow

from pressrow.league.dataset import DAY
from pressrow.settings import load_settings
from pressrow.teams.evaluation import past_odds
from pressrow.teams.week.outlook import Outlook


def test_each_monday_has_its_editions_odds_and_what_happened(nba, settings):
    day = pd.Timestamp("2025-04-07")

    table = past_odds.past_odds(nba, settings, day, pd.Timestamp("2025-06-30")).set_index("team")

    edition = Outlook(nba.before(day), settings).odds().table.set_index("team")
    assert set(table.date) == {day} and table.playoffs.equals(edition.playoffs)
    assert table[["final_wins", "made_playoffs", "won_title"]].sum().tolist() == [1230, 16, 1]
    assert table.loc["Oklahoma City Thunder", ["final_wins", "won_title"]].tolist() == [68, 1]
    assert past_odds.mondays(nba.games.query("season == '2024-25'"))[0] == pd.Timestamp(
        "2024-10-21"
    )


def test_a_season_under_way_has_no_outcomes_and_no_scores(here):
    said = pressrow(
        "backtest", "--odds", "--from", "2044-01-01", "--to", "2044-12-31", "--csv", "odds.csv"
    ).stdout

    table = pd.read_csv("odds.csv")
    assert table.date.unique().tolist() == ["2044-01-04", "2044-01-11"]
    assert table[["final_wins", "made_playoffs", "won_title"]].isna().all(axis=None)
    assert said.split()[-7:] == ["all", *"------"]
    assert (
        "no Monday"
        in pressrow(
            "backtest", "--odds", "--from", "2001-01-01", "--to", "2001-02-01", fails=True
        ).stderr
    )


@pytest.mark.parametrize(("middle", "movement"), [(0.5, 1), (0.75, 0.5), (0, 5)])
def test_odds_that_swing_back_move_more_than_is_warranted(middle, movement):
    table = pd.DataFrame({"date": [1, 2], "playoffs": [0.5, middle], "wins": [38, 45]})
    table = table.assign(season="a", team="A", wins_low=[30, 43], wins_high=50, title=0.1)

    found = past_odds.scores(table.assign(final_wins=41, made_playoffs=1, won_title=0))

    assert found.movement == pytest.approx(movement)
    assert found[["wins_rmse", "first_wins_rmse", "wins_held"]].tolist() == [12.5**0.5, 3, 0.5]


def test_kept_odds_are_not_reused_for_other_box_scores(example):
    """A season that ends with no recent box scores may have begun with them."""
    data = example.data
    box = data.box_scores
    early = replace(
        data, large=data.large | {"box_scores": box[box.date < box.date.min() + 20 * DAY]}
    )
    keys = []

    def remembered(name, key, work):
        keys.append(key)
        return []

    with mock.patch.object(past_odds, "remembered", remembered):
        for one in (early, replace(data, large={})):
            past_odds.sampled(Outlook(one, load_settings()))

    assert len(keys) == len(set(keys)) > 1
