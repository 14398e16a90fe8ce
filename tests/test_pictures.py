import math
import re
from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st
from support import Page, blobs
from test_formats import texts

from kmeans_trace import evaluate, example, trace
from kmeans_trace.report.pictures.geometry import clipped
from kmeans_trace.report.pictures.scene import COLOURS, Text


def ticks(svg):
    """The place and text of each number along the bottom."""
    found = re.findall(r'<text x="([\d.]+)" y="([\d.]+)">(-?[\d.e]+)<', svg)
    return [(float(x), text) for x, y, text in found if y == found[0][1]]


def test_equal_scales_narrow_the_frame():
    assert [text for _, text in ticks(example("app-users").iterations[0].to_svg())] == [
        "0",
        "5",
        "10",
    ]


@given(st.integers(-9, 12), st.integers(-999, 10**6), st.sampled_from([1, 3, 7, 40]))
def test_tick_labels_never_run_together(power, offset, height):
    points = [[(x + offset) * 10.0**power, y * height * 10.0**power] for x, y in blobs(6)]
    found = ticks(trace(points, 1).iterations[0].to_svg())
    assert found and all(b - a >= 3.5 * len(s + t) + 4 for (a, s), (b, t) in pairwise(found))


@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(0, 9)), min_size=4, max_size=20, unique=True)
)
def test_a_point_that_moved_is_named(points):
    for data in (points, sorted({x for x, _ in points} | {31}), [2, 4, 10, 12, 3, 20, 30, 11, 25]):
        for each in trace(data, 2, init="first").iterations:
            assert set(each.moved) <= set(texts(each.to_svg()))


def test_many_rings_do_not_touch():
    second = trace(blobs(3000), 4, init="first", max_iter=2).iterations[1]
    *rings, _ = re.findall(r"M([\d.]+) ([\d.]+)m-8 0a8", second.to_svg())
    places = [tuple(map(float, ring)) for ring in rings]
    assert len(second.moved) > 100 and all(math.dist(*two) > 16 for two in combinations(places, 2))
    assert len(places) > 2 and "changed cluster (a sample)" in texts(second.to_svg())


def test_colours_have_a_contrast_of_three_to_one_on_white():
    for colour in COLOURS:
        linear = [((x / 255 + 0.055) / 1.055) ** 2.4 for x in bytes.fromhex(colour[1:])]
        luminance = sum(x * weight for x, weight in zip(linear, (0.2126, 0.7152, 0.0722)))
        assert 1.05 / (luminance + 0.05) >= 3


def test_the_picture_beside_would_move_agrees_with_its_table():
    (picture,) = Page(evaluate([[1, 1], [2, 1], [4, 3], [5, 4]], [0, 1, 1, 1]).to_html()).pictures
    # Two circles, two triangles and one ring; the legend has one more of each.
    assert [picture.count(shape) for shape in (b"m-4 0a4", b"m0-5l5 9", b"m-8 0a8")] == [3, 3, 2]


@given(st.lists(st.text("ab 1", min_size=1, max_size=9), min_size=2, max_size=6, unique=True))
def test_names_that_start_alike_are_not_cut_alike(ends):
    names = [f"Customer number {end}." for end in ends]
    for most in (5, 9, 16):
        assert len({clipped(name, most, names) for name in names}) == len(names)
    run = trace([[i % 2, i // 2] for i in range(len(names))], 1, names=names)
    cut = [text for text in texts(run.iterations[0].to_svg()) if ".." in text]
    assert cut and len(set(cut)) == len(cut)


@given(st.integers(0, 20), st.integers(-3, 3), st.integers(0, 12))
def test_no_label_covers_a_new_point(seed, across, up):
    run = trace(blobs(250, seed=seed), 3, max_iter=2)
    x, y = run.centroids[0]
    new = run.predict([[x + across / 10, y + up / 10], [x, y + 1]])
    items = new._scene(new._display, "").groups[0][1]
    (pluses,) = (item.places for item in items if getattr(item, "shape", "") == "plus")
    for label in (item for item in items if isinstance(item, Text)):
        for u, v in pluses:
            assert (
                abs(label.place[0] - u) > 3.4 * len(label.text) + 4 or abs(label.place[1] - v) > 10
            )


def test_the_one_that_moved_is_told_from_all_the_others():
    points = [[x, x % 3] for x in [*range(30), *range(100, 129), 58]]
    run = trace(
        points, init=[[0, 0], [100, 0]], names=[f"Customer account {n}" for n in range(101, 161)]
    )
    assert run.iterations[1].moved == ["Customer account 160"]
    assert [text for text in texts(run.iterations[1].to_svg()) if ".." in text] == ["..160"]
