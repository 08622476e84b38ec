import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support.running import pressrow, written

from pressrow.example.league import example_league
from pressrow.league.games import played
from pressrow.settings import load_settings
from pressrow.teams.evaluation import backtest, tuning
from pressrow.teams.forecast.kalman import Filter, Rows
from pressrow.teams.forecast.model import Model
from pressrow.teams.pairs import day_numbers
from pressrow.teams.week.outlook import Outlook

DAY = pd.Timedelta(days=1)


@pytest.fixture(scope="module")
def example(example):
    """Scores alone; test_players.py adds the box scores."""
    return replace(example, data=replace(example.data, large={}))


def test_the_filter_is_exact_bayes(settings):
    """Conditioning the joint normal of all games at once gives the same forecast."""
    rng, d = np.random.default_rng(0), settings.teams.forecast.margin
    rows = Rows(
        np.array([rng.permutation(4)[:2] for _ in range(13)]),
        np.ones((13, 1)),
        np.sort(rng.integers(0, 60, 13)),
    )
    outcomes, state, today = rng.normal(3, 12, 12), Filter(d, 4, -1, np.array([(3.0, 1, 0)])), 0
    for game in range(12):
        state.pass_days(rows.day[game] - today)
        state.observe(state.design(rows[game : game + 1]), outcomes[game : game + 1])
        today = rows.day[game]

    mean, variance = state.predict(rows[12:], today)

    teams = np.eye(4)[rows.pairs[:, 0]] - np.eye(4)[rows.pairs[:, 1]]
    shared, apart = (
        np.minimum.outer(rows.day, rows.day),
        np.abs(np.subtract.outer(rows.day, rows.day)),
    )
    cov = (
        teams
        @ teams.T
        * (d.team_sd**2 + shared * d.daily_sd**2 + d.form_sd**2 * np.exp(-apart / d.form_days))
    )
    cov += 1 + shared * d.league_daily_sd**2 + np.eye(13) * d.game_sd**2
    weights = np.linalg.solve(cov[:12, :12], cov[:12, 12])
    assert mean[0] == pytest.approx(3 + weights @ (outcomes - 3))
    assert variance[0] / state.scale == pytest.approx(cov[12, 12] - weights @ cov[:12, 12])


def test_intervals_cover_the_truth_of_example_leagues(settings):
    held = []
    for example in map(example_league, range(4)):
        table = Outlook(example.data, settings).ratings()
        held += list(example.ratings[table.index].between(table.rating_low, table.rating_high))

    assert 0.9 <= np.mean(held) <= 0.995


@pytest.mark.parametrize("refit", ["day", "week"])
def test_no_model_sees_its_own_day_or_later(example, settings, refit):
    games, monday = played(example.data.games), pd.Timestamp("2043-12-07")
    last = monday + (6 * DAY if refit == "week" else 0 * DAY)
    changed = games.assign(
        home_score=games.home_score + 40 * (games.date >= monday),
        overtimes=games.overtimes + (games.date >= monday),
    )

    one, other = (
        backtest.walk_forward(
            Model(g, example.data.league, settings.teams.forecast), monday, last, refit=refit
        )
        for g in (games, changed)
    )

    assert one.model.nunique() == 5 and one[backtest.PREDICTION].notna().all(axis=None)
    pd.testing.assert_frame_equal(one[backtest.PREDICTION], other[backtest.PREDICTION])


def test_last_weeks_ratings_are_a_refit_at_that_date(example, settings):
    now, before = (
        Outlook(example.data, settings).ratings(),
        Outlook(example.data.before(example.data.as_of - 7 * DAY), settings).ratings(),
    )

    np.testing.assert_allclose((now.rating - now.change)[before.index], before.rating, atol=1e-9)
    np.testing.assert_allclose(now.offense + now.defense, now.rating)


def test_one_season_and_an_expansion_team(example, settings):
    games, opening = example.data.games, pd.Timestamp("2043-10-23")
    old = (games.season < "2043-44") & (games[["home_franchise", "away_franchise"]] == "X01").any(
        axis="columns"
    )

    alone = Outlook(
        replace(example.data, games=games[games.season == "2043-44"]), settings
    ).ratings()
    newcomer = (
        Outlook(replace(example.data, games=games[~old]).before(opening), settings)
        .ratings()
        .loc["X01"]
    )

    assert alone.rating.corr(example.ratings) > 0.75
    assert newcomer.rating == pytest.approx(-6, abs=0.5)


def test_opening_night_with_no_schedule_still_rates_every_team(example, settings):
    data = example.data.before(pd.Timestamp("2043-10-24"))

    assert len(Outlook(replace(data, games=played(data.games)), settings).ratings()) == 30


def test_home_neutral_and_rest(example, settings):
    games = example.data.games
    row, today = np.array([len(games) - 1]), day_numbers(pd.Series([example.data.as_of]))
    final = games.iloc[-1]
    others = games[~((games.date >= final.date - DAY) & (games.index != row[0]))]
    eve = games.iloc[[-1]].assign(
        date=final.date - DAY,
        away_franchise=next(
            k for k in games.home_franchise if k not in (final.home_franchise, final.away_franchise)
        ),
    )

    def margin(table):
        model = Model(table, example.data.league, settings.teams.forecast)
        forecast = model.predict(np.array([len(table) - 1]), today).iloc[0]
        return forecast.home_pred - forecast.away_pred

    terms = Outlook(example.data, settings).state.league_terms()
    assert margin(others) - margin(
        others.assign(neutral=others.date == final.date)
    ) == pytest.approx(terms.home)
    assert margin(others) - margin(pd.concat([others[:-1], eve, others[-1:]])) == pytest.approx(
        terms.back_to_back
    )
    assert terms.home == pytest.approx(2.6, abs=0.6)


def test_an_adjustment_moves_its_dates_only_and_never_an_earlier_edition(example, settings):
    def margins(*overrides):
        week = (
            Outlook(example.data, load_settings(None, overrides))
            .coming_week()
            .query("model == 'forecast'")
        )
        return week.assign(margin=week.home_pred - week.away_pred)

    injury = "teams.adjustments=[{{team: Anvils, start: {}, end: 2044-01-14, points: -5, reason: injury}}]"
    usual, hurt, later = (
        margins(),
        margins(injury.format("2044-01-11")),
        margins(injury.format("2044-01-12")),
    )

    side = 1.0 * (usual.home_franchise == "X01") - (usual.away_franchise == "X01")
    np.testing.assert_allclose(
        hurt.margin - usual.margin, -5 * side * (usual.date <= "2044-01-14"), atol=1e-9
    )
    assert (hurt.margin != usual.margin).any() and later.equals(usual)


def test_tuning_improves_a_bad_start_and_sees_no_later_season(example, settings, monkeypatch):
    monkeypatch.setattr(tuning, "BOUNDS", {"daily_sd": (0.01, 2)})
    start, games = (
        load_settings(None, ["teams.forecast.margin.daily_sd=1.5"]).teams.forecast,
        example.data.games,
    )
    spoilt = games.assign(home_score=games.home_score + 30 * (games.season > "2041-42"))

    found, again = (
        tuning.tune(table, example.data.league, start, "2041-42") for table in (games, spoilt)
    )

    assert found == again and found.tuned_through == "2041-42"
    assert found.margin.daily_sd < 0.5


def test_outside_forecasts_are_one_more_row(example, here):
    games = played(example.data.games)
    games.to_csv("games.csv", index=False)
    games.tail(50).assign(
        margin=games.home_score - games.away_score,
        total=games.home_score + games.away_score,
        model="oracle",
    ).to_csv("lines.csv")

    said = pressrow(
        "backtest",
        "--data",
        "games.csv",
        "--from",
        "2043-10-01",
        "--to",
        "2044-06-01",
        "--outside",
        "lines.csv",
    ).stdout

    own, paired = [line.split() for line in said.splitlines() if line.startswith("oracle")][:2]
    assert said.startswith("600 games")
    assert own == ["oracle", "0.0000", "0.0000", "-", "-", "50"] and paired[:3] == [
        "oracle",
        "50",
        "0.0000",
    ]


def test_a_score_never_changes_because_a_model_was_added(example, settings):
    ours = Outlook(example.data, settings).backtest()
    full = ours[ours.model == "forecast"].set_index("game_id")
    few = (
        full[backtest.PREDICTION]
        .head(10)
        .reset_index()
        .assign(model="elo", home_pred=lambda t: t.home_pred + 50)
    )
    few.loc[:3, ["home_pred", "away_pred"]] = np.nan

    before = backtest.compare(ours, against="forecast").set_index("model")
    after = backtest.compare(backtest.with_outside(ours, few), against="forecast").set_index(
        "model"
    )

    added, shared = after.loc["outside elo"], full[4:10]
    misses = np.abs(
        shared[["home_score", "away_score"]].to_numpy()
        - shared[["home_pred", "away_pred"]].to_numpy()
    )
    pd.testing.assert_frame_equal(after.loc[before.index], before)
    assert (added.games, added.mae_shared_games, added.brier_shared_games, added.brier_gap) == (
        10,
        6,
        10,
        0,
    )
    assert added.mae_against == pytest.approx(misses.mean()) == added.mae_shared - added.mae_gap


def test_an_adjustment_is_not_a_result_and_reaches_the_matchup(example, settings):
    cut = "teams.adjustments=[{team: Anvils, start: 2044-01-11, end: 2044-01-14, points: -5, reason: injury}]"
    usual, hurt = Outlook(example.data, settings), Outlook(example.data, load_settings(None, [cut]))

    ratings, game = hurt.ratings(), hurt.matchup("Anvils", "X02")

    np.testing.assert_allclose(
        ratings.change_from_results, usual.ratings().change_from_results[ratings.index], atol=1e-9
    )
    assert ratings.change_from_adjustments["X01"] == -5
    assert game.home_pred - game.away_pred == pytest.approx(
        ratings.rating["X01"] - ratings.rating["X02"]
    )


def test_undated_games_fall_back_to_the_split(example, here):
    written(
        "games.csv", example.data.games.head(400).assign(date=None, season=None).to_csv(index=False)
    )

    assert (
        "random split"
        in pressrow(
            "backtest", "--data", "games.csv", "--from", "2000-01-01", "--to", "2050-01-01"
        ).stdout
    )


def test_seven_seasons_meet_the_targets(shared, here):
    pressrow(
        "backtest",
        "--data",
        shared / "data/nba",
        "--from",
        "2015-10-01",
        "--to",
        "2022-06-30",
        "--refit",
        "day",
        "--csv",
        "all.csv",
    )

    scored = subprocess.run(
        [sys.executable, shared / "tools/score_forecasts.py", "all.csv"],
        capture_output=True,
        text=True,
    )
    held = backtest.coverage(pd.read_csv("all.csv"), (0.9,)).iloc[0]

    assert scored.returncode == 0, scored.stdout
    assert 0.88 <= held.margin <= 0.92 and 0.88 <= held.total <= 0.92
    assert load_settings().teams.forecast.tuned_through == "2014-15"
