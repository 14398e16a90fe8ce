"""The docs, the example scripts and the design's rules."""

import ast
import csv
import doctest
import json
import math
import os
import re
import statistics
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest
from pins import doc_commands
from students import without, worked
from support import ROOT, Page

from kmeans_trace import check, exercise, trace
from kmeans_trace.options import Display, Options, option_names

REFERENCE = (ROOT / "examples/README.md").read_text("utf-8")
README = (ROOT / "README.md").read_text("utf-8")


def script(name, *words, folder=ROOT):
    command = [sys.executable, ROOT / "examples" / name, *words]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def test_the_readme_picture_is_current():
    """To renew it: python -m kmeans_trace exercise --seed 7 --format svg"""
    picture = exercise(seed=7).to_svg()
    assert (ROOT / "examples/picture.svg").read_text("utf-8") == picture + "\n"


def test_the_docs_have_the_citation_and_every_option(shell):
    assert shell("cite")[1] in README
    assert [
        name
        for name in option_names(Options) + option_names(Display)
        if f"`{name}`" not in REFERENCE
    ] == []


def test_the_commands_in_the_docs_do_what_they_did(shell):
    """Each one's output, or the end of the file that it writes, is pinned by its last lines."""
    pinned = (ROOT / "tests/pinned/commands.txt").read_text("utf-8")
    assert doc_commands(lambda *words: shell(*words)[:2]) == pinned


def test_the_scripts(tmp_path):
    assert script("by_hand.py").endswith("[[1.5, 1.0], [4.5, 3.5]]\nSSE 1.5\n")
    assert sum(map(int, re.findall(r"from +(\d+) starts", script("compare_starts.py")))) == 56
    script("class_set.py", tmp_path, ".md")
    assert len({path.read_text("utf-8").split("\n", 1)[1] for path in tmp_path.iterdir()}) == 60
    assert exercise(seed=30).to_markdown(title="Sheet 30: key") in (
        tmp_path / "key-30.md"
    ).read_text("utf-8")
    assert "Converged" not in (tmp_path / "sheet-30.md").read_text("utf-8")


def test_a_class_from_roster_to_marks(tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\ns1,First Student\ns2,Second Student")
    script("class_sheets.py", "roster.csv", "secret", ".html", folder=tmp_path)
    sheets, keys = ((tmp_path / f"{name}.html").read_text("utf-8") for name in ("sheets", "keys"))
    assert "Second Student (s2)" in sheets and "secret" not in sheets and "Converged" not in sheets
    assert keys.count("Converged") == 2
    assert not re.search(r"\d\.\d{3}", " ".join(Page(keys).cells))


def test_a_class_s_marks(tmp_path):
    roster = ["id,name", *(f"s{n},Student {n}" for n in (1, 10, 11, 12, 13, 14)), "s15,=1+1"]
    (tmp_path / "roster.csv").write_text("\n".join(roster))
    (tmp_path / "work").mkdir()
    owners = {"S1": 1, "hw_s10 (1)": 10, "s11": 12, "s13": 13, "s13 (2)": 13, "s99": 1}
    for name, n in owners.items():
        work = worked(exercise(seed=f"secrets{n}"))
        (tmp_path / f"work/{name}.json").write_text(json.dumps(work))
    (tmp_path / "work/s14.json").write_bytes(b"\xff{")

    def marks(secret):
        script("class_marks.py", "roster.csv", secret, "work", folder=tmp_path)
        return list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))

    rows = marks("secret")
    assert [row["score"] for row in rows] == ["100", "100", rows[2]["score"], *[""] * 5]
    assert 0 <= int(rows[2]["score"]) < 60
    notes = ["", "", "does not fit", "no file", "several", "not valid JSON", "no file", "no one id"]
    assert all(note in row["note"] for note, row in zip(notes, rows, strict=True))
    assert (rows[6]["name"], rows[7]["file"]) == ("'=1+1", "s99.json")
    assert all("does not fit" in row["note"] for row in marks("secert")[:3])
    (tmp_path / "roster.csv").write_text("id,name\ns1,One\nS1,Two")
    for line in ("class_marks.py roster.csv secret work", "class_sheets.py roster.csv secret"):
        with pytest.raises(subprocess.CalledProcessError):
            script(*line.split(), folder=tmp_path)


def test_an_ordinary_roster_and_folder(tmp_path):
    (tmp_path / "roster.csv").write_text("ID; Name\nann; Student, First\nbo; Second\n;\n")
    (tmp_path / "work").mkdir()
    work = without("distances", worked(exercise(seed="xbo"), slip=(1, "means", (0, 0), 3)))
    work[0]["means"][0][1] = "0"
    for name in ("hannah_work.json", "bo_work.json", "bo_work.pdf"):
        (tmp_path / "work" / name).write_text(json.dumps(work))
    script("class_marks.py", "roster.csv", "x", "work", folder=tmp_path)
    ann, bo, stray = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert (ann["name"], ann["note"]) == ("Student, First", "no file")
    assert (bo["file"], stray["file"]) == ("bo_work.json", "hannah_work.json")
    assert int(bo["score"]) == int(100 * check(exercise(seed="xbo"), work, strict=True).score)


# Each file or folder imports only from those before it.
LAYERS = """steps messages version exact fast bulk tracer options inputs functions running report
formats questions results examples choosing teaching shell __init__ __main__"""


def imports():
    """For each module, the names that it imports."""
    graph = {}
    for path in ROOT.glob("kmeans_trace/**/*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        needs = graph[".".join(parts)] = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                needs |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                needs |= {base, *(f"{base}.{alias.name}" for alias in node.names)}
    return graph


def test_files_import_one_way_and_need_only_the_standard_library():
    order = TopologicalSorter(imports()).static_order()  # A cycle raises an error.
    assert {name.split(".")[0] for name in order} - sys.stdlib_module_names == {"kmeans_trace"}


def test_folders_import_one_way():
    def layer(name):
        return LAYERS.split().index(name.split(".")[1])

    for module, needs in imports().items():
        own = [name for name in needs if name.startswith("kmeans_trace.")]
        assert [name for name in own if layer(name) > layer(module)] == [], module


def test_the_map_has_every_place_in_order_and_no_two_files_share_a_name():
    section = (ROOT / "tests/README.md").read_text("utf-8").split("## Map of the code")[1]
    assert re.findall(r"(?m)^\| `(\w+)", section.split("\n## ")[0]) == LAYERS.split()[:-2]
    assert {path.stem for path in ROOT.glob("kmeans_trace/[a-z]*")} == {*LAYERS.split()[:-2], "py"}
    names = [path.stem for path in ROOT.glob("kmeans_trace/**/[a-z]*.py")]
    assert len(set(names)) == len(names)


def assigning(measure):
    def label(point, centroids):
        row = [measure(point[0] - x, point[1] - y) for x, y in centroids]
        return row.index(min(row))

    return {"assign": lambda points, centroids: [label(p, centroids) for p in points]}


def updating(average):
    def update(points, labels, centroids):
        clusters = [[p for p, label in zip(points, labels) if label == j] for j in (0, 1)]
        return [[*map(average, zip(*each))] or old for each, old in zip(clusters, centroids)]

    return {"update": update}


BUGS = {
    "Manhattan": assigning(lambda x, y: abs(x) + abs(y)),
    "x alone": assigning(lambda x, y: abs(x)),
    "y alone": assigning(lambda x, y: abs(y)),
    "the larger gap": assigning(lambda x, y: max(abs(x), abs(y))),
    "the square of the sum": assigning(lambda x, y: (x + y) ** 2),
    "no squares": assigning(lambda x, y: x + y),
    "the farthest": assigning(lambda x, y: -math.hypot(x, y)),
    "whole distances": assigning(lambda x, y: int(math.hypot(x, y))),
    "median": updating(statistics.median),
    "whole means": updating(lambda xs: sum(xs) // len(xs)),
    "no move": {"update": lambda points, labels, centroids: centroids},
}


@pytest.mark.parametrize("bug", BUGS)
def test_the_recipe_for_one_s_own_code_fails_on_the_usual_bugs(bug):
    recipe = REFERENCE.split("To test your own")[1].split("```")[1]
    _, *lines = (each.source for each in doctest.DocTestParser().get_examples(recipe))
    right = {"trace": trace, "check": check} | assigning(math.hypot) | updating(statistics.mean)
    exec("".join(lines), dict(right))
    with pytest.raises(AssertionError, match="to look at"):
        exec("".join(lines), right | BUGS[bug])
