import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moses_plugins.ems.start import Trial, fitted_penalty, varied

CONFIG = (
    "[feature]\nKENLM name=LM0 order=5\n[weight]\nUnknownWordPenalty0= 1\nWordPenalty0= -1\nLM0= 0.5\nTM0= 0.2 0.2\n"
)


def test_a_seed_varies_the_tunable_weights_and_nothing_else():
    first, second = (varied(CONFIG, seed) for seed in (1, 2))
    assert first == varied(CONFIG, 1) != second
    assert first.splitlines()[:5] == CONFIG.splitlines()[:5]
    assert [float(it) for it in first.splitlines()[6].split()[1:]] == pytest.approx([0.2, 0.2], rel=0.6)


@given(st.floats(-2.5, 0.5), st.floats(0.1, 0.5))
def test_the_penalty_gives_the_right_length(best, slope):
    def trial(penalty):
        return Trial(math.expm1(slope * (best - penalty)), 20)

    assert abs(trial(fitted_penalty(trial, -1)).excess) <= 0.02


def test_length_is_not_bought_with_bleu():
    assert fitted_penalty(lambda penalty: Trial(-0.08 - 0.03 * penalty, 80 + 20 * penalty), -1) == -1


def test_a_length_that_cannot_change_keeps_the_penalty():
    assert fitted_penalty(lambda penalty: Trial(0.5, 0), -1) == -1
