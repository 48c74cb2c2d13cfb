"""Progress bars and notes, always on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

type Advance = Callable[[float], None]
_SECONDS_BETWEEN_LINES = 10


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextmanager
def progress(task: str, total: float | None) -> Iterator[Advance]:
    """Yield a function to call with each amount done. A log file gets a line now and then."""
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    handle = bar.add_task(task, total=total)
    if sys.stderr.isatty():
        with bar:
            yield lambda amount: bar.advance(handle, amount)
        return
    last_line = time.monotonic()

    def advance(amount: float) -> None:
        nonlocal last_line
        bar.advance(handle, amount)
        state = bar.tasks[0]
        if time.monotonic() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            left = "" if state.time_remaining is None else f", {state.time_remaining:.0f} s left"
            note(f"{task}: {state.percentage:.0f}%{left}")

    yield advance
