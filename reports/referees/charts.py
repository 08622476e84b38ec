"""The referee report's charts. Their titles and notes are in the sections that show them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotnine as p9
from scipy.stats import rankdata

from pressrow.page.text import percent, signed
from pressrow.page.theme import colors, named_rows, styled
from pressrow.referees.crew import Outlook
from pressrow.referees.verdict import Verdict

MOST_NAMES = 90  # that fit down one page
NAMED_AT_EACH_END = 8
SQUARE = {"shape": "s", "stroke": 0}  # where dots are many, since a circle takes more bytes
NO_COLUMNS = p9.theme(panel_grid_major_x=p9.element_blank())
NO_ROWS = p9.theme(panel_grid_major_y=p9.element_blank())


def dashes() -> Any:
    return {"color": colors.foreground, "size": 0.4, "linetype": "dashed"}


def in_rows(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(row=-np.arange(len(table)))


def accounts(table: pd.DataFrame) -> p9.ggplot:
    shown = in_rows(table).assign(dot=np.where(table.unusual, colors.danger, colors.primary))
    plot = (
        p9.ggplot(shown, p9.aes("net", "row"))
        + p9.geom_segment(
            p9.aes(x="-by_chance", xend="by_chance", yend="row"), color=colors.pale, size=2.6
        )
        + p9.geom_vline(xintercept=0, **dashes())
        + p9.geom_point(p9.aes(color="dot"), size=1.9)
        + p9.scale_color_identity()
        + named_rows(shown.team, 0.7)
        + p9.scale_x_continuous(
            breaks=whole_numbers, labels=lambda ticks: [signed(tick, 0) for tick in ticks]
        )
        + p9.labs(x="Wrong calls gained, minus lost", y="")
    )
    return styled(plot, height=0.7 + 0.155 * min(max(len(shown), 7), 48)) + NO_ROWS


def whole_numbers(limits: Sequence[float]) -> Any:
    step = max(round((limits[1] - limits[0]) / 6), 1)
    return [tick for tick in range(int(limits[0]), int(limits[1]) + 1) if tick % step == 0]


def whistles(ranking: pd.DataFrame, verdict: Verdict, minutes: float) -> p9.ggplot:
    """Those at each end by name, if referees can be told apart."""
    if not verdict.distinguishable:
        return rates(ranking, f"Fouls called per {minutes} minutes")
    shown = in_rows(
        ranking[
            (ranking["rank"] <= NAMED_AT_EACH_END)
            | (ranking["rank"] > len(ranking) - NAMED_AT_EACH_END)
        ]
    )
    plot = (
        p9.ggplot(shown, p9.aes("rate", "row"))
        + p9.geom_segment(
            p9.aes(x="rate_low", xend="rate_high", yend="row"), color=colors.pale, size=2.6
        )
        + p9.geom_vline(xintercept=ranking.average.iloc[0], **dashes())
        + p9.geom_point(color=colors.primary, size=1.9)
        + named_rows(shown.referee, 0.7)
        + p9.labs(x=f"Fouls called per {minutes} minutes", y="")
    )
    return styled(plot, height=0.7 + 0.17 * max(len(shown), 7)) + NO_ROWS


def home_shares(table: pd.DataFrame) -> p9.ggplot:
    league = table.league_share.iloc[0]
    reach = 1.05 * (table[["own_share", "crew_share"]] - league).abs().max(axis=None)
    ticks = {"labels": lambda ticks: [percent(tick, 1).replace(".0", "") for tick in ticks]}
    plot = (
        p9.ggplot(table, p9.aes("own_share", "crew_share"))
        + p9.geom_vline(xintercept=league, **dashes())
        + p9.geom_hline(yintercept=league, **dashes())
        + p9.geom_point(color=colors.primary, size=2, alpha=0.7, **SQUARE)
        + p9.scale_x_continuous(limits=(league - reach, league + reach), **ticks)
        + p9.scale_y_continuous(limits=(league - reach, league + reach), **ticks)
        + p9.labs(x="The referee’s own fouls", y="The whole crew’s fouls")
    )
    return styled(plot, height=3.2)


def wrong_whistles(table: pd.DataFrame) -> p9.ggplot:
    per_hundred = 100 * table[["rate", "rate_low", "rate_high"]]
    return rates(per_hundred.assign(tier="unclear"), "Wrong in 100 late whistles")


def rates(ranking: pd.DataFrame, label: str) -> p9.ggplot:
    """Every referee's rate, with no names."""
    shown = ranking.assign(place=ranking.rate.rank(method="first"))
    shown["bar"] = np.where(ranking.tier == "unclear", colors.pale, colors.danger)
    plot = (
        p9.ggplot(shown, p9.aes("place", "rate"))
        + p9.geom_linerange(p9.aes(ymin="rate_low", ymax="rate_high", color="bar"), size=1.1)
        + p9.geom_hline(yintercept=ranking.rate.mean(), **dashes())
        + p9.geom_point(color=colors.primary, size=1.5, **SQUARE)
        + p9.scale_color_identity()
        + p9.scale_x_continuous(breaks=[], expand=(0.01, 0))
        + p9.expand_limits(y=0)
        + p9.labs(x=f"{len(ranking)} referees, from the lowest estimate to the highest", y=label)
    )
    return styled(plot, height=2.8)


def rank_ranges(ranking: pd.DataFrame, *, named: bool) -> p9.ggplot:
    shown = in_rows(
        ranking.nlargest(MOST_NAMES, "minutes").sort_values("rank") if named else ranking
    )
    bar = p9.aes(x="rank_low - 0.4", xend="rank_high + 0.4", yend="row")
    plot = (
        p9.ggplot(shown, p9.aes(y="row"))
        + p9.geom_segment(bar, color=colors.pale, size=2 if named else 0.8)
        + p9.geom_point(
            p9.aes(x="rank"), color=colors.primary, size=1.7 if named else 0.9, **SQUARE
        )
        + (named_rows(shown.referee, 0.8) if named else p9.scale_y_continuous(breaks=[]))
        + p9.scale_x_continuous(
            breaks=list(np.unique(np.linspace(1, len(ranking), 5).round())), expand=(0.02, 0)
        )
        + p9.labs(x="Rank (1 = fewest bad calls)", y="")
    )
    size = (
        {"width": 4.9, "height": min(0.7 + 0.108 * len(shown), 8.3)} if named else {"height": 2.8}
    )
    return styled(plot, **size) + p9.theme(axis_text_y=p9.element_text(size=7.5)) + NO_ROWS


def beside_identical(real: pd.DataFrame, identical: pd.DataFrame, minutes: float) -> p9.ggplot:
    labels = ["The reports", "Identical referees (simulated)"]
    both = pd.concat([real, identical], keys=labels, names=["source"]).reset_index(level=0)
    plot = (
        p9.ggplot(both.assign(source=pd.Categorical(both.source, labels)), p9.aes("rank", "rate"))
        + p9.geom_linerange(p9.aes(ymin="rate_low", ymax="rate_high"), color=colors.pale, size=0.6)
        + p9.geom_line(color=colors.primary, size=1)
        + p9.facet_wrap("source")
        + p9.scale_x_continuous(breaks=[])
        + p9.labs(
            x="Referees, from the lowest estimate to the highest",
            y=f"Bad calls per {minutes} minutes",
        )
    )
    return styled(plot, height=2.7)


def shrinkage(both: pd.DataFrame, minutes: float) -> p9.ggplot:
    steps = {
        "raw_rate": "Raw on-court average",
        "rate": "Exponential model",
        "rate_pooled": "Pooled model",
    }
    labels = ["Below median minutes", "Median minutes or more"]
    long = both.melt(["referee", "minutes"], list(steps), "step", "estimate")
    long["x"] = long.step.map(list(steps).index)
    long["seen"] = np.where(long.minutes < both.minutes.median(), *labels)
    joined = long.assign(next=long.groupby("referee").estimate.shift(-1)).dropna()
    plot = (
        p9.ggplot(long, p9.aes("x", "estimate", color="seen"))
        + p9.geom_segment(p9.aes(xend="x + 1", yend="next"), joined, alpha=0.55, size=0.4)
        + p9.scale_color_manual(
            values=dict(zip(labels, [colors.danger, colors.primary], strict=True))
        )
        + p9.scale_x_continuous(breaks=[0, 1, 2], labels=list(steps.values()), expand=(0, 0.4))
        + p9.labs(x="", y=f"Bad calls per {minutes} minutes")
    )
    notes = pd.DataFrame(
        {"seen": labels, "x": 2.35, "estimate": long.estimate.max() * np.array([0.97, 0.87])}
    )
    named = p9.geom_text(p9.aes(label="seen"), notes, ha="right", size=9.5, inherit_aes=True)
    return styled(plot + named) + NO_COLUMNS + p9.theme(legend_position="none")


def drift(seasons: pd.DataFrame) -> p9.ggplot:
    plot = (
        p9.ggplot(seasons.assign(label=seasons.season.str[2:]), p9.aes("label", "level"))
        + p9.geom_linerange(
            p9.aes(ymin="level_low", ymax="level_high"), color=colors.pale, size=2.5
        )
        + p9.geom_point(color=colors.primary, size=2)
        + p9.expand_limits(y=0)
        + p9.labs(x="", y="Bad calls per reviewed minute")
    )
    return styled(plot, height=2.4) + NO_COLUMNS


def inside(check: pd.DataFrame, name: str) -> dict[str, int]:
    """How many of a predictive check's dots lie within their bars."""
    return {
        "inside": check.real.between(check[f"{name}_low"], check[f"{name}_high"]).sum(),
        "cases": len(check),
    }


def replays(check: pd.DataFrame, x: str, name: str) -> p9.ggplot:
    plot = (
        p9.ggplot(check, p9.aes(x))
        + p9.geom_linerange(
            p9.aes(ymin=f"{name}_low", ymax=f"{name}_high"), color=colors.pale, size=5
        )
        + p9.geom_point(p9.aes(y="real"), color=colors.foreground, size=1.6)
    )
    return styled(plot, height=2.3) + NO_COLUMNS


def predictive_check(check: pd.DataFrame) -> p9.ggplot:
    return (
        replays(check.assign(model=check.model.str.capitalize() + " model"), "bad_calls", "reports")
        + p9.facet_wrap("model")
        + p9.scale_x_continuous(breaks=range(6), labels=[*"01234", "5+"], expand=(0, 0.5))
        + p9.labs(x="Bad calls in a report", y="Reports")
    )


def whistle_check(check: pd.DataFrame) -> p9.ggplot:
    starts = list(check.fouls_from)
    labels = [
        f"≤{starts[0] + 1}",
        *(f"{start}–{start + 1}" for start in starts[1:-1]),
        f"{starts[-1]}+",
    ]
    return (
        replays(check, "fouls_from", "seats")
        + p9.scale_x_continuous(breaks=starts, labels=labels[: len(starts)])
        + p9.labs(x="One referee’s fouls in a game", y="Times")
        + p9.theme(axis_text_x=p9.element_text(size=7.5))
    )


def chain_ranks(draws: Mapping[str, np.ndarray]) -> p9.ggplot:
    """Rank plots. `draws` has an array of chains by draws for each panel."""
    rows = [
        (name, chain, (tenth + 0.5) * 10, share * 100)
        for name, values in draws.items()
        for chain, ranks in enumerate(rankdata(values).reshape(values.shape) / values.size)
        for tenth, share in enumerate(np.histogram(ranks, 10, (0, 1))[0] / len(ranks))
    ]
    shares = pd.DataFrame(rows, columns=["quantity", "chain", "rank", "share"])
    plot = (
        p9.ggplot(shares, p9.aes("rank", "share", group="chain"))
        + p9.geom_hline(yintercept=10, **dashes())
        + p9.geom_line(color=colors.primary, alpha=0.7, size=0.5)
        + p9.facet_wrap("quantity")
        + p9.expand_limits(y=[0, 20])
        + p9.labs(x="Percentile among all draws", y="% of a chain’s draws")
    )
    return styled(plot, height=2.1)


def crew(card: Outlook, minutes: float) -> p9.ggplot:
    """The crew card: three referees against the average, on fouls if there is play-by-play and else on bad calls."""
    shown = in_rows(card.referees)
    plot = (
        p9.ggplot(shown, p9.aes("rate", "row"))
        + p9.geom_segment(
            p9.aes(x="rate_low", xend="rate_high", yend="row"), color=colors.pale, size=5
        )
        + p9.geom_vline(xintercept=card.average, **dashes())
        + p9.geom_point(color=colors.primary, size=3)
        + named_rows(shown.referee, 0.5)
        + p9.expand_limits(x=[0.7 * card.average, 1.3 * card.average])
        + p9.labs(
            x=f"{'Fouls called' if card.counts == 'fouls' else 'Bad calls'} per {minutes} minutes",
            y="",
        )
    )
    return styled(plot, height=1.7) + NO_ROWS
