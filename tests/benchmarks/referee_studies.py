"""Studies of the referee models on simulated truth. The tests run short versions, and `make bench` the full ones."""

from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.measuring import heading, met, show
from pressrow.inference import scores
from pressrow.league.dataset import this_season
from pressrow.referees import verdict
from pressrow.referees.graded import gains, held_out
from pressrow.referees.graded.matched import pooled_wrong
from pressrow.referees.graded.models import Crews, Exponential, Pooled, latest_seasons
from pressrow.referees.whistles import backtest
from pressrow.referees.whistles.rates import KINDS, Whistles, home_shares

LEAGUES = 100


def simulated_crews(crews, spread, rng):
    """The same crews with new counts, and the true rates a game at the last season's level.

    Grading drifts between seasons, between months and steadily within a season, and counts are overdispersed.
    """
    season = crews.periods.season.to_numpy()
    month = crews.periods.month.to_numpy()
    relative = rng.lognormal(0, np.sqrt(np.log1p(spread**2)), len(crews.names))
    relative /= relative.mean()
    level = 0.55 * rng.lognormal(0, 0.2, season.max() + 1)
    progress = crews.reviews.groupby("season").cumcount() / crews.reviews.groupby(
        "season"
    ).minutes.transform("size")
    monthly = rng.lognormal(0, 0.08, month.max() + 1)[month]
    drift = monthly * np.exp(rng.normal(0, 0.2, len(level))[season] * (progress - 0.5))
    means = (
        crews.minutes
        * level[season]
        * drift
        * relative[crews.seats].mean(axis=1)
        * rng.gamma(10, 0.1, len(season))
    )
    truth = pd.Series(crews.game_minutes / 3 * level[-1] * relative, crews.names)
    return crews.only(crews.reviews.assign(bad_calls=rng.poisson(means))), truth


def covered(truth, table, name="rate"):
    return truth[table.index].between(table[f"{name}_low"], table[f"{name}_high"]).mean()


def study(one_league, leagues):
    """A row for each simulated league: its verdict, the share of true rates inside their intervals, and any retry."""
    rows = [one_league(np.random.default_rng([0, league])) for league in range(leagues)]
    return pd.DataFrame(rows, columns=["distinguishable", "covered", "retried"])


def verdicts(crews, settings, spread, leagues):
    def one_league(rng):
        simulated, truth = simulated_crews(crews, spread, rng)
        model = Pooled.of(simulated, settings)
        table = verdict.rankings(model).set_index("referee")
        return (
            verdict.judge(model).distinguishable,
            covered(truth, table),
            model.fit.diagnostics.retried,
        )

    return study(one_league, leagues)


def held_out_seasons(crews, settings, seasons):
    """Each season's reviews, predicted from its others and from earlier seasons."""
    cases = []
    for season in seasons:
        known = crews.only(crews.reviews[crews.reviews.season <= season])
        scored = held_out.held_out(Pooled.of(known, settings), Exponential.of(known, settings))
        cases.append(scored.assign(case=season + scored.case.astype(str)))
    return pd.concat(cases)


def recent_seats(data):
    return latest_seasons(data.whistles[data.whistles.full_crew], 4).reset_index(drop=True)


def with_seats(data, seats, settings):
    return Whistles(replace(data, large={"whistles": seats}), settings)


def dealt(seats, rng):
    """Each game's real fouls, each given to one of its three referees at random."""
    totals = seats.groupby("game_id", sort=False)[[*KINDS, "on_home", "on_away"]].sum()
    return seats.assign(
        **{name: rng.multinomial(totals[name], [1 / 3] * 3).ravel() for name in totals}
    )


def simulated_seats(seats, rng, kind="fouls", level=13, spread=0.09):
    """The real assignments with new counts, and each referee's true rate in the last season.

    This is not the model: rates are log-normal, with a lasting and a yearly part, partners offset more than it assumes,
    the level falls through each season, and games are overdispersed.
    """

    def effect(labels, scale):
        codes, names = pd.factorize(labels)
        return rng.normal(0, scale, len(names))[codes]

    own = np.exp(
        effect(seats.referee, 0.9 * spread) + effect(seats.referee + seats.season, 0.45 * spread)
    )
    own /= pd.Series(own).groupby(seats.season).transform("mean").to_numpy()
    partners = np.repeat((own - 1).reshape(-1, 3).sum(axis=1), 3) - (own - 1)
    teams = effect(
        pd.concat([seats.home_franchise + seats.season, seats.away_franchise + seats.season]), 0.04
    )
    days = (seats.date - seats.groupby("season").date.transform("min")).dt.days
    league = level * np.exp(
        effect(seats.season, 0.04) - 0.0004 * days + 0.1 * (seats.stage == "playoffs")
    )
    usual = league * (1 + teams.reshape(2, -1).sum(axis=0)) * seats.minutes / 48
    means = usual * (own - 0.18 * partners).clip(0.05) * np.exp(effect(seats.game_id, 0.06))
    last = this_season(seats).index
    truth = pd.Series(own[last], seats.referee[last]).groupby(level=0).first()
    return seats.assign(**{kind: rng.poisson(means)}), truth * 48 * usual[
        last
    ].sum() / seats.minutes[last].sum()


def whistle_verdicts(data, settings, leagues, kind="fouls", **truth):
    """With no `truth` to simulate, whistles are dealt at random within games."""
    seats = recent_seats(data)

    def one_league(rng):
        simulated, rates = (
            simulated_seats(seats, rng, kind, **truth) if truth else (dealt(seats, rng), None)
        )
        fit = with_seats(data, simulated, settings).rates(kind)
        table = fit.ranking().set_index("referee")
        share = np.nan if rates is None else covered(rates, table)
        return fit.counts.verdict().distinguishable, share, fit.counts.fit.diagnostics.retried

    return study(one_league, leagues)


def home_share_verdicts(data, settings, leagues):
    def one_league(rng):
        own = home_shares(with_seats(data, dealt(recent_seats(data), rng), settings)).own
        return own.verdict().distinguishable, np.nan, own.fit.diagnostics.retried

    return study(one_league, leagues)


def tossed(games, rng, spread=0, home=0.5):
    """The real games' wrong calls with their sides drawn anew, and each team's true share."""
    teams = sorted({*games.home_franchise, *games.away_franchise})
    lean = pd.Series(rng.normal(0, spread / 2, len(teams)), teams)
    calls = games.home_gained + games.away_gained
    share = (
        np.where(games.neutral, 0.5, home)
        + games.home_franchise.map(lean)
        - games.away_franchise.map(lean)
    )
    gained = rng.binomial(calls, share.clip(0, 1))
    return games.assign(home_gained=gained, away_gained=calls - gained), 0.5 + lean - lean.mean()


def gained_verdicts(data, settings, leagues, question, **truth):
    games = gains.reviewed_games(data)

    def one_league(rng):
        simulated, shares = tossed(games, rng, **truth)
        lean = gains.lean(simulated, settings)
        retried = any(counts.fit.diagnostics.retried for counts in lean.fits.values())
        return (
            getattr(lean, question).distinguishable,
            covered(shares, lean.shares.set_index("franchise"), "share"),
            retried,
        )

    return study(one_league, leagues)


def wrong_whistle_verdicts(data, settings, leagues, spread):
    def one_league(rng):
        names = data.late_whistles.referee.unique()
        rates = pd.Series(0.035 * rng.lognormal(-(spread**2) / 2, spread, len(names)), names)
        wrong = rng.random(len(data.late_whistles)) < data.late_whistles.referee.map(rates)
        counts = pooled_wrong(data.late_whistles.assign(counted=wrong), settings)
        share = covered(rates, counts.scaled("rate", wrong.mean()))
        return counts.verdict().distinguishable, share, counts.fit.diagnostics.retried

    return study(one_league, leagues)


def _show(name, found, *, differ):
    called, share, retried = found.mean()
    passed = called >= 0.9 and 0.93 <= share <= 0.97 if differ else called <= 0.05
    show(
        name,
        len(found),
        f"{called:.0%}",
        "" if np.isnan(share) else f"{share:.1%}",
        f"{retried:.0%}",
        met(passed),
    )


def mistakes(nba, article, settings):
    every = Crews.of(nba)
    crews = every.only(every.reviews[every.reviews.season >= "2016-17"])
    heading(
        "Simulated leagues",
        "Leagues",
        "Called distinguishable",
        "True rates covered",
        "Fits retried",
        "Target",
    )
    _show(
        "Identical referees, the article's crews",
        verdicts(Crews.of(article), settings, 0, LEAGUES),
        differ=False,
    )
    _show("Identical referees, nine seasons", verdicts(crews, settings, 0, LEAGUES), differ=False)
    _show("A 30% spread, nine seasons", verdicts(crews, settings, 0.3, LEAGUES), differ=True)

    cases = held_out_seasons(every, settings, sorted(set(crews.reviews.season))[1:])
    heading(
        f"Held out, {cases.case.nunique():,} reports",
        "MAE",
        "Log score",
        "Minus pooled",
        "Standard error",
    )
    for row in scores.compare(cases, ["mae", "log_score"], against="pooled").itertuples():
        gap = [f"{row.log_score_gap:+.4f}", f"{row.log_score_gap_se:.4f}"]
        show(row.model, f"{row.mae:.3f}", f"{row.log_score:.4f}", *gap)


def whistles_and_gains(data, settings, leagues=LEAGUES):
    heading(
        "Simulated leagues",
        "Leagues",
        "Called distinguishable",
        "True rates covered",
        "Fits retried",
        "Target",
    )
    for when, day in {
        "opening week": "2024-10-28",
        "January": "2025-01-13",
        "June": "2025-06-23",
    }.items():
        cut = data.before(pd.Timestamp(day))
        _show(
            f"Whistles dealt at random, {when}",
            whistle_verdicts(cut, settings, leagues),
            differ=False,
        )
        _show(
            f"A 9% spread in fouls, {when}",
            whistle_verdicts(cut, settings, leagues, spread=0.09),
            differ=True,
        )
    _show(
        "Technicals dealt at random",
        whistle_verdicts(data, settings, leagues, "technical"),
        differ=False,
    )
    technicals = whistle_verdicts(data, settings, leagues, "technical", level=0.25, spread=0.35)
    _show("A 35% spread in technicals", technicals, differ=True)
    _show(
        "Home share, whistles dealt at random",
        home_share_verdicts(data, settings, leagues),
        differ=False,
    )
    _show(
        "Wrong whistles, identical referees",
        wrong_whistle_verdicts(data, settings, leagues, 0),
        differ=False,
    )
    _show(
        "Wrong whistles, a 40% spread",
        wrong_whistle_verdicts(data, settings, leagues, 0.4),
        differ=True,
    )
    _show(
        "Who gained by coin toss: teams",
        gained_verdicts(data, settings, leagues, "teams"),
        differ=False,
    )
    _show(
        "Who gained by coin toss: home",
        gained_verdicts(data, settings, leagues, "home"),
        differ=False,
    )
    _show(
        "A 12% spread in teams' shares",
        gained_verdicts(data, settings, leagues, "teams", spread=0.12),
        differ=True,
    )

    table = backtest.compare(backtest.walk_forward(Whistles(data, settings)), settings.level)
    heading(
        f"Fouls from Monday, {table.games[0]:,} games",
        "MAE",
        "Minus the model",
        "Standard error",
        "Crew's MAE",
    )
    for row in table.itertuples():
        show(
            row.model,
            f"{row.mae:.3f}",
            f"{row.mae_gap:+.3f}",
            f"{row.mae_gap_se:.3f}",
            f"{row.crew_mae:.3f}",
        )
