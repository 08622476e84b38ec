"""Injury reports and moves: the league's layouts, typed files, and whom they are about."""

import json
from datetime import date

import pandas as pd
import pytest
from support.server import params_for, serving

from pressrow.cli.checking import export
from pressrow.errors import PressrowError
from pressrow.ingest.download.update import update
from pressrow.ingest.kinds.roster_people import _People
from pressrow.ingest.pipeline import read_files
from pressrow.settings import load_settings

GAMES = "date,home,away,home_score,away_score\n2024-11-05,Boston Celtics,Utah Jazz,100,90\n"
INJURIES = "reported,game_date,team,player,status,reason\n2024-11-14T17:30,2024-11-15,Celtics,Ann Ash,Out,Torn ACL\n"
MOVES = "date,player,from_team,to_team,kind\n2024-11-14,Ann Ash,Celtics,Jazz,trade\n2024-11-15,Bo Bay,Jazz,,waiver\n"
BOSTON, UTAH = 1610612738.0, 1610612762.0


def read(here, settings, as_of=None, **texts):
    for name, text in ({"games.csv": GAMES} | texts).items():
        (here / name.replace("_", ".")).write_bytes(
            text.encode() if isinstance(text, str) else text
        )
    return read_files([here], settings, as_of, cut=as_of is not None)


def report(*rows):
    """The league's layout, for Utah at Boston at 7:30 on November 15."""
    table = pd.DataFrame(
        rows, columns=["report_datetime", "team", "report_player_name", "current_status", "reason"]
    )
    game = {"game_date": "2024-11-15", "game_time": "07:30 (ET)", "report_matchup": "UTA@BOS"}
    table = table.assign(**game, away_team_abbr="UTA", home_team_abbr="BOS")
    return table.astype({"report_datetime": "datetime64[us]"}).to_parquet()


def movement(*rows):
    names = [
        "Transaction_Type",
        "TRANSACTION_DESCRIPTION",
        "TEAM_ID",
        "PLAYER_ID",
        "Additional_Sort",
    ]
    same = {"TRANSACTION_DATE": "2024-11-14T00:00:00", "PLAYER_SLUG": "by-slug"}
    return json.dumps(
        {
            "NBA_Player_Movement": {
                "rows": [dict(zip(names, row, strict=True)) | same for row in rows]
            }
        }
    )


def notes(data, kind):
    return data.ledger[data.ledger.kind == kind].groupby("note")["count"].sum().to_dict()


def test_the_leagues_report_keeps_each_new_list_until_tip_off(here, settings):
    ash = "Boston Celtics", "Ash, Ann"
    versions = report(
        ("2024-11-14 17:30", *ash, "Questionable", "Injury/Illness - Knee; Soreness"),
        ("2024-11-14 17:30", "Utah Jazz", None, None, "NOT YET SUBMITTED"),
        ("2024-11-15 08:30", *ash, "Questionable", "Injury/Illness - Knee; Soreness"),
        ("2024-11-15 18:30", *ash, "Out", "G League - Two-Way"),
        ("2024-11-15 19:30", *ash, "Available", "-"),
        ("2024-11-15 08:30", "Non-NBA Team", "Bay, Bo", "Out", "-"),
    )

    data = read(here, settings, report_parquet=versions)

    rows = data.injuries.assign(hour=data.injuries.reported.dt.hour).fillna("")
    assert rows[["hour", "franchise", "player", "status", "cause"]].to_numpy().tolist() == [
        [17, "BOS", "Ann Ash", "Questionable", "light"],
        [8, "UTA", "", "", ""],  # it has now submitted a list, of nobody
        [18, "BOS", "Ann Ash", "Out", "minors"],
    ]
    assert notes(data, "injuries") == {
        "read": 2,
        "unchanged": 1,
        "not_submitted": 1,
        "after_tip_off": 1,
        "unknown_team": 1,
    }
    assert len(read(here, settings, date(2024, 11, 15)).injuries) == 1


def test_the_leagues_moves(here, settings):
    feed = movement(
        ("Trade", "Utah Jazz received guard Ann Ash from Boston Celtics.", UTAH, 1.0, BOSTON),
        ("Trade", "Boston Celtics received draft consideration from Utah Jazz.", BOSTON, 0.0, UTAH),
        ("Waive", "Utah Jazz waived forward Bo Bay Jr..", UTAH, 2.0, 0.0),
        ("Signing", "Utah Jazz signed center Cy Cole to a 10-Day Contract.", UTAH, 3.0, 0.0),
        ("Signing", "In other words", BOSTON, 4.0, 0.0),
        ("Loan", "Utah Jazz borrowed guard Di Dale.", UTAH, 5.0, 0.0),
    )

    data = read(here, settings, feed_json=feed)

    assert data.moves[["player", "from_franchise", "to_franchise", "kind"]].fillna(
        ""
    ).to_numpy().tolist() == [
        ["Ann Ash", "BOS", "UTA", "trade"],
        ["Bo Bay Jr.", "UTA", "", "waiver"],
        ["By Slug", "", "BOS", "signing"],
        ["Cy Cole", "", "UTA", "ten_day"],
    ]
    assert notes(data, "moves") == {"read": 4, "no_player": 1, "unknown_move": 1}
    assert read(here, settings, date(2024, 11, 14)).moves.empty


@pytest.mark.parametrize(
    ("injuries", "moves"),
    [
        (
            INJURIES.replace(",", ";").replace("Out", "OUT"),
            MOVES.replace(",", "\t").replace("waiver", "Waived"),
        ),
        (
            'My list\n\nDate,Team,Name,Status,Injury\n11/14/2024 5:30 PM,BOS,"Ash, Ann",out,Torn ACL\n\n',
            "Date,Player,From,To\nNov 14 2024,Ann Ash,BOS,Utah\n15.11.2024,Bo Bay,UTA,free agent\n",
        ),
        (INJURIES.replace("T17:30", "T22:30Z"), MOVES + MOVES),
    ],
)
def test_files_as_people_type_them(here, settings, injuries, moves):
    clean = read(here, settings, injuries_csv=INJURIES, moves_csv=MOVES)

    typed = read(here, settings, injuries_csv=injuries, moves_csv=moves)

    assert typed.injuries.equals(clean.injuries) and typed.moves.equals(clean.moves)
    assert clean.injuries.cause.tolist() == ["season"] and not clean.injuries.whole_list.any()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (INJURIES.replace("Out", "Sore"), 'line 2: status is "Sore", not Out, Doubtful'),
        (INJURIES.replace("Out", ""), "line 2: Ann Ash has no status"),
        (INJURIES.replace("Ann Ash", ""), "line 2: player is empty"),
        (
            INJURIES.replace("Celtics", "Celtcs"),
            'line 2: team is "Celtcs".*Did you mean "Boston Celtics"',
        ),
        (INJURIES.replace("2024-11-15", "soon"), 'line 2: game_date is "soon"'),
        (MOVES.replace("Celtics,Jazz", ","), "line 2: Ann Ash has neither"),
        (MOVES.replace("trade", "loan"), 'line 2: kind is "loan"'),
    ],
)
def test_a_typed_fault_says_where_and_what(here, settings, text, message):
    with pytest.raises(PressrowError, match=f"mine.csv, {message}"):
        read(here, settings, mine_csv=text)


def people(*names):
    known = _People()
    for number, name in enumerate(names):
        known.played(100, name, "BOS", number)
    return known


def test_a_name_is_matched_through_its_spellings():
    known = people("Nikola Ašić Jr.", "Cui Yongxi", "Alex Sarr")

    found = [
        known.named(200, name, "BOS", "", "", "moves")
        for name in ("Nikola Asic", "Yongxi Cui", "Alexandre Sarr")
    ]

    assert found == [0, 1, 2]


def test_a_teammate_is_never_taken_for_his_brother_and_a_nickname_is_known_from_before_a_debut():
    known = people("Ann Ash")
    known.named(150, "Carlton Cole", "BOS", "", "", "injuries")
    known.played(160, "Bub Cole", "BOS", 1)

    assert known.named(200, "Bo Ash", "BOS", "", "", "injuries") == -1
    assert known.named(200, "Carlton Cole", "BOS", "", "", "injuries") == 1


def test_a_namesake_with_another_id_does_not_move_him():
    known = _People()
    known.named(50, "Ann Ash", "", "BOS", "1", "moves")
    known.played(100, "Ann Ash", "BOS", 0)

    assert known.named(200, "Ann Ash", "", "UTA", "2", "moves") == -1
    assert known.named(201, "Ann Ash", "", "UTA", "1", "moves") == 0


def test_the_real_feeds_come_back_the_same_from_check(shared, settings, here):
    real = read_files([shared / "data/rosters"], settings, cut=False)
    export(real, here / "csv", [shared / "data/rosters"])

    back = read_files([here / "csv/injuries.csv", here / "csv/moves.csv"], settings, cut=False)

    assert back.injuries.equals(real.injuries) and back.moves.equals(real.moves)
    assert sum(notes(real, "moves").values()) == 8511
    assert sum(notes(real, "injuries").values()) == sum(
        len(pd.read_parquet(one)) for one in shared.glob("data/rosters/injuries/*")
    )


def test_make_data_gets_both_and_loses_nothing_when_they_fail(here):
    ash = "Utah Jazz received guard Ann Ash from Boston Celtics."
    replies = {
        "/injuries_2025.parquet": report(
            ("2024-11-14 17:30", "Boston Celtics", "Ash, Ann", "Out", "Rest")
        ),
        "/moves.json": movement(("Trade", ash, UTAH, 1.0, BOSTON)),
    }
    only = [
        "sources.history={games: null, reports: null, crews: null, box_scores: null}",
        "sources.extras={box_scores: null, whistles: null, game_ids: null, crews: null}",
        "sources.extras.injuries.first=2024-25",
    ]
    (here / "data").mkdir()
    (here / "data/games.csv").write_text(GAMES)
    with serving(replies) as (address, asked):
        (here / "p.yml").write_text(
            params_for(address, games_from="2090-91", reports_from="2090-91")
        )
        settings = load_settings(here / "p.yml", only)
        assert update(here / "data", settings, today=date(2024, 11, 27)).notices == []
        for injuries, moves in [
            ((404, b""), (503, b"")),
            ("<html>", movement()),
            ((403, b""), "<html>"),
        ]:
            replies |= {"/injuries_2025.parquet": injuries, "/moves.json": moves}
            asked.clear()
            store = update(here / "data", settings, today=date(2024, 11, 27))
            assert (
                sum("stops nothing" in line for line in store.notices) == 2
                and asked.count("/moves.json") == 1
            )

    data = read_files([here / "data"], settings, cut=False)
    assert (len(data.moves), data.injuries.player.count()) == (1, 1)
