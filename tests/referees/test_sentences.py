"""Each conditional wording, on both sides. The example league's facts are the start, and a test changes a few."""

import re
from dataclasses import replace
from datetime import date
from unittest import mock

import pandas as pd
import pytest
from support import prose

from pressrow import crew_card, files
from pressrow.league.dataset import empty
from pressrow.page import facts
from pressrow.referees.verdict import with_tiers
from pressrow.rendering.article import open_prose
from pressrow.rendering.column import of_column

NONSENSE = re.compile(r"\b(nan|None|inf|NaT)\b|[{}]{2}|\ue002")


@pytest.fixture(scope="module")
def built(example, settings, tmp_path_factory):
    folder = tmp_path_factory.mktemp("referees")
    made = prose.edition(example.data, settings, folder, ["referees"])
    return (
        prose.words(made["referees"]),
        facts.read(folder / "referees" / facts.FILE)["facts"],
        folder / "referees",
    )


@pytest.fixture
def say(built, example):
    """A section's words. `verdict__probability=0.5` changes one part of a fact, and `ranking__0__tier` one cell."""

    def say(section, **changes):
        given = facts.loads(facts.dumps(built[1])) | {"as_of": example.data.as_of.date()}
        for path, value in changes.items():
            *outer, last = (
                int(key) if key.isdigit() else key.replace("last", "-1") for key in path.split("__")
            )
            part = given
            for key in outer:
                part = part[-1 if key == "-1" else key]
            part[last] = value(part[last]) if callable(value) else value
        text = prose.section(f"referees/_{section}.qmd", **given)
        assert not NONSENSE.search(re.sub(r"\$[^$]*\$", "", text))
        return text

    return say


def every(**cells):
    return lambda rows: [row | cells for row in rows]


def account(team, gained, lost, **more):
    usual = {"reports": 9, "by_chance": 5, "unusual": False, "false_alarm": 0.02}
    return usual | {"team": team, "gained": gained, "lost": lost, "net": gained - lost, **more}


ALIKE = {
    "verdict__distinguishable": False,
    "refit__verdict__distinguishable": False,
    "ranking": every(tier="unclear"),
}
QUIET = {"pace__week__reports": 0, "week_accounts": []}
NAMED = {"nickname": lambda names: names | {"Ur Owls": "Owls"}}
LEADER = NAMED | {"week_accounts": [account("Ur Owls", 3, 0), account("B", 1, 0)]}
TIED = {"week_accounts": [account("Ur Owls", 3, 0), account("B", 3, 0)], "pace__week__bad_calls": 1}
GAME = {"season": "2043-44", "away": "A", "home": "B", "date": date(2044, 1, 2), "neutral": False}
SHARES = {"lean__teams__distinguishable": True}

# The section, the changes to its facts, words that it must have, and words that it must not.
CASES = [
    ("headline", LEADER, "The Owls came out furthest ahead", "found"),
    (
        "headline",
        LEADER,
        "three late calls went wrongly in favor of the Ur Owls this week, and none against",
        None,
    ),
    ("headline", TIED, "The league found one wrong call in", "Owls"),
    ("headline", QUIET, "reports show that referees differ", "not known"),
    ("headline", QUIET | ALIKE, "reports cannot tell referees apart", "marked wrong more often"),
    (
        "headline",
        LEADER | {"refit__verdict__distinguishable": False},
        "now show that referees differ",
        "furthest",
    ),
    ("headline", {"verdict__distinguishable": False}, "can no longer tell", None),
    ("headline", {"verdict": None, "refit": None}, "Too few reports", "separated from luck"),
    ("headline", {}, "really differ in how often they call fouls", "look missing"),
    ("headline", {"whistle_verdict__distinguishable": False}, "Last Two Minute", "really differ"),
    ("headline", {"missing": [GAME]}, "none for one game of 2043-44", "against B"),
    ("headline", {"missing": [GAME | {"neutral": True}]}, "A against B", "A at B"),
    (
        "headline",
        {"crewless": [GAME] * 20},
        "not known for 20 reports of 2043-44, most recently on January 2",
        None,
    ),
    ("week", {"pace__week__reports": 0}, "No game of the past seven days has a report", "a minute"),
    ("week", {}, "earlier this season", "did not see"),
    ("week", {"pace__before__season": "2042-43"}, "in 2042-43", "earlier this season"),
    ("week", {"pace__before": None}, "The league reviewed", "a minute"),
    ("week", {"pace__week__reports": 20, "pace__week__crewless": 20}, "saw nothing new", "moved"),
    ("week", {"pace__week__crewless": 2}, "did not see two of these", "nothing new"),
    ("week", {"refit": None}, "A week ago there were too few", "verdict"),
    ("week", {"refit__verdict__distinguishable": False}, "mistakes has changed", "stands"),
    (
        "week",
        {"refit__verdict__spread": 0.1, "verdict__spread": 0.2},
        "went from 10% to 20%",
        "is still",
    ),
    (
        "week",
        {"refit__verdict__spread": 0.2, "verdict__spread": 0.201},
        "is still 20%",
        "went from",
    ),
    (
        "week",
        {"refit__average_before": 6.1, "refit__average_now": 5.9},
        "level fell, from 6.1 to 5.9",
        "rose",
    ),
    ("week", {"refit__average_before": 5.9, "refit__average_now": 6.1}, "level rose", "fell"),
    (
        "week",
        {"refit__average_before": 5.91, "refit__average_now": 5.9},
        "stands",
        "league’s level",
    ),
    (
        "week",
        {"refit__movers": []},
        "No referee’s standing against the average moved",
        "largest moves",
    ),
    ("week", {}, "The largest moves", "cannot be told apart"),
    ("week", ALIKE, "still cannot be told apart", "largest moves"),
    (
        "week",
        {"lately": every(neutral=True), "lately_wrong": every(neutral=True)},
        " vs. ",
        r"\w at [A-Z]",
    ),
    (
        "week",
        {"lately_wrong": every(gainer=None, gained="neither")},
        r"\| Neither \|",
        r"\| Unknown \|",
    ),
    (
        "week",
        {"lately_wrong": every(gainer=None, gained=None, clock=None, seconds=None)},
        r"\| Unknown \|",
        "Neither",
    ),
    ("week", {}, "reports that came late", None),
    ("week", {"lately": every(earlier=False)}, "This week", "came late"),
    (
        "gained",
        {"accounts": [account("A", 3, 1), account("B", 1, 3)]},
        "the A, who have gained two more",
        "luck alone",
    ),
    (
        "gained",
        {"accounts": [account("A", 2, 1), account("B", 2, 1), account("C", 0, 2)]},
        "A and B, who have each",
        None,
    ),
    (
        "gained",
        {"accounts": [account("A", 1, 1), account("B", 1, 1)]},
        "gained as many as it has lost",
        "Furthest",
    ),
    (
        "gained",
        {"accounts": [account("A", 9, 0, unusual=True), account("B", 0, 9)]},
        "One team is further",
        "No team",
    ),
    (
        "gained",
        {"sides": {"neither": 1, "unknown": 2}},
        "One other call helped neither side. The side is unknown for two",
        None,
    ),
    ("gained", {}, r"get the calls\?\*\* Not that", "Yes,|Clearly"),
    (
        "gained",
        {"lean__home__distinguishable": True, "lean__home_share__share": 0.56},
        "Yes, more than their half",
        None,
    ),
    (
        "gained",
        {"lean__home__distinguishable": True, "lean__home_share__share": 0.44},
        "visitors get more",
        "Yes",
    ),
    ("gained", SHARES, "no one team stands clear", "Clearly"),
    (
        "gained",
        SHARES | {"lean__shares__0__tier": "more"},
        "Clearly above an even share",
        "Clearly below",
    ),
    ("gained", {"lean": None}, "Who gained", "home teams"),
    (
        "whistles",
        {},
        "really differ.*highest estimate is for.*lowest estimate is for",
        "goes through",
    ),
    (
        "whistles",
        {"whistle_ranking": every(tier="unclear")},
        "none of 56 clearly call more",
        "estimate is for",
    ),
    ("whistles", {"whistle_ranking__0__rank_high": 12}, "as low as 12th", None),
    ("whistles", {"whistle_ranking__0__rank_high": 1}, "highest estimate", "exact order"),
    (
        "whistles",
        {"whistle_verdict__distinguishable": False},
        "none is named",
        r"really differ|estimate is for|\| Rank",
    ),
    (
        "whistles",
        {"feed__unheard": 40},
        "goes through January 10, 2044. Nothing on whistles counts the 40 games",
        None,
    ),
    ("whistles", {"whistle_verdict": None}, "it takes 30 games", "an average referee called"),
    ("whistles", {"feed": None, "whistle_verdict": None}, "no play-by-play", "Who blows"),
    ("foul_kinds", {}, "technical fouls in 100 games. The highest estimate is for", None),
    (
        "foul_kinds",
        {"kinds__last__ranking": every(tier="unclear")},
        "Technical .* Cannot be told",
        "estimate is for",
    ),
    ("home_share", {}, "differs by referee.*Crews differ less", None),
    ("home_share", {"home__crew__spread_high": 1}, "Referees differ in the share", "differ less"),
    ("home_share", {"home__crew__distinguishable": False}, "too small or too uncertain", None),
    ("home_share", {"home__crew__distinguishable": True}, "differs by referee", "too small"),
    (
        "home_share",
        {"home__own__distinguishable": False},
        "cannot be told apart",
        "differs by referee",
    ),
    (
        "whistle_checks",
        {"whistle_scores": every(standing="better")},
        "it beats one league-wide rate,",
        "trails",
    ),
    (
        "whistle_checks",
        {"whistle_scores": every(standing="level")},
        "cannot be separated from",
        "beats",
    ),
    ("whistle_checks", {"whistle_scores": every(standing="worse")}, "it trails", "beats"),
    ("whistle_checks", {"whistle_scores": None}, "not yet games", "MAE"),
    (
        "verdict",
        {},
        "clearly more bad calls.*bottom ten.*the gap is about.*Head to head",
        "Nobody can say",
    ),
    (
        "verdict",
        ALIKE,
        "Nobody can say.*unlikely to exceed.*has no names",
        "gap is about|clearly|Head to head",
    ),
    ("verdict", {"ends": 6}, "the bottom six.*Top 6", "top ten|bottom ten"),
    ("verdict", {"ranking": every(tier="unclear")}, "No one referee stands clear", "clearly more"),
    ("verdict", ALIKE | {"could_be_average": 56}, "Every referee could be average", None),
    ("verdict", ALIKE | {"could_be_average": 50}, "50 of 56 referees could be average", None),
    ("verdict", ALIKE | {"verdict__probability": 0.9498}, "That chance is 94.9%", None),
    ("verdict", {"this_season__reports": 5}, "The season is young", None),
    (
        "wrong_whistles",
        {"graded__verdict__distinguishable": False, "graded__rates": []},
        "nobody is named",
        r"\|",
    ),
    (
        "wrong_whistles",
        {"graded__verdict__distinguishable": True},
        "by more than luck explains",
        "nobody is named",
    ),
    ("exponential", {"alike": {"lowest": 1, "highest": 8.2}}, "an 8-fold gap", "[Tt]he article"),
    (
        "exponential",
        {"alike": {"lowest": 1, "highest": 1.4}},
        "a 1.4-fold gap",
        "Referee by referee",
    ),
    ("exponential", {"this_season__fitted": False}, "too early to fit it", "-fold"),
    ("exponential", {"deviations__rate_pooled": 0}, "Pooling shrinks", None),
    ("exponential", {"deviations__rate_pooled": 99}, "understates", "Pooling shrinks"),
    (
        "exponential",
        {"comparison__0__against_league_rate": "better"},
        "predicts better than one.*Any edge",
        None,
    ),
    (
        "exponential",
        {"comparison__0__against_league_rate": "worse"},
        "pooled model predicts worse than one",
        "Any edge",
    ),
    ("checks", {"shuffled": 0.3}, "no clear sign that the crew matters", "differ more"),
    ("checks", {"shuffled": 0.01}, "differ more than chance", "hints"),
    ("checks", ALIKE | {"shuffled": 0.01}, "hints at some difference", None),
    ("checks", {"priors": every(distinguishable=True)}, "verdict holds", None),
    ("checks", {"priors__0__distinguishable": False}, "depends on the prior", "verdict holds"),
    ("checks", {"reliability__last__correlation_low": 0.1}, "Some of a record carries over", None),
    (
        "checks",
        {"reliability__last__correlation_low": -0.1},
        "no clear sign that a record",
        "Some of",
    ),
    ("checks", {"reliability": []}, "cannot be checked", "Skill should"),
    (
        "checks",
        {"drift": every(level_low=0.1, level_high=0.9)},
        "No season’s level stands clear",
        None,
    ),
]


@pytest.mark.parametrize(("section", "changes", "present", "absent"), CASES)
def test_the_wording_follows_the_facts(say, section, changes, present, absent):
    text = say(section, **changes)

    assert re.search(present, text, re.DOTALL), text[:2000]
    assert not absent or not re.search(absent, text)


def test_two_seasons_stand_clear_even_if_the_lowest_is_a_young_one(say):
    bars = [(0.3, 0.1, 0.9), (0.5, 0.45, 0.55), (0.7, 0.65, 0.75)]
    drift = [
        {"season": "s", "level": level, "level_low": low, "level_high": high}
        for level, low, high in bars
    ]

    assert "moves from season to season" in say("checks", drift=drift)


def test_nothing_speaks_of_bias_and_no_wrong_call_has_one_owner(built):
    text, _, folder = built
    tables = {path.stem: pd.read_csv(path) for path in folder.glob("tables/*.csv")}

    assert not re.search(r"(?i)bias|favou?ritism", text)
    assert not any({"referee", "game_id"} <= set(table) for table in tables.values())
    assert {"referee", "games", "fouls", "rate_low", "rank_high"} < set(tables["whistles"])
    assert tables["gained"].gained.sum() == tables["season_calls"].gainer.count() > 100


def few_reviews(data):
    return replace(
        data,
        reports=data.reports.tail(3),
        calls=data.calls[data.calls.game_id.isin(data.reports.game_id[-3:])],
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: data.before(pd.Timestamp("2040-10-23")), "Too few reports"),
        (lambda data: data.before(pd.Timestamp("2040-10-25")), "it takes 30 games"),
        (
            lambda data: few_reviews(data.before(pd.Timestamp("2040-11-05"))),
            "Too few reports.*Who blows the whistle",
        ),
        (
            lambda data: replace(
                data,
                reports=data.reports.tail(29)
                .assign(home=None, away=None)
                .astype(empty("reports").dtypes),
                **{"calls": empty("calls"), "games": empty("games"), "large": {}},
            ),
            "Game example-",
        ),
    ],
)
def test_thin_data_still_give_a_page(example, settings, tmp_path, change, words):
    made = prose.edition(change(example.data), settings, tmp_path, ["referees"])

    assert re.search(words, prose.words(made["referees"]), re.DOTALL)
    assert not any(
        NONSENSE.search(re.sub(r"\$[^$]*\$", "", prose.words(one))) for one in made.values()
    )


FINISH = {
    "kind": "call_finish",
    "winner": "Owls",
    "loser": "Elks",
    "won": 101,
    "lost": 99,
    "gained": 1,
    "against": 0,
}
FINISH |= {
    "date": date(2044, 1, 8),
    "overtimes": 0,
    "quarter": 4,
    "seconds": 0.4,
    "call_type": "Foul: Shooting",
    "grade": "INC",
}
LEDGER = account("Owls", 0, 7, kind="call_ledger", among=30, p_value=0.016)
END = {"referee": "Ann Ames", "rate": 15.2, "rank_high": 6, "average": 13}


@pytest.mark.parametrize(
    ("story", "words"),
    [
        (
            FINISH,
            "A wrong call went against the Elks.*101–99 on Friday.*a missed shooting foul with one second left\\.",
        ),
        (
            FINISH | {"gained": 3, "against": 1, "grade": "IC"},
            "Three wrong calls.*one the other way. The last.*mistaken",
        ),
        (
            FINISH | {"overtimes": 1, "call_type": None},
            "in overtime on.*missed call with one second left in regulation",
        ),
        (
            FINISH | {"overtimes": 1, "quarter": 5, "call_type": "Turnover: Traveling"},
            "travel with .* in overtime",
        ),
        (FINISH | {"seconds": None}, r"shooting foul\. The review does not say"),
        (LEDGER, "7–0 against the Owls.*no great surprise"),
        (
            LEDGER | {"gained": 20, "lost": 2, "net": 18, "p_value": 1e-4},
            "20–2 for the Owls.*rare even among 30",
        ),
        (
            {"kind": "call_errors", "rate": 0.34, "last": 0.53, "games": 99},
            "fewer wrong calls.*0.34.*0.53",
        ),
        ({"kind": "call_errors", "rate": 0.53, "last": 0.34, "games": 99}, "more wrong calls"),
        ({"kind": "call_fouls", "rate": 44, "last": 40, "games": 99}, "up by 4.0"),
        ({"kind": "call_fouls", "rate": 40, "last": 44, "games": 99}, "down by 4.0"),
        ({"kind": "call_verdict", "distinguishable": True}, "now show that referees differ"),
        ({"kind": "call_verdict", "distinguishable": False}, "no longer tell.*no best referee"),
        (
            {"kind": "call_whistles", "games": 400, "most": END, "fewest": END},
            "first to sixth.*not worse refereeing",
        ),
        (
            {"kind": "call_whistles", "games": 400, "most": END | {"rank_high": 1}, "fewest": END},
            r"15.2 fouls a game\. ",
        ),
    ],
)
def test_each_story_is_worded(tmp_path, story, words):
    facts.append(tmp_path / "referees" / facts.FILE, "stories", {"1": story | {"size": 5}})
    report = {
        "name": "referees",
        "title": "",
        "link": "",
        "pdf": None,
        "headline": "",
        "summary": "",
        "credits": [],
    }

    with prose.undrawn(tmp_path):
        column = of_column(
            "", tmp_path, [report], prose.known_facts(as_of=date(2044, 1, 11)), files.BUNDLED
        )

    assert re.search(words, prose.words(column), re.DOTALL), prose.words(column)


@pytest.mark.parametrize(
    ("changes", "title", "post"),
    [
        ({"league": 1}, "fouls with this crew, more than usual", "isn’t worse refereeing"),
        ({"league": 99}, "fewer than usual", "average crew 99.0"),
        ({}, "much as usual", "play-by-play to Jan"),
        (
            {"distinguishable": False},
            "cannot be told from an average one",
            "can’t tell referees apart",
        ),
        (
            {"counts": "bad_calls", "swing": None},
            "late wrong calls",
            "grade crews, not individuals",
        ),
    ],
)
def test_the_crew_card(example, changes, title, post):
    card = crew_card(example.data, list(example.rates.index[:3]))
    card = replace(
        card, outlook=replace(card.outlook, **{"league": card.outlook.expected["mean"], **changes})
    )

    assert title in prose.section("referees/_crew_card.md", **card.facts()) and post in card.post


@pytest.mark.parametrize(
    ("basis", "said"),
    [
        ({"last_game_date": date(2043, 6, 9)}, "No game since June 9 is in these estimates"),
        ({"leans_on_earlier": True}, "rest largely on earlier seasons"),
        ({"postseason_games": 12}, "regular season and its 12 postseason games"),
        ({}, ""),
    ],
)
def test_the_whistles_say_what_they_rest_on(basis, said):
    usual = {
        "season": "2043-44",
        "last_game_date": date(2044, 1, 9),
        "leans_on_earlier": False,
        "postseason_games": 0,
    }
    page = open_prose(
        files.BUNDLED, "referees/", {"basis": usual | basis, "day": date(2044, 1, 11)}, {}
    )

    words = page.excerpt('{% import "_words.md" as say %}{{ say.rests_on(basis, day) }}', "test", 1)

    assert said in words and bool(words) == bool(said)


def test_a_tier_is_what_the_printed_numbers_say():
    table = pd.DataFrame(
        {"rate_low": [12.74, 12.76, 11], "rate_high": [14, 14, 12.66], "rate": 13.0}
    )
    verdict = mock.Mock(distinguishable=True)

    assert with_tiers(table, verdict, average=12.7).tier.tolist() == ["unclear", "more", "unclear"]
