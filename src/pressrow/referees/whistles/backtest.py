"""Each referee's fouls in each game, predicted every Monday from earlier games alone."""

import numpy as np
import pandas as pd

from pressrow.inference import scores
from pressrow.referees.whistles.rates import Whistles

# the seasons on which the settings of `seats` were chosen, which are never scored
TUNED_THROUGH = "2016-17"
RULES = ["league_rate", "season_average", "career_average"]


def walk_forward(whistles: Whistles) -> pd.DataFrame:
    """The seats that can be scored, with a column of predicted fouls for the model (`whistles`) and for each rule."""
    seats = whistles.seats.assign(
        week=lambda seats: seats.date.dt.to_period("W").dt.start_time, league=""
    )
    seats["whistles"] = np.concatenate(
        [solved.season.weekly_forecasts()[:, 0] for solved in whistles.solved]
    )
    # Until a season or a referee has a record, the next best thing stands in.
    league = _rate_so_far(seats, ["season"]).fillna(_rate_so_far(seats, ["league"]))
    career = _rate_so_far(seats, ["referee"]).fillna(league)
    season = _rate_so_far(seats, ["season", "referee"]).fillna(career)
    for rule, rate in zip(RULES, (league, season, career), strict=True):
        seats[rule] = rate * seats.minutes
    return seats[seats.season > TUNED_THROUGH].dropna(subset=RULES)


def _rate_so_far(seats: pd.DataFrame, keys: list[str]) -> pd.Series:
    weekly = seats.groupby([*keys, "week"])[["fouls", "minutes"]].sum()
    earlier = weekly.groupby(keys).cumsum() - weekly
    return seats.join((earlier.fouls / earlier.minutes).rename("rate"), on=[*keys, "week"]).rate


def compare(seats: pd.DataFrame, level: float) -> pd.DataFrame:
    """`mae` is on a referee's fouls and `crew_mae` on a crew's. Gaps and `standing` set the model against each."""
    errors = seats[["whistles", *RULES]].sub(seats.fouls, axis="index").rename_axis(columns="model")
    case = seats.game_id.rename("case")
    cases = pd.DataFrame(
        {
            "mae": errors.abs().groupby(case).mean().stack(),
            "crew_mae": errors.groupby(case).sum().abs().stack(),
        }
    )
    table = scores.compare(cases.reset_index(), ["mae", "crew_mae"], against="whistles").assign(
        games=case.nunique()
    )
    return table.assign(
        standing=scores.standing(table.mae_gap, table.mae_gap_se, level, table.games)
    )
