"""Other leagues, and layouts and league files that the writer adds."""

import gzip
from datetime import date

import pytest
from support import samples
from support.running import noted, read, written

from pressrow.errors import PressrowError

pytestmark = pytest.mark.usefixtures("here")
HEADER = "date,home,away,home_score,away_score\n"


def test_a_league_that_shares_most_of_the_nbas_codes_is_its_own():
    codes = ["ATL", "CHI", "DAL", "IND", "MIN", "PHX", "SEA", "WAS", "NY", "LV", "LA", "CONN"]
    pairs = [(home, away) for home in codes for away in codes if home < away]
    rows = [
        f"{date.fromordinal(date(2024, 5, 14).toordinal() + n)},{a},{b},80,{60 + n % 9}\n"
        for n, (a, b) in enumerate(pairs)
    ]

    data = read(written("games.csv", HEADER + "".join(rows)))

    assert (data.league.teams, len(data.games), set(data.games.season)) == ({}, 66, {"2024"})
    assert data.league.game_minutes == 40


def test_another_leagues_log_gives_its_length_of_game_and_its_overtimes():
    games = [("1022400001", 200), ("1022400002", 225), ("1022400003", 200)]
    rows = [
        f"{game},2024-06-0{day},{team},{matchup},{minutes},{points}\n"
        for day, (game, minutes) in enumerate(games, 1)
        for team, matchup, points in [("QAA", "QAA vs. QBB", 105), ("QBB", "QBB @ QAA", 99)]
    ]

    data = read(
        written("log.csv", "GAME_ID,GAME_DATE,TEAM_ABBREVIATION,MATCHUP,MIN,PTS\n" + "".join(rows))
    )

    assert (data.league.game_minutes, data.games.overtimes.tolist(), data.games.season[0]) == (
        40,
        [0, 1, 0],
        "2024",
    )


def test_the_time_zone_is_the_one_in_which_games_are_not_played_at_night():
    data = read(
        written(
            "games.csv",
            HEADER + "2024-11-02T08:30Z,Kites,Voles,90,88\n2024-11-03T03:00Z,Voles,Kites,70,71\n",
        )
    )

    assert data.games.date.astype(str).tolist() == ["2024-11-02", "2024-11-03"]


def test_a_score_far_above_a_leagues_others_is_a_slip():
    with pytest.raises(PressrowError, match=r"line 3: .*too high"):
        read(
            written(
                "games.csv",
                HEADER + "2024-11-02,Kites,Voles,60,58\n2024-11-03,Voles,Kites,701,71\n",
            )
        )


def test_later_scores_do_not_change_the_length_of_a_game():
    path = written(
        "games.csv", HEADER + "2024-11-02,Kites,Voles,90,88\n2024-11-03,Voles,Kites,130,121\n"
    )

    assert read(path, as_of=date(2024, 11, 3), cut=True).league.game_minutes == 40


def test_a_league_file_outranks_the_data():
    team = "{{city: {}, nickname: {}, conference: A, division: A}}"
    rules = (
        'name: Isles\ntimezone: Pacific/Auckland\ngame_minutes: 32\nseason_ends: "12-31"\nteams:\n'
    )
    written(
        "params/leagues/isles.yml",
        f"{rules}  K: {team.format('Ash', 'Kites')}\n  V: {team.format('Dur', 'Voles')}\n",
    )

    data = read(
        written(
            "games.csv",
            HEADER + "2024-07-01T21:00Z,Kites,Voles,99,98\n2024-08-30T07:00Z,V,K,100,101\n",
        )
    )

    assert data.games[["date", "season"]].astype(str).to_numpy().tolist() == [
        ["2024-07-02", "2024"],
        ["2024-08-30", "2024"],
    ]
    assert data.league.game_minutes == 32


def test_an_old_copy_of_the_leagues_file_keeps_its_edits_and_gains_the_new_rules():
    written(
        "params/leagues/nba.yml",
        "name: NBA\nseasons:\n  2026: {cup_final: 2026-12-11}\nteams:\n  BOS: {aliases: [Cs]}\n",
    )

    data = read(written("games.csv", samples.GAMES.replace("Boston Celtics", "Cs")))

    assert (data.games.home[0], data.league.calendar(2026).opens) == (
        "Boston Celtics",
        date(2026, 10, 20),
    )


def test_a_writer_can_add_a_layout():
    layout = "needs: [date, home, away], columns: {date: [Tag], home: [Heim], away: [Gast], result: [Ergebnis]}"
    path = written(
        "spiele.csv.gz",
        gzip.compress(b"Tag;Heim;Gast;Ergebnis;neutral_site\n05.11.2024;BOS;UTA;101:99;yes\n"),
    )
    with pytest.raises(PressrowError, match="no table that we recognise"):
        read(path)
    written(
        "params/layouts/mine.yml",
        f"kinds: {{games: {{layouts: {{Spielplan: {{{layout}, credit: Der Verband}}}}}}}}",
    )

    data = read(path)

    assert data.games.loc[0, ["home_score", "away_score", "neutral"]].tolist() == [101, 99, True]
    assert data.ledger.credit.tolist() == ["Der Verband"]


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("{nedes: [date]}", "mine.yml, line 1: unknown key"),
        ("{needs: [date], reader: games.rede}", "games.rede"),
    ],
)
def test_a_faulty_layout_is_named(layout, message):
    written("params/layouts/mine.yml", f"kinds: {{games: {{layouts: {{mine: {layout}}}}}}}")

    with pytest.raises(PressrowError, match=message):
        read(written("games.csv", samples.GAMES))


def test_the_writer_can_say_what_a_status_means():
    path = written(
        "games.csv", "date,home,away,home_score,away_score,status\n2024-11-05,BOS,UTA,101,99,Aus\n"
    )
    with pytest.raises(PressrowError, match="whether the game is over"):
        read(path)

    written("params/layouts/mine.yml", "words: {status: {final: final|aus}}")
    assert read(path).games.home_score.tolist() == [101]

    written("params/layouts/mine.yml", "words: {status: {final: (aus}}")
    with pytest.raises(PressrowError, match=r"mine.yml, line 1: words.status.final"):
        read(path)


def test_the_real_womens_season_is_its_own_league(shared):
    data = read(shared / "data/formats/sportsdataverse_womens_college_2025-26.parquet")
    games = data.games

    assert (len(games), games.neutral.sum(), noted(data, "called_off")) == (6029, 573, 25)
    assert (len({*games.home, *games.away}), set(games.season), data.league.game_minutes) == (
        663,
        {"2025-26"},
        40,
    )


def test_the_real_schedule_doubles_no_game_of_the_logs(shared):
    logs = [shared / f"data/nba/games/games_{season}.csv" for season in ("2023-24", "2024-25")]

    both = read(shared / "data/formats/sportsdataverse_nba_schedule_2023-25.csv", *logs).games

    assert both.drop(columns="neutral").equals(read(*logs).games.drop(columns="neutral"))


def test_a_time_zone_that_does_not_exist_is_named():
    written("params/leagues/nba.yml", "timezone: Europe/Madird\n")

    with pytest.raises(PressrowError, match=r"(?s)nba.yml, line 1: timezone .*Madird"):
        read(written("games.csv", samples.GAMES))
