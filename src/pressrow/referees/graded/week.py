"""What the past week added, and what that changed."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from pressrow.inference import scores
from pressrow.league.dataset import WEEK, Dataset, this_season
from pressrow.referees.graded.models import Crews, Pooled, latest_seasons
from pressrow.referees.verdict import Verdict, judge

MOVERS = 5
LEAST_MOVE = 0.005
NEAR_THE_BAR = 0.04


@dataclass(frozen=True)
class Refit:
    """The pooled model on the data of a week ago, against today's."""

    verdict: Verdict
    average_before: float  # an average referee's bad calls a game
    average_now: float
    movers: pd.DataFrame


def recent(table: pd.DataFrame, as_of: pd.Timestamp, late_days: int) -> pd.DataFrame:
    """The week's rows, and as `earlier` those of the days before, which last week's edition may have lacked."""
    rows = table[table.date >= as_of - WEEK - pd.Timedelta(days=late_days)]
    return rows.assign(earlier=rows.date < as_of - WEEK)


def pace(data: Dataset, as_of: pd.Timestamp) -> dict[str, pd.Series | None]:
    """Totals for the `week`, and for `before` it: the season so far or, while that is shorter, last season."""
    added = data.reports.date >= as_of - WEEK
    seasons = [rows for _, rows in latest_seasons(data.reports[~added], 2).groupby("season")]
    before = next((rows for rows in reversed(seasons) if len(rows) >= added.sum()), None)
    return {
        "week": _totals(data.reports[added]),
        "before": None if before is None else _totals(before),
    }


def _totals(reviews: pd.DataFrame) -> pd.Series:
    crewless = reviews.referee_1.isna().sum()
    counts = {"reports": len(reviews), "crewless": crewless, "season": reviews.season.max()}
    return pd.Series(
        {**counts, "minutes": reviews.minutes.sum(), "bad_calls": reviews.bad_calls.sum()}
    )


def refit(data: Dataset, as_of: pd.Timestamp, now: Pooled) -> Refit | None:
    """None if there was too little to fit a week ago."""
    crews = Crews.of(data.before(as_of - WEEK))
    if not crews.enough(now.settings):
        return None
    added = now.crews.only(now.crews.reviews[now.crews.reviews.date >= as_of - WEEK])
    before = _without(now, added) or Pooled.of(crews, now.settings)
    return Refit(
        judge(before),
        before.average_rate().mean(),
        now.average_rate().mean(),
        _movers(before, now, added),
    )


def _without(now: Pooled, added: Crews) -> Pooled | None:
    """By reweighting today's draws. None where that will not do: in a first week, or near the verdict's bar."""
    if added.reviews.empty:
        return now
    season = this_season(now.crews.reviews).index
    if len(added.reviews) >= len(season):
        return None
    log_likelihood = now.log_likelihood[season.get_indexer(added.reviews.index)].sum(
        axis=0, dtype=float
    )
    weights, trusted = scores.importance_weights(-log_likelihood[None])
    before = replace(now, fit=now.fit.resampled(weights[0]))
    verdict = judge(before)
    return (
        before
        if trusted[0] and abs(verdict.probability - verdict.rule.probability) > NEAR_THE_BAR
        else None
    )


def _movers(before: Pooled, now: Pooled, added: Crews) -> pd.DataFrame:
    """Referees of the week's games whose rate against the average moved by more than the samplers' own noise."""
    table = added.records().assign(
        before=before.relative_rates().mean() - 1, now=now.relative_rates().mean() - 1
    )
    table = table.dropna().assign(change=lambda table: table.now - table.before)
    table["expected"] = table.minutes * np.exp(now.fit["log_level"][:, -1]).mean()
    noise = pd.Series(
        sum(
            model.relative_rates().var() / model.fit.diagnostics.ess_bulk for model in (before, now)
        )
    )
    clear = table.change.abs() > np.maximum(3 * np.sqrt(noise[table.index]), LEAST_MOVE)
    table = table[clear & (table.change * (table.bad_calls - table.expected) > 0)]
    return (
        table.sort_values("change", key=abs, ascending=False)
        .head(MOVERS)
        .drop(columns="raw_rate")
        .reset_index()
    )


def call_types(data: Dataset) -> pd.DataFrame:
    """This season's bad calls by type: those missed (INC) and those wrongly whistled (IC)."""
    calls = data.calls[data.calls.game_id.isin(this_season(data.reports).game_id)]
    table = pd.crosstab(calls.call_type.fillna(""), calls.grade).reindex(
        columns=["INC", "IC"], fill_value=0
    )
    table = table.set_axis(["missed", "whistled"], axis="columns").assign(
        bad_calls=table.sum(axis="columns")
    )
    return (
        table.rename_axis("call_type")
        .reset_index()
        .sort_values(["bad_calls", "call_type"], ascending=[False, True])
    )
