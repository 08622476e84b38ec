"""Compare models on the same cases, and estimate held-out scores by importance sampling."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax, stdtrit
lazy from arviz_stats.base import array_stats

MAX_PARETO_K = 0.7  # above this, importance weights cannot be trusted


def compare(cases: pd.DataFrame, metrics: list[str], *, against: str) -> pd.DataFrame:
    """Each `model`'s mean of each metric, and its gap from the model `against`, with standard errors.

    `cases` has a row for each model and `case`. Gaps are paired: they are taken case by case.
    """
    columns: dict[str, pd.Series] = {}
    for metric in metrics:
        wide = cases.pivot(index="case", columns="model", values=metric)
        gaps = wide.sub(wide[against], axis="index")
        columns |= {metric: wide.mean(), f"{metric}_se": wide.sem()}
        columns |= {f"{metric}_gap": gaps.mean(), f"{metric}_gap_se": gaps.sem()}
    return pd.DataFrame(columns).reindex(cases.model.unique()).rename_axis("model").reset_index()


def margin_of_error(standard_error: Any, level: float, cases: Any = np.inf) -> Any:
    """Half the width of an interval for a mean over this many cases."""
    return standard_error * stdtrit(cases - 1, (1 + level) / 2)


def standing(gain: pd.Series, standard_error: pd.Series, level: float, cases: Any) -> np.ndarray:
    """Whether each gain is "better", "worse" or "level", once chance is allowed for."""
    reach = margin_of_error(standard_error, level, cases)
    return np.select([gain > reach, gain < -reach], ["better", "worse"], "level")


def importance_weights(log_ratios: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pareto-smoothed weights for each row of (cases, draws), and whether each row can be trusted."""
    # it takes log likelihoods, and negates them
    log_weights, pareto_k = array_stats.psislw(-log_ratios)
    return softmax(log_weights, axis=-1), pareto_k <= MAX_PARETO_K
