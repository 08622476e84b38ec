import csv
import io

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import samples
from support.running import noted, read, written

from pressrow.league.kinds import REFEREES

pytestmark = pytest.mark.usefixtures("here")
EXPECTED = [
    ["2024-11-05", "regular", "Boston Celtics", "Utah Jazz", 101, 99, 0],
    ["2024-11-14", "regular", "Miami Heat", "Brooklyn Nets", 110, 117, 1],
    ["2024-11-25", "regular", "Utah Jazz", "Miami Heat", 88, 120, 0],
    ["2024-11-29", "regular", "Brooklyn Nets", "Boston Celtics", -1, -1, 0],
]


def games_of(data):
    games = data.games.assign(date=data.games.date.astype(str)).fillna(
        {"home_score": -1, "away_score": -1}
    )
    return (
        games[["date", "stage", "home", "away", "home_score", "away_score", "overtimes"]]
        .to_numpy()
        .tolist()
    )


@pytest.mark.parametrize("name", samples.GAME_LAYOUTS)
def test_every_layout_gives_the_same_games(name):
    assert games_of(read(written(name, samples.GAME_LAYOUTS[name]))) == EXPECTED


def test_overlapping_files_count_each_game_once_under_the_leagues_id():
    data = read(*(written(name, text) for name, text in samples.GAME_LAYOUTS.items()))

    assert games_of(data) == EXPECTED
    assert data.games.game_id.str.startswith("00224").all()
    assert [
        noted(data, words)
        for words in ("duplicate", "exhibition", "other_league", "called_off", "undecided")
    ] == [
        16,
        2,
        1,
        1,
        1,
    ]


@pytest.mark.parametrize("name", ["games.csv", "log.csv", "espn.csv", "reference_new.csv"])
@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "tsv"])
def test_other_containers_as_pandas_writes_them(name, suffix):
    # ids lose their zeros, and scores become floats
    table = pd.read_csv(io.StringIO(samples.GAME_LAYOUTS[name]))
    table = table.assign(date=pd.to_datetime(table.date)) if name == "games.csv" else table
    save = {
        "xlsx": table.to_excel,
        "parquet": table.to_parquet,
        "tsv": lambda path: table.to_csv(path, sep="\t"),
    }
    save[suffix](f"games.{suffix}")

    assert games_of(read(f"games.{suffix}")) == EXPECTED


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    case=st.sampled_from([str, str.upper, str.lower]),
    spelling=st.sampled_from(
        [
            "%Y-%m-%d",
            "%d/%m/%Y",
            "%m/%d/%y",
            "%d.%m.%Y",
            "%d %b %Y",
            "%B %d, %Y",
            "%Y/%m/%d",
            "%Y%m%d",
        ]
    ),
    order=st.permutations(range(6)),
    title=st.booleans(),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_a_file_as_people_save_it(
    separator, encoding, ending, case, spelling, order, title, quoting
):
    header, *rows = csv.reader(io.StringIO(samples.GAMES))
    rows = [[pd.Timestamp(row[0]).strftime(spelling), *row[1:]] for row in rows]
    rows = [[case(row[at]) for at in order] for row in [header, *rows]]
    csv.writer(
        text := io.StringIO(), delimiter=separator, lineterminator=ending, quoting=quoting
    ).writerows([["Café league"], []] * title + rows[:2] + [[], [""] * 6] + rows[2:])

    assert games_of(read(written("games.csv", text.getvalue().encode(encoding)))) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "twice", "pasted"])
def test_accents_survive_any_saving(encoding):
    text = "date,home,away,home_score,away_score,notes\n2030-11-05,Čačak Kites,Zürich Voles,90,88,"
    odd = {
        "twice": text.encode().decode("latin-1").encode(),
        "pasted": text.encode() + "café".encode("cp1252"),
    }

    games = read(written("games.csv", odd.get(encoding) or text.encode(encoding))).games

    assert games[["home", "away"]].to_numpy().tolist() == [["Čačak Kites", "Zürich Voles"]]


def test_params_map_column_names_and_settle_the_order_of_dates():
    written("mine.csv", "When,Host,Guest,H,G\n05/11/2024,BOS,UTA,101,99\n")
    overrides = [
        "columns={When: date, Host: home, Guest: away, H: home_score, G: away_score}",
        "date_order=day_first",
    ]

    assert games_of(read("mine.csv", overrides=overrides)) == EXPECTED[:1]


def test_the_winner_is_not_taken_for_the_home_team():
    games = read(written("article.csv", samples.WINNER_FIRST)).games

    assert games[["home", "home_score", "overtimes", "neutral"]].to_numpy().tolist() == [
        ["Boston Celtics", 101, 0, False],
        ["Miami Heat", 110, 1, False],
        ["Los Angeles Clippers", 90, 0, True],
    ]


def test_two_at_signs_mean_a_neutral_site():
    text = samples.GAME_LAYOUTS["log.csv"].replace("BOS vs. UTA", "UTA @ BOS")

    assert read(written("log.csv", text)).games.neutral.tolist() == [True, False, False, False]


@pytest.mark.parametrize("minutes", [100, 2400])
def test_impossible_minutes_count_as_regulation(minutes):
    data = read(
        written("log.csv", samples.GAME_LAYOUTS["log.csv"].replace(",264,", f",{minutes},"))
    )

    assert (data.games.overtimes.sum(), noted(data, "impossible_minutes")) == (0, 1)


@pytest.mark.parametrize("crews", samples.CREW_LAYOUTS)
@pytest.mark.parametrize("report", samples.REPORT_LAYOUTS)
def test_every_layout_of_report_meets_every_layout_of_crew(report, crews):
    texts = {
        report: samples.REPORT_LAYOUTS[report],
        crews: samples.CREW_LAYOUTS[crews],
        "log.csv": samples.GAME_LAYOUTS["log.csv"],
    }

    data = read(*(written(name, text) for name, text in texts.items()))

    assert data.reports[["game_id", "minutes", "bad_calls", *REFEREES]].to_numpy().tolist() == [
        ["0022409002", 4, 3, *samples.CREW]
    ]
    assert data.calls.comment[0] == "Wing's arm is hit."
    assert noted(data, "alternate") == (crews != "box_score.csv")


@pytest.mark.parametrize("text", [samples.COMBINED, samples.REPORTS])
def test_files_that_carry_their_own_crews(text):
    first = read(written("file.csv", text)).reports.iloc[0]

    assert first[["season", "minutes", "bad_calls", *REFEREES]].tolist() == [
        "2024-25",
        4,
        3,
        *samples.CREW,
    ]
