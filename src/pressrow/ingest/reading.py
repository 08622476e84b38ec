"""From paths to raw tables. Each file is read by itself, whatever its league, and is cached until it changes."""

import pkgutil
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.ingest import cache, formats
from pressrow.ingest.dates import read_dates
from pressrow.ingest.finding import copies_among, find_files
from pressrow.ingest.layouts import HeaderFinder, Layout, NothingToReadError, known_layouts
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


@dataclass
class Raw:
    parts: list[tuple[str, Parts]] = field(default_factory=list)  # each sheet's, after the kind of its layout
    credits: dict[str, str] = field(default_factory=dict)  # by file
    passed_over: dict[str, str] = field(default_factory=dict)  # the ledger's code, by file

    def tables(self) -> Parts:
        alike = defaultdict(list)
        for name, table in (item for _, parts in self.parts for item in parts.items() if len(item[1])):
            alike[name].append(table)
        return {name: pd.concat(tables, ignore_index=True) for name, tables in alike.items()}


def read_raw(paths: Sequence[Path], settings: Settings, kinds: Collection[str]) -> Raw:
    """The files whose layouts are of these kinds. Outside forecasts are read only when they alone are asked for."""
    layouts = [one for one in known_layouts(settings) if one.kind == "outside" or list(kinds) != ["outside"]]
    rules = files.digest(layouts, settings.columns, settings.date_order)
    found = find_files(paths)
    raw = Raw(passed_over=dict.fromkeys(map(str, copies_among(found)), "copy"))
    batches = defaultdict(list)  # a season of the league's JSON is hundreds of small files, and is read as one
    for path in found:
        if _suffix(path) not in [*formats.READERS, ".json"] and path not in paths:
            raw.passed_over[str(path)] = "unknown_format"
        elif str(path) not in raw.passed_over:
            batches[path.with_name("*.json") if _suffix(path) == ".json" else path].append(path)
    for name, batch in batches.items():
        key = files.digest(rules, [(path, path in paths, _digest(path)) for path in batch])
        if (one := cache.load(name.absolute(), key)) is None:
            one = Raw()
            sheets = list(_sheets(batch, paths, settings, layouts, one.passed_over))
            for sheet in (sheet for sheet in sheets if sheet.layout.kind in kinds):
                one.parts.append((sheet.layout.kind, _reader(sheet.layout)(sheet)))
                one.credits |= dict.fromkeys(sheet.rows.file.unique(), sheet.layout.credit or "")
            if len(one.parts) == len(sheets):
                cache.save(name.absolute(), key, one)
        raw.parts += [(kind, parts) for kind, parts in one.parts if kind in kinds]
        raw.credits |= one.credits
        raw.passed_over |= one.passed_over
    return raw


def _suffix(path: Path) -> str:
    return "".join(path.suffixes[-2 if path.suffix.lower() == ".gz" else -1 :]).lower()


def _digest(path: Path) -> str:
    return files.file_digest(path) if path.stat().st_size <= formats.MAX_BYTES else "too large to read"


def _reader(layout: Layout) -> Callable[[Sheet], Parts]:
    try:
        return pkgutil.resolve_name(f"pressrow.ingest.kinds.{layout.reader}")
    except (ImportError, AttributeError, ValueError):
        raise PressrowError(f'params/layouts: {layout.name} has no reader "{layout.reader}".\nLeave it out.') from None


def _sheets(
    batch: list[Path], named: Sequence[Path], settings: Settings, layouts: list[Layout], passed_over: dict[str, str]
) -> Iterator[Sheet]:
    replies: dict[str, list] = defaultdict(list)
    for path in batch:
        finder = HeaderFinder(path, layouts, settings.columns)
        try:
            if _suffix(path) == ".json":
                header, rows = formats.records(path, formats.content_of(path), finder)
                replies[header.layout.name] += rows
            else:
                yield from _sheets_of(path, finder, settings.date_order)
        except NothingToReadError as error:
            if path in named:
                raise
            passed_over[str(path)] = error.code
    for layout in layouts:
        if replies[layout.name]:
            yield Sheet(pd.DataFrame(replies[layout.name]), layout)


def _sheets_of(path: Path, finder: HeaderFinder, date_order: str | None) -> Iterator[Sheet]:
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
    for header, rows in tables:
        if len(rows):
            dates = header.top[-1][header.positions["date"]] if "date" in header.positions else ""
            yield Sheet(rows, header.layout, date_order, f"{path.name} {dates}")
