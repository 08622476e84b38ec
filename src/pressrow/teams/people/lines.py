"""Every box-score line beside its game."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pressrow.league.dataset import WEEK, Dataset
from pressrow.league.games import SIDES, played

# John Hollinger's game score, with one weight for both kinds of rebound and none for fouls, which our tables lack.
GAME_SCORE = {
    "points": 1,
    "shots_made": 0.4,
    "shots": -0.7,
    "free_throws": -0.4,
    "free_throws_made": 0.4,
}
GAME_SCORE |= {"rebounds": 0.4, "steals": 1, "assists": 0.7, "blocks": 0.7, "turnovers": -1}
LINE = ["points", "rebounds", "assists"]


@dataclass(frozen=True)
class Lines:
    data: Dataset

    @cached_property
    def all(self) -> pd.DataFrame:
        """The box scores in order of date, with each line's game `score`."""
        box = self.data.box_scores.reset_index(drop=True)
        score = sum(weight * box[name].to_numpy("float32") for name, weight in GAME_SCORE.items())
        return box.assign(score=np.round(np.asarray(score, dtype=float), 1)).sort_values(
            "date", kind="stable"
        )

    @cached_property
    def season(self) -> pd.DataFrame:
        """This season's, with `team`, `opponent_franchise`, `stage`, `won` and `this_week`, under his latest name."""
        rows = self.all[self.all.season == self.data.games.season.max()]
        games = self.data.games[self.data.games.season == self.data.games.season.max()]
        game = games.set_index("game_id").reindex(rows.game_id).set_axis(rows.index)
        at_home = rows.franchise == game.home_franchise
        return rows.assign(
            player=rows.groupby("player_id").player.transform("last"),
            team=game.home.where(at_home, game.away),
            opponent_franchise=game.away_franchise.where(at_home, game.home_franchise),
            stage=game.stage,
            won=(game.home_score > game.away_score) == at_home,
            this_week=rows.date >= self.data.as_of - WEEK,
        )

    @cached_property
    def week(self) -> pd.DataFrame:
        return self.season[self.season.this_week]

    @cached_property
    def unknown(self) -> pd.DataFrame:
        """The `franchise`, `season` and `date` of each side of each game that has no box score."""
        games = played(self.data.games)
        games = games[~games.game_id.isin(self.all.game_id.unique())]
        return games.melt(["season", "date"], SIDES, value_name="franchise")

    @cached_property
    def seasons(self) -> list[str]:
        return sorted(self.all.season.unique())

    @cached_property
    def weeks(self) -> int:
        """In which there is a box score."""
        return max(len(np.unique(self.all.date.to_numpy("datetime64[W]"))), 1)

    def is_whole(self, own: pd.DataFrame) -> bool:
        """Whether no game that a player's teams played in the span of these lines lacks its box score."""
        gaps = self.unknown[self.unknown.date >= own.date.min()]
        return gaps.merge(own[["franchise", "season"]].drop_duplicates()).empty

    def log(self, player: str, franchise: str, most: int) -> pd.DataFrame:
        """His latest games, in any season."""
        own = self.season[(self.season.player == player) & (self.season.franchise == franchise)]
        rows = self.all[self.all.player_id.to_numpy() == own.player_id.iloc[-1]]
        return rows.tail(most)[["date", *LINE, "score"]]

    def best_of(self, games: pd.DataFrame) -> dict[str, object] | None:
        """Of one side's `games`: the player with the most game score, and his mean line, if all have box scores."""
        own = self.season.merge(games[["game_id", "franchise"]])
        if own.empty or own.game_id.nunique() < len(games):
            return None
        his = own[own.player_id == own.groupby("player_id").score.sum().idxmax()]
        return {
            "player": his.player.iloc[0],
            "franchise": his.franchise.iloc[0],
            "games": len(his),
            "of": len(games),
            **his[LINE].mean(),
        }
