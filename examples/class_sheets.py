"""From a roster to one document of sheets and one of keys.

    python class_sheets.py roster.csv SECRET [.tex or .html]

The roster is a CSV file with the columns id and name. A student's seed is the secret followed by
their id. The secret keeps a student from printing a key, but anyone can type a sheet's points into
kmeans-trace. So marks that count need supervised work, marked with strict as class_marks.py does.
"""

import sys
from pathlib import Path

from roster import read_roster

from kmeans_trace import exercise

# What opens the document, what stands between two students, and what ends it.
FRAMES = {
    ".tex": (
        "\\documentclass[a4paper]{article}\n\\usepackage[margin=1.6cm,headsep=0.3cm]{geometry}\n"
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
students = read_roster(roster)

sheets, keys = [], []
for identifier, name in students.items():
    run = exercise(seed=secret + identifier)
    write = run.to_latex if suffix == ".tex" else run.to_html
    title = f"{name} ({identifier})"
    sheets.append(write(title=title, blank=True))
    keys.append(write(title=f"Key: {title}"))

start, between, end = FRAMES[suffix]
if suffix == ".tex":
    # A sheet's later pages get a line for the name, and keys go in two columns.
    heading = "\\pagestyle{myheadings}\\markright{\\upshape Name: \\rule{6cm}{0.4pt}}\n"
    sheets = [f"{heading}\\thispagestyle{{empty}}\n{sheet}" for sheet in sheets]
    keys[0] = "\\twocolumn\\raggedbottom\n" + keys[0]
for name, parts in ("sheets", sheets), ("keys", keys):
    Path(name + suffix).write_text(start + between.join(parts) + end, encoding="utf-8")
print(f"Wrote sheets{suffix} and keys{suffix} for {len(students)} students")
if beyond := [identifier for identifier, sheet in zip(students, sheets) if "[U+" in sheet]:
    print(f"pdflatex cannot set the names of {', '.join(beyond)}; ask for .html, and print that")
