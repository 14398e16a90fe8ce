"""Reads a class's roster, for class_sheets.py and class_marks.py."""

import csv
import sys


def read_roster(path):
    """Each student's name by their id, from a CSV file with the columns id and name."""
    try:
        with open(path, encoding="utf-8-sig", newline="") as file:
            lines = [line for line in file if line.strip()] or [""]
    except (OSError, UnicodeError) as error:
        sys.exit(f"cannot read {path}, which must be CSV in UTF-8: {error}")
    delimiter = max(",;\t", key=lines[0].count)
    head, *rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    head, students = [cell.strip().lower() for cell in head], {}
    for cells in [cells for cells in rows if any(cells)] or [[]]:
        row = dict(zip(head, map(str.strip, cells)))
        identifier, name = row.get("id"), row.get("name")
        if not identifier or not name:
            sys.exit(f"{path} needs the header id,name and then both for each student")
        if identifier.casefold() in map(str.casefold, students):
            sys.exit(f"{path} has the id {identifier} twice; each student needs their own")
        students[identifier] = name
    return students
