"""nba_api's logs, which have a row for each team in a game. The two may be in different files."""

import numpy as np
import pandas as pd

from pressrow.ingest import cells, times
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context
from pressrow.ingest.game_ids import STAGES, prefixes
from pressrow.ingest.raw_tables import Parts, Sheet

MATCHUP = r"(\S+) ?(@| VS\.?) ?(\S+?)\.?"
LIKE = 'like "BOS vs. NYK" or "NYK @ BOS"'


def read(sheet: Sheet) -> Parts:
    rows = sheet.rows[column(sheet.rows, "matchup").notna() | column(sheet.rows, "date").notna()]
    sides = sheet.dated(rows, required=True).assign(
        game_id=column(rows, "game_id", cells.game_id, required=True)
    )
    # Exhibitions, and the other leagues in an NBA log, are left out by their ids, and their rows are often spoiled.
    prefix = prefixes(sides.game_id).fillna("--2")
    foreign = ~prefix.str.startswith(("00", "--")) & prefix.str.startswith("00").any()
    rows = rows[prefix.str.slice(2, 3).isin(list(STAGES)) & ~foreign]
    matchup = column(
        rows, "matchup", lambda cell: cells.matched(MATCHUP, cell.upper(), LIKE)[0], required=True
    )
    visiting = matchup.str.contains("@")
    first, second = (
        matchup.str.replace(f"^{MATCHUP}$", part, regex=True) for part in (r"\1", r"\3")
    )
    sides = sides.assign(
        team=column(rows, "team", lambda cell: cells.name(cell).upper(), required=True),
        home=second.where(visiting, first),
        away=first.where(visiting, second),
        visiting=visiting.astype(float),
        minutes=times.minutes(rows, "minutes", least=-np.inf, most=np.inf),
        points=column(rows, "points", cells.whole_number, dtype=float),
        decided=column(rows, "outcome").notna().astype(float) if "outcome" in rows else np.nan,
    )
    sides["outcome"] = column(rows, "outcome", lambda cell: cell[0].upper())
    # Some logs give the game's length. Five players score about a point in two of their minutes.
    timed = sides[sides.minutes > 0].groupby("file")[["points", "minutes"]].sum()
    sides.loc[sides.file.isin(timed.index[timed.points > timed.minutes]), "minutes"] *= 5
    stray = sides.team.notna() & (sides.team != sides.home) & (sides.team != sides.away)
    cells.refuse(
        sides, stray, "{team} is not in its matchup, {away} at {home}", "Correct one of them."
    )
    return {"sides": sides}


def paired(rows: pd.DataFrame, context: Context) -> pd.DataFrame:
    """One row a game. A game with no winner yet is a fixture, whatever its score so far."""
    league = context.league
    rows = rows.dropna(subset="team")
    # Five players' minutes. A log with no column for the winner shows a game under way only by these.
    regulation = 5 * league.game_minutes
    if "game_minutes" not in league.model_fields_set and rows.minutes.max() > 0:
        regulation = (rows.minutes.median() / 10).round() * 10
    early = (
        rows.minutes.groupby(rows.game_id).transform("max") < regulation - 10
    ) & rows.decided.isna()
    rows = rows.assign(points=rows.points.mask(early | (rows.decided == 0)))
    rows = rows.iloc[np.argsort(rows.points.isna(), kind="stable")]
    scored = rows.dropna(subset="points")
    cells.refuse_twins(
        scored, ["game_id", "team"], "points", "{points:.0f} points for {team}", "in the same game"
    )
    rows = context.ledger.leave_out(
        rows, rows.duplicated(["game_id", "team"]), "games", "duplicate", per="game_id"
    )
    code = pd.factorize(rows.game_id)[0]
    advice = "The log may be cut short, or be one team's. Export the whole league's."
    cells.refuse(
        rows,
        np.bincount(code)[code] != 2,
        "game {game_id} needs one row for each of its two teams",
        advice,
    )
    # At a neutral site both rows can claim the same side. The order of names then decides, not the file's.
    rows = rows.iloc[
        np.lexsort((pd.factorize(rows.team, sort=True)[0], rows.team == rows.home, code))
    ]
    away, home = (rows.iloc[start::2].reset_index(drop=True) for start in (0, 1))
    for side, other in ((home, away), (away, home)):
        belied = ((side.outcome == "L") & (side.points > other.points)) | (
            (side.outcome == "W") & (side.points < other.points)
        )
        problem = "{team} is marked {outcome}, but scored {points:.0f} to {against:.0f}"
        cells.refuse(
            side.assign(against=other.points), belied, problem, "Correct the mark or the points."
        )
    periods = ((home.minutes + away.minutes) / 2 - regulation) / (5 * league.overtime_minutes)
    impossible = (
        ((periods - periods.round()).abs() > 0.3) | (periods.round() < 0) | (periods.round() > 6)
    )
    return home[["file", "line", "date", "game_id", "season", "id_stage"]].assign(
        home=home.team,
        away=away.team,
        home_score=home.points,
        away_score=away.points,
        overtimes=periods.round().abs().mask(impossible),
        neutral=home.visiting == away.visiting,
        called_off=False,
        game_minutes=regulation / 5,
        remark=pd.Series("impossible_minutes", home.index).where(impossible & home.points.notna()),
    )
