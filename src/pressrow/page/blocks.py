"""What stands on a page between its paragraphs, as plain data. reports/theme/ says how each kind looks."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from pressrow.page.escaping import inert, one_line
from pressrow.page.text import NO_BREAK, Shown, unlocal

Block = dict[str, Any]
MIME = "application/vnd.pressrow.block+json"  # for a block that a code cell shows
INLINE_MIME = "application/vnd.pressrow.inline+json"
SECTIONS = "PRESSROW_SECTIONS"  # in a kernel: the file of each cell, by its count of execution
MARK = re.compile("(?:<p>)?\ue000(\\d+)\ue000(?:</p>)?")
NUMBER = re.compile(r"[-+−]?\d[\d,]*\.?\d*")
PHONE = 48  # letters across
WRAPPED = 14  # a longer cell wraps
SENTENCE = 34
FIGURES = re.compile(r"([-+−<>±(]*[\d.,]+[%)]*( to |–| |$))+|–?")


def mark(index: int) -> str:
    return f"\ue000{index}\ue000"


def expanded(text: str, show: Callable[[int], str]) -> str:
    """`text`, which is Markdown or HTML, with each mark replaced by its block."""

    def shown(match: re.Match[str]) -> str:
        # inside a quotation or a list, in Markdown
        lead = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        lead = lead if re.fullmatch("[> ]*", lead) and not match[0].startswith("<") else ""
        return show(int(match[1])).replace("\n", f"\n{lead}")

    return MARK.sub(shown, text)


def in_place(block: Block) -> Block:
    """As it stands on its page. A `numbered` one has its title in the caption that Quarto gives it."""
    return block | {"title": ""} if block.get("numbered") else block


def chart(name: str, file: str, title: str = "", note: str = "", alt: str = "") -> Block:
    return {
        "kind": "chart",
        "name": file_name(name),
        "file": file,
        "title": title,
        "note": note,
        "alt": alt or title,
    }


def edge(box: str, side: str) -> Block:
    """Where a "notice" or a "fold" opens or closes. The "middle" of a fold is the end of its heading."""
    return {"kind": "edge", "box": box, "side": side}


def code(source: str, language: str = "") -> Block:
    return {"kind": "code", "text": source.strip("\n"), "language": language}


def table(
    name: str,
    columns: Mapping[str, Iterable[object]],
    title: str = "",
    note: str = "",
    *,
    has_total: bool = False,
    muted: Sequence[bool] = (),
    picture: bool = False,
    wide: bool = False,
    phone: Sequence[str] = (),
) -> Block:
    """With `has_total` the last row is a total. A `picture` is also saved as a PNG; a `wide` one fills a desktop.

    A phone shows the first column and those in `phone`, or else as many as fit. The rest are `later`, a tap away.
    A table that has sentences is `stacked` there instead.
    """
    cells = [[_shown(cell) for cell in column] for column in columns.values()]
    rows = [list(row) for row in zip(*map(_column, cells), strict=True)]
    return {
        "kind": "table",
        "name": file_name(name),
        "title": title,
        "note": note,
        "headings": [one_line(heading) for heading in columns],
        "numeric": [
            all(FIGURES.fullmatch(unlocal(cell).replace(NO_BREAK, " ")) for cell in column)
            for column in cells
        ],
        "rows": rows[:-1] if has_total else rows,
        "total": rows[-1] if has_total else None,
        "muted": list(muted) or [False] * len(rows),
        "picture": picture,
        "wide": wide,
        **_on_a_phone(list(columns), cells, phone),
        "rows_left_out": 0,
    }


def _on_a_phone(
    headings: list[str], cells: list[list[Shown]], wanted: Sequence[str]
) -> dict[str, Any]:
    longest = [max(map(len, column), default=0) for column in cells]
    if max(longest[1:], default=0) > SENTENCE:
        return {"stacked": True, "later": []}
    room, later = PHONE, []
    for at, heading in enumerate(headings):
        room -= 2 + max([min(longest[at], WRAPPED), *map(len, heading.split())])
        if at and (heading not in wanted if wanted else room < 0 and at > 1):
            later.append(at + 1)
    return {"stacked": False, "later": later if room < 0 else []}


def as_csv(table: Block) -> str:
    """The table as it is shown, with numbers spelt for a spreadsheet."""
    rows = [
        table["headings"],
        *([cell["text"] for cell in row] for row in [*table["rows"], table["total"]] if row),
    ]
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows(
        [_for_spreadsheet(text) for text in row] for row in rows
    )
    return "\N{BYTE ORDER MARK}" + written.getvalue()  # without which Excel garbles accents


def _for_spreadsheet(text: str) -> str:
    if NUMBER.fullmatch(unlocal(text).removesuffix("%")):
        return unlocal(text).replace("−", "-").replace(",", "").removeprefix("+")
    if FIGURES.fullmatch(unlocal(text := text.replace(NO_BREAK, " "))):
        text = text.replace("+", "")  # or it would pass for a formula
    return inert(text)


def file_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise ValueError(f'"{name}" cannot name a file. Use letters, digits, - and _')
    return name


def _shown(cell: object) -> Shown:
    """A cell that came as bare text sorts by the number that it starts with, if it does."""
    if isinstance(cell, Shown):
        return cell
    text = one_line(cell)
    if isinstance(cell, int | float | date):
        return Shown(text, cell)
    leading = NUMBER.match(text)
    return Shown(text, float(leading[0].replace("−", "-").replace(",", "")) if leading else text)


def _column(cells: Sequence[Shown]) -> list[dict[str, Any]]:
    """Each cell's text, its place in the column's order (None if it has no value), and its shade from −1 to 1."""
    keys = [_sort_key(cell.value) for cell in cells]
    places = {key: place for place, key in enumerate(sorted({key for key in keys if key}))}
    largest = max(
        (abs(cell.value) for cell in cells if cell.shade is not None and cell.value), default=1
    )
    return [
        {
            "text": str(cell),
            "order": places[key] if key else None,
            "shade": _shade(cell, largest),
            "link": cell.link,
        }
        for cell, key in zip(cells, keys, strict=True)
    ]


def _sort_key(value: Any) -> tuple[Any, ...] | None:
    if value is None or value != value:
        return None
    if isinstance(value, date):
        return 0, value.toordinal()
    if isinstance(value, str):
        return 1, value.casefold()
    return (2, *value) if isinstance(value, list | tuple) else (0, value)


def _shade(cell: Shown, largest: float) -> float:
    if cell.shade is None or not cell.value:
        return 0
    return round(max(-1, min(cell.value / (cell.shade or largest), 1)), 2)
