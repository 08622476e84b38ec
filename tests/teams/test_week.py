import shutil
from dataclasses import replace

import pandas as pd
import pytest
from teams.test_bracket import week

from pressrow.league.dataset import WEEK
from pressrow.league.games import played
from pressrow.settings import load_settings
from pressrow.teams.week import outlook
from pressrow.teams.week.outlook import Outlook
from pressrow.teams.week.week import Week


@pytest.mark.parametrize("day", ["2025-01-13", "2025-05-12"])
def test_last_week_is_what_last_weeks_edition_said(nba, day, tmp_path, monkeypatch):
    monkeypatch.setenv("PRESSROW_CACHE", str(tmp_path / "now"))
    now = week(nba, day, 1000)
    title_before = now.teams.title_before
    monkeypatch.setenv("PRESSROW_CACHE", str(tmp_path / "then"))
    then = week(nba, pd.Timestamp(day) - WEEK, 1000)
    picks = now.results.query("picked and listed_home")
    said = pd.concat([then.coming, then.playoff_forecasts]).query("model == 'forecast'")

    assert title_before.to_dict() == then.teams.title.to_dict()
    assert now.teams.rank_before.to_dict() == then.teams["rank"].to_dict()
    assert len(picks) > 10
    assert picks.chance.isin(said.home_win_prob).all()


def test_last_weeks_odds_are_simulated_again_only_if_what_they_rest_on_has_changed(
    example, tmp_path, monkeypatch
):
    settings = load_settings(None, ["teams.simulations=300"])
    data = example.data
    earlier = data.before(data.as_of - WEEK)
    monkeypatch.setenv("PRESSROW_CACHE", str(tmp_path / "empty"))
    afresh = Outlook(data, settings).before(earlier.as_of).odds()
    monkeypatch.setenv("PRESSROW_CACHE", str(tmp_path / "used"))
    Outlook(earlier, settings).odds()
    monkeypatch.setattr(outlook, "season_odds", lambda *_, **__: "again")

    kept = Outlook(data, settings).before(earlier.as_of).odds()

    assert kept.table.equals(afresh.table) and kept.stakes.equals(afresh.stakes)
    cut = "teams.adjustments=[{team: Wrens, start: 2044-01-01, end: 2044-03-01, points: -4, reason: rest}]"
    for changed in (
        Outlook(earlier, load_settings(None, ["teams.simulations=300", cut])),
        Outlook(replace(earlier, games=earlier.games[:-1]), settings),
        Outlook(replace(earlier, large={"box_scores": earlier.box_scores[:-500]}), settings),
    ):
        monkeypatch.setenv(
            "PRESSROW_CACHE", str(shutil.copytree(tmp_path / "used", tmp_path / str(id(changed))))
        )
        assert changed.odds() == "again"


def test_a_series_that_was_not_set_had_no_picks(nba):
    games = week(nba, "2025-04-21", 200).results.query("this_week and listed_home")

    assert len(games) == 14
    assert games.picked.sum() == 8


def test_the_luck_of_the_simulation_is_not_a_change(example, settings):
    data = example.data
    quiet = data.games[~data.games.date.between(data.as_of - WEEK, data.as_of, inclusive="left")]

    teams = Week(
        Outlook(replace(data, games=quiet, large={"box_scores": data.box_scores}), settings)
    ).teams

    assert (teams.playoffs != teams.playoffs_before).sum() > 15
    assert (teams.playoffs_change == 0).sum() >= 27


def test_streaks_and_the_weeks_record(nba):
    january = week(nba, "2025-01-13", 200)
    runs = january.streaks.query("season == '2024-25' and won and length >= 12")

    assert runs[["franchise", "length"]].to_numpy().tolist() == [
        ["CLE", 15],
        ["CLE", 12],
        ["OKC", 15],
    ]
    assert runs.ended.dt.strftime("%m-%d").tolist() == ["11-19", "01-12", "01-08"]
    assert january.teams.loc["PHI", ["week_won", "week_lost"]].tolist() == [1, 3]


def test_a_first_week_has_no_week_before(example, settings):
    games = played(example.data.games)
    first = Week(
        Outlook(replace(example.data, games=games).before(games.date.min() + WEEK), settings)
    )

    assert first.before is None
    assert not first.results.picked.any()
