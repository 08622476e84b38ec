"""The forecast model on an edition's date: ratings, their path, the week behind and the week ahead."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from pressrow import files
from pressrow.cache import remembered
from pressrow.errors import PressrowError
from pressrow.inference.streams import stream
from pressrow.league.dataset import DAY, WEEK, Dataset, this_season
from pressrow.league.games import played, team_names
from pressrow.settings import Settings
from pressrow.settings.teams import Absence, Adjustment, Move
from pressrow.teams.evaluation import backtest
from pressrow.teams.forecast import players
from pressrow.teams.forecast.history import adjustment
from pressrow.teams.forecast.model import Model, find_team, with_intervals
from pressrow.teams.forecast.state import State, states
from pressrow.teams.pairs import day_numbers, linked_teams, sides, totals, wins_between
from pressrow.teams.season.odds import Odds, season_odds
from pressrow.teams.week.changes import Steps

LINKED_SHARE = 0.75  # of the teams; the rest start from the prior


def regular_results(games: pd.DataFrame) -> pd.DataFrame:
    """What the article's model is fitted to."""
    return played(this_season(games)).query("stage == 'regular'")


def can_rate(data: Dataset) -> bool:
    """Whether games link enough teams: this season's or, with dates to carry ratings over, any season's."""
    games = regular_results(data.games) if data.as_of is None else played(data.games)
    teams = team_names(
        games if (games.season != data.games.season.max()).any() else this_season(data.games)
    )
    linked = linked_teams(totals(sides(games, teams.index), np.ones(1), len(teams)))
    return len(teams) > 0 and linked.mean() >= (1 if data.as_of is None else LINKED_SHARE)


def known_adjustments(settings: Settings, as_of: pd.Timestamp) -> list[Adjustment]:
    return [one for one in settings.teams.adjustments if one.known_by(as_of.date())]


def known_absences(settings: Settings, as_of: pd.Timestamp) -> list[Absence]:
    """Those of the past year: older ones change nothing, since the box scores show who played."""
    return [
        one
        for one in settings.teams.absences
        if one.known_by(as_of.date()) and (as_of.date() - one.end).days < 365
    ]


def known_moves(settings: Settings, as_of: pd.Timestamp) -> list[Move]:
    return [
        one
        for one in settings.teams.moves
        if one.known_by(as_of.date()) and (as_of.date() - one.date).days < 365
    ]


def model_of(data: Dataset, settings: Settings) -> Model:
    return Model(
        data.games, data.league, settings.teams.forecast, data.box_scores, data.moves, data.injuries
    )


@dataclass(frozen=True)
class Outlook:
    data: Dataset
    settings: Settings
    # of a later edition, whose history serves this one too
    later: Model | None = field(default=None, repr=False)

    @cached_property
    def plain(self) -> Model:
        """The model without the writer's word."""
        if self.later and self.later.teams.equals(team_names(self.data.games).index):
            return self.later.on(self.data.games)
        return model_of(self.data, self.settings)

    @cached_property
    def model(self) -> Model:
        return self._with_word(self.data.as_of)

    def _with_word(self, known_on: pd.Timestamp) -> Model:
        adjustments = known_adjustments(self.settings, known_on)
        if not self.plain.history.knows_players(day_numbers(self.data.as_of)):
            return self.plain.adjusted(adjustments)
        return self.plain.adjusted(
            adjustments,
            known_absences(self.settings, known_on),
            known_moves(self.settings, known_on),
        )

    def before(self, as_of: pd.Timestamp) -> Outlook:
        """An earlier edition's outlook, without filtering again."""
        return Outlook(self.data.before(as_of), self.settings, self.plain)

    @cached_property
    def games(self) -> pd.DataFrame:
        return this_season(self.model.games)

    def _states(self, weeks_ago: range) -> list[State]:
        # Ratings rest once the last game is over.
        dates = [
            min(self.data.as_of - ago * WEEK, self.games.date.max() + DAY) for ago in weeks_ago
        ]
        return states(self.model, self.games.season.iloc[0], dates)

    @cached_property
    def state(self) -> State:
        return self._states(range(1))[0]

    @cached_property
    def steps(self) -> Steps:
        """From a week ago to today. The filter only looks back, so the first is a refit at that date."""
        model = self._with_word(self.data.as_of - WEEK)
        same = (model.shifts, model.written) == (self.model.shifts, self.model.written)
        before = replace(self._states(range(1, 2))[0], model=model)
        return Steps(before, self.state if same else replace(self.state, model=model), self.state)

    @cached_property
    def rating_changes(self) -> pd.DataFrame:
        return self.steps.ratings(self.settings.level)

    def simulate(self) -> Odds | str:
        """The season's odds, or the reason that there are none."""
        settings = self.settings
        season, rng = self.games.season.iloc[0], stream(settings.seed, "odds")
        return season_odds(
            self.data,
            self.state,
            season,
            n=settings.teams.simulations,
            level=settings.level,
            rng=rng,
        )

    def odds(self) -> Odds | str:
        """The same, kept because next week's edition needs them again."""
        settings = self.settings
        state = self.state
        # The filter and the lineups stand for all earlier games and box scores.
        known = [
            state.margin.mean,
            state.margin.scale,
            state.traits,
            state.expected(state.occasions(state.today + np.array([0, 7, 60]))).points,
            self.games.to_csv(index=False),
            state.today,
        ]
        rules = [
            self.data.league,
            settings.teams.forecast,
            settings.teams.simulations,
            settings.level,
            settings.seed,
        ]
        written = [self.model.shifts, vars(self.model.written)]
        return remembered(
            ("odds", self.data.as_of), files.digest(known, rules, written), self.simulate
        )

    def ratings(self) -> pd.DataFrame:
        """`change` over the week is the sum of the four `change_from_` columns."""
        table = self.state.ratings(self.settings.level, stream(self.settings.seed, "ranks"))
        names = [
            "change",
            *(f"change_from_{part}" for part in ("results", "players", "others", "adjustments")),
        ]
        return with_records(table, self.games).join(
            self.rating_changes.set_axis(names, axis="columns")
        )

    @cached_property
    def players(self) -> pd.DataFrame | None:
        """`players.roster` today, or None if the model does not know the players."""
        return players.roster(self.state, self.settings.level) if self.state.with_players else None

    def player_changes(self) -> pd.DataFrame | None:
        return (
            None
            if self.players is None
            else players.changes(self.state, self.players, self.data.as_of - WEEK)
        )

    def moves(self, since: pd.Timestamp | None = None) -> pd.DataFrame | None:
        """`players.moves`, by default those of the past week."""
        if self.players is None:
            return None
        return players.moves(
            self.state, self.players, self.data.as_of - WEEK if since is None else since
        )

    def overlaps(self) -> pd.DataFrame:
        """Teams whose adjustments today count for less than was written, by the points already `seen`."""
        today = self.state.occasions(self.state.today)
        seen = np.zeros(len(today.team))
        if self.state.with_players:
            below = self.state.lineups.below_full_strength(self.state.weights)
            seen = adjustment(self.model.shifts, today, below) - adjustment(
                self.model.shifts, today
            )
        return pd.DataFrame({"team": self.state.teams, "seen": seen})[seen >= 0.05]

    def path(self) -> pd.DataFrame:
        """The ratings every seven days up to today."""
        weekly = self._states(
            range(max((self.data.as_of - self.games.date.min()) // WEEK + 1, 1) + 1)
        )
        by_date = {}
        while weekly:  # A state of a large league is large, so let each go.
            state = weekly.pop()
            by_date[state.date] = (
                state.summary(self.settings.level).filter(like="rating").assign(team=state.teams)
            )
        return pd.concat(by_date, names=["date"]).reset_index(level=0)

    def past_week(self) -> pd.DataFrame:
        games = played(self.games)
        return games[games.date >= self.data.as_of - WEEK]

    def coming_week(self) -> pd.DataFrame:
        """Every model's forecast of the next seven days' games."""
        which = self.games.index[
            self.games.date.between(self.data.as_of, self.data.as_of + WEEK, inclusive="left")
        ].to_numpy()
        forecasts = backtest.forecasts(
            self.model, which, np.full(len(which), day_numbers(self.data.as_of))
        )
        return with_intervals(forecasts, self.settings.level).drop(
            columns=["case", "home_score", "away_score"]
        )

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
        games = pd.concat(
            [known.games, games.drop(columns="game_id", errors="ignore")], ignore_index=True
        )
        model = known.on(games)
        which = np.arange(len(known.games), len(games))
        table = backtest.forecasts(model, which, np.full(len(which), day_numbers(self.data.as_of)))
        table = table.assign(case=table.case - len(known.games), date=pd.NaT)
        return with_intervals(table, self.settings.level).drop(columns=["home_score", "away_score"])

    def franchise(self, name: str, param: str = "teams.adjustments") -> str:
        return find_team(name, self.state.teams.index, self.data.league, self.state.year, param)

    def matchup(self, first: str, second: str) -> pd.Series:
        """The forecast of two teams, by name or key, today on a neutral floor. `first` takes the `home` columns."""
        home, away = (self.franchise(name, "teams.matchup") for name in (first, second))
        if home == away:
            raise PressrowError(
                "params: teams.matchup names one team twice.\nName two different teams."
            )
        game = {"home_franchise": home, "away_franchise": away, "stage": "regular", "neutral": True}
        return self.supposed(pd.DataFrame([game])).set_index("model").loc["forecast"]

    def backtest(self) -> pd.DataFrame:
        """Weekly forecasts of the latest seasons that tuning never saw. Adjustments are hindsight, so stay out."""
        games = played(self.data.games)
        teams = self.settings.teams
        seasons = sorted(set(games.season))
        seasons = [
            season for season in seasons if season > (teams.forecast.tuned_through or "")
        ] or seasons
        first = games.date[games.season.isin(seasons[-teams.backtest_seasons :])].min()
        ours = backtest.walk_forward(self.plain, first, self.data.as_of, refit="week")
        return backtest.with_outside(ours, self.data.outside)


def with_records(ratings: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    wins = wins_between(regular_results(games), ratings.index)
    return ratings.assign(won=wins.sum(axis=1).astype(int), lost=wins.sum(axis=0).astype(int))
