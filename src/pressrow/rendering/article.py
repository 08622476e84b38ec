"""An article: a notebook's prose and outputs, or the column's prose, filled in and ready for any format."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markupsafe import Markup

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.page import blocks, facts
from pressrow.page.pictures import picture_fault, served_name
from pressrow.running.kernel import Outputs
from pressrow.running.notebooks import Notebook, report_files
from pressrow.running.report_modules import run_module
lazy from pressrow.page.markdown import Document
lazy from pressrow.page.prose import LABEL, RESERVED, Prose
lazy from pressrow.rendering import diagrams, dialect
lazy from pressrow.rendering.outputs import numbered, passage

FILE = "source/article.json"
COLUMN = "column"
VARIABLES = "_variables.yml"
OURS = (
    "execute",
    "pressrow",
    "jupyter",
    "engine",
    "code-fold",
    "code-summary",
)  # front matter that Quarto is not given


@dataclass(frozen=True)
class Article:
    title: str
    text: str  # Markdown, less the headline, with a mark for each block
    blocks: list[blocks.Block]
    findings: dict[str, Any]
    # the writer's own: as the prose names them, and as saved
    pictures: dict[str, str] = field(default_factory=dict)
    reads: dict[str, str] = field(
        default_factory=dict
    )  # the hash of each file that it came from, by its name as a template
    notebook: str = ""  # as it ran, with its prose filled in and a mark for each block
    quarto: dict[str, Any] = field(default_factory=dict)  # its front matter, for Quarto
    # the text of its bibliographies and the like, by name
    quarto_files: dict[str, str] = field(default_factory=dict)
    # a column's: what its writer sees and no reader does, as `of_column` lists
    desk: dict[str, Any] = field(default_factory=dict)

    def save(self, folder: Path) -> None:
        files.write(folder / FILE, facts.dumps(vars(self)))

    @classmethod
    def open(cls, folder: Path) -> Article:
        return cls(**facts.loads((folder / FILE).read_bytes()))

    def is_current(self, named: Mapping[str, Path]) -> bool:
        """Whether the files that it came from are unchanged. `named` is from `template_files`."""
        return all(
            name in named and files.file_digest(named[name]) == digest
            for name, digest in self.reads.items()
        )


def of_report(
    notebook: Notebook, outputs: Outputs, folder: Path, known: Mapping[str, Any], writers: Path
) -> Article:
    """From a notebook that has run in `folder`. `known` are the facts that every page has."""
    saved = facts.read(folder / facts.FILE)
    for name in sorted(saved["facts"].keys() & {*known, *RESERVED}):
        place = next(
            (cell.place for cell in notebook.steps if f"{name}=" in cell.source), notebook.title
        )
        raise PressrowError(
            f'{place}: prose already has something named "{name}".\nGive the fact another name.'
        )
    prose = Prose(
        template_files(writers, notebook), {**known, **saved["facts"]}, figures_in(folder, "")
    )
    front = notebook.front
    summary = front.subtitle or front.description or front.abstract
    prose.findings |= (
        {"summary": Document(summary, trusted=True).plain()} if summary else {}
    ) | saved["findings"]
    passages = []
    cells = []
    left = list(outputs)
    for number, cell in enumerate(notebook.cells):
        if not left and len(outputs) < len(notebook.steps):  # the notebook stopped early
            break
        shown = left.pop(0) if cell.code else []
        if cell.is_code:
            passages.append(passage(cell, shown, f"output-{number}", folder, prose.blocks))
        else:
            prose.globals["_inline"] = _inline_values(shown)
            filled = prose.excerpt(cell.template, cell.file, cell.line)
            passages.append(diagrams.drawn(filled, cell, folder, prose.blocks))
        cells += cell.executed(passages[-1])
    text = _with_numbers("\n\n".join(passages), prose.blocks, notebook)
    cited = {
        name: notebook.beside[name]
        for name in [*dialect.cited_files(notebook), VARIABLES]
        if name in notebook.beside
    }
    prose.read |= set(cited.values())
    quarto = {key: part for key, part in front.given().items() if key not in OURS}
    if any(name.startswith("sec-") for name in dialect.references(text)):
        quarto = {"number-sections": True} | quarto
    # A first heading that is numbered or labelled is a section's, and the title is then the headline.
    if quarto.get("number-sections") or re.search(r"(?m)^# .*\{[#.]", text):
        sections = re.findall(r"(?m)^# .*", dialect.SILENT.sub("", text))
        if len(sections) > 1 or any(heading.endswith("}") for heading in sections):
            prose.findings.setdefault("headline", notebook.title)
            quarto["sections-from"] = 1
    return replace(
        finished(notebook.title, text, prose, folder),
        notebook=notebook.as_json(cells),
        quarto=quarto,
        quarto_files={name: files.read_text(path) for name, path in cited.items()},
    )


def _inline_values(outputs: list[dict[str, Any]]) -> list[str]:
    values = (
        value
        for output in outputs
        for value in output.get("data", {}).get(blocks.INLINE_MIME, {}).get("values", [])
    )
    return [Markup(value["markdown"]) if "markdown" in value else value["text"] for value in values]


def _with_numbers(text: str, placed: list[blocks.Block], notebook: Notebook) -> str:
    """A chart or table that the prose refers to, as in @fig-seeds or @tbl-odds, gets a number."""
    prefixes = {"chart": "fig", "table": "tbl"}
    ours = {
        f"{prefixes[one['kind']]}-{one['name']}": at
        for at, one in enumerate(placed)
        if one["kind"] in prefixes
    }
    for label in (dialect.references(text) & ours.keys()) - set(dialect.LABEL.findall(text)):
        mark = blocks.mark(ours[label])
        text = text.replace(mark, numbered(label, mark, placed[ours[label]]))
    dialect.require_labels(text, notebook.cells, list(ours))
    return text


def template_files(writers: Path, of: Notebook | str) -> dict[str, Path]:
    """By name: what is beside a notebook or in a folder such as "site/", and else what is in reports/."""
    paths = report_files(writers)
    if isinstance(of, Notebook):
        return paths | dict(of.beside)
    return paths | {
        name.removeprefix(of): path for name, path in paths.items() if name.startswith(of)
    }


def open_prose(
    writers: Path, under: str, known: Mapping[str, Any], figures: Mapping[str, str]
) -> Prose:
    """For the templates in a folder of reports/. The column's can call what its Python files list in `__all__`."""
    paths = template_files(writers, under)
    modules = [
        path
        for name, path in paths.items()
        if re.fullmatch(rf"{under}\w+\.py", name) and under == f"{COLUMN}/"
    ]
    offered = {
        name: names[name] for names in map(run_module, modules) for name in names.get("__all__", ())
    }
    prose = Prose(paths, {**offered, **known}, figures)
    prose.read |= set(modules)
    return prose


def finished(title: str, text: str, prose: Prose, folder: Path) -> Article:
    """With its headline taken out, and the writer's pictures copied to `folder`."""
    text = prose.mentions.resolved(LABEL.sub("", text))
    document = Document(text, trusted=True)
    findings = {"headline": title, "summary": "", "credits": []} | prose.findings
    if "headline" not in prose.findings and (headline := document.take_headline()):
        findings["headline"], lines = headline
        text = "\n".join(
            line for number, line in enumerate(text.split("\n")) if number not in lines
        )
    if charts := [block for block in prose.blocks if block["kind"] == "chart"]:
        findings = {
            "picture": f"figures/{charts[0]['name']}.png",
            "picture_alt": charts[0]["alt"],
        } | findings
    tables = Counter(block["name"] for block in prose.blocks if block["kind"] == "table")
    for name in (name for name, times in tables.items() if times > 1):
        raise PressrowError(
            f'{title}: two tables are named "{name}", and would share one CSV.\nRename one of them.'
        )
    pictures = {}
    for address in document.pictures():
        name = unquote(address)
        if urlsplit(address).scheme or (name.startswith("figures/") and (folder / name).is_file()):
            continue
        path = prose.paths.get(posixpath.normpath(name))
        if not path or (fault := picture_fault(path)):
            fault = fault if path else "is not there"
            raise PressrowError(
                f'{title}: the picture "{name}" {fault}.\nGive its path from the notebook’s folder.'
            )
        prose.read.add(path)
        pictures[name] = f"figures/{served_name(path)}"
        files.copy(path, folder / pictures[name])
    reads = {
        name: files.file_digest(path) for name, path in prose.paths.items() if path in prose.read
    }
    return Article(title, text, prose.blocks, findings, pictures, reads)


def figures_in(folder: Path, under: str) -> dict[str, str]:
    return {
        under + path.stem: f"{under}figures/{path.name}"
        for path in folder.glob(f"{under}figures/*.svg")
    }
