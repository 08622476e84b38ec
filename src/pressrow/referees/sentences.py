"""The referee report's sentences. They are about real people, so each says only what its numbers support."""

import pandas as pd

from pressrow.inference.scores import margin_of_error
from pressrow.inference.summaries import tails
from pressrow.league.dataset import Dataset, this_season
from pressrow.page.text import (
    capital,
    chance_in_words,
    count,
    in_words,
    level_name,
    listed,
    long_date,
    number,
    percent,
    signed,
    span,
)
from pressrow.referees.models import GAME_MINUTES, LEAST_BAD_CALLS, Pooled, with_crews
from pressrow.referees.verdict import Verdict, tiers
from pressrow.referees.week import Week
from pressrow.settings import Settings


def _too_little(reports: pd.DataFrame, settings: Settings) -> str:
    usable = with_crews(reports)
    return (
        f"{count(len(usable), 'report')} with a known crew, and {count(usable.bad_calls.sum(), 'bad call')} in them. "
        f"It takes at least {settings.referees.minimum_reports} reports and {LEAST_BAD_CALLS} bad calls."
    )


def too_early(data: Dataset, settings: Settings) -> tuple[str, str]:
    summary = f"No referee is ranked. The data hold {_too_little(data.reports, settings)}"
    if unknown := len(data.reports) - len(with_crews(data.reports)):
        summary += f" The crew is unknown for {count(unknown, 'more report')}."
    return "Too few reports to compare referees", summary


def headline(model: Pooled, verdict: Verdict, ranking: pd.DataFrame) -> tuple[str, str]:
    reports = model.crews.reports
    seasons = reports.season.nunique()
    evidence = f"{len(reports):,} Last Two Minute reports" + (
        f" over {count(seasons, 'season')}" if seasons > 1 else ""
    )
    if not verdict.distinguishable:
        return (
            "The league’s reports cannot tell referees apart",
            (
                f"In {evidence}, the differences among the {len(ranking)} referees ranked here cannot be separated from"
                " luck with any confidence. The data support naming no best referee and no worst."
            ),
        )
    tier = tiers(ranking, model.settings.level)
    fewer, more = (in_words(n) if (n := (tier == side).sum()) else "none" for side in ("fewer", "more"))
    return (
        "The league’s reports show that referees differ",
        (
            f"In {evidence}, some referees’ crews are marked wrong more often than luck explains. Of the {len(ranking)}"
            f" referees ranked here, the evidence puts {fewer} clearly below the average rate of bad calls and {more}"
            " clearly above it."
        ),
    )


def verdict(model: Pooled, verdict: Verdict) -> list[str]:
    rule, level = model.settings.referees.verdict, level_name(model.settings.level)
    gap, spread = verdict.gap, verdict.spread
    size = (
        "How large could the differences be? At the pace of the reviewed minutes, an average referee would make"
        f" {number(verdict.average_rate)} bad calls in a 48-minute game. Between a referee at the 10th percentile and"
        f" one at the 90th, the gap is about {number(gap.typical)} bad calls a game ({level} credible interval"
        f" {span(gap.low, gap.high)}). In the two minutes that a report covers, the top of that range is"
        f" {number(gap.high * 2 / GAME_MINUTES, 2)} of a call."
    )
    test = (
        f"The test is the spread of referees’ true rates around their average, estimated at {percent(spread.typical)}"
        f" ({percent(spread.low)} to {percent(spread.high)}). This report calls referees distinguishable when the"
        f" chance that the spread exceeds {percent(rule.spread)} is at least {level_name(rule.probability)}. That"
        f" chance is {_against(verdict.probability, rule.probability)}."
    )
    return [
        size,
        test
        + " This does not show that referees are equal, only that these data cannot order them."
        * (not verdict.distinguishable),
    ]


def _against(probability: float, threshold: float) -> str:
    """Never rounded onto the threshold that it missed."""
    return percent(probability - 0.0005, 1) if 0 < threshold - probability < 0.01 else chance_in_words(probability)


def ranking(model: Pooled, verdict: Verdict, ranking: pd.DataFrame) -> list[str]:
    reports, paragraphs = model.crews.reports, []
    if len(this_season(reports)) < model.settings.referees.minimum_reports and reports.season.nunique() > 1:
        paragraphs.append("The season is young, so last season’s referees are listed too.")
    if not verdict.distinguishable:
        return [
            *paragraphs,
            (
                "Estimates can always be put in order. Read the bars, not the order: where two overlap, either referee"
                " could be ahead."
            ),
        ]
    tier = tiers(ranking, model.settings.level)
    for side, end in (("fewer", "top_ten"), ("more", "bottom_ten")):
        group = ranking[tier == side].sort_values(end, ascending=False)
        if len(group):
            names = [f"{row.referee} ({chance_in_words(getattr(row, end))})" for row in group.head(3).itertuples()]
            others = [count(len(group) - 3, "other")] * (len(group) > 3)
            paragraphs.append(
                f"Crews have clearly {side} bad calls than average with {listed(names + others)}. "
                f"In brackets is the chance of being in the {end.replace('_', ' ')}."
            )
    return [
        *paragraphs,
        f"The other {count((tier == 'unclear').sum(), 'referee')} cannot be separated from the average.",
    ]


def week(week: Week, model: Pooled, verdict: Verdict, data: Dataset) -> list[str]:
    added, season = week.reports, this_season(data.reports)
    if added.empty:
        return [f"No report was added this week. The latest is for a game on {long_date(data.reports.date.max())}."]
    news = (
        f"The week added {count(len(added), 'report')}, with {count(added.bad_calls.sum(), 'incorrect call')} in"
        f" {count(added.minutes.sum(), 'reviewed minute')}: {number(added.bad_calls.sum() / added.minutes.sum(), 2)} a"
        f" minute, against {number(season.bad_calls.sum() / season.minutes.sum(), 2)} for the season."
    )
    before = week.verdict_before
    if before is None:
        return [news, "A week ago there were too few reports to fit the model."]
    change = "The verdict stands" if before.distinguishable == verdict.distinguishable else "The verdict has changed"
    spreads = percent(before.spread.typical), percent(verdict.spread.typical)
    moved = f"is still {spreads[1]}" if spreads[0] == spreads[1] else f"went from {spreads[0]} to {spreads[1]}"
    if week.movers.empty:
        movers = "These reports moved no referee’s estimate by enough to report."
    else:
        top = week.movers.iloc[0]
        width = model.relative_rates()[top.referee].quantile(tails(model.settings.level)).diff().iloc[1]
        movers = (
            f"The largest move that these reports explain was {number(100 * abs(top.change))} percentage points, "
            f"inside an interval {number(100 * width, 0)} points wide."
        )
    return [news, f"{change}. Against a refit on last week’s data, the estimated spread {moved}. {movers}"]


def identical(real: pd.DataFrame, identical: pd.DataFrame) -> str:
    return (
        f"On this season’s {real.reports.sum() // 3:,} reports ({count(real.minutes.sum() / 3, 'minute')},"
        f" {count(real.bad_calls.sum() / 3, 'bad call')}, {len(real)} referees) it gives rates from"
        f" {span(real.rate.min(), real.rate.max())} per 48 minutes. Given the same crews and counts simulated from"
        f" referees who are all exactly alike, it gives {span(identical.rate.min(), identical.rate.max())}."
    )


def comparison(scores: pd.DataFrame, level: float) -> str:
    rows = scores.set_index("model")

    def against(model: str, gap: str) -> str:
        size, error = rows.loc[model, gap], rows.loc[model, f"{gap}_se"]
        if abs(size) <= margin_of_error(error, level, rows.reports.iloc[0]):
            return "about as well as"
        return "better than" if size > 0 else "worse than"

    own = [
        f"the {model} model predicts {against(model, 'log_score_gap')} one league-wide rate and "
        f"{against(model, 'versus_crew_average_log_score_gap')} the raw on-court average"
        for model in ("pooled", "exponential")
    ]
    caveat = " Any edge for the pooled model may come from following the league’s level, not from knowing the crew."
    return (
        "A ranking that is real should help to predict reports that the model has not seen. By log score, and allowing"
        f" for chance, {own[0]}. {capital(own[1])}." + caveat * (against("pooled", "log_score_gap") == "better than")
    )


def young_season(data: Dataset, settings: Settings) -> str:
    return (
        "That model uses one season, and it is too early to fit it. This one has"
        f" {_too_little(this_season(with_crews(data.reports)), settings)}"
    )


def more_data(plans: pd.DataFrame) -> str:
    now, _, five, _, whole, _, tidy = (number(width, 0) for width in plans.rank_width)
    return (
        f"Today a typical rank interval covers about {now} of {plans.referees.iloc[0]} places. To see what would narrow"
        " it, we drew possible truths from the model, simulated new games under each, and updated on them. After five"
        f" more seasons of reports it would cover about {five}; after one season with every game reviewed whole, about"
        f" {whole}, or {tidy} if a messy finish says nothing about the rest of a game. This assumes that today’s"
        " referees stay and do not change, and it uses a normal approximation to the model."
    )


def shuffle(p_value: float, level: float) -> str:
    reading = (
        "so the real crews differ more than chance assignments do"
        if p_value < 1 - level
        else "so this test finds no clear sign that the crew matters"
    )
    return (
        "A check that needs no prior: deal the crews at random to other games of the same month, and measure how"
        " uneven the referees’ records look. Shuffled crews look at least as uneven as the real ones with p ="
        f" {number(p_value, 3)}, {reading}."
    )


def reliability(table: pd.DataFrame) -> str:
    if table.empty:
        return "Whether a record carries over between seasons cannot be checked until two seasons have enough reports."
    overall = table.iloc[-1]
    reading = (
        "Some of a record carries over"
        if overall.correlation_low > 0
        else "That is no clear sign that a record carries over"
    )
    return (
        "Skill should persist. A referee’s record in one season correlates with the next at"
        f" {signed(overall.correlation, 2)} ({span(overall.correlation_low, overall.correlation_high, 2, sign=True)})."
        f" {reading}."
    )


def slip(right: pd.DataFrame, slipped: pd.DataFrame) -> str:
    both = right.merge(slipped, on="referee", suffixes=("", "_slip"))
    return (
        "The exponential model’s author first gave the prior a rate where a mean was meant. Repeating that slip here "
        f"changes the average rate from {number(both.rate.mean())} to {number(both.rate_slip.mean())} per 48 minutes, "
        f"and the two sets of estimates correlate at {number(both.rate.corr(both.rate_slip), 2)}."
    )


def priors(settings: Settings) -> str:
    pooled = settings.referees.pooled
    return (
        f"In this edition θ has prior rate {settings.referees.exponential.theta_prior_rate:g}. The spread σ, the drift"
        f" δ and the noise ω have half-normal priors with scales {pooled.spread_scale:g}, {pooled.drift_scale:g} and"
        f" {pooled.noise_scale:g}. The log level starts near log {pooled.typical_level:g}, with standard deviation 1,"
        f" and steps between seasons with standard deviation {pooled.season_scale:g}."
    )
