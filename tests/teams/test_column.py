"""The column from real and simulated games. tests/benchmarks/columns.py replays whole seasons."""

import re
from dataclasses import replace

import pytest
from benchmarks import columns
from support.prose import words
from support.running import ROOT
from teams.test_bracket import week
from teams.test_column_wording import check

from pressrow import files
from pressrow.inference.news import story_size
from pressrow.ingest.pipeline import read_files
from pressrow.league.games import played
from pressrow.league.rules import League
from pressrow.settings import load_settings
from pressrow.teams.week.outlook import Outlook
from pressrow.teams.week.week import Week

FEW = ["teams.simulations=2000"]


def test_each_halving_of_the_chance_adds_one_up_to_eight():
    assert [story_size(chance=chance, stakes=2) for chance in (1, 1 / 8, 0)] == [2, 5, 10]


@pytest.mark.parametrize(
    ("day", "lead", "phrases"),
    [
        (
            "2024-10-21",
            "preview",
            ["The season opens Tuesday", "the Celtics host the New York Knicks"],
        ),
        (
            "2024-11-18",
            "start",
            ["Cavaliers beat Hornets to reach 15–0", "was the 2015-16 Golden State Warriors"],
        ),
        ("2024-12-23", "cup", ["Bucks beat Thunder to win the NBA Cup", "97–81"]),
        (
            "2025-04-14",
            "play_in",
            ["Magic host Hawks and Warriors host Grizzlies", "Bulls (39–43) host the Miami"],
        ),
        (
            "2025-05-12",
            "series_lead",
            ["Pacers lead Cavaliers 3–1", "Pacers at Cavaliers, Game 5", "126 of 132"],
        ),
        ("2025-06-23", "title", ["Thunder are champions", "103–91", "16–7 in the playoffs"]),
        ("2016-06-20", "title", ["Cavaliers are champions", "They had trailed 3–1"]),
    ],
)
def test_the_weeks_that_everyone_remembers(nba, day, lead, phrases):
    article = columns.column(week(nba, day, 2000))
    (measured,) = columns.measures({day: article}).itertuples()

    check(words(article), *phrases)
    assert measured.lead == lead
    assert 400 <= measured.words <= 900
    assert measured.charts >= 2
    assert [block["kind"] for block in article.blocks].count("table") == 1


@pytest.fixture(scope="module")
def with_people(shared, settings):
    return read_files(
        [shared / "data" / name for name in ("nba/games", "players", "rosters")], settings
    )


@pytest.mark.parametrize(
    ("day", "lead", "phrases"),
    [
        ("2024-10-21", "summer", ["Paul George from the Los Angeles Clippers"]),
        ("2025-02-03", "trade", ["Luka Dončić goes to the Lakers, and Anthony Davis", "scores 52"]),
        (
            "2025-02-10",
            "deadline",
            ["Luka Dončić from the Dallas", "Anthony Davis from the Lakers"],
        ),
        ("2025-03-10", "big_night", ["31 points, 21 rebounds and 22 assists", "No other game in"]),
        ("2025-05-12", "series_lead", ["without Stephen Curry", "did most for the Pacers"]),
    ],
)
def test_the_people_whom_everyone_remembers(with_people, day, lead, phrases):
    article = columns.column(week(with_people, day, 2000))
    (measured,) = columns.measures({day: article}).itertuples()

    check(words(article), *phrases)
    assert measured.lead == lead and measured.words <= 900


def test_a_column_is_not_last_weeks_again(nba):
    measured = columns.measures(
        columns.mondays(nba, load_settings(None, FEW), "2025-06-09", "2025-06-16")
    ).iloc[-1]

    assert 0 < measured.repeated <= 0.35
    assert not measured.same_headline


def test_the_off_season_is_brief(nba):
    article = columns.column(week(nba, "2025-07-14", 100))

    check(
        words(article),
        "no game has been played since June 22, when the Oklahoma City Thunder won",
        "!How the model did",
    )
    assert len(words(article).split()) < 300


def test_a_league_with_no_odds_and_no_schedule_still_has_news(example):
    data = replace(example.data, league=League(), games=played(example.data.games))

    said = words(columns.column(Week(Outlook(data, load_settings(None, FEW)))))

    check(said, "How the model did", "Our top eight", "!odds", "!What to watch")


def test_a_writer_adds_the_docs_story_in_their_own_folder(nba, here):
    _, code, wording = re.findall(
        r"(?ms)^```\S+\n(.*?)^```", files.read_text(ROOT / "docs/column.md")
    )
    source = files.read_text(files.BUNDLED / "reports/teams/stories.py")
    largest = code.replace("stakes=1", "stakes=50")
    files.write(
        here / "reports/teams/stories.py",
        source.replace("KINDS = [", f"{largest}\nKINDS = [marathon,", 1),
    )
    files.write(here / "reports/column/stories/marathon.md", wording)

    article = columns.column(week(nba, "2025-04-07", 200))

    assert article.findings["lead"] == "marathon"
    check(
        words(article),
        "Timberwolves outlast Nuggets",
        "140–139 in two overtimes on the road on Tuesday",
    )
