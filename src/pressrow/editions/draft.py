"""Make one report, or the column, in a draft. Each step is done again only if what it reads has changed."""

import json
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from pressrow import children, files
from pressrow.editing.week_file import WeekFile
from pressrow.editions import manifest
from pressrow.errors import PressrowError
from pressrow.page import facts
from pressrow.page.text import listed
from pressrow.rendering import article as articles
from pressrow.rendering import dialect
from pressrow.rendering.article import Article
from pressrow.rendering.column import of_column
from pressrow.rendering.masthead import SAVED, SENT, Masthead
from pressrow.rendering.quarto import TypesettingError
from pressrow.running import outside, software
from pressrow.running.carried import Mentions
from pressrow.running.notebooks import Notebook
from pressrow.running.workspace import OUTPUTS, Run, dated_lists
lazy from pressrow.rendering.formats import present

STATE = "source/state.json"
State = dict[str, Any]  # for each step, its key; and the files that the first two leave


@dataclass(frozen=True)
class Draft:
    run: Run
    masthead: Masthead
    formats: Sequence[str]
    last: Path  # where the draft will stand, and perhaps already does
    folder: Path  # where it is being made
    say: Callable[[str], None]
    _written: dict[str, Notebook] = field(default_factory=dict)  # by place

    @cached_property
    def known(self) -> dict[str, Any]:
        """The facts that all prose can use."""
        league = self.run.about["league"]
        settings = self.run.settings.model_dump(exclude={"sources", "data", "reports"})
        for name, entries in dated_lists(self.run.settings).items():
            settings["teams"][name] = [
                entry.model_dump() for entry in entries if entry.known_by(self.run.as_of)
            ]
        return {
            "as_of": self.run.as_of,
            "level": self.run.settings.level,
            "settings": settings,
            "league": {
                "name": league.get("name"),
                "simulated": self.masthead.simulated,
                "listed": "teams" in league,
                "colors": self.masthead.team_colors,
            },
        }

    @cached_property
    def _theme(self) -> list[str]:
        return self.masthead.theme_digests()

    @cached_property
    def _damaged(self) -> set[str]:
        """The reports of the last draft, and "" for its column, in which something was edited or lost."""
        try:
            reports = manifest.report_names(manifest.read(self.last))
            changed = [
                name for name, change in manifest.changes(self.last).items() if change != "added"
            ]
        except PressrowError:
            return set()
        return {
            name.partition("/")[0] if name.partition("/")[0] in reports else "" for name in changed
        }

    def last_state(self, report: str) -> State:
        path = self.last / report / STATE
        state = (
            json.loads(path.read_bytes()) if path.exists() and report not in self._damaged else {}
        )
        return state if state.get("format") == manifest.FORMAT else {}

    def place_of(self, notebook: Notebook) -> str:
        """Its folder in the edition. A feature has the whole edition to itself."""
        return "" if self.masthead.feature else notebook.name

    def write_report(self, notebook: Notebook) -> tuple[str, State]:
        """Get its results, and fill its prose."""
        name = self.place_of(notebook)
        self._written[name] = notebook
        folder = self.folder / name
        old = self.last_state(name)
        with tempfile.TemporaryDirectory(dir=self.folder.parent) as scratch:
            workspace = Path(scratch, notebook.name)
            state: State = {"run": self.run.lay_out(notebook, workspace), "formats": self.formats}
            if state["run"] == old.get("run") and outside.stamps(old["outside"]) == old["outside"]:
                self._reuse(name, old["run_files"])
                state["outside"] = old["outside"]
            else:
                self.say(f"{notebook.title}: fitting and drawing")
                # papermill needs a thread with no event loop of its own
                with children.pool(1) as pool:
                    state["outside"] = pool.submit(self.run.execute, notebook, workspace).result()
                for path in (path for path in workspace.rglob("*") if path.is_file()):
                    files.share(path, folder / path.relative_to(workspace))
        state["run_files"] = self._names(name)
        state["carried"] = sorted(Mentions(notebook).files_beside())
        state["results"] = files.digest(state["run"], state["outside"])
        self._remark(notebook, folder, state)

        cells = [(cell.is_code, cell.source, cell.options) for cell in notebook.cells]
        templates = articles.template_files(self.run.settings.folder, notebook)
        has_variables = articles.VARIABLES in notebook.beside
        known = self.known | {
            "settings": self.known["settings"]
            | {"column": {"person": self.run.settings.column.person}}
        }
        state["article"] = files.digest(
            state["results"], notebook.title, notebook.front, cells, known, has_variables
        )
        if not self._reuse_article(name, state, templates):
            outputs = json.loads((folder / OUTPUTS).read_bytes())
            articles.of_report(notebook, outputs, folder, known, self.run.settings.folder).save(
                folder
            )
        state["article_files"] = sorted({*self._names(name)} - {*state["run_files"]})
        return name, state

    def _remark(self, notebook: Notebook, folder: Path, state: State) -> None:
        if (folder / facts.UNDRAWN).exists():
            letters = " ".join(sorted(set(files.read_text(folder / facts.UNDRAWN))))
            self.say(
                f"{notebook.title}: the charts’ font cannot draw {letters}, and shows boxes. Name a font that can in"
                " reports/_brand.yml."
            )
        for path in (path for path in state["outside"] if Path(path).is_file()):
            self.say(
                f"{notebook.title} reads {path}, which the edition does not carry. To rebuild it anywhere, put that"
                " file beside the notebook."
            )

    def keep_report(self, name: str) -> tuple[str, State]:
        """One that was not asked for keeps its results, words and formats, under today's note, byline and look."""
        old = self.last_state(name)
        self._reuse(name, old["run_files"] + old["article_files"])
        return name, old

    def present_report(self, name: str, state: State) -> None:
        try:
            self.seal(name, self._present(name, dict(state)))
        except TypesettingError as error:
            place = (
                dialect.place_of(str(error), self._written[name].cells)
                if name in self._written
                else None
            )
            raise PressrowError(f"{place}: {error}" if place else str(error)) from None

    def present_column(self, reports: Mapping[str, State]) -> State:
        found = [self._summary(name, state["formats"]) for name, state in reports.items()]
        results = [state["results"] for state in reports.values()]
        title = self.masthead.site_title
        articles_of = [files.file_digest(self.folder / name / articles.FILE) for name in reports]
        week = WeekFile(self.run.settings.folder, self.masthead.name).digest()
        state: State = {
            "article": files.digest(found, results, articles_of, self.known, title, week),
            "formats": ["html"],
        }
        # The week's file may show pictures from anywhere, so its column is always made again.
        if week or not self._reuse_article(
            "", state, articles.template_files(self.run.settings.folder, f"{articles.COLUMN}/")
        ):
            of_column(title, self.folder, found, self.known, self.run.settings.folder).save(
                self.folder
            )
        drawn = [f"figures/{path.name}" for path in sorted(self.folder.glob("figures/*"))]
        state["article_files"] = [articles.FILE, *drawn]
        return self._present("", state)

    def seal(self, report: str, state: State) -> None:
        folder = self.folder / report
        article = Article.open(folder)
        heading = self.masthead.heading(article, report)
        files.write(folder / STATE, json.dumps(state | {"format": manifest.FORMAT}, sort_keys=True))
        about = article.findings | {
            key: heading[key] for key in ("title", "headline", "summary", "simulated")
        }
        about |= {
            "as_of": self.masthead.as_of,
            "seed": self.run.settings.seed,
            "versions": software.versions(),
        }
        if article.notebook:
            about |= {"report": report or self.masthead.feature, "carried": state["carried"]}
        if not report:
            about |= {
                "url": self.masthead.url,
                "league": self.known["league"],
                "feature": self.masthead.feature,
            }
        manifest.seal(folder, about, self._carried_over(report))

    def _carried_over(self, report: str) -> dict[str, str]:
        """The hashes, already checked, of the files that this draft shares with the last."""
        old = self.last / report
        new = self.folder / report
        sealed = manifest.read(old)["files"] if self.last_state(report) else {}
        return {
            name: sealed[name]
            for name in sealed
            if (new / name).exists() and (new / name).samefile(old / name)
        }

    def _summary(self, name: str, formats: Sequence[str]) -> dict[str, Any]:
        heading = self.masthead.heading(Article.open(self.folder / name), name)
        pdf = f"{name}/report.pdf" if "pdf" in formats else None
        links = {
            "name": name,
            "link": f"{name}/index.html" if "html" in formats else pdf,
            "pdf": pdf,
        }
        return links | {key: heading[key] for key in ("title", "headline", "summary", "credits")}

    def _reuse_article(self, report: str, state: State, templates: Mapping[str, Path]) -> bool:
        old = self.last_state(report)
        same = state["article"] == old.get("article") and Article.open(
            self.last / report
        ).is_current(templates)
        if same:
            self._reuse(report, old["article_files"])
        return same

    def _present(self, report: str, state: State) -> State:
        folder = self.folder / report
        article = Article.open(folder)
        old = self.last_state(report)
        made_from = [
            state["article"],
            files.file_digest(folder / articles.FILE),
            self._theme,
            state["formats"],
        ]
        state["pages"] = files.digest(made_from, self.masthead.heading(article, report))
        if state["pages"] == old.get("pages"):
            self.say(f"{article.title}: unchanged")
            self._reuse(report, old["page_files"])
            return state | {"page_files": old["page_files"]}

        self.say(f"{article.title}: rendering {listed(kind.upper() for kind in state['formats'])}")
        before = self._names(report)
        present(article, self.masthead, self.folder, report, state["formats"])
        return state | {"page_files": sorted({*self._names(report)} - {*before})}

    def _reuse(self, report: str, names: Sequence[str]) -> None:
        for name in names:
            files.share(self.last / report / name, self.folder / report / name)

    def _names(self, report: str) -> list[str]:
        """A report's files, or the column's, which stand beside the reports."""
        folder = self.folder / report
        whole = report or self.masthead.feature
        found = (
            folder.rglob("*")
            if whole
            else chain(*map(folder.glob, ["*", "figures/*", f"{SENT}/*", "tables/**/*"]))
        )
        names = (path.relative_to(folder).as_posix() for path in found if path.is_file())
        return sorted(name for name in names if not name.startswith(SAVED))
