"""Times whole processes and Python calls."""

import os
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

import psutil

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1")


@dataclass(frozen=True)
class Run:
    seconds: float
    resident_mb: int
    """The most that any one of its processes held."""
    private_mb: int
    """The same without memory-mapped files, whose pages the system takes back as it needs."""


def run_python(*arguments: object, environment: Mapping[str, str] | None = None) -> Run:
    command = [sys.executable, *map(str, arguments)]
    resident, private, ended = [0], [0], threading.Event()
    start = time.perf_counter()
    process = psutil.Popen(
        command,
        env={**os.environ, **(environment or {})},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )

    def watch() -> None:
        while not ended.wait(0.1):
            with suppress(psutil.Error):
                for memory in (one.memory_info() for one in (process, *process.children(True))):
                    resident.append(memory.rss)
                    private.append(memory.rss - memory.shared)

    threading.Thread(target=watch).start()
    complaints = process.communicate()[1]
    seconds = time.perf_counter() - start
    ended.set()
    if process.returncode:
        raise RuntimeError(f"{command} failed:\n{complaints.decode()}")
    return Run(seconds, max(resident) // 10**6, max(private) // 10**6)


def run_hornbill(*arguments: object, environment: Mapping[str, str] | None = None) -> Run:
    return run_python("-m", "hornbill", *arguments, environment=environment)


def time_call(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def median_time(call: Callable[[], object], repeats: int = 5) -> float:
    return statistics.median(time_call(call) for _ in range(repeats))


def duration(seconds: float) -> str:
    for unit, size in (("min", 60), ("s", 1), ("ms", 1e-3)):
        if seconds >= size * (3 if unit == "min" else 1):
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"
