"""Bring a data folder up to date."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from rich.console import Console
from rich.progress import track

from pressrow import clock, files
from pressrow.errors import PressrowError
from pressrow.ingest.download.client import Client, FeedDownError
from pressrow.ingest.download.feeds import Sources, Task
from pressrow.ingest.download.store import Store
from pressrow.ingest.loading import read_files
from pressrow.league import gaps
from pressrow.league.completeness import require_complete
from pressrow.league.rules import known_leagues, start_year
from pressrow.settings import Settings

MOST_FAULTS = 5  # in one feed, before it is given up for this run


@dataclass(frozen=True)
class Outcome:
    changed: int  # files
    failures: list[str]
    notice: str = ""


def update(folder: Path, settings: Settings, *, articles: bool = False, today: date | None = None) -> Outcome:
    """Fetch what is new or may have been revised, or only the two articles' files. What arrives whole is kept."""
    folder = folder.absolute()
    league = known_leagues(settings.folder)["nba"]
    today = today or clock.today(league.timezone)
    with files.locked(folder):
        store = Store(folder, settings, today)
        sources = Sources(Client(settings.sources.feeds), store, settings.sources.feeds, league)
        if articles:
            failures = _run("articles", lambda: sources.pinned(settings.sources.articles))
            return Outcome(store.changed, failures)
        feeds = {
            "history": lambda: sources.pinned(settings.sources.history),
            "games": sources.games,
            "reports": sources.reports,
            "crews": sources.crews,
        }
        failures = [failure for name, feed in feeds.items() for failure in _run(name, feed)]
        try:
            fed = start_year(settings.sources.feeds.games_from) <= league.season_of(today)
            data = read_files([folder], settings, today if fed else None)
            require_complete(
                data.games,
                data.league,
                data.as_of,
                "The feed may have stopped: try later, or add the results in a file of your own.",
            )
        except PressrowError as error:
            return Outcome(store.changed, [*failures, f"games: {error}"])
        return Outcome(store.changed, failures, gaps.missing_reports_notice(data))


def _run(name: str, feed: Callable[[], Iterator[Task]]) -> list[str]:
    """Run a feed's tasks, and return what went wrong."""
    tasks, faults = [], []
    try:
        for task in feed():
            tasks.append(task)
    except PressrowError as error:
        faults.append(error)
    for task in track(tasks, f"{name}: {len(tasks)} to fetch", console=Console(stderr=True), disable=not tasks):
        try:
            task()
        except PressrowError as error:
            faults.append(error)
            if isinstance(error, FeedDownError) or len(faults) >= MOST_FAULTS:
                break
    return [f"{name}: {fault}" for fault in faults]
