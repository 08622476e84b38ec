"""The models of referees."""

from typing import Literal

from pressrow.api.result import Result, one_of
from pressrow.errors import PressrowError
from pressrow.league.dataset import Dataset, this_season
from pressrow.referees import charts as referee_charts
from pressrow.referees import models, sentences, verdict
from pressrow.referees.crew import crew_card
from pressrow.settings import Settings, load_settings

__all__ = ["crew_card", "fit_referees"]


def fit_referees(
    data: Dataset, model: Literal["pooled", "exponential"] = "pooled", settings: Settings | None = None
) -> Result:
    """Bad calls per 48 minutes, with intervals on rates and ranks."""
    one_of(model, ["pooled", "exponential"])
    settings = settings or load_settings()
    if not models.enough(data.reports if model == "pooled" else this_season(data.reports), settings):
        raise PressrowError(
            sentences.too_early(data, settings)[1] if model == "pooled" else sentences.young_season(data, settings)
        )
    fit = models.pooled(data.reports, settings) if model == "pooled" else models.exponential(data.reports, settings)
    table = verdict.rankings(fit)
    return Result(
        table,
        referee_charts.rank_ranges(table, settings.level),
        verdict.judge(fit).name if isinstance(fit, models.Pooled) else None,
    )
