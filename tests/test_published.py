"""Every figure of the published exercises, in the records and in the printed trace."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from support import EXERCISES, fractions, published, words

from kmeans_trace import example
from kmeans_trace.examples import EXAMPLES


def matches(value, printed):
    if "/" in printed:
        return value == float(Fraction(printed))
    return Decimal(repr(value)).quantize(Decimal(printed), ROUND_HALF_UP) == Decimal(printed)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_recomputed_figures(name):
    run, expected = published(name), EXERCISES[name]["expected"]
    assert run.converged and len(run.iterations) == len(expected)
    for iteration, right in zip(run.iterations, expected):
        assert (iteration.clusters, iteration.ties) == (right["clusters"], right["ties"])
        assert iteration.exact_means == fractions(right["means"])
        assert iteration.sse == float(Fraction(right["sse"]))


@pytest.mark.parametrize("name", EXERCISES)
def test_the_printed_figures_differ_only_in_the_errata(name):
    run, source, found = published(name), EXERCISES[name], []
    for number, printed in enumerate(source["published"], 1):
        iteration = run.iterations[min(number, len(run.iterations)) - 1]
        for point, row in printed.get("distances", {}).items():
            own = iteration.distances[run.names.index(point)]
            found += [(number, [point, j]) for j, x in enumerate(row) if not matches(own[j], x)]
        clusters = printed.get("clusters", iteration.clusters)
        if list(map(set, clusters)) != list(map(set, iteration.clusters)):
            found.append((number, clusters))
        for j, mean in enumerate(printed.get("means", [])):
            own = iteration.means[j]
            found += [(number, [j, c]) for c, x in enumerate(mean) if not matches(own[c], x)]
    errata = [
        (e["iteration"], e.get("distance") or e.get("mean") or e["clusters"])
        for e in source["errata"]
    ]
    # This source's third iteration goes on from its own slip, past the end of the true run.
    assert [f for f in found if f[0] <= len(run.iterations)] == errata


@pytest.mark.parametrize("name", ["app-users", "two-squares", "han-kamber"])
def test_the_bundled_data_is_the_published_data(name):
    ours, theirs = example(name), published(name)
    assert (ours.names, ours.points, ours.column_names) == (
        theirs.names,
        theirs.points,
        theirs.column_names,
    )
    assert [i.distances for i in ours.iterations] == [i.distances for i in theirs.iterations]


def test_app_users_as_printed():
    text = str(example("app-users"))
    rows = re.findall(r"(?m)^ +(P\d) +\(.*\) +(\S+) +(\S+) +C\d$", text)
    tables = [step["distances"] for step in EXERCISES["app-users"]["published"]]
    assert rows == [(name, *row) for table in tables for name, row in table.items()]
    assert "C1: P1, P2, P3, P7 (4 points)" in text
    assert "((1 + 2 + 1 + 5) / 4, (5 + 6 + 4 + 12) / 4) = (2.25, 6.75)" in text
    assert "Converged after 2 iterations, because no point changed cluster." in text


def test_two_squares_as_printed():
    text = words(example("two-squares"))
    assert (
        "d(A, C1) = sqrt((1 - 1.5)^2 + (1 - 1.5)^2) = sqrt(0.25 + 0.25) = sqrt(0.5) ~ 0.707" in text
    )
    assert len(re.findall(r"d\([A-H], C[12]\)", text)) == 16
    assert "Every point is nearest to its own final centroid." in text
    assert "Converged after 1 iteration, because no centroid moved." in text


def test_rules_show_their_working():
    second = published("truncated-centroid").iterations[1]
    assert [round(second.distances[i][0], 2) for i in (0, 3)] == [1.69, 0.48]
    assert "carried on as (1.66, 0.66)" in str(published("truncated-centroid"))
    text = published("four-objects").to_text(fractions=True)
    assert "(11/3, 8/3)" in text and "sqrt(13)" in text
    assert words(published("han-kamber-manhattan")).count("need not lower") == 1
    assert "((1 + 1 + 6) / 3, (4 + 3 + 2) / 3) ~ (2.667, 3)" in str(published("starting-partition"))
    assert "B 0.125 0.125" in words(published("min-max-scaled"))
    assert "goes to the last of the nearest" in words(published("nineteen-ages")).split("Data")[0]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_opens_with_its_scenario_and_ends_with_its_lesson(name):
    chosen, text = EXAMPLES[name], words(example(name))
    assert text.index(chosen.scenario) < 80 and text.endswith(chosen.lesson)
    assert chosen.lesson in words(example(name, max_iter=50))
    assert chosen.lesson not in words(example(name, k=1))


def test_the_lessons_are_true():
    assert example("tie").labels == [0, 0, 0, 1, 1]
    assert example("tie", ties="last").labels == [0, 0, 1, 1, 1]
    assert "What this shows" not in str(example("tie", ties="last"))
    assert all(i.clusters[2] == [] for i in example("empty-cluster").iterations)
    assert (example("local-optimum").sse, example("local-optimum", init=["A", "C"]).sse) == (64, 4)
    assert sorted(example("k-means++").iterations[0].clusters) == [[*"ABC"], [*"DEF"], [*"GHI"]]
    assert [i.moved for i in example("han-kamber").iterations] == [[], ["C2"], ["B1"], []]


def test_a_new_start_replaces_the_old():
    assert len(example("app-users", k=3).clusters) == 3
    assert len(example("han-kamber", init="random").clusters) == 3
    assert len(example("k-means++", init=["A", "B"]).clusters) == 2
    assert example("tie", partition=[[*"AB"], [*"CDE"]]).labels == [0, 0, 1, 1, 1]
    assert example("tie", names=[*"vwxyz"]).clusters == [[*"vwx"], [*"yz"]]
    assert example("han-kamber", columns=["y"]).points[:2] == [[10], [5]]
