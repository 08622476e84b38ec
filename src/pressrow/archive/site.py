"""The pages around the editions. They are made from the editions' manifests and tables, with no kernel or Quarto."""

import posixpath
import re
from collections.abc import Mapping
from datetime import UTC, datetime, time
from email.utils import format_datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from markupsafe import Markup

from pressrow import outputs, overlay
from pressrow.archive import record
from pressrow.archive.published import Published
from pressrow.archive.site_tables import SiteTables
from pressrow.editions import manifest
from pressrow.editions.manifest import Manifest
from pressrow.errors import PressrowError
from pressrow.page import facts as saved
from pressrow.page.brand import Brand, read_brand
from pressrow.page.csv import csv_text
from pressrow.page.markdown import Document
from pressrow.rendering.article import open_prose
from pressrow.rendering.frames import Frames
from pressrow.rendering.masthead import read_words, theme_files
from pressrow.rendering.names import Names
from pressrow.settings import Settings
from pressrow.settings.roles import read_roles
from pressrow.stored.manifests import correction_day

EDITION_NAME = re.compile(r"\d{4}-\d\d-\d\d|undated")


def published_editions(site: Path) -> dict[str, Manifest]:
    """By name. A folder of drafts, or of someone's dated posts, is refused."""
    editions = {}
    for folder in (path for path in site.iterdir() if EDITION_NAME.match(path.name)):
        about = manifest.read(folder) if (folder / manifest.NAME).exists() else {}
        if "published" in about:
            editions[folder.name] = about
        elif about or EDITION_NAME.fullmatch(folder.name):
            raise PressrowError(f"{folder} was not published by pressrow.\nChoose another --site.")
    return editions


class Site:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self.folder = folder
        self.settings = settings
        self.url = settings.site.url
        self.frames = Frames(
            theme_files(settings.folder) | overlay.by_name(settings.folder, "reports/site", "*")
        )
        self.roles = read_roles(settings.folder)
        self._shared: dict[str, Any] = {}

    @cached_property
    def brand(self) -> Brand:
        return read_brand(self.settings.folder)

    def is_unrecorded(self, editions: Mapping[str, Manifest]) -> bool:
        """Whether it has editions but no record of its other pages, as a site in format 1 does not."""
        return bool(editions) and not (self.folder / outputs.RECORD).exists()

    def forwarding(self, page: str, target: str) -> str:
        """A page or style sheet that leads straight on. Both are named from the top of the site."""
        link = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(page)}")
        return (
            f'@import "{link}";\n'
            if page.endswith(".css")
            else self.frames.html.fill("forward.html", target=link)
        )

    def addresses(self, name: str, edition: Path) -> dict[str, str]:
        """The site's page for each team, player and referee of an edition that is being published."""
        return SiteTables(
            [Published(name, edition, manifest.read(edition), self.roles)], self.roles
        ).addresses

    def render(
        self, manifests: Mapping[str, Manifest], staged: Mapping[str, Path]
    ) -> dict[str, str | bytes]:
        """Each file by its path. An edition that is `staged` is not yet in its place."""
        names = sorted(manifests, key=lambda name: (name != "undated", name), reverse=True)
        editions = [
            Published(name, staged.get(name, self.folder / name), manifests[name], self.roles)
            for name in names
        ]
        # Fiction stays in the archive, but does not lead a site that has real editions.
        weekly = [edition for edition in editions if not edition.feature] or editions
        real = [edition for edition in weekly if not edition.about["simulated"]] or weekly
        listed = [edition.facts() for edition in editions]
        latest = listed[editions.index(real[0])]
        last_published = max(
            editions, key=lambda edition: edition.about["published"]["order"]
        ).about
        self.url = self.url or last_published["url"]
        root = f"{self.url.rstrip('/')}/" if self.url else ""
        self._shared = {
            "site_title": self.settings.site.title or last_published["title"],
            "root": root,
            "simulated": latest["simulated"],
            "latest": latest,
            "credits": credits if isinstance(credits := real[0].about.get("credits"), list) else [],
            "look": self.brand.look,
            "words": read_words(self.settings.folder),
        }
        self._prose = open_prose(
            self.settings.folder,
            "site/",
            self._shared
            | {"league": real[0].league, "settings": self.settings.model_dump(include={"column"})},
            {},
        )
        tables = SiteTables(real, self.roles)
        self._names = Names(tables.addresses, real[0].league.get("colors", {}))
        self._prose.globals |= {
            "names": {team["franchise"]: team["team"] for team in tables.teams},
            "rows": tables.rows,
            "season_rows": tables.season_rows,
            "edition_of": lambda report: tables.latest[report].facts(),
            "manifest_of": lambda report: tables.latest[report].reports[report],
            "column": lambda: self._prose.place({"kind": "html", "html": real[0].column()}),
        }

        forecasts = record.forecast_record(real)
        pages: dict[str, str | bytes] = {
            f"assets/{name}": path.read_bytes() for name, path in self.brand.served.items()
        }
        pages["record.csv"] = csv_text(forecasts)
        pages |= self._page("record.html", "record.md", **record.record_facts(forecasts))
        pages |= self._page("archive.html", "archive.md", editions=listed)
        pages |= self._page(
            "index.html", "home.md", editions=listed, teams=tables.teams, referees=tables.referees
        )
        for team in tables.teams:
            pages |= self._page(team["page"], "team.md", team=team)
        for referee in tables.referees:
            pages |= self._page(referee["page"], "referee.md", referee=referee["referee"])
        for player in tables.players:
            pages |= self._page(player["page"], "player.md", player=player["player"])
        everyone = {"teams": tables.teams, "players": tables.players, "referees": tables.referees}
        for kind, group in everyone.items():
            pages |= self._page(f"{kind}.html", "names.md", groups={kind: group})
        pages |= self._page("search.html", "names.md", groups=everyone)
        pages |= self._page("feed.html", "feed.md")
        # An edition's links outlast the figures of those whom it names.
        for page in sorted(
            {page for edition in editions for page in edition.about.get("links", ())} - pages.keys()
        ):
            pages[page] = self.forwarding(page, f"{page.partition('/')[0]}.html")
        pages |= {
            f"assets/{name}": self.frames.html.fill(name, **self._shared)
            for name in ("site.css", "site.js")
        }
        ends = []
        pages["feed.xml"] = self.frames.html.fill(
            "rss.xml", **self._shared, items=_feed_items(listed)
        )
        for features in (False, True):
            names = [edition.name for edition in editions if bool(edition.feature) == features]
            pages |= self._onward(names)
            ends += [f"next/{names[0]}", f"previous/{names[-1]}"] if names else []
        # A sealed page cannot learn that it is first or last, so this hides its link that leads nowhere.
        pages["onward.css"] = "".join(
            f'.onward a[href$="{end}.html"] {{ visibility: hidden; }}\n' for end in ends
        )
        return pages

    def _onward(self, names: list[str]) -> dict[str, str]:
        """The pages that lead from each of these, newest first, to its neighbours."""
        pages = {}
        for newer, name, older in zip([None, *names], names, [*names[1:], None], strict=False):
            for way, other in (("next", newer), ("previous", older)):
                page = f"{way}/{name}.html"
                pages[page] = self.forwarding(
                    page, f"{other}/index.html" if other else "archive.html"
                )
        return pages

    def _page(self, path: str, template: str, **facts: Any) -> dict[str, str]:
        prose = self._prose
        up = "../" * path.count("/")
        prose.blocks = []
        prose.findings = {}
        document = Document(prose.passage(template, **saved.plain(facts), up=up), trusted=True)
        headline, _ = document.take_headline() or (self._shared["site_title"], None)
        latest = self._shared["latest"]
        body = self.frames.with_blocks(
            document.html(),
            prose.blocks,
            "blocks.html",
            downloads=False,
            words=self._shared["words"],
        )
        page = {
            "headline": headline,
            "summary": prose.findings.get("summary", ""),
            "body": Markup(self._names.marked(str(body), up, own=path)),
            "address": self._shared["root"] and self._shared["root"] + path,
            "picture": latest["picture"] and f"{up}{latest['name']}/{latest['picture']}",
            "picture_alt": latest["picture_alt"],
        }
        return {
            path: self.frames.html.fill(
                "site.html", **self._shared, **page, up=up, assets=Markup(f"{up}assets/")
            )
        }


def _feed_items(editions: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Newest first. A correction is an item of its own, since readers do not show again one that has changed."""
    items = []
    for edition in editions:
        day = edition["as_of"] or edition["published_on"]
        items.append({"edition": edition, "correction": None, "number": 0, "day": day})
        for number, correction in enumerate(edition["corrections"], start=1):
            corrected_on = max(correction_day(correction), day)
            items.append(
                {
                    "edition": edition,
                    "correction": correction,
                    "number": number,
                    "day": corrected_on,
                }
            )
    items.sort(key=lambda item: (item["day"], item["number"]), reverse=True)
    return [
        item
        | {
            "date": format_datetime(
                datetime.combine(item["day"], time(12, item["number"] % 60), UTC)
            )
        }
        for item in items
    ]
