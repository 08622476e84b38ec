"""Which stories the column tells, and in what order. column.md calls `choose`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pressrow.page.story import Story

__all__ = ["choose"]

SMALLEST = 3
MOST_OF_A_KIND = 2
MOST_SERIES = 4
REFEREES = "referees"  # the report whose largest story has a place of its own
# The words that stories may take. The playoffs have no table of games to watch, and their last rounds few games.
WORDS = 230
PLAYOFF_WORDS = 260
LAST_ROUNDS_WORDS = 380
REFEREE_WORDS = 60


@dataclass
class Selection:
    told: list[Story] = field(default_factory=list)  # the lead first
    whistle: Story | None = None
    passed_over: list[tuple[Story, str]] = field(default_factory=list)  # each with its reason

    @property
    def stories(self) -> list[dict[str, Any]]:
        """For prose. `alike` counts the stories of a kind that stand above this one."""
        kinds = [story.kind for story in self.told]
        return [
            story.flat() | {"alike": kinds[:at].count(story.kind)}
            for at, story in enumerate(self.told)
        ]


def choose(
    found: Iterable[Mapping[str, Any]], news: Mapping[str, Any] | None, words_in: Callable[..., Any]
) -> Selection:
    """Largest first, until the words are spent. `words_in(story, leads)` says how many a story would take."""
    stories = [Story.of(story) for story in found]
    left = _words_allowed(stories, news)
    chosen = Selection()
    for story in stories:
        leads = not chosen.told
        apart = news is not None and story.report == REFEREES and not leads
        if reason := None if leads else _reason_against(story, chosen, left, apart=apart):
            chosen.passed_over.append((story, reason))
        elif apart:
            chosen.whistle = story
        else:
            chosen.told.append(story)
            left -= int(words_in(story.flat(), leads))
    return chosen


def _words_allowed(stories: Sequence[Story], news: Mapping[str, Any] | None) -> int:
    words = WORDS
    if news and news["bracket"]:
        words = LAST_ROUNDS_WORDS if len(news["next_games"]) <= 2 else PLAYOFF_WORDS
    has_whistle = any(story.report == REFEREES and story.size >= SMALLEST for story in stories)
    return words - REFEREE_WORDS if has_whistle else words


def _reason_against(story: Story, chosen: Selection, words_left: int, *, apart: bool) -> str | None:
    if story.size < SMALLEST:
        return "too_small"
    if apart:
        return "no_room" if chosen.whistle else None
    is_series = "series" in story.facts
    alike = sum(other.kind == story.kind for other in chosen.told)
    if alike >= (MOST_SERIES if is_series else MOST_OF_A_KIND):
        return "enough_of_its_kind"
    if not is_series and story.covers and any(_repeats(story, other) for other in chosen.told):
        return "already_told"
    return "no_room" if words_left <= 0 else None


def _repeats(story: Story, other: Story) -> bool:
    same_game = (
        other.covers
        and story.game
        and other.game
        and story.game["game_id"] == other.game["game_id"]
    )
    return bool(same_game) or next(iter(story.covers)) in other.covers
