"""Which stories the column tells, in what order, and which standing sections it has room for."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pressrow.page.story import Story

__all__ = ["choose"]

SMALLEST = 3
MOST_OF_A_KIND = 2
MOST_SERIES = 4
MOST_STORIES = 4  # outside the playoffs
BONUS = 3  # in size, for a kind that the writer favors or the team that they follow
FRAME_WORDS = 75  # the summary, and the links to the evidence
TRIMMINGS = 35  # a story's headline, and its chart's title and note
STORIES_SHARE = 0.4  # of the words, before any standing section gets some
# The words that each standing section may take. The last are the first to go from a short column.
SECTIONS = {"followed": 110, "best": 95, "ahead": 100, "picks": 50, "table": 70, "movers": 90}
SERIES_WORDS = 35  # in "ahead", for each that is open


@dataclass
class Selection:
    sections: list[str]
    told: list[Story] = field(default_factory=list)  # the lead first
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
    found: Iterable[Mapping[str, Any]],
    news: Mapping[str, Any] | None,
    voice: Mapping[str, Any],
    words_in: Callable[..., Any],
) -> Selection:
    """Largest first, until the words are spent. `voice` is the column's params, with the key of the team to follow.

    `words_in(story, leads)` says how many a story would take.
    """
    sections, left = _room(news, voice)
    chosen = Selection(sections)
    stories = [_weighed(Story.of(story), voice) for story in found]
    is_postseason = bool(news and news["bracket"])
    for story in sorted(stories, key=lambda story: -story.size):
        leads = not chosen.told
        reason = (
            "never"
            if story.kind in voice["never"]
            else None
            if leads
            else _reason_against(story, chosen)
        )
        if not reason:
            words = int(words_in(story.flat(), leads)) + TRIMMINGS
            is_full = len(chosen.told) >= MOST_STORIES * voice["words"] / 900 and not is_postseason
            reason = "no_room" if not leads and (words > left or is_full) else None
        if reason:
            chosen.passed_over.append((story, reason))
        else:
            chosen.told.append(story)
            left -= words
    return chosen


def _weighed(story: Story, voice: Mapping[str, Any]) -> Story:
    is_followed = voice["follow"] is not None and voice["follow"] in (story.team, *story.covers)
    return replace(story, size=story.size + BONUS * ((story.kind in voice["favor"]) + is_followed))


def _room(news: Mapping[str, Any] | None, voice: Mapping[str, Any]) -> tuple[list[str], int]:
    """The standing sections, and the words that they leave for stories."""
    costs = dict(SECTIONS) if news else {}
    if news and news["bracket"]:
        costs |= {"movers": 0, "ahead": min(60 + SERIES_WORDS * len(news["next_games"]), 220)}
    if news and not news["games"]:
        costs |= {"movers": 0, "picks": 0}
    if news and not news.get("people"):
        del costs["best"]
    if not voice["follow"]:
        costs.pop("followed", None)
    sections, left = [], voice["words"] - FRAME_WORDS
    for name, words in costs.items():
        if name == "followed" or left - words >= STORIES_SHARE * voice["words"]:
            sections.append(name)
            left -= words
    return sections, left


def _reason_against(story: Story, chosen: Selection) -> str | None:
    if story.size < SMALLEST:
        return "too_small"
    is_series = "series" in story.facts
    alike = sum(other.kind == story.kind for other in chosen.told)
    if alike >= (MOST_SERIES if is_series else MOST_OF_A_KIND):
        return "enough_of_its_kind"
    if not is_series and story.covers and any(_repeats(story, other) for other in chosen.told):
        return "already_told"
    return None


def _repeats(story: Story, other: Story) -> bool:
    same_game = (
        other.covers
        and story.game
        and other.game
        and story.game["game_id"] == other.game["game_id"]
    )
    star = other.facts.get("star") or {}
    same_week = story.kind == "week_player" and star.get("player") in story.covers
    return bool(same_game) or same_week or next(iter(story.covers)) in other.covers
