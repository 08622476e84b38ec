"""What players did, the awards, and the odds under what a writer supposes."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support.running import pressrow as command
from support.running import written

import pressrow
from pressrow.errors import PressrowError
from pressrow.ingest.pipeline import read_files
from pressrow.league.dataset import DAY, WEEK
from pressrow.settings import load_settings
from pressrow.teams.people import awards, form, nights
from pressrow.teams.people.lines import Lines
from pressrow.teams.week.outlook import Outlook
from pressrow.teams.week.week import Week

FEW = ["teams.simulations=4000"]
MVPS = ["Kevin Durant", "Stephen Curry", "Stephen Curry", "Russell Westbrook", "James Harden"]
MVPS += ["Giannis Antetokounmpo"] * 2 + ["Nikola Jokić"] * 2
MVPS += ["Joel Embiid", "Nikola Jokić", "Shai Gilgeous-Alexander"]  # from 2013-14


@pytest.fixture(scope="module")
def real(shared, settings):
    return read_files([shared / "data/nba/games", shared / "data/players"], settings)


def lines_on(data, day):
    return Lines(data.before(pd.Timestamp(day)))


def with_box(data, box):
    return replace(data, large=data.large | {"box_scores": box})


def test_the_only_night_of_its_kind_and_the_most_since(real):
    march = nights.nights(lines_on(real, "2025-03-10")).nsmallest(1, "chance").iloc[0]
    november = nights.nights(lines_on(real, "2024-11-18")).set_index("points").loc[60]

    assert [march.player, march.points, march.rebounds, march.assists] == [
        "Nikola Jokić",
        31,
        21,
        22,
    ]
    assert (march.feat, march.others) == ("all_round", 0)
    box = real.box_scores[real.box_scores.date < "2024-11-15"]
    assert november.others == (box.points >= 60).sum()
    assert november.since_date == box.date[box.points >= 60].max()
    assert november.career_high == 44


def test_no_career_high_without_the_whole_career(real):
    data = real.before(pd.Timestamp("2024-11-18"))
    box = data.box_scores
    his = box[box.player.str.contains("Aaron Fox")].game_id.iloc[30]

    for rows in (box[box.game_id != his], box[box.season >= "2016-17"]):
        assert np.isnan(
            nights.nights(Lines(with_box(data, rows))).set_index("points").career_high[60]
        )


def test_the_pages_figure_is_how_often_the_league_agrees(real, shared):
    chosen = pd.read_csv(shared / "expected/players_of_the_week.csv", parse_dates=["date"])
    recent = with_box(real, real.box_scores[real.box_scores.season.between("2013-14", "2015-16")])
    agreed = []
    for day, names in chosen.drop_duplicates().groupby("date").player:
        ours = pressrow.players_of_the_week(recent.before(day - day.day_of_week * DAY))
        agreed += names.isin(ours.player.head(5)).tolist()

    assert np.mean(agreed) >= 0.75
    assert round(np.mean(agreed), 2) == real.league.week_players_agreement.share


def test_each_mvp_finishes_in_our_first_three(real):
    ends = (
        real.games[real.games.stage == "regular"].groupby("season").date.max()["2013-14":"2024-25"]
    )

    for end, winner in zip(ends, MVPS, strict=True):
        ladder = awards.mvp_ladder(lines_on(real, end + DAY), 0.95, np.random.default_rng(1))
        assert winner in ladder.player[ladder["rank"] <= 3].tolist()
        assert ladder.value.between(ladder.value_low, ladder.value_high).all()
    short = ladder[ladder["rank"].isna()]
    assert len(short) and (short.games_possible < 65).all()


def test_a_planted_run_and_step_are_found_and_a_lost_box_score_leaves_the_run_unknown(example):
    data = example.data
    lines = Lines(data)
    star = lines.week.groupby("player_id").minutes.sum().idxmax()
    box = data.box_scores.copy()
    last = box[box.player_id == star].sort_values("date").index[-11:]
    box.loc[last, "points"] = np.array([9] + [45] * 10, dtype=box.points.dtype)
    name = box.player[last[-1]]

    planted = Lines(with_box(data, box))
    holed = Lines(with_box(data, box[box.game_id != box.game_id[last[5]]]))

    assert set(form.runs(planted).query("player == @name").length) == {10}
    assert name in form.steps(planted, 0.95).player.tolist()
    assert name not in form.runs(holed).player.tolist()
    assert len(form.steps(lines, 0.95)) <= 2


@pytest.fixture(scope="module")
def week(example):
    return Week(Outlook(example.data, load_settings(None, FEW)))


@pytest.fixture(scope="module")
def bubble(week):
    """The team whose place is most in doubt, and its most valuable player."""
    team = (week.teams.playoffs - 0.5).abs().idxmin()
    players = week.outlook.players
    return week.teams.team[team], players.loc[players.worth[players.franchise == team].idxmax()]


def test_seeds_add_up_and_the_schedule_is_of_real_opponents(week):
    odds = week.odds.table.groupby("conference")

    assert np.allclose(odds.top_six.sum(), 6, atol=0.01) and np.allclose(
        odds.play_in.sum(), 4, atol=0.01
    )
    team = week.teams.index[0]
    left = week.outlook.games[week.outlook.games.home_score.isna()]
    rivals = [
        *left.away_franchise[left.home_franchise == team],
        *left.home_franchise[left.away_franchise == team],
    ]
    assert week.teams.schedule_left[team] == pytest.approx(
        week.teams.rating[rivals].mean(), abs=0.05
    )


def test_a_magic_number_is_zero_only_for_a_sure_place(nba):
    table = Week(
        Outlook(nba.before(pd.Timestamp("2025-03-31")), load_settings(None, FEW))
    ).odds.table

    assert (table.top_six[table.magic_number == 0] == 1).all()
    assert table.top_six[table.magic_number.isna()].eq(0).all()
    assert table.magic_number["CLE"] == 0 < table.magic_number["DET"]


def test_what_is_supposed_moves_the_odds_its_own_way(example, week, bubble):
    name, star = bubble
    other = week.teams.team.iloc[-1]

    def change(**supposed):
        table = pressrow.season_odds(
            example.data, week.outlook.settings, **supposed
        ).table.set_index("team")
        assert table.playoffs_real.sum() == pytest.approx(week.teams.playoffs.sum())
        return table.wins - table.wins_real

    assert change(wins={name: 4})[name] > 1
    assert change(absences=[star.player])[name] < -0.5
    traded = change(moves={star.player: other})
    assert traded[name] < -0.5 and traded[other] > 0.5


def test_an_absences_effect_agrees_with_supposing_it(example, week, bubble):
    name, star = bubble

    effect = week.effects.of_return(star.name).iloc[0]
    supposed = pressrow.season_odds(
        example.data, week.outlook.settings, absences=[star.player]
    ).table

    assert effect.playoffs_otherwise == pytest.approx(
        supposed.set_index("team").playoffs[name], abs=0.06
    )
    assert effect.playoffs_otherwise < effect.playoffs


@pytest.mark.parametrize(
    ("supposed", "said"),
    [
        ({"wins": ["Nobody"]}, "Nobody"),
        ({"absences": ["No One"]}, "No One"),
        ({"moves": [{"player": "A B"}]}, "moves: to"),
        ({"wins": ["x"] * 201}, "over the limit"),
    ],
)
def test_what_cannot_be_supposed_is_named(example, week, supposed, said):
    with pytest.raises(PressrowError, match=said):
        pressrow.season_odds(example.data, week.outlook.settings, **supposed)


def test_the_command_prints_the_teams_that_change(here, bubble):
    said = command(
        "what-if", "--out", bubble[1].player, "--csv", "odds.csv", "--set", FEW[0]
    ).stdout

    assert bubble[0] in said and "playoffs if so" in said and "simulated" in said
    assert len(pd.read_csv("odds.csv")) == 30
    assert "nothing to suppose" in command("what-if", fails=True).stderr


def test_a_betting_line_finds_its_coming_game_and_no_later_one(here, shared):
    written(
        "lines.csv",
        "date,home,away,market_margin\n2025-01-13,Knicks,Pistons,7.5\n2025-01-23,Bucks,Heat,6\n",
    )
    settings = load_settings(None, ["teams.outside_forecasts=lines.csv"])
    data = pressrow.load(shared / "data/nba/games", "2025-01-13", settings)
    week = Week(Outlook(data, settings))

    games = week.with_lines(week.coming.query("model == 'forecast'")).dropna(subset="line")

    assert games[["home_franchise", "line"]].to_numpy().tolist() == [["NYK", 7.5]]
    assert len(data.outside) == 1 and games.date.max() < data.as_of + WEEK
