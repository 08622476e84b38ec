"""The one kind of error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches

DISK_ADVICE = "Check the path, its permissions and the free disk space, then try again."


class PressrowError(Exception):
    """Says where, what was found, and what to do. The command prints it without a traceback."""


class NamedTwiceError(PressrowError):
    """Two cells gave one name to a fact, figure or table. Whoever ran them knows which cells they were."""


def nearest(word: str, known: Iterable[str], *, cutoff: float = 0.6) -> str | None:
    """The known word most like `word`, whatever its case, if any is alike enough."""
    by_lower = {option.casefold(): option for option in known}
    matches = get_close_matches(word.casefold(), by_lower, n=1, cutoff=cutoff)
    return by_lower[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists the choices."""
    known = sorted(known)
    match = nearest(word, known)
    return f'Did you mean "{match}"?' if match else f"Choose from: {', '.join(known)}."
