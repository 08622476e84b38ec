"""From cells, typed or text, to values. A cell that will not convert is an error that names its file and line."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import PurePath
from typing import Any, NoReturn

import numpy as np
import pandas as pd
lazy import ftfy

from pressrow.errors import PressrowError
from pressrow.league.rules import fold

BLANKS = {"", "na", "n/a", "nan", "nat", "null", "none", "<na>", "-", "--"}
NOBODY = {
    "tbd",
    "tba",
    "tbc",
    "unknown",
    "tobedetermined",
    "tobeannounced",
    "unassigned",
    "vacant",
    "0",
    "?",
}
MAX_NAME_LENGTH = 80


def place(row: Any) -> str:
    unit = {".json": "entry", ".parquet": "row"}.get(PurePath(row.file).suffix.lower(), "line")
    return f"{row.file}, {unit} {row.line}"


def fail(row: Any, problem: str, advice: str) -> NoReturn:
    raise PressrowError(f"{place(row)}: {problem}{'' if problem.endswith('?') else '.'}\n{advice}")


def refuse(rows: pd.DataFrame, faulty: pd.Series, problem: str, advice: str) -> None:
    """Fail at the first faulty row. `problem` may name its cells, as in "{home} plays itself"."""
    if faulty.any():
        row = rows[faulty].iloc[0]
        fail(row, problem.format_map(row), advice)


def refuse_twins(
    rows: pd.DataFrame, key: list[str], differing: str, what: str, relation: str
) -> None:
    """Fail at the first two rows that share `key` and differ in another column. `what` describes each by its cells."""
    rows = (
        rows[rows.duplicated(key, keep=False)].dropna(subset=key).drop_duplicates([*key, differing])
    )
    if len(twins := rows[rows.duplicated(key, keep=False)].sort_values([*key, "file", "line"])):
        first, second = (
            f"{place(row)} has {what.format_map(row)}" for _, row in twins[:2].iterrows()
        )
        raise PressrowError(f"{first}, but {second} {relation}.\nCorrect or remove one of them.")


def tidy(cell: Any) -> str:
    """A cell as one line of text, with "MÃ¼nchen" mended, or "" for any spelling of nothing."""
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    if not text.isascii():
        text = unicodedata.normalize("NFC", ftfy.fix_encoding(text))
    text = " ".join(text.split())
    # the mark that keeps a spreadsheet from running the cell
    if text[:2] in ("'=", "'+", "'-", "'@"):
        text = text[1:]
    return "" if text.casefold() in BLANKS else text


def column(
    rows: pd.DataFrame,
    name: str,
    parse: Callable[[str], Any] = str,
    *,
    dtype: Any = "str",
    required: bool = False,
    advice: str = "Correct it.",
) -> pd.Series:
    """A column with `parse` applied once to each distinct cell. Blank cells and absent columns are missing."""
    if name not in rows:
        return pd.Series([None], dtype=object).astype(dtype).repeat(len(rows)).set_axis(rows.index)
    codes, found = pd.factorize(rows[name], use_na_sentinel=False)
    values = []
    for code, cell in enumerate(map(tidy, found.tolist())):
        if required and not cell:
            fail(rows[codes == code].iloc[0], f"{name} is empty", "Fill it in, or remove the row.")
        try:
            values.append(parse(cell) if cell else None)
        except (ValueError, OverflowError) as error:
            fail(rows[codes == code].iloc[0], f'{name} is "{cell[:100]}", {error}', advice)
    return pd.Series(values, dtype=object).astype(dtype).take(codes).set_axis(rows.index)


def distinct(rows: pd.DataFrame, key: list[str]) -> tuple[pd.DataFrame, np.ndarray]:
    """The first row with each `key`, and every row's position among those, so that slow work is done once for each."""
    codes = rows.groupby(key, dropna=False, sort=False).ngroup().to_numpy()
    return rows.iloc[np.unique(codes, return_index=True)[1]].reset_index(drop=True), codes


def matched(pattern: str, cell: str, what: str) -> re.Match[str]:
    if not (match := re.fullmatch(pattern, cell)):
        raise ValueError(f"not {what}")
    return match


def number(cell: str, least: float = -999, most: float = 999, what: str = "a number") -> float:
    matched(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d\d?)?", cell, what)
    if not least <= (value := float(cell.replace(",", ".").replace("−", "-"))) <= most:
        raise ValueError(f"not {what} from {least:g} to {most:g}")
    return value


def whole_number(cell: str, most: int = 999) -> int:
    """Not "1,000", which could be one or a thousand."""
    if not (value := number(cell, 0, most, "a whole number")).is_integer() or re.search(
        r"[.,]000$", cell
    ):
        raise ValueError("not a whole number")
    return int(value)


def name(cell: str) -> str:
    if len(cell) > MAX_NAME_LENGTH:
        raise ValueError(f"longer than the limit of {MAX_NAME_LENGTH} characters")
    if re.search("[\x00-\x1f\x7f-\x9f\ufffd]", cell):
        raise ValueError("which holds an unprintable character")
    return cell


def person(cell: str) -> str | None:
    """A name given first name first, without a shirt number. None for a placeholder such as "TBD"."""
    plain = re.sub(r"\s*(\(\s*(#|No\.?)?\s*\d+\s*\)|#\s*\d+)\s*", " ", name(cell)).strip()
    plain = re.sub(r"(?i)^([^,]+), ?(?!(?:jr|sr|ii|iii|iv)\b)([^,]+)$", r"\2 \1", plain)
    return (
        None
        if not plain or fold(plain) in NOBODY or set(map(fold, plain.split())) <= NOBODY
        else plain
    )


def people(rows: pd.DataFrame, whole: str) -> pd.Series:
    """Names from the column `whole`, or else from `first_name` and `last_name`."""
    first, last = (column(rows, part, name) for part in ("first_name", "last_name"))
    joined = rows[["file", "line"]].assign(**{whole: (first + " " + last).fillna(last)})
    return column(rows, whole, person).fillna(column(joined, whole, person))


def game_id(cell: str) -> str:
    """An id as text, with the zeros that a spreadsheet drops from the front of the NBA's."""
    if re.fullmatch(r"\d(\.\d+)?e\+?\d+", cell.lower()):
        raise ValueError("an id that a spreadsheet has rounded")
    cell = re.sub(r"(?i)^gameid=|(?<=\d)[.,]0$", "", name(cell))
    return cell.zfill(10) if re.fullmatch(r"0?[1-6]\d\d0\d{4}", cell) else cell


def season(cell: str) -> str:
    first, second = matched(
        r"(\d{4})(?: ?[-/–] ?(?:\d\d)?(\d\d))?", cell, "a season such as 2024-25"
    ).groups()
    if second and (int(first) + 1) % 100 != int(second):
        raise ValueError("not a season such as 2024-25")
    return f"{first}-{second}" if second else first
