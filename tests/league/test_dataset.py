import json
import tarfile
from datetime import date

import pandas as pd
import pytest
import yaml
from support import samples
from support.running import ROOT, read, written

from pressrow import snapshot
from pressrow.league.completeness import overdue
from pressrow.referees.graded import gaps
from pressrow.referees.graded.comments import with_gained
from pressrow.running import inputs

pytestmark = pytest.mark.usefixtures("here")


def test_the_ledger_counts_each_real_review_once(nba):
    counts = nba.ledger[nba.ledger.kind == "reports"].groupby(["outcome", "note"])["count"].sum()

    assert counts["used"].sum() == nba.reports.referee_1.count()
    assert counts["left_out"].to_dict() == {
        "contradiction": 1,
        "duplicate": 1,
        "no_crew": len(gaps.crewless(nba)),
    }
    assert set(nba.ledger.note) <= set(yaml.safe_load((ROOT / "reports/_ledger.yml").read_bytes()))


def test_the_writer_words_the_ledger():
    written("reports/_ledger.yml", "fixture: still to come")

    assert read(written("games.csv", samples.GAMES)).ledger.wording.tolist() == [
        "still to come",
        "read",
    ]


def test_gaps_are_facts():
    late = "2024-11-10,Utah Jazz,Brooklyn Nets,,,\n2024-11-10,Miami Heat,Boston Celtics,90,99,0\n"
    written("data/games.csv", samples.GAMES + late)
    written("data/report.json", samples.league_json("0022409001", "2024-11-05", "Celtics", "Jazz"))

    data = read("data", cut=True)

    assert overdue(data.games, data.as_of)[1].home.tolist() == ["Utah Jazz"]
    assert gaps.missing_reviews(data).home.tolist() == ["Miami Heat"]
    assert len(gaps.crewless(data)) == 1


def test_a_feeds_results_take_the_leagues_ids_from_the_assignments():
    written("data/espn.csv", samples.GAME_LAYOUTS["espn.csv"])
    written("data/crews.json", samples.assignments_json())

    assert read("data").games.game_id.tolist() == ["espn-901", "0022409002", "espn-903", "espn-904"]
    assert read("data", as_of=date(2024, 11, 14), cut=True).games.game_id[1] == "espn-902"


def test_a_report_gets_only_the_tables_that_it_names(here, settings):
    paths = [
        written(here / "games.csv", samples.GAMES),
        written(here / "reports.csv", samples.REPORTS),
    ]

    about = inputs.prepare(paths, None, settings, here / "all")
    for kind in ("games", "reports"):
        inputs.copy(here / "all", [kind], here / kind)

    assert (about["season_start"], about["league"]["timezone"]) == (
        "2024-11-05",
        "America/New_York",
    )
    games, reports = (snapshot.restore(here / kind) for kind in ("games", "reports"))
    assert [len(games.games), len(games.reports), len(reports.games), len(reports.reports)] == [
        4,
        0,
        3,
        2,
    ]


def test_the_first_releases_inputs_open(shared, here):
    with tarfile.open(shared / "released/format-1.tar.xz") as archive:
        archive.extractall(here, filter="data")

    for about in sorted(here.glob("*/site/2025-01-13/*/inputs/dataset.json")):
        data = snapshot.restore(about.parent)
        assert len(data.games) == len(pd.read_csv(about.with_name("games.csv"))) > 0
        assert data.as_of == pd.Timestamp(json.loads(about.read_bytes())["as_of"])
        assert with_gained(data).gained.count() >= 0.9 * len(data.calls)
