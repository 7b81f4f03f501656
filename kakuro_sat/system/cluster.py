"""Workers on an existing Dask cluster."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from kakuro_sat.core.errors import InputError, MissingExtraError

_CONNECT_SECONDS = 10


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on the cluster, and how many tasks it can run at once."""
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
