"""Get a report's results: from its notebook or, if nothing that the notebook reads has changed, from the last draft."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import yaml

from pressrow import files, overlay
from pressrow.inference.compiling import compile_together
from pressrow.page.brand import Brand
from pressrow.running import inputs, kernel, outside, software
from pressrow.running.carried import Mentions
from pressrow.running.notebooks import Notebook
from pressrow.running.warm_kernels import Kernels
from pressrow.settings import NOT_FOR_NOTEBOOKS, Settings
from pressrow.stored.renames import renamed

PARAMS = "inputs/params.yml"
OUTPUTS = "source/outputs.json"
# How the writer's files were read is over by now, and these may name their folders.
READING: dict[str, Any] = {
    "data": [],
    "reports": [],
    "columns": {},
    "date_order": None,
    "referee_aliases": {},
}
# Given only to a notebook that names them, so that a new byline runs nothing.
ON_REQUEST: dict[str, Any] = {"author": None, "site": {"title": None, "url": None}, "custom": {}}


@dataclass(frozen=True)
class Run:
    """What the notebooks of one edition share."""

    settings: Settings
    tables: Path
    about: dict[str, Any]  # from `inputs.prepare`
    brand: Brand
    kernels: Kernels
    longest: str  # the report that the edition waits for, which gets the processor first

    @property
    def as_of(self) -> date | None:
        return date.fromisoformat(self.about["as_of"]) if self.about["as_of"] else None

    def lay_out(self, notebook: Notebook, folder: Path) -> str:
        """Put all that the notebook may read in `folder`, and return a key for its results."""
        mentions = Mentions(notebook)
        inputs.copy(self.tables, notebook.about.needs + notebook.about.uses, folder / "inputs")
        files.write(folder / PARAMS, _as_yaml(self._params(mentions)))
        for name, path in overlay.by_name(self.settings.folder, "stan", "*.stan").items():
            files.copy(path, folder / "stan" / name)
        for path in notebook.modules:
            files.write(folder / path.name, renamed(files.read_text(path)))
        for name, path in mentions.files_beside().items():
            files.copy(path, folder / name)
        look = self.brand.look
        drawn_with = [
            look["colors"],
            look["dark_colors"],
            look["fonts"],
            list(map(files.file_digest, self.brand.font_files)),
        ]
        steps = [
            (cell.code, cell.options.hides_output, cell.options.tags, cell.tags)
            for cell in notebook.steps
        ]
        return files.digest(files.folder_digests(folder), steps, drawn_with, software.versions())

    def execute(self, notebook: Notebook, folder: Path) -> dict[str, str | None]:
        """Run the notebook, and take out of `folder` what it does not name. Returns the files that it read outside."""
        self.kernels.warm_up()
        compile_together(notebook.about.stan, self.settings.folder)
        patient = notebook.name != self.longest
        outputs = kernel.execute(notebook, folder, self.kernels, brand=self.brand, patient=patient)
        files.write_json(folder / OUTPUTS, outputs)
        mentions = Mentions(notebook)
        params = self._params(mentions)
        files.write(
            folder / PARAMS, _as_yaml(params | {"custom": mentions.custom(params["custom"])})
        )
        for path in sorted((folder / "stan").iterdir()):
            if not mentions.program(path):
                path.unlink()
        if not any((folder / "stan").iterdir()):
            (folder / "stan").rmdir()
        return outside.stamps(outside.recorded(folder, mentions.quoted))

    def _params(self, mentions: Mentions) -> dict[str, Any]:
        """The params as they stood on the edition's date. Download addresses, which may hold keys, stay behind."""
        withheld = {name: blank for name, blank in ON_REQUEST.items() if name not in mentions.words}
        tree = self.settings.model_dump(mode="json", exclude=NOT_FOR_NOTEBOOKS) | READING | withheld
        tree["teams"]["outside_forecasts"] = tree["teams"]["outside_forecasts"] and "outside.csv"
        for name, entries in dated_lists(self.settings).items():
            known = [
                entry.model_dump(mode="json") for entry in entries if entry.known_by(self.as_of)
            ]
            # The model still needs an earlier season's entries, but no page gives their reasons.
            for entry in known:
                last, since = (
                    ("end", "season_start") if "end" in entry else ("date", "summer_start")
                )
                if entry[last] < (self.about.get(since) or ""):
                    entry["reason"] = "-"
            tree["teams"][name] = known if mentions.forecasts else []
        return tree


def dated_lists(settings: Settings) -> dict[str, list[Any]]:
    """The writer's adjustments, and lists like them, whose entries count only from the day that they were known."""
    return {name: entries for name, entries in settings.teams if isinstance(entries, list)}


def _as_yaml(tree: dict[str, Any]) -> str:
    return yaml.dump(tree, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
