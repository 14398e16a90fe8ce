"""Reads a class's roster, for class_sheets.py and class_marks.py."""

import csv
import sys


def read_roster(path):
    """Each student's name by their id, from a CSV file with the columns id and name."""
    try:
        with open(path, encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.DictReader(file, restval="") if any(row.values())]
    except (OSError, UnicodeError) as error:
        sys.exit(f"cannot read {path}, which must be CSV in UTF-8: {error}")
    students = {}
    for row in rows or [{}]:
        identifier, name = row.get("id", "").strip(), row.get("name", "").strip()
        if not identifier or not name:
            sys.exit(f"{path} needs the header id,name and then both for each student")
        if identifier.casefold() in map(str.casefold, students):
            sys.exit(f"{path} has the id {identifier} twice; each student needs their own")
        students[identifier] = name
    return students
