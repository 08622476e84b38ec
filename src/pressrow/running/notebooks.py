"""The notebooks in reports/: `name.qmd`, or `name/name.qmd` with its sections and modules beside it. Or .ipynb."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, Literal

import yaml

from pressrow import files, overlay
from pressrow.errors import PressrowError, suggestion
from pressrow.settings import validated
from pressrow.settings.section import Section
from pressrow.stored.renames import renamed

FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
PIECE = re.compile(
    r"(?ms)^```\{python\}[ \t]*\n(?P<code>.*?)^```[ \t]*$|^\{\{< *include +(?P<section>\S+) *>\}\}[ \t]*$|<!--.*?-->"
)
PARAMETERS = re.compile(r"^#\| tags:.*\bparameters\b", re.MULTILINE)
RESERVED = ("assets", "column", "figures", "source", "tables", "versions")  # an edition has other uses for these
# What 0.1.0's `init` copied out, and this release would pass over in silence.
RETIRED = [
    "_quarto.yml",
    *(f"theme/{name}" for name in ("blocks.lua", "page.html", "page.typ", "sort.js", "style.css")),
    *(f"site/{name}.html" for name in ("archive", "base", "corrections", "front", "record")),
    "site/feed.xml",
]


class Needs(Section):
    needs: tuple[Literal["games", "reports"], ...] = ()
    uses: tuple[str, ...] = ()  # kinds of table that it can do without
    stan: tuple[str, ...] = ()  # programs to compile before the notebook starts


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    file: str = ""
    line: int = 1
    tags: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        if not self.is_code:
            return {"cell_type": "markdown", "metadata": {}, "source": self.source}
        tags = ["parameters"] if PARAMETERS.search(self.source) else list(self.tags)
        metadata = {"tags": tags} if tags else {}
        return {
            "cell_type": "code",
            "metadata": metadata,
            "source": self.source,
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


@dataclass(frozen=True)
class Notebook:
    name: str
    title: str
    about: Needs
    cells: list[Cell]
    under: str = ""  # its folder in reports/, as "teams/", if it has one
    modules: tuple[Path, ...] = ()  # the Python files in that folder

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.is_code]

    def as_json(self, cells: Sequence[dict[str, Any]] | None = None) -> str:
        """In Jupyter's format, the same every time."""
        metadata = {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "title": self.title,
            "pressrow": self.about.model_dump(),
        }
        cells = [cell.as_json() for cell in self.cells] if cells is None else cells
        numbered = [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells)]
        notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": numbered}
        return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def report_files(folder: Path) -> dict[str, Path]:
    """Everything under reports/, by its path there. The writer's files replace the bundled ones."""
    return overlay.by_name(folder, "reports", "**/[!.]*")


def find_notebooks(folder: Path) -> dict[str, Notebook]:
    """By name. The writer's notebook wins over a bundled one, and a Jupyter notebook over a .qmd."""
    paths = report_files(folder)
    found = [
        name
        for name in map(PurePosixPath, paths)
        if name.suffix in (".qmd", ".ipynb") and str(name.parent) in (".", name.stem) and not name.stem.startswith("_")
    ]
    found.sort(key=lambda name: (paths[str(name)].is_relative_to(folder / "reports"), name.suffix == ".ipynb"))
    notebooks = {}
    for stem, name in sorted({name.stem: name for name in found}.items()):
        under = f"{stem}/" if name.parent.name else ""
        beside = {key.removeprefix(under): path for key, path in paths.items() if key.startswith(under)}
        notebooks[stem] = read_notebook(paths[str(name)], stem, beside, under)
    _refuse_copies_from_0_1(notebooks, paths, folder)
    return notebooks


def _refuse_copies_from_0_1(notebooks: Mapping[str, Notebook], paths: Mapping[str, Path], folder: Path) -> None:
    old = [one.cells[0].file for one in notebooks.values() if any("from pressrow.data" in code for code in one.code)]
    old += [str(paths[name]) for name in RETIRED if name in paths]
    if old:
        raise PressrowError(
            f"these were made for pressrow 0.1.0, and this release cannot use them: {', '.join(old)}.\nMove them out"
            f" of {folder / 'reports'}, run `pressrow init .`, and carry your changes over to the new files."
        )


def read_notebook(path: Path, name: str, beside: Mapping[str, Path] | None = None, under: str = "") -> Notebook:
    if not re.fullmatch(r"[\w-]+", name) or name in RESERVED:
        raise PressrowError(
            f"{path}: a report cannot have this name.\nRename it, with letters, digits, - and _ only, and not as one"
            f" of {', '.join(RESERVED)}."
        )
    beside = beside or {}
    try:
        metadata, cells = _from_jupyter(path, beside) if path.suffix == ".ipynb" else _from_quarto(path, beside)
        title = str(metadata.get("title") or name.replace("_", " ").capitalize())
        about = validated(Needs, [(f"{path}, under pressrow", metadata.get("pressrow") or {})])
    except (ValueError, KeyError, AttributeError, TypeError, yaml.YAMLError, RecursionError) as error:
        raise PressrowError(
            f"{path}: not a readable notebook ({error}).\nCompare it with one from `pressrow init`."
        ) from None
    modules = [file for key, file in beside.items() if under and key.endswith(".py") and "/" not in key]
    return Notebook(name, title, about, cells, under, tuple(modules))


def front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The YAML at the top, and the text with empty lines in its place."""
    if front := FRONT_MATTER.match(text):
        return yaml.safe_load(front[1]) or {}, "\n" * front[0].count("\n") + text[front.end() :]
    return {}, text


def _from_quarto(path: Path, beside: Mapping[str, Path]) -> tuple[dict[str, Any], list[Cell]]:
    """`quarto convert` does this too, but takes longer than rebuilding an unchanged edition should."""
    metadata, text = front_matter(files.read_text(path))
    return metadata, _cells(text, str(path), beside)


def _cells(text: str, file: str, beside: Mapping[str, Path]) -> list[Cell]:
    cells = []

    def add(start: int, end: int, *, is_code: bool) -> None:
        source = text[start:end].lstrip("\n")
        if source.strip():
            cells.append(
                Cell(
                    is_code,
                    renamed(source.rstrip()) if is_code else source.rstrip(),
                    file,
                    text.count("\n", 0, end - len(source)) + 1,
                )
            )

    done = 0
    for piece in (piece for piece in PIECE.finditer(text) if piece.lastgroup):
        add(done, piece.start(), is_code=False)
        done = piece.end()
        if piece["code"] is not None:
            add(*piece.span("code"), is_code=True)
        elif piece["section"] in beside:
            cells += _from_quarto(beside[piece["section"]], beside)[1]
        else:
            line = text.count("\n", 0, piece.start()) + 1
            sections = [name for name in beside if name.endswith(".qmd")]
            raise PressrowError(
                f'{file}, line {line}: there is no file "{piece["section"]}".\n{suggestion(piece["section"], sections)}'
            )
    add(done, len(text), is_code=False)
    return cells


def _from_jupyter(path: Path, beside: Mapping[str, Path]) -> tuple[dict[str, Any], list[Cell]]:
    notebook = json.loads(files.read_text(path))
    metadata = notebook["metadata"]
    cells = []
    for number, cell in enumerate(notebook["cells"], start=1):
        source = "".join(cell["source"])
        tags = tuple(cell["metadata"].get("tags", []))
        file = f"{path}, cell {number}"
        if number == 1 and cell["cell_type"] != "code":
            front, source = front_matter(source)
            metadata = metadata | front
        if cell["cell_type"] == "markdown":
            for name, versions in cell.get("attachments", {}).items():  # pictures pasted into the cell
                kind, content = next(iter(versions.items()))
                source = source.replace(f"attachment:{name}", f"data:{kind};base64,{''.join(content).strip()}")
            cells += _cells(source, file, beside)
        elif cell["cell_type"] == "code" and "injected-parameters" not in tags:
            cells.append(Cell(True, renamed(source), file, tags=tags))
    return metadata, cells
