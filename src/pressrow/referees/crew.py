"""A pre-game card for one crew: a short post and a picture."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import plotnine as p9

from pressrow import files
from pressrow.errors import PressrowError, nearest
from pressrow.inference import summaries
from pressrow.inference.streams import stream
from pressrow.ingest import cells
from pressrow.league.dataset import Dataset
from pressrow.league.rules import fold
from pressrow.page import theme
from pressrow.page.text import level_name, number, span
from pressrow.page.theme import BLUE, INK, PALE, named_rows, styled
from pressrow.referees import models, sentences
from pressrow.referees.models import GAME_MINUTES, Pooled
from pressrow.referees.verdict import judge
from pressrow.settings import Settings, load_settings

POST_LENGTH, REPORT_MINUTES = 280, 2


@dataclass(frozen=True)
class Card:
    referees: pd.DataFrame  # record and rate per 48 minutes; `reports` is 0 for a newcomer
    expected: pd.Series  # bad calls in a two-minute report: mean, mean_low, mean_high
    post: str
    chart: p9.ggplot

    def save(self, folder: Path) -> Path:
        """Write the post and the picture, and return the picture's path."""
        name = "-".join(re.sub(r"\W", "", fold(name))[:30] for name in self.referees.referee)
        theme.save(self.chart, folder / f"{name}.png")
        files.write(folder / f"{name}.txt", self.post + "\n")
        return folder / f"{name}.png"


def crew_card(data: Dataset, names: list[str], settings: Settings | None = None, *, new: Sequence[str] = ()) -> Card:
    settings = settings or load_settings()
    if not models.enough(data.reports, settings):
        raise PressrowError(f"{sentences.too_early(data, settings)[1]}\nAdd more, or run `pressrow data`.")
    names = identify(names, models.Crews(models.with_crews(data.reports)).names, settings.referee_aliases, new)
    return _card(
        models.pooled(data.reports, settings), names, stream(settings.seed, "crew"), simulated=data.league.simulated
    )


def identify(names: list[str], known: pd.Index, aliases: dict[str, str], new: Sequence[str]) -> list[str]:
    """Each name as the data spell it. One that is only near a known name is refused, unless it is in `new`."""
    by_fold = {fold(name): name for name in known}
    by_fold |= {fold(old): by_fold[fold(name)] for old, name in aliases.items() if fold(name) in by_fold}
    found = []
    for name in map(cells.tidy, names):
        if not 0 < len(name) <= cells.MAX_NAME_LENGTH:
            raise PressrowError(
                f"a referee’s name must have 1 to {cells.MAX_NAME_LENGTH} characters.\nGive three names, each in"
                " quotes."
            )
        if fold(name) not in by_fold and fold(name) not in map(fold, new):
            partial = [other for other in known if fold(name) in map(fold, other.split())]
            if close := partial or list(filter(None, [nearest(name, known, cutoff=0.8)])):
                options = " or ".join(f'"{other}"' for other in close)
                raise PressrowError(
                    f'no referee is named "{name}". Did you mean {options}?\nFor a newcomer, add --new "{name}".'
                )
        found.append(by_fold.get(fold(name), name))
    if len(set(map(fold, found))) < 3:
        raise PressrowError(f"{', '.join(found)}: a crew is three different referees.\nCorrect the names.")
    return found


def _card(model: Pooled, names: list[str], rng: np.random.Generator, *, simulated: bool = False) -> Card:
    relative, spread, level = model.relative_rates(), model.fit["spread"], model.settings.level
    # A newcomer is a fresh draw from the population of referees.
    draws = {name: relative[name] if name in relative else rng.lognormal(-(spread**2) / 2, spread) for name in names}
    rates = pd.DataFrame(draws).mul(model.average_rate(), axis="index")
    records = model.crews.records().reindex(names)[["reports", "bad_calls"]].fillna(0).astype(int)
    referees = summaries.intervals(rates, "rate", level=level).join(records).rename_axis("referee").reset_index()
    crew = (rates.sum(axis="columns") * REPORT_MINUTES / GAME_MINUTES).to_frame()
    expected = summaries.intervals(crew, "mean", level=level).iloc[0]
    verdict = judge(model)
    outlook = (
        f"Expected bad calls in a close last 2 min: {number(expected['mean'], 2)} ({level_name(level)}:"
        f" {span(expected.mean_low, expected.mean_high, 2)}); average crew"
        f" {number(verdict.average_rate * 3 * REPORT_MINUTES / GAME_MINUTES, 2)}."
    )
    caveat = (
        "Reports grade crews, not individuals." if verdict.distinguishable else "The data can’t tell referees apart."
    )
    label = "Simulated league. " * simulated
    chart = _chart(referees, verdict.average_rate, level, f"{label}{outlook} {caveat}")
    return Card(referees, expected, _post(referees, label, outlook, caveat), chart)


def _post(referees: pd.DataFrame, label: str, outlook: str, caveat: str) -> str:
    records = [f"{row.bad_calls} in {row.reports}" if row.reports else "new" for row in referees.itertuples()]
    for room in range(cells.MAX_NAME_LENGTH, 1, -1):
        names = [name if len(name) <= room else f"{name[: room - 1]}…" for name in referees.referee]
        lines = [f"{name}: {record}" for name, record in zip(names, records, strict=True)]
        post = "\n".join([f"{label}Crews’ errors in L2M reports:", *lines, outlook, caveat])
        if len(post) <= POST_LENGTH:
            break
    return post


def _chart(referees: pd.DataFrame, average: float, level: float, note: str) -> p9.ggplot:
    labels = [
        f"{row.referee}\n"
        + (f"crews: {row.bad_calls} errors, {row.reports} reports" if row.reports else "no reports yet")
        for row in referees.itertuples()
    ]
    plot = (
        p9.ggplot(referees.assign(row=[0, -1, -2]), p9.aes("rate", "row"))
        + p9.geom_segment(p9.aes(x="rate_low", xend="rate_high", yend="row"), color=PALE, size=5)
        + p9.geom_vline(xintercept=average, color=INK, linetype="dashed", size=0.4)
        + p9.geom_point(color=BLUE, size=3)
        + named_rows(labels, 0.5)
        + p9.expand_limits(x=0)
        + p9.labs(x=f"Bad calls per 48 minutes ({level_name(level)} interval; dashes: average)", y="")
    )
    return styled(plot, title="Tonight’s crew", note=note, alt=note, width=6, height=3.375)
