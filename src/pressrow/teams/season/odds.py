"""Season odds: play out the schedule, break the ties, and play the postseason, many times."""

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
from pressrow.teams.pairs import day_numbers, sides, totals, wins_between
from pressrow.teams.season.bracket import bracket
from pressrow.teams.season.playoffs import ROUNDS, Contest, Postseason, without_hosts
from pressrow.teams.season.standings import Standings

DRIFT_STEP_DAYS = 14  # ratings hold still for this long, at their value in the middle of the spell
DAYS_PER_ROUND = 15
STAKES_DAYS = 7
# How far a team gets, and the series that it must win to get there.
GOALS = {"playoffs": 0, "second_round": 1, "conference_finals": 2, "finals": 3, "title": 4}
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


@dataclass(frozen=True)
class SoFar:
    """One season as it stands. Arrays are by team, in the order of the state's teams."""

    results: pd.DataFrame  # of the regular season
    wins: np.ndarray  # [i, j]: team i's wins over j, as are the next two
    play_in_wins: np.ndarray
    playoff_wins: np.ndarray
    fixtures: np.ndarray  # rows of the model's games
    unscheduled: np.ndarray
    left: np.ndarray  # games to come, scheduled or not
    conference: np.ndarray
    division: np.ndarray
    play_in: bool
    neutral: bool
    last_day: int

    @property
    def won(self) -> np.ndarray:
        return self.wins.sum(axis=1).astype(int)

    @property
    def lost(self) -> np.ndarray:
        return self.wins.sum(axis=0).astype(int)


@dataclass(frozen=True)
class Seasons:
    """Simulated seasons, which the last axis of each array counts."""

    wins: np.ndarray  # by team
    seeds: np.ndarray
    reached: dict[str, np.ndarray]  # whether each team reached each of the GOALS
    home_won: dict[int, np.ndarray]  # for the coming fixtures, by row of the model's games
    contests: list[Contest]
    # the seasons that agree with real results; the contests alone still hold the others
    kept: np.ndarray


def season_odds(
    data: Dataset, state: State, season: str, *, n: int, level: float, rng: np.random.Generator
) -> Odds | str:
    """The odds, or a code from `NO_ODDS`. `data` and `state` are as of the same day."""
    games = data.games[data.games.season == season]
    year = start_year(season)
    if reason := _obstacle(games, state, data.league, year):
        return reason
    now = _so_far(games, state, data.league, year)
    over = not now.left.any()
    if not over and not len(now.fixtures):
        return "no_schedule"
    seasons = _simulate(now, Futures(state, n, rng), rng)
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
        stakes=_stakes(seasons, state),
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


def _so_far(games: pd.DataFrame, state: State, league: League, year: int) -> SoFar:
    teams = state.teams.index
    calendar = league.calendar(year)
    regular = games[games.stage == "regular"]
    play_in = year >= league.play_in_from
    wins = {
        stage: wins_between(played(games[games.stage == stage]), teams)
        for stage in ("regular", "play_in", "playoffs")
    }
    cut_short = calendar.cut_short is not None and state.date.date() >= calendar.cut_short
    unplayed = regular[regular.home_score.isna()]
    room = (league.season_length(year) or 0) - (wins["regular"] + wins["regular"].T).sum(
        axis=1
    ).astype(int)
    if wins["play_in"].any() or wins["playoffs"].any():
        room[:] = 0
    fixtures = _fixtures(unplayed if room.max() > 0 or cut_short else unplayed[:0], state, room)
    listed = np.bincount(
        np.searchsorted(state.positions, state.model.pairs[fixtures]).ravel(), minlength=len(teams)
    )
    return SoFar(
        results=played(regular),
        wins=wins["regular"],
        play_in_wins=wins["play_in"] * play_in,  # 2020's one-off game changed no seed
        playoff_wins=wins["playoffs"],
        fixtures=fixtures,
        unscheduled=np.maximum(room - listed, 0),
        left=np.maximum(room, listed),
        conference=np.unique([league.teams[key].conference for key in teams], return_inverse=True)[
            1
        ],
        division=np.unique([league.teams[key].division for key in teams], return_inverse=True)[1],
        play_in=play_in,
        neutral=cut_short and calendar.neutral_from is not None,
        last_day=int(day_numbers(regular.date.max())),
    )


def _simulate(now: SoFar, futures: Futures, rng: np.random.Generator) -> Seasons:
    wins, points, home_won = _play_out(now.results, now.wins, now.fixtures, futures)
    final = wins.sum(axis=1)
    for team in np.repeat(np.arange(len(final)), now.unscheduled).tolist():
        final[team] += futures.against_average(team) > 0
    record = final / np.maximum(now.won + now.lost + now.left, 1)[:, None]
    standings = Standings(
        wins, record, points, now.conference, now.division, 10 if now.play_in else 8, rng
    )
    seeds = standings.seeds()

    play = without_hosts(futures.playoff_game, rng) if now.neutral else futures.playoff_game
    postseason = Postseason(seeds, play, now.play_in_wins, now.playoff_wins)
    fields = (
        postseason.field(np.flatnonzero(now.conference == side), play_in=now.play_in)
        for side in (0, 1)
    )
    rounds = [[team for field in fields for team in field]]
    for number, name in enumerate(ROUNDS, start=1):
        futures.move_to(now.last_day + number * DAYS_PER_ROUND)
        home_court = standings.hosts_finals if name == "finals" else postseason.by_seed
        rounds.append(postseason.round(name, rounds[-1], home_court))
    kept = postseason.agrees_with_results()
    reached = np.zeros((len(GOALS), *seeds.shape), dtype=bool)
    for number, teams in enumerate(rounds):
        reached[number, teams, postseason.each] = True
    return Seasons(
        wins=final[:, kept],
        seeds=seeds[:, kept],
        reached=dict(zip(GOALS, reached[:, :, kept], strict=True)),
        home_won={row: won[kept] for row, won in home_won.items()},
        contests=postseason.contests,
        kept=kept,
    )


def _stakes(seasons: Seasons, state: State) -> pd.DataFrame:
    """Splits the seasons by each game's result, so a win counts both in the standings and as evidence."""
    rows = []
    for row, home_won in seasons.home_won.items():
        home, away = np.searchsorted(state.positions, state.model.pairs[row])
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


def _fixtures(unplayed: pd.DataFrame, state: State, room: np.ndarray) -> np.ndarray:
    """The model's rows for games to come. A postponed game stays only if it has not been listed anew."""
    model = state.model
    room = room.copy()
    kept = []
    rows = np.flatnonzero(
        model.games.game_id.isin(unplayed.game_id) & model.games.season.isin(unplayed.season)
    )
    for row in rows[::-1]:
        pair = np.searchsorted(state.positions, model.pairs[row])
        if model.day[row] >= state.today or room[pair].min() > 0:
            room[pair] -= 1
            kept.append(row)
    return np.array(kept[::-1], dtype=int)


def _play_out(
    done: pd.DataFrame, real: np.ndarray, fixtures: np.ndarray, futures: Futures
) -> tuple[np.ndarray, np.ndarray, dict[int, np.ndarray]]:
    """Wins between each pair of teams (teams, teams, n), point differentials (teams, n), and the coming results."""
    state = futures.state
    scores = done[["home_score", "away_score"]].to_numpy()
    differential = totals(sides(done, state.teams.index), scores - scores[:, ::-1], len(real)).sum(
        axis=1
    )
    wins = np.repeat(real.astype("int8")[:, :, None], futures.n, axis=2)
    points = np.repeat(differential.astype("float32")[:, None], futures.n, axis=1)
    days = np.maximum(state.model.day[fixtures], state.today)
    spells = (days - state.today) // DRIFT_STEP_DAYS
    coming = {}
    for spell in np.unique(spells):
        rows = fixtures[spells == spell]
        futures.move_to(int(days[spells == spell].mean()))
        pairs = np.searchsorted(state.positions, state.model.pairs[rows])
        for row, (home, away), margin in zip(rows, pairs, futures.fixtures(rows), strict=True):
            home_won = margin > 0
            wins[home, away] += home_won
            wins[away, home] += ~home_won
            points[home] += margin
            points[away] -= margin
            if 0 <= state.model.day[row] - state.today < STAKES_DAYS:
                coming[row] = home_won
    return wins, points, coming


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
