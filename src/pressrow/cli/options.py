"""What the subcommands share."""

import os
import re
import sys
from datetime import date
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

lazy from pressrow.settings import Settings, load_settings

START = Path.cwd()
app = typer.Typer(
    help="Weekly NBA write-ups: referee rankings and team forecasts, as HTML and PDF.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def parse_date(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f'"{text}" is not a date. Write it as 2025-01-13.') from None
    if not 1946 <= day.year <= 2100:
        raise typer.BadParameter(f"{text} is not in the years 1946 to 2100.")
    return day


Data = Annotated[
    list[Path] | None,
    Option(help="A file or folder; may be repeated. Default: data/, else the example league."),
]
AsOf = Annotated[
    date | None,
    Option(
        parser=parse_date,
        metavar="DATE",
        help="Use games before this date. Default: the day after the last game.",
    ),
]
Params = Annotated[Path | None, Option(help="A YAML file of params, on top of those in params/.")]
Set = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Set one param, as in level=0.9; may be repeated."),
]


def read_settings(params: Path | None, overrides: list[str] | None) -> Settings:
    return load_settings(params, overrides or [])


def shown(message: object) -> str:
    """Paths are absolute inside pressrow, and are printed from the working folder."""
    return re.sub(rf"(?<![\w./-]){re.escape(os.path.join(START, ''))}(?=\S)", "", str(message))  # noqa: PTH118


def say(message: str) -> None:
    sys.stderr.write(f"{shown(message)}\n")
