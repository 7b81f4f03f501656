"""Apply one function to many items, in order and with flat memory.

Items go to the workers in chunks, and only a few chunks for each worker are under way at a time,
so the items may come from a stream of any length. Results are taken from the oldest chunk, which
keeps them in order. The first chunks hold one item each, and they grow if the items prove quick.

If a worker dies, each item of its chunk is sent again alone. An item whose worker dies while it
is alone gets `Lost` for its result, and the others go on.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from kakuro_sat.core.errors import InputError, MissingExtraError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
T = TypeVar("T")

# Quick items travel in chunks that take about this long, so that sending them costs little.
_CHUNK_SECONDS = 0.05
_LARGEST_CHUNK = 32
_CHUNKS_AHEAD = 8  # for each worker, so that one slow item does not leave the others idle
_WAITING_SECONDS = 0.2  # between calls of `waiting`
_CONNECT_SECONDS = 10


class Lost(NamedTuple):
    """Stands in for the result of an item whose worker died."""

    reason: str


def in_order(
    work: Callable[[Item], T],
    items: Iterable[Item],
    jobs: int = 1,
    scheduler: str | None = None,
    waiting: Callable[[], None] | None = None,
) -> Iterator[tuple[Item, T | Lost]]:
    """Apply `work` to each item, and yield each with its result, in order.

    `work` and the items must pickle, unless jobs is 1. `jobs=0` uses every core.

    `waiting` is called now and then while a result is awaited.
    """
    if jobs < 0:
        raise InputError(f"jobs must be 0 (every core) or more, not {jobs}")
    if scheduler:
        with _on_cluster(scheduler) as (executor, workers):
            yield from _stream(work, iter(items), executor, workers, waiting)
    elif jobs == 1:
        yield from ((item, work(item)) for item in items)
    else:
        from kakuro_sat.system.pool import Pool

        jobs = jobs or os.cpu_count() or 1
        with Pool(jobs) as pool:
            yield from _stream(work, iter(items), pool, jobs, waiting)


@contextmanager
def _on_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect to Dask. Gives an executor, and how many tasks it can run at once."""
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtraError.of("--scheduler", "dask") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot reach a Dask scheduler at '{address}': {error}",
            advice="Give its address, such as tcp://127.0.0.1:8786.",
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at '{address}' has no workers") from None
        # Closing the client cancels what is left. The executor's own exit would wait for it.
        yield client.get_executor(pure=False), sum(client.nthreads().values())


class _Raised(NamedTuple):
    """The work's own exception, carried home apart from any failure of the worker."""

    error: Exception


def _run_chunk(work: Callable[[Item], T], chunk: list[Item]) -> tuple[list[T | _Raised], float]:
    """In a worker: the results up to the first exception, and the seconds that an item took."""
    start = perf_counter()
    results: list[T | _Raised] = []
    try:
        for item in chunk:
            results.append(work(item))
    except MemoryError:
        raise
    except Exception as error:
        from kakuro_sat.system.worker import portable

        results.append(_Raised(portable(error)))
    return results, (perf_counter() - start) / len(results)


def _is_loss(error: BaseException) -> bool:
    """Whether the worker failed, and not the work. Names spare us importing Dask's class."""
    return type(error).__name__ in ("WorkerLost", "KilledWorker", "CancelledError", "MemoryError")


def _next_size(size: int, seconds_each: float) -> int:
    """As many items as take `_CHUNK_SECONDS`, but at most twice as many as the last time."""
    fitting = int(_CHUNK_SECONDS / (seconds_each + 1e-6))  # a coarse clock can measure 0
    return max(1, min(fitting, 2 * size, _LARGEST_CHUNK))


def _stream(
    work: Callable[[Item], T],
    items: Iterator[Item],
    executor: Executor,
    workers: int,
    waiting: Callable[[], None] | None,
) -> Iterator[tuple[Item, T | Lost]]:
    from concurrent.futures import CancelledError, wait

    ahead: deque[tuple[list[Item], Future[tuple[list[T | _Raised], float]]]] = deque()
    size = 1
    while True:
        while len(ahead) < workers * _CHUNKS_AHEAD and (chunk := list(islice(items, size))):
            ahead.append((chunk, executor.submit(_run_chunk, work, chunk)))
        if not ahead:
            return
        chunk, future = ahead.popleft()
        while not future.done() and not wait([future], timeout=_WAITING_SECONDS).done:
            if waiting:
                waiting()
        try:
            results, seconds_each = future.result()
        except (Exception, CancelledError) as error:
            if not _is_loss(error):
                raise
            if len(chunk) == 1:
                yield chunk[0], Lost(f"the worker was lost: {error or type(error).__name__}")
            else:
                # One of them may be to blame, so each goes again by itself.
                again = [([item], executor.submit(_run_chunk, work, [item])) for item in chunk]
                ahead.extendleft(reversed(again))
            continue
        size = _next_size(size, seconds_each)
        for item, result in zip(chunk, results, strict=False):
            if isinstance(result, _Raised):
                raise result.error
            yield item, result
