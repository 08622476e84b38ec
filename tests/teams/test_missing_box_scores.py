"""A game with no box score is unknown, to the model and in every sentence."""

from dataclasses import replace

import pandas as pd
import pytest
from support.prose import edition, words

from pressrow.ingest.pipeline import read_files
from pressrow.teams.week.outlook import Outlook


@pytest.fixture(scope="module")
def everything(shared, settings):
    return read_files([shared / "data/nba/games", shared / "data/players"], settings)


def without(data, which):
    """As the reader would leave it: a game that lacks one side is left out whole."""
    box = data.box_scores
    return replace(
        data, large={"box_scores": box[~box.game_id.isin(box.game_id[which(box)].unique())]}
    )


def pages(data, day, settings, folder):
    made = edition(data.before(pd.Timestamp(day)), settings, folder, ["teams"])
    return words(made["column"]), words(made["teams"])


def test_a_star_is_not_said_to_have_missed_a_game_that_has_no_box_score(
    everything, settings, tmp_path
):
    data = without(everything, lambda box: (box.franchise == "DEN") & (box.date == "2025-03-26"))

    column, report = pages(data, "2025-03-27", settings, tmp_path)
    changes = Outlook(data.before(pd.Timestamp("2025-03-31")), settings).player_changes()

    assert "Jokic" not in column and "Nikola Jokic" not in set(changes.player)
    assert "no box score for one game this season" in report and "March 26, 2025" in report
    assert "Jokic, who has not played" not in report


def test_real_gaps_make_no_absences(everything, settings, tmp_path):
    column, report = pages(everything, "2013-01-14", settings, tmp_path)
    gasol = Outlook(everything.before(pd.Timestamp("2013-01-14")), settings).players.query(
        "player == 'Pau Gasol'"
    )

    assert gasol.games_unknown.tolist() == [1]
    assert "Gasol has not played" not in column and "Has not played since Jan 4" not in report
    assert "Chicago Bulls lack box scores" in report


@pytest.mark.parametrize("since", ["2004", "2024-10-01"])
def test_a_team_with_no_box_scores_is_rated_by_its_scores(everything, settings, since):
    data = everything.before(pd.Timestamp("2025-03-27"))
    gone = Outlook(
        without(data, lambda box: (box.franchise == "DEN") & (box.date > since)), settings
    )
    by_scores = Outlook(replace(data, large={}), settings)

    assert gone.ratings().rating["DEN"] == pytest.approx(by_scores.ratings().rating["DEN"], abs=1.5)
    assert gone.state.with_players and "DEN" not in set(gone.players.franchise)
