"""What the column says every week beside its stories: how the picks did, who moved, and what to watch."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from pressrow.league.games import next_game_id
from pressrow.page.story import Story
from pressrow.teams.people.lines import LINE
from pressrow.teams.season.odds import Odds
from pressrow.teams.week.week import Week

STAKES = {"playoffs": 20, "title": 50}  # as in the size of a story
FOLLOWED = 40  # in a larger league, only the best teams make news
WATCHED = 3
MOVERS = 8


def picks(week: Week) -> dict[str, Any] | None:
    """Last week's edition against the results. `luck` is in standard deviations from the wins that it expected."""
    results = week.results
    favorites = results[(results.chance > 0.5) | ((results.chance == 0.5) & results.listed_home)]
    games = favorites[favorites.picked]
    if games.empty:
        return None
    games = games.assign(miss=(games.scored - games.allowed - games.expected).abs())
    playoffs = favorites[favorites.stage == "playoffs"]
    return {
        "games": len(games),
        "played": favorites.this_week.sum(),
        "right": games.won.sum(),
        "expected": games.chance.sum(),
        "luck": (games.won - games.chance).sum()
        / np.sqrt((games.chance * (1 - games.chance)).sum()),
        "miss": games.miss.mean(),
        "worst": games[~games.won].nlargest(4, "chance"),
        "playoff_games": len(playoffs),
        "playoff_right": playoffs.won.sum(),
    }


def movers(week: Week) -> tuple[str, pd.DataFrame]:
    """The measure that is in play (playoffs, title or rating), and the teams that it moved most, `before` to `now`."""
    teams = week.teams
    for goal, least in (("playoffs", 0.03), ("title", 0.01)):
        if goal in teams and (goal == "title" or week.bracket.empty):
            moved = teams.assign(
                before=teams[f"{goal}_before"], now=teams[goal], moved=teams[f"{goal}_change"]
            )
            if len(moved := moved[moved.moved.abs() >= least]) >= 2:
                return goal, _largest(moved)
    teams = teams[:FOLLOWED].assign(
        before=teams.rating - teams.change, now=teams.rating, moved=teams.change
    )
    return "rating", _largest(teams[teams.moved.abs() >= 0.1])


def _largest(teams: pd.DataFrame) -> pd.DataFrame:
    largest = teams.sort_values("moved", key=abs, ascending=False, kind="stable").head(MOVERS)
    return largest.sort_values("moved", ascending=False)[
        ["team", "before", "now", "moved"]
    ].rename_axis("franchise")


def stakes(week: Week) -> pd.DataFrame:
    """The coming games, by how far each can be expected to move the odds, and then by the weaker side's rating.

    `franchise` has most riding on the game, and `if_won` and `if_lost` are its odds of the `goal`.
    """
    games = week.with_lines(week.coming[week.coming.model == "forecast"].drop(columns="model"))
    ratings = week.teams.rating
    games = games.assign(
        quality=np.minimum(games.home_franchise.map(ratings), games.away_franchise.map(ratings))
    )
    if not isinstance(week.odds, Odds) or week.odds.stakes.empty:
        return games.assign(swing=0.0, goal=None).sort_values("quality", ascending=False)
    sides = week.odds.stakes
    goals = pd.concat(
        sides[["game_id", "franchise"]].assign(
            goal=goal,
            if_won=sides[f"{goal}_if_won"],
            if_lost=sides[f"{goal}_if_lost"],
            gap=weight * (sides[f"{goal}_if_won"] - sides[f"{goal}_if_lost"]),
        )
        for goal, weight in STAKES.items()
    )
    games = games.merge(
        goals.sort_values("gap", kind="stable").drop_duplicates("game_id", keep="last")
    )
    doubt = 2 * games.home_win_prob * (1 - games.home_win_prob)
    games["swing"] = doubt * games.game_id.map(goals.groupby("game_id").gap.sum())
    return games.drop(columns="gap").sort_values(["swing", "quality"], ascending=False)


def to_watch(games: pd.DataFrame) -> pd.DataFrame:
    """The first few of the `stakes` that share no team, and the best matchup, in order of date."""
    best = games.sort_values("quality").tail(1)
    chosen: list[pd.DataFrame] = []
    while len(games) and len(chosen) < WATCHED:
        chosen.append(games[:1])
        pair = games[["home_franchise", "away_franchise"]]
        games = games[~pair.isin(pair.iloc[0].tolist()).any(axis="columns")]
    table = pd.concat([*chosen, best]).drop_duplicates("game_id").sort_values("date", kind="stable")
    return table.assign(best=table.game_id.isin(best.game_id))


def next_games(week: Week) -> pd.DataFrame:
    """The next game of each open series, with the series as its host sees it."""
    if week.series.empty:
        return pd.DataFrame()
    games = week.playoff_forecasts.query("model == 'forecast'")
    games = games.merge(
        week.series.drop(columns="round"), left_on="home_franchise", right_on="franchise"
    )
    games = games[games.game == games.wins + games.losses + 1]
    return week.with_lines(
        games.assign(game_id=next_game_id(games.home_franchise, games.away_franchise))
    )


def calendar(week: Week) -> dict[str, Any]:
    """Where the season stands. `games` counts last week's, and `before` says if a week ago can be compared."""
    results = week.results
    return {
        "seasons": sorted(week.outlook.data.games.season.unique()),
        "games": results.this_week.sum() // 2,
        "season_games": len(results) // 2,
        "last_day": results.date.max(),
        "next_day": week.coming.date.min(),
        "before": week.before is not None,
        "results": {
            team: games[["date", "stage", "scored", "allowed", "this_week"]]
            for team, games in results[results.franchise.isin(week.teams.index[:FOLLOWED])].groupby(
                "franchise"
            )
        },
        "title_open": "title" in week.teams and week.teams.title.max() < 1,
    }


def reasons(week: Week) -> dict[str, Any]:
    """By franchise: the `causes` of each change, and the `lineups` that changed."""
    causes = week.changes.drop(columns="team").set_index("measure").groupby("franchise")
    return {
        "causes": {team: rows.to_dict("index") for team, rows in causes},
        "lineups": dict(iter(week.lineup_changes.groupby("franchise"))),
    }


def people(week: Week) -> dict[str, Any] | None:
    """For the week's best, and for each team's best and its `missing`."""
    if not week.people or week.people.lines.week.empty:
        return None
    nights = week.people.nights.drop(columns=["team", "stage"])
    games = week.results[week.results.this_week].set_index(["game_id", "franchise"], drop=False)
    regular = week.people.lines.season.query("stage == 'regular'")
    players = week.outlook.players
    missing = [] if players is None else players[(players.cost >= 0.5) & (players.games_missed > 0)]
    return {
        "since": week.people.lines.seasons[0],
        "seasons": len(week.people.lines.seasons),
        "nights": [
            {**night, "game": games.loc[night.game_id, night.franchise]}
            for _, night in nights.iterrows()
        ],
        "of_the_week": week.people.of_the_week.groupby("franchise").head(2),
        "ladder": week.people.ladder.dropna(subset="rank").head(10),
        "ladder_moved": (week.people.lines.week.stage == "regular").any(),
        "missing": missing,
        "averages": regular.groupby(["player_id", "player"])[LINE].mean().droplevel(0),
    }


def named_teams(week: Week) -> pd.DataFrame:
    return week.teams.assign(
        short=week.teams.team.map(week.outlook.data.league.nickname)
    ).rename_axis("franchise")


def featured(stories: Iterable[Story | dict[str, Any]]) -> dict[str, Any]:
    """The largest story that has a team to draw."""
    return next((story.flat() for story in map(Story.of, stories) if story.team), {})


def streaks_to_check(week: Week) -> pd.DataFrame:
    """This season's runs of three or more, such starts in any season, and each that a team has not matched since."""
    runs = week.streaks
    current = runs.season == runs.season.max()
    newest_first = runs[~current][::-1]
    longest_since = newest_first.groupby(["franchise", "won"]).length.cummax()
    unmatched = (
        newest_first.assign(length=longest_since)
        .drop_duplicates(["franchise", "won", "length"])
        .index
    )
    wanted = current | runs.index.isin(unmatched) | ~runs.duplicated(["franchise", "season"])
    return runs[wanted & (runs.length >= 3)].drop(columns="team")
