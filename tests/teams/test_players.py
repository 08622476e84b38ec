from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import pressrow
from pressrow.errors import PressrowError
from pressrow.ingest.pipeline import read_files
from pressrow.league.games import played
from pressrow.league.kinds import BOX_COUNTS
from pressrow.settings import load_settings
from pressrow.teams.evaluation import backtest, tuning
from pressrow.teams.forecast.futures import Futures
from pressrow.teams.forecast.rosters import occasions_of
from pressrow.teams.week.outlook import Outlook, model_of

DAY = pd.Timedelta(days=1)
MONDAY = pd.Timestamp("2043-12-07")


@pytest.fixture(scope="module")
def outlook(example, settings):
    return Outlook(example.data, settings)


@pytest.fixture(scope="module")
def star(outlook):
    return outlook.players.query("games_missed == 0").nlargest(1, "worth").iloc[0]


@pytest.fixture(scope="module")
def absentee(outlook):
    return (
        outlook.players.query("games_missed >= 2 and status == 'Out'").nlargest(1, "cost").iloc[0]
    )


def with_box(data, box):
    return replace(data, large=data.large | {"box_scores": box})


def written(outlook, *overrides):
    return Outlook(outlook.data, load_settings(None, overrides), outlook.plain)


def absence(name, start="2044-01-11", end="2044-01-14"):
    return f"teams.absences=[{{player: {name}, start: {start}, end: {end}, reason: rest}}]"


def margins(outlook, franchise):
    week = outlook.coming_week().query("model == 'forecast'").set_index("date")
    margin = week.home_pred - week.away_pred
    return pd.concat(
        [margin[week.home_franchise == franchise], -margin[week.away_franchise == franchise]]
    ).sort_index()


def test_ratings_find_the_true_players_and_their_teams(example, outlook):
    table = outlook.players.set_index("player")
    truth = example.players.loc[table.index]

    assert table.rating.corr(truth.skill) > 0.8
    assert truth.skill.between(table.rating_low, table.rating_high).mean() > 0.93
    assert (table.franchise != truth.franchise).sum() <= 4  # traded, and yet to play
    assert truth.out[table.games_missed >= 2].mean() > 0.7
    assert table.groupby("team").minutes.sum().between(225, 240.01).all()


def test_players_beat_scores_alone_and_known_lineups_beat_expected_ones(outlook):
    model = outlook.plain
    which = np.flatnonzero((model.year > model.year.min()) & model.games.home_score.notna())
    games = model.games.loc[which]

    def error(lineups):
        table = model.predict(which, model.day[which], lineups)
        return (
            (games.home_score - games.away_score - table.home_pred + table.away_pred) ** 2
        ).mean()

    assert error("known") < error("expected") < error("none")


@given(st.integers(0, 3500), st.integers(0, 60), st.booleans())
def test_a_lineup_never_has_more_than_five_on_the_floor(outlook, game, ahead, told):
    model = outlook.plain
    which = np.array([game])
    lineups = model.history.lineups(occasions_of(model.schedule, which, model.day[which] - ahead))
    lineups = lineups.told() if told else lineups

    assert ((lineups.shares >= 0) & (lineups.shares <= lineups.chance)).all()
    assert (np.bincount(lineups.occasion, lineups.shares) <= 5 + 1e-9).all()
    assert len(set(zip(lineups.occasion, lineups.careers.player[lineups.row], strict=True))) == len(
        lineups.row
    )


@pytest.mark.parametrize(("refit", "days"), [("day", 0), ("week", 6)])
def test_removing_later_box_scores_changes_no_expected_forecast(
    example, settings, outlook, refit, days
):
    box = example.data.box_scores
    cut = model_of(with_box(example.data, box[box.date < MONDAY]), settings)

    one, other = (
        backtest.walk_forward(m, MONDAY, MONDAY + days * DAY, refit=refit)
        for m in (outlook.plain, cut)
    )

    assert "scores_only" in set(one.model)
    pd.testing.assert_frame_equal(one, other, check_exact=True)


def test_a_known_forecast_sees_who_of_the_regulars_played_and_nothing_else(
    example, settings, outlook
):
    rng = np.random.default_rng(0)
    box = example.data.box_scores
    that_day = box.date == MONDAY
    usual = box.player_id.map(
        box[box.date.between(MONDAY - 45 * DAY, MONDAY - DAY)].groupby("player_id").minutes.mean()
    )
    spoilt = box.copy()
    for name in [*BOX_COUNTS, "minutes", "plus_minus"]:
        spoilt.loc[that_day, name] = rng.permutation(box.loc[that_day, name].to_numpy())
    debuts = (
        spoilt[that_day]
        .drop_duplicates("franchise")
        .assign(player_id=lambda rows: rows.player_id + 1000)
    )
    spoilt = pd.concat([spoilt[~(that_day & (usual < 9))], debuts])
    without_a_regular = box.drop(usual[that_day].idxmax())

    def forecast(box):
        model = model_of(with_box(example.data, box), settings)
        return backtest.walk_forward(model, MONDAY, MONDAY, refit="day", lineups="known").query(
            "model == 'forecast'"
        )

    real = forecast(box)
    assert (that_day & (usual < 9)).any()
    pd.testing.assert_frame_equal(real, forecast(spoilt), atol=1e-5)
    assert (
        (real.home_win_prob - forecast(without_a_regular).home_win_prob).abs() > 1e-5
    ).sum() == 1


def test_a_trade_moves_a_player_with_his_first_game(example, settings, outlook, star):
    box = example.data.box_scores
    last = box[box.player == star.player].iloc[-1]
    other = box[(box.date == last.date) & (box.game_id != last.game_id)].iloc[0]
    box = box.copy()
    box.loc[last.name, ["franchise", "game_id"]] = other.franchise, other.game_id

    traded = Outlook(with_box(example.data, box), settings)

    gain = traded.ratings().change_from_players - outlook.ratings().change_from_players
    move = traded.player_changes().set_index("player").loc[star.player]
    assert (move.change, move.franchise, move.former) == (
        "arrived",
        other.franchise,
        star.franchise,
    )
    assert gain[other.franchise] > 1 and gain[star.franchise] < -1


def test_full_strength_is_the_sum_of_who_is_missing(outlook, absentee):
    ratings = outlook.ratings()

    cost = outlook.players.groupby("franchise").cost.sum()

    np.testing.assert_allclose(
        (ratings.full_strength - ratings.rating)[cost.index], cost, atol=1e-9
    )
    np.testing.assert_allclose(
        ratings.filter(like="change_from").sum(axis="columns"), ratings.change, atol=1e-9
    )
    assert (
        absentee.cost > 1
        and absentee.games_missed
        and absentee.minutes < absentee.usual_minutes / 2
    )


def test_an_absence_costs_his_worth_on_its_days_and_never_reaches_back(outlook, star):
    usual = margins(outlook, star.franchise)
    out = written(outlook, absence(star.player.upper()))

    lost = usual - margins(out, star.franchise)

    assert (
        lost[:"2044-01-14"].between(0.75 * star.worth, 1.15 * star.worth).all()
        and (lost["2044-01-15":] == 0).all()
    )
    assert out.ratings().change_from_adjustments[star.franchise] == pytest.approx(
        -star.worth, rel=0.25
    )
    assert margins(
        written(outlook, absence(star.player, start="2044-01-12")), star.franchise
    ).equals(usual)


def test_an_absence_that_the_model_sees_is_not_counted_twice(outlook, absentee):
    usual = margins(outlook, absentee.franchise)

    lost = usual - margins(written(outlook, absence(absentee.player)), absentee.franchise)

    assert lost[:"2044-01-14"].between(0, 0.6 * absentee.worth).all()
    # the writer has said when he is back
    assert (lost["2044-01-15":] < -0.25 * absentee.worth).all()


@pytest.mark.parametrize("points", [-0.5, -8])
def test_an_adjustment_counts_from_full_strength(outlook, absentee, points):
    cut = f"teams.adjustments=[{{team: {absentee.franchise}, start: 2044-01-11, end: 2044-02-01, reason: x"
    cut += f", points: {points}"
    usual = outlook.ratings().loc[absentee.franchise]
    adjusted = written(outlook, cut + "}]")

    ratings = adjusted.ratings()
    on_top = written(outlook, cut + ", on_top: true}]").ratings().loc[absentee.franchise]

    game = adjusted.matchup(absentee.franchise, other := ratings.index.drop(absentee.franchise)[0])
    assert ratings.rating[absentee.franchise] == pytest.approx(
        min(usual.rating, usual.full_strength + points)
    )
    assert ratings.full_strength[absentee.franchise] == pytest.approx(usual.full_strength)
    assert adjusted.overlaps().seen.tolist() == pytest.approx(
        [min(-points, usual.full_strength - usual.rating)]
    )
    assert game.home_pred - game.away_pred == pytest.approx(
        ratings.rating[absentee.franchise] - ratings.rating[other]
    )
    assert on_top.rating == pytest.approx(usual.rating + points)


def test_a_misspelt_player_gets_a_suggestion(outlook, star):
    with pytest.raises(
        PressrowError, match=f'teams.absences names .*\nDid you mean "{star.player}"'
    ):
        written(outlook, absence(star.player[:-2] + "z")).ratings()


def test_namesakes_need_a_team(example, settings, star, absentee):
    box = example.data.box_scores
    twins = Outlook(
        with_box(example.data, box.assign(player=box.player.replace(absentee.player, star.player))),
        settings,
    )

    with pytest.raises(PressrowError, match="fits 2 players"):
        written(twins, absence(star.player)).ratings()
    ratings = written(twins, absence(f"{star.player}, team: {star.franchise}")).ratings()
    assert ratings.adjustment.idxmin() == star.franchise


def test_simulated_games_agree_with_the_forecast_and_the_absent_come_back(outlook, absentee):
    futures = Futures(outlook.state, 20_000, np.random.default_rng(0))
    model = outlook.model
    team = outlook.state.teams.index.get_loc(absentee.franchise)
    week = np.flatnonzero((model.day >= futures.today) & (model.day < futures.today + 3))
    forecast = model.predict(week, np.full(len(week), futures.today))

    state = outlook.state
    points = state.expected(
        occasions_of(model.schedule, week, np.full(len(week), state.today))
    ).points
    ((_, luck),) = futures.fixtures(week)
    simulated = (luck + (points[::2] - points[1::2])[:, None] > 0).mean(axis=1)
    soon, later = (
        model.history.lineups(state.occasions(state.today + days)).below_full_strength(
            state.weights
        )
        for days in (0, 60)
    )
    futures.on(futures.today + 14)

    np.testing.assert_allclose(simulated, forecast.home_win_prob, atol=0.02)
    assert later[team] < 0.6 * soon[team]
    assert (
        np.ptp(futures.returns[team]) > 0.6 * absentee.worth
        and abs(futures.returns[team].mean()) < 0.05
    )


def test_before_opening_night_the_summers_moves_are_a_doubt(outlook):
    blind = Outlook(
        replace(outlook.data, large={"box_scores": outlook.data.box_scores}), outlook.settings
    )
    eve, later = (blind.before(pd.Timestamp(day)) for day in ("2043-10-23", "2043-10-27"))
    told = outlook.before(eve.data.as_of)

    widths = [
        (one.rating_high - one.rating_low).mean()
        for one in (eve.ratings(), later.ratings(), told.ratings())
    ]

    assert (
        widths[0] > 1.15 * widths[1] and widths[0] > 1.1 * widths[2] and not eve.players.cost.any()
    )
    assert Futures(eve.state, 4000, np.random.default_rng(0)).lasting.std(axis=1).min() > 1.8


def test_late_box_scores_still_count_and_very_late_ones_give_scores_alone(
    example, settings, outlook, star
):
    box = example.data.box_scores
    late, stale, none = (
        Outlook(with_box(example.data, box[box.date < example.data.as_of - days * DAY]), settings)
        for days in (7, 30, 5000)
    )

    assert late.players is not None and late.ratings().rating.corr(outlook.ratings().rating) > 0.9
    assert stale.players is None and "scores_only" not in set(none.coming_week().model)
    pd.testing.assert_frame_equal(stale.ratings(), none.ratings())
    pd.testing.assert_frame_equal(written(none, absence(star.player)).ratings(), none.ratings())
    with pytest.raises(PressrowError, match="too few recent games have box scores"):
        pressrow.rate_players(none.data)


def test_last_weeks_outlook_is_the_same_with_a_shared_history(
    example, settings, outlook, tmp_path, monkeypatch
):
    earlier = example.data.as_of - 7 * DAY

    shared, fresh = outlook.before(earlier), Outlook(example.data.before(earlier), settings)

    assert shared.plain.history is outlook.plain.history
    pd.testing.assert_frame_equal(shared.coming_week(), fresh.coming_week())
    pd.testing.assert_frame_equal(shared.players, fresh.players)
    odds = shared.odds().table
    monkeypatch.setenv("PRESSROW_CACHE", str(tmp_path))
    pd.testing.assert_frame_equal(odds, fresh.odds().table)


def test_tuning_learns_who_returns_and_sees_no_later_box_score(example, settings, monkeypatch):
    monkeypatch.setattr(tuning, "_fit", lambda history, *_: history)
    data = example.data
    spoilt = data.box_scores[data.box_scores.season <= "2041-42"]

    found, again = (
        tuning.tune(data.games, data.league, settings.teams.forecast, "2041-42", box)
        for box in (data.box_scores, spoilt)
    )

    odds = found.players.availability
    assert found == again and found.players.margin.weights["assists"] > 0
    assert odds.base > 3 and odds.base + odds.out + odds.out_soon + odds.missed * np.log(4) < -1


@pytest.fixture(scope="module")
def real(shared, settings):
    return read_files([shared / "data/nba/games", shared / "data/players"], settings)


@pytest.mark.parametrize(
    ("lineups", "mae", "brier"), [("expected", 8.93, 0.2120), ("known", 8.885, 0.2092)]
)
def test_seven_real_seasons_meet_the_limits(shared, real, lineups, mae, brier):
    priced = (
        pd.read_csv(shared / "expected/outside_forecasts.csv", dtype={"game_id": str})
        .dropna()
        .game_id
    )

    table = pressrow.backtest(real, "2015-10-01", "2022-06-30", refit="day", lineups=lineups)

    table = table[table.game_id.isin(set(priced))]
    scores = backtest.compare(table.assign(case=table.game_id), against="forecast").set_index(
        "model"
    )
    held = backtest.coverage(table, (0.9,)).iloc[0]
    assert (
        scores.games["forecast"] == 8824
        and scores.mae["forecast"] <= mae
        and scores.brier["forecast"] <= brier
    )
    assert scores.mae["scores_only"] == pytest.approx(8.995, abs=5e-4)
    assert 0.88 <= held.margin <= 0.92 and 0.88 <= held.total <= 0.92


def test_the_real_february_trade_and_real_defenses(real, settings):
    outlook = Outlook(real.before(pd.Timestamp("2025-02-17")), settings)

    players = outlook.players.set_index("player")
    dallas = outlook.ratings().loc["DAL"]
    ranks = (
        outlook.before(pd.Timestamp("2025-01-13"))
        .ratings()
        .filter(like="per_100")
        .rank(ascending=False)
    )

    assert players.franchise["Luka Dončić"] == "LAL" and players.minutes["Luka Dončić"] > 20
    assert players.query("franchise == 'DAL'").cost.idxmax() == "Anthony Davis"
    back = (
        Outlook(real.before(pd.Timestamp("2025-04-28")), settings)
        .player_changes()
        .set_index("player")
    )
    assert back.games["Damian Lillard"] == 15  # the regular season's last 14, and Game 1
    assert dallas.full_strength > dallas.rating + 2
    assert ranks.defense_per_100["MEM"] <= 6 and ranks.offense_per_100["BOS"] <= 3
    assert len(played(real.games)) - real.box_scores.game_id.nunique() == 179


def test_params_copied_by_the_first_release_still_give_the_tuned_players(settings, here):
    copied = settings.teams.forecast.model_dump(exclude={"players", "tuned_on"})
    (here / "params").mkdir()
    (here / "params/forecast.yml").write_text(yaml.safe_dump({"teams": {"forecast": copied}}))

    assert load_settings(folder=here).teams.forecast == settings.teams.forecast
