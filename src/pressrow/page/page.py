"""What a notebook's code hands to its page: facts and figures for the prose, or finished pieces."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
from IPython import get_ipython
from IPython.display import display
lazy from plotnine import ggplot

from pressrow import files
from pressrow.errors import NamedTwiceError, PressrowError, suggestion
from pressrow.page import blocks, facts
from pressrow.page.blocks import SECTIONS
from pressrow.page.csv import write_csv
from pressrow.page.escaping import escape
from pressrow.page.findings import Findings
from pressrow.page.story import Story
from pressrow.page.table import Table
lazy from pressrow.page import theme


class Page:
    """Writes in `folder`. In Jupyter, where nothing is rendered afterwards, it shows each figure and table too."""

    def __init__(self, folder: Path, *, interactive: bool = False) -> None:
        self.folder = folder
        self.interactive = interactive
        self._stories = 0
        # the cell that gave each name, and a key for its value
        self._named: dict[tuple[str, str], tuple[int, str]] = {}
        self._sections = json.loads(os.environ.get(SECTIONS, "[]"))

    def _claim(self, what: str, name: str, value: str) -> None:
        """Prose is filled after every cell has run, so a second cell's value would stand in for the first's.

        Within one section, a fact may be None until a later cell has it.
        """
        cell = getattr(get_ipython(), "execution_count", 0)
        first, held = self._named.get((what, name), (cell, value))
        self._named[what, name] = cell, value
        if self._sections and cell != first and value != held:
            awaited = held == facts.dumps(None) and self._sections[first] == self._sections[cell]
            if not awaited:
                raise NamedTwiceError(f'the {what} "{name}" is already named')

    def facts(self, **named: Any) -> None:
        """Name results for the prose."""
        named = facts.plain(named)
        for name, fact in named.items():
            self._claim("fact", name, facts.dumps(fact))
        facts.append(self.folder / facts.FILE, "facts", named)

    def figure(self, name: str, plot: ggplot) -> None:
        """Save figures/<name>.svg, for the prose to show with `chart`."""
        file = self.folder / "figures" / f"{blocks.file_name(name)}.svg"
        undrawn = theme.save(plot, file)
        self._claim("figure", name, files.file_digest(file))
        if undrawn:
            path = self.folder / facts.UNDRAWN
            files.write(path, undrawn + (files.read_text(path) if path.exists() else ""))
        if self.interactive:
            display(plot)

    def csv(self, name: str, data: pd.DataFrame) -> None:
        """Save tables/<name>.csv, to ten digits."""
        file = self.folder / "tables" / f"{blocks.file_name(name)}.csv"
        write_csv(data, file)
        self._claim("table", name, files.file_digest(file))
        if self.interactive:
            display(data)

    def stories(self, found: Iterable[Story | dict[str, Any]]) -> None:
        """Offer stories to the column. Each has a `kind` and a `size`."""
        for story in (facts.plain(one.flat() if isinstance(one, Story) else one) for one in found):
            if not isinstance(story, dict) or not story.get("kind") or "size" not in story:
                raise PressrowError(
                    f"{str(story)[:80]} is not a story.\nGive it a kind and a size."
                )
            self._stories += 1
            facts.append(self.folder / facts.FILE, "stories", {str(self._stories): story})

    def record(self, **findings: Any) -> None:
        """Set keys of the manifest."""
        for name in findings.keys() - Findings.model_fields.keys():
            raise PressrowError(
                f'a manifest has no "{name}".\n{suggestion(name, Findings.model_fields)}'
            )
        facts.append(self.folder / facts.FILE, "findings", findings)

    def markdown(self, source: str) -> None:
        """The one way onto the page that does not escape."""
        display({"text/markdown": source}, raw=True)

    def headline(self, headline: str, summary: str) -> None:
        self.record(headline=headline, summary=summary)
        if self.interactive:
            self.markdown(f"# {escape(headline)}\n\n{escape(summary)}")

    def heading(self, text: str, depth: int = 2) -> None:
        self.markdown(f"{'#' * depth} {escape(text)}")

    def say(self, *paragraphs: str) -> None:
        if any(paragraphs):
            self.markdown(
                "\n\n".join(escape(paragraph.strip()) for paragraph in paragraphs if paragraph)
            )

    def notice(self, *paragraphs: str) -> None:
        if any(paragraphs):
            _show(blocks.edge("notice", "open"))
            self.say(*paragraphs)
            _show(blocks.edge("notice", "close"))

    def chart(self, name: str, plot: ggplot) -> None:
        """Show a chart here. Its title, subtitle and caption become its title, note and alt text."""
        self.figure(name, plot)
        words = [
            " ".join(plot.labels.get(label, "").split())
            for label in ("title", "subtitle", "caption")
        ]
        _show(blocks.chart(name, f"figures/{name}.svg", *words))

    def table(self, name: str, table: Table) -> None:
        self.csv(name, table.data)
        _show(blocks.table(name, table.shown, table.title, table.note))


def _show(block: blocks.Block) -> None:
    display({blocks.MIME: block, "text/plain": block.get("title", "")}, raw=True)
