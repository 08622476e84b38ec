"""Stories of players who came, went or returned. They are sized by the points a game that each is worth."""

from collections.abc import Iterator
from typing import Any

from pressrow.inference.news import story_size
from pressrow.page.story import Story
from pressrow.teams.week.week import Week

Stories = Iterator[Story]
Facts = Iterator[dict[str, Any]]
LEAST_WORTH = 1  # point a game


def _changed(week: Week, change: str) -> Facts:
    changes = week.outlook.player_changes()
    if changes is None:
        return
    for _, one in changes[(changes.change == change) & (changes.worth >= LEAST_WORTH)].iterrows():
        games = week.results[week.results.franchise == one.franchise]
        yield {
            **one,
            "team": one.franchise,
            "covers": [one.franchise],
            "game": games[games.date == one.date].iloc[0],
            "games_since": games[games.date > one.date],
        }


def player_arrived(week: Week) -> Stories:
    """A move in the summer is old news by his first game."""
    for story in _changed(week, "arrived"):
        yield Story.of(
            story
            | {
                "size": story_size(
                    chance=0.1 if story["this_season"] else 1, stakes=2 * story["worth"]
                )
            }
        )


def player_returned(week: Week) -> Stories:
    for story in _changed(week, "returned"):
        yield Story.of(
            story
            | {"size": story_size(chance=min(1, 5 / story["games"]), stakes=2 * story["worth"])}
        )


def player_away(week: Week) -> Stories:
    """Told only while his team is playing for something."""
    for story in _changed(week, "away"):
        if week.teams.loc[story["team"]].get("title", 1) > 0:
            yield Story.of(story | {"size": story_size(stakes=2 * story["worth"])})


KINDS = [player_arrived, player_returned, player_away]
