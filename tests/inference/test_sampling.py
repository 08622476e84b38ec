import numpy as np
import pytest

from pressrow.errors import PressrowError
from pressrow.inference import sampling

pytestmark = pytest.mark.usefixtures("here")


@pytest.fixture
def fake(monkeypatch, tmp_path):
    """A sampler that plays back a script of outcomes, and notes the effort that it was asked for."""
    script = []
    efforts = []

    def run_chains(executable, data, keep, sampler, seed):
        efforts.append(sampler)
        outcome = script.pop(0) if script else "good"
        draws = np.random.default_rng(seed).normal(size=(4, 1000, 2))
        draws[0] += outcome == "unmixed"
        return {"x": draws.repeat(50, axis=1)[:, :1000] if outcome == "sticky" else draws}, int(
            outcome == "divergent"
        )

    monkeypatch.setenv("PRESSROW_CACHE", str(tmp_path))
    monkeypatch.setattr(sampling, "run_chains", run_chains)
    return script, efforts


def fit(settings, data=1, seed=1):
    return sampling.sample(
        "teams_poisson",
        {"n": np.array([data])},
        ["x"],
        settings.teams.poisson.sampler,
        settings.model_copy(update={"seed": seed}),
    )


def test_fits_are_cached_by_content(fake, settings):
    first = fit(settings)
    again = fit(settings)
    assert len(fake[1]) == 1
    assert first.diagnostics == again.diagnostics
    np.testing.assert_array_equal(first["x"], again["x"])

    fit(settings, data=2), fit(settings, seed=2)
    assert len(fake[1]) == 3


def test_a_damaged_cache_entry_is_fitted_again(fake, settings, tmp_path):
    first = fit(settings)
    next(tmp_path.glob("fits/*.npz")).write_bytes(b"PK")

    np.testing.assert_array_equal(fit(settings)["x"], first["x"])


@pytest.mark.parametrize(
    ("fault", "message"),
    [("unmixed", "R-hat"), ("sticky", "effective sample size"), ("divergent", "diverged")],
)
def test_a_bad_fit_is_retried_once_and_then_refused(fake, settings, fault, message):
    script, efforts = fake
    script += [fault, fault, fault]

    with pytest.raises(PressrowError, match=message):
        fit(settings)
    assert len(efforts) == 2
    assert efforts[1].draws > efforts[0].draws and efforts[1].acceptance > efforts[0].acceptance
    assert fit(settings).diagnostics.retried
