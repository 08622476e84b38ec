"""The writer's own pictures and other files, as a site serves them."""

from pathlib import Path
lazy from xml.etree import ElementTree

lazy from PIL import Image

from pressrow import files

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
MAX_PICTURE_BYTES = 20_000_000


def served_name(path: Path) -> str:
    """Named after its content, so that two files never clash and a changed one is never cached."""
    stem = "".join(letter if letter.isascii() and letter.isalnum() else "-" for letter in path.stem)
    return f"{stem[:40]}-{files.file_digest(path)[:8]}{path.suffix.lower()}"


def picture_fault(path: Path) -> str | None:
    """Why a page and a PDF could not both show this file, if they could not."""
    if not path.is_file():
        return "is not there"
    if path.stat().st_size > MAX_PICTURE_BYTES:
        return f"is over the limit of {MAX_PICTURE_BYTES // 10**6} MB"
    if (suffix := path.suffix.lower()) not in PICTURES:
        return f"is not one of {', '.join(PICTURES)}"
    try:
        if suffix == ".svg":
            ElementTree.parse(path)
        else:
            Image.open(path, formats=[Image.registered_extensions()[suffix]]).verify()
    except OSError, SyntaxError, Image.DecompressionBombError:
        return f"is not a whole {suffix} picture"
    return None
