"""The models of referees."""

from collections.abc import Sequence
from typing import Literal

from pressrow.api.result import Result, one_of, one_thread
from pressrow.editions.crew_card import Card
from pressrow.errors import PressrowError
from pressrow.league.dataset import Dataset, this_season
from pressrow.referees.crew import crew_outlook
from pressrow.referees.graded import gains
from pressrow.referees.graded.matched import wrong_whistles
from pressrow.referees.graded.models import MODELS, Crews, Pooled, require_enough
from pressrow.referees.verdict import judge, rankings, verdict_name
from pressrow.referees.whistles.rates import Whistles, home_shares
from pressrow.running.report_modules import charts
from pressrow.settings import Settings, load_settings


@one_thread()
def fit_referees(
    data: Dataset,
    model: Literal["pooled", "exponential"] = "pooled",
    settings: Settings | None = None,
) -> Result:
    """Bad calls a game, with intervals on rates and ranks. The chart has names only if the verdict allows."""
    one_of(model, list(MODELS))
    settings = settings or load_settings()
    crews = Crews.of(data)
    require_enough(crews if model == Pooled.name else crews.this_season(), settings)
    fit = MODELS[model].of(crews, settings)
    table = rankings(fit)
    verdict = judge(fit) if isinstance(fit, Pooled) else None
    chart = charts("officials", settings).rank_ranges(
        table, named=bool(verdict and verdict.distinguishable)
    )
    return Result(table, chart, verdict_name(verdict) if verdict else None)


@one_thread()
def fit_whistles(data: Dataset, kind: str = "fouls", settings: Settings | None = None) -> Result:
    """Fouls called a game, in all or of one kind, with intervals on rates and ranks."""
    whistles = _whistles(data, settings)
    one_of(kind, ["fouls", *whistles.kinds()])
    rates = whistles.rates(kind)
    table = rates.ranking()
    verdict = rates.counts.verdict()
    chart = charts("officials", whistles.settings).whistles(
        table, verdict, data.league.game_minutes
    )
    return Result(table, chart, verdict_name(verdict))


@one_thread()
def fit_home_share(data: Dataset, settings: Settings | None = None) -> Result:
    """The share of each referee's fouls that is called on the home team, beside their crews'."""
    whistles = _whistles(data, settings)
    if not (shares := home_shares(whistles)):
        raise PressrowError(
            "the play-by-play has too few fouls on a home or a visiting team.\nAdd more games."
        )
    chart = charts("officials", whistles.settings).home_shares(shares.table)
    return Result(shares.table, chart, verdict_name(shares.own.verdict()))


@one_thread()
def fit_wrong_whistles(data: Dataset, settings: Settings | None = None) -> Result:
    """The share of each referee's late whistles that is wrong. The table is empty unless they can be told apart."""
    settings = settings or load_settings()
    if not (graded := wrong_whistles(data, settings)):
        raise PressrowError(
            "too few wrong whistles can be matched to the play-by-play.\nRun `pressrow data`."
        )
    chart = charts("officials", settings).wrong_whistles(
        graded.counts.scaled("rate", graded.average)
    )
    return Result(graded.rates, chart, verdict_name(graded.counts.verdict()))


@one_thread()
def who_gained(
    data: Dataset, seasons: Literal["this", "all"] = "this", settings: Settings | None = None
) -> Result:
    """Each team's wrong calls gained and lost. Over "all" seasons it has pooled shares, and a verdict on teams."""
    one_of(seasons, ["this", "all"])
    settings = settings or load_settings()
    games = gains.reviewed_games(data)
    lean = gains.lean(games, settings) if seasons == "all" else None
    table = (
        lean.shares
        if lean
        else gains.accounts(games if seasons == "all" else this_season(games), settings.level)
    )
    if table.empty:
        raise PressrowError("the data hold no reports that name their teams.\nRun `pressrow data`.")
    chart = charts("officials", settings).accounts(table)
    return Result(table.reset_index(drop=True), chart, verdict_name(lean.teams) if lean else None)


@one_thread()
def crew_card(
    data: Dataset, names: list[str], settings: Settings | None = None, *, new: Sequence[str] = ()
) -> Card:
    """A post and a picture on what this crew predicts."""
    settings = settings or load_settings()
    return Card(crew_outlook(data, names, settings, new), data, settings)


def _whistles(data: Dataset, settings: Settings | None) -> Whistles:
    whistles = Whistles(data, settings or load_settings())
    if not whistles.enough():
        least = whistles.settings.referees.whistles.minimum_games
        raise PressrowError(
            f"whistles need {least} games of play-by-play.\nAdd more, or run `pressrow data`."
        )
    return whistles
