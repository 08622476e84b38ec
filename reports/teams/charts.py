"""The team report's charts. Their titles and notes are in the sections that show them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotnine as p9
from mizani.bounds import squish

from pressrow.page.text import chance, local, percent, short_date
from pressrow.page.theme import colors, named_rows, shortened, styled, team_color, wrapped
from pressrow.teams.season.odds import Odds

MOST_TEAMS = 40  # in one chart


def signed_ticks(ticks: Sequence[float]) -> list[str]:
    return [local(f"{tick:+g}") if tick else "0" for tick in ticks]


def percent_ticks(ticks: Sequence[float]) -> list[str]:
    return [percent(tick) for tick in ticks]


def ratings(table: pd.DataFrame) -> p9.ggplot:
    shown = table.head(MOST_TEAMS)
    plot = (
        p9.ggplot(shown.assign(row=-np.arange(len(shown))), p9.aes("rating", "row"))
        + p9.geom_segment(
            p9.aes(x="rating_low", xend="rating_high", yend="row"),
            color=list(map(team_color, shown.team)),
            alpha=0.45,
            size=2.6,
        )
        + p9.geom_vline(xintercept=0, color=colors.foreground, size=0.4, linetype="dashed")
        + p9.geom_point(color=colors.primary, size=1.9)
        + named_rows(shown.team, 0.7)
        + p9.scale_x_continuous(labels=signed_ticks)
        + p9.labs(x="Points a game against an average team", y="")
    )
    return styled(plot, height=0.7 + 0.155 * max(len(shown), 7)) + p9.theme(
        panel_grid_major_y=p9.element_blank()
    )


def teams_to_follow(history: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """The top three teams, and the three others that have moved furthest."""
    moved = table.rating - history.groupby(level=0).rating.first()
    keys = [*table.index[:3], *moved.drop(table.index[:3]).abs().nlargest(3).index]
    return table.assign(moved=moved, distance=moved.abs()).loc[keys, ["team", "moved", "distance"]]


def path(history: pd.DataFrame, teams: pd.DataFrame) -> p9.ggplot:
    shown = history.loc[teams.index].assign(ink=lambda rows: rows.team.map(team_color))
    breaks = pd.date_range(shown.date.min(), shown.date.max(), periods=5)[[1, 3]].normalize()
    plot = (
        p9.ggplot(
            shown.assign(team=pd.Categorical(shown.team, teams.team)), p9.aes("date", "rating")
        )
        + p9.geom_ribbon(p9.aes(ymin="rating_low", ymax="rating_high"), fill=colors.pale, alpha=0.7)
        + p9.geom_hline(yintercept=0, color=colors.foreground, size=0.4, linetype="dashed")
        + p9.geom_line(p9.aes(color="ink"), size=0.8)
        + p9.scale_color_identity()
        + p9.facet_wrap("team", ncol=2, labeller=wrapped)
        + p9.scale_x_datetime(breaks=list(breaks), labels=list(map(short_date, breaks)))
        + p9.labs(x="", y="Rating")
    )
    return styled(plot, height=3.6)


def seeds(odds: Odds) -> p9.ggplot:
    table = odds.table
    by_row = odds.seeds.set_axis(-np.arange(len(table))).rename_axis(index="row", columns="seed")
    cells = by_row.stack().rename("share").reset_index()
    cells["conference"] = table.conference.to_numpy()[-cells.row]
    labelled = cells[cells.share >= 0.05]
    labelled = labelled.assign(
        label=[chance(share, settled=True).removesuffix("%") for share in labelled.share],
        ink=np.where(labelled.share > 0.5, colors.background, colors.foreground),
    )
    plot = (
        p9.ggplot(cells[cells.share >= 0.005], p9.aes("seed", "row"))
        + p9.geom_tile(p9.aes(fill="share"), width=0.94, height=0.9, show_legend=False)
        + p9.geom_text(p9.aes(label="label", color="ink"), labelled, size=7.5)
        + p9.scale_fill_gradient(low=colors.wash, high=colors.primary, limits=(0, 0.7), oob=squish)
        + p9.scale_color_identity()
        + p9.facet_wrap("conference", ncol=1, scales="free_y")
        + named_rows(table.team, 0.1)
        + p9.scale_x_continuous(breaks=list(odds.seeds), expand=(0, 0.1))
        + p9.labs(x="Seed at the end of the regular season", y="")
    )
    plain = p9.theme(panel_grid_major=p9.element_blank(), axis_text_y=p9.element_text(size=8.5))
    return styled(plot, height=5.6) + plain


def calibration(table: pd.DataFrame) -> p9.ggplot:
    plot = (
        p9.ggplot(table, p9.aes("chance", "won"))
        + p9.geom_linerange(p9.aes(ymin="won_low", ymax="won_high"), color=colors.pale, size=2.2)
        + p9.geom_abline(color=colors.grey, linetype="dashed", size=0.5)
        + p9.geom_point(color=colors.primary, size=2)
        + p9.scale_x_continuous(labels=percent_ticks, limits=(0.5, 1))
        + p9.scale_y_continuous(labels=percent_ticks)
        + p9.labs(x="The favorite’s forecast chance", y="How often it won")
    )
    return styled(plot, height=2.6)


def matchup(distributions: pd.DataFrame) -> p9.ggplot:
    teams = distributions.team.unique()
    peaks = (
        distributions.sort_values("probability")
        .drop_duplicates("team", keep="last")
        .sort_values("points")
    )
    peaks = peaks.assign(
        name=[f" {shortened(team, 22)} " for team in peaks.team], side=["right", "left"]
    )
    plot = (
        p9.ggplot(
            distributions.assign(team=pd.Categorical(distributions.team, teams)),
            p9.aes("points", "100 * probability", color="team", linetype="team"),
        )
        + p9.geom_line(size=1)
        + p9.geom_text(
            p9.aes(label="name", ha="side"),
            peaks,
            va="bottom",
            size=9.5,
            color=colors.foreground,
            nudge_y=0.1,
        )
        + p9.scale_color_manual(values=[colors.primary, colors.danger])
        + p9.scale_linetype_manual(values=["solid", "dashed"])
        + p9.scale_y_continuous(expand=(0.02, 0, 0.15, 0))
        + p9.labs(x="Points in regulation", y="Chance (%)")
    )
    return styled(plot, height=2.3) + p9.theme(legend_position="none")
