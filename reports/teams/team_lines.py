"""For each team, the fact that is most particular to its week. No two get the same kind if it can be helped.

Each function yields a kind, and a row for each team to which it applies, with a `size` of which 1 is ordinary.
reports/_shared_teams.md words them.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from pressrow.league.games import played
from pressrow.teams.week.week import Week, team_games

Kinds = Iterator[tuple[str, pd.DataFrame]]
MOST_TEAMS = 40
SEASON_WEIGHT = 0.55  # what has been so for months is less particular to a week
AGAIN = 20  # the cost of using a kind once more
# A good night in each count. A team's line may tell of one that is well above it.
GOOD = {"points": 24, "rebounds": 12, "assists": 9, "threes_made": 5, "blocks": 3.5, "steals": 3.5}
COLUMNS = ["kind", "value", "other", "standing", "tied", "last_season", "player"]
COLUMNS += ["points", "rebounds", "assists", "opponent", "scored", "allowed", "date"]


def _ends(name: str, values: pd.Series, weight: float = 1) -> Kinds:
    """One kind for the teams above the mean, and one for those below. `standing` counts from that end."""
    values = values.dropna().astype(float)
    spread = (values - values.mean()) / (values.std() or np.nan)
    for end, sign in (("high", 1), ("low", -1)):
        standing = (sign * values).rank(ascending=False, method="min")
        rows = pd.DataFrame({"size": weight * sign * spread, "value": values, "standing": standing})
        yield f"{name}_{end}", rows.assign(tied=standing.duplicated(keep=False))[rows["size"] > 0.1]


def _largest(kind: str, rows: pd.DataFrame, size: pd.Series | float, **more: object) -> Kinds:
    """Each team's largest of some games or players."""
    rows = rows.assign(size=size, **more).dropna(subset="size").sort_values("size", kind="stable")
    yield kind, rows.drop_duplicates("franchise", keep="last").set_index("franchise")


def _games(week: Week) -> Kinds:
    games = week.results[week.results.this_week]
    margin = games.scored - games.allowed
    scoring = week.results.scored
    sizes = {
        "best_win": (-np.log2(games.chance)).where(games.won & (games.chance < 0.45)),
        "bad_loss": (-np.log2(1 - games.chance)).where(~games.won & (games.chance > 0.55)),
        "wide_win": (margin / 14).where(margin >= 12),
        "wide_loss": (-margin / 14).where(margin <= -12),
        "close_win": (1.5 - margin / 10).where(margin.between(1, 4) & (games.overtimes == 0)),
        "close_loss": (1.5 + margin / 10).where(margin.between(-4, -1) & (games.overtimes == 0)),
        "overtime": (0.7 + games.overtimes).where(games.overtimes > 0),
    }
    for side in ("scored", "allowed"):
        unusual = (games[side] - scoring.mean()) / scoring.std()
        sizes[f"{side}_high"] = unusual.where(unusual > 1)
        sizes[f"{side}_low"] = -unusual.where(unusual < -1)
    for kind, size in sizes.items():
        yield from _largest(kind, games, size, value=games.chance)
    yield from _ends("surprise", (margin - games.expected).groupby(games.franchise).mean())
    runs = week.streaks.drop_duplicates("franchise", keep="last")
    runs = runs[(runs.length >= 3) & (runs.latest >= games.date.min()) & week.bracket.empty]
    for won, rows in runs.groupby("won"):
        yield from _largest(
            "winning" if won else "losing", rows, rows.length / 2.5, value=rows.length
        )


def _season(week: Week) -> Kinds:
    """Before the first game, last season."""
    is_new = week.results.empty
    games = played(week.outlook.data.games)
    games = team_games(games[(games.season == games.season.max()) & (games.stage == "regular")])
    spells = {
        "last_ten": games.groupby("franchise").tail(10),
        "home": games[games.place == "home"],
        "road": games[games.place == "away"],
        "close": games[(games.scored - games.allowed).abs() <= 5],
        "elite": games[games.opponent_franchise.isin(week.teams.index[:10]) & (not is_new)],
    }
    for name, spell in spells.items():
        record = spell.groupby("franchise").won.agg(won="sum", games="size")
        record = record[record.games >= (10 if name == "last_ten" else 3)]
        lead = (2 * record.won - record.games) / record.games**0.5
        for kind, rows in _ends(name, lead, SEASON_WEIGHT):
            yield (
                kind,
                rows.assign(
                    value=record.won[rows.index],
                    other=(record.games - record.won)[rows.index],
                    last_season=is_new,
                ),
            )
    for side in week.teams.columns.intersection(["offense", "defense", "pace"]):
        yield from _ends(side, week.teams[side], SEASON_WEIGHT)
    margin = games.scored - games.allowed
    for kind, sign in (("widest_win", 1), ("widest_loss", -1)):
        yield from _largest(
            kind, games, (sign * margin / 120).where(sign * margin >= 20), last_season=is_new
        )
    runs = week.streaks[(week.streaks.season == games.season.max()) & (week.streaks.length >= 5)]
    for won, rows in runs.groupby("won"):
        kind = "longest_run" if won else "longest_slide"
        yield from _largest(kind, rows, rows.length / 25, value=rows.length, last_season=is_new)
    if is_new and "wins" in week.teams:
        then = games.groupby("franchise").won.sum()
        for kind, rows in _ends("turnaround", week.teams.wins - then):
            yield kind, rows.assign(value=week.teams.wins[rows.index], other=then[rows.index])


def _ahead(week: Week) -> Kinds:
    coming = week.coming[week.coming.model == "forecast"]
    at_home = coming.set_index("home_franchise").home_win_prob
    chances = pd.concat([at_home, 1 - coming.set_index("away_franchise").home_win_prob]).groupby(
        level=0
    )
    for kind, rows in _ends("week_ahead", chances.mean(), 0.6):
        yield kind, rows.assign(value=chances.sum()[rows.index], other=chances.size()[rows.index])
    sides = pd.concat(
        coming.assign(franchise=coming[f"{own}_franchise"], opponent=coming[other], value=chance)
        for own, other, chance in (
            ("home", "away", coming.home_win_prob),
            ("away", "home", 1 - coming.home_win_prob),
        )
    )
    first = (
        sides.sort_values("date", kind="stable").drop_duplicates("franchise").set_index("franchise")
    )
    yield "next_favored", first.assign(size=first.value - 0.5)[first.value > 0.55]
    yield "next_underdog", first.assign(size=0.5 - first.value)[first.value < 0.45]
    away = coming.away_franchise[~coming.neutral].value_counts()
    away = away[(away >= 3) & (away == chances.size().reindex(away.index))]
    yield "road_trip", pd.DataFrame({"size": away / 3.5, "value": away})


def _odds(week: Week) -> Kinds:
    teams = week.teams
    if "playoffs" not in teams:
        return
    for goal, unit in (("playoffs", 0.07), ("title", 0.025)):
        change = teams[f"{goal}_change"].where(teams[goal].between(0, 1, inclusive="neither"))
        for end, sign in (("high", 1), ("low", -1)):
            rows = teams.assign(
                size=sign * change / unit, value=teams[goal], other=teams[f"{goal}_before"]
            )
            yield f"{goal}_{end}", rows[rows["size"] > 0.5]
    yield from _ends("schedule", teams.schedule_left, SEASON_WEIGHT)
    playing = teams.assign(value=teams.magic_number)[teams.games_left > 0]
    yield "magic_number", playing.assign(size=1.6)[playing.value.between(1, 6)]
    yield "projected", playing.assign(size=0.2, value=playing.wins_low, other=playing.wins_high)
    for name, least in (("title", 0.1), ("top_six", 0.3), ("play_in", 0.3)):
        yield (
            f"{name}_chance",
            playing.assign(size=0.8, value=playing[name])[playing[name].between(least, 0.9)],
        )
    series = week.series[
        (week.series["round"] != "play_in") & (week.series.wins + week.series.losses > 0)
    ]
    for lead, rows in series.groupby(np.sign(series.wins - series.losses)):
        kind = {1: "series_lead", 0: "series_level", -1: "series_trail"}[lead]
        yield from _largest(kind, rows, 5, value=rows.wins, other=rows.losses)


def _rosters(week: Week) -> Kinds:
    outlook = week.outlook
    players, changes, moves = outlook.players, outlook.player_changes(), outlook.moves()
    if players is None or changes is None or moves is None:
        return
    out = players[(players.cost >= 0.5) & (players.games_missed > 1) & (players.games_unknown == 0)]
    yield from _largest(
        "missing", out, out.cost if week.bracket.empty else 0, value=out.games_missed
    )
    listed = players[
        (players.status == "Out")
        & (players.worth >= 1)
        & (players.status_date >= week.outlook.data.as_of)
    ]
    yield from _largest("listed_out", listed, listed.worth / 3, date=listed.status_date)
    yield from _largest("best_player", players, players.worth / 6, value=players.worth)
    back = changes.query("worth >= 0.7 and change == 'returned'")
    yield from _largest("returned", back, back.worth + 0.5, value=back.games)
    moves = moves.query("worth >= 0.5").dropna(subset="kind")
    yield from _largest("arrived", moves, moves.worth + 1, value=moves.worth)


def _players(week: Week) -> Kinds:
    if not week.people:
        return
    lines = week.people.lines.week
    lines = lines.assign(opponent=lines.opponent_franchise.map(week.teams.team))
    for name, good in GOOD.items():
        rows = lines[lines[name] >= 1.3 * good]
        yield from _largest(f"night_{name}", rows, 2 * (rows[name] / good) - 1.5, value=rows[name])
    season = week.people.lines.season.query("stage == 'regular'").groupby(["franchise", "player"])
    means = season[list(GOOD)].mean()[season.size() >= 20].reset_index()
    here = week.outlook.players
    if here is None:
        here = week.people.lines.season.drop_duplicates("player_id", keep="last")
    means = means.merge(here[["franchise", "player"]])
    for name, good in GOOD.items():
        leaders = means.sort_values(name, kind="stable").drop_duplicates("franchise", keep="last")
        yield from _largest(f"leads_{name}", leaders, leaders[name] / good / 3, value=leaders[name])
    rows = lines[(lines[["points", "rebounds", "assists"]] >= 10).all(axis="columns")]
    yield from _largest("triple_double", rows, 1 + rows.score / 30)
    rows = week.people.of_the_week.query("games > 1")
    yield from _largest("best_week", rows, rows.score / 40)
    rows = week.people.steps.query("score > score_before and points > points_before + 3")
    yield from _largest("step_up", rows, 2.5, value=rows.points_before)


def lines(week: Week) -> pd.DataFrame:
    """Best team first."""
    teams = week.teams.head(MOST_TEAMS)
    kinds = {"rating": teams.assign(size=-AGAIN / 2, value=teams.rating)}
    for find in (_games, _season, _ahead, _odds, _rosters, _players):
        kinds |= find(week)
    sizes = pd.DataFrame(
        {kind: rows["size"].reindex(teams.index) for kind, rows in kinds.items()}, dtype=float
    )
    turns = [sizes.fillna(-np.inf).to_numpy() - turn * AGAIN for turn in range(len(teams))]
    _, picked = linear_sum_assignment(np.hstack(turns), maximize=True)
    chosen = sizes.columns[picked % len(sizes.columns)]
    rows = [
        {**kinds[kind].loc[team], "kind": kind}
        for team, kind in zip(teams.index, chosen, strict=True)
    ]
    table = pd.DataFrame(rows, teams.index).reindex(columns=COLUMNS)
    table["opponent"] = table.opponent.map(week.outlook.data.league.nickname, na_action="ignore")
    has_moved = week.before and len(week.results)
    ranks = teams[["team", "rank"]].assign(rank_before=teams.rank_before if has_moved else np.nan)
    return ranks.join(table).rename_axis("franchise").reset_index()
