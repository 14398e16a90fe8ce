"""Whole outputs, kept in pinned/. To renew them: python3 tests/pins.py

Read the diff before you commit it, since a pinned file is only as true as its last reading.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "tests/pinned"
FOUR = "--points 'A(1,1) B(2,1) C(4,3) D(5,4)' --init A B"
# From A, B is the farthest point by Euclidean distance, and C by Manhattan distance.
CORNER = "--points 'A(0,0) B(7,0) C(4,4) D(1,0)' --metric manhattan"
EXAMPLES = "app-users two-squares han-kamber tie empty-cluster local-optimum k-means++"

PINS = {f"{name}.txt": f"example {name}" for name in EXAMPLES.split()} | {
    "summary.txt": "example han-kamber --detail summary",
    "fractions.txt": f"run {FOUR} --detail full --fractions --max-iter 2",
    "squared-carry.txt": f"run {FOUR} --metric squared --carry 1 --carry-rounding down",
    "tolerance.txt": f"run {FOUR} --stop centroids --tol 1.5",
    "unsettled.txt": "run --points '1 2 3 4 5' --init 1 2 --stop centroids --tol 2",
    "minmax.txt": "run --points 'A(20,300) B(22,500) C(60,400)' --init A '(40,400)' --scale minmax",
    "zscore.txt": "run --points 'A(1,10) B(2,10) C(6,40)' --partition A B,C --scale zscore",
    "manhattan-plus-plus.txt": f"run {CORNER} -k 3 --seed 1 --max-iter 1",
    "manhattan-farthest.txt": f"run {CORNER} -k 2 --init farthest --detail full --max-iter 1",
    "manhattan-refill.txt": "run --points 'A(0,0) B(7,0) C(4,4) D(-5,-2) E(-6,-2)' --init A "
    "'(50,50)' --metric manhattan --empty farthest --max-iter 1",
    "shortened.txt": "run --points '1 2 4 7 11 16 22 29 37 46' --init 1 2 --max-rows 4",
    "answers.txt": f"run {FOUR} --evaluate --predict 'N(3,2)' --detail full --max-iter 1",
    "evaluate.txt": "evaluate --points 'A(1) B(2) C(4) D(9)' --partition A B,C,D --scale minmax",
    "elbow.txt": "elbow --points 'A(0,0) B(0,2) C(9,0) D(9,2)' -k 1-3",
    "tries.txt": "run --points 'A(0,0) B(0,2) C(9,0) D(9,2)' -k 2 --init random --n-init 4",
    "best.txt": "example local-optimum --init best --cluster-names m",
    "marked.txt": f"check {shlex.quote(str(FOLDER))}/work.json --seed 7",
    "sheet.txt": "exercise --seed 7 -n 5 --blank",
    "four.md": f"run {FOUR} --format markdown --max-iter 1",
    "four.tex": f"run {FOUR} --format latex --max-iter 1",
    "four.json": f"run {FOUR} --format json",
}


def doc_commands(shell):
    """Runs the docs' commands in turn. Gives each with its status, and its result's last lines."""
    pages = [(ROOT / page).read_text("utf-8") for page in ("README.md", "examples/README.md")]
    lines = []
    for command in re.findall(r"(?m)^kmeans-trace (.*)", "".join(pages)):
        words = shlex.split(command)
        if words[:2] == ["check", "work.json"]:  # The reader has filled the template in by now.
            Path("work.json").write_text('[{"means": [[3.25, 3], [6.75, 4.25]]}]')
        status, text = shell(*words)
        if "-o" in words:
            text = Path(words[words.index("-o") + 1]).read_text("utf-8")
        ending = [] if words == ["practice"] else text.splitlines()[-6:]  # That one is random.
        lines += [f"$ {command} -> {status}", *(line[:200] for line in ending), ""]
    return "\n".join(lines)


def run(*words):
    command, environment = [sys.executable, "-m", "kmeans_trace", *words], {"PYTHONPATH": ROOT}
    done = subprocess.run(command, env=environment, input=b"", capture_output=True)
    return done.returncode, done.stdout.decode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name, line in PINS.items():
            (FOLDER / name).write_text(run(*shlex.split(line))[1], "utf-8")
        (FOLDER / "commands.txt").write_text(doc_commands(run), "utf-8")
