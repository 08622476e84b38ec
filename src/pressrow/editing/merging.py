"""Three columns into one: the one that the writer started from, theirs, and the one that today's data give.

A passage that they left as it was becomes today's. One that they wrote stays, and rests on those that it replaced.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path

from pressrow import files
from pressrow.editing.passages import Passage, Section
from pressrow.errors import PressrowError, suggestion

ALIKE = 0.5  # the share of its words that a rewritten passage keeps
Place = tuple[str, int]  # a section's name, and a passage's number in it


@dataclass(frozen=True)
class Column:
    told: Sequence[Section]
    spare: Sequence[Section]  # the other stories

    @cached_property
    def sections(self) -> dict[str, list[Passage]]:
        return {one.name: one.passages for one in [*self.told, *self.spare]}

    @cached_property
    def places(self) -> dict[Place, Passage]:
        return {
            (name, at): one for name, parts in self.sections.items() for at, one in enumerate(parts)
        }

    @property
    def order(self) -> list[str]:
        return [one.name for one in self.told]

    def find(self, passage: Passage, section: str) -> Place | None:
        """A chart's line may have lost its title."""
        is_bare = passage.placed and passage.placed[3] is None
        same = [
            place
            for place, one in self.places.items()
            if one.role == passage.role
            and (is_bare or passage.key in (one.key, Passage(one.facts).key))
        ]
        return min(same, key=lambda place: place[0] != section, default=None)


@dataclass(frozen=True)
class Change:
    """The facts under a passage of the writer's. `new` is empty if they no longer hold."""

    line: int
    yours: str
    old: str
    new: str

    @property
    def key(self) -> str:
        return files.digest(self.old, self.new)


@dataclass
class Merge:
    first: Column
    today: Column
    path: Path
    changes: list[Change] = field(default_factory=list)
    _kept: set[Place] = field(default_factory=set)  # of the first column
    _shown: set[Place] = field(default_factory=set)  # of today's

    @cached_property
    def _now(self) -> dict[Place, Place]:
        """Where each passage of the first column is today, if it still is."""
        found = {}
        for name in self.first.sections.keys() & self.today.sections.keys():
            old, new = self.first.sections[name], self.today.sections[name]
            pairs = [
                (-_likeness(one.facts, other.facts), abs(at - to), at, to)
                for at, one in enumerate(old)
                for to, other in enumerate(new)
                if (one.role, one.lead[:1].isdigit(), one.lead == "")
                == (other.role, other.lead[:1].isdigit(), other.lead == "")
            ]
            taken = set()
            for *_, at, to in sorted(pairs):
                if (name, at) not in found and to not in taken:
                    found[name, at] = name, to
                    taken.add(to)
        return found

    def of(self, written: list[Section]) -> list[Section]:
        written = self._with_stories([self._named(section) for section in written])
        merged = [Section(one.name, self._passages(one)) for one in written]
        for section in merged:
            self._add_new_passages(section)
            self._check(section)
        return [section for section in self._ordered(merged) if section.passages]

    def _named(self, section: Section) -> Section:
        """A heading that is as it was needs no name beside it."""
        place = self.first.find(section.passages[0], section.name)
        return (
            replace(section, name=place[0])
            if place and place[1] == 0 and not section.name
            else section
        )

    def _with_stories(self, written: list[Section]) -> list[Section]:
        """A story's line brings it from elsewhere in the file, or else as it is today."""
        placed = list(written)
        for section in written:
            line, *rest = section.passages
            if not line.role.startswith("story "):
                continue
            name = line.role.removeprefix("story ")
            if moved := next(
                (one for one in placed if one.name == name and one is not section), None
            ):
                placed = [one for one in placed if one is not moved]
            elif name not in self.today.sections:
                raise PressrowError(
                    f'{self.path}, line {line.line}: today’s data have no story "{name}".\n'
                    f"{suggestion(name, self.today.sections)} stories.csv lists them."
                )
            section.name = name
            section.passages = [*(moved.passages if moved else self.today.sections[name]), *rest]
        return placed

    def _passages(self, section: Section) -> list[Passage]:
        passages = []
        for passage in section.passages:
            place = None if passage.source else self.first.find(passage, section.name)
            now = self._now.get(place) if place else self.today.find(passage, section.name)
            self._kept |= {old for old, new in self._now.items() if new == now} | (
                {place} if place else set()
            )
            if now:
                self._shown.add(now)
                passages.append(replace(self.today.places[now], lead=passage.lead))
            elif not place:
                passages.append(passage)
        return passages

    def _add_new_passages(self, section: Section) -> None:
        """Those that today's data add to a section that the writer has kept."""
        known = {*self._now.values(), *self._shown}
        today = (
            self.today.sections.get(section.name, []) if section.name in self.first.sections else []
        )
        for at, passage in enumerate(today):
            if (section.name, at) not in known:
                earlier = {one.source for one in today[:at]}
                after = [to for to, one in enumerate(section.passages) if one.source in earlier]
                section.passages.insert(max(after, default=len(section.passages)) + 1, passage)

    def _check(self, section: Section) -> None:
        own = [passage for passage in section.passages if not passage.source]
        for place, old in self.first.places.items():
            new = self.today.places[self._now[place]] if place in self._now else None
            if place in self._kept or (new and new.facts == old.facts):
                continue
            likeness = {one: _likeness(one.text, old.text) for one in own if one.role == old.role}
            likeliest = max(likeness, key=likeness.__getitem__, default=None)
            is_told = place[0] in self.first.order
            if likeliest and (
                place[0] == section.name or (is_told and likeness[likeliest] >= ALIKE)
            ):
                self.changes.append(
                    Change(likeliest.line, likeliest.key, old.facts, new.facts if new else "")
                )

    def _ordered(self, sections: list[Section]) -> list[Section]:
        """The data choose and order the stories, unless the writer has changed that, or the lead."""
        first, today = self.first.order, self.today.order

        def is_theirs(section: Section) -> bool:
            return any(not passage.source for passage in section.passages)

        ours = [
            one.name
            for one in sections
            if one.name in self.first.sections or one.name in self.today.sections
        ]
        follows = ours == first and sections[0].name == first[0] and not is_theirs(sections[0])
        if follows:
            sections = [
                one
                for one in sections
                if one.name in today or one.name not in first or is_theirs(one)
            ]
            in_order = iter(
                sorted(
                    (one for one in sections if one.name in today),
                    key=lambda one: today.index(one.name),
                )
            )
            sections = [next(in_order) if one.name in today else one for one in sections]
        for at, name in enumerate(today):
            if name not in first and name not in ours:
                above = [to for to, one in enumerate(sections) if one.name in today[:at]]
                sections.insert(max(above, default=-1 if follows else 0) + 1, self.today.told[at])
        return sections


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one.split(), other.split(), autojunk=False).ratio()
