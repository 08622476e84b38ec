"""The data for an edition: the writer's files, or else the example league."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import pandas as pd

from pressrow.errors import PressrowError
from pressrow.example.league import AS_OF, OPENING, example_league
from pressrow.ingest.finding import data_paths
from pressrow.ingest.ledger import worded
from pressrow.ingest.pipeline import read_files
from pressrow.league.dataset import Dataset
from pressrow.settings import Settings, load_settings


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
