import pandas as pd
import pytest
from support.running import noted, pressrow, read

from pressrow.ingest.stages import stages

GAME = ["date", "home", "away", "home_score", "away_score", "overtimes", "stage"]


def test_check_gives_the_known_counts(shared, here):
    pressrow("check", shared / "data/nba", "--csv", "out")
    games, reports = (
        pd.read_csv(f"out/{name}.csv", dtype={"game_id": str}) for name in ("games", "reports")
    )

    regular = games[games.stage == "regular"].groupby("season").size()
    totals = (
        reports.groupby("season")
        .agg({"game_id": "size", "bad_calls": "sum", "minutes": "sum"})
        .loc["2016-17":]
    )
    assert len(regular) == 21
    assert regular[regular != 1230].to_dict() == {
        "2011-12": 990,
        "2012-13": 1229,
        "2019-20": 1059,
        "2020-21": 1080,
    }
    assert totals.T.to_numpy().tolist() == [
        [428, 475, 453, 389, 405, 441, 474, 412, 424],
        [590, 603, 721, 552, 483, 675, 704, 500, 329],
        [1004, 1076, 1066, 910, 920, 1010, 1106, 946, 960],
    ]
    assert reports.game_id.isin(games.game_id).all()


def test_every_report_since_crews_began_has_one(nba):
    assert nba.reports[nba.reports.date >= "2016-10-01"].referee_1.notna().mean() > 0.99
    assert noted(nba, "contradiction") == 1
    assert nba.as_of == pd.Timestamp("2025-06-23")


def test_two_sources_give_the_same_season_alone_or_together(shared):
    paths = (
        shared / "data/formats/basketball_reference_2024-25.csv",
        shared / "data/nba/games/games_2024-25.csv",
    )

    reference, log, both = (
        read(paths[0]).games[GAME],
        read(paths[1]).games[GAME],
        read(*paths).games[GAME],
    )

    assert (reference.stage == "regular").sum() == 1230
    pd.testing.assert_frame_equal(reference, log)
    pd.testing.assert_frame_equal(both, log)


@pytest.mark.parametrize("season", ["2018-19", "2022-23", "2024-25"])
def test_stages_can_be_worked_out_with_no_calendar(nba, season):
    games = nba.games[nba.games.season == season]
    league = nba.league.model_copy(update={"seasons": {2023: nba.league.seasons[2023]}})

    assert (
        stages(
            games.assign(stage=None, phase=None, notes=None).astype(
                {"stage": "str", "phase": "str", "notes": "str"}
            ),
            league,
        ).tolist()
        == games.stage.tolist()
    )


def test_recorded_assignments_are_read(shared):
    assert noted(read(shared / "data/feeds/referee_assignments_2026-06-13.json"), "read") == 1
