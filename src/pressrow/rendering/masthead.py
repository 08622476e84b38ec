"""What stands around an edition's articles. A draft keeps it, with its theme, so that it is published as built."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fnmatch import fnmatch
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile, ZipInfo

lazy from bs4 import Tag

from pressrow import files, overlay
from pressrow.editing.notes import Note
from pressrow.page import facts
from pressrow.page.brand import Brand
from pressrow.page.escaping import one_line
from pressrow.page.text import listed, long_date
from pressrow.rendering.article import Article
lazy from pressrow.settings import read_layer

FILE = "source/masthead.json"
THEME = "source/theme.zip"
FONTS = "source/fonts"
SENT = "sent"  # the pictures of the email and the Markdown
SAVED = (FILE, THEME, FONTS, "assets/")  # what it puts in an edition


@dataclass(frozen=True)
class Masthead:
    site_title: str
    as_of: date | None
    author: str | None
    url: str | None  # of the site
    simulated: bool
    look: dict[str, Any]
    words: dict[str, str]
    # by report, and "" for the front page: text, title and summary
    notes: dict[str, dict[str, str]]
    theme: Mapping[str, Path]  # the files of reports/theme/, by name
    feature: str | None = None  # its name, if this is no weekly edition
    team_colors: dict[str, str] = field(default_factory=dict)  # by each of a team's names
    pages: dict[str, str] = field(default_factory=dict)  # on the site, by the name that leads there
    locale: str = "en_US"
    published: bool = False
    corrections: list[dict[str, str]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return edition_name(self.as_of, self.feature)

    @classmethod
    def open(cls, edition: Path) -> Masthead:
        """With the theme that it was built with, which this unpacks."""
        unpacked = (edition / THEME).with_suffix("")
        with ZipFile(edition / THEME) as archive:
            archive.extractall(unpacked)
        return cls(
            **facts.loads((edition / FILE).read_bytes()),
            theme={path.name: path for path in unpacked.iterdir()},
        )

    def save(self, edition: Path, brand: Brand, notes: Sequence[Note]) -> None:
        files.write(
            edition / FILE,
            facts.dumps({name: part for name, part in vars(self).items() if name != "theme"}),
        )
        with ZipFile(edition / THEME, "w") as archive:
            for name, path in sorted(self.theme.items()):
                archive.writestr(ZipInfo(name), path.read_bytes())
        copies = {f"{FONTS}/{path.name}": path for path in brand.font_files}
        for served in (brand.served, *(note.served for note in notes)):
            copies |= {f"assets/{name}": path for name, path in served.items()}
        for name, path in copies.items():
            files.copy(path, edition / name)

    def theme_digests(self, pattern: str = "*") -> list[str]:
        return [
            files.file_digest(path)
            for name, path in sorted(self.theme.items())
            if fnmatch(name, pattern)
        ]

    def address(self, report: str) -> str:
        """Of a report's folder, or the edition's; empty if the site has none."""
        return f"{self.url.rstrip('/')}/{self.name}/{report and report + '/'}" if self.url else ""

    def heading(self, article: Article, report: str) -> dict[str, Any]:
        """What every format puts above and below an article, as text."""
        note = self.notes.get(report, {})
        return {
            **{
                name: getattr(self, name)
                for name in ("site_title", "simulated", "look", "words", "corrections")
            },
            "title": article.title,
            "lang": article.quarto.get("lang", "en"),
            "date": str(long_date(self.as_of)) if self.as_of else "",
            "author": one_line(listed(article.quarto.get("author") or [self.author or ""])),
            "headline": note.get("title") or article.findings["headline"],
            "summary": note.get("summary") or article.findings["summary"],
            "credits": article.findings["credits"],
            "note": note.get("text", ""),
            "address": self.address(report),
        }


def edition_name(as_of: date | None, feature: str | None) -> str:
    return f"{as_of}-{feature}" if feature else str(as_of or "undated")


def theme_files(writers: Path) -> dict[str, Path]:
    return overlay.by_name(writers, "reports/theme", "[!.]*")


def read_words(writers: Path) -> dict[str, str]:
    """The few fixed words of a page. Those that the writer's copy lacks are the bundled ones."""
    paths = overlay.layers(writers, "reports/theme/words.yml")
    return {name: str(text) for path in paths for name, text in read_layer(path)[1].items()}


def rebased(base: str, link: str) -> str:
    """A link that starts from `base`, which is an address or a relative path such as "../"."""
    if urlsplit(link).scheme or link.startswith("#"):
        return link
    return urljoin(base, link) if urlsplit(base).scheme or link.startswith("/") else base + link


def rebase_links(html: Tag, base: str) -> None:
    """Make each link and picture in `html` start from `base`."""
    for tag in html.select("[href], [src]"):
        key = "href" if tag.has_attr("href") else "src"
        tag[key] = rebased(base, str(tag[key]))
