"""A story, as a report offers it to the column."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from pressrow.page.text import slug

SUBJECTS = (
    "player",
    "team",
    "key",
    "winner",
)  # the first of these that a story has goes into its id


@dataclass(frozen=True)
class Story:
    size: float  # as `story_size` gives it
    kind: str = ""  # reports/column/stories/<kind>.md words it
    team: str | None = None  # the franchise that its chart is about
    covers: Collection[str] = ()  # the franchises whose week it tells, its subject first
    game: Any = None  # the game in its headline, as a row with a `game_id`
    facts: Mapping[str, Any] = field(default_factory=dict)  # whatever else its wording needs
    report: str = ""  # that found it

    @classmethod
    def of(cls, story: Story | Mapping[str, Any]) -> Self:
        """From the flat form, in which prose has it."""
        flat = story.flat() if isinstance(story, Story) else story
        own = {
            name: flat[name] for name in cls.__dataclass_fields__.keys() - {"facts"} if name in flat
        }
        return cls(**own, facts={name: fact for name, fact in flat.items() if name not in own})

    def flat(self) -> dict[str, Any]:
        team = {} if self.team is None else {"team": self.team}
        own = {
            "size": self.size,
            "kind": self.kind,
            "covers": self.covers,
            "game": self.game,
            "report": self.report,
        }
        return {**self.facts, **own, **team}


def identified(stories: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Largest first, each with an `id`, such as "big-night-nikola-jokic", that new data seldom change."""
    found = []
    uses: Counter[str] = Counter()
    for story in sorted(stories, key=lambda story: -story["size"]):
        series = story.get("series")
        subjects = [*map(story.get, SUBJECTS), isinstance(series, dict) and series.get("franchise")]
        name = slug(f"{story['kind']} {next(filter(None, subjects), '')}") or "story"
        uses[name] += 1
        found.append(story | {"id": name if uses[name] == 1 else f"{name}-{uses[name]}"})
    return found
