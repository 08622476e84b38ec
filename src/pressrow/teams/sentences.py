"""The team report's sentences."""

import pandas as pd

from pressrow.inference.scores import margin_of_error
from pressrow.league.dataset import Dataset, this_season
from pressrow.league.games import played, team_names
from pressrow.league.rules import League
from pressrow.page.text import (
    capital,
    chance_in_words,
    count,
    level_name,
    listed,
    long_date,
    number,
    ordinal,
    percent,
    signed,
    span,
)
from pressrow.settings import Settings
from pressrow.teams.matchup import SIMULATIONS, Matchup
from pressrow.teams.outlook import Outlook, known_adjustments
from pressrow.teams.poisson import PoissonPosterior
from pressrow.teams.season import NO_ODDS, Odds

IN_A_SENTENCE = {
    "league_mean": "the league mean",
    "team_mean": "team means",
    "elo": "Elo",
    "poisson": "the Poisson model",
    "market": "the betting market",
}


def the(team: str, league: League) -> str:
    return f"the {team}" if league.teams else team


def not_linked(data: Dataset) -> str:
    games = this_season(data.games)
    return (
        f"With {count(len(played(games)), 'game')} played this season, results do not yet link every offense to every "
        "defense, so there is no fair way to compare them"
        + (f" across all {len(team_names(games))} teams." if len(games) else ".")
    )


def headline(ratings: pd.DataFrame, odds: Odds | str | None, data: Dataset) -> tuple[str, str]:
    first, second = ratings.iloc[0], ratings.iloc[1]
    leader, runner_up = the(first.team, data.league), the(second.team, data.league)
    if first.best >= 0.9:
        title = f"{capital(leader)} are clearly the strongest team"
    elif first.best >= 0.6:
        title = f"{capital(leader)} are probably the strongest team"
    else:
        title = f"{capital(leader)} lead the ratings, but the top spot is open"
    summary = (
        f"{capital(leader)} rate {number(first.rating)} points a game better than an average team, and their chance of"
        f" truly being the strongest is {chance_in_words(first.best)}. Next are {runner_up}, at"
        f" {signed(second.rating)}."
    )
    if isinstance(odds, Odds):
        key = odds.table.title.idxmax()
        favorite, share = the(odds.table.team[key], data.league), odds.table.title[key]
        if share == 1:
            return (
                f"{capital(favorite)} are champions, and finish {ordinal(ratings['rank'][key])} in the ratings",
                summary,
            )
        summary += f" The title favorites are {favorite}, at {chance_in_words(share)}."
    return title, summary


def basis(data: Dataset, outlook: Outlook | None) -> str:
    games = played(data.games)
    season = played(this_season(data.games))
    if outlook is None:
        return (
            f"These ratings come from {count(len(season), 'game')}. The data have no dates, so the ratings are the"
            " Poisson model’s, and nothing is forecast."
        )
    terms = outlook.state.league_terms()
    carried = ", on top of what carries over from earlier seasons" * (len(games) > len(season))
    source = (
        f"The ratings draw on {count(len(season), 'game')} of {season.season.iloc[0]}, through"
        f" {long_date(season.date.max())}{carried}."
        if len(season)
        else "No game of the new season has been played, so the ratings are last season’s, pulled toward average."
    )
    return (
        f"{source} The difference between two ratings is the expected margin on a neutral floor. Playing at home is"
        f" worth {number(terms.home)} points, and having played the night before costs {number(terms.back_to_back)}."
    )


def adjustments(data: Dataset, settings: Settings) -> list[str]:
    return [
        f"The writer has adjusted the rating of {the(one.team, data.league)} by {signed(one.points)} points from"
        f" {long_date(one.start)} to {long_date(one.end)}: {one.reason.rstrip('.')}. It enters the ratings, forecasts"
        " and odds, but not the backtest."
        for one in known_adjustments(settings, data.as_of)
        if pd.Timestamp(one.end) >= this_season(data.games).date.min()
    ]


def past_week(outlook: Outlook, ratings: pd.DataFrame) -> str:
    games, league = outlook.past_week(), outlook.data.league
    if games.empty:
        return "No game was played in the past seven days."
    active = ratings[ratings.index.isin(team_names(games).index)]
    up, down = active.loc[active.change.idxmax()], active.loc[active.change.idxmin()]
    moves = [
        f"{the(team.team, league)} {verb} most, by {number(abs(team.change))} points"
        for team, verb, sign in ((up, "rose", 1), (down, "fell", -1))
        if sign * team.change >= 0.05
    ]
    before = (ratings.rating - ratings.change).idxmax()
    top = "The top spot did not change hands."
    if before != ratings.index[0]:
        top = (
            f"{capital(the(ratings.team.iloc[0], league))} took the top spot from {the(ratings.team[before], league)}."
        )
    return (
        f"Over the week’s {count(len(games), 'game')},"
        f" {', and '.join(moves) or 'no rating moved by a tenth of a point'}. {top}"
    )


def coming_week(forecasts: pd.DataFrame, data: Dataset) -> str:
    games = forecasts[forecasts.model == "forecast"]
    surest, closest = (
        games.loc[at] for at in ((games.home_win_prob - 0.5).abs().idxmax(), (games.home_win_prob - 0.5).abs().idxmin())
    )
    favorite, other = (surest.home, surest.away) if surest.home_win_prob >= 0.5 else (surest.away, surest.home)
    text = (
        f"Of {count(len(games), 'game')}, the surest pick is {the(favorite, data.league)} over"
        f" {the(other, data.league)} on {surest.date:%A}, at"
        f" {chance_in_words(max(surest.home_win_prob, 1 - surest.home_win_prob))}."
    )
    return (
        text + f" The closest call is {the(closest.away, data.league)} at {the(closest.home, data.league)} on"
        f" {closest.date:%A}." * (len(games) > 1)
    )


def odds(odds: Odds | str, data: Dataset, settings: Settings) -> str:
    if isinstance(odds, str):
        return f"There are no season odds in this edition: {NO_ODDS[odds]}."
    table = odds.table.sort_values("title", ascending=False)
    if table.title.iloc[0] == 1:
        return f"The season is over, and {the(table.team.iloc[0], data.league)} won the title."
    top = listed(
        f"{the(row.team, data.league)} ({chance_in_words(row.title)})"
        for row in table[table.title > 0].head(3).itertuples()
    )
    text = (
        f"We played out the rest of the season {settings.teams.simulations:,} times, with ratings drawn from their "
        f"uncertainty and drifting as they went. The likeliest champions are {top}."
    )
    if bubble := table.playoffs.between(0.2, 0.8).sum():
        text += f" A playoff place is in real doubt, between 20% and 80%, for {count(bubble, 'team')}."
    if odds.unscheduled:
        text += (
            f" The schedule is {count(odds.unscheduled / 2, 'game')} short, so teams fill the gap against an average"
            " opponent."
        )
    return text


def _verdicts(scores: pd.DataFrame, metric: str, ours: str, level: float) -> str:
    """How `ours` stands against each other model on a metric where lower is better."""
    groups: dict[str, list[str]] = {"beats": [], "cannot be separated from": [], "trails": []}
    for _, row in scores[(scores.model != ours) & scores[f"{metric}_gap"].notna()].iterrows():
        gap, reach = row[f"{metric}_gap"], margin_of_error(row[f"{metric}_gap_se"], level, row.games)
        groups["beats" if gap > reach else "trails" if gap < -reach else "cannot be separated from"].append(
            IN_A_SENTENCE.get(row.model, row.model)
        )
    return "; it ".join(f"{verb} {listed(names)}" for verb, names in groups.items() if names)


def backtest(forecasts: pd.DataFrame, scores: pd.DataFrame, data: Dataset, settings: Settings) -> list[str]:
    first, tuned, level = forecasts.season.min(), settings.teams.forecast.tuned_through, settings.level
    mae = scores.set_index("model").mae
    how = (
        f"Each game since {long_date(forecasts.date.min())} was forecast from what was known on the Monday of its week."
    )
    if tuned and data.league.name == "NBA":
        how += f" The model’s settings were tuned on seasons through {tuned}"
        how += (
            ", before any of these games."
            if first > tuned
            else ", so this is not a clean test, and they use hindsight."
        )
    if scores.games.iloc[0] < forecasts.case.nunique():
        how += " Only games that the outside forecasts also cover are scored."
    if settings.teams.outside_forecasts and set(scores.model) <= {*IN_A_SENTENCE, "forecast"} - {"market"}:
        how += " The outside forecasts cover none of these games."
    on_scores, on_winners = (_verdicts(scores, metric, "forecast", level) for metric in ("mae", "brier"))
    return [
        f"The forecasts missed a team’s score by {number(mae['forecast'], 2)} points on average, against"
        f" {number(mae['league_mean'], 2)} for guessing the league mean. On scores, allowing for chance, the forecast"
        f" model {on_scores}. "
        + (
            "The same is true of win probabilities."
            if on_winners == on_scores
            else f"On win probabilities it {on_winners}."
        ),
        how,
    ]


def poisson(posterior: PoissonPosterior, games: pd.DataFrame, level: float) -> str:
    edge, each = posterior.home_edge(level), 2 * len(games) / len(posterior.teams)
    return (
        f"It is fitted here to this season’s {count(len(games), 'regular-season game')}. With home advantage added,"
        f" playing at home is worth {signed(edge.points)} points ({level_name(level)} credible interval"
        f" {span(edge.points_low, edge.points_high, sign=True)})."
        + f" With only about {count(each, 'game')} a team, its ratings are still mostly noise."
        * (each < 10)
    )


def split(scores: pd.DataFrame | None, settings: Settings) -> str:
    if scores is None:
        return "There are too few games to hold some out and still link every team."
    return (
        f"The article’s test is to fit on a random {percent(1 - settings.teams.poisson.test_share)} of games and"
        " predict the rest. Separate standard errors make such a test look closer than it is, because every model"
        " misses the same odd games. Compared game by game, the Poisson model"
        f" {_verdicts(scores, 'mae', 'poisson', settings.level)}."
    )


def matchup(game: Matchup, league: League) -> str:
    first, second = game.sides.itertuples()
    return (
        f"Over 48 minutes, {the(first.team, league)} outscore {the(second.team, league)} with probability"
        f" {percent(first.outscores, 1)} by exact calculation, and in {percent(first.outscores_simulated, 1)} of"
        f" {SIMULATIONS:,} simulated games. The score is level with probability {percent(first.tie, 1)}; splitting"
        f" those evenly makes the chance of a win {percent(first.outscores + first.tie / 2, 1)}."
    )


def settings_used(settings: Settings) -> str:
    margin = settings.teams.forecast.margin
    return (
        f"In this edition {percent(margin.carry_over)} of a team’s lasting strength survives the summer, and form fades"
        f" to about a third in {number(margin.form_days, 0)} days."
    )
