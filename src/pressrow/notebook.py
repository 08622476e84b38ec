"""What every notebook starts from: the data after the cut, the params, and the page that it fills."""

import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from pressrow import snapshot
from pressrow.inference import diagnostics
from pressrow.inference.sampling import Fit, Labels, sample
from pressrow.inference.streams import stream
from pressrow.league.dataset import Dataset
from pressrow.page import text, theme
from pressrow.page.brand import read_brand
from pressrow.page.brand_colors import team_colors
from pressrow.page.page import Page
from pressrow.settings import Settings, load_settings, saved_settings, validated
from pressrow.settings.section import Sampler
lazy from pressrow.loading import load

SAMPLER = {"chains": 4, "warmup": 1000, "draws": 1000, "acceptance": 0.8, "adapt_metric": True}


@dataclass(frozen=True)
class Context:
    data: Dataset
    settings: Settings
    page: Page
    fits: dict[str, Fit] = field(default_factory=dict)  # those made by `sample`

    @classmethod
    def open(cls, inputs: str | None = None) -> Context:
        """From an edition's inputs/ folder or, in Jupyter, from what `pressrow report` would read here."""
        if inputs is None:
            settings = load_settings()
            scratch = Path(tempfile.mkdtemp(prefix="pressrow-"))
            context = cls(load(settings=settings), settings, Page(scratch, interactive=True))
        else:
            settings = saved_settings(Path(inputs, "params.yml"))
            context = cls(snapshot.restore(Path(inputs)), settings, Page(settings.folder))
        text.locale.name = context.settings.locale
        if handed_over := os.environ.get("PRESSROW_BRAND"):
            look, font_files = json.loads(handed_over)
        else:
            brand = read_brand(settings.folder)
            look, font_files = brand.look, brand.font_files
        theme.use(look, font_files, team_colors(context.data.league.model_dump()))
        return context

    def rng(self, purpose: str) -> np.random.Generator:
        return stream(self.settings.seed, purpose)

    def stop(self) -> NoReturn:
        """End the report here, as when there are too few data. No later cell is run or shown."""
        raise SystemExit(0)  # papermill's signal to skip the remaining cells

    def sample(
        self, program: str, data: Mapping[str, Any], keep: Sequence[str], **sampler: Any
    ) -> Fit:
        """Draws of the variables in `keep` from stan/<program>.stan: compiled, sampled, cached and diagnosed.

        `sampler` may change `chains`, `warmup`, `draws` and `acceptance`. A fit that fails its checks is an error.
        """
        fit = sample(
            program,
            data,
            keep,
            validated(Sampler, [("context.sample", SAMPLER | sampler)]),
            self.settings,
        )
        self.fits[program if program not in self.fits else f"{program} {len(self.fits) + 1}"] = fit
        self.page.record(
            diagnostics={name: asdict(one.diagnostics) for name, one in self.fits.items()}
        )
        return fit

    def diagnostics(self, fits: Mapping[str, Fit] | None = None) -> None:
        """Keep the samplers' diagnostics: in the manifest, as a CSV, and as the facts `diagnostics` and `limits`."""
        found = {name: asdict(fit.diagnostics) for name, fit in (fits or self.fits).items()}
        table = pd.DataFrame(found.values()).assign(fit=list(found))
        limits = {
            "r_hat": diagnostics.MAX_R_HAT,
            "effective_draws": diagnostics.MIN_EFFECTIVE_DRAWS,
        }
        self.page.record(diagnostics=found)
        self.page.csv("diagnostics", table)
        self.page.facts(diagnostics=table, limits=limits)

    def save_draws(self, name: str, fit: Fit, labels: Labels) -> None:
        """Write draws/<name>.nc."""
        (self.page.folder / "draws").mkdir(exist_ok=True)
        fit.to_netcdf(self.page.folder / "draws" / f"{name}.nc", labels)

    def sources(self, kinds: list[str]) -> None:
        """Name the facts `ledger` and `credits`: what was read and left out, and whose data these are."""
        ledger = self.data.ledger[self.data.ledger.kind.isin([*kinds, "files"])]
        used = sorted(set(ledger.credit[ledger.note.isin(["read", "no_crew"])]))
        by_subject: dict[str, str] = {}
        for line in (
            line
            for line in used
            if line and not any(other.startswith(f"{line},") for other in used)
        ):
            subject, _, source = line.partition(": ")
            by_subject[subject] = (
                f"{by_subject[subject]}; {source}" if subject in by_subject else line
            )
        credits = [line.rstrip(".") for line in [*by_subject.values(), *self.settings.credits]]
        short = ledger.groupby(["kind", "outcome", "note", "wording"], as_index=False)[
            "count"
        ].sum()
        short = short.assign(later=short.outcome != "used").sort_values(
            ["kind", "later"], ascending=[False, True]
        )
        self.page.record(credits=credits)
        self.page.csv("ledger", ledger)
        self.page.facts(ledger=short, credits=credits)
