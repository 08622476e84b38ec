"""This edition beside the one of a week before, as the tables in which stories are found."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pressrow.inference.streams import stream
from pressrow.league.dataset import WEEK
from pressrow.league.games import played
from pressrow.teams.forecast.model import day_numbers
from pressrow.teams.people.lines import Lines
from pressrow.teams.people.tables import People
from pressrow.teams.season import bracket
from pressrow.teams.season.odds import Odds
from pressrow.teams.season.simulation import GOALS
from pressrow.teams.week.effects import Effects
from pressrow.teams.week.outlook import Outlook, can_rate

PATH_WEEKS = 5
LEAST_NAMED = 0.3  # points a game
REPLAY_SHARE = 8  # a replay has one in this many of the simulated seasons


@dataclass(frozen=True)
class Week:
    outlook: Outlook

    @cached_property
    def before(self) -> Week | None:
        """Last week's edition, worked out again from the data, if it was about this season."""
        data = self.outlook.data
        earlier = self.outlook.before(data.as_of - WEEK)
        if earlier.data.games.season.max() == data.games.season.max() and can_rate(earlier.data):
            return Week(earlier)
        return None

    @cached_property
    def odds(self) -> Odds | str:
        return self.outlook.odds()

    @cached_property
    def teams(self) -> pd.DataFrame:
        """By franchise, best first: ratings, the week's record and any odds. `_before` columns are a week old.

        A `_change` in odds that two runs of the simulation could show by luck alone is 0.
        """
        table = self.outlook.ratings()
        week = self.results[self.results.this_week].groupby("franchise").won
        # by rating; the ratings' own is a median, and has ties
        table["rank"] = np.arange(1, len(table) + 1)
        table["rank_before"] = (
            (table.rating - table.change).rank(ascending=False, method="first").astype(int)
        )
        table["week_won"] = week.sum().reindex(table.index, fill_value=0)
        table["week_lost"] = week.size().reindex(table.index, fill_value=0) - table.week_won
        if not isinstance(self.odds, Odds):
            return table
        table = table.join(self.odds.table.drop(columns=["team", "won", "lost"]))
        earlier = self.before.odds if self.before else None
        for goal in GOALS:
            now = table[goal]
            then = table[f"{goal}_before"] = (
                earlier.table[goal] if isinstance(earlier, Odds) else np.nan
            )
            noise = 3 * np.sqrt(
                (now * (1 - now) + then * (1 - then)) / self.outlook.settings.teams.simulations
            )
            table[f"{goal}_change"] = (now - then).mask((now - then).abs() < noise, 0.0)
        return table

    @cached_property
    def changes(self) -> pd.DataFrame:
        """A row for each `franchise` and `measure`: the week's `total` change, and the parts that add up to it."""
        outlook = self.outlook
        tables = {"rating": outlook.rating_changes}
        earlier = self.before.odds if self.before else None
        if isinstance(self.odds, Odds) and isinstance(earlier, Odds):
            settings = outlook.settings
            tables |= outlook.steps.odds(
                outlook.games,
                earlier.table,
                self.odds.table,
                self._replays,
                stream(settings.seed, "changes"),
            )
        table = pd.concat(tables, names=["measure", "franchise"]).reset_index()
        table.insert(0, "team", table.franchise.map(outlook.state.teams))
        return table

    @cached_property
    def lineup_changes(self) -> pd.DataFrame:
        """The players for whom a team counts on more or fewer `points` a game than a week ago, most first.

        Each has come `in` or `left`, is `back`, or is `out` or in doubt.
        """
        now, then = self.outlook.players, self.before.outlook.players if self.before else None
        if now is None or then is None:
            return pd.DataFrame(columns=["player", "franchise", "points", "event"])
        both = now.merge(then, how="outer", on=["player", "franchise"], suffixes=("", "_before"))
        chances = both[["chance", "chance_before"]].astype(float)
        gain = chances.chance.fillna(0) - chances.chance_before.fillna(0)
        is_missing = (both.games_missed > 0) | both.status.notna() | both.entered.eq(True)
        events = {
            "in": chances.chance_before.isna(),
            "left": chances.chance.isna(),
            "back": gain > 0,
            "out": is_missing,
        }
        both["event"] = np.select(list(events.values()), list(events), "")
        both["points"] = both.worth.fillna(both.worth_before).clip(lower=0) * gain.mask(
            events["in"], 1
        ).mask(events["left"], -1)
        named = both[(both.event != "") & (both.points.abs() >= LEAST_NAMED)]
        return named.sort_values("points", key=abs, ascending=False)[
            ["player", "franchise", "points", "event"]
        ]

    @cached_property
    def path(self) -> pd.DataFrame:
        return self.outlook.path()

    @cached_property
    def odds_path(self) -> pd.DataFrame:
        """Each team's `playoffs` and `title` odds by `date`. Those of earlier weeks rest on fewer simulations."""
        outlook = self.outlook
        teams = outlook.settings.teams.model_copy(update={"simulations": self._replays})
        settings = outlook.settings.model_copy(update={"teams": teams})
        found = {one.outlook.data.as_of: one.odds for one in (self, self.before) if one}
        for ago in range(len(found), PATH_WEEKS):
            data = outlook.data.before(outlook.data.as_of - ago * WEEK)
            if data.games.season.max() == outlook.data.games.season.max() and can_rate(data):
                found[data.as_of] = Outlook(data, settings, outlook.plain).simulate()
        tables = {
            day: odds.table[["playoffs", "title"]]
            for day, odds in found.items()
            if isinstance(odds, Odds)
        }
        return (
            pd.concat(tables, names=["date", "franchise"])
            .reset_index()
            .sort_values("date", kind="stable")
        )

    @property
    def _replays(self) -> int:
        return max(self.outlook.settings.teams.simulations // REPLAY_SHARE, 100)

    @cached_property
    def effects(self) -> Effects:
        return Effects(self.outlook, self.odds, self._replays)

    @cached_property
    def people(self) -> People | None:
        """None unless this season has box scores."""
        data = self.outlook.data
        has_lines = (data.box_scores.season == data.games.season.max()).any()
        return People(Lines(data), self.outlook.settings) if has_lines else None

    @cached_property
    def results(self) -> pd.DataFrame:
        """The season's `team_games`, with the `chance` of a win and the `expected` margin as of the edition before.

        `picked` marks the games that last week's edition forecast, whose numbers are that edition's own.
        """
        as_of = self.outlook.data.as_of
        games = played(self.outlook.games)
        games = games.assign(
            game=bracket.numbered(games).game, this_week=games.date >= as_of - WEEK
        )
        cutoffs = day_numbers(as_of + (games.date - as_of) // WEEK * WEEK)
        forecasts = self.outlook.model.predict(games.index.to_numpy(), cutoffs)
        published = pd.DataFrame(index=games.index[:0], columns=forecasts.columns, dtype=float)
        if self.before:
            keys = {"coming": ["game_id"], "playoff_forecasts": bracket.GAME_KEY}
            for name, key in keys.items():
                if len(table := getattr(self.before, name)):
                    ours = table[table.model == "forecast"].set_index(key)[forecasts.columns]
                    published = pd.concat([published, games[key].join(ours, on=key, how="inner")])
        forecasts.update(published)
        games = games.assign(
            chance=forecasts.home_win_prob,
            expected=forecasts.home_pred - forecasts.away_pred,
            picked=games.index.isin(published.index),
        )
        table = team_games(games, "game", "this_week", "picked", "chance", "expected")
        return table.assign(
            chance=table.chance.where(table.listed_home, 1 - table.chance),
            expected=table.expected.where(table.listed_home, -table.expected),
        )

    @cached_property
    def streaks(self) -> pd.DataFrame:
        """Every run of wins or losses within a regular season, in all seasons. `ended` is the day that it did."""
        table = team_games(played(self.outlook.data.games).query("stage == 'regular'"))
        table = table.sort_values(["franchise", "date"], kind="stable")
        kind = table[["franchise", "season", "won"]]
        runs = table.groupby((kind != kind.shift()).any(axis="columns").cumsum()).agg(
            **{name: (name, "first") for name in ("franchise", "team", "season", "won")},
            length=("won", "size"),
            began=("date", "first"),
            latest=("date", "last"),
        )
        return runs.assign(ended=runs.groupby(["franchise", "season"]).began.shift(-1)).reset_index(
            drop=True
        )

    @cached_property
    def coming(self) -> pd.DataFrame:
        return self.outlook.coming_week()

    def with_lines(self, games: pd.DataFrame) -> pd.DataFrame:
        """With the `line`, if the writer has supplied any: the margin that the market expects for the hosts."""
        market = self.outlook.data.outside.query("model == 'market'").set_index("game_id").margin
        return games.assign(line=games.game_id.map(market)) if len(market) else games

    @cached_property
    def bracket(self) -> pd.DataFrame:
        """Empty until the regular season is over, and without odds."""
        return (
            self.odds.bracket
            if isinstance(self.odds, Odds)
            else pd.DataFrame(columns=bracket.COLUMNS)
        )

    @cached_property
    def series(self) -> pd.DataFrame:
        """A row for each side of each series or play-in game that is set and not over."""
        return bracket.open_series(self.bracket)

    @cached_property
    def precedents(self) -> pd.DataFrame:
        games = self.outlook.data.games
        return bracket.precedents(games[games.season < games.season.max()])

    @cached_property
    def playoff_forecasts(self) -> pd.DataFrame:
        """Every model's forecast of each game that those series may need, keyed by `bracket.GAME_KEY`."""
        if not isinstance(self.odds, Odds) or self.series.empty:
            return pd.DataFrame()
        games = bracket.games_left(self.series).assign(neutral=self.odds.neutral)
        table = self.outlook.supposed(
            games[["home_franchise", "away_franchise", "stage", "neutral"]]
        )
        table = table.join(games[["round", "game", "needed", "decider_prob"]], on="case")
        # A deciding game and its series are one question, and get one answer.
        table["home_win_prob"] = table.decider_prob.where(table.model == "forecast").fillna(
            table.home_win_prob
        )
        return table.drop(columns=["case", "game_id", "date", "decider_prob"])


def team_games(games: pd.DataFrame, *carried: str) -> pd.DataFrame:
    """A row for each side of each game, in order of date. `place` is "home", "away" or "neutral"."""
    sides = [
        games[["game_id", "date", "season", "stage", "overtimes", *carried]].assign(
            franchise=games[f"{own}_franchise"],
            team=games[own],
            opponent_franchise=games[f"{other}_franchise"],
            opponent=games[other],
            place=np.where(games.neutral, "neutral", own),
            listed_home=own == "home",
            scored=games[f"{own}_score"].astype(int),
            allowed=games[f"{other}_score"].astype(int),
            won=games[f"{own}_score"] > games[f"{other}_score"],
        )
        for own, other in (("home", "away"), ("away", "home"))
    ]
    return pd.concat(sides).sort_index(kind="stable").reset_index(drop=True)
