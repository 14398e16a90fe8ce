"""From a folder of work files to marks.csv.

    python class_marks.py FOLDER SECRET

Each file is named after its student's id, as in s1234.json. The secret is that of class_sheets.py.
"""

import csv
import sys
from pathlib import Path

from kmeans_trace import InputError, check, exercise


def as_text(cell):
    """A spreadsheet would take a cell that starts with one of these signs for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


if len(sys.argv) != 3 or not Path(sys.argv[1]).is_dir():
    sys.exit(__doc__)
folder, secret = sys.argv[1:]

rows = []
for path in sorted(Path(folder).iterdir()):
    try:
        feedback = check(exercise(seed=secret + path.stem), path, strict=True)
    except (InputError, OSError) as error:
        rows.append([as_text(path.stem), "", "", "", f"not marked: {error}"])
    else:
        score = int(100 * feedback.score + 1e-9)
        rows.append([as_text(path.stem), score, len(feedback.mistakes), feedback.complete, ""])

with open("marks.csv", "w", encoding="utf-8-sig", errors="replace", newline="") as file:
    csv.writer(file).writerows([["id", "score", "mistakes", "complete", "note"], *rows])
print(f"Wrote marks.csv with {len(rows)} rows")
