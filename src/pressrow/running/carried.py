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
THROUGH_CUSTOM = re.compile(
    r"\.custom\.(items|keys|values)\(|(\*\*|\bfor \w+ in )[\w.]+\.custom\b(?![.\[])"
)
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
        """Whether it may use the model of teams, and so the writer's adjustments, absences and moves."""
        return bool(
            LIBRARY.search(self.code) or re.search(r"(pressrow|settings)\.teams\b", self.code)
        )

    def program(self, path: Path) -> bool:
        """Whether it may run this Stan program. The library's models run theirs unnamed, the writer's copies too."""
        if path.stem in (*self.notebook.about.stan, *self.quoted):
            return True
        bundled = files.BUNDLED / "stan" / path.name
        is_changed = bundled.exists() and bundled.read_bytes() != path.read_bytes()
        return is_changed and (self.forecasts or "pressrow.referees" in self.code)

    def custom(self, tree: dict[str, Any]) -> dict[str, Any]:
        """The keys that it names, or all if it goes through them."""
        return tree if THROUGH_CUSTOM.search(self.code) else self._named(tree)

    def _named(self, tree: dict[str, Any]) -> dict[str, Any]:
        found = {key: part for key, part in tree.items() if str(key) in self.quoted}
        for key, group in found.items():
            if isinstance(group, dict):
                as_a_whole = re.search(
                    rf"""{re.escape(str(key))}["'][])](?!\[|\.get\()""", self.code
                )
                found[key] = self._named(group) or (group if as_a_whole else {})
        return found

    def files_beside(self) -> dict[str, Path]:
        """By their path from the notebook: those that it names, and those in a folder that it names as "lines/*"."""
        named = {text.removeprefix("./") for text in self.quoted}
        folders = {
            match[1] for text in named if (match := re.match(r"([^*{]+)/([^/]*[*{].*|$)", text))
        }
        return {
            name: path
            for name, path in self.notebook.beside.items()
            if (name in named or name.rpartition("/")[0] in folders)
            and not TAKEN.match(name)
            and not name.endswith((*SUFFIXES, ".py"))
        }
