"""Bring a data folder up to date."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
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
    notices: list[str]


def update(folder: Path, settings: Settings, *, articles: bool = False, today: date | None = None) -> Outcome:
    """Fetch what is new or may have been revised, or only the two articles' files. What arrives whole is kept."""
    folder = folder.absolute()
    league = known_leagues(settings.folder)["nba"]
    today = today or clock.today(league.timezone)
    with files.locked(folder):
        store = Store(folder, settings, today)
        sources = Sources(Client(settings.sources.feeds), store, settings.sources.feeds, league)
        if articles:
            failures = _run("articles", partial(sources.pinned, settings.sources.articles))
            return Outcome(store.changed, failures, store.notices)
        history = dict(settings.sources.history)
        # A build does without box scores and whistles, so a fault in these is only remarked on.
        extras = {"box_scores": partial(sources.pinned, {"box_scores": history.pop("box_scores", None)})}
        extras |= {
            f"{kind} feed": partial(sources.extra, kind, feed) for kind, feed in settings.sources.extras.items() if feed
        }
        needed: dict[str, Callable[[], Iterator[Task]]] = {
            "history": partial(sources.pinned, history),
            "games": sources.games,
            "reports": sources.reviews,
            "crews": sources.crews,
        }
        failures = [fault for name, feed in needed.items() for fault in _run(name, feed)]
        store.notices += [
            f"Not updated, which stops nothing: {fault}" for name, feed in extras.items() for fault in _run(name, feed)
        ]
        try:
            fed = start_year(settings.sources.feeds.games_from) <= league.season_of(today)
            data = read_files([folder], settings, today if fed else None)
            advice = "The feed may have stopped: try later, or add the results in a file of your own."
            require_complete(data.games, data.league, data.as_of, advice)
        except PressrowError as error:
            return Outcome(store.changed, [*failures, f"games: {error}"], store.notices)
        if late := (gaps.missing_reviews(data).season == data.games.season.max()).sum():
            store.notices.append(f"Close games of this season that have no report yet: {late}.")
        return Outcome(store.changed, failures, store.notices)


def _run(name: str, feed: Callable[[], Iterator[Task]]) -> list[str]:
    """Run a feed's tasks, and return what went wrong."""
    tasks = []
    faults = []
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
