"""What an id in the NBA's form says: two digits of league, one of stage, two of season, and a serial number."""

import numpy as np
import pandas as pd

from pressrow.league.rules import season_label

STAGES = {"2": "regular", "4": "playoffs", "5": "play_in", "6": "cup_final"}


def stage_of(game_id: str) -> str:
    return STAGES.get(game_id[2], "exhibition") if game_id.startswith("00") else "other league"


def stages_of_ids(ids: pd.Series) -> pd.Series:
    """Missing for ids in any other form."""
    codes, prefixes = _prefixes(ids)
    return pd.Series(np.array([*map(stage_of, prefixes), None], dtype=object)[codes], ids.index, dtype=object)


def seasons_of_ids(ids: pd.Series) -> pd.Series:
    codes, prefixes = _prefixes(ids)
    seasons = [season_label(1946 + (int(prefix[3:]) - 46) % 100) for prefix in prefixes]
    return pd.Series(np.array([*seasons, None], dtype=object)[codes], ids.index, dtype=object)


def _prefixes(ids: pd.Series) -> tuple[np.ndarray, pd.Index]:
    text = ids.astype("str")
    return pd.factorize(text.str.slice(0, 5).where(text.str.fullmatch(r"(00|10|1[3-7]|20)[1-7]\d{7}")))
