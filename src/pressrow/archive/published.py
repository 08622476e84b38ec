"""An edition on the site. Whatever is read from it is first checked against its hash."""

import json
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd
from bs4 import BeautifulSoup

from pressrow.editions import manifest
from pressrow.editions.manifest import Manifest
from pressrow.league.games import COLUMNS
from pressrow.page.csv import read_csv
from pressrow.rendering.masthead import rebase_links
from pressrow.settings.roles import Roles
from pressrow.stored.manifests import as_of_today, has_column


@dataclass(frozen=True)
class Published:
    name: str
    folder: Path
    about: Manifest
    roles: Roles

    @property
    def feature(self) -> str | None:
        return self.about.get("feature")

    @cached_property
    def report_names(self) -> list[str]:
        return self.roles.in_order(manifest.report_names(self.about))

    @cached_property
    def reports(self) -> dict[str, Manifest]:
        manifests = {name: f"{name}/{manifest.NAME}" for name in self.report_names}
        return {
            name: json.loads(manifest.content(self.folder, path, self.about))
            for name, path in manifests.items()
        }

    @cached_property
    def _today(self) -> Manifest:
        return as_of_today(self.about, self.reports)

    @property
    def league(self) -> dict[str, Any]:
        """As prose knows it."""
        return self._today["league"]

    def versions(self) -> list[Published]:
        """Oldest first, and itself last."""
        numbers = range(1, len(self.about["published"]["corrections"]) + 1)
        folders = [self.folder / "versions" / str(number) for number in numbers]
        return [
            *(
                Published(self.name, folder, manifest.read(folder), self.roles)
                for folder in folders
            ),
            self,
        ]

    def content(self, path: str) -> bytes | None:
        """A file of one of its reports, as in "<report>/tables/odds.csv", if it has that."""
        report, _, name = path.partition("/")
        if report not in self.reports or name not in self.reports[report]["files"]:
            return None
        return manifest.content(self.folder / report, name, self.reports[report])

    def table(self, path: str, columns: dict[str, str] | None = None) -> pd.DataFrame | None:
        return read_csv(BytesIO(content), columns) if (content := self.content(path)) else None

    @cached_property
    def games(self) -> pd.DataFrame | None:
        return self.table(f"{self.roles.forecasts}/inputs/games.csv", COLUMNS)

    def column(self) -> str:
        """The front page's article, as HTML whose links start from the top of the site."""
        if not has_column(self.about):
            return ""
        article = BeautifulSoup(
            manifest.content(self.folder, "index.html", self.about), "html.parser"
        ).article
        # a feature's contents and downloads
        for guide in article.select(".guide") if article else ():
            guide.decompose()
        if article:
            rebase_links(article, f"{self.name}/")
        return str(article or "")

    def facts(self) -> dict[str, Any]:
        """For listings."""
        return {
            "name": self.name,
            "feature": self.feature,
            "as_of": self.about["as_of"] and date.fromisoformat(self.about["as_of"]),
            "published_on": date.fromisoformat(self.about["published"]["date"]),
            "simulated": self.about["simulated"],
            "headline": self._today["headline"],
            "summary": self._today["summary"],
            "picture": self.about.get("picture"),
            "picture_alt": self.about.get("picture_alt"),
            "corrections": self.about["published"]["corrections"],
            "reports": [
                {
                    "title": about["title"],
                    "link": f"{name}/{'index.html' if 'index.html' in about['files'] else 'report.pdf'}",
                }
                for name, about in self.reports.items()
            ],
        }
