"""Fill a writer's prose with facts. The result is Markdown, with a mark where each chart, table or box stands."""

import fnmatch
import html
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Undefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from pressrow import files
from pressrow.errors import suggestion
from pressrow.page import blocks
from pressrow.page.blocks import Block
from pressrow.page.escaping import escape
from pressrow.page.findings import Findings
from pressrow.page.mentions import MARK, Mentions
from pressrow.page.person import swapped
from pressrow.page.templates import Templates
from pressrow.page.text import MISSING, Shown

BLANK_LINE = "\ue001"
VALUE = re.compile("\ue002(\\d+)\ue002")  # in a table, stands before the text of each value
# Shortcodes, and the doubled braces with which Quarto shows one, or a cell, without running it.
QUARTOS = re.compile(r"\{\{\{?<|(?<=`)\{\{\w+\}\}")
SHARED = "_shared*.md"
LABEL = re.compile("\ue004([\\w-]+)\ue004")  # in a heading: the name of its section
SINGULAR = "_singular.yml"
RESERVED = {"chart", "table", "summary", "notice", "fold", "code", "declare"}
Body = Callable[..., str]


class _Paragraphs(Extension):
    """Only the writer's own blank lines end a paragraph. A line that a tag leaves empty does not."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return QUARTOS.sub(lambda match: f"{{{{ '{match[0]}' | safe }}}}", source)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                token = token._replace(
                    value=re.sub(r"\n[ \t]*(?=\n)", f"\n{BLANK_LINE}", token.value)
                )
            yield token


class Prose(Templates):
    """One page's prose. `figures` are the charts that it may show, by name."""

    def __init__(
        self, paths: Mapping[str, Path], facts: Mapping[str, Any], figures: Mapping[str, str]
    ) -> None:
        super().__init__(paths, escape, comment_start_string="<!--", comment_end_string="-->")
        self.add_extension(_Paragraphs)
        self.figures = figures
        self._swaps: dict[str, str] = {}
        if facts.get("settings", {}).get("column", {}).get("person") == "I":
            self._swaps = yaml.safe_load(files.read_text(paths[SINGULAR]))
            self.read.add(paths[SINGULAR])
        self.blocks: list[Block] = []
        self.findings: dict[str, Any] = {}
        self.mentions = Mentions()
        self.drawings: dict[str, dict[str, Any]] = {}  # by name: a function, and its arguments
        self._values: list[Any] | None = None  # those printed so far in a row of a table
        calls = [
            self.chart,
            self.table,
            self.summary,
            self.notice,
            self.fold,
            self.code,
            self.declare,
        ]
        self.facts = facts
        self._file: str | None = None
        self.globals |= {"mention": self.mention, "drawn": self.drawn, "label": _label}
        self.globals |= {**facts, **{call.__name__: call for call in calls}}
        for name in sorted(fnmatch.filter(paths, SHARED)):
            self._run_and_share(name)

    def _source(self, name: str) -> tuple[str, str, None] | None:
        found = super()._source(name)
        return (swapped(found[0], self._swaps), *found[1:]) if found and self._swaps else found

    def passage(self, name: str, /, **facts: Any) -> str:
        """A template as Markdown."""
        return _paragraphs(self.fill(name, **facts))

    def excerpt(self, source: str, file: str, line: int) -> str:
        """The same for a part of a file that starts on this line. What it sets and defines is known to later ones."""
        if file != self._file:  # so that a section's own names never hide the facts of another
            self.globals |= {
                name: fact for name, fact in self.facts.items() if name not in RESERVED
            }
        self._file = file
        name = f"{file}:{line}"
        self.excerpts[name] = ("<!-- " + "\n" * (line - 1) + " -->" + source, file)
        return _paragraphs(self._run_and_share(name))

    def _run_and_share(self, name: str) -> str:
        with self.located():
            template = self.get_template(name)
            try:
                module = template.make_module()
            except Exception:
                # as `render` does, which gives the traceback the template's own lines
                self.handle_exception()
        self.globals |= {
            key: value for key, value in vars(module).items() if not key.startswith("_")
        }
        return str(module)

    def printed(self, value: Any) -> Markup:
        if self._values is None or isinstance(value, Markup | Undefined):
            return super().printed(value)
        if isinstance(value, Shown) and VALUE.search(value):  # a macro's words, through a filter
            value = Shown(_plain(value), value.value, value.shade, value.link)
        self._values.append(MISSING if value is None else value)
        return Markup(f"\ue002{len(self._values) - 1}\ue002") + super().printed(self._values[-1])

    def place(self, block: Block) -> Markup:
        self.blocks.append(block)
        return Markup(f"\n{BLANK_LINE}\n{blocks.mark(len(self.blocks) - 1)}\n{BLANK_LINE}\n")

    def mention(self, full: str, short: str) -> Markup:
        return self.mentions.marked(self.printed(full), self.printed(short))

    def drawn(self, name: str, function: str, /, **arguments: Any) -> str:
        """Name a chart that a function of the column's charts.py will draw, if the page comes to show it."""
        self.drawings[blocks.file_name(name)] = {"function": function, "arguments": arguments}
        return name

    def chart(self, name: str, *, caller: Body) -> Markup:
        """The body gives `title:`, and may give `note:` and `alt:`."""
        if name not in self.figures and name not in self.drawings:
            raise ValueError(f'no chart is named "{name}". {suggestion(name, self.figures)}')
        words = {field: _plain(text) for field, text in _fields(caller()).items()}
        if strange := words.keys() - {"title", "note", "alt"}:
            raise ValueError(f'a chart has "title:", "note:" and "alt:", but not "{min(strange)}:"')
        if name in self.drawings:
            block = blocks.chart(name, f"figures/{name}.svg", **words)
            return self.place(block | {"drawing": self.drawings[name]["function"]})
        return self.place(blocks.chart(name.replace("/", "-"), self.figures[name], **words))

    def table(
        self,
        name: str,
        rows: Iterable[Any],
        *,
        caller: Body,
        total: Any = None,
        muted: str = "",
        **look: Any,
    ) -> Markup:
        """For a row, the body gives a "Heading: cell" line for each column, after `title:` and `note:`."""
        rows = list(rows)
        lines = [self._row(caller, row) for row in ([*rows, total] if total else rows)]
        if not rows:
            return Markup()
        words = {field: str(lines[0].get(field, "")) for field in ("title", "note")}
        headings = dict.fromkeys(
            heading for line in lines for heading in line if heading not in words
        )
        columns = {
            heading: [line.get(heading, Shown("")) for line in lines] for heading in headings
        }
        faded = [bool(muted and row[muted]) for row in rows]
        return self.place(
            blocks.table(
                name,
                columns,
                words["title"],
                words["note"],
                has_total=bool(total),
                muted=faded,
                **look,
            )
        )

    def _row(self, body: Body, row: Any) -> dict[str, Shown]:
        values: list[Any] = []
        self._values = values
        try:
            fields = _fields(body(row))
        finally:
            self._values = None
        return {_plain(heading): _cell(text, values) for heading, text in fields.items()}

    def summary(self, *, caller: Body) -> Markup:
        """The finding in a sentence or two: under the headline, and in the feed and link previews."""
        self.findings["summary"] = _plain(caller())
        return Markup()

    def notice(self, *, caller: Body) -> Markup:
        """Something that a reader must not miss."""
        body = caller()
        return (
            self._edge("notice", "open") + body + self._edge("notice", "close")
            if _plain(body)
            else Markup()
        )

    def fold(self, title: str, depth: int = 3, *, caller: Body) -> Markup:
        """On the web, hidden behind its heading."""
        if not _plain(body := caller()):
            return Markup()
        heading = self._edge("fold", "open") + Markup("#" * depth + " ") + self.printed(title)
        return heading + self._edge("fold", "middle") + body + self._edge("fold", "close")

    def _edge(self, box: str, side: str) -> Markup:
        return self.place(blocks.edge(box, side))

    def code(self, source: str, language: str = "") -> Markup:
        return self.place(blocks.code(source, language))

    def declare(self, **findings: Any) -> Markup:
        for name in findings.keys() - Findings.model_fields.keys():
            raise ValueError(
                f'a manifest has no "{name}". {suggestion(name, Findings.model_fields)}'
            )
        self.findings |= findings
        return Markup()


def _label(name: str) -> Markup:
    return Markup(f"\ue004{blocks.file_name(name)}\ue004")


def _paragraphs(filled: str) -> str:
    return "\n".join(line.replace(BLANK_LINE, "") for line in filled.split("\n") if line.strip())


def _fields(body: str) -> dict[str, str]:
    """From "name: text" lines, each of which may go on in indented ones."""
    fields: dict[str, str] = {}
    for entry in re.split(r"\n(?=\S)", body.replace(BLANK_LINE, "").strip()):
        name, colon, text = entry.partition(":")
        if not colon:
            raise ValueError(
                f'"{_plain(entry)[:40]}" is not "name: text". Indent it if it goes on from the last line'
            )
        fields[name] = text
    return fields


def _plain(filled: str) -> str:
    text = html.unescape(VALUE.sub("", MARK.sub("", str(filled)).replace(BLANK_LINE, "")))
    return re.sub(r"[ \t\n]+", " ", text).strip(" ")


def _cell(filled: str, values: Sequence[Any]) -> Shown:
    """A cell sorts by the first number or date in it, or the first text that was told how to sort."""
    for value in (values[int(index)] for index in VALUE.findall(filled)):
        if isinstance(value, Shown):
            return Shown(_plain(filled), value.value, value.shade, value.link)
        if isinstance(value, int | float | date):
            return Shown(_plain(filled), value)
    return Shown(_plain(filled), _plain(filled) or None)
