"""What a new user tries first gets a way on, and a document says each thing once."""

import csv
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD, ROOT, blobs, words

from kmeans_trace import InputError, elbow, evaluate, example, read_points, trace
from kmeans_trace.messages.phrases import command_line

ROWS = [[1, 1], [2, 1], [8, 9]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mine.csv -k 3", "start with a command, as in: kmeans-trace run mine.csv -k 3 "),
        ("exampel tie", "kmeans-trace example tie "),
        ("example tie --metirc squared", "there is no flag --metirc; write --metric"),
        ("example tie --centroids A B", "write --init"),
        ("example tie --n-clusters=3", "write -k"),
        ("example tie --tol 1", "--tol applies only when --stop is 'centroids'"),
        ("run --points 1,2", "give -k, the number of clusters, or the starts as --init"),
        ("run --points 1,2 --init 1 2 3", ": there are 3 starts, but the data has only 2 "),
        ("evaluate --points 1,2 --labels species", ": found 1 label for 2 points; give a label "),
        ("run --points 1,2 --init 1 2 --cluster-names a,b,c", ": --cluster-names gives 3 for 2 "),
        ("run --points 1,2 -k 1 --names a", ": --names has 1 for 2 points"),
        ("check - --seed 7", "; names and fractions go in quotes"),
        ("example tie --init n_init A", "--init: no point is named 'n_init'"),
    ],
)
def test_in_the_shell(shell, line, message):
    status, _, err = shell(*line.split())
    assert (status, err.count("\n")) == (2, 1) and message in err


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: trace(ROWS, n_clusters=3), "there is no option 'n_clusters'; write k"),
        (lambda: trace(ROWS, 2, random_state=1), "write seed"),
        (lambda: trace(ROWS, 2, detail="full"), "write .show(detail=...)"),
        (lambda: elbow(ROWS, sacle="zscore"), "write scale"),
        (lambda: example("tie", centroids=["A"]), "write init"),
        (lambda: example("tie").to_text(decimal=2), "write decimals"),
        (lambda: evaluate(ROWS, [0, 0, 1], colour=1), "choose from points, partition, names"),
        (lambda: trace("A(1,1) B(2,1)", 2), "read_points(io.StringIO(text))"),
    ],
)
def test_in_python(call, message):
    with pytest.raises(InputError, match=re.escape(message)):
        call()


def test_practice_s_help_is_short(shell):
    out = shell("practice", "--help")[1]
    assert "--seed" in out and "--carry" not in out and len(out.splitlines()) < 25


def test_clusters_as_csv(shell):
    shell("example", "tie", "--predict", "N(7.5)", "-o", "clusters.csv")
    lines = ["name,km,cluster", "A,1,C1", "B,2,C1", "C,5,C1", "D,8,C2", "E,9,C2", "N,7.5,C2", ""]
    assert Path("clusters.csv").read_text() == "\n".join(lines)
    names = [*AWKWARD, "=1+1", "@x", " +1 a", "a\rb", "-5"]
    run = trace([[i, -i / 10] for i in range(15)], 2, names=names, column_names=["=x", "y"])
    run.save("a.csv")
    with open("a.csv", encoding="utf-8-sig", newline="") as file:
        head, *rows = csv.reader(file)
    assert head == ["name", "'=x", "y", "cluster"]
    assert [row[0] for row in rows[9:]] == [f"'{x}" for x in names[9:13]] + ["a\nb", "-5"]
    assert [row[3] for row in rows] == [f"C{label + 1}" for label in run.labels]
    assert list(read_points("a.csv", columns=[1, 2]).values()) == run.points
    for result, display in (run, {"blank": True}), (elbow(ROWS), {}):
        with pytest.raises(InputError):
            result.save("b.csv", **display)


@given(st.lists(st.sampled_from([*AWKWARD, "(1,2)", "a b", "", '"a,b"']) | st.text(max_size=5)))
def test_a_printed_command_has_double_quotes_where_those_are_safe(items):
    assert shlex.split(command_line(items)) == items
    assert command_line([",", "C1,", "@x", "A,B"]) == '"," "C1," "@x" A,B'  # For PowerShell.
    assert command_line(["(1,2)", "a b", "$5"]) == """"(1,2)" "a b" '$5'"""


def test_the_docs_commands_suit_cmd_exe():
    for page in ("README.md", "examples/README.md", "tests/README.md"):
        for block in re.findall(r"(?s)```sh\n(.*?)```", (ROOT / page).read_text("utf-8")):
            assert "#" not in block and "'" not in block


def test_each_thing_is_said_once(shell):
    text = words(shell("example", "han-kamber", "--evaluate", "--predict", "N(3,4)")[1])
    for once in ("sum of squared Euclidean", "rounded only for display", "In the formulas, d is"):
        assert text.count(once) == 1
    assert "One more assignment" not in text and text.count("(2 + 5 + 4) / 3") == 2
    assert "Between is ~85.8% of the total." in text  # 86.417 of 100.75.
    assert "~85.8% of" in example("han-kamber").evaluate().to_text(fractions=True)
    assert "<img" not in example("han-kamber").evaluate().to_html()
    assert "One more assignment" in str(example("han-kamber", max_iter=1).evaluate())
    assert str(trace(blobs(200), 4)).count("max_rows=None") == 1


def test_a_column_that_says_nothing_is_left_out():
    assert "Ties" not in example("han-kamber").to_text(detail="summary")
    assert "Ties" in example("tie").to_text(detail="summary")
    assert "Proved" not in str(elbow(blobs(40), 3)) and "Proved" in str(elbow(ROWS))


def test_a_name_that_is_a_number_is_no_figure():
    run = trace({"46": [1, 1], "133": [2, 1], "7": [8, 9]}, init=["46", "133"])
    assert "C1 = point 46 at (1, 1)" in str(run) and "point 133 changed cluster" in str(run)
    assert "2 point 133 2, 1" in words(run.show(detail="summary"))
    assert "point 9 joins C2" in str(run.predict({"9": [9, 9]}))
