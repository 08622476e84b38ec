"""The players on one morning, as tables: who is expected to play, what each is worth, and what changed in a week."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

from pressrow.teams.forecast.careers import TRAITS
from pressrow.teams.forecast.lineups import STRANGER
from pressrow.teams.forecast.state import State
from pressrow.teams.pairs import day_numbers

AWAY_GAMES = 3  # missing this many in a row is news
RETURN_GAMES = 5  # and so is coming back from this many


def roster(state: State, level: float) -> pd.DataFrame:
    """Each player who is on one of the teams, best first, by our own number for him.

    `rating` is points for a whole game on the floor, above the league's average minute. `minutes` are expected in the
    next game, `usual_minutes` if he plays. `worth` is the points a game by which he beats those who take his minutes,
    and `cost` is the part of it that the team is now expected to be without. Of this season's games since his last, he
    was not in `games_missed`, and `games_unknown` have no box score. `status` and `reason` are from the injury report
    for the game of `status_date`, if he has not played since. He `joined` on a day if he has yet to play here. A team
    with too few box scores has no players here.
    """
    model = state.model
    careers = model.history.careers
    settings = model.settings.players
    lineups = state.lineups
    row = lineups.row
    everyone = state.plain_lineups
    seen = lineups.seen
    listing = model.history.injuries.reset_index(drop=True).reindex(seen.word.row)
    traits = lineups.own_traits() - np.average(
        everyone.own_traits(), axis=0, weights=everyone.shares
    )
    weights = slice(-len(TRAITS), None)
    variance = ((traits @ state.margin.cov[weights, weights]) * traits).sum(
        axis=1
    ) * state.margin.scale
    variance += settings.unexplained_sd**2 + settings.newcomer_sd**2 * (
        lineups.own_traits() @ STRANGER
    )
    rating = traits @ state.weights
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
        "games_missed": seen.missed,
        "games_unknown": careers.unknown_between(
            state.positions[lineups.occasion],
            np.maximum(careers.day[row], seen.roster.joined),
            np.array(state.today),
        ),
        "status": listing.status.to_numpy(),
        "reason": listing.reason.to_numpy(),
        "status_date": listing.game_date.to_numpy(),
        "joined": pd.to_datetime(
            np.where(seen.roster.joined > 0, seen.roster.joined, np.nan), unit="D"
        ),
        "entered": lineups.chance == 0,
    }
    table = pd.DataFrame(columns, careers.player[row])
    # Once his team has played without him, and with no word of him, one of last season's players has most likely left.
    expected = lineups.unseen[lineups.occasion] & (careers.year[row] >= state.year - 1)
    listed = (
        seen.confirmed | expected | np.isin(table.index, [one[0] for one in model.written.absences])
    )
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
    away = players[newly & (players.games_unknown == 0) & players.joined.isna()]
    gone = pd.DataFrame(
        {
            "change": "away",
            "date": away.last_game_date,
            "games": away.games_missed,
        }
    )
    table = pd.concat([came, gone.assign(this_season=True)])
    table = table[~table.index.duplicated(keep="last")]
    table = table[~table.index.isin(players.index[players.joined.notna()])]
    return (
        players[["player", "team", "franchise", "worth"]]
        .join(table, how="inner")
        .sort_values("worth", ascending=False)
    )


def moves(state: State, players: pd.DataFrame, since: pd.Timestamp) -> pd.DataFrame:
    """Those of `players` who are on another team than on the morning of an earlier day, with the `former` one, if any.

    `date` is that of the first word of it. `kind` is that of his latest move since then, `entered` if it is the
    writer's, and missing if only a box score or an injury report shows it.
    """
    model = state.model
    careers = model.history.careers
    whereabouts = model.history.chances.whereabouts
    first_day = int(day_numbers(since))
    former = whereabouts.team_of(players.index.to_numpy(), first_day, model.written.moves)
    table = players[["player", "team", "franchise", "worth", "status"]].assign(
        former=model.teams[former].where(former >= 0)
    )
    # A rookie's first game is no move.
    table = table[
        (table.former != table.franchise) & (careers.latest(table.index.to_numpy(), first_day) >= 0)
    ]
    made = model.history.moves.loc[lambda rows: (rows.date >= since) & (rows.date < state.date)]
    made = made.assign(number=careers.numbers(made.player_id)).drop_duplicates(
        ["number", "to_franchise"], keep="last"
    )
    kind = made.set_index(["number", "to_franchise"]).kind.reindex(
        pd.MultiIndex.from_arrays([table.index, table.franchise])
    )
    days = whereabouts.first_word(
        table.index.to_numpy(), model.teams.get_indexer(table.franchise), first_day
    )
    table = table.assign(kind=kind.to_numpy(dtype=object), date=days.astype("datetime64[D]"))
    for player, team, day in model.written.moves:
        if (
            first_day < day <= state.today
            and player in table.index
            and table.franchise[player] == model.teams[team]
        ):
            table.loc[player, ["kind", "date"]] = "entered", pd.Timestamp(day, unit="D")
    return table.sort_values("worth", ascending=False)
