from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from benchmarks import referee_studies as studies
from scipy import stats
from support.densities import assert_same_density

from pressrow.inference import scores
from pressrow.referees import checks, held_out, models, more_data, verdict
from pressrow.referees.models import Crews, Exponential, Pooled
from pressrow.referees.more_data import Plan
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
    typical = (crews.bad_calls.sum() + 1) / (3 * crews.minutes.sum())

    def density(z, theta):
        rate = stats.expon(scale=typical).isf(stats.norm.sf(z))
        jacobian = stats.norm.logpdf(z) - stats.expon(scale=typical).logpdf(rate)
        likelihood = stats.poisson.logpmf(crews.bad_calls, crews.minutes * rate[crews.seats].sum(axis=1))
        priors = stats.expon(scale=1 / theta if slip else theta).logpdf(rate).sum() + stats.expon(scale=1 / 7).logpdf(
            theta
        )
        return likelihood.sum() + priors + jacobian.sum()

    points = [{"z": rng.normal(size=len(crews.names)), "theta": rng.uniform(0.05, 2)} for _ in range(4)]
    assert_same_density("referees_exponential", models.exponential_data(crews, settings, slip=slip), points, density)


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
            **{"spread": abs(signed_spread), "drift": abs(signed_drift), "noise": abs(signed_noise)},
            "referee_z": np.sign(signed_spread) * referee_z,
            "month_z": np.sign(signed_drift) * month_z,
            "log_level": centre + season_z / np.sqrt(prior.season_scale**-2 + calls),
        }

    def density(spread, drift, noise, referee_z, month_z, log_level):
        relative = np.exp(spread * referee_z)
        weight = 1 + np.bincount(crews.periods.month, crews.minutes)
        of_month = data["season"] - 1
        average_z = np.bincount(of_month, weight * month_z) / np.bincount(of_month, weight)
        level = np.exp(log_level[season] + drift * (month_z[crews.periods.month] - average_z[season]))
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

    sizes = {"referee_z": data["n_referees"], "month_z": data["n_months"], "season_z": data["n_seasons"]}
    points = [
        {f"signed_{name}": rng.normal(0, 0.3) for name in ("spread", "drift", "noise")}
        | {name: rng.normal(size=n) for name, n in sizes.items()}
        for _ in range(4)
    ]
    assert_same_density("referees_pooled", data, points, lambda **point: density(**plain(**point)))
    assert_same_density("referees_pooled_plain", data, [plain(**point) for point in points], density)


def test_intervals_cover_the_example_leagues_truth(pooled, example):
    table = verdict.rankings(pooled).set_index("referee")

    assert example.rates[table.index].between(table.rate_low, table.rate_high).mean() >= 0.88
    assert verdict.judge(pooled).distinguishable
    assert table.top_ten.sum() == pytest.approx(10)
    tier = verdict.with_tiers(table, verdict.judge(pooled), 0.95).tier
    assert (tier == "more").any()
    assert (example.rates[tier.index[tier == "more"]] > example.rates.mean()).all()


def test_checks_see_a_real_spread(pooled):
    rng = np.random.default_rng(1)

    assert checks.shuffle_test(pooled, rng) < 0.01
    assert checks.reliability(pooled).correlation.iloc[-1] > 0.15
    widths = more_data.more_data(pooled, {str(seasons): Plan(seasons) for seasons in (0, 5, 20)}, rng).rank_width
    assert widths[0] > widths[1] > widths[2] and widths[2] < 0.7 * widths[0]


def test_a_wider_prior_gives_a_wider_spread_as_a_refit_does(every, settings):
    crews = every.this_season()
    narrow = load_settings(None, [f"referees.pooled.spread_scale={settings.referees.pooled.spread_scale / 2}"])

    spreads = checks.prior_sensitivity(Pooled.of(crews, settings)).spread

    assert (spreads.diff()[1:] > 0.02).all()
    assert spreads[0] == pytest.approx(verdict.judge(Pooled.of(crews, narrow)).spread, abs=0.025)


def test_rates_are_for_the_leagues_own_game_length(pooled):
    shorter = replace(pooled, crews=replace(pooled.crews, game_minutes=40))

    for column in ("rate", "raw_rate"):
        np.testing.assert_allclose(verdict.rankings(shorter)[column], verdict.rankings(pooled)[column] * 40 / 48)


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


def test_importance_sampling_agrees_with_refitting(every, settings, monkeypatch):
    model = Exponential.of(every.only(every.reviews.tail(60)), settings)
    quick = held_out._leave_one_out(model, model.crews.latest)
    weigh = scores.importance_weights
    monkeypatch.setattr(scores, "importance_weights", lambda ratios: (weigh(ratios)[0], np.arange(len(ratios)) >= 4))

    refitted = held_out._leave_one_out(model, model.crews.latest)

    assert (refitted[0][:4] != quick[0][:4]).all()
    np.testing.assert_allclose(refitted, quick, atol=0.08)


def test_baselines_never_see_the_report_that_they_predict():
    crews = [["A", "B", "C"], ["A", "B", "D"], ["C", "D", "E"]]
    reports = pd.DataFrame(crews, columns=["referee_1", "referee_2", "referee_3"]).assign(
        minutes=2.0, bad_calls=[4, 2, 0]
    )

    rates = held_out._baseline_rates(Crews(reports, 48))

    assert rates["league_rate"].tolist() == [0.5, 1, 1.5]
    assert rates["crew_average"] == pytest.approx([(1 + 1 + 0) / 3, (2 + 2 + 0) / 3, (2 + 1 + 1.5) / 3])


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
