"""The ledger: how much was found, and what became of it.

Each thing found counts once, with the outcome "used" or "left_out". A "note" remarks on some that were used.
"""

from pathlib import Path

import pandas as pd

from pressrow import files
from pressrow.settings import read_layer

COLUMNS = dict.fromkeys(["kind", "season", "outcome", "note", "wording", "credit"], "str") | {"count": "int64"}


def worded(ledger: pd.DataFrame, folder: Path) -> pd.DataFrame:
    """Adds `wording`: each note's code in the words of reports/_ledger.yml, bundled or in the writer's `folder`."""
    paths = [root / "reports/_ledger.yml" for root in (files.BUNDLED, folder)]
    words = {code: text for path in paths if path.is_file() for code, text in read_layer(path)[1].items()}
    return ledger.assign(wording=[str(words.get(code, code)) for code in ledger.note])
