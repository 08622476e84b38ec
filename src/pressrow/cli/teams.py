"""Subcommands on the forecast model."""

from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from pressrow.cli.options import AsOf, Data, Params, Set, app, parse_date, read_settings, say
from pressrow.errors import PressrowError
lazy from pressrow.cli.backtests import run_backtest, run_odds_backtest, run_tuning
lazy from pressrow.cli.supposing import what_if


@app.command()
def backtest(
    first: Annotated[
        date, Option("--from", parser=parse_date, metavar="DATE", help="The first day scored.")
    ],
    last: Annotated[
        date, Option("--to", parser=parse_date, metavar="DATE", help="The last day scored.")
    ],
    data: Data = None,
    refit: Annotated[
        Literal["day", "week"], Option(help="Forecast each morning, or each Monday.")
    ] = "week",
    lineups: Annotated[
        Literal["expected", "reported", "known"],
        Option(
            help="Know what an edition does, the injury report at tip-off too, or which regulars play."
        ),
    ] = "expected",
    odds: Annotated[
        bool, Option("--odds", help="Score each Monday's season odds, not games.")
    ] = False,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write every forecast here.")] = None,
    outside: Annotated[
        Path | None, Option(metavar="FILE", help="Other forecasts to score, such as betting lines.")
    ] = None,
    params: Params = None,
    overrides: Set = None,
) -> None:
    """Score walk-forward team forecasts against the baselines."""
    settings = read_settings(params, overrides)
    if odds:
        if outside or lineups != "expected" or refit != "week":
            raise PressrowError(
                "--odds scores what each Monday’s edition knew.\nLeave out --outside, --lineups and --refit."
            )
        print(run_odds_backtest(data or [], settings, first, last, csv))
        return
    print(
        run_backtest(
            data or [],
            settings,
            first,
            last,
            refit=refit,
            lineups=lineups,
            csv=csv,
            outside=outside,
        )
    )


@app.command("what-if")
def suppose(
    win: Annotated[
        list[str] | None,
        Option(
            metavar="TEAM",
            help='It wins its next game, or with "A over B" their next; may be repeated.',
        ),
    ] = None,
    out: Annotated[
        list[str] | None,
        Option(metavar="PLAYER", help='He is out for the season, or "PLAYER until DATE".'),
    ] = None,
    move: Annotated[
        list[str] | None, Option(metavar='"PLAYER to TEAM"', help="He changes teams today.")
    ] = None,
    data: Data = None,
    as_of: AsOf = None,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Write every team's odds here.")
    ] = None,
    params: Params = None,
    overrides: Set = None,
) -> None:
    """The season odds under results, absences or moves that you suppose, beside the real ones."""
    settings = read_settings(params, overrides)
    print(
        what_if(
            data or [], settings, as_of, wins=win or [], out=out or [], moves=move or [], csv=csv
        )
    )


@app.command()
def tune(
    through: Annotated[
        str, Option(metavar="SEASON", help="The last season that tuning may see, such as 2014-15.")
    ],
    data: Data = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the params here as well as printing them.")
    ] = None,
    params: Params = None,
    overrides: Set = None,
) -> None:
    """Refit the forecast model's settings."""
    settings = read_settings(params, overrides)
    say("Tuning; ten seasons take a minute or two")
    print(run_tuning(data or [], settings, through, out), end="")
