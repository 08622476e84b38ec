"""The players on one morning, as tables: who is expected to play, what each is worth, and what changed in a week."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

from pressrow.teams.forecast.careers import TRAITS
from pressrow.teams.forecast.lineups import STRANGER
from pressrow.teams.forecast.state import State

AWAY_GAMES = 3  # missing this many in a row is news
RETURN_GAMES = 5  # and so is coming back from this many


def roster(state: State, level: float) -> pd.DataFrame:
    """Each player who last played for one of the teams, best first, by our own number for him.

    `rating` is points for a whole game on the floor, above the league's average minute. `minutes` are expected today,
    `usual_minutes` if he plays. `worth` is the points a game by which he beats those who take his minutes, and `cost`
    is the part of it that the team is now expected to be without. Of his team's games since his last, he was not in
    `games_missed`, and `games_unknown` have no box score. A team with too few box scores has no players here.
    """
    model = state.model
    careers = model.history.careers
    settings = model.settings.players
    lineups = state.lineups(model.absences)
    row = lineups.row
    everyone = state.lineups(())
    traits = careers.traits[row] - np.average(
        careers.traits[everyone.row], axis=0, weights=everyone.shares
    )
    weights = slice(-len(TRAITS), None)
    variance = ((traits @ state.margin.cov[weights, weights]) * traits).sum(
        axis=1
    ) * state.margin.scale
    variance += settings.unexplained_sd**2 + settings.newcomer_sd**2 * (
        careers.traits[row] @ STRANGER
    )
    rating = traits @ state.weights[0]
    reach = ndtri((1 + level) / 2) * np.sqrt(variance)
    columns = {
        "player": careers.names(row),
        "team": state.teams.to_numpy()[lineups.occasion],
        "franchise": state.teams.index[lineups.occasion],
        "rating": rating,
        "rating_low": rating - reach,
        "rating_high": rating + reach,
        "minutes": model.league.game_minutes * lineups.shares,
        "usual_minutes": model.league.game_minutes * lineups.usual,
        "chance": lineups.chance,
        "worth": lineups.worth(state.weights),
        "cost": lineups.cost(state.weights),
        "last_game_date": careers.day[row].astype("datetime64[D]"),
        "games_missed": careers.games_between(
            careers.team[row], careers.day[row], np.array(state.today)
        ),
        "games_unknown": careers.unknown_between(
            careers.team[row], careers.day[row], np.array(state.today)
        ),
    }
    table = pd.DataFrame(columns, careers.player[row])
    # Once his team has played without him, one of last season's players has most likely left.
    entered = np.isin(table.index, [one[0] for one in model.absences])
    listed = (careers.year[row] == state.year) | lineups.unseen[lineups.occasion] | entered
    listed &= ~state.unknown[lineups.occasion]
    return table[listed].sort_values("rating", ascending=False)


def changes(state: State, players: pd.DataFrame, since: pd.Timestamp) -> pd.DataFrame:
    """Who since a day has `arrived` from a `former` team, has `returned`, or is newly `away`. `players` is `roster`.

    `date` is that of his first game here or first game back, or of his last; `games` are those that he missed.
    Nothing is claimed of a spell in which one of the team's games has no box score.
    """
    careers = state.model.history.careers
    first_day = (since - pd.Timestamp(0)).days
    rows = np.flatnonzero((careers.day >= first_day) & (careers.day < state.today))
    rows = rows[careers.moved[rows] | (careers.missed_before[rows] >= RETURN_GAMES)]
    spell_began = np.maximum(careers.day[rows - 1], careers.eve_of(careers.year[rows]))
    rows = rows[careers.unknown_between(careers.team[rows], spell_began, careers.day[rows]) == 0]
    # The model overlooks a regular season's last games, but a count for the page must not.
    slots = np.sort(state.model.history.games.slots.ravel())
    between = slots.searchsorted(careers.slot[rows]) - slots.searchsorted(
        careers.slot[rows - 1], "right"
    )
    came = pd.DataFrame(
        {
            "change": np.where(careers.moved[rows], "arrived", "returned"),
            "date": careers.day[rows].astype("datetime64[D]"),
            "games": np.where(careers.moved[rows], 0, between),
            "former": state.model.teams[careers.team[rows - 1]].where(careers.moved[rows]),
            "this_season": careers.year[rows - 1] == careers.year[rows],
        },
        careers.player[rows],
    )
    last = careers.latest(players.index.to_numpy(), state.today)
    missed_then = careers.games_between(careers.team[last], careers.day[last], np.array(first_day))
    newly = (
        (players.games_missed >= AWAY_GAMES)
        & (missed_then < AWAY_GAMES)
        & (careers.year[last] == state.year)
    )
    away = players[newly & (players.games_unknown == 0)]
    gone = pd.DataFrame(
        {
            "change": "away",
            "date": away.last_game_date,
            "games": away.games_missed,
        }
    )
    table = pd.concat([came, gone.assign(this_season=True)])
    table = table[~table.index.duplicated(keep="last")]
    return (
        players[["player", "team", "franchise", "worth"]]
        .join(table, how="inner")
        .sort_values("worth", ascending=False)
    )
