"""An ordered map over a stream of batches, on several cores."""

import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_BEFORE_FORKING = 0.05
_worker_function: Callable[[Any], Any]


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batched(items: Iterable[T], size: int = 1000) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def map_batches(function: Callable[[T], R], batches: Iterable[T], jobs: int | None = None) -> Iterator[R]:
    """Like `map`, with bounded read-ahead. Small jobs never leave this process.

    Workers are forked, so they share the dictionaries that `function` has loaded, and it may be a closure.
    """
    jobs = jobs or core_count()
    iterator = iter(batches)
    busy = 0.0
    for batch in iterator:
        if jobs > 1 and busy > _SECONDS_BEFORE_FORKING:
            yield from _map_in_workers(function, chain([batch], iterator), jobs)
            return
        start = time.perf_counter()
        result = function(batch)
        busy += time.perf_counter() - start
        yield result


def map_items(function: Callable[[T], R], items: Iterable[T], jobs: int | None = None) -> Iterator[R]:
    results = map_batches(lambda batch: [function(item) for item in batch], batched(items), jobs)
    return chain.from_iterable(results)


def _map_in_workers(function: Callable[[T], R], batches: Iterable[T], jobs: int) -> Iterator[R]:
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor

    pending: deque[Future[R]] = deque()
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _start_worker, (function,)) as pool:
        for batch in batches:
            pending.append(pool.submit(_work, batch))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _start_worker(function: Callable[[Any], Any]) -> None:
    import threading

    global _worker_function
    _worker_function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    """A killed parent cannot shut its pool down, and the workers would keep its pipes and locks open."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _work(batch: Any) -> Any:
    return _worker_function(batch)
