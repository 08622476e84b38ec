"""The referee article's model on its own data, three ways."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from unittest import mock

import cmdstanpy
import numpy as np
from support.running import ROOT

from benchmarks.measuring import heading, met, show, timed
from pressrow import tools
from pressrow.inference import compiling
from pressrow.inference.diagnostics import diagnose
from pressrow.inference.sampling import run_chains
from pressrow.referees.graded import models

PROGRAM = Path(__file__).with_name("yardstick.stan")


def effective(rates):
    found = diagnose({"rate": rates}, 0)
    return min(found.ess_bulk, found.ess_tail)


def yardstick(crews):
    """The cost of sampling alone, and the effective draws that it buys."""
    cmdstanpy.disable_logging()
    cmdstanpy.set_cmdstan_path(str(tools.cmdstan()))
    source = (
        tools.home()
        / "models"
        / f"yardstick-{compiling.program_key(PROGRAM.read_text())[:16]}"
        / PROGRAM.name
    )
    if not source.exists():
        source.parent.mkdir(parents=True)
        shutil.copy(PROGRAM, source)
    ours = tools.compiler_environment()
    usual = {
        name: ours[name] for name in ours.keys() & {"PATH", "CXX", "SDKROOT", "CONDA_BUILD_SYSROOT"}
    }
    # the compiler that CmdStan comes with
    if ours and (gcc := next(tools.prefix().glob("bin/*-g++"), None)):
        usual["CXX"] = str(gcc)
    with mock.patch.dict(os.environ, usual):
        model = cmdstanpy.CmdStanModel(stan_file=source)
    on_court = np.eye(len(crews.names))[crews.seats].sum(axis=1)
    data = {
        "n_games": len(on_court),
        "n_referees": len(crews.names),
        "bad_calls": crews.bad_calls,
        "minutes": crews.minutes,
        "on_court": on_court,
    }
    with tempfile.TemporaryDirectory() as folder:
        with timed() as cost:
            fit = model.sample(
                data,
                chains=4,
                seed=2,
                iter_warmup=4000,
                iter_sampling=4000,
                show_progress=False,
                output_dir=folder,
            )
        return cost, effective(fit.stan_variable("rate").reshape(4, 4000, -1))


def ours(crews, settings, seed):
    program = compiling.executable(
        compiling.source("referees_exponential", settings.folder), "referees_exponential"
    )
    with timed() as cost:
        draws, _ = run_chains(
            program,
            models.exponential_data(crews, settings),
            ["rate"],
            settings.referees.exponential.sampler,
            seed,
        )
    return effective(draws["rate"]) / cost.cpu


def nutpie_runs(crews, draws, seeds):
    with tempfile.TemporaryDirectory() as folder:
        exchange = Path(folder, "runs.npz")
        np.savez(
            exchange,
            seats=crews.seats,
            minutes=crews.minutes,
            bad_calls=crews.bad_calls,
            draws=draws,
            seeds=seeds,
        )
        subprocess.run(
            [ROOT / ".rival/bin/python", PROGRAM.with_name("rival.py"), exchange], check=True
        )
        with np.load(exchange) as runs:
            return [
                effective(rates) / cpu
                for rates, cpu in zip(runs["rates"], runs["cpu"], strict=True)
            ]


def compare(crews, settings, article):
    own = np.median([ours(crews, settings, seed) for seed in range(5)])
    rival = np.median(nutpie_runs(crews, settings.referees.exponential.sampler.draws, range(5)))
    heading("Sampler", "Effective draws per CPU second", "Ours over it", "Target")
    show("pressrow", f"{own:,.0f}", "", "")
    show(
        "The article's program",
        f"{article:,.0f}",
        f"{own / article:.1f}",
        f"25: {met(own >= 25 * article)}",
    )
    show(
        "PyMC with nutpie",
        f"{rival:,.0f}",
        f"{own / rival:.2f}",
        f"1: {met(own >= rival)}; goal 2: {met(own >= 2 * rival)}",
    )
