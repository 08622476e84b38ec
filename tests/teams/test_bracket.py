import numpy as np
import pandas as pd
import pytest

from pressrow.league.games import played
from pressrow.league.rules import season_label
from pressrow.settings import load_settings
from pressrow.teams.forecast.model import Model
from pressrow.teams.season import bracket
from pressrow.teams.season.playoffs import play_series
from pressrow.teams.week.outlook import Outlook
from pressrow.teams.week.week import Week


def week(data, day, simulations=4000):
    return Week(
        Outlook(
            data.before(pd.Timestamp(day)),
            load_settings(None, [f"teams.simulations={simulations}"]),
        )
    )


def test_coin_flips_give_the_known_lengths():
    n = 40_000
    rng = np.random.default_rng(0)

    score, _ = play_series(
        lambda home, away: rng.normal(size=n), np.zeros(n), np.ones(n), np.zeros((2, n))
    )

    assert (score.max(axis=0) == 4).all()
    assert np.bincount(score.sum(axis=0))[4:] / n == pytest.approx(
        [2 / 16, 4 / 16, 5 / 16, 5 / 16], abs=0.01
    )


@pytest.mark.parametrize(
    ("so_far", "final", "higher_wins_next"),
    [((0, 0), (4, 3), True), ((0, 2), (0, 4), False), ((3, 1), (4, 1), True)],
)
def test_if_hosts_always_win_the_order_of_hosts_decides(so_far, final, higher_wins_next):
    score, wins_next = play_series(
        lambda home, away: np.ones(1), np.zeros(1), np.ones(1), np.array(so_far)[:, None]
    )

    assert tuple(score[:, 0]) == final
    assert wins_next[:, 0].tolist() == [higher_wins_next, not higher_wins_next]


def test_a_series_in_progress(nba):
    may = week(nba, "2025-05-12")
    series = may.series.set_index("franchise")
    pacers = series.loc["IND"]
    games = may.playoff_forecasts.query("model == 'forecast'")
    games = games[games.home_franchise.isin(["IND", "CLE"])]

    assert len(series) == 8
    assert pacers[["round", "opponent_franchise", "wins", "losses"]].tolist() == [
        "second_round",
        "CLE",
        3,
        1,
    ]
    assert (
        pacers.win_prob
        == pytest.approx(may.teams.conference_finals["IND"])
        == 1 - series.win_prob["CLE"]
    )
    assert pacers[["in_5", "in_6", "in_7"]].sum() == pytest.approx(pacers.win_prob)
    assert pacers.if_lost < pacers.win_prob < pacers.if_won == 1
    assert games[["game", "home_franchise"]].to_numpy().tolist() == [
        [5, "CLE"],
        [6, "IND"],
        [7, "CLE"],
    ]
    assert games.needed.tolist() == pytest.approx(
        [1, 1 - pacers.in_5, 1 - pacers.in_5 - pacers.in_6]
    )
    assert pacers.in_5 == pytest.approx(1 - games.home_win_prob.iloc[0], abs=0.03)
    assert (
        may.playoff_forecasts.groupby("model").size().nunique()
        == 1
        < may.playoff_forecasts.model.nunique()
    )


def test_on_the_eve_of_the_play_in_only_what_is_set_is_listed(nba):
    april = week(nba, "2025-04-14")
    higher = april.series[april.series.home_court]

    assert sorted(zip(higher.seed, higher.opponent_seed, strict=True)) == sorted(
        [(3, 6), (4, 5), (7, 8), (9, 10)] * 2
    )
    assert set(april.odds.bracket.query("opponent.isna()").franchise) == {
        "CLE",
        "BOS",
        "OKC",
        "HOU",
    }
    assert week(nba, "2025-04-13").series.empty
    assert week(nba, "2025-06-23").playoff_forecasts.empty


@pytest.mark.parametrize("year", [2015, 2018, 2020, 2023])
def test_the_bracket_gives_the_real_hosts(nba, year):
    real = bracket.numbered(nba.games[nba.games.season == season_label(year)])
    for day in real.date[real.game == 1].iloc[[0, -1]]:
        listed = bracket.games_left(week(nba, day, 100).series)
        later = real[real.date >= day].merge(
            listed[["stage", "home_franchise", "away_franchise"]].drop_duplicates()
        )

        assert len(later) >= 4
        assert len(later.merge(listed, on=bracket.GAME_KEY[1:])) == len(later)


def test_series_chances_beat_the_higher_seeds_rate(nba, settings):
    model = Model(played(nba.games), nba.league, settings.teams.forecast)

    series = bracket.series_backtest(model, "2015-16", 2000, np.random.default_rng(0))

    scores = bracket.series_scores(series, 0.95).set_index("model")
    assert len(series) == 150
    assert series.groupby("season").higher_seed.nunique().eq(1).all()
    assert scores.brier["forecast"] < scores.brier["higher_seed"]
