"""Moves and injury reports in the model."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pressrow
from pressrow.errors import PressrowError
from pressrow.league.dataset import DAY, canonical
from pressrow.league.kinds import OFFICIATING
from pressrow.settings import load_settings
from pressrow.teams.forecast.rosters import _outcomes
from pressrow.teams.pairs import day_numbers
from pressrow.teams.week.outlook import Outlook, model_of
from pressrow.teams.week.week import Week


@pytest.fixture(scope="module")
def outlook(example, settings):
    return Outlook(example.data, settings)


@pytest.fixture(scope="module")
def star(outlook):
    """Fit, and with a game today."""
    today = outlook.games[outlook.games.date == outlook.data.as_of]
    players = outlook.players.query("games_missed == 0 and status.isna() and joined.isna()")
    one = (
        players[players.franchise.isin([*today.home_franchise, *today.away_franchise])]
        .nlargest(1, "worth")
        .iloc[0]
    )
    box = outlook.data.box_scores
    other = outlook.state.teams.drop(one.franchise)
    more = {
        "player_id": box.player_id[box.player == one.player].iloc[0],
        "other": other.index[0],
        "other_name": other.iloc[0],
    }
    return pd.concat([one, pd.Series(more)])


def with_rows(outlook, kind, *rows):
    table = getattr(outlook.data, kind)
    more = canonical(
        kind, pd.DataFrame(rows).assign(season="2043-44").reindex(columns=table.columns)
    )
    large = outlook.data.large | {kind: pd.concat([table, more], ignore_index=True)}
    return Outlook(replace(outlook.data, large=large), outlook.settings)


def trade(star, day, **more):
    sides = {"from_franchise": star.franchise, "to_franchise": star.other, "kind": "trade"}
    return {"date": day, "player": star.player, "player_id": star.player_id} | sides | more


def listing(outlook, star, status, **more):
    eve = outlook.data.as_of - DAY
    when = {
        "date": eve,
        "reported": eve + pd.Timedelta(hours=23),
        "game_date": eve + DAY,
        "whole_list": False,
    }
    return (
        when
        | {
            "player": star.player,
            "player_id": star.player_id,
            "franchise": star.franchise,
            "status": status,
        }
        | more
    )


def row_of(outlook, star):
    rows = outlook.players[outlook.players.player == star.player]
    assert len(rows) <= 1
    return rows.iloc[0] if len(rows) else None


def written(outlook, *moves):
    return Outlook(
        outlook.data, load_settings(None, [f"teams.moves=[{', '.join(moves)}]"]), outlook.plain
    )


def test_every_example_player_is_on_his_true_team(example, settings):
    # The truth is that of the edition's own round, whose trade was made the evening before.
    table = Outlook(example.data, settings).players.set_index("player")
    truth = example.players.loc[table.index]

    assert (table.franchise == truth.franchise).all()
    assert truth.out[table.status == "Out"].mean() > 0.8


def test_a_move_counts_before_he_plays_and_a_later_box_score_undoes_it(outlook, star):
    before = outlook.ratings().rating
    traded = with_rows(outlook, "moves", trade(star, outlook.data.as_of - DAY))
    rescinded = with_rows(outlook, "moves", trade(star, star.last_game_date - DAY))
    waived = with_rows(
        outlook, "moves", trade(star, outlook.data.as_of - DAY, to_franchise=None, kind="waiver")
    )

    gained = traded.ratings().rating - before
    assert (
        row_of(traded, star).franchise == star.other
        and gained[star.other] > 0.5 > -0.5 > gained[star.franchise]
    )
    assert traded.moves().set_index("player").loc[star.player, ["former", "kind"]].tolist() == [
        star.franchise,
        "trade",
    ]
    assert row_of(rescinded, star).franchise == star.franchise
    assert row_of(waived, star) is None


@given(st.permutations([("A", "B"), ("B", "C"), (None, "A")]), st.booleans())
def test_the_moves_of_one_day_may_come_in_any_order(steps, then_waived):
    steps = [*steps, ("C", None)][: 3 + then_waived]
    moves = pd.DataFrame(steps, columns=["from_franchise", "to_franchise"])

    ends = _outcomes(moves.assign(player_id=1, date=pd.Timestamp("2030-01-01"), kind="trade"))

    assert ends.franchise.dropna().tolist() == ([] if then_waived else ["C"])


def test_a_ten_day_contract_ends_unless_it_is_renewed():
    days = pd.to_datetime(["2030-01-01", "2030-01-10", "2030-01-01"])
    moves = pd.DataFrame(
        {"player_id": [1, 1, 2], "date": days, "kind": ["ten_day", "signing", "ten_day"]}
    )

    ends = _outcomes(moves.assign(from_franchise=None, to_franchise="A"))

    assert ends[ends.franchise.isna()][["player_id", "date"]].to_numpy().tolist() == [
        [2, pd.Timestamp("2030-01-11")]
    ]


def test_the_writer_adds_or_overrules_a_move(outlook, star):
    move = f"{{player: {star.player}, to: {star.other_name}, date: 2044-01-11}}"
    traded = with_rows(outlook, "moves", trade(star, outlook.data.as_of - DAY))

    added = written(outlook, move)
    assert (
        row_of(added, star).franchise == star.other and added.moves().kind.eq("entered").sum() == 1
    )
    assert added.ratings().change_from_adjustments[star.other] > 0.5
    assert (
        row_of(
            written(traded, f"{{player: {star.player}, to: {star.team}, date: 2044-01-10}}"), star
        ).franchise
        == star.franchise
    )
    assert (
        row_of(written(outlook, move.replace("01-11", "01-01")), star).franchise == star.franchise
    )  # he has played since
    assert written(outlook, move.replace("01-11", "01-12")).ratings().equals(outlook.ratings())
    with pytest.raises(PressrowError, match=r"teams\.moves names .*\nDid you mean"):
        written(outlook, move.replace(star.player, star.player[:-1])).ratings()


def test_a_move_known_ahead_counts_from_its_day(outlook, star):
    ahead = written(
        outlook,
        f"{{player: {star.player}, to: {star.other_name}, date: 2044-01-20, known: 2044-01-10}}",
    )
    team = outlook.state.teams.index.get_loc(star.other)

    def gain(days):
        plain, moved = (
            one.state.expected(one.state.occasions(one.state.today + days)).points
            for one in (outlook, ahead)
        )
        return (moved - plain)[team]

    assert gain(8) == 0 and gain(9) > 0.5


def test_each_status_has_its_chance_which_fades_by_the_kind_of_injury(outlook, star):
    def chances(status, **more):
        state = with_rows(outlook, "injuries", listing(outlook, star, status, **more)).state
        lineups = state.model.history.lineups(state.occasions(state.today + np.array([0, 5, 40])))
        return (
            pd.Series(lineups.chance, lineups.occasion)[
                lineups.careers.names(lineups.row) == star.player
            ]
            .sort_index()
            .to_numpy()
        )

    out, doubtful, questionable, probable = map(
        chances, ["Out", "Doubtful", "Questionable", "Probable"]
    )

    assert out[0] < 0.02 < doubtful[0] < questionable[0] < probable[0]
    assert out[0] < out[1] < out[2] and chances("Out", cause="season")[2] < out[2] / 3


def test_a_later_whole_list_clears_him_and_a_typed_row_does_not(outlook, star):
    out = listing(outlook, star, "Out")
    later = out | {
        "reported": out["reported"] + pd.Timedelta(minutes=30),
        "player": None,
        "player_id": -1,
        "status": None,
    }

    assert row_of(with_rows(outlook, "injuries", out, later), star).status == "Out"
    cleared = row_of(with_rows(outlook, "injuries", out, later | {"whole_list": True}), star)
    assert pd.isna(cleared.status) and cleared.chance > 0.9


def test_the_chances_of_the_example_league_are_learned(outlook):
    chances = outlook.plain.history.chances
    learned = dict(
        zip(chances.names, chances.weights(day_numbers([outlook.data.as_of]))[0], strict=True)
    )
    prior = dict(outlook.settings.teams.forecast.players.availability)

    # There, the unlisted and the probable always play.
    assert all(
        learned[f"tonight_{name}"] > prior[f"tonight_{name}"] + 0.5
        for name in ("unlisted", "probable")
    )


def test_later_reports_and_moves_change_nothing(outlook, star):
    monday = outlook.data.as_of - 35 * DAY
    that_day = {"date": monday, "reported": monday, "game_date": monday}
    fuller = with_rows(
        with_rows(outlook, "moves", trade(star, monday)),
        "injuries",
        listing(outlook, star, "Out", **that_day),
    )

    alone, through_later = (
        Outlook(outlook.data.before(monday), outlook.settings),
        fuller.before(monday),
    )

    assert alone.ratings().equals(through_later.ratings()) and alone.players.equals(
        through_later.players
    )
    assert alone.simulate().table.equals(through_later.simulate().table)
    assert alone.coming_week().equals(through_later.coming_week())


def test_reported_lineups_know_the_games_own_report_and_no_later_one(outlook, star):
    games = outlook.plain.games
    row = games.index[
        (games.date == star.last_game_date)
        & games[["home_franchise", "away_franchise"]].eq(star.franchise).any(axis=1)
    ]
    day = star.last_game_date

    def chance(lineups, **when):
        model = with_rows(
            outlook, "injuries", listing(outlook, star, "Out", reported=day + 0.7 * DAY, **when)
        ).plain
        return model.predict(row.to_numpy(), model.day[row], lineups).home_win_prob.iloc[0]

    tonight, tomorrow = {"date": day, "game_date": day}, {"date": day, "game_date": day + DAY}
    assert chance("expected", **tonight) == chance("expected", **tomorrow)
    assert abs(chance("reported", **tonight) - chance("reported", **tomorrow)) > 0.03


@pytest.fixture(scope="module")
def real(shared, settings):
    data = pressrow.load(
        [shared / "data" / name for name in ("nba", "players", "rosters")], without=OFFICIATING
    )
    model = model_of(data, settings)
    return data, lambda day: Outlook(data.before(pd.Timestamp(day)), settings, model)


def test_the_real_weeks_read_as_a_fan_would_expect(real):
    _, on = real
    february, opening, january = (
        on(day).players.set_index("player") for day in ("2025-02-10", "2024-10-28", "2025-01-13")
    )

    assert february.franchise[["Luka Dončić", "Anthony Davis"]].tolist() == ["LAL", "DAL"]
    assert on("2025-02-10").ratings().index.get_loc("LAL") < 15
    assert on("2025-05-12").players.set_index("player").franchise["Brandon Ingram"] == "TOR"
    assert on("2025-02-17").players.set_index("player").franchise["Mark Williams"] == "CHA"
    assert opening.status["Joel Embiid"] == "Out" and opening.cost["Joel Embiid"] > 1.5
    assert on("2024-10-21").players.set_index("player").franchise["Karl-Anthony Towns"] == "NYK"
    assert (
        january.chance["Stephen Curry"] > 0.6
        and Week(on("2025-01-13")).teams.playoffs_change["GSW"] > -0.18
    )
    assert on("2025-04-14").ratings().index.get_loc("CLE") < 6


def test_real_reports_meet_the_limits(real):
    table = pressrow.backtest(real[0], "2023-10-01", "2025-04-30", refit="day", lineups="reported")
    table = table.query("model == 'forecast' and stage == 'regular'")

    misses = (
        table[["home_score", "away_score"]].to_numpy()
        - table[["home_pred", "away_pred"]].to_numpy()
    )
    assert len(table) == 2460 and np.abs(misses).mean() <= 8.989
    assert ((table.home_win_prob - (table.home_score > table.away_score)) ** 2).mean() <= 0.2019
