"""Whistles: each referee's fouls in each game, and the single fouls of reviewed minutes, from play-by-play."""

import re

import pandas as pd

from pressrow.ingest import cells, times
from pressrow.ingest.cells import column
from pressrow.ingest.context import Context, find_games
from pressrow.ingest.kinds.crews import crews_of
from pressrow.ingest.raw_tables import Parts, Sheet
from pressrow.league.games import SIDES, played
from pressrow.league.kinds import FOUL_KINDS, REFEREES
from pressrow.league.rules import fold

QUARTERS = 4
REVIEWED_SECONDS = 120
SIGNATURE = r"\(([^\W\d_]+\.[^\d()]+)\)\s*$"  # "(R.Acosta)", and not the count in "(P5.PN)"
COUNTS = ["fouls", *FOUL_KINDS, "on_home", "on_away"]
COPY = ["file", "game_id"]
EVENTS = {"6": "foul", "12": "period", "13": "period"}  # in PlayByPlayV2
LATE = ["quarter", "seconds", "player", "kind"]


def read(sheet: Sheet) -> Parts:
    rows = sheet.rows.assign(action_type=column(sheet.rows, "action_type", fold))
    rows = rows[rows.action_type.isin(["foul", "period"])]
    return _counted(sheet, rows.assign(kind=column(rows, "sub_type", sheet.meanings("foul"))))


def read_numbered(sheet: Sheet) -> Parts:
    """PlayByPlayV2, which numbers its events, and has a column of descriptions for each side."""
    rows = sheet.rows.assign(action_type=column(sheet.rows, "event", EVENTS.get)).dropna(
        subset="action_type"
    )
    home, away, neither = (
        column(rows, f"{side}_description") for side in ("home", "away", "neutral")
    )
    kind = column(rows, "event_kind", sheet.meanings("foul_code"))
    rows = rows.assign(
        kind=kind.mask(kind == "double"),
        description=home.fillna(away).fillna(neither),
        location=pd.Series("h", rows.index)
        .mask(home.isna(), "v")
        .where(home.isna() != away.isna()),
        player_name=column(rows, "player_name", lambda name: name.split(maxsplit=1)[-1]),
    )
    return _counted(sheet, rows.assign(location=rows.location.mask(kind == "double")))


def _counted(sheet: Sheet, rows: pd.DataFrame) -> Parts:
    """A row of counts for each game and signature. Each foul of the last minutes has a row to itself, with `LATE`."""
    rows = rows.drop_duplicates([name for name in rows if name != "line"])
    plays = rows[["file", "line"]].assign(
        game_id=column(rows, "game_id", cells.game_id, required=True),
        quarter=column(
            rows,
            "period",
            lambda cell: cells.whole_number(cell, most=20),
            dtype=float,
            required=True,
        ),
        seconds=times.seconds(rows, "clock", most_minutes=99),
        team=column(rows, "team_tricode"),
        mark=rows.action_type == "period",
    )
    rows = rows[~plays.mark]
    fouls = plays[~plays.mark].assign(
        signature=rows.description.astype("str").str.extract(SIGNATURE)[0],
        player=column(rows, "player_name"),
        kind=rows.kind.fillna("other"),
        fouls=1,
    )
    side = column(rows, "location", fold).str[0].where(fouls.kind != "technical")
    fouls = fouls.assign(
        on_home=side == "h",
        on_away=side.isin(["v", "a"]),
        **{k: fouls.kind == k for k in FOUL_KINDS},
    )
    fouls[LATE] = fouls[LATE].where(
        (fouls.quarter >= QUARTERS) & (fouls.seconds <= REVIEWED_SECONDS), axis=0
    )
    alike = fouls.groupby([*COPY, "signature", *LATE], dropna=False, sort=False)
    table = (
        alike[COUNTS]
        .sum()
        .assign(line=alike.line.min())
        .reset_index()
        .join(_extents(plays), on=COPY)
    )
    return {"whistles": table.assign(**sheet.dated(table))}


def _extents(plays: pd.DataFrame) -> pd.DataFrame:
    """For each copy of a game: how far it goes, and two of the teams that it names."""
    fouls = plays[~plays.mark]
    marks = plays[plays.mark]
    ends = (marks.quarter.where(marks.seconds == 0)).groupby([marks.file, marks.game_id])
    teams = fouls.dropna(subset="team").groupby([*COPY, "team"]).size().sort_values(kind="stable")
    busiest = teams.groupby(COPY).tail(2).reset_index("team").groupby(COPY).team
    return (
        fouls.groupby(COPY)
        .quarter.max()
        .to_frame("periods")
        .assign(
            quarters=fouls[fouls.quarter <= QUARTERS].groupby(COPY).quarter.nunique(),
            ended=ends.nunique(),
            begun=marks.groupby(COPY).quarter.max(),
            first_team=busiest.first(),
            second_team=busiest.last(),
        )
    )


def settle(rows: pd.DataFrame, context: Context) -> Parts:
    ledger = context.ledger
    heads, codes = context.sides_in(rows, "whistles")
    found = find_games(heads, context.games, "team_franchise")
    heads = context.past(heads.assign(date=found.date))
    heads = ledger.leave_out(
        heads, found.home_score.isna()[heads.index], "whistles", "no_game", per="game"
    )
    games = found.loc[heads.index, ["game_id", "date", "season", "overtimes", *SIDES]]
    rows = rows.assign(**games.reindex(codes).set_axis(rows.index)).dropna(subset="game_id")
    rows["copy"] = rows.groupby(["game_id", "file"]).ngroup()
    rows = ledger.leave_out(
        rows, _other_teams(rows, context), "whistles", "contradiction", per="copy"
    )
    rows = ledger.leave_out(rows, _unfinished(rows), "whistles", "unfinished", per="copy")
    copies = rows.groupby("copy").agg(game_id=("game_id", "first"), fouls=("fouls", "sum"))
    fullest = (
        copies.sort_values("fouls", kind="stable").drop_duplicates("game_id", keep="last").index
    )
    rows = ledger.leave_out(rows, ~rows["copy"].isin(fullest), "whistles", "duplicate", per="copy")
    assigned = _assigned(context)
    rows["referee"] = _full_names(rows, assigned, context)
    rows = ledger.leave_out(rows, _other_crew(rows, assigned), "whistles", "other_crew", per="copy")
    whistlers = rows.groupby("copy").referee.transform("nunique")
    rows = ledger.leave_out(
        rows.assign(full_crew=whistlers == 3), whistlers == 0, "whistles", "unsigned", per="copy"
    )
    heads = rows.drop_duplicates("copy")
    ledger.count(heads, "whistles")
    ledger.count(heads[~heads.full_crew], "whistles", "not_three_whistlers", "note")

    seats = rows.groupby(["date", "game_id", "referee", "periods", "full_crew"], as_index=False)[
        COUNTS
    ].sum()
    seats = seats.merge(context.games.drop(columns="date").drop_duplicates("game_id"), on="game_id")
    overtimes = seats.overtimes.clip(lower=seats.periods - QUARTERS)
    seats["minutes"] = context.league.game_minutes + context.league.overtime_minutes * overtimes
    seats.loc[seats.neutral, ["on_home", "on_away"]] = 0
    reviewed = pd.Index(context.reviews.game_id.unique()).get_indexer(rows.game_id) >= 0
    late = rows[reviewed].dropna(subset=["seconds", "referee"])
    return {
        "whistles": seats,
        "late_whistles": late.sort_values(["date", "game_id", *LATE, "referee"]),
    }


def _unfinished(rows: pd.DataFrame) -> pd.Series:
    """By the marks at each period's end. With fouls alone, one quarter or any overtime may rightly have none."""
    due = pd.concat([QUARTERS + rows.overtimes, rows.periods, rows.begun], axis="columns").max(
        axis="columns"
    )
    by_fouls = (rows.periods < QUARTERS) | ~(rows.quarters >= QUARTERS - 1)
    return (rows.ended < due) | (rows.ended.isna() & by_fouls)


def _other_teams(rows: pd.DataFrame, context: Context) -> pd.Series:
    """Whether it names a team that we know, and that did not play in its game."""
    known = {
        fold(key): [key] for key in context.games[SIDES].stack().unique()
    } | context.league.spellings
    copies, codes = cells.distinct(rows, ["copy"])
    wrong = [
        any(
            fold(team) in known and not {home, away} & set(known[fold(team)])
            for team in teams
            if pd.notna(team)
        )
        for home, away, *teams in copies[[*SIDES, "first_team", "second_team"]].itertuples(
            index=False
        )
    ]
    return pd.Series(wrong, dtype=bool).take(codes).set_axis(rows.index)


def _assigned(context: Context) -> pd.DataFrame:
    """A row for each game and each referee who is listed for it."""
    games = played(context.past(context.games))
    crews = crews_of(games, context.crews).assign(game_id=games.game_id).dropna(subset="who")
    crews = pd.concat([table[["game_id", *REFEREES]] for table in (crews, context.reviews)])
    return (
        crews.melt("game_id", REFEREES, value_name="referee")[["game_id", "referee"]]
        .dropna()
        .drop_duplicates()
    )


def _other_crew(rows: pd.DataFrame, assigned: pd.DataFrame) -> pd.Series:
    """Whether its game has a known crew, and three others called its fouls."""
    whistled = rows[["game_id", "referee"]].dropna().drop_duplicates()
    crewed = whistled[whistled.game_id.isin(assigned.game_id.unique())].game_id.value_counts()
    return rows.game_id.isin(crewed.index[crewed >= 3].difference(whistled.merge(assigned).game_id))


def _full_names(rows: pd.DataFrame, assigned: pd.DataFrame, context: Context) -> pd.Series:
    """Who each signature is in its game. Missing where it could be either of two people."""
    rows = rows.assign(key=rows.signature.map(fold, na_action="ignore"))
    signed = (
        rows[["game_id", "date", "key", "signature"]]
        .dropna(subset="key")
        .drop_duplicates(["game_id", "key"])
    )
    spellings = {
        name: name for name in assigned.referee.unique()
    } | context.settings.referee_aliases
    fitting = {(key, name) for spelling, name in spellings.items() for key in _signatures(spelling)}
    people = pd.DataFrame(sorted(fitting), columns=["key", "referee"], dtype="str")
    strangers = signed[~signed.key.isin(people.key)]
    people = pd.concat([people, _renamed(strangers, assigned)]).drop_duplicates()
    people = pd.concat([people, _unlisted(strangers[~strangers.key.isin(people.key)])])
    people["alone"] = ~people.key.duplicated(keep=False)
    offers = signed.merge(people).merge(assigned.assign(present=True), how="left")
    found = offers[offers.alone | offers.present.notna()].drop_duplicates(
        ["game_id", "key"], keep=False
    )
    return rows[["game_id", "key"]].merge(found, how="left").referee.set_axis(rows.index)


def _signatures(name: str) -> set[str]:
    """Folded, how a scorer might sign this name: an initial or two, and any run of the words after the first."""
    given, *rest = [fold(word) for word in re.split(r"[-. ]+", name) if word] or [""]
    runs = {
        "".join(rest[start:end])
        for start in range(len(rest))
        for end in range(start + 1, len(rest) + 1)
    }
    return {given[:letters] + run for letters in (1, 2, 3) for run in runs}


def _renamed(strangers: pd.DataFrame, assigned: pd.DataFrame) -> pd.DataFrame:
    """Those whose surname has changed: they have a signature's initial, and were assigned to most of its games."""
    beside = strangers.merge(assigned)
    games = beside.groupby("key").game_id.transform("nunique")
    together = beside.groupby(["key", "referee"]).game_id.transform("size")
    initial = [
        key[0] == fold(name)[0] for key, name in zip(beside.key, beside.referee, strict=True)
    ]
    return beside.loc[
        (together > games / 2) & (together > 2) & pd.Series(initial, dtype=bool), ["key", "referee"]
    ]


def _unlisted(strangers: pd.DataFrame) -> pd.DataFrame:
    """Someone in no known crew goes by their signature, unless it is in two games on one day and so is two people."""
    shared = strangers.key[strangers.duplicated(["key", "date"])]
    latest = (
        strangers[~strangers.key.isin(shared)]
        .sort_values("date")
        .drop_duplicates("key", keep="last")
    )
    return latest[["key"]].assign(
        referee=latest.signature.str.replace(r"\. ?", ". ", n=1, regex=True)
    )
