"""An ordered map over a stream of batches, on several cores."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import batched, chain
from typing import Any

from moses_plugins.errors import UserError

_BATCH_ITEMS = 1000
_SECONDS_BEFORE_FORKING = 0.05
_worker_function: Callable[[Any], Any]


def core_count() -> int:
    return os.process_cpu_count() or 1


def map_batches[T, R](function: Callable[[T], R], batches: Iterable[T], jobs: int | None = None) -> Iterator[R]:
    """Like `map`, with bounded read-ahead. Small jobs never leave this process.

    Workers are forked, so they share the dictionaries that `function` has loaded, and it may be a closure.
    A fork could copy a lock that another thread holds, so the work stays here while there is one. A pool has
    threads too: of two maps that feed each other, only the first to ask gets workers.
    """
    jobs = jobs or core_count()
    iterator = iter(batches)
    busy = 0.0
    for batch in iterator:
        if jobs > 1 and busy > _SECONDS_BEFORE_FORKING and threading.active_count() == 1:
            yield from _map_in_workers(function, chain([batch], iterator), jobs)
            return
        start = time.perf_counter()
        result = function(batch)
        busy += time.perf_counter() - start
        yield result


def map_items[T, R](function: Callable[[T], R], items: Iterable[T], jobs: int | None = None) -> Iterator[R]:
    batches = batched(items, _BATCH_ITEMS, strict=False)
    return chain.from_iterable(map_batches(lambda batch: [function(item) for item in batch], batches, jobs))


def _map_in_workers[T, R](function: Callable[[T], R], batches: Iterable[T], jobs: int) -> Iterator[R]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _start_worker, (function,)) as pool:
        try:
            yield from pool.map(_work, batches, buffersize=2 * jobs)
        except BrokenExecutor:
            raise UserError("a worker was ended, probably for want of memory; use fewer cores with -j") from None


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _worker_function
    _worker_function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    """A killed parent cannot shut its pool down, and the workers would keep its pipes and locks open."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _work(batch: Any) -> Any:
    return _worker_function(batch)
