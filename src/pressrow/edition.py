"""What every notebook starts from and ends with."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NoReturn

import numpy as np
import pandas as pd

from pressrow.inference import diagnostics
from pressrow.inference.sampling import Fit, Labels
from pressrow.inference.streams import stream
from pressrow.ingest.loading import load
from pressrow.league.dataset import WEEK, Dataset
from pressrow.page.page import Page
from pressrow.page.table import Table
from pressrow.page.text import listed
from pressrow.settings import Settings, load_settings, saved_settings


@dataclass(frozen=True)
class Edition:
    data: Dataset
    settings: Settings
    page: Page

    @classmethod
    def open(cls, inputs: str | None = None) -> "Edition":
        """From an edition's inputs/ folder or, in Jupyter, from what `pressrow report` would read here."""
        if inputs is None:
            settings = load_settings()
            return cls(load(settings=settings), settings, Page(Path()))
        settings = saved_settings(Path(inputs, "params.yml"))
        return cls(Dataset.open(Path(inputs)), settings, Page(Path()))

    def rng(self, purpose: str) -> np.random.Generator:
        return stream(self.settings.seed, purpose)

    def last_week(self) -> Dataset | None:
        return None if self.data.as_of is None else self.data.before(self.data.as_of - WEEK)

    def stop(self, headline: str, summary: str, kinds: list[str]) -> NoReturn:
        """End a report that has too little data, saying so."""
        self.page.headline(headline, summary)
        self.colophon(kinds)
        raise SystemExit(0)  # papermill's signal to skip the remaining cells

    def diagnostics(self, fits: dict[str, Fit]) -> None:
        """Show the samplers' diagnostics, and keep them in the manifest."""
        found = {name: asdict(fit.diagnostics) for name, fit in fits.items()}
        self.page.record(diagnostics=found)
        data = pd.DataFrame(found.values()).assign(fit=list(found))
        shown = {
            "Fit": data.fit + np.where(data.retried, " (second try)", ""),
            "Draws": data.draws.map("{:,}".format),
            "R-hat": data.r_hat.map("{:.3f}".format),
            "Bulk ESS": data.ess_bulk.map("{:,.0f}".format),
            "Tail ESS": data.ess_tail.map("{:,.0f}".format),
            "Divergences": data.divergences,
        }
        note = (
            "Worst values over the quantities reported. An edition stops unless R-hat is at most"
            f" {diagnostics.MAX_R_HAT}, effective sample size (ESS) is at least {diagnostics.MIN_EFFECTIVE_DRAWS}, and"
            " nothing diverges."
        )
        self.page.table("diagnostics", Table(data, "The sampler passed its checks", shown, note))

    def save_draws(self, fits: dict[str, tuple[Fit, Labels]]) -> None:
        """Write draws/<name>.nc for each fit, and link to them."""
        (self.page.folder / "draws").mkdir(exist_ok=True)
        for name, (fit, labels) in fits.items():
            fit.to_netcdf(self.page.folder / "draws" / f"{name}.nc", labels)
        links = listed(f"[{name}](draws/{name}.nc)" for name in fits)
        self.page.markdown(f"The posterior draws open with ArviZ’s `from_netcdf`: {links}.")

    def colophon(self, kinds: list[str]) -> None:
        """Whose data these are, and what was read and left out."""
        ledger = self.data.ledger[self.data.ledger.kind.isin([*kinds, "files"])]
        used = sorted(set(ledger.credit[ledger.note == "read"]))
        lines = [line for line in used if line and not any(other.startswith(f"{line},") for other in used)]
        if self.data.league.simulated:
            lines.append(f"All data were simulated from seed {self.settings.seed}")
        credits = " ".join(f"{line.rstrip('.')}." for line in [*lines, *self.settings.credits])
        self.page.record(credits=credits)
        if ledger.empty:
            return
        short = ledger.groupby(["kind", "note"], as_index=False)["count"].sum()
        short = short.assign(later=short.note != "read").sort_values(["kind", "later"], ascending=[False, True])
        shown = {"Data": short.kind.str.capitalize(), "Outcome": short.note, "Count": short["count"].map("{:,}".format)}
        self.page.heading("Data and sources")
        self.page.table("ledger", Table(ledger, "What was read, and what was left out", shown, credits))
