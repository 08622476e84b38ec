"""Numbers, dates and lists as a reader sees them. Each function in `FORMATS` is also a filter in prose."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from types import SimpleNamespace
from typing import Any, Self

from babel import dates, numbers

ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
SMALL_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
NO_BREAK = "\N{NO-BREAK SPACE}"


class Shown(str):
    """Text that remembers its value, on which a table sorts. `shade` is the value that is shaded darkest."""

    value: Any
    shade: float | None
    link: str

    def __new__(
        cls, text: str, value: Any = None, shade: float | None = None, link: str = ""
    ) -> Self:
        shown = super().__new__(cls, text)
        shown.value = value
        shown.shade = shade
        shown.link = link
        return shown


MISSING = Shown("–")
locale = SimpleNamespace(name="en_US")  # of numbers and dates, in every thread


@contextmanager
def localized(name: str) -> Iterator[None]:
    before, locale.name = locale.name, name
    try:
        yield
    finally:
        locale.name = before


@cache
def _marks(name: str) -> tuple[str, str]:
    return numbers.get_group_symbol(name), numbers.get_decimal_symbol(name)


def local(figures: str) -> str:
    """From "-1,234.5" to the locale's marks."""
    group, decimal = _marks(locale.name)
    return figures.translate(str.maketrans({",": group, ".": decimal, "-": "−"}))


def unlocal(text: str) -> str:
    group, decimal = _marks(locale.name)
    return text.translate(str.maketrans({group: ",", decimal: "."}))


def _missing(value: float | None) -> bool:
    return value is None or math.isnan(value)


def number(value: float, digits: int = 1, *, sign: bool = False) -> str:
    if _missing(value):
        return MISSING
    rounded = round(float(value), digits) + 0.0  # never "−0.0"
    return Shown(local(f"{rounded:{'+' if sign and rounded else ''},.{digits}f}"), value)


def whole(value: float) -> str:
    return number(value, 0)


def signed(value: float, digits: int = 1) -> str:
    return number(value, digits, sign=True)


def span(low: float, high: float, digits: int = 1, *, sign: bool = False) -> str:
    """An interval, which sorts by its middle."""
    if _missing(low) or _missing(high):
        return MISSING
    ends = dict.fromkeys(number(end, digits, sign=sign) for end in (low, high))
    return Shown(" to ".join(ends), (low + high) / 2)


def percent(share: float, digits: int = 0, *, sign: bool = False) -> str:
    return (
        MISSING if _missing(share) else Shown(f"{number(100 * share, digits, sign=sign)}%", share)
    )


def chance(probability: float, *, settled: bool = False) -> str:
    """A percentage that reads 0% or 100% only if it is exactly that and `settled` says that exact means certain."""
    if _missing(probability) or 0.01 <= probability <= 0.99 or (settled and probability in (0, 1)):
        return percent(probability)
    return Shown("<1%" if probability < 0.01 else ">99%", probability)


def chance_in_words(probability: float) -> str:
    return chance(probability).replace("<", "under ").replace(">", "over ")


def in_words(n: float) -> str:
    return Shown(SMALL_NUMBERS[round(n)], n) if 0 <= round(n) < 10 else whole(n)


def level_name(level: float) -> str:
    return Shown(local(f"{100 * level:g}%"), level)


def count(n: float, noun: str, plural: str = "") -> str:
    """As in "no reports", "one report" and "1,230 games"."""
    return Shown(f"{in_words(n)} {noun if round(n) == 1 else plural or noun + 's'}", n)


def nth(n: float) -> str:
    place = round(n)
    ending = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return Shown(f"{place}{ending}", n)


def ordinal(n: float) -> str:
    return Shown(ORDINALS[round(n) - 1], n) if 1 <= n <= len(ORDINALS) else nth(n)


def with_article(words: object) -> str:
    """As in "a 7-fold gap", "an 8-fold gap" and "an eight-game run"."""
    text = str(words)
    digits = text[: len(text) - len(text.lstrip("0123456789"))]
    if digits:
        vowel = digits.startswith("8") or digits in ("11", "18") or text.startswith("0–")
    else:
        vowel = text.lower().startswith(tuple("aeiou")) and not text.lower().startswith(
            ("one", "uni", "use", "eu")
        )
    return f"{'an' if vowel else 'a'} {text}"


def listed(items: Iterable[str], last_word: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {last_word} {last}" if first else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def long_date(day: date) -> str:
    return Shown(dates.format_date(day, "long", locale.name), day)


def month_day(day: date) -> str:
    return Shown(dates.format_skeleton("MMMMd", day, locale=locale.name), day)


def short_date(day: date) -> str:
    return Shown(dates.format_skeleton("MMMd", day, locale=locale.name).replace(" ", NO_BREAK), day)


def weekday(day: date) -> str:
    return Shown(dates.format_date(day, "EEEE", locale.name), day)


def by_surname(name: str) -> Shown:
    """A person's name, which sorts by all but its first word."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode() or name
    given, *family = [
        word for word in plain.lower().split() if word.strip(".") not in SUFFIXES
    ] or [plain]
    return Shown(name, " ".join([*family, given]))


def surname(name: str) -> str:
    """What a person is called at a second mention."""
    given, *family = name.split() or [name]
    return " ".join(word for word in family if word.lower().strip(".") not in SUFFIXES) or given


def slug(name: str) -> str:
    """As in "nikola-jokic". It is empty for a name with no Latin letters."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", re.sub(r"['.]", "", plain)))


def sorted_by(text: object, value: Any) -> str:
    return Shown(str(text), value)


def shaded(shown: str, darkest: float = 0) -> str:
    """A number whose cell is shaded by its size: against `darkest`, or else the largest in its column."""
    return Shown(shown, getattr(shown, "value", None), darkest)


def linked(text: str, address: str) -> str:
    """A table's cell that is a link on the web."""
    return Shown(text, getattr(text, "value", text), link=address)


FORMATS: list[Callable[..., str]] = [
    number,
    whole,
    signed,
    span,
    percent,
    chance,
    chance_in_words,
    in_words,
    level_name,
]
FORMATS += [count, nth, ordinal, with_article, listed, capital, by_surname, surname, slug]
FORMATS += [long_date, month_day, short_date, weekday, sorted_by, shaded, linked]
