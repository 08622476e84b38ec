"""The other tables that come in one download with games. Their headers are abridged, and their rows invented."""

import pytest
from support import samples
from support.running import noted, read, written

from pressrow.errors import PressrowError

COUNTS = "MIN,FGM,FGA,FG3M,FG3A,FTM,FTA,REB,AST,STL,BLK,TOV,PTS"
NEIGHBOURS = {
    "season totals": "Rk,Player,Age,Team,Pos,G,MP,FG,FGA,3P,3PA,FT,FTA,TRB,AST,STL,BLK,TOV,PTS",
    "team box scores": f"GAME_ID,TEAM_ID,TEAM_NAME,TEAM_ABBREVIATION,{COUNTS}",
    "one player's log": f"SEASON_ID,Player_ID,Game_ID,GAME_DATE,MATCHUP,WL,{COUNTS}",
    "live play-by-play": "gameId,actionNumber,clock,period,actionType,subType,description,scoreHome,scoreAway",
    "ESPN's play-by-play": "game_id,game_date,home_team_name,away_team_name,home_score,away_score,scoring_play",
}


def table(header):
    return f"{header}\n{','.join('7' for _ in header.split(','))}\n"


@pytest.mark.parametrize("header", NEIGHBOURS.values(), ids=NEIGHBOURS)
def test_one_that_resembles_an_optional_kind_is_listed_in_a_folder_and_explained_alone(
    here, header
):
    games = written("data/games.csv", samples.GAMES)
    neighbour = written("data/other.csv", table(header))

    data = read("data")

    assert data.games.equals(read(games).games)
    assert noted(data, "lacks_columns") == 1
    with pytest.raises(
        PressrowError, match=r"other\.csv, line 1: this looks like .* has no column"
    ):
        read(neighbour)


def test_a_game_log_that_lacks_a_column_stops_the_build_though_it_is_more_like_a_box_score(here):
    written("data/games.csv", samples.GAMES)
    written("data/log.csv", table(f"GAME_ID,GAME_DATE,TEAM_ABBREVIATION,{COUNTS}"))

    with pytest.raises(
        PressrowError, match="looks like an nba_api game log, but it has no column MATCHUP"
    ):
        read("data")
