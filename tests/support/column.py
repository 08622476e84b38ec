"""The column's words from invented facts. Teams are A, B, C and D; each builder's keywords replace its defaults."""

from datetime import date, timedelta

from pressrow import files
from pressrow.page.story import identified
from pressrow.rendering import article as articles
from support.prose import AnyFigure, known_facts, words

MONDAY = date(2044, 1, 11)
NAMES = {
    "A": "Ashby Anvils",
    "B": "Brackwater Herons",
    "C": "Cinderfall Comets",
    "D": "Dunmere Fog",
}
GOALS = ("playoffs", "second_round", "conference_finals", "finals", "title")
SEASONS = ["2038-39", "2039-40", "2040-41", "2041-42", "2042-43", "2043-44"]


def day(offset):
    return MONDAY + timedelta(days=offset)


def club(key, place, **more):
    row = {"franchise": key, "team": NAMES.get(key, key), "short": NAMES.get(key, key).split()[-1]}
    row |= {
        "rating": 7.0 - 2 * place,
        "rank": place,
        "rank_before": place,
        "best": 0.6,
        "conference": "East",
    }
    row |= {
        "change": 0,
        "change_from_adjustments": 0,
        "change_from_players": 0,
        "seed": place + 0.3,
    }
    row |= {
        "won": 20,
        "lost": 10,
        "week_won": 2,
        "week_lost": 1,
        "wins": 60 - place,
        "wins_low": 40,
        "wins_high": 70,
    }
    for goal in GOALS:
        share = 0.9 if goal == "playoffs" else 0.3 / place
        row |= {goal: share, f"{goal}_before": share, f"{goal}_change": 0}
    return row | more


def moved(goal, before, now):
    return {goal: now, f"{goal}_before": before, f"{goal}_change": now - before}


def game(margin=5, against="B", **more):
    """From the side of A, on the Sunday before."""
    row = {
        "game_id": "g",
        "date": day(-1),
        "franchise": "A",
        "opponent_franchise": against,
        "place": "home",
    }
    row |= {"scored": 100 + margin, "allowed": 100, "won": margin > 0, "overtimes": 0, "game": 1}
    return row | {"this_week": True, "picked": True, "chance": 0.6, "expected": 3.0} | more


def games(*margins, earlier=0, **more):
    """A series, of which the first `earlier` games were before last week."""
    return [
        game(margin, game=n + 1, this_week=n >= earlier, **more) for n, margin in enumerate(margins)
    ]


def forecast(chance=0.7, **more):
    """Of B at A."""
    row = {
        "game_id": "f",
        "date": day(1),
        "home_franchise": "A",
        "away_franchise": "B",
        "neutral": False,
    }
    return (
        row
        | {"home_win_prob": chance, "home_pred": 100 + 30 * (chance - 0.5), "away_pred": 100}
        | more
    )


def side(wins=0, losses=0, **more):
    """A's row of the bracket, against B."""
    row = {
        "round": "first_round",
        "conference": "East",
        "franchise": "A",
        "team": NAMES["A"],
        "seed": 3,
    }
    row |= {
        "opponent_franchise": "B",
        "opponent": NAMES["B"],
        "opponent_seed": 6,
        "home_court": True,
    }
    row |= {
        "wins": wins,
        "losses": losses,
        "over": 4 in (wins, losses),
        "win_prob": 0.7,
        "likely_length": 6,
    }
    return (
        row
        | {"in_4": 0.1, "in_5": 0.3, "in_6": 0.2, "in_7": 0.1, "if_won": 0.8, "if_lost": 0.5}
        | more
    )


def next_game(wins=0, losses=0, **more):
    return forecast() | side(wins, losses) | {"game": wins + losses + 1, "needed": 1} | more


def column(
    *stories,
    clubs=None,
    listed=True,
    referees=None,
    postseason=False,
    has_teams=True,
    size=4,
    folder=None,
    voice=None,
    **news,
):
    """`clubs` changes teams' rows, by key, and other keywords replace the team report's `news`."""
    keys = [*NAMES, *(f"T{number}" for number in range(size - len(NAMES)))]
    teams = [
        club(key, place, **(clubs or {}).get(key, {})) for place, key in enumerate(keys, start=1)
    ]
    usual = {
        "seasons": SEASONS,
        "games": 50,
        "season_games": 500,
        "last_day": day(-1),
        "next_day": day(0),
    }
    usual |= {"before": True, "title_open": True, "teams": teams, "picks": None, "charts": []}
    usual |= {
        "movers": {"measure": "playoffs", "teams": [], "among": None},
        "featured": {"kind": None, "team": None},
    }
    usual |= {name: [] for name in ("watch", "upcoming", "games_left", "bracket", "next_games")}
    reports = [
        {
            "name": name,
            "title": name,
            "link": f"{name}/index.html",
            "pdf": pdf,
            "headline": "Found",
            "summary": "Sum.",
        }
        for name, pdf in (("teams", "teams/report.pdf"), ("referees", None))
    ]
    facts = known_facts(as_of=news.pop("as_of", MONDAY), listed=listed) | {
        "reports": reports,
        "referees": referees,
    }
    facts["teams"] = {"news": usual | news, "postseason": postseason} if has_teams else None
    facts["stories"] = identified(
        {"size": 9, "report": "teams", "team": "A"} | story for story in stories
    )
    facts["settings"]["column"] |= voice or {}
    facts |= {"followed": (voice or {}).get("follow"), "passed_over": lambda story, reason: None}
    prose = articles.open_prose(folder or files.BUNDLED, "column/", facts, AnyFigure())
    return words(articles.finished("", prose.passage("column.md"), prose, None))
