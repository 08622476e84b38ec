"""What an editor would want checked. column/checks.md words it."""

from typing import Any

import pandas as pd

from pressrow.page.text import slug, surname
from pressrow.teams.week.outlook import known_absences, known_adjustments
from pressrow.teams.week.week import Week

IN_DOUBT = (0.2, 0.8)  # his chance of playing the next game


def doubtful(week: Week) -> pd.DataFrame:
    if (players := week.outlook.players) is None:
        return pd.DataFrame()
    is_unsure = (players.games_missed > 0) & players.chance.between(*IN_DOUBT)
    return players[
        players.status.isin(["Questionable", "Doubtful"]) | (is_unsure & (players.worth >= 1))
    ]


def contradicted(week: Week) -> list[dict[str, Any]]:
    """The writer's absences and cuts that still hold, though the player has played or the team is whole."""
    settings, as_of, players = week.outlook.settings, week.outlook.data.as_of, week.outlook.players
    if players is None:
        return []
    found = []
    cuts = [one for one in known_adjustments(settings, as_of) if one.points < 0 and not one.on_top]
    for one in (
        one for one in [*known_absences(settings, as_of), *cuts] if one.end >= as_of.date()
    ):
        since = players.last_game_date >= pd.Timestamp(one.start)
        if is_cut := one in cuts:
            team = players[players.franchise == week.outlook.franchise(one.team)]
            named = team[
                [f"-{slug(surname(name))}-" in f"-{slug(one.reason)}-" for name in team.player]
            ]
            if named.empty and since[team.index].any() and team.cost.sum() < 0.15:
                found.append({"player": None, "team": one.team, "start": one.start})
        else:
            named = players[players.player.map(slug) == slug(one.player)]
        found += [
            {
                "player": his.player,
                "date": his.last_game_date,
                "start": one.start,
                "entry": "adjustment" if is_cut else "absence",
            }
            for his in named[since[named.index]].itertuples()
        ]
    return found
