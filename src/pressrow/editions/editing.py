"""Start this week's file from a draft, and settle what new data have changed under it."""

from pathlib import Path
from typing import Any

from pressrow import files
from pressrow.editing.week_file import WeekFile, restored
from pressrow.editions import manifest
from pressrow.errors import PressrowError
from pressrow.rendering.article import FILE, Article
from pressrow.rendering.desk import week_text
from pressrow.rendering.masthead import theme_files
lazy from pressrow.editing.passages import as_markdown


def _desk(draft: Path, writers: Path) -> tuple[dict[str, Any], WeekFile]:
    as_of = manifest.read(draft).get("as_of")
    desk = Article.open(draft).desk if (draft / FILE).is_file() else {}
    return desk, WeekFile(writers, as_of or "undated")


def edit(draft: Path, writers: Path) -> tuple[Path, bool]:
    """Write the draft's column to weeks/, unless it is there. Returns the file, and whether it is new."""
    desk, week = _desk(draft, writers)
    if not desk:
        raise PressrowError(f"{draft}: not a draft with a column.\nRun `pressrow report` first.")
    with files.locked(week.path.parent):
        if week.path.exists():
            return week.path, False
        original = desk["original"]
        advice = files.read_text(theme_files(writers)["week.md"]) + "\n"
        files.write_json(week.record_path, original)
        files.write(
            week.path,
            week_text(original["summary"], as_markdown(restored(original["told"])), advice),
        )
    return week.path, True


def unsettled(draft: Path, writers: Path) -> list[dict[str, Any]]:
    desk, week = _desk(draft, writers)
    settled = week.record().get("settled", [])
    return [change for change in desk.get("changes", []) if change["key"] not in settled]


def described(change: dict[str, Any], path: Path) -> str:
    return (
        f"{path}, line {change['line']}: the facts have changed under a passage of yours.\n"
        f"  Yours: {change['yours']}\n  Was:   {change['old']}\n  Now:   {change['new'] or '(this no longer holds)'}"
    )


def settle(draft: Path, writers: Path) -> int:
    """The writer has seen the changes that this draft shows. Returns how many there were."""
    changes = unsettled(draft, writers)
    if changes:
        _desk(draft, writers)[1].settle([change["key"] for change in changes])
    return len(changes)


def require_settled(draft: Path, writers: Path) -> None:
    """A draft is published only with the week's file as it now is, and with nothing in doubt under it."""
    desk, week = _desk(draft, writers)
    if desk and week.digest() not in (None, desk["digest"]):
        raise PressrowError(
            f"{week.path} has changed since this draft was built.\nRun `pressrow report` again."
        )
    if changes := unsettled(draft, writers):
        raise PressrowError(
            "\n".join(described(change, week.path) for change in changes)
            + "\nCorrect your words if they need it, and build again. Then run `pressrow settle`."
        )
