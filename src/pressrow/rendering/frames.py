"""An article inside the theme's templates: as a web page, as Markdown, and as an email."""

import json
import re
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup
from markupsafe import Markup
lazy import css_inline

from pressrow import files
from pressrow.page import blocks
from pressrow.page.escaping import backslashed
from pressrow.page.markdown import Document
from pressrow.page.pictures import served_name
from pressrow.page.templates import Templates
from pressrow.rendering.article import Article
from pressrow.rendering.cards import alt_of, picture_of
from pressrow.rendering.masthead import SENT, Masthead, rebase_links, rebased
from pressrow.rendering.names import Names
from pressrow.rendering.quarto import BODY, MARKDOWN


class Frames:
    """The templates in `theme`, by name."""

    def __init__(self, theme: Mapping[str, Path]) -> None:
        self.html = Templates(theme, trim_blocks=True, lstrip_blocks=True)
        self.plain = Templates(theme, backslashed, trim_blocks=True, lstrip_blocks=True)
        for templates in (self.html, self.plain):
            templates.filters |= {
                "picture": picture_of,
                "alt": alt_of,
                "rebased": lambda link, base: rebased(base, link),
            }
        self.html.globals["verbatim"] = cache(lambda name: Markup(files.read_text(theme[name])))

    def with_blocks(
        self, text: str, found: list[blocks.Block], template: str, **values: Any
    ) -> Markup:
        """Each mark in `text` becomes its block, as `template` shows it."""
        templates = self.html if template.endswith(".html") else self.plain
        return Markup(
            blocks.expanded(
                text,
                lambda n: templates.fill(
                    template, block=blocks.in_place(found[n]), **values
                ).strip(),
            )
        )


def write_markdown(article: Article, masthead: Masthead, edition: Path, report: str) -> None:
    """With PNG charts, and with whole addresses if the site has one."""
    frames = Frames(masthead.theme)
    heading = masthead.heading(article, report)
    base = heading["address"]
    is_report = bool(article.notebook)
    prose = (
        files.read_text(edition / report / MARKDOWN)
        if is_report
        else _document(article, base).markdown()
    )
    _send_pictures(frames, masthead, edition, report)
    body = frames.with_blocks(prose, article.blocks, "blocks.md", base=base, report=is_report)
    note = _note(heading, masthead.address("") or _up(report)).markdown()
    text = frames.plain.fill(
        "frame.md", **heading | {"note": Markup(note)}, body=body, report=report
    )
    text = re.sub(r"\n{3,}", "\n\n", text).strip()
    files.write(edition / report / ("report.md" if is_report else "column.md"), text + "\n")


def _send_pictures(frames: Frames, masthead: Masthead, edition: Path, report: str) -> None:
    """What has been sent cannot be corrected, so its pictures get addresses of their own that no correction reuses."""

    def sent(block: blocks.Block) -> str:
        picture = edition / picture_of(block)
        name = f"{SENT}/{served_name(picture)}"
        if not (edition / name).exists():
            files.share(picture, edition / name)
        return name

    if masthead.url and not report:
        frames.html.filters["picture"] = frames.plain.filters["picture"] = sent


def write_notebook(article: Article, masthead: Masthead, folder: Path) -> None:
    frames = Frames(masthead.theme)

    def in_json(number: int) -> str:
        return json.dumps(
            frames.plain.fill("notebook.md", block=article.blocks[number], base="", report=True)
        )[1:-1]

    files.write(folder / "notebook.ipynb", blocks.expanded(article.notebook, in_json))


def write_pages(
    article: Article, masthead: Masthead, edition: Path, report: str, *, html: bool
) -> None:
    """The web page if there is to be one, and the email of a column or a feature."""
    if not report:
        _write_email(article, masthead, edition)
    if html:
        _write_page(article, masthead, edition, report)


def _write_page(article: Article, masthead: Masthead, edition: Path, report: str) -> None:
    folder = edition / report
    beside = [
        path
        for pattern in ("*.pdf", "tables/*.csv", "draws/*")
        for path in sorted(folder.glob(pattern))
    ]
    frames = Frames(masthead.theme)
    heading = masthead.heading(article, report)
    body = _prose(article, folder, "")
    listed = article.notebook and article.quarto.get("toc", True)
    contents = (
        [(tag["id"], tag.text) for tag in BeautifulSoup(body, "html.parser").select("h2[id]")]
        if listed
        else []
    )
    shown = str(
        frames.with_blocks(
            body, article.blocks, "blocks.html", downloads=True, words=masthead.words
        )
    )
    page = frames.html.fill(
        "report.html" if article.notebook else "column.html",
        **heading | {"note": Markup(_note(heading, _up(report)).html())},
        body=Markup(Names(masthead.pages, masthead.team_colors).marked(shown, f"{_up(report)}../")),
        contents=contents,
        offered=[path.relative_to(folder).as_posix() for path in beside],
        picture=article.findings.get("picture"),
        picture_alt=article.findings.get("picture_alt"),
        up=_up(report),
        assets=f"{_up(report)}assets/",
        edition=masthead.name,
        published=masthead.published,
        feed=f"{masthead.url.rstrip('/')}/feed.xml" if masthead.url and masthead.published else "",
    )
    files.write(edition / report / "index.html", page)


def _write_email(article: Article, masthead: Masthead, edition: Path) -> None:
    """Mail programs drop style sheets, so each rule goes on the elements that it matches."""
    frames = Frames(masthead.theme)
    heading = masthead.heading(article, "")
    base = heading["address"]
    _send_pictures(frames, masthead, edition, "")
    body = frames.with_blocks(
        _prose(article, edition, base), article.blocks, "email-blocks.html", base=base
    )
    page = frames.html.fill(
        "email.html", **heading | {"note": Markup(_note(heading, base).html())}, body=body
    )
    files.write(edition / "email.html", css_inline.inline(page))


def _prose(article: Article, folder: Path, base: str) -> str:
    """As HTML, with a mark for each block. Its links start from `base`."""
    if not article.notebook:
        return _document(article, base).html()
    main = BeautifulSoup(files.read_text(folder / BODY), "html.parser").main
    assert main
    if base:
        rebase_links(main, base)
    return main.decode_contents()


def _up(report: str) -> str:
    return "../" if report else ""


def _document(article: Article, base: str) -> Document:
    def picture(address: str) -> str:
        return rebased(base, article.pictures.get(unquote(address), address))

    return Document(article.text, trusted=True).relink(partial(rebased, base), picture)


def _note(heading: Mapping[str, Any], base: str) -> Document:
    return Document(heading["note"], label="note").relink(partial(rebased, base))
