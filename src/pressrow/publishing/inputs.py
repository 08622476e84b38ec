"""An edition's inputs: the canonical tables after the cut, kept so that an unchanged build reads no data."""

import json
import shutil
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

from pressrow import files
from pressrow.ingest.finding import find_files
from pressrow.publishing import manifest
from pressrow.settings import Settings

ABOUT = "unused.json"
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
    paths: Sequence[Path], as_of: date | None, settings: Settings, into: Path, *, undated: bool = False
) -> dict[str, Any]:
    """Put the tables in `into`, and return their `as_of`, `kinds` and `league`, and what went unused."""
    outside = [settings.folder / settings.teams.outside_forecasts] if settings.teams.outside_forecasts else []
    sources = [
        *find_files([*paths, *outside]),
        *files.project_files(settings.folder, "params/leagues", "*.yml").values(),
    ]
    contents = [(path, files.file_digest(path)) for path in sources]
    key = files.digest(
        paths, contents, as_of, undated, settings.model_dump(include=READING_PARAMS), manifest.versions()
    )
    store = files.cache_folder() / "inputs"
    with files.locked(store):
        if not (store / key / ABOUT).exists():
            with files.staged(store / key) as staging:
                _read(paths, as_of, settings, staging, undated=undated)
        (store / key).touch()
        shutil.copytree(store / key, into, dirs_exist_ok=True)
        for old in sorted(store.glob("[!.]*"), key=lambda path: path.stat().st_mtime)[:-KEPT]:
            (old / ABOUT).unlink(missing_ok=True)  # first, so that a half-deleted entry is never used
            shutil.rmtree(old)
    return json.loads((into / "games/dataset.json").read_bytes()) | json.loads((into / ABOUT).read_bytes())


def copy(prepared: Path, needs: Sequence[str], into: Path) -> None:
    """One report's inputs. Every edition carries them, so they leave out what the report does not need."""
    shutil.copytree(prepared / ("reports" if list(needs) == ["reports"] else "games"), into)
    for name in ("reports.csv", "calls.csv") if list(needs) != ["games"] else ():
        shutil.copy(prepared / "reports" / name, into)


def _read(paths: Sequence[Path], as_of: date | None, settings: Settings, folder: Path, *, undated: bool) -> None:
    from pressrow.ingest.loading import NO_DATE, load
    from pressrow.league import gaps

    data = load(paths, as_of, settings, undated=undated)
    if data.as_of is not None:
        gaps.require_fresh(data.games, data.as_of, "Run `pressrow data`, or choose an earlier --as-of.")
    for kind in ("games", "reports"):
        data.only(kind).save(folder / kind)
    unread = [f"{row.file}: {row.note}" for row in data.ledger[data.ledger.kind == "files"].itertuples()]
    no_date = sorted(set(data.ledger.kind[data.ledger.note.str.endswith(NO_DATE)]))
    files.write_json(folder / ABOUT, {"passed_over": unread, "undated": no_date})
