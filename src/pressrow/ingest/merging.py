"""Every file's games as one table: real games only, checked, and each once."""

import numpy as np
import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest import cells
from pressrow.ingest.context import Context
from pressrow.ingest.kinds.games import UNPLAYED
from pressrow.ingest.leagues import misspells, with_scale
from pressrow.ingest.ledger import Ledger
from pressrow.ingest.stages import stages
from pressrow.league.completeness import expected
from pressrow.league.dataset import canonical, empty
from pressrow.league.games import SIDES, pairs, played, winners
from pressrow.league.rules import League, fold, start_year

MAX_TEAMS = 1000
OPTIONAL = {"stage": "str", "phase": "str", "notes": "str", "remark": "str", "game_minutes": float}


def merge_games(tables: list[pd.DataFrame], context: Context) -> pd.DataFrame:
    """In date order. Undated games keep their file's order. The context's league learns its scale from them."""
    if not sum(map(len, tables)):
        return empty("games")
    ledger = context.ledger
    games = pd.concat([pd.DataFrame(columns=list(OPTIONAL)).astype(OPTIONAL), *tables], ignore_index=True)
    games = games.astype({"line": int, "neutral": bool, "called_off": bool})
    if games.date.notna().any():
        blank = games.date.isna() & games.date.notna().groupby(games.file).transform("any")
        cells.refuse(games, blank, "date is empty", "Fill it in, or remove the row.")
        games = ledger.leave_out(games, games.date.isna(), "games", "no_date")
    games = context.with_franchises(_league_games(games, context.league, ledger))
    before_the_cut = played(games[~(games.date >= (context.as_of or pd.NaT))])
    context.league = league = with_scale(context.league, before_the_cut)
    _check(games, league)
    games = _once_each(games.assign(pair=pairs(games)), league, ledger)
    if games.date.notna().any():
        games = games.sort_values(["date", *SIDES], kind="stable")
    games["stage"] = stages(games, league)
    games = ledger.leave_out(games, _not_needed(games), "games", "not_needed")
    games["neutral"] |= (games.stage == "cup_final") | _in_a_bubble(games, league)
    ledger.count(games, "games", pd.Series(np.where(games.home_score.notna(), "read", "fixture"), games.index))
    ledger.count(games.dropna(subset="remark"), "games", games.remark, "note")
    return canonical(
        "games", games.assign(game_id=_ids(games), overtimes=games.overtimes.where(games.home_score.notna()).fillna(0))
    )


def _by_season(games: pd.DataFrame, days: dict) -> pd.Series:
    return pd.Series(list(days.values()), list(days), "datetime64[s]").reindex(games.season).set_axis(games.index)


def _in_a_bubble(games: pd.DataFrame, league: League) -> pd.Series:
    return games.date >= _by_season(
        games, {one: league.calendar(start_year(one)).neutral_from for one in games.season.unique()}
    )


def _league_games(games: pd.DataFrame, league: League, ledger: Ledger) -> pd.DataFrame:
    """Without exhibitions and games between sides yet to be decided, whose teams need not be in the league."""
    games = games.assign(stage=games.stage.fillna(games.id_stage))
    names = pd.concat([games.home, games.away]).drop_duplicates()
    strangers = [name for name in names if fold(name) not in league.spellings]
    undecided = pd.Series(strangers, dtype="str").loc[
        lambda name: name.str.contains(r"(?i)^(?:tb[adc]|winner|loser|0$)(?:\W|$)|/")
    ]
    waiting = games.home.isin(undecided) | games.away.isin(undecided)
    if not league.teams:  # a slash may be part of a name that has played
        waiting &= ~(games.home + games.away).str.contains("/")
    games = ledger.leave_out(games, waiting & games.home_score.isna(), "games", "undecided")

    guests = [name for name in strangers if league.teams and not misspells(league, name)]
    guest = games[["home", "away"]].isin(guests)
    years = {season: start_year(season) for season in games.season.unique() if season}
    opens = _by_season(games, {season: league.calendar(year).opens for season, year in years.items()})
    by_then = _by_season(games, {season: expected(league, year).opens for season, year in years.items()})
    stated = games.stage.fillna(games.phase)
    exhibition = (stated == "exhibition") | guest.all(axis="columns")
    exhibition |= stated.isna() & (
        (games.date < opens) | (guest.any(axis="columns") & opens.isna() & (games.date < by_then))
    )
    exhibition |= games.stage.isna() & games.notes.str.contains(
        r"(?i)^(?:nba )?(?:all.star(?: game|$| -)|rising stars|preseason)"
    )
    return ledger.leave_out(games, exhibition, "games", "exhibition")


def _check(games: pd.DataFrame, league: League) -> None:
    scores = games[["home_score", "away_score"]]
    score = "the score {home_score:.0f} to {away_score:.0f}"
    for faulty, problem, advice in [
        (games.home_franchise == games.away_franchise, "{home} plays itself", "Correct one of the teams."),
        (games.home_score.isna() != games.away_score.isna(), "only one team has a score", UNPLAYED),
        (games.home_score == games.away_score, "a tie at {home_score:.0f}, but no game ends tied", UNPLAYED),
        (
            scores.min(axis="columns") < league.lowest_score,
            f"{score} is too low to be real",
            "Correct it. If this is the last line, the file may be cut short.",
        ),
        (scores.max(axis="columns") > league.highest_score, f"{score} is too high to be real", "Correct it."),
    ]:
        cells.refuse(games, faulty, problem, advice)
    if (teams := pd.concat([games.home_franchise, games.away_franchise]).nunique()) > MAX_TEAMS:
        raise PressrowError(
            f"{games.file.iloc[-1]}: {teams:,} teams, over the limit of {MAX_TEAMS:,}.\nUse one league."
        )


def _once_each(games: pd.DataFrame, league: League, ledger: Ledger) -> pd.DataFrame:
    """Merge the rows that are one game: the same teams on the same day, or under the same id."""
    flip = games.home_franchise > games.away_franchise
    games["result"] = (games.home_score * 1000 + games.away_score).mask(
        flip, games.away_score * 1000 + games.home_score
    )
    if games.date.isna().all():  # Two undated rows of one file may be two games with the same score.
        games = ledger.leave_out(games, games.called_off, "games", "called_off")
        games["nth"] = games.groupby(["file", "pair", "result"], dropna=False).cumcount()
        return ledger.leave_out(games, games.duplicated(["pair", "result", "nth"]), "games", "duplicate")
    # The league's own ids mean one game in any file. Other ids may be no more than a file's row numbers.
    games["id_scope"] = games.file.where(games.id_stage.isna(), "")
    _refuse_twins(
        games.drop_duplicates(["id_scope", "season", "game_id", "pair"]),
        ["id_scope", "season", "game_id"],
        "under the same id",
    )
    games["nth"] = 0
    if league.doubleheaders:
        ids = pd.Series(pd.factorize(games.game_id)[0], games.index)
        games["nth"] = ids.groupby([games.file, games.date, games.pair]).rank("dense") - 1
    # The row that is kept comes first: a result, else word that it is off, else the fixture from the freshest file.
    by_file = games.assign(heard=games.date.where(games.result.notna())).groupby(["file", "season"])
    freshness = pd.DataFrame(
        {"heard": by_file.heard.transform("max"), "begins": by_file.date.transform("min"), "file": games.file}
    )
    games["fresh"] = freshness.fillna({"heard": pd.Timestamp(0)}).groupby(list(freshness)).ngroup()
    order = (
        -games.fresh.where(games.result.isna(), 0),
        games.id_stage.isna() & games.result.notna(),
        ~games.called_off,
        games.result.isna(),
    )
    games = games.iloc[np.lexsort(order)]
    games = ledger.leave_out(games, _rescheduled(games), "games", "rescheduled")
    games = _merge_on(games, ["date", "pair", "nth"], league, ledger)
    games = ledger.leave_out(games, games.called_off, "games", "called_off")
    games = _merge_on(games, ["game_id", "season", "pair"], league, ledger)
    # A file that keeps UTC dates puts an evening game on the next day.
    by_result = played(games).sort_values(["pair", "result", "date"])
    before = by_result[["pair", "result", "file", "date"]].shift()
    same = (by_result.pair == before.pair) & (by_result.result == before.result) & (by_result.file != before.file)
    games = ledger.leave_out(
        games, same & ((by_result.date - before.date).dt.days == 1), "games", "duplicate_a_day_late"
    )
    if not league.doubleheaders:
        sides = pd.concat([played(games).assign(team=games[side]) for side in SIDES])
        _refuse_twins(sides, ["date", "team"], "on the same day")
    return games


def _rescheduled(games: pd.DataFrame) -> pd.Series:
    """Fixtures that a fresher file, which covers their dates, has on another day."""
    key = ["season", *SIDES]
    spans = games.groupby("fresh").date
    rows = games[[*key, "date", "fresh"]].assign(
        first=spans.transform("min"), last=spans.transform("max"), open=games.result.isna() & ~games.called_off
    )
    rows = rows[rows.open.groupby(rows.season).transform("any")].reset_index(names="row")
    both = rows.merge(rows, on=key, suffixes=("", "_new")).loc[lambda both: both.fresh < both.fresh_new]
    agreed = both.date == both.date_new
    unmatched = ~agreed.groupby([both.row, both.fresh_new]).transform("any") & ~agreed.groupby(
        [both.row_new, both.fresh]
    ).transform("any")
    moved = both[unmatched & both.open & (both.date_new >= both["first"]) & (both.date <= both.last_new)]
    moved = moved.loc[(moved.date_new - moved.date).abs().sort_values(kind="stable").index].drop_duplicates(
        ["row_new", "fresh"]
    )
    return pd.Series(games.index.isin(moved.row), games.index)


def _merge_on(games: pd.DataFrame, key: list[str], league: League, ledger: Ledger) -> pd.DataFrame:
    twins = games[games.duplicated(key, keep=False)].dropna(subset=key)
    if twins.empty:
        return games
    _refuse_twins(played(twins).drop_duplicates([*key, "result"]), key, "for the same game")
    games = games.copy()
    merged = {
        "game_id": "first",
        "stage": "first",
        "phase": "first",
        "notes": "first",
        "overtimes": "max",
        "neutral": "max",
    }
    for name, how in merged.items():
        games.loc[twins.index, name] = twins.groupby(key, sort=False)[name].transform(how)
    hosted = played(games.loc[twins.index]).loc[lambda rows: ~rows.neutral & ~_in_a_bubble(rows, league)]
    hosted = hosted[(hosted.stage != "cup_final") & (hosted.phase != "cup_final")]
    _refuse_twins(
        hosted.drop_duplicates([*key, "home_franchise"]), key, "for the same game, with the other team at home"
    )
    return ledger.leave_out(games, twins.duplicated(key), "games", "duplicate")


def _refuse_twins(games: pd.DataFrame, key: list[str], relation: str) -> None:
    twins = games[games.duplicated(key, keep=False)].dropna(subset=key).sort_values([*key, "file", "line"])
    if len(twins):
        first, second = (f"{cells.place(game)} has {_described(game)}" for game in twins[:2].itertuples())
        raise PressrowError(f"{first}, but {second} {relation}.\nCorrect or remove one of them.")


def _described(game: pd.Series) -> str:
    score = "" if np.isnan(game.result) else f", {game.away_score:.0f} to {game.home_score:.0f}"
    return f"{game.away} at {game.home} on {game.date:%Y-%m-%d}{score}"


def _not_needed(games: pd.DataFrame) -> pd.Series:
    """Schedules list all seven games of a series, and some never take back those left unplayed."""
    playoffs = games[games.stage == "playoffs"]
    wins = playoffs.home_score.notna().groupby([playoffs.season, playoffs.pair, winners(playoffs)]).cumsum()
    return (wins.groupby([playoffs.season, playoffs.pair]).cummax() >= 4) & playoffs.home_score.isna()


def _ids(games: pd.DataFrame) -> pd.Series:
    """A game with no id, or with one that an earlier game has, is named by its day and teams."""
    nameless = games[games.game_id.isna() | games.game_id.duplicated()]
    when = nameless.date.dt.strftime("%Y%m%d").fillna(
        pd.Series(range(1, len(nameless) + 1), nameless.index).astype("str")
    )
    made = when + "-" + nameless.away_franchise + "-" + nameless.home_franchise
    made = made.mask(made.duplicated(), made + "-" + (made.groupby(made).cumcount() + 1).astype("str"))
    return made.reindex(games.index).fillna(games.game_id)
