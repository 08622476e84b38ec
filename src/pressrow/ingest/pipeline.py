"""The steps from raw tables to a dataset: place, merge, tie, cut, settle."""

from collections.abc import Collection, Sequence
from datetime import date
from importlib import import_module
from pathlib import Path

import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context
from pressrow.ingest.kinds import crews, game_logs, outside, reviews
from pressrow.ingest.kinds.roster_people import with_players
from pressrow.ingest.ledger import Ledger, worded
from pressrow.ingest.merged_games import merge_games, under_league_ids
from pressrow.ingest.raw_tables import Parts, read_raw
from pressrow.ingest.which_league import choose_league, with_zone
from pressrow.league.dataset import DAY, Dataset, canonical, empty
from pressrow.league.games import played, rewind
from pressrow.league.kinds import LARGE, NAMES, ROSTERS
from pressrow.league.rules import known_leagues
from pressrow.settings import Settings

# The raw tables that name teams, and what the ledger counts them as.
PLACED = {"games": "games", "sides": "games", "reports": "reports", "crews": "crews"}
WHEN = ["date", "utc"]


def read_files(
    paths: Sequence[Path],
    settings: Settings,
    as_of: date | None = None,
    *,
    cut: bool = True,
    without: Collection[str] = (),
    undated: bool = False,
    ledger_only: bool = False,
) -> Dataset:
    """Everything in `paths` from before `as_of`, by default the day after the last game; or, uncut, all of it.

    If one of games and reviews has dates and the other has none, the dated kind is kept, unless `undated`.
    The kinds named in `without` are left aside, and with `ledger_only` large kinds may be only counted.
    """
    context, raw = _placed(read_raw(paths, settings, without=without), settings)
    context.as_of = pd.Timestamp(as_of) if as_of and cut else None
    context.ledger_only = ledger_only and raw.keys().isdisjoint(ROSTERS)
    tables, listed = _tied(raw, context)
    dated = {kind: table.date.notna().any() for kind, table in tables.items() if len(table)}
    if cut and len(set(dated.values())) == 2:
        unwanted = next(kind for kind in dated if dated[kind] == undated)
        if not undated:
            context.ledger.leave_out_all(tables[unwanted], unwanted, "undated")
        tables[unwanted] = empty(unwanted)
    held = {kind for kind, table in tables.items() if len(table)}

    context.as_of = day = (
        _edition_date(tables["games"], tables["reports"], as_of, paths) if cut else None
    )
    if day is not None:
        tables = {
            "games": rewind(tables["games"], day, context.league),
            "reports": context.past(tables["reports"]),
        }
    # The cut comes before referees are identified, so that not even a later spelling reaches back.
    context.crews = crews.settle(crews.before_cut(listed, tables, context), context)
    tables = _settled(tables, raw, context)
    large = {name: rows for name in LARGE if len(rows := tables.pop(name, ()))}
    ledger = worded(context.ledger.table(context.league, day, raw["files"]), settings.folder)
    kinds = frozenset(held | (large.keys() & NAMES))
    return Dataset(context.league, ledger=ledger, as_of=day, kinds=kinds, large=large, **tables)


def _placed(raw: Parts, settings: Settings) -> tuple[Context, Parts]:
    """The league, and those of the raw tables' rows that belong to it."""
    placed = {name: raw[name] for name in PLACED if name in raw}
    league, others = choose_league(
        placed.values() or _as_meetings(raw), known_leagues(settings.folder).values()
    )
    times = pd.concat(
        [
            pd.DataFrame(columns=WHEN, dtype="datetime64[s]"),
            *(rows[WHEN] for rows in placed.values()),
        ]
    )
    context = Context(with_zone(league, times.utc), settings, Ledger(), times.date)
    for name, rows in placed.items():
        rows = rows.assign(
            left_out=column(rows, "left_out").mask(rows.file.isin(others), "other_league")
        )
        placed[name] = context.placed(
            rows, PLACED[name], per="game_id" if name == "sides" else None
        )
    return context, {
        name: rows for name, rows in (raw | placed).items() if len(rows) or name == "files"
    }


def _as_meetings(raw: Parts) -> list[pd.DataFrame]:
    """With no games beside them, moves and injuries show the league by their teams."""
    tables = (raw[kind].rename(columns={"to_team": "team"}) for kind in ROSTERS if kind in raw)
    return [
        rows.assign(home=rows.team, away=rows.team, game_id=column(rows, "game_id"))
        for rows in tables
    ]


def _tied(raw: Parts, context: Context) -> tuple[Parts, pd.DataFrame]:
    """Each game once, with the reviews tied to their games; and every listing of a crew."""
    logged = [game_logs.paired(raw["sides"], context)] if "sides" in raw else []
    context.games = merge_games([*logged, raw["games"]] if "games" in raw else logged, context)
    listed = crews.listings(raw["crews"], context) if "crews" in raw else crews.nobody()
    assigned = listed[listed.review.isna()]
    context.games = under_league_ids(assigned, raw.get("game_ids"), context)
    reviewed = (
        reviews.tie(raw["reports"], assigned, context) if "reports" in raw else empty("reports")
    )
    return {"games": context.games, "reports": reviewed}, listed


def _settled(tables: Parts, raw: Parts, context: Context) -> Parts:
    """Every canonical table, from games and reviews that have been cut."""
    if len(tables["reports"]):
        tables["reports"] = context.reviews = reviews.settle(tables["reports"], context)
        if "calls" in raw:
            tables["calls"] = context.reviews[["review", "game_id"]].merge(raw["calls"])
    if context.settings.teams.outside_forecasts and len(tables["games"]):
        tables["outside"] = outside.of_games(tables["games"], context)
    for kind in [kind for kind in LARGE if kind in raw]:
        tables |= import_module(f"pressrow.ingest.kinds.{kind}").settle(raw.pop(kind), context)
    tables |= with_players(tables, context)
    return {
        name: canonical(name, rows) if len(rows) else empty(name) for name, rows in tables.items()
    }


def _edition_date(
    games: pd.DataFrame, reviewed: pd.DataFrame, as_of: date | None, paths: Sequence[Path]
) -> pd.Timestamp | None:
    where = ", ".join(map(str, paths))
    if games.empty and reviewed.empty:
        raise PressrowError(
            f"{where}: nothing here to use.\n`pressrow check` says what was read and what was not."
        )
    if games.date.isna().all() and reviewed.date.isna().all():
        if as_of:
            raise PressrowError(
                f"{where}: these data have no dates to cut at {as_of:%Y-%m-%d}.\nLeave out --as-of."
            )
        return None
    if as_of:
        return pd.Timestamp(as_of)
    done = pd.concat([played(games).date, reviewed.date])
    return done.max() + DAY if len(done) else games.date.min()
