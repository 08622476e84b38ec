"""A notebook's cells, as read from a .qmd with its sections, or from an .ipynb."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import dedent
from typing import Any

import yaml

from pressrow import files
from pressrow.errors import PressrowError, suggestion
from pressrow.running.options import OPTION_LINES, CellOptions, FrontMatter, cell_options
from pressrow.stored.renames import renamed

FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
FENCED = (
    r"^[ \t]*(?P<fence>`{3,}|~{3,})(?P<info>[^`\n]*)\n(?P<body>.*?)^[ \t]*(?P=fence)[`~]*[ \t]*$"
)
PIECE = re.compile(
    rf"(?ms){FENCED}|^\{{\{{< *include +[\"']?(?P<section>[^\s\"']+)[\"']? *>\}}\}}[ \t]*$|<!--.*?-->"
)
# Listings, comments and other code come first, so that an expression inside one is not found.
INLINE = re.compile(
    rf"(?ms){FENCED}|<!--.*?-->|``.+?``|`\{{python\}} (?P<expression>[^`]+)`|`[^`\n]*`"
)
MOST_NESTING = 20


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    file: str = ""
    line: int = 1
    tags: tuple[str, ...] = ()
    options: CellOptions = field(default_factory=CellOptions)

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}"

    def line_at(self, offset: int) -> int:
        """The line, in its file, of this place in its source."""
        return self.line + self.source.count("\n", 0, offset)

    @property
    def listing(self) -> str:
        """Its code without its options."""
        return OPTION_LINES.sub("", self.source).strip("\n")

    @property
    def code(self) -> str | None:
        """What the kernel runs for it. For prose, that is its inline expressions, if it has any."""
        if self.is_code:
            return (self.options.eval and self.listing) or "pass"
        found = [
            f"({match['expression']}),"
            for match in INLINE.finditer(self.source)
            if match["expression"]
        ]
        return (
            f"__import__('pressrow.page.inline').page.inline.show({' '.join(found)})"
            if found
            else None
        )

    @property
    def template(self) -> str:
        """Its prose, with each inline expression as one of the values `_inline`."""
        numbers = iter(range(len(self.source)))

        def value(match: re.Match[str]) -> str:
            breaks = "\n" * match[0].count("\n")
            return (
                f"{{{{ _inline[{next(numbers)}] {breaks}}}}}" if match["expression"] else match[0]
            )

        return INLINE.sub(value, self.source)

    def as_json(self, source: str | None = None) -> dict[str, Any]:
        cell = {"metadata": {}, "source": self.source if source is None else source}
        if not self.is_code and source is None:
            return cell | {"cell_type": "markdown"}
        # Jupyter's own mark
        skipped = ["skip-execution"] if source is None and not self.options.eval else []
        tags = [
            tag
            for tag in dict.fromkeys([*self.tags, *self.options.tags])
            if tag != "skip-execution"
        ] + skipped
        metadata = {"tags": tags} if tags else {}
        return cell | {
            "cell_type": "code",
            "metadata": metadata,
            "outputs": [],
            "execution_count": None,
        }

    def executed(self, passage: str) -> list[dict[str, Any]]:
        """As it stands in an edition's notebook, given the Markdown that it gave to the page."""
        if not self.is_code:
            return [Cell(False, passage).as_json()] if passage else []
        output = {"output_type": "display_data", "data": {"text/markdown": passage}, "metadata": {}}
        cell: dict[str, Any] = self.as_json() | {"outputs": [output] if passage else []}
        if "parameters" not in cell["metadata"].get("tags", []):
            return [cell]
        return [cell, Cell(True, 'inputs = "inputs"', tags=("injected-parameters",)).as_json()]


def front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The YAML at the top, and the text with empty lines in its place."""
    if front := FRONT_MATTER.match(text):
        return yaml.safe_load(front[1]) or {}, "\n" * front[0].count("\n") + text[front.end() :]
    return {}, text


@dataclass(frozen=True)
class Reader:
    """`quarto convert` does this too, but takes longer than rebuilding an unchanged edition should."""

    front: FrontMatter
    beside: Mapping[str, Path]  # the files that a notebook may include, by name

    def quarto(self, text: str, file: str, depth: int = 0) -> Iterator[Cell]:
        done = 0
        for piece in PIECE.finditer(text):
            is_code = (piece["info"] or "").strip() == "{python}"
            if not is_code and not piece["section"]:
                continue
            yield from self._cell(text, done, piece.start(), file, is_code=False)
            done = piece.end()
            if is_code:
                yield from self._cell(text, *piece.span("body"), file, is_code=True)
            else:
                line = text.count("\n", 0, piece.start()) + 1
                yield from self._section(piece["section"], f"{file}, line {line}", depth)
        yield from self._cell(text, done, len(text), file, is_code=False)

    def _section(self, name: str, place: str, depth: int) -> Iterator[Cell]:
        name = name.removeprefix("./")
        if name not in self.beside:
            sections = [name for name in self.beside if name.endswith(".qmd")]
            raise PressrowError(
                f'{place}: there is no file "{name}".\n{suggestion(name, sections)}'
            )
        if depth > MOST_NESTING:
            raise PressrowError(f'{place}: "{name}" includes itself.\nRemove that line.')
        yield from self.quarto(
            front_matter(files.read_text(self.beside[name]))[1], str(self.beside[name]), depth + 1
        )

    def _cell(self, text: str, start: int, end: int, file: str, *, is_code: bool) -> Iterator[Cell]:
        source = text[start:end].lstrip("\n")
        line = text.count("\n", 0, end - len(source)) + 1
        if source.strip():
            yield (
                self._code(dedent(source), file, line)
                if is_code
                else Cell(False, source.rstrip(), file, line)
            )

    def _code(self, source: str, file: str, line: int, tags: tuple[str, ...] = ()) -> Cell:
        return Cell(
            True,
            renamed(source.rstrip()),
            file,
            line,
            tags,
            cell_options(source, self.front, file, line),
        )

    def jupyter(self, cells: list[dict[str, Any]], path: Path) -> Iterator[Cell]:
        for number, cell in enumerate(cells, start=1):
            source = "".join(cell["source"])
            tags = tuple(cell["metadata"].get("tags", []))
            file = f"{path}, cell {number}"
            if number == 1 and cell["cell_type"] != "code":
                source = front_matter(source)[1]
            if cell["cell_type"] != "code":
                # pictures pasted into the cell
                for name, versions in cell.get("attachments", {}).items():
                    kind, content = next(iter(versions.items()))
                    source = source.replace(
                        f"attachment:{name}", f"data:{kind};base64,{''.join(content).strip()}"
                    )
                yield from self.quarto(source, file)
            elif "injected-parameters" not in tags:
                yield self._code(source, file, 1, tags)


def jupyter_parts(text: str) -> tuple[dict[str, Any], list[dict[str, Any]], str]:
    """An .ipynb's front matter, its cells, and the text in which the front matter's lines are counted."""
    notebook = json.loads(text)
    metadata = notebook["metadata"]
    tree = {key: metadata[key] for key in ("title", "pressrow") if key in metadata} | metadata.get(
        "quarto", {}
    )
    first = "".join(
        next((cell["source"] for cell in notebook["cells"][:1] if cell["cell_type"] != "code"), "")
    )
    return tree | front_matter(first)[0], notebook["cells"], first
