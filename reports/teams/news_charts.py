"""The chart of the week's moves, and the bracket. Their titles and notes are in the prose that shows them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9

from pressrow.page.text import chance, signed
from pressrow.page.theme import colors, named_rows, shortened, styled
from pressrow.teams.season.playoffs import ROUNDS
from pressrow.teams.week.week import Week

SLOTS = {"play_in": 6, "first_round": 8, "second_round": 4, "conference_finals": 2, "finals": 1}
ROUND_TITLES = dict(zip(SLOTS, ["Play-in", "First round", "Later rounds", "", ""], strict=True))
LEFTS = (0, 1.07, 1.5, 1.75)  # a box is 1 wide, and later rounds tuck in between earlier ones
NO_GRID = p9.theme(panel_grid_major=p9.element_blank(), axis_text_x=p9.element_blank())


def for_column(
    week: Week, featured: Mapping[str, Any], measure: str, moved: pd.DataFrame
) -> dict[str, p9.ggplot]:
    """By name. A series has charts enough; each story's own is in column/charts.py."""
    has_moves = week.before and week.results.this_week.any() and len(moved) > 2
    if has_moves and week.bracket.empty and "series" not in featured:
        return {"moves": moves(moved, measure, week.outlook.data.league.nickname)}
    return {}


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
    return styled(plot, height=0.3 + 0.28 * len(teams)) + NO_GRID


def chance_or_fate(share: float) -> str:
    return chance(share, settled=True)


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
        ink=np.where(lost | places.team.isna(), colors.soft, colors.foreground),
        fill=np.where(is_open, colors.pale, colors.wash),
    )
    sizes = ((200 if early else 112) / places.name.str.len().clip(lower=1)).clip(
        7, 10
    )  # a long name is smaller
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
        + p9.geom_text(
            p9.aes("left + 0.03", label="name", color="ink"), ha="left", size=list(sizes)
        )
        + p9.geom_text(p9.aes("left + 0.66", label="score", color="ink"), size=10)
        + p9.geom_text(
            p9.aes("left + 0.98", label="odds"), ha="right", size=10, color=colors.foreground
        )
        + p9.geom_text(
            p9.aes("left + 0.98", label="name"), titles, ha="right", size=9, color=colors.soft
        )
        + p9.scale_color_identity()
        + p9.scale_fill_identity()
        + p9.scale_x_continuous(expand=(0, 0.01))
        + p9.scale_y_continuous(expand=(0, 0.4))
        + p9.labs(x="", y="")
    )
    return styled(plot, height=4.9, width=4.3) + NO_GRID + p9.theme(axis_text_y=p9.element_blank())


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
