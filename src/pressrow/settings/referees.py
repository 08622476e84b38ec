"""The shape of params/referees.yml."""

from typing import Literal

from pydantic import Field

from pressrow.settings.section import Positive, Sampler, Section


class Exponential(Section):
    theta_prior_rate: Positive
    sampler: Sampler


class Pooled(Section):
    typical_level: Positive
    spread_scale: Positive
    season_scale: Positive
    drift_scale: Positive
    noise_scale: Positive
    sampler: Sampler


class VerdictRule(Section):
    spread: Positive
    probability: float = Field(ge=0.5, lt=1)


class Referees(Section):
    minimum_reports: int = Field(ge=5)
    verdict: VerdictRule
    pooled: Pooled
    exponential: Exponential
    published: dict[Literal["reports", "referees", "lowest_rate", "highest_rate"], float]
