"""Each kind of table, declared once. Light on imports, so that an unchanged build never loads pandas.

A kind's layouts are in params/layouts/, and its reader is in ingest/kinds/.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    columns: dict[str, str]  # name -> pandas type
    part_of: str | None = None  # the kind that it travels with
    # Many rows a game, each with `date` and `season`, saved as Parquet. `settle` in ingest/kinds/<name>.py returns
    # it and its parts, by name.
    large: bool = False


def _text(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "str")


def _numbers(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "float64")


_WHEN = {"game_id": "str", "date": "datetime64[s]", "season": "str"}
REFEREES = ["referee_1", "referee_2", "referee_3"]
# the rest count in `fouls` alone
FOUL_KINDS = ["shooting", "personal", "offensive", "loose_ball", "technical"]
BOX_COUNTS = [
    "points",
    "rebounds",
    "assists",
    "steals",
    "blocks",
    "turnovers",
    "shots",
    "shots_made",
    "threes",
]
BOX_COUNTS += ["threes_made", "free_throws", "free_throws_made"]
KINDS = {
    "games": Kind(
        _WHEN
        | _text("stage", "home", "away")
        | _numbers("home_score", "away_score")
        | {"overtimes": "int64", "neutral": "bool"}
        | _text("home_franchise", "away_franchise"),
    ),
    "outside": Kind(
        _text("model", "game_id") | _numbers("home_pred", "away_pred", "home_win_prob", "margin"),
        part_of="games",
    ),
    "box_scores": Kind(
        _WHEN
        | _text("franchise", "player")
        | {"player_id": "int32"}
        | dict.fromkeys(["minutes", "plus_minus"], "float32")
        | dict.fromkeys(BOX_COUNTS, "int16"),
        large=True,
    ),
    # In these two, `date` is the day of the news, and `player_id` is that of the box scores, or -1.
    "moves": Kind(
        {"date": "datetime64[s]", "player_id": "int32"}
        | _text("season", "player", "from_franchise", "to_franchise", "kind", "league_id"),
        part_of="box_scores",
        large=True,
    ),
    # A `whole_list` clears the team's players whom it leaves out. One that lists nobody has a row with no player.
    "injuries": Kind(
        dict.fromkeys(["date", "reported", "game_date"], "datetime64[s]")
        | {"player_id": "int32", "whole_list": "bool"}
        | _text("season", "franchise", "player", "status", "reason", "cause"),
        part_of="box_scores",
        large=True,
    ),
    "reports": Kind(
        _WHEN | {"minutes": "float64", "bad_calls": "int64"} | _text(*REFEREES, "home", "away")
    ),
    # Not the league's column names, so that this table of bad calls alone is never read as whole reviews.
    "calls": Kind(
        {"game_id": "str", "quarter": "int64"}
        | _text("clock", "call_type", "grade", "committing", "disadvantaged", "comment"),
        part_of="reports",
    ),
    # A row for each game and referee. With a `full_crew`, three known people whistled. The last two counts leave out
    # technicals, double fouls and neutral floors.
    "whistles": Kind(
        _WHEN
        | _text("stage", "home_franchise", "away_franchise", "referee")
        | {"minutes": "float64", "full_crew": "bool"}
        | dict.fromkeys(["fouls", *FOUL_KINDS, "on_home", "on_away"], "int64"),
        large=True,
    ),
    # Each foul of the minutes that a review covers.
    "late_whistles": Kind(
        _WHEN | {"quarter": "int64", "seconds": "float64"} | _text("player", "kind", "referee"),
        part_of="whistles",
        large=True,
    ),
}
# what a notebook may need or use
NAMES = [name for name, kind in KINDS.items() if not kind.part_of]
LARGE = [name for name, kind in KINDS.items() if kind.large]
ROSTERS = ["moves", "injuries"]
# kinds of file that name referees, and that no forecast reads
OFFICIATING = ["reports", "calls", "crews", "whistles"]
