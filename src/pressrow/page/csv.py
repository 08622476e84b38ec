"""CSV files in which text stays text, even in a spreadsheet."""

from io import BytesIO
from pathlib import Path

import pandas as pd

from pressrow import files
from pressrow.page.escaping import FORMULA


def write_csv(table: pd.DataFrame, path: Path) -> None:
    files.write(path, csv_text(table))


def csv_text(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = {
        name: table[name].astype("str") for name in table.select_dtypes(["str", object, "category"])
    }
    safe = table.assign(
        **{name: column.str.replace(FORMULA, r"'\1", regex=True) for name, column in text.items()}
    )
    safe.columns = safe.columns.astype("str").str.replace(FORMULA, r"'\1", regex=True)
    return safe.to_csv(index=False, float_format="%.10g", lineterminator="\n")


def read_csv(path: Path | BytesIO, columns: dict[str, str] | None = None) -> pd.DataFrame:
    """A file that `write_csv` wrote: these columns with these types, or else all of them as they come."""
    text = dict.fromkeys((name for name, kind in (columns or {}).items() if kind == "str"), "str")
    table = pd.read_csv(
        path, usecols=columns and list(columns), dtype=text, keep_default_na=False, na_values=""
    )
    plain = {
        name: table[name].str.replace("^'" + FORMULA[1:], r"\1", regex=True)
        for name in table.select_dtypes("str")
    }
    table = table.assign(**plain)
    return table.astype(columns)[list(columns)] if columns else table
