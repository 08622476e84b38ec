"""What 0.1.0's `init` copied out cannot be merged into today's reports/, so a copy that was changed is refused."""

from collections.abc import Mapping
from pathlib import Path

from pressrow.errors import PressrowError

RETIRED = [
    *(f"theme/{name}" for name in ("blocks.lua", "page.html", "page.typ", "sort.js", "style.css")),
    *(f"site/{name}.html" for name in ("archive", "base", "corrections", "front", "record")),
    "site/feed.xml",
]
NOTEBOOKS = [f"{name}.{kind}" for name in ("teams", "referees") for kind in ("qmd", "ipynb")]


def refuse_its_copies(paths: Mapping[str, Path], folder: Path) -> None:
    """`paths` are those under reports/, less the copies that were never changed."""
    old = [
        name
        for name in NOTEBOOKS
        if name in paths and b"from pressrow.data" in paths[name].read_bytes()
    ]
    if old := [str(paths[name]) for name in [*old, *RETIRED] if name in paths]:
        raise PressrowError(
            f"these were made for pressrow 0.1.0, and this release cannot use them: {', '.join(old)}.\nMove them out"
            f" of {folder / 'reports'}, run `pressrow init .`, and carry your changes over to the new files."
        )
