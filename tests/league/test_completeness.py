import pandas as pd
import pytest

from pressrow import files
from pressrow.errors import PressrowError
from pressrow.league.completeness import require_complete
from pressrow.league.games import played, rewind
from pressrow.league.rules import known_leagues


def check(games, league, day):
    require_complete(
        rewind(games, pd.Timestamp(day), league), league, pd.Timestamp(day), "Get them."
    )


def unplayed(games, which):
    return games.assign(
        home_score=games.home_score.mask(which), away_score=games.away_score.mask(which)
    )


def thinned(games):
    return (games.date > "2024-12-20") & games.date.duplicated()


SPOILED = {
    "no December": (
        lambda g: g[~g.date.between("2024-12-01", "2024-12-31")],
        "2025-03-31",
        "0 results from 2024-12-01",
    ),
    "no December last season": (
        lambda g: g[~g.date.between("2023-12-01", "2023-12-31")],
        "2025-01-13",
        "of 2023-24",
    ),
    "a week short": (
        lambda g: g[g.date < "2025-01-06"],
        "2025-01-13",
        "0 results from 2025-01-06 to 2025-01-09",
    ),
    "one result a day": (lambda g: unplayed(g, thinned(g)), "2025-01-13", "no result for"),
    "one game a day": (lambda g: g[~thinned(g)], "2025-01-13", "22 results from 2024-12-20"),
    "a day's results blank": (
        lambda g: unplayed(g, g.date == "2024-12-13"),
        "2025-01-13",
        "on 2024-12-13",
    ),
    "mid-series": (lambda g: g[g.date < "2025-04-25"], "2025-05-05", "stop mid-series"),
    "no playoffs": (lambda g: g[g.stage == "regular"], "2025-04-28", "before there was a champion"),
    "no Finals": (lambda g: g[g.date < "2025-06-01"], "2025-06-30", "before there was a champion"),
    "one game short": (
        lambda g: g[g.game_id != "0022400500"],
        "2025-04-21",
        "1,229 regular-season results",
    ),
    "seasons apart": (
        lambda g: g[g.season.isin(["2020-21", "2024-25"])],
        "2025-01-13",
        "no games from 2021-07-20",
    ),
    "eight games": (lambda g: g[g.date > "2024-06-01"], "2025-01-13", "of 2023-24"),
    "a late start": (
        lambda g: g[g.date > "2024-11-15"],
        "2025-01-13",
        "from 2024-10-22 to 2024-11-15",
    ),
    "a team missing": (
        lambda g: g[
            (g.home_franchise != "GSW") & (g.away_franchise != "GSW") | (g.season < "2024")
        ],
        "2025-01-13",
        "Warriors",
    ),
    "no new season": (lambda g: g, "2025-11-03", "0 results from 2025-10-21"),
}


@pytest.mark.parametrize("name", SPOILED)
def test_real_data_with_a_hole_stop_the_build(nba, name):
    spoil, day, message = SPOILED[name]

    with pytest.raises(PressrowError, match=f"{message}.*\nGet them"):
        check(spoil(nba.games), nba.league, day)


@pytest.mark.parametrize(
    "season", ["2011-12", "2012-13", "2019-20", "2020-21", "2021-22", "2024-25"]
)
def test_every_monday_of_a_real_season_builds_with_or_without_fixtures(nba, season):
    games = nba.games[nba.games.season == season]

    for day in pd.date_range(
        games.date.min(), games.date.max() + pd.Timedelta(days=30), freq="W-MON"
    ):
        check(games, nba.league, day)
        check(played(games[games.date < day]), nba.league, day)
    check(nba.games[nba.games.season <= season], nba.league, games.date.max())


@pytest.mark.parametrize("year", [2026, 2031])
def test_a_season_to_come_is_guarded_whether_or_not_it_is_listed(example, year):
    league = known_leagues(files.BUNDLED)["nba"]
    games = example.data.games[example.data.games.season == "2040-41"]
    keys = dict(zip(example.data.league.teams, league.teams, strict=True))
    games = games.assign(
        date=games.date - (games.date.min() - pd.Timestamp(year, 10, 21)),
        season=league.season_name(year),
        home_franchise=games.home_franchise.map(keys),
        away_franchise=games.away_franchise.map(keys),
    )

    check(games, league, f"{year}-12-14")
    with pytest.raises(PressrowError, match=f"results from {year}-10"):
        check(games[games.date > f"{year}-11-15"], league, f"{year}-12-14")


@pytest.mark.parametrize("keeps_fixtures", [True, False])
def test_no_monday_is_refused_for_results_that_are_three_days_late(nba, keeps_fixtures):
    games = nba.games[nba.games.season >= "2022"]
    refused = []
    for monday in pd.date_range("2023-10-23", "2025-06-30", freq="W-MON"):
        late = games.date >= monday - pd.Timedelta(days=3)
        try:
            check(unplayed(games, late) if keeps_fixtures else games[~late], nba.league, monday)
        except PressrowError as error:
            refused.append(str(error))

    assert refused == []
