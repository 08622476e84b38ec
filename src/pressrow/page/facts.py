"""Facts on their way from a notebook to its prose, as lines of JSON. Reading them needs no pandas."""

import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from enum import Enum
from pathlib import Path
from typing import Any

lazy import pandas as pd

from pressrow.errors import PressrowError

FILE = "source/facts.jsonl"  # in a report's folder
UNDRAWN = "source/undrawn.txt"  # the letters that its charts' font lacks
DATE = "$date"


def plain(fact: Any) -> Any:
    """A data frame becomes a list of rows, with its index if that has a name. What is missing becomes None."""
    if isinstance(fact, Enum):
        return plain(fact.value)
    if fact is None or fact is pd.NaT or fact is pd.NA:
        return None
    if isinstance(fact, str | int):
        return fact
    if isinstance(fact, float):
        return float(fact) if math.isfinite(fact) else None
    if isinstance(fact, date):
        return fact.date() if isinstance(fact, datetime) else fact
    if isinstance(fact, pd.DataFrame):
        named = [name for name in fact.index.names if name and name not in fact]
        return plain((fact.reset_index(named) if named else fact).to_dict("records"))
    if isinstance(fact, Mapping | pd.Series):
        return {str(name): plain(part) for name, part in fact.items()}
    if is_dataclass(fact):
        return {field.name: plain(getattr(fact, field.name)) for field in fields(fact)}
    if hasattr(fact, "model_dump"):
        return plain(fact.model_dump())
    if hasattr(fact, "_asdict"):
        return plain(fact._asdict())
    if hasattr(fact, "tolist"):
        return plain(fact.tolist())
    if isinstance(fact, list | tuple):
        return [plain(part) for part in fact]
    raise PressrowError(
        f"a {type(fact).__name__} cannot be a fact.\nGive numbers, text, dates, data frames, lists or dicts."
    )


def dumps(fact: Any) -> str:
    return json.dumps(fact, ensure_ascii=False, default=lambda day: {DATE: day.isoformat()})


def loads(text: str | bytes) -> Any:
    return json.loads(
        text, object_hook=lambda part: date.fromisoformat(part[DATE]) if DATE in part else part
    )


def append(path: Path, group: str, facts: Mapping[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(dumps([group, plain(facts)]) + "\n")


def read(path: Path) -> dict[str, dict[str, Any]]:
    """By group. A name that was given twice has its later value."""
    groups: dict[str, dict[str, Any]] = {"facts": {}, "findings": {}, "stories": {}}
    for group, facts in map(loads, path.read_bytes().splitlines() if path.exists() else []):
        groups[group] |= facts
    return groups
