"""Subcommands that get and check data."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pressrow.cli.options import Params, Set, app, read_settings, shown
from pressrow.errors import PressrowError
lazy from pressrow.cli.checking import account, export
lazy from pressrow.ingest.download.update import update
lazy from pressrow.ingest.finding import data_paths
lazy from pressrow.ingest.pipeline import read_files
lazy from pressrow.referees.graded.gaps import missing_reviews


@app.command()
def data(
    into: Annotated[Path, Option(help="The data folder.")] = Path("data"),
    articles: Annotated[
        bool, Option("--articles", help="Get only the two articles' data.")
    ] = False,
    params: Params = None,
    overrides: Set = None,
) -> None:
    """Download or update real NBA data."""
    settings = read_settings(params, overrides)
    outcome = update(into, settings, articles=articles)
    if outcome.data and (
        late := (missing_reviews(outcome.data).season == outcome.data.games.season.max()).sum()
    ):
        outcome.notices.append(f"Close games of this season that have no report yet: {late}.")
    print(
        f"{into}: {outcome.changed} files new or changed.", *map(shown, outcome.notices), sep="\n"
    )
    if outcome.failures:
        raise PressrowError(
            "\n".join(
                [
                    "not everything is up to date. What arrived is kept; run again to resume.",
                    *outcome.failures,
                ]
            )
        )


@app.command()
def check(
    paths: Annotated[list[Path], Argument(help="Files and folders.")],
    csv: Annotated[
        Path | None,
        Option(
            metavar="DIR", help="Also write the games, reports, calls, injuries and moves as CSV."
        ),
    ] = None,
    params: Params = None,
    overrides: Set = None,
) -> None:
    """Say what was read, what was left out and why, and what looks missing."""
    settings = read_settings(params, overrides)
    paths = data_paths(paths, settings)  # as a build names them, so that the two share the cache
    found = read_files(paths, settings, cut=False, ledger_only=True)
    print(shown("\n".join(account(found))))
    if csv:
        export(found, csv, paths)
