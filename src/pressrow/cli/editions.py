"""Subcommands that build, publish and check editions."""

import os
import sys
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pressrow.cli.options import AsOf, Data, Params, Set, app, parse_date, read_settings, say, shown
from pressrow.errors import PressrowError
lazy from pressrow import files, tools
lazy from pressrow.archive import publication, verification
lazy from pressrow.editions import copies, editing
lazy from pressrow.editions.edition import build, build_feature
lazy from pressrow.editions.preview import serve, start_from_drafts
lazy from pressrow.inference.compiling import compile_together
lazy from pressrow.running.notebooks import find_notebooks


@app.command()
def report(
    reports: Annotated[
        list[str] | None, Argument(help="referees, teams, or one of your own. Default: all.")
    ] = None,
    data: Data = None,
    as_of: AsOf = None,
    out: Annotated[
        Path | None, Option(help="The draft goes in OUT/<as-of>/. Default: build.")
    ] = None,
    params: Params = None,
    overrides: Set = None,
    to: Annotated[str, Option(help="html, pdf, or both.")] = "html,pdf",
) -> None:
    """Build a draft edition."""
    settings = read_settings(params, overrides)
    formats = _formats(to)
    edition = build(
        reports or [],
        data=data or [],
        as_of=as_of,
        out=out,
        formats=formats,
        settings=settings,
        say=say,
    )
    print(shown(edition / "index.html"))


@app.command()
def feature(
    name: Annotated[str, Argument(help="features/NAME.qmd or .ipynb.")],
    data: Data = None,
    as_of: Annotated[
        date | None, Option(parser=parse_date, metavar="DATE", help="Default: its own date.")
    ] = None,
    out: Annotated[
        Path | None, Option(help="The draft goes in OUT/<date>-NAME/. Default: build.")
    ] = None,
    params: Params = None,
    overrides: Set = None,
    to: Annotated[str, Option(help="html, or html,pdf.")] = "html,pdf",
) -> None:
    """Build a one-off feature."""
    settings = read_settings(params, overrides)
    built = build_feature(
        name,
        data=data or [],
        as_of=as_of,
        out=out,
        formats=_formats(to),
        settings=settings,
        say=say,
    )
    print(shown(built / "index.html"))


def _formats(to: str) -> list[str]:
    return [word.strip().lower() for word in to.split(",")]


@app.command()
def preview(
    reports: Annotated[list[str] | None, Argument(help="Default: all.")] = None,
    feature: Annotated[
        str | None, Option(metavar="NAME", help="Preview this feature instead.")
    ] = None,
    data: Data = None,
    as_of: AsOf = None,
    out: Annotated[Path | None, Option(help="The drafts' folder. Default: build.")] = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8765,
    params: Params = None,
    overrides: Set = None,
) -> None:
    """Serve the draft on this machine, and rebuild and reload it when a file is saved."""
    folder = files.writers_folder()
    into = start_from_drafts((out or folder / "build").absolute())
    what = partial(build_feature, feature) if feature else partial(build, reports or [])

    def rebuild() -> Path:
        settings = read_settings(params, overrides)
        return what(
            data=data or [], as_of=as_of, out=into, formats=["html"], settings=settings, say=say
        )

    with suppress(KeyboardInterrupt):
        serve(rebuild, folder, [*(data or []), *([params] if params else [])], port, say)


def _draft(edition: Path | None) -> Path:
    """The one named or, in a folder of drafts, the one built last."""
    folder = edition or files.writers_folder() / "build"
    return folder if (folder / "manifest.json").exists() else publication.latest_draft(folder)


Draft = Annotated[
    Path | None, Argument(help="A draft, such as build/2025-01-13. Default: the one built last.")
]


@app.command()
def edit(edition: Draft = None) -> None:
    """Write the draft's column to weeks/<date>.md, for you to change."""
    path, is_new = editing.edit(_draft(edition), files.writers_folder())
    if not is_new:
        say("It was already there, and is left as it is. To start again, delete it.")
    print(shown(path))


@app.command()
def settle(edition: Draft = None) -> None:
    """Say that your words stand, now that you have seen the facts that changed under them."""
    print(f"Passages settled: {editing.settle(_draft(edition), files.writers_folder())}.")


@app.command()
def publish(
    edition: Annotated[
        Path, Argument(help="A draft, such as build/2025-01-13; or build, for the one built last.")
    ],
    site: Annotated[Path | None, Option(help="The archive. Default: site.")] = None,
    correction: Annotated[
        str | None, Option(help="Why a published edition is being replaced; shown on its pages.")
    ] = None,
    withdraw: Annotated[
        list[str] | None,
        Option(metavar="REPORT", help="A published report that the correction takes down."),
    ] = None,
    simulated: Annotated[
        bool, Option("--simulated", help="Allow an edition of the example league.")
    ] = False,
) -> None:
    """Add a draft to the archive."""
    target = publication.publish(
        _draft(edition),
        site,
        correction=correction,
        withdraw=withdraw or [],
        simulated=simulated,
        say=say,
    )
    print(shown(target / "index.html"))


@app.command()
def verify(edition: Annotated[Path, Argument(help="A draft or a published edition.")]) -> None:
    """Recompute an edition from the inputs that it holds. This runs the edition's notebooks."""
    caveats: list[str] = []
    if faults := verification.verify(edition, caveats.append):
        raise PressrowError("\n".join([f"{edition} does not verify.", *faults]))
    print(
        f"{edition}: no file was altered.",
        *caveats or ["Every table agrees with its recomputation."],
    )


@app.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    jupyter: Annotated[
        bool, Option("--jupyter", help="Write the notebooks as .ipynb, not .qmd.")
    ] = False,
) -> None:
    """Copy the params, reports and Stan programs out for editing."""
    written, kept = copies.init(folder, jupyter=jupyter)
    print(
        f"{folder}: {len(written)} files written, {len(kept)} already there and left alone. Run `pressrow report` from"
        " that folder."
    )


@app.command()
def upgrade(
    settled: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="A copy that you have merged by hand, or want as it is."),
    ] = None,
) -> None:
    """Bring your copies of the params, reports and Stan programs up to this release, and keep your changes."""
    done = copies.upgrade(files.writers_folder(), settled=settled or [])
    print(
        f"{len(done.refreshed)} unchanged copies refreshed or added, and {len(done.removed)} removed."
    )
    for what, names in (
        ("Merged with your changes", done.merged),
        ("Imports renamed", done.rewritten),
    ):
        print(*(f"{what}: {name}\n" for name in names), sep="", end="")
    if done.kept_in:
        print(f"Those files are kept as they were in {shown(done.kept_in)}.")
    print(*done.conflicts.values(), sep="\n", end="")
    if done.conflicts:
        raise PressrowError(
            f"your changes and this release’s, shown above, could not be merged in {', '.join(done.conflicts)}.\n"
            "Those files are as you left them. Make the changes by hand, then run `pressrow upgrade --settled FILE`."
        )


@app.command()
def lab() -> None:
    """Open a copy of each report's notebook in JupyterLab."""
    program = Path(sys.executable).with_name("jupyter-lab")
    if not program.exists():
        raise PressrowError(
            "JupyterLab is not installed.\nRun `make lab`, or `pip install jupyterlab`."
        )
    folder = read_settings(None, None).folder
    for copy in copies.lab_copies(folder):
        say(f"A copy from last time had changes. It is now {copy}")
    os.execv(program, (program, folder / copies.LAB))


@app.command()
def setup() -> None:
    """Install CmdStan and Quarto and compile the models now, not on first use."""
    folder = read_settings(None, None).folder
    tools.quarto()
    compile_together(
        [
            program
            for notebook in find_notebooks(folder).values()
            for program in notebook.about.stan
        ],
        folder,
    )
    print(f"Tools and models are ready in {tools.home()}")
