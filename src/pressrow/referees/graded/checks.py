"""What a statistician would ask of the verdict on bad calls."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from pressrow.inference import scores, summaries
from pressrow.referees.graded.models import Exponential, Model, Pooled, batches
from pressrow.settings import Settings

SHUFFLES = 999
LEAST_REVIEWS_A_SEASON = 5
LEAST_REFEREES = 10  # for a correlation
MOST_CALLS = 5  # the predictive check's last bin, which is open


def _for_a_check(settings: Settings) -> Settings:
    """With half the draws, since no ranking is read from these fits."""
    draws = settings.referees.exponential.sampler.draws // 2
    return _changed(settings, ["referees", "exponential", "sampler", "draws"], draws)


def _changed(section: Any, path: list[str], value: float) -> Any:
    inner = _changed(getattr(section, path[0]), path[1:], value) if path[1:] else value
    return section.model_copy(update={path[0]: inner})


def with_the_slip(model: Exponential) -> Exponential:
    return Exponential.of(model.crews, _for_a_check(model.settings), slip=True)


def identical_referees(model: Exponential, rng: np.random.Generator) -> Exponential:
    """The article's model on the same crews, with counts simulated from referees who are all alike."""
    crews = model.crews
    counts = rng.poisson(crews.minutes * crews.bad_calls.sum() / crews.minutes.sum())
    return Exponential.of(
        crews.only(crews.reviews.assign(bad_calls=counts)), _for_a_check(model.settings)
    )


def prior_sensitivity(model: Pooled) -> pd.DataFrame:
    """The verdict under narrower and wider priors on the spread."""
    own = model.settings.referees.pooled.spread_scale
    rule = model.settings.referees.verdict
    rows = []
    for scale in (own / 2, own, own * 4):
        spread, weights = (
            (model.fit["spread"], None) if scale == own else _spread_under(model, scale)
        )
        levels = [0.5, *summaries.tails(model.settings.level)]
        quantiles = np.quantile(spread, levels, weights=weights, method="inverted_cdf")
        rows.append([scale, *quantiles, np.average(spread > rule.spread, weights=weights)])
    table = pd.DataFrame(
        rows, columns=["prior_scale", "spread", "spread_low", "spread_high", "probability"]
    )
    return table.assign(
        distinguishable=table.probability >= rule.probability, used=table.prior_scale == own
    )


def _spread_under(model: Pooled, scale: float) -> tuple[np.ndarray, np.ndarray | None]:
    """Draws and their weights under another prior: by reweighting, or failing that a refit."""
    own = model.settings.referees.pooled.spread_scale
    spread = model.fit["spread"]
    weights, trusted = scores.importance_weights(spread[None] ** 2 * (own**-2 - scale**-2) / 2)
    if trusted[0]:
        return spread, weights[0]
    settings = _changed(model.settings, ["referees", "pooled", "spread_scale"], scale)
    return Pooled.of(model.crews, settings).fit["spread"], None


def evidence(model: Pooled) -> tuple[np.ndarray, np.ndarray]:
    """Each review's score and information about its crew's relative rate, were the crew average."""
    level = model.fit["month_level"].mean(axis=0)[model.crews.periods.month]
    return score_and_information(
        model.crews.bad_calls, model.crews.minutes * level, np.mean(model.fit["noise"] ** 2)
    )


def score_and_information(
    counts: np.ndarray, means: np.ndarray, noise_variance: float
) -> tuple[np.ndarray, np.ndarray]:
    inflation = 1 + noise_variance * means
    return (counts - means) / inflation, means / inflation


def shuffle_test(model: Pooled, rng: np.random.Generator) -> float:
    """How often crews dealt at random to the same month's games look at least as different as the real ones."""
    crews = model.crews
    score, information = evidence(model)
    month = crews.periods.month.to_numpy()
    slots = month.argsort(kind="stable")

    def unevenness(order: np.ndarray) -> float:
        return (crews.on_court(score[order]) ** 2 / crews.on_court(information[order])).sum()

    real = unevenness(np.arange(len(month)))
    order = np.empty_like(slots)
    as_large = 0
    for _ in range(SHUFFLES):
        order[slots] = (month + rng.random(len(month))).argsort()
        as_large += unevenness(order) >= real
    return (1 + as_large) / (1 + SHUFFLES)


def reliability(model: Pooled) -> pd.DataFrame:
    """The correlation of referees' standardised records in consecutive seasons; with no `season`, over all pairs."""
    crews = model.crews
    score, information = evidence(model)
    records = {}
    for season in sorted(set(crews.reviews.season)):
        played = (crews.reviews.season == season).to_numpy()
        regular = crews.on_court(played) >= LEAST_REVIEWS_A_SEASON
        width = np.sqrt(crews.on_court(information * played)[regular])
        records[season] = pd.Series(crews.on_court(score * played))[regular] / width
    pairs = {
        (one, other): pd.concat([records[one], records[other]], axis=1).dropna()
        for one, other in pairwise(records)
    }
    pairs = {seasons: pair for seasons, pair in pairs.items() if len(pair) >= LEAST_REFEREES}
    if pairs:
        pairs["", ""] = pd.concat(pairs.values())
    rows = [(*seasons, len(pair), pair[0].corr(pair[1])) for seasons, pair in pairs.items()]
    table = pd.DataFrame(rows, columns=["season", "next_season", "referees", "correlation"])
    centre = np.arctanh(table.correlation.astype(float))
    reach = scores.margin_of_error(1, model.settings.level) / np.sqrt(
        table.referees.astype(int) - 3
    )
    return table.assign(
        correlation_low=np.tanh(centre - reach), correlation_high=np.tanh(centre + reach)
    )


def drift(model: Pooled) -> pd.DataFrame:
    """By season: a crew's bad calls per reviewed minute, as counted and as estimated."""
    totals = model.crews.reviews.groupby("season").agg(
        reports=("minutes", "size"), minutes=("minutes", "sum"), bad_calls=("bad_calls", "sum")
    )
    levels = pd.DataFrame(np.exp(model.fit["log_level"]), columns=totals.index)
    return totals.join(
        summaries.intervals(levels, "level", level=model.settings.level)
    ).reset_index()


def predictive_check(models: list[Model], rng: np.random.Generator) -> pd.DataFrame:
    """How many of this season's reviews have 0, 1, ... 5 or more bad calls, really and in each model's replays."""
    tables = {}
    for model in models:
        games = model.crews.latest
        replays = (
            model.counts(batch).rvs(random_state=rng).clip(max=MOST_CALLS)
            for batch in batches(games)
        )
        draws = sum(
            (replay[:, :, None] == np.arange(MOST_CALLS + 1)).sum(axis=0) for replay in replays
        )
        real = np.bincount(
            model.crews.bad_calls[games].clip(max=MOST_CALLS), minlength=MOST_CALLS + 1
        )
        table = summaries.intervals(pd.DataFrame(draws), "reports", level=model.settings.level)
        tables[model.name] = table.assign(real=real)
    return pd.concat(tables, names=["model", "bad_calls"]).reset_index()
