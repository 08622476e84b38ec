"""The canonical table of games: checked once, merged across files, and rewound to a date."""

import numpy as np
import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest import cells, identity
from pressrow.ingest.game_ids import stages_of_ids
from pressrow.ingest.ledger import Ledger
from pressrow.ingest.stages import stages
from pressrow.league.rules import League, start_year

COLUMNS = {
    "game_id": "str",
    "date": "datetime64[s]",
    "season": "str",
    "stage": "str",
    "home": "str",
    "away": "str",
    "home_score": "float64",
    "away_score": "float64",
    "overtimes": "int64",
    "neutral": "bool",
    "home_franchise": "str",
    "away_franchise": "str",
}
MAX_TEAMS = 400
PRESEASON_DAYS = 21  # an edition this close to opening night is about the season to come


def merge_games(tables: list[pd.DataFrame], league: League, ledger: Ledger) -> pd.DataFrame:
    """One row a game, in date order. Undated games keep their file's order."""
    if not tables:
        return pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS)
    games = pd.concat(tables, ignore_index=True)
    if games.date.isna().any():
        blank = games.date.isna() & games.file.isin(games.file[games.date.notna()].unique())
        cells.refuse(games, blank, "date is empty", "Fill it in, or remove the row.")
    games = ledger.keep_league_games(games, "games")
    called_off = games.home_score.isna() & games.notes.astype("str").str.contains("(?i)postpon|cancel|suspend|ppd")
    games = ledger.leave_out(games, called_off, "games", "postponed or cancelled")
    if games.date.notna().any():
        games = ledger.leave_out(games, games.date.isna(), "games", "no date, among files that have dates")
    games["season"] = identity.seasons(games, league)
    stated = stages_of_ids(games.game_id)
    games["stage"] = games.stage.astype(object).fillna(stated)
    # Preseason opponents need not be in the league, so those games go before the teams are looked up.
    opens = {season: league.calendar(start_year(season)).opens for season in games.season.unique()}
    early = games.stage.isna() & (games.date < pd.to_datetime(games.season.map(opens)))
    games = identity.with_franchises(ledger.leave_out(games, early, "games", "exhibition"), league)
    _check(games, league)
    games = _once_each(games, ledger)
    if games.date.notna().any():
        games = games.sort_values(["date", "home_franchise", "away_franchise"])
    games["stage"] = stages(games, league)
    games = ledger.leave_out(games, _not_needed(games), "games", "not needed, as the series was over")
    games["neutral"] |= (games.stage == "cup_final") | _in_a_bubble(games, league)
    ledger.note(games[games.home_score.notna()], "games", "read")
    ledger.note(games[games.home_score.isna()], "games", "read: not yet played")
    games["overtimes"] = games.overtimes.where(games.home_score.notna()).fillna(0)
    games["game_id"] = games.game_id.astype(object).fillna(_made_up_ids(games[games.game_id.isna()]))
    return games[list(COLUMNS)].astype(COLUMNS).reset_index(drop=True)


def _check(games: pd.DataFrame, league: League) -> None:
    unplayed = "Correct it, or leave both scores empty if the game has not been played."
    lowest = games[["home_score", "away_score"]].min(axis="columns")
    for faulty, problem, advice in [
        (games.home_franchise == games.away_franchise, "{home} plays itself", "Correct one of the teams."),
        (games.home_score.isna() != games.away_score.isna(), "only one team has a score", unplayed),
        (games.home_score == games.away_score, "a tie at {home_score:.0f}, but no game ends tied", unplayed),
        (
            lowest < league.lowest_score,
            "the score {home_score:.0f} to {away_score:.0f} is too low to be real",
            "Correct it. If this is the last line, the file may be cut short.",
        ),
    ]:
        cells.refuse(games, faulty, problem, advice)
    if (teams := pd.concat([games.home_franchise, games.away_franchise]).nunique()) > MAX_TEAMS:
        raise PressrowError(f"{games.file.iloc[-1]}: {teams} teams, over the limit of {MAX_TEAMS}.\nUse one league.")


def _once_each(games: pd.DataFrame, ledger: Ledger) -> pd.DataFrame:
    """Merge the rows that are one game: the same teams on the same day, or under the same id."""
    flip = games.home_franchise > games.away_franchise
    games = games.assign(
        pair=np.where(
            flip, games.away_franchise + "|" + games.home_franchise, games.home_franchise + "|" + games.away_franchise
        ),
        result=np.where(flip, games.away_score * 1000 + games.home_score, games.home_score * 1000 + games.away_score),
        vague=stages_of_ids(games.game_id).isna(),
    )
    if games.date.isna().all():  # Two undated rows of one file may be two games with the same score.
        games["nth"] = games.groupby(["file", "pair", "result"], dropna=False).cumcount()
        return ledger.leave_out(games, games.duplicated(["pair", "result", "nth"]), "games", "duplicate")
    # The row that is kept comes first: one with a result, then one with the league's id.
    games = games.assign(unplayed=games.result.isna()).sort_values(["unplayed", "vague"], kind="stable")
    games = _merge_on(games, ["date", "pair"], ledger)
    games = _merge_on(games, ["game_id", "season", "pair"], ledger)
    # A file that keeps UTC dates puts an evening game on the next day.
    by_result = games[~games.unplayed].sort_values(["pair", "result", "date"])
    before = by_result.shift()
    same = (by_result.pair == before.pair) & (by_result.result == before.result) & (by_result.file != before.file)
    late = same & ((by_result.date - before.date).dt.days == 1)
    return ledger.leave_out(games, late.reindex(games.index, fill_value=False), "games", "duplicate, dated a day late")


def _merge_on(games: pd.DataFrame, key: list[str], ledger: Ledger) -> pd.DataFrame:
    twins = games[games.duplicated(key, keep=False)].dropna(subset=key)
    if twins.empty:
        return games
    grouped = twins.groupby(key, sort=False)
    clash = twins.result.notna() & (twins.result != grouped.result.transform("first"))
    if clash.any():
        second = twins[clash].iloc[0]
        first = twins[(twins[key] == second[key]).all(axis="columns")].iloc[0]
        raise PressrowError(
            f"{cells.place(first)} has {_score(first)}, but {cells.place(second)} has {_score(second)} "
            f"for the same game on {first.date:%Y-%m-%d}.\nCorrect or remove one of them."
        )
    games = games.copy()
    for name, how in {
        "game_id": "first",
        "stage": "first",
        "notes": "first",
        "overtimes": "max",
        "neutral": "max",
    }.items():
        games.loc[twins.index, name] = grouped[name].transform(how)
    return ledger.leave_out(games, twins.duplicated(key).reindex(games.index, fill_value=False), "games", "duplicate")


def _score(game: pd.Series) -> str:
    return f"{game.home} {game.home_score:.0f}, {game.away} {game.away_score:.0f}"


def _not_needed(games: pd.DataFrame) -> pd.Series:
    """Schedules list all seven games of a series, and some never take back those left unplayed."""
    playoffs = games[games.stage == "playoffs"]
    winner = playoffs.home_franchise.where(playoffs.home_score > playoffs.away_score, playoffs.away_franchise)
    wins = playoffs.home_score.notna().groupby([playoffs.season, playoffs.pair, winner]).cumsum()
    over = wins.groupby([playoffs.season, playoffs.pair]).cummax() >= 4
    return (over & playoffs.home_score.isna()).reindex(games.index, fill_value=False)


def _in_a_bubble(games: pd.DataFrame, league: League) -> pd.Series:
    starts = {season: league.calendar(start_year(season)).neutral_from for season in games.season.unique()}
    return games.date >= pd.to_datetime(games.season.map(starts))


def _made_up_ids(games: pd.DataFrame) -> pd.Series:
    when = games.date.dt.strftime("%Y%m%d").fillna(pd.Series(range(1, len(games) + 1), games.index).astype(str))
    return when + "-" + games.away_franchise.astype("str") + "-" + games.home_franchise.astype("str")


def rewind(games: pd.DataFrame, as_of: pd.Timestamp) -> pd.DataFrame:
    """What was known on the morning of `as_of`: earlier games, and this regular season's later fixtures."""
    later = games.date >= as_of
    fixtures = games[later & (games.stage == "regular")]
    begun = set(games.season[~later]) | set(fixtures.season[(fixtures.date - as_of).dt.days < PRESEASON_DAYS])
    fixtures = fixtures[fixtures.season.isin(begun)].assign(home_score=np.nan, away_score=np.nan, overtimes=0)
    return pd.concat([games[~later], fixtures], ignore_index=True)


def played(games: pd.DataFrame) -> pd.DataFrame:
    return games[games.home_score.notna()]


def team_names(games: pd.DataFrame) -> pd.Series:
    """The latest name of each franchise in `games`, in the order of their keys."""
    names = pd.Series(
        games[["home", "away"]].to_numpy().ravel(), games[["home_franchise", "away_franchise"]].to_numpy().ravel()
    )
    return names[~names.index.duplicated(keep="last")].sort_index()
