import zipfile

import openpyxl
import pyarrow
import pytest
from pyarrow import parquet
from support import samples
from support.running import noted, read, written

from pressrow.errors import PressrowError
from pressrow.ingest import formats, limits
from pressrow.ingest.raw_tables import read_raw
from pressrow.league.kinds import BOX_COUNTS, REFEREES
from pressrow.settings import load_settings

pytestmark = pytest.mark.usefixtures("here")
HEADER = "date,home,away,home_score,away_score\n2024-11-05,Boston Celtics,Utah Jazz,101,99\n\n"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2024-11-06,Heat,Nets,100,100\n", "a tie"),
        ("2024-11-06,Heat,Nets,-100,90\n", "not a whole number from 0 to 999"),
        ("2024-11-06,Heat,Nets,1O4,90\n", 'home_score is "1O4", not a whole number'),
        ("2024-11-06,Heat,Nets,104.5,90\n", "not a whole number"),
        ("2024-11-06,Heat,Nets,104,\n", "only one team has a score"),
        ("2024-11-06,Heat,MIA,104,90\n", "plays itself"),
        ("2024-11-06,Heat,Bostn Celtics,104,90\n", 'Did you mean "Boston Celtics"'),
        ("2024-11-06,Heat,Los Angeles,104,90\n", "Clippers or Los Angeles Lakers"),
        ("06/11/2024,Heat,Nets,104,90\n", "day first or month first"),
        ("2024-11-31,Heat,Nets,104,90\n", "not a date"),
        ("Nov 6,Heat,Nets,104,90\n", "has no year"),
        (",Heat,Nets,104,90\n", "date is empty"),
        ("2024-11-06,Heat,Nets,104,90,3\n", "more values than the 5"),
        ('2024-11-06,"Heat,Nets,104,90\n2024-11-07,Heat,Nets,104,90\n', "never closed"),
        ("2024-11-06,Heat,Ne", "stops in the middle"),
        ("2024-11-06,Heat,Nets,104,9", "cut short"),
    ],
)
def test_a_bad_row_is_named_by_file_and_line(row, message):
    with pytest.raises(PressrowError, match=f"(?s)games.csv, line 4: .*{message}"):
        read(written("games.csv", HEADER + row))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "date,home,away,home_score,away_score\n", "no rows"),
        ("a.csv", "date,home,away,home_score\n2024-11-05,A,B,1\n", "no column away_score"),
        (
            "a.csv",
            "date,home,home,away,home_score,away_score\n2024-11-05,A,B,C,1,2\n",
            "two columns",
        ),
        ("a.csv", "colour,size\nred,1\n", "no table that we recognise"),
        ("a.csv", bytes(range(256)) * 9, "no table that we recognise"),
        (
            "a.csv",
            samples.REPORT_LAYOUTS["league.csv"].replace(",IC,", ",XC,"),
            'line 5: decision is "XC"',
        ),
        (
            "a.csv",
            samples.REPORTS.replace("Bob Boyd", "ann ames"),
            "line 2: one referee is listed twice",
        ),
        (
            "a.csv",
            samples.GAME_LAYOUTS["log.csv"].replace("22024,UTA,0022409001", "22024,UTA,0022409009"),
            "line 2: game 0022409001 needs",
        ),
        ("a.json", samples.league_json()[:300], "line 18: damaged JSON"),
        ("a.json", '{"game": [], "l2m": []}', "lacks a part"),
        ("a.xlsx", "not a workbook", "not a whole .xlsx file"),
        ("a.parquet", "PAR1 and no more", "not a whole .parquet file"),
    ],
)
def test_a_bad_file_is_named(name, content, message):
    with pytest.raises(PressrowError, match=f"(?s){name}.*{message}"):
        read(written(name, content))


@pytest.mark.parametrize("teams", ["Heat,Netz", "Bostn Celtics,Miami Heet"])
def test_a_typo_in_a_tiny_file_does_not_make_another_league(teams):
    with pytest.raises(PressrowError, match="Did you mean"):
        read(
            written(
                "games.csv", f"date,home,away,home_score,away_score\n2024-11-05,{teams},101,99\n"
            )
        )


def test_lines_are_counted_through_cells_that_span_them():
    text = (
        "date,home,away,home_score,away_score,notes\n"
        '2024-11-05,BOS,UTA,101,99,"one\ntwo"\n\n2024-11-06,BOS,UTA,x,99,\n'
    )

    with pytest.raises(PressrowError, match="line 5: home_score"):
        read(written("games.csv", text))


def test_two_scores_for_one_game_name_both_places():
    paths = (
        written("a.csv", samples.GAMES),
        written("b.csv", samples.GAME_LAYOUTS["reference_old.csv"].replace("117", "118")),
    )

    with pytest.raises(
        PressrowError, match=r"a.csv, line 3 has .* 117 to 110, but b.csv, line 4 has .* 118"
    ):
        read(*paths)


def test_other_files_in_a_folder_are_listed_not_read():
    for name, text in {
        "games.csv": samples.GAMES,
        "shopping.csv": "item,cost\negg,1\n",
        "photo.png": "x",
        "~$open.xlsx": "x",
    }.items():
        written(f"folder/{name}", text)

    data = read("folder")

    assert (len(data.games), noted(data, "unknown_layout"), noted(data, "unknown_format")) == (
        4,
        1,
        1,
    )


def test_a_huge_file_is_refused_unread(here):
    with (here / "huge.csv").open("wb") as file:
        file.truncate(formats.MAX_BYTES + 1)

    with pytest.raises(PressrowError, match="over the limit"):
        read("huge.csv")


def test_a_small_workbook_that_unpacks_huge_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b"0" * 2_000_000)

    with pytest.raises(PressrowError, match="over the limit"):
        read("big.xlsx")


@pytest.mark.parametrize("stray", ["CQ1048576", "XFD1048576", "XFD3"])
def test_a_stray_cell_in_a_far_corner_of_a_workbook_harms_nothing(stray):
    book = openpyxl.Workbook()
    for line in samples.GAMES.splitlines():
        book.active.append(line.split(","))
    book.active[stray] = "x"
    book.save("games.xlsx")

    assert read("games.xlsx").games.equals(read(written("games.csv", samples.GAMES)).games)


@pytest.mark.parametrize("encoding", [None, "DELTA_BYTE_ARRAY"])
def test_a_small_parquet_file_of_one_long_text_repeated_is_refused(encoding, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    table = pyarrow.table(
        {"date": ["2024-11-05"] * 500, "home": ["x" * 10_000] * 500, "away": ["y"] * 500}
    )
    parquet.write_table(
        table, "games.parquet", use_dictionary=not encoding, column_encoding=encoding
    )

    with pytest.raises(PressrowError, match="over the limit of 1,000,000 bytes unpacked"):
        read("games.parquet")


@pytest.mark.parametrize("end", ["\r", "\n", "\r\n"])
def test_rows_are_counted_whatever_ends_them(end, monkeypatch):
    monkeypatch.setattr(formats, "MAX_ROWS", 4)

    with pytest.raises(PressrowError, match="over the limit of 4 rows"):
        read(written("games.csv", samples.GAMES.replace("\n", end)))


@pytest.mark.parametrize("clock", ["34:5", "1.000:54", "1:75", "1:54:07:00", "1:54S"])
def test_a_clock_that_is_no_time_is_refused(clock):
    header = "game_id,period,clock,description,action_type,sub_type,location"
    with pytest.raises(PressrowError, match=r"line 2: clock is .* not a time"):
        read(
            written("plays.csv", f"{header}\n0022409001,4,{clock},Foul (A.Ames),Foul,Personal,h\n")
        )


def test_names_in_two_columns_are_checked_as_one_name_is():
    header = "game_id,first_name,last_name\n"
    officials = written("crews.csv", f"{header}0022409002,Ann,Ames (#12)\n0022409002,TBD,TBD\n")

    assert read_raw([officials], load_settings())["crews"].iloc[0][REFEREES].fillna(
        ""
    ).tolist() == ["Ann Ames", "", ""]
    with pytest.raises(PressrowError, match=r"line 2: referee .* longer than the limit"):
        read(written("crews.csv", f"{header}0022409002,{'A' * 50},{'B' * 50}\n"))


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("reports.csv", samples.REPORTS.replace(",2,", ",two,"), "reports"),
        (
            "reports.csv",
            'date,minutes,referee_1,referee_2,referee_3,x\n2024-11-05,2,A,A2"","',
            "crews",
        ),
        ("l2m/2.json", samples.league_json()[:50], "calls"),
        (
            "box.csv",
            ",".join(["date,team,player,minutes", *BOX_COUNTS]) + "\n2024-11-05,BOS,A,9,x\n",
            "box_scores",
        ),
    ],
)
def test_a_fault_in_a_kind_of_file_that_is_not_needed_stops_nothing(name, text, kind):
    written("data/games.csv", samples.GAMES)
    written("data/l2m/1.json", samples.league_json())
    written(f"data/{name}", text)

    assert len(read("data", without=[kind]).games) == 4
    with pytest.raises(PressrowError, match=name):
        read("data")


def test_a_clock_of_a_hundred_minutes_is_refused():
    header = "game_id,period,clock,description,action_type,sub_type,location"
    with pytest.raises(PressrowError, match='line 2: clock is "100:00"'):
        read(written("plays.csv", f"{header}\n0022409001,4,100:00,Foul (A.Ames),Foul,Personal,h\n"))
