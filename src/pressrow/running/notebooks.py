"""The notebooks in reports/: `name.qmd`, or `name/name.qmd` with its sections and modules beside it. Or .ipynb."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from pressrow import files, overlay
from pressrow.errors import PressrowError, suggestion
from pressrow.running.cells import Cell, Reader, front_matter, jupyter_parts
from pressrow.running.options import FrontMatter, Needs, front_matter_options
from pressrow.settings import read_layer
from pressrow.stored.first_release import refuse_its_copies

# an edition has other uses for these
RESERVED = ("assets", "column", "figures", "source", "tables", "versions")
SUFFIXES = (".qmd", ".ipynb")
PROJECT = "_quarto.yml"


@dataclass(frozen=True)
class Notebook:
    name: str
    front: FrontMatter
    cells: list[Cell]
    under: str = ""  # its folder in reports/, as "teams/", if it has one
    # the files in its folder, by their path from there
    beside: Mapping[str, Path] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.front.title or re.sub("[_-]", " ", self.name).capitalize()

    @property
    def about(self) -> Needs:
        return self.front.pressrow

    @cached_property
    def steps(self) -> list[Cell]:
        """The cells for which the kernel runs something."""
        return [cell for cell in self.cells if cell.code]

    @property
    def code(self) -> list[str]:
        return [str(cell.code) for cell in self.steps]

    @cached_property
    def modules(self) -> list[Path]:
        """The Python files in its own folder or, in a folder that it shares, those that it names."""
        found = {
            name: path
            for name, path in self.beside.items()
            if name.endswith(".py") and "/" not in name
        }
        words = set(re.findall(r"\w+", "\n".join(self.code)))
        named: dict[str, Path] = {}
        while more := {
            name: path for name, path in found.items() if self.under or path.stem in words
        }:
            named |= more
            found = {name: path for name, path in found.items() if name not in more}
            words = set(re.findall(r"\w+", "\n".join(map(files.read_text, more.values()))))
        return list(named.values())

    def as_json(self, cells: Sequence[dict[str, Any]] | None = None) -> str:
        """In Jupyter's format, the same every time."""
        metadata = {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "title": self.title,
            "quarto": self.front.given(),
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
    refuse_its_copies(paths, folder)
    notebooks = {}
    for stem, name in _names(paths, folder).items():
        under = f"{stem}/" if name.parent.name else ""
        beside = {
            key.removeprefix(under): path for key, path in paths.items() if key.startswith(under)
        }
        notebooks[stem] = read_notebook(paths[str(name)], stem, beside, under, paths.get(PROJECT))
    return notebooks


def find_feature(folder: Path, name: str) -> Notebook:
    """features/<name>.qmd or .ipynb."""
    paths = overlay.by_name(folder, "features", "**/[!.]*")
    found = {stem: key for stem, key in _names(paths, folder).items() if not key.parent.name}
    name = PurePosixPath(name).stem if name.endswith(SUFFIXES) else name
    if name not in found:
        raise PressrowError(
            f'there is no feature "{name}" in {folder / "features"}.\n{suggestion(name, found)}'
        )
    return read_notebook(paths[str(found[name])], name, paths, project=paths.get(PROJECT))


def _names(paths: Mapping[str, Path], folder: Path) -> dict[str, PurePosixPath]:
    found = [
        name
        for name in map(PurePosixPath, paths)
        if name.suffix in SUFFIXES
        and str(name.parent) in (".", name.stem)
        and not name.stem.startswith("_")
    ]
    found.sort(
        key=lambda name: (overlay.is_writers(folder, paths[str(name)]), name.suffix == ".ipynb")
    )
    return dict(sorted({name.stem: name for name in found}.items()))


def read_notebook(
    path: Path,
    name: str,
    beside: Mapping[str, Path] | None = None,
    under: str = "",
    project: Path | None = None,
) -> Notebook:
    """`project` is a _quarto.yml, whose options stand under the notebook's own."""
    if not re.fullmatch(r"[\w-]+", name) or name in RESERVED:
        raise PressrowError(
            f"{path}: a notebook cannot have this name.\nRename it, with letters, digits, - and _ only, and not as one"
            f" of {', '.join(RESERVED)}."
        )
    beside = beside or {}
    text = files.read_text(path)
    try:
        if path.suffix == ".ipynb":
            tree, found, top = jupyter_parts(text)
            front = _front(tree, f"{path}, cell 1", top, project)
            cells = Reader(front, beside).jupyter(found, path)
        else:
            tree, body = front_matter(text)
            front = _front(tree, str(path), text, project)
            cells = Reader(front, beside).quarto(body, str(path))
        return Notebook(name, front, list(cells), under, beside)
    except (ValueError, KeyError, AttributeError, TypeError, yaml.YAMLError) as error:
        line = getattr(getattr(error, "problem_mark", None), "line", -1) + 2
        raise PressrowError(
            f"{path}, line {line}: not a readable notebook ({getattr(error, 'problem', error)}).\n"
            "Compare it with one from `pressrow init`. In front matter, put quotes around text that has a colon."
        ) from None


def read_saved_code(path: Path) -> Notebook:
    """An edition's notebook, less its prose, which has been filled."""
    tree, cells, top = jupyter_parts(files.read_text(path))
    front = _front(tree, str(path), top, None)
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    return Notebook("report", front, list(Reader(front, {}).jupyter(code, path)))


def _front(tree: dict[str, Any], file: str, text: str, project: Path | None) -> FrontMatter:
    own = front_matter_options(tree, file, text)
    shared = (
        {key: part for key, part in read_layer(project)[1].items() if key != "project"}
        if project
        else {}
    )
    if not project or not shared:
        return own
    shared = front_matter_options(shared, str(project), files.read_text(project)).given()
    execute = shared.get("execute", {}) | own.given().get("execute", {})
    return FrontMatter.model_validate(shared | own.given() | {"execute": execute})
