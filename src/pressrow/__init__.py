"""Reproducible weekly NBA write-ups."""

# Lazy, so that the command, and a build with nothing to do, start without pandas.
lazy from pressrow.api.referees import (
    crew_card,
    fit_home_share,
    fit_referees,
    fit_whistles,
    fit_wrong_whistles,
    who_gained,
)
lazy from pressrow.api.teams import (
    backtest,
    coming_week,
    fit_teams,
    players_of_the_week,
    rate_players,
    season_odds,
)
lazy from pressrow.archive.publication import publish
lazy from pressrow.archive.verification import verify
lazy from pressrow.editions.edition import build, build_feature
lazy from pressrow.errors import PressrowError
lazy from pressrow.loading import load
lazy from pressrow.settings import load_settings

__all__ = [
    "PressrowError",
    "backtest",
    "build",
    "build_feature",
    "coming_week",
    "crew_card",
    "fit_home_share",
    "fit_referees",
    "fit_teams",
    "fit_whistles",
    "fit_wrong_whistles",
    "load",
    "load_settings",
    "players_of_the_week",
    "publish",
    "rate_players",
    "season_odds",
    "verify",
    "who_gained",
]
