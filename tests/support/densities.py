"""Compare a Stan program's log density with one written apart from it."""

import cmdstanpy
import numpy as np

from pressrow import files, tools
from pressrow.inference import compiling


def assert_same_density(program, data, points, independent):
    """Up to a constant, at each of `points`: values of the program's parameters."""
    cmdstanpy.set_cmdstan_path(str(tools.cmdstan()))
    model = cmdstanpy.CmdStanModel(
        exe_file=compiling.executable(compiling.source(program, files.BUNDLED), program)
    )
    stan = np.array(
        [model.log_prob(point, data, jacobian=False, sig_figs=16).lp__.iloc[0] for point in points]
    )
    ours = np.array([independent(**point) for point in points])
    assert np.ptp(ours) > 1
    np.testing.assert_allclose(stan - stan[0], ours - ours[0], atol=1e-5)
