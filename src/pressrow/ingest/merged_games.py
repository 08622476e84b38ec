"""Every file's games as one table: real games only, checked, and each once."""

import re

import numpy as np
import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest import cells
from pressrow.ingest.context import Context, find_games
from pressrow.ingest.duplicate_games import once_each
from pressrow.ingest.game_ids import SCOPE, prefixes
from pressrow.ingest.kinds.games import UNPLAYED
from pressrow.ingest.ledger import Ledger
from pressrow.ingest.stages import stages
from pressrow.ingest.which_league import misspells, with_scale
from pressrow.league.completeness import expected
from pressrow.league.dataset import canonical, empty
from pressrow.league.games import SIDES, pairs, played, winners
from pressrow.league.rules import League, fold, start_year

MAX_TEAMS = 1000
OPTIONAL = {"stage": "str", "phase": "str", "notes": "str", "remark": "str", "game_minutes": float}
UNDECIDED = r"(?i)^(?:tb[adc]|to be \w+|winner|loser|0$)(?:\W|$)"
EXHIBITION = r"(?i)^(?:nba )?(?:all.star(?: game|$| -)|rising stars|preseason)"


def merge_games(tables: list[pd.DataFrame], context: Context) -> pd.DataFrame:
    """In date order. Undated games keep their file's order. The context's league learns its scale from them."""
    if not sum(map(len, tables)):
        return empty("games")
    ledger = context.ledger
    games = pd.concat(tables, ignore_index=True)
    games = games.reindex(columns=games.columns.union(list(OPTIONAL))).astype(OPTIONAL)
    blank = games.date.isna() & games.date.notna().groupby(games.file).transform("any")
    cells.refuse(games, blank, "date is empty", "Fill it in, or remove the row.")
    games = ledger.leave_out(
        games, games.date.isna() & games.date.notna().any(), "games", "no_date"
    )
    games = context.with_franchises(_league_games(games, context.league, ledger))
    context.league = league = with_scale(context.league, played(context.past(games)))
    _check(games, league)
    days = _calendar(games, league)
    games["neutral"] |= (games.date >= days.neutral_from) | (games.date == days.cup_final)
    games = once_each(games.assign(pair=pairs(games)), context)
    if games.date.notna().any():
        games = games.sort_values(["date", *SIDES], kind="stable")
    games["stage"] = stages(games, league)
    games = ledger.leave_out(games, _not_needed(games), "games", "not_needed")
    games["neutral"] |= games.stage == "cup_final"
    games["overtimes"] = games.overtimes.where(games.home_score.notna()).fillna(0)
    ledger.count(games, "games", games.home_score.notna().map({True: "read", False: "fixture"}))
    ledger.count(games.dropna(subset="remark"), "games", games.remark, "note")
    return canonical("games", games.assign(game_id=_ids(games)))


def _calendar(games: pd.DataFrame, league: League) -> pd.DataFrame:
    """For each game, some days of its season's calendar. The season is under way by `opens_by`, listed or not."""
    codes, seasons = pd.factorize(games.season)
    days = []
    for year in map(start_year, seasons):
        own = league.calendar(year)
        days.append(
            [own.opens, expected(league, min(year, 2100)).opens, own.neutral_from, own.cup_final]
        )
    table = pd.DataFrame(
        days, columns=["opens", "opens_by", "neutral_from", "cup_final"], dtype="datetime64[s]"
    )
    return table.take(codes).set_axis(games.index)


def _league_games(games: pd.DataFrame, league: League, ledger: Ledger) -> pd.DataFrame:
    """Without exhibitions and games between sides yet to be decided, whose teams need not be in the league."""
    games = games.assign(stage=games.stage.fillna(games.id_stage))
    strangers = [
        name
        for name in pd.concat([games.home, games.away]).unique()
        if fold(name) not in league.spellings
    ]
    undecided = [
        name for name in strangers if re.match(UNDECIDED, name) or (league.teams and "/" in name)
    ]
    waiting = games[["home", "away"]].isin(undecided).any(axis="columns") & games.home_score.isna()
    games = ledger.leave_out(games, waiting, "games", "undecided")

    guest = games[["home", "away"]].isin(
        [name for name in strangers if league.teams and not misspells(league, name)]
    )
    days = _calendar(games, league)
    stated = games.stage.fillna(games.phase)
    early = (games.date < days.opens) | (guest.any(axis="columns") & (games.date < days.opens_by))
    all_star = guest.all(axis="columns") | games.notes.str.contains(EXHIBITION)
    exhibition = (
        (stated == "exhibition") | (stated.isna() & early) | (games.stage.isna() & all_star)
    )
    return ledger.leave_out(games, exhibition, "games", "exhibition")


def _check(games: pd.DataFrame, league: League) -> None:
    scores = games[["home_score", "away_score"]]
    score = "the score {home_score:.0f} to {away_score:.0f} is too"
    cut_short = "Correct it. If this is the last line, the file may be cut short."
    for faulty, problem, advice in [
        (
            games.home_franchise == games.away_franchise,
            "{home} plays itself",
            "Correct one of the teams.",
        ),
        (games.home_score.isna() != games.away_score.isna(), "only one team has a score", UNPLAYED),
        (
            games.home_score == games.away_score,
            "a tie at {home_score:.0f}, but no game ends tied",
            UNPLAYED,
        ),
        (scores.min(axis="columns") < league.lowest_score, f"{score} low to be real", cut_short),
        (
            scores.max(axis="columns") > league.highest_score,
            f"{score} high to be real",
            "Correct it.",
        ),
    ]:
        cells.refuse(games, faulty, problem, advice)
    if (teams := games[SIDES].stack().nunique()) > MAX_TEAMS:
        raise PressrowError(
            f"{games.file.iloc[-1]}: {teams} teams, over the limit of {MAX_TEAMS}.\nUse one league."
        )


def _not_needed(games: pd.DataFrame) -> pd.Series:
    """Schedules list all seven games of a series, and some never take back those left unplayed."""
    playoffs = games[games.stage == "playoffs"]
    wins = (
        playoffs.home_score.notna()
        .groupby([playoffs.season, playoffs.pair, winners(playoffs)])
        .cumsum()
    )
    return (
        wins.groupby([playoffs.season, playoffs.pair]).cummax() >= 4
    ) & playoffs.home_score.isna()


def _ids(games: pd.DataFrame) -> pd.Series:
    """An id that an earlier season has gets its season. A game with no id of its own is named by day and teams."""
    again = games.game_id.notna() & (
        games.season != games.groupby("game_id").season.transform("first")
    )
    games = games.assign(game_id=games.game_id.mask(again, games.season + SCOPE + games.game_id))
    nameless = games[games.game_id.isna() | games.game_id.duplicated()]
    numbers = pd.Series(np.arange(len(nameless)) + 1, nameless.index).astype("str")
    when = nameless.date.dt.strftime("%Y%m%d").fillna(numbers)
    made = when + "-" + nameless.away_franchise + "-" + nameless.home_franchise
    return (
        made.mask(made.duplicated(), made + "-" + numbers)
        .reindex(games.index)
        .fillna(games.game_id)
    )


def under_league_ids(
    assigned: pd.DataFrame, crosswalk: pd.DataFrame | None, context: Context
) -> pd.DataFrame:
    """A feed's results take the league's ids, from assignments or a crosswalk, for reviews and whistles to find."""
    games = context.games
    wanted = played(context.past(games[prefixes(games.game_id).isna()]))
    offered = assigned[prefixes(assigned.game_id).notna()].sort_values("date", ascending=False)
    ids = find_games(wanted, offered, "home_franchise").game_id
    if crosswalk is not None:
        crosswalk = context.placed(crosswalk, "game_ids").drop_duplicates(["espn_id", "game_id"])
        context.ledger.count(crosswalk, "game_ids")
        sure = crosswalk.drop_duplicates("espn_id", keep=False).set_index("espn_id").game_id
        ids = ids.fillna(wanted.game_id.map(sure))
    ids = ids[
        ids.notna() & ~ids.duplicated(keep=False) & (pd.Index(games.game_id).get_indexer(ids) < 0)
    ]
    return games.assign(game_id=ids.reindex(games.index).fillna(games.game_id))
