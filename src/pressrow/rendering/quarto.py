"""What Quarto makes of an article: its prose as HTML and as Markdown, and its PDF."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

import yaml

from pressrow import children, files, tools
from pressrow.errors import DISK_ADVICE, PressrowError
from pressrow.page import blocks
from pressrow.rendering.article import VARIABLES, Article
from pressrow.rendering.masthead import FONTS, Masthead
from pressrow.settings import read_layer

BODY = "source/prose.fragment"
MARKDOWN = "source/prose.md"
# where each format's prose goes, and Quarto's suffix for it
KEPT = {"html": (BODY, "html"), "gfm": (MARKDOWN, "md")}
FAULT = re.compile(r"\bWARN|\bERROR|Error running|\berror:")


class TypesettingError(PressrowError):
    """It quotes what could not be set, by which a caller may find the line."""


def typeset(
    article: Article, masthead: Masthead, edition: Path, report: str, formats: Sequence[str]
) -> None:
    """Write the prose as Markdown and, as `formats` asks, the prose as HTML and the whole report as PDF."""
    folder = edition / report
    # Charts, tables and the masthead are put in afterwards, so the HTML of the prose outlasts changes to them.
    prose = [
        article.text,
        article.pictures,
        article.quarto,
        article.quarto_files,
        masthead.address(report),
    ]
    key = files.digest(
        prose, masthead.theme_digests("quarto*"), tools.identity(), files.library_digest()
    )
    kept = {
        name: files.cache_folder() / "pages" / f"{key}.{name}"
        for name in KEPT
        if name in [*formats, "gfm"]
    }
    targets = [name for name, path in kept.items() if not path.exists()] + (
        ["typst"] if "pdf" in formats else []
    )
    if targets:
        with workshop(article, masthead, edition, report) as scratch:
            _write_document(article, masthead, scratch)
            command = ["render", "page.qmd", "--to", ",".join(targets)]
            run_in([tools.quarto(), *command], scratch, article, masthead)
            for name in kept.keys() & targets:
                files.write(kept[name], (scratch / f"page.{KEPT[name][1]}").read_bytes())
            if "typst" in targets:
                _pack(scratch / "page.pdf", folder / "report.pdf")
    for name, path in kept.items():
        files.copy(path, folder / KEPT[name][0])


def _write_document(article: Article, masthead: Masthead, scratch: Path) -> None:
    """Only the notebook's own front matter goes in the metadata, where a shortcode runs however it is escaped."""
    metadata = read_layer(masthead.theme["quarto.yml"])[1] | article.quarto
    text = re.sub(
        r"""(?<=-format=)(["']?)pdf\b""", r"\1typst", article.text
    )  # our PDF is Typst's, not LaTeX's
    files.write(
        scratch / "page.qmd",
        f"---\n{yaml.safe_dump(metadata | {'engine': 'markdown'})}---\n\n{text}\n",
    )
    for name, content in article.quarto_files.items():
        files.write(scratch / name, content)
    if VARIABLES in article.quarto_files:  # which Quarto reads only in a project
        files.write(scratch / "_quarto.yml", "project: {type: default}\n")


def _pack(pdf: Path, target: Path) -> None:
    """Typst leaves the tags of each table cell uncompressed, and they are half of the file."""
    if (qpdf := tools.qpdf()) is None:
        files.copy(pdf, target)
        return
    run = children.run(
        [qpdf, "--object-streams=generate", "--deterministic-id", "--warning-exit-0", pdf, target],
        cwd=pdf.parent,
    )
    if run.returncode:
        raise PressrowError(
            f"could not write {target.name}: {run.stdout.strip()[-300:]}\n{DISK_ADVICE}"
        )


@contextmanager
def workshop(
    article: Article, masthead: Masthead, edition: Path, report: str, **more: Any
) -> Iterator[Path]:
    """A folder with the theme, the pictures, and page.json, from which Typst takes all text that is not prose."""
    folder = edition / report
    with tempfile.TemporaryDirectory(prefix="pressrow-") as name:
        scratch = Path(name)
        for file, path in masthead.theme.items():
            files.copy(path, scratch / file)
        for source, target in ((edition / FONTS, "fonts"), (edition / "assets", "assets")):
            if source.exists():
                shutil.copytree(source, scratch / target)
        for file in [
            *(block["file"] for block in article.blocks if "file" in block),
            *article.pictures.values(),
        ]:
            files.copy(folder / file, scratch / file)
        placed = list(map(blocks.in_place, article.blocks))
        page = masthead.heading(article, report) | {
            "blocks": placed,
            "pictures": article.pictures,
            "team_colors": masthead.team_colors,
        }
        files.write(
            scratch / "page.json", json.dumps(page | more | {"front": masthead.address("")})
        )
        yield scratch


def run_in(command: list[str | Path], scratch: Path, article: Article, masthead: Masthead) -> None:
    epoch = date(1970, 1, 1)
    repeatable = {
        "SOURCE_DATE_EPOCH": str(max(((masthead.as_of or epoch) - epoch).days, 0) * 86400),
        "TYPST_IGNORE_SYSTEM_FONTS": "true",
        "TYPST_FONT_PATHS": f"{tools.font_folder()}:{scratch / 'fonts'}",
        # hidden, so that Quarto does not take it for part of the document
        "TMPDIR": str(scratch / ".tmp"),
    }
    (scratch / ".tmp").mkdir()
    run = children.run(command, cwd=scratch, env=tools.quarto_environment() | repeatable)
    said = re.sub(r"\x1b\[[\d;]*m", "", run.stdout)
    # Quarto and Pandoc warn, and go on, when they have left something raw on the page.
    if (fault := FAULT.search(said)) or run.returncode:
        said = re.split(
            r"(?i)stack trace|\n\n|\nOutput created", said[fault.start() if fault else -1200 :]
        )[0]
        raise TypesettingError(
            f"could not render {article.title}:\n{re.sub(r' [(]/\S+[)]', '', said).strip()[:1200]}\n"
            "Check its Markdown, the theme and the disk space."
        )
