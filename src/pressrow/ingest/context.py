"""What every kind of table is settled against: the league, its seasons and teams, and then its games."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.game_ids import SCOPE, meanings, prefixes
from pressrow.ingest.ledger import Ledger
from pressrow.league.dataset import DAY, empty
from pressrow.league.games import SIDES
from pressrow.league.rules import League, fold, season_label, start_year
from pressrow.settings import Settings

SUMMER_DAYS = 75  # in a league with no stated end of season, a break this long is one


@dataclass
class Context:
    league: League
    settings: Settings
    ledger: Ledger
    days: pd.Series  # on which the files have anything
    as_of: pd.Timestamp | None = None
    ledger_only: bool = False  # for `check`: a large kind may stop once it has been counted
    # of every date: each kind makes its own cut
    games: pd.DataFrame = field(default_factory=lambda: empty("games"))
    reviews: pd.DataFrame = field(default_factory=lambda: empty("reports"))  # from before the cut
    # every listing before the cut, with one name a referee
    crews: pd.DataFrame = field(default_factory=pd.DataFrame)

    def past(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows from before the cut, and those with no date."""
        return rows if self.as_of is None else rows[~(rows.date >= self.as_of)]

    def placed(self, rows: pd.DataFrame, kind: str, *, per: str | None = None) -> pd.DataFrame:
        """Rows with their local `date` and `season`, less those that their id or their `left_out` rules out."""
        rows = rows.assign(date=self.local(rows.utc).dt.normalize().fillna(rows.date))
        by_id = meanings(rows.game_id, self.league)
        stated = cells.column(rows, "season")
        if self.league.teams:  # a bare "2025" could be either of two seasons
            stated = stated.mask((stated.str.len() == 4) & rows.date.notna())
        season = by_id.season.fillna(stated)
        rows = rows.assign(
            season=season.fillna(self.seasons(rows.date.where(season.isna()))),
            id_stage=by_id.stage,
        )
        foreign = by_id.stage.where(by_id.stage.isin(["exhibition", "other_league"]))
        reason = foreign.fillna(cells.column(rows, "left_out"))
        return self.ledger.leave_out(rows, reason.notna(), kind, reason, per=per)

    def local(self, utc: pd.Series) -> pd.Series:
        return utc.dt.tz_localize("UTC").dt.tz_convert(self.league.timezone).dt.tz_localize(None)

    def seasons(self, dates: pd.Series) -> pd.Series:
        codes, days = pd.factorize(dates)
        if self.league.season_ends or self.days.isna().all():
            labels = [self.league.season_name(self.league.season_of(day)) for day in days.date]
        else:
            known = self.days.dropna().drop_duplicates().sort_values()
            openings = known[~(known.diff().dt.days < SUMMER_DAYS)]
            # UTC may be a day ahead
            opened = openings.iloc[(openings.searchsorted(days + DAY, "right") - 1).clip(0)]
            labels = [season_label(day.year) if day.month >= 8 else str(day.year) for day in opened]
        return pd.Series([*labels, ""], dtype="str").take(codes).set_axis(dates.index)

    def with_franchises(
        self, rows: pd.DataFrame, sides: tuple[str, ...] = ("home", "away")
    ) -> pd.DataFrame:
        """Adds `<side>_franchise` for each column of team names, and gives each team its name of that season."""
        teams = pd.concat(
            [rows[["file", "line", "season"]].assign(team=rows[side], side=side) for side in sides]
        )
        spelt, codes = cells.distinct(teams, ["team", "season"])
        spelt = spelt.assign(uses=np.bincount(codes)).dropna(subset="team")
        keys = [self._franchise(row) for row in spelt.itertuples()]
        # With no league or no season to go by, the files' fullest and commonest spelling stands.
        ranked = sorted(
            zip((len(fold(team)) for team in spelt.team), spelt.uses, spelt.team, keys, strict=True)
        )
        own = {key: team for _, _, team, key in ranked}
        names = [
            self.league.team_name(key, start_year(season))
            if season and self.league.teams
            else own[key]
            for key, season in zip(keys, spelt.season, strict=True)
        ]
        found = pd.DataFrame({"": names, "_franchise": keys}, spelt.index, dtype="str")
        for side, at in zip(sides, codes.reshape(len(sides), -1), strict=True):
            rows = rows.assign(**found.reindex(at).set_axis(rows.index).add_prefix(side))
        return rows

    def with_teams(self, rows: pd.DataFrame, kind: str | None, *sides: str) -> pd.DataFrame:
        """`with_franchises` for rows that are about no game. An unknown team is an error only in a `typed` row."""
        for side in sides if self.league.teams else ():
            strange = [
                name
                for name in rows[side].dropna().unique()
                if fold(name) not in self.league.spellings
            ]
            unknown = rows[side].isin(strange) & ~rows.typed
            if kind:
                lost = rows[unknown].assign(which='"' + rows[side][unknown] + '"')
                self.ledger.count(lost, kind, "unknown_team", "left_out")
            rows = rows[~unknown]
        return self.with_franchises(rows, sides)

    def _franchise(self, row: pd.Series) -> str:
        try:
            return self.league.franchise(row.team, start_year(row.season))
        except ValueError as error:
            advice = "Correct it, or add it to the league's file in params/leagues/."
            cells.fail(row, f'{row.side} is "{row.team}", {error}', advice)

    def scoped(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Rows whose ids are ours, where their season uses an id that an earlier season has."""
        again = rows.season + SCOPE + rows.game_id
        return rows.assign(game_id=again.where(again.isin(self.games.game_id), rows.game_id))

    def sides_in(self, rows: pd.DataFrame, kind: str) -> tuple[pd.DataFrame, np.ndarray]:
        """For a large kind: each `file`'s games and teams as it gives them, and every row's label there.

        `team_franchise` is missing for a `team` that is none of the league's, such as an All-Star side.
        """
        heads, codes = cells.distinct(
            rows, [name for name in ("file", "game_id", "date", "team") if name in rows]
        )
        heads = heads.filter(["file", "line", "game_id", "date", "utc", "team"])
        written = cells.column(heads, "team")
        spellings = self.league.spellings
        team = cells.column(
            heads, "team", lambda name: name if fold(name) in spellings or not spellings else None
        )
        # With no id, each two sides of a day count as one game.
        day = heads.date.astype("str").fillna("")
        pair = heads.groupby(["file", day]).cumcount().floordiv(2).astype("str")
        heads = self.placed(
            heads.assign(team=team, game=day + " " + heads.game_id.fillna(pair)), kind, per="game"
        )
        return self.scoped(self.with_franchises(heads, ("team",))).assign(team=written), codes


def find_games(rows: pd.DataFrame, games: pd.DataFrame, team: str) -> pd.DataFrame:
    """The row of `games` for each of `rows`: that with its id, or else the only one of its `team` on its date.

    An id that is not the league's names a game only within its season.
    """
    games = games.drop_duplicates("game_id").reset_index(drop=True)
    at = pd.Index(games.game_id).get_indexer(rows.game_id)
    seasons = games.season.reindex(at).set_axis(rows.index)
    reused = games.game_id.str.extract(f"^[0-9-]+{SCOPE}(.+)", expand=False).dropna()
    elsewhen = ((seasons != rows.season) & (seasons != "")).where(
        rows.season != "", rows.game_id.isin(reused)
    )
    by_id = (at >= 0) & ~(elsewhen.astype(bool) & prefixes(rows.game_id).isna()).to_numpy()
    wanted = rows.loc[~by_id, ["date", team]]
    near = games[games.date.isin(wanted.date.dropna())]
    sides = pd.concat([near[["date"]].assign(**{team: near[side]}) for side in SIDES]).reset_index(
        names="at"
    )
    at[~by_id] = wanted.merge(
        sides.dropna().drop_duplicates(["date", team], keep=False), how="left"
    )["at"].fillna(-1)
    return games.reindex(at).set_axis(rows.index).assign(by_id=by_id)
