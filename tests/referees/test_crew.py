from dataclasses import replace

import pytest
from support.running import pressrow

from pressrow import PressrowError, crew_card, load_settings
from pressrow.referees.crew import identify

NAMES = ["Alder Baseline", "Briar Whistle", "Hazel Jumpball"]
KNOWN = ["Ann Ames", "Bo Van Boyd", "Cy Cruz", "Di Cruz", "Ed Eze", "Flo Eze", "Gus Gray"]
WORKING = set(KNOWN) - {"Flo Eze", "Gus Gray"}


def third(name, new=()):
    return identify(["Ann Ames", "Cy Cruz", name], KNOWN, WORKING, {"Di Old": "Di Cruz"}, new)[2]


def test_the_command_prints_a_post_and_saves_a_picture(here):
    post = pressrow(
        "crew", *(name.lower() for name in NAMES), "--set", "author=A. Writer"
    ).stdout.strip()

    assert len(post) <= 280 and all(name in post for name in NAMES)
    assert all(
        words in post
        for words in ("Simulated", "Expected fouls", "average crew", "2044", "By A. Writer")
    )
    assert next(here.glob("build/crews/*.png")).read_bytes().startswith(b"\x89PNG")
    assert next(here.glob("build/crews/*.txt")).read_text().strip() == post


def test_a_crew_is_set_against_an_average_crew_of_the_same_season(example):
    ranked = list(example.foul_rates.sort_values().index)
    season = example.data.whistles.query("season == '2043-44'")

    quiet, busy = (crew_card(example.data, names).outlook for names in (ranked[:3], ranked[-3:]))

    assert (
        quiet.league
        == busy.league
        == pytest.approx(3 * 48 * season.fouls.sum() / season.minutes.sum(), rel=0.01)
    )
    assert quiet.expected.mean_high < quiet.league < busy.expected.mean_low
    truth = busy.league + 0.7 * (example.foul_rates[ranked[-3:]] - example.foul_rates.mean()).sum()
    assert busy.expected.mean_low < truth < busy.expected.mean_high


def test_with_no_play_by_play_the_card_is_on_wrong_calls(example):
    card = crew_card(replace(example.data, large={}), NAMES)

    assert "wrong calls in a close last 2 min" in card.post and "fouls" not in card.post
    assert card.outlook.expected["mean"] == pytest.approx(card.referees.rate.sum() * 2 / 48)
    assert card.outlook.league == pytest.approx(example.rates.mean() * 3 * 2 / 48, rel=0.2)


def test_a_newcomer_gets_the_populations_distribution(example):
    card = crew_card(example.data, [*NAMES[:2], "Quince Newcomer"])

    width = card.referees.rate_high - card.referees.rate_low
    assert card.referees.new.tolist() == [False, False, True] and width.idxmax() == 2
    assert card.referees.rate[2] == pytest.approx(card.outlook.average, rel=0.02)
    assert "Quince Newcomer (new)" in card.post


@pytest.mark.parametrize("large", [None, {}])
def test_long_names_still_fit(example, large):
    data = replace(example.data, large=example.data.large if large is None else large)

    assert (
        len(
            crew_card(
                data, [letter * 80 for letter in "xyz"], load_settings(None, [f"author={'w' * 90}"])
            ).post
        )
        <= 280
    )


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("van boyd", "Bo Van Boyd"),
        ("Van Boyd, Bo", "Bo Van Boyd"),
        ("Bo Van Boyd (#48)", "Bo Van Boyd"),
        ("Eze", "Ed Eze"),
        ("Gray", "Gus Gray"),
        ("Di Old", "Di Cruz"),
        ("Zed Zimmer", "Zed Zimmer"),
    ],
)
def test_a_name_as_people_type_it(typed, name):
    assert third(typed) == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Gus Grey", 'mean "Gus Gray"'),
        ("Van Boid", 'mean "Bo Van Boyd"'),
        ("Cruz", '"Cy Cruz" or "Di Cruz"'),
        ("Gus", 'mean "Gus Gray"'),
        ("Ames", "three different"),
        (" ", "1 to 80"),
        ("TBD", "a referee’s name"),
        ("a\x01b", "a referee’s name"),
    ],
)
def test_a_doubtful_name_is_refused(typed, message):
    with pytest.raises(PressrowError, match=message):
        third(typed)


def test_a_near_miss_can_be_declared_new():
    assert third("Gus Grey", new=["Gus Grey"]) == "Gus Grey"
