"""From paths to raw tables. Each file is read by itself, whatever its league, and is cached until it changes."""

import pkgutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd

from pressrow import files
from pressrow.cache import remembered
from pressrow.errors import PressrowError
from pressrow.ingest import formats
from pressrow.ingest.dates import read_dates
from pressrow.ingest.finding import copies_among, find_files
from pressrow.ingest.layouts import HeaderFinder, NothingToReadError
from pressrow.league.rules import fold
from pressrow.settings import Settings
from pressrow.settings.layouts import Layout, known_layouts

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
        return read_dates(rows, self.date_order, self.layout, self.label, required=required)

    def meanings(self, of: str, fault: str | None = None) -> Callable[[str], str | None]:
        """Reads a cell by params/layouts/words.yml. With a `fault`, a cell that means nothing is an error."""

        def meaning(cell: str) -> str | None:
            text = cell.lower().removeprefix("status_").replace("_", " ")
            text = text if of == "status" else fold(cell.removesuffix(".0"))
            found = next((name for name, words in self.layout.words[of].items() if words.search(text)), None)
            if fault and not found:
                raise ValueError(fault)
            return found

        return meaning


def read_raw(paths: Sequence[Path], settings: Settings, *, outside: bool = False) -> Parts:
    """Raw tables by name. `files` has each file's `credit`, or else why it was `left_out`."""
    layouts = [one for one in known_layouts(settings.folder) if one.kind == "outside" or not outside]
    rules = files.digest([one.model_dump_json() for one in layouts], settings.columns, settings.date_order)
    found = find_files(paths)
    copies = copies_among(found)
    listed = []
    batches = defaultdict(list)  # a season of the league's JSON is hundreds of small files, and is read as one
    for path in found:
        if path in copies or (formats.suffix(path) not in formats.READERS and path not in paths):
            listed.append({"file": str(path), "left_out": "copy" if path in copies else "unknown_format"})
        else:
            batches[path.with_name("*.json") if formats.suffix(path) == ".json" else path].append(path)
    alike = defaultdict(list)
    for batch_name, batch in batches.items():
        digests = [path.stat().st_size > formats.MAX_BYTES or files.file_digest(path) for path in batch]
        key = files.digest(rules, batch, digests, [path in paths for path in batch])
        tables, about = remembered(batch_name.absolute(), key, partial(_read, batch, paths, settings, layouts))
        listed += about
        for name, rows in tables:
            alike[name].append(rows)
    read = pd.DataFrame(listed, columns=["file", "credit", "left_out"], dtype="str")
    collector = read.file.str.replace(".*/", "", regex=True).map(settings.sources.collectors()).astype("str")
    read["credit"] = (read.credit + ", by way of " + collector).fillna(read.credit)
    return {name: pd.concat(tables, ignore_index=True) for name, tables in alike.items()} | {"files": read}


def _read(batch: list[Path], named: Sequence[Path], settings: Settings, layouts: list[Layout]) -> tuple[list, list]:
    """The raw tables with their names, and the rows of `files`."""
    renames = {fold(old): fold(new) for old, new in settings.columns.items()}
    together = defaultdict(list)
    about = []
    for path in batch:
        try:
            for number, sheet in enumerate(_sheets(path, HeaderFinder(path, layouts, renames), settings.date_order)):
                together[sheet.layout.name, number].append(sheet)
                about.append({"file": sheet.rows.file[0], "credit": sheet.layout.credit})
        except NothingToReadError as error:
            if path in named:
                raise
            about.append({"file": str(path), "left_out": error.code})
    tables: list = []
    for sheets in together.values():
        rows = pd.concat([sheet.rows for sheet in sheets], ignore_index=True).astype({"file": "str", "line": int})
        tables += _reader(sheets[0].layout)(replace(sheets[0], rows=rows)).items()
    return [(name, rows) for name, rows in tables if len(rows)], about


def _reader(layout: Layout) -> Callable[[Sheet], Parts]:
    try:
        return pkgutil.resolve_name(f"pressrow.ingest.kinds.{layout.reader}")
    except ImportError, AttributeError, ValueError:
        raise PressrowError(f'params/layouts: there is no reader "{layout.reader}".\nLeave it out.') from None


def _sheets(path: Path, finder: HeaderFinder, date_order: str | None) -> list[Sheet]:
    if not (tables := formats.tables(path, finder)):
        raise finder.failure()
    if formats.suffix(path) == ".json":  # the league's own, whatever params say of the writer's dates
        return [Sheet(rows, header.layout) for header, rows in tables if len(rows)]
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
