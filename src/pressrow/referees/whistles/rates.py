"""How many fouls each referee calls, in all and by kind, and how many of them on the home team."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pressrow.inference import summaries
from pressrow.inference.streams import stream
from pressrow.league.dataset import WEEK, Dataset, this_season
from pressrow.league.games import played
from pressrow.league.kinds import FOUL_KINDS
from pressrow.referees.counts import Counts, pearson, pool
from pressrow.referees.graded.models import latest_seasons
from pressrow.referees.verdict import with_tiers
from pressrow.referees.whistles.seats import Solved, solve_seasons
from pressrow.settings import Settings

KINDS = ["fouls", *FOUL_KINDS]
LEAST_FOULS = 100  # of a kind, to estimate its rates
LEAST_EXPECTED = 0.2  # of the mean count; a linear fit to a rare kind can fall below zero
REPLAYS = 200
EARLY = 200  # games of a season, which is about eight for each referee
IDLE = pd.Timedelta(days=30)


@dataclass(frozen=True)
class Whistles:
    data: Dataset
    settings: Settings

    @cached_property
    def seats(self) -> pd.DataFrame:
        """The whistles that the models use."""
        return self.data.whistles[self.data.whistles.full_crew]

    def enough(self) -> bool:
        return self.recent.game_id.nunique() >= self.settings.referees.whistles.minimum_games

    @cached_property
    def recent(self) -> pd.DataFrame:
        return latest_seasons(self.seats, self.settings.referees.whistles.seasons)

    @cached_property
    def is_young(self) -> bool:
        return (
            this_season(self.seats).game_id.nunique()
            < self.settings.referees.whistles.minimum_games
        )

    @cached_property
    def _last_games(self) -> pd.Series:
        """Of this season's referees; until it has enough games, last season's too."""
        known = self.data.whistles[self.data.whistles.referee.isin(self.recent.referee.unique())]
        return latest_seasons(known, 2 if self.is_young else 1).groupby("referee").date.max()

    @cached_property
    def active(self) -> pd.Index:
        """Those who are working now: who had a game in the regular season's latest month, or since.

        The playoffs and a season's first days have work for only a few, so they rule nobody out.
        """
        regular = self.seats[self.seats.stage == "regular"]
        settled = regular[regular.season < self.seats.season.max()] if self.is_young else regular
        is_idle = self._last_games < settled.date.max() - IDLE
        return pd.Index(sorted(self._last_games.index[~is_idle]), name="referee")

    def not_working(self) -> pd.DataFrame:
        return self._last_games.drop(self.active).rename("last_game_date").reset_index()

    def basis(self) -> dict[str, object]:
        """Which games the estimates rest on."""
        season = this_season(self.seats)
        return {
            "season": season.season.max(),
            "last_game_date": season.date.max(),
            "leans_on_earlier": season.game_id.nunique() < EARLY
            and self.recent.season.nunique() > 1,
            "postseason_games": season.game_id[
                season.stage.isin(["play_in", "playoffs"])
            ].nunique(),
            "not_working": len(self._last_games) - len(self.active),
            "idle_days": IDLE.days,
        }

    @cached_property
    def solved(self) -> list[Solved]:
        rule = self.settings.referees.whistles.seats
        return list(solve_seasons(self.seats, KINDS, self.data.league.game_minutes, rule))

    def kinds(self) -> list[str]:
        return [kind for kind in FOUL_KINDS if self.recent[kind].sum() >= LEAST_FOULS]

    def rates(self, kind: str = "fouls") -> Rates:
        rule = self.settings.referees.whistles
        solved = self.solved[-rule.seasons :]
        seats = self.recent.assign(counted=self.recent[kind])
        for column in ("fitted", "expected"):
            values = np.concatenate(
                [getattr(season, column)[:, KINDS.index(kind)] for season in solved]
            )
            seats[column] = values.clip(min=LEAST_EXPECTED * seats.counted.mean())
        dispersion = pearson(
            seats.counted, seats.fitted, terms=sum(season.terms for season in solved)
        )
        question = rule.technicals if kind == "technical" else rule
        counts = pool(seats, "referee", question, self.settings, dispersion=dispersion)
        return Rates(self, kind, seats, dispersion, counts)


@dataclass(frozen=True)
class Rates:
    """Of one kind of foul, or of all."""

    whistles: Whistles
    kind: str
    seats: pd.DataFrame  # with what was `counted`, and what was `expected` of an average referee
    dispersion: float
    counts: Counts

    @cached_property
    def average(self) -> np.ndarray:
        """Draws of what an average referee has called in a regulation game of this season."""
        seats = this_season(self.seats)
        mean = seats.expected.sum() / seats.minutes.sum() * self.whistles.data.league.game_minutes
        # Early on the level leans on last season's, which is worth about as much as the fewest games that we fit.
        games = max(len(seats) / 3, self.counts.settings.referees.whistles.minimum_games)
        error = np.sqrt(self.dispersion / (3 * mean * games))
        rng = stream(self.counts.settings.seed, "league's whistles")
        return mean * rng.lognormal(-(error**2) / 2, error, len(self.counts.fit["level"]))

    def ranking(self) -> pd.DataFrame:
        """Most fouls first. `games` and `fouls` are this season's, with those of games that the model left out."""
        level = self.counts.settings.level
        relative = self.counts.rates()[self.whistles.active]
        draws = relative.mul(self.average, axis="index")
        table = summaries.ranking(draws, "rate", level=level, highest_first=True)
        table["above_average"] = summaries.above_average(relative)
        season = this_season(self.whistles.data.whistles).groupby("referee")
        record = (
            season[["minutes", *KINDS]]
            .sum()
            .assign(games=season.size())
            .reindex(table.index, fill_value=0)
        )
        table = record[["games", "minutes"]].assign(fouls=record[self.kind]).join(table)
        table["raw_rate"] = table.fouls / table.minutes * self.whistles.data.league.game_minutes
        table = table.assign(season=self.seats.season.max(), average=self.average.mean())
        data = self.whistles.data
        lately = (
            data.whistles[data.whistles.date >= data.as_of - WEEK]
            if data.as_of
            else data.whistles[:0]
        )
        week = lately.groupby("referee")[self.kind].agg(week_games="size", week_fouls="sum")
        table = table.join(week.reindex(table.index, fill_value=0))
        digits = 1 if self.kind == "fouls" else 2
        return with_tiers(
            table, self.counts.verdict(), average=self.average.mean(), digits=digits
        ).reset_index()

    def predictive_check(self, rng: np.random.Generator) -> pd.DataFrame:
        """How many of this season's seats had each count of fouls, really and in the model's replays."""
        seats = this_season(self.seats)
        rates = (
            self.counts.rates()
            .sample(REPLAYS, replace=True, random_state=rng)[seats.referee]
            .to_numpy()
        )
        mean = rates * seats.expected.to_numpy()
        if self.dispersion > 1:
            replays = rng.negative_binomial(mean / (self.dispersion - 1), 1 / self.dispersion)
        else:
            chances = np.ceil(mean / max(1 - self.dispersion, 1e-6)).astype(int)
            replays = rng.binomial(chances, mean / chances)
        # Each bin is two fouls wide, and the two at the ends are open.
        fewest, most = np.quantile(replays, [0.002, 0.998]).astype(int)
        starts = np.arange(fewest, most + 1, 2)
        bins = [
            np.bincount(np.digitize(row, starts[1:]), minlength=len(starts))
            for row in [seats.counted, *replays]
        ]
        table = summaries.intervals(
            pd.DataFrame(bins[1:], columns=starts), "seats", level=self.counts.settings.level
        )
        return table.assign(real=bins[0]).rename_axis("fouls_from").reset_index()


def coverage(data: Dataset) -> dict[str, object] | None:
    """How far the play-by-play goes, and how many games are known to have been played since."""
    if data.whistles.empty:
        return None
    season = this_season(data.whistles)
    through = season.date.max()
    unheard = max((games.date > through).sum() for games in (played(data.games), data.reports))
    return pd.Series(
        {
            "season": season.season.max(),
            "games": season.game_id.nunique(),
            "through": through,
            "unheard": unheard,
        }
    )


@dataclass(frozen=True)
class HomeShares:
    """Over every season: the share of fouls that each referee called on the home team, and that their crews did."""

    table: pd.DataFrame
    own: Counts
    crew: Counts


def home_shares(whistles: Whistles) -> HomeShares | None:
    settings = whistles.settings
    seats = whistles.seats.assign(sided=lambda seats: seats.on_home + seats.on_away).query(
        "sided > 0"
    )
    if min(seats.on_home.sum(), seats.on_away.sum()) < LEAST_FOULS:
        return None

    def share(*keys: str) -> pd.Series:
        sums = seats.groupby([*keys])[["on_home", "sided"]].transform("sum")
        return sums.on_home / sums.sided

    # Some teams foul more than others, and each is at home in its own games.
    usual = (
        share("season", "home_franchise") + share("season", "away_franchise") - share("season")
    ).clip(0.2, 0.8)
    own = pd.DataFrame({"counted": seats.on_home, "expected": usual * seats.sided})
    average = seats.on_home.sum() / seats.sided.sum()
    table = seats.groupby("referee").agg(
        games=("sided", "size"), fouls=("sided", "sum"), on_home=("on_home", "sum")
    )
    whole = (
        seats.groupby("game_id")[["on_home", "sided"]].transform("sum").groupby(seats.referee).sum()
    )
    table["crew_raw"] = whole.on_home / whole.sided
    fits = {}
    for name, rows in {"own": own, "crew": own.groupby(seats.game_id).transform("sum")}.items():
        rows["referee"] = seats.referee
        dispersion = pearson(rows.counted, rows.expected)
        fit = pool(
            rows, "referee", settings.referees.whistles.home_share, settings, dispersion=dispersion
        )
        shares = with_tiers(
            fit.scaled("share", average), fit.verdict(), name="share", average=average, digits=3
        )
        table = table.join(shares.drop(columns="above_average").add_prefix(f"{name}_"))
        fits[name] = fit
    return HomeShares(
        table[table.index.isin(whistles.active)].assign(league_share=average).reset_index(), **fits
    )
