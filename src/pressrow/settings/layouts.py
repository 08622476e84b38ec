"""The layouts that params/layouts/ declares."""

import re
from pathlib import Path
from typing import Literal

from pydantic import Field

from pressrow.settings import layers_of, validated
from pressrow.settings.section import Section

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
    one_row_a_game: bool = False
    json_rows: list[str] = []  # noqa: RUF012
    json_head: str | None = None
    optional: bool = False
    kind: str = ""
    name: str = ""
    words: Words = {}  # noqa: RUF012


class KindOfFile(Section):
    reader: str
    columns: list[str]
    optional: bool = False
    layouts: dict[str, Layout]


class Declared(Section):
    synonyms: dict[str, list[str]]
    words: Words
    kinds: dict[str, KindOfFile]


def known_layouts(folder: Path) -> list[Layout]:
    """In the order in which to try them, each with every column and spelling that it accepts."""
    declared = validated(Declared, layers_of(folder, "params/layouts/*.yml"))
    layouts = []
    for kind, shared in declared.kinds.items():
        for name, own in shared.layouts.items():
            names = dict.fromkeys([*own.columns, *shared.columns])
            columns = {
                ours: [*own.columns.get(ours, []), ours, *declared.synonyms.get(ours, [])]
                for ours in names
            }
            whole = {
                "kind": kind,
                "name": name,
                "columns": columns,
                "reader": own.reader or shared.reader,
            }
            layouts.append(
                own.model_copy(
                    update=whole | {"words": declared.words, "optional": shared.optional}
                )
            )
    return sorted(
        layouts, key=lambda layout: (-layout.priority, -len(layout.needs) - len(layout.marks))
    )
