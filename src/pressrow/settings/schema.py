"""The shape of the params. Their defaults and meanings are in params/*.yml."""

from pathlib import Path
from typing import Any, Literal, Self

from babel import localedata
from pydantic import Field, PrivateAttr, field_validator

from pressrow.settings.referees import Referees
from pressrow.settings.section import Address, Name, Section
from pressrow.settings.sources import Sources
from pressrow.settings.teams import Teams


class Site(Section):
    title: Name | None
    url: Address | None


class Column(Section):
    person: Literal["we", "I"]
    words: int = Field(ge=200, le=5000)
    follow: Name | None
    favor: list[Name]
    never: list[Name]
    team_lines: bool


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
    locale: str
    column: Column
    referees: Referees
    teams: Teams
    sources: Sources
    _folder: Path = PrivateAttr()

    @field_validator("locale")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if not (known := localedata.normalize_locale(name.replace("-", "_"))):
            raise ValueError("give a language and a country, such as en_GB")
        return known

    @property
    def folder(self) -> Path:
        """The writer's folder, which holds params/, reports/, notes/ and data/. It is absolute."""
        return self._folder

    def at(self, folder: Path) -> Self:
        self._folder = folder
        return self
