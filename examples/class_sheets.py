"""From a roster to one document of sheets and one of keys.

    python class_sheets.py roster.csv SECRET [.tex or .html]

The roster is a CSV file with the columns id and name. A student's seed is the secret followed by
their id, so nobody can make their key without the secret.
"""

import csv
import sys
from pathlib import Path

from kmeans_trace import exercise

# What opens the document, what stands between two students, and what ends it.
FRAMES = {
    ".tex": (
        "\\documentclass[a4paper]{article}\n\\usepackage[margin=1.6cm]{geometry}\n"
        "\\usepackage{amsmath,array,booktabs,longtable,xcolor}\n\\pagestyle{empty}\n"
        "\\begin{document}\n",
        "\n\\clearpage\n",
        "\n\\end{document}\n",
    ),
    ".html": (
        '<!doctype html><meta charset="utf-8"><title>k-means</title>\n'
        "<style>@page { size: A4; margin: 14mm }\n"
        "body { font: 8pt/1.25 sans-serif; margin: 0 } h2, h3, h4 { margin: 0.3em 0 }\n"
        "th, td { padding: 0.1em 0.4em !important }\n"
        "h3, h4 { break-after: avoid } img { width: 19.5em !important } .screen { display: none }"
        "</style>\n",
        '\n<div style="break-after:page"></div>\n',
        "\n",
    ),
}

if len(sys.argv) not in (3, 4) or not {*sys.argv[3:]} <= {*FRAMES}:
    sys.exit(__doc__)
roster, secret, suffix = [*sys.argv[1:], ".tex"][:3]
with open(roster, encoding="utf-8-sig", newline="") as file:
    students = list(csv.DictReader(file))
if not students or not all(student.get("id") and student.get("name") for student in students):
    sys.exit(f"{roster} needs the header id,name and then both for each student")

sheets, keys = [], []
for student in students:
    run = exercise(seed=secret + student["id"].strip())
    write = run.to_latex if suffix == ".tex" else run.to_html
    title = f"{student['name']} ({student['id']})"
    sheets.append(write(title=title, blank=True))
    keys.append(write(title=f"Key: {title}"))

start, between, end = FRAMES[suffix]
for name, parts in ("sheets", sheets), ("keys", keys):
    if (name, suffix) == ("keys", ".tex"):
        start += "\\twocolumn\\raggedbottom\n"
    Path(name + suffix).write_text(start + between.join(parts) + end, encoding="utf-8")
print(f"Wrote sheets{suffix} and keys{suffix} for {len(students)} students")
