"""The regular season's stories. Each function yields a `Story`, and its name is the story's kind.

To add one, write a function, list it in KINDS, and word it in reports/column/stories/<kind>.md.
`covers` names the teams whose week a story tells, its subject first, and `game` is the one in its headline.
The column tells neither twice.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
import player_stories
import playoff_stories
from news import FOLLOWED, STAKES

from pressrow.inference.news import story_size
from pressrow.league.dataset import WEEK
from pressrow.page.story import Story
from pressrow.teams.week.week import Week

Stories = Iterator[Story]
Facts = Iterator[dict[str, Any]]
NO_HOPE = 0.03  # a team with lower playoff odds has less at stake, and its stories lose two in size
SMALLEST_SWING = {"playoffs": 0.08, "title": 0.04}


def last_week(week: Week) -> pd.DataFrame:
    """The followed teams' games. Those of a bracket are told as series instead."""
    games = week.results[
        week.results.this_week & week.results.franchise.isin(week.teams.index[:FOLLOWED])
    ]
    return games if week.bracket.empty else games[games.stage == "regular"]


def games_of(week: Week, team: str) -> pd.DataFrame:
    games = last_week(week)
    return games[games.franchise == team]


def chance_of_record(games: pd.DataFrame, *, or_better: bool) -> float:
    """By the forecasts, how likely a record at least this good, or this bad, was."""
    by_wins = reduce(np.convolve, ([1 - chance, chance] for chance in games.chance), np.ones(1))
    wins = games.won.sum()
    return by_wins[wins:].sum() if or_better else by_wins[: wins + 1].sum()


def odds_moved(week: Week, team: str) -> float:
    """The week's larger change in a team's odds, as stakes."""
    changes = (
        week.teams.loc[team].reindex([f"{goal}_change" for goal in STAKES]).astype(float).fillna(0)
    )
    return (changes.abs() * list(STAKES.values())).max()


def _runs(week: Week, which: str) -> Facts:
    """Of this season's streaks that grew or ended in the past week, those that meet the query `which`."""
    runs = week.streaks.assign(from_the_start=~week.streaks.duplicated(["franchise", "season"]))
    monday = week.outlook.data.as_of - WEEK
    fresh = runs[
        ((runs.latest >= monday) | (runs.ended >= monday))
        & runs.franchise.isin(week.teams.index[:FOLLOWED])
    ]
    for run in fresh.assign(over=fresh.ended.notna()).query(which).itertuples():
        own = week.results[
            (week.results.franchise == run.franchise) & (week.results.stage == "regular")
        ]
        games = own[own.date.between(run.began, run.latest)]
        as_long = runs[(runs.won == run.won) & (runs.length >= run.length)].drop(run.Index)
        yield {
            "team": run.franchise,
            "covers": [run.franchise],
            "won": run.won,
            "length": run.length,
            "began": run.began,
            "ended": run.over,
            "from_the_start": run.from_the_start,
            "chance": (games.chance if run.won else 1 - games.chance).prod(),
            "margin": abs((games.scored - games.allowed).mean()),
            "games": games[games.this_week],
            "game": own[own.date == (run.ended if run.over else run.latest)].iloc[0],
            "as_long_this_season": as_long[as_long.season == run.season].length.tolist(),
            "last_as_long": as_long[
                (as_long.franchise == run.franchise) & (as_long.began < run.began)
            ].season.max(),
            "starts_as_long": as_long[as_long.from_the_start].sort_values("began")[
                ["team", "season"]
            ],
        }


def _streak_size(run: dict[str, Any], extra: float) -> float:
    """Losing streaks are commoner, since bad teams stay bad, and mean less."""
    return story_size(
        chance=run["chance"], stakes=(run["length"] - 7) / (2.5 if run["won"] else 5) + extra
    )


def start(week: Week) -> Stories:
    """A team that has won every game, or lost every one."""
    for run in _runs(week, "from_the_start and not over and length >= 3"):
        yield Story.of(run | {"size": _streak_size(run, extra=4 if run["won"] else 1)})


def streak(week: Week) -> Stories:
    for run in _runs(week, "not from_the_start and not over and length >= 5"):
        told_before = run["length"] - len(run["games"]) >= 8
        yield Story.of(
            run
            | {
                "size": _streak_size(
                    run, extra=-1.5 if told_before else odds_moved(week, run["team"]) / 2
                )
            }
        )


def streak_ended(week: Week) -> Stories:
    for run in _runs(week, "over and length >= 7"):
        extra = 0.5 if run["won"] else -1
        yield Story.of(
            run | {"size": _streak_size(run, extra=extra + 1 if run["from_the_start"] else extra)}
        )


def _swings(week: Week, goal: str) -> Stories:
    if goal not in week.teams:
        return
    for team, change in week.teams[f"{goal}_change"].items():
        games = games_of(week, team)
        if abs(change) >= SMALLEST_SWING[goal] and len(games) and 0 < week.teams[goal][team] < 1:
            chance = chance_of_record(games, or_better=change > 0)
            size = story_size(chance=chance, stakes=STAKES[goal] * abs(change))
            telling = games[games.won == (change > 0)].sort_values("chance", ascending=change > 0)
            game = telling.iloc[0] if len(telling) else None
            yield Story(size=size, team=team, covers=[team], game=game, facts={"games": games})


def playoff_swing(week: Week) -> Stories:
    yield from _swings(week, "playoffs")


def title_swing(week: Week) -> Stories:
    yield from _swings(week, "title")


def rating_swing(week: Week) -> Stories:
    for team, change in week.teams.change_from_results.items():
        games = games_of(week, team)
        if abs(change) >= 1 and len(games) and change * week.teams.change[team] > 0:
            surprise = games.scored - games.allowed - games.expected
            yield Story(
                size=story_size(
                    chance=chance_of_record(games, or_better=change > 0) ** 0.5,
                    stakes=2 * abs(change),
                ),
                team=team,
                covers=[team],
                game=games.loc[(surprise * change).idxmax()],
                facts={"games": games},
            )


def upset(week: Week) -> Stories:
    games = week.results[week.results.game_id.isin(last_week(week).game_id)]
    for _, game in games[games.won & games.picked & (games.chance < 0.3)].iterrows():
        stakes = (
            3 / week.teams.rank_before[game.opponent_franchise] + (game.scored - game.allowed) / 15
        )
        yield Story(
            size=story_size(chance=game.chance, stakes=stakes),
            team=game.franchise,
            covers=[game.franchise, game.opponent_franchise],
            game=game,
            facts={
                "longer_shots": (week.results.won & (week.results.chance < game.chance)).sum(),
                "longer_shots_last_week": (
                    week.results.this_week & week.results.won & (week.results.chance < game.chance)
                ).sum(),
            },
        )


def rout(week: Week) -> Stories:
    """The week's widest win, so that any week with a game has a story."""
    margins = week.results.scored - week.results.allowed
    games = last_week(week).query("won")
    if len(games):
        game = games.loc[margins[games.index].idxmax()]
        others = margins[week.results.won].drop(game.name)
        as_wide = (others >= margins[game.name]).sum()
        yield Story(
            size=story_size(
                chance=min(1, len(games) * (as_wide + 1) / (len(others) + 1)),
                stakes=margins[game.name] / 15,
            ),
            team=game.franchise,
            covers=[game.franchise, game.opponent_franchise],
            game=game,
            facts={"as_wide": as_wide},
        )


def leader(week: Week) -> Stories:
    """A new team at the top of the ratings."""
    teams = week.teams
    gap = teams.rating.iloc[0] - teams.rating.iloc[1]
    if (
        week.before
        and teams.rank_before.iloc[0] > 1
        and gap >= 0.1
        and len(games := games_of(week, teams.index[0]))
    ):
        yield Story(
            size=story_size(stakes=6 + min(2 * gap, 2)),
            team=teams.index[0],
            covers=[teams.index[0], teams.rank_before.idxmin()],
            facts={"former": teams.rank_before.idxmin(), "games": games},
        )


def favorite(week: Week) -> Stories:
    """A new title favorite, by more than the simulation's luck."""
    teams = week.teams
    if "title" not in teams or teams.title_before.isna().any() or week.bracket.size:
        return
    team = teams.title.idxmax()
    former = teams.title_before.idxmax()
    if team != former and teams.title[team] - teams.title.drop(team).max() >= 0.015:
        yield Story(
            size=story_size(stakes=6 + 50 * teams.title_change[team]),
            team=team,
            covers=[team, former],
            facts={"former": former, "games": games_of(week, team)},
        )


def _newly_settled(week: Week, fate: int) -> Stories:
    teams = week.teams
    if "playoffs" in teams and teams.playoffs_before.notna().all() and week.bracket.empty:
        settled = teams[teams.playoffs == fate]
        new = settled[settled.playoffs_before != fate].sort_values("won", ascending=not fate)
        if len(new):
            first = len(new) == len(settled)
            stakes = 2 + len(new) / 2 + (3 if first else 0) + (2 if fate else 0)
            yield Story(
                size=story_size(stakes=stakes), facts={"new": new.index, "settled": len(settled)}
            )


def clinched(week: Week) -> Stories:
    yield from _newly_settled(week, 1)


def eliminated(week: Week) -> Stories:
    yield from _newly_settled(week, 0)


def cup(week: Week) -> Stories:
    for _, game in week.results.query("this_week and won and stage == 'cup_final'").iterrows():
        yield Story(
            size=story_size(chance=game.chance, stakes=12),
            team=game.franchise,
            covers=[game.franchise],
            game=game,
        )


def preview(week: Week) -> Stories:
    if week.results.empty:
        games = week.outlook.games
        earlier = week.streaks[week.streaks.season == week.streaks.season.max()]
        opening_night = week.coming[
            (week.coming.model == "forecast") & (week.coming.date == games.date.min())
        ]
        wins = earlier.length.where(earlier.won, 0).groupby(earlier.franchise).sum()
        yield Story(
            size=story_size(stakes=15),
            facts={
                "opens": games.date.min(),
                "last_wins": wins,
                "opening_night": opening_night,
                "knows_summer": week.outlook.state.with_players
                and week.outlook.state.lineups.seen.knows_summer.all(),
            },
        )


def look_back(week: Week) -> Stories:
    """With no game to tell, each further quiet week recalls another part of the season."""
    results = week.results
    if results.empty or results.this_week.any() or len(week.series):
        return
    quiet_weeks = (week.outlook.data.as_of - results.date.max()) // WEEK
    memories = list(season_in_brief(week).items())
    angle, facts = memories[(quiet_weeks - 1) % len(memories)]
    yield Story(
        size=story_size(stakes=3), facts={"last_game": results.date.max(), "angle": angle, **facts}
    )


def season_review(week: Week) -> Stories:
    if any(playoff_stories.title(week)):
        right = (week.results.won & (week.results.chance > 0.5)).sum()
        yield Story(size=story_size(stakes=5), facts={"right": right, **season_in_brief(week)})


def season_in_brief(week: Week) -> dict[str, dict[str, Any]]:
    results = week.results
    wins = results[results.won]
    path = week.path
    opening = path[path.date == path.date.min()].rating
    growth = week.teams.rating - opening
    found: dict[str, dict[str, Any]] = {"best": {"team": week.teams.index[0]}}
    for angle, team in (("rise", growth.idxmax()), ("fall", growth.idxmin())):
        found[angle] = {"team": team, "opening": opening[team]}
    runs = week.streaks[week.streaks.season == results.season.iloc[0]].sort_values(
        "length", kind="stable"
    )
    for won, run in runs.groupby("won").tail(1).set_index("won").iterrows():
        ties = ((runs.won == won) & (runs.length == run.length)).sum() - 1
        found["wins" if won else "losses"] = {"team": run.franchise, "run": run, "ties": ties}
    for angle, at in (
        ("upset", wins.chance.idxmin()),
        ("rout", (wins.scored - wins.allowed).idxmax()),
    ):
        found[angle] = {"team": wins.franchise[at], "game": wins.loc[at]}
    return found


KINDS = [start, streak, streak_ended, playoff_swing, title_swing, rating_swing, upset, rout, leader]
KINDS += [favorite, clinched, eliminated, cup, preview, look_back, season_review]
KINDS += [*playoff_stories.KINDS, *player_stories.KINDS]


def _with_star(week: Week, story: Story) -> Story:
    """A team's story names who did most in its games or, if it is about one, for the winners."""
    games = story.facts.get("games")
    if not week.people or story.team is None or "player" in story.facts:
        return story
    if story.game is not None and (games is None or story.kind in ("streak_ended", "playoff_game")):
        games = week.results[(week.results.game_id == story.game.game_id) & week.results.won]
    if not isinstance(games, pd.DataFrame) or games.empty:
        return story
    return replace(story, facts={**story.facts, "star": week.people.lines.best_of(games)})


def found(week: Week) -> list[Story]:
    """Every story of the week, largest first. A function may also yield a story as a flat dict."""
    stories = [
        _with_star(week, replace(Story.of(story), kind=kind.__name__))
        for kind in KINDS
        for story in kind(week)
    ]
    hopeless = week.teams.index[week.teams.playoffs < NO_HOPE] if "playoffs" in week.teams else []
    stories = [
        replace(story, size=story.size - 2) if story.team in hopeless else story
        for story in stories
    ]
    return sorted(stories, key=lambda story: -story.size)
