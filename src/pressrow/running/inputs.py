"""An edition's inputs: the canonical tables after the cut, kept so that an unchanged build reads no data."""

import json
import shutil
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from pressrow import files, overlay
from pressrow.ingest.finding import copies_among, find_files
from pressrow.league.kinds import KINDS, LARGE
from pressrow.running import kernel, software
from pressrow.settings import Settings
lazy from pressrow import snapshot
lazy from pressrow.league.completeness import require_complete
lazy from pressrow.league.dataset import this_season
lazy from pressrow.league.games import played
lazy from pressrow.loading import load
lazy from pressrow.page.csv import write_csv

ABOUT = "unused.json"
# this season's results, which are all the games that a report on reviews needs
SEASON = "season.csv"
RULES = ["params/leagues/*.yml", "params/layouts/*.yml", "reports/_ledger.yml"]
KEPT = 8  # sets of inputs in the cache
READING_PARAMS: dict[str, Any] = {
    "seed": True,
    "sources": True,
    "columns": True,
    "date_order": True,
    "referee_aliases": True,
    "teams": {"outside_forecasts"},
}


def prepare(
    paths: Sequence[Path],
    as_of: date | None,
    settings: Settings,
    into: Path,
    *,
    undated: bool = False,
    before_reading: Callable[[], object] = lambda: None,
) -> dict[str, Any]:
    """Put the tables in `into`, and return their `as_of`, `season_start`, `kinds`, `league` and what went unused."""
    outside = (
        [settings.folder / settings.teams.outside_forecasts]
        if settings.teams.outside_forecasts
        else []
    )
    found = find_files([*paths, *outside])
    rules = [path for pattern in RULES for path in overlay.layers(settings.folder, pattern)]
    contents = list(map(_stamp, [*found, *rules])), sorted(copies_among(found))
    key = files.digest(
        paths,
        contents,
        as_of,
        undated,
        settings.model_dump(include=READING_PARAMS),
        software.versions(),
    )
    store = files.cache_folder() / "inputs"
    with files.locked(store):
        if not (store / key / ABOUT).exists():
            before_reading()
            files.prune_cache()
            with files.staged(store / key) as staging:
                _read(paths, as_of, settings, staging, undated=undated)
        (store / key).touch()
        shutil.copytree(store / key, into, dirs_exist_ok=True)
        for old in sorted(store.glob("[!.]*"), key=lambda path: path.stat().st_mtime)[:-KEPT]:
            # first, so that a half-deleted entry is never used
            (old / ABOUT).unlink(missing_ok=True)
            shutil.rmtree(old)
    return json.loads((into / "dataset.json").read_bytes()) | json.loads(
        (into / ABOUT).read_bytes()
    )


def _stamp(path: Path) -> tuple[object, ...]:
    """Changes whenever the file is written, even if its modification time is then set back."""
    about = path.stat()
    return path, about.st_size, about.st_ino, about.st_mtime_ns, about.st_ctime_ns


def copy(prepared: Path, kinds: Sequence[str], into: Path) -> None:
    """One report's inputs. Every edition carries them, so they hold only the kinds that it names, if it names any."""
    kinds = kinds or ["games", "reports"]
    wanted = [name for name, kind in KINDS.items() if (kind.part_of or name) in kinds]
    into.mkdir(parents=True, exist_ok=True)
    shutil.copy(prepared / SEASON, into / "games.csv")
    for name in [
        "dataset.json",
        "ledger.csv",
        *(f"{name}.csv" for name in wanted if name not in LARGE),
    ]:
        shutil.copy(prepared / name, into)
    for name in wanted:
        if (prepared / name).is_dir():
            shutil.copytree(prepared / name, into / name)


def _read(
    paths: Sequence[Path], as_of: date | None, settings: Settings, folder: Path, *, undated: bool
) -> None:
    kernel.load_ahead()
    data = load(paths, as_of, settings, undated=undated)
    require_complete(
        data.games,
        data.league,
        data.as_of,
        "Add them with `pressrow data` or your own file, or choose an earlier --as-of.",
    )
    snapshot.save(data, folder)
    write_csv(this_season(played(data.games)), folder / SEASON)
    days = this_season(data.games).date.dropna()
    earlier = data.games.date[data.games.season < data.games.season.max()].dropna()
    unread = data.ledger[data.ledger.kind == "files"]
    about = {
        "season_start": days.min().date() if len(days) else None,
        "summer_start": earlier.max().date() if len(earlier) else None,
        "passed_over": [
            f"{row.file}: {row.wording}" for row in unread.itertuples() if row.note != "copy"
        ],
        "undated": sorted(set(data.ledger.kind[data.ledger.note == "undated"])),
    }
    files.write_json(folder / ABOUT, about)
