"""A line on the terminal that shows that a long run is alive."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Gives a function to call with each stage. After a second, the stage shows on a terminal."""
    stages = ["reading"]
    if not sys.stderr.isatty():
        yield lambda stage: None
        return
    import threading
    import time

    done, start = threading.Event(), time.monotonic()

    def show() -> None:
        line = ""
        while not done.wait(0.25 if line else 1):
            line = f"kmeans-trace: {stages[0]}, {time.monotonic() - start:.0f} s".ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        print(f"\r{' ' * len(line)}\r" * bool(line), end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield lambda stage: stages.__setitem__(0, stage)
    finally:
        done.set()
        thread.join()
