"""Each of this season's reviews, predicted from all the others."""

import numpy as np
import pandas as pd
from scipy import stats

from pressrow.inference import scores
from pressrow.referees.graded.models import Crews, Exponential, Model, Pooled, batches


def held_out(pooled: Pooled, exponential: Exponential) -> pd.DataFrame:
    """A row for each model and review (`case`), with the error of the expected count and the log score."""
    crews = exponential.crews
    predictions = {}
    for model in (pooled, exponential):
        predictions[model.name] = np.hstack(
            [_leave_one_out(model, rows) for rows in batches(np.arange(len(crews.seats)))]
        )
    for name, rate in _baseline_rates(crews).items():
        mean = rate * crews.minutes
        predictions[name] = np.array([mean, stats.poisson.logpmf(crews.bad_calls, mean)])
    tables = {
        name: pd.DataFrame({"mae": np.abs(crews.bad_calls - mean), "log_score": log_score})
        for name, (mean, log_score) in predictions.items()
    }
    return pd.concat(tables, names=["model", "case"]).reset_index()


def compare(cases: pd.DataFrame) -> pd.DataFrame:
    """Gaps are from one league-wide rate, and also, as `versus_*`, from the raw crew average."""
    table = scores.compare(cases, ["mae", "log_score"], against="league_rate")
    versus = scores.compare(cases, ["mae", "log_score"], against="crew_average").filter(like="_gap")
    return table.join(versus.add_prefix("versus_crew_average_")).assign(
        reports=cases.case.nunique()
    )


def with_standings(table: pd.DataFrame, level: float) -> pd.DataFrame:
    """Adds how each model stands against each baseline by log score."""
    for baseline, gap in {
        "league_rate": "log_score_gap",
        "crew_average": "versus_crew_average_log_score_gap",
    }.items():
        table = table.assign(
            **{
                f"against_{baseline}": scores.standing(
                    table[gap], table[f"{gap}_se"], level, table.reports
                )
            }
        )
    return table


def _leave_one_out(model: Model, rows: np.ndarray) -> np.ndarray:
    """A row of means and one of log scores: by importance sampling, or a refit where that cannot be trusted."""
    games = model.crews.latest[rows]
    observed = model.crews.bad_calls[games, None]
    log_likelihood = model.log_likelihood[rows].astype(float)
    weights, trusted = scores.importance_weights(-log_likelihood)
    mean = (weights * model.expected(games)).sum(axis=1)
    probability = (weights * np.exp(log_likelihood)).sum(axis=1)
    for at in np.flatnonzero(~trusted):
        refit = model.of(model.crews, model.settings, leave_out=games[at])
        mean[at] = refit.expected(games[[at]]).mean()
        probability[at] = refit.counts(games[[at]]).pmf(observed[at]).mean()
    return np.array([mean, np.log(probability)])


def _baseline_rates(crews: Crews) -> dict[str, np.ndarray]:
    """Bad calls a minute without each review. Half a call stands in for none, which would score minus infinity."""
    league = np.maximum(crews.bad_calls.sum() - crews.bad_calls, 0.5) / (
        crews.minutes.sum() - crews.minutes
    )
    calls = crews.on_court(crews.bad_calls)[crews.seats] - crews.bad_calls[:, None]
    minutes = crews.on_court(crews.minutes)[crews.seats] - crews.minutes[:, None]
    seen = minutes > 1e-9
    calls = np.where(calls.sum(axis=1, keepdims=True) > 0, calls, 0.5)
    own = np.where(seen, calls / np.where(seen, minutes, 1), league[:, None])
    return {"league_rate": league, "crew_average": own.mean(axis=1)}
