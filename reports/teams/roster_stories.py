"""Stories of trades, absences and returns. They are sized by the points a game that each player is worth.

An `effect` has a row for each team: the `points` that it gained, and its odds as they are and `_otherwise`.
"""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from pressrow.inference.news import story_size
from pressrow.league.dataset import DAY, WEEK
from pressrow.league.games import played
from pressrow.page.story import Story
from pressrow.teams.week.week import Week

Stories = Iterator[Story]
Facts = Iterator[dict[str, Any]]
LEAST_WORTH = 1  # point a game
MOST = 3  # stories of a kind, since each takes a simulation
DEADLINE_PLAYERS = 15  # traded on one day of a season's second half
DEADLINE_SPELL = 2 * WEEK


def _changed(week: Week, changes: pd.DataFrame | None, change: str) -> Facts:
    players = week.outlook.players
    if players is None or changes is None:
        return
    found = changes[(changes.change == change) & (changes.worth >= LEAST_WORTH)]
    for number, one in found.head(MOST).iterrows():
        games = week.results[week.results.franchise == one.franchise]
        yield {
            **players.loc[number, ["status", "reason", "status_date", "chance"]],
            **one,
            "number": number,
            "team": one.franchise,
            "covers": [one.player],
            "game": games[games.date == one.date].iloc[0],
            "games_since": games[games.date > one.date],
        }


def _is_alive(week: Week, team: str) -> bool:
    return week.teams.loc[team].get("title", 1) > 0


def _line(week: Week, story: dict[str, Any]) -> dict[str, Any]:
    own = week.people.lines.season if week.people else pd.DataFrame(columns=["player", "game_id"])
    own = own[(own.player == story["player"]) & (own.game_id == story["game"].game_id)]
    return {
        "line": own.filter(["points", "rebounds", "assists", "minutes"]).iloc[0]
        if len(own)
        else None
    }


def player_arrived(week: Week) -> Stories:
    """His first game. It is old news after a move in the summer, and small news after one that we told."""
    known = set(week.outlook.data.moves.player)
    for story in _changed(week, week.outlook.player_changes(), "arrived"):
        is_news = story["this_season"] and story["player"] not in known
        size = story_size(chance=0.1 if is_news else 1, stakes=2 * story["worth"])
        yield Story.of(story | _line(week, story) | {"size": size})


def player_returned(week: Week) -> Stories:
    for story in _changed(week, week.outlook.player_changes(), "returned"):
        size = story_size(chance=min(1, 5 / story["games"]), stakes=2 * story["worth"])
        if _is_alive(week, story["team"]):
            effect = week.effects.of_return(story["number"])
            yield Story.of(story | _line(week, story) | {"size": size, "effect": effect})


def player_away(week: Week) -> Stories:
    """Told only while his team is playing for something. In the playoffs one missed game is news, and two are large."""
    players, changes = week.outlook.players, week.outlook.player_changes()
    in_playoffs = (week.results.stage == "playoffs").any()
    if players is not None and in_playoffs:
        since = week.results.groupby("franchise").date.agg(
            lambda days: days[days < week.outlook.data.as_of - WEEK].max()
        )
        missing = players[
            (players.games_missed > 0) & (players.games_unknown == 0) & players.joined.isna()
        ]
        new = missing[missing.last_game_date >= missing.franchise.map(since)]
        changes = new[["player", "franchise", "worth"]].assign(
            change="away", date=new.last_game_date
        )
    if changes is not None:
        changes = changes.loc[[_is_alive(week, team) for team in changes.franchise]]
        changes = changes.sort_values("worth", ascending=False)
    for story in _changed(week, changes, "away"):
        weight = 2 if in_playoffs and len(story["games_since"]) > 1 else 1
        size = story_size(stakes=weight * 2 * (story["worth"] + in_playoffs))
        yield Story.of(story | {"size": size, "effect": week.effects.of_absence(story["number"])})


def _moves(week: Week, since: pd.Timestamp) -> pd.DataFrame:
    """Those that a feed or the writer gives, the most valuable player's first."""
    moves = week.outlook.moves(since)
    if moves is None:
        return pd.DataFrame(columns=["player", "franchise", "former", "worth", "how", "date"])
    return moves[moves.kind.notna()].rename(columns={"kind": "how"})


def trade(week: Week) -> Stories:
    """Or a signing. The `effect` is that of all the week's moves by the two teams."""
    moves = _moves(week, week.outlook.data.as_of - WEEK)
    told: set[str] = set()
    for _, one in moves[moves.worth >= LEAST_WORTH].head(MOST).iterrows():
        if one.franchise in told or not _is_alive(week, one.franchise):
            continue
        sides = [one.franchise, *([one.former] if pd.notna(one.former) else [])]
        told |= set(sides)
        theirs = moves[moves.franchise.isin(sides) | moves.former.isin(sides)]
        back = theirs[
            (theirs.franchise == one.former)
            & (theirs.former == one.franchise)
            & (theirs.date == one.date)
        ]
        path = week.odds_path if "playoffs" in week.teams else pd.DataFrame(columns=["franchise"])
        yield Story(
            size=story_size(chance=0.1, stakes=2 * (one.worth + back.worth.clip(lower=0).sum())),
            team=one.franchise,
            covers=[*sides, one.player, *back.player],
            facts={
                **one.drop("team"),
                "back": back,
                "others": len(theirs) - len(back) - 1,
                "effect": week.effects.of_moves(theirs).loc[sides],
                "path": path[path.franchise.isin(sides)],
            },
        )


def _roundup(week: Week, moves: pd.DataFrame, size: float, **more: object) -> Story:
    effect = week.effects.of_moves(moves).sort_values("points", ascending=False)
    return Story(
        size=story_size(stakes=size),
        covers=[effect.index[0], effect.index[-1], *moves.franchise[:3]],
        facts={"moves": moves, "effect": effect, **more},
    )


def deadline(week: Week) -> Stories:
    """The deadline is known by the rush of trades. The story goes back a further week, for those made before it."""
    as_of, made = week.outlook.data.as_of, week.outlook.data.moves
    trades = made[(made.kind == "trade") & (made.date >= as_of - DEADLINE_SPELL)]
    by_day = trades.groupby("date").player.nunique()
    games = week.outlook.games.query("stage == 'regular'")
    is_late = 0.45 < len(played(games)) / max(len(games), 1) < 1
    if is_late and by_day.max() >= DEADLINE_PLAYERS and by_day.idxmax() >= as_of - WEEK:
        moves = _moves(week, as_of - DEADLINE_SPELL)
        if len(moves := moves[moves.how != "signing"]):
            yield _roundup(week, moves, 25, day=by_day.idxmax(), traded=by_day.max())


def summer(week: Week) -> Stories:
    """In the week of opening night."""
    games = week.outlook.data.games
    earlier = games.date[games.season < games.season.max()]
    if (
        week.results.empty
        and week.outlook.games.date.min() < week.outlook.data.as_of + WEEK
        and len(earlier)
    ):
        moves = _moves(week, earlier.max() + DAY)
        if len(moves) >= MOST and moves.worth.iloc[0] >= LEAST_WORTH:
            yield _roundup(week, moves, 16)


def effects(week: Week) -> pd.DataFrame:
    """Those of all these stories, with the `kind` and the main `player` of each."""
    tables = []
    for kind in KINDS:
        for story in (story for story in kind(week) if "effect" in story.facts):
            table = story.facts["effect"].assign(
                kind=kind.__name__, player=story.facts.get("player")
            )
            if "moves" in story.facts:
                ends = story.facts["moves"].melt(["player", "worth"], ["franchise", "former"])
                largest = ends.sort_values("worth", kind="stable").groupby("value").player.last()
                table = table.assign(player=largest)[table.points.abs() >= LEAST_WORTH]
            tables.append(table.reset_index())
    return (
        pd.concat(tables)
        if tables
        else pd.DataFrame(columns=["franchise", "team", "kind", "player"])
    )


KINDS = [trade, deadline, summer, player_arrived, player_returned, player_away]
