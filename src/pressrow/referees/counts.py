"""One pooled model for every question of the form: do these units differ, given what each was expected to count?"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from pressrow.inference import summaries
from pressrow.inference.sampling import Fit, Labels, sample
from pressrow.referees.verdict import Verdict, decide
from pressrow.settings import Settings
from pressrow.settings.referees import Question

LEAST_DISPERSION = 0.1


@dataclass(frozen=True)
class Counts:
    units: pd.Index
    question: Question
    settings: Settings
    fit: Fit
    counted: np.ndarray  # by unit, over all seasons

    def rates(self) -> pd.DataFrame:
        """Draws of each unit's rate in the last season, where 1 is as expected."""
        return pd.DataFrame(self.fit["rate"], columns=self.units)

    def verdict(self) -> Verdict:
        return decide(self.fit["spread"], self.question.verdict, self.settings.level)

    def scaled(self, name: str, average: float | np.ndarray) -> pd.DataFrame:
        """Each unit's rate as a multiple of `average`, with an interval, and its chance of being `above_average`."""
        rates = self.rates()
        table = summaries.intervals(
            rates.mul(average, axis="index"), name, level=self.settings.level
        )
        return table.assign(above_average=summaries.above_average(rates))

    def for_arviz(self) -> tuple[Fit, Labels]:
        """An observation is a whole unit, since its own rate is integrated out."""
        draws = {name: values for name, values in self.fit.variables.items() if name != "log_lik"}
        fit = replace(
            self.fit, variables=draws, observed={"counted": (self.counted, self.fit["log_lik"].T)}
        )
        return fit, dict.fromkeys(["rate", "counted"], (str(self.units.name), self.units))


def counts_data(
    rows: pd.DataFrame, unit: str, question: Question, dispersion: float
) -> dict[str, Any]:
    seasons = rows.get("season", pd.Series("", rows.index))
    cells = rows.groupby([seasons, unit])[["counted", "expected"]].sum().unstack(fill_value=0)
    return {
        "n_units": rows[unit].nunique(),
        "n_seasons": len(cells),
        "counted": cells.counted.to_numpy(float),
        "expected": cells.expected.to_numpy(float).round(4),
        "dispersion": round(max(dispersion, LEAST_DISPERSION), 4),
        "spread_scale": question.spread_scale,
        "level_scale": question.spread_scale,
    }


def pool(
    rows: pd.DataFrame, unit: str, question: Question, settings: Settings, *, dispersion: float
) -> Counts:
    """`rows` have a `unit` column, `counted` and `expected`. With a `season` too, rates may move between seasons."""
    data = counts_data(rows, unit, question, dispersion)
    keep = ["spread", "level", "carry_over", "rate", "log_lik"]
    fit = sample(
        "referees_counts", data, keep, settings.referees.counts_sampler, settings, exact=keep[-2:]
    )
    return Counts(
        pd.Index(sorted(set(rows[unit])), name=unit),
        question,
        settings,
        fit,
        data["counted"].sum(axis=0),
    )


def pearson(counted: pd.Series, fitted: pd.Series, *, terms: float = 1) -> float:
    """Counts' variance over their mean, around a fit that took this many terms."""
    return float(
        ((counted - fitted) ** 2).sum() / fitted.sum() * len(counted) / max(len(counted) - terms, 1)
    )
