"""Bring a data folder up to date."""

from datetime import date
from pathlib import Path

from rich.console import Console
from rich.progress import track

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.ingest.download import feeds
from pressrow.ingest.download.client import FeedDownError
from pressrow.ingest.download.store import Store
from pressrow.ingest.finding import FAILED
from pressrow.ingest.pipeline import read_files
from pressrow.league.completeness import require_complete
from pressrow.league.rules import start_year
from pressrow.settings import Settings
from pressrow.settings.sources import Extra

MOST_FAULTS = 5  # in one feed, before it is given up for this run


def update(
    folder: Path, settings: Settings, *, articles: bool = False, today: date | None = None
) -> Store:
    """Fetch what is new or may have been revised, or only the two articles' files. What arrives whole is kept."""
    folder = folder.absolute()
    with files.locked(folder):
        store = Store(folder, settings, today)
        if articles:
            store.failures += _run(
                "articles", feeds.pinned(store, settings.sources.articles.values())
            )
            return store
        history = dict(settings.sources.history)
        box_scores = history.pop("box_scores", None)
        store.failures += _run("history", feeds.pinned(store, history.values()))
        results = Extra(address=store.feeds.games, first=store.feeds.games_from)
        store.failures += _run("games", feeds.seasons(store, "games", results))
        store.failures += _run("reports", feeds.reviews(store))
        store.failures += _run("crews", feeds.crews(store))
        # A build does without box scores, whistles, injuries and moves, so a fault in these is only remarked on.
        faults = _run("box_scores", feeds.pinned(store, [box_scores]))
        for kind, feed in settings.sources.extras.items():
            faults += _run(f"{kind} feed", feeds.seasons(store, kind, feed)) if feed else []
        faults += _run("moves feed", feeds.moves(store))
        store.notices += [f"Not updated, which stops nothing: {fault}" for fault in faults]
        try:
            fed = start_year(store.feeds.games_from) <= store.league.season_of(store.today)
            store.data = data = read_files([folder], settings, store.today if fed else None)
            advice = (
                "The feed may have stopped: try later, or add the results in a file of your own."
            )
            require_complete(data.games, data.league, data.as_of, advice)
        except PressrowError as error:
            store.failures.append(f"games: {error}")
        failed = sorted({fault.partition(":")[0] for fault in [*store.failures, *faults]})
        if failed:
            files.write_json(folder / FAILED, failed)
        else:
            (folder / FAILED).unlink(missing_ok=True)
        return store


def _run(name: str, feed: feeds.Tasks) -> list[str]:
    """Run a feed's tasks, and return what went wrong."""
    tasks = []
    faults = []
    try:
        for task in feed:
            tasks.append(task)
    except PressrowError as error:
        faults.append(error)
    for task in track(
        tasks, f"{name}: {len(tasks)} to fetch", console=Console(stderr=True), disable=not tasks
    ):
        try:
            task()
        except PressrowError as error:
            faults.append(error)
            if isinstance(error, FeedDownError) or len(faults) >= MOST_FAULTS:
                break
    return [f"{name}: {fault}" for fault in faults]
