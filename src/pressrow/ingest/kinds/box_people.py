"""Each player as one person, across seasons and sources."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd

from pressrow.ingest import cells
from pressrow.league.rules import fold, start_year

SAME_NAME_SEASONS = 6  # how long a player may be gone, and be known again by his name
LIKE_NAME_SEASONS = 2  # or by a name like it


@dataclass
class _Person:
    number: int
    name: str
    sources: set[str] = field(default_factory=set)
    franchise: str = ""
    year: int = 0


def with_people(rows: pd.DataFrame) -> pd.DataFrame:
    """Our own `player_id`, and his best spelling so far. Each is decided from earlier games only."""
    key = ["source", "player_id", "player", "franchise", "season"]
    stints, stint = cells.distinct(rows[key], key)
    stints = stints.fillna("")
    by_id: dict[tuple[str, str], _Person] = {}
    by_surname: dict[str, list[_Person]] = defaultdict(list)
    numbers = []
    names = []
    for source, their_id, name, franchise, season in zip(
        *(stints[part].tolist() for part in key), strict=True
    ):
        alias = (source, their_id) if their_id else ("no ids", fold(name))
        year = start_year(season)
        if alias not in by_id:
            # Two ids in one source are two people.
            others = [
                one for one in by_surname[name_words(name)[-1]] if alias[0] not in one.sources
            ]
            by_id[alias] = _recognised(name, franchise, year, others) or _Person(len(by_id), "")
        person = by_id[alias]
        if fold(name) != fold(person.name) or not name.isascii():
            by_surname[name_words(name)[-1]].append(person)
            person.name = name
        person.sources.add(alias[0])
        person.franchise = franchise
        person.year = year
        numbers.append(person.number)
        names.append(person.name)
    return rows.assign(
        player_id=np.array(numbers, dtype=int)[stint], player=pd.array(names, dtype="str")[stint]
    )


@cache
def name_words(name: str) -> list[str]:
    """Folded, and without "Jr." and the like."""
    return [fold(word) for word in re.sub(r"(?i),? (jr|sr|ii|iii|iv)\.?$", "", name).split()]


def short_for(name: str, other: str, letters: int | None = 3) -> bool:
    """Whether two first names may be one: one begins the other, or they begin with the same `letters`."""
    one, two = sorted((name_words(name)[0], name_words(other)[0]), key=len)
    return two.startswith(one[:letters])


def _recognised(name: str, franchise: str, year: int, others: list[_Person]) -> _Person | None:
    """Of those with his surname: one with his whole name, or else a recent one whose first name may be his."""

    def alike(one: _Person) -> bool:
        return short_for(name, one.name, 3 if one.franchise == franchise else None)

    same = [
        one
        for one in others
        if fold(one.name) == fold(name) and year - one.year <= SAME_NAME_SEASONS
    ]
    found = same or [one for one in others if year - one.year <= LIKE_NAME_SEASONS and alike(one)]
    return max(found, key=lambda one: (one.franchise == franchise, one.year), default=None)
