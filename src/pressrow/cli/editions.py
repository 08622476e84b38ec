"""Subcommands that build, publish and check editions."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pressrow.cli.options import AsOf, Data, Params, Set, app, read_settings, say, shown
from pressrow.errors import PressrowError
lazy from pressrow import tools
lazy from pressrow.archive import publication, verification
lazy from pressrow.editions import copies
lazy from pressrow.editions.edition import build
lazy from pressrow.inference.compiling import compile_together
lazy from pressrow.running.notebooks import find_notebooks


@app.command()
def report(
    reports: Annotated[list[str] | None, Argument(help="referees, teams, or one of your own. Default: all.")] = None,
    data: Data = None,
    as_of: AsOf = None,
    out: Annotated[Path | None, Option(help="The draft goes in OUT/<as-of>/. Default: build.")] = None,
    params: Params = None,
    overrides: Set = None,
    to: Annotated[str, Option(help="html, pdf, or both.")] = "html,pdf",
) -> None:
    """Build a draft edition."""
    settings = read_settings(params, overrides)
    formats = [word.strip().lower() for word in to.split(",")]
    edition = build(reports or [], data=data or [], as_of=as_of, out=out, formats=formats, settings=settings, say=say)
    print(shown(edition / "index.html"))


@app.command()
def publish(
    edition: Annotated[Path, Argument(help="A draft, such as build/2025-01-13; or build, for the one built last.")],
    site: Annotated[Path | None, Option(help="The archive. Default: site.")] = None,
    correction: Annotated[
        str | None, Option(help="Why a published edition is being replaced; shown on its pages.")
    ] = None,
    withdraw: Annotated[
        list[str] | None, Option(metavar="REPORT", help="A published report that the correction takes down.")
    ] = None,
    simulated: Annotated[bool, Option("--simulated", help="Allow an edition of the example league.")] = False,
) -> None:
    """Add a draft to the archive."""
    draft = edition if (edition / "manifest.json").exists() else publication.latest_draft(edition)
    target = publication.publish(
        draft, site, correction=correction, withdraw=withdraw or [], simulated=simulated, say=say
    )
    print(shown(target / "index.html"))


@app.command()
def verify(edition: Annotated[Path, Argument(help="A draft or a published edition.")]) -> None:
    """Recompute an edition from the inputs that it holds. This runs the edition's notebooks."""
    caveats: list[str] = []
    if faults := verification.verify(edition, caveats.append):
        raise PressrowError("\n".join([f"{edition} does not verify.", *faults]))
    print(f"{edition}: no file was altered.", *caveats or ["Every table agrees with its recomputation."])


@app.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR")],
    jupyter: Annotated[bool, Option("--jupyter", help="Write the notebooks as .ipynb, not .qmd.")] = False,
) -> None:
    """Copy the params, reports and Stan programs out for editing."""
    written, kept = copies.init(folder, jupyter=jupyter)
    print(
        f"{folder}: {len(written)} files written, {len(kept)} already there and left alone. Run `pressrow report` from"
        " that folder."
    )


@app.command()
def lab() -> None:
    """Open a copy of each report's notebook in JupyterLab."""
    program = Path(sys.executable).with_name("jupyter-lab")
    if not program.exists():
        raise PressrowError("JupyterLab is not installed.\nRun `make lab`, or `pip install jupyterlab`.")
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
        [program for notebook in find_notebooks(folder).values() for program in notebook.about.stan], folder
    )
    print(f"Tools and models are ready in {tools.home()}")
