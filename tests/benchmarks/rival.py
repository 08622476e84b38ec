"""The referee article's model in PyMC with nutpie. Runs on Python 3.14, and swaps the data in a file for its draws."""

import sys
import time

import numpy as np
import nutpie
import pymc

with np.load(sys.argv[1]) as file:
    data = dict(file)
with pymc.Model() as model:
    rate = pymc.Exponential(
        "rate", scale=pymc.Exponential("theta", 10), shape=int(data["seats"].max()) + 1
    )
    pymc.Poisson(
        "bad_calls", data["minutes"] * rate[data["seats"]].sum(axis=1), observed=data["bad_calls"]
    )
compiled = nutpie.compile_pymc_model(model)
rates = []
cpu = []
for seed in data["seeds"].tolist():
    start = time.process_time()
    trace = nutpie.sample(
        compiled, draws=int(data["draws"]), chains=4, seed=seed, progress_bar=False
    )
    cpu.append(time.process_time() - start)
    rates.append(trace.posterior["rate"].to_numpy())
np.savez(sys.argv[1], rates=rates, cpu=cpu)
