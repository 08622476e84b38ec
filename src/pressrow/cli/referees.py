"""Subcommands on referees."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pressrow.cli.options import AsOf, Data, Params, Set, app, read_settings, say
lazy from pressrow.api.referees import crew_card
lazy from pressrow.loading import load


@app.command()
def crew(
    names: Annotated[tuple[str, str, str], Argument(metavar="NAME NAME NAME")],
    data: Data = None,
    as_of: AsOf = None,
    out: Annotated[Path, Option(help="The picture and the post go in OUT/crews/.")] = Path("build"),
    new: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A newcomer whose name is close to a known one."),
    ] = None,
    params: Params = None,
    overrides: Set = None,
) -> None:
    """Make a pre-game post and picture for a crew."""
    settings = read_settings(params, overrides)
    tables = load(data or [], as_of, settings, without=["box_scores"])
    card = crew_card(tables, list(names), settings, new=new or [])
    picture = card.save(out / "crews")
    print(card.post)
    say(f"Picture: {picture}")
