"""From paths to raw tables. Each file is read by itself, whatever its league, and is cached until it changes."""

import pkgutil
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

import pandas as pd

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.ingest import formats
from pressrow.ingest.cache import remembered
from pressrow.ingest.dates import read_dates
from pressrow.ingest.finding import copies_among, find_files
from pressrow.ingest.layouts import HeaderFinder, Layout, NothingToReadError, known_layouts
from pressrow.league.kinds import LARGE
from pressrow.league.rules import fold
from pressrow.settings import Settings

Parts = dict[str, pd.DataFrame]  # what a reader returns: raw tables by name, whose rows keep their `file` and `line`


@dataclass(frozen=True)
class Sheet:
    """What a reader is given. `rows` has the layout's columns that the file has, under our names, still unparsed."""

    rows: pd.DataFrame
    layout: Layout
    date_order: str | None = None
    label: str = ""  # the names of the file and of its column of dates, which may give a time zone

    def dated(self, rows: pd.DataFrame, *, required: bool = False) -> pd.DataFrame:
        """`file`, `line`, `date` and `utc` for these rows: the start of a raw table."""
        dates = read_dates(rows, self.date_order, self.layout, self.label, required=required)
        return rows[["file", "line"]].assign(**dates)

    def meanings(self, of: str, fault: str | None = None) -> Callable[[str], str | None]:
        """Reads a cell, whatever its case and punctuation, by params/layouts/words.yml."""
        return lambda cell: self.layout.meaning(of, fold(cell.removesuffix(".0")), fault)


Opened = tuple[list[Sheet], dict[str, str]]  # and the files passed over


@dataclass
class Raw:
    """What the files hold. Their rows stay in the cache until they are asked for."""

    credits: dict[str, str] = field(default_factory=dict)  # by file
    passed_over: dict[str, str] = field(default_factory=dict)  # the ledger's code, by file
    sources: list[tuple[str, str, Callable[[], list[Parts]]]] = field(default_factory=list)  # kind, key, loader

    def tables(self, kinds: Collection[str]) -> Parts:
        alike = defaultdict(list)
        for parts in (parts for kind, _, load in self.sources if kind in kinds for parts in load()):
            for name, table in parts.items():
                large = {"file": pd.CategoricalDtype(list(self.credits))} if name in LARGE else {}
                alike[name].append(table.astype(large))
        return {name: pd.concat(tables, ignore_index=True) for name, tables in alike.items()}


def read_raw(paths: Sequence[Path], settings: Settings, kinds: Collection[str]) -> Raw:
    """The files whose layouts are of these kinds. Outside forecasts are read only when they alone are asked for."""
    layouts = [one for one in known_layouts(settings) if one.kind == "outside" or list(kinds) != ["outside"]]
    rules = files.digest([one.model_dump_json() for one in layouts], settings.columns, settings.date_order)
    found = find_files(paths)
    raw = Raw(passed_over=dict.fromkeys(map(str, copies_among(found)), "copy"))
    batches = defaultdict(list)  # a season of the league's JSON is hundreds of small files, and is read as one
    for path in found:
        if _suffix(path) not in [*formats.READERS, ".json"] and path not in paths:
            raw.passed_over[str(path)] = "unknown_format"
        elif str(path) not in raw.passed_over:
            batches[path.with_name("*.json") if _suffix(path) == ".json" else path].append(path)
    collectors = settings.sources.collectors()
    for name, batch in batches.items():
        key = files.digest(rules, [(path, path in paths, _digest(path)) for path in batch])
        opened = cache(partial(_opened, batch, paths, settings, layouts))
        held, credits, passed_over = remembered(name.absolute(), key, partial(_summary, opened))
        for file, credit in credits.items():
            collector = collectors.get(Path(file).name)
            raw.credits[file] = f"{credit}, by way of {collector}" if credit and collector else credit
        raw.passed_over |= passed_over
        for kind in sorted(held.intersection(kinds)):
            load = partial(remembered, (name.absolute(), kind), key, partial(_read, opened, kind))
            raw.sources.append((kind, key, load))
            if opened.cache_info().currsize:  # now, so that only one file's cells are held at a time
                load()
        opened.cache_clear()
    return raw


def read_one(path: Path, settings: Settings, kind: str) -> pd.DataFrame | None:
    """One file's raw table of this kind, if it has one."""
    return read_raw([path], settings, [kind]).tables([kind]).get(kind)


def _suffix(path: Path) -> str:
    return "".join(path.suffixes[-2 if path.suffix.lower() == ".gz" else -1 :]).lower()


def _digest(path: Path) -> str:
    return files.file_digest(path) if path.stat().st_size <= formats.MAX_BYTES else "too large to read"


def _summary(opened: Callable[[], Opened]) -> tuple[set[str], dict[str, str], dict[str, str]]:
    sheets, passed_over = opened()
    credits = {file: sheet.layout.credit or "" for sheet in sheets for file in sheet.rows.file.unique()}
    return {sheet.layout.kind for sheet in sheets}, credits, passed_over


def _read(opened: Callable[[], Opened], kind: str) -> list[Parts]:
    found = []
    for sheet in (sheet for sheet in opened()[0] if sheet.layout.kind == kind):
        try:
            reader = pkgutil.resolve_name(f"pressrow.ingest.kinds.{sheet.layout.reader}")
        except (ImportError, AttributeError, ValueError):
            raise PressrowError(f'params/layouts: there is no reader "{sheet.layout.reader}".\nLeave it out.') from None
        # In a large kind `file` is a category, or the names would outweigh the rest.
        parts = {name: rows for name, rows in reader(sheet).items() if len(rows)}
        found.append(parts | {name: parts[name].astype({"file": "category"}) for name in parts.keys() & LARGE})
    return found


def _opened(batch: list[Path], named: Sequence[Path], settings: Settings, layouts: list[Layout]) -> Opened:
    sheets = []
    passed_over = {}
    replies: dict[str, list] = defaultdict(list)
    for path in batch:
        finder = HeaderFinder(path, layouts, settings.columns)
        try:
            if _suffix(path) == ".json":
                header, rows = formats.records(path, formats.content_of(path), finder)
                replies[header.layout.name] += rows
            else:
                sheets += _sheets_of(path, finder, settings.date_order)
        except NothingToReadError as error:
            if path in named:
                raise
            passed_over[str(path)] = error.code
    return sheets + [Sheet(pd.DataFrame(replies[one.name]), one) for one in layouts if replies[one.name]], passed_over


def _sheets_of(path: Path, finder: HeaderFinder, date_order: str | None) -> list[Sheet]:
    tables = list(formats.READERS.get(_suffix(path), formats.delimited)(path, formats.content_of(path), finder))
    if not tables:
        raise finder.failure()
    if {header.layout.kind for header, _ in tables} == {"outside"} != {one.kind for one in finder.layouts}:
        advice = "To compare them with ours, name the file under teams.outside_forecasts in params."
        raise NothingToReadError(f"{path}: these are forecasts, not results.\n{advice}", "forecasts")
    if all(rows.empty for _, rows in tables):
        # `pressrow check --csv` writes our own layouts like this. A download like this has failed.
        message = f"{path}, line 2: a header with no rows under it.\nDownload it again, or remove it."
        raise PressrowError(message) if tables[0][0].layout.credit else NothingToReadError(message, "no_rows")
    return [
        Sheet(rows, header.layout, date_order, f"{path.name} {header.top[-1][header.positions.get('date', 0)]}")
        for header, rows in tables
        if len(rows)
    ]
