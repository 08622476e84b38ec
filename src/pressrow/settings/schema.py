"""The shape of the params. Their defaults and meanings are in params/*.yml."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, PrivateAttr

from pressrow.settings.referees import Referees
from pressrow.settings.section import Address, Name, Section
from pressrow.settings.sources import Sources
from pressrow.settings.teams import Teams


class Site(Section):
    title: Name | None
    url: Address | None


class Settings(Section):
    author: Name | None
    site: Site
    seed: int = Field(ge=0, lt=2**31)
    level: float = Field(ge=0.5, le=0.99)
    reports: list[str]
    data: list[str]
    columns: dict[str, str]
    date_order: Literal["day_first", "month_first"] | None
    referee_aliases: dict[Name, Name]
    credits: list[str]
    custom: dict[str, Any]
    referees: Referees
    teams: Teams
    sources: Sources
    _folder: Path = PrivateAttr()

    @property
    def folder(self) -> Path:
        """The writer's folder, which holds params/, reports/, notes/ and data/. It is absolute."""
        return self._folder

    def at(self, folder: Path) -> Self:
        self._folder = folder
        return self
