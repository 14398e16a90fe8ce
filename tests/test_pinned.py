"""What users read, whole; and what they stored with a release, which must never change."""

import json
import shlex

import pytest
from pins import FOLDER, FOUR, PINS
from support import ROOT, blobs, words

from kmeans_trace import exercise, trace

STORED = ROOT / "tests/stored"


def stored_lines(name):
    return list(map(json.loads, (STORED / name).read_text().splitlines()))


@pytest.mark.parametrize("name", PINS)
def test_the_whole_output(name, shell):
    assert shell(*shlex.split(PINS[name]))[1:] == ((FOLDER / name).read_text("utf-8"), "")


def test_a_seed_keeps_its_run():
    for case in stored_lines("seeded-runs.jsonl"):
        points = blobs(**case["blobs"])
        run = trace(points, **case["options"])
        starts = [f"P{i + 1}" for i in case["starts"]]
        named = trace(points, **case["options"] | {"init": starts})
        assert run.iterations[0].centroids == named.iterations[0].centroids
        assert (len(run.iterations), run.sse) == (case["iterations"], case["sse"])


@pytest.mark.parametrize("case", stored_lines("seeded-exercises.jsonl"))
def test_a_seed_keeps_its_exercise(case):
    run = exercise(**case["request"])
    assert (run.points, run.iterations[0].centroids) == (case["points"], case["starts"])


def holds(new, old):
    """Whether new has all that old has. It may have more keys."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_json_of_format_1_reruns_to_the_same_figures():
    old = json.loads((STORED / "trace-format-1.json").read_text())
    del old["version"]
    run = trace(dict(zip(old["names"], old["points"])), **old["options"])
    assert holds(json.loads(run.to_json()), old)


def test_a_work_file_of_the_first_release_is_read_whole(shell):
    status, out, _ = shell("check", STORED / "work.json", *shlex.split(FOUR))
    assert status == 0 and "Score: 100%" in words(out)
