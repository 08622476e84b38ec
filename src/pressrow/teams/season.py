"""Season odds: play out the schedule, break the ties, and play the postseason, many times."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pressrow.inference.summaries import tails
from pressrow.league.dataset import Dataset
from pressrow.league.games import played
from pressrow.league.rules import League, start_year
from pressrow.teams.forecast import Futures, State, day_numbers
from pressrow.teams.pairs import sides, totals, wins_between
from pressrow.teams.playoffs import Postseason
from pressrow.teams.standings import Standings

DRIFT_STEP_DAYS = 14  # ratings hold still for this long, at their value in the middle of the spell
DAYS_PER_ROUND = 15


@dataclass(frozen=True)
class Odds:
    """A probability here is exactly 0 or 1 only if the results so far have settled it."""

    table: pd.DataFrame  # by franchise
    seeds: pd.DataFrame  # by franchise, a column for each seed before the play-in
    unscheduled: int  # games, counted for each team, that were played against an average side
    regular_season_over: bool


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
    last_day: int

    @property
    def won(self) -> np.ndarray:
        return self.wins.sum(axis=1).astype(int)

    @property
    def lost(self) -> np.ndarray:
        return self.wins.sum(axis=0).astype(int)


def season_odds(
    data: Dataset, state: State, season: str, *, n: int, level: float, rng: np.random.Generator
) -> Odds | str:
    """The odds, or the reason that there are none. `data` and `state` are as of the same day."""
    games, year = data.games[data.games.season == season], start_year(season)
    if reason := _obstacle(games, state, data.league, year):
        return reason
    now = _so_far(games, state, data.league, year)
    if now.left.any() and not len(now.fixtures):
        return "the data hold no schedule of the games to come"
    wins, seeds, rounds = _simulate(now, Futures(state, n, rng), rng)
    if not seeds.size:
        return "the postseason games in the data do not fit the standings, so some results must be missing"

    def chance(survivors: np.ndarray) -> np.ndarray:
        return np.bincount(survivors.ravel(), minlength=len(seeds)) / seeds.shape[1]

    best, worst = _seed_range(now) if now.left.any() else (seeds.min(axis=1), seeds.max(axis=1))
    is_in, is_out = _playoff_fate(best, worst, now.play_in_wins, now.play_in)
    series_won, beaten = (now.playoff_wins >= 4).sum(axis=1), is_out | (now.playoff_wins >= 4).any(axis=0)
    low, high = np.quantile(wins, tails(level), axis=1, method="inverted_cdf")
    columns = {
        "team": state.teams,
        "conference": [data.league.teams[key].conference for key in state.teams.index],
        "won": now.won,
        "lost": now.lost,
        "wins": wins.mean(axis=1),
        "wins_low": low,
        "wins_high": high,
        "seed": seeds.mean(axis=1),
        "playoffs": _open_unless(chance(rounds[0]), is_in, is_out, n),
        "finals": _open_unless(chance(rounds[3]), series_won >= 3, beaten & (series_won < 3), n),
        "title": _open_unless(chance(rounds[4]), series_won >= 4, beaten, n),
    }
    table, by_seed = pd.DataFrame(columns).sort_values(["conference", "seed"]), pd.DataFrame(index=state.teams.index)
    for seed in range(1, np.bincount(now.conference).max() + 1):
        possible = (best <= seed) & (seed <= worst)
        by_seed[seed] = _open_unless((seeds == seed).mean(axis=1), possible & (best == worst), ~possible, n)
    return Odds(table, by_seed.loc[table.index], int(now.unscheduled.sum()), not now.left.any())


def _obstacle(games: pd.DataFrame, state: State, league: League, year: int) -> str | None:
    if year < league.playoffs_from or not league.season_length(year) or not league.teams:
        return "pressrow has no playoff rules for this league and season"
    if len(state.teams) < sum(team.joined <= year for team in league.teams.values()):
        return "some teams have no games in the data"
    sizes = Counter(league.teams[key].conference for key in state.teams.index)
    if len(sizes) != 2 or min(sizes.values()) < 10:
        return "the playoff rules need two conferences of at least ten teams"
    if (opens := league.calendar(year).opens) and games.date.min() > pd.Timestamp(opens):
        return "the data do not go back to opening night"
    return None


def _so_far(games: pd.DataFrame, state: State, league: League, year: int) -> SoFar:
    teams, regular, play_in = state.teams.index, games[games.stage == "regular"], year >= league.play_in_from
    wins = {
        stage: wins_between(played(games[games.stage == stage]), teams) for stage in ("regular", "play_in", "playoffs")
    }
    under_way = not (wins["play_in"].any() or wins["playoffs"].any())
    room = under_way * (
        (league.season_length(year) or 0) - (wins["regular"] + wins["regular"].T).sum(axis=1).astype(int)
    )
    fixtures = _fixtures(regular[regular.home_score.isna() & (room > 0).any()], state, room)
    listed = np.bincount(np.searchsorted(state.positions, state.model.pairs[fixtures]).ravel(), minlength=len(teams))
    return SoFar(
        results=played(regular),
        wins=wins["regular"],
        play_in_wins=wins["play_in"] * play_in,  # 2020's one-off game changed no seed
        playoff_wins=wins["playoffs"],
        fixtures=fixtures,
        unscheduled=np.maximum(room - listed, 0),
        left=np.maximum(room, listed),
        conference=np.unique([league.teams[key].conference for key in teams], return_inverse=True)[1],
        division=np.unique([league.teams[key].division for key in teams], return_inverse=True)[1],
        play_in=play_in,
        last_day=int(day_numbers(regular.date.max())),
    )


def _simulate(
    now: SoFar, futures: Futures, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """Final wins, seeds, and the teams left in each round. Seasons that contradict real results are dropped."""
    wins, points = _play_out(now.results, now.wins, now.fixtures, futures)
    final = wins.sum(axis=1)
    for team in np.repeat(np.arange(len(final)), now.unscheduled).tolist():
        final[team] += futures.against_average(team) > 0
    record = final / np.maximum(now.won + now.lost + now.left, 1)[:, None]
    seeds = Standings(wins, record, points, now.conference, now.division, 10 if now.play_in else 8, rng).seeds()

    postseason = Postseason(seeds, futures.playoff_game, now.play_in_wins, now.playoff_wins)
    fields = (postseason.field(np.flatnonzero(now.conference == side), play_in=now.play_in) for side in (0, 1))
    rounds = [[team for field in fields for team in field]]
    by_record = rng.random(record.shape) * 1e-6 - record  # for home court in the Finals; a tie goes by lot
    for number, standing in enumerate([postseason.seeds] * 3 + [by_record], start=1):
        futures.move_to(now.last_day + number * DAYS_PER_ROUND)
        rounds.append(postseason.round(rounds[-1], standing))
    kept = postseason.agrees_with_results()
    return final[:, kept], seeds[:, kept], [np.array(teams)[:, kept] for teams in rounds]


def _fixtures(unplayed: pd.DataFrame, state: State, room: np.ndarray) -> np.ndarray:
    """The model's rows for games to come. A postponed game stays only if it has not been listed anew."""
    model, room, kept = state.model, room.copy(), []
    rows = np.flatnonzero(model.games.game_id.isin(unplayed.game_id) & model.games.season.isin(unplayed.season))
    for row in rows[::-1]:
        pair = np.searchsorted(state.positions, model.pairs[row])
        if model.day[row] >= state.today or room[pair].min() > 0:
            room[pair] -= 1
            kept.append(row)
    return np.array(kept[::-1], dtype=int)


def _play_out(
    done: pd.DataFrame, real: np.ndarray, fixtures: np.ndarray, futures: Futures
) -> tuple[np.ndarray, np.ndarray]:
    """Wins between each pair of teams (teams, teams, n), and point differentials (teams, n)."""
    state, scores = futures.state, done[["home_score", "away_score"]].to_numpy()
    differential = totals(sides(done, state.teams.index), scores - scores[:, ::-1], len(real)).sum(axis=1)
    wins = np.repeat(real.astype("int8")[:, :, None], futures.n, axis=2)
    points = np.repeat(differential.astype("float32")[:, None], futures.n, axis=1)
    days = np.maximum(state.model.day[fixtures], state.today)
    spells = (days - state.today) // DRIFT_STEP_DAYS
    for spell in np.unique(spells):
        rows = fixtures[spells == spell]
        futures.move_to(int(days[spells == spell].mean()))
        pairs = np.searchsorted(state.positions, state.model.pairs[rows])
        for (home, away), margin in zip(pairs, futures.fixtures(rows), strict=True):
            home_won = margin > 0
            wins[home, away] += home_won
            wins[away, home] += ~home_won
            points[home] += margin
            points[away] -= margin
    return wins, points


def _seed_range(now: SoFar) -> tuple[np.ndarray, np.ndarray]:
    """Bounds on each team's seed that hold whatever happens. Ties count against certainty."""
    games, rivals = np.maximum(now.won + now.lost + now.left, 1), now.conference == now.conference[:, None]
    least, most = now.won / games, (now.won + now.left) / games
    return 1 + (rivals & (least > most[:, None])).sum(axis=1), (rivals & (most >= least[:, None])).sum(axis=1)


def _playoff_fate(
    best: np.ndarray, worst: np.ndarray, play_in_wins: np.ndarray, play_in: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Who is certainly in the playoffs, and who is certainly out."""
    if not play_in:
        return worst <= 8, best > 8
    won, lost = play_in_wins.sum(axis=1), play_in_wins.sum(axis=0)
    return (worst <= 6) | (won >= np.where(worst <= 8, 1, 2)), (best > 10) | (lost >= np.where(best <= 8, 2, 1))


def _open_unless(share: np.ndarray, certain: np.ndarray, impossible: np.ndarray, n: int) -> np.ndarray:
    """What no simulation produced may still happen."""
    return np.select([certain, impossible], [1.0, 0.0], np.clip(share, 0.5 / n, 1 - 0.5 / n))
