"""The data folder, which takes a file only after it has been read without fault."""

import json
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.ingest.loading import read_files
from pressrow.league.dataset import Dataset
from pressrow.settings import Settings


class Store:
    def __init__(self, folder: Path, settings: Settings, today: date) -> None:
        self.folder, self.today = folder, today
        # The feeds have their own column names and dates, whatever params say about the user's files.
        teams = settings.teams.model_copy(update={"outside_forecasts": None})
        self.settings = settings.model_copy(update={"columns": {}, "date_order": None, "teams": teams})
        self.log = folder / ".fetched.json"
        self.fetched: dict[str, str] = json.loads(self.log.read_bytes()) if self.log.exists() else {}
        self.changed = 0

    def settled(self, name: str, day: date) -> bool:
        """Whether this file was fetched so long after `day` that it will not be revised."""
        final = day + timedelta(self.settings.sources.feeds.revision_days)
        return (self.folder / name).exists() and self.fetched.get(name, "") > str(final)

    def read(self, *names: str) -> Dataset:
        return read_files([self.folder / name for name in names], self.settings, cut=False)

    def accept(self, name: str, url: str, body: bytes, fault: Callable[[Dataset], str | None]) -> None:
        """Save `body` unless it cannot be read, or `fault` finds something wrong with what it holds."""
        with tempfile.TemporaryDirectory(prefix="pressrow-") as scratch:
            files.write(trial := Path(scratch, Path(name).name), body)
            try:
                problem = fault(read_files([trial], self.settings, cut=False))
            except PressrowError as error:
                problem = str(error).splitlines()[0].replace(str(trial), "the reply")
        if problem:
            raise PressrowError(f"{url}: not kept: {problem.rstrip('.')}. Try later.")
        self.save(name, body)

    def save(self, name: str, body: bytes) -> None:
        path = self.folder / name
        if not path.exists() or path.read_bytes() != body:
            files.write(path, body)
            self.changed += 1
        self.fetched[name] = str(self.today)
        files.write_json(self.log, self.fetched)
