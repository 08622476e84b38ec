"""The shape of params/teams.yml and params/forecast.yml."""

from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from pressrow.settings.section import Name, Points, Positive, Sampler, Season, Section, Share

Day = date  # for a section that has a field named `date`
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
    role_ahead: Points
    crowded: Points
    out_soon: Points
    night_off: Points
    out_role: Points
    out_role_ahead: Points
    rested: Points
    joined: Points
    new_season_unsigned: Points
    new_season_signed: Points
    new_season_role: Points
    year_away: Points
    first_game_due: Points
    tonight_out: Points
    tonight_doubtful: Points
    tonight_questionable: Points
    tonight_probable: Points
    tonight_available: Points
    tonight_listed_role: Points
    tonight_listed_missed: Points
    tonight_unlisted: Points
    tonight_unlisted_role: Points
    tonight_unlisted_missed: Points
    tonight_unlisted_absence_rate: Points
    questionable_soon: Points
    listed_missed: Points
    out_unlisted: Points
    out_not_ruled_out: Points
    cause_light: Points
    cause_slight: Points
    cause_long: Points
    cause_season: Points
    cause_brief: Points
    cause_away: Points
    cause_minors: Points


class SeasonDoubt(Section):
    """What the filter does not hold of a team's season. params/forecast.yml explains each."""

    players_sd: Positive
    summer_sd: Positive
    summer_games: Positive
    moves_sd: Positive
    daily_sd: Positive
    record_weight: float = Field(ge=0, le=1)
    rating_weight: float = Field(ge=0, le=1)


class Players(Section):
    memory: Memory
    season: SeasonDoubt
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
    late_caution: float = Field(ge=0, le=0.9)
    overtime_boost: float = Field(ge=0, le=5)
    players: Players


def _known_by(known: date, as_of: date | None) -> bool:
    """An entry made later must not change an earlier edition, and undated data have no use for any."""
    return as_of is not None and known <= as_of


class Entry(Section):
    """The writer's word on some days, both ends included."""

    start: date
    end: date
    reason: Name
    known: date | None = None

    def known_by(self, as_of: date | None) -> bool:
        return _known_by(self.known or self.start, as_of)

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


class Move(Section):
    player: Name
    to: Name | None  # None for no team
    date: Day
    reason: Name | None = None
    known: Day | None = None
    team: Name | None = None  # the one that he leaves, needed only to tell namesakes apart

    @property
    def start(self) -> Day:
        return self.date

    def known_by(self, as_of: Day | None) -> bool:
        return _known_by(self.known or self.date, as_of)


class Teams(Section):
    matchup: tuple[Name, Name] | None
    adjustments: list[Adjustment] = Field(max_length=500)
    absences: list[Absence] = Field(max_length=500)
    moves: list[Move] = Field(max_length=500)
    simulations: int = Field(ge=100, le=200_000)
    backtest_seasons: int = Field(ge=1, le=100)
    outside_forecasts: str | None
    poisson: Poisson
    forecast: Forecast
    published: dict[str, float]
