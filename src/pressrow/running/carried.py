"""Which of the writer's own params, programs and files travel with a report: those that its code names."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pressrow import files
from pressrow.running.notebooks import SUFFIXES, Notebook

QUOTED = re.compile(r"""(?=["']([^"'\n]+)["'])""")
# whose functions fit every model
LIBRARY = re.compile(r"\bimport pressrow\b|\bfrom pressrow import\b")
# A report's folder has its own uses for these.
TAKEN = re.compile(
    r"(inputs|tables|figures|draws|source|stan|assets|versions)/|(index|report|email|manifest)\."
)


@dataclass(frozen=True)
class Mentions:
    notebook: Notebook

    @cached_property
    def code(self) -> str:
        return "\n".join([*self.notebook.code, *map(files.read_text, self.notebook.modules)])

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.code))

    @cached_property
    def quoted(self) -> set[str]:
        return set(QUOTED.findall(self.code))

    @property
    def forecasts(self) -> bool:
        """Whether it may use the model of teams, and so the writer's adjustments and absences."""
        return bool(
            LIBRARY.search(self.code) or re.search(r"(pressrow|settings)\.teams\b", self.code)
        )

    def program(self, name: str) -> bool:
        """Whether it may run this Stan program. The library's models run the bundled ones without naming them."""
        runs_models = self.forecasts or "pressrow.referees" in self.code
        bundled = (files.BUNDLED / "stan" / f"{name}.stan").exists()
        return name in (*self.notebook.about.stan, *self.quoted) or (bundled and runs_models)

    def part_of(self, tree: dict[str, Any]) -> dict[str, Any]:
        """The keys that it names. Of a group that it uses and whose keys it does not name, all."""
        named = {key: part for key, part in tree.items() if str(key) in self.quoted}
        return {
            key: self.part_of(part) if isinstance(part, dict) else part
            for key, part in named.items()
        } or tree

    def files_beside(self) -> dict[str, Path]:
        """Those that it names, or whose folder it names, by their path from the notebook."""
        named = {text.removeprefix("./").removesuffix("/") for text in self.quoted}
        return {
            name: path
            for name, path in self.notebook.beside.items()
            if (name in named or (name.rpartition("/")[0] in named and self._is_plain_folder(name)))
            and not TAKEN.match(name)
            and not name.endswith((*SUFFIXES, ".py"))
        }

    def _is_plain_folder(self, name: str) -> bool:
        """ "teams" in a notebook's code is a word, and not the folder of that report."""
        return not (files.BUNDLED / "reports" / name.rpartition("/")[0]).is_dir()
