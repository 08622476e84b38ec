import pandas as pd
import pytest
from support.running import read, written

from pressrow.errors import PressrowError
from pressrow.ingest.pipeline import read_files
from pressrow.league.kinds import BOX_COUNTS

GAMES = """date,home,away,home_score,away_score
2030-11-04,Kites,Voles,30,20
2030-11-04,Wrens,Pikes,30,20
2030-11-06,Kites,Pikes,30,20
"""
COUNTS = ",".join(["minutes", *BOX_COUNTS])
FEED = "game_date,team_abbreviation,athlete_id,athlete_display_name," + COUNTS
OWN = "date,team,player_id,player," + COUNTS


def box(header, *rows):
    """Each row ends with minutes and points, and gets four teammates who play all 40 minutes and do not score."""
    lines = []
    for row in rows:
        day, team, *_, points = row.split(",")
        made = points if points.isdigit() else 0
        lines.append(f"{row},0,0,0,0,0,0,0,0,0,{made},{made}")
        no_name = "," * ("firstName" in header) * 2
        if points in ("30", "20", "19", "2") and "Totals" not in row:
            lines += [
                f"{day},{team},{team.title()}{n},{no_name[:1]}{team.title()}{n}{no_name[1:]},40,0,1,1,0,0,0,1,0,0,0,0,0"
                for n in range(4)
            ]
    return "\n".join([header, *lines]) + "\n"


def stars(table):
    return table[table.points > 0]


def first_game(home="1,Ann Ash", away="2,Bo Birch"):
    return [f"2030-11-04,Kites,{home},40,30", f"2030-11-04,Voles,{away},40,20"]


def loaded(**files):
    return read(
        written("games.csv", GAMES), *(written(f"{name}.csv", text) for name, text in files.items())
    )


def outcomes(data):
    return data.ledger[data.ledger.kind == "box_scores"].groupby("note")["count"].sum().to_dict()


def test_a_box_score_that_does_not_add_up_is_left_out_whole(here):
    short = ["2030-11-06,Kites,1,Ann Ash,40,30", "2030-11-06,Pikes,3,Cy Cole,40,19"]
    nobody_played = ["2030-11-04,Wrens,4,Di Dunn,,", "2030-11-04,Pikes,3,Cy Cole,,"]

    data = loaded(box=box(OWN, *first_game(), *short, *nobody_played))

    assert stars(data.box_scores).player.tolist() == ["Ann Ash", "Bo Birch"]
    assert outcomes(data) == {"read": 1, "does_not_add_up": 2}


def test_box_scores_with_no_results_beside_them_are_counted_as_left_out(here):
    data = read(written("box.csv", box(OWN, *first_game())))

    assert data.box_scores.empty and set(outcomes(data)) == {"no_game"}


def test_a_box_score_as_people_paste_it_reads_the_same(here):
    clean = loaded(box=box(OWN, *first_game())).box_scores
    header = "Date,Tm,player_id,Name,MP,PTS,TRB,AST,STL,BLK,TOV,FGA,FG,3PA,3P,FTA,FT"
    rows = [
        '2030-11-04,kites,1,"Ash, Ann",40:00,30',
        *[first_game()[1].replace(",40,", ",40.000000:00,")] * 2,
    ]
    extras = [
        "2030-11-04,Kites,5,Ed Elm,Did Not Play,Did Not Play",
        "2030-11-04,Kites,,Team Totals,240,30",
    ]

    assert len(clean) == 10
    pd.testing.assert_frame_equal(loaded(box=box(header, *rows, *extras)).box_scores, clean)


def test_a_game_in_two_files_counts_once_and_a_sound_copy_wins(here):
    spoilt = [first_game()[0], "2030-11-04,Voles,2,Bo Birch,40,2"]

    data = loaded(a=box(OWN, *spoilt), b=box(OWN, *first_game()), c=box(OWN, *first_game()))

    assert stars(data.box_scores).points.tolist() == [30, 20]
    assert outcomes(data) == {"read": 1, "other_side": 1, "duplicate": 1}


@pytest.mark.parametrize(
    ("before", "after", "same"),
    [
        ("Nathan Mensah", "Nate Mensah", True),
        ("Luka Dončić", "Luka Doncic", True),
        ("Jimmy Butler", "Jimmy Butler III", True),
        ("Amen Thompson", "Ausar Thompson", False),
    ],
)
def test_a_player_is_one_person_across_sources(here, before, after, same):
    later = [f"2030-11-06,Kites,2,{after},40,30", "2030-11-06,Pikes,1,Cy Cole,40,20"]

    table = stars(loaded(a=box(OWN, *first_game(f"1,{before}")), b=box(FEED, *later)).box_scores)

    assert table.player_id.nunique() == (3 if same else 4)
    assert table.player.iloc[2] == (before if not before.isascii() else after)


def test_namesakes_stay_apart_or_ask_for_ids(here):
    apart = loaded(box=box(OWN, *first_game("1,Chris Lee", "2,Chris Lee"))).box_scores

    assert stars(apart).player_id.nunique() == 2
    with pytest.raises(PressrowError, match="line 7: Chris Lee plays for two teams on 2030-11-04"):
        loaded(box=box(OWN, *first_game(",Chris Lee", ",Chris Lee")))


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("2030-11-04,Kites,1,Ann Ash,40,3O", 'line 2: points is "3O"'),
        ("2030-11-04,Kites,1,Ann Ash,2400,30", "line 2: minutes .* not the minutes of one game"),
        ("2030-11-04,Kites,1,,40,30", "line 2: player is empty"),
        (",Kites,1,Ann Ash,40,30", "line 2: this row names no game"),
    ],
)
def test_bad_rows_are_named(here, row, problem):
    with pytest.raises(PressrowError, match=problem):
        loaded(box=box(OWN, row))


def test_real_sources_agree_on_who_is_who(shared, settings):
    games = [shared / f"data/nba/games/games_{season}.csv" for season in ("2022-23", "2023-24")]
    history = shared / "data/players/2022-23_RS.csv.gz"
    later = ["data/formats/nba_api_player_log_2023-24.csv", "data/players/player_box_2024.parquet"]
    line = [
        "game_id",
        "franchise",
        "points",
        "rebounds",
        "assists",
        "shots",
        "turnovers",
        "plus_minus",
    ]

    by_id, by_name = (
        read_files([*games, history, shared / file], settings).box_scores for file in later
    )

    pairs = by_id.drop_duplicates(line, keep=False).merge(
        by_name.drop_duplicates(line, keep=False), on=line
    )
    pairs = pairs[["player_id_x", "player_id_y"]].drop_duplicates()
    assert len(pairs) > 600 and pairs.player_id_x.is_unique and pairs.player_id_y.is_unique


@pytest.mark.parametrize("minutes", ["40:00", "PT40M00.00S"])
def test_the_leagues_own_box_score_with_names_in_two_columns_reads_the_same(here, minutes):
    header = (
        "date,teamTricode,personId,firstName,familyName,playerSlug,minutes,points,reboundsTotal,assists,steals,blocks,"
        "turnovers,fieldGoalsAttempted,fieldGoalsMade,threePointersAttempted,threePointersMade,freeThrowsAttempted,"
        "freeThrowsMade"
    )
    rows = [
        f"2030-11-04,Kites,1,Ann,Ash,ann-ash,{minutes},30",
        f"2030-11-04,Voles,2,,Birch,birch,{minutes},20",
    ]
    clean = loaded(box=box(OWN, *first_game(away="2,Birch"))).box_scores

    assert len(clean) == 10
    pd.testing.assert_frame_equal(loaded(box=box(header, *rows)).box_scores, clean)


def test_two_columns_of_players_are_refused(here):
    with pytest.raises(PressrowError, match='two columns are named "player"'):
        loaded(box=box(OWN.replace("player_id", "player"), *first_game()))
