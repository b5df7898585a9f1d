import os
import threading

from moses_plugins import parallel
from moses_plugins.parallel import map_batches


def test_maps_that_feed_each_other_never_fork_beside_a_thread(monkeypatch):
    threads_at_fork, fork = [], os.fork
    monkeypatch.setattr(parallel, "_SECONDS_BEFORE_FORKING", 0)
    monkeypatch.setattr(os, "fork", lambda: threads_at_fork.append(threading.active_count()) or fork())
    doubled = map_batches(lambda number: 2 * number, range(50), jobs=2)
    assert list(map_batches(str, doubled, jobs=2)) == [str(2 * number) for number in range(50)]
    assert set(threads_at_fork) == {1}
