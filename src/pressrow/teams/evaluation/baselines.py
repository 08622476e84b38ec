"""The simpler forecasts that ours must beat. Each gives (home points, away points, home win probability)."""

import numpy as np

from pressrow.teams import poisson
from pressrow.teams.forecast.kalman import batches
from pressrow.teams.forecast.model import Model
from pressrow.teams.pairs import game_minutes, linked_teams, totals

POISSON_MINIMUM_GAMES = 5  # for a team; with fewer, the unpenalised fit is wild
# games that the usual team has played; then it goes ahead without those that have too few
POISSON_WAITS_UNTIL = 8
NO_HISTORY_POINTS_A_MINUTE = 105 / 48
# FiveThirtyEight's published Elo of 2015.
ELO_K = 20
ELO_HOME = 100
ELO_CARRY_OVER = 0.75
ELO_PER_POINT = 28


def from_means(home: np.ndarray, away: np.ndarray) -> np.ndarray:
    """Two expected scores read as Poisson means, with ties shared."""
    ahead, level = poisson.win_probability(home, away)
    return np.column_stack([home, away, ahead + level / 2])


def season_so_far(model: Model, which: np.ndarray, cutoffs: np.ndarray) -> dict[str, np.ndarray]:
    """The article's three forecasts, each from the season's games before the cutoff.

    Until one has enough games it gives the league's mean, which on opening night is last season's.
    """
    scores = model.games[["home_score", "away_score"]].to_numpy()
    minutes = game_minutes(model.games, model.league)
    neutral = model.games.neutral.to_numpy()
    done = ~np.isnan(scores[:, 0])
    home_won = scores[:, 0] > scores[:, 1]
    n_teams = len(model.teams)
    league = np.empty((len(which), 3))
    team, article = np.empty((2, len(which), 2))
    for (year, cutoff), at in batches(model.year[which], cutoffs).items():
        recent = np.flatnonzero(done & (model.day < cutoff) & (model.year >= year - 1))
        known = recent[model.year[recent] == year]
        basis = known if len(known) else recent
        mean = (
            scores[basis].mean()
            if len(basis)
            else NO_HISTORY_POINTS_A_MINUTE * model.league.game_minutes
        )
        hosted = recent[~neutral[recent]]
        league[at] = mean, mean, (home_won[hosted].sum() + 1) / (len(hosted) + 2)

        pairs = model.pairs[known]
        next_up = model.pairs[which[at]]
        count = np.bincount(pairs.ravel(), minlength=n_teams)
        points = totals(pairs, scores[known], n_teams)
        team[at] = np.where(count > 0, points.sum(axis=1) / np.maximum(count, 1), mean)[next_up]
        article[at] = mean
        ready = (count >= POISSON_MINIMUM_GAMES) & points.any(axis=0) & points.any(axis=1)
        if len(known) and (
            ready[np.union1d(pairs, next_up)].all() or count[pairs].mean() >= POISSON_WAITS_UNTIL
        ):
            rates = _poisson_rates(
                points, totals(pairs, minutes[known, None], n_teams), ready, next_up
            )
            article[at] = np.where(np.isnan(rates), mean, minutes[known].mean() * rates)
    league[neutral[which], 2] = 0.5
    return {
        "league_mean": league,
        "team_mean": from_means(*team.T),
        "poisson": from_means(*article.T),
    }


def _poisson_rates(
    points: np.ndarray, minutes: np.ndarray, ready: np.ndarray, pairs: np.ndarray
) -> np.ndarray:
    """Points a minute for both sides of each pair, or NaN unless both are ready and linked to the rest."""
    fitted = linked_teams(minutes * np.outer(ready, ready))
    offense, defense = np.full((2, len(ready)), np.nan)
    among = np.ix_(fitted, fitted)
    if fitted.any() and points[among].any(axis=0).all() and points[among].any(axis=1).all():
        offense[fitted], defense[fitted] = poisson.relax(points[among], minutes[among])
    return np.exp(offense[pairs] - defense[pairs[:, ::-1]])


def elo(
    model: Model, which: np.ndarray, cutoffs: np.ndarray, league_mean: np.ndarray
) -> np.ndarray:
    """Elo with margin of victory. It predicts a margin, which is spread around the league's mean score."""
    margins = (model.games.home_score - model.games.away_score).to_numpy()
    edge = np.where(model.games.neutral, 0, ELO_HOME)
    done = np.flatnonzero(~np.isnan(margins))
    columns = model.year, model.day, *model.pairs.T, margins, edge
    history = sorted(zip(*(column[done].tolist() for column in columns), strict=True), reverse=True)
    rating = [0.0] * len(model.teams)
    season = 0
    gaps = np.empty(len(which))

    def enter(year: int) -> None:
        nonlocal rating, season
        if year > season:
            rating = [value * ELO_CARRY_OVER for value in rating]
            season = year

    for moment, at in batches(model.year[which], cutoffs).items():
        while history and history[-1][:2] < moment:
            year, _, home, away, margin, bonus = history.pop()
            enter(year)
            gap = rating[home] - rating[away] + bonus
            weight = (abs(margin) + 3) ** 0.8 / max(7.5 + 0.006 * (gap if margin > 0 else -gap), 1)
            change = ELO_K * weight * ((margin > 0) - 1 / (1 + 10 ** (-gap / 400)))
            rating[home] += change
            rating[away] -= change
        enter(moment[0])
        gaps[at] = np.array(rating)[model.pairs[which[at]]] @ [1, -1] + edge[which[at]]
    half = gaps / ELO_PER_POINT / 2
    return np.column_stack([league_mean + half, league_mean - half, 1 / (1 + 10 ** (-gaps / 400))])
