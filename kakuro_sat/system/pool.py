"""Worker processes on this machine. One that dies takes only its own task with it.

The standard library's pool fails every task when one process dies, and cannot end a task that has
begun. Here each worker has a thread of ours, which takes tasks from a shared queue, waits while
the worker does each, and replaces the worker if it dies or is aborted. None in the queue tells a
thread to end.
"""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, TypeVar

from kakuro_sat.system.children import exit_on_terminate
from kakuro_sat.system.worker import Worker

T = TypeVar("T")

_ABORT_SECONDS = 0.3  # for an aborted worker to end by itself


class Pool(Executor):
    def __init__(self, size: int, prepare: Callable[[], object] | None = None) -> None:
        """Workers start when first needed, unless there is something to `prepare` in each."""
        self._tasks: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]
        self._tasks = queue.SimpleQueue()
        self._prepare = prepare
        self._lock = threading.Lock()
        self._workers: set[Worker] = set()
        self._running: dict[Future[Any], Worker] = {}
        self._closed = False
        self._threads = [threading.Thread(target=self._attend, daemon=True) for _ in range(size)]
        for thread in self._threads:
            thread.start()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        self._tasks.put((future, partial(fn, *args, **kwargs)))
        return future

    def abort(self, future: Future[Any]) -> None:
        """Cancel a task, or end the worker that has begun it."""
        with self._lock:
            if future.cancel():
                return
            worker = self._running.pop(future, None)
            if worker:
                self._workers.discard(worker)
                worker.signal_stop()
                # A solver may hold the GIL, and then the worker cannot act on the signal.
                timer = threading.Timer(_ABORT_SECONDS, worker.stop)
                timer.daemon = True
                timer.start()

    def _start(self) -> Worker | None:
        with self._lock:
            if self._closed:
                return None
            self._workers.add(worker := Worker())
        try:
            worker.call(exit_on_terminate)
            if self._prepare:
                worker.call(self._prepare)
        except Exception:
            worker.stop()  # its first task will report the loss
        return worker

    def _attend(self) -> None:
        """The life of one thread: keep one worker supplied with tasks."""
        worker = self._start() if self._prepare else None
        while task := self._tasks.get():
            future, call = task
            if worker is None or not worker.alive:
                self._retire(worker)
                worker = self._start()
            with self._lock:
                if self._closed or worker is None:
                    future.cancel()
                if not future.set_running_or_notify_cancel() or worker is None:
                    continue
                self._running[future] = worker
            try:
                future.set_result(worker.call(call))
            except Exception as error:
                future.set_exception(error)
            with self._lock:
                aborted = self._running.pop(future, None) is None  # `abort` took it out
            if aborted:
                self._retire(worker)
                worker = self._start() if self._prepare else None
        self._retire(worker)

    def _retire(self, worker: Worker | None) -> None:
        if worker:
            worker.stop()
            with self._lock:
                self._workers.discard(worker)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End every worker now, finished or not."""
        with self._lock:
            self._closed = True
            workers = list(self._workers)
        for worker in workers:
            worker.signal_stop()
        for worker in workers:
            worker.stop()
        for _ in self._threads:
            self._tasks.put(None)
        for thread in self._threads:
            thread.join()
