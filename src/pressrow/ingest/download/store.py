"""The data folder, which takes a file only after it has been read without fault, and loses none of the writer's."""

import json
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from pressrow import files, outputs
from pressrow.errors import PressrowError
from pressrow.ingest.loading import read_files
from pressrow.league.dataset import Dataset
from pressrow.settings import Settings


class Store:
    def __init__(self, folder: Path, settings: Settings, today: date) -> None:
        self.folder = folder
        self.today = today
        # The feeds have their own column names and dates, whatever params say about the user's files.
        teams = settings.teams.model_copy(update={"outside_forecasts": None})
        self.settings = settings.model_copy(update={"columns": {}, "date_order": None, "teams": teams})
        self.log = folder / ".fetched.json"
        self.fetched: dict[str, str] = json.loads(self.log.read_bytes()) if self.log.exists() else {}
        self.changed = 0
        self.notices: list[str] = []

    def settled(self, name: str, day: date) -> bool:
        """Whether this file was fetched so long after `day` that it will not be revised."""
        final = day + timedelta(self.settings.sources.feeds.revision_days)
        return (self.folder / name).exists() and self.fetched.get(name, "") > str(final)

    def read(self, *paths: Path) -> Dataset:
        return read_files(paths, self.settings, cut=False)

    def accept(self, name: str, url: str, body: bytes, fault: Callable[[Path], str | None]) -> None:
        """Save `body` unless `fault`, given it as a file, cannot read it or finds something wrong."""
        trial = self.folder / ".trial" / Path(name).name
        try:
            files.write(trial, body)
            problem = fault(trial)
        except PressrowError as error:
            problem = str(error).splitlines()[0].replace(str(trial), "the reply")
        finally:
            trial.unlink(missing_ok=True)
        if problem:
            raise PressrowError(f"{url}: not kept: {problem.rstrip('.')}. Try later.")
        self.save(name, body)

    def save(self, name: str, body: bytes) -> None:
        path = self.folder / name
        self.changed += not path.exists() or path.read_bytes() != body
        for copy in outputs.write_keeping(self.folder, {name: body}, by="data"):
            self.notices.append(f"{path} may have held changes of yours, and is kept as {copy}.")
        self.fetched[name] = str(self.today)
        files.write_json(self.log, self.fetched)
