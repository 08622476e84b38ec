"""Intervals on quantities and on their ranks. `draws` has a row for each draw and a column for each thing."""

import numpy as np
import pandas as pd


def tails(level: float) -> list[float]:
    return [(1 - level) / 2, (1 + level) / 2]


def intervals(draws: pd.DataFrame, name: str, *, level: float) -> pd.DataFrame:
    """Each column's mean and central interval, as `name`, `name_low` and `name_high`."""
    low, high = np.quantile(draws.to_numpy(), tails(level), axis=0)
    return pd.DataFrame({name: draws.mean(), f"{name}_low": low, f"{name}_high": high})


def ranks(draws: pd.DataFrame) -> pd.DataFrame:
    """Each column's rank within each draw; 1 is the smallest."""
    return pd.DataFrame(
        draws.to_numpy().argsort(kind="stable").argsort() + 1, columns=draws.columns
    )


def rank_bounds(draws: pd.DataFrame, level: float) -> np.ndarray:
    """The low and high ends of each column's rank. Nobody finishes 3.5th, so they are ranks that occurred."""
    return np.quantile(ranks(draws).to_numpy(), tails(level), axis=0, method="nearest")


def ranking(
    draws: pd.DataFrame, name: str, *, level: float, highest_first: bool = False
) -> pd.DataFrame:
    """`intervals` in order of the means, with that `rank` and the interval of the ranks within draws."""
    sign = -1 if highest_first else 1
    low, high = rank_bounds(sign * draws, level)
    table = intervals(draws, name, level=level)
    rank = (sign * table[name]).rank(method="first").astype(int)
    return table.assign(rank=rank, rank_low=low, rank_high=high).sort_values("rank")


def above_average(draws: pd.DataFrame) -> pd.Series:
    """Each column's chance of exceeding the mean of all. Within each draw, a doubt that they share cancels."""
    return draws.gt(draws.mean(axis="columns"), axis="index").mean()
