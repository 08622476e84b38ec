"""Whether a sampler's draws can be trusted."""

from dataclasses import dataclass

import numpy as np
lazy from arviz_stats.base import array_stats

MAX_R_HAT = 1.01
MIN_EFFECTIVE_DRAWS = 400


@dataclass(frozen=True)
class Diagnostics:
    r_hat: float  # the worst over all kept quantities, as are the two sample sizes
    ess_bulk: float
    ess_tail: float
    divergences: int
    draws: int
    retried: bool = False

    def faults(self) -> list[str]:
        effective = min(self.ess_bulk, self.ess_tail)
        checks = [
            (self.r_hat <= MAX_R_HAT, f"R-hat is {self.r_hat:.3f}, above {MAX_R_HAT}"),
            (
                effective >= MIN_EFFECTIVE_DRAWS,
                f"effective sample size is {effective:.0f}, below {MIN_EFFECTIVE_DRAWS}",
            ),
            (self.divergences == 0, f"{self.divergences} transitions diverged"),
        ]
        return [fault for passed, fault in checks if not passed]


def diagnose(variables: dict[str, np.ndarray], divergences: int) -> Diagnostics:
    """`variables` holds arrays of shape (chains, draws, ...)."""
    values = np.concatenate(
        [draws.reshape(*draws.shape[:2], -1) for draws in variables.values()], axis=2
    )
    return Diagnostics(
        r_hat=round(float(array_stats.rhat(values, 0, 1).max()), 4),
        ess_bulk=float(array_stats.ess(values, 0, 1, method="bulk").min().round()),
        ess_tail=float(
            array_stats.ess(values, 0, 1, method="tail", prob=(0.05, 0.95)).min().round()
        ),
        divergences=divergences,
        draws=values.shape[0] * values.shape[1],
    )
