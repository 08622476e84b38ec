"""Layouts, as params/layouts/ declares them, and how a header is matched to one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from pressrow.errors import PressrowError
from pressrow.league.rules import fold, layers_of
from pressrow.settings import Settings, validated
from pressrow.settings.section import Section

HEADER_WITHIN = 30  # rows of titles and notes may come first
ADVICE = "docs/data.md lists the layouts; `columns` in params maps your column names to ours."
Words = dict[str, dict[str, re.Pattern[str]]]  # as in params/layouts/words.yml


class Layout(Section):
    """params/layouts/common.yml explains each field."""

    needs: list[str] = Field(min_length=1)
    columns: dict[str, list[str]] = {}  # noqa: RUF012 (pydantic copies defaults)
    marks: list[str] = []  # noqa: RUF012
    unless: list[str] = []  # noqa: RUF012
    priority: int = 0
    reader: str | None = Field(default=None, pattern=r"^\w+\.\w+$")
    credit: str | None = None
    date_order: Literal["day_first", "month_first"] | None = None
    timed: bool = False
    json_rows: list[str] = []  # noqa: RUF012
    json_head: str | None = None
    kind: str = ""
    name: str = ""
    words: Words = {}  # noqa: RUF012

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        return {ours: [fold(name) for name in theirs] for ours, theirs in self.columns.items()}

    def locate(self, header: list[str]) -> dict[str, int]:
        """Positions of our columns in a folded header, left to right. No column is taken twice."""
        free: list[str | None] = list(header)
        positions = {}
        for ours, theirs in self.spellings.items():
            if found := next((name for name in theirs if name in free), None):
                positions[ours] = free.index(found)
                free[positions[ours]] = None
        return dict(sorted(positions.items(), key=lambda item: item[1]))

    def meaning(self, of: str, text: str, fault: str | None = None) -> str | None:
        """What `text` means among the `words` of that name. With a `fault`, one that means nothing is an error."""
        found = next((meaning for meaning, pattern in self.words[of].items() if pattern.search(text)), None)
        if fault and not found:
            raise ValueError(fault)
        return found


class KindOfFile(Section):
    reader: str
    columns: list[str]
    layouts: dict[str, Layout]


class Declared(Section):
    synonyms: dict[str, list[str]]
    words: Words
    kinds: dict[str, KindOfFile]


def known_layouts(settings: Settings) -> list[Layout]:
    """In the order in which to try them, each with every column and spelling that it accepts."""
    declared = validated(Declared, layers_of(settings.folder, "params/layouts/*.yml"))
    layouts = []
    for kind, shared in declared.kinds.items():
        for name, own in shared.layouts.items():
            names = dict.fromkeys([*own.columns, *shared.columns])
            columns = {ours: [*own.columns.get(ours, []), ours, *declared.synonyms.get(ours, [])] for ours in names}
            whole = {"kind": kind, "name": name, "columns": columns, "reader": own.reader or shared.reader}
            layouts.append(own.model_copy(update=whole | {"words": declared.words}))
    return sorted(layouts, key=lambda layout: (-layout.priority, -len(layout.needs) - len(layout.marks)))


class NothingToReadError(PressrowError):
    """In a folder, a file that raises this is listed and passed over. `code` is the ledger's."""

    def __init__(self, message: str, code: str = "unknown_layout") -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Header:
    layout: Layout
    positions: dict[str, int]  # of our columns
    top: list[Sequence[Any]]  # the rows down to the header, which is the last of them


class HeaderFinder:
    """Tries one file's rows as headers, and remembers the nearest miss for the error."""

    def __init__(self, path: Path, layouts: Sequence[Layout], renames: dict[str, str]) -> None:
        self.path = path
        self.layouts = layouts
        self.renames = {fold(old): fold(new) for old, new in renames.items()}
        self.misses: list[tuple[int, str]] = []

    def find(self, rows: Iterable[Sequence[Any]]) -> Header | None:
        top = []
        for row in islice(rows, HEADER_WITHIN):
            top.append(row)
            folded = (re.sub(r"^(unnamed.*)?$", "unnamed", fold(str(cell).strip())) for cell in row)
            header = [self.renames.get(name, name) for name in folded]
            for layout in self.layouts:
                if (positions := self._match(layout, header, len(top))) is not None:
                    return Header(layout, positions, top)
        return None

    def _match(self, layout: Layout, header: list[str], line: int) -> dict[str, int] | None:
        if any(fold(mark) not in header for mark in layout.marks):
            return None
        if any(fold(word) in name for word in layout.unless for name in header):
            return None
        positions = layout.locate(header)
        if lacking := [need for need in layout.needs if not positions.keys() & need.split("|")]:
            names = " or ".join(layout.columns.get(need, [need.partition("|")[0]])[0] for need in lacking)
            problem = f"line {line}: this looks like {layout.name}, but it has no column {names}"
            self.misses.append((len(layout.needs) - 2 * len(lacking), problem))
            return None
        taken = [header[at] for at in positions.values()]
        for name in (header[positions[need]] for need in layout.needs if need in positions):
            if header.count(name) > taken.count(name):
                raise PressrowError(f'{self.path}, line {line}: two columns are named "{name}".\nRemove one.')
        return positions

    def failure(self) -> PressrowError:
        score, problem = max(self.misses, key=lambda miss: miss[0], default=(0, ""))
        if score > 1:
            return PressrowError(f"{self.path}, {problem}.\n{ADVICE}")
        problem = problem if score > 0 else "line 1: no table that we recognise"
        return NothingToReadError(f"{self.path}, {problem}.\n{ADVICE}")
