"""Whistles, from files."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pressrow import PressrowError, load
from pressrow.ingest.kinds.whistles import _signatures
from pressrow.league.rules import fold

GAMES = """game_id,date,home,away,home_score,away_score,overtimes,neutral
0022400001,2024-11-01,Boston Celtics,Miami Heat,101,99,0,no
0022400002,2024-11-01,Utah Jazz,Denver Nuggets,110,108,1,no
0022400003,2024-11-03,Miami Heat,Utah Jazz,90,110,0,yes
0022400004,2024-11-05,Denver Nuggets,Boston Celtics,90,110,0,no
"""
CREWS = """game_id,date,referee_1,referee_2,referee_3
0022400001,2024-11-01,Jo Ames,Bo Van Boyd,Cy Cruz-Day
0022400002,2024-11-01,Jay Ames,Ed Eze,Flo O'Fay
0022400003,2024-11-03,Jo Ames,Bo Van Boyd,Cy Cruz-Day
0022400004,2024-11-05,Jo Ames,Bo Van Boyd,Cy Cruz-Day
"""
REVIEWS = """game_id,date,minutes,bad_calls,referee_1,referee_2,referee_3
0022400001,2024-11-01,2,0,Jo Ames,Bo Van Boyd,Cy Cruz-Day
"""
USUAL = ["J.Ames", "B.VanBoyd", "C.Cruz"]


def foul(
    game,
    official,
    sub_type="Personal",
    location="h",
    period=4,
    clock="PT05M00.00S",
    action_type="Foul",
):
    description = "Zed P.FOUL (P5.PN)" + (f" ({official})" if official else "")
    event = {
        "gameId": 22400000 + game,
        "period": period,
        "clock": clock,
        "playerName": "Zed",
        "location": location,
    }
    return event | {"description": description, "actionType": action_type, "subType": sub_type}


def crew(game, officials=USUAL, **given):
    return [foul(game, official, **given) for official in officials]


def write(folder, events, name="plays.csv"):
    """Each game also gets a foul by nobody in each of its first two quarters."""
    games = dict.fromkeys(event["gameId"] - 22400000 for event in events)
    events = [*events, *(foul(game, None, period=period) for game in games for period in (1, 2))]
    pd.DataFrame(events).rename_axis("actionNumber").to_csv(folder / name)


@pytest.fixture
def read(tmp_path):
    def read(events, crews=CREWS, **options):
        for name, text in {"games": GAMES, "crews": crews, "reports": crews and REVIEWS}.items():
            if text:
                (tmp_path / f"{name}.csv").write_text(text)
        write(tmp_path, events)
        return load(tmp_path, **options)

    return read


def notes(data):
    return data.ledger[data.ledger.kind == "whistles"].groupby("note")["count"].sum().to_dict()


def test_fouls_are_counted_by_kind_and_side(read):
    kinds = [
        "Shooting",
        "Offensive Charge",
        "Loose Ball",
        "Technical",
        "Defense 3 Second",
        "Personal Take",
    ]
    events = [foul(1, "J.Ames", kind, "v") for kind in kinds]
    events += [
        foul(1, "J.Ames", "Double Personal", ""),
        foul(1, "J.Ames", "Kicked Ball", action_type="Violation"),
    ]

    ames = read([*crew(1), *events, foul(1, None)]).whistles.set_index("referee").loc["Jo Ames"]

    assert ames[
        ["fouls", "shooting", "personal", "offensive", "loose_ball", "technical"]
    ].tolist() == [
        8,
        1,
        1,
        1,
        1,
        1,
    ]
    assert ames[["on_home", "on_away", "minutes", "full_crew"]].tolist() == [1, 5, 48, True]


def test_a_signature_is_read_against_its_games_crew(read):
    seats = read([*crew(1), *crew(2, ["J.Ames", "E.Eze", "F.OFay"]), *crew(3)]).whistles.groupby(
        "game_id"
    )

    assert seats.referee.agg(list).tolist()[:2] == [
        ["Bo Van Boyd", "Cy Cruz-Day", "Jo Ames"],
        ["Ed Eze", "Flo O'Fay", "Jay Ames"],
    ]
    assert seats.minutes.first().tolist() == [48, 53, 48]
    assert seats.on_home.sum().tolist() == [3, 3, 0]  # the last is on a neutral floor


def test_a_replacement_keeps_their_own_fouls_and_the_game_stays_out_of_the_models(read):
    data = read([*crew(1, [*USUAL, "E.Eze"]), *crew(3, ["J.Ames", "B.VanBoyd", "C.Newcomer"])])

    assert data.whistles.groupby("game_id").full_crew.all().tolist() == [False, True]
    assert {"Ed Eze", "C. Newcomer"} < set(data.whistles.referee)
    assert notes(data) == {"read": 2, "not_three_whistlers": 1}


def test_a_changed_surname_is_followed(read):
    events = [event for game in (1, 3, 4) for event in crew(game, ["J.Ames", "B.Before", "C.Cruz"])]

    assert set(read(events).whistles.referee) == {"Jo Ames", "Bo Van Boyd", "Cy Cruz-Day"}


def test_with_no_crews_two_people_of_one_signature_are_never_merged(read):
    data = read(
        [*crew(1), *crew(2, ["J.Ames", "E.Eze", "F.OFay"]), *crew(3, ["J.Ames", "B.Van Boyd"])],
        crews="",
    )

    assert set(data.whistles.referee) == {"B. Van Boyd", "C. Cruz", "E. Eze", "F. OFay"}


def test_repeated_unfinished_unsigned_and_unknown_games_are_left_out(read, tmp_path):
    write(tmp_path, crew(1, USUAL[:2]), "older.csv")

    # the last is of 2023-24
    data = read([*crew(1), *crew(3, period=2), foul(4, None), *crew(-99999)])

    assert data.whistles.fouls.tolist() == [1, 1, 1]
    assert notes(data) == {"read": 1, "duplicate": 1, "unfinished": 1, "unsigned": 1, "no_game": 1}


def test_only_reviewed_minutes_are_kept_foul_by_foul(read):
    late = {"clock": "PT01M02.50S"}

    data = read(
        [*crew(1), foul(1, "C.Cruz", **late), foul(1, "C.Cruz", period=3, **late), *crew(3, **late)]
    )

    assert data.late_whistles[["seconds", "player", "referee"]].to_numpy().tolist() == [
        [62.5, "Zed", "Cy Cruz-Day"]
    ]


def test_nothing_from_the_editions_day_gets_in(read):
    events = [*crew(1), *crew(3)]

    assert set(read(events, as_of="2024-11-03").whistles.game_id) == {"0022400001"}
    assert read(events, as_of="2024-11-01").whistles.empty


@pytest.mark.parametrize(
    "events", [[foul(1, None, action_type="Rebound")], [foul(1, None)], crew(9)]
)
def test_play_by_play_with_nothing_to_use_harms_nothing(read, events):
    data = read(events)

    assert data.whistles.empty and len(data.reports) == 1 and "whistles" not in data.kinds


def test_a_bad_clock_is_told_by_its_line(read):
    with pytest.raises(PressrowError, match=r'plays.csv, line 5: clock is "soon"'):
        read([*crew(1), foul(1, "J.Ames", clock="soon")])


@given(st.lists(st.text("abcdefghéñ", min_size=1, max_size=8), min_size=2, max_size=4))
def test_any_name_can_be_signed_with_its_initial_and_surname(words):
    assert fold(f"{words[0][0]}.{' '.join(words[1:])}") in _signatures(" ".join(words).title())


def test_the_real_play_by_play(whistled):
    season = whistled.whistles.query("season == '2024-25'").groupby("referee").fouls.sum()

    assert season[["Scott Foster", "Tony Brothers"]].tolist() == [804, 1059]
    assert {"John Goble", "Jacyn Goble", "Justin Van Duyne"} < set(season.index)
    assert whistled.whistles.game_id.nunique() == 12_807
    assert whistled.whistles.fouls.sum() > 0.997 * 523_107
