"""What an editor would want to know before a draft is sent."""

import html
import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pressrow import files
from pressrow.editing.week_file import WeekFile
from pressrow.editions import editing
from pressrow.ingest.finding import FAILED
from pressrow.rendering.article import Article
from pressrow.settings import Settings

GMAIL_BYTES = 102_000  # beyond which it clips a message


def before_sending(draft: Path, data: Sequence[Path], settings: Settings) -> Iterator[str]:
    yield from Article.open(draft).desk.get("remarks", [])
    for log in (path / FAILED for path in data if (path / FAILED).is_file()):
        if failed := json.loads(log.read_bytes()):
            yield f"The last `pressrow data` could not update: {', '.join(failed)}. Run it again."
    for link in _broken_links(draft, settings.folder / "site"):
        yield f'The link "{link}" leads nowhere. An address elsewhere starts with https://.'
    if not settings.author:
        yield "There is no byline. Set author in params."
    if not settings.site.url:
        yield "The email’s pictures have no address. Set site.url in params."
    if (draft / "email.html").stat().st_size > GMAIL_BYTES:
        yield "Gmail will clip email.html, which is over 102 KB. Shorten the note or the text."
    for change in editing.unsettled(draft, settings.folder):
        path = WeekFile(settings.folder, draft.name).path
        yield (
            editing.described(change, path)
            + "\n  Correct your words if they need it, then run `pressrow settle`."
        )


def _broken_links(draft: Path, site: Path) -> Iterator[str]:
    """Within the edition and, once there is one, the site. No other host is asked."""
    page = files.read_text(draft / "index.html")
    for link in dict.fromkeys(map(html.unescape, re.findall(r'<a href="([^"]*)"', page))):
        parts = urlsplit(link)
        path = os.path.normpath(unquote(parts.path) or ".")
        if parts.scheme or parts.netloc or path.startswith("/"):
            is_sound = bool(parts.netloc) or parts.scheme not in ("http", "https")
        elif path.startswith(".."):
            is_sound = not site.exists() or (site / path.removeprefix("..").lstrip("/")).exists()
        else:
            is_sound = (draft / path).exists() if parts.path else f'id="{parts.fragment}"' in page
        if not is_sound:
            yield link
