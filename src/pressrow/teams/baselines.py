"""The simpler forecasts that ours must beat. Each gives (home points, away points, home win probability)."""

import numpy as np

from pressrow.teams import poisson
from pressrow.teams.forecast import Model, batches
from pressrow.teams.pairs import game_minutes, linked, totals

POISSON_MINIMUM_GAMES = 5  # for every team; with fewer, the unpenalised fit is wild
NO_HISTORY_POINTS = 105
# FiveThirtyEight's published Elo of 2015.
ELO_K, ELO_HOME, ELO_CARRY_OVER, ELO_PER_POINT = 20, 100, 0.75, 28


def from_means(home: np.ndarray, away: np.ndarray) -> np.ndarray:
    """Two expected scores read as Poisson means, with ties shared."""
    ahead, level = poisson.win_probability(home, away)
    return np.column_stack([home, away, ahead + level / 2])


def season_so_far(model: Model, which: np.ndarray, cutoffs: np.ndarray) -> dict[str, np.ndarray]:
    """The article's three forecasts, each from the season's games before the cutoff.

    Until one has enough games it gives the league's mean, which on opening night is last season's.
    """
    scores, minutes = model.games[["home_score", "away_score"]].to_numpy(), game_minutes(model.games)
    done, n_teams = ~np.isnan(scores[:, 0]), len(model.teams)
    hosted = done & ~model.games.neutral.to_numpy()
    league, team, article = np.empty((len(which), 3)), np.empty((len(which), 2)), np.empty((len(which), 2))
    known_linked: set[tuple[int, int]] = set()
    for (year, cutoff), at in batches(model.year[which], cutoffs, np.arange(len(which))).items():
        earlier = done & (model.day < cutoff)
        known, recent = earlier & (model.year == year), earlier & (model.year >= year - 1)
        basis = known if known.any() else recent
        mean = scores[basis].mean() if basis.any() else NO_HISTORY_POINTS
        home_wins = scores[recent & hosted] @ [1, -1] > 0
        league[at] = mean, mean, (home_wins.sum() + 1) / (len(home_wins) + 2)

        pairs, next_up = model.pairs[known], model.pairs[which[at]]
        count, points = (np.bincount(pairs.ravel(), minlength=n_teams), totals(pairs, scores[known], n_teams))
        team[at] = np.where(count > 0, points.sum(axis=1) / np.maximum(count, 1), mean)[next_up]
        article[at] = mean
        active = np.union1d(pairs, next_up)
        scoring = points.sum(axis=0)[active].all() and points.sum(axis=1)[active].all()
        if scoring and count[active].min() >= POISSON_MINIMUM_GAMES:
            time = totals(pairs, minutes[known, None], n_teams)[np.ix_(active, active)]
            if (year, len(active)) in known_linked or linked(time):
                known_linked.add((year, len(active)))
                offense, defense = poisson.relax(points[np.ix_(active, active)], time)
                home_away = np.searchsorted(active, next_up)
                article[at] = minutes[known].mean() * np.exp(offense[home_away] - defense[home_away[:, ::-1]])
    league[model.games.neutral.to_numpy()[which], 2] = 0.5
    return {"league_mean": league, "team_mean": from_means(*team.T), "poisson": from_means(*article.T)}


def elo(model: Model, which: np.ndarray, cutoffs: np.ndarray, league_mean: np.ndarray) -> np.ndarray:
    """Elo with margin of victory. It predicts a margin, which is spread around the league's mean score."""
    margins = (model.games.home_score - model.games.away_score).to_numpy()
    edge = np.where(model.games.neutral, 0, ELO_HOME)
    done = np.flatnonzero(~np.isnan(margins))
    columns = model.year, model.day, *model.pairs.T, margins, edge
    history = sorted(zip(*(column[done].tolist() for column in columns), strict=True), reverse=True)
    rating, season, gaps = [0.0] * len(model.teams), 0, np.empty(len(which))

    def enter(year: int) -> None:
        nonlocal rating, season
        if year > season:
            rating, season = [value * ELO_CARRY_OVER for value in rating], year

    for moment, at in batches(model.year[which], cutoffs, np.arange(len(which))).items():
        while history and history[-1][:2] < moment:
            year, _, home, away, margin, bonus = history.pop()
            enter(year)
            gap = rating[home] - rating[away] + bonus
            weight = (abs(margin) + 3) ** 0.8 / max(7.5 + 0.006 * (gap if margin > 0 else -gap), 1)
            change = ELO_K * weight * ((margin > 0) - 1 / (1 + 10 ** (-gap / 400)))
            rating[home], rating[away] = rating[home] + change, rating[away] - change
        enter(moment[0])
        gaps[at] = np.array(rating)[model.pairs[which[at]]] @ [1, -1] + edge[which[at]]
    half = gaps / ELO_PER_POINT / 2
    return np.column_stack([league_mean + half, league_mean - half, 1 / (1 + 10 ** (-gaps / 400))])
