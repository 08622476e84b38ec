"""Player box scores: only those that add up to their game, and each player as one person across sources."""

import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context
from pressrow.ingest.raw_tables import Parts, Sheet
from pressrow.league.kinds import BOX_COUNTS
from pressrow.league.rules import fold, start_year

KIND = "box_scores"
NOT_PLAYERS = {"team", "total", "totals", "teamtotals"}
MOST_MINUTES = 300
SAME_NAME_SEASONS = 6  # how long a player may be gone, and be known again by his name
LIKE_NAME_SEASONS = 2  # or by a name like it


def read(sheet: Sheet) -> Parts:
    rows = sheet.rows
    rows = rows[~column(rows, "player", lambda cell: fold(cell) in NOT_PLAYERS, dtype=bool)]
    table = sheet.dated(rows).assign(
        game_id=column(rows, "game_id", cells.game_id),
        team=column(rows, "team", cells.name, required=True),
        source=f"{zlib.crc32(str(sheet.layout.credit).encode()):x}",
        player_id=column(rows, "player_id", cells.name),
        player=cells.people(rows, "player"),
        minutes=column(rows, "minutes", _minutes, dtype="float32"),
    )
    rows = rows[table.minutes.notna()]  # the rest may have words in any column
    counts = pd.DataFrame({name: column(rows, name, cells.whole_number, dtype="float32") for name in BOX_COUNTS})
    table = table.assign(
        **counts.reindex(table.index).fillna(0).astype("int16"),
        minutes=table.minutes.fillna(0),
        plus_minus=column(rows, "plus_minus", cells.number, dtype="float32"),
    )
    table["played"] = (table.minutes > 0) | table[BOX_COUNTS].any(axis="columns")
    cells.refuse(table, table.played & table.player.isna(), "player is empty", "Fill it in, or remove the row.")
    cells.refuse(table, table.game_id.isna() & table.date.isna(), "this row names no game", "Give its date or game id.")
    return {KIND: table[~table.duplicated(["game_id", "date", "team", "player_id", "player", "minutes", "points"])]}


def _minutes(cell: str) -> float | None:
    """None for words such as "DNP" or "Inactive"."""
    if not re.search(r"\d", cell):
        return None
    minutes = str(cells.seconds(cell, MOST_MINUTES) / 60) if re.search("[:M]", cell) else cell
    return cells.number(minutes, 0, MOST_MINUTES, "the minutes of one game")


def settle(rows: pd.DataFrame, context: Context) -> Parts:
    """Sides are judged first, so that the many rows are copied only once."""
    spelt, codes = context.tie(rows, KIND)
    sides, alike = cells.distinct(spelt, ["file", "game_id", "franchise"])
    side = pd.Series(alike, spelt.index).reindex(codes).set_axis(rows.index)
    sums = rows[["points", "minutes"]].groupby(side).sum().set_axis(sides.index)
    games = context.games.drop_duplicates("game_id").set_index("game_id").reindex(sides.game_id).reset_index()
    score = games.home_score.where(games.home_franchise == sides.franchise)
    score = score.fillna(games.away_score.where(games.away_franchise == sides.franchise))
    sound = sides[(sums.points == score) & (sums.minutes > 0)]
    sound = sound.drop_duplicates(["game_id", "franchise"])
    used = sound[sound.duplicated("game_id", keep=False)]

    unused = pd.concat([used, sides]).drop_duplicates(["file", "game_id"]).drop(used.index, errors="ignore")
    elsewhere = pd.Index(used.game_id.unique()).get_indexer(unused.game_id) >= 0
    context.ledger.count(used.drop_duplicates("game_id"), KIND)
    context.ledger.count(unused[elsewhere], KIND, "duplicate", "left_out")
    context.ledger.count(unused[~elsewhere], KIND, "does_not_add_up", "left_out")

    # In order of day and team, whatever the order of the files.
    used = used.sort_values(["date", "franchise"])
    place = pd.Series(used.index.get_indexer(side), rows.index)[rows.played].loc[lambda place: place >= 0]

    def of_sides(place: pd.Series) -> pd.DataFrame:
        own = rows.drop(columns=["utc", "team", "played", *used], errors="ignore").take(place.index)
        return own.assign(**used.take(place).set_axis(place.index))

    by_name = of_sides(place[rows.player_id.isna()]).drop_duplicates(["player", "date", "franchise"])
    problem = "{player} plays for two teams on {date:%Y-%m-%d}"
    advice = "If they are two people, give each a player_id."
    cells.refuse(by_name, by_name.duplicated(["player", "date"]), problem, advice)
    return {} if context.ledger_only else {KIND: _with_people(of_sides(place.sort_values(kind="stable")))}


@dataclass
class _Person:
    number: int
    name: str
    sources: set[str] = field(default_factory=set)
    franchise: str = ""
    year: int = 0


def _with_people(rows: pd.DataFrame) -> pd.DataFrame:
    """Our own `player_id`, and his best spelling so far. Each is decided from earlier games only."""
    key = ["source", "player_id", "player", "franchise", "season"]
    stints, stint = cells.distinct(rows[key], key)
    stints = stints.fillna("")
    by_id: dict[tuple[str, str], _Person] = {}
    by_surname: dict[str, list[_Person]] = defaultdict(list)
    numbers = []
    names = []
    for source, their_id, name, franchise, season in zip(*(stints[part].tolist() for part in key), strict=True):
        alias = (source, their_id) if their_id else ("no ids", fold(name))
        year = start_year(season)
        if alias not in by_id:
            # Two ids in one source are two people.
            others = [one for one in by_surname[_parts(name)[1]] if alias[0] not in one.sources]
            by_id[alias] = _recognised(name, franchise, year, others) or _Person(len(by_id), "")
        person = by_id[alias]
        if fold(name) != fold(person.name) or not name.isascii():
            by_surname[_parts(name)[1]].append(person)
            person.name = name
        person.sources.add(alias[0])
        person.franchise = franchise
        person.year = year
        numbers.append(person.number)
        names.append(person.name)
    return rows.assign(player_id=np.array(numbers, dtype=int)[stint], player=pd.array(names, dtype="str")[stint])


def _parts(name: str) -> tuple[str, str]:
    """First name and surname, without "Jr." and the like."""
    words = [fold(word) for word in re.sub(r"(?i),? (jr|sr|ii|iii|iv)\.?$", "", name).split()]
    return words[0], words[-1]


def _recognised(name: str, franchise: str, year: int, others: list[_Person]) -> _Person | None:
    """Of those with his surname: one with his whole name, or else a recent one whose first name may be his."""
    first = _parts(name)[0]

    def alike(one: _Person) -> bool:
        theirs = _parts(one.name)[0]
        short_for = theirs.startswith(first) or first.startswith(theirs)
        return short_for or (one.franchise == franchise and theirs[:3] == first[:3])

    same = [one for one in others if fold(one.name) == fold(name) and year - one.year <= SAME_NAME_SEASONS]
    found = same or [one for one in others if year - one.year <= LIKE_NAME_SEASONS and alike(one)]
    return max(found, key=lambda one: (one.franchise == franchise, one.year), default=None)
