"""What to ask each source for. Each feed yields tasks, so that one bad file does not stop the rest."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow
from pyarrow import compute, parquet

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.ingest.download.store import Store
from pressrow.ingest.game_ids import STAGES
from pressrow.ingest.raw_tables import read_raw
from pressrow.league.games import played
from pressrow.league.rules import season_label, start_year
from pressrow.settings.sources import Extra, Pinned

Tasks = Iterator[Callable[[], None]]
MOVES_KEPT = 0.99
REVIEW_LINK = re.compile(rb"L2MReport\.html\?gameId=(?:%0d|\s)*(\d{10})", re.IGNORECASE)


def pinned(store: Store, groups: Iterable[Pinned | None]) -> Tasks:
    def check(sha256: str, reply: Path) -> None:
        if files.file_digest(reply) != sha256:
            raise PressrowError("its SHA-256 is not the one in params")

    for group in filter(None, groups):
        for path, sha256 in group.files.items():
            name = f"{group.into}/{Path(path).name}"
            if (
                not (store.folder / name).exists()
                or files.file_digest(store.folder / name) != sha256
            ):
                yield partial(store.fetch, name, group.base + path, partial(check, sha256))


def seasons(store: Store, kind: str, feed: Extra) -> Tasks:
    """A file for each season. These can lag for months, so they are asked for until November."""

    def check(year: int, last: Path, reply: Path) -> None:
        found = store.read(reply).ledger.loc[lambda ledger: ledger.kind == kind]
        if found.empty or (kind == "games" and season_label(year) not in set(found.season)):
            raise PressrowError(f"it has no {kind.replace('_', ' ')} of {season_label(year)}")
        had = 0
        with suppress(PressrowError):  # there is none yet, or the writer has spoilt it
            had = _games_in(store.read(last).ledger)
        if _games_in(found) < had:
            raise PressrowError(f"it has fewer games than the {had} already here")

    for year in [*map(start_year, feed.also), *_years(store, feed.first)]:
        url = feed.address.format(end_year=year + 1)
        name = (
            f"games/nba_schedule_{year + 1}.csv" if kind == "games" else f"{kind}/{Path(url).name}"
        )
        if not store.settled(name, date(year + 1, 11, 1)):
            trim = partial(_trimmed, feed) if feed.columns else bytes
            whole = partial(check, year, store.folder / name)
            yield partial(
                store.fetch, name, url, whole, optional=_not_begun(store, year), trim=trim
            )


def reviews(store: Store) -> Tasks:
    def check(game_id: str, reply: Path) -> None:
        if list(store.read(reply).reports.game_id) != [game_id]:
            raise PressrowError("it is not this game’s report")

    for year in _years(store, store.feeds.reports_from):
        season = season_label(year)
        listing = f"reports/{season}/.listed"
        url = store.feeds.report_list.format(season=season)
        if not store.settled(listing, date(year + 1, 7, 1)):
            _list_reviews(store, year, listing, url)
        for game_id in (store.folder / listing).read_text().split():
            name = f"reports/{season}/{game_id}.json"
            if (
                game_id[:2] == "00"
                and game_id[2] in STAGES
                and not store.settled(name, _played_on(store, name))
            ):
                # One that is listed but not posted is asked for again next time.
                url = store.feeds.report.format(game_id=game_id)
                yield partial(store.fetch, name, url, partial(check, game_id), optional=True)


def _list_reviews(store: Store, year: int, listing: str, url: str) -> None:
    """The saved list only grows. An error page may well hold the words of the real one, but not its links."""
    page = store.client.get(url, optional=_not_begun(store, year))
    linked = {found for found in REVIEW_LINK.findall(page or b"") if int(found[3:5]) == year % 100}
    saved = (
        set((store.folder / listing).read_bytes().split())
        if (store.folder / listing).exists()
        else set()
    )
    nothing_yet = (
        _not_begun(store, year)
        and not saved
        and (page is None or b"last two minute" in page.lower())
    )
    if not linked and not nothing_yet:
        raise PressrowError(
            f"{url}: not the list of reports. Try later, or correct the address in params."
        )
    if saved - linked:
        store.notices.append(
            f"{url} no longer lists {len(saved - linked)} of its reports. They are kept."
        )
    store.save(listing, b"\n".join(sorted(saved | linked)))


def crews(store: Store) -> Tasks:
    """Days on which a game was played or reviewed, as far as the other feeds know."""

    def check(day: date, reply: Path) -> None:
        listed = read_raw([reply], store.settings).get("crews")
        if listed is not None and set(listed.date.dt.date) != {day}:
            raise PressrowError("it is for another day")
        # A few days never get their crews. Once that is plain, the ledger carries it.
        if listed is None and (store.today - day).days <= store.feeds.revision_days:
            raise PressrowError("it lists no crew, though games were played")

    days = set(
        played(store.read(*store.folder.glob("games/nba_schedule_*.csv")).games).date.dt.date
    )
    days |= {_played_on(store, path) for path in store.folder.glob("reports/*/*.json")}
    for day in sorted(day for day in days if store.feeds.crews_from <= day < store.today):
        name = f"crews/{season_label(store.league.season_of(day))}/{day}.json"
        if not store.settled(name, day):
            yield partial(
                store.fetch, name, store.feeds.crews.format(date=day), partial(check, day)
            )


def moves(store: Store) -> Tasks:
    """One file with every move. Its host may leave a script waiting, so it is asked once, and briefly."""
    name = "moves/NBA_Player_Movement.json"

    def check(reply: Path) -> None:
        had = 0
        with suppress(PressrowError):
            had = len(store.read(store.folder / name).moves)
        # The league corrects a few rows now and then.
        if len(store.read(reply).moves) <= MOVES_KEPT * had:
            raise PressrowError(
                f"it has fewer moves than the {had} already here" if had else "it has no moves"
            )

    if store.feeds.moves:
        yield partial(store.fetch, name, store.feeds.moves, check, patient=False)


def _games_in(ledger: pd.DataFrame) -> int:
    """Results or, in a file that is read with none beside it, the games that it is about."""
    return ledger[ledger.note.isin(["read", "no_game"])]["count"].sum()


def _played_on(store: Store, review: Path | str) -> date:
    try:
        return date.fromisoformat(
            json.loads((store.folder / review).read_bytes())["game"][0]["GameDate"][:10]
        )
    except OSError, ValueError, LookupError, TypeError:
        return store.today


def _years(store: Store, first: str) -> range:
    return range(start_year(first), store.league.season_of(store.today) + 1)


def _not_begun(store: Store, year: int) -> bool:
    """A season's schedule and list of reports may not exist until its first week is over."""
    return store.today < (store.league.calendar(year).opens or date(year, 10, 25)) + timedelta(7)


def _trimmed(feed: Extra, body: bytes) -> bytes:
    """Only the columns and rows that are read."""
    try:
        table = parquet.read_table(pyarrow.BufferReader(body), columns=feed.columns)
        for name, wanted in feed.rows.items():
            values = [value.lower() for value in ([wanted] if isinstance(wanted, str) else wanted)]
            table = table.filter(
                compute.is_in(compute.utf8_lower(table[name]), pyarrow.array(values))
            )
    except (pyarrow.ArrowException, OSError, KeyError) as error:
        raise PressrowError(
            f"not the Parquet file expected ({str(error).splitlines()[0][:80]})"
        ) from None
    parquet.write_table(
        table.replace_schema_metadata(), trimmed := io.BytesIO(), compression="zstd"
    )
    return trimmed.getvalue()
