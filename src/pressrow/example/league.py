"""The example league: its games and reviews, and the truth behind them."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from pressrow import files
from pressrow.example.players import Rosters
from pressrow.example.rosters import injuries, moves
from pressrow.example.whistles import late_whistles, whistles
from pressrow.league import games
from pressrow.league.dataset import Dataset, canonical, empty
from pressrow.league.kinds import REFEREES, ROSTERS
from pressrow.league.rules import League, known_leagues, season_label

OPENING = pd.Timestamp("2040-10-23")
AS_OF = pd.Timestamp("2044-01-11")
KINDS = ["games", "reports", "box_scores", "whistles"]
REFEREE_SPREAD = 0.4
BAD_CALLS_A_MINUTE = 0.6
GIVEN_NAMES = ["Alder", "Briar", "Cedar", "Fennel", "Hazel", "Linden", "Rowan", "Sorrel"]
SURNAMES = ["Baseline", "Backboard", "Halfcourt", "Jumpball", "Shotclock", "Sideline", "Whistle"]
CALL_TYPES = {
    "Foul: Personal": 0.3,
    "Foul: Shooting": 0.3,
    "Foul: Offensive": 0.2,
    "Turnover: Traveling": 0.2,
}


@dataclass(frozen=True)
class Example:
    data: Dataset
    ratings: pd.Series  # true points a game above average on the edition's date, by franchise
    players: pd.DataFrame  # `Rosters.truth` on that date
    rates: pd.Series  # true bad calls per 48 minutes, by referee
    foul_rates: pd.Series  # and fouls called


def example_league(seed: int, as_of: pd.Timestamp = AS_OF) -> Example:
    """The truth is that of `AS_OF`, the latest date that there is."""
    rng = np.random.default_rng([seed, 1])
    league = known_leagues(files.BUNDLED)["example"]
    all_games, large, ratings, players = _games(league, rng)
    so_far = all_games[all_games.date < AS_OF]
    reviews, rates = _reviews(so_far, rng)
    calls = _calls(reviews, rng)
    fouls, foul_rates = whistles(so_far, reviews, rates.index, league, rng)
    late = late_whistles(reviews, calls, rates, rng)
    large |= {"whistles": fouls, "late_whistles": late}
    data = Dataset(
        league, all_games, reviews, empty("ledger"), None, frozenset(KINDS), calls, large=large
    )
    data = data.before(as_of)
    read = {kind: getattr(data, kind) for kind in KINDS} | {"games": games.played(data.games)}
    counts = {kind: table.groupby("season").game_id.nunique() for kind, table in read.items()}
    counts |= {kind: getattr(data, kind).groupby("season").player.count() for kind in ROSTERS}
    ledger = pd.concat(counts, names=["kind"]).reset_index(name="count")
    ledger = ledger.assign(outcome="used", note="read", credit="", wording="read")
    return Example(replace(data, ledger=ledger), ratings, players, rates, foul_rates)


def _games(
    league: League, rng: np.random.Generator
) -> tuple[pd.DataFrame, dict[str, pd.DataFrame], pd.Series, pd.DataFrame]:
    """Games, the tables about players, and the truth about teams and players."""
    keys = np.array(list(league.teams))
    rounds = []
    rosters = Rosters(len(keys), rng)
    own = rng.normal(0, 0.8, (2, len(keys)))  # offense and defense, apart from the players
    for year in range(OPENING.year, AS_OF.year):
        own = 0.6 * own + rng.normal(0, 0.6, own.shape)
        rosters.pass_summer()
        circle = rng.permutation(len(keys))
        for number in range(league.games_per_team or 0):
            first_day = OPENING.replace(year=year) + pd.Timedelta(days=2 * number)
            own += rng.normal(0, 0.05, own.shape)
            quality = own + rosters.next_round() / 2
            if first_day <= AS_OF:
                truth = quality.sum(axis=0)
                players = rosters.truth(keys)
            circle[1:] = np.roll(circle[1:], 1)  # a round robin
            home, away = rng.permuted(
                [circle[: len(keys) // 2], circle[len(keys) // 2 :][::-1]], axis=0
            )
            rosters.play(home, away)
            means = 112 + quality[0, [home, away]] - quality[1, [away, home]] + [[1.3], [-1.3]]
            scores, overtimes = _play(means, rng)
            dates = first_day + pd.to_timedelta(rng.integers(2, size=len(home)), "D")
            sides = {
                "home_franchise": keys[home],
                "away_franchise": keys[away],
                "home_score": scores[0],
                "away_score": scores[1],
            }
            rounds.append(
                pd.DataFrame(
                    {"date": dates, "season": season_label(year), "overtimes": overtimes, **sides}
                )
            )
    table = pd.concat(rounds, ignore_index=True).sort_values(["date", "home_franchise"])
    names = {key: league.team_name(key, OPENING.year) for key in keys}
    table = table.assign(home=table.home_franchise.map(names), away=table.away_franchise.map(names))
    table = table.assign(
        game_id=[f"example-{n:04}" for n in range(len(table))], stage="regular", neutral=False
    )
    large = {
        "box_scores": rosters.box_scores(table[table.date < AS_OF]),
        "moves": moves(rosters, table, keys),
        "injuries": injuries(rosters, table[table.date <= AS_OF], rng.spawn(1)[0]),
    }
    return canonical("games", table), large, pd.Series(truth - truth.mean(), keys), players


def _play(means: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    pace = rng.normal(0, 6, means.shape[1])  # shared by both sides
    scores = np.rint(rng.normal(means + pace, 8.5))
    overtimes = np.zeros(means.shape[1], dtype=int)
    while (level := scores[0] == scores[1]).any():
        scores[:, level] += rng.poisson(means[:, level] * 5 / 48)
        overtimes += level
    return scores, overtimes


def _reviews(played: pd.DataFrame, rng: np.random.Generator) -> tuple[pd.DataFrame, pd.Series]:
    names = np.array([" ".join(name) for name in product(GIVEN_NAMES, SURNAMES)])
    rates = rng.lognormal(0, REFEREE_SPREAD, len(names))
    rates *= BAD_CALLS_A_MINUTE / 3 / rates.mean()
    close = played[((played.home_score - played.away_score).abs() <= 5) | (played.overtimes > 0)]
    crews = rng.random((len(close), len(names))).argsort(axis=1)[:, :3]
    minutes = 2.0 + 2 * close.overtimes
    reviews = close.assign(
        minutes=minutes, bad_calls=rng.poisson(minutes * rates[crews].sum(axis=1))
    )
    reviews = reviews.assign(**dict(zip(REFEREES, names[crews].T, strict=True)))
    return canonical("reports", reviews), pd.Series(48 * rates, names)


def _calls(reviews: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    calls = reviews.loc[reviews.index.repeat(reviews.bad_calls)].reset_index(drop=True)
    seconds = rng.integers(1, 120, len(calls))
    jerseys = rng.integers(0, 35, (2, len(calls)))
    jerseys[1, jerseys[0] == jerseys[1]] += 35
    calls = calls.assign(
        quarter=4,
        clock=[f"{second // 60}:{second % 60:02}.0" for second in seconds],
        call_type=rng.choice(list(CALL_TYPES), len(calls), p=list(CALL_TYPES.values())),
        grade=rng.choice(["INC", "IC"], len(calls), p=[0.85, 0.15]),
    )
    by_home = rng.random(len(calls)) < 0.5
    teams = [calls.home.where(home, calls.away).str.split().str[-1] for home in (by_home, ~by_home)]
    first, second = ("No. " + pd.Series(numbers).astype("str") for numbers in jerseys)
    comment = first + " (" + teams[0] + ") / " + second + " (" + teams[1] + ")"
    calls = calls.assign(committing=teams[0] + " " + first, disadvantaged=teams[1] + " " + second)
    return canonical("calls", calls.assign(comment=comment))
