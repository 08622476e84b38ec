import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pressrow.inference import scores, summaries


def test_those_who_trade_places_share_a_rank_interval():
    table = summaries.ranking(
        pd.DataFrame({"Cruz": 9, "Ames": [1, 2] * 10, "Boyd": [2, 1] * 10}), "rate", level=0.9
    )

    assert table[["rank", "rank_low", "rank_high"]].to_numpy().tolist() == [
        [1, 1, 2],
        [2, 1, 2],
        [3, 3, 3],
    ]


@given(st.integers(0, 1000), st.integers(2, 12))
def test_ranks_are_a_permutation_and_wider_levels_nest(seed, n):
    draws = pd.DataFrame(np.random.default_rng(seed).normal(np.arange(n), size=(200, n)))

    narrow, wide = (
        summaries.ranking(draws, "x", level=level, highest_first=True) for level in (0.5, 0.95)
    )

    assert narrow["rank"].tolist() == list(range(1, n + 1)) and narrow.x.is_monotonic_decreasing
    assert (wide.x_low <= narrow.x_low).all() and (wide.rank_high >= narrow.rank_high).all()


def test_pairing_removes_what_two_models_share():
    cases = pd.DataFrame(
        {"model": list("aaabbb"), "case": [0, 1, 2, 2, 1, 0], "error": [1, 5, 9, 10, 6, 2]}
    )

    row = scores.compare(cases, ["error"], against="a").iloc[1]

    assert (row.error_gap, row.error_gap_se, row.error_se) == (1, 0, pytest.approx(4 / 3**0.5))


def test_importance_weights_move_a_mean_and_admit_when_they_cannot():
    draws = np.random.default_rng(1).normal(size=4000)

    weights, trusted = scores.importance_weights(np.array([0.5 * draws, 6 * draws]))

    assert weights[0] @ draws == pytest.approx(0.5, abs=0.06)
    assert trusted.tolist() == [True, False]
