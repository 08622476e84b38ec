"""Which of a writer's own params and programs a notebook reads, so that its edition carries no others."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pressrow.settings.schema import Settings

FILE = "source/used.jsonl"  # in a report's folder
Key = tuple[str, ...]
_log: list[Path] = []


def note(*key: str) -> None:
    for path in _log:
        with path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(key) + "\n")


def used(folder: Path) -> set[Key]:
    path = folder / FILE
    return {tuple(json.loads(line)) for line in path.read_bytes().splitlines()} if path.exists() else set()


def watched(settings: Settings) -> Settings:
    """The same settings, noting each read of `custom` and of the lists in which the writer names teams and players."""
    _log[:] = [settings.folder / FILE]
    _log[0].parent.mkdir(exist_ok=True)
    lists = {name: _List(entries, ("teams", name)) for name, entries in settings.teams if isinstance(entries, list)}
    teams = settings.teams.model_copy(update=lists)
    return settings.model_copy(update={"custom": _Dict(settings.custom, ("custom",)), "teams": teams})


def only_used(tree: dict[str, Any], key: Key, read: set[Key]) -> dict[str, Any]:
    """The parts of the params at `key` that were read."""
    if key in read:
        return tree
    return {
        name: only_used(part, (*key, name), read) if isinstance(part, dict) else part
        for name, part in tree.items()
        if any(one[: len(key) + 1] == (*key, name) for one in read)
    }


class _List(list):
    def __init__(self, entries: list[Any], key: Key) -> None:
        super().__init__(entries)
        self.key = key

    def __iter__(self) -> Iterator[Any]:
        note(*self.key)
        return super().__iter__()

    def __getitem__(self, index: Any) -> Any:
        note(*self.key)
        return super().__getitem__(index)


class _Dict(dict):
    def __init__(self, tree: dict[str, Any], key: Key) -> None:
        super().__init__(tree)
        self.key = key

    def __getitem__(self, name: str) -> Any:
        part = super().__getitem__(name)
        if isinstance(part, dict) and part:
            note(*self.key, str(name), "")  # that the group is there, which is not yet what is in it
            return _Dict(part, (*self.key, str(name)))
        note(*self.key, str(name))
        return part

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if super().__contains__(name) else default

    def __contains__(self, name: Any) -> bool:
        self.get(name)
        return super().__contains__(name)

    def _whole(self) -> dict[str, Any]:
        note(*self.key)
        return dict(super().items())

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole())

    def __repr__(self) -> str:
        return repr(self._whole())

    def keys(self) -> Any:
        return self._whole().keys()

    def values(self) -> Any:
        return self._whole().values()

    def items(self) -> Any:
        return self._whole().items()
