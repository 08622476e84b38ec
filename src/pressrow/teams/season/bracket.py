"""The postseason as tables: the bracket, the games that may still be played, and a backtest of series chances."""

import numpy as np
import pandas as pd

from pressrow.inference import scores
from pressrow.league.games import played
from pressrow.teams.forecast.futures import Futures
from pressrow.teams.forecast.model import Model
from pressrow.teams.forecast.state import states as states_of
from pressrow.teams.season.playoffs import HIGHER_SEED_HOSTS, Contest, play_series, without_hosts

# a postseason game, with no date needed
GAME_KEY = ["season", "stage", "game", "home_franchise", "away_franchise"]
LENGTHS = (4, 5, 6, 7)
SERIES_MIDDLE_DAYS = 7
COLUMNS = [
    "round",
    "team",
    "opponent",
    "wins",
    "losses",
    "win_prob",
    "likely_length",
    "over",
    "home_court",
]
COLUMNS += [*(f"in_{games}" for games in LENGTHS), "if_won", "if_lost", "seed", "opponent_seed"]
COLUMNS += ["conference", "slot", "side", "franchise", "opponent_franchise"]


def bracket(
    contests: list[Contest], kept: np.ndarray, teams: pd.Series, conferences: list[str]
) -> pd.DataFrame:
    """A row for each team in each place of the bracket that real results have given it, over the `kept` seasons.

    `slot` counts a round's contests from the top, and `side` is 0 or 1. While the opponent is unknown, so
    are the chances. `in_5` is the chance of winning in five games, and `if_won` that of winning the series
    after winning its next game.
    """
    rows = []
    for number, contest in enumerate(contests):
        sides = contest.teams[:, kept]
        known = contest.known & (np.ptp(sides, axis=1) == 0)
        for side in np.flatnonzero(known).tolist():
            team = sides[side, 0]
            row = {
                "round": contest.round,
                "slot": sum(earlier.round == contest.round for earlier in contests[:number]),
                "side": side,
                "conference": conferences[team],
                "franchise": teams.index[team],
                "team": teams.iloc[team],
                "seed": contest.seeds[side, kept][0],
            }
            if known.all():
                opponent = sides[1 - side, 0]
                row |= {
                    "opponent_franchise": teams.index[opponent],
                    "opponent": teams.iloc[opponent],
                }
                row |= _chances(contest, side, kept)
            rows.append(row)
    return pd.DataFrame(rows, columns=COLUMNS)


def _chances(contest: Contest, side: int, kept: np.ndarray) -> dict[str, object]:
    score = contest.wins[:, kept]
    real = contest.real_wins[:, kept][:, 0]
    won = score[side] > score[1 - side]
    wins_next = contest.wins_next[side, kept]
    length = score.sum(axis=0)
    over = (length == real.sum()).all()
    least = 0.5 / len(won)  # what no simulation produced may still happen
    return {
        "opponent_seed": contest.seeds[1 - side, kept][0],
        "home_court": contest.home_court[side, kept][0],
        "wins": real[side],
        "losses": real[1 - side],
        "over": over,
        "win_prob": won.mean() if over else np.clip(won.mean(), least, 1 - least),
        "likely_length": np.bincount(length).argmax(),
        **{f"in_{games}": (won & (length == games)).mean() for games in LENGTHS},
        "if_won": (won & wins_next).sum() / max(wins_next.sum(), 1),
        "if_lost": (won & ~wins_next).sum() / max((~wins_next).sum(), 1),
    }


def open_series(table: pd.DataFrame) -> pd.DataFrame:
    """The bracket's rows for each series or play-in game that is set and not over."""
    whole = ["opponent_seed", "wins", "losses", "likely_length"]
    return table[table.over.eq(False)].astype(dict.fromkeys(whole, int) | {"home_court": bool})


def games_left(series: pd.DataFrame) -> pd.DataFrame:
    """Each game that the `open_series` may still need, with its host and the chance that it is `needed`.

    A game that must end the series has the series' own chance as `decider_prob`.
    """
    lengths = series.groupby(["round", "slot"])[[f"in_{games}" for games in LENGTHS]].sum()
    rows = []
    for higher in series[series.home_court].itertuples():
        hosts = (True,) if higher.round == "play_in" else HIGHER_SEED_HOSTS
        done = higher.wins + higher.losses
        certain = done + len(hosts) // 2 + 1 - max(higher.wins, higher.losses)
        for game in range(done + 1, len(hosts) + 1):
            pair = [higher.franchise, higher.opponent_franchise]
            home, away = pair if hosts[game - 1] else pair[::-1]
            row = {
                "stage": "play_in" if higher.round == "play_in" else "playoffs",
                "round": higher.round,
                "game": game,
                "home_franchise": home,
                "away_franchise": away,
                "needed": 1.0
                if game <= certain
                else lengths.loc[(higher.round, higher.slot), f"in_{game}" :].sum(),
                "decider_prob": higher.win_prob if done + 1 == len(hosts) else np.nan,
            }
            rows.append(row)
    return pd.DataFrame(rows)


def numbered(games: pd.DataFrame) -> pd.DataFrame:
    """The postseason games that have been played, with `game`: each one's number in its series."""
    games = played(games[games.stage.isin(["play_in", "playoffs"])]).sort_values(
        "date", kind="stable"
    )
    return games.assign(game=games.groupby(_series_keys(games)).cumcount() + 1)


def _series_keys(games: pd.DataFrame) -> list[pd.Series]:
    pair = games[["home_franchise", "away_franchise"]]
    return [games.season, games.stage, pair.min(axis="columns"), pair.max(axis="columns")]


def _finished(games: pd.DataFrame) -> pd.DataFrame:
    """The games of finished best-of-sevens. For the host of Game 1: `wins` and `losses` so far, and if it `won`."""
    games = numbered(games[games.stage == "playoffs"])
    keys = _series_keys(games)
    winner = games.home_franchise.where(games.home_score > games.away_score, games.away_franchise)
    wins = (winner == games.home_franchise.groupby(keys).transform("first")).groupby(keys).cumsum()
    games = games.assign(wins=wins, losses=games.game - wins)
    final = games.groupby(keys)[["wins", "losses"]].transform("last")
    return games.assign(won=final.wins == 4)[final.max(axis="columns") == 4]


def precedents(games: pd.DataFrame) -> pd.DataFrame:
    """For each lead in a series: how many `series` since the season `since` stood so, and how many the leader `won`."""
    games = _finished(games)
    scores = games[["wins", "losses"]]
    leads = games.assign(
        wins=scores.max(axis="columns"),
        losses=scores.min(axis="columns"),
        won=games.won == (games.wins > games.losses),
    ).query("losses < wins < 4")
    table = leads.groupby(["wins", "losses"], as_index=False).won.agg(series="size", won="sum")
    return table.assign(since=games.season.min())


def past_finals(games: pd.DataFrame) -> pd.DataFrame:
    """The `champion` and `runner_up` of each season whose fifteen series are all in `games`."""
    openers = _finished(games).query("game == 1")
    finals = openers[openers.groupby("season").game.transform("size") == 15].drop_duplicates(
        "season", keep="last"
    )
    return finals[["season"]].assign(
        champion=finals.home_franchise.where(finals.won, finals.away_franchise),
        runner_up=finals.away_franchise.where(finals.won, finals.home_franchise),
    )


def series_backtest(
    model: Model, first_season: str, n: int, rng: np.random.Generator
) -> pd.DataFrame:
    """A row for each finished series from `first_season` on, seen from the host of Game 1: the higher seed.

    `forecast` is its chance on the morning of that game, simulated as the odds are. `higher_seed` is the share
    of earlier seasons' series that such teams won, counting one win and one loss more.
    """
    series = _finished(model.games).query("game == 1")
    seasons = series.groupby("season").won.agg(["sum", "size"])
    earlier = seasons.cumsum() - seasons
    series = series[series.season >= first_season]
    states = [
        state
        for season, days in series.groupby("season").date
        for state in states_of(model, season, list(days))
    ]
    chances = []
    for row, state in zip(series.itertuples(), states, strict=True):
        futures = Futures(state, n, rng)
        day = state.today + SERIES_MIDDLE_DAYS
        points = state.expected(state.occasions(day, playoffs=True)).points
        play = futures.playoff_game(futures.on(day) + points[:, None], rng)
        higher, lower = (
            np.full(n, state.teams.index.get_loc(key))
            for key in (row.home_franchise, row.away_franchise)
        )
        play = without_hosts(play, rng) if row.neutral else play
        score, _ = play_series(play, higher, lower, np.zeros((2, n)))
        chances.append((score[0] == 4).mean())
    return series[["season", "date", "home", "away", "won"]].assign(
        forecast=chances,
        higher_seed=series.season.map((earlier["sum"] + 1) / (earlier["size"] + 2)),
    )


def series_scores(backtest: pd.DataFrame, level: float) -> pd.DataFrame:
    """Brier and log scores of a `series_backtest`, the share of series picked right, and paired gaps.

    `verdict` says whether, by Brier score, the forecast "beats" a model, "trails" it or is "level" with it.
    """
    cases = backtest.reset_index(names="case").melt(
        ["case", "won"], ["higher_seed", "forecast"], "model", "chance"
    )
    given = cases.chance.where(cases.won, 1 - cases.chance).clip(lower=1e-6)
    cases = cases.assign(
        brier=(1 - given) ** 2, log_score=np.log(given), right=(given > 0.5).astype(float)
    )
    table = scores.compare(cases, ["brier", "log_score", "right"], against="forecast")
    reach = scores.margin_of_error(table.brier_gap_se, level, len(backtest))
    verdict = np.select(
        [table.brier_gap > reach, table.brier_gap < -reach], ["beats", "trails"], "level"
    )
    return table.assign(series=len(backtest), verdict=verdict)
