import pickle
from itertools import count

import pytest

from moses_plugins import api
from moses_plugins.formats.remembered import remembered
from tests.decoding.pipelines import pipeline, prepared

LARGE = "x" * 1_000_000


@pytest.fixture
def make():
    return count(1).__next__


def test_it_is_made_again_only_after_a_change(make, write, cache):
    path = write("list", LARGE)
    assert [remembered(make, [path], settings) for settings in "aaba"] == [1, 1, 2, 1]
    write("list", LARGE.upper())
    assert [remembered(make, [path], "a") for _ in range(2)] == [3, 3]
    assert len(list(cache.iterdir())) == 2 and cache.stat().st_mode & 0o777 == 0o700


def test_a_small_list_leaves_no_copy(make, write, cache):
    assert [remembered(make, [write("list", "x")], "") for _ in range(2)] == [1, 2] and not cache.exists()


def test_a_cache_that_is_damaged_open_to_others_or_missing_is_not_used(make, write, cache, monkeypatch):
    path = write("list", LARGE)
    assert remembered(make, [path], "") == 1
    (kept,) = cache.iterdir()
    kept.write_bytes(kept.read_bytes()[:-2])
    assert remembered(make, [path], "") == 2
    cache.chmod(0o777)
    assert [remembered(make, [path], "") for _ in range(2)] == [3, 4]
    monkeypatch.setenv("XDG_CACHE_HOME", str(path))
    assert remembered(make, [path], "") == 5


def test_the_cache_does_not_grow_for_ever(make, write, cache):
    path = write("list", LARGE)
    for settings in range(20):
        remembered(make, [path], settings)
    assert len(list(cache.iterdir())) == 8


def test_a_pipeline_prepares_alike_from_its_file_and_from_the_cache(tmp_path):
    learnt = pipeline("en ja", "battery=電池, heat sink=放熱板, lead=鉛=forbidden", terms=[api.Entry("valve", "弁")])
    api.write_pipeline(tmp_path / "stored", learnt)
    stored, text = api.read_pipeline(tmp_path / "stored"), "Two batteries, 3 heat-sinks, a valve and lead."
    assert prepared(pickle.loads(pickle.dumps(stored)), text) == prepared(stored, text) == prepared(learnt, text)
    assert len(prepared(stored, text).demands) == 3
