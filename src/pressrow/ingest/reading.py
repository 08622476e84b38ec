"""From paths to raw tables: find the files, recognise each one's layout, and run its reader."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest import sheets
from pressrow.ingest.finding import find_files
from pressrow.ingest.layouts import crews, games, reports
from pressrow.ingest.layouts.layout import Context, Layout
from pressrow.league.rules import fold

# A file of calls also has dates, teams and scores, so the more particular layouts come first.
LAYOUTS = [reports.CALLS, reports.OWN, *games.LAYOUTS, crews.ASSIGNMENTS, crews.OFFICIALS]
JSON_LAYOUTS = {"l2m": (reports.CALLS, reports.json_rows), "nba": (crews.ASSIGNMENTS, crews.json_rows)}


def read_raw(
    paths: Sequence[Path], context: Context, renames: dict[str, str], *, games_only: bool = False
) -> dict[str, list[pd.DataFrame]]:
    """Each kind of table that the files hold, as frames whose rows know their file and line."""
    alike: dict[tuple[Layout, tuple[str, ...]], list[pd.DataFrame]] = defaultdict(list)
    replies: dict[Layout, list[dict[str, Any]]] = defaultdict(list)

    for path in find_files(paths):
        try:
            if path.suffix.lower() == ".json":
                if not games_only:
                    layout, rows = json_rows(sheets.read_json(path), str(path))
                    replies[layout] += rows
            elif path.suffix.lower() in sheets.SUFFIXES or path in paths:
                for layout, frame in sheets.read_sheets(
                    path, LAYOUTS, renames, wanted=games.LAYOUTS if games_only else LAYOUTS
                ):
                    alike[layout, tuple(frame)].append(frame)
            else:
                _pass_over(path, context, "not CSV, TSV, xlsx, Parquet or JSON")
        except sheets.NothingToReadError as error:
            if path in paths:
                raise
            _pass_over(path, context, error.reason)
    # Files with the same columns go through their reader as one, which is much faster than one by one.
    batches = [(layout, pd.concat(frames, ignore_index=True)) for (layout, _), frames in alike.items()]
    batches += [(layout, json_frame(layout, rows)) for layout, rows in replies.items() if rows]
    raw: dict[str, list[pd.DataFrame]] = defaultdict(list)
    for layout, frame in batches:
        context.ledger.credit(frame.file.unique(), layout.credit)
        for kind, table in layout.read(frame, context).items():
            raw[kind] += [table] * bool(len(table))
    return raw


def _pass_over(path: Path, context: Context, reason: str) -> None:
    context.ledger.note(pd.DataFrame({"file": [str(path)]}), "files", f"left out: {reason}")


def json_rows(reply: Any, file: str) -> tuple[Layout, list[dict[str, Any]]]:
    """The layout and rows of a reply from one of the league's feeds."""
    key = next((key for key in JSON_LAYOUTS if isinstance(reply, dict) and key in reply), None)
    if key is None:
        raise sheets.NothingToReadError(
            f"{file}, line 1: neither a Last Two Minute report nor a day's referee assignments.\n"
            "Save the league's JSON unchanged."
        )
    layout, unpack = JSON_LAYOUTS[key]
    try:
        rows = [{**row, "_file": file, "_line": number} for number, row in enumerate(unpack(reply), start=1)]
        present = layout.locate([fold(name) for name in {name for row in rows for name in row}])
        if (rows or key == "l2m") and not set(layout.required) <= present.keys():
            raise KeyError("its calls" if key == "l2m" else "its officials")
    except (KeyError, IndexError, TypeError, AttributeError) as error:
        part = error.args[0] if isinstance(error, KeyError) else "a part"
        raise PressrowError(f"{file}, line 1: the league's JSON, but without {part}.\nDownload it again.") from None
    return layout, rows


def json_frame(layout: Layout, rows: list[dict[str, Any]]) -> pd.DataFrame:
    keys = [key for key in {key: None for row in rows for key in row} if not key.startswith("_")]
    wanted = {ours: keys[at] for ours, at in layout.locate(list(map(fold, keys))).items()}
    text = {ours: [sheets.as_text(row.get(key)) for row in rows] for ours, key in wanted.items()}
    frame = pd.DataFrame(text | {"file": [row["_file"] for row in rows]}, dtype=object)
    return frame.assign(line=[row["_line"] for row in rows])
