"""What a fit returns, and what every call shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pandas as pd
from plotnine import ggplot
from threadpoolctl import threadpool_limits

from pressrow.errors import PressrowError, suggestion


@dataclass(frozen=True)
class Result:
    table: pd.DataFrame
    chart: ggplot
    verdict: str | None = None  # from the pooled referee model only


@contextmanager
def one_thread() -> Iterator[None]:
    """As in the command and the notebooks: our matrices are small, and one thread always sums in the same order."""
    with threadpool_limits(limits=1):
        yield


def one_of(word: str, known: list[str]) -> None:
    if word not in known:
        raise PressrowError(f'"{word}" is not a choice here.\n{suggestion(word, known)}')
