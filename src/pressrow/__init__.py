"""Reproducible weekly NBA write-ups. The names in `pressrow.api` can be imported from here."""

from importlib import import_module
from typing import Any

__all__ = [
    "PressrowError",
    "backtest",
    "build",
    "coming_week",
    "crew_card",
    "fit_home_share",
    "fit_referees",
    "fit_teams",
    "fit_whistles",
    "fit_wrong_whistles",
    "load",
    "load_settings",
    "publish",
    "rate_players",
    "season_odds",
    "verify",
    "who_gained",
]


def __getattr__(name: str) -> Any:
    """On first use, so that the command starts without pandas."""
    if name not in __all__:
        raise AttributeError(f"module 'pressrow' has no attribute {name!r}")
    return getattr(import_module("pressrow.api"), name)
