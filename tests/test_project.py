"""The docs, the example scripts and the design's rules."""

import ast
import csv
import json
import os
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from pins import doc_commands
from support import ROOT

from kmeans_trace import exercise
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
    (tmp_path / "work").mkdir()
    run = exercise(seed="secrets1")
    work = [
        {"distances": i.distances, "labels": i.labels, "means": i.means} for i in run.iterations
    ]
    (tmp_path / "work/s1.json").write_text(json.dumps(work))
    (tmp_path / "work/=1+1.json").write_bytes(b"\xff{")
    script("class_marks.py", "work", "secret", folder=tmp_path)
    _, bad, good = csv.reader((tmp_path / "marks.csv").read_text("utf-8").splitlines())
    assert good == ["s1", "100", "0", "True", ""]
    assert bad[0] == "'=1+1" and "is not valid JSON" in bad[4]


# Each file or folder imports only from those before it.
LAYERS = """steps errors version phrases arguments chance exact options fast bulk tracer scaling
inputs functions record starts runs report formats questions results examples choosing teaching
shell __init__ __main__"""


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
