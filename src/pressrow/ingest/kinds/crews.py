"""Crews: one row a crew, with three names and perhaps ids; who is who; and which crew worked a game."""

import re

import numpy as np
import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context
from pressrow.ingest.raw_tables import Parts, Sheet
from pressrow.league.games import SIDES, played
from pressrow.league.kinds import REFEREES
from pressrow.league.rules import fold

MAX_REFEREES = 2000


def heads(sheet: Sheet, rows: pd.DataFrame) -> pd.DataFrame:
    """What says which game each row is about."""
    sides = {side: column(rows, side, cells.name) for side in ("home", "away")}
    return sheet.dated(rows).assign(game_id=column(rows, "game_id", cells.game_id), **sides)


def require_game(games: pd.DataFrame, thing: str) -> None:
    nameless = games.game_id.isna() & (games.date.isna() | games.home.isna())
    cells.refuse(
        games,
        nameless,
        f"this {thing} names no game",
        "Give its game id, or its date and home team.",
    )


def seated(rows: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """The crews of rows that have a column for each seat. Four officials with no alternate do not say who sat out."""
    return games.filter(["file", "line", "game_id", "date", "utc", "home", "away"]).assign(
        **{seat: column(rows, seat, cells.person) for seat in REFEREES},
        **{f"id_{seat}": column(rows, f"id_{seat}", _person_id) for seat in (1, 2, 3)},
        alternate=column(rows, "alternate", cells.person).notna(),
        four=column(rows, "referee_4", cells.person).notna(),
        review=games.get("review", pd.Series(dtype="str")),
    )


def listings(rows: pd.DataFrame, context: Context) -> pd.DataFrame:
    """Every listing, under our ids. A table of results may give the crew of a game between guests."""
    if context.league.teams and "beside_result" in rows:
        known = (
            rows[["home", "away"]]
            .map(fold, na_action="ignore")
            .isin(context.league.spellings.keys())
        )
        rows = rows[rows.beside_result.isna() | known.all(axis="columns")]
    return context.scoped(context.with_franchises(rows)) if len(rows) else nobody()


def before_cut(rows: pd.DataFrame, tables: Parts, context: Context) -> pd.DataFrame:
    """A listing with no date, from the season under way, is kept only if its game is known to have been played."""
    if context.as_of is None:
        return rows
    done = pd.concat([played(tables["games"]).game_id, tables["reports"].game_id])
    season = context.league.season_name(context.league.season_of(context.as_of.date()))
    unsure = rows.date.isna() & rows.review.isna() & (rows.season >= season)
    return context.past(rows[~unsure | rows.game_id.isin(done)])


def nobody() -> pd.DataFrame:
    """No crews, with the columns that they would have."""
    text = dict.fromkeys(["game_id", "season", "review", "home", "away", *SIDES, *REFEREES], "str")
    types = text | {"date": "datetime64[s]", "four": bool, "alternate": bool}
    return pd.DataFrame(columns=list(types)).astype(types)


def _person_id(cell: str) -> str | None:
    """0, a negative number or a word such as "TBD" stands for nobody in particular."""
    return (
        None
        if cell[0] == "-" or fold(cell) in cells.NOBODY
        else cell.removesuffix(".0").lstrip("0") or None
    )


def read(sheet: Sheet) -> Parts:
    games = heads(sheet, sheet.rows)
    require_game(games, "crew")
    return {"crews": seated(sheet.rows, games)}


def read_officials(sheet: Sheet) -> Parts:
    """A row for each official."""
    rows = sheet.rows
    rows = rows.assign(
        referee=cells.people(rows, "referee"),
        game_id=column(rows, "game_id", cells.game_id, required=True),
        **{optional: column(rows, optional).fillna("") for optional in ("id", "date")},
    )
    game = ["game_id", "date"]
    if "position" in rows:
        seat = sheet.meanings("position", "not a position from 1 to 4")
        rows["seat"] = column(rows, "position", seat, dtype=int, required=True)
    else:
        rows = rows.drop_duplicates([*game, "referee"])
        rows["seat"] = rows.groupby(game).cumcount().clip(upper=3) + 1
    # A game that was postponed is listed again, with another crew.
    rows["listing"] = rows.groupby([*game, "seat"]).cumcount().where(rows.seat < 4, 0)
    key = [*game, "listing"]
    wide = rows.drop_duplicates([*key, "seat"]).pivot(
        index=key, columns="seat", values=["referee", "id"]
    )
    wide = wide.set_axis([f"{what}_{seat}" for what, seat in wide.columns], axis="columns")
    if "position" in rows:
        wide = wide.rename(columns={"referee_4": "alternate"})
    rows = rows.drop_duplicates(key).join(wide, on=key)
    return {"crews": seated(rows, heads(sheet, rows))}


def settle(crews: pd.DataFrame, context: Context) -> pd.DataFrame:
    """Crews in which spellings that fold alike, or share an id, have become one name: the one used last."""
    if crews.empty:
        return crews
    context.ledger.count(crews[crews.review.isna()], "crews")
    context.ledger.count(crews[crews.review.isna() & crews.alternate], "crews", "alternate", "note")
    seats = [
        crews[[f"referee_{n}", f"id_{n}", "date"]].set_axis(["name", "id", "date"], axis=1)
        for n in (1, 2, 3)
    ]
    seen = (
        pd.concat(seats)
        .dropna(subset="name")
        .groupby(["name", "id"], dropna=False)
        .date.agg(["max", "size"])
    )
    seen = seen.reset_index()
    preferred = {fold(old): new for old, new in context.settings.referee_aliases.items()}
    seen["spelling"] = [preferred.get(fold(name), name) for name in seen.name]
    seen["folded"] = seen["person"] = pd.factorize(seen.spelling.map(fold))[0]
    while True:  # spread one label through each group linked by spellings and ids
        linked = (
            seen.groupby("id")
            .person.transform("min")
            .fillna(seen.person)
            .groupby(seen.folded)
            .transform("min")
        )
        if (linked == seen.person).all():
            break
        seen["person"] = linked
    if (people := seen.person.nunique()) > MAX_REFEREES:
        raise PressrowError(
            f"{crews.file.iloc[-1]}: {people:,} referees, over the limit of {MAX_REFEREES:,}.\nUse one league."
        )
    seen["latest"] = seen.groupby("folded")["max"].transform("max")
    seen["care"] = [_care(name) for name in seen.spelling]
    ranked = seen.sort_values(["latest", "care", "size", "spelling"], na_position="first")
    names = dict(
        zip(seen.name, seen.person.map(ranked.groupby("person").spelling.last()), strict=True)
    )
    crews = crews.assign(**{seat: crews[seat].map(names).astype("str") for seat in REFEREES})
    first, second, third = (crews[seat] for seat in REFEREES)
    twice = (first == second) | (first == third) | (second == third)
    cells.refuse(crews, twice, "one referee is listed twice in a crew", "Correct the names.")
    return crews


def _care(name: str) -> int:
    """Higher for "Pat O'Connell" and "Dončić" than for "PAT OConnell" and "doncic"."""
    careless = sum(word.islower() or (word.isupper() and len(word) > 2) for word in name.split())
    return len(re.findall(r"['’-]|[^\x00-\x7f]", name)) - 10 * careless


def crews_of(games: pd.DataFrame, crews: pd.DataFrame) -> pd.DataFrame:
    """For each game or review, its referees and `who`, a key for the three; or else the `reason` that there are none.

    The crew is the one beside a review in its own file, or else the one assigned on the day played.
    """
    crews = crews.dropna(subset=REFEREES, how="all").rename(columns={"date": "day"})
    seats = pd.factorize(crews[REFEREES].to_numpy().ravel())[0].reshape(-1, 3)
    crews["who"] = np.sort(seats) @ [MAX_REFEREES**2, MAX_REFEREES, 1]
    crews["reason"] = np.select(
        [crews.four, (seats < 0).any(axis=1)], ["four_officials", "short_crew"], ""
    )
    wanted = games.filter(["review", "game_id", "date", "home_franchise"]).reset_index(drop=True)
    wanted["row"] = wanted.index
    assigned = crews[crews.review.isna()]
    # By the day, the crew of a doubleheader's other game would do as well.
    unclaimed = assigned[
        pd.Index(wanted.game_id.dropna().unique()).get_indexer(assigned.game_id) < 0
    ]

    def offered(source: pd.DataFrame, *key: str) -> pd.DataFrame:
        return wanted.merge(
            source[[*key, "day", "who", "reason", *REFEREES]].dropna(subset=list(key)), on=key
        )

    own = [offered(crews, "review").assign(own=True)] if "review" in wanted else []
    by_day = offered(unclaimed.assign(date=unclaimed.day), "date", "home_franchise")
    offers = pd.concat(
        [*own, offered(assigned, "game_id").assign(own=False), by_day.assign(own=False)]
    )
    offers = offers[offers.own | ~((offers.day - offers.date).dt.days.abs() > 0)].reset_index(
        drop=True
    )
    offers["rank"] = np.select([offers.reason != "", offers.own, offers.day.notna()], [3, 0, 1], 2)
    best = offers[offers["rank"] == offers.groupby("row")["rank"].transform("min")].drop_duplicates(
        ["row", "who"]
    )
    best.loc[best.row.duplicated(keep=False) & (best.reason == ""), "reason"] = "disputed_crew"
    best = best.drop_duplicates("row").set_index("row").reindex(wanted.row).set_axis(games.index)
    return (
        best[[*REFEREES, "who"]]
        .where(best.reason == "", axis=0)
        .assign(reason=best.reason.fillna("no_crew"))
    )
