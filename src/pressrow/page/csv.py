"""CSV files in which text stays text, even in a spreadsheet."""

from pathlib import Path

import pandas as pd

from pressrow import files

FORMULA = r"^('*[=+\-@])"


def write_csv(table: pd.DataFrame, path: Path) -> None:
    files.write(path, csv_text(table))


def csv_text(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = {name: table[name].astype("str") for name in table.select_dtypes(["str", object, "category"])}
    safe = table.assign(**{name: column.str.replace(FORMULA, r"'\1", regex=True) for name, column in text.items()})
    safe.columns = safe.columns.astype("str").str.replace(FORMULA, r"'\1", regex=True)
    return safe.to_csv(index=False, float_format="%.10g", lineterminator="\n")


def read_csv(path: Path, columns: dict[str, str]) -> pd.DataFrame:
    """These columns of a file that `write_csv` wrote, with these types."""
    text = [name for name, kind in columns.items() if kind == "str"]
    table = pd.read_csv(
        path, usecols=list(columns), dtype=dict.fromkeys(text, "str"), keep_default_na=False, na_values=""
    )
    plain = {name: table[name].str.replace("^'" + FORMULA[1:], r"\1", regex=True) for name in text}
    return table.assign(**plain).astype(columns)[list(columns)]
