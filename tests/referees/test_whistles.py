from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from benchmarks import referee_studies as studies
from scipy import stats
from support.densities import assert_same_density

import pressrow
from pressrow.referees.counts import counts_data, pool
from pressrow.referees.graded import matched
from pressrow.referees.whistles import backtest
from pressrow.referees.whistles.rates import Whistles, coverage, home_shares


@pytest.fixture(scope="module")
def whistles(example, settings):
    return Whistles(example.data, settings)


def test_the_density_is_a_chain_of_negative_binomials(settings):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(
        {
            "season": list("aabbbcc"),
            "who": list("xyxyzxz"),
            "expected": rng.uniform(5, 60, 7).round(2),
        }
    )
    rows["counted"] = rng.poisson(rows.expected)
    question = settings.referees.whistles

    def density(signed_spread, log_level, carry_over):
        level = np.exp(log_level)
        usual = level**2 * (signed_spread**2 + 1e-6)
        total = stats.norm.logpdf([signed_spread, log_level], 0, question.spread_scale).sum()
        for _, own in rows.groupby("who"):
            mean = level
            variance = usual
            for row in own.itertuples():
                shape = mean**2 / variance
                inverse_scale = mean / variance
                total += stats.nbinom.logpmf(
                    2 * row.counted, shape, inverse_scale / (inverse_scale + 2 * row.expected)
                )
                after = stats.gamma(
                    shape + 2 * row.counted, scale=1 / (inverse_scale + 2 * row.expected)
                )
                mean = level + carry_over * (after.mean() - level)
                variance = usual + carry_over**2 * (after.var() - usual)
        return total + stats.beta.logpdf(carry_over, 2, 2)

    points = [
        {"signed_spread": s, "log_level": s / 2, "carry_over": abs(s) * 2}
        for s in (-0.4, 0.05, 0.2, 0.45)
    ]
    assert_same_density("referees_counts", counts_data(rows, "who", question, 0.5), points, density)


def test_a_short_record_is_pulled_further_than_a_long_one(settings):
    rows = pd.DataFrame({"who": [f"{n:02}" for n in range(40)], "expected": [10.0, *[1000.0] * 39]})
    rows["counted"] = [13, 1300, *np.random.default_rng(0).normal(1000, 100, 38).round()]

    rates = pool(rows, "who", settings.referees.whistles, settings, dispersion=1).rates().mean()

    assert 1 < rates["00"] < 1.07 and 1.24 < rates["01"] < 1.3


def test_saved_draws_hold_each_units_negative_binomial_log_likelihood(settings):
    rows = pd.DataFrame(
        {"who": list("abcd"), "expected": [10.0, 50, 80, 30], "counted": [0, 61, 70, 33]}
    )

    fit, _ = pool(rows, "who", settings.referees.whistles, settings, dispersion=1).for_arviz()

    counted, log_likelihood = fit.observed["counted"]
    size = 1 / (fit["spread"] ** 2 + 1e-6)
    mean = np.outer(rows.expected, fit["level"])
    assert log_likelihood == pytest.approx(
        stats.nbinom.logpmf(counted[:, None], size, size / (size + mean)), abs=1e-3
    )


def test_intervals_cover_the_example_leagues_truth(whistles, example):
    rates = whistles.rates()
    table = rates.ranking().set_index("referee")
    check = rates.predictive_check(np.random.default_rng(0))

    assert rates.counts.verdict().distinguishable
    assert studies.covered(example.foul_rates, table) >= 0.88
    assert (
        table.rate.is_monotonic_decreasing
        and table["rank"].between(table.rank_low, table.rank_high).all()
    )
    assert table.fouls.sum() == example.data.whistles.query("season == '2043-44'").fouls.sum()
    assert check.real.between(check.seats_low, check.seats_high).mean() >= 0.75


def test_rough_teams_and_quiet_partners_are_not_put_down_to_the_referee(example, settings):
    seats = example.data.whistles.copy()
    rough = seats.home_franchise.isin(sorted(set(seats.home_franchise))[:6]).to_numpy()
    seat = np.arange(len(seats)) % 3
    seats["referee"] = seats.referee.mask(
        rough & (seat == 0) & (seats.index % 4 == 0), "Sent To Rough Games"
    )
    seats["referee"] = seats.referee.mask(~rough & (seat == 0) & (seats.index % 8 == 0), "Loud")
    seats["referee"] = seats.referee.mask(
        (seats.referee.shift() == "Loud") & (seats.index % 16 == 1), "Beside Loud"
    )
    loud = seats.referee == "Loud"
    partners = loud.groupby(seats.game_id).transform("any") & ~loud
    at_fault = seats.away_franchise.isin(sorted(set(seats.home_franchise))[:6]).to_numpy()
    means = (13 + 4 * rough + 4 * at_fault + 10 * loud - 1.5 * partners) * seats.minutes / 48
    leagues = [seats.assign(fouls=np.random.default_rng(seed).poisson(means)) for seed in range(4)]

    tables = [
        studies.with_seats(example.data, league, settings).rates().ranking() for league in leagues
    ]

    # One league's luck is 0.3 fouls.
    table = pd.concat(tables).groupby("referee")[["rate", "raw_rate"]].mean()
    usual = table.rate.median()
    assert (
        table.raw_rate["Sent To Rough Games"] > usual + 2.5
        and table.raw_rate["Beside Loud"] < usual - 1
    )
    assert table.rate[["Sent To Rough Games", "Beside Loud"]].tolist() == pytest.approx(
        [usual, usual], abs=0.8
    )


def test_a_forecast_never_sees_its_own_week(whistles, example, settings):
    monday = pd.Timestamp("2043-12-07")
    seats = example.data.whistles
    spoiled = seats.assign(fouls=seats.fouls.where(seats.date < monday, 40))

    honest = backtest.walk_forward(whistles)
    after = backtest.walk_forward(studies.with_seats(example.data, spoiled, settings))

    columns = ["whistles", *backtest.RULES]
    known = honest.date < monday + pd.Timedelta(days=7)
    np.testing.assert_allclose(after[known][columns], honest[known][columns])
    assert (after[~known][columns] > honest[~known][columns]).mean().min() > 0.95


def test_home_shares_differ_by_referee_and_less_by_crew(whistles):
    shares = home_shares(whistles)

    assert shares.own.verdict().distinguishable
    assert shares.own.verdict().spread == pytest.approx(0.015 / 0.495, rel=0.35)
    assert shares.table.crew_share.std() < shares.table.own_share.std() / 2


def test_a_late_feed_is_measured_in_games(example):
    late = replace(example.data, large=example.data.before(pd.Timestamp("2044-01-04")).large)

    assert coverage(example.data)["unheard"] == 0
    assert (
        coverage(late)["unheard"]
        == example.data.games.date.between("2044-01-04", "2044-01-10").sum()
    )
    assert coverage(replace(example.data, large={})) is None


def test_a_wrong_whistle_is_matched_only_to_one_official():
    calls = pd.DataFrame(
        {
            "seconds": [100, 70, 40, 10],
            "committing": ["Ann Amés Jr.", "Bo Boyd", "Bo Boyd", "Bo Boyd"],
        }
    )
    blown = [
        (98, "Ames Jr.", "A"),
        (99, "Cruz", "B"),
        (70, "Boyd", "A"),
        (71, "Boyd", "B"),
        (44, "Boyd", "C"),
    ]
    blown += [(12, "Boyd", "C"), (9, "Boyd", "C")]
    whistles = pd.DataFrame(blown, columns=["seconds", "player", "referee"])

    found = matched._matches(*(table.assign(game_id="g", quarter=4) for table in (calls, whistles)))

    assert sorted(found) == [0, 6]


def test_the_python_interface(example):
    technicals = pressrow.fit_whistles(example.data, "technical")
    results = [
        technicals,
        pressrow.fit_home_share(example.data),
        pressrow.who_gained(example.data, "all"),
    ]
    wrong = pressrow.fit_wrong_whistles(example.data)

    assert [one.verdict for one in results] == [
        "distinguishable",
        "distinguishable",
        "not_distinguishable",
    ]
    assert technicals.table.rate.mean() == pytest.approx(13 * 0.03, rel=0.15)
    assert wrong.table.empty == (wrong.verdict == "not_distinguishable")
    assert pressrow.who_gained(example.data).table.net.sum() == 0
    assert all(one.chart.draw() for one in (*results, wrong))
    with pytest.raises(pressrow.PressrowError, match="30 games of play-by-play"):
        pressrow.fit_whistles(replace(example.data, large={}))
    with pytest.raises(pressrow.PressrowError, match="technical"):
        pressrow.fit_whistles(example.data, "technicals")


def test_the_real_backtest_beats_the_league_rate_and_raw_averages(whistled, settings):
    seats = backtest.walk_forward(Whistles(whistled, settings))
    table = backtest.compare(seats, settings.level).set_index("model")

    assert seats.season.min() == "2017-18" and len(seats) > 30_400
    assert table.mae["whistles"] <= 2.92
    assert (table.standing[backtest.RULES] == "better").all()


@pytest.mark.parametrize(
    ("day", "correlation", "fouls"), [("2024-10-28", 0.96, 0.25), ("2025-01-13", 0.99, 0.15)]
)
def test_the_fast_equivalent_agrees_with_stan(whistled, settings, day, correlation, fouls):
    whistles = Whistles(whistled.before(pd.Timestamp(day)), settings)
    solved = whistles.solved[-1]
    own = pd.Series((solved.fitted - solved.expected)[:, 0] / solved.season.games).groupby(
        solved.season.seats.referee.to_numpy()
    )

    stan = whistles.rates().ranking().set_index("referee")

    gap = own.first() - (stan.rate - stan.average)
    assert own.first().corr(stan.rate) > correlation and gap.abs().mean() < fouls


def test_real_assignments_with_simulated_whistles(whistled, settings):
    january = whistled.before(pd.Timestamp("2025-01-13"))

    dealt = studies.whistle_verdicts(january, settings, 3)
    differing = studies.whistle_verdicts(january, settings, 8, spread=0.09)

    assert not dealt.distinguishable.any() and differing.distinguishable.all()
    assert 0.93 <= differing.covered.mean() <= 0.97


def test_real_wrong_whistles_are_matched_and_name_nobody(whistled, settings):
    found = matched.wrong_whistles(whistled, settings)

    assert found.totals["matched"] >= 0.96 * found.totals["wrong"] > 500
    assert not found.counts.verdict().distinguishable and found.rates.empty
