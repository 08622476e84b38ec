"""What an edition may know of games to come, and may say under rules that we do not model."""

import pandas as pd
import pytest

from pressrow.ingest.pipeline import read_files
from pressrow.league.games import SIDES
from pressrow.teams.season.odds import Odds
from pressrow.teams.week.outlook import Outlook

QUARTERFINALISTS = {"MIL", "ORL", "NYK", "ATL", "OKC", "DAL", "HOU", "GSW"}


def cup_week(nba, day):
    games = nba.before(pd.Timestamp(day)).games
    return games[games.date.between("2024-12-10", "2024-12-17")]


def test_the_cups_games_are_known_only_once_results_have_brought_them_about(nba):
    later_rounds = cup_week(nba, "2024-12-09").query("date > '2024-12-11'")

    assert [len(cup_week(nba, f"2024-12-{day}")) for day in ("02", "03", "04", "09", "12")] == [
        0,
        0,
        26,
        26,
        30,
    ]
    assert QUARTERFINALISTS.isdisjoint(later_rounds[SIDES].stack())


def test_the_restart_of_2020_is_not_known_before_play_stopped(nba):
    assert nba.before(pd.Timestamp("2020-03-09")).games.date.max() == pd.Timestamp("2020-03-11")
    assert nba.before(pd.Timestamp("2020-07-27")).games.date.max() == pd.Timestamp("2020-08-14")


@pytest.mark.parametrize(
    ("day", "has_odds"),
    [("03-09", True), ("03-16", False), ("08-03", False), ("08-15", False), ("08-17", True)],
)
def test_2020_has_no_odds_between_the_stoppage_and_the_playoffs(nba, settings, day, has_odds):
    odds = Outlook(nba.before(pd.Timestamp(f"2020-{day}")), settings).odds()

    assert isinstance(odds, Odds) if has_odds else odds == "one_off_rules"


def test_whistles_of_later_games_do_not_enter_the_ledger(shared, settings, tmp_path):
    log = pd.read_csv(shared / "data/nba/games/games_2023-24.csv", dtype=str)
    log[log.GAME_DATE < "2024-01-08"].to_csv(tmp_path / "games.csv", index=False)
    whistles = shared / "data/whistles/nba_play_by_play_2024.parquet"

    short, whole = (
        read_files([games, whistles], settings, pd.Timestamp("2024-01-08")).ledger.query(
            "kind == 'whistles'"
        )
        for games in (tmp_path / "games.csv", shared / "data/nba/games/games_2023-24.csv")
    )

    assert short["count"].tolist() == whole["count"].tolist() and "no_game" not in set(short.note)
