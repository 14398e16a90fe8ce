"""Nothing is lost, a footer makes its document again, and bad input gets our own error."""

import csv
import inspect
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD, ROOT, blobs, words

import kmeans_trace as kt
from kmeans_trace import InputError, check, elbow, evaluate, exercise, read_points, trace
from kmeans_trace.options import CHOICES


def test_data_that_was_edited_is_not_overwritten(shell):
    line = ["example", "app-users", "--data", "-o", "mine.csv"]
    assert shell(*line)[0] == shell(*line)[0] == 0
    Path("mine.csv").write_text(edited := Path("mine.csv").read_text() + "P9,1,1\n")
    assert shell(*line)[2].startswith("kmeans-trace: 'mine.csv' may hold your work")
    assert Path("mine.csv").read_text() == edited


def test_no_result_is_saved_over_its_input(tmp_path):
    (path := tmp_path / "in.txt").write_text("1,2\n3,5\n9,9")
    (work := tmp_path / "work.json").write_text('[{"labels": [0, 0, 1]}]')
    points = read_points(path)
    run, other = trace(points, 2), trace([[1, 1], [2, 2]], 2)
    with path.open() as file:
        results = [run, trace(read_points(file), 2), trace(points, 2, columns=[0]), run.show()]
    results += [run.iterations[0], run.evaluate(), run.predict([1, 1]), other.predict(points)]
    results += [elbow(points), evaluate(points, [0, 0, 1]), check(run, work)]
    for result, target in [*((each, path) for each in results), (check(run, work), work)]:
        with pytest.raises(InputError, match="would overwrite the input"):
            result.save(target)
    assert path.read_text() == "1,2\n3,5\n9,9"


@pytest.mark.parametrize(
    "data",
    [
        "x,y\n1,2\n3,5",
        "1,2\n3,5",
        "name,x,cluster\nA,1,0\nB,3,1",
        "name,x,cluster\nA,1,oak",
        "name,x,cluster\nA,1,B12\nB,2,D3",
    ],
)
def test_only_our_own_csv_is_replaced(shell, data):
    Path("x.csv").write_text(data)
    for target in ("x.csv", "nope/../x.csv"):
        with pytest.raises(InputError, match="may hold your data"):
            trace([1, 2], 1).save(target)
        for source in ("-", "x.csv"):
            assert shell("run", source, "-k", 1, "-o", target, stdin=data)[0] == 2
        assert shell("example", "tie", "--data", "-o", target)[0] == 2
    assert Path("x.csv").read_text() == data


@pytest.mark.parametrize("prefix", ["μ", "Group", "Group ", "k3_", "=", "K0"])
def test_our_csv_is_replaced_whatever_its_prefix(prefix, tmp_path):
    for k, names in ((12, prefix), (2, prefix), (1, None)):
        trace(range(12), k, cluster_names=names).save(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().endswith("\nP11,10,C1\nP12,11,C1\n")


@pytest.mark.parametrize("columns", [["x", "y"], ["x", "y", "w"], ["z"]])
def test_no_column_of_a_csv_is_lost(columns, tmp_path):
    (path := tmp_path / "a.csv").write_text(old := "name,x,y,z,cluster\nA,1,2,3,C1\nB,4,5,7,C2\n")
    with pytest.raises(InputError, match="may hold your data"):
        trace([range(len(columns))], 1, column_names=columns).save(path)
    assert path.read_text() == old
    trace([[1, 2, 3, 4]], 1, column_names=[*"zyxw"]).save(path)
    assert path.read_text() == "name,z,y,x,w,cluster\nP1,1,2,3,4,C1\n"


@pytest.mark.parametrize("name", ["A({}", "a|{}", "• n{}", "{}. A", "dose={}", "[{}, 2]", "x\t{}"])
def test_saved_clusters_open_whole_whatever_their_names(name, tmp_path):
    points = {name.format(i + 1): point for i, point in enumerate(blobs(5))}
    trace(points, 2).save(tmp_path / "a.csv")
    assert read_points(tmp_path / "a.csv") == points


def test_a_path_through_a_missing_folder_spares_the_input(shell):
    Path("x.txt").write_text("1,2\n3,5")
    assert "would overwrite the input" in shell("run", "x.txt", "-k", 1, "-o", "nope/../x.txt")[2]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/stdout")
def test_data_can_go_to_standard_output_by_name():
    command = [
        sys.executable,
        "-m",
        "kmeans_trace",
        "example",
        "tie",
        "--data",
        "-o",
        "/dev/stdout",
    ]
    assert subprocess.check_output(command, cwd=ROOT, timeout=60).startswith(b"name,km\nA,1\n")


def test_what_was_left_out_is_told_where_the_output_has_no_place_for_it(shell):
    Path("a.csv").write_text("x,y,kind\n1,2,u\n3,,u\n5,9,u")
    line = ["a.csv", "-k", 2, "--drop-missing"]
    for output in (["-o", "b.csv"], ["-o", "b.svg"], ["--format", "json"]):
        status, _, err = shell("run", *line, *output)
        assert status == 0 and "Not used: kind." in err and "1 row with a gap: line 3." in err
    assert "Not used: kind." in shell("elbow", *line, "--format", "json")[2]
    assert shell("run", *line)[2] == shell("example", "tie", "--format", "json")[2] == ""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_a_short_file_needs_little_memory_and_no_thread(tmp_path):
    (path := tmp_path / "a.csv").write_text("1,2\n3,5\n9,9")
    code = "import resource, runpy, threading; threading.Thread.start = None;"
    code += "resource.setrlimit(resource.RLIMIT_AS, (120 << 20, 120 << 20));"
    code += "runpy.run_module('kmeans_trace', None, '__main__')"
    command = [sys.executable, "-c", code, "run", path, "-k", "2"]
    assert b"Converged" in subprocess.check_output(command, cwd=ROOT)


NAMES = st.sampled_from(
    [*AWKWARD, "Lee, J", "-x", "(1)", "2", "first", "name:x", "a b", "N", "A1", "x;y", "1e3", "a,"]
)


def names(count):
    return st.lists(NAMES, min_size=count, max_size=count, unique=True)


def some_of(**choices):
    return st.fixed_dictionaries({}, optional=choices)


@st.composite
def documents(draw):
    """A command, the names of four points, and a function that makes a result from them."""
    own, k = draw(names(4)), draw(st.integers(1, 3))
    shared = {key: st.sampled_from(CHOICES[key]) for key in ("metric", "ties", "scale")}
    named = draw(some_of(cluster_names=NAMES | st.just("") | names(k), **shared))
    rules = draw(some_of(carry=st.integers(0, 2), max_iter=st.integers(1, 3), **shared))
    drawn = some_of(
        init=st.sampled_from(["k-means++", "random"]),
        seed=st.integers(0, 9),
        n_init=st.sampled_from([1, 2, 10]),
    )
    groups = [own[j::k] for j in range(k)]
    places = [[j / 3, -j] for j in range(k)]
    given = [{"init": own[:k]}, {"init": places}, {"partition": groups}, {"picks": own[:k]}]
    start = draw(drawn | st.sampled_from([*given, {"init": "best"}])) | rules | named
    labels = draw(st.sampled_from([own, [10, 2, -1], [0.5, 2.0, 7], [True, False, 2], [1, "b", 3]]))
    clusters = draw(st.sampled_from([groups, [labels[i % k] for i in range(4)]]))
    ks, tries = draw(st.sampled_from([k, [k], [k, 4]])), draw(drawn)
    new = {name: [j / 3, -2] for j, name in enumerate(draw(names(k)))}
    makers = [
        ("run", lambda points: trace(points, k, **start)),
        ("run", lambda points: trace(points, k, **start).predict(new)),
        ("run", lambda points: trace(points, k, **start).evaluate()),
        ("evaluate", lambda points: evaluate(points, clusters, **named)),
        ("elbow", lambda points: elbow(points, ks, **tries, **rules)),
    ]
    return own, *draw(st.sampled_from(makers))


DISPLAYS = some_of(
    detail=st.sampled_from(CHOICES["detail"]),
    decimals=st.integers(0, 4),
    max_rows=st.sampled_from([None, 3]),
    fractions=st.booleans(),
)


@given(documents(), DISPLAYS)
def test_a_footer_makes_its_document_again(shell, document, display):
    own, command, make = document
    with open("a.csv", "w", encoding="utf-8", newline="") as file:
        rows = zip(["name", *own], ["x", 1, 2, 4, 9], ["y", 1, 5, 3, 7])
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    make(read_points("a.csv")).save("a.txt", **display)
    body, footer = Path("a.txt").read_text("utf-8").rsplit("\n\nMade with", 1)
    status, out, err = shell(command, "a.csv", *shlex.split(footer.split("options: ", 1)[1]))
    assert (status, err) == (0, "")
    if "--predict" in footer or "--evaluate" in footer:  # These follow their run.
        assert re.split("A long list|To see everything", body)[0].rstrip() in out
    else:
        assert out == f"{body}\n"


@pytest.mark.parametrize("seed", [7, "-5", "-x", "autumn 1", "007"])
def test_a_key_s_footer_makes_the_same_exercise(shell, seed):
    run = exercise(seed=seed, n=5)
    run.save("key.txt")
    footer = Path("key.txt").read_text().split("options: ")[1]
    assert shell(*shlex.split(footer))[1] == f"{run}\n"


def test_a_cycle_is_told_once():
    run = trace([3.9, 3.7, 3.6], 2, init="first", carry=0, empty="farthest")
    shown = str(run).count("Move each centroid")
    first, again = run.iterations[shown - 3], run.iterations[shown - 1]
    assert (first.centroids, first.labels) == (again.centroids, again.labels)
    told = f"Iteration {shown} has the centroids and clusters of iteration {shown - 2}, so from"
    assert told in words(run) and len(str(run).splitlines()) < 130
    assert (len(run.iterations), run.stopped_by) == (300, "max_iter")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: trace([1, 2], 2, n_init=1001), "n_init must be a whole number, from 1 to 1000"),
        (lambda: trace(range(20_000), 30, n_init=1000), "lower n_init or k"),
        (lambda: elbow(range(20_000), 100), "lower n_init or k"),
        (lambda: elbow(range(500), 10**9), "at most 100 values of k"),
        (lambda: trace([[1], [2]], [[1], [2]]), "give starting centroids as init="),
    ],
)
def test_a_limit_or_a_hint(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_silhouette_is_never_called_exact():
    for decimals in (3, 12, 20):
        text = evaluate(blobs(6), [0, 1] * 3).to_text(decimals=decimals, detail="full")
        assert " = " not in text.split("max(a, b)")[1]


def test_silhouettes_are_the_same_on_every_python():
    stored = json.loads((ROOT / "tests/pinned/silhouettes.json").read_text())
    for metric, values in stored.items():
        assert evaluate(blobs(40, 5), [0, 1] * 20, metric=metric).silhouettes == values


def odd_calls(values, run):
    """Each public function and method, with each argument in turn given each value."""
    rows, rules = [[1, 2], [3, 5], [9, 9]], list(inspect.signature(trace).parameters)[2:]
    usual = {"points": rows, "k": 2, "centroids": rows, "labels": [0, 1, 2], "partition": [0, 0, 1]}
    usual |= {"p": [1], "q": [2], "before": rows, "after": rows, "name": "tie", "run": run}
    usual |= {"work": [{"labels": [0, 0, 1]}], "path": ROOT / "tests/inputs/not-a-total.csv"}
    functions = [kt.trace, kt.elbow, kt.evaluate, kt.example, kt.exercise, kt.check, kt.read_points]
    for function in [*functions, kt.distance, kt.assign, kt.update, kt.converged, run.predict]:
        parameters = inspect.signature(function).parameters
        needed = [x for x, p in parameters.items() if p.default is p.empty and x != "options"]
        base = {x: usual[x] for x in needed} | ({"k": 2} if function is trace else {})
        for name in [*parameters, *(rules if "options" in parameters else ())]:
            if name != "options":
                yield from ((function, base | {name: value}) for value in values)
    for name in ("detail", "decimals", "rounding", "fractions", "max_rows", "title", "axes"):
        yield from ((run.to_html, {name: value}) for value in values)
    yield from ((run.save, {"path": value}) for value in values)


def raw_errors(values):
    found = []
    for function, arguments in odd_calls(values, trace([[1, 2], [3, 5], [9, 9]], 2)):
        try:
            function(**arguments)
        except (InputError, FileNotFoundError):
            pass
        except Exception as error:
            found.append((function.__name__, arguments, repr(error)))
    return found


def test_any_argument_gives_a_result_or_our_own_error():
    values = [None, 0, -1, 2.5, "x", b"x", [], [None], [[]], [[1], "a"], {}, {"a": None}, {1}, len]
    assert raw_errors([*values, float("nan"), float("inf"), [float("inf")] * 3]) == []
