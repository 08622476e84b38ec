"""Each conditional wording of the column's regular season, on both sides, from invented facts."""

import pytest
from support.column import column, day, forecast, game, games, moved

from pressrow import files
from pressrow.running.report_modules import run_module


def check(said, *phrases):
    """A phrase that starts with ! must be absent."""
    for phrase in phrases:
        assert (phrase.removeprefix("!") in said) != phrase.startswith("!"), f"{phrase}\n\n{said}"


def rout(one=None, **more):
    return {"kind": "rout", "game": one or game(30), "as_wide": 1} | more


def run(kind, won=True, **more):
    last = game(5 if won != (kind == "streak_ended") else -5)
    facts = {
        "kind": kind,
        "won": won,
        "length": 8,
        "began": day(-20),
        "margin": 9,
        "games": [last],
        "game": last,
    }
    facts |= {
        "ended": kind == "streak_ended",
        "from_the_start": kind == "start",
        "as_long_this_season": [9],
    }
    return facts | {"last_as_long": "2042-43", "starts_as_long": [{}] * 3} | more


def swing(kind, *margins, **more):
    played = [game(margin, against) for margin, against in zip(margins, "BCD", strict=False)]
    return {"kind": kind, "games": played, "game": played[0]} | more


def test_names_are_full_once_and_take_an_article_only_in_a_listed_league():
    story = run("streak_ended", team="D")

    check(
        column(story),
        "Herons end Fog’s eight-game",
        "The Dunmere Fog had won",
        "given the Herons a 40%",
    )
    check(column(story, listed=False), "\nDunmere Fog had won", "given Herons a", "!the Herons")
    check(column(run("streak_ended")), "Herons end Anvils’ eight")


@pytest.mark.parametrize(
    ("played", "said"),
    [
        (game(30), "Anvils rout Herons by 30"),
        (game(24), "Anvils beat Herons by 24"),
        (game(overtimes=1, place="away"), "105–100 in overtime on the road on Sunday."),
        (game(overtimes=2, place="neutral", date=day(-7)), "105–100 in two overtimes last Monday."),
        (game(date=day(-9)), "at home on January 2"),
        (game(expected=3), "expected the Anvils to win by 3"),
        (game(expected=-3), "expected the Anvils to lose by 3"),
        (game(expected=0.4), "!had expected"),
        (game(picked=False), "!had expected"),
    ],
)
def test_a_result(played, said):
    check(column(rout(played)), said, "!widest")


def test_a_record_margin_needs_a_season_behind_it():
    check(column(rout(as_wide=0)), "the widest margin of the season so far")
    check(column(rout(as_wide=0), season_games=50), "!widest")


@pytest.mark.parametrize(
    ("row", "said"),
    [
        (moved("playoffs", 0.5, 0.6), "their playoff odds rose from 50% to 60%"),
        (
            moved("title", 0.3, 0.2),
            "Even so, the Anvils’ title odds fell from 30% to 20% in a week when they went 2–1",
        ),
        (moved("playoffs", 0.5, 0.53), "first in our ratings, 5.0 points a game better than"),
        (moved("playoffs", 0.9, 1), "!playoff odds"),
        ({"rating": -2}, "2.0 points a game worse than"),
        ({"rank_before": 3}, "first in our ratings, up from third"),
        ({"rank": 3}, "third in our ratings, down from first"),
        ({"rank": 3, "change_from_adjustments": -5}, "our own adjustment of −5.0 points"),
    ],
)
def test_where_the_week_leaves_a_team(row, said):
    check(column(rout(), clubs={"A": row}), said)


@pytest.mark.parametrize(
    ("story", "phrases"),
    [
        (
            run("streak"),
            [
                "Anvils beat Herons for an eighth straight win",
                "makes eight in a row",
                "!longest",
                "!last week",
            ],
        ),
        (
            run("streak", False, length=5),
            ["fall to Herons for a fifth straight loss", "five losses in a row"],
        ),
        (
            run("streak", games=games(1, 2, 3)),
            ["beat the Brackwater Herons (three times) last week"],
        ),
        (run("streak", False, games=games(-1, -2)), ["lost to the Brackwater Herons (twice) last"]),
        (
            run("streak", length=5, as_long_this_season=[]),
            ["five wins in a row go back", "Anvils’ run is the league’s longest this season."],
        ),
        (
            run("streak", False, as_long_this_season=[8]),
            ["Anvils’ slide is tied for the league’s longest"],
        ),
        (run("streak", last_as_long=None), ["longest in one season since at least 2038-39"]),
        (
            run("streak_ended", last_as_long="2039-40"),
            ["Anvils’ run was their longest in one season since 2039-40"],
        ),
        (
            run("streak_ended", False),
            ["beat Herons to end an eight-game slide", "had lost eight in a row since"],
        ),
        (
            run("streak_ended", from_the_start=True),
            ["their first loss after eight wins", "won their first eight"],
        ),
        (run("streak_ended", game=game(-5, picked=False)), ["!We had given"]),
        (
            run("start", length=3),
            [
                "beat Herons to reach 20–10",
                "have won their first three",
                "Last week they",
                "!Since",
            ],
        ),
        (
            run("start", False, length=1),
            ["fall to 20–10 with a loss", "have lost their", ". They lost 100–95 to the"],
        ),
        (run("start", games=games(9, 2)), ["to start the season", "closest game was 102–100"]),
        (run("start", starts_as_long=[]), ["No other team has started 20–10", "!closest"]),
        (
            run("start", starts_as_long=[{"season": "2039-40", "team": "X"}]),
            ["only other team to", "was the 2039-40 X"],
        ),
        (
            run("start", starts_as_long=[{"season": "2043-44", "team": "X"}] * 2),
            ["were this season’s X and this"],
        ),
    ],
)
def test_streaks(story, phrases):
    check(column(story), *phrases)


def test_odds_that_moved_against_the_story_are_set_off():
    ended = run("streak_ended")

    check(
        column(ended, clubs={"A": moved("playoffs", 0.5, 0.6)}),
        "Even so, the Anvils’ playoff odds rose",
    )
    check(
        column(ended, clubs={"A": moved("title", 0.3, 0.2)}),
        "and their title odds fell",
        "!Even so",
    )


@pytest.mark.parametrize(
    ("now", "won", "lost", "headline"),
    [
        (0.8, 3, 0, "Anvils’ playoff odds climb to 80% after a 3–0 week"),
        (0.55, 1, 3, "Anvils’ playoff odds sink to 55% after a 1–3 week"),
        (0.8, 1, 3, "!after a"),
        (0.8, 2, 1, "!after a"),
    ],
)
def test_next_weeks_headline_on_odds_has_another_shape(now, won, lost, headline):
    row = moved("playoffs", 0.7, now) | {"week_won": won, "week_lost": lost}

    check(column(swing("playoff_swing", 5), clubs={"A": row}, as_of=day(7)), headline, "!as their")


def test_two_swings_in_one_week_do_not_share_a_headline():
    clubs = dict.fromkeys("AC", moved("playoffs", 0.6, 0.4))

    text = column(swing("playoff_swing", -5), swing("playoff_swing", -5, team="C"), clubs=clubs)

    check(text, "Anvils’ playoff odds drop below even", "Comets’ playoff odds sink to 40%")


def test_a_short_history_supports_no_claim_about_history():
    check(column(run("streak", last_as_long=None), seasons=["2043-44"]), "!longest")
    check(column(run("start", starts_as_long=[]), seasons=["2043-44"]), "!No other team")


@pytest.mark.parametrize(
    ("story", "row", "phrases"),
    [
        (
            swing("playoff_swing", 5, -5),
            (0.4, 0.6),
            ["not to make the playoffs", "but beat", "largest gain", "first place"],
        ),
        (
            swing("playoff_swing", -5, 5),
            (0.6, 0.4),
            ["drop below even, to 40%", "but lost to", "largest drop"],
        ),
        (swing("playoff_swing", 5), (0.6, 0.8), ["beat Herons as their playoff odds climb to 80%"]),
        (
            swing("playoff_swing", -5),
            (0.4, 0.2),
            ["lose to Herons as their playoff odds sink to 20%"],
        ),
        (swing("playoff_swing", -5, game=None), (0.6, 0.8), ["Anvils’ playoff odds climb to 80%"]),
        (swing("playoff_swing", 5, game=None), (0.8, 0.6), ["Anvils’ playoff odds sink to 60%"]),
        (
            swing("title_swing", 5),
            (0.2, 0.3),
            ["beat Herons as their title odds rise", "nearest rivals are the Herons"],
        ),
        (
            swing("title_swing", -5),
            (0.2, 0.1),
            ["lose to Herons as their title odds slip", "Herons are our favorites"],
        ),
        (swing("title_swing", 5, game=None), (0.2, 0.1), ["Anvils’ title odds slip to 10%"]),
        (swing("title_swing", -5, game=None), (0.2, 0.3), ["Anvils’ title odds rise to 30%"]),
    ],
)
def test_swings_in_the_odds(story, row, phrases):
    goal = "title" if story["kind"] == "title_swing" else "playoffs"

    check(column(story, clubs={"A": moved(goal, *row)}), *phrases)


@pytest.mark.parametrize(
    ("played", "said"),
    [
        ([game(5), game(-5)], "Anvils split two games with the Brackwater Herons, and their"),
        ([game(5), game(-5), game(5, "C")], "Herons and beat the Cinderfall Comets, and"),
        (
            [game(5), game(-5), game(5, "C"), game(-5, "D")],
            "Herons, lost to the Dunmere Fog but beat the",
        ),
        ([game(5), game(-5), game(6)], "lost to the Brackwater Herons but beat the Herons (twice)"),
    ],
)
def test_a_week_against_the_same_team(played, said):
    check(
        column(swing("playoff_swing", 5, games=played), clubs={"A": moved("playoffs", 0.6, 0.7)}),
        said,
    )


def test_only_the_largest_swing_is_called_that():
    clubs = {"A": moved("playoffs", 0.6, 0.7), "B": moved("playoffs", 0.1, 0.4)}

    check(column(swing("playoff_swing", 5), clubs=clubs), "!largest")


@pytest.mark.parametrize(
    ("margins", "row", "phrases"),
    [
        (
            (9, 3),
            {"change": 2, "rank_before": 4},
            ["by 9 and climb to first", "outscoring their opponents by 12", "up 2.0"],
        ),
        (
            (-9, -3),
            {"change": -2, "rank": 4},
            ["lose to Herons by 9 and slip to fourth", "were outscored by 12", "down 2"],
        ),
        (
            (-1, -1),
            {"change": 2},
            ["go 2–1 and gain 2.0 in our ratings", "!outscor", "!playoff odds"],
        ),
        (
            (1,),
            {"change": -2} | moved("playoffs", 0.6, 0.5),
            ["and drop 2.0 in our", "odds went from 60% to 50%"],
        ),
    ],
)
def test_swings_in_a_rating(margins, row, phrases):
    check(column(swing("rating_swing", *margins), clubs={"A": row}), *phrases)


@pytest.mark.parametrize(
    ("chance", "longer", "phrases"),
    [
        (
            0.005,
            (0, 0),
            ["Anvils stun Herons at home", "less than a 1% chance", "biggest upset of the season"],
        ),
        (0.18, (3, 0), ["Anvils upset Herons", "an 18% chance", "the week’s biggest upset"]),
        (0.25, (3, 1), ["!biggest"]),
    ],
)
def test_upsets(chance, longer, phrases):
    story = {"kind": "upset", "game": game(chance=chance, expected=-8)}

    check(
        column(story | {"longer_shots": longer[0], "longer_shots_last_week": longer[1]}),
        "lose by 8",
        *phrases,
    )


def test_new_leaders_and_favorites_and_the_cup():
    leader = {"kind": "leader", "former": "B", "games": [game()]}
    favorite = leader | {"kind": "favorite"}
    idle = {"B": {"week_won": 0, "week_lost": 0}, "A": {"best": 0.3}}

    check(
        column(leader),
        "Anvils pass Herons",
        "went 2–1 and are second, 2.0 points behind",
        "!crowded",
    )
    check(
        column(leader, clubs=idle), "did not play and are second", "really are the best team is 30%"
    )
    check(column(favorite), "Anvils replace Herons as our title favorites", "The Anvils beat")
    check(column(favorite | {"games": []}), "!They beat")
    check(column({"kind": "cup", "game": game()}), "Anvils beat Herons to win the NBA Cup")


def test_places_clinched_and_lost():
    doubtful = {"D": {"playoffs": 0.5}}

    check(
        column({"kind": "clinched", "new": ["A"]}),
        "Anvils have locked up a playoff place",
        "!doubt",
    )
    check(
        column({"kind": "clinched", "new": list("ABC")}, clubs=doubtful),
        "Anvils, Herons and Comets have",
        "Fog (50%)",
    )
    check(
        column({"kind": "clinched", "new": list("ABCD")}),
        "Anvils and three others have locked up playoff places",
    )
    check(
        column({"kind": "eliminated", "new": list("AB")}),
        "Anvils and Herons are out",
        "(20–10) or the",
    )
    check(column({"kind": "eliminated", "new": list("ABCD")}), "Anvils and three others are out")


def preview(days, night=(), **news):
    wins = dict.fromkeys(["A", "B", "C", "D", *(f"T{number}" for number in range(6))], 50)
    story = {"kind": "preview", "opens": day(days), "last_wins": wins, "opening_night": list(night)}
    return column(story, size=10, last_day=None, games=0, **news)


def test_the_preview_comes_in_three_parts():
    night = [forecast(), forecast(neutral=True)]

    check(
        preview(1, night),
        "opens Tuesday",
        "In the East",
        "the Anvils host the Herons",
        "The Anvils meet",
        "| Wins |",
    )
    check(
        preview(1, night * 2, title_open=False),
        "!In the East",
        "!opening night",
        "!play out the rest",
        "!| Wins",
    )
    check(
        preview(8),
        "eight days from tip-off",
        "Anvils going from 50 wins to about 59",
        "!In the East",
    )
    check(preview(15), "A first look at 2043-44", "!going from")


@pytest.mark.parametrize(
    ("facts", "phrases"),
    [
        ({"angle": "best"}, ["Anvils stand first", "Herons are next, at 3.0"]),
        ({"angle": "rise", "opening": 1}, ["no team rose further", "has risen by 4.0 points"]),
        ({"angle": "fall", "opening": 9}, ["no team fell further", "has fallen by 4.0 points"]),
        (
            {"angle": "wins", "ties": 0},
            ["Anvils’ nine straight wins", "won nine in a row, the longest"],
        ),
        ({"angle": "losses", "ties": 1}, ["lost nine in a row, tied for the longest"]),
        (
            {"angle": "upset", "game": game()},
            ["the season’s big upset", "No winner this season had longer odds"],
        ),
        ({"angle": "rout", "game": game(50)}, ["the night Anvils beat Herons by 50"]),
    ],
)
def test_a_quiet_week_says_so_and_looks_back(facts, phrases):
    story = {
        "kind": "look_back",
        "last_game": day(-9),
        "run": {"length": 9, "began": day(-50), "latest": day(-30)},
    }

    check(
        column(story | facts, games=0),
        "no game has been played since January 2.",
        "!| Week |",
        *phrases,
    )


def test_a_quiet_week_names_the_champions():
    story = {"kind": "look_back", "last_game": day(-9), "angle": "best"}

    check(column(story, clubs={"B": {"title": 1}}), "when the Brackwater Herons won the title")


def test_no_team_or_game_is_told_twice_and_small_stories_are_left():
    first = rout(covers=["A"])
    other = rout(game(40, "D", game_id="other"), team="C", covers=["C"])

    check(column(first, other), "Plus: Comets rout Fog by 40.", "## Comets rout Fog")
    check(column(first, other | {"covers": ["A"]}), "!by 40", "\nSum.\n")
    check(column(first, other | {"game": game(40)}), "!by 40")
    check(column(first, other | {"size": 2}), "!by 40")
    check(column(first | {"size": 1}), "Anvils rout Herons by 30")
    assert column(*[rout()] * 4).count("## Anvils rout") == 1


def test_the_referees_stories_go_by_size_like_any_other():
    calls = [rout(game(40 + at), report="referees", size=size) for at, size in enumerate((10, 2))]

    check(
        column(rout(), *calls),
        "Anvils rout Herons by 40\nPlus: Anvils rout Herons by 30.",
        "!by 41",
    )


def test_without_the_team_report_or_without_stories():
    story = {"kind": "cup"}
    only = column(has_teams=False, referees={"nickname": {}})

    check(
        only,
        "Found\nSum.",
        "[teams](teams/index.html) ([PDF](teams/report.pdf)): Found.",
        "!Our top",
    )
    check(
        column(story | {"game": game()}),
        "Every team and game",
        "Our top four",
        "| Playoffs | Title",
    )


def picks(right, of, luck=0, **more):
    facts = {
        "games": of,
        "played": of,
        "right": right,
        "expected": 30.2,
        "luck": luck,
        "miss": 9,
        "worst": [],
    }
    return column(rout(covers=["A"]), picks=facts | {"playoff_games": 0} | more)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((38, 50, 1.4), "won 38 of 50 games, well above the 30 that it expected."),
        ((22, 50, -1.4), "won 22 of 50 games, well short of the 30"),
        ((33, 50, 1.2), "won 33 of 50 games; it expected 30."),
        ((30, 50), "won 30 of 50 games, just as it expected."),
        ((2, 2), "won both games, and its margins were off by nine points"),
        ((3, 3), "won all three games"),
        ((0, 3), "won none of the three games"),
        ((1, 1), "one pick, and it won"),
        ((0, 1), "one pick, and it lost"),
    ],
)
def test_picks_are_good_or_bad_only_beyond_luck(arguments, said):
    check(picks(*arguments), said, "!Over the playoffs", "!worst miss")


def test_misses_and_games_without_a_pick():
    told = game(-5, chance=0.9)
    other = game(-5, chance=0.8, game_id="other")

    check(picks(5, 8, played=14), "five of the eight games that it forecast")
    check(picks(5, 8, playoff_games=20, playoff_right=12), "favorites are 12–8")
    check(picks(5, 8, worst=[other]), "Its worst miss: it gave the Anvils an 80% chance")
    check(picks(5, 8, worst=[told, other]), "One to forget: it gave the Anvils an 80%")


def movers(measure, up, down, clubs=None, among=None, **news):
    rows = [
        {"franchise": key, "moved": move} for key, move in (("A", up), ("C", 0.01), ("D", down))
    ]
    facts = {"measure": measure, "teams": rows, "among": among}
    return column(rout(covers=["A"]), clubs=clubs, movers=facts, charts=["moves"], **news)


def test_up_and_down_leaves_out_what_was_told():
    clubs = {"C": moved("playoffs", 0.5, 0.6), "D": moved("playoffs", 0.5, 0.3)}
    said = movers("playoffs", 0.3, -0.2, clubs)
    idle = {"C": {"week_won": 0, "week_lost": 0}}

    check(
        said,
        "Comets went 2–1, and their playoff odds rose from 50% to 60%.",
        "Anvils’ playoff odds rose most",
    )
    check(
        said,
        "Fog went 2–1, but their playoff odds fell from 50% to 30%, the week’s largest drop",
        "!Among",
    )
    check(
        movers("rating", 1, -2, idle),
        "Comets did not play",
        "by 2.0 points a game",
        "Fog’s rating fell most",
    )
    check(movers("playoffs", 1, -2, {"C": moved("playoffs", 0.9, 1)}), "from 90% to 100%")
    check(movers("rating", 1, -2, among=40), "Among our top 40", "!largest")
    check(movers("title", 1, -2, bracket=[{}]), "!Up and down", "Fog’s title odds fell most")
    check(
        column(
            movers={"measure": "title", "teams": [{"franchise": "A", "moved": 1}], "among": None}
        ),
        "largest gain",
    )


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        (
            {"goal": "playoffs"},
            "playoff odds go to 60% with a win and 40% with a loss. Our pick: Anvils by 6 (70% to",
        ),
        (
            {"goal": "title", "home_win_prob": 0.3},
            "title odds go to 60% with a win and 40% with a loss. Our pick: Herons",
        ),
        ({"goal": "playoffs", "if_won": 0.42}, "The Herons are 20–10 and the Anvils 20–10"),
        (
            {"best": True, "home_win_prob": 0.51},
            "best matchup: we rank the Herons second and the Anvils first. We call it",
        ),
        ({"neutral": True}, "Herons vs. Anvils, Tuesday"),
    ],
)
def test_games_to_watch(facts, said):
    one = forecast(goal=None, best=False, franchise="A", if_won=0.6, if_lost=0.4) | facts

    check(column(rout(), watch=[one]), said, "!on a break")


def test_a_break_and_a_season_without_records():
    watch = [forecast(goal=None, best=False)]

    check(
        column(rout(), watch=watch, last_day=day(-4), next_day=day(2)), "on a break until Wednesday"
    )
    check(column(watch=watch, last_day=None, games=0), "We rank the Brackwater Herons second")


def test_the_lead_looks_ahead_unless_that_game_is_one_to_watch():
    away = forecast(0.004, home_franchise="C", away_franchise="A")

    check(
        column(rout(), upcoming=[forecast(), away]),
        "Next up, the Anvils host the Herons on Tuesday, with a 70%",
        "!visit",
    )
    check(
        column(rout(), upcoming=[away]),
        "visit the Cinderfall Comets on Tuesday, with more than a 99% chance",
    )
    check(column(rout(), upcoming=[forecast(neutral=True)]), "the Anvils meet")
    check(column(rout(), upcoming=[forecast()], watch=[forecast(goal=None, best=True)]), "!Next up")


def test_a_seasons_chart_has_only_the_games_that_its_story_tells_of():
    played = [
        game(stage="regular", this_week=False),
        game(stage="cup_final"),
        game(stage="regular"),
    ]
    cup = {"kind": "cup", "game": game()}

    check(column(rout(), results={"A": played}), "The Anvils’ 20–10 season\n", "are darker")
    check(
        column(rout(), results={"A": played[::-1]}, clubs={"A": {"won": 3}}),
        "3–10 start",
        "!darker",
    )
    check(column(rout(), results={"A": played[:2]}), "!margin in each game")
    check(column(cup, results={"A": played[:2]}), "season, and the Cup final")


def test_names_without_the_team_report(here):
    """A writer's story, found by another report, has full names and perhaps that report's nicknames."""
    macros = "{% macro headline(story) %}{{ nick(story.team) }}{% endmacro %}"
    macros += (
        "{% macro body(story) %}{{ Team(story.team) }}, or {{ team(story.team) }}.{% endmacro %}"
    )
    files.write(here / "reports/column/stories/mine.md", macros)
    story = {"kind": "mine", "team": "Ashby Anvils", "report": "referees"}

    said = column(
        story, has_teams=False, referees={"nickname": {"Ashby Anvils": "Anvils"}}, folder=here
    )

    assert said.startswith("Anvils\nSum.\nThe Ashby Anvils, or the Anvils.")


def test_the_choice_of_stories_gives_a_reason_for_each_that_it_passes_over():
    choose = run_module(files.BUNDLED / "reports/column/selection.py")["choose"]
    found = [
        {"kind": "rout", "size": 9, "covers": ["A"], "game": {"game_id": "g"}},
        {"kind": "streak", "size": 8, "covers": ["A"]},
        {"kind": "upset", "size": 7, "covers": ["B"], "game": {"game_id": "g"}},
        *({"kind": "rout", "size": 6, "covers": [team]} for team in "CD"),
        *(
            {"kind": kind, "size": 5, "report": "referees"}
            for kind in ("call_finish", "call_ledger")
        ),
        {"kind": "leader", "size": 4},
        {"kind": "favorite", "size": 2},
    ]

    voice = {"words": 900, "follow": None, "favor": [], "never": ["call_ledger"]}

    chosen = choose(found, {"bracket": [], "games": 1}, voice, lambda story, leads: 200)

    assert [(story["covers"], story["alike"]) for story in chosen.stories] == [
        (["A"], 0),
        (["C"], 1),
    ]
    assert [reason for _, reason in chosen.passed_over] == [
        *(
            "already_told",
            "already_told",
            "enough_of_its_kind",
            "no_room",
            "never",
            "no_room",
            "too_small",
        )
    ]
