import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD, EXERCISES, ROOT, awkward, words

from kmeans_trace import __version__, example, exercise, read_points, trace
from kmeans_trace.examples import EXAMPLES
from kmeans_trace.shell.progress import progress

PIECES = [*"AB12,;:= ()[]{}.y\n", "and", "m1", "name:", "1,5", "1.250", "(1,1)", "$"]


def result(shell, *words, **more):
    status, out, err = shell(*words, "--format", "json", **more)
    assert status == 0 and all("Not used: " in line for line in err.splitlines())
    return json.loads(out)


def test_help_version_and_list(shell):
    assert shell("--version") == (0, f"kmeans-trace {__version__}\n", "")
    assert "kmeans-trace example app-users" in shell()[1]
    assert "--carry-rounding" in shell("run", "--help")[1]
    assert all(name in shell("example")[1] for name in EXAMPLES)


@pytest.mark.parametrize("kind", ["text", "markdown", "latex", "html", "svg", "json"])
def test_the_shell_prints_what_python_gives(shell, kind):
    expected = getattr(example("app-users", ties="last"), f"to_{kind}")()
    assert shell("example", "app-users", "--ties", "last", "--format", kind)[1] == expected + "\n"


@pytest.mark.parametrize(
    "line",
    [
        *(f"example {name}" for name in EXAMPLES),
        "example tie --init 1 9 --carry 0",
        "exercise --seed 3 --with-empty -k 3",
    ],
)
def test_data_comes_with_the_command_that_reruns_it(shell, line):
    _, out, err = shell(*line.split(), "--data")
    Path("mine.csv").write_text(out)
    again, first = result(shell, *shlex.split(err)[1:]), result(shell, *line.split())
    assert again | {"options": 0} == first | {"options": 0}


@pytest.mark.parametrize(
    "name", [*AWKWARD, "a,b", "-x", "(1)", "2", "first", "name:x", "two words"]
)
def test_a_footer_reproduces_the_run_with_any_name(shell, name):
    quoted = name.replace('"', '""')
    Path("a.csv").write_text(f'name,"{quoted} x"\n"{quoted}",1\nu,4\nv,9', encoding="utf-8")
    for start in (
        {"init": [name]},
        {"partition": [[name], ["u", "v"]]},
        {"partition": [[name, "u"], ["v"]]},
    ):
        run = trace({name: 1, "u": 4, "v": 9}, **start, column_names=[f"{name} x"])
        run.save("a.txt", title=name)
        options = Path("a.txt").read_text("utf-8").splitlines()[-1].split("options: ")[1]
        again = result(shell, "run", "a.csv", *shlex.split(options))
        assert again["iterations"] == json.loads(run.to_json())["iterations"]


@pytest.mark.parametrize(
    ("points", "init", "starts"),
    [
        ("A(1,1) B(-1,2) C(8,8)", ["(1.5,1.5)", "(-8,6)"], [[1.5, 1.5], [-8, 6]]),
        ("A(1,1) B(-1,2) C(8,8)", ["(1,", "2)", "C"], [[1, 2], [8, 8]]),
        ("A(1,1) B(-1,2) C(8,8)", ["[[1, 2], [3, 4]]"], [[1, 2], [3, 4]]),
        ("A(1,1) B(-1,2) C(8,8)", ["A,C"], [[1, 1], [8, 8]]),
        ("-1,2,30", ["-1e1", "7/2"], [[-10], [3.5]]),
        ("2(2) 4(4) 9(9)", ["2", "5"], [[2], [5]]),
        ("1(5) 2(6) 3(9)", ["name:2", "(2)"], [[6], [2]]),
        ("1(5,5) 2(6,6)", ["2"], [[6, 6]]),
    ],
)
def test_starts(shell, points, init, starts):
    assert (
        result(shell, "run", "--points", points, "--init", *init)["iterations"][0]["centroids"]
        == starts
    )


@pytest.mark.parametrize(
    "init",
    [
        "A and D",
        "A, and D.",
        "A y D",
        "A和D",
        "{A, D}",
        "c1 = A, c2 = D",
        "c1=A c2=D",
        "C1: A(1, 1) and C2: D(5, 4)",
        "A (1,1), D (5,4)",
        "(1,1) and (5,4)",
        "m1 = (1; 1) und m2 = (5; 4,0)",
        "m1 = 1, 1; m2 = 5, 4",
        r"$\mu_1 = (1,1)$, $\mu_2 = (5,4)$",
        "Initial centroids: A, D",
        "[1 1; 5 4]",
        "(A, D)",
        "- C1 = (1, 1)\n- C2 = (5, 4)",
        "Centroid 1: (1, 1), Centroid 2: (5, 4)",
        "Initial cluster centers are: m1 = (1, 1) and m2 = (5, 4).",
        r"$\mu_1^{(0)} = (1,1)$, $\mu_2^{(0)} = (5,4)$",
    ],
)
def test_starts_as_a_question_prints_them(shell, init):
    is_plain = not re.search(r"[(\[\d]:? |[({]|Initial", init)
    for typed in [[init], init.split()] if is_plain else [[init]]:
        found = result(shell, "run", "--points", "A(1,1) B(2,1) C(4,3) D(5,4)", "--init", *typed)
        assert found["iterations"][0]["centroids"] == [[1, 1], [5, 4]]


def test_starts_on_a_line_and_with_long_names(shell):
    for init in (
        ["m1=4", "m2=15"],
        ["m1", "=", "4", "and", "m2", "=", "15"],
        ["4 and 15."],
        ["1. 4\n2. 15"],
    ):
        found = result(shell, "run", "--points", "2 4 10 15", "--init", *init)
        assert found["iterations"][0]["centroids"] == [[4], [15]]
    points = "Tablet A (1,1), Tablet B (2,1), Tablet C (4,3)"
    found = result(shell, "run", "--points", points, "--init", "c1 = Tablet A and c2 = Tablet C")
    assert (found["options"]["init"], found["cluster_names"]) == (
        ["Tablet A", "Tablet C"],
        ["c1", "c2"],
    )
    for points, init in [("A(1) B(2) C(4)", "A b C"), ("ann(1) bob(2) cy(4)", "ann bbo cy")]:
        assert "no point is named 'b" in shell("run", "--points", points, "--init", init)[2]


def test_no_start_is_made_of_k_or_of_half_a_number(shell):
    for init in ("k=2, m1=4, m2=12", "2,5; 11,5", "1,200 and 5,600"):
        assert shell("run", "--points", "2 4 10 12 3", "--init", init)[0] == 2
    for points, init, starts in [
        ("2; 4,5; 10", "2,5; 11,5", [[2.5], [11.5]]),
        ("(25; 45.000) (47; 120.000)", "(25; 45.000) (47; 1,5)", [[25, 45000], [47, 1.5]]),
        ("(25; 45.000) (47; 120.000)", "(25,45.125) (47,1.5)", [[25, 45.125], [47, 1.5]]),
    ]:
        found = result(shell, "run", "--points", points, "--decimal", ",", "--init", init)
        assert found["iterations"][0]["centroids"] == starts


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=1, max_size=3))
def test_any_starts_give_a_run_or_one_line(shell, init):
    for points in ("A(1,1) B(2,1) C(4,3)", "2 4 10"):
        status, _, err = shell("run", "--points", points, "--init", *init)
        assert (status, err.count("\n")) in [(0, 0), (2, 1)]


def test_standard_input_and_a_partition(shell):
    found = result(shell, "run", "-", "--partition", "A B", "C", stdin="A,1\nB,2\nC,9")
    assert found["centroids"] == [[1.5], [9]]


def test_a_start_may_have_a_name_and_coordinates(shell):
    for init in (["M1(1,1)", "M2(8,6)"], ["M1=(1, 1), M2 = (8, 6)"], ["$M_1(1,1)$", "M₂（8，6）"]):
        found = result(shell, "example", "two-squares", "--init", *init)
        assert found["iterations"][0]["centroids"] == [[1, 1], [8, 6]]
        assert found["cluster_names"] == ["M1", "M2"]
    found = result(shell, "example", "two-squares", "--init", "A(1,1),H(9,9)")
    assert found["cluster_names"] == ["C1", "C2"]


@pytest.mark.parametrize(
    ("points", "flags", "starts"),
    [
        ("2 4 10 12 2", ["--partition", "2,4,2", "{10, 12}"], [[8 / 3], [11]]),
        ("(1,1) (2,1) (4,3)", ["--partition", "(1,1),(2, 1)", "(4,3)"], [[1.5, 1], [4, 3]]),
        ("A(1,1) B(2,1) C(4,3)", ["--partition", "A B(2,1)", "C"], [[1.5, 1], [4, 3]]),
        ("0.4 1.7 4.6", ["-k", "2", "--picks", "1.7", "0.4"], [[1.7], [0.4]]),
        ("(1,1) (2,1) (4,3)", ["-k", "2", "--picks", "(4,3)", "P1"], [[4, 3], [1, 1]]),
    ],
)
def test_partition_and_picks_by_value(shell, points, flags, starts):
    assert result(shell, "run", "--points", points, *flags)["iterations"][0]["centroids"] == starts


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("example nope", "choose from 'app-users'"),
        ("example tie --metric cosine", "choose from 'euclidean'"),
        ("example tie --init kmeans", "choose from 'k-means++'"),
        ("example tie --max-rows 0", "--max-rows must be"),
        ("example tie --colour", "unrecognized arguments"),
        ("example tie -o a.pdf", "cannot tell a format"),
        ("example tie -o no/a.md", "no/a.md: No such file"),
        ("example tie -o a.md --format html", "asks for markdown"),
        ("trace", "start with a command"),
        ("run -k 2", "give either a FILE"),
        ("run --points 1,2,9 -k 2 --predict 5 6", "'6' is taken as a FILE"),
        ("run --points '1 2 9' --partition 1,2 8", "no point is named '8'"),
        ("run missing.csv -k 2", "missing.csv: No such file"),
        ("run - -k 2", "there are no points"),
        ("run --points '1 1 5 5' -k 3", "only 2 distinct points"),
        ("run --points 'A(1,1) B(2,nan)' -k 1", "point 'B'"),
        ("run --points 'A(1,1) B(2,2)' --init '(1)'", "start 1 has 1 coordinate"),
        ("run --points '1(5) 2(6)' --init 2", '"(2)" for the coordinate, or name:2'),
        ("check work.json", "check needs WORK.json"),
        ("check work.json --seed 7 --init P1", "--init needs a FILE"),
        ("practice tie -n 5", "makes an exercise"),
        ("exercise --iterations 1", "iterations must be"),
    ],
)
def test_an_error_is_one_line(shell, line, message):
    status, out, err = shell(*shlex.split(line))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("kmeans-trace: ") and message in err


def test_starts_whose_names_have_brackets(shell):
    Path("a.csv").write_text("name,x,y\nf(a),1,1\ng(a),8,8\nh,2,1")
    found = result(shell, "run", "a.csv", "--init", "f(a),g(a)")
    assert found["clusters"] == [["f(a)", "h"], ["g(a)"]]


def test_output_never_overwrites_the_input(shell):
    Path("a.txt").write_text("1,2\n3,4")
    os.link("a.txt", "b.txt")
    assert "would overwrite the input" in shell("run", "a.txt", "-k", 1, "-o", "b.txt")[2]
    assert shell("run", "a.txt", "-k", 1, "-o", "c.txt") == (0, "", "")
    assert Path("a.txt").read_text() == "1,2\n3,4" and "Converged" in Path("c.txt").read_text()


def test_check_from_template_to_marks(shell):
    _, data, command = shell("exercise", "--seed", 7, "--data")
    Path("mine.csv").write_text(data)
    problem = shlex.split(command)[2:]
    Path("work.json").write_text(template := shell("check", "--template", *problem)[1])
    assert "the work is empty" in shell("check", "work.json", *problem)[2]
    work = json.loads(template)
    for entry, iteration in zip(work, exercise(seed=7).iterations):
        entry |= {"clusters": iteration.clusters, "means": iteration.means}
    Path("work.json").write_text(json.dumps(work))
    status, out, _ = shell("check", "work.json", *problem)
    assert status == 0 and "Score: 100%" in words(out)
    Path("work.json").write_text(json.dumps(EXERCISES["wrong-assignment"]["published"]))
    points = " ".join(f"{x}({x})" for x in EXERCISES["wrong-assignment"]["points"])
    assert shell("check", "work.json", "--points", points, "--init", 10, 40)[0] == 1
    Path("work.json").write_text('[{"means": [[2.30]]}]')
    assert shell("check", "work.json", "--points", "1 2 4", "-k", 1)[0] == 1


def test_output_is_the_same_bytes_every_time(tmp_path):
    (data := tmp_path / "a.json").write_text(awkward().to_json())
    code = "import json, sys; from kmeans_trace import trace; d = json.load(open(sys.argv[1]));"
    code += "r = trace(d['points'], 3, names=d['names']); print(ascii(r.to_html() + r.to_latex()))"
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code, data], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_a_closed_pipe_gives_no_traceback():
    command = [sys.executable, "-m", "kmeans_trace", "example", "two-squares"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_gives_no_traceback():
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); import runpy;"
    command = [sys.executable, "-c", code + "runpy.run_module('kmeans_trace', None, '__main__')"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "run", "-", "-k", "1"], cwd=ROOT, **pipes) as process:
        process.stdin.write(b"1\n" * 500_000)  # More than a pipe holds, so it is reading by now.
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(terminal, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    seen = ""
    with progress():
        for _ in range(300 if terminal else 13):
            time.sleep(0.1)
            if seen := capsys.readouterr().err:
                break
    assert ("working, " in seen) == terminal


def test_a_footer_keeps_fractions_and_chosen_columns(shell):
    Path("a.csv").write_text("name,x,y\nA,7,0\nB,7,5\nC,7,13")
    trace(read_points("a.csv"), columns=[1], init=[4 / 3, 26 / 3]).save("a.txt")
    options = Path("a.txt").read_text().splitlines()[-1].split("options: ")[1]
    assert result(shell, "run", "a.csv", *shlex.split(options))["iterations"][0]["ties"] == ["B"]


def test_check_takes_an_exercise_s_options(shell):
    run = exercise(seed="autumn-1", k=3)
    work = [{"clusters": each.clusters, "means": each.means} for each in run.iterations]
    Path("work.json").write_text(json.dumps(work), encoding="utf-16")
    found = result(shell, "check", "work.json", "--seed", "autumn-1", "-k", 3, "--strict")
    assert (found["score"], found["starts"]) == (2 / 3, run.iterations[0].centroids)


def test_data_and_template_are_saved_without_the_shell_s_help(shell):
    _, _, command = shell("example", "app-users", "--columns", 2, "--data", "-o", "my data.csv")
    assert "--columns Avg_Session_Duration_mins" in command
    assert result(shell, *shlex.split(command)[1:])["centroids"] == [[6.75], [21.5]]
    assert shell("check", "--template", "--seed", 7, "-o", "work.json") == (0, "", "")
    Path("work.json").write_text('[{"means": [[1, 1], [2, 2]]}]')
    assert "may hold your work" in shell("check", "--template", "--seed", 7, "-o", "work.json")[2]


def test_a_message_about_new_points_offers_no_other_flag(shell):
    Path("latin.csv").write_bytes(b"\xe9,x,y\na,1,2")
    given = [*sorted(ROOT.glob("tests/inputs/*")), "latin.csv", "N(3,4) and so on", "N(1,234; 5)"]
    errors = [shell("example", "local-optimum", "--predict", each)[2] for each in given]
    assert sum(error.startswith("kmeans-trace: --predict: ") for error in errors) > 20
    assert {flag for error in errors for flag in re.findall(r"--[a-z]+", error)} == {"--predict"}
    assert errors[-2].endswith("'and so on'; give only the points, each like A(1, 2)\n")


LETTERS = ["run", "--points", "a(1,1) b(2,1) c(4,3) d(5,4)", "--partition"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (["{a, c}, {b, d}"], "C1 C2"),
        (["{{a,c},{b,d}}"], "C1 C2"),
        (["{a, c},", "{b and d}"], "C1 C2"),
        (["C2 = {a, c}", "C1 = {b, d}"], "C2 C1"),
        ([r"$K_1 = \{a, c\}$ and $K_2 = \{b, d\}$."], "K1 K2"),
    ],
)
def test_a_partition_as_a_question_prints_it(shell, typed, names):
    found = result(shell, *LETTERS, *typed)
    assert found["options"]["partition"] == [["a", "c"], ["b", "d"]]
    assert found["cluster_names"] == names.split()


@pytest.mark.parametrize("typed", ["(a, c), (b, d)", "C1 = a, c; C2 = b, d", "{a, c}, b, d", "{a,"])
def test_any_other_partition_is_shown_the_forms_that_work(shell, typed):
    status, _, error = shell(*LETTERS, typed)
    assert status == 2
    for form in error.split(" like ")[1].lower().split(" or "):
        assert result(shell, *LETTERS, *shlex.split(form))["options"]["k"] == 2


@pytest.mark.parametrize("init", ["1) 2, 2) 4", "1. 2 2. 4", "(1) 2, (2) 4", "Starts: 1)2; 2)4"])
def test_the_numbers_of_a_list_are_no_starts(shell, init):
    for typed in ([init], init.split()):
        assert "without the numbers" in shell("run", "--points", "2 4 10 12 3", "--init", *typed)[2]


def test_words_from_a_windows_file(shell):
    line = ["--labels", "0\r", "1\r", "1", "--names", "a\r", "b\r\nc", "d"]
    assert result(shell, "evaluate", "--points", "1 2 4", *line)["clusters"] == [
        ["a"],
        ["b\nc", "d"],
    ]
