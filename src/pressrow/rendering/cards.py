"""Each chart, and each table that asks, as a PNG that can travel."""

from io import BytesIO
from pathlib import Path
from typing import Any

lazy from PIL import Image

from pressrow import files, tools
from pressrow.rendering.article import Article
from pressrow.rendering.masthead import Masthead
from pressrow.rendering.quarto import run_in, workshop

PIXELS_AN_INCH = 168  # about 1,000 across, which is sharp in a newsletter
ALT_ROWS = 10
COLORS = {"chart": 32, "table": 64}


def draw_cards(article: Article, masthead: Masthead, edition: Path, report: str) -> None:
    """Write figures/<name>.png for each chart, and each table that asks, with its title, date, source and byline."""
    folder = edition / report
    heading = masthead.heading(article, report)
    shared = [
        heading[name]
        for name in ("site_title", "date", "author", "credits", "simulated", "look", "words")
    ]
    shared += [
        masthead.team_colors,
        masthead.theme_digests("*.typ"),
        tools.identity(),
        files.library_digest(),
    ]
    cards = {}
    for number, block in enumerate(article.blocks):
        if block["kind"] == "chart" or block.get("picture"):
            key = files.digest(
                shared, block, "file" in block and files.file_digest(folder / block["file"])
            )
            cards[number] = files.cache_folder() / "pages" / f"{key}.png"
    if wanted := [number for number, card in cards.items() if not card.exists()]:
        with workshop(
            article, masthead, edition, report, cards=wanted, blocks=article.blocks
        ) as scratch:
            command = ["compile", "cards.typ", "card-{p}.png", "--ppi", str(PIXELS_AN_INCH)]
            run_in([*tools.typst(), *command], scratch, article, masthead)
            for page, number in enumerate(wanted, start=1):
                files.write(
                    cards[number],
                    _smaller(scratch / f"card-{page}.png", article.blocks[number]["kind"]),
                )
    for number, card in cards.items():
        files.copy(card, folder / picture_of(article.blocks[number]))


def draw_logo(article: Article, masthead: Masthead, edition: Path) -> None:
    """Write figures/logo.png, since Gmail shows no SVG."""
    logo = masthead.look["logo"]  # which is named after its content
    kept = files.cache_folder() / "pages" / f"{files.digest(logo, tools.identity())}.png"
    if not kept.exists():
        with workshop(article, masthead, edition, "") as scratch:
            page = "#set page(width: auto, height: auto, margin: 0pt, fill: none)"
            files.write(scratch / "logo.typ", f'{page}\n#image("assets/{logo}", height: 36pt)')
            run_in(
                [*tools.typst(), "compile", "logo.typ", "logo.png", "--ppi", "216"],
                scratch,
                article,
                masthead,
            )
            files.copy(scratch / "logo.png", kept)
    files.copy(kept, edition / "figures/logo.png")


def _smaller(picture: Path, kind: str) -> bytes:
    """A chart has few colours, and with a palette it takes a fifth of the room."""
    packed = BytesIO()
    with Image.open(picture) as image:
        whole = image.convert("RGB")
    sample = whole.resize((whole.width // 3, whole.height // 3), Image.Resampling.NEAREST)
    # An octree would merge a table's pale shades, and a median cut would lose the colour of one small bar.
    colors = sample.quantize(COLORS[kind], Image.Quantize.MAXCOVERAGE, kmeans=1)
    small = whole.quantize(palette=colors, dither=Image.Dither.NONE)
    # its colour must stay exact, to match the page that it is pasted on
    paper: Any = small.getpixel((0, 0))
    palette = small.getpalette() or []
    palette[3 * paper : 3 * paper + 3] = whole.crop((0, 0, 1, 1)).tobytes()
    small.putpalette(palette)
    small.save(packed, "png")
    return packed.getvalue()


def picture_of(block: dict[str, Any]) -> str:
    return f"figures/{block['name']}{'-table' if block['kind'] == 'table' else ''}.png"


def alt_of(block: dict[str, Any]) -> str:
    """A chart's alt text, or what a table's picture shows."""
    if block["kind"] == "chart":
        return block["alt"]
    rows = [
        block["headings"],
        *([cell["text"] for cell in row] for row in block["rows"][:ALT_ROWS]),
    ]
    return ". ".join([block["title"].rstrip("."), *map(", ".join, rows)]) + (
        "…" if len(block["rows"]) > ALT_ROWS else "."
    )
