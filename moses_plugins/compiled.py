"""Compiled loops, and running them on several cores. Threads will do, since the loops release the interpreter."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from moses_plugins.parallel import core_count

kernel = njit(cache=True, fastmath=True, nogil=True, error_model="numpy")


def in_threads[R](function: Callable[[int, int], R], edges: Any, jobs: int | None) -> list[R]:
    """`function` on the range between each two `edges`."""
    with ThreadPoolExecutor(jobs or core_count()) as pool:
        return list(pool.map(function, map(int, edges[:-1]), map(int, edges[1:])))


@intrinsic
def _add_atomically(typing: Any, array: Any, index: Any, amount: Any) -> Any:
    """`array[index] += amount` for 64-bit integers, whose sum does not depend on the order of the threads."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        view = context.make_array(array)(context, builder, values[0])
        builder.atomic_rmw(
            "add", cgutils.get_item_pointer(context, builder, array, view, [values[1]]), values[2], "monotonic"
        )

    return types.void(array, types.intp, types.int64), generate


add_atomically: Any = _add_atomically
