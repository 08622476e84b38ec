"""Build a draft edition. Only what has changed is run or rendered again, and the draft is replaced whole."""

import json
import shutil
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import yaml

from pressrow import files, tools
from pressrow.errors import PressrowError, suggestion
from pressrow.inference.compiling import compile_together
from pressrow.ingest.finding import data_paths
from pressrow.page.markup import render_template, theme_files, writers_markdown
from pressrow.page.text import listed, long_date
from pressrow.publishing import executing, inputs, manifest, rendering
from pressrow.publishing.notebooks import Notebook, find_notebooks
from pressrow.publishing.rendering import SIMULATED, Masthead
from pressrow.settings import Settings, load_settings

FORMATS = ("html", "pdf")
RENDERED = ("index.html", "report.pdf", "report.md", "notebook.ipynb", manifest.NAME, "note.md")
MAX_NOTE_BYTES = 200_000


@dataclass(frozen=True)
class Job:
    """What the reports of one edition share."""

    settings: Settings
    tables: Path
    about: dict[str, Any]
    formats: Sequence[str]
    draft: Path  # where the edition will stand, and perhaps already does
    say: Callable[[str], None]

    @property
    def as_of(self) -> date | None:
        return date.fromisoformat(self.about["as_of"]) if self.about["as_of"] else None

    @property
    def simulated(self) -> bool:
        return self.about["league"].get("simulated", False)


def build(
    reports: Sequence[str] = (),
    *,
    data: Sequence[str | Path] = (),
    as_of: date | None = None,
    out: str | Path = "build",
    formats: Sequence[str] = FORMATS,
    settings: Settings | None = None,
    say: Callable[[str], None] = lambda message: None,
) -> Path:
    """Build `reports`, or each that the data can serve, and return the edition's folder."""
    settings, notebooks = settings or load_settings(), find_notebooks()
    named = list(dict.fromkeys(reports or settings.reports))
    for kind, words, known in (("report", named, notebooks), ("format", formats, FORMATS)):
        if unknown := [word for word in words if word not in known]:
            raise PressrowError(f'there is no {kind} "{unknown[0]}".\n{suggestion(unknown[0], known)}')
    paths, out = data_paths(data, settings), Path(out)
    if any(out.resolve().is_relative_to(path.resolve()) for path in paths):
        raise PressrowError(f"{out} is inside the data, where the next run would read it.\nChoose another --out.")
    if not paths:
        say("No data given, so this is a simulated league. For real data, run `make data` or `pressrow data`.")

    with tempfile.TemporaryDirectory(prefix="pressrow-") as scratch:
        about = inputs.prepare(paths, as_of, settings, Path(scratch))
        needed = {kind for name in named for kind in notebooks[name].about.needs}
        if needed and needed <= set(about["undated"]):
            about = inputs.prepare(paths, as_of, settings, Path(scratch), undated=True)
        job = Job(settings, Path(scratch), about, sorted(set(formats)), out / (about["as_of"] or "undated"), say)
        chosen = _servable(notebooks, named, job)
        _mention_what_is_unused(job)
        with files.locked(out):
            _require_ours(job.draft)
            with files.staged(job.draft) as staging, ThreadPoolExecutor(2) as pool:
                tools.quarto()  # before any chart is drawn, since the font comes with it
                compile_together([program for notebook in chosen for program in notebook.about.stan], settings.folder)
                list(pool.map(lambda notebook: _report(notebook, job, staging / notebook.name), chosen))
                _keep_other_reports(job, staging, [name for name in notebooks if named and name not in named])
                _front_page(job, staging)
    return job.draft


def _servable(notebooks: dict[str, Notebook], named: list[str], job: Job) -> list[Notebook]:
    chosen = []
    for name in named or notebooks:
        lacking = " or ".join(kind for kind in notebooks[name].about.needs if kind not in job.about["kinds"])
        if lacking and named:
            raise PressrowError(
                f"the {name} report cannot be built: the data hold no {lacking}.\n`pressrow check` says what was read."
            )
        if lacking in job.about["undated"]:
            job.say(f"Skipped the {name} report: the {lacking} have no dates. Name the report to build it alone.")
        elif lacking:
            job.say(f"Skipped the {name} report: the data hold no {lacking}.")
        else:
            chosen.append(notebooks[name])
    return chosen


def _mention_what_is_unused(job: Job) -> None:
    for line in job.about["passed_over"]:
        job.say(line)
    for one in job.settings.teams.adjustments:
        if not one.known_by(job.as_of):
            job.say(
                f"Not used: the adjustment to {one.team} from {one.start}. If it was known earlier, give it a `known`"
                " date."
            )


def _require_ours(draft: Path) -> None:
    """A draft is replaced whole, so nothing else may be in its place."""
    if not draft.exists() or (draft.is_dir() and not any(draft.iterdir())):
        return
    if not (draft / manifest.NAME).is_file():
        raise PressrowError(
            f"{draft} is not a draft, and building would replace it.\nMove it, or choose another --out."
        )
    if "published" in manifest.read(draft):
        raise PressrowError(
            f"{draft} is a published edition.\nBuild somewhere else, then use `pressrow publish --correction`."
        )


def _note(job: Job, report: str = "") -> str:
    """The writer's own Markdown: notes/<date>-<report>.md, or else notes/<date>.md."""
    for path in (Path("notes", f"{job.draft.name}-{report}.md"), Path("notes", f"{job.draft.name}.md")):
        if path.is_file():
            if path.stat().st_size > MAX_NOTE_BYTES:
                raise PressrowError(f"{path}: over the limit of {MAX_NOTE_BYTES:,} bytes.\nShorten it.")
            try:
                return path.read_text(encoding="utf-8-sig")
            except UnicodeDecodeError:
                raise PressrowError(f"{path}: not UTF-8 text.\nSave it as UTF-8.") from None
    return ""


def _params(job: Job) -> str:
    """The resolved params, less local paths, download addresses (which may hold keys) and later adjustments."""
    tree: dict[str, Any] = job.settings.model_dump(mode="json", exclude={"sources"}) | {"data": [], "reports": []}
    teams = tree["teams"]
    teams["outside_forecasts"] = teams["outside_forecasts"] and "outside.csv"
    teams["adjustments"] = [
        one.model_dump(mode="json") for one in job.settings.teams.adjustments if one.known_by(job.as_of)
    ]
    return yaml.dump(tree, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)


def _report(notebook: Notebook, job: Job, folder: Path) -> None:
    inputs.copy(job.tables, notebook.about.needs, folder / "inputs")
    files.write(folder / "inputs" / "params.yml", _params(job))
    for name, path in files.project_files(job.settings.folder, "stan", "*.stan").items():
        files.write(folder / "stan" / name, path.read_bytes())
    masthead = Masthead(notebook.title, job.as_of, job.settings.author, _note(job, notebook.name), job.simulated)
    run_key = files.digest(files.folder_digests(folder), notebook.code, manifest.versions())
    page_key = files.digest(
        run_key, notebook.cells, masthead, job.formats, list(map(files.file_digest, theme_files().values()))
    )

    before = job.draft / notebook.name
    old = manifest.intact(before) or {}
    if old.get("page_key") == page_key:
        shutil.rmtree(folder)
        shutil.copytree(before, folder)
        job.say(f"{notebook.title}: unchanged")
        return
    if old.get("run_key") == run_key:
        shutil.copytree(before, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(*RENDERED))
        outputs, facts = (executing.saved_outputs(before / "notebook.ipynb"), {key: old[key] for key in old["facts"]})
    else:
        job.say(f"{notebook.title}: fitting and drawing")
        outputs, noted = executing.execute(notebook, folder), folder / "facts.json"
        facts = json.loads(noted.read_bytes()) if noted.exists() else {}
        noted.unlink(missing_ok=True)

    job.say(f"{notebook.title}: rendering {listed(kind.upper() for kind in job.formats)}")
    files.write(folder / "notebook.ipynb", notebook.as_json(executing.with_outputs(notebook, outputs, whole=True)))
    if masthead.note:
        files.write(folder / "inputs" / "note.md", masthead.note)
    source = rendering.article(executing.with_outputs(notebook, outputs, whole=False), masthead, folder)
    rendering.render(source, masthead, folder, job.formats)
    about = {
        "report": notebook.name,
        "title": notebook.title,
        "as_of": job.as_of,
        "simulated": job.simulated,
        "seed": job.settings.seed,
    }
    keys = {"facts": list(facts), "run_key": run_key, "page_key": page_key, "versions": manifest.versions()}
    manifest.seal(folder, facts | about | keys)


def _keep_other_reports(job: Job, staging: Path, names: list[str]) -> None:
    """Building one report by name leaves the draft's others as they are."""
    for name in names:
        if (job.draft / name / manifest.NAME).exists():
            shutil.copytree(job.draft / name, staging / name)


def _front_page(job: Job, staging: Path) -> None:
    settings, league = job.settings, job.about["league"].get("name")
    reports = manifest.reports_in(staging)
    simulated = any(report["simulated"] for report in reports)
    title = settings.site.title or f"The week in the {league or 'league'}"
    page = render_template(
        "front.html",
        title=title,
        date=long_date(job.as_of) if job.as_of else "",
        author=settings.author,
        note=writers_markdown(_note(job)),
        reports=reports,
        simulated=simulated and SIMULATED,
    )
    files.write(staging / "index.html", page)
    manifest.seal(staging, {"as_of": job.as_of, "simulated": simulated, "title": title, "url": settings.site.url})
