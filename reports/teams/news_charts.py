"""The column's charts, and the bracket. Their titles and notes are in the prose that shows them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from charts import signed_ticks

from pressrow.page.text import chance, signed, whole
from pressrow.page.theme import colors, named_rows, shortened, styled
from pressrow.teams.season.bracket import LENGTHS
from pressrow.teams.season.playoffs import ROUNDS
from pressrow.teams.week.week import Week

CONTENDERS = 8
SLOTS = {"play_in": 6, "first_round": 8, "second_round": 4, "conference_finals": 2, "finals": 1}
ROUND_TITLES = dict(
    zip(SLOTS, ["Play-in", "First round", "Second round", "Conf. finals", "Finals"], strict=True)
)
LEFTS = (0, 1.07, 1.62, 2.1)  # a box is 1 wide, and later rounds tuck in between earlier ones
NO_GRID = p9.theme(panel_grid_major=p9.element_blank(), axis_text_x=p9.element_blank())


def for_column(
    week: Week, featured: Mapping[str, Any], measure: str, moved: pd.DataFrame
) -> dict[str, p9.ggplot]:
    """The two charts that suit the week, by name. In the postseason the bracket makes a third."""
    short = week.outlook.data.league.nickname
    drawn = {}
    if featured.get("kind") == "series_lead":
        drawn["endings"] = endings(week.series, featured["series"], short)
    elif featured and (week.series.empty or featured["kind"] == "series_won"):
        drawn["season"] = season(week.results[week.results.franchise == featured["team"]])
    if (
        week.before
        and week.results.this_week.any()
        and len(moved) > 2
        and (week.bracket.empty or measure == "title")
    ):
        drawn["moves"] = moves(moved, measure, short)
    if week.results.empty and "title" in week.teams:
        drawn["wins"] = projected_wins(week.teams, short)
    if len(drawn) + (len(week.series) > 0 or featured.get("kind") == "title") < 2:
        drawn["contenders"] = contenders(week.teams, short)
    return drawn


def season(games: pd.DataFrame) -> p9.ggplot:
    """One team's margin in each game."""
    games = games.assign(number=np.arange(len(games)), margin=games.scored - games.allowed)
    games["fill"] = np.where(games.won, colors.primary, colors.danger)
    games["strength"] = np.where(games.this_week | (not games.this_week.any()), 1, 0.4)
    firsts = (
        games.drop_duplicates("date")
        if len(games) < 9
        else games.groupby(games.date.dt.to_period("M")).head(1)
    )
    firsts = firsts[firsts.number.diff(-1).fillna(-np.inf) <= -len(games) / 14]  # labels need room
    labels = [f"{day:%b} {day.day}" if len(games) < 9 else f"{day:%b}" for day in firsts.date]
    plot = (
        p9.ggplot(games, p9.aes("number", "margin"))
        + p9.geom_col(p9.aes(fill="fill", alpha="strength"), width=0.8)
        + p9.geom_hline(yintercept=0, color=colors.foreground, size=0.4)
        + p9.scale_fill_identity()
        + p9.scale_alpha_identity()
        + p9.scale_x_continuous(breaks=list(firsts.number), labels=labels, expand=(0.02, 0))
        + p9.scale_y_continuous(labels=signed_ticks)
        + p9.labs(x="", y="Margin")
    )
    return styled(plot, height=2.1, width=5) + p9.theme(panel_grid_major_x=p9.element_blank())


def moves(teams: pd.DataFrame, measure: str, short: Callable[[str], str]) -> p9.ggplot:
    """Arrows from last week's odds or rating to this week's."""
    shown = signed if measure == "rating" else chance_or_fate
    reach = np.ptp(teams[["before", "now"]].to_numpy())
    teams = teams.assign(
        row=-np.arange(len(teams)),
        ink=np.where(teams.moved > 0, colors.primary, colors.danger),
        past_head=teams.now + np.sign(teams.moved) * reach * 0.075,
        past_tail=teams.before - np.sign(teams.moved) * reach * 0.075,
        head=teams.now.map(shown),
        tail=teams.before.map(shown),
    )
    plot = (
        p9.ggplot(teams, p9.aes(y="row", color="ink"))
        + p9.geom_segment(p9.aes(x="before", xend="now", yend="row"), size=1.3)
        + p9.geom_point(
            p9.aes(x="now", fill="ink", shape="np.where(moved > 0, '>', '<')"), size=3.2, stroke=0
        )
        + p9.geom_text(p9.aes(x="past_head", label="head"), size=10.5)
        + p9.geom_text(p9.aes(x="past_tail", label="tail"), size=10, color=colors.soft)
        + p9.scale_color_identity()
        + p9.scale_fill_identity()
        + p9.scale_shape_identity()
        + named_rows(teams.team.map(short), 0.6)
        + p9.labs(x="", y="")
    )
    return styled(plot, height=0.3 + 0.28 * len(teams), width=5) + NO_GRID


def chance_or_fate(share: float) -> str:
    return chance(share, settled=True)


def _bars(
    labels: Sequence[str], values: Iterable[float], texts: Iterable[str], fills: Iterable[str]
) -> p9.ggplot:
    bars = pd.DataFrame(
        {"value": list(values), "text": list(texts), "fill": fills, "row": -np.arange(len(labels))}
    )
    plot = (
        p9.ggplot(bars)
        + p9.geom_rect(
            p9.aes(xmin=0, xmax="value", ymin="row - 0.36", ymax="row + 0.36", fill="fill")
        )
        + p9.geom_text(
            p9.aes("value.clip(0)", "row", label="' ' + text"),
            ha="left",
            size=9.5,
            color=colors.foreground,
        )
        + p9.scale_fill_identity()
        + p9.scale_x_continuous(expand=(0, 0, 0.14, 0))
        + named_rows(labels, 0.2)
        + p9.labs(x="", y="")
    )
    return styled(plot, height=0.3 + 0.26 * len(bars), width=5) + NO_GRID


def contenders(teams: pd.DataFrame, short: Callable[[str], str]) -> p9.ggplot:
    """The best title odds or, without any in doubt, the best ratings."""
    if "title" in teams and teams.title.max() < 1:
        best = teams[teams.title > 0].nlargest(CONTENDERS, "title")
        return _bars(best.team.map(short), best.title, best.title.map(chance), colors.primary)
    best = teams.head(CONTENDERS)
    return _bars(best.team.map(short), best.rating, best.rating.map(signed), colors.primary)


def projected_wins(teams: pd.DataFrame, short: Callable[[str], str]) -> p9.ggplot:
    best = teams.nlargest(CONTENDERS, "wins")
    return _bars(best.team.map(short), best.wins, best.wins.map(whole), colors.primary)


def endings(series: pd.DataFrame, side: pd.Series, short: Callable[[str], str]) -> p9.ggplot:
    """The chance of each way in which one series can still end."""
    other = series[series.franchise == side.opponent_franchise].iloc[0]
    ways = [(side, games, colors.primary) for games in LENGTHS] + [
        (other, games, colors.danger) for games in LENGTHS[::-1]
    ]
    ways = [(one, games, fill) for one, games, fill in ways if games >= 4 + one.losses]
    shares = [one[f"in_{games}"] for one, games, _ in ways]
    labels = [f"{short(one.team)} in {games}" for one, games, _ in ways]
    return _bars(labels, shares, map(chance, shares), [fill for *_, fill in ways])


def bracket(table: pd.DataFrame, short: Callable[[str], str]) -> p9.ggplot:
    """Rounds run left to right, one conference above the other. The play-in is drawn until it is over."""
    play_in = table[table["round"] == "play_in"]
    early = len(play_in) > 0 and not (len(play_in) == 12 and play_in.over.eq(True).all())
    lefts = {"play_in": 0, "first_round": 1.15} if early else dict(zip(ROUNDS, LEFTS, strict=True))
    places = pd.DataFrame(
        [
            {"round": name, "slot": slot, "side": side, "left": left, "middle": _middle(name, slot)}
            for name, left in lefts.items()
            for slot in range(SLOTS[name])
            for side in (0, 1)
        ]
    )
    places = places.merge(
        table.astype({"slot": int, "side": int}), how="left", on=["round", "slot", "side"]
    )
    is_open = places.over.eq(False)
    lost = places.over.eq(True) & (places.wins < places.losses)
    places = places.assign(
        y=places.middle + 0.5 - places.side,
        name=[_label(place, short) for place in places.itertuples()],
        score=places.wins.map("{:.0f}".format).where(places.wins + places.losses > 0, ""),
        odds=places.win_prob.map(chance).where(is_open, ""),
        ink=np.where(lost | places.team.isna(), colors.grey, colors.foreground),
        fill=np.where(is_open, colors.pale, colors.wash),
    )
    feeders = places[
        (places.side == 0) & places["round"].isin(list(lefts)[:-1]) & (places["round"] != "play_in")
    ]
    targets = [
        _middle(ROUNDS[ROUNDS.index(one.round) + 1], one.slot // 2) for one in feeders.itertuples()
    ]
    feeders = feeders.assign(to=targets)
    titles = places.drop_duplicates("round").assign(y=1)
    titles["name"] = titles["round"].map(ROUND_TITLES)
    plot = (
        p9.ggplot(places, p9.aes(y="y"))
        + p9.geom_segment(
            p9.aes("left + 1", "middle", xend="left + 1.2", yend="middle"),
            feeders,
            color=colors.grey,
        )
        + p9.geom_segment(
            p9.aes("left + 1.2", "middle", xend="left + 1.2", yend="to"), feeders, color=colors.grey
        )
        + p9.geom_rect(
            p9.aes(xmin="left", xmax="left + 1", ymin="y - 0.5", ymax="y + 0.5", fill="fill")
        )
        + p9.geom_text(p9.aes("left + 0.03", label="name", color="ink"), ha="left", size=9)
        + p9.geom_text(p9.aes("left + 0.72", label="score", color="ink"), size=9)
        + p9.geom_text(
            p9.aes("left + 0.98", label="odds"), ha="right", size=9, color=colors.foreground
        )
        + p9.geom_text(
            p9.aes("left + 0.98", label="name"), titles, ha="right", size=8, color=colors.soft
        )
        + p9.scale_color_identity()
        + p9.scale_fill_identity()
        + p9.scale_x_continuous(expand=(0, 0.01))
        + p9.scale_y_continuous(expand=(0, 0.4))
        + p9.labs(x="", y="")
    )
    return styled(plot, height=4.4, width=5.3) + NO_GRID + p9.theme(axis_text_y=p9.element_blank())


def _middle(name: str, slot: int) -> float:
    """The height of a contest's box. A gap parts the conferences."""
    share = (slot + 0.5) / SLOTS[name]
    return -20 * share - 0.5 * np.sign(share - 0.5)


def _label(place: pd.Series, short: Callable[[str], str]) -> str:
    if pd.notna(place.team):
        return f"{place.seed:.0f} {shortened(short(place.team), 13)}"
    if place.round == "play_in":
        return ["Loser of 7–8", "Winner of 9–10"][place.side]
    return "From the play-in" if place.round == "first_round" else ""
