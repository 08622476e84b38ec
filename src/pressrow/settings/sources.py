"""The shape of params/sources.yml."""

from datetime import date
from typing import Annotated, Any

from pydantic import Field

from pressrow.settings.section import Address, Season, Section


class Pinned(Section):
    collector: str
    base: Address
    into: str = Field(pattern=r"^\.?[\w-]+(/[\w-]+)*$")
    files: dict[str, Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]]


def _address_with(placeholder: str) -> Any:
    return Field(pattern=rf"^https?://([^\s{{}}]|\{{{placeholder}\}})+$")


class Feeds(Section):
    games: str = _address_with("end_year")
    games_from: Season
    report_list: str = _address_with("season")
    report: str = _address_with("game_id")
    reports_from: Season
    crews: str = _address_with("date")
    crews_from: date
    moves: Address | None
    revision_days: int = Field(ge=0, le=365)
    pause_seconds: float = Field(ge=0, le=60)
    user_agent: str


class Extra(Section):
    address: str = _address_with("end_year")
    first: Season
    also: tuple[Season, ...] = ()
    columns: list[str] | None = None
    rows: dict[str, str | list[str]] = {}  # noqa: RUF012 (pydantic copies defaults)


class Sources(Section):
    history: dict[str, Pinned | None]
    articles: dict[str, Pinned | None]
    feeds: Feeds
    extras: dict[str, Extra | None]

    def collectors(self) -> dict[str, str]:
        """Who gathered the pinned file of each name."""
        groups = filter(None, [*self.history.values(), *self.articles.values()])
        return {
            path.rpartition("/")[2]: group.collector for group in groups for path in group.files
        }
