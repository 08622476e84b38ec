"""What Quarto and Typst make of an article: its prose as HTML, its PDF, and each chart as a PNG that can travel."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import Any

lazy from PIL import Image

from pressrow import children, files, tools
from pressrow.errors import DISK_ADVICE, PressrowError
from pressrow.rendering.article import Article
from pressrow.rendering.masthead import FONTS, Masthead

BODY = "source/prose.fragment"
PIXELS_AN_INCH = 168  # about 1,000 across, which is sharp in a newsletter
COLORS = {"chart": 32, "table": 64}


def typeset(article: Article, masthead: Masthead, edition: Path, report: str, formats: Sequence[str]) -> None:
    """Write the report's prose as HTML and the report as PDF, as `formats` asks."""
    folder = edition / report
    theme = masthead.theme
    # Charts, tables and the masthead are put in afterwards, so the HTML of the prose outlasts changes to them.
    key = files.digest(article.text, article.pictures, masthead.theme_digests("quarto.*"), tools.identity())
    body = files.cache_folder() / "pages" / f"{key}.html"
    targets = ["typst"] if "pdf" in formats else []
    if "html" in formats and not body.exists():
        targets.append("html")
    if targets:
        with _workshop(article, masthead, edition, report) as scratch:
            # Nobody's text goes in the metadata, where a shortcode runs however it is escaped.
            files.write(scratch / "page.md", f"---\n{files.read_text(theme['quarto.yml'])}\n---\n\n{article.text}\n")
            command = ["render", "page.md", "--to", ",".join(targets), "--log-level", "warning"]
            _run([tools.quarto(), *command], scratch, article, masthead)
            if "html" in targets:
                files.write(body, (scratch / "page.html").read_bytes())
            if "typst" in targets:
                _pack(scratch / "page.pdf", folder / "report.pdf")
    if "html" in formats:
        files.copy(body, folder / BODY)


def draw_cards(article: Article, masthead: Masthead, edition: Path, report: str) -> None:
    """Write figures/<name>.png for each chart, and each table that asks, with its title, date, source and byline."""
    folder = edition / report
    heading = masthead.heading(article, report)
    shared = [heading[name] for name in ("site_title", "date", "author", "credits", "simulated", "look", "words")]
    shared += [masthead.theme_digests("*.typ"), tools.identity(), files.library_digest()]
    cards = {}
    for number, block in enumerate(article.blocks):
        if block["kind"] == "chart" or block.get("picture"):
            key = files.digest(shared, block, "file" in block and files.file_digest(folder / block["file"]))
            cards[number] = files.cache_folder() / "pages" / f"{key}.png"
    if wanted := [number for number, card in cards.items() if not card.exists()]:
        with _workshop(article, masthead, edition, report, cards=wanted) as scratch:
            command = ["compile", "cards.typ", "card-{p}.png", "--ppi", str(PIXELS_AN_INCH)]
            _run([*tools.typst(), *command], scratch, article, masthead)
            for page, number in enumerate(wanted, start=1):
                files.write(cards[number], _smaller(scratch / f"card-{page}.png", article.blocks[number]["kind"]))
    for number, card in cards.items():
        files.copy(card, folder / picture_of(article.blocks[number]))


def _pack(pdf: Path, target: Path) -> None:
    """Typst leaves the tags of each table cell uncompressed, and they are half of the file."""
    if (qpdf := tools.qpdf()) is None:
        files.copy(pdf, target)
        return
    run = children.run(
        [qpdf, "--object-streams=generate", "--deterministic-id", "--warning-exit-0", pdf, target], cwd=pdf.parent
    )
    if run.returncode:
        raise PressrowError(f"could not write {target.name}: {run.stdout.strip()[-300:]}\n{DISK_ADVICE}")


def _smaller(picture: Path, kind: str) -> bytes:
    """A chart has few colours, and with a palette it takes a fifth of the room."""
    packed = BytesIO()
    with Image.open(picture) as image:
        whole = image.convert("RGB")
    sample = whole.resize((whole.width // 3, whole.height // 3), Image.Resampling.NEAREST)
    # An octree would merge a table's pale shades, and a median cut would lose the colour of one small bar.
    colors = sample.quantize(COLORS[kind], Image.Quantize.MAXCOVERAGE, kmeans=1)
    small = whole.quantize(palette=colors, dither=Image.Dither.NONE)
    paper: Any = small.getpixel((0, 0))  # its colour must stay exact, to match the page that it is pasted on
    palette = small.getpalette() or []
    palette[3 * paper : 3 * paper + 3] = whole.crop((0, 0, 1, 1)).tobytes()
    small.putpalette(palette)
    small.save(packed, "png")
    return packed.getvalue()


def picture_of(block: dict[str, Any]) -> str:
    return f"figures/{block['name']}{'-table' if block['kind'] == 'table' else ''}.png"


@contextmanager
def _workshop(article: Article, masthead: Masthead, edition: Path, report: str, **more: Any) -> Iterator[Path]:
    """A folder with the theme, the pictures, and page.json, from which Typst takes all text that is not prose."""
    folder = edition / report
    with tempfile.TemporaryDirectory(prefix="pressrow-") as name:
        scratch = Path(name)
        for file, path in masthead.theme.items():
            files.copy(path, scratch / file)
        for source, target in ((edition / FONTS, "fonts"), (edition / "assets", "assets")):
            if source.exists():
                shutil.copytree(source, scratch / target)
        for file in [*(block["file"] for block in article.blocks if "file" in block), *article.pictures.values()]:
            files.copy(folder / file, scratch / file)
        page = masthead.heading(article, report) | {"blocks": article.blocks, "pictures": article.pictures}
        files.write(scratch / "page.json", json.dumps(page | more | {"front": masthead.address("")}))
        yield scratch


def _run(command: list[str | Path], scratch: Path, article: Article, masthead: Masthead) -> None:
    epoch = date(1970, 1, 1)
    repeatable = {
        "SOURCE_DATE_EPOCH": str(max(((masthead.as_of or epoch) - epoch).days, 0) * 86400),
        "TYPST_IGNORE_SYSTEM_FONTS": "true",
        "TYPST_FONT_PATHS": f"{tools.font_folder()}:{scratch / 'fonts'}",
        "TMPDIR": str(scratch),
    }
    run = children.run(command, cwd=scratch, env=tools.quarto_environment() | repeatable)
    if run.returncode:
        said = re.sub(r"\x1b\[[\d;]*m", "", run.stdout).partition("Stack trace")[0].strip()
        raise PressrowError(
            f"could not render {article.title}:\n{said[-1200:]}\nCheck its Markdown, the theme and the disk space."
        )
