"""Build a draft edition or a feature, and put it in place whole."""

import tempfile
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import as_completed
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from pressrow import children, files, tools
from pressrow.editing.notes import read_note
from pressrow.editions import copies, manifest
from pressrow.editions.draft import Draft
from pressrow.editions.remarks import before_sending
from pressrow.errors import PressrowError, suggestion
from pressrow.ingest.finding import data_paths
from pressrow.page.brand import read_brand
from pressrow.page.brand_colors import team_colors
from pressrow.page.text import listed, localized
from pressrow.rendering import dialect
from pressrow.rendering.masthead import Masthead, edition_name, read_words, theme_files
from pressrow.running import inputs
from pressrow.running.notebooks import Notebook, find_feature, find_notebooks
from pressrow.running.warm_kernels import Kernels
from pressrow.running.workspace import Run, dated_lists
from pressrow.settings import Settings, load_settings
from pressrow.settings.roles import read_roles

FORMATS = ("html", "pdf")
Say = Callable[[str], None]


def build(
    reports: Sequence[str] = (),
    *,
    data: Sequence[str | Path] = (),
    as_of: date | None = None,
    out: str | Path | None = None,
    formats: Sequence[str] = FORMATS,
    settings: Settings | None = None,
    say: Say = lambda message: None,
) -> Path:
    """Build `reports`, or each that the data can serve, and return the edition's folder, by default in build/."""
    settings = settings or load_settings()
    notebooks = find_notebooks(settings.folder)
    named = list(dict.fromkeys(reports or settings.reports))
    _require_known("report", named, notebooks)
    return _build(notebooks, named, data, as_of, out, formats, settings, say)


def build_feature(
    name: str,
    *,
    data: Sequence[str | Path] = (),
    as_of: date | None = None,
    out: str | Path | None = None,
    formats: Sequence[str] = FORMATS,
    settings: Settings | None = None,
    say: Say = lambda message: None,
) -> Path:
    """Build features/<name>, as of its own date unless another is given, and return its folder."""
    settings = settings or load_settings()
    notebook = find_feature(settings.folder, name)
    if not (as_of := as_of or notebook.front.date):
        raise PressrowError(
            f'the feature "{name}" has no date.\nGive one in its front matter, as "date: 2025-01-13".'
        )
    name = notebook.name
    return _build(
        {name: notebook}, [name], data, as_of, out, {"html", *formats}, settings, say, feature=name
    )


def _require_known(kind: str, words: Iterable[str], known: Collection[str]) -> None:
    if unknown := [word for word in words if word not in known]:
        raise PressrowError(f'there is no {kind} "{unknown[0]}".\n{suggestion(unknown[0], known)}')


def _build(
    notebooks: dict[str, Notebook],
    named: list[str],
    data: Sequence[str | Path],
    as_of: date | None,
    out: str | Path | None,
    formats: Collection[str],
    settings: Settings,
    say: Say,
    feature: str | None = None,
) -> Path:
    _require_known("format", formats, FORMATS)
    out = Path(out).absolute() if out else settings.folder / "build"
    paths = data_paths(data, settings)
    if any(out.resolve().is_relative_to(path.resolve()) for path in paths):
        raise PressrowError(
            f"{out} is inside the data, where the next run would read it.\nChoose another --out."
        )
    for notebook in (notebooks[name] for name in named or notebooks):
        dialect.check(notebook, is_feature=bool(feature))
    if not paths:
        say(
            "No data given, so this is a simulated league. For real data, run `make data` or `pressrow data`."
        )

    with (
        tempfile.TemporaryDirectory(prefix="pressrow-") as scratch,
        Kernels() as kernels,
        localized(settings.locale),
    ):
        about = inputs.prepare(
            paths, as_of, settings, Path(scratch), before_reading=kernels.warm_up
        )
        needed = {kind for name in named for kind in notebooks[name].about.needs}
        if needed and needed <= set(about["undated"]):
            about = inputs.prepare(paths, as_of, settings, Path(scratch), undated=True)
        chosen = _servable(notebooks, named, about, say)
        tools.quarto()  # before any font is looked for, since one comes with it
        longest = max(chosen, key=partial(_effort, about["kinds"])).name
        run = Run(settings, Path(scratch), about, read_brand(settings.folder), kernels, longest)
        _mention_what_is_unused(run, say)
        target = out / edition_name(run.as_of, feature)
        with files.locked(out):
            earlier = _earlier_reports(target)
            others = [
                notebooks[name]
                for name in earlier
                if named and name in notebooks and name not in named
            ]
            with files.staged(target) as staging:
                masthead = _masthead(
                    run, feature, [notebook.name for notebook in chosen + others], staging
                )
                draft = Draft(run, masthead, sorted(set(formats)), target, staging, say)
                if feature:
                    draft.present_report(*draft.write_report(chosen[0]))
                else:
                    _make(draft, chosen, others)
                for copy in (
                    manifest.spare(target, staging, out)
                    if (target / manifest.NAME).exists()
                    else ()
                ):
                    say(f"A file in the last draft had been edited. Your version is now {copy}")
    if remarks := list(before_sending(target, paths, settings)):
        say("\n- ".join(["Before sending:", *remarks]))
    return target


def _effort(kinds: Collection[str], notebook: Notebook) -> tuple[bool, int]:
    """Box scores take longer than Stan programs do."""
    return "box_scores" in notebook.about.uses and "box_scores" in kinds, len(notebook.about.stan)


def _make(draft: Draft, chosen: list[Notebook], others: list[Notebook]) -> None:
    """`others` are the last draft's reports that were not asked for. One that cannot be kept is made again."""
    kept = [notebook.name for notebook in others if draft.last_state(notebook.name)]
    made = chosen + [notebook for notebook in others if notebook.name not in kept]
    with children.pool(3) as pool:
        writing = [pool.submit(draft.write_report, notebook) for notebook in made]
        writing += [pool.submit(draft.keep_report, name) for name in kept]
        states = {}
        presenting = []
        for task in as_completed(writing):
            name, states[name] = task.result()
            presenting.append(pool.submit(draft.present_report, name, states[name]))
        column = draft.present_column(
            {name: states[name] for name in read_roles(draft.run.settings.folder).in_order(states)}
        )
        for done in as_completed(presenting):
            done.result()
    draft.seal("", column)


def _masthead(run: Run, feature: str | None, reports: list[str], staging: Path) -> Masthead:
    settings = run.settings
    league = run.about["league"]
    name = edition_name(run.as_of, feature)
    words = read_words(settings.folder)
    notes = {report: read_note(settings.folder, name, report) for report in ["", *sorted(reports)]}
    masthead = Masthead(
        site_title=settings.site.title
        or words["site_title"].replace("{league}", league.get("name", "league")),
        as_of=run.as_of,
        author=settings.author,
        url=settings.site.url,
        simulated=league.get("simulated", False),
        look=run.brand.look,
        words=words,
        feature=feature,
        team_colors=team_colors(league),
        locale=settings.locale,
        theme=theme_files(settings.folder),
        notes={
            key: {"text": note.text, "title": note.title, "summary": note.summary}
            for key, note in notes.items()
        },
    )
    masthead.save(staging, run.brand, list(notes.values()))
    return masthead


def _servable(
    notebooks: dict[str, Notebook], named: list[str], about: dict[str, Any], say: Say
) -> list[Notebook]:
    chosen = []
    for name in named or notebooks:
        lacking = " or ".join(
            kind for kind in notebooks[name].about.needs if kind not in about["kinds"]
        )
        if lacking and named:
            raise PressrowError(
                f"the {name} report cannot be built: the data hold no {lacking}.\n`pressrow check` says what was read."
            )
        if lacking in about["undated"]:
            say(
                f"Skipped the {name} report: the {lacking} have no dates. Name the report to build it alone."
            )
        elif lacking:
            say(f"Skipped the {name} report: the data hold no {lacking}.")
        else:
            chosen.append(notebooks[name])
    return chosen


def _mention_what_is_unused(run: Run, say: Say) -> None:
    for line in [*run.about["passed_over"], *run.brand.remarks]:
        say(line)
    if behind := copies.behind(run.settings.folder):
        say(
            f"Your changed copies of {listed(behind[:3])} lack this release’s changes. `pressrow upgrade` merges them."
        )
    for name, entries in dated_lists(run.settings).items():
        for entry in entries:
            if not entry.known_by(run.as_of):
                say(
                    f"Not used: the entry from {entry.start} in teams.{name}. If it was known earlier, add `known`."
                )


def _earlier_reports(target: Path) -> list[str]:
    """Those of the draft that will be replaced. Nothing but a draft may be in its place."""
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return []
    if not (target / manifest.NAME).is_file():
        raise PressrowError(
            f"{target} is not a draft, and building would replace it.\nMove it, or choose another --out."
        )
    about = manifest.read(target)
    if "published" in about:
        raise PressrowError(
            f"{target} is a published edition.\nBuild somewhere else, then use `pressrow publish --correction`."
        )
    return manifest.report_names(about)
