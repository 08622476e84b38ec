"""A pre-game card for one crew: a short post and a picture, worded beside the report on officials."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from plotnine import ggplot

from pressrow import outputs
from pressrow.league.dataset import Dataset
from pressrow.league.rules import fold
from pressrow.page import facts, theme
from pressrow.page.brand import read_brand
from pressrow.page.templates import Templates
from pressrow.referees.crew import Outlook
from pressrow.rendering import article, cards
from pressrow.rendering.masthead import Masthead, read_words, theme_files
from pressrow.running.notebooks import report_files
from pressrow.running.report_modules import charts
from pressrow.settings import Settings
from pressrow.settings.roles import read_roles

POST_LENGTH = 280


@dataclass(frozen=True)
class Card:
    outlook: Outlook
    data: Dataset
    settings: Settings

    @property
    def _under(self) -> str:
        return f"{read_roles(self.settings.folder).officials}/"

    @property
    def referees(self) -> pd.DataFrame:
        return self.outlook.referees

    @property
    def chart(self) -> ggplot:
        return charts("officials", self.settings).crew(self.outlook, self.data.league.game_minutes)

    @property
    def post(self) -> str:
        """Names are shortened until it fits."""
        templates = Templates(
            report_files(self.settings.folder),
            str,
            comment_start_string="<!--",
            comment_end_string="-->",
        )
        for room in range(40, 4, -1):
            names = [theme.shortened(name, room) for name in self.referees.referee]
            author = theme.shortened(self.settings.author or "", room)
            text = templates.fill(
                f"{self._under}_crew_post.md", **self.facts(), names=names, author=author
            )
            post = "\n".join(line for line in text.splitlines() if line.strip())
            if len(post) <= POST_LENGTH:
                break
        return post

    def save(self, folder: Path) -> Path:
        """Write the post and the picture, and return the picture's path."""
        name = "-".join(re.sub(r"\W", "", fold(name))[:30] for name in self.referees.referee)
        outputs.write(
            folder, {f"{name}.png": self._picture(), f"{name}.txt": self.post + "\n"}, by="crew"
        )
        return folder / f"{name}.png"

    def facts(self) -> dict[str, Any]:
        league = {"name": self.data.league.name, "simulated": self.data.league.simulated}
        known = {
            "league": league,
            "level": self.settings.level,
            "game_minutes": self.data.league.game_minutes,
        }
        return facts.plain(known | {"crew": self.outlook})

    def _picture(self) -> bytes:
        settings = self.settings
        brand = read_brand(settings.folder)
        words = read_words(settings.folder)
        title = settings.site.title or words["site_title"].replace(
            "{league}", self.data.league.name
        )
        as_of = self.data.as_of.date() if self.data.as_of else None
        simulated = self.data.league.simulated
        look: dict[str, Any] = {
            "look": brand.look,
            "words": words,
            "theme": theme_files(settings.folder),
        }
        masthead = Masthead(title, as_of, settings.author, None, simulated, notes={}, **look)
        with tempfile.TemporaryDirectory(prefix="pressrow-") as scratch:
            folder = Path(scratch)
            masthead.save(folder, brand, [])
            theme.save(self.chart, folder / "figures/crew.svg")
            prose = article.open_prose(
                settings.folder, self._under, self.facts(), {"crew": "figures/crew.svg"}
            )
            card = article.finished(title, prose.passage("_crew_card.md"), prose, folder)
            cards.draw_cards(card, masthead, folder, "")
            return (folder / "figures/crew.png").read_bytes()
