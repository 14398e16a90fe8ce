"""A line on the terminal that shows that a long run is alive."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def progress() -> Iterator[None]:
    """After a second, a terminal shows how long the work has taken so far."""
    done, start = threading.Event(), time.monotonic()

    def show() -> None:
        line = ""
        while not done.wait(1) and sys.stderr.isatty():
            line = f"kmeans-trace: working, {time.monotonic() - start:.0f} s"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
