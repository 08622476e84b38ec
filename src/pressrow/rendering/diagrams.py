"""Mermaid diagrams in prose. Quarto would need a browser for the PDF, so they are drawn here, as pictures."""

import re
from pathlib import Path

lazy import mermaidx

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.page import blocks
from pressrow.rendering import outputs
from pressrow.running.cells import FENCED, Cell
from pressrow.running.options import FrontMatter, cell_options

SCALE = 3  # pixels for each of Mermaid's


def drawn(passage: str, cell: Cell, folder: Path, placed: list[blocks.Block]) -> str:
    """`passage` is the cell's prose, filled."""

    def picture(match: re.Match[str]) -> str:
        if match["info"].strip() != "{mermaid}":
            return match[0]
        line = cell.line_at(max(cell.source.find(match["body"].partition("\n")[0]), 0))
        options = cell_options(match["body"].replace("%%|", "#|"), FrontMatter(), cell.file, line)
        code = re.sub(r"(?m)^%%\|.*\n", "", match["body"])
        name = f"diagram-{len(placed)}"
        files.copy(_png(code, f"{cell.file}, line {line}"), folder / f"figures/{name}-plain.png")
        block = blocks.chart(name, f"figures/{name}-plain.png", alt=" ".join(code.split()))
        return f"\n{outputs.joined(outputs.captioned([block], options), placed)}\n"

    return re.sub(f"(?ms){FENCED}", picture, passage)


def _png(code: str, place: str) -> Path:
    kept = files.cache_folder() / "pages" / f"{files.digest(code, files.library_digest())}.png"
    if not kept.exists():
        try:
            files.write(kept, mermaidx.render(code).png(scale=SCALE, background="white"))
        except ImportError:
            raise PressrowError(
                f"{place}: Mermaid cannot run on this machine.\nShow a saved picture instead."
            ) from None
        except Exception as error:  # its errors share no base class
            raise PressrowError(
                f"{place}: Mermaid cannot draw this: {str(error)[:300]}\nCorrect the diagram."
            ) from None
    return kept
