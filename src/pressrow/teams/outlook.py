"""The forecast model on an edition's date: ratings, their path, the week behind and the week ahead."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pressrow.errors import PressrowError
from pressrow.inference.streams import stream
from pressrow.league.dataset import DAY, WEEK, Dataset, this_season
from pressrow.league.games import played, team_names
from pressrow.league.rules import start_year
from pressrow.settings import Settings
from pressrow.settings.teams import Adjustment
from pressrow.teams import backtest
from pressrow.teams.forecast import Model, State, day_numbers, find_team, with_intervals
from pressrow.teams.pairs import linked, sides, totals, wins_between
from pressrow.teams.season import Odds, season_odds

MOVERS = 6


def regular_results(games: pd.DataFrame) -> pd.DataFrame:
    """What the article's model is fitted to."""
    return played(this_season(games)).query("stage == 'regular'")


def can_rate(data: Dataset) -> bool:
    """Whether games link the teams: this season's or, with dates to carry ratings over, any season's."""
    games = regular_results(data.games) if data.as_of is None else played(data.games)
    teams = team_names(games if (games.season != data.games.season.max()).any() else this_season(data.games))
    return linked(totals(sides(games, teams.index), np.ones(1), len(teams)))


def known_adjustments(settings: Settings, as_of: pd.Timestamp) -> list[Adjustment]:
    return [one for one in settings.teams.adjustments if one.known_by(as_of.date())]


@dataclass(frozen=True)
class Outlook:
    data: Dataset
    settings: Settings

    @cached_property
    def model(self) -> Model:
        adjustments = known_adjustments(self.settings, self.data.as_of)
        return Model(self.data.games, self.data.league, self.settings.teams.forecast, adjustments)

    @cached_property
    def games(self) -> pd.DataFrame:
        return this_season(self.model.games)

    @cached_property
    def weekly(self) -> list[State]:
        """The posterior every seven days up to today. The filter only looks back, so each is a refit at its date."""
        as_of, days = self.data.as_of, self.games.date
        weeks = max((as_of - days.min()) // WEEK + 1, 1)
        # Ratings rest once the last game is over.
        dates = [min(as_of - ago * WEEK, days.max() + DAY) for ago in range(weeks, -1, -1)]
        return self.model.states(self.games.season.iloc[0], dates)

    @property
    def state(self) -> State:
        return self.weekly[-1]

    def odds(self) -> Odds | str:
        """The season's odds, or the reason that there are none."""
        settings, season = self.settings, self.games.season.iloc[0]
        rng = stream(settings.seed, "odds")
        return season_odds(self.data, self.state, season, n=settings.teams.simulations, level=settings.level, rng=rng)

    def ratings(self) -> pd.DataFrame:
        """`change` over the week is `change_from_results` plus `change_from_adjustments`."""
        now = self.state
        before = self.weekly[-2]
        table = now.ratings(self.settings.level, stream(self.settings.seed, "ranks"))
        change = table.rating - before.summary(self.settings.level).rating
        adjusted = now.adjustments() - before.adjustments()
        return with_records(table, self.games).assign(
            change=change, change_from_results=change - adjusted, change_from_adjustments=adjusted
        )

    def path(self) -> pd.DataFrame:
        by_date = {state.date: state.summary(self.settings.level).assign(team=state.teams) for state in self.weekly}
        return pd.concat(by_date, names=["date"]).reset_index(level=0)

    def past_week(self) -> pd.DataFrame:
        games = played(self.games)
        return games[games.date >= self.data.as_of - WEEK]

    def movers(self, ratings: pd.DataFrame) -> pd.DataFrame:
        """The largest changes in rating, each with the team's results in the week."""
        games = self.past_week()
        results: dict[str, list[str]] = {}
        for game in games.itertuples():
            for own, other, at in (("home", "away", "vs."), ("away", "home", "vs." if game.neutral else "at")):
                scored, allowed = getattr(game, f"{own}_score"), getattr(game, f"{other}_score")
                result = (
                    f"{'W' if scored > allowed else 'L'} {scored:.0f}–{allowed:.0f} {at}"
                    f" {self.data.league.nickname(getattr(game, other))}"
                )
                results.setdefault(getattr(game, f"{own}_franchise"), []).append(result)
        movers = ratings[ratings.index.isin(results)].sort_values("change", key=abs, ascending=False).head(MOVERS)
        movers = movers.assign(results=["; ".join(results[key]) for key in movers.index])
        return movers.sort_values("change", ascending=False)[["team", "rating", "change", "results"]]

    def coming_week(self) -> pd.DataFrame:
        """Every model's forecast of the next seven days' games."""
        which = self.games.index[
            self.games.date.between(self.data.as_of, self.data.as_of + WEEK, inclusive="left")
        ].to_numpy()
        forecasts = backtest.forecasts(self.model, which, np.full(len(which), day_numbers(self.data.as_of)))
        return with_intervals(forecasts, self.settings.level).drop(columns=["case", "home_score", "away_score"])

    def supposed(self, games: pd.DataFrame) -> pd.DataFrame:
        """Every model's forecast of games with no date, as if played today by rested teams.

        `games` has `home_franchise`, `away_franchise`, `stage` and `neutral`. The result has the columns of
        `coming_week`, with no `game_id` or `date`, and `case`, the game's position in `games`.
        """
        known = self.model
        games = games.assign(
            date=self.data.as_of,
            season=self.games.season.iloc[0],
            home=games.home_franchise.map(self.state.teams),
            away=games.away_franchise.map(self.state.teams),
            overtimes=0,
        )
        games = pd.concat([known.games, games.drop(columns="game_id", errors="ignore")], ignore_index=True)
        model = Model(games, known.league, known.settings, known_adjustments(self.settings, self.data.as_of))
        which = np.arange(len(known.games), len(games))
        table = backtest.forecasts(model, which, np.full(len(which), day_numbers(self.data.as_of)))
        table = table.assign(case=table.case - len(known.games), date=pd.NaT)
        return with_intervals(table, self.settings.level).drop(columns=["home_score", "away_score"])

    def matchup(self, first: str, second: str) -> pd.Series:
        """The forecast of two teams, by name or key, today on a neutral floor. `first` takes the `home` columns."""
        year = start_year(self.games.season.iloc[0])
        teams = self.state.teams.index
        home, away = (find_team(name, teams, self.data.league, year, "teams.matchup") for name in (first, second))
        if home == away:
            raise PressrowError("params: teams.matchup names one team twice.\nName two different teams.")
        game = {"home_franchise": home, "away_franchise": away, "stage": "regular", "neutral": True}
        return self.supposed(pd.DataFrame([game])).set_index("model").loc["forecast"]

    def backtest(self) -> pd.DataFrame:
        """Weekly forecasts of the latest seasons that tuning never saw. Adjustments are hindsight, so stay out."""
        games, teams = played(self.data.games), self.settings.teams
        seasons = sorted(set(games.season))
        seasons = [season for season in seasons if season > (teams.forecast.tuned_through or "")] or seasons
        first = games.date[games.season.isin(seasons[-teams.backtest_seasons :])].min()
        ours = backtest.walk_forward(
            Model(games, self.data.league, teams.forecast), first, self.data.as_of, refit="week"
        )
        return backtest.with_outside(ours, self.data.outside)


def with_records(ratings: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    wins = wins_between(regular_results(games), ratings.index)
    return ratings.assign(won=wins.sum(axis=1).astype(int), lost=wins.sum(axis=0).astype(int))
