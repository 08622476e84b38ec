"""Use a report's own Python, such as its charts, outside its notebook."""

import runpy
from types import SimpleNamespace

from pressrow import overlay
from pressrow.page import theme
from pressrow.page.brand import read_brand
from pressrow.settings import Settings


def report_module(name: str, settings: Settings) -> SimpleNamespace:
    """What `reports/<name>` defines, as in "teams/charts.py". The writer's copy wins, and charts get their brand."""
    brand = read_brand(settings.folder)
    theme.use(brand.look, brand.font_files)
    return SimpleNamespace(**runpy.run_path(str(overlay.by_name(settings.folder, "reports", name)[name])))
