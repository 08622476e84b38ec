"""Make one report, or the column, in a draft. Each step is done again only if what it reads has changed."""

import json
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.page.text import listed
from pressrow.publishing import article as articles
from pressrow.publishing import manifest
from pressrow.publishing.article import Article
from pressrow.publishing.masthead import Masthead
from pressrow.publishing.notebooks import Notebook
from pressrow.publishing.running import OUTPUTS, Run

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

    @cached_property
    def known(self) -> dict[str, Any]:
        """The facts that all prose can use."""
        league = self.run.about["league"]
        return {
            "as_of": self.run.as_of,
            "level": self.run.settings.level,
            "settings": self.run.settings.model_dump(exclude={"sources", "data", "reports"}),
            "league": {"name": league.get("name"), "simulated": self.masthead.simulated, "listed": "teams" in league},
        }

    @cached_property
    def _theme(self) -> list[str]:
        return self.masthead.theme_digests()

    @cached_property
    def _damaged(self) -> set[str]:
        """The reports of the last draft, and "" for its column, in which something was edited or lost."""
        try:
            reports = manifest.report_names(manifest.read(self.last))
            changed = [name for name, change in manifest.changes(self.last).items() if change != "added"]
        except PressrowError:
            return set()
        return {name.partition("/")[0] if name.partition("/")[0] in reports else "" for name in changed}

    def last_state(self, report: str) -> State:
        path = self.last / report / STATE
        return json.loads(path.read_bytes()) if path.exists() and report not in self._damaged else {}

    def make_report(self, notebook: Notebook) -> None:
        name = notebook.name
        folder = self.folder / name
        old = self.last_state(name)
        state: State = {"run": self.run.lay_out(notebook, folder)}
        if state["run"] == old.get("run"):
            shutil.rmtree(folder)
            self._reuse(name, old["run_files"])
        else:
            self.say(f"{notebook.title}: fitting and drawing")
            self.run.execute(notebook, folder)
        state["run_files"] = _names(folder)

        cells = [(cell.is_code, cell.source) for cell in notebook.cells]
        state["article"] = files.digest(state["run"], notebook.title, cells, self.known)
        if state["article"] == old.get("article") and self._last_article_is_current(name):
            self._reuse(name, old["article_files"])
        else:
            outputs = json.loads((folder / OUTPUTS).read_bytes())
            articles.of_report(notebook, outputs, folder, self.known, self.run.settings.folder).save(folder)
        state["article_files"] = sorted({*_names(folder)} - {*state["run_files"]})
        self._present(name, state, old, self.formats)

    def keep_report(self, name: str) -> None:
        """One that was not asked for keeps its results, words and formats, under today's note, byline and look."""
        old = self.last_state(name)
        self._reuse(name, old["run_files"] + old["article_files"])
        self._present(name, dict(old), old, old["formats"])

    def make_column(self, reports: Sequence[str]) -> None:
        found = [self._summary(name) for name in reports]
        results = [json.loads((self.folder / name / STATE).read_bytes())["run"] for name in reports]
        old = self.last_state("")
        state: State = {"article": files.digest(found, results, self.known, self.masthead.site_title)}
        if state["article"] == old.get("article") and self._last_article_is_current(""):
            self._reuse("", old["article_files"])
        else:
            writers = self.run.settings.folder
            articles.of_column(self.masthead.site_title, self.folder, found, self.known, writers).save(self.folder)
        state["article_files"] = [articles.FILE, *Article.open(self.folder).pictures.values()]
        self._present("", state, old, ["html"])

    def _summary(self, name: str) -> dict[str, Any]:
        about = manifest.read(self.folder / name)
        page = "index.html" if "index.html" in about["files"] else "report.pdf"
        return {key: about[key] for key in ("title", "headline", "summary", "credits")} | {
            "name": name,
            "link": f"{name}/{page}",
            "pdf": f"{name}/report.pdf" if "report.pdf" in about["files"] else None,
        }

    def _last_article_is_current(self, report: str) -> bool:
        return Article.open(self.last / report).is_current(self.run.settings.folder)

    def _present(self, report: str, state: State, old: State, formats: Sequence[str]) -> None:
        folder = self.folder / report
        article = Article.open(folder)
        heading = self.masthead.heading(article, report)
        made_from = [state["article"], files.file_digest(folder / articles.FILE), heading, self._theme]
        state["formats"] = formats
        state["pages"] = files.digest(made_from, formats)
        if state["pages"] == old.get("pages"):
            self._reuse(report, old["page_files"])
            state["page_files"] = old["page_files"]
            self.say(f"{article.title}: unchanged")
        else:
            from pressrow.publishing.presenting import present

            self.say(f"{article.title}: rendering {listed(kind.upper() for kind in formats)}")
            before = _names(folder)
            present(article, self.masthead, self.folder, report, formats)
            state["page_files"] = sorted({*_names(folder)} - {*before})
        files.write(folder / STATE, json.dumps(state, sort_keys=True))
        about = article.findings | {key: heading[key] for key in ("title", "headline", "summary", "simulated")}
        about |= {"as_of": self.masthead.as_of, "seed": self.run.settings.seed, "versions": manifest.versions()}
        manifest.seal(
            folder,
            about | ({"report": report} if report else {"url": self.masthead.url, "league": self.known["league"]}),
        )

    def _reuse(self, report: str, names: Sequence[str]) -> None:
        for name in names:
            files.copy(self.last / report / name, self.folder / report / name)


def _names(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
