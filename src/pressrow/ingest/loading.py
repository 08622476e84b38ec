"""The data for an edition: the user's files, or else the example league."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest import identity, outside
from pressrow.ingest.finding import data_paths
from pressrow.ingest.layouts.layout import Context
from pressrow.ingest.ledger import Ledger
from pressrow.ingest.reading import read_raw
from pressrow.league import games as game_table
from pressrow.league import reviews as report_table
from pressrow.league.dataset import DAY, Dataset, empty
from pressrow.league.example import AS_OF, OPENING, example_league
from pressrow.league.rules import known_leagues
from pressrow.settings import Settings, load_settings

NO_DATE = "no date, beside data that have dates"


def load(
    data: str | Path | Sequence[str | Path] = (),
    as_of: str | date | None = None,
    settings: Settings | None = None,
    *,
    games_only: bool = False,
    undated: bool = False,
) -> Dataset:
    """Games and reports from before `as_of`, with the defaults of `pressrow report`."""
    settings = settings or load_settings()
    try:
        day = pd.Timestamp(date.fromisoformat(str(as_of)[:10])) if as_of else None
    except ValueError:
        raise PressrowError(f'as_of is "{as_of}", not a date.\nWrite it as 2025-01-13.') from None
    if paths := data_paths([data] if isinstance(data, str | Path) else data, settings):
        return read_files(paths, settings, day, games_only=games_only, undated=undated)
    if day and not OPENING <= day <= AS_OF:
        raise PressrowError(
            f"--as-of {as_of}: there are no data, and the example league runs from {OPENING:%Y-%m-%d} to "
            f"{AS_OF:%Y-%m-%d}.\nGet real data with `pressrow data`, or name your own with --data."
        )
    return example_league(settings.seed, day or AS_OF).data


def read_files(
    paths: Sequence[Path],
    settings: Settings,
    as_of: date | None = None,
    *,
    cut: bool = True,
    games_only: bool = False,
    undated: bool = False,
) -> Dataset:
    """Everything in `paths` from before `as_of`, by default the day after the last game; or, uncut, all of it.

    If one of games and reports has dates and the other has none, the dated kind is kept, unless `undated`.
    """
    leagues, ledger = known_leagues(settings.folder), Ledger(settings.sources.collectors())
    context = Context(ledger, settings.date_order, leagues["nba"])
    raw = read_raw(paths, context, settings.columns, games_only=games_only)
    league = identity.choose_league(raw, list(leagues.values()), ledger)
    tables = {"games": game_table.merge_games(raw["games"], league, ledger), "reports": empty("reports")}
    crews = report_table.placed(raw["crews"], "crews", league, ledger)
    if (reports := report_table.placed(raw["reports"], "reports", league, ledger)) is not None:
        tables["reports"] = report_table.tie_to_games(reports, tables["games"], crews, ledger)

    dated = {kind: table.date.notna().any() for kind, table in tables.items() if len(table)}
    if cut and len(set(dated.values())) == 2:
        unwanted = next(kind for kind in dated if dated[kind] == undated)
        if not undated:
            ledger.note(tables[unwanted], unwanted, f"left out: {NO_DATE}")
        tables[unwanted] = empty(unwanted)
    kinds = frozenset(kind for kind, table in tables.items() if len(table))
    games, reports, calls = tables["games"], tables["reports"], empty("calls")

    day = _edition_date(games, reports, as_of, paths) if cut else None
    if day is not None:
        # The cut comes before referees are identified, so that not even a later spelling reaches back.
        games, reports = game_table.rewind(games, day), reports[reports.date < day]
        crews = None if crews is None else crews[~(crews.date >= day)]
    if crews is not None:
        ledger.note(crews[crews.report.isna()], "crews", "read")
    if len(reports):
        reports, calls = report_table.finish(reports, raw["calls"], crews, league, settings.referee_aliases, ledger)
    data = Dataset(
        league, games, reports if len(reports) else empty("reports"), calls, ledger.table(league, day), day, kinds
    )
    if (file := settings.teams.outside_forecasts) and len(games):
        forecasts = outside.read(settings.folder / file, game_table.played(games), league, context, settings.columns)
        return replace(data, outside=forecasts)
    return data


def _edition_date(
    games: pd.DataFrame, reports: pd.DataFrame, as_of: date | None, paths: Sequence[Path]
) -> pd.Timestamp | None:
    where = ", ".join(map(str, paths))
    if games.empty and reports.empty:
        raise PressrowError(f"{where}: nothing here to use.\n`pressrow check` says what was read and what was not.")
    if games.date.isna().all() and reports.date.isna().all():
        if as_of:
            raise PressrowError(f"{where}: these data have no dates to cut at {as_of:%Y-%m-%d}.\nLeave out --as-of.")
        return None
    if as_of:
        return pd.Timestamp(as_of)
    done = pd.concat([game_table.played(games).date, reports.date])
    return done.max() + DAY if len(done) else games.date.min()
