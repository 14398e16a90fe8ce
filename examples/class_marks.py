"""From a roster and a folder of work files to marks.csv, with a row for every student.

    python class_marks.py roster.csv SECRET FOLDER

The roster and the secret are those of class_sheets.py. A file belongs to the student whose id is
in its name, as in "S1234 (1).json".
"""

import csv
import re
import sys
from pathlib import Path

from roster import read_roster

from kmeans_trace import InputError, check, exercise


def as_text(cell):
    """A spreadsheet would take a cell that starts with one of these signs for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def is_in(identifier, name):
    """Whether the id is in a file's name, and not as part of a longer word or number."""
    name = re.sub(r" ?\(\d+\)$", "", name)  # What a browser adds to a second download.
    before, after = (
        r"\d" if end.isdigit() else r"[^\W\d_]" for end in identifier[0] + identifier[-1]
    )
    return re.search(rf"(?i)(?<!{before}){re.escape(identifier)}(?!{after})", name)


def marked(identifier, paths):
    """A student's score, number of mistakes, completeness and note."""
    if len(paths) != 1:
        return "", "", "", "not marked: several files; keep one" if paths else "no file"
    try:
        feedback = check(exercise(seed=secret + identifier), paths[0], strict=True)
    except (InputError, OSError) as error:
        return "", "", "", f"not marked: {error}"
    # Work on other points gets a figure of the first iteration right only by chance.
    first, note = feedback.marks[0], ""
    wrong = sum(m.iteration == 1 and m.step == "distance" for m in feedback.mistakes)
    if (
        first["distance"] < 0.4
        and (wrong > 8 or first["update"] < 0.7)
        and not feedback.conventions
    ):
        note = "the first iteration does not fit this problem; check the secret and id"
    return int(100 * feedback.score + 1e-9), len(feedback.mistakes), feedback.complete, note


if len(sys.argv) != 4 or not Path(sys.argv[3]).is_dir():
    sys.exit(__doc__)
students, secret, folder = read_roster(sys.argv[1]), sys.argv[2], Path(sys.argv[3])

files, strays = {identifier: [] for identifier in students}, []
for path in sorted(folder.glob("[!.]*")):
    found = [identifier for identifier in students if is_in(identifier, path.stem)]
    owners = [x for x in found if not any(x != longer and is_in(x, longer) for longer in found)]
    if len(owners) == 1:
        files[owners[0]].append(path)
    else:
        strays.append(["", "", as_text(path.name), "", "", "", "not marked: no one id in its name"])

rows = [["id", "name", "file", "score", "mistakes", "complete", "note"]]
for identifier, name in students.items():
    # A scan or a PDF may stand beside the work file.
    paths = [path for path in files[identifier] if path.suffix.lower() == ".json"]
    paths = paths or files[identifier]
    texts = identifier, name, "; ".join(path.name for path in paths)
    rows.append([*map(as_text, texts), *marked(identifier, paths)])

with open("marks.csv", "w", encoding="utf-8-sig", errors="replace", newline="") as file:
    csv.writer(file).writerows([*rows, *strays])
notes = sum(bool(row[-1]) for row in [*rows[1:], *strays])
print(f"Wrote marks.csv for {len(students)} students; {notes} rows have a note")
