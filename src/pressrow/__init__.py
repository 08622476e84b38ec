"""Reproducible weekly NBA write-ups."""

from importlib import import_module
from typing import Any

_NAMES = {
    "api.referees": ["crew_card", "fit_home_share", "fit_referees", "fit_whistles", "fit_wrong_whistles", "who_gained"],
    "api.teams": ["backtest", "coming_week", "fit_teams", "rate_players", "season_odds"],
    "errors": ["PressrowError"],
    "loading": ["load"],
    "publishing.archive": ["publish"],
    "publishing.building": ["build"],
    "publishing.verifying": ["verify"],
    "settings": ["load_settings"],
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    """On first use, so that the command, and a build with nothing to do, start without pandas."""
    if name not in _MODULES:
        raise AttributeError(f"module 'pressrow' has no attribute {name!r}")
    found = getattr(import_module(f"pressrow.{_MODULES[name]}"), name)
    if not _MODULES[name].startswith("api."):
        return found
    from threadpoolctl import threadpool_limits

    # As in the command and the notebooks: our matrices are small, and one thread always sums in the same order.
    return threadpool_limits.wrap(limits=1)(found)
