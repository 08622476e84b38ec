"""The data folder, which takes a file only after it has been read without fault, and loses none of the writer's."""

import json
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from pressrow import clock, files, outputs
from pressrow.errors import PressrowError
from pressrow.ingest.download.client import Client
from pressrow.ingest.pipeline import read_files
from pressrow.league.dataset import Dataset
from pressrow.league.rules import known_leagues
from pressrow.settings import Settings

Check = Callable[[Path], None]
Trim = Callable[[bytes], bytes]


class Store:
    def __init__(self, folder: Path, settings: Settings, today: date | None) -> None:
        self.folder = folder
        self.league = known_leagues(settings.folder)["nba"]
        self.today = today or clock.today(self.league.timezone.key)
        self.feeds = settings.sources.feeds
        self.client = Client(self.feeds)
        # The feeds have their own column names and dates, whatever params say about the user's files.
        teams = settings.teams.model_copy(update={"outside_forecasts": None})
        self.settings = settings.model_copy(
            update={"columns": {}, "date_order": None, "teams": teams}
        )
        self.log = folder / ".fetched.json"
        self.fetched: dict[str, str] = (
            json.loads(self.log.read_bytes()) if self.log.exists() else {}
        )
        self.changed = 0  # files
        self.data: Dataset | None = None  # the whole folder, once it is up to date
        self.failures: list[str] = []
        self.notices: list[str] = []

    def settled(self, name: str, day: date) -> bool:
        """Whether this file was fetched so long after `day` that it will not be revised."""
        final = day + timedelta(self.feeds.revision_days)
        return (self.folder / name).exists() and self.fetched.get(name, "") > str(final)

    def read(self, *paths: Path) -> Dataset:
        return read_files(paths, self.settings, cut=False)

    def fetch(
        self,
        name: str,
        url: str,
        check: Check,
        *,
        optional: bool = False,
        trim: Trim = bytes,
        patient: bool = True,
    ) -> None:
        """Save the reply, unless `check`, given it as a file, raises an error."""
        client = self.client if patient else Client(self.feeds, patient=False)
        if (body := client.get(url, optional=optional)) is None:
            return
        trial = self.folder / ".trial" / Path(name).name
        try:
            body = trim(body)
            files.write(trial, body)
            check(trial)
        except PressrowError as error:
            problem = str(error).splitlines()[0].replace(str(trial), "the reply")
            raise PressrowError(f"{url}: not kept: {problem.rstrip('.')}. Try later.") from None
        finally:
            trial.unlink(missing_ok=True)
        self.save(name, body)

    def save(self, name: str, body: bytes) -> None:
        path = self.folder / name
        self.changed += not path.exists() or path.read_bytes() != body
        for copy in outputs.write_keeping(self.folder, {name: body}, by="data"):
            self.notices.append(f"{path} may have held changes of yours, and is kept as {copy}.")
        self.fetched[name] = str(self.today)
        files.write_json(self.log, self.fetched)
