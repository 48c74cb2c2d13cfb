"""Runs tasks in this process, in local processes or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from hornbill.errors import InputError, ResourceError, import_extra

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS"), "1"
)


@dataclass(frozen=True)
class Workers:
    executor: Executor | None
    size: Callable[[], int]

    def map[Result](
        self, work: Callable[..., Result], tasks: Iterable[tuple[Any, ...]]
    ) -> Iterator[tuple[tuple[Any, ...], Result]]:
        """Each task with its result, in order, reading only a little way ahead."""
        if self.executor is None:
            yield from ((task, work(*task)) for task in tasks)
            return
        pending: deque[tuple[tuple[Any, ...], Future[Result]]] = deque()
        try:
            for task in tasks:
                pending.append((task, self.executor.submit(work, *task)))
                while pending and (len(pending) > 2 * self.size() or pending[0][1].done()):
                    oldest, future = pending.popleft()
                    yield oldest, future.result()
            yield from ((task, future.result()) for task, future in pending)
        except (BrokenExecutor, CancelledError) as error:
            raise ResourceError(
                "A worker died, perhaps for lack of memory. Run the same command again, "
                "with fewer workers if need be."
            ) from error


def allotted_cores() -> int:
    """Respects affinity masks, container quotas and the batch system's allotment."""
    import loky

    limits = (os.environ.get(name, "") for name in ("SLURM_CPUS_PER_TASK", "NSLOTS", "NCPUS"))
    return min([int(loky.cpu_count()), *(int(limit) for limit in limits if limit.isdigit())])


@contextmanager
def start_workers(count: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    if scheduler:
        if count:
            raise InputError("Give --workers or --scheduler, not both.")
        with _connect(scheduler) as client:
            yield Workers(
                client.get_executor(pure=False), lambda: max(2, sum(client.nthreads().values()))
            )
        return
    size = allotted_cores() if count is None else count
    if size < 1:
        raise InputError("--workers must be at least 1.")
    if size == 1:
        yield Workers(None, lambda: 1)
        return
    import loky

    executor = loky.ProcessPoolExecutor(
        size, env=_ONE_THREAD, initializer=_follow, initargs=(os.getpid(),)
    )
    try:
        yield Workers(executor, lambda: size)
    finally:
        executor.shutdown(kill_workers=True)


def _connect(scheduler: str) -> Any:
    try:
        return import_extra("distributed", "cluster").Client(
            scheduler, timeout=15, set_as_default=False
        )
    except (OSError, ValueError) as error:
        raise ResourceError(f"No Dask scheduler answers at {scheduler}: {error}") from error


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    import multiprocessing
    import signal
    import threading
    import time

    def watch() -> None:
        if os.name == "nt" and (process := multiprocessing.parent_process()):
            process.join()  # Windows goes on naming a parent that has ended.
        else:
            while os.getppid() == parent:
                time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
