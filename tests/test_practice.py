import pytest
from support import words

from kmeans_trace import exercise, practice, trace


def answers(run):
    for each in run.iterations:
        yield from (", ".join(cluster) for cluster in each.clusters[:-1])
        yield from (", ".join(map(str, mean)) for mean in each.means)
        yield "yes" if each is run.iterations[-1] else "no"


@pytest.fixture
def typed(shell):
    def session(changes, *flags):
        lines = dict(enumerate(answers(exercise(seed=7)))) | changes
        status, out, err = shell("practice", "--seed", 7, *flags, stdin="\n".join(lines.values()))
        assert (status, err) == (0, "")
        return words(out)

    return session


def test_right_answers_in_any_form(typed):
    out = typed({0: "1 2 4 5", 1: "y=3, x=3.25", 2: "(6.75 4.25)", 8: "same", 9: "Same"})
    assert out.count("Right.") == 12 and out.count("P8 = (10, 1) C1 = ") == 3
    assert "join C2" not in out and "What is the mean of C2 (P3, P6, P7, P8)?" in out
    assert out.endswith("C2 (7.5, 3.25) 4 25.75 P5, P6, P7, P8 Score: 12 of 12 (100%).")


def test_one_slip_is_named_and_costs_one_mark(typed):
    out = typed({0: "P1 P2 P3 P4 P5"})
    assert "Wrong. P3 is nearer C2: 5 against 5.099. C1 has P1, P2, P4, P5." in out
    assert out.endswith("Score: 11 of 12 (91%).")


def test_a_wrong_answer_gets_its_working(typed):
    out = typed({1: "", 2: "9, 5.67", 3: "yes"})
    assert "((1 + 2 + 4 + 6) / 4, (6 + 3 + 1 + 2) / 4) = (3.25, 3)" in out
    assert "Wrong in x and y. Likely cause: the wrong count, 3 instead of 4." in out
    assert "so go on" in out and out.endswith("Score: 9 of 12 (75%).")


def test_an_answer_as_practice_prints_it_and_a_wrong_coordinate(typed):
    out = typed({0: "C1: P1, P2, P4, P5", 1: "C1 = (3.25, 3)", 2: "C2 ~ (6.75, 4.5)"})
    assert "? Wrong in y. C2: P3" in out and out.endswith("Score: 11 of 12 (91%).")


def test_a_starting_partition_is_shown_and_the_seed_has_no_fixed_default(shell):
    out = words(shell("practice", "--points", "A(1) B(2) C(9)", "--partition", "A", "B,C")[1])
    assert "as the previous assignment. C1: A C2: B, C Write" in out
    assert "(default: a new one each time)" in words(shell("practice", "--help")[1])


def test_what_cannot_be_read_is_asked_again(typed):
    out = typed({0: "P1 P9\nP1 P1 P2\nsame\n1,2,4,5", 1: "3\nx, 3\n3.25,3", 3: "maybe\nno"})
    assert out.endswith("Score: 12 of 12 (100%).") and "Wrong" not in out
    for advice in ("No point is named 'P9'", "P1 is there twice", "Write 2 numbers"):
        assert advice in out


def test_q_or_ctrl_c_leaves_with_the_score_so_far(typed, monkeypatch):
    assert typed({2: "q"}).endswith("Score: 2 of 2 (100%).")
    lines = iter(["P1"])

    def interrupted(_):
        for line in lines:
            return line
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupted)
    assert typed({}).endswith("Score: 0 of 1 (0%).")


def test_a_notebook_with_no_input(monkeypatch, capsys):
    def refuse(_):
        raise NotImplementedError

    monkeypatch.setattr("builtins.input", refuse)
    practice(seed=1)
    assert "Nothing can be typed here" in capsys.readouterr().out


def test_points_on_a_line_and_their_hints(monkeypatch, capsys):
    lines = iter(["2 3", "2.5", "11", "n", "quit"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    practice(trace({"Q": 2, "R": 10, "S": 3, "T": 12}, init=["Q", "R"]))
    out = words(capsys.readouterr().out)
    assert "like Q, R or by its values, like 2 10. Write a mean like 2.5, to 2 decimals." in out
    assert "and quit leaves" in out and out.endswith("Score: 4 of 4 (100%).")


def test_it_sets_a_new_problem_and_leaves_quietly(shell):
    status, out, err = shell("practice")
    seed = out.split()[4].rstrip(".")
    assert (status, err) == (0, "") and "Score" not in out
    assert shell("practice", "--seed", seed)[1] == out
    assert "Which points join K2" in shell("practice", "han-kamber", stdin="A1")[1]


def test_on_a_line_a_number_is_a_value_and_a_slip_is_asked_again(shell):
    line = ["practice", "--points", "2 4 10 12 3 20 30 11 25", "--init", 2, 4]
    out = words(shell(*line, stdin="P1 P5\n2.5\n16\nno\n2 4 5\n2 4 4\n2 4 3\n3\n18\nno\n2 3 4")[1])
    assert "No point has the value 5." in out and "The point 4 is there twice." in out
    assert "Wrong. The point 10 is nearer C1: 7 against 8. C1 has {2, 4, 10, 3}." in out
    assert out.endswith("Score: 8 of 9 (88%).")
