"""Season odds: what the simulated seasons say of each team, and what the results have settled."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pressrow.inference.summaries import tails
from pressrow.league.dataset import Dataset
from pressrow.league.games import played
from pressrow.league.rules import Calendar, League, start_year
from pressrow.teams.forecast.futures import Futures
from pressrow.teams.forecast.state import State
from pressrow.teams.season.bracket import bracket
from pressrow.teams.season.simulation import GOALS, Seasons, Simulation
from pressrow.teams.season.so_far import SoFar, so_far

STAKES_DAYS = 7
# The codes that stand in for odds, with their wording in an error message.
NO_ODDS = {
    "no_league_file": "they need a league file in params/leagues/, with its teams and playoff rules",
    "no_rules": "the league file has no playoff rules for this season",
    "one_off_rules": "this season was cut short, and its playoff places were settled by rules that we do not model",
    "unsupported_format": "the playoff rules need two conferences of at least ten teams",
    "missing_teams": "some teams have no games in the data",
    "no_regular_games": "the data hold no regular-season game of this season",
    "late_start": "the data do not go back to opening night",
    "no_schedule": "the data hold no schedule of the games to come",
    "bracket_mismatch": "the postseason games in the data do not fit the standings",
}


@dataclass(frozen=True)
class Odds:
    """A probability here is exactly 0 or 1 only if the results so far have settled it."""

    table: pd.DataFrame  # by franchise
    seeds: pd.DataFrame  # by franchise, a column for each seed before the play-in
    unscheduled: int  # games, counted for each team, that were played against an average side
    regular_season_over: bool
    # for each side of the next seven days' fixtures, its odds if it wins and if it loses
    stakes: pd.DataFrame
    bracket: pd.DataFrame  # empty until the regular season is over
    neutral: bool  # whether the postseason has no home court


def season_odds(
    data: Dataset, state: State, season: str, *, n: int, level: float, rng: np.random.Generator
) -> Odds | str:
    """The odds, or a code from `NO_ODDS`. `data` and `state` are as of the same day."""
    games = data.games[data.games.season == season]
    year = start_year(season)
    if reason := _obstacle(games, state, data.league, year):
        return reason
    now = so_far(games, state, data.league)
    over = not now.left.any()
    if not over and not len(now.fixtures):
        return "no_schedule"
    seasons, home_won = _simulate(Simulation(now, Futures(state, n, rng)))
    if not seasons.kept.any():
        return "bracket_mismatch"

    seeds = seasons.seeds
    best, worst = (seeds.min(axis=1), seeds.max(axis=1)) if over else _seed_range(now)
    is_in, is_out = _playoff_fate(best, worst, now.play_in_wins, now.play_in)
    series_won = (now.playoff_wins >= 4).sum(axis=1)
    beaten = is_out | (now.playoff_wins >= 4).any(axis=0)
    low, high = np.quantile(seasons.wins, tails(level), axis=1, method="inverted_cdf")
    conferences = [data.league.teams[key].conference for key in state.teams.index]
    columns = {
        "team": state.teams,
        "conference": conferences,
        "won": now.won,
        "lost": now.lost,
        "wins": seasons.wins.mean(axis=1),
        "wins_low": low,
        "wins_high": high,
        "seed": seeds.mean(axis=1),
    }
    for goal, needed in GOALS.items():
        certain = is_in & (series_won >= needed)
        columns[goal] = _open_unless(
            seasons.reached[goal].mean(axis=1), certain, beaten & ~certain, n
        )
    top = 6 if now.play_in else 8
    columns["top_six"] = _open_unless((seeds <= 6).mean(axis=1), worst <= 6, best > 6, n)
    in_play_in = (seeds > 6) & (seeds <= 10) & now.play_in
    columns["play_in"] = _open_unless(
        in_play_in.mean(axis=1),
        (best > 6) & (worst <= 10) & now.play_in,
        (worst <= 6) | (best > 10) | (not now.play_in),
        n,
    )
    columns["games_left"] = now.left
    columns["schedule_left"] = _schedule_left(now, state)
    columns["magic_number"] = np.select(
        [worst <= top, best > top], [0, np.nan], _magic_numbers(now, top)
    )
    table = pd.DataFrame(columns).sort_values(["conference", "seed"])
    by_seed = pd.DataFrame(index=state.teams.index)
    for seed in range(1, np.bincount(now.conference).max() + 1):
        possible = (best <= seed) & (seed <= worst)
        by_seed[seed] = _open_unless(
            (seeds == seed).mean(axis=1), possible & (best == worst), ~possible, n
        )
    return Odds(
        table=table,
        seeds=by_seed.loc[table.index],
        unscheduled=int(now.unscheduled.sum()),
        regular_season_over=over,
        stakes=_stakes(seasons, home_won, state),
        bracket=bracket(seasons.contests if over else [], seasons.kept, state.teams, conferences),
        neutral=now.neutral,
    )


def _obstacle(games: pd.DataFrame, state: State, league: League, year: int) -> str | None:
    if not league.teams:
        return "no_league_file"
    if year < league.playoffs_from or not league.season_length(year):
        return "no_rules"
    calendar = league.calendar(year)
    if (
        calendar.cut_short
        and state.date.date() >= calendar.cut_short
        and not _field_is_set(games, calendar)
    ):
        return "one_off_rules"
    if len(state.teams) < sum(team.joined <= year for team in league.teams.values()):
        return "missing_teams"
    sizes = Counter(league.teams[key].conference for key in state.teams.index)
    if len(sizes) != 2 or min(sizes.values()) < 10:
        return "unsupported_format"
    if not (games.stage == "regular").any():
        return "no_regular_games"
    if calendar.opens and games.date.min() > pd.Timestamp(calendar.opens):
        return "late_start"
    return None


def _field_is_set(games: pd.DataFrame, calendar: Calendar) -> bool:
    """In a season that was cut short: once its play-in, or else a playoff game, has a result."""
    return bool(
        played(games)
        .stage.isin(["playoffs", *(["play_in"] if calendar.play_in_days == 1 else [])])
        .any()
    )


def _simulate(simulation: Simulation) -> tuple[Seasons, dict[int, np.ndarray]]:
    """The seasons, and in each whether the hosts won the coming fixtures, by row of the model's games."""
    state, remainder = simulation.state, simulation.now.remainder
    occasions = remainder.occasions(state)
    edges, stages = remainder.parts(state.season_points(state.expected(occasions), occasions))
    tally = simulation.results()
    home_won = {}
    for at, margins in simulation.futures.fixtures(remainder.fixtures):
        margins += edges[at, None]
        tally.add(simulation.pairs[at], margins)
        for row, margin in zip(remainder.fixtures[at], margins, strict=True):
            if 0 <= state.model.day[row] - state.today < STAKES_DAYS:
                home_won[row] = margin > 0
    seasons = simulation.finish(tally, stages)
    return seasons, {row: won[seasons.kept] for row, won in home_won.items()}


def _stakes(seasons: Seasons, coming: dict[int, np.ndarray], state: State) -> pd.DataFrame:
    """Splits the seasons by each game's result, so a win counts both in the standings and as evidence."""
    rows = []
    for row, home_won in coming.items():
        home, away = state.place(state.model.pairs[row])
        for team, won in ((home, home_won), (away, ~home_won)):
            chances = [
                (seasons.reached[goal][team] & result).sum() / max(result.sum(), 1)
                for goal in ("playoffs", "title")
                for result in (won, ~won)
            ]
            rows.append([state.model.games.game_id[row], state.teams.index[team], *chances])
    names = [
        "game_id",
        "franchise",
        "playoffs_if_won",
        "playoffs_if_lost",
        "title_if_won",
        "title_if_lost",
    ]
    return pd.DataFrame(rows, columns=names)


def _schedule_left(now: SoFar, state: State) -> np.ndarray:
    """The mean rating today of each team's opponents in the fixtures to come."""
    pairs = state.place(state.model.pairs[now.fixtures])
    opponents = pd.Series(state.summary(0.5).rating.to_numpy()[pairs[:, ::-1].ravel()])
    return opponents.groupby(pairs.ravel()).mean().reindex(range(len(now.left))).to_numpy()


def _magic_numbers(now: SoFar, places: int) -> np.ndarray:
    """The wins, with losses by the nearest team outside, that would put each team in the first `places` outright."""
    rivals = (now.conference == now.conference[:, None]) & ~np.eye(len(now.left), dtype=bool)
    most = np.sort(np.where(rivals, now.won + now.left, -1), axis=1)[:, -places]
    return np.maximum(most + 1 - now.won, 0)


def _seed_range(now: SoFar) -> tuple[np.ndarray, np.ndarray]:
    """Bounds on each team's seed that hold whatever happens. Ties count against certainty."""
    games = np.maximum(now.won + now.lost + now.left, 1)
    rivals = now.conference == now.conference[:, None]
    least = now.won / games
    most = (now.won + now.left) / games
    return 1 + (rivals & (least > most[:, None])).sum(axis=1), (
        rivals & (most >= least[:, None])
    ).sum(axis=1)


def _playoff_fate(
    best: np.ndarray, worst: np.ndarray, play_in_wins: np.ndarray, play_in: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Who is certainly in the playoffs, and who is certainly out."""
    if not play_in:
        return worst <= 8, best > 8
    won = play_in_wins.sum(axis=1)
    lost = play_in_wins.sum(axis=0)
    return (worst <= 6) | (won >= np.where(worst <= 8, 1, 2)), (best > 10) | (
        lost >= np.where(best <= 8, 2, 1)
    )


def _open_unless(
    share: np.ndarray, certain: np.ndarray, impossible: np.ndarray, n: int
) -> np.ndarray:
    """What no simulation produced may still happen."""
    return np.select([certain, impossible], [1.0, 0.0], np.clip(share, 0.5 / n, 1 - 0.5 / n))
