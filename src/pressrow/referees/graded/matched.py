"""Is anyone's whistle more often wrong? Matches to officials are made here, and leave only as pooled rates."""

from dataclasses import dataclass

import pandas as pd

from pressrow.league.dataset import Dataset
from pressrow.league.rules import fold
from pressrow.referees.counts import Counts, pool
from pressrow.referees.graded.gains import reviewed_games, wrong_calls
from pressrow.referees.graded.models import LEAST_BAD_CALLS
from pressrow.referees.verdict import with_tiers
from pressrow.settings import Settings
from pressrow.settings.referees import Question

CLOCK_SECONDS = 3  # the reviews' clocks and the play-by-play's can differ by this much


@dataclass(frozen=True)
class Graded:
    totals: dict[str, int]
    counts: Counts
    average: float
    # the share of each referee's whistles that is wrong; empty unless they are distinguishable
    rates: pd.DataFrame


def wrong_whistles(data: Dataset, settings: Settings) -> Graded | None:
    """None if too few can be matched."""
    games = reviewed_games(data)
    listed = games.game_id.map(data.calls.game_id.value_counts()).fillna(0) == games.bad_calls
    games = games[listed & games.game_id.isin(data.whistles.game_id)]
    whistles = data.late_whistles.merge(games[["game_id", "season"]])
    calls = wrong_calls(data, games)
    calls = calls[
        (calls.grade == "IC") & calls.call_type.str.startswith("Foul") & ~(calls.seconds > 120)
    ]
    whistles["counted"] = whistles.index.isin(_matches(calls, whistles))
    if whistles.counted.sum() < LEAST_BAD_CALLS:
        return None

    counts = pooled_wrong(whistles, settings)
    rates = counts.scaled("rate", whistles.counted.mean()).assign(
        whistles=whistles.groupby("referee").size()
    )
    rates = with_tiers(rates, counts.verdict(), digits=3).sort_values("rate").reset_index()
    totals = {
        "whistles": len(whistles),
        "wrong": len(calls),
        "matched": whistles.counted.sum(),
        "referees": len(rates),
    }
    return Graded(
        totals,
        counts,
        whistles.counted.mean(),
        rates if counts.verdict().distinguishable else rates[:0],
    )


def pooled_wrong(whistles: pd.DataFrame, settings: Settings) -> Counts:
    """`counted` says whether each whistle was wrong."""
    # Grading drifts, and a foul given on purpose is hardly ever wrong.
    usual = whistles.groupby("kind").counted.transform("mean")
    scale = whistles.groupby("season").counted.transform("sum") / usual.groupby(
        whistles.season
    ).transform("sum")
    rows = whistles[["referee", "counted"]].assign(expected=(usual * scale).fillna(0))
    question = Question(
        spread_scale=settings.referees.pooled.spread_scale, verdict=settings.referees.verdict
    )
    return pool(rows, "referee", question, settings, dispersion=1)


def _matches(calls: pd.DataFrame, whistles: pd.DataFrame) -> pd.Series:
    """The whistle of each call that period, clock and player tie to exactly one official."""
    pairs = calls[["game_id", "quarter", "seconds", "committing"]].reset_index(names="call")
    pairs = pairs.merge(
        whistles.reset_index(names="whistle"), on=["game_id", "quarter"], suffixes=("", "_whistled")
    )
    pairs = pairs.assign(apart=(pairs.seconds - pairs.seconds_whistled).abs()).dropna(
        subset=["player", "committing"]
    )
    same = [
        fold(player.split()[0]) in fold(name)
        for player, name in zip(pairs.player, pairs.committing, strict=True)
    ]
    pairs = pairs[pd.Series(same, pairs.index, bool) & (pairs.apart <= CLOCK_SECONDS)]
    sure = pairs[pairs.groupby("call").referee.transform("nunique") == 1]
    return sure.sort_values("apart", kind="stable").drop_duplicates("call").whistle
