"""The two models of bad calls. In both, a crew's rate is the sum of its three referees' rates."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from pressrow.inference.sampling import Fit, Labels, sample
from pressrow.league.crews import REFEREES
from pressrow.league.dataset import this_season
from pressrow.settings import Settings

GAME_MINUTES, LEAST_BAD_CALLS = 48, 15
LEAST_VARIANCE = 1e-6  # as in stan/referees_pooled.stan


def with_crews(reports: pd.DataFrame) -> pd.DataFrame:
    return reports.dropna(subset=REFEREES).reset_index(drop=True)


@dataclass(frozen=True)
class Crews:
    """Reports that have crews, as arrays."""

    reports: pd.DataFrame

    @cached_property
    def names(self) -> pd.Index:
        return pd.Index(sorted(set(self.reports[REFEREES].to_numpy().ravel())), name="referee")

    @cached_property
    def seats(self) -> np.ndarray:
        """Shape (reports, 3): positions in `names`."""
        return np.column_stack([self.names.get_indexer(self.reports[seat]) for seat in REFEREES])

    @cached_property
    def minutes(self) -> np.ndarray:
        return self.reports.minutes.to_numpy()

    @cached_property
    def bad_calls(self) -> np.ndarray:
        return self.reports.bad_calls.to_numpy()

    @cached_property
    def months(self) -> pd.Series:
        """An undated season is one month long."""
        return self.reports.season + self.reports.date.dt.strftime(" %Y-%m").fillna("")

    @cached_property
    def periods(self) -> pd.DataFrame:
        """Each report's `season` and calendar `month`, numbered from 0."""
        return pd.DataFrame(
            {
                "season": pd.factorize(self.reports.season, sort=True)[0],
                "month": pd.factorize(self.months, sort=True)[0],
            }
        )

    @cached_property
    def latest(self) -> np.ndarray:
        """The positions of this season's reports."""
        return self.reports.index.get_indexer(this_season(self.reports).index)

    def on_court(self, values: np.ndarray) -> np.ndarray:
        """For each referee, the sum of `values` over the reports that they worked."""
        return np.bincount(self.seats.ravel(), np.repeat(values, 3), len(self.names))

    def records(self) -> pd.DataFrame:
        """By referee. `raw_rate` is a third of the crew's bad calls per 48 minutes: the raw on-court average."""
        totals = {"reports": np.ones(len(self.seats)), "minutes": self.minutes, "bad_calls": self.bad_calls}
        table = pd.DataFrame({name: self.on_court(values) for name, values in totals.items()}, self.names)
        return table.assign(raw_rate=GAME_MINUTES * table.bad_calls / table.minutes / 3).astype(
            {"reports": int, "bad_calls": int}
        )

    def kept(self, leave_out: int | None) -> np.ndarray:
        return np.arange(len(self.seats)) != leave_out


@dataclass(frozen=True)
class Exponential:
    """The article's model, on one season."""

    crews: Crews
    settings: Settings
    fit: Fit

    def rates(self) -> pd.DataFrame:
        """Draws of bad calls per 48 minutes, a column for each referee."""
        return pd.DataFrame(GAME_MINUTES * self.fit["rate"], columns=self.crews.names)

    def expected(self, games: np.ndarray) -> np.ndarray:
        """Shape (games, draws): the mean bad calls in these reports."""
        return self.crews.minutes[games, None] * self.fit["rate"].T[self.crews.seats[games]].sum(axis=1)

    def counts(self, games: np.ndarray) -> Any:
        return stats.poisson(self.expected(games))

    def labels(self) -> Labels:
        return {"rate": ("referee", self.crews.names)}

    def without(self, game: int) -> "Exponential":
        return exponential(self.crews.reports, self.settings, leave_out=game)


def exponential_data(
    crews: Crews, settings: Settings, *, slip: bool = False, leave_out: int | None = None
) -> dict[str, Any]:
    kept = crews.kept(leave_out)
    listed = kept & (crews.bad_calls > 0)
    return {
        "n_referees": len(crews.names),
        "minutes": crews.on_court(crews.minutes * kept),
        "n_games": int(listed.sum()),
        "bad_calls": crews.bad_calls[listed],
        "crew": crews.seats[listed].T + 1,
        "theta_prior_rate": settings.referees.exponential.theta_prior_rate,
        "theta_power": -1 if slip else 1,
    }


def exponential(
    reports: pd.DataFrame, settings: Settings, *, slip: bool = False, leave_out: int | None = None
) -> Exponential:
    """`slip` repeats the article's first version, which gave the rates' prior a rate of theta, not a mean."""
    crews = Crews(this_season(with_crews(reports)))
    data = exponential_data(crews, settings, slip=slip, leave_out=leave_out)
    fit = sample("referees_exponential", data, ["theta", "rate"], settings.referees.exponential.sampler, settings)
    return Exponential(crews, settings, fit)


@dataclass(frozen=True)
class Pooled:
    """Every season so far, with the spread between referees learned."""

    crews: Crews
    settings: Settings
    fit: Fit

    @cached_property
    def active(self) -> pd.Index:
        """This season's referees; until it has enough reports, last season's too."""
        reports = self.crews.reports
        enough = len(this_season(reports)) >= self.settings.referees.minimum_reports
        return Crews(reports[reports.season.isin(sorted(set(reports.season))[-1 if enough else -2 :])]).names

    def average_rate(self) -> np.ndarray:
        """Draws of an average referee's bad calls per 48 minutes, at this season's level."""
        return GAME_MINUTES * np.exp(self.fit["log_level"][:, -1]) / 3

    def relative_rates(self) -> pd.DataFrame:
        """Draws of every referee's rate over the average."""
        return pd.DataFrame(self.fit["relative_rate"], columns=self.crews.names)

    def rates(self) -> pd.DataFrame:
        return self.relative_rates()[self.active].mul(self.average_rate(), axis="index")

    def expected(self, games: np.ndarray) -> np.ndarray:
        level = self.fit["month_level"].T[self.crews.periods.month.to_numpy()[games]]
        return (
            self.crews.minutes[games, None] * level * self.fit["relative_rate"].T[self.crews.seats[games]].mean(axis=1)
        )

    def counts(self, games: np.ndarray) -> Any:
        return overdispersed(self.expected(games), self.fit["noise"])

    def labels(self) -> Labels:
        seasons, months = (sorted(set(labels)) for labels in (self.crews.reports.season, self.crews.months))
        return {
            "relative_rate": ("referee", self.crews.names),
            "log_level": ("season", seasons),
            "month_level": ("month", months),
        }

    def without(self, game: int) -> "Pooled":
        return pooled(self.crews.reports, self.settings, leave_out=game)


def overdispersed(mean: np.ndarray, noise: np.ndarray | float) -> Any:
    """The negative binomial with variance mean + (noise * mean)^2."""
    variance = np.square(noise) + LEAST_VARIANCE
    return stats.nbinom(1 / variance, 1 / (1 + variance * mean))


def pooled_data(crews: Crews, settings: Settings, leave_out: int | None = None) -> dict[str, Any]:
    kept, periods = crews.kept(leave_out), crews.periods
    return {
        "n_games": int(kept.sum()),
        "n_referees": len(crews.names),
        "n_months": int(periods.month.max() + 1),
        "n_seasons": int(periods.season.max() + 1),
        "bad_calls": crews.bad_calls[kept],
        "minutes": crews.minutes[kept],
        "crew": crews.seats[kept] + 1,
        "month": periods.month.to_numpy()[kept] + 1,
        "season": periods.groupby("month").season.first().to_numpy() + 1,
        **settings.referees.pooled.model_dump(exclude={"sampler"}),
    }


def pooled(reports: pd.DataFrame, settings: Settings, *, leave_out: int | None = None) -> Pooled:
    crews, keep = (
        Crews(with_crews(reports)),
        ["spread", "drift", "noise", "log_level", "month_level", "relative_rate"],
    )
    data = pooled_data(crews, settings, leave_out)
    return Pooled(crews, settings, sample("referees_pooled", data, keep, settings.referees.pooled.sampler, settings))


def enough(reports: pd.DataFrame, settings: Settings) -> bool:
    """Whether there is enough to fit. With next to no bad calls there are no rates to compare."""
    usable = with_crews(reports)
    return len(usable) >= settings.referees.minimum_reports and usable.bad_calls.sum() >= LEAST_BAD_CALLS
