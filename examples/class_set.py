"""Thirty numbered worksheets with their keys: python class_set.py [FOLDER] [SUFFIX]"""

import sys
from pathlib import Path

from kmeans_trace import exercise

folder = Path(sys.argv[1] if len(sys.argv) > 1 else "sheets")
suffix = sys.argv[2] if len(sys.argv) > 2 else ".tex"
folder.mkdir(parents=True, exist_ok=True)

for number in range(1, 31):
    run = exercise(seed=number)
    run.save(folder / f"sheet-{number:02}{suffix}", title=f"Sheet {number}", blank=True)
    run.save(folder / f"key-{number:02}{suffix}", title=f"Sheet {number}: key")
print(f"Wrote 30 sheets and their keys to {folder}")
