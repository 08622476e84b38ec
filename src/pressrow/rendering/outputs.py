"""A code cell on the page: its listing and its outputs, with the captions and labels that its options give them."""

import base64
import json
from pathlib import Path
from typing import Any

from pressrow import files
from pressrow.page import blocks
from pressrow.page.blocks import Block
from pressrow.page.escaping import escape
from pressrow.running.cells import Cell
from pressrow.running.options import CellOptions
lazy from pressrow.page.markdown import Document

PICTURES = {"image/png": "-plain.png", "image/jpeg": ".jpg", "image/svg+xml": ".svg"}
Part = str | Block  # Markdown, or a block


def passage(
    cell: Cell, outputs: list[dict[str, Any]], name: str, folder: Path, placed: list[Block]
) -> str:
    """As Markdown. Its blocks are added to `placed`, and its pictures are saved in `folder` under `name`."""
    options = cell.options
    if not options.include:
        return ""
    shown = [
        _shown(output, f"{name}-{number}", options, folder) for number, output in enumerate(outputs)
    ]
    return joined([*_listing(cell), *captioned(shown, options)], placed)


def joined(parts: list[Part], placed: list[Block]) -> str:
    texts = []
    for part in parts:
        if not isinstance(part, str):
            placed.append(part)
        texts.append(part if isinstance(part, str) else blocks.mark(len(placed) - 1))
    return "\n\n".join(texts)


def _listing(cell: Cell) -> list[Part]:
    options = cell.options
    if not options.echo:
        return []
    code = cell.listing if options.echo is True else f"```{{{{python}}}}\n{cell.source}\n```"
    listing = f'``````{{.{"python" if options.echo is True else "markdown"} shortcodes="false"}}\n{code}\n``````'
    parts: list[Part] = [listing]
    if options.lst_label:
        parts = _float(options.lst_label, parts, options.lst_cap)
    if not options.code_fold:
        return parts
    opening = blocks.edge("fold", "open") | {"unfolded": options.code_fold == "show"}
    return [
        opening,
        options.code_summary,
        blocks.edge("fold", "middle"),
        *parts,
        blocks.edge("fold", "close"),
    ]


def _shown(output: dict[str, Any], name: str, options: CellOptions, folder: Path) -> Part:
    ((kind, content),) = output.get("data", {"text/plain": output.get("text")}).items()
    if kind == blocks.MIME:
        return content | {"name": name} if content.get("name") == "output" else content
    if kind in PICTURES:
        file = f"figures/{name}{PICTURES[kind]}"
        files.write(
            folder / file, content if kind == "image/svg+xml" else base64.b64decode(content)
        )
        return blocks.chart(name, file)
    if kind == "text/html":  # as an HTML output, Quarto would load scripts from a CDN
        return f"`````{{=html}}\n{content}\n`````"
    return blocks.code(content) if kind == "text/plain" and options.output != "asis" else content


def captioned(parts: list[Part], options: CellOptions) -> list[Part]:
    """With a label such as fig-odds, Quarto numbers them. Without one, a caption is a title."""
    is_table = options.label.startswith("tbl-") or (options.tbl_cap and not options.fig_cap)
    captions = _each(options.tbl_cap if is_table else options.fig_cap)
    subcaptions = options.tbl_subcap if is_table else options.fig_subcap
    kinds = ("table",) if is_table else ("chart",)
    pieces: list[Part] = [
        part for part in parts if not isinstance(part, str) and part["kind"] in kinds
    ]
    if (captions or options.label.startswith(("fig-", "tbl-"))) and not pieces:
        # such as a table in Markdown or HTML
        pieces = [part for part in parts if isinstance(part, str)]
    others = [part for part in parts if not any(part is piece for piece in pieces)]
    names = _each(subcaptions) if subcaptions else captions
    for piece, title, alt in zip(
        pieces,
        [*names, *[""] * len(pieces)],
        [*_each(options.fig_alt), *[""] * len(pieces)],
        strict=False,
    ):
        if not isinstance(piece, str):
            piece["title"] = Document(title, trusted=True).plain() or piece["title"]
            piece |= (
                {"alt": alt or piece["alt"] or piece["title"]} if piece["kind"] == "chart" else {}
            )
    layout = _attributes(options)
    if not pieces:
        return parts
    if not options.label.startswith(("fig-", "tbl-")):
        titled = [f"**{title}**" for title in captions if isinstance(pieces[0], str)]
        return (
            [*others, f"::: {{{layout}}}", *pieces, ":::"]
            if "layout" in layout
            else [*titled, *parts]
        )
    if not subcaptions and len(captions) < 2:
        return [*others, *_float(options.label, pieces, "".join(captions), layout)]
    floats = [
        part
        for number, (piece, title) in enumerate(
            zip(pieces, [*names, *[""] * len(pieces)], strict=False), start=1
        )
        for part in _float(f"{options.label}-{number}", [piece], title)
    ]
    if subcaptions:
        return [*others, f"::: {{#{options.label} {layout}}}", *floats, *captions[:1], ":::"]
    return [*others, f"::: {{{layout}}}", *floats, ":::"] if layout else [*others, *floats]


def _float(label: str, pieces: list[Part], caption: str, attributes: str = "") -> list[Part]:
    titled = [piece for piece in pieces if not isinstance(piece, str) and piece.get("title")]
    if titled:
        titled[0]["numbered"] = True
    caption = caption or (escape(titled[0]["title"]) if titled else "&#8203;")
    return [f"::: {{#{label} {attributes}}}", *pieces, caption, ":::"]


def numbered(label: str, mark: str, block: Block) -> str:
    """One of the prose's own charts or tables, as a figure or table that Quarto numbers."""
    return "\n\n".join(
        part if isinstance(part, str) else mark for part in _float(label, [block], "")
    )


def _each(texts: str | bool | tuple[str, ...]) -> list[str]:
    return (
        list(texts)
        if isinstance(texts, tuple)
        else [texts]
        if texts and isinstance(texts, str)
        else []
    )


def _attributes(options: CellOptions) -> str:
    given = options.model_dump(by_alias=True, exclude_none=True)
    names = [name for name in given if name.startswith("layout") or name.endswith("cap-location")]
    return " ".join(f'{name}="{json.dumps(given[name]).strip('"')}"' for name in names)
