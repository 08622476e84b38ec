"""Can referees be told apart, and what the posterior supports saying about each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pressrow.inference import summaries
from pressrow.page.text import by_surname
from pressrow.referees.graded.models import Model, Pooled
from pressrow.settings.referees import VerdictRule

ENDS = 10  # the "top ten"


@dataclass(frozen=True)
class Verdict:
    distinguishable: bool
    probability: float  # that the spread is above the rule's
    rule: VerdictRule
    spread: float  # the median
    spread_low: float
    spread_high: float


def verdict_name(verdict: Verdict | None) -> str:
    """As a manifest has it. With too little data to fit, nobody can be told apart."""
    return "distinguishable" if verdict and verdict.distinguishable else "not_distinguishable"


def decide(spread: np.ndarray, rule: VerdictRule, level: float) -> Verdict:
    """The gate on the wording: from draws of a difference, whether it is surely large enough to speak of."""
    probability = float((spread > rule.spread).mean())
    quantiles = np.quantile(spread, [0.5, *summaries.tails(level)]).tolist()
    return Verdict(probability >= rule.probability, probability, rule, *quantiles)


def judge(model: Pooled) -> Verdict:
    return decide(model.fit["spread"], model.settings.referees.verdict, model.settings.level)


def gap(model: Pooled) -> pd.Series:
    """Bad calls a game between the 10th and the 90th percentile referee, beside the `average` referee's."""
    careful, careless = np.quantile(model.rates(), [0.1, 0.9], axis=1)
    quantiles = np.quantile(careless - careful, [0.5, *summaries.tails(model.settings.level)])
    return pd.Series(
        [*quantiles, model.average_rate().mean()], ["typical", "low", "high", "average"]
    )


def ends(referees: int) -> int:
    """How many places `top_ten` and `bottom_ten` count: among fewer than twenty, half."""
    return min(ENDS, referees // 2)


def rankings(model: Model) -> pd.DataFrame:
    """Fewest bad calls first, with each referee's record in the reviews that the model used."""
    rates = model.rates()
    ranks = summaries.ranks(rates)
    table = summaries.ranking(rates, "rate", level=model.settings.level).join(model.crews.records())
    table["top_ten"] = (ranks <= ends(len(table))).mean()
    table["bottom_ten"] = (ranks > len(table) - ends(len(table))).mean()
    table["above_average"] = summaries.above_average(rates)
    return (
        table.rename_axis("referee")
        .reset_index()
        .assign(model=model.name)
        .set_index("model")
        .reset_index()
    )


def with_tiers(
    table: pd.DataFrame,
    verdict: Verdict,
    *,
    name: str = "rate",
    average: float | None = None,
    digits: int = 1,
) -> pd.DataFrame:
    """Adds `tier`: "fewer" or "more" if the verdict allows any, and the interval is clear of the average as printed."""

    def printed(value: float) -> float:
        return round(float(value), digits)

    middle = printed(table[name].mean() if average is None else average)
    sides = [
        table[f"{name}_high"].map(printed) < middle,
        table[f"{name}_low"].map(printed) > middle,
    ]
    return table.assign(
        tier=np.select(sides, ["fewer", "more"], "unclear")
        if verdict.distinguishable
        else "unclear"
    )


def alphabetical(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values(
        "referee", key=lambda names: names.map(lambda name: by_surname(name).value)
    )


def pairwise(model: Pooled) -> pd.DataFrame:
    """For every two referees, the probability that the first has the lower rate."""
    rates = model.rates()
    values = rates.to_numpy()
    wide = pd.DataFrame(
        [(own[:, None] < values).mean(axis=0) for own in values.T], rates.columns, rates.columns
    )
    long = (
        wide.rename_axis(index="referee", columns="other")
        .stack()
        .rename("fewer_bad_calls")
        .reset_index()
    )
    return long[long.referee != long.other]
