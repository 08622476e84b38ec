"""Fictional whistles for the example league."""

import numpy as np
import pandas as pd

from pressrow.league.dataset import canonical
from pressrow.league.kinds import FOUL_KINDS, REFEREES
from pressrow.league.rules import League

FOULS_A_GAME = 13
SHARES = [0.47, 0.33, 0.1, 0.07, 0.03]  # of each of FOUL_KINDS
PARTNER_OFFSET = 0.15
LATE_FOULS = 4  # rightly whistled, in each review


def whistles(
    played: pd.DataFrame,
    reviews: pd.DataFrame,
    names: pd.Index,
    league: League,
    rng: np.random.Generator,
) -> tuple[pd.DataFrame, pd.Series]:
    """The canonical table, and each referee's true fouls a game. A reviewed game has the crew of its review."""
    crews = rng.random((len(played), len(names))).argsort(axis=1)[:, :3]
    reviewed = pd.Index(played.game_id).get_indexer(reviews.game_id)
    crews[reviewed] = np.column_stack([names.get_indexer(reviews[seat]) for seat in REFEREES])
    habit = rng.lognormal(0, 0.08, (len(names), 1)) * rng.lognormal(
        0, [0.05, 0.05, 0.1, 0.1, 0.3], (len(names), 5)
    )
    rates = FOULS_A_GAME * habit / habit.mean(axis=0) * SHARES
    extra = (rates - rates.mean(axis=0))[crews]
    means = rates[crews] - PARTNER_OFFSET * (extra.sum(axis=1, keepdims=True) - extra)
    teams = pd.Series(rng.normal(0, 0.04, len(league.teams)), list(league.teams))

    seats = played.loc[played.index.repeat(3)].reset_index(drop=True)
    seats["minutes"] = league.game_minutes + league.overtime_minutes * seats.overtimes
    scale = (
        (1 + seats.home_franchise.map(teams) + seats.away_franchise.map(teams))
        * seats.minutes
        / league.game_minutes
    )
    seats[FOUL_KINDS] = rng.poisson(
        means.reshape(len(seats), -1).clip(0) * scale.to_numpy()[:, None]
    )
    seats = seats.assign(
        referee=names[crews.ravel()], full_crew=True, fouls=seats[FOUL_KINDS].sum(axis="columns")
    )
    seats["on_home"] = rng.binomial(
        seats.fouls - seats.technical, rng.normal(0.495, 0.015, len(names))[crews.ravel()]
    )
    seats["on_away"] = seats.fouls - seats.technical - seats.on_home
    return canonical("whistles", seats), pd.Series(rates.sum(axis=1), names)


def late_whistles(
    reviews: pd.DataFrame, calls: pd.DataFrame, error_rates: pd.Series, rng: np.random.Generator
) -> pd.DataFrame:
    """Each wrong whistle goes to one of its crew, by their rates of error, among some right ones."""
    wrong = calls[(calls.grade == "IC") & calls.call_type.str.startswith("Foul")].merge(reviews)
    wrong["seconds"] = 60 * wrong.clock.str[0].astype(int) + wrong.clock.str[2:].astype(float)
    right = reviews.loc[reviews.index.repeat(LATE_FOULS)].assign(committing="Another player")
    fouls = pd.concat(
        [wrong, right.assign(seconds=rng.integers(1, 120, len(right)))], ignore_index=True
    )
    odds = (
        fouls[REFEREES]
        .apply(lambda seat: seat.map(error_rates))
        .where(fouls.grade.notna(), 1, axis=0)
    )
    seat = (rng.exponential(size=odds.shape) / odds.to_numpy()).argmin(axis=1)
    fouls["referee"] = fouls[REFEREES].to_numpy()[fouls.index, seat]
    fouls = fouls.assign(quarter=4, player=fouls.committing, kind="personal")
    return canonical("late_whistles", fouls.sort_values(["date", "game_id", "seconds"]))
