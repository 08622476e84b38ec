"""Which player of the box scores a move or an injury listing is about. Each is decided from earlier days only.

The feeds' ids are not those of every source of box scores, so this goes by name and team.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.context import Context
from pressrow.ingest.kinds.box_people import name_words, short_for
from pressrow.ingest.raw_tables import Parts
from pressrow.league.kinds import ROSTERS

KNOWN_DAYS = 1500  # for which a name still means the player who last had it
NOBODY = -1
KEY = ["date", "player", "franchise", "to_franchise", "league_id", "feed"]


@dataclass
class _Person:
    number: int
    debut: int
    seen: int = 0
    franchise: str = ""
    league_id: str = ""
    names: set[tuple[str, ...]] = field(default_factory=set)


@cache
def _words(name: str) -> tuple[str, ...]:
    """In no order, since some feeds turn a name around."""
    return tuple(sorted(name_words(name)))


class _People:
    def __init__(self) -> None:
        self.by_number: dict[int, _Person] = {}
        self.by_word: dict[str, list[_Person]] = defaultdict(list)
        # by feed: the day on which it first had each name
        self.first_named: dict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
        # the id of each name that joined a team
        self.signed: dict[tuple[tuple[str, ...], str], str] = {}
        self.latest_name: dict[int, str] = {}

    def played(self, day: int, name: str, franchise: str, number: int) -> None:
        person = self.by_number.setdefault(number, _Person(number, day))
        if _words(name) not in person.names:
            person.names.add(_words(name))
            for word in _words(name):
                self.by_word[word].append(person)
        self.latest_name[number] = name
        person.league_id = person.league_id or self.signed.get((_words(name), franchise), "")
        person.seen = day
        person.franchise = franchise

    def named(self, day: int, name: str, franchise: str, to: str, league_id: str, feed: str) -> int:
        words = _words(name)
        first_named = self.first_named[feed].setdefault(words, day)
        self.signed[words, to] = league_id
        teams = {franchise, to} - {""}
        kin = [one for one in self.by_word[name_words(name)[-1]] if day - one.seen <= KNOWN_DAYS]
        # Another id is a namesake, unless he is on this very team.
        same = [
            one
            for one in kin
            if words in one.names
            and (one.franchise in teams or not league_id or one.league_id in ("", league_id))
        ]
        if not same:
            # A teammate with his surname may be he, unless this feed knows that one by another name.
            same = [
                one
                for one in kin
                if one.franchise in teams
                and not one.names & self.first_named[feed].keys()
                and name_words(self.latest_name[one.number])[-1] == name_words(name)[-1]
                and (first_named <= one.debut or short_for(name, self.latest_name[one.number]))
            ]
            if len({one.number for one in same}) != 1:
                return NOBODY
            same[0].names.add(words)
        person = max(same, key=lambda one: (one.franchise in teams, one.seen))
        if league_id and (person.franchise in teams or not person.league_id):
            person.league_id = league_id
        person.franchise = to or person.franchise
        return person.number


def with_players(tables: Parts, context: Context) -> Parts:
    """The moves and the injuries, each row with the `player_id` of the box scores, or -1."""
    kinds = [kind for kind in ROSTERS if len(tables.get(kind, ()))]
    if not kinds or not len(box := tables.get("box_scores", ())):
        return {kind: tables[kind].assign(player_id=NOBODY) for kind in kinds}
    named = pd.concat(
        [
            tables[kind]
            .rename(columns={"from_franchise": "franchise"})
            .filter(KEY)
            .assign(feed=kind)
            for kind in kinds
        ]
    ).reindex(columns=KEY)
    heads, codes = cells.distinct(named.astype(dict.fromkeys(KEY[1:], "str")).fillna(""), KEY)
    stints = box[box.date >= heads.date.min() - pd.Timedelta(days=KNOWN_DAYS)]
    stints = stints.drop_duplicates(["player_id", "player", "franchise", "season"])
    events = [
        *_events(heads, 0, KEY[1:]),
        *_events(stints, 1, ["player", "franchise", "player_id"]),
    ]
    people = _People()
    numbers = np.full(len(heads), NOBODY)
    for day, played, at, name, *rest in sorted(events):
        if played:
            people.played(day, name, *rest)
        elif name:
            numbers[at] = people.named(day, name, *rest)
    parts = np.split(numbers[codes], np.cumsum([len(tables[kind]) for kind in kinds]))
    found = {kind: tables[kind].assign(player_id=parts[at]) for at, kind in enumerate(kinds)}
    for kind, rows in found.items():
        unknown = rows[(rows.player_id == NOBODY) & rows.player.notna()]
        for code, some in unknown.groupby(
            unknown.typed.map({True: "no_such_player", False: "no_record"})
        ):
            which = some.player if code == "no_such_player" else None
            context.ledger.count(some.assign(which=which), kind, code, "note")
    return found


def _events(rows: pd.DataFrame, played: int, names: list[str]) -> list[tuple]:
    days = rows.date.to_numpy("datetime64[D]").astype(int).tolist()
    columns = (rows[name].tolist() for name in names)
    return list(zip(days, [played] * len(rows), range(len(rows)), *columns, strict=True))
