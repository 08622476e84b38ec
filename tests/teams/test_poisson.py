import numpy as np
import pandas as pd
import pytest
import xarray
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support.densities import assert_same_density
from support.running import read

from pressrow.league.games import played, team_names
from pressrow.league.rules import League
from pressrow.teams import poisson
from pressrow.teams.evaluation import backtest
from pressrow.teams.pairs import linked, sides, totals
from pressrow.teams.week.matchup import matchup


@given(st.integers(0, 10_000), st.integers(3, 12))
def test_relaxation_recovers_ratings_from_their_own_expected_points(seed, n):
    rng = np.random.default_rng(seed)
    offense, defense, minutes = (
        rng.normal(0.4, 0.1, n),
        rng.normal(-0.4, 0.1, n),
        np.triu(rng.integers(48, 200, (n, n)), 1),
    )
    minutes += minutes.T

    found = poisson.relax(minutes * np.exp(offense[:, None] - defense), minutes)

    np.testing.assert_allclose(
        found, np.array([offense, defense]) - np.mean([offense, defense]), atol=1e-9
    )


@pytest.mark.parametrize(
    ("pairs", "enough"),
    [
        ([(0, 1), (2, 3)], False),
        ([(0, 1), (1, 2), (2, 3), (3, 0)], False),
        ([(0, 1), (1, 2), (2, 0), (2, 3)], True),
    ],
)
def test_a_connected_schedule_is_not_always_enough(pairs, enough):
    assert linked(totals(np.array(pairs), np.ones(1), 4)) == enough


@given(st.floats(20, 150), st.floats(20, 150))
def test_win_probability_is_skellams(mean, other):
    assert poisson.win_probability(mean, other) == pytest.approx(
        (stats.skellam.sf(0, mean, other), stats.skellam.pmf(0, mean, other)), abs=1e-8
    )


def test_stan_density_is_game_by_game_poisson(example, settings):
    games, rng = (
        played(example.data.games).head(120).assign(neutral=np.arange(120) % 7 == 0),
        np.random.default_rng(0),
    )
    teams, scores = team_names(games), games[["home_score", "away_score"]].to_numpy()
    pairs = sides(games, teams.index)
    precision = 100 + np.bincount(pairs.ravel(), scores.mean(axis=1).repeat(2))
    share = precision / precision.sum()

    def density(usual, home, offense_z, defense_z):
        offense, defense = (
            z / precision**0.5 - (z / precision**0.5).mean() for z in (offense_z, defense_z)
        )
        level = usual - share @ (offense - defense)
        log_rate = (
            level
            + offense[pairs]
            - defense[pairs[:, ::-1]]
            + np.outer(~games.neutral, [home / 2, -home / 2])
        )
        means = (48 + 5 * games.overtimes.to_numpy()[:, None]) * np.exp(log_rate)
        priors = stats.norm.logpdf([*offense, *defense, home], 0, 0.1).sum()
        unused = stats.norm.logpdf([share**0.5 @ offense_z, share**0.5 @ defense_z]).sum()
        return stats.poisson.logpmf(scores, means).sum() + priors + unused

    points = [
        {"usual": rng.normal(0.85, 0.02), "home": rng.normal(0, 0.05)}
        | {name: rng.normal(size=len(teams)) for name in ("offense_z", "defense_z")}
        for _ in range(4)
    ]
    assert_same_density(
        "teams_poisson", poisson.stan_data(games, teams, League(), settings), points, density
    )


def test_stan_intervals_cover_when_the_model_is_true(example, settings):
    games, rng = example.data.games.head(1230).assign(overtimes=0), np.random.default_rng(5)
    teams = team_names(games)
    pairs, truth = sides(games, teams.index), rng.normal(0, 0.03, (2, 30))
    offense, defense = truth - truth.mean(axis=1, keepdims=True)
    scores = rng.poisson(110 * np.exp(offense[pairs] - defense[pairs[:, ::-1]] + [0.0125, -0.0125]))

    posterior = poisson.posterior(
        games.assign(home_score=scores[:, 0], away_score=scores[:, 1]), League(), settings
    )

    table, edge = posterior.ratings(0.95).loc[teams.index], posterior.home_edge(0.95)
    assert (
        pd.Series(110 * (np.exp(offense) - np.exp(-defense)), teams.index)
        .between(table.rating_low, table.rating_high)
        .mean()
        >= 0.86
    )
    assert edge.points_low < 2.75 < edge.points_high


def test_saved_draws_hold_each_games_log_likelihood(example, settings, tmp_path):
    games = example.data.games.head(200)
    fit, labels = poisson.posterior(games, League(), settings).for_arviz()
    fit.to_netcdf(tmp_path / "poisson.nc", labels)

    draw = xarray.open_datatree(tmp_path / "poisson.nc", engine="netcdf4").isel(
        chain=1, draw=7, missing_dims="ignore"
    )
    one, game = draw.posterior, games.iloc[150]
    rates = [
        one["level"] + one.offense.sel(team=own) - one.defense.sel(team=other) + venue * one.home
        for own, other, venue in ((game.home, game.away, 0.5), (game.away, game.home, -0.5))
    ]
    expected = stats.poisson.logpmf(
        [game.home_score, game.away_score], (48 + 5 * game.overtimes) * np.exp(rates)
    ).sum()

    assert float(draw.log_likelihood.points.sel(game_id=game.game_id)) == pytest.approx(
        expected, abs=1e-3
    )


def test_the_articles_split_and_matchup(shared):
    training, test = (
        read(shared / f"expected/teams_article_{part}.csv") for part in ("training", "test")
    )

    table = backtest.compare(
        backtest.split_forecasts(training.games, test.games, League()), against="poisson"
    )
    sides = matchup(
        poisson.fit(training.games, League()),
        ("Dallas", "Rockets"),
        training.league,
        2002,
        np.random.default_rng(1),
    ).sides

    assert table.mae.tolist() == pytest.approx([10.014, 9.590, 9.151], abs=5e-4)
    assert table.mae_se_by_score.tolist() == pytest.approx([0.349, 0.319, 0.296], abs=5e-4)
    assert (table.mae_gap > 2 * table.mae_gap_se)[:2].all()
    assert sides.points.tolist() == pytest.approx([99.05, 92.79], abs=5e-3)
    assert (sides.outscores[0], sides.tie[0]) == pytest.approx((0.6612, 0.0260), abs=5e-5)
    assert sides.outscores_simulated[0] == pytest.approx(0.6612, abs=0.006)
