"""Forecasts made only from earlier games, as one long table, and scores over that table."""

import numpy as np
import pandas as pd

from pressrow.inference import scores
from pressrow.league.games import team_names
from pressrow.league.rules import League
from pressrow.teams import poisson
from pressrow.teams.evaluation import baselines
from pressrow.teams.forecast.model import LineupMode, Model, with_intervals

GAME = [
    "game_id",
    "date",
    "season",
    "home",
    "away",
    "home_score",
    "away_score",
    "home_franchise",
    "away_franchise",
]
GAME += ["stage", "neutral"]
PREDICTION = ["home_pred", "away_pred", "home_win_prob"]
# Our own models, simplest first. `scores_only` is the forecast without players, and appears only beside one with them.
MODELS = ["league_mean", "team_mean", "elo", "poisson", "scores_only", "forecast"]
METRICS = ["mae", "margin_mae", "brier", "log_score"]


def forecasts(
    model: Model, which: np.ndarray, cutoffs: np.ndarray, lineups: LineupMode = "expected"
) -> pd.DataFrame:
    """A row for each model and each of the model's games in `which`, from games before that game's cutoff day."""
    games = model.games.loc[which, GAME]
    simple = baselines.season_so_far(model, which, cutoffs)
    simple["elo"] = baselines.elo(model, which, cutoffs, simple["league_mean"][:, 0])
    tables = {name: pd.DataFrame(values, which, PREDICTION) for name, values in simple.items()}
    tables["forecast"] = model.predict(which, cutoffs, lineups)
    if model.history.knows_players(cutoffs).any():
        tables["scores_only"] = model.predict(which, cutoffs, "none")
    return _long({name: games.join(tables[name]) for name in MODELS if name in tables})


def _long(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["model", "case"]).reset_index()


def walk_forward(
    model: Model,
    first: pd.Timestamp,
    last: pd.Timestamp,
    *,
    refit: str,
    lineups: LineupMode = "expected",
) -> pd.DataFrame:
    """Every game played from `first` to `last`, forecast that morning ("day") or on its Monday ("week")."""
    which = np.flatnonzero(model.games.date.between(first, last) & model.games.home_score.notna())
    days_since_monday = model.games.date.dt.day_of_week.to_numpy()[which]
    cutoffs = model.day[which] - days_since_monday if refit == "week" else model.day[which]
    return forecasts(model, which, cutoffs, lineups)


def split_forecasts(
    training: pd.DataFrame, test: pd.DataFrame, league: League
) -> pd.DataFrame | None:
    """The article's three forecasts of `test`, or None if `training` does not link every team."""
    fit = poisson.fit(training, league, team_names(pd.concat([training, test])))
    if fit is None or len(test) < 2:
        return None
    points = pd.Series(training[["home_score", "away_score"]].to_numpy().ravel())
    by_team = points.groupby(
        training[["home_franchise", "away_franchise"]].to_numpy().ravel()
    ).mean()
    home = test.home_franchise
    away = test.away_franchise
    means = {
        "league_mean": [np.full(len(test), points.mean())] * 2,
        "team_mean": [by_team[home].to_numpy(), by_team[away].to_numpy()],
        # The game's real length would give away whether it went to overtime.
        "poisson": [
            fit.expected_points(*pair, fit.mean_minutes) for pair in ((home, away), (away, home))
        ],
    }
    games = test[GAME].reset_index(drop=True)
    return _long(
        {
            name: games.join(pd.DataFrame(baselines.from_means(*pair), columns=PREDICTION))
            for name, pair in means.items()
        }
    )


def split(
    games: pd.DataFrame, test_share: float, rng: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Training and test games, at random."""
    held_out = rng.permutation(len(games)) < round(test_share * len(games))
    return games[~held_out], games[held_out]


def with_outside(ours: pd.DataFrame, outside: pd.DataFrame) -> pd.DataFrame:
    """Our rows, and the outside forecasts of the same games. One that has a name of ours is set apart."""
    outside = outside.dropna(subset=["home_pred", "home_win_prob"], how="all").drop(
        columns="margin", errors="ignore"
    )
    names = outside.model.mask(outside.model.isin(MODELS), "outside " + outside.model)
    theirs = ours.drop_duplicates("case")[["case", *GAME]].merge(
        outside.assign(model=names), on="game_id"
    )
    return pd.concat([ours, theirs], ignore_index=True)


def compare(table: pd.DataFrame, *, against: str) -> pd.DataFrame:
    """A row for each model, which depends on no model but itself and `against`.

    For each of METRICS, say `mae`: `mae` and `mae_se` are over the `mae_games` that the model can be scored on.
    `mae_gap` and `mae_gap_se` are paired over the `mae_shared_games` that `against` has too, on which the model
    scores `mae_shared` and `against` scores `mae_against`. `games` and `shared_games` count any kind of forecast.
    Standard errors count games, since a game's two scores are related.
    """
    home_error = table.home_score - table.home_pred
    away_error = table.away_score - table.away_pred
    home_won = table.home_score > table.away_score
    chance = table.home_win_prob.clip(1e-6, 1 - 1e-6)
    cases = table[["model", "case"]].assign(
        mae=(home_error.abs() + away_error.abs()) / 2,
        margin_mae=(home_error - away_error).abs(),
        brier=(chance - home_won) ** 2,
        log_score=np.log(chance.where(home_won, 1 - chance)),
    )
    # The article treats each score as its own case.
    columns = {
        "mae_se_by_score": pd.concat([home_error, away_error])
        .abs()
        .groupby(np.tile(table.model, 2))
        .sem()
    }
    columns["games"] = cases.groupby("model").size()
    columns["shared_games"] = (
        cases.case.isin(cases.case[cases.model == against]).groupby(cases.model).sum()
    )
    for metric in METRICS:
        own = cases.pivot(index="case", columns="model", values=metric)
        gaps = own.sub(own[against], axis="index")
        columns[f"{metric}_games"] = own.count()
        columns[f"{metric}_shared_games"] = gaps.count()
        columns[f"{metric}_shared"] = own.where(gaps.notna()).mean()
        columns[f"{metric}_against"] = (own - gaps).mean()
    return scores.compare(cases, METRICS, against=against).join(pd.DataFrame(columns), on="model")


def calibration(table: pd.DataFrame, level: float) -> pd.DataFrame:
    """How often favourites won, by their forecast chance, with Wilson intervals."""
    ours = table[table.model == "forecast"]
    chance = np.maximum(ours.home_win_prob, 1 - ours.home_win_prob)
    won = (ours.home_win_prob >= 0.5) == (ours.home_score > ours.away_score)
    bins = pd.DataFrame({"chance": chance, "won": won}).groupby(np.minimum(chance // 0.05, 17))
    result = bins.agg(
        chance=("chance", "mean"), won=("won", "mean"), games=("won", "size")
    ).reset_index(drop=True)
    z = scores.margin_of_error(1, level)
    n = result.games
    centre = result.won + z**2 / (2 * n)
    reach = z * np.sqrt(result.won * (1 - result.won) / n + z**2 / (4 * n**2))
    return result.assign(
        won_low=(centre - reach) / (1 + z**2 / n), won_high=(centre + reach) / (1 + z**2 / n)
    )


def coverage(
    table: pd.DataFrame, levels: tuple[float, ...] = (0.5, 0.8, 0.9, 0.95)
) -> pd.DataFrame:
    """The share of real margins and totals inside the forecast model's intervals."""
    ours = table[table.model == "forecast"]
    rows = []
    actual = {
        "margin": ours.home_score - ours.away_score,
        "total": ours.home_score + ours.away_score,
    }
    for level in levels:
        bounds = with_intervals(ours, level)
        inside = {
            name: value.between(bounds[f"{name}_low"], bounds[f"{name}_high"]).mean()
            for name, value in actual.items()
        }
        rows.append({"level": level, **inside})
    return pd.DataFrame(rows)
