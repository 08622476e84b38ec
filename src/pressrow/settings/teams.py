"""The shape of params/teams.yml and params/forecast.yml."""

from datetime import date
from typing import Self

from pydantic import Field, model_validator

from pressrow.settings.section import Name, Points, Positive, Sampler, Season, Section, Share


class Poisson(Section):
    rating_scale: Positive
    home_scale: Positive
    test_share: float = Field(gt=0, le=0.5)
    sampler: Sampler


class Dynamics(Section):
    """How one side of the forecast model, margins or totals, moves. Standard deviations in points."""

    game_sd: Positive
    team_sd: Positive
    carry_over: Share
    daily_sd: Positive
    form_sd: Positive
    form_days: Positive
    league_daily_sd: Positive
    league_summer_sd: Positive
    noise_games: Positive


class Forecast(Section):
    tuned_through: Season | None
    margin: Dynamics
    total: Dynamics
    expansion_rating: Points
    win_sharpness: Positive
    overtime_boost: float = Field(ge=0, le=5)


class Adjustment(Section):
    team: Name
    start: date
    end: date
    points: Points
    reason: Name
    known: date | None = None

    def known_by(self, as_of: date | None) -> bool:
        """One entered later must not change an earlier edition, and undated data have no use for any."""
        return as_of is not None and (self.known or self.start) <= as_of

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if self.end < self.start:
            raise ValueError("end is before start")
        return self


class Teams(Section):
    matchup: tuple[Name, Name] | None
    adjustments: list[Adjustment] = Field(max_length=500)
    simulations: int = Field(ge=100, le=200_000)
    backtest_seasons: int = Field(ge=1, le=100)
    outside_forecasts: str | None
    poisson: Poisson
    forecast: Forecast
    published: dict[str, float]
