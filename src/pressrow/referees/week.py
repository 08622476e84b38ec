"""What the past week added, and what that changed."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pressrow.league.dataset import Dataset, this_season
from pressrow.referees import models
from pressrow.referees.models import Crews, Pooled, with_crews
from pressrow.referees.verdict import Verdict, judge

MOVERS = 5


@dataclass(frozen=True)
class Week:
    reports: pd.DataFrame
    calls: pd.DataFrame  # each bad call, with its report
    verdict_before: Verdict | None
    movers: pd.DataFrame


def past_week(data: Dataset, earlier: Dataset, model: Pooled) -> Week:
    """`earlier` is the data a week ago, to which the model is fitted again."""
    added = data.reports[data.reports.date >= earlier.as_of]
    calls = added.merge(data.calls, on="game_id")
    if not models.enough(earlier.reports, model.settings):
        return Week(added, calls, None, pd.DataFrame())
    before = models.pooled(earlier.reports, model.settings)
    return Week(added, calls, judge(before), _movers(before, model, with_crews(added)))


def _movers(before: Pooled, now: Pooled, added: pd.DataFrame) -> pd.DataFrame:
    """Referees of the week's games whose rate against the average moved by more than the samplers' own noise."""
    rates = {"before": before.relative_rates(), "now": now.relative_rates()}
    noise = sum(
        draws.var() / fit.fit.diagnostics.ess_bulk for draws, fit in zip(rates.values(), (before, now), strict=True)
    )
    table = Crews(added).records().assign(**{when: draws.mean() - 1 for when, draws in rates.items()}).dropna()
    table = table.assign(
        change=table.now - table.before, expected=table.minutes * np.exp(now.fit["log_level"][:, -1]).mean()
    )
    clear = table.change.abs() > np.maximum(3 * np.sqrt(pd.Series(noise)[table.index]), 0.005)
    table = table[clear & (table.change * (table.bad_calls - table.expected) > 0)]
    return table.sort_values("change", key=abs, ascending=False).head(MOVERS).drop(columns="raw_rate").reset_index()


def call_types(data: Dataset) -> pd.DataFrame:
    """This season's bad calls by type: those missed (INC) and those wrongly whistled (IC)."""
    calls = data.calls[data.calls.game_id.isin(this_season(data.reports).game_id)]
    table = pd.crosstab(calls.call_type.fillna("Not stated"), calls.grade).reindex(columns=["INC", "IC"], fill_value=0)
    table = table.set_axis(["missed", "whistled"], axis="columns").assign(bad_calls=table.sum(axis="columns"))
    return table.rename_axis("call_type").reset_index().sort_values(["bad_calls", "call_type"], ascending=[False, True])
