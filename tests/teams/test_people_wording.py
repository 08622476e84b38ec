"""Each conditional wording about players, causes and the writer's voice, from invented facts."""

import re

import pytest
from benchmarks import columns
from support import prose
from support.column import club, column, day, forecast, game, games, moved, next_game
from support.prose import section
from teams.test_column_wording import check, rout, swing

from pressrow import files
from pressrow.page import text
from pressrow.running.notebooks import find_notebooks
from pressrow.settings import load_settings
from pressrow.teams.week.outlook import Outlook
from pressrow.teams.week.week import Week

LINE = {"player": "Ann Ash", "franchise": "A", "points": 30, "rebounds": 9, "assists": 2}
OTHERS = ["Bo Birch", "Cy Cole", "Di Dale"]


def night(**more):
    facts = LINE | {"feat": "points", "date": day(-1), "game": game(), "opponent_franchise": "B"}
    facts |= {"shots": 30, "shots_made": 20, "minutes": 40, "career_high": None, "among": []}
    return facts | {"others": 3, "this_season": 0, "since_date": None} | more


def people(**more):
    best = LINE | {"games": 3, "won": 2, "conference": "East"}
    ladder = [
        {"player": name, "rank": at + 1, "rank_before": at + 1, "games": 30, "first": 0.9}
        for at, name in enumerate(OTHERS)
    ]
    facts = {
        "since": "2030-31",
        "seasons": 14,
        "missing": [],
        "ladder": ladder,
        "ladder_moved": True,
    }
    facts |= {"nights": [night(player=name) for name in OTHERS], "of_the_week": [best]}
    return facts | more


def told(kind, *more_stories, news=None, **facts):
    story = LINE | {"kind": kind, "covers": ["Ann Ash"]} | facts
    return column(story, *more_stories, **{"people": people()} | (news or {}))


def effect(team="A", points=1.0, **goals):
    row = {"franchise": team, "points": points}
    for goal in ("playoffs", "second_round", "title"):
        row[goal], row[f"{goal}_otherwise"] = goals.get(goal, (0.5, 0.5))
    return row


SINCE = {"since_date": day(-40), "since_player": "Bo Birch", "since_value": 61}


@pytest.mark.parametrize(
    ("facts", "phrases"),
    [
        (
            {"points": 60},
            [
                "scores 60 as Anvils beat Herons",
                "20 of 30",
                "three other games with 60",
                "!since Bo",
                "!career",
            ],
        ),
        (
            {"game": game(-2), "others": 0},
            ["in a loss to Herons", "No other game in our box scores, which start in 2030-31"],
        ),
        (
            {"career_high": 29, "this_season": 2},
            ["career high in points, beating his 29", "two of them this season"],
        ),
        (SINCE, ["the most since Bo Birch’s 61 on December 2, 2043"]),
        (
            SINCE | {"since_player": "Ann Ash", "this_season": 1},
            ["since his own 61 on December 2."],
        ),
        (SINCE | {"since_date": day(-5)}, ["!most since"]),
        (
            {"feat": "blocks", "blocks": 9},
            ["has nine blocks as", "9 rebounds and 9 blocks", "!20 of 30"],
        ),
        ({"feat": "steals", "steals": 9, "points": 44}, ["has 44 points and nine steals"]),
        (
            SINCE | {"feat": "all_round", "rebounds": 21, "assists": 17},
            [
                "at least 30 points, 20 rebounds and 15 assists",
                "The last was Bo",
                "30-point triple-doubles",
            ],
        ),
    ],
)
def test_a_big_night(facts, phrases):
    check(told("big_night", **night(**facts)), *phrases)


def test_a_triple_doubles_headline_takes_turns():
    def headlines(margin):
        facts = night(feat="all_round", rebounds=12, assists=11, game=game(margin))
        return " ".join(
            told("big_night", news={"as_of": day(ahead)}, **facts).split("\n")[0]
            for ahead in (0, 7)
        )

    check(
        headlines(5),
        "has 30 points, 12 rebounds and 11 assists",
        "30-point triple-double sinks Herons",
    )
    check(headlines(-5), "is not enough against Herons")


def test_runs_steps_and_awards():
    run = {"run": "triple_double", "length": 8, "began": day(-20), "others": 0, "log": []}
    step = {"games": 10, "games_before": 60, "minutes": 30, "minutes_before": 29, "log": []}
    step |= {"score": 20, "score_before": 10, "points_before": 20}
    best = [LINE | {"score": 80}, LINE | {"player": "Bo Birch", "score": 60}]
    week = {"games": 4, "won": 3, "best": best}
    lead = {"rank_before": 2, "games": 40, "ladder": best, "former": "Bo Birch"}

    check(told("player_run", **run), "eight straight triple-doubles", "no other runs as long")
    check(
        told("player_step", **step),
        "scoring jumps to 30",
        "about the same minutes",
        "do not say why",
    )
    check(
        told("player_step", **step | {"score": 5, "points": 9, "minutes": 12}),
        "drops to 9",
        "against 12 now",
    )
    check(told("player_step", **step | {"points": 21}), "take a step up")
    check(
        told("week_player", **week, score=80),
        "goes 3–1 with the Anvils",
        "was next",
        "!The player.",
    )
    check(told("week_player", **week, score=61), "close behind")
    check(told("mvp_lead", **lead, first=0.5), "passes Bo Birch", "within luck", "!The MVP ladder.")
    check(
        told("mvp_lead", **lead | {"former": None}, first=0.95),
        "reaches the top",
        "Bo Birch is second",
    )


def test_trades_and_signings():
    both = [effect(playoffs=(0.8, 0.5)), effect("B")]
    deal = {"how": "trade", "former": "B", "date": day(-2), "worth": 3, "others": 0, "back": []}
    deal |= {"effect": both, "path": [{"playoffs": 0.5}] * 4}
    back = [{"player": "Bo Birch", "worth": 2}]

    check(
        told("trade", **deal),
        "Anvils get Ann Ash from the Herons",
        "is 80%, and would be 50% without the move.",
        "Herons’ odds would be much the same",
        "Playoff odds before and after Ash’s move",
    )
    check(
        told("trade", **deal | {"back": back, "others": 1}),
        "and Bo Birch to the Herons",
        "and Birch 2.0",
        "week’s moves",
    )
    check(
        told("trade", **deal | {"how": "signing", "path": []}),
        "Anvils sign Ann Ash",
        "signed with",
        "!before and after",
    )
    check(
        told(
            "trade", **deal | {"how": "entered", "former": None, "path": [{"playoffs": 0.99}] * 4}
        ),
        "joins the Anvils",
        "Title odds before",
    )


def test_the_deadline_and_the_summer():
    moves = [
        {"player": "Cy Cole", "franchise": "C", "former": None, "worth": 3, "status": "Out"},
        {"player": "Ann Ash", "franchise": "A", "former": "B", "worth": 2, "status": None},
    ]
    ends = [effect(points=2), effect("C", 1, title=(0.2, 0.1)), effect("B", -2)]
    story = {
        "kind": "deadline",
        "team": None,
        "day": day(-4),
        "traded": 30,
        "moves": moves,
        "effect": ends,
    }

    check(
        column(story),
        "Anvils gain most from the trade deadline, adding Ann Ash",
        "Cole was last listed as out",
        "Comets’ chance of the title is 20%",
        "lost most, 2.0 points a game at full strength, with Ann Ash gone",
    )
    check(column(story | {"kind": "summer"}), "Cy Cole to the Comets was the summer’s biggest move")
    check(
        column(story | {"kind": "summer", "moves": moves[1:]}),
        "Anvils gained most from the summer, adding",
        "!listed",
    )


def test_an_absence_and_a_return():
    away = {
        "date": day(-5),
        "worth": 2,
        "games_since": games(3, -4),
        "effect": [effect(second_round=(0.3, 0.4))],
    }
    listed = {
        "status": "Out",
        "status_date": day(-1),
        "reason": "Injury/Illness - Left Knee; Sprain",
    }
    back = {"games": 6, "worth": 2, "game": game(), "line": LINE | {"minutes": 24}}

    check(
        told("player_away", **away),
        "go 1–1 without",
        "second round is 30%, and would be 40% with him fit",
        "!report for",
    )
    check(told("player_away", **away, **listed), "listed him as out (left knee, sprain)")
    check(
        told("player_returned", **back, effect=[effect(playoffs=(0.9, 0.7))]),
        "30 points and 9 rebounds in 24",
        "70% were he out",
    )


def test_a_teams_story_names_who_carried_it():
    check(
        column(rout(star=LINE | {"games": 1, "of": 1})),
        "Ann Ash had 30 points and 9 rebounds for the Anvils.",
    )
    check(column(rout(star=LINE | {"games": 1, "of": 3})), "in his one game")
    check(
        column(rout(star=LINE | {"games": 2, "of": 3})),
        "averaging 30.0 points and 9.0 rebounds in two games.",
    )
    check(column(rout(star=None)), "!Ann Ash")


def test_the_best_of_the_week_names_four_and_never_leaves_out_the_top_fifty():
    nights = [night(player="Cy Cole"), night(player="Di Dale", points=51, career_high=40)]
    climbing = people()["ladder"]
    climbing[2] |= {"rank_before": 7}
    west = LINE | {"player": "Ed Elm", "conference": "West"}

    check(
        column(rout(), people=people()),
        "Ann Ash averaged",
        *OTHERS,
        "Bo Birch leads, ahead",
        "!is up from",
    )
    check(
        column(rout(), people=people(nights=nights)), "The night.** Di Dale had 51", "career high"
    )
    check(column(rout(), people=people(ladder=climbing)), "Dale is up from seventh to third")
    check(column(rout(), people=people(ladder_moved=False)), "!MVP", "Di Dale had")
    check(
        column(rout(), people=people(of_the_week=[*people()["of_the_week"], west])),
        "In the West, our choice is Ed Elm",
    )
    check(column(rout()), "!Best of the week")


@pytest.mark.parametrize(
    ("parts", "named", "phrases"),
    [
        ((0.2, 0, 0), [], ["The rise comes from the Anvils’ own games."]),
        (
            (0.02, 0.02, 0.16),
            [],
            ["Most of the rise comes from what happened to other teams.", "!own games"],
        ),
        ((0.08, 0.12, 0), [], ["Part of the rise comes from the Anvils’ own games.", "!lineup"]),
        (
            (0.08, 0.12, 0),
            [("in", 2)],
            ["from lineup changes (Ann Ash in) and the Anvils’ own games"],
        ),
        ((0.08, 0.12, 0), [("out", -2)], ["!lineup"]),
        ((0.3, -0.1, 0), [("out", -2)], ["larger but for lineup changes (Ann Ash missing)"]),
        ((0, 0.2, 0), [], ["!comes from"]),
    ],
)
def test_only_a_cause_that_the_parts_show_is_credited(parts, named, phrases):
    row = dict(zip(["own_games", "own_roster", "other_teams"], parts, strict=True)) | {
        "total": 0.2,
        "adjustments": 0,
    }
    lineups = [{"player": "Ann Ash", "event": event, "points": points} for event, points in named]

    said = column(
        swing("playoff_swing", 5, 6),
        clubs={"A": moved("playoffs", 0.5, 0.7)},
        causes={"A": {"playoffs": row}},
        lineups={"A": lineups},
    )

    check(said, "Why the Anvils’ playoff odds rose", *phrases)


def test_the_betting_line_and_a_game_within_a_series():
    def watch(**more):
        return column(rout(), watch=[forecast(goal=None, best=True, **more)])

    check(watch(line=-2.5), "The betting line: Herons by 2.5.")
    check(watch(line=0), "The betting line: even.")
    check(watch(line=None), "!betting")
    check(
        column(rout(), next_games=[next_game(1, 1, home_win_prob=0.5)]),
        "We call the game itself a toss-up",
    )


def test_a_voice_is_set_once():
    upset = {
        "kind": "upset",
        "size": 7,
        "team": "C",
        "covers": ["C"],
        "longer_shots": 1,
        "longer_shots_last_week": 1,
    }
    upset |= {"game": game(chance=0.2, expected=-8, game_id="u")}
    stories = rout(covers=["A"]), upset

    assert column(*stories).startswith("Anvils rout")
    for voice in ({"favor": ["upset"]}, {"never": ["rout"]}, {"follow": "C"}):
        assert column(*stories, voice=voice).startswith("Comets upset")
    check(
        column(*stories, voice={"follow": "D"}),
        "The Fog’s week",
        "At 20–10, the Dunmere Fog are fourth",
    )
    check(column(*stories, voice={"words": 200}), "!Comets upset", "!Our top")
    mine = column(*stories, voice={"person": "I"})
    check(mine, "My model gave", "in my ratings", "My top four")
    assert not re.search(r"(?i)\b(we|our)\b", mine)
    with text.localized("de_DE"):
        check(column(rout(game(30, date=day(-9)))), "5,0 points", "2. Januar", "20.000 simulations")


def test_every_kind_of_team_line_reads_differently():
    source = files.read_text(files.BUNDLED / "reports/_shared_teams.md")
    row = LINE | {
        "team": "Anvils",
        "rank": 2,
        "rank_before": 4,
        "value": 3,
        "other": 2,
        "standing": 2,
        "tied": False,
    }
    row |= {
        "last_season": False,
        "opponent": "Herons",
        "scored": 110,
        "allowed": 100,
        "date": day(-1),
    }
    kinds = [*re.findall(r'kind == "(\w+)"', source), "rating"]

    def lines(**more):
        rows = [row | {"kind": kind} | more for kind in kinds]
        return section("teams/_every_team.qmd", dated=False, nickname={}, team_lines=rows)

    assert len(
        {columns.without_numbers(line) for line in lines().split("\n")[-len(kinds) :]}
    ) == len(kinds)
    check(lines(), "| up 2 |", "the league’s second-best", "needed overtime", "!last season.")
    check(
        lines(last_season=True, tied=True, standing=1, scored=90),
        "went 3–2 last season",
        "tied for the league’s best",
        "lost in overtime",
    )


@pytest.mark.parametrize("with_players", [True, False])
def test_thirty_teams_get_thirty_kinds_of_line(example, with_players):
    settings = load_settings(None, ["teams.simulations=500"])
    data = (
        example.data if with_players else type(example.data)(**vars(example.data) | {"large": {}})
    )
    worded = files.read_text(files.BUNDLED / "reports/_shared_teams.md")
    with prose._beside(find_notebooks(settings.folder)["teams"]):
        import team_lines

        lines = team_lines.lines(Week(Outlook(data, settings)))

    assert lines.kind.nunique() == 30 and all(f'"{kind}"' in worded for kind in lines.kind)


def test_the_reports_headline_follows_the_week_and_the_playoffs():
    def headline(changes, titles, **more):
        rows = [
            club(key, at + 1, change=changes[at], title=titles[at]) for at, key in enumerate("ABC")
        ]
        facts = {
            "ratings": rows,
            "odds": rows,
            "adjustments": [],
            "postponed": [],
            "season": {"played": 9},
        }
        nickname = {row["team"]: row["short"] for row in rows}
        return section("teams/_headline.qmd", nickname=nickname, **facts, **more).split("\n")[0]

    assert headline([0, 1, -1], [0.5] * 3).endswith(
        "the Herons gained most and the Comets lost most"
    )
    assert headline([1, 0, -1], [0.5] * 3).endswith("they gained most and the Comets lost most")
    assert headline([0, 0, 0], [0.5] * 3).endswith("probably the strongest team")
    assert headline([0] * 3, [0.6, 0.3, 0.1], postseason=True).endswith(
        "60% for the title, with three teams left"
    )
    assert headline([0] * 3, [0.6, 0.4, 0], postseason=True).endswith(
        "against the Brackwater Herons"
    )


def test_magic_numbers_are_for_the_last_month():
    def race(last_month, play_in):
        facts = {"top_six": 0.5, "play_in": play_in, "games_left": 9, "schedule_left": 1}
        rows = [
            club(key, 1, magic_number=number, **facts)
            for key, number in zip("ABC", [0, 4, None], strict=True)
        ]
        nickname = {row["team"]: row["short"] for row in rows}
        return section(
            "teams/_race.qmd", nickname=nickname, race={"teams": rows, "last_month": last_month}
        )

    check(race(True, 0.3), "top-six seed sure", "+1.0 | In", "+1.0 | 4", "+1.0 | –", "| Play-in")
    check(race(True, 0), "top-eight seed sure", "!| Play-in")
    check(race(False, 0.3), "!agic number")


def test_the_ladder_says_who_cannot_qualify_and_how_often_the_league_agrees():
    def best(**more):
        mvp = {
            "rank_before": 2,
            "value": 9,
            "value_low": 8,
            "value_high": 10,
            "rank_low": 1,
            "rank_high": 2,
            "games": 9,
        }
        facts = {
            "nights": [night(score=40, chance=0.1, **SINCE)],
            "runs": [],
            "steps": [],
            "since": "2030-31",
        }
        facts |= {"week_players": [LINE | {"team": "A", "score": 9, "won": 1, "games": 2}]}
        facts |= {"mvp": [LINE | mvp | {"rank": 1}, {"player": "Bo Birch", "rank": None}]}
        facts |= {
            "rule": {"games": 65, "minutes": 20},
            "agreement": {"share": 0.8, "seasons": "2013-16"},
        }
        facts |= dict.fromkeys(["win_bonus", "replacement", "result_bonus", "plus_minus"], 1)
        return section("teams/_people.qmd", nickname={"A": "Anvils"}, people=facts | more)

    check(
        best(),
        "Bo Birch would be here, but cannot reach the 65",
        "five 80% of the time",
        "The last: Bo Birch",
        "up 1",
    )
    check(best(agreement=None, rule=None, mvp=[]), "!own choices", "!award needs")
