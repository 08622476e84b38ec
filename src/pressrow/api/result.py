"""What a fit returns, and the check on a choice of model."""

from dataclasses import dataclass

import pandas as pd
from plotnine import ggplot

from pressrow.errors import PressrowError, suggestion


@dataclass(frozen=True)
class Result:
    table: pd.DataFrame
    chart: ggplot
    verdict: str | None = None  # from the pooled referee model only


def one_of(word: str, known: list[str]) -> None:
    if word not in known:
        raise PressrowError(f'"{word}" is not a choice here.\n{suggestion(word, known)}')
