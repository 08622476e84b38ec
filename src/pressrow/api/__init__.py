"""The Python interface. Given the same data and params, it returns the numbers that the reports print."""

from pressrow.api.referees import crew_card, fit_home_share, fit_referees, fit_whistles, fit_wrong_whistles, who_gained
from pressrow.api.teams import backtest, coming_week, fit_teams, rate_players, season_odds
from pressrow.errors import PressrowError
from pressrow.ingest.loading import load
from pressrow.publishing.archive import publish
from pressrow.publishing.building import build
from pressrow.publishing.verifying import verify
from pressrow.settings import load_settings
