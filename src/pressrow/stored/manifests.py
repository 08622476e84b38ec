"""How the manifests of formats 1 and 2 differ from today's."""

from collections.abc import Mapping
from datetime import date
from typing import Any

Manifest = dict[str, Any]


def listed_files(about: Manifest) -> dict[str, str | None]:
    """Format 1 does not list its earlier versions, so those have no hash."""
    if about["format"] > 1 or "published" not in about:
        return about["files"]
    earlier = range(1, len(about["published"]["corrections"]) + 1)
    return about["files"] | dict.fromkeys(f"versions/{number}/manifest.json" for number in earlier)


def has_column(about: Manifest) -> bool:
    return about["format"] > 1


def as_of_today(about: Manifest, reports: Mapping[str, Manifest]) -> Manifest:
    """An edition's, with each key that the site reads. In format 1 its first report stands for it."""
    usual = {
        "feature": None,
        "league": {"name": None, "simulated": about["simulated"], "listed": True},
    }
    if has_column(about):
        return usual | about
    first = next(iter(reports.values()))
    return (
        usual
        | about
        | {"headline": first.get("headline", first["title"]), "summary": first.get("summary", "")}
    )


def correction_day(correction: dict[str, str]) -> date:
    """Before format 3, a correction had only its date as printed."""
    return (
        date.fromisoformat(correction["day"])
        if "day" in correction
        else date.strptime(correction["date"], "%B %d, %Y")
    )
