"""The team article's model: points are Poisson at minutes * exp(offense - the other side's defense)."""

from dataclasses import dataclass, replace
from math import lgamma

import numpy as np
import pandas as pd
from scipy.special import chndtr

from pressrow.errors import PressrowError
from pressrow.inference import summaries
from pressrow.inference.sampling import Fit, Labels, sample
from pressrow.league.games import team_names
from pressrow.league.rules import League
from pressrow.settings import Settings
from pressrow.teams.pairs import game_minutes, linked, sides, totals
from pressrow.teams.ratings import rating_table

KEPT = ["level", "home", "offense", "defense"]
MANY_TEAMS = 60


def relax(points: np.ndarray, minutes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Maximum-likelihood offense and defense: solve for each in turn, given the other, until neither moves."""
    scored = points.sum(axis=1)
    allowed = points.sum(axis=0)
    offense = np.zeros(len(points))
    for _ in range(100_000):
        defense = -np.log(allowed / (np.exp(offense) @ minutes))
        before = offense
        offense = np.log(scored / (minutes @ np.exp(-defense)))
        if np.abs(offense - before).max() < 1e-12:
            centre = (offense.mean() + defense.mean()) / 2  # the article's scale
            return offense - centre, defense - centre
    raise PressrowError(
        "the Poisson ratings did not converge.\nLook at the games with `pressrow check`."
    )


def win_probability(mean: np.ndarray, other_mean: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The exact chances that one Poisson score beats another, and that they tie (the Skellam distribution)."""
    ahead = chndtr(2 * mean, 2, 2 * other_mean)
    behind = chndtr(2 * other_mean, 2, 2 * mean)
    return ahead, 1 - ahead - behind


@dataclass(frozen=True)
class PoissonFit:
    ratings: pd.DataFrame  # by franchise, strongest first: team, offense, defense, strength
    mean_minutes: float

    def expected_points(self, team: pd.Series, opponent: pd.Series, minutes: float) -> np.ndarray:
        return minutes * np.exp(
            self.ratings.offense[team].to_numpy() - self.ratings.defense[opponent].to_numpy()
        )


def fit(games: pd.DataFrame, league: League, teams: pd.Series | None = None) -> PoissonFit | None:
    """The article's fit to played games, or None while they do not yet link all of `teams`."""
    teams = team_names(games) if teams is None else teams
    pairs = sides(games, teams.index)
    points = totals(pairs, games[["home_score", "away_score"]].to_numpy(), len(teams))
    minutes = totals(pairs, game_minutes(games, league)[:, None], len(teams))
    if not (linked(minutes) and points.sum(axis=0).all() and points.sum(axis=1).all()):
        return None
    offense, defense = relax(points, minutes)
    ratings = pd.DataFrame(
        {"team": teams, "offense": offense, "defense": defense, "strength": offense + defense}
    )
    return PoissonFit(
        ratings.sort_values("strength", ascending=False), game_minutes(games, league).mean()
    )


@dataclass(frozen=True)
class PoissonPosterior:
    """The same model with home advantage, from Stan."""

    fit: Fit
    teams: pd.Series
    games: pd.DataFrame
    league: League

    def ratings(self, level: float) -> pd.DataFrame:
        """Points a game better than an average team, on a neutral floor."""
        average = self.league.game_minutes * np.exp(self.fit["level"])[:, None]
        offense = average * np.expm1(self.fit["offense"])
        defense = -average * np.expm1(-self.fit["defense"])
        draws = pd.DataFrame(offense + defense, columns=self.teams.index)
        return rating_table(draws, self.teams, offense.mean(axis=0), defense.mean(axis=0), level)

    def for_arviz(self) -> tuple[Fit, Labels]:
        """An observation is one game: both of its scores."""
        scores = _scores(self.games, self.teams, self.league)
        level, home, offense, defense = (self.fit[name].T.astype("float32") for name in KEPT)
        log_likelihood = np.zeros((len(self.games), len(level)), dtype="float32")
        for side in scores.itertuples():
            log_rate = (
                level + offense[side.scorer - 1] - defense[side.conceder - 1] + home * side.venue
            )
            mean = side.minutes * np.exp(log_rate)
            log_likelihood[side.Index // 2] += (
                side.points * np.log(mean) - mean - lgamma(side.points + 1)
            )
        totals = (self.games.home_score + self.games.away_score).to_numpy()
        labels: Labels = dict.fromkeys(["offense", "defense"], ("team", list(self.teams)))
        fit = replace(self.fit, observed={"points": (totals, log_likelihood)})
        return fit, {**labels, "points": ("game_id", list(self.games.game_id))}

    def home_edge(self, level: float) -> pd.Series:
        points = (
            self.league.game_minutes * np.exp(self.fit["level"]) * 2 * np.sinh(self.fit["home"] / 2)
        )
        return summaries.intervals(pd.DataFrame(points), "points", level=level).iloc[0]


def _scores(games: pd.DataFrame, teams: pd.Series, league: League) -> pd.DataFrame:
    """Two rows a game, with teams numbered from 1."""
    pairs = sides(games, teams.index)
    return pd.DataFrame(
        {
            "scorer": pairs.ravel() + 1,
            "conceder": pairs[:, ::-1].ravel() + 1,
            "venue": np.where(games.neutral.to_numpy()[:, None], 0, [0.5, -0.5]).ravel(),
            "points": games[["home_score", "away_score"]].to_numpy(dtype=int).ravel(),
            "minutes": game_minutes(games, league).repeat(2),
        }
    )


def stan_data(
    games: pd.DataFrame, teams: pd.Series, league: League, settings: Settings
) -> dict[str, object]:
    scores = _scores(games, teams, league)
    cells = scores.groupby(["scorer", "conceder", "venue"], as_index=False).sum()
    by_team = scores.groupby("scorer")[["points", "minutes"]].sum()
    # A prior narrower than the league's own spread, as the NBA's is for colleges, would flatten it.
    spread = np.log((by_team.points + 1) / by_team.minutes).std()
    return {
        "n_teams": len(teams),
        "n_cells": len(cells),
        **{name: values.to_numpy() for name, values in cells.items()},
        "rating_scale": max(settings.teams.poisson.rating_scale, round(float(spread), 2)),
        "home_scale": settings.teams.poisson.home_scale,
    }


def posterior(games: pd.DataFrame, league: League, settings: Settings) -> PoissonPosterior:
    teams = team_names(games)
    data = stan_data(games, teams, league, settings)
    # The worst of a thousand R-hats is over the limit by chance alone, unless there are more draws.
    sampler = settings.teams.poisson.sampler
    draws = round(sampler.draws * max(np.log(len(teams)) / np.log(MANY_TEAMS), 1))
    found = sample(
        "teams_poisson", data, KEPT, sampler.model_copy(update={"draws": draws}), settings
    )
    return PoissonPosterior(found, teams, games, league)
