"""The data for an edition: the user's files, or else the example league."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from importlib import import_module
from pathlib import Path

import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest.cache import remembered
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context, find_games
from pressrow.ingest.finding import data_paths
from pressrow.ingest.game_ids import prefixes
from pressrow.ingest.kinds import crews, game_logs, outside, reviews
from pressrow.ingest.ledger import Ledger, worded
from pressrow.ingest.merged_games import merge_games
from pressrow.ingest.raw_tables import Parts, Raw, read_raw
from pressrow.ingest.which_league import choose_league, with_zone
from pressrow.league.crews import REFEREES
from pressrow.league.dataset import DAY, Dataset, canonical, empty
from pressrow.league.example import AS_OF, OPENING, example_league
from pressrow.league.gained import who_gained
from pressrow.league.games import played, rewind
from pressrow.league.kinds import KINDS, LARGE, NAMES, OFFICIATING
from pressrow.league.rules import known_leagues
from pressrow.settings import Settings, load_settings

# The raw tables that name teams, and what the ledger counts them as.
PLACED = {"games": "games", "sides": "games", "reviews": "reports", "crews": "crews"}


def load(
    data: str | Path | Sequence[str | Path] = (),
    as_of: str | date | None = None,
    settings: Settings | None = None,
    *,
    without: Collection[str] = (),
    undated: bool = False,
) -> Dataset:
    """The tables from before `as_of`, with the defaults of `pressrow report`."""
    settings = settings or load_settings()
    try:
        day = pd.Timestamp(date.fromisoformat(str(as_of)[:10])) if as_of else None
    except ValueError:
        raise PressrowError(f'as_of is "{as_of}", not a date.\nWrite it as 2025-01-13.') from None
    if paths := data_paths([data] if isinstance(data, str | Path) else data, settings):
        return read_files(paths, settings, day, without=without, undated=undated)
    if day and not OPENING <= day <= AS_OF:
        raise PressrowError(
            f"--as-of {as_of}: there are no data, and the example league runs from {OPENING:%Y-%m-%d} to "
            f"{AS_OF:%Y-%m-%d}.\nGet real data with `pressrow data`, or name your own with --data."
        )
    example = example_league(settings.seed, day or AS_OF).data
    return replace(example, ledger=worded(example.ledger, settings.folder))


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
    The kinds named in `without` are not read, and with `ledger_only` large kinds may be only counted.
    """
    found = read_raw(paths, settings, [kind for kind in [*KINDS, "crews"] if kind not in without])
    context, raw = _placed(found, settings)
    context.as_of = pd.Timestamp(as_of) if as_of and cut else None
    context.ledger_only = ledger_only
    logged = [game_logs.paired(raw["sides"], context)] if "sides" in raw else []
    context.games = merge_games([*logged, raw["games"]] if "games" in raw else logged, context)
    listed = context.with_franchises(raw["crews"]) if "crews" in raw else crews.nobody()
    assigned = listed[listed.review.isna()]
    context.games = _under_league_ids(assigned, context)
    tables = {"games": context.games, "reports": empty("reports")}
    if "reviews" in raw:
        tables["reports"] = reviews.tie(context.with_franchises(raw["reviews"]), assigned, context)

    dated = {kind: table.date.notna().any() for kind, table in tables.items() if len(table)}
    if cut and len(set(dated.values())) == 2:
        unwanted = next(kind for kind in dated if dated[kind] == undated)
        if not undated:
            context.ledger.leave_out_all(tables[unwanted], unwanted, "undated")
        tables[unwanted] = empty(unwanted)
    held = {kind for kind, table in tables.items() if len(table)}

    context.as_of = day = _edition_date(tables["games"], tables["reports"], as_of, paths) if cut else None
    if day is not None:
        # The cut comes before referees are identified, so that not even a later spelling reaches back.
        tables = {"games": rewind(tables["games"], day), "reports": context.past(tables["reports"])}
        listed = context.past(listed)
    tables |= _settled(tables, raw, listed, context)
    large = {name: rows for kind in LARGE for name, rows in _large(kind, found, context).items() if len(rows)}
    ledger = worded(context.ledger.table(context.league, day, found.credits), settings.folder)
    held |= large.keys() & NAMES
    return Dataset(context.league, ledger=ledger, as_of=day, kinds=frozenset(held), large=large, **tables)


def _placed(raw: Raw, settings: Settings) -> tuple[Context, Parts]:
    """The league, and those of the raw tables' rows that belong to it."""
    tables = raw.tables({*KINDS, "crews"}.difference(LARGE))
    ledger = Ledger()
    unread = pd.Series(raw.passed_over, dtype="str").rename_axis("file").reset_index(name="code")
    ledger.count(unread, "files", unread.code, "left_out")
    placed = {name: tables[name] for name in PLACED if name in tables}
    league, others = choose_league(placed.values(), known_leagues(settings.folder).values())
    days, moments = (
        pd.concat([empty("games").date, *(rows[at] for rows in placed.values())]) for at in ("date", "utc")
    )
    context = Context(with_zone(league, moments), settings, ledger, days)
    for name, rows in placed.items():
        rows = rows.assign(left_out=column(rows, "left_out").mask(rows.file.isin(others), "other_league"))
        tables[name] = context.placed(rows, PLACED[name], per="game_id" if name == "sides" else None)
    return context, {name: rows for name, rows in tables.items() if len(rows)}


def _under_league_ids(assigned: pd.DataFrame, context: Context) -> pd.DataFrame:
    """A feed's results take the league's ids from the assignments, so that reviews and whistles find them."""
    games = context.games
    wanted = played(context.past(games[prefixes(games.game_id).isna()]))
    if wanted.empty or assigned.empty:
        return games
    offered = assigned[assigned.id_stage.notna()].sort_values("date", ascending=False)
    ids = find_games(wanted, offered, "home_franchise").game_id.dropna()
    ids = ids[~ids.duplicated(keep=False) & (pd.Index(games.game_id).get_indexer(ids) < 0)]
    return games.assign(game_id=ids.reindex(games.index).fillna(games.game_id))


def _settled(tables: Parts, raw: Parts, listed: pd.DataFrame, context: Context) -> Parts:
    """Reviews, calls and outside forecasts, from games, reviews and crews that have been cut."""
    assigned = listed[listed.review.isna()]
    context.ledger.count(assigned, "crews")
    context.ledger.count(assigned[assigned.alternate], "crews", "alternate", "note")
    context.crews = crews.one_name_each(listed, context.settings.referee_aliases) if len(listed) else listed
    found = {"reports": empty("reports"), "calls": empty("calls")}
    if len(tables["reports"]):
        found["reports"] = context.reviews = reviews.settle(tables["reports"], context)
        calls = raw.get("calls", listed[["review"]][:0])
        calls = context.reviews[["review", "game_id", "season", "home", "away"]].merge(calls)
        seasons = [_with_gainers(rows, context) for _, rows in calls.groupby("season")]
        found["calls"] = pd.concat(seasons).sort_index() if seasons else empty("calls")
    if (file := context.settings.teams.outside_forecasts) and len(tables["games"]):
        found["outside"] = outside.of_games(context.settings.folder / file, played(tables["games"]), context)
    return {name: canonical(name, rows) for name, rows in found.items()}


def _with_gainers(calls: pd.DataFrame, context: Context) -> pd.DataFrame:
    """One season's. Reading the comments is slow, and past seasons' stay the same."""
    inputs = [calls.reset_index(drop=True), context.league.model_dump_json()]
    work = partial(who_gained, calls.drop(columns=["season", "home", "away"]), context.reviews, context.league)
    return calls.assign(gained=remembered(("gained", calls.season.iloc[0]), inputs, work).array)


def _large(kind: str, raw: Raw, context: Context) -> Parts:
    """A large kind's tables, which are settled again only if its files or what it is settled against have changed."""
    if not (keys := [key for held, key, _ in raw.sources if held == kind]):
        return {}

    def work() -> tuple[Parts, Ledger]:
        own = replace(context, ledger=Ledger())
        rows = raw.tables([kind]).get(kind)
        tables = {} if rows is None else import_module(f"pressrow.ingest.kinds.{kind}").settle(rows, own)
        return {name: canonical(name, table) for name, table in tables.items()}, own.ledger

    against = [context.games, context.days if not context.league.season_ends else None]
    if kind in OFFICIATING:
        against += [context.crews, context.reviews[["game_id", *REFEREES]], context.settings.referee_aliases]
    inputs = [keys, context.league.model_dump_json(), context.as_of, against]
    tables, ledger = remembered((kind, context.ledger_only), inputs, work)
    context.ledger.entries += ledger.entries
    return tables


def _edition_date(
    games: pd.DataFrame, reviewed: pd.DataFrame, as_of: date | None, paths: Sequence[Path]
) -> pd.Timestamp | None:
    where = ", ".join(map(str, paths))
    if games.empty and reviewed.empty:
        raise PressrowError(f"{where}: nothing here to use.\n`pressrow check` says what was read and what was not.")
    if games.date.isna().all() and reviewed.date.isna().all():
        if as_of:
            raise PressrowError(f"{where}: these data have no dates to cut at {as_of:%Y-%m-%d}.\nLeave out --as-of.")
        return None
    if as_of:
        return pd.Timestamp(as_of)
    done = pd.concat([played(games).date, reviewed.date])
    return done.max() + DAY if len(done) else games.date.min()
