"""The notebooks in reports/, as .qmd or .ipynb."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.settings import validated
from pressrow.settings.section import Section

Cell = dict[str, Any]
FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---\n", re.DOTALL)
CHUNK = re.compile(r"^```\{python\}[ \t]*\n(.*?)^```[ \t]*$", re.DOTALL | re.MULTILINE)
PARAMETERS = re.compile(r"^#\| tags:.*\bparameters\b", re.MULTILINE)


class Needs(Section):
    needs: tuple[Literal["games", "reports"], ...] = ()
    stan: tuple[str, ...] = ()  # programs to compile before any notebook starts


@dataclass(frozen=True)
class Notebook:
    name: str
    title: str
    about: Needs
    cells: list[Cell]

    @property
    def code(self) -> list[str]:
        return [cell["source"] for cell in self.cells if cell["cell_type"] == "code"]

    def as_json(self, cells: list[Cell] | None = None) -> str:
        """In Jupyter's format, the same every time."""
        metadata = {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "title": self.title,
            "pressrow": self.about.model_dump(),
        }
        numbered = [
            cell | {"id": f"cell-{number}"} for number, cell in enumerate(self.cells if cells is None else cells)
        ]
        notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": numbered}
        return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def markdown_cell(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code_cell(source: str, tags: list[str]) -> Cell:
    tags = ["parameters"] if PARAMETERS.search(source) else tags
    return {
        "cell_type": "code",
        "metadata": {"tags": tags} if tags else {},
        "source": source,
        "outputs": [],
        "execution_count": None,
    }


def find_notebooks() -> dict[str, Notebook]:
    """By name. One in the working folder's reports/ replaces the bundled one of that name."""
    found = files.project_files(files.writers_folder(), "reports", "[!_.]*").values()
    paths = sorted(
        (path for path in found if path.suffix in (".qmd", ".ipynb")),
        key=lambda path: path.parent.parent == files.writers_folder(),
    )
    return {name: read_notebook(path) for name, path in sorted({path.stem: path for path in paths}.items())}


def read_notebook(path: Path, name: str = "") -> Notebook:
    name = name or path.stem
    if not re.fullmatch(r"[\w-]+", name) or name == "versions":
        raise PressrowError(f"{path}: a report cannot have this name.\nRename it, with letters, digits, - and _ only.")
    try:
        text = path.read_text(encoding="utf-8-sig")
        metadata, cells = _from_jupyter(text) if path.suffix == ".ipynb" else _from_quarto(text)
        title, about = (
            str(metadata.get("title") or name.replace("_", " ").capitalize()),
            metadata.get("pressrow") or {},
        )
    except (ValueError, KeyError, AttributeError, yaml.YAMLError) as error:
        raise PressrowError(
            f"{path}: not a readable notebook ({error}).\nCompare it with one from `pressrow init`."
        ) from None
    return Notebook(name, title, validated(Needs, [(f"{path}, under pressrow", about)]), cells)


def _from_quarto(text: str) -> tuple[dict[str, Any], list[Cell]]:
    """`quarto convert` does this too, but takes longer than rebuilding an unchanged edition should."""
    front = FRONT_MATTER.match(text)
    parts = [part.strip("\n") for part in CHUNK.split(text[front.end() :] if front else text)]
    cells = [
        code_cell(part, []) if number % 2 else markdown_cell(part) for number, part in enumerate(parts) if part.strip()
    ]
    return (yaml.safe_load(front[1]) if front else None) or {}, cells


def _from_jupyter(text: str) -> tuple[dict[str, Any], list[Cell]]:
    notebook, cells = json.loads(text), []
    for cell in notebook["cells"]:
        source, tags = "".join(cell["source"]), cell["metadata"].get("tags", [])
        if cell["cell_type"] == "markdown":
            cells.append(markdown_cell(source))
        elif cell["cell_type"] == "code" and "injected-parameters" not in tags:
            cells.append(code_cell(source, tags))
    return notebook["metadata"], cells
