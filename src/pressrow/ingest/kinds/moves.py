"""Trades, signings and waivers."""

import re

import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context
from pressrow.ingest.raw_tables import Parts, Sheet

KIND = "moves"
PLAYER = re.compile(
    r"(?:signed|waived|received|claimed|contract of) +(?:(?:guard|forward|center)\S* )?"
    r"(.{1,80}?)(?: to an? | from | off waivers|\.$)"
)
KINDS = "not a trade, signing, waiver, claim, extension, conversion, ten_day or two_way"
NO_TEAM = re.compile(r"(?i)free.?agen(t|cy)|waived|waivers|retired|f\.?a\.?")


def read(sheet: Sheet) -> Parts:
    rows = sheet.rows
    table = sheet.dated(rows, required=True).assign(
        player=column(rows, "player", cells.name, required=True),
        from_team=column(rows, "from_team", _team),
        to_team=column(rows, "to_team", _team),
        league_id=column(rows, "league_id", _number),
        typed=True,
    )
    cells.refuse(
        table,
        table.from_team.isna() & table.to_team.isna(),
        "{player} has neither a from_team nor a to_team",
        "Give one or both.",
    )
    plain = pd.Series("trade", table.index).mask(table.from_team.isna(), "signing")
    kind = column(rows, "kind", sheet.meanings("move", KINDS))
    return {
        KIND: table.assign(
            player=column(table, "player", cells.person),
            kind=kind.fillna(plain.mask(table.to_team.isna(), "waiver")),
        )
    }


def read_feed(sheet: Sheet) -> Parts:
    rows = sheet.rows
    meaning = sheet.meanings("move")
    kind = column(rows, "kind", meaning)
    contract = column(rows, "description", lambda cell: meaning(cell.rpartition(" to a")[2][-40:]))
    special = (kind == "signing") & contract.isin(["extension", "ten_day", "two_way"])
    named = column(rows, "description", lambda cell: (found := PLAYER.search(cell)) and found[1])
    team = column(rows, "team", _number, required=True)
    league_id = column(rows, "league_id", _number)
    table = sheet.dated(rows, required=True).assign(
        player=named.fillna(column(rows, "slug", lambda cell: cell.replace("-", " ").title())),
        from_team=column(rows, "other_team", _number).where(kind == "trade"),
        to_team=team.mask(kind == "waiver"),
        league_id=league_id,
        kind=kind.mask(special, contract),
        typed=False,
    )
    table["from_team"] = table.from_team.mask(kind == "waiver", team)
    table["player"] = column(table, "player", cells.name).where(league_id.notna())
    return {KIND: table}


def _team(cell: str) -> str | None:
    return None if NO_TEAM.fullmatch(cell) else cells.name(cell)


def _number(cell: str) -> str | None:
    """The feed's ids are floats, and 0 is nobody."""
    return cells.name(cell).removesuffix(".0").lstrip("0") or None


def settle(rows: pd.DataFrame, context: Context) -> Parts:
    ledger = context.ledger
    rows = context.past(rows.assign(date=context.local(rows.utc).dt.normalize().fillna(rows.date)))
    rows = rows.assign(season=context.seasons(rows.date))
    rows = ledger.leave_out(rows, rows.player.isna(), KIND, "no_player")
    rows = ledger.leave_out(rows, rows.kind.isna(), KIND, "unknown_move")
    rows = context.with_teams(rows, KIND, "from_team", "to_team").rename(
        columns={"from_team_franchise": "from_franchise", "to_team_franchise": "to_franchise"}
    )
    key = ["date", "player", "from_franchise", "to_franchise", "kind"]
    rows = ledger.leave_out(rows, rows.duplicated(key), KIND, "duplicate")
    ledger.count(rows, KIND)
    return {KIND: rows.sort_values(key, kind="stable")}
