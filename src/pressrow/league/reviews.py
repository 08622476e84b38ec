"""The canonical tables of reports and of bad calls: each report tied to its game and its crew, once."""

import numpy as np
import pandas as pd

from pressrow.errors import PressrowError
from pressrow.ingest import cells, identity
from pressrow.ingest.ledger import Ledger
from pressrow.league.crews import REFEREES
from pressrow.league.rules import League, start_year

COLUMNS = {
    "game_id": "str",
    "date": "datetime64[s]",
    "season": "str",
    "minutes": "float64",
    "bad_calls": "int64",
    **dict.fromkeys([*REFEREES, "home", "away"], "str"),
}
# Not the league's names, so that this table of bad calls alone is never read as whole reports.
CALL_COLUMNS = {
    "game_id": "str",
    "quarter": "int64",
    **dict.fromkeys(["clock", "call_type", "grade", "committing", "disadvantaged", "comment"], "str"),
}
GAME = ["game_id", "date", "home", "away", "home_franchise", "away_franchise"]
MAX_REFEREES = 2000


def placed(tables: list[pd.DataFrame], kind: str, league: League, ledger: Ledger) -> pd.DataFrame | None:
    """Raw reports or crews as one table, with seasons and franchises."""
    if not tables:
        return None
    rows = ledger.keep_league_games(pd.concat(tables, ignore_index=True), kind)
    return identity.with_franchises(rows.assign(season=identity.seasons(rows, league)), league)


def tie_to_games(
    reports: pd.DataFrame, games: pd.DataFrame, crews: pd.DataFrame | None, ledger: Ledger
) -> pd.DataFrame:
    """Fill in each report's id, date and teams from the games, or failing that from the assignments."""
    assigned = [] if crews is None else [crews[crews.report.isna()].sort_values("date", ascending=False)]
    known = pd.concat(
        [table[GAME].astype({"game_id": object}) for table in [games.dropna(subset="home_score"), *assigned]]
    )
    # A postponed game is assigned twice under one id, and was played on the later day.
    by_id = (
        reports[["game_id"]].astype(object).merge(known.dropna(subset="game_id").drop_duplicates("game_id"), how="left")
    )
    by_id = by_id.set_axis(reports.index)
    sides = ["home_franchise", "away_franchise"]
    stray = pd.Series(False, reports.index)
    for side in sides:
        stated = reports[side].notna() & by_id[sides].notna().all(axis="columns")
        stray |= stated & (reports[side] != by_id[sides[0]]) & (reports[side] != by_id[sides[1]])
    # A result's date outranks the report's own, but an assignment's may be for a day that was called off.
    by_id["date"] = by_id.date.where(
        by_id.game_id.isin(set(games.game_id[games.home_score.notna()])) | reports.date.isna()
    )
    reports = reports.assign(**{name: by_id[name].fillna(reports[name]) for name in GAME[1:]})
    reports = ledger.leave_out(reports, stray, "reports", "its teams contradict its game id")

    day = ["date", "home_franchise"]
    either_way = pd.concat([known, known.assign(home_franchise=known.away_franchise)]).dropna(subset=day)
    either_way = either_way.astype({"home_franchise": object}).drop_duplicates(day)
    by_day = reports[day].astype({"home_franchise": object}).merge(either_way, how="left").set_axis(reports.index)
    reports["game_id"] = reports.game_id.astype(object).fillna(by_day.game_id)
    if reports.date.notna().any():
        reports = ledger.leave_out(reports, reports.date.isna(), "reports", "no date, among reports that have dates")
    return reports


def finish(
    reports: pd.DataFrame,
    calls: list[pd.DataFrame],
    crews: pd.DataFrame | None,
    league: League,
    aliases: dict[str, str],
    ledger: Ledger,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The canonical reports and bad calls. A report whose crew is unknown stays, with no names."""
    reports = reports.assign(**dict.fromkeys(REFEREES), crew_note="no crew")
    if crews is not None and len(crews):
        reports = _with_crews(reports, identity.one_name_each(crews, aliases))
    reports = _once_each(reports, ledger)
    whole = (reports.date <= pd.Timestamp(league.whole_overtimes_through)) | (
        reports.date.isna() & (reports.season.map(start_year) < league.whole_overtimes_through.year)
    )
    reports["minutes"] = reports.minutes.fillna(2 + (reports.periods - 1) * np.where(whole, 5, 2))
    ledger.note(reports, "reports", "read")
    for note, rows in reports[reports.referee_1.isna()].groupby("crew_note"):
        ledger.note(rows, "reports", f"left out of the models: {note}")
    if (people := reports[REFEREES].stack().nunique()) > MAX_REFEREES:
        raise PressrowError(
            f"{reports.file.iloc[-1]}: {people} referees, over the limit of {MAX_REFEREES}.\nUse one league."
        )

    reports = reports.sort_values(["date", "game_id", *REFEREES, "minutes", "bad_calls"])
    when = reports.date.dt.strftime("%Y%m%d").fillna("report")
    nth = (reports.groupby(when).cumcount() + 1).astype(str).str.zfill(3)
    reports["game_id"] = reports.game_id.fillna(when + "-" + nth)
    bad = pd.concat([pd.DataFrame(columns=["report", *list(CALL_COLUMNS)[1:]]), *calls])
    bad = reports[["report", "game_id"]].astype(object).merge(bad.astype({"report": object}), on="report")
    return reports[list(COLUMNS)].astype(COLUMNS).reset_index(drop=True), bad[list(CALL_COLUMNS)].astype(CALL_COLUMNS)


def _with_crews(reports: pd.DataFrame, crews: pd.DataFrame) -> pd.DataFrame:
    """Each report's crew: the one beside it in its own file, or else the one assigned on the day played."""
    names = crews[REFEREES]
    twice = names.notna() & names.eq(np.roll(names.to_numpy(), 1, axis=1))
    cells.refuse(crews, twice.any(axis="columns"), "one referee is listed twice in a crew", "Correct the names.")
    crews = crews.assign(size=names.notna().sum(axis="columns")).query("size > 0")
    wanted = (
        reports[["report", "game_id", "date", "home_franchise"]].astype({"report": object}).reset_index(names="row")
    )
    offers = []
    for rank, key in enumerate([["report"], ["game_id"], ["date", "home_franchise"]]):
        source = crews if rank == 0 else crews[crews.report.isna()]
        plain = {name: object for name in key if name != "date"}
        source = source.assign(day=source.date)[[*key, "day", "size", *REFEREES]].dropna(subset=key).astype(plain)
        offers.append(wanted.astype(plain).merge(source, on=key).assign(rank=min(rank, 1)))
    offered = pd.concat(offers, ignore_index=True)
    offered = offered[(offered["rank"] == 0) | ~((offered.day - offered.date).dt.days.abs() > 0)]
    full = offered[offered["size"] == 3].assign(rank=lambda full: full["rank"] + full.day.isna() / 2)
    full = full[full["rank"] == full.groupby("row")["rank"].transform("min")]
    full = full.assign(who=["|".join(sorted(crew)) for crew in full[REFEREES].to_numpy()]).drop_duplicates(
        ["row", "who"]
    )
    disputed = full.row.duplicated(keep=False)
    reports = reports.assign(**full[~disputed].set_index("row")[REFEREES].reindex(reports.index))
    reports.loc[offered.row.unique(), "crew_note"] = "a short crew"
    reports.loc[full.row[disputed].unique(), "crew_note"] = "two different crews listed"
    return reports


def _once_each(reports: pd.DataFrame, ledger: Ledger) -> pd.DataFrame:
    """Drop repeated reports whole. Rows with no id and no teams are the same if their day and crew are."""
    reports = reports.sort_values("precedence", ascending=False, kind="stable")
    reports["who"] = [
        "|".join(sorted(crew)) if isinstance(crew[0], str) else None for crew in reports[REFEREES].to_numpy()
    ]
    for key in (["game_id", "season"], ["date", "home_franchise"], ["date", "who"]):
        keyed = reports.dropna(subset=key)
        if key[-1] == "who":
            keyed = keyed[keyed.game_id.isna().groupby([keyed.date, keyed.who]).transform("any")]
        copy = keyed.duplicated(key)
        if copy.any():
            kept = keyed.groupby(key)[["bad_calls", "who", *REFEREES]].transform("first")
            reports.loc[keyed.index, ["who", *REFEREES]] = kept[["who", *REFEREES]]
            differs = keyed.bad_calls != kept.bad_calls
            for unwanted, reason in (
                (copy & differs, "another version, graded differently"),
                (copy & ~differs, "duplicate"),
            ):
                reports = ledger.leave_out(
                    reports, unwanted.reindex(reports.index, fill_value=False), "reports", reason
                )
    return reports
