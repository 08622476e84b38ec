"""The work of `pressrow backtest` and `pressrow tune`."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import pandas as pd
import yaml

from pressrow import outputs
from pressrow.errors import PressrowError
from pressrow.inference.scores import margin_of_error
from pressrow.inference.streams import stream
from pressrow.ingest import cells
from pressrow.league.dataset import Dataset
from pressrow.league.games import played
from pressrow.league.kinds import OFFICIATING
from pressrow.loading import load
from pressrow.page.csv import csv_text
from pressrow.settings import Settings
from pressrow.teams.evaluation import backtest, past_odds
from pressrow.teams.forecast.model import LineupMode
from pressrow.teams.week.outlook import model_of
lazy from pressrow.teams.evaluation.tuning import tune


def run_backtest(
    paths: Sequence[Path],
    settings: Settings,
    first: date,
    last: date,
    *,
    refit: str,
    lineups: LineupMode,
    csv: Path | None,
    outside: Path | None,
) -> str:
    """Write the forecasts to `csv`, and return their scores as text."""
    if outside:
        settings = settings.model_copy(
            update={"teams": settings.teams.model_copy(update={"outside_forecasts": str(outside)})}
        )
    data = load(paths, settings=settings, without=OFFICIATING)
    if data.as_of is None:
        against = "poisson"
        table = _random_split(data, settings)
        notes = ["The data have no dates, so this is the article’s random split."]
    else:
        against = "forecast"
        table, notes = _walk_forward(
            data, settings, pd.Timestamp(first), pd.Timestamp(last), refit, lineups
        )
    if csv:
        outputs.write(csv.parent, {csv.name: csv_text(table.drop(columns="case"))}, by="backtest")
    title = f"{table.case.nunique():,} games" + (
        ", in a simulated league" if data.league.simulated else ""
    )
    return "\n\n".join(
        [title, *_score_tables(backtest.compare(table, against=against), against, settings), *notes]
    )


def _random_split(data: Dataset, settings: Settings) -> pd.DataFrame:
    parts = backtest.split(
        played(data.games), settings.teams.poisson.test_share, stream(settings.seed, "split")
    )
    if (table := backtest.split_forecasts(*parts, data.league)) is None:
        raise PressrowError(
            "these data have no dates, and too few games for a random split.\nAdd games or dates."
        )
    return table


def _walk_forward(
    data: Dataset,
    settings: Settings,
    first: pd.Timestamp,
    last: pd.Timestamp,
    refit: str,
    lineups: LineupMode,
) -> tuple[pd.DataFrame, list[str]]:
    if not played(data.games).date.between(first, last).any():
        raise PressrowError(
            f"no game in the data was played from {first.date()} to {last.date()}.\n`pressrow check` lists the seasons."
        )
    table = backtest.walk_forward(
        model_of(data, settings), first, last, refit=refit, lineups=lineups
    )
    chances = table.pivot(index="case", columns="model", values="home_win_prob")
    with_players = (chances.forecast != chances.get("scores_only", chances.forecast)).sum()
    if lineups == "known" and not with_players:
        raise PressrowError(
            "--lineups known: too few of these games have box scores.\nAdd them with --data."
        )
    if lineups == "reported" and not (
        with_players and data.injuries.game_date.between(first, last).any()
    ):
        raise PressrowError(
            "--lineups reported: these games lack injury reports or box scores.\nAdd them with --data."
        )
    held = backtest.coverage(table, (0.9,)).iloc[0]
    notes = [
        f"The forecast’s 90% intervals held {held.margin:.1%} of margins and {held.total:.1%} of totals."
    ]
    if with_players:
        notes.append(f"It knew the players for {with_players:,} games, with lineups {lineups}.")
    tuned = settings.teams.forecast
    if (
        tuned.tuned_through
        and data.league.name == tuned.tuned_on
        and table.season.min() <= tuned.tuned_through
    ):
        notes.append(
            f"The settings were tuned on seasons through {tuned.tuned_through}: those are not a clean test."
        )
    return backtest.with_outside(table, data.outside), notes


def _score_tables(scores: pd.DataFrame, against: str, settings: Settings) -> list[str]:
    scores = scores.set_index("model").rename_axis(None)
    shown = {"float_format": "{:.4f}".format, "na_rep": "-"}
    tables = [
        "Each model on all the games that it forecast\n"
        + scores[[*backtest.METRICS, "games"]].to_string(**shown)
    ]
    for metric in backtest.METRICS:
        others = scores[scores[f"{metric}_shared_games"] > 0].drop(against, errors="ignore")
        games = others[f"{metric}_shared_games"]
        paired = {
            "shared games": games,
            metric: others[f"{metric}_shared"],
            f"{against}’s": others[f"{metric}_against"],
            "gap": others[f"{metric}_gap"].map("{:+.4f}".format),
            f"± ({settings.level:.0%})": margin_of_error(
                others[f"{metric}_gap_se"], settings.level, games
            ),
        }
        heading = f"{metric}: each model beside {against}, on the games that both forecast"
        tables.append(heading + "\n" + pd.DataFrame(paired).to_string(**shown))
    return tables


def run_odds_backtest(
    paths: Sequence[Path], settings: Settings, first: date, last: date, csv: Path | None
) -> str:
    """Write each Monday's season odds to `csv`, and return their scores as text."""
    if csv:
        outputs.require_free(csv.parent, {csv.name: ""}, by="backtest")
    data = load(paths, settings=settings, without=OFFICIATING)
    if data.as_of is None:
        raise PressrowError("these data have no dates, and so no Mondays.\nLeave out --odds.")
    table = past_odds.past_odds(data, settings, pd.Timestamp(first), pd.Timestamp(last))
    if table.empty:
        raise PressrowError(
            f"no Monday from {first} to {last} has season odds.\nThey need a regular season of a whole league, whose"
            " file has playoff rules. `pressrow check` lists the seasons."
        )
    if csv:
        outputs.write(csv.parent, {csv.name: csv_text(table)}, by="backtest")
    by_season = table.groupby("season")[past_odds.COLUMNS].apply(past_odds.scores)
    by_season.loc["all"] = past_odds.scores(table)
    title = f"{table.date.nunique():,} Mondays" + (
        ", in a simulated league" if data.league.simulated else ""
    )
    return f"{title}\n\n{by_season.rename_axis(None).to_string(float_format='{:.4f}'.format, na_rep='-')}"


def run_tuning(paths: Sequence[Path], settings: Settings, through: str, out: Path | None) -> str:
    """The refitted settings, as a params file."""
    try:
        through = cells.season(through)
    except ValueError as error:
        raise PressrowError(f'--through is "{through}", {error}.\nCorrect it.') from None
    if out:
        outputs.require_free(out.parent, {out.name: ""}, by="tune")
    data = load(paths, settings=settings, without=OFFICIATING)
    found = tune(
        data.games,
        data.league,
        settings.teams.forecast,
        through,
        data.box_scores,
        data.moves,
        data.injuries,
    )
    text = yaml.safe_dump({"teams": {"forecast": found.model_dump()}}, sort_keys=False)
    if out:
        outputs.write(out.parent, {out.name: text}, by="tune")
    return text
