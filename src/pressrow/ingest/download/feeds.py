"""What to ask each source for. Each feed yields tasks, so that one bad file does not stop the rest."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from pathlib import PurePosixPath

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.ingest.download.client import Client
from pressrow.ingest.download.store import Store
from pressrow.ingest.game_ids import STAGES
from pressrow.league.dataset import Dataset
from pressrow.league.games import played
from pressrow.league.rules import League, season_label, start_year
from pressrow.settings.sources import Feeds, Pinned

Task = Callable[[], None]
REPORT_LINK = re.compile(rb"L2MReport\.html\?gameId=(?:%0d|\s)*(\d{10})", re.IGNORECASE)


@dataclass(frozen=True)
class Sources:
    client: Client
    store: Store
    feeds: Feeds
    league: League

    def pinned(self, groups: dict[str, Pinned | None]) -> Iterator[Task]:
        for group in filter(None, groups.values()):
            for path, sha256 in group.files.items():
                name = f"{group.into}/{PurePosixPath(path).name}"
                if not (self.store.folder / name).exists() or files.file_digest(self.store.folder / name) != sha256:
                    yield partial(self._pinned_file, name, group.base + path, sha256)

    def _pinned_file(self, name: str, url: str, sha256: str) -> None:
        body = self._required(url)
        if hashlib.sha256(body).hexdigest() != sha256:
            raise PressrowError(f"{url}: not kept: its SHA-256 is not the one in params. Try later.")
        if (path := self.store.folder / name).exists():  # damaged, or edited by the user, who may want it back
            files.write(
                self.store.folder / ".replaced" / f"{files.file_digest(path)[:8]}-{path.name}", path.read_bytes()
            )
        self.store.save(name, body)

    def games(self) -> Iterator[Task]:
        for year in self._years(self.feeds.games_from):
            if not self.store.settled(_games_file(year), _season_end(year)):
                yield partial(self._season_of_games, year)

    def _season_of_games(self, year: int) -> None:
        name, url = _games_file(year), self.feeds.games.format(end_year=year + 1)
        had = len(played(self.store.read(name).games)) if (self.store.folder / name).exists() else 0

        def fault(data: Dataset) -> str | None:
            if not (data.games.season == season_label(year)).any():
                return f"it has no games of {season_label(year)}"
            return f"it has fewer results than the {had} already here" if len(played(data.games)) < had else None

        if body := self._required(url, unless=self._not_begun(year)):
            self.store.accept(name, url, body, fault)

    def reports(self) -> Iterator[Task]:
        for year in self._years(self.feeds.reports_from):
            season = season_label(year)
            listing, url = f"reports/{season}/.listed", self.feeds.report_list.format(season=season)
            if not self.store.settled(listing, _season_end(year)):
                page = self._required(url, unless=self._not_begun(year))
                if page and b"last two minute" not in page.lower():
                    raise PressrowError(f"{url}: not the list of reports. Try later, or correct the address in params.")
                self.store.save(listing, b"\n".join(sorted(set(REPORT_LINK.findall(page)))))
            for game_id in (self.store.folder / listing).read_text().split():
                name = f"reports/{season}/{game_id}.json"
                if game_id[:2] == "00" and game_id[2] in STAGES and not self.store.settled(name, self._played_on(name)):
                    yield partial(self._report, name, game_id)

    def _played_on(self, name: str) -> date:
        try:
            return date.fromisoformat(json.loads((self.store.folder / name).read_bytes())["game"][0]["GameDate"][:10])
        except (OSError, ValueError, LookupError, TypeError):
            return self.store.today

    def _report(self, name: str, game_id: str) -> None:
        url = self.feeds.report.format(game_id=game_id)
        if (body := self.client.get(url)) is not None:  # listed but not posted: asked for again next time
            self.store.accept(
                name,
                url,
                body,
                lambda data: None if list(data.reports.game_id) == [game_id] else "it is not this game’s report",
            )

    def crews(self) -> Iterator[Task]:
        """Days on which a game was played or reviewed, as far as the other feeds know."""
        names = [
            _games_file(year)
            for year in self._years(self.feeds.games_from)
            if (self.store.folder / _games_file(year)).exists()
        ]
        days = set(played(self.store.read(*names).games).date.dt.date)
        days |= {
            self._played_on(str(path.relative_to(self.store.folder)))
            for path in self.store.folder.glob("reports/*/*.json")
        }
        for day in sorted(day for day in days if self.feeds.crews_from <= day < self.store.today):
            name = f"crews/{season_label(self.league.season_of(day))}/{day}.json"
            if not self.store.settled(name, day):
                yield partial(self._crews_of_day, name, day)

    def _crews_of_day(self, name: str, day: date) -> None:
        url = self.feeds.crews.format(date=day)
        body = self._required(url)

        def fault(data: Dataset) -> str | None:
            if not (data.ledger.kind == "crews").any():
                # A few days never get their crews. Once that is plain, the ledger carries it.
                recent = (self.store.today - day).days <= self.feeds.revision_days
                return "it lists no crew, though games were played" if recent else None
            asked = {f"{day:%m/%d/%Y}"}
            return (
                None
                if {row["game_date"] for row in json.loads(body)["nba"]["Table"]["rows"]} == asked
                else "it is for another day"
            )

        self.store.accept(name, url, body, fault)

    def _required(self, url: str, *, unless: bool = False) -> bytes:
        body = self.client.get(url)
        if not body and not unless:
            raise PressrowError(f"{url}: not found. Correct the address in params, if it has moved.")
        return body or b""

    def _years(self, first: str) -> range:
        return range(start_year(first), self.league.season_of(self.store.today) + 1)

    def _not_begun(self, year: int) -> bool:
        """A season's schedule and list of reports may not exist until its first week is over."""
        return self.store.today < (self.league.calendar(year).opens or date(year, 10, 25)) + timedelta(7)


def _games_file(year: int) -> str:
    return f"games/nba_schedule_{year + 1}.csv"


def _season_end(year: int) -> date:
    return date(year + 1, 7, 1)
