"""The column's charts, and the bracket. Their titles and notes are in the prose that shows them."""

import numpy as np
import pandas as pd
import plotnine as p9
from charts import signed_ticks

from pressrow.page.text import chance, signed
from pressrow.page.theme import colors, named_rows, shortened, styled
from pressrow.teams.bracket import LENGTHS
from pressrow.teams.playoffs import ROUNDS

CONTENDERS = 8
NO_GRID = p9.theme(panel_grid_major=p9.element_blank(), axis_text_x=p9.element_blank())


def for_column(week, featured, measure, moved):
    """The two charts that suit the week, by name. In the postseason the bracket makes a third."""
    short = week.outlook.data.league.nickname
    drawn = {}
    if featured.get("kind") == "series_lead":
        drawn["endings"] = endings(week.series, featured["series"], short)
    elif featured and (week.series.empty or featured["kind"] == "series_won"):
        drawn["season"] = season(week.results[week.results.franchise == featured["team"]])
    if week.before and len(moved) > 2 and (week.bracket.empty or measure == "title"):
        drawn["moves"] = moves(moved, measure, short)
    if len(drawn) + (len(week.series) > 0 or featured.get("kind") == "title") < 2:
        drawn["contenders"] = contenders(week.teams, short)
    return drawn


def season(games):
    """One team's margin in each game."""
    games = games.assign(number=np.arange(len(games)), margin=games.scored - games.allowed)
    games["fill"] = np.where(games.won, colors.primary, colors.danger)
    games["strength"] = np.where(games.this_week | (not games.this_week.any()), 1, 0.4)
    firsts = games.drop_duplicates("date") if len(games) < 9 else games.groupby(games.date.dt.to_period("M")).head(1)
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


def moves(teams, measure, short):
    """Arrows from last week's odds or rating to this week's."""
    shown = signed if measure == "rating" else chance_or_fate
    reach = np.ptp(teams[["before", "now"]].to_numpy())
    teams = teams.assign(
        row=-np.arange(len(teams)),
        ink=np.where(teams.moved > 0, colors.primary, colors.danger),
        past_head=teams.now + np.sign(teams.moved) * reach * 0.065,
        past_tail=teams.before - np.sign(teams.moved) * reach * 0.065,
        head=teams.now.map(shown),
        tail=teams.before.map(shown),
    )
    plot = (
        p9.ggplot(teams, p9.aes(y="row", color="ink"))
        + p9.geom_segment(p9.aes(x="before", xend="now", yend="row"), size=1.3)
        + p9.geom_point(p9.aes(x="now", fill="ink", shape="np.where(moved > 0, '>', '<')"), size=3.2, stroke=0)
        + p9.geom_text(p9.aes(x="past_head", label="head"), size=9.5, fontweight="bold")
        + p9.geom_text(p9.aes(x="past_tail", label="tail"), size=9, color=colors.soft)
        + p9.scale_color_identity()
        + p9.scale_fill_identity()
        + p9.scale_shape_identity()
        + named_rows(teams.team.map(short), 0.6)
        + p9.labs(x="", y="")
    )
    return styled(plot, height=0.3 + 0.28 * len(teams), width=5) + NO_GRID


def chance_or_fate(share):
    return chance(share, settled=True)


def _bars(labels, values, texts, fills):
    bars = pd.DataFrame({"value": list(values), "text": list(texts), "fill": fills, "row": -np.arange(len(labels))})
    plot = (
        p9.ggplot(bars)
        + p9.geom_rect(p9.aes(xmin=0, xmax="value", ymin="row - 0.36", ymax="row + 0.36", fill="fill"))
        + p9.geom_text(p9.aes("value.clip(0)", "row", label="' ' + text"), ha="left", size=9.5, color=colors.foreground)
        + p9.scale_fill_identity()
        + p9.scale_x_continuous(expand=(0, 0, 0.14, 0))
        + named_rows(labels, 0.2)
        + p9.labs(x="", y="")
    )
    return styled(plot, height=0.3 + 0.26 * len(bars), width=5) + NO_GRID


def contenders(teams, short):
    """The best title odds or, without any in doubt, the best ratings."""
    if "title" in teams and teams.title.max() < 1:
        best = teams[teams.title > 0].nlargest(CONTENDERS, "title")
        return _bars(best.team.map(short), best.title, best.title.map(chance), colors.primary)
    best = teams.head(CONTENDERS)
    return _bars(best.team.map(short), best.rating, best.rating.map(signed), colors.primary)


def endings(series, side, short):
    """The chance of each way in which one series can still end."""
    other = series[series.franchise == side.opponent_franchise].iloc[0]
    ways = [(side, games, colors.primary) for games in LENGTHS] + [
        (other, games, colors.danger) for games in LENGTHS[::-1]
    ]
    ways = [(one, games, fill) for one, games, fill in ways if games >= 4 + one.losses]
    shares = [one[f"in_{games}"] for one, games, _ in ways]
    labels = [f"{short(one.team)} in {games}" for one, games, _ in ways]
    return _bars(labels, shares, map(chance, shares), [fill for *_, fill in ways])


def bracket(table, short):
    """Rounds run left to right, one conference above the other. Play-in teams join when they have a seed."""
    places = pd.DataFrame(
        [(name, x, slot, side) for x, name in enumerate(ROUNDS) for slot in range(8 >> x) for side in (0, 1)],
        columns=["round", "x", "slot", "side"],
    )
    places["middle"] = -(places.slot + 0.5) * 2**places.x * 2.7
    places["y"] = places.middle + 0.5 - places.side
    teams = places.merge(table.astype({"slot": int, "side": int}), on=["round", "slot", "side"])
    is_open = teams.over.eq(False)
    teams = teams.assign(
        name=[f"{row.seed} {shortened(short(row.team), 13)}" for row in teams.itertuples()],
        score=teams.wins.map("{:.0f}".format).where(teams.wins + teams.losses > 0, ""),
        odds=teams.win_prob.map(chance).where(is_open, ""),
        ink=np.where(teams.losses == 4, colors.grey, colors.foreground),
        weight=np.where(teams.wins == 4, "bold", "normal"),
    )
    feeders = places[(places.side == 0) & (places.x < 3)]
    feeders = feeders.assign(to=feeders.middle - (1 - 2 * (feeders.slot % 2)) * (2**feeders.x * 1.35 - 1))
    places["fill"] = np.where(
        places.index.isin(places.reset_index().merge(teams[is_open])["index"]), colors.pale, colors.wash
    )
    plot = (
        p9.ggplot(teams, p9.aes(y="y"))
        + p9.geom_segment(
            p9.aes("0.74 * x + 1", "middle", xend="0.74 * x + 1.24", yend="middle"), feeders, color=colors.grey
        )
        + p9.geom_segment(
            p9.aes("0.74 * x + 1.24", "middle", xend="0.74 * x + 1.24", yend="to"), feeders, color=colors.grey
        )
        + p9.geom_rect(
            p9.aes(xmin="0.74 * x", xmax="0.74 * x + 1", ymin="y - 0.48", ymax="y + 0.48", fill="fill"), places
        )
        + p9.geom_text(p9.aes("0.74 * x + 0.03", label="name", color="ink", fontweight="weight"), ha="left", size=8.5)
        + p9.geom_text(p9.aes("0.74 * x + 0.72", label="score", color="ink"), size=8.5, fontweight="bold")
        + p9.geom_text(p9.aes("0.74 * x + 0.98", label="odds"), ha="right", size=8.5, color=colors.foreground)
        + p9.scale_color_identity()
        + p9.scale_fill_identity()
        + p9.scale_x_continuous(expand=(0, 0.01))
        + p9.scale_y_continuous(expand=(0, 0.2))
        + p9.labs(x="", y="")
    )
    return styled(plot, height=4.4) + NO_GRID + p9.theme(axis_text_y=p9.element_blank())
