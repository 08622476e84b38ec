import numpy as np
import pandas as pd
import pytest
from benchmarks import studies
from scipy import stats
from support.densities import assert_same_density

from pressrow.inference import scores
from pressrow.league.dataset import this_season
from pressrow.referees import checks, held_out, models, more_data, verdict
from pressrow.settings import load_settings


@pytest.fixture(scope="module")
def pooled(example, settings):
    return models.pooled(example.data.reports, settings)


@pytest.mark.parametrize("slip", [False, True])
def test_exponential_density_is_the_articles(example, slip):
    settings = load_settings(None, ["referees.exponential.theta_prior_rate=7"])
    crews, rng = models.Crews(example.data.reports.head(60)), np.random.default_rng(0)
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


def test_pooled_density_is_a_plain_negative_binomial(example, settings):
    crews, rng = models.Crews(example.data.reports.iloc[::9].reset_index(drop=True)), np.random.default_rng(0)
    data, prior, season = models.pooled_data(crews, settings), settings.referees.pooled, crews.periods.season
    calls = np.bincount(season, crews.bad_calls) + 1
    centre = np.log(calls / (np.bincount(season, crews.minutes) + 1 / prior.typical_level))

    def density(signed_spread, signed_drift, signed_noise, referee_z, month_z, season_z):
        log_level, relative = (
            centre + season_z / np.sqrt(prior.season_scale**-2 + calls),
            np.exp(signed_spread * referee_z),
        )
        weight, of_month = 1 + np.bincount(crews.periods.month, crews.minutes), data["season"] - 1
        average_z = np.bincount(of_month, weight * month_z) / np.bincount(of_month, weight)
        level = np.exp(log_level[season] + signed_drift * (month_z[crews.periods.month] - average_z[season]))
        mean, size = (
            crews.minutes * level * relative[crews.seats].mean(axis=1) / relative.mean(),
            1 / (signed_noise**2 + 1e-6),
        )
        parts = [
            stats.nbinom.logpmf(crews.bad_calls, size, size / (size + mean)),
            stats.norm.logpdf(
                [signed_spread, signed_drift, signed_noise],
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
    assert_same_density("referees_pooled", data, points, density)


def test_intervals_cover_the_example_leagues_truth(pooled, example):
    table = verdict.rankings(pooled).set_index("referee")

    assert example.rates[table.index].between(table.rate_low, table.rate_high).mean() >= 0.88
    assert verdict.judge(pooled).distinguishable
    assert table.top_ten.sum() == pytest.approx(10)
    tier = verdict.tiers(table, 0.95)
    assert (example.rates[tier.index[tier == "more"]] > example.rates.mean()).all()


def test_checks_see_a_real_spread(pooled):
    rng = np.random.default_rng(1)

    assert checks.shuffle_test(pooled, rng) < 0.01
    assert checks.reliability(pooled).correlation.iloc[-1] > 0.15
    assert checks.prior_sensitivity(pooled).spread.is_monotonic_increasing
    widths = more_data.more_data(pooled, rng).rank_width
    assert widths[:4].is_monotonic_decreasing and widths[3] < 0.7 * widths[0]


def test_identical_referees_fool_only_the_articles_model(example, settings):
    reports, _ = studies.simulated_reports(example.data.reports, 0, np.random.default_rng(3))

    pooled, article = (models.pooled(reports, settings), verdict.rankings(models.exponential(reports, settings)))

    assert not verdict.judge(pooled).distinguishable
    assert checks.shuffle_test(pooled, np.random.default_rng(1)) > 0.05
    assert article.rate.max() > 3 * article.rate.min()


def test_an_undated_season_fits_at_the_first_try(example, settings):
    reports = this_season(example.data.reports).assign(date=pd.NaT)

    assert not models.pooled(reports, settings).fit.diagnostics.retried


def test_reports_with_no_bad_calls_are_too_little_to_fit(example, settings):
    assert models.enough(example.data.reports, settings)
    assert not models.enough(example.data.reports.assign(bad_calls=0), settings)


def test_the_linear_update_agrees_with_stan(pooled):
    score, information = more_data._normal_equations(
        pooled.crews.seats, *checks.evidence(pooled), len(pooled.crews.names)
    )

    draws, stan = (
        more_data._posterior(score, information, 0.25, np.random.default_rng(0)),
        pooled.fit["relative_rate"],
    )

    assert np.corrcoef(draws.mean(axis=0), stan.mean(axis=0))[0, 1] > 0.97
    assert draws.std(axis=0).mean() == pytest.approx(stan.std(axis=0).mean(), rel=0.15)


def test_importance_sampling_agrees_with_refitting(example, settings, monkeypatch):
    model = models.exponential(example.data.reports.tail(60), settings)
    quick, weigh = held_out._leave_one_out(model), scores.importance_weights
    monkeypatch.setattr(scores, "importance_weights", lambda ratios: (weigh(ratios)[0], np.arange(len(ratios)) >= 4))

    refitted = held_out._leave_one_out(model)

    assert (refitted[0][:4] != quick[0][:4]).all()
    np.testing.assert_allclose(refitted, quick, atol=0.08)


def test_baselines_never_see_the_report_that_they_predict():
    crews = [["A", "B", "C"], ["A", "B", "D"], ["C", "D", "E"]]
    reports = pd.DataFrame(crews, columns=["referee_1", "referee_2", "referee_3"]).assign(
        minutes=2.0, bad_calls=[4, 2, 0]
    )

    rates = held_out._baseline_rates(models.Crews(reports))

    assert rates["league_rate"].tolist() == [0.5, 1, 1.5]
    assert rates["crew_average"] == pytest.approx([(1 + 1 + 0) / 3, (2 + 2 + 0) / 3, (2 + 1 + 1.5) / 3])


def test_verdicts_on_real_crews_with_simulated_counts(nba, settings):
    reports = nba.reports[nba.reports.season >= "2016-17"]

    alike, spread = studies.verdicts(reports, settings, 0, 3), studies.verdicts(reports, settings, 0.3, 3)

    assert not alike.distinguishable.any()
    assert spread.distinguishable.all()
    assert spread.covered.mean() > 0.9


def test_pooled_predicts_like_the_league_rate_and_better_than_exponential(nba, settings):
    cases = studies.held_out_seasons(
        nba.reports, settings, sorted(set(nba.reports.season[nba.reports.season >= "2017-18"]))
    )

    gaps = scores.compare(cases, ["log_score"], against="pooled").set_index("model")

    assert gaps.log_score_gap["league_rate"] < 2 * gaps.log_score_gap_se["league_rate"]
    assert gaps.log_score_gap["exponential"] < -2 * gaps.log_score_gap_se["exponential"]
