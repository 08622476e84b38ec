"""The referee report's tables."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from pressrow.league.crews import REFEREES
from pressrow.league.rules import fold
from pressrow.page.table import Table, gap_cells, spans
from pressrow.page.text import chance, level_name, number, percent, short_date, signed
from pressrow.referees.verdict import Verdict, tiers
from pressrow.referees.week import Week
from pressrow.settings import Settings

MODEL_NAMES = {
    "pooled": "Pooled model",
    "exponential": "Exponential model",
    "league_rate": "One league-wide rate",
    "crew_average": "Raw on-court average",
}


def _by_surname(ranking: pd.DataFrame) -> pd.DataFrame:
    return ranking.sort_values(
        "referee", key=lambda names: names.map(lambda name: f"{fold(name.split(' ', 1)[-1])} {name}")
    )


def _estimates(ranking: pd.DataFrame) -> dict:
    return {
        "Minutes": [number(minutes, 0) for minutes in ranking.minutes],
        "Per 48": ranking.rate.map(number),
        "Interval": spans(ranking, "rate", 1),
        "Could rank": spans(ranking, "rank", 0),
    }


def ranking(rankings: pd.DataFrame, verdict: Verdict, level: float) -> Table:
    """Shows the pooled model. The CSV has both."""
    ours = rankings[rankings.model == "pooled"]
    note = (
        f"Bad calls per 48 minutes at this season’s level, with {level_name(level)} credible intervals. Minutes are"
        " over all seasons."
    )
    if not verdict.distinguishable:
        ours = _by_surname(ours)
        return Table(
            rankings, "Every referee, in alphabetical order", {"Referee": ours.referee, **_estimates(ours)}, note
        )
    shown = {
        "Referee": ours.referee,
        **_estimates(ours),
        "Top ten": ours.top_ten.map(chance),
        "Bottom ten": ours.bottom_ten.map(chance),
    }
    shown["Tier"] = tiers(ours, level).map({"fewer": "Fewer", "more": "More", "unclear": "–"})
    return Table(
        rankings,
        "Every referee, fewest bad calls first",
        shown,
        f"{note} A tier is clearly fewer or more bad calls than average.",
    )


def exponential_ranking(ranking: pd.DataFrame, level: float) -> Table:
    ours = _by_surname(ranking)
    shown = {"Referee": ours.referee, "Raw": ours.raw_rate.map(number), **_estimates(ours)}
    note = (
        f"This season only, with {level_name(level)} credible intervals. This model shows gaps even between identical"
        " referees, so read none as a finding about anyone."
    )
    return Table(ranking, "The exponential model’s estimates, for the record", shown, note)


def pairwise(pairs: pd.DataFrame, ranking: pd.DataFrame) -> Table:
    names = ranking.referee.to_numpy()
    middle, last = len(names) // 2, len(names) - 1
    chosen = list(dict.fromkeys([(0, 1), (0, middle), (0, last), (middle, last), (last - 1, last)]))
    rows = pairs.set_index(["referee", "other"]).fewer_bad_calls
    shown = {
        "Referee": [f"{names[one]} (No. {one + 1})" for one, _ in chosen],
        "Against": [f"{names[other]} (No. {other + 1})" for _, other in chosen],
        "Chance of a lower rate": [chance(rows[names[one], names[other]]) for one, other in chosen],
    }
    return Table(pairs, "Head to head", shown, "50% is a coin toss. The CSV has every pair.")


def _games(rows: pd.DataFrame, short: Callable[[str], str]) -> list[str]:
    return [
        (
            f"{short(row.away)} at {short(row.home)}"
            if pd.notna(row.home) and pd.notna(row.away)
            else f"Game {row.game_id}"
        )
        for row in rows.itertuples()
    ]


def _crews(rows: pd.DataFrame) -> list[str]:
    return [", ".join(crew) if pd.notna(crew[0]) else "Not known" for crew in rows[REFEREES].to_numpy()]


def calls(week: Week, short: Callable[[str], str]) -> Table:
    rows = week.calls.fillna(dict.fromkeys(["clock", "call_type", "committing", "disadvantaged"], ""))
    period = np.where(rows.quarter <= 4, "Q" + rows.quarter.astype(str), "OT" + (rows.quarter - 4).astype(str))
    shown = {
        "Game": rows.date.map(short_date) + ", " + _games(rows, short),
        "Clock": period + "\N{NO-BREAK SPACE}" + rows.clock,
        "Call": rows.call_type + rows.grade.map({"INC": " (missed)", "IC": " (wrongly called)"}),
        "Players": [" / ".join(filter(None, pair)) for pair in zip(rows.committing, rows.disadvantaged, strict=True)],
        "Crew": _crews(rows),
    }
    note = (
        "Players are listed as the league lists them: committing / disadvantaged. On a wrong whistle, the second is the"
        " one who gained."
    )
    return Table(week.calls, "Each incorrect call of the week", shown, note)


def added(week: Week, short: Callable[[str], str]) -> Table:
    rows = week.reports
    shown = {
        "Date": rows.date.map(short_date),
        "Game": _games(rows, short),
        "Bad calls": rows.bad_calls,
        "Crew": _crews(rows),
    }
    return Table(rows, "The week’s reports", shown)


def movers(week: Week) -> Table:
    rows = week.movers
    shown = {
        "Referee": rows.referee,
        "Last week": [signed(100 * value) + "%" for value in rows.before],
        "Now": [signed(100 * value) + "%" for value in rows.now],
        "Reports": rows.reports,
        "Crew’s bad calls": rows.bad_calls,
        "Expected": rows.expected.map(number),
    }
    return Table(
        rows, "The largest moves, and the reports behind them", shown, "Estimated rate against the average referee’s."
    )


def call_types(types: pd.DataFrame, rows: int = 7) -> Table:
    short = types.set_index("call_type")
    if len(short) > rows + 1:
        short = pd.concat([short.head(rows), short.iloc[rows:].sum().to_frame("All other types").T])
    shown = {"Type": short.index, "Missed": short.missed, "Wrongly called": short.whistled}
    shown["Share"] = (short.bad_calls / short.bad_calls.sum()).map(percent)
    missed = types.missed.sum() / types.bad_calls.sum()
    return Table(types, f"{percent(missed)} of this season’s errors were calls not made", shown)


def comparison(scores: pd.DataFrame) -> Table:
    shown = {
        "Model": scores.model.map(MODEL_NAMES),
        "MAE": [f"{number(mae, 3)} ({number(error, 3)})" for mae, error in zip(scores.mae, scores.mae_se, strict=True)],
        "MAE gap": gap_cells(scores, "mae", 3, against="league_rate"),
        "Log score": [number(score, 3) for score in scores.log_score],
        "Log score gap": gap_cells(scores, "log_score", 3, against="league_rate"),
    }
    note = (
        "Lower mean absolute error (MAE) and higher log score are better. Gaps are from the league-wide rate, "
        "report by report. Standard errors are in brackets."
    )
    return Table(scores, f"Predicting each of {scores.reports.iloc[0]:,} reports from the others", shown, note)


def more_data(plans: pd.DataFrame) -> Table:
    shown = {
        "With": plans.plan,
        "New minutes": [number(minutes, 0) for minutes in plans.new_minutes],
        "Places": [number(width, 0) for width in plans.rank_width],
        "Across futures": spans(plans, "rank_width", 0),
        "In a known half": plans.placed.map(percent),
    }
    note = (
        "Places is the width of a typical rank interval, with its range over the middle 80% of simulated futures. "
        "The last column is the share of referees whose interval lies in one half of the ranking."
    )
    return Table(plans, "What more data would buy", shown, note)


def priors(table: pd.DataFrame, settings: Settings) -> Table:
    shown = {
        "Prior scale": [
            percent(scale, 1) + " (used)" * used for scale, used in zip(table.prior_scale, table.used, strict=True)
        ],
        "Spread": table.spread.map(percent),
        "Interval": [
            f"{percent(low)} to {percent(high)}" for low, high in zip(table.spread_low, table.spread_high, strict=True)
        ],
        f"Chance above {percent(settings.referees.verdict.spread)}": table.probability.map(chance),
        "Told apart?": np.where(table.distinguishable, "Yes", "No"),
    }
    steady = table.distinguishable.nunique() == 1
    return Table(
        table,
        "The verdict holds under narrower and wider priors" if steady else "The verdict depends on the prior",
        shown,
    )


def reliability(table: pd.DataFrame) -> Table:
    shown = {
        "Seasons": table.seasons,
        "Referees": table.referees,
        "Correlation": [signed(value, 2) for value in table.correlation],
        "Interval": spans(table, "correlation", 2, sign=True),
    }
    return Table(
        table,
        "One season’s record against the next",
        shown,
        "On-court bad calls against expectation, with no shrinkage.",
    )


def published(figures: dict, ranking: pd.DataFrame) -> Table:
    ours = {
        "reports": ("Reports", ranking.reports.sum() / 3, 0),
        "referees": ("Referees", len(ranking), 0),
        "lowest_rate": ("Lowest rate per 48", ranking.rate.min(), 1),
        "highest_rate": ("Highest rate per 48", ranking.rate.max(), 1),
    }
    rows = [(ours[key][0], value, *ours[key][1:]) for key, value in figures.items()]
    data = pd.DataFrame(rows, columns=["figure", "article", "ours", "digits"])
    shown = {
        "Figure": data.figure,
        "Article": map(number, data.article, data.digits),
        "Ours": map(number, data.ours, data.digits),
    }
    note = "The article prints the counts. It only charts the rates, so those are from a long run of its own program."
    return Table(data.drop(columns="digits"), "The article’s figures beside ours", shown, note)
