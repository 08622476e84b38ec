"""Each conditional wording of the team report, on both sides, from invented facts."""

from datetime import date

import pandas as pd
import pytest
from support.prose import edition, known_facts, section, words

from pressrow.settings import load_settings
from pressrow.teams.evaluation.verdicts import with_verdicts
from pressrow.teams.season.odds import NO_ODDS
from pressrow.teams.week.movers import movers

DAY = date(2025, 1, 13)
NICKNAME = {"Ashby Anvils": "Anvils", "Dunmere Otters": "Otters"}


def team(name, rating, **more):
    spread = {
        "rating_low": rating - 3,
        "rating_high": rating + 3,
        "rank": 1,
        "rank_low": 1,
        "rank_high": 2,
    }
    moved = {"change": 0, "change_from_results": 0, "change_from_adjustments": 0}
    record = {"offense": 1, "defense": 1, "won": 3, "lost": 1, "best": 0.5}
    return {"team": name, "franchise": name, "rating": rating} | spread | moved | record | more


RATINGS = [team("Ashby Anvils", 4), team("Dunmere Otters", -4, rank=2)]


def headline(best=0.5, odds=None, adjustments=(), postponed=()):
    ratings = [team("Ashby Anvils", 4, best=best), RATINGS[1]]
    return section(
        "teams/_headline.qmd",
        ratings=ratings,
        odds=odds,
        adjustments=adjustments,
        postponed=postponed,
    )


@pytest.mark.parametrize(
    ("best", "said"),
    [
        (0.9, "are clearly the"),
        (0.89, "are probably the"),
        (0.6, "probably"),
        (0.59, "spot is open"),
    ],
)
def test_the_headline_is_as_sure_as_the_model(best, said):
    assert said in headline(best).splitlines()[0]


def test_champions_are_not_called_favorites():
    def odds(title):
        return [{"team": "Dunmere Otters", "franchise": "Dunmere Otters", "title": title}]

    assert "Otters are champions, and finish second" in headline(odds=odds(1))
    assert "favorites" not in headline(odds=odds(1)) + headline()
    assert "favorites are the Dunmere Otters, at over 99%" in headline(odds=odds(0.999))


def test_adjustments_and_postponements_are_disclosed_only_when_there_are_any():
    adjustment = {
        "team": "Otters",
        "points": -5,
        "start": DAY,
        "end": DAY,
        "reason": "a <b>reason</b>.",
    }
    game = {"home": "Ashby Anvils", "away": "Dunmere Otters", "date": DAY, "neutral": False}

    assert "by −5.0 points from January 13, 2025" in headline(adjustments=[adjustment])
    assert "a <b>reason</b>. It enters" in headline(adjustments=[adjustment])
    assert "Otters at Ashby Anvils on January 13" in headline(postponed=[game])
    assert "Otters against Ashby" in headline(postponed=[game | {"neutral": True}])
    assert "adjusted" not in headline() and "postponed" not in headline()


def week(changes, games=2, leader="Ashby Anvils", adjusted=0, lineups=()):
    ratings = [
        one
        | {
            "change_from_results": change,
            "change_from_adjustments": adjusted if one["rank"] == 2 else 0,
        }
        for one, change in zip(RATINGS, changes, strict=True)
    ]
    for one, change in zip(ratings, lineups, strict=False):
        one["change_from_players"] = change
    game = {
        "home": "Ashby Anvils",
        "away": "Dunmere Otters",
        "home_score": 100.0,
        "away_score": 90.0,
        "neutral": True,
    }
    played = (
        pd.DataFrame([game])
        .assign(home_franchise=game["home"], away_franchise=game["away"])
        .head(games)
    )
    return section(
        "teams/_week.qmd",
        dated=True,
        ratings=ratings,
        movers=movers(played, pd.DataFrame(ratings).set_index("franchise")),
        week={"games": games, "leader_before": leader},
        nickname=NICKNAME,
        adjustments=[],
    )


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        (
            (1, -2),
            "lifted the Ashby Anvils most, by 1.0 points, and cost the Dunmere Otters most, 2.0 points.",
        ),
        ((1, 0.01), "results lifted the Ashby Anvils most, by 1.0 points.\n"),
        ((0.01, -2), "games, results cost the Dunmere Otters most, 2.0 points."),
        ((0.04, -0.04), "moved no rating"),
    ],
)
def test_the_week_names_only_moves_that_show(changes, said):
    assert said in week(changes) + "\n"
    assert "| 0.0 |" not in week(changes)


@pytest.mark.parametrize(
    ("lineups", "said"),
    [
        (
            (2, -1),
            "playing lifted the Ashby Anvils by 2.0 points, and cost the Dunmere Otters 1.0 points.",
        ),
        ((2, -0.4), "playing lifted the Ashby Anvils by 2.0 points."),
        ((0.4, -1), "playing cost the Dunmere Otters 1.0 points."),
    ],
)
def test_lineups_are_told_apart_from_results(lineups, said):
    assert said in week((1, -1), lineups=lineups)
    assert "who is playing" not in week((1, -1), lineups=(0.4, -0.4)) + week((1, -1))


def test_an_adjustment_is_not_reported_as_results():
    said = week((0, 1), adjusted=-5)

    assert (
        "lifted the Dunmere Otters most, by 1.0" in said
        and "adjustments moved the Dunmere Otters by −5.0" in said
    )
    assert "cost" not in said and "adjustments moved" not in week((0, 1))


def test_a_quiet_week_a_new_leader_and_a_neutral_game():
    assert "No game was played" in week((0, 0), games=0)
    assert "took the top spot from the Dunmere Otters" in week((1, -1), leader="Dunmere Otters")
    assert "top spot" not in week((1, -1))
    assert "L 90–100 vs. Anvils" in week((1, -1))


def scores(gap, error=0.1, own_error=0.3, against="forecast"):
    metrics = ["mae", "margin_mae", "brier", "log_score"]
    rows = []
    for model, distance in (("league_mean", gap), (against, 0)):
        row = {"model": model, "games": 100, "shared_games": 100}
        for metric in metrics:
            row |= {metric: 9 + distance, f"{metric}_se": own_error, f"{metric}_shared_games": 100}
            row |= {f"{metric}_gap": distance, f"{metric}_gap_se": error}
        rows.append(row)
    return with_verdicts(pd.DataFrame(rows), 0.95, against)


def accuracy(table, first_season="2022-23", **more):
    return section(
        "teams/_accuracy.qmd",
        dated=True,
        scores=table,
        tested={"from": DAY, "first_season": first_season},
        calibration=[{}],
        favorites={"chance": 0.6, "won": 0.6},
        coverage=[],
        **more,
    )


@pytest.mark.parametrize(
    ("gap", "said"), [(0.21, "beats"), (0.19, "cannot be separated from"), (-0.21, "trails")]
)
def test_a_model_is_beaten_only_beyond_chance(gap, said):
    assert f"the forecast model {said} the league mean. The same is true" in accuracy(scores(gap))


def test_the_backtest_owns_up():
    mixed = scores(1).assign(brier_verdict="level")
    outside = known_facts(load_settings(None, ["teams.outside_forecasts=lines.csv"]))["settings"]

    assert "On win probabilities it cannot be separated" in accuracy(mixed)
    assert "before any of these games" in accuracy(mixed) and "not a clean test" in accuracy(
        mixed, "2010-11"
    )
    assert "tuned" not in accuracy(mixed, league={"name": "WNBA", "listed": False})
    assert "cover none" in accuracy(mixed, settings=outside) and "cover none" not in accuracy(mixed)
    assert "different numbers of games" in accuracy(mixed.assign(games=[10, 100]))
    assert "different numbers of games" not in accuracy(mixed)


def poisson(split=None, games=100, dated=True, fitted=True):
    side = {
        "team": "Ashby Anvils",
        "outscores": 0.6,
        "outscores_simulated": 0.6,
        "tie": 0.02,
        "points": 100,
    }
    return section(
        "teams/_poisson.qmd",
        dated=dated,
        textbook=[one | {"strength": 0.1} for one in RATINGS] if fitted else None,
        textbook_games=games,
        season={"played": games, "teams": 2},
        home_edge={"points": 2, "points_low": 1, "points_high": 3},
        split=split,
        published=None,
        duel=[side, side],
        duel_simulations=1000,
        poisson_program="",
        diagnostics=[],
        limits={},
    )


def test_pairing_is_praised_only_where_it_narrows_the_error():
    assert "look closer" in poisson(scores(1, error=0.1, against="poisson"))
    assert "look closer" not in poisson(scores(1, error=0.4, against="poisson"))
    assert "too few games to hold some out" in poisson()


def test_the_textbook_model_is_kept_in_its_place():
    assert "This is not our forecast" in poisson() and "not our forecast" not in poisson(
        dated=False
    )
    assert "mostly noise" in poisson(games=9) and "mostly noise" not in poisson(games=10)
    assert "do not yet link" in poisson(fitted=False) and "do not yet link" not in poisson()
    assert "the article" not in poisson().lower()


@pytest.mark.parametrize(
    ("home_pred", "chance", "said"),
    [
        (103, 0.6, "favor the Ashby Anvils by 3.0"),
        (97, 0.4, "favor the Dunmere Otters by 3.0"),
        (100, 0.5, "toss-up"),
    ],
)
def test_the_matchup_names_the_right_favorite(home_pred, chance, said):
    game = {
        "home": "Ashby Anvils",
        "away": "Dunmere Otters",
        "home_pred": home_pred,
        "away_pred": 100,
    }
    game |= {"home_win_prob": chance, "margin_low": -20, "margin_high": 25}

    text = section("teams/_matchup.qmd", matchup=game, nickname=NICKNAME, adjustments=[])

    assert said in text and "40%" not in text


def test_each_reason_for_no_odds_has_its_own_words():
    assert len({section("teams/_odds.qmd", odds=None, no_odds=code) for code in NO_ODDS}) == len(
        NO_ODDS
    )


def test_an_adjustment_reaches_the_matchup_and_stays_out_of_the_weeks_results(example, tmp_path):
    def built(*adjustments):
        overrides = ["teams.matchup=[Anvils, Otters]", "teams.simulations=200", *adjustments]
        folder = tmp_path / str(len(adjustments))
        text = words(
            edition(example.data, load_settings(None, overrides), folder, ["teams"])["teams"]
        )
        game = pd.read_csv(folder / "teams/tables/matchup_forecast.csv").iloc[0]
        return text, game.home_pred - game.away_pred

    _, usual = built()
    text, adjusted = built(
        "teams.adjustments=[{team: Anvils, start: 2044-01-11, end: 2044-02-01, points: -5, reason: r, on_top: true}]"
    )

    assert adjusted == pytest.approx(usual - 5, abs=0.05)
    assert (
        "adjustments moved the Ashby Anvils by −5.0" in text
        and "cost the Ashby Anvils most, 5" not in text
    )
