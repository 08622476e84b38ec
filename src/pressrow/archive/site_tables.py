"""The published tables, as the templates of the site's team and referee pages ask for them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from typing import Any

import pandas as pd

from pressrow import files
from pressrow.archive.published import Published
from pressrow.league.dataset import this_season
from pressrow.league.games import team_names
from pressrow.page.facts import plain
from pressrow.page.text import by_surname, slug
from pressrow.settings.roles import Roles

Row = dict[str, Any]


class SiteTables:
    """`editions` come newest first. A table is named as in "<report>/odds", and one that is absent has no rows."""

    def __init__(self, editions: Sequence[Published], roles: Roles) -> None:
        self.forecasts = roles.forecasts
        self.officials = roles.officials
        self.editions = editions
        self.latest = {
            report: edition for edition in reversed(editions) for report in edition.report_names
        }
        self._indexes: dict[tuple[Any, ...], dict[tuple[Any, ...], list[Row]]] = {}
        self._tables: dict[tuple[str, str], list[Row]] = {}

    def rows(self, table: str, /, **equal: Any) -> list[Row]:
        """From the latest edition that has this report: the rows with these values."""
        edition = self.latest.get(table.partition("/")[0])
        return self._matching(edition, table, equal) if edition else []

    def season_rows(self, table: str, /, **equal: Any) -> list[Row]:
        """The same from each edition of the latest season, oldest first, with its `as_of`."""
        return [
            row | {"as_of": date.fromisoformat(edition.name)}
            for edition in self._season
            for row in self._matching(edition, table, equal)
        ]

    @cached_property
    def teams(self) -> list[Row]:
        """Each rated team's `team`, `franchise` and `page`, by name."""
        rated = {str(row["team"]) for row in self.rows(f"{self.forecasts}/ratings")}
        names = (
            {key: name for key, name in team_names(self._games).items() if name in rated}
            if rated
            else {}
        )
        pages = _pages("teams", names)
        return [
            {"team": names[key], "franchise": key, "page": pages[key]}
            for key in sorted(names, key=names.__getitem__)
        ]

    @cached_property
    def referees(self) -> list[Row]:
        """Each ranked referee's name, as `referee`, and `page`, by surname."""
        names = {
            str(row["referee"])
            for table in ("rankings", "whistles", "not_working")
            for row in self.rows(f"{self.officials}/{table}")
        }
        return _people("referee", "referees", names)

    @cached_property
    def players(self) -> list[Row]:
        """Each rated player's name, as `player`, and `page`, by surname. Namesakes share one."""
        names = {str(row["player"]) for row in self.rows(f"{self.forecasts}/players")}
        return _people("player", "players", names)

    @cached_property
    def addresses(self) -> dict[str, str]:
        """Each page, by the names that lead to it. A team's nickname does too."""
        found = {row["player"]: row["page"] for row in self.players if " " in row["player"]}
        found |= {row["referee"]: row["page"] for row in self.referees if " " in row["referee"]}
        names = self.editions[0].league.get("colors", {})
        for row in self.teams:
            short = [name for name in names if row["team"].endswith(f" {name}")]
            found |= dict.fromkeys([row["team"], *short], row["page"])
        return found

    @cached_property
    def _games(self) -> pd.DataFrame:
        return self.latest[self.forecasts].games

    @cached_property
    def _season(self) -> list[Published]:
        if self.forecasts not in self.latest or not self.latest[self.forecasts].about["as_of"]:
            return []
        earlier = self._games.date[self._games.season != self._games.season.max()]
        opening = this_season(self._games).date.min()
        start = max([opening - pd.Timedelta(days=21), *earlier.nlargest(1)])
        dated = [edition for edition in reversed(self.editions) if edition.about["as_of"]]
        return [edition for edition in dated if pd.Timestamp(edition.name) >= start]

    def _matching(self, edition: Published, table: str, equal: Row) -> list[Row]:
        key = (edition.name, table, *equal)
        if key not in self._indexes:
            self._indexes[key] = defaultdict(list)
            for row in self._table(edition, table):
                self._indexes[key][tuple(row.get(column) for column in equal)].append(row)
        return self._indexes[key].get(tuple(equal.values()), [])

    def _table(self, edition: Published, table: str) -> list[Row]:
        if (edition.name, table) not in self._tables:
            found = edition.table(table.replace("/", "/tables/") + ".csv")
            if found is not None:
                days = [name for name in found if name == "date" or name.endswith("_date")]
                found = found.assign(**{name: pd.to_datetime(found[name]) for name in days})
            self._tables[edition.name, table] = plain(found) or []
        return self._tables[edition.name, table]


def _people(column: str, folder: str, names: Iterable[str]) -> list[Row]:
    pages = _pages(folder, names)
    return [
        {column: name, "page": pages[name]}
        for name in sorted(pages, key=lambda name: (by_surname(name).value, name))
    ]


def _pages(folder: str, names: Iterable[str]) -> dict[str, str]:
    """As in referees/scott-foster.html. Names that would share an address, or have none, get a hash too."""
    slugs = {name: slug(name) for name in names}
    uses = Counter(slugs.values())
    return {
        name: f"{folder}/{one if one and uses[one] == 1 else one + files.digest(name)[:6]}.html"
        for name, one in slugs.items()
    }
