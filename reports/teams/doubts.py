"""What an editor would want checked. column/checks.md words it."""

from datetime import date
from typing import Any

import pandas as pd

from pressrow.league.dataset import WEEK
from pressrow.page.text import slug, surname
from pressrow.teams.week.outlook import known_absences, known_adjustments
from pressrow.teams.week.week import Week

WHOLE = 0.15  # points a game below full strength
IN_DOUBT = (0.2, 0.8)  # his chance of playing the next game


def no_result(week: Week) -> pd.DataFrame:
    """Last week's fixtures whose scores are late, or that were put off."""
    games, as_of = week.outlook.games, pd.Timestamp(week.outlook.data.as_of)
    return games[
        games.home_score.isna() & games.date.between(as_of - WEEK, as_of, inclusive="left")
    ]


def doubtful(week: Week) -> pd.DataFrame:
    if (players := week.outlook.players) is None:
        return pd.DataFrame()
    is_unsure = (players.games_missed > 0) & players.chance.between(*IN_DOUBT)
    return players[
        players.status.isin(["Questionable", "Doubtful"]) | (is_unsure & (players.worth >= 1))
    ]


def contradicted(week: Week) -> list[dict[str, Any]]:
    """The writer's absences and cuts that still hold, though the player has played or the team is whole."""
    outlook = week.outlook
    settings, as_of, players = outlook.settings, pd.Timestamp(outlook.data.as_of), outlook.players
    if players is None:
        return []
    found = []
    for absence in known_absences(settings, as_of):
        if absence.end >= as_of.date():
            found += _played(
                players[players.player.map(slug) == slug(absence.player)], absence.start, "absence"
            )
    for cut in known_adjustments(settings, as_of):
        if cut.end >= as_of.date() and cut.points < 0 and not cut.on_top:
            team = players[players.franchise == outlook.franchise(cut.team)]
            named = team.loc[
                [f"-{slug(surname(name))}-" in f"-{slug(cut.reason)}-" for name in team.player]
            ]
            found += _played(named, cut.start, "adjustment")
            if named.empty and _played(team, cut.start, "") and team.cost.sum() < WHOLE:
                found.append({"player": None, "team": cut.team, "start": cut.start})
    return found


def _played(players: pd.DataFrame, start: date, entry: str) -> list[dict[str, Any]]:
    return [
        {"player": one.player, "date": one.last_game_date, "start": start, "entry": entry}
        for one in players[players.last_game_date >= pd.Timestamp(start)].itertuples()
    ]
