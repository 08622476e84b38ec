"""What to ask each source for. Each feed yields tasks, so that one bad file does not stop the rest."""

import hashlib
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from pathlib import Path, PurePosixPath

import pyarrow
from pyarrow import compute, parquet

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.ingest.download.client import Client
from pressrow.ingest.download.store import Store
from pressrow.ingest.game_ids import STAGES
from pressrow.ingest.reading import read_raw
from pressrow.league.games import played
from pressrow.league.rules import League, season_label, start_year
from pressrow.settings.sources import Extra, Feeds, Pinned

Task = Callable[[], None]
REVIEW_LINK = re.compile(rb"L2MReport\.html\?gameId=(?:%0d|\s)*(\d{10})", re.IGNORECASE)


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
        self.store.save(name, body)

    def games(self) -> Iterator[Task]:
        for year in self._years(self.feeds.games_from):
            name = f"games/nba_schedule_{year + 1}.csv"
            if not self.store.settled(name, date(year + 1, 7, 1)):
                yield partial(self._season, name, self.feeds.games, year, partial(self._results, year))

    def _results(self, year: int, path: Path) -> int:
        games = self.store.read(path).games
        if not (games.season == season_label(year)).any():
            raise PressrowError(f"it has no games of {season_label(year)}")
        return len(played(games))

    def extra(self, kind: str, feed: Extra) -> Iterator[Task]:
        """A large kind's file for each season. These can lag for months, so they are asked for until November."""
        for year in [*map(start_year, feed.also), *self._years(feed.first)]:
            name = f"{kind}/{PurePosixPath(feed.address.format(end_year=year + 1)).name}"
            if not self.store.settled(name, date(year + 1, 11, 1)):
                yield partial(self._season, name, feed.address, year, partial(self._games_in, kind), feed)

    def _games_in(self, kind: str, path: Path) -> int:
        rows = read_raw([path], self.store.settings, [kind]).tables([kind]).get(kind)
        if rows is None:
            raise PressrowError(f"it holds no {kind.replace('_', ' ')}")
        return len(rows.drop_duplicates(["game_id", "date"]))

    def _season(
        self, name: str, address: str, year: int, size: Callable[[Path], int], feed: Extra | None = None
    ) -> None:
        """A season's file replaces the last only if it has as many games."""
        url = address.format(end_year=year + 1)
        had = 0
        with suppress(PressrowError, FileNotFoundError):
            had = size(self.store.folder / name)
        if body := self._required(url, unless=self._not_begun(year)):
            fewer = f"it has fewer games than the {had} already here"
            body = _trimmed(url, body, feed) if feed and feed.columns else body
            self.store.accept(name, url, body, lambda trial: fewer if size(trial) < had else None)

    def reviews(self) -> Iterator[Task]:
        for year in self._years(self.feeds.reports_from):
            season = season_label(year)
            listing = f"reports/{season}/.listed"
            url = self.feeds.report_list.format(season=season)
            if not self.store.settled(listing, date(year + 1, 7, 1)):
                page = self._required(url, unless=self._not_begun(year))
                if page and b"last two minute" not in page.lower():
                    raise PressrowError(f"{url}: not the list of reports. Try later, or correct the address in params.")
                self.store.save(listing, b"\n".join(sorted(set(REVIEW_LINK.findall(page)))))
            for game_id in (self.store.folder / listing).read_text().split():
                name = f"reports/{season}/{game_id}.json"
                if game_id[:2] == "00" and game_id[2] in STAGES and not self.store.settled(name, self._played_on(name)):
                    yield partial(self._review, name, game_id)

    def _played_on(self, name: Path | str) -> date:
        try:
            return date.fromisoformat(json.loads((self.store.folder / name).read_bytes())["game"][0]["GameDate"][:10])
        except (OSError, ValueError, LookupError, TypeError):
            return self.store.today

    def _review(self, name: str, game_id: str) -> None:
        url = self.feeds.report.format(game_id=game_id)
        if (body := self.client.get(url)) is not None:  # listed but not posted: asked for again next time
            wrong = "it is not this game’s report"
            self.store.accept(
                name,
                url,
                body,
                lambda trial: None if list(self.store.read(trial).reports.game_id) == [game_id] else wrong,
            )

    def crews(self) -> Iterator[Task]:
        """Days on which a game was played or reviewed, as far as the other feeds know."""
        days = set(played(self.store.read(*self.store.folder.glob("games/nba_schedule_*.csv")).games).date.dt.date)
        days |= set(map(self._played_on, self.store.folder.glob("reports/*/*.json")))
        for day in sorted(day for day in days if self.feeds.crews_from <= day < self.store.today):
            name = f"crews/{season_label(self.league.season_of(day))}/{day}.json"
            if not self.store.settled(name, day):
                yield partial(self._crews_of_day, name, day)

    def _crews_of_day(self, name: str, day: date) -> None:
        def fault(trial: Path) -> str | None:
            crews = read_raw([trial], self.store.settings, ["crews"]).tables(["crews"]).get("crews")
            if crews is not None:
                return None if set(crews.date.dt.date) == {day} else "it is for another day"
            # A few days never get their crews. Once that is plain, the ledger carries it.
            recent = (self.store.today - day).days <= self.feeds.revision_days
            return "it lists no crew, though games were played" if recent else None

        url = self.feeds.crews.format(date=day)
        self.store.accept(name, url, self._required(url), fault)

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


def _trimmed(url: str, body: bytes, feed: Extra) -> bytes:
    """Only the columns and rows that are read."""
    try:
        table = parquet.read_table(pyarrow.BufferReader(body), columns=feed.columns)
        for name, wanted in feed.rows.items():
            table = table.filter(compute.equal(compute.utf8_lower(table[name]), wanted.lower()))
    except (pyarrow.ArrowException, OSError, KeyError) as error:
        raise PressrowError(
            f"{url}: not kept: not the Parquet file expected ({str(error).splitlines()[0][:80]})."
        ) from None
    parquet.write_table(table.replace_schema_metadata(), trimmed := io.BytesIO(), compression="zstd")
    return trimmed.getvalue()
