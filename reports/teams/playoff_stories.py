"""The postseason's stories, made as those in stories.py are."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from pressrow.inference.news import story_size
from pressrow.page.story import Story
from pressrow.teams.season.bracket import past_finals
from pressrow.teams.season.odds import Odds
from pressrow.teams.season.playoffs import ROUNDS
from pressrow.teams.week.week import Week

Stories = Iterator[Story]
Facts = Iterator[dict[str, Any]]
# the column of the odds that a series decides
PRIZE = dict(zip(ROUNDS, [*ROUNDS[1:], "title"], strict=True))
ROUND_STAKES = dict(zip(ROUNDS, [6, 8, 11, 30], strict=True))


def _games(week: Week, side: pd.Series) -> pd.DataFrame:
    stage = "play_in" if side["round"] == "play_in" else "playoffs"
    games = week.results[(week.results.stage == stage) & (week.results.franchise == side.franchise)]
    return games[games.opponent_franchise == side.opponent_franchise]


def _worst_deficit(games: pd.DataFrame) -> dict[str, int] | None:
    """The score when a team was furthest behind in a series, if by two games or more."""
    score = pd.DataFrame({"wins": games.won.cumsum(), "losses": (~games.won).cumsum()})[::-1]
    behind = score.losses - score.wins
    return score.loc[behind.idxmax()].to_dict() if behind.max() >= 2 else None


def _history(week: Week, team: str) -> dict[str, Any]:
    """The latest earlier seasons in which a team reached the Finals and won them, of those from `since` on."""
    games = week.outlook.data.games
    finals = past_finals(games[games.season < games.season.max()])
    return {
        "since": finals.season.min() if len(finals) >= 3 else None,
        "reached": finals.season[(finals.champion == team) | (finals.runner_up == team)].max(),
        "won": finals.season[finals.champion == team].max(),
    }


def _form(games: pd.DataFrame) -> dict[str, Any]:
    road = games[games.place == "away"]
    return {
        "won": games.won.sum(),
        "lost": (~games.won).sum(),
        "road_won": road.won.sum(),
        "road_lost": (~road.won).sum(),
        "scored": games.scored.mean(),
        "margin": (games.scored - games.allowed).mean(),
    }


def _both_sides(week: Week, side: pd.Series) -> list[dict[str, Any]]:
    """For each team in a series: its form in the regular season, in earlier rounds and in this one."""
    sides = []
    for team, rival in (
        (side.franchise, side.opponent_franchise),
        (side.opponent_franchise, side.franchise),
    ):
        games = week.results[week.results.franchise == team]
        regular = games[games.stage == "regular"]
        playoffs = games[games.stage == "playoffs"]
        spells = {
            "regular": regular,
            "meetings": regular[regular.opponent_franchise == rival],
            "earlier": playoffs[playoffs.opponent_franchise != rival],
            "series": playoffs[playoffs.opponent_franchise == rival],
        }
        sides.append({"team": team, **{name: _form(spell) for name, spell in spells.items()}})
    return sides


def _series(week: Week, *, over: bool) -> Facts:
    """Each series with a game in the past week, from the side that leads it or, if level, won last."""
    sides = week.bracket[week.bracket.over.eq(over) & (week.bracket["round"] != "play_in")]
    for _, side in sides[sides.wins >= sides.losses].iterrows():
        games = _games(week, side)
        if games.this_week.any() and (side.wins > side.losses or games.won.iloc[-1]):
            pair = week.teams.loc[[side.franchise, side.opponent_franchise]]
            prize = PRIZE[side["round"]]
            before = pair[f"{prize}_before"].fillna(side.win_prob).iloc[0]
            moved = 50 * pair.title_change.abs().fillna(0).max() + 8 * abs(side.win_prob - before)
            yield {
                "team": side.franchise,
                "covers": pair.index,
                "series": side,
                "prize": prize,
                "games": games,
                "trailed": _worst_deficit(games),
                "chance": before,
                "stakes": ROUND_STAKES[side["round"]] + moved / 2,
            }


def series_lead(week: Week) -> Stories:
    """A series that is under way, led or level."""
    for facts in _series(week, over=False):
        side = facts["series"]
        precedent = week.precedents[
            (week.precedents.wins == side.wins) & (week.precedents.losses == side.losses)
        ]
        chance = min(facts["chance"] / side.win_prob, 1)
        yield Story.of(
            facts
            | {
                "size": story_size(
                    chance=chance, stakes=facts["stakes"] + (2 if side.wins == 3 else 0)
                ),
                "precedent": precedent.iloc[0] if len(precedent) else None,
            }
        )


def series_won(week: Week) -> Stories:
    for facts in _series(week, over=True):
        if facts["prize"] != "title":
            yield Story.of(
                facts | {"size": story_size(chance=facts["chance"], stakes=facts["stakes"] + 4)}
            )


def title(week: Week) -> Stories:
    for facts in _series(week, over=True):
        if facts["prize"] == "title":
            yield Story.of(
                facts
                | {
                    "size": story_size(chance=facts["chance"], stakes=40),
                    "history": _history(week, facts["team"]),
                    "season": _season_of(week, facts["team"]),
                }
            )


def _just_set(week: Week) -> bool:
    return len(week.series) > 0 and (week.before is None or week.before.bracket.empty)


def play_in(week: Week) -> Stories:
    """The regular season has ended, and play-in games are next."""
    games = week.series[(week.series["round"] == "play_in") & week.series.home_court]
    if _just_set(week) and len(games):
        yield Story(size=story_size(stakes=20), facts={"games": games})


def playoffs_set(week: Week) -> Stories:
    """The first round is known, and has not begun."""
    series = week.series[(week.series["round"] == "first_round") & week.series.home_court]
    if len(series) == 8 and not (week.results.stage == "playoffs").any():
        yield Story(size=story_size(stakes=20), facts={"series": series.sort_values("win_prob")})


def play_in_over(week: Week) -> Stories:
    games = week.results.query("this_week and stage == 'play_in' and won")
    field = week.bracket[week.bracket["round"] == "first_round"]
    through = field[field.franchise.isin(games.franchise)]
    if len(through) and "play_in" in week.bracket["round"].to_numpy():
        last_wins = games.drop_duplicates("franchise", keep="last").merge(
            through[["franchise", "seed"]]
        )
        chance = week.teams.playoffs_before[through.franchise].fillna(1).min()
        yield Story(
            size=story_size(chance=chance, stakes=7),
            facts={"games": last_wins.sort_values(["seed", "date"])},
        )


def series_ahead(week: Week) -> Stories:
    """A later round's series that has not begun. The Finals are news in themselves."""
    for _, side in week.series[
        week.series.home_court & week.series["round"].isin(ROUNDS[1:])
    ].iterrows():
        if _games(week, side).empty:
            yield Story(
                size=story_size(stakes=ROUND_STAKES[side["round"]] - 3),
                facts={
                    "series": side,
                    "sides": _both_sides(week, side),
                    "histories": [
                        _history(week, team) for team in (side.franchise, side.opponent_franchise)
                    ],
                },
            )


def _late_series(week: Week, *, new: bool) -> Stories:
    """Once two series or fewer are left there is room for more on each: `new` ones began in the past week."""
    for _, side in week.series[
        week.series.home_court & week.series["round"].isin(ROUNDS[2:])
    ].iterrows():
        games = _games(week, side)
        if len(games) and games.this_week.all() == new:
            size = story_size(
                stakes=3 + 2 * week.teams.title[[side.franchise, side.opponent_franchise]].sum()
            )
            yield Story(
                size=size, facts={"series": side, "sides": _both_sides(week, side), "games": games}
            )


def playoff_form(week: Week) -> Stories:
    yield from _late_series(week, new=True)


def series_so_far(week: Week) -> Stories:
    yield from _late_series(week, new=False)


def home_court(week: Week) -> Stories:
    """Where the rest of the last open series will be played."""
    if len(week.series) == 2 and isinstance(week.odds, Odds) and not week.odds.neutral:
        yield from (
            replace(story, size=story_size(stakes=3)) for story in _late_series(week, new=False)
        )


def _season_of(week: Week, team: str) -> dict[str, Any]:
    games = week.results[week.results.franchise == team]
    path = week.path
    runs = week.streaks[
        (week.streaks.franchise == team) & (week.streaks.season == games.season.iloc[0])
    ]
    return {
        "key": team,
        "playoffs": _form(games[games.stage == "playoffs"]),
        "opening_rank": path[path.date == path.date.min()].rating.rank(
            ascending=False, method="first"
        )[team],
        "longest_run": runs.length[runs.won].max(),
        "best_win": games.loc[games.chance[games.won & (games.stage == "playoffs")].idxmin()],
        "last_game": games.date.max(),
    }


def season_over(week: Week) -> Stories:
    """A look back at a team that went out in one of the last two rounds."""
    for facts in _series(week, over=True):
        if facts["prize"] in ("finals", "title"):
            loser = facts["series"].opponent_franchise
            yield Story(
                size=story_size(stakes=4),
                facts={"series": facts["series"], **_season_of(week, loser)},
            )


def waiting(week: Week) -> Stories:
    """One team is in the Finals, and its opponent is not known."""
    finalists = week.bracket[week.bracket["round"] == "finals"]
    if len(finalists) == 1:
        yield Story(
            size=story_size(stakes=5), facts={**_season_of(week, finalists.franchise.iloc[0])}
        )


def playoff_game(week: Week) -> Stories:
    """Without a bracket the format is unknown, so each pair's latest game is told with the count of their wins."""
    games = week.results[week.results.stage == "playoffs"]
    latest = games[games.this_week].drop_duplicates(
        ["franchise", "opponent_franchise"], keep="last"
    )
    for _, game in latest[latest.won & week.bracket.empty].iterrows():
        meetings = games[
            (games.franchise == game.franchise)
            & (games.opponent_franchise == game.opponent_franchise)
        ]
        yield Story(
            size=story_size(
                chance=game.chance, stakes=ROUND_STAKES["first_round"] + len(meetings) / 4
            ),
            team=game.franchise,
            covers=[game.franchise, game.opponent_franchise],
            game=game,
            facts={"games": meetings, "series": _form(meetings)},
        )


KINDS = [
    *(
        title,
        series_won,
        season_over,
        waiting,
        series_lead,
        series_ahead,
        playoff_form,
        series_so_far,
        home_court,
    ),
    *(play_in, playoffs_set, play_in_over, playoff_game),
]
