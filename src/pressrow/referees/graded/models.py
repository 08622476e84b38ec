"""The two models of bad calls. In both, a crew's rate is the sum of its three referees' rates."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from scipy import stats

from pressrow.errors import PressrowError
from pressrow.inference.sampling import Fit, Labels, sample
from pressrow.league.dataset import Dataset, this_season
from pressrow.league.kinds import REFEREES
from pressrow.settings import Settings

LEAST_BAD_CALLS = 15
BATCH = 50  # reviews whose draws are held at once
LEAST_VARIANCE = 1e-6  # as in stan/referees_pooled.stan


@dataclass(frozen=True)
class Crews:
    """Reviews that have crews, as arrays."""

    reviews: pd.DataFrame
    game_minutes: float

    @classmethod
    def of(cls, data: Dataset) -> Self:
        return cls(
            data.reports.dropna(subset=REFEREES).reset_index(drop=True), data.league.game_minutes
        )

    def only(self, reviews: pd.DataFrame) -> Self:
        return replace(self, reviews=reviews)

    def this_season(self) -> Self:
        return self.only(this_season(self.reviews))

    def enough(self, settings: Settings) -> bool:
        """Whether there is enough to fit. With next to no bad calls there are no rates to compare."""
        return (
            len(self.reviews) >= settings.referees.minimum_reports
            and self.bad_calls.sum() >= LEAST_BAD_CALLS
        )

    def totals(self) -> dict[str, float]:
        return {
            "reports": len(self.reviews),
            "minutes": self.minutes.sum(),
            "bad_calls": self.bad_calls.sum(),
        }

    @cached_property
    def names(self) -> pd.Index:
        return pd.Index(sorted(set(self.reviews[REFEREES].to_numpy().ravel())), name="referee")

    @cached_property
    def seats(self) -> np.ndarray:
        """Shape (reviews, 3): positions in `names`."""
        return np.column_stack([self.names.get_indexer(self.reviews[seat]) for seat in REFEREES])

    @cached_property
    def minutes(self) -> np.ndarray:
        return self.reviews.minutes.to_numpy()

    @cached_property
    def bad_calls(self) -> np.ndarray:
        return self.reviews.bad_calls.to_numpy()

    @cached_property
    def months(self) -> pd.Series:
        """An undated season is one month long."""
        return self.reviews.season + self.reviews.date.dt.strftime(" %Y-%m").fillna("")

    @cached_property
    def periods(self) -> pd.DataFrame:
        """Each review's `season` and calendar `month`, numbered from 0."""
        labels = {"season": self.reviews.season, "month": self.months}
        return pd.DataFrame(
            {period: pd.factorize(label, sort=True)[0] for period, label in labels.items()}
        )

    @cached_property
    def latest(self) -> np.ndarray:
        """The positions of this season's reviews."""
        return self.reviews.index.get_indexer(this_season(self.reviews).index)

    def on_court(self, values: np.ndarray) -> np.ndarray:
        """For each referee, the sum of `values` over the reviews that they worked."""
        return np.bincount(self.seats.ravel(), np.repeat(values, 3), len(self.names))

    def records(self) -> pd.DataFrame:
        """By referee. `raw_rate` is a third of the crew's bad calls a game: the raw on-court average."""
        totals = {
            "reports": np.ones(len(self.seats)),
            "minutes": self.minutes,
            "bad_calls": self.bad_calls,
        }
        table = pd.DataFrame(
            {name: self.on_court(values) for name, values in totals.items()}, self.names
        )
        table["raw_rate"] = self.game_minutes * table.bad_calls / table.minutes / 3
        return table.astype({"reports": int, "bad_calls": int})

    def kept(self, leave_out: int | None) -> np.ndarray:
        return np.arange(len(self.seats)) != leave_out


def require_enough(crews: Crews, settings: Settings) -> None:
    if not crews.enough(settings):
        raise PressrowError(
            f"this model takes {settings.referees.minimum_reports} reports with a known crew and {LEAST_BAD_CALLS} bad"
            f" calls, and has {len(crews.reviews)} and {crews.bad_calls.sum()}.\nAdd more, or run `pressrow data`."
        )


def batches(games: np.ndarray) -> list[np.ndarray]:
    return np.split(games, range(BATCH, len(games), BATCH))


@dataclass(frozen=True)
class Model(ABC):
    name: ClassVar[str]
    crews: Crews
    settings: Settings
    fit: Fit

    @classmethod
    @abstractmethod
    def of(cls, crews: Crews, settings: Settings, *, leave_out: int | None = None) -> Self: ...

    @abstractmethod
    def rates(self) -> pd.DataFrame:
        """Draws of bad calls a game, a column for each referee."""

    @abstractmethod
    def expected(self, games: np.ndarray) -> np.ndarray:
        """Shape (games, draws): the mean bad calls in these reviews."""

    @abstractmethod
    def counts(self, games: np.ndarray) -> Any:
        """The same as SciPy distributions."""

    @cached_property
    def log_likelihood(self) -> np.ndarray:
        """Of this season's reviews, by draws."""
        pieces = (
            self.counts(games).logpmf(self.crews.bad_calls[games, None])
            for games in batches(self.crews.latest)
        )
        return np.concatenate([piece.astype("float32") for piece in pieces])

    def for_arviz(self) -> tuple[Fit, Labels]:
        observed = {"bad_calls": (self.crews.bad_calls[self.crews.latest], self.log_likelihood)}
        referees = ("referee", self.crews.names)
        return replace(self.fit, observed=observed), {
            "rate": referees,
            "relative_rate": referees,
            "log_level": ("season", sorted(set(self.crews.reviews.season))),
            "month_level": ("month", sorted(set(self.crews.months))),
            "bad_calls": ("game_id", this_season(self.crews.reviews).game_id),
        }


class Exponential(Model):
    """The article's model, on one season."""

    name = "exponential"

    @classmethod
    def of(
        cls, crews: Crews, settings: Settings, *, slip: bool = False, leave_out: int | None = None
    ) -> Self:
        """`slip` repeats the article's first version, which gave the rates' prior a rate of theta, not a mean."""
        crews = crews.this_season()
        data = exponential_data(crews, settings, slip=slip, leave_out=leave_out)
        sampler = settings.referees.exponential.sampler
        return cls(
            crews,
            settings,
            sample("referees_exponential", data, ["theta", "rate"], sampler, settings),
        )

    def rates(self) -> pd.DataFrame:
        return pd.DataFrame(self.crews.game_minutes * self.fit["rate"], columns=self.crews.names)

    def expected(self, games: np.ndarray) -> np.ndarray:
        return self.crews.minutes[games, None] * self.fit["rate"].T[self.crews.seats[games]].sum(
            axis=1
        )

    def counts(self, games: np.ndarray) -> Any:
        return stats.poisson(self.expected(games))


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


class Pooled(Model):
    """Every season so far, with the spread between referees learned."""

    name = "pooled"

    @classmethod
    def of(cls, crews: Crews, settings: Settings, *, leave_out: int | None = None) -> Self:
        keep = ["spread", "drift", "noise", "log_level", "month_level", "relative_rate"]
        data = pooled_data(crews, settings, leave_out)
        return cls(
            crews,
            settings,
            sample("referees_pooled", data, keep, settings.referees.pooled.sampler, settings),
        )

    @cached_property
    def active(self) -> pd.Index:
        reviews = self.crews.reviews
        young = len(this_season(reviews)) < self.settings.referees.minimum_reports
        return self.crews.only(latest_seasons(reviews, 2 if young else 1)).names

    def average_rate(self) -> np.ndarray:
        """Draws of an average referee's bad calls a game, at this season's level."""
        return self.crews.game_minutes * np.exp(self.fit["log_level"][:, -1]) / 3

    def relative_rates(self) -> pd.DataFrame:
        """Draws of every referee's rate over the average."""
        return pd.DataFrame(self.fit["relative_rate"], columns=self.crews.names)

    def rates(self) -> pd.DataFrame:
        """For this season's referees; until it has enough reviews, last season's too."""
        return self.relative_rates()[self.active].mul(self.average_rate(), axis="index")

    def expected(self, games: np.ndarray) -> np.ndarray:
        level = self.fit["month_level"].T[self.crews.periods.month.to_numpy()[games]]
        crew = self.fit["relative_rate"].T[self.crews.seats[games]].mean(axis=1)
        return self.crews.minutes[games, None] * level * crew

    def counts(self, games: np.ndarray) -> Any:
        return overdispersed(self.expected(games), self.fit["noise"])


def pooled_data(crews: Crews, settings: Settings, leave_out: int | None = None) -> dict[str, Any]:
    kept = crews.kept(leave_out)
    periods = crews.periods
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


def overdispersed(mean: np.ndarray, noise: np.ndarray | float) -> Any:
    """The negative binomial with variance mean + (noise * mean)^2."""
    variance = np.square(noise) + LEAST_VARIANCE
    return stats.nbinom(1 / variance, 1 / (1 + variance * mean))


def latest_seasons(table: pd.DataFrame, seasons: int) -> pd.DataFrame:
    return table[table.season.isin(sorted(table.season.unique())[-seasons:])]


MODELS: dict[str, type[Model]] = {Pooled.name: Pooled, Exponential.name: Exponential}
