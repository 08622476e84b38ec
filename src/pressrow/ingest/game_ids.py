"""What an id in the NBA's form says: two digits of league, one of stage, two of season, and a serial number."""

import pandas as pd

from pressrow.league.rules import League

STAGES = {"2": "regular", "4": "playoffs", "5": "play_in", "6": "cup_final"}
SCOPE = "#"  # joins a season to an id that an earlier season has used


def prefixes(ids: pd.Series) -> pd.Series:
    """The first five digits. Missing for ids in any other form."""
    return ids.str.slice(0, 5).where(ids.str.fullmatch(r"(00|10|1[3-7]|20)[1-7]\d{7}"))


def meanings(ids: pd.Series, league: League) -> pd.DataFrame:
    """Each id's `stage`, which may also be "exhibition" or "other_league", and its `season`."""
    codes, found = pd.factorize(prefixes(ids))
    known = []
    for prefix in found:
        ours = not league.id_prefix or prefix[:2] == league.id_prefix
        season = (
            league.season_name(1946 + (int(prefix[3:]) - 46) % 100) if league.id_prefix else None
        )
        known.append((STAGES.get(prefix[2], "exhibition") if ours else "other_league", season))
    table = pd.DataFrame([*known, (None, None)], columns=["stage", "season"], dtype="str")
    return table.take(codes).set_axis(ids.index)
