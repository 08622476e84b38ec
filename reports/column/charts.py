"""The charts that go under stories. A template asks for one with `drawn`, and gives its title and note."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

lazy import numpy as np
lazy import pandas as pd
lazy import plotnine as p9

from pressrow.page.text import chance, short_date, signed, whole
lazy from pressrow.page.theme import colors, named_rows, styled, team_color

Rows = Sequence[Mapping[str, Any]]
WIDTH = 4.4  # inches; narrow, for a phone


def _plain(plot: p9.ggplot, height: float, x: str = "", y: str = "") -> p9.ggplot:
    identities = [p9.scale_fill_identity(), p9.scale_color_identity(), p9.scale_alpha_identity()]
    look = p9.theme(panel_grid_major_x=p9.element_blank())
    return styled(plot + identities + p9.labs(x=x, y=y), height=height, width=WIDTH) + look


def _rows(plot: p9.ggplot, labels: Sequence[str]) -> p9.ggplot:
    bare = p9.theme(panel_grid_major_y=p9.element_blank(), axis_text_x=p9.element_blank())
    return _plain(plot + named_rows(labels, 0.3), 0.3 + 0.27 * len(labels)) + bare


def bars(rows: Sequence[Sequence[Any]]) -> p9.ggplot:
    """Each row is a label, a value, the value as text, and whether it stands out."""
    table = pd.DataFrame(rows, columns=["label", "value", "text", "marked"])
    table["row"] = -table.index
    table["fill"] = np.where(table.value < 0, colors.danger, colors.primary)
    if (table.value >= 0).all():
        table["fill"] = [team_color(label.split(" in ")[0]) for label in table.label]
    table["strength"] = np.where(table.marked, 1, 0.4)
    box = p9.aes(
        xmin=0, xmax="value", ymin="row - 0.36", ymax="row + 0.36", fill="fill", alpha="strength"
    )
    plot = (
        p9.ggplot(table)
        + p9.geom_rect(box)
        + p9.geom_text(
            p9.aes("value.clip(0)", "row", label="' ' + text"),
            ha="left",
            size=9.5,
            color=colors.foreground,
        )
        + p9.scale_x_continuous(expand=(0, 0, 0.2, 0))
    )
    return _rows(plot, table.label)


def causes(rows: Sequence[Sequence[Any]]) -> p9.ggplot:
    """Steps from last week's number to this week's. Each row is a label, a start, an end and a text."""
    table = pd.DataFrame(rows, columns=["label", "start", "end", "text"])
    table["row"] = -table.index
    table["fill"] = np.where(table.end < table.start, colors.danger, colors.primary)
    table.loc[[0, len(table) - 1], "fill"] = colors.grey
    plot = (
        p9.ggplot(table)
        + p9.geom_rect(
            p9.aes(xmin="start", xmax="end", ymin="row - 0.36", ymax="row + 0.36", fill="fill")
        )
        + p9.geom_text(
            p9.aes("np.maximum(start, end)", "row", label="' ' + text"),
            ha="left",
            size=9.5,
            color=colors.foreground,
        )
        + p9.scale_x_continuous(expand=(0, 0, 0.2, 0))
    )
    return _rows(plot, table.label)


def endings(series: Mapping[str, Any], news: Mapping[str, Any]) -> p9.ggplot:
    """The chance of each way in which one series can still end."""
    short = {team["franchise"]: team["short"] for team in news["teams"]}
    other = next(
        side
        for side in news["bracket"]
        if side["franchise"] == series["opponent_franchise"] and side["round"] == series["round"]
    )
    ways = [(series, games) for games in range(4, 8)] + [
        (other, games) for games in range(7, 3, -1)
    ]
    return bars(
        [
            (
                f"{short[side['franchise']]} in {games}",
                side[f"in_{games}"],
                chance(side[f"in_{games}"]),
                side is series,
            )
            for side, games in ways
            if games >= 4 + side["losses"]
        ]
    )


def _by_game(table: pd.DataFrame, y: str) -> p9.ggplot:
    """Bars of `value`, in order of `date`. Those that are `marked` are darker."""
    table = table.assign(number=table.index, strength=np.where(table.marked, 1, 0.4))
    table["fill"] = np.where(table.value < 0, colors.danger, colors.primary)
    ticks = table.iloc[np.unique(np.linspace(0, len(table) - 1, 4).round().astype(int))]
    plot = (
        p9.ggplot(table, p9.aes("number", "value"))
        + p9.geom_col(p9.aes(fill="fill", alpha="strength"), width=0.8)
        + p9.geom_hline(yintercept=0, color=colors.foreground, size=0.4)
        + p9.scale_x_continuous(
            breaks=list(ticks.number), labels=list(map(short_date, ticks.date)), expand=(0.05, 0)
        )
        + p9.scale_y_continuous(labels=lambda values: list(map(whole, values)))
    )
    return _plain(plot, 2, y=y)


def season(games: Rows) -> p9.ggplot:
    """One team's margin in each game."""
    table = pd.DataFrame(games)
    marked = table.this_week | (not table.this_week.any())
    return _by_game(table.assign(value=table.scored - table.allowed, marked=marked), "Margin")


def game_log(games: Rows, measure: str, label: str, marked: int) -> p9.ggplot:
    """A player's games, of which the last are `marked`."""
    table = pd.DataFrame(games)
    return _by_game(
        table.assign(value=table[measure], marked=table.index >= len(table) - marked), label
    )


def series(games: Rows) -> p9.ggplot:
    """The margins of one side."""
    margins = [(game, game["scored"] - game["allowed"]) for game in games]
    return bars(
        [
            (f"Game {whole(game['game'])}", margin, signed(margin, 0), game["this_week"])
            for game, margin in margins
        ]
    )


def night(among: Rows, value: int, name: str, label: str) -> p9.ggplot:
    """How many games have had each number, with an arrow to this one's."""
    table = pd.DataFrame(among)
    table["fill"] = np.where(table.value == value, colors.danger, colors.pale)
    own, top = table.games[table.value == value].sum(), table.games.max()
    height = own + 0.3 * top
    plot = (
        p9.ggplot(table, p9.aes("value", "games"))
        + p9.geom_col(p9.aes(fill="fill"), width=0.85)
        + p9.annotate("segment", x=value, xend=value, y=own, yend=height, color=colors.danger)
        + p9.annotate(
            "text",
            x=value,
            y=height + 0.03 * top,
            label=f"{name}, {value}",
            ha="left" if value - table.value.min() < table.value.max() - value else "right",
            va="bottom",
            size=10,
            color=colors.foreground,
        )
        + p9.scale_x_continuous(
            breaks=range(0, 200, 10 if value > 30 else 2 if value > 12 else 1),
            expand=(0.03, 0, 0.15, 0),
        )
    )
    return _plain(plot, 2.3, label, "Games")


def all_round(among: Rows, rebounds: int, assists: int, name: str) -> p9.ggplot:
    """Triple-doubles by their rebounds and assists, with this one marked."""
    plot = (
        p9.ggplot(pd.DataFrame(among), p9.aes("rebounds", "assists"))
        + p9.geom_point(p9.aes(size="games"), color=colors.pale, show_legend=False)
        + p9.annotate("point", x=rebounds, y=assists, color=colors.danger, size=3.5)
        + p9.annotate(
            "text",
            x=rebounds,
            y=assists + 0.6,
            label=name,
            va="bottom",
            size=10,
            color=colors.foreground,
        )
        + p9.scale_size_continuous(range=(1.5, 5))
        + p9.scale_x_continuous(breaks=range(10, 45, 5), expand=(0.1, 0))
        + p9.scale_y_continuous(breaks=range(10, 35, 5), expand=(0.05, 0, 0.15, 0))
    )
    return _plain(plot, 2.7, "Rebounds", "Assists")


def ladder(players: Rows) -> p9.ggplot:
    table = pd.DataFrame(players)
    plot = (
        p9.ggplot(
            table.assign(row=-table.index, text=table.value.map(whole)), p9.aes("value", "row")
        )
        + p9.geom_segment(
            p9.aes("value_low", xend="value_high", yend="row"), color=colors.pale, size=3
        )
        + p9.geom_point(color=colors.primary, size=2.5)
        + p9.geom_text(
            p9.aes("value_high", label="' ' + text"), ha="left", size=9.5, color=colors.foreground
        )
        + p9.scale_x_continuous(expand=(0.02, 0, 0.18, 0))
    )
    return _rows(plot, table.player)


def odds_path(path: Rows, goal: str, day: date, mark: str, names: Mapping[str, str]) -> p9.ggplot:
    """A line for each team in `names`, and a `mark` at the `day`."""
    table = pd.DataFrame(path)
    table = table.assign(x=table.date.map(date.toordinal), y=table[goal])
    inks = list(map(team_color, names))
    table["dashes"] = np.where(table.franchise == next(iter(names)), "solid", "dashed")
    table["ink"] = table.franchise.map(dict(zip(names, inks, strict=True)))
    ends = table.drop_duplicates("franchise", keep="last").sort_values("y")
    top = min(1, 1.25 * table.y.max())
    apart = max(0.09 * top - np.ptp(ends.y), 0) * np.linspace(-0.5, 0.5, len(ends))
    ends = ends.assign(
        y=ends.y + apart, text=" " + ends.franchise.map(names) + " " + ends.y.map(chance)
    )
    days = table.drop_duplicates("x")[::-2]
    plot = (
        p9.ggplot(table, p9.aes("x", "y", color="ink"))
        + p9.geom_vline(xintercept=day.toordinal(), color=colors.grey, linetype="dashed")
        + p9.annotate(
            "text",
            x=day.toordinal(),
            y=0,
            label=f"{mark} ",
            ha="right",
            va="bottom",
            size=9.5,
            color=colors.soft,
        )
        + p9.geom_line(p9.aes(linetype="dashes", group="franchise"), size=1.1)
        + p9.scale_linetype_identity()
        + p9.geom_point()
        + p9.geom_text(
            p9.aes(label="text"), ends, ha="left", size=9.5, color=colors.foreground, nudge_x=0.5
        )
        + p9.scale_x_continuous(
            breaks=list(days.x), labels=list(map(short_date, days.date)), expand=(0.05, 0, 0.55, 0)
        )
        + p9.scale_y_continuous(labels=lambda shares: [chance(one, settled=True) for one in shares])
        + p9.expand_limits(y=(0, top))
    )
    return _plain(plot, 2.4)


def seed_race(teams: Rows) -> p9.ggplot:
    """Each team's chance of a top-six seed and, paler, of the play-in."""
    table = pd.DataFrame(teams)
    table = table.assign(
        row=-table.index, text=[" " + chance(one, settled=True) for one in table.playoffs]
    )
    box = {"ymin": "row - 0.36", "ymax": "row + 0.36"}
    plot = (
        p9.ggplot(table)
        + p9.geom_rect(p9.aes(xmin=0, xmax="top_six + play_in", **box), fill=colors.pale)
        + p9.geom_rect(p9.aes(xmin=0, xmax="top_six", **box), fill=colors.primary)
        + p9.geom_text(
            p9.aes(x=1, y="row", label="text"), ha="left", size=9.5, color=colors.foreground
        )
        + p9.scale_x_continuous(expand=(0, 0, 0.18, 0))
    )
    return _rows(plot, table.short)
