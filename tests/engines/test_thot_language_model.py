from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moses_plugins.engines.thot.language_model import write_language_model


@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from("abcd"), max_size=8), min_size=1, max_size=20))
def test_each_history_has_a_distribution_and_a_weight(tmp_path_factory, sentences):
    path = tmp_path_factory.mktemp("lm") / "lm"
    write_language_model(path, sentences)
    steps = int(path.with_suffix(".weights").read_text().split()[1])
    mass = defaultdict(float)
    for *gram, position, count in map(str.split, path.read_text().splitlines()):
        assert 1 <= float(position) <= steps
        mass[tuple(gram[:-1])] += float(count) / float(position)
    assert list(mass.values()) == pytest.approx([1] * len(mass), abs=1e-4)
    assert ("<s>",) in mass
