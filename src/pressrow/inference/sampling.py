"""Draw from a Stan program: cached by content, diagnosed, and retried once with more effort."""

import io
import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
lazy import cmdstanpy
lazy import netCDF4

from pressrow import files, tools
from pressrow.errors import PressrowError
from pressrow.inference import compiling
from pressrow.inference.diagnostics import Diagnostics, diagnose
from pressrow.settings.schema import Settings
from pressrow.settings.section import Sampler

Labels = Mapping[str, tuple[str, Sequence[str]]]


@dataclass(frozen=True)
class Fit:
    variables: dict[str, np.ndarray]  # each of shape (chains, draws, ...)
    diagnostics: Diagnostics
    # For `loo`, by name: the observations, and their log likelihood, of shape (observations, all draws).
    observed: dict[str, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)

    def __getitem__(self, name: str) -> np.ndarray:
        """A variable's draws, with the chains end to end."""
        values = self.variables[name]
        return values.reshape(-1, *values.shape[2:])

    def resampled(self, weights: np.ndarray) -> Fit:
        """As one chain of as many draws, each repeated in proportion to its weight."""
        chosen = np.searchsorted(
            weights.cumsum(), (np.arange(len(weights)) + 0.5) / len(weights) * weights.sum()
        )
        return Fit({name: self[name][None, chosen] for name in self.variables}, self.diagnostics)

    def to_netcdf(self, path: Path, labels: Labels) -> None:
        """Save for `arviz.from_netcdf`. `labels` gives each vector's dimension and the names along it."""
        chains, draws = next(iter(self.variables.values())).shape[:2]
        by_draw: dict[str, Sequence[Any]] = {"chain": range(chains), "draw": range(draws)}
        groups = {"posterior": (by_draw, self.variables)}
        if self.observed:
            pointwise = {
                name: values.T.reshape(chains, draws, -1)
                for name, (_, values) in self.observed.items()
            }
            groups["log_likelihood"] = (by_draw, pointwise)
            groups["observed_data"] = (
                {},
                {name: seen for name, (seen, _) in self.observed.items()},
            )
        with netCDF4.Dataset(path, "w") as file:
            for title, (shared, variables) in groups.items():
                group = file.createGroup(title)
                for name, values in variables.items():
                    axes = shared | dict([labels[name]] if name in labels else [])
                    for axis in (axis for axis in axes if axis not in group.dimensions):
                        group.createDimension(axis, len(axes[axis]))
                        kind = "int64" if isinstance(axes[axis], range) else str
                        group.createVariable(axis, kind, (axis,))[:] = np.array(
                            list(axes[axis]), dtype=kind
                        )
                    group.createVariable(name, "float32", tuple(axes))[:] = values


def sample(
    program: str,
    data: Mapping[str, Any],
    keep: Sequence[str],
    sampler: Sampler,
    settings: Settings,
    *,
    exact: Sequence[str] = (),
) -> Fit:
    """Draws of the variables in `keep` from stan/<program>.stan, or an error if they cannot be trusted.

    Those also in `exact` are drawn afresh given the others, so they mix at least as well and need no diagnosis.
    """
    code = compiling.source(program, settings.folder)
    seed = settings.seed
    try:
        data = {
            name: value if isinstance(value, tuple | dict) else np.asarray(value)
            for name, value in data.items()
        }
        key = files.digest(compiling.program_key(code), data, keep, exact, sampler, seed)
    except (TypeError, ValueError) as error:
        raise PressrowError(
            f"stan/{program}.stan: {error}.\nGive its data as numbers, arrays and data frames."
        ) from None
    cached = files.cache_folder() / "fits" / f"{program}-{key}.npz"
    # absent or damaged
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(cached) as stored:
        diagnostics = Diagnostics(**json.loads(str(stored["diagnostics"])))
        return Fit({name: stored[name].astype(float) for name in keep}, diagnostics)

    effort = sampler
    for retried in (False, True):
        variables, divergences = run_chains(
            compiling.executable(code, program), data, keep, effort, seed
        )
        walked = {name: values for name, values in variables.items() if name not in exact}
        diagnostics = replace(diagnose(walked, divergences), retried=retried)
        if not diagnostics.faults():
            packed: dict[str, Any] = {
                name: values.astype("float32") for name, values in variables.items()
            }
            np.savez(content := io.BytesIO(), diagnostics=json.dumps(asdict(diagnostics)), **packed)
            files.write(cached, content.getvalue())
            return Fit({name: values.astype(float) for name, values in packed.items()}, diagnostics)
        effort = _more_effort(sampler, diverged=divergences > 0)
    raise PressrowError(
        f"stan/{program}.stan: the fit failed its checks, and again with more effort: "
        f"{'; '.join(diagnostics.faults())}.\n"
        "Raise this model's sampler warmup and draws in params, and look at the data with `pressrow check`."
    )


def _more_effort(sampler: Sampler, *, diverged: bool) -> Sampler:
    """More draws cure slow mixing. Only divergences call for smaller steps, which are dear."""
    harder = {"warmup": sampler.warmup * 5, "draws": sampler.draws * 3, "adapt_metric": True}
    return sampler.model_copy(
        update=harder | {"acceptance": max(sampler.acceptance, 0.995 if diverged else 0.85)}
    )


def run_chains(
    executable: Path, data: Mapping[str, Any], keep: Sequence[str], sampler: Sampler, seed: int
) -> tuple[dict[str, np.ndarray], int]:
    """One run of CmdStan: the kept variables by chain, and the number of divergences."""
    cmdstanpy.disable_logging()
    cmdstanpy.set_cmdstan_path(str(tools.cmdstan()))
    with tempfile.TemporaryDirectory(prefix="pressrow-") as scratch:
        try:
            fit = cmdstanpy.CmdStanModel(exe_file=executable).sample(
                data,
                chains=sampler.chains,
                parallel_chains=min(sampler.chains, os.cpu_count() or 1),
                seed=seed,
                inits=0.5,
                iter_warmup=sampler.warmup,
                iter_sampling=sampler.draws,
                adapt_delta=sampler.acceptance,
                metric="diag_e" if sampler.adapt_metric else "unit_e",
                sig_figs=6,
                output_dir=scratch,
                show_progress=False,
            )
            draws = {name: fit.stan_variable(name) for name in keep}
        except (RuntimeError, ValueError) as error:
            raise PressrowError(
                f"stan/{executable.name}.stan: the sampler stopped: {str(error)[:600]}\n"
                "If stan/ has your own copy of this program, it must take the data and give the variables that ours"
                " does: compare the two, or delete yours. Otherwise check its priors in params, and the disk."
            ) from None
        by_chain = {
            name: values.reshape(sampler.chains, -1, *values.shape[1:])
            for name, values in draws.items()
        }
        return by_chain, int(fit.method_variables()["divergent__"].sum())
