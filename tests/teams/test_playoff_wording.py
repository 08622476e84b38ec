"""Each conditional wording of the postseason, in the column and the team report, on both sides."""

import pytest
from support.column import NAMES, club, column, day, forecast, game, games, moved, next_game, side
from support.prose import section
from teams.test_column_wording import check

PRIZES = {"first_round": "second_round", "conference_finals": "finals", "finals": "title"}
FORM = {"won": 8, "lost": 2, "road_won": 3, "road_lost": 1, "scored": 110, "margin": 5}
NO_ROAD = FORM | {"road_won": 0, "road_lost": 0}
NEVER = {"since": "2038-39", "reached": None, "won": None}
SEASON = {
    "key": "A",
    "playoffs": FORM,
    "opening_rank": 1,
    "longest_run": 4,
    "best_win": game(),
    "last_game": day(-2),
}
ROUTES = [side(4, 1, opponent_franchise="C"), side(4, 2, franchise="B", opponent_franchise="D")]


def series(kind, *margins, earlier=0, stage="first_round", row=None, **more):
    wins = sum(margin > 0 for margin in margins)
    facts = {
        "kind": kind,
        "series": side(wins, len(margins) - wins, round=stage, **row or {}),
        "covers": ["A", "B"],
    }
    facts |= {
        "prize": PRIZES[stage],
        "games": games(*margins, earlier=earlier),
        "chance": 0.5,
        "trailed": None,
    }
    return facts | {"precedent": None} | more


def told(story, left=4, neutral=False, **news):
    """With `left` series still open."""
    own = story["series"]
    bracket = [*ROUTES, own, side(franchise="B", win_prob=0.3, over=own["over"])]
    return column(
        story, **{"bracket": bracket, "next_games": [next_game(neutral=neutral)] * left} | news
    )


@pytest.mark.parametrize(
    ("margins", "early", "late"),
    [
        ((5,), "Anvils beat Herons in Game 1\n", "in Game 1 of the Finals"),
        ((25,), "Anvils rout Herons by 25 in Game 1", "by 25 in Game 1 of the Finals"),
        ((-5, 5), "to even the series at 1–1", "to even the Finals at 1–1"),
        ((5, 5), "go up 2–0 on Herons\n", "go up 2–0 on Herons in the Finals"),
        ((5, -5, 5), "take a 2–1 lead over Herons\n", "lead over Herons in the Finals"),
        ((5, 5, -5), "Herons win Game 3, but Anvils lead the series 2–1", "but still trail 2–1"),
        ((5, -5, -5, 5), "pull even with Herons at 2–2\n", "at 2–2 in the Finals"),
        ((5, 5, 5), "a win from sweeping Herons", "and lead the series 3–0"),
        ((5, -5, 5, 5), "lead Herons 3–1, a win from the second round", "a win from the title"),
        ((5, 5, 5, -5), "Herons stay alive, but Anvils lead the series 3–1", "lead the Finals 3–1"),
        ((5, -5, 5, -5, 5), "go up 3–2 on Herons", "with the title in reach"),
        ((5, -5, 5, -5, -5, 5), "force a Game 7", "and the series is tied 3–3"),
    ],
)
def test_each_score_of_a_series_has_its_own_headline(margins, early, late):
    check(told(series("series_lead", *margins)), early)
    check(told(series("series_lead", *margins, stage="finals"), left=1), late)


def test_openers_and_the_games_of_a_series():
    away = series("series_lead", 5, games=games(5, place="away"))
    comeback = series("series_lead", -5, -5, 5, 5, earlier=2, trailed={"wins": 0, "losses": 2})

    check(
        told(series("series_lead", 5, row={"seed": 8, "opponent_seed": 1})),
        "Eighth-seeded Anvils beat",
    )
    check(told(away), "take home court from Herons", "!lead the series")
    check(told(series("series_lead", 5, 5, earlier=1)), "on Sunday, and lead the series 2–0")
    check(
        told(series("series_lead", -5, 5, earlier=1)),
        "and the series is tied 1–1",
        "give the Anvils a 70%",
    )
    check(
        told(comeback),
        "are tied 2–2",
        "won Game 3 at home (105–100) and Game 4 at",
        "They had trailed 2–0",
    )
    check(
        told(series("series_lead", 5, -5, 5)),
        "they won Game 1 at home (105–100), lost Game 2",
        "and won Game 3",
    )


@pytest.mark.parametrize(
    ("margins", "earlier", "row", "said"),
    [
        (
            (5, 5),
            0,
            moved("second_round", 0.5, 0.7),
            "We give them a 70% chance of reaching the second round, up from 50%",
        ),
        (
            (-5, 5),
            0,
            moved("second_round", 0.8, 0.7),
            "the Anvils a 70% chance of reaching the second round, down from",
        ),
        (
            (5, 5),
            1,
            moved("second_round", 0.5, 0.7),
            "Their chance of reaching the second round has risen in a week",
        ),
        (
            (-5, 5),
            1,
            moved("second_round", 0.8, 0.7),
            "The Anvils’ chance of reaching the second round has fallen",
        ),
        ((5, 5), 1, {}, "second round, much as we did a week ago"),
        ((5, 5), 1, {"title_before": None}, "!a week ago"),
    ],
)
def test_how_a_series_chance_moved(margins, earlier, row, said):
    check(told(series("series_lead", *margins, earlier=earlier), clubs={"A": row}), said)


def test_the_last_series_gets_more():
    precedent = {"series": 20, "won": 15, "since": "2038-39"}
    story = series("series_lead", 5, 5, stage="finals", precedent=precedent)
    later = series(
        "series_lead", 5, 5, -5, earlier=2, stage="finals", precedent=precedent | {"series": 19}
    )

    check(
        told(story, 1),
        "won 15 of 20 series",
        "to win that game by 3",
        "Earlier in the",
        "Anvils would host a Game 7",
    )
    check(told(story, 1, neutral=True), "!would host")
    check(
        told(series("series_lead", 5, row={"home_court": False}, games=games(5, picked=False)), 1),
        "Herons would host",
    )
    check(
        told(later, 1),
        "!of 19",
        "Herons to lose that game by 3",
        "need two more wins from four games",
        "!Earlier",
    )


@pytest.mark.parametrize(
    ("story", "phrases"),
    [
        (
            series("series_won", 9, 9, 9, 9),
            ["sweep Herons", "outscored the Herons by 36", "gave the Anvils a 50%", "go out after"],
        ),
        (
            series("series_won", 1, 1, 1, -9, -9, -9, 1),
            ["in Game 7 to reach", "were outscored by 23 points"],
        ),
        (
            series("series_won", 1, 1, 1, -1, 1, chance=0.95),
            ["finish off", "!outscored", "!A week ago", "!seed against"],
        ),
        (
            series("series_won", 1, 1, 1, -1, 1, row={"seed": 8}),
            ["knock out", "as the eighth seed against the sixth"],
        ),
        (
            series("series_won", 1, 1, 1, 1, stage="conference_finals"),
            ["Their route: the Cinderfall Comets in five", "!go out"],
        ),
    ],
)
def test_a_series_won(story, phrases):
    check(told(story), *phrases)


@pytest.mark.parametrize(
    ("ahead", "said"),
    [
        (side(opponent=None), "waiting for an opponent"),
        (side(), "Next come the"),
        (side(1), "have moved on to the"),
    ],
)
def test_what_follows_a_series_won(ahead, said):
    check(told(series("series_won", 1, 1, 1, 1), bracket=[ahead]), said)


def title(*margins, history=NEVER, season=SEASON, **more):
    return told(
        series("title", *margins, stage="finals", history=history, season=season, **more), left=0
    )


def test_the_title():
    once = NEVER | {"won": "2040-41"}

    check(
        title(1, 1, 1, 1),
        "after sweeping",
        "first title in our records",
        "Earlier in the week",
        "outscored the",
    )
    check(title(1, 1, 1, 1), "went 3–1 on the road", "!On opening night")
    check(
        title(1, 1, 1, -9, 1, earlier=4, history=once),
        "in five",
        "since 2040-41",
        "were outscored by",
        "!Earlier",
    )
    check(
        title(1, 1, 1, -1, -1, -2, 1, history=NEVER | {"won": "2042-43"}),
        "Game 7",
        "last season too",
        "!Over the",
    )
    check(title(1, 1, 1, 1, history=NEVER | {"since": None}), "!first title")
    check(
        title(1, 1, 1, 1, season=SEASON | {"opening_rank": 5, "playoffs": NO_ROAD}),
        "had them fifth",
        "!on the road",
    )


def both(**spells):
    usual = dict.fromkeys(["regular", "meetings", "earlier", "series"], FORM)
    return [{"team": "A"} | usual | spells, {"team": "B"} | usual | spells]


def ahead(chance, stage="conference_finals", met=(2, 1), histories=(NEVER, NEVER), **news):
    sides = both(meetings=FORM | {"won": met[0], "lost": met[1]})
    story = series(
        "series_ahead",
        stage=stage,
        row={"win_prob": chance},
        sides=sides,
        histories=list(histories),
    )
    return told(story, 1, **news)


def test_a_series_ahead():
    def past(reached, won):
        return NEVER | {"reached": reached, "won": won}

    check(
        ahead(0.7),
        "Anvils are favored over Herons in the East finals",
        "Anvils by 2.0",
        "Anvils won the season series",
    )
    check(
        ahead(0.4, met=(0, 2), clubs={"A": {"rating": 0}}),
        "Herons have the edge",
        "Herons by 3.0",
        "Herons won the",
    )
    check(
        ahead(0.52, met=(1, 1), clubs={"A": {"rating": 3}}),
        "Little separates",
        "!neutral floor",
        "split their two",
    )
    check(ahead(0.7, met=(0, 0)), "!season series", "!split")
    check(
        ahead(0.7, "finals"),
        "It’s Anvils against Herons for the title",
        "have home court",
        "a first Finals in our",
    )
    check(
        ahead(0.7, "finals", neutral=True, games=0),
        "favored over Herons in the Finals",
        "!home court",
    )
    check(
        ahead(0.7, "finals", histories=[past("2042-43", "2042-43"), past("2042-43", None)]),
        "after winning",
        "losing",
    )
    check(
        ahead(0.7, "finals", histories=[past("2040-41", "2040-41"), past("2040-41", None)]),
        "41, and won",
        "and lost",
    )


def test_how_two_teams_got_here():
    story = series("playoff_form", 5, stage="finals", sides=both())
    bubble = story | {"sides": both(earlier=NO_ROAD)}

    check(
        told(story, 1),
        "and 3–1 on the road",
        "scored 110.0 points",
        "home court belongs to the Anvils",
    )
    check(
        told(story, 2),
        "putting out the Cinderfall Comets in five",
        "!scored 110",
        "!Before the playoffs",
    )
    check(told(bubble, 1, neutral=True), "!on the road", "!home court belongs")


def so_far(*margins, left=1, form=FORM, rating=5, **each_game):
    story = series("series_so_far", *margins, stage="finals", sides=both(series=form))
    return told(
        story | {"games": games(*margins, earlier=2, **each_game)},
        left,
        clubs={"A": {"rating": rating}},
    )


def test_a_series_so_far():
    check(
        so_far(9, -5, 9),
        "Anvils have outscored Herons by 13",
        "took Game 1 by 9, while the",
        "close to their",
        "visitors",
    )
    check(
        so_far(9, -5, 9),
        "Anvils have done 1.3 points a game better",
        "Anvils the better team",
        "Game 2, which the Herons",
    )
    check(
        so_far(-9, -9, -1, rating=0, form=FORM | {"scored": 100}),
        "Herons have outscored",
        "down from",
        "Herons the better",
    )
    check(
        so_far(5, -5, 1, form=NO_ROAD | {"scored": 120}),
        "One point separates",
        "up from",
        "home team has won every",
    )
    check(
        so_far(2, 2, 2, expected=2, rating=3),
        "Six points separate",
        "just as our model",
        "barely separate",
        "!surprise",
    )
    check(so_far(9, 9, 9, chance=0.3, place="neutral"), "Game 1, which the Anvils won", "!visitors")
    check(so_far(9, -5, 9, left=2), "!Before last week", "!Against our model")


def test_home_court():
    left = [
        next_game(2, 2),
        next_game(2, 3, home_franchise="B", home_win_prob=0.55),
        next_game(3, 3),
    ]
    story = series("home_court", 5, -5, 5, -5, sides=both())
    seventh = series("home_court", 5, -5, 5, -5, 5, -5, sides=both())

    check(
        told(story, games_left=left),
        "host two of the three",
        "70% chance in a game at home, and 45%",
        "If the Herons",
    )
    check(
        told(seventh, games_left=left[2:]),
        "Anvils have Game 7 at home",
        "10–2 at home and 6–2 away",
        "!beat the odds",
    )


def test_seasons_that_end_and_a_finalist_that_waits():
    story = series("season_over", stage="finals") | SEASON
    other = story | {"opening_rank": 9, "longest_run": 5, "best_win": game(chance=0.3)}
    best = {"team": "A", "opening": 1, "run": {"length": 9}, "game": game()}
    review = dict.fromkeys(["rise", "fall", "wins", "losses", "upset", "rout"], best)

    check(
        told(story),
        "Anvils’ season ends in the Finals",
        "first in our ratings and end it there",
        "!in a row",
        "!least",
    )
    check(
        told(other),
        "ninth in our ratings and end it first",
        "once winning five in a row",
        "had them at 30%",
    )
    check(
        told(story | {"kind": "waiting"}, clubs={"D": {"title": 0}}),
        "meet the Brackwater Herons or the Cinderfall",
    )
    check(
        column({"kind": "season_review", "right": 350} | review),
        "350 of the season’s 500 games, or 70%",
    )


def test_the_play_in_and_the_first_round():
    pairs = [
        side(round="play_in", seed=7),
        side(round="play_in", seed=9, franchise="C", opponent_franchise="D"),
    ]
    through = {"kind": "play_in_over", "games": [game(seed=7)]}
    coming = [next_game(round="play_in"), next_game(home_franchise="C", away_franchise="D")]
    eve = column(
        {"kind": "play_in", "games": pairs}, bracket=pairs, next_games=coming, postseason=True
    )

    check(
        eve,
        "Anvils host Herons and Comets host Fog",
        "Fog at Comets, Game 1",
        "!Anvils, play-in",
        "won and chances",
    )
    assert eve.count("The 2043-44 bracket") == 1
    check(
        column({"kind": "playoffs_set", "series": pairs}),
        "The playoffs are set, with Anvils as our favorites",
    )
    check(
        column(through, next_games=coming),
        "for the East’s seventh seed",
        "Herons at Anvils, play-in",
        "!making it",
    )
    check(column(through, clubs={"A": {"playoffs_before": 0.2}}), "had a 20% chance of making it")


@pytest.mark.parametrize(
    ("one", "count", "phrases"),
    [
        (next_game(3, 3), 1, ["Game 7.** Our pick for the game: Anvils by 6 (70% to win).\n"]),
        (next_game(3, 1), 1, ["can finish it here; a loss would leave them a 50% chance"]),
        (next_game(1, 3), 1, ["must win, and if they do, their chance in the series is 80%"]),
        (next_game(1, 1), 1, ["goes to 80% with a win and 50% with a loss"]),
        (next_game(), 4, ["The Ashby Anvils have a 70% chance in the series. Our pick"]),
        (
            next_game(2, 2, win_prob=0.4),
            8,
            ["At 2–2, the Brackwater Herons have a 60% chance", "!Our pick"],
        ),
        (next_game(1, 0), 8, ["Anvils won the opener and have a 70%"]),
        (next_game(1, 2), 8, ["Herons lead 2–1, but the Ashby Anvils have a 70%"]),
        (next_game(3, 1), 8, ["can finish it, up 3–1, and have a 70%"]),
        (next_game(1, 3), 8, ["can finish it, up 3–1, but the"]),
    ],
)
def test_the_next_game_of_a_series(one, count, phrases):
    check(column(next_games=[one] * count), *phrases)


def test_a_series_that_was_told_needs_only_its_pick_and_the_last_series_lists_every_game():
    story = series("series_lead", 5)
    left = [next_game(game=2), next_game(game=5, needed=0.8), next_game(game=7, needed=0.3)]
    left.append(next_game(game=3, home_franchise="B", away_franchise="A"))
    said = column(next_games=[next_game()], games_left=left)

    check(
        told(story, next_games=[next_game(1)] * 5),
        "Game 2.** Our pick for the game: Anvils by 6 (70% to win).\n",
    )
    check(
        said,
        "Games 2, 5 and 7",
        "an 80% chance that Game 5 is needed and 30% for Game 7",
        "at Herons, Game 3.**",
    )


def test_the_columns_table_and_charts_follow_the_bracket():
    story = series("series_lead", 5)
    shown = {"featured": {"kind": "series_lead", "team": "A"}, "postseason": True}
    two_left = {"C": {"title": 0}, "D": {"title": 0}}

    check(
        told(story, charts=["endings"], **shown),
        "The likeliest ending: Herons in five",
        "Still standing",
        "| Finals",
    )
    check(
        told(story, size=12, **shown),
        "The eight likeliest champions",
    )
    check(
        told(series("series_won", 1, 1, 1, 1), 0, clubs=two_left, **shown),
        "Seeds and games won.",
        "margins against the Herons",
        "!| Finals",
        "!| Playoffs",
        "!Comets |",
    )


def postseason(titles=(0.6, 0.4), open_series=(), left=(), verdict=None):
    row = {
        "model": "forecast",
        "series": 150,
        "right": 0.7,
        "brier": 0.2,
        "log_score": -0.6,
        "verdict": verdict,
    }
    facts = {"series": list(open_series), "games": list(left), "tested_from": "2038-39"}
    return section(
        "teams/_postseason.qmd",
        postseason=facts | {"tested": [row | {"model": "higher_seed"}, row] if verdict else None},
        odds=[
            club(key, 1, title=share, playoffs=1) for key, share in zip("AB", titles, strict=True)
        ],
        nickname={name: name.split()[-1] for name in NAMES.values()},
    )


def test_the_reports_postseason():
    names = {"home": NAMES["A"], "away": NAMES["B"], "stage": "playoffs", "game": 5}
    left = [
        forecast(**names, needed=1),
        forecast(0.4, **names | {"stage": "play_in"}, needed=0.3, neutral=True),
    ]
    said = postseason(open_series=[side(3, 1), side(win_prob=0.2)], left=left)

    check(
        said,
        "Two teams can still win",
        "3–1 | Anvils | 70% | 30% | six games",
        "0–0 | Herons | 80% | 20%",
        "!| Playoffs",
    )
    check(
        said,
        "Herons at Anvils | 5 | Anvils | −6.0 | 70%\n",
        "Herons vs. Anvils | Play-in | Herons | −3.0 | 60% | 30%",
    )
    check(
        postseason((1, 0)), "Anvils won the title", "!each side’s chance", "!each round", "!Brier"
    )
    check(postseason(verdict="level"), "cannot be separated from it", "Higher seed | 70%")
    check(postseason(verdict="beats"), "forecast model beats it")
    assert "postseason" not in section("teams/_postseason.qmd", postseason=None)


def every_team(*rows, has_odds=True, wins_open=True):
    teams = [club(key, 1, **{"out": False} | row) for key, row in zip("AB", rows, strict=True)]
    facts = {
        "every_team": teams,
        "odds": teams if has_odds else None,
        "wins_open": wins_open,
        "nickname": {},
    }
    return section("teams/_every_team.qmd", dated=True, team_lines=None, **facts)


def test_the_main_table():
    settled = [{"playoffs": 1}, {"playoffs": 0, "title": 0, "out": True}]

    check(
        every_team(moved("playoffs", 0.5, 0.7), {}), "20–10 | 70% | +20 | 30% |  | 59 | 2–1", "!out"
    )
    check(
        every_team(*settled, wins_open=False),
        "| Finals | Finals change",
        "Herons (out)",
        "come last",
        "!Projected",
    )
    check(every_team({"title_before": None}, {}), "| Playoffs | Title |", "!percentage points")
    check(every_team({}, {}, has_odds=False, wins_open=False), "Record | Last week | Rank")
    assert "my team" not in section("teams/_every_team.qmd", team_lines=None, dated=False)


def test_playoff_games_without_a_bracket():
    played = games(-5, 5)
    story = {
        "kind": "playoff_game",
        "game": played[-1],
        "games": played,
        "series": {"won": 1, "lost": 1},
    }

    check(
        column(story),
        "Anvils beat Herons in Game 2, 105–100",
        "they lost Game 1",
        "1–1 in the series",
    )
    check(
        column(story | {"games": played[1:]}),
        "in the playoffs, 105–100",
        "!Earlier",
        "!in the series",
    )
