"""The kmeans-trace command: its output, its errors and its exit status."""

import io
import os
import sys
from collections.abc import Sequence

from ..messages.errors import InputError
from ..report.markup import plain
from .commands import command
from .declared import FLAG_OF
from .parser import parse


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            output, status = command(parse(sys.argv[1:] if argv is None else argv))
            if output:
                print(output)
            return status
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # Python flushes once more as it exits, so give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        message = error.with_flags(FLAG_OF)
    except MemoryError:
        message = "too much data for this computer's memory; take a sample"
    except OSError as error:
        message = f"{error.filename or 'output'}: {error.strerror}"
    print(f"kmeans-trace: {plain(message)}", file=sys.stderr)
    return 2
