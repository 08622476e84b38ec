"""An edition on the site. Whatever is read from it is first checked against its hash."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd

from pressrow.page.csv import read_csv
from pressrow.publishing import manifest
from pressrow.publishing.manifest import Manifest


@dataclass(frozen=True)
class Published:
    name: str
    folder: Path
    about: Manifest

    @cached_property
    def reports(self) -> dict[str, Manifest]:
        names = manifest.report_names(self.about)
        for name in names:
            manifest.content(self.folder, f"{name}/{manifest.NAME}", self.about)
        return {name: manifest.read(self.folder / name) for name in names}

    @property
    def league(self) -> dict[str, Any]:
        """As prose knows it. Format 1 does not say."""
        return self.about.get("league", {"name": None, "simulated": self.about["simulated"], "listed": True})

    def versions(self) -> list["Published"]:
        """Oldest first, and itself last."""
        numbers = range(1, len(self.about["published"]["corrections"]) + 1)
        folders = [self.folder / "versions" / str(number) for number in numbers]
        return [*(Published(self.name, folder, manifest.read(folder)) for folder in folders), self]

    def table(self, path: str, columns: dict[str, str] | None = None) -> pd.DataFrame | None:
        """A CSV of one of its reports, as in "teams/tables/odds.csv", if it has that."""
        report, _, name = path.partition("/")
        if report not in self.reports or name not in self.reports[report]["files"]:
            return None
        return read_csv(BytesIO(manifest.content(self.folder / report, name, self.reports[report])), columns)

    def facts(self) -> dict[str, Any]:
        """For listings. In format 1 the first report stands for the edition."""
        first = next(iter(self.reports.values()))
        lead = {"headline": first["title"], "summary": ""} | first if self.about["format"] == 1 else self.about
        return {
            "name": self.name,
            "as_of": self.about["as_of"] and date.fromisoformat(self.about["as_of"]),
            "published_on": date.fromisoformat(self.about["published"]["date"]),
            "simulated": self.about["simulated"],
            "headline": lead["headline"],
            "summary": lead["summary"],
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
