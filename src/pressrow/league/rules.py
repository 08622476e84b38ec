"""A league as data: its franchises and their names through time, its calendar and its rules."""

import re
import unicodedata
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from pressrow.errors import nearest
from pressrow.settings import Layer, layers_of, validated
from pressrow.settings.section import Section


@cache
def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation: what two spellings of it share."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold()) or name


def season_label(year: int) -> str:
    return f"{year}-{(year + 1) % 100:02}"


def start_year(season: str) -> int:
    return int(season[:4]) if season else 9999


class Name(Section):
    city: str
    nickname: str


class FormerName(Name):
    through: int


class Franchise(Name):
    conference: str
    division: str
    id: int | None = None  # by which some files name it
    color: Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$")] | None = None
    joined: int = 0
    altitude: bool = False  # plays high enough above the sea to add to its home edge
    aliases: tuple[str, ...] = ()
    formerly: tuple[FormerName, ...] = ()

    def called(self, year: int) -> tuple[str, str]:
        """City and nickname in the season that starts in `year`."""
        name = next((name for name in self.formerly if year <= name.through), self)
        return name.city, name.nickname


class Calendar(Section):
    opens: date | None = None
    regular_ends: date | None = None
    ends: date | None = None  # needed only for a season that ran past the league's `season_ends`
    cup_groups_end: date | None = None
    cup_knockouts: date | None = None  # the first of the two days of quarterfinals
    cup_final: date | None = None
    neutral_from: date | None = None
    games_per_team: int | None = None
    play_in_days: int | None = None
    pauses: tuple[tuple[date, date], ...] = ()  # first and last days of breaks with no games
    cancelled: int = 0  # regular-season games that were never made up
    # the day on which the schedule was abandoned; only games listed later remained
    cut_short: date | None = None


class Awards(Section):
    """What a player needs to be considered for the season's awards."""

    since: int
    games: int
    minutes: int


class Agreement(Section):
    share: float
    seasons: str


class League(Section):
    """With no teams listed, this stands for a league known only from the user's files.

    A time zone, length of game or highest score that its file does not state is worked out from the games.
    """

    name: str = "league"
    simulated: bool = False
    timezone: ZoneInfo = ZoneInfo("America/New_York")
    games_per_team: int | None = None
    game_minutes: int = Field(default=48, ge=1, le=120)
    overtime_minutes: int = Field(default=5, ge=1, le=60)
    lowest_score: int = 0
    highest_score: int = 999
    # month and day
    season_ends: str | None = Field(default=None, pattern=r"^(0[1-9]|1[0-2])-[0-3]\d$")
    # the first two of the ten digits of its game ids, if they are in the NBA's form
    id_prefix: str | None = None
    doubleheaders: bool = True  # whether a team may play twice in a day
    playoffs_from: int = 9999
    play_in_from: int = 9999
    whole_overtimes_through: date = date(1900, 1, 1)
    close_game_points: int = 0
    close_game_from: int = 9999
    awards: Awards | None = None
    week_players_agreement: Agreement | None = None
    seasons: dict[int, Calendar] = {}  # noqa: RUF012 (pydantic copies defaults)
    teams: dict[str, Franchise] = {}  # noqa: RUF012

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """Each folded name, city, nickname and alias, and the franchises that have gone by it."""
        found: dict[str, list[str]] = {}
        for key, team in self.teams.items():
            names = [team.called(9999), *((name.city, name.nickname) for name in team.formerly)]
            words = [word for name in names for word in (*name, " ".join(name))]
            for word in dict.fromkeys(map(fold, [key, str(team.id or key), *team.aliases, *words])):
                found.setdefault(word, []).append(key)
        return found

    def franchise(self, name: str, year: int = 9999) -> str:
        """The key of the franchise that `name` meant in a season. Raises ValueError with advice."""
        if not self.teams:
            return fold(name)
        keys = self.spellings.get(fold(name), [])
        if len(keys) > 1:  # "Hornets" has meant two franchises, and "Los Angeles" still does
            active = [key for key in keys if self.teams[key].joined <= year]
            keys = [
                key for key in active if fold(name) in map(fold, self.teams[key].called(year))
            ] or keys
        if len(keys) == 1:
            return keys[0]
        if keys:
            raise ValueError(
                f"which could be {' or '.join(self.team_name(key, year) for key in keys)}"
            )
        names = {word: key for word, (key, *_) in self.spellings.items()}
        closest = names[nearest(fold(name), names, cutoff=0) or ""]
        raise ValueError(
            f'which is no team of the {self.name}. Did you mean "{self.team_name(closest, year)}"?'
        )

    def team_name(self, key: str, year: int) -> str:
        return " ".join(self.teams[key].called(year))

    def nickname(self, name: str) -> str:
        """The short form of a name that `team_name` gave. Any other name is its own."""
        eras = (era for team in self.teams.values() for era in (team, *team.formerly))
        return next((era.nickname for era in eras if name == f"{era.city} {era.nickname}"), name)

    def calendar(self, year: int) -> Calendar:
        return self.seasons.get(year) or Calendar()

    def season_length(self, year: int) -> int | None:
        return self.calendar(year).games_per_team or self.games_per_team

    def season_of(self, day: date) -> int:
        """The year in which the season of `day` starts."""
        if self.season_ends == "12-31":
            return day.year
        late = self.calendar(day.year - 1).ends
        over = day > late if late else day.isoformat()[5:10] > (self.season_ends or "07-31")
        return day.year if over else day.year - 1

    def season_name(self, year: int) -> str:
        return str(year) if self.season_ends == "12-31" else season_label(year)


def known_leagues(folder: Path) -> dict[str, League]:
    """By file name. A writer's file with a bundled one's name changes only what it states."""
    layers: dict[str, list[Layer]] = {}
    for path, tree in layers_of(folder, "params/leagues/*.yml"):
        layers.setdefault(Path(path).stem, []).append((path, tree))
    return {name: validated(League, stack) for name, stack in layers.items()}
