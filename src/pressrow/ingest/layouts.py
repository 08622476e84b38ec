"""Which row of a table is its header, and of which layout in params/layouts/."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pressrow.errors import PressrowError
from pressrow.league.rules import fold
from pressrow.settings.layouts import Layout

HEADER_WITHIN = 30  # rows of titles and notes may come first
# a table with such a column is no misnamed table of games
PEOPLE = re.compile("player|person|athlete|injur")
ADVICE = "docs/data.md lists the layouts; `columns` in params maps your column names to ours."


def header_key(name: str) -> str:
    """What two spellings of a column's name share. "FG%" is not "FG"."""
    return fold(name.strip().replace("%", "pct"))


class NothingToReadError(PressrowError):
    """In a folder, a file that raises this is listed and passed over. `code` is the ledger's."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Header:
    layout: Layout
    positions: dict[str, int]  # of our columns, left to right
    top: list[list[str]]  # the rows down to the header, which is the last of them


class Miss(NamedTuple):
    stops: bool  # a build
    nearness: int
    problem: str
    kind: str | None = None


@dataclass
class HeaderFinder:
    """Tries one file's rows as headers, and remembers the nearest miss for the error."""

    path: Path
    layouts: list[Layout]
    renames: dict[str, str]  # folded
    misses: list[Miss] = field(default_factory=list)
    kind: str | None = None  # of the layout that was found or, after a failure, of the nearest

    def find(self, rows: Iterable[list[str]]) -> Header | None:
        top = []
        for row in islice(rows, HEADER_WITHIN):
            top.append(row)
            folded = (re.sub(r"^(unnamed.*)?$", "unnamed", header_key(cell)) for cell in row)
            header = [self.renames.get(name, name) for name in folded]
            for layout in self.layouts:
                if positions := self._match(layout, header, len(top)):
                    return Header(layout, positions, top)
        return None

    def _match(self, layout: Layout, header: list[str], line: int) -> dict[str, int] | None:
        if any(header_key(mark) not in header for mark in layout.marks):
            return None
        if any(header_key(word) in name for word in layout.unless for name in header):
            return None
        free = list(header)  # no column is taken twice
        positions = {}
        for ours, theirs in layout.columns.items():
            if found := next((name for name in map(header_key, theirs) if name in free), None):
                positions[ours] = free.index(found)
                free[positions[ours]] = ""
        if lacking := [need for need in layout.needs if not positions.keys() & need.split("|")]:
            names = " or ".join(
                layout.columns.get(need, [need.partition("|")[0]])[0] for need in lacking
            )
            problem = f"line {line}: this looks like {layout.name}, but it has no column {names}"
            score = len(layout.needs) - 2 * len(lacking)
            of_people = layout.kind == "games" and any(map(PEOPLE.search, header))
            self.misses.append(
                Miss(score > 1 and not (layout.optional or of_people), score, problem, layout.kind)
            )
            return None
        self.kind = layout.kind
        if twice := [
            header[at]
            for ours, at in positions.items()
            if ours in layout.needs and header[at] in free
        ]:
            raise PressrowError(
                f'{self.path}, line {line}: two columns are named "{twice[0]}".\nRemove one.'
            )
        return dict(sorted(positions.items(), key=lambda item: item[1]))

    def failure(self) -> PressrowError:
        misses = [Miss(False, 0, "line 1: no table that we recognise"), *self.misses]
        stops, score, problem, self.kind = max(misses, key=lambda miss: miss[:2])
        message = f"{self.path}, {problem}.\n{ADVICE}"
        code = "lacks_columns" if score > 1 else "unknown_layout"
        return PressrowError(message) if stops else NothingToReadError(message, code)
