"""Use the Python in reports/, such as a report's charts, outside a notebook."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb
from types import SimpleNamespace
from typing import Any, Literal

from pressrow import files, overlay
from pressrow.errors import PressrowError
from pressrow.settings import Settings
from pressrow.settings.roles import read_roles
from pressrow.stored.renames import renamed
lazy from pressrow.page import theme
lazy from pressrow.page.brand import read_brand


def run_module(path: Path) -> dict[str, Any]:
    """What it defines. A fault in it is the writer's to mend, so it is told by its line."""
    names: dict[str, Any] = {"__name__": __name__, "__file__": str(path)}
    with located(path):
        exec(compile(renamed(files.read_text(path)), path, "exec"), names)
    return names


@contextmanager
def located(path: Path) -> Iterator[None]:
    try:
        yield
    except PressrowError:
        raise
    except Exception as error:
        lines = [
            frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        raise PressrowError(
            f"{path}, line {line}: {type(error).__name__}: {error}.\nCorrect it."
        ) from None


def report_module(name: str, settings: Settings) -> SimpleNamespace:
    """What `reports/<name>` defines. The writer's copy wins, and charts get their brand."""
    brand = read_brand(settings.folder)
    theme.use(brand.look, brand.font_files)
    return SimpleNamespace(**run_module(overlay.by_name(settings.folder, "reports", name)[name]))


def charts(role: Literal["forecasts", "officials"], settings: Settings) -> SimpleNamespace:
    return report_module(f"{getattr(read_roles(settings.folder), role)}/charts.py", settings)
