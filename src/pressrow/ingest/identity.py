"""Who is who: a franchise across its names, and a referee across spellings and ids."""

import re
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from pressrow.ingest import cells
from pressrow.ingest.game_ids import seasons_of_ids, stages_of_ids
from pressrow.ingest.ledger import Ledger
from pressrow.league.crews import REFEREES
from pressrow.league.rules import League, fold, season_label, start_year

KINDS = ("games", "reports", "crews")
SUMMER_DAYS = 75  # in a league with no calendar, a break this long ends a season


def choose_league(raw: dict[str, list[pd.DataFrame]], leagues: list[League], ledger: Ledger) -> League:
    """The known league that the files are about. Files wholly about other teams are then taken out of `raw`."""
    names: dict[str, set[str]] = defaultdict(set)  # by file
    with_ids: set[str] = set()
    for table in (table for kind in KINDS for table in raw[kind]):
        for file, *teams in set(zip(*(table[name].to_numpy() for name in ("file", "home", "away")), strict=True)):
            names[file].update(team for team in teams if isinstance(team, str))
        with_ids.update(table.file[stages_of_ids(table.game_id).notna()].unique())
    for league in sorted(leagues, key=lambda league: league.simulated):
        ours = {
            file for file, teams in names.items() if league.claims(teams) or (file in with_ids and league.name == "NBA")
        }
        if ours:
            others = [file for file, teams in names.items() if teams and file not in ours]
            for kind in KINDS:
                kept = (ledger.leave_out(table, table.file.isin(others), kind, "other league") for table in raw[kind])
                raw[kind] = [table for table in kept if len(table)]
            return league
    return League()


def seasons(rows: pd.DataFrame, league: League) -> pd.Series:
    """Each row's season, from its id, its file or its date. Rows with none of these get ""."""
    days = pd.Series(np.sort(rows.date.dropna().unique()), dtype="datetime64[s]")
    if league.teams:
        labels = [season_label(league.season_of(day.date())) for day in days]
    else:
        openings = days.where(~(days.diff().dt.days < SUMMER_DAYS)).ffill()
        labels = [season_label(day.year) if day.month >= 8 else str(day.year) for day in openings]
    by_date = rows.date.map(pd.Series(labels, days, dtype=object)) if len(days) else ""
    stated = rows.get("season", pd.Series(None, rows.index, dtype=object)).astype(object)
    if league.teams:  # a bare "2025" could be either of two seasons
        stated = stated.mask((stated.map(len, na_action="ignore") == 4) & rows.date.notna())
    by_id = seasons_of_ids(rows.game_id)
    return by_id.fillna(stated).fillna(by_date).fillna("")


def with_franchises(rows: pd.DataFrame, league: League) -> pd.DataFrame:
    """Adds `home_franchise` and `away_franchise`, and gives each team the name that it had that season."""
    sides = pd.concat(
        [rows[["file", "line", "season"]].assign(team=rows[side], side=side) for side in ("home", "away")]
    )
    codes = sides.groupby(["team", "season"], dropna=False, sort=False).ngroup().to_numpy()
    _, first, uses = np.unique(codes, return_index=True, return_counts=True)
    spellings = sides.iloc[first].assign(uses=uses).reset_index(drop=True)
    named = spellings.dropna(subset="team")
    named = named.assign(key=[_franchise(row, league) for row in named.itertuples()])
    # With no league or no season to go by, the files' fullest and commonest spelling stands.
    own = named.assign(size=[len(fold(team)) for team in named.team]).sort_values(["size", "uses", "team"])
    own = dict(zip(own.key, own.team, strict=True))
    pairs = zip(named.key, named.season, strict=True)
    named["name"] = [
        league.team_name(key, start_year(season)) if season and league.teams else own[key] for key, season in pairs
    ]
    keys, names = (
        named[column].reindex(spellings.index).to_numpy(object)[codes].reshape(2, -1) for column in ("key", "name")
    )
    return rows.assign(home=names[0], away=names[1], home_franchise=keys[0], away_franchise=keys[1])


def _franchise(row: Any, league: League) -> str:
    try:
        return league.franchise(row.team, start_year(row.season))
    except ValueError as error:
        advice = "Correct it, or add it to the league's file in params/leagues/."
        cells.fail(row, f'{row.side} is "{row.team}", {error}', advice)


def one_name_each(crews: pd.DataFrame, aliases: dict[str, str]) -> pd.DataFrame:
    """Crews in which spellings that fold alike, or share an id, have become one name: the one used last."""
    seats = [crews[[f"referee_{n}", f"id_{n}", "date"]].set_axis(["name", "id", "date"], axis=1) for n in (1, 2, 3)]
    seen = pd.concat(seats).dropna(subset="name").groupby(["name", "id"], dropna=False).date.agg(["max", "size"])
    seen = seen.reset_index()
    preferred = {fold(old): new for old, new in aliases.items()}
    seen["spelling"] = [preferred.get(fold(name), name) for name in seen.name]
    seen["folded"] = seen["person"] = pd.factorize(seen.spelling.map(fold))[0]
    while True:  # spread one label through each group linked by spellings and ids
        linked = seen.groupby("id").person.transform("min").fillna(seen.person).groupby(seen.folded).transform("min")
        if (linked == seen.person).all():
            break
        seen["person"] = linked
    seen["latest"] = seen.groupby("folded")["max"].transform("max")
    seen["care"] = [_care(name) for name in seen.spelling]
    best = (
        seen.sort_values(["latest", "care", "size", "spelling"], na_position="first").groupby("person").spelling.last()
    )
    names = dict(zip(seen.name, seen.person.map(best), strict=True))
    return crews.assign(**{seat: crews[seat].map(names).astype(object) for seat in REFEREES})


def _care(name: str) -> int:
    """Higher for "Pat O'Connell" and "Dončić" than for "PAT OConnell" and "doncic"."""
    careless = sum(word.islower() or (word.isupper() and len(word) > 2) for word in name.split())
    return len(re.findall(r"['’-]|[^\x00-\x7f]", name)) - 10 * careless
