"""From paths to raw tables. Each file is read by itself, whatever its league, and is cached until it changes."""

import pkgutil
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import pandas as pd

from pressrow import files
from pressrow.cache import remembered
from pressrow.errors import PressrowError
from pressrow.ingest import formats, limits
from pressrow.ingest.dates import read_dates
from pressrow.ingest.finding import copies_among, find_files
from pressrow.ingest.layouts import ADVICE, HeaderFinder, NothingToReadError, header_key
from pressrow.league.rules import fold
from pressrow.settings import Settings
from pressrow.settings.layouts import Layout, known_layouts

# what a reader returns: raw tables by name, whose rows keep their `file` and `line`
Parts = dict[str, pd.DataFrame]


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
            found = next(
                (name for name, words in self.layout.words[of].items() if words.search(text)), None
            )
            if fault and not found:
                raise ValueError(fault)
            return found

        return meaning


@dataclass
class Reading:
    """What came of one file, or of one folder's JSON."""

    tables: list[tuple[str, pd.DataFrame]] = field(default_factory=list)  # raw, with their names
    files: list[dict[str, str | None]] = field(default_factory=list)
    # the kind of file, if known, and the message
    faults: list[tuple[str | None, str]] = field(default_factory=list)


def read_raw(
    paths: Sequence[Path],
    settings: Settings,
    *,
    outside: bool = False,
    without: Collection[str] = (),
) -> Parts:
    """Raw tables by name. `files` has each file's `credit`, or else why it was `left_out`.

    The kinds in `without` are left aside, faults and all.
    """
    layouts = [
        one for one in known_layouts(settings.folder) if one.kind == "outside" or not outside
    ]
    rules = files.digest(
        [one.model_dump_json() for one in layouts], settings.columns, settings.date_order
    )
    found = find_files(paths)
    copies = copies_among(found)
    listed: list[dict[str, str | None]] = []
    # a season of the league's JSON is hundreds of small files, and is read as one
    batches = defaultdict(list)
    for path in found:
        if path in copies or (formats.suffix(path) not in formats.READERS and path not in paths):
            listed.append(
                {"file": str(path), "left_out": "copy" if path in copies else "unknown_format"}
            )
        else:
            batches[path.with_name("*.json") if formats.suffix(path) == ".json" else path].append(
                path
            )
    alike = defaultdict(list)
    for batch_name, batch in batches.items():
        digests = [
            path.stat().st_size > limits.MAX_BYTES or files.file_digest(path) for path in batch
        ]
        key = files.digest(rules, batch, digests, [path in paths for path in batch])
        reading = remembered(
            batch_name.absolute(), key, partial(_read, batch, paths, settings, layouts)
        )
        for kind, message in reading.faults:
            if kind not in without:
                raise PressrowError(message)
        listed += reading.files
        for name, rows in reading.tables:
            if name not in without:
                alike[name].append(rows)
    read = pd.DataFrame(listed, columns=["file", "credit", "left_out"], dtype="str")
    collector = (
        read.file.str.replace(".*/", "", regex=True)
        .map(settings.sources.collectors())
        .astype("str")
    )
    read["credit"] = (read.credit + ", by way of " + collector).fillna(read.credit)
    return {name: pd.concat(tables, ignore_index=True) for name, tables in alike.items()} | {
        "files": read
    }


def _read(
    batch: list[Path], named: Sequence[Path], settings: Settings, layouts: list[Layout]
) -> Reading:
    renames = {header_key(old): header_key(new) for old, new in settings.columns.items()}
    together = defaultdict(list)
    reading = Reading()
    for path in batch:
        finder = HeaderFinder(path, layouts, renames)
        try:
            for number, sheet in enumerate(_sheets(path, finder, settings.date_order)):
                together[sheet.layout.name, number].append(sheet)
                reading.files.append({"file": sheet.rows.file[0], "credit": sheet.layout.credit})
        except PressrowError as error:
            if isinstance(error, NothingToReadError) and path not in named:
                reading.files.append({"file": str(path), "left_out": error.code})
            else:
                reading.faults.append((finder.kind, str(error)))
    # JSON too damaged to show its kind is taken for the same as the rest of its folder.
    if len(kinds := {sheets[0].layout.kind for sheets in together.values()}) == 1:
        reading.faults = [(kind or min(kinds), message) for kind, message in reading.faults]
    for sheets in together.values():
        layout = sheets[0].layout
        rows = pd.concat([sheet.rows for sheet in sheets], ignore_index=True).astype(
            {"file": "str", "line": int}
        )
        try:
            parts = _reader(layout)(replace(sheets[0], rows=rows))
        except PressrowError as error:
            reading.faults.append((layout.kind, str(error)))
        else:
            reading.tables += [(name, rows) for name, rows in parts.items() if len(rows)]
    return reading


def _reader(layout: Layout) -> Callable[[Sheet], Parts]:
    try:
        return pkgutil.resolve_name(f"pressrow.ingest.kinds.{layout.reader}")
    except ImportError, AttributeError, ValueError:
        raise PressrowError(
            f'params/layouts: there is no reader "{layout.reader}".\nLeave it out.'
        ) from None


def _sheets(path: Path, finder: HeaderFinder, date_order: str | None) -> list[Sheet]:
    if not (tables := formats.tables(path, finder)):
        raise finder.failure()
    # the league's own, whatever params say of the writer's dates
    if formats.suffix(path) == ".json":
        return [Sheet(rows, header.layout) for header, rows in tables if len(rows)]
    if (
        {header.layout.kind for header, _ in tables}
        == {"outside"}
        != {one.kind for one in finder.layouts}
    ):
        advice = "To compare them with ours, name the file under teams.outside_forecasts in params."
        raise NothingToReadError(
            f"{path}: these are forecasts, not results.\n{advice}", "forecasts"
        )
    if all(rows.empty for _, rows in tables):
        # `pressrow check --csv` writes our own layouts like this. A download like this has failed.
        message = (
            f"{path}, line 2: a header with no rows under it.\nDownload it again, or remove it."
        )
        raise (
            PressrowError(message)
            if tables[0][0].layout.credit
            else NothingToReadError(message, "no_rows")
        )
    tables = [(header, rows) for header, rows in tables if not _repeats_games(rows, header.layout)]
    if not tables:
        message = f"{path}: it has many rows for each game, so it is not a schedule.\n{ADVICE}"
        raise NothingToReadError(message, "unknown_layout")
    return [
        Sheet(
            rows,
            header.layout,
            date_order,
            f"{path.name} {header.top[-1][header.positions.get('date', 0)]}",
        )
        for header, rows in tables
        if len(rows)
    ]


def _repeats_games(rows: pd.DataFrame, layout: Layout) -> bool:
    """Over twice as many rows as games, since a list may have been pasted in twice."""
    return layout.one_row_a_game and len(rows) > 2 * len(rows.drop_duplicates(layout.needs))
