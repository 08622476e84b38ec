from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pressrow
from pressrow.league.games import played
from pressrow.league.rules import League
from pressrow.teams.evaluation import backtest
from pressrow.teams.forecast import spread
from pressrow.teams.forecast.model import Model, with_intervals
from pressrow.teams.week.outlook import Outlook, can_rate

OPENING = pd.Timestamp("2030-11-04")
SHORT_GAMES = League(game_minutes=40)


def season(rng, teams=40, spread=15, days=60, level=65):
    strength = rng.normal(0, spread, teams)
    pairs = np.vstack([rng.permutation(teams).reshape(-1, 2) for _ in range(days)])
    margin = strength[pairs] @ [1, -1] + rng.normal(3, 11, len(pairs))
    scores = np.maximum(
        np.rint(rng.normal(level, 7, (len(pairs), 1)) + np.outer(margin, [0.5, -0.5])), 0
    )
    names = np.char.add("Team ", pairs.astype(str))
    return pd.DataFrame(
        {
            "game_id": np.arange(len(pairs)).astype(str),
            "date": OPENING + pd.to_timedelta(2 * np.arange(days).repeat(teams // 2), "D"),
            "home": names[:, 0],
            "away": names[:, 1],
            "home_franchise": names[:, 0],
            "away_franchise": names[:, 1],
            "home_score": scores[:, 0] + (scores[:, 0] == scores[:, 1]),
            "away_score": scores[:, 1],
        }
    ).assign(season="2030-31", stage="regular", overtimes=0, neutral=False)


@given(st.integers(0, 1000), st.sampled_from([4, 10, 25]))
def test_the_spread_between_teams_is_recovered(seed, sd):
    rng = np.random.default_rng(seed)
    strength = rng.normal(0, sd, 60)
    pairs = np.vstack([rng.permutation(60).reshape(-1, 2) for _ in range(60)])
    margins = strength[pairs] @ [1, -1] + rng.normal(3, 11, len(pairs))

    found = 3 * spread.stretch(pairs, -1, np.ones(len(pairs)), margins, 3 / 11)

    assert found == pytest.approx(strength.std(), rel=0.25)


def test_a_lopsided_league_learns_its_own_scale_from_earlier_games_only(settings):
    games, day = season(np.random.default_rng(0)), OPENING + pd.Timedelta(days=8)
    spoilt = games.assign(home_score=games.home_score.mask(games.date >= day, 200))

    def forecast(games, league, last=day):
        return backtest.walk_forward(
            Model(games, league, settings.teams.forecast), day, last, refit="day"
        )

    def error(league):
        table = forecast(games, league, day + pd.Timedelta(days=20))
        return backtest.compare(table, against="forecast").margin_mae.iloc[-1]

    assert error(SHORT_GAMES) < error(League(name="NBA", game_minutes=40)) - 1
    pd.testing.assert_frame_equal(
        *(forecast(one, SHORT_GAMES)[backtest.PREDICTION] for one in (games, spoilt))
    )


def test_no_score_or_its_interval_goes_below_zero(settings):
    model = Model(season(np.random.default_rng(1), level=25), SHORT_GAMES, settings.teams.forecast)

    table = with_intervals(model.predict(np.arange(len(model.day)), model.day), 0.95)

    assert (
        table[["home_pred", "away_pred", "home_low", "away_low", "total_low"]].min(axis=None) == 0
    )


def test_overtime_is_as_long_as_the_league_says(settings):
    games = season(np.random.default_rng(2), days=20)
    longer = games.assign(
        overtimes=1, home_score=games.home_score * 1.25, away_score=games.away_score * 1.25
    )

    one, other = (
        Model(
            table, League(game_minutes=40, overtime_minutes=10), settings.teams.forecast
        ).history.outcomes["total"]
        for table in (games, longer)
    )

    np.testing.assert_allclose(one, other)


def test_one_new_team_does_not_block_the_forecasts(example, settings):
    games = season(np.random.default_rng(3), teams=6, days=6)
    as_of = games.date.max() + pd.Timedelta(days=1)
    fixtures = games.head(2).assign(
        date=as_of, home_score=np.nan, away_score=np.nan, game_id=["a", "b"]
    )
    fixtures.loc[0, ["home", "home_franchise"]] = "Newts"
    data = replace(
        example.data, league=SHORT_GAMES, games=pd.concat([games, fixtures]), as_of=as_of
    )

    week = Outlook(data, settings).coming_week().query("model == 'forecast'")

    assert can_rate(data) and not can_rate(data.before(OPENING + pd.Timedelta(days=1)))
    assert (
        week.home_win_prob.between(0, 1).all() and week.margin_sd.iloc[0] > week.margin_sd.iloc[1]
    )


def test_eight_games_of_last_season_make_no_expansion_teams(example, settings):
    games = example.data.games
    games = pd.concat(
        [played(games[games.season == "2042-43"]).tail(8), games[games.season == "2043-44"]]
    )

    ratings = Outlook(
        replace(example.data, games=games).before(pd.Timestamp("2043-10-23")), settings
    ).ratings()

    assert ratings.rating.abs().max() < 2


def test_the_real_womens_college_season_beats_the_poisson_baseline(shared):
    data = pressrow.load(shared / "data/formats/sportsdataverse_womens_college_2025-26.parquet")
    counts = played(data.games)[["home", "away"]].stack().value_counts()
    regulars = counts.index[counts >= 15]

    table = pressrow.backtest(data, "2025-12-15", "2026-06-30", refit="week")

    assert len(regulars) == 363
    for games in (table, table[table.home.isin(regulars) & table.away.isin(regulars)]):
        errors = (
            backtest.compare(games.assign(case=games.game_id), against="forecast")
            .set_index("model")
            .margin_mae
        )
        held = backtest.coverage(games, (0.9,)).iloc[0]
        assert errors["forecast"] <= min(errors["poisson"], 9.66)
        assert 0.87 <= held.margin <= 0.93 and 0.87 <= held.total <= 0.93


def test_guests_do_not_pull_down_the_average_team(example, settings):
    games = season(np.random.default_rng(4), teams=12, spread=5, days=40)
    names = [f"Guest {number}" for number in range(12)]
    routs = games.head(12).assign(
        away=names, away_franchise=names, game_id=names, home_score=100.0, away_score=40.0
    )
    games = pd.concat([games, routs.assign(date=routs.date + pd.Timedelta(days=1))]).sort_values(
        "date"
    )
    data = replace(example.data, league=SHORT_GAMES, games=games, large={}, as_of=games.date.max())

    rating = Outlook(data, settings).ratings().rating

    assert (
        rating.filter(like="Team").mean() == pytest.approx(0, abs=1e-6)
        and rating.filter(like="Guest").max() < -35
    )
