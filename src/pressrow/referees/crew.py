"""What a crew predicts for a game, against an average crew."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pressrow.errors import PressrowError, nearest
from pressrow.inference import summaries
from pressrow.inference.scores import margin_of_error
from pressrow.inference.streams import stream
from pressrow.ingest import cells
from pressrow.league.dataset import Dataset
from pressrow.league.rules import fold
from pressrow.referees.graded.models import Crews, Pooled, latest_seasons, require_enough
from pressrow.referees.verdict import judge
from pressrow.referees.whistles.rates import Whistles
from pressrow.settings import Settings

REVIEW_MINUTES = 2


@dataclass(frozen=True)
class Outlook:
    counts: str  # "fouls" in a regulation game or, with no play-by-play, "bad_calls" in one review
    referees: pd.DataFrame  # each one's rate a game, and whether they are `new`
    average: float  # an average referee's rate
    expected: pd.Series  # for this crew: mean, mean_low, mean_high
    league: float  # the same for an average crew
    swing: float | None  # how far one game's fouls can fall from that, to either side
    distinguishable: bool
    season: str  # whose level all of these are at
    through: pd.Timestamp


def crew_outlook(
    data: Dataset, names: Sequence[str], settings: Settings, new: Sequence[str] = ()
) -> Outlook:
    whistles = Whistles(data, settings)
    crews = Crews.of(data)
    known = sorted({*crews.names, *data.whistles.referee})
    working = {
        *crews.only(latest_seasons(crews.reviews, 2)).names,
        *latest_seasons(data.whistles, 2).referee,
    }
    if not whistles.enough():
        require_enough(crews, settings)
    names = identify(names, known, working, settings.referee_aliases, new)
    if whistles.enough():
        fouls = whistles.rates()
        rows = fouls.seats
        verdict = fouls.counts.verdict()
        relative = _with_newcomers(
            fouls.counts.rates(), fouls.counts.fit["spread"], names, settings
        )
        average = fouls.average
        crew = 3 + (1 - 2 * settings.referees.whistles.seats.partner_offset) * (relative - 1).sum(
            axis="columns"
        )
        share = 1.0
        totals = (rows.fouls / rows.minutes * data.league.game_minutes).groupby(rows.game_id).sum()
        swing = margin_of_error(totals.std(), settings.level)
        seen = fouls.counts.units
    else:
        pooled = Pooled.of(crews, settings)
        rows = crews.reviews
        verdict = judge(pooled)
        relative = _with_newcomers(pooled.relative_rates(), pooled.fit["spread"], names, settings)
        average = pooled.average_rate()
        crew = relative.sum(axis="columns")
        share = REVIEW_MINUTES / data.league.game_minutes
        swing = None
        seen = crews.names
    referees = summaries.intervals(
        relative.mul(average, axis="index"), "rate", level=settings.level
    )
    referees = referees.join(crews.records()[["reports", "bad_calls"]].reindex(names, fill_value=0))
    return Outlook(
        "fouls" if whistles.enough() else "bad_calls",
        referees.assign(new=~referees.index.isin(seen)).rename_axis("referee").reset_index(),
        average.mean(),
        summaries.intervals((crew * average * share).to_frame(), "mean", level=settings.level).iloc[
            0
        ],
        3 * average.mean() * share,
        swing,
        verdict.distinguishable,
        rows.season.max(),
        rows.date.max(),
    )


def _with_newcomers(
    relative: pd.DataFrame, spread: np.ndarray, names: list[str], settings: Settings
) -> pd.DataFrame:
    """A newcomer is a fresh draw from the population of referees."""
    rng = stream(settings.seed, "crew")
    return pd.DataFrame(
        {
            name: relative[name] if name in relative else rng.lognormal(-(spread**2) / 2, spread)
            for name in names
        }
    )


def identify(
    names: Sequence[str],
    known: list[str],
    working: set[str],
    aliases: dict[str, str],
    new: Sequence[str],
) -> list[str]:
    """Each name as the data spell it. A surname will do if one referee has it, or only one of those still `working`.

    A name that is only near a known one is refused, unless it is in `new`.
    """
    by_fold = {fold(name): name for name in known}
    by_fold |= {
        fold(old): by_fold[fold(name)] for old, name in aliases.items() if fold(name) in by_fold
    }
    newcomers = {fold(_tidy(name)) for name in new}
    found = []
    for name in map(_tidy, names):
        namesakes = [other for other in known if fold(other.partition(" ")[2]) == fold(name)]
        namesakes = [other for other in namesakes if other in working] or namesakes
        if fold(name) in by_fold or fold(name) in newcomers:
            found.append(by_fold.get(fold(name), name))
        elif len(namesakes) == 1:
            found.append(namesakes[0])
        else:
            _refuse_near_miss(name, namesakes, known)
            found.append(name)
    if len(names) != 3 or len(set(map(fold, found))) < 3:
        raise PressrowError(
            f"{', '.join(found)}: a crew is three different referees.\nCorrect the names."
        )
    return found


def _tidy(name: str) -> str:
    with suppress(ValueError):
        if person := cells.person(cells.tidy(name)):
            return person
    raise PressrowError(
        f"{name[:100]!r} is not a referee’s name of 1 to {cells.MAX_NAME_LENGTH} characters.\n"
        "Give three names, each in quotes."
    )


def _refuse_near_miss(name: str, namesakes: list[str], known: list[str]) -> None:
    spellings = {
        spelling: other for other in known for spelling in (other, other.partition(" ")[2])
    }
    close = namesakes or [other for other in known if fold(name) in map(fold, other.split())]
    if not close and (near := nearest(name, spellings, cutoff=0.8)):
        close = [spellings[near]]
    if close:
        options = " or ".join(f'"{other}"' for other in close)
        raise PressrowError(
            f'no one referee is named "{name}". Did you mean {options}?\nFor a newcomer, add --new "{name}".'
        )
