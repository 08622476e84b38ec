"""Stories of what players did, and of who came, went or returned. They are made as those in stories.py are.

A player's story `covers` him and not his team, whose week may be a story too.
"""

from collections.abc import Iterator

import pandas as pd
import roster_stories

from pressrow.inference.news import story_size
from pressrow.page.story import Story
from pressrow.teams.people.form import EARLIER_GAMES, RECENT_GAMES, RUNS
from pressrow.teams.people.nights import among_all
from pressrow.teams.week.week import Week

Stories = Iterator[Story]
RARE_NIGHT = 0.2  # the chance that a week has one as good
BIG_POINTS = 50
RARE_RUN = 0.1
LADDER_GAMES = 15  # before which the ladder's order is no news
SHOWN = 6  # in a chart of players


def _about(player: pd.Series, size: float, game: pd.Series | None = None, **more: object) -> Story:
    facts = {name: fact for name, fact in player.items() if name not in ("team", "size")} | more
    return Story(size=size, team=player.franchise, covers=[player.player], game=game, facts=facts)


def big_night(week: Week) -> Stories:
    """Each player's rarest of the week."""
    if not week.people:
        return
    nights = week.people.nights
    found = nights[(nights.chance < RARE_NIGHT) | (nights.points >= BIG_POINTS)]
    for _, night in found.sort_values("chance", kind="stable").drop_duplicates("player").iterrows():
        results = week.results
        game = results[(results.game_id == night.game_id) & (results.franchise == night.franchise)]
        size = story_size(chance=night.chance, stakes=night.score / 7 - 1 + night.won)
        yield _about(night, size, game.iloc[0], among=among_all(night, week.people.lines))


def player_run(week: Week) -> Stories:
    """Told when it passes a round number, so not every week."""
    if not week.people:
        return
    for _, run in week.people.runs.query("chance < @RARE_RUN").drop_duplicates("player").iterrows():
        step = min(RUNS[run.run], 10)
        if run.length // step > run.length_before // step:
            log = week.people.lines.log(run.player, run.franchise, run.length + 10)
            yield _about(run, story_size(chance=run.chance, stakes=1.5), log=log)


def player_step(week: Week) -> Stories:
    if not week.people:
        return
    for _, step in week.people.steps.query("new").iterrows():
        change = step.score - step.score_before
        size = story_size(chance=step.p_value**0.5, stakes=abs(change) / (4 if change > 0 else 8))
        log = week.people.lines.log(step.player, step.franchise, RECENT_GAMES + EARLIER_GAMES)
        yield _about(step, size, log=log)


def week_player(week: Week) -> Stories:
    if week.people and len(best := week.people.of_the_week) > 1 and best.games.iloc[0] > 1:
        size = story_size(stakes=(best.score.iloc[0] - 40) / 6)
        yield _about(best.iloc[0], size, best=best.head(SHOWN))


def mvp_lead(week: Week) -> Stories:
    """A new player at the top of the ladder."""
    if not week.people:
        return
    ladder = week.people.ladder.dropna(subset="rank")
    if (
        len(ladder) > 1
        and (first := ladder.iloc[0]).rank_before > 1
        and first.games >= LADDER_GAMES
    ):
        former = ladder.player[ladder.rank_before == 1]
        size = story_size(stakes=5 + first.games / 20)
        yield _about(
            first, size, ladder=ladder.head(SHOWN), former=former.iloc[0] if len(former) else None
        )


KINDS = [big_night, player_run, player_step, week_player, mvp_lead, *roster_stories.KINDS]
