import json
import math
import os
import re
import shlex
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import AWKWARD, Page, awkward, blobs, published, words

from kmeans_trace import InputError, __version__, example, exercise, trace
from kmeans_trace.options import Display
from kmeans_trace.report.story import Story

SUFFIXES = [".txt", ".md", ".tex", ".html", ".svg"]


def texts(svg):
    return [
        "".join(e.itertext()).strip() for e in ElementTree.fromstring(svg).findall(".//{*}text")
    ]


def test_notebook_html_needs_nothing_that_an_untrusted_notebook_removes():
    run = example("han-kamber")
    html = run._repr_html_()
    page = Page(html)
    assert not page.tags & {"style", "script", "svg", "math"} and " id=" not in html
    assert len(page.pictures) == 1 + 2 * len(run.iterations)  # The last update moves nothing.
    assert "<b>3.162</b>" in html and "moved from K2" in page.cells
    assert not hasattr(run, "_repr_svg_")
    assert re.findall(r">(Iteration \d)<", run.iterations[1]._repr_html_()) == ["Iteration 2"]
    assert "11/3" in run.show(fractions=True)._repr_html_()


def test_names_stay_text_in_html_and_svg():
    html = awkward().to_html(title="<script>")
    page = Page(html)
    assert {*AWKWARD, "<i>a_b</i>"} <= set(page.cells) and not page.tags & {"script", "i"}
    assert "$" not in re.sub(r'<code[^>]*>.</code>|alt="[^"]*"', "", html)
    assert {"<b>..", "李", "$&$"} <= set(texts(page.pictures[0]))
    assert "a\\x00" in texts(trace({"a\0": [1, 2], "b": [3, 4]}, 1).to_svg())


def test_latex_typesets_fractions_and_roots():
    latex = published("four-objects").to_latex(fractions=True)
    assert r"\frac{11}{3}" in latex and r"\sqrt{13}" in latex and r"\toprule" in latex
    assert "\\begin{picture}" in latex and "documentclass" not in latex and latex.isascii()


def test_the_picture_says_what_it_leaves_out():
    run = trace([[x, 3 * y, 9 * z] for x, y, z in blobs(1000, 3)], 3, init="first", max_iter=2)
    assert {"Showing x2 and x3: 2 of 3 columns.", "Iteration 2"} <= set(texts(run.to_svg()))
    assert any(text.startswith("Thinned to") for text in texts(run.to_svg()))
    assert "Showing x3 and x1: 2 of 3 columns." in texts(run.to_svg(axes=["x3", 0]))
    assert "boundary" in published("han-kamber").to_svg()
    assert "boundary" not in run.to_svg() + published("han-kamber-manhattan").to_svg()
    assert "different scales" in trace([[1, 1000], [2, 5000], [3, 2000]], 2).to_svg()


def test_axes_have_one_scale_and_the_boundary_lies_midway():
    svg = trace([[0, 0], [4, 0], [0, 3]], init=[[0, 0], [4, 0]]).to_svg()
    circles, (triangle,) = (
        [
            tuple(map(float, p))
            for p in re.findall(rf"M([\d.]+) ([\d.]+){shape}", svg.split(">Iteration 2<")[0])
        ]
        for shape in ("m-4 0a", "m0-5l5 9")
    )
    assert (triangle[0] - circles[0][0]) / (circles[0][1] - circles[1][1]) == pytest.approx(
        4 / 3, 0.01
    )
    ends = re.search(r'dasharray[^>]*d="M([\d.]+) \S+L([\d.]+)', svg).groups()
    assert list(map(float, ends)) == pytest.approx([(triangle[0] + circles[0][0]) / 2] * 2, abs=0.2)


def test_json_is_complete_and_reproduces_the_run():
    run = trace(blobs(100), init=[[1 / 3, 2], "P2"], stop="centroids", tol=0.01, carry=2)
    whole = json.loads(run.to_json(), parse_constant=pytest.fail)
    assert (whole.pop("format"), whole.pop("version")) == (1, __version__)
    assert trace(whole["points"], **whole.pop("options")).to_json() == run.to_json()
    first = whole.pop("iterations")[0]
    assert first.pop("exact_means") == [list(map(str, m)) for m in run.iterations[0].exact_means]
    names = (
        "names column_names cluster_names points labels clusters centroids sse converged stopped_by"
    )
    assert whole == {name: getattr(run, name) for name in names.split()}
    names = "number centroids distances labels clusters ties moved means sse_before sse"
    assert first == {name: getattr(run.iterations[0], name) for name in names.split()}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_document_ends_with_its_version_and_options(suffix, tmp_path):
    published("truncated-centroid").save(path := tmp_path / f"a{suffix}", decimals=2)
    ending = re.sub(r"<[^>]*>|\{\}|`|\\texttt\{", "", path.read_text("utf-8")[-900:])
    ending = " ".join(ending.split())
    assert (
        f"kmeans-trace {__version__}, options: --init A C --carry 2 --carry-rounding down" in ending
    )
    assert "--decimals 2" in ending


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    (path := tmp_path / "a.md").write_text("mine")
    with pytest.raises(InputError):
        example("tie").save(path, detail="all")
    with pytest.raises(InputError, match=r"end it with one of '\.txt'"):
        example("tie").save(tmp_path / "a.pdf")
    monkeypatch.setattr(os, "replace", lambda *paths: os.stat(tmp_path / "missing"))
    with pytest.raises(OSError, match=r"a\.md"):
        example("tie").save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("mine", [path])


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "start", [{"init": ["P1", "P2"]}, {"partition": [["P1", "P5"], ["P2", "P3", "P4", "P6"]]}]
)
def test_a_worksheet_is_the_same_whatever_the_answer(suffix, start, tmp_path):
    run = trace([[1, 1], [2, 1], [4, 3], [5, 4], [9, 9], [8, 2]], **start, scale="minmax")
    record, step = run._record, run._record.iterations[0]
    far = [[99, 99]] * 2
    step = replace(step, labels=[0] * 6, update=replace(step.update, means=far, carried=far))
    if record.opening:  # Here even the starts are answers.
        step = replace(step, centroids=far)
        record = replace(record, starts=[replace(s, centroid=far[0]) for s in record.starts])
    other = type(run)(replace(record, iterations=[step] * 5))
    paths = [tmp_path / f"{name}{suffix}" for name in "ab"]
    for one, path in zip((run, other), paths):
        one.save(path, blank=True, title="Sheet 1")
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert "Sheet 1" in paths[0].read_text("utf-8")


def test_a_worksheet_has_the_question_and_no_lesson(tmp_path):
    text = example("tie").to_text(blank=True)
    assert "C1 = B (2)" in text and "In a tie" in words(text) and "What this shows" not in text
    text = trace(range(40), 2, max_iter=1).to_text(blank=True)
    assert text.count("P40") == 2 and "Iteration 2" not in text
    with pytest.raises(InputError, match="cannot be blank"):
        exercise().save(tmp_path / "a.json", blank=True)


@pytest.mark.parametrize(("n", "size", "k"), [(100_000, 2, 8), (1500, 40, 30)])
def test_notebook_output_of_a_big_run_is_small(n, size, k):
    run = trace(blobs(n, size), k, init="first", max_iter=12)
    assert len(run.iterations) > 10
    assert len(run._repr_html_().encode()) + len(run._repr_latex_()) < 1_000_000


def test_a_name_stands_nearest_to_its_own_point():
    run = example("app-users", init=["P1", "P2"])
    places = dict(zip(run.names, Story(run._record, Display()).plot.places.values()))
    found = re.findall(r'x="([\d.]+)" y="([\d.]+)"[^>]*>(P\d)<', run.to_svg())
    assert len(found) > 20
    for x, y, name in found:
        assert min(places, key=lambda p: math.dist(places[p], (float(x), float(y) - 4))) == name


def test_one_iteration_can_be_blank_too():
    run = example("app-users")
    assert run.iterations[1].to_text(blank=True) in run.to_text(blank=True)
    assert "<img" not in run.iterations[1].to_html(blank=True)


def test_an_iteration_and_a_summary_have_one_panel():
    run = example("app-users", scale="zscore")
    assert {"Iteration 2"} == {t for t in texts(run.iterations[1].to_svg()) if "Iteration" in t}
    summary = texts(run.to_svg(detail="summary"))
    assert {"Result", "Daily_Sessions", "25"} <= set(summary) and "Iteration 1" not in summary
    assert not any("different scales" in text for text in summary)  # They match once scaled.
    assert len(Page(run.to_html(detail="summary")).pictures) == 1


def test_a_summary_s_boundary_is_that_of_the_scaled_run():
    run = trace([[0, 0], [10, 1000], [0, 400], [10, 600]], init=["P1", "P2"], scale="minmax")
    plot = Story(run._record, Display(detail="summary")).plot
    ends = re.search(r'dasharray[^>]*d="M(\S+) (\S+)L(\S+) ([\d.]+)', run.to_svg(detail="summary"))
    (x0, y0), (x1, y1) = plot.places[0], plot.places[1]
    for x, y in (map(float, ends.groups()[n : n + 2]) for n in (0, 2)):
        (row,) = run.predict([10 * (x - x0) / (x1 - x0), 1000 * (y - y0) / (y1 - y0)]).distances
        assert row[0] == pytest.approx(row[1], rel=0.01)


def test_an_update_s_picture_has_no_boundary():
    assign, update = map(texts, Page(example("han-kamber").iterations[0].to_html()).pictures)
    assert "boundary" in assign and "boundary" not in " ".join(update)


def test_points_that_moved_are_kept_and_named():
    run = trace(blobs(3000), 3, init="first")
    late = next(each for each in run.iterations if 0 < len(each.moved) < 6)
    assert late.to_svg().count("m-8 0a8") == len(late.moved) + 1  # One ring is the legend's.
    assert set(late.moved) & set(texts(late.to_svg()))


def test_long_names_are_shortened_before_they_are_dropped():
    run = trace({f"{n} with a very long name indeed": [n, n % 2] for n in range(4)}, 2)
    assert {text[0] for text in texts(run.to_svg()) if text.endswith("..")} == set("0123")


def test_a_key_is_never_shortened_and_its_sheet_has_room(tmp_path):
    run = exercise(iterations=11, n=30, k=3)
    assert str(run).count("Move each centroid") == 11 and "Left out" not in str(run)
    assert "Iteration 12" in run.to_text(blank=True)
    sheets = [exercise(iterations=count).to_text(blank=True) for count in (2, 3, 5)]
    assert {sheet.count("Iteration") for sheet in sheets} == {6}


def test_a_key_s_footer_makes_the_same_exercise_and_a_sheet_has_none(shell):
    run = exercise(k=3, n=9, with_tie=True, seed="autumn 1")
    run.save("key.txt")
    run.save("sheet.txt", blank=True)
    footer = Path("key.txt").read_text().split("options: ")[1]
    assert shell(*shlex.split(footer))[1] == f"{run}\n"
    assert "autumn" not in Path("sheet.txt").read_text()
