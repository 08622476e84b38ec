from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import xarray
from arviz_stats.base import array_stats
from benchmarks import referee_studies as studies
from scipy import stats
from support.densities import assert_same_density

from pressrow.inference import scores
from pressrow.referees import verdict
from pressrow.referees.graded import checks, held_out, models, more_data, week
from pressrow.referees.graded.models import Crews, Exponential, Pooled
from pressrow.referees.graded.more_data import Plan
from pressrow.settings import load_settings


@pytest.fixture(scope="module")
def every(example):
    return Crews.of(example.data)


@pytest.fixture(scope="module")
def pooled(every, settings):
    return Pooled.of(every, settings)


@pytest.mark.parametrize("slip", [False, True])
def test_exponential_density_is_the_articles(every, slip):
    settings = load_settings(None, ["referees.exponential.theta_prior_rate=7"])
    crews = every.only(every.reviews.head(60))
    rng = np.random.default_rng(0)

    def density(z, log_total):
        standard = stats.expon.isf(stats.norm.sf(z))
        mean = np.exp(log_total) / (crews.on_court(crews.minutes) @ standard)
        theta = 1 / mean if slip else mean
        rate = mean * standard
        # Of the map from z and log_total to the rates and theta.
        jacobian = (stats.norm.logpdf(z) - stats.expon(scale=mean).logpdf(rate)).sum() + np.log(
            theta
        )
        likelihood = stats.poisson.logpmf(
            crews.bad_calls, crews.minutes * rate[crews.seats].sum(axis=1)
        ).sum()
        priors = stats.expon(scale=mean).logpdf(rate).sum() + stats.expon(scale=1 / 7).logpdf(theta)
        return likelihood + priors + jacobian

    points = [
        {"z": rng.normal(size=len(crews.names)), "log_total": rng.uniform(3, 5)} for _ in range(4)
    ]
    assert_same_density(
        "referees_exponential", models.exponential_data(crews, settings, slip=slip), points, density
    )


def test_the_plain_and_the_fast_pooled_programs_are_one_negative_binomial(every, settings):
    crews = every.only(every.reviews.iloc[::9])
    rng = np.random.default_rng(0)
    data = models.pooled_data(crews, settings)
    prior = settings.referees.pooled
    season = crews.periods.season
    calls = np.bincount(season, crews.bad_calls) + 1
    centre = np.log(calls / (np.bincount(season, crews.minutes) + 1 / prior.typical_level))

    def plain(signed_spread, signed_drift, signed_noise, referee_z, month_z, season_z):
        """The plain program's parameters. A negative scale is the positive one with its terms turned round."""
        return {
            **{
                "spread": abs(signed_spread),
                "drift": abs(signed_drift),
                "noise": abs(signed_noise),
            },
            "referee_z": np.sign(signed_spread) * referee_z,
            "month_z": np.sign(signed_drift) * month_z,
            "log_level": centre + season_z / np.sqrt(prior.season_scale**-2 + calls),
        }

    def density(spread, drift, noise, referee_z, month_z, log_level):
        relative = np.exp(spread * referee_z)
        weight = 1 + np.bincount(crews.periods.month, crews.minutes)
        of_month = data["season"] - 1
        average_z = np.bincount(of_month, weight * month_z) / np.bincount(of_month, weight)
        level = np.exp(
            log_level[season] + drift * (month_z[crews.periods.month] - average_z[season])
        )
        mean = crews.minutes * level * relative[crews.seats].mean(axis=1) / relative.mean()
        size = 1 / (noise**2 + 1e-6)
        parts = [
            stats.nbinom.logpmf(crews.bad_calls, size, size / (size + mean)),
            stats.norm.logpdf(
                [spread, drift, noise],
                0,
                [prior.spread_scale, prior.drift_scale, prior.noise_scale],
            ),
            stats.norm.logpdf([*referee_z, *month_z, log_level[0] - np.log(prior.typical_level)]),
            stats.norm.logpdf(np.diff(log_level), 0, prior.season_scale),
        ]
        return sum(part.sum() for part in parts)

    sizes = {
        "referee_z": data["n_referees"],
        "month_z": data["n_months"],
        "season_z": data["n_seasons"],
    }
    points = [
        {f"signed_{name}": rng.normal(0, 0.3) for name in ("spread", "drift", "noise")}
        | {name: rng.normal(size=n) for name, n in sizes.items()}
        for _ in range(4)
    ]
    assert_same_density("referees_pooled", data, points, lambda **point: density(**plain(**point)))
    assert_same_density(
        "referees_pooled_plain", data, [plain(**point) for point in points], density
    )


def test_intervals_cover_the_example_leagues_truth(pooled, example):
    table = verdict.rankings(pooled).set_index("referee")

    assert example.rates[table.index].between(table.rate_low, table.rate_high).mean() >= 0.88
    assert verdict.judge(pooled).distinguishable
    assert table.top_ten.sum() == pytest.approx(10)
    tier = verdict.with_tiers(table, verdict.judge(pooled)).tier
    assert (tier == "more").any()
    assert (example.rates[tier.index[tier == "more"]] > example.rates.mean()).all()


def test_checks_see_a_real_spread(pooled):
    rng = np.random.default_rng(1)

    assert checks.shuffle_test(pooled, rng) < 0.01
    assert checks.reliability(pooled).correlation.iloc[-1] > 0.15
    widths = more_data.more_data(
        pooled, {str(seasons): Plan(seasons) for seasons in (0, 5, 20)}, rng
    ).rank_width
    assert widths[0] > widths[1] > widths[2] and widths[2] < 0.7 * widths[0]


def test_a_wider_prior_gives_a_wider_spread_as_a_refit_does(every, settings):
    crews = every.this_season()
    narrow = load_settings(
        None, [f"referees.pooled.spread_scale={settings.referees.pooled.spread_scale / 2}"]
    )

    spreads = checks.prior_sensitivity(Pooled.of(crews, settings)).spread

    assert (spreads.diff()[1:] > 0.02).all()
    assert spreads[0] == pytest.approx(verdict.judge(Pooled.of(crews, narrow)).spread, abs=0.025)


def test_rates_are_for_the_leagues_own_game_length(pooled):
    shorter = replace(pooled, crews=replace(pooled.crews, game_minutes=40))

    for column in ("rate", "raw_rate"):
        np.testing.assert_allclose(
            verdict.rankings(shorter)[column], verdict.rankings(pooled)[column] * 40 / 48
        )


def test_identical_referees_fool_only_the_articles_model(every, settings):
    crews, _ = studies.simulated_crews(every, 0, np.random.default_rng(3))

    pooled = Pooled.of(crews, settings)
    article = verdict.rankings(Exponential.of(crews, settings))

    assert not verdict.judge(pooled).distinguishable
    assert checks.shuffle_test(pooled, np.random.default_rng(1)) > 0.05
    assert article.rate.max() > 3 * article.rate.min()


def test_an_undated_season_fits_at_the_first_try(every, settings):
    crews = every.only(every.this_season().reviews.assign(date=pd.NaT))

    assert not Pooled.of(crews, settings).fit.diagnostics.retried


def test_reports_with_no_bad_calls_are_too_little_to_fit(every, settings):
    assert every.enough(settings)
    assert not every.only(every.reviews.assign(bad_calls=0)).enough(settings)


def test_the_linear_update_agrees_with_stan(pooled):
    score, information = more_data._normal_equations(
        pooled.crews.seats, *checks.evidence(pooled), len(pooled.crews.names)
    )

    draws = more_data._posterior(score, information, 0.25, np.random.default_rng(0))
    stan = pooled.fit["relative_rate"]

    assert np.corrcoef(draws.mean(axis=0), stan.mean(axis=0))[0, 1] > 0.97
    assert draws.std(axis=0).mean() == pytest.approx(stan.std(axis=0).mean(), rel=0.15)


def test_importance_sampling_agrees_with_refitting(every, monkeypatch):
    # so that chance is within the bounds
    settings = load_settings(None, ["referees.exponential.sampler.draws=4000"])
    model = Exponential.of(every.only(every.reviews.tail(60)), settings)
    quick = held_out._leave_one_out(model, np.arange(len(model.crews.latest)))
    weigh = scores.importance_weights
    monkeypatch.setattr(
        scores, "importance_weights", lambda ratios: (weigh(ratios)[0], np.arange(len(ratios)) >= 4)
    )

    refitted = held_out._leave_one_out(model, np.arange(len(model.crews.latest)))

    assert (refitted[0][:4] != quick[0][:4]).all()
    np.testing.assert_allclose(refitted, quick, atol=0.08)


def test_taking_a_week_out_by_reweighting_agrees_with_refitting(example, pooled, monkeypatch):
    quick = week.refit(example.data, example.data.as_of, pooled)
    monkeypatch.setattr(week, "NEAR_THE_BAR", 1)
    monkeypatch.setattr(week, "MOVERS", 100)

    refitted = week.refit(example.data, example.data.as_of, pooled)

    assert quick.verdict.spread != refitted.verdict.spread
    assert quick.verdict.spread == pytest.approx(refitted.verdict.spread, abs=0.01)
    assert quick.average_before == pytest.approx(refitted.average_before, rel=0.01)
    both = quick.movers.merge(refitted.movers, on="referee")
    assert len(both) == len(quick.movers) > 0
    np.testing.assert_allclose(both.change_x, both.change_y, atol=0.03)


def test_simulated_crews_are_three_different_referees_with_none_favored():
    crews = more_data._random_crews(6000, 5, np.random.default_rng(0))

    seen, times = np.unique(crews, axis=0, return_counts=True)

    assert len(seen) == 5 * 4 * 3 and all(len(set(crew)) == 3 for crew in seen)
    assert stats.chisquare(times).pvalue > 0.01


def test_saved_draws_give_arviz_the_held_out_score_that_we_print(pooled, every, settings, tmp_path):
    fit, labels = pooled.for_arviz()
    fit.to_netcdf(tmp_path / "pooled.nc", labels)
    ours = held_out.held_out(pooled, Exponential.of(every, settings)).query("model == 'pooled'")

    saved = xarray.open_datatree(tmp_path / "pooled.nc", engine="netcdf4")
    pointwise = saved.log_likelihood.bad_calls

    assert pointwise.dims == ("chain", "draw", "game_id")
    assert saved.observed_data.bad_calls.to_series().to_dict() == dict(
        every.this_season().reviews[["game_id", "bad_calls"]].values
    )
    elpd, *_ = array_stats.loo(pointwise.to_numpy(), chain_axis=0, draw_axis=1)
    np.testing.assert_allclose(elpd, ours.log_score, atol=0.01)


def test_baselines_never_see_the_report_that_they_predict():
    crews = [["A", "B", "C"], ["A", "B", "D"], ["C", "D", "E"]]
    reports = pd.DataFrame(crews, columns=["referee_1", "referee_2", "referee_3"]).assign(
        minutes=2.0, bad_calls=[4, 2, 0]
    )

    rates = held_out._baseline_rates(Crews(reports, 48))

    assert rates["league_rate"].tolist() == [0.5, 1, 1.5]
    assert rates["crew_average"] == pytest.approx(
        [(1 + 1 + 0) / 3, (2 + 2 + 0) / 3, (2 + 1 + 1.5) / 3]
    )


def test_verdicts_on_real_crews_with_simulated_counts(nba, settings):
    crews = Crews.of(replace(nba, reports=nba.reports[nba.reports.season >= "2016-17"]))

    alike = studies.verdicts(crews, settings, 0, 3)
    spread = studies.verdicts(crews, settings, 0.3, 3)

    assert not alike.distinguishable.any()
    assert spread.distinguishable.all()
    assert spread.covered.mean() > 0.9


def test_pooled_predicts_like_the_league_rate_and_better_than_exponential(nba, settings):
    cases = studies.held_out_seasons(
        Crews.of(nba), settings, sorted(set(nba.reports.season[nba.reports.season >= "2017-18"]))
    )

    gaps = scores.compare(cases, ["log_score"], against="pooled").set_index("model")

    assert gaps.log_score_gap["league_rate"] < 2 * gaps.log_score_gap_se["league_rate"]
    assert gaps.log_score_gap["exponential"] < -2 * gaps.log_score_gap_se["exponential"]
