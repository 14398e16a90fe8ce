"""A line on the terminal that shows that a long run is alive."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def progress() -> Iterator[None]:
    """After a second, a terminal shows how long the work has taken so far."""
    done, start = threading.Event(), time.monotonic()

    def show() -> None:
        line = ""
        while not done.wait(1):
            line = f"kmeans-trace: working, {time.monotonic() - start:.0f} s"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=show, daemon=True)
    if sys.stderr.isatty():
        with suppress(RuntimeError):  # Some systems have no threads, or no memory for one.
            thread.start()
    try:
        yield
    finally:
        done.set()
        if thread.is_alive():
            thread.join()
