"""Whether the data hold what must have been played, by their own schedule and by the league's rules."""

from collections.abc import Iterator
from datetime import date, timedelta

import pandas as pd

from pressrow.errors import PressrowError
from pressrow.league.dataset import DAY, WEEK, this_season
from pressrow.league.games import SIDES, pairs, played, winners
from pressrow.league.rules import Calendar, League, start_year

GRACE = pd.Timedelta(days=3)  # for a result or a review to arrive
SLACK = timedelta(days=7)  # by which a season's dates may differ from another's
# data with fewer of the league's teams are a sample, and are not held to its rules
WHOLE_LEAGUE = 2 / 3
WHOLE_PAST_SEASON = 0.9
MOST_GAMES_IN_HAND = 10  # by which a team may trail the league's median
MOST_DAYS_IN_SERIES = 5  # from one game to the next
MOST_DAYS_BETWEEN_ROUNDS = 12
MOST_DAYS_BETWEEN_SEASONS = 400


def require_complete(
    games: pd.DataFrame, league: League, day: pd.Timestamp | None, advice: str
) -> None:
    """Stop at the first thing missing on the morning of `day`. `advice` says how to get it."""
    if day is not None and len(games):
        for problem, remedy in _missing(games, league, day):
            raise PressrowError(f"{problem}.\n{advice} {remedy}")


def overdue(games: pd.DataFrame, day: pd.Timestamp) -> tuple[pd.DataFrame, pd.DataFrame]:
    """This season's fixtures from over three days before `day`: (missing, presumed postponed).

    A postponement is a rare hole among results. Missing results are most of a day's games, or of two days running.
    """
    due = this_season(games[games.date < day])
    holes = due.home_score.isna().groupby(due.date)
    thin = holes.mean() > 0.5
    silent = thin & (
        (holes.sum() > 2) | thin.shift(1, fill_value=False) | thin.shift(-1, fill_value=True)
    )
    late = due[due.home_score.isna() & (due.date < day - GRACE)]
    missing = late.date.isin(silent.index[silent]) | (len(late) > max(12, len(due) / 10))
    return late[missing], late[~missing]


def expected(league: League, year: int) -> Calendar:
    """A season's calendar or, if it has no dates, the nearest usual one with a week's slack on each of them."""
    listed = {start: one for start, one in league.seasons.items() if one.opens and one.regular_ends}
    usual = [start for start, one in listed.items() if not one.games_per_team and not one.cut_short]
    own = league.calendar(year)
    if year in listed or not usual:
        return own
    nearest = min(usual, key=lambda start: abs(start - year))
    model = listed[nearest]
    shift = timedelta(days=round(365.25 * (year - nearest)))
    assert model.opens and model.regular_ends
    dates = {
        "opens": own.opens or model.opens + shift + SLACK,
        "regular_ends": own.regular_ends or model.regular_ends + shift - SLACK,
        "pauses": own.pauses
        or tuple((first + shift - SLACK, last + shift + SLACK) for first, last in model.pauses),
    }
    return own.model_copy(update=dates)


def _missing(games: pd.DataFrame, league: League, day: pd.Timestamp) -> Iterator[tuple[str, str]]:
    """What is missing, and what to do if it was never played."""
    if len(late := overdue(games, day)[0]):
        yield (
            f"no result for {len(late):,} of the games due over three days before {day:%Y-%m-%d}, starting with "
            + "{away} at {home} on {date:%Y-%m-%d}".format_map(late.iloc[0]),
            'If a game was called off, give it its new date, or write "postponed" in a notes column.',
        )
    days = games.date.drop_duplicates().sort_values()
    for after in days[days.diff().dt.days > MOST_DAYS_BETWEEN_SEASONS]:
        before = days[days < after].max()
        yield (
            f"the data have no games from {before:%Y-%m-%d} to {after:%Y-%m-%d}",
            "Or leave out the earlier seasons.",
        )
    if not league.teams or _teams(games) < WHOLE_LEAGUE * len(league.teams):
        return
    seasons = {start_year(season): rows for season, rows in played(games).groupby("season")}
    seasons.setdefault(start_year(games.season.max()), games[:0])
    now = league.season_of(day.date())
    if (expected(league, now).opens or date.max) < day.date():
        seasons.setdefault(now, games[:0])
    for year, rows in seasons.items():
        remedy = f"If these were never played, say so under `seasons: {year}` in the league's file in params/leagues/."
        if year == max(seasons):
            yield from ((problem, remedy) for problem in _in_this_season(rows, league, year, day))
        elif year >= min(league.seasons, default=0) and (
            problem := _short(rows, league, year, WHOLE_PAST_SEASON)
        ):
            yield problem, "Or leave out that season and those before it."


def _teams(games: pd.DataFrame) -> int:
    return pd.concat([games[side] for side in SIDES]).nunique()


def _short(games: pd.DataFrame, league: League, year: int, share: float) -> str | None:
    """For a regular season that is over."""
    calendar = league.calendar(year)
    found = (games.stage == "regular").sum()
    teams = max(_teams(games), 2)
    due = teams * (league.season_length(year) or 0) // 2 - calendar.cancelled
    if found >= due * (0.8 if calendar.cut_short else share):
        return None
    return f"the data have {found:,} regular-season results of {league.season_name(year)}, where its teams had {due:,}"


def _in_this_season(
    games: pd.DataFrame, league: League, year: int, day: pd.Timestamp
) -> Iterator[str]:
    calendar = expected(league, year)
    paused = pd.DatetimeIndex([one for pause in calendar.pauses for one in pd.date_range(*pause)])
    over = games.stage.isin(["play_in", "playoffs"]).any()
    if calendar.opens and calendar.regular_ends:
        days = pd.date_range(calendar.opens, calendar.regular_ends).difference(paused)
        pace = len(league.teams) * (league.season_length(year) or 0) / 2 / max(len(days), 1)
        yield from _lulls(
            games.date.value_counts().reindex(days[days < day - GRACE], fill_value=0), pace
        )
        slack = timedelta(0) if league.calendar(year).regular_ends else 2 * SLACK
        over |= day - GRACE > pd.Timestamp(calendar.regular_ends + slack)
    if over and (problem := _short(games, league, year, 1)):
        yield problem
    if year < league.playoffs_from:
        return
    active = [key for key, team in league.teams.items() if team.joined <= year]
    counts = (
        games.loc[games.stage == "regular", SIDES]
        .stack()
        .value_counts()
        .reindex(active, fill_value=0)
    )
    if counts.min() < counts.median() - MOST_GAMES_IN_HAND:
        team = league.team_name(counts.idxmin(), year)
        yield f"the data have {counts.min()} results for the {team}, where most teams have {counts.median():.0f}"
    if over:
        yield from _stalled_playoffs(games, day - GRACE, paused)


def _lulls(results: pd.Series, pace: float) -> Iterator[str]:
    """Stretches of days whose results fall behind half the season's pace by over three and a half days' worth."""
    behind = (pace / 2 - results).cumsum()
    lag = behind - behind.cummin().clip(upper=0)
    if len(lag) and lag.max() > 3.5 * pace / 2:
        lull = results[
            lag[: lag.idxmax()].iloc[::-1].gt(0).cummin().loc[lambda lagging: lagging].index[::-1]
        ]
        yield (
            f"the data have {lull.sum():,} results from {lull.index[0]:%Y-%m-%d} to {lull.index[-1]:%Y-%m-%d}, "
            f"when about {pace * len(lull):,.0f} games were due"
        )


def _stalled_playoffs(
    games: pd.DataFrame, day: pd.Timestamp, paused: pd.DatetimeIndex
) -> Iterator[str]:
    playoffs = games[games.stage == "playoffs"]
    most_wins = playoffs.groupby([pairs(playoffs), winners(playoffs)]).size().groupby(level=0).max()
    for pair, series in playoffs.groupby(pairs(playoffs)):
        idle = pd.date_range(series.date.max() + DAY, day).difference(paused)
        if most_wins[pair] < 4 and len(idle) > MOST_DAYS_IN_SERIES:
            yield "the playoffs stop mid-series, with {away} at {home} on {date:%Y-%m-%d}".format_map(
                series.iloc[-1]
            )
    wait = DAY * MOST_DAYS_BETWEEN_ROUNDS if len(playoffs) else WEEK + DAY
    if len(most_wins) < 15 and day - games.date.max() > wait:
        yield f"the results stop on {games.date.max():%Y-%m-%d}, before there was a champion"
