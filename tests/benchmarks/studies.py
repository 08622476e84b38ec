"""Studies of the models' statistics. The tests run short versions, and `make bench` the full ones."""

import numpy as np
import pandas as pd

from pressrow.league.games import played
from pressrow.referees import held_out, models, verdict
from pressrow.teams.outlook import Outlook
from pressrow.teams.pairs import wins_between

ODDS_SEASONS = [year for year in range(2015, 2025) if year != 2019]


def simulated_reports(reports, spread, rng):
    """The same crews with new counts, and the true rates per 48 minutes at the last season's level.

    Grading drifts between seasons, between months and steadily within a season, and counts are overdispersed.
    """
    crews = models.Crews(models.with_crews(reports))
    season, month = crews.periods.season.to_numpy(), crews.periods.month.to_numpy()
    relative = rng.lognormal(0, np.sqrt(np.log1p(spread**2)), len(crews.names))
    relative /= relative.mean()
    level = 0.55 * rng.lognormal(0, 0.2, season.max() + 1)
    progress = crews.reports.groupby("season").cumcount() / crews.reports.groupby("season").minutes.transform("size")
    drift = rng.lognormal(0, 0.08, month.max() + 1)[month] * np.exp(
        rng.normal(0, 0.2, len(level))[season] * (progress - 0.5)
    )
    means = crews.minutes * level[season] * drift * relative[crews.seats].mean(axis=1) * rng.gamma(10, 0.1, len(season))
    return crews.reports.assign(bad_calls=rng.poisson(means)), pd.Series(16 * level[-1] * relative, crews.names)


def verdicts(reports, settings, spread, leagues, seed=0):
    """For each simulated league: the verdict, and the share of true rates inside their intervals."""
    rows = []
    for league in range(leagues):
        simulated, truth = simulated_reports(reports, spread, np.random.default_rng([seed, league]))
        model = models.pooled(simulated, settings)
        table = verdict.rankings(model).set_index("referee")
        covered = truth[table.index].between(table.rate_low, table.rate_high).mean()
        rows.append((verdict.judge(model).distinguishable, covered, model.fit.diagnostics.retried))
    return pd.DataFrame(rows, columns=["distinguishable", "covered", "retried"])


def held_out_seasons(reports, settings, seasons):
    """Each season's reports, predicted from its others and from earlier seasons."""
    cases = []
    for season in seasons:
        known = reports[reports.season <= season]
        scored = held_out.held_out(models.pooled(known, settings), models.exponential(known, settings))
        cases.append(scored.assign(case=season + scored.case.astype(str)))
    return pd.concat(cases)


def win_total_coverage(data, settings):
    """For each team and season: whether the mid-January interval held its real wins."""
    held = []
    for year in ODDS_SEASONS:
        outlook = Outlook(data.before(pd.Timestamp(year + 1, 1, 15)), settings)
        table = outlook.odds().table
        games = played(
            data.games[(data.games.season == outlook.games.season.iloc[0]) & (data.games.stage == "regular")]
        )
        held += list(
            pd.Series(wins_between(games, table.index).sum(axis=1), table.index).between(
                table.wins_low, table.wins_high
            )
        )
    return np.array(held)
