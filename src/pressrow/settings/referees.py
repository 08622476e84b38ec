"""The shape of params/referees.yml."""

from typing import Literal

from pydantic import Field

from pressrow.settings.section import Positive, Sampler, Section, Share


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


class Question(Section):
    spread_scale: Positive
    verdict: VerdictRule


class Term(Section):
    scale: Positive
    carry_over: Share


class Seats(Section):
    noise: Positive
    partner_offset: float = Field(ge=0, lt=0.5)
    league: Term
    season: Term
    fortnight: Term
    playoffs: Term
    team: Term
    referee: Term


class Whistles(Question):
    minimum_games: int = Field(ge=10)
    seasons: int = Field(ge=1, le=30)
    technicals: Question
    home_share: Question
    seats: Seats


class Referees(Section):
    minimum_reports: int = Field(ge=5)
    verdict: VerdictRule
    pooled: Pooled
    exponential: Exponential
    late_days: int = Field(ge=0, le=60)
    gained: Question
    whistles: Whistles
    counts_sampler: Sampler
    published: dict[Literal["reports", "referees", "lowest_rate", "highest_rate"], float]
