from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from benchmarks import studies
from hypothesis import given
from hypothesis import strategies as st

from pressrow.league.games import played
from pressrow.league.rules import League, season_label
from pressrow.settings import load_settings
from pressrow.teams.season.playoffs import Postseason
from pressrow.teams.season.simulation import GOALS
from pressrow.teams.season.standings import Standings
from pressrow.teams.week.outlook import Outlook


def odds(data, day=None, simulations=2000):
    data = data.before(pd.Timestamp(day)) if day else data
    return Outlook(data, load_settings(None, [f"teams.simulations={simulations}"])).odds()


def seeds(wins, record, division, points=None):
    n = len(record)
    table = [np.array(values)[..., None] for values in (wins, record, points or [0] * n)]
    return (
        Standings(*table, np.zeros(n, int), np.array(division), 8, np.random.default_rng(0))
        .seeds()[:, 0]
        .tolist()
    )


def test_head_to_head_comes_before_a_division_title_for_two_but_not_for_three():
    wins = [[0, 0, 0, 0], [0, 0, 3, 3], [0, 1, 0, 1], [0, 1, 3, 0]]

    assert seeds(wins, [0.9, 0.6, 0.6, 0.1], [0, 0, 1, 0]) == [1, 2, 3, 4]
    assert seeds(wins, [0.9, 0.6, 0.6, 0.6], [0, 0, 1, 0]) == [1, 3, 2, 4]


def test_a_partial_break_starts_the_list_again():
    # teams 1 and 2 are both 5-3 among the tied
    wins = [[0, 0, 0, 0], [0, 0, 3, 2], [0, 1, 0, 4], [0, 2, 0, 0]]

    assert seeds(wins, [0.9, 0.5, 0.5, 0.5], [0, 0, 0, 0], points=[0, -50, 50, 0]) == [1, 2, 3, 4]


@given(st.integers(0, 10_000))
def test_seeds_are_a_permutation_that_respects_records(seed):
    rng = np.random.default_rng(seed)
    conference = np.arange(12) // 6
    wins = rng.integers(0, 2, (12, 12, 30)) * ~np.eye(12, dtype=bool)[..., None]
    record = rng.integers(0, 3, (12, 30))

    found = Standings(
        wins, record, np.zeros((12, 30)), conference, np.arange(12) // 3, 4, rng
    ).seeds()

    for side in (conference == 0, conference == 1):
        assert (np.arange(1, 7) == np.sort(found[side], axis=0).T).all()
        assert (
            np.diff(np.take_along_axis(record[side], found[side].argsort(axis=0), axis=0), axis=0)
            <= 0
        ).all()


def test_coin_flips_give_the_known_play_in_and_series_odds():
    n = 40_000
    rng = np.random.default_rng(0)
    real = np.zeros((10, 10))
    real[7, 0] = 3
    postseason = Postseason(
        np.tile(np.arange(1, 11)[:, None], n),
        lambda home, away: rng.normal(size=n),
        np.zeros((10, 10)),
        real,
    )

    field = postseason.field(np.arange(10), play_in=True)
    (winner,) = postseason.round("first_round", [np.full(n, 0), np.full(n, 7)], postseason.by_seed)

    assert np.bincount(np.ravel(field)) / n == pytest.approx(
        [1] * 6 + [0.75, 0.75, 0.25, 0.25], abs=0.01
    )
    assert (winner == 0).mean() == pytest.approx(1 / 16, abs=0.005)


def test_odds_add_up_and_nothing_is_settled_in_january(example):
    table = odds(example.data).table

    assert table[["wins", "playoffs", "finals", "title"]].sum().tolist() == pytest.approx(
        [1230, 16, 2, 1], abs=0.01
    )
    assert table[["playoffs", "title"]].stack().between(0, 1, inclusive="neither").all()


def test_a_schedule_that_is_not_complete_is_filled(example):
    found = odds(replace(example.data, games=example.data.games[:-30]))

    assert found.unscheduled == 60
    assert found.table.wins.sum() == pytest.approx(1230, abs=1)


def test_with_no_schedule_or_no_rules_there_is_a_reason_and_no_odds(example):
    data = example.data
    only_playoffs = played(data.games).assign(stage="playoffs")

    assert odds(replace(data, games=played(data.games))) == "no_schedule"
    assert odds(replace(data, league=League())) == "no_league_file"
    assert (
        odds(replace(data, league=data.league.model_copy(update={"playoffs_from": 9999})))
        == "no_rules"
    )
    assert odds(replace(data, games=only_playoffs)) == "no_regular_games"


def test_a_win_raises_the_odds_and_the_two_results_average_to_them(example, settings):
    outlook = Outlook(example.data, settings)
    found = outlook.odds()
    games = outlook.coming_week().query("model == 'forecast'")
    home = games.merge(
        found.stakes, left_on=["game_id", "home_franchise"], right_on=["game_id", "franchise"]
    )

    mixed = (
        home.home_win_prob * home.playoffs_if_won + (1 - home.home_win_prob) * home.playoffs_if_lost
    )
    assert len(found.stakes) == 2 * len(games) > 0
    assert mixed.tolist() == pytest.approx(found.table.playoffs[home.franchise].tolist(), abs=0.005)
    assert (home.playoffs_if_won > home.playoffs_if_lost)[mixed.between(0.2, 0.8)].all()


def test_the_bubbles_playoffs_have_no_home_court_and_january_does_not_foresee_it(nba):
    bubble = odds(nba, "2020-08-17")

    assert bubble.unscheduled == 0
    assert bubble.neutral
    assert bubble.table.wins.sum() == pytest.approx(1059)
    assert bubble.table.wins["GSW"] == 15
    assert odds(nba, "2020-01-13").unscheduled == 2 * (1230 - 971)


@pytest.mark.parametrize("year", studies.ODDS_SEASONS)
def test_tiebreakers_give_the_real_seeds(nba, year):
    games = nba.games[nba.games.season == season_label(year)]
    after = games[games.stage.isin(["play_in", "playoffs"])]

    seed = odds(nba, after.date.min(), 100).table.seed

    pairs = [(seed[game.home_franchise], seed[game.away_franchise]) for game in after.itertuples()]
    play_in = [pair for pair, stage in zip(pairs, after.stage, strict=True) if stage == "play_in"]
    # The first game of each first-round series is the first playoff game of both teams.
    first = after[after.stage == "playoffs"].assign(pair=pairs[len(play_in) :])
    seen = set()
    openers = []
    for game in first.itertuples():
        if game.home_franchise not in seen:
            openers.append(game.pair)
        seen |= {game.home_franchise, game.away_franchise}
    assert sorted(play_in[:4]) == ([(7, 8), (7, 8), (9, 10), (9, 10)] if year >= 2020 else [])
    assert sorted(home for home, _ in openers) == [1, 1, 2, 2, 3, 3, 4, 4]
    assert all(home + away == 9 or (play_in and home <= 2 and away >= 7) for home, away in openers)
    # And the whole real bracket must follow from these seeds.
    final = odds(nba, after.date.max() + pd.Timedelta(days=1), 100).table
    last = after.iloc[-1]
    assert (
        final.title[
            last.home_franchise if last.home_score > last.away_score else last.away_franchise
        ]
        == 1
    )
    assert final[list(GOALS)].sum().tolist() == [16, 8, 4, 2, 1]


def test_mid_january_intervals_hold_the_real_wins(nba, settings):
    assert 0.91 <= studies.win_total_coverage(nba, settings).mean() <= 0.98


def test_whatever_is_called_settled_comes_true(nba):
    final = odds(nba, "2025-06-23").table
    for day in pd.date_range("2025-03-17", "2025-06-16", freq="9D").union(
        [pd.Timestamp("2025-04-17")]
    ):
        table = odds(nba, day, 500).table
        for name in GOALS:
            settled = table[name][table[name].isin([0, 1])]
            assert (settled == final[name][settled.index]).all()
    assert table.title.between(0, 1, inclusive="neither").sum() == 2
