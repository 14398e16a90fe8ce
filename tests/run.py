"""Sets up an environment in .venv/, then runs ruff, mypy and pytest: python3 tests/run.py

With --core, it runs only the tests that need no more than pytest and Hypothesis.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BEYOND_CORE = [f"tests/test_{name}.py" for name in ("libraries", "front_ends", "paper", "install")]


def main():
    core = sys.argv[1:] == ["--core"]
    group = "core" if core else "test"
    folder = ROOT / ".venv" / f"{group}-{sys.version_info.major}.{sys.version_info.minor}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(folder, with_pip=True)
    commands = [["pip", "install", "-q", "pip>=25.1"], ["pip", "install", "-q", "--group", group]]
    if core:
        tests = [p for p in ROOT.glob("tests/test_*.py") if f"tests/{p.name}" not in BEYOND_CORE]
        commands += [["pytest", "-q", "kmeans_trace", "README.md", *sorted(tests)]]
    else:
        commands += [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["pytest", "-q"]]
    for command in commands:
        if status := subprocess.run([python, "-m", *command], cwd=ROOT).returncode:
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
