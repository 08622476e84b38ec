"""The shape of params/teams.yml and params/forecast.yml."""

from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from pressrow.settings.section import Name, Points, Positive, Sampler, Season, Section, Share

Trait = Literal[
    "points", "rebounds", "assists", "steals", "blocks", "turnovers", "shots", "threes", "threes_made",
    "free_throws_made", "plus_minus", "opponent_three_luck", "opponent_assists", "opponent_rebounds",
    "newness", "absence_rate", "role_trend",
]  # fmt: skip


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


class PlayerDynamics(Dynamics):
    weight_sd: Positive
    weight_summer_sd: Positive
    weights: dict[Trait, Points]


class Memory(Section):
    games: Positive
    carry_over: Share
    prior_games: Positive


class Availability(Section):
    """Log odds that a player plays. `teams.lineups.signs` says what each one multiplies."""

    base: Points
    role: Points
    absence_rate: Points
    playoff_role: Points
    ahead: Points
    out: Points
    missed: Points
    out_ahead: Points
    missed_ahead: Points
    new_season: Points
    not_seen_this_season: Points


class Players(Section):
    memory: Memory
    availability: Availability
    margin: PlayerDynamics
    pace: PlayerDynamics
    total: PlayerDynamics
    points_per_possession: float = Field(gt=0, le=5)
    win_sharpness: Positive
    unexplained_sd: Positive
    newcomer_sd: Positive


class Forecast(Section):
    tuned_on: str
    tuned_through: Season | None
    margin: Dynamics
    total: Dynamics
    expansion_rating: Points
    win_sharpness: Positive
    overtime_boost: float = Field(ge=0, le=5)
    players: Players


class Entry(Section):
    """The writer's word on some days, both ends included."""

    start: date
    end: date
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


class Adjustment(Entry):
    team: Name
    points: Points
    on_top: bool = False  # of the absences that the model sees


class Absence(Entry):
    player: Name
    team: Name | None = None  # needed only to tell namesakes apart


class Teams(Section):
    matchup: tuple[Name, Name] | None
    adjustments: list[Adjustment] = Field(max_length=500)
    absences: list[Absence] = Field(max_length=500)
    simulations: int = Field(ge=100, le=200_000)
    backtest_seasons: int = Field(ge=1, le=100)
    outside_forecasts: str | None
    poisson: Poisson
    forecast: Forecast
    published: dict[str, float]
