"""Generated tables, written in every layout and dress. Nothing may be dropped unsaid."""

import csv
import io
import re
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pastes import paste
from support import words

from kmeans_trace import InputError, read_points, trace
from kmeans_trace.inputs.text.undress import undressed

NUMBERS = st.integers(-99, 999).map(str) | st.integers(-999, 9999).map(lambda x: str(x / 100))
WIDE = str.maketrans("0123456789(),.-", "０１２３４５６７８９（），．－")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@st.composite
def tables(draw, rows=(4, 9)):
    """A header, and rows of a name and numbers."""
    size, letter = draw(st.integers(2, 4)), draw(st.sampled_from("APx"))
    row = st.lists(NUMBERS, min_size=size, max_size=size)
    body = draw(st.lists(row, min_size=rows[0], max_size=rows[1]))
    head = ["name", *(f"x{j + 1}" for j in range(size))]
    return head, [[f"{letter}{i}", *cells] for i, cells in enumerate(body, 1)]


def delimited(mark, **options):
    def write(head, rows):
        csv.writer(text := io.StringIO(), delimiter=mark, **options).writerows([head, *rows])
        return text.getvalue()

    return write


def lined(row, top="", bottom=""):
    return lambda head, rows: top + "\n".join(map(row, [head, *rows])) + bottom


def listed(point, between, comma=", ", around="{}"):
    return lambda _, rows: around.format(between.join(point(n, comma.join(xs)) for n, *xs in rows))


def markdown(head, rows):
    body = [[f"**{name}**", *(f"${x}$" for x in xs)] for name, *xs in rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])


def arff(head, rows):
    kinds = ["string", *["numeric % cm"] * len(head)]
    top = "".join(f"@attribute '{name}' {kind}\n" for name, kind in zip(head, kinds))
    return f"% 1\n@relation r\n{top}@data\n" + "\n".join(map(", ".join, rows))


TABLES = [
    *map(delimited, ",;\t|"),
    delimited(",", quoting=csv.QUOTE_ALL),
    lined(" ".join),
    lined("，".join),
    lined(lambda row: "".join(x.rjust(9) for x in row)),
    lined(
        lambda row: " & ".join(row) + r" \\ \hline", "\\begin{tabular}{|c|c|}\n", "\n\\end{tabular}"
    ),
    lined(lambda row: "&".join(f"${x}$" for x in row) + r"\\"),
    markdown,
]
LISTS = [
    listed("{}({})".format, " ", ","),
    listed("{} = ({})".format, "; ", around="The points are: {}."),
    listed("{}: {}".format, "\n"),
    listed("{} [{}]".format, " and ", " "),
    listed("- **{}** ({})".format, "\n"),
    listed(lambda n, xs: f"{n[1:]}. {n}({xs})", "\n"),
    listed(lambda n, xs: f"{n}({xs})".translate(WIDE), "、", ",", "{}。"),
    listed(lambda n, xs: f"{n.translate(SUBSCRIPTS)} = ({xs.replace('-', '−')})", ", "),
    listed(lambda n, xs: f"${n[0]}_{n[1:]}=({xs})$", ", ", r",\,"),
    listed(lambda n, xs: rf"{n[0]}_{{{n[1:]}}}\left({xs}\right)", r",\; ", around=r"\[\{{{}\}}\]"),
]


def read(text, **options):
    return read_points(io.StringIO(text), **options)


def points_of(rows):
    return {name: list(map(float, cells)) for name, *cells in rows}


@pytest.mark.parametrize("write", [*TABLES, *LISTS, arff])
@settings(max_examples=settings.default.max_examples // 5)
@given(tables())
def test_every_layout_gives_the_same_points(write, table):
    assert read(write(*table)) == points_of(table[1])


@pytest.mark.parametrize("part", range(4))
def test_a_paste_gives_its_true_points_or_is_refused(part):
    """The usual kinds of paste are never refused."""
    count, usual = 7 * settings.default.max_examples, 0
    for case in map(paste, range(part * count, (part + 1) * count)):
        if case.is_hopeless:
            continue
        usual += case.is_usual
        try:
            points = read(case.text)
        except InputError as error:
            assert not case.is_usual and len(str(error)) < 300, case.text
            continue
        assert list(points.values()) == case.points, case.text
        assert not case.is_usual or not case.names[0] or list(points) == case.names, case.text
    assert usual > count / 3


STARTS = [
    ". Start from {0}({1}) and {2}({3}).",
    ", tomando como inicio ({1}) y ({3})",
    "。初始中心为{0}({1})和{2}({3})。",
    "\nm1 = ({1}), m2 = ({3}), k = 2",
    "\nInitial centroids: {0}, {2}",
    "; {0}({1}), {2}({3})",
    ", k = 2",
]


@given(tables(), st.sampled_from(LISTS), st.sampled_from(STARTS))
def test_a_sentence_of_starts_adds_no_points(table, write, starts):
    (a, *p), (b, *q), *_ = table[1]
    with pytest.raises(InputError, match=r"^line \d"):
        read(write(*table) + starts.format(a, ", ".join(p), b, ", ".join(q)))


@given(st.lists(NUMBERS, min_size=3, max_size=9), st.data())
def test_one_list_of_values(values, data):
    title, separator, last, around = (
        data.draw(st.sampled_from(choices))
        for choices in (
            ["", "Werte ", "x: ", "D = ", "Cluster these 9 ages:\n"],
            [", ", " ", "; ", ",", " | "],
            [None, " and ", " und ", " и ", "和"],
            ["{}", "{}.", "[{}]", "{{{}}}"],
        )
    )
    text = separator.join(values[:-1]) + (last or separator) + values[-1]
    assert list(read(title + around.format(text)).values()) == [[float(x)] for x in values]


@given(tables((5, 9)), st.sampled_from(TABLES))
def test_points_as_columns(table, write):
    head, *rows = map(list, zip(table[0], *table[1]))
    text = write(head, rows)
    assert read(text, transpose=True) == points_of(table[1])
    if len(rows) <= 3:
        with pytest.raises(InputError, match="choose --transpose or --no-transpose"):
            trace(read(text), 1)
        assert trace(read(text), init=["x1"]).names == table[0][1:]


CELLS = [
    "(18, 30]",
    "Good ... but slow",
    "...",
    "a\n% b",
    "# 1",
    'say "A(1, 2)"',
    "[1, 2]",
    "x\n---",
]


@given(tables(), st.sampled_from(",;\t"), st.sampled_from(CELLS), st.data())
def test_nothing_inside_a_cell_is_anything_but_a_cell(table, mark, heading, data):
    head, rows = table
    notes = [[*row, data.draw(st.sampled_from(CELLS))] for row in rows]
    assert read(delimited(mark)([*head, heading], notes)) == points_of(rows)


EXTRAS = ["# 7777", "% a, 7777", "#N/A,7777", "7777", "Table 7777", "k = 7777", "Z,7777", "(7777)"]


@given(tables(), st.sampled_from([*TABLES, *LISTS]), st.sampled_from(EXTRAS), st.integers(0, 12))
def test_every_number_is_in_a_point_or_said_to_be_left_out(table, write, extra, at):
    lines = write(*table).splitlines()
    lines.insert(at := min(at, len(lines)), extra)
    try:
        run = trace(read("\n".join(lines)), 1)
    except InputError as error:
        is_harmless = extra == "# 7777" or (at == 0 and extra in ("Table 7777", "% a, 7777"))
        assert not is_harmless and re.match(r"line \d|column", str(error))
        return
    said = words(run).split("Data")[1].split("Point ")[0]
    found = {x for point in run.points for x in point}
    assert 7777 in found or "7777" in said or re.search(rf"[Ll]ine {at + 1}\b", said)
    for name, point in points_of(table[1]).items():
        if not {*point} <= found:
            line = next(n for n, x in enumerate(lines, 1) if name in undressed(x))
            assert f"Line {line} is taken as a title" in said


def with_column(values, at, heading):
    """Measurements with one more column."""
    head, rows = (
        ["rain", "sun", "wind"],
        [[i * i % 17 + 0.5, i * 7 % 23, 40 - i / 4] for i in range(len(values))],
    )
    lines = [[*row[:at], value, *row[at:]] for row, value in zip([head, *rows], [heading, *values])]
    return "\n".join(",".join(map(str, line)) for line in lines[not heading :])


@st.composite
def counters_and_codes(draw):
    n, first = draw(st.integers(12, 40)), draw(st.integers(0, 1))
    if draw(st.booleans()):
        size = draw(st.integers(2, min(9, n // 4)))
        return draw(st.permutations([first + i % size for i in range(n)]))
    values = list(range(start := draw(st.integers(2, 900)), start + n))
    return [*values[:-1], values[-1] + draw(st.integers(-1, 3))]


@given(counters_and_codes(), st.integers(0, 3), st.sampled_from(["", "Nummer", "категория"]))
def test_a_counter_or_a_code_is_asked_about_wherever_it_stands(values, at, heading):
    with pytest.raises(InputError, match=f"column {repr(heading) if heading else at + 1} "):
        read(with_column(values, at, heading))
    assert len(read(with_column(values, at, "x4")).columns) == 4
    assert len(read(with_column(values[:10], at, heading)).columns) == 4 or at == 0


def test_a_pivot_is_asked_about_but_not_a_first_point():
    for text in ("store,1,2\nA,5,6\nB,7,8", "Shop,1,2,3\nAlder,10,20,30\nBirch,40,50,60"):
        with pytest.raises(InputError, match="--header or --no-header"):
            read(text)
    for text in ("A,1,2\nB,30,40.5", "Ann,1,2\nBob,3,4", "P1,0,1\nP2,30,40"):
        assert len(read(text)) == 2


@given(tables((11, 20)), st.sampled_from(",;\t"), st.integers(0, 1), st.booleans())
def test_a_first_row_that_is_unlike_the_rest_is_asked_about(table, mark, start, has_names):
    head, rows = table
    rows = [row[not has_names :] for row in rows]
    size = len(head) - 1
    decimals = [[*row[:-1], "0.5"] for row in rows]
    for numbers, below in [
        (range(start, start + size), rows),
        (range(2019, 2019 + size), rows),
        ([17] * size, decimals),
    ]:
        first = ["shop"] * has_names + list(map(str, numbers))
        with pytest.raises(InputError, match="--header or --no-header"):
            read(delimited(mark)(first, below))
        assert len(read(delimited(mark)(first, below), header=True, columns=[1])) == len(rows)


@given(st.lists(st.integers(20, 90), min_size=4, max_size=10), st.integers(0, 1))
def test_a_counter_in_a_small_table(ages, start):
    rows = "".join(f"\n{n},{age}" for n, age in enumerate(ages, start))
    with pytest.raises(InputError, match="choose --columns Age or --columns Visitor Age"):
        read("Visitor,Age" + rows)
    assert len(read("x,y" + rows).columns) == 2
    twice = re.sub(r"\n(\d+),", r"\n\1,\1,", rows)
    assert read(",Visitor,Age" + twice).column_names == read(",X,Age" + twice).column_names
    assert (read(",X,Age" + twice).column_names, len(read(",x,y" + twice).columns)) == (["Age"], 2)


def test_an_empty_row_and_a_row_that_latex_hides_are_named():
    assert "Left out 1 empty row: line 3." in read("x,y\n1,2\n,\n\n3,5\n,\n").notes
    points = read("A & 1 & 2 \\\\\n% B & 3 & 4 \\\\\nC & 5 & 6 \\\\ % 7 & 8")
    assert list(points) == ["A", "C"] and "Left out 2 comments: line 2, line 3." in points.notes


def test_a_message_about_a_wide_file_is_short_and_its_offers_work():
    rows = [[f"measurement {j}" for j in range(2000)]]
    rows += [[i * j % 97 + 0.5 for j in range(2000)] for i in range(1, 13)]
    rows[3][700] = ""
    with pytest.raises(InputError, match=r"--columns 1-700 702-2000 or --drop-missing$"):
        read(delimited(",")(rows[0], rows[1:]))
    for i, row in enumerate(rows[1:]):
        row[::4] = [i % 2] * 500
    with pytest.raises(InputError, match="one of 500 in doubt") as error:
        read(delimited(",")(rows[0], rows[1:]))
    assert len(str(error.value)) < 300


@pytest.mark.parametrize("cell", ["4O", "- 4", "4 kg", "10^3", "2½"])
def test_no_offer_leaves_out_what_may_be_a_number(cell):
    for text in (f"x,y\n1,2\n3,{cell}\n5,6", f"x,y\n1,\n3,{cell}\n5,6\n7,8"):
        with pytest.raises(InputError) as error:
            read(text)
        assert "--" not in str(error.value)


def test_a_comment_is_named_wherever_it_stands():
    points = read("# 2 by 2\nx,y\n% checked\n1,2\n3,5")
    assert "Left out 2 comments: line 1, line 3." in points.notes
    assert list(read("name,x\n# 1 shop,5\nB,6\nC,7")) == ["# 1 shop", "B", "C"]


@given(
    st.integers(6, 20).flatmap(lambda n: st.permutations(range(n))),
    st.integers(0, 1),
    st.sampled_from(["{}", "{}.", "{:.4f}", "{:.18e}"]),
    st.sampled_from(["", "Lp"]),
)
def test_a_counter_goes_by_its_values(order, start, form, heading):
    text = with_column([form.format(start + i) for i in order], 0, heading)
    if heading and form == "{}" and order == sorted(order):
        assert len(read(text).columns) == 3
        return
    with pytest.raises(InputError, match=r"choose --columns (2-4|rain sun wind) or"):
        read(text)


@given(st.lists(st.integers(2, 40), min_size=3, max_size=9), st.booleans())
def test_a_number_belongs_to_a_name_only_if_it_counts_up(numbers, in_turn):
    numbers = [*range(numbers[0], numbers[0] + len(numbers))] if in_turn else numbers
    text, rows = (
        "\n".join(f"oak {x} {x / 2 + 0.25}" for x in numbers),
        [[x, x / 2 + 0.25] for x in numbers],
    )
    if all(b == a + 1 for a, b in pairwise(numbers)):
        assert read(text) == {f"oak {x}": [y] for x, y in rows}
    elif len({*numbers}) == len(numbers):
        with pytest.raises(InputError, match="part of a name; choose --columns 3 or --columns 2 3"):
            read(text)
    else:
        assert list(read(text).values()) == rows


@given(tables((11, 15)), st.sampled_from(",;\t "), st.sampled_from([-1, 1, 2]))
def test_header_is_offered_only_for_a_line_with_the_rows_cells(table, mark, more):
    rows = [["0.5", *row[1:]] for row in table[1]]
    with pytest.raises(InputError, match=r"^line 1[^-]*delete (it|the line)$"):
        read(delimited(mark)([17] * (len(rows[0]) + more), rows))


@pytest.mark.parametrize("gap", ["N.A.", "n/d", "missing", "—"])
def test_a_cell_with_no_digit_may_be_left_out_as_a_gap(gap):
    text = f"a,1.5,2.5\nb,{gap},{gap}\nc,8.5,9.5\nd,7.5,9"
    with pytest.raises(InputError, match=r"delete the line, or choose --drop-missing$"):
        read(text)
    assert list(read(text, drop_missing=True)) == ["a", "c", "d"]


@given(st.text("aëñжβאा", min_size=1, max_size=5))
def test_a_first_name_is_never_cut(letters):
    with suppress(InputError):
        assert list(read(f"Z{letters}(1,1) B(2,1)")) == [f"Z{letters}", "B"]
    assert list(read("Zoë(1,1) Ann(2,1)")) == ["Zoë", "Ann"]


@given(tables(), st.sampled_from(["xyzw", ["x1", "x2", "x3", "x4"]]), st.integers(1, 2))
def test_a_typed_table_is_no_printed_frame(table, head, gap):
    rows = [[str(i), *row[2:]] for i, row in zip([1, 4, 2, 7, 7, 3, 9, 5, 5], table[1])]
    columns = zip(head, *rows)
    padded = [[x.ljust(max(map(len, column))) for x in column] for column in columns]
    text = "\n".join((" " * gap).join(line) for line in zip(*padded))
    assert list(read(text).values()) == [list(map(float, row)) for row in rows]
    assert len(read("x y  z\n1 10 20\n4 15 25\n2 30 12\n7 65 80").columns) == 3
    assert len(read("    Data\n1.0  1.5\n2.0  2.5\n3.5  4.0").columns) == 2
