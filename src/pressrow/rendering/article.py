"""An article: a notebook's prose and outputs, or the column's prose, filled in and ready for any format."""

import base64
import glob
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from pressrow import files, overlay
from pressrow.errors import PressrowError
from pressrow.page import blocks, facts
from pressrow.page.brand import picture_fault, served_name
from pressrow.running.kernel import Outputs
from pressrow.running.notebooks import Notebook, report_files
lazy from pressrow.page.markdown import Document
lazy from pressrow.page.prose import Prose

FILE = "source/article.json"
COLUMN = "column"


@dataclass(frozen=True)
class Article:
    title: str
    text: str  # Markdown, less the headline, with a mark for each block
    blocks: list[blocks.Block]
    findings: dict[str, Any]
    pictures: dict[str, str] = field(default_factory=dict)  # the writer's own: as the prose names them, and as saved
    reads: dict[str, str] = field(default_factory=dict)  # the hash of each file that it came from, by path in reports/
    notebook: str = ""  # as it ran, with its prose filled in and a mark for each block

    def save(self, folder: Path) -> None:
        files.write(folder / FILE, facts.dumps(vars(self)))

    @classmethod
    def open(cls, folder: Path) -> Article:
        return cls(**facts.loads((folder / FILE).read_bytes()))

    def is_current(self, writers: Path) -> bool:
        found = {name: _locate(writers, name) for name in self.reads}
        return all(path.is_file() and files.file_digest(path) == self.reads[name] for name, path in found.items())


def of_report(notebook: Notebook, outputs: Outputs, folder: Path, known: Mapping[str, Any], writers: Path) -> Article:
    """From a notebook that has run in `folder`. `known` are the facts that every page has."""
    saved = facts.read(folder / facts.FILE)
    prose = open_prose(writers, notebook.under, {**known, **saved["facts"]}, _figures(folder, ""))
    prose.findings |= saved["findings"]
    passages = []
    cells = []
    left = list(outputs)
    for number, cell in enumerate(notebook.cells):
        if not left and len(outputs) < len(notebook.code):  # the notebook stopped early
            break
        if cell.is_code:
            shown = (_shown(one, f"output-{number}-{n}", cell.source, folder) for n, one in enumerate(left.pop(0)))
            passages.append("\n\n".join(_placed(part, prose) for part in shown))
        else:
            passages.append(prose.excerpt(cell.source, cell.file, cell.line))
        cells += cell.executed(passages[-1])
    article = finished(notebook.title, "\n\n".join(passages), prose, notebook.under, folder, writers)
    return replace(article, notebook=notebook.as_json(cells))


def of_column(
    title: str, folder: Path, reports: list[dict[str, Any]], known: Mapping[str, Any], writers: Path
) -> Article:
    """From what the `reports` in the edition's `folder` saved. Each one's facts go by its name."""
    saved = {report["name"]: facts.read(folder / report["name"] / facts.FILE) for report in reports}
    stories = [story | {"report": name} for name in saved for story in saved[name]["stories"].values()]
    stories.sort(key=lambda story: -story["size"])
    by_report = dict.fromkeys(["teams", "referees"]) | {name: saved[name]["facts"] for name in saved}
    figures = {key: file for name in saved for key, file in _figures(folder, f"{name}/").items()}
    prose = open_prose(writers, f"{COLUMN}/", by_report | {**known, "reports": reports, "stories": stories}, figures)
    prose.findings["credits"] = list(dict.fromkeys(line for report in reports for line in report["credits"]))
    return finished(title, prose.passage(f"{COLUMN}.md"), prose, f"{COLUMN}/", folder, writers)


def open_prose(writers: Path, under: str, known: Mapping[str, Any], figures: Mapping[str, str]) -> Prose:
    """Templates are named from the folder `under`, or else from reports/."""
    paths = report_files(writers)
    return Prose(paths | {name.removeprefix(under): path for name, path in paths.items()}, known, figures)


def finished(title: str, text: str, prose: Prose, under: str, folder: Path, writers: Path) -> Article:
    """With its headline taken out, and the writer's pictures copied to `folder`."""
    document = Document(text, trusted=True)
    findings = {"headline": title, "summary": "", "credits": []} | prose.findings
    if "headline" not in prose.findings and (headline := document.take_headline()):
        findings["headline"], lines = headline
        text = "\n".join(line for number, line in enumerate(text.split("\n")) if number not in lines)
    if charts := [block for block in prose.blocks if block["kind"] == "chart"]:
        findings = {"picture": f"figures/{charts[0]['name']}.png", "picture_alt": charts[0]["alt"]} | findings
    reads = {name: path for name, path in report_files(writers).items() if path in prose.read}
    pictures = {}
    for address in document.pictures():
        name = unquote(address)
        if urlsplit(address).scheme or (name.startswith("figures/") and (folder / name).is_file()):
            continue
        reads[under + name] = path = _locate(writers, under + name)
        if fault := picture_fault(path):
            raise PressrowError(f'{title}: the picture "{name}" {fault}.\nGive its path from reports/{under}.')
        pictures[name] = f"figures/{served_name(path)}"
        files.copy(path, folder / pictures[name])
    digests = {name: files.file_digest(path) for name, path in reads.items()}
    return Article(title, text, prose.blocks, findings, pictures, digests)


def _locate(writers: Path, name: str) -> Path:
    return overlay.by_name(writers, "reports", glob.escape(name)).get(name, writers / "reports" / name)


def _figures(folder: Path, under: str) -> dict[str, str]:
    return {under + path.stem: f"{under}figures/{path.name}" for path in folder.glob(f"{under}figures/*.svg")}


def _placed(part: str | blocks.Block, prose: Prose) -> str:
    if isinstance(part, str):
        return part
    prose.blocks.append(part)
    return blocks.mark(len(prose.blocks) - 1)


def _shown(output: dict[str, Any], name: str, source: str, folder: Path) -> str | blocks.Block:
    """One output of a code cell, as Markdown or a block."""
    ((kind, content),) = output.get("data", {"text/plain": output.get("text")}).items()
    options = dict(re.findall(r"(?m)^#\| ([\w-]+): *[\"']?(.*?)[\"']? *$", source))
    if kind == blocks.MIME and content.get("name") == "output":
        return content | {"name": name, "title": options.get("tbl-cap", "")}
    if kind == "image/png":
        files.write(folder / (file := f"figures/{name}-plain.png"), base64.b64decode(content))
        return blocks.chart(name, file, options.get("fig-cap", ""), alt=options.get("fig-alt", ""))
    if kind == "text/html":  # as an HTML output, Quarto would load scripts from a CDN
        return f"`````{{=html}}\n{content}\n`````"
    return blocks.code(content) if kind == "text/plain" else content
