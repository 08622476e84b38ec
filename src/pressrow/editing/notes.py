"""The writer's notes for one edition. A note can format, link and show pictures, but runs and fetches nothing."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

import yaml

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.page.escaping import one_line, printable
from pressrow.page.pictures import MAX_PICTURE_BYTES, picture_fault, served_name
from pressrow.running.cells import front_matter
from pressrow.settings import validated
from pressrow.settings.section import Section
lazy from pressrow.page.markdown import Document

MAX_BYTES = 200_000


class _Front(Section):
    title: str | None = None
    summary: str | None = None


@dataclass(frozen=True)
class Note:
    text: str = ""  # Markdown, whose relative links start from the edition's folder
    title: str = ""
    summary: str = ""
    # its pictures and attachments, by their name in assets/
    served: dict[str, Path] = field(default_factory=dict)


def read_note(folder: Path, edition: str, report: str = "") -> Note:
    """notes/<edition>-<report>.md or else notes/<edition>.md, whose title and summary are the front page's alone."""
    own = folder / "notes" / f"{edition}-{report}.md"
    path = own if report and own.is_file() else folder / "notes" / f"{edition}.md"
    if not path.is_file():
        return Note()
    front, source = read_markdown(path)
    served: dict[str, Path] = {}
    document = Document(source).under_a_headline()
    text = document.relink(
        partial(_attachment, path, served), partial(picture, path, served, "assets")
    ).markdown()
    if report and path != own:
        return Note(text, served=served)
    return Note(
        text, one_line(front.title or "").strip(), one_line(front.summary or "").strip(), served
    )


def read_markdown(path: Path) -> tuple[_Front, str]:
    """Its front matter, and its text with empty lines in place of that."""
    if path.stat().st_size > MAX_BYTES:
        raise PressrowError(f"{path}: over the limit of {MAX_BYTES:,} bytes.\nShorten it.")
    try:
        metadata, source = front_matter(printable(files.read_text(path)))
    except (yaml.YAMLError, ValueError) as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 2
        raise PressrowError(
            f"{path}, line {line}: the front matter is not YAML.\nPut quotes around any text that has a colon."
        ) from None
    if not isinstance(metadata, dict):  # two rules with words between them
        metadata = {}
        source = printable(files.read_text(path))
    return validated(_Front, [(f"{path}, front matter", metadata)]), source


def picture(note: Path, served: dict[str, Path], under: str, address: str) -> str:
    """A picture on another host becomes a link: a reader's browser would tell that host who is reading."""
    if urlsplit(address).scheme or urlsplit(address).netloc:
        return ""
    file = note.parent / unquote(address)
    if fault := picture_fault(file):
        raise PressrowError(
            f'{note}: the picture "{unquote(address)}" {fault}.\nGive its path from {note.parent}.'
        )
    return _serve(file, served, under)


def _attachment(note: Path, served: dict[str, Path], address: str) -> str:
    """A link to a file in notes/ takes the file along. Any other relative link starts from the front page."""
    parts = urlsplit(address)
    file = (note.parent / unquote(parts.path)).resolve()
    if (
        parts.scheme
        or parts.netloc
        or not file.is_file()
        or not file.is_relative_to(note.parent.resolve())
    ):
        return address
    if file.stat().st_size > MAX_PICTURE_BYTES:
        raise PressrowError(
            f"{file}: over the limit of {MAX_PICTURE_BYTES // 10**6} MB.\nLink to a copy elsewhere."
        )
    return _serve(file, served)


def _serve(file: Path, served: dict[str, Path], under: str = "assets") -> str:
    served[served_name(file)] = file
    return f"{under}/{served_name(file)}"
