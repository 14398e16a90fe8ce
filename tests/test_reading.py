import io
import json
import re
import shlex
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, words

from kmeans_trace import InputError, read_points, trace
from kmeans_trace.inputs import content

INPUTS = ROOT / "tests/inputs"
RIGHT = json.loads((INPUTS / "right.json").read_text())
ROWS = [[1.5, 2], [-3, 4.25], [10, 0.1]]


def read(text, **options):
    return read_points(io.BytesIO(text.encode()), **options)


@pytest.mark.parametrize(
    "text",
    [
        "name,x,y\nA,1.5,2\nB,-3,4.25\nC,10,0.1\n",
        "A,1.5,2\nB,-3,4.25\nC,10,0.1",
        "\ufeffname,x,y\r\nA,1.5,2\r\n\r\nB,-3,4.25\r\n,,\r\nC,10,0.1\r\n",
        "name,x,y,,\rA,1.5,2,,\rB,-3,4.25,,\rC,10,0.1,,\r",
        ",name,x,y\n0,A,1.5,2.0\n1,B,-3.0,4.25\n2,C,10.0,0.1",
        '"","name","x","y"\n"1","A",1.5,2\n"2","B",-3,4.25\n"3","C",10,0.1',
        '"x" "y"\n"A" 1.5 2\n"B" -3 4.25\n"C" 10 0.1',
        'name, x, y\n A , 1.5 , 2\nB,\t-3,\t4.25\n"C" , +10, .1',
        "sep=;\nname;x;y\nA;1,5;2\nB;-3;4,25\nC;10;0,1",
        "A;1,5;2\nB;\u22123;4,25\nC;10;0,1",
        'name,x,y\nA,"1,5",2\nB,-3,"4,25"\nC,10,"0,1"',
        "name\tx\ty\nA\t1,5\t2\nB\t-3\t4,25\nC\t10\t0,1",
        "name    x     y\nA     1.5  2\nB    -3    4.25\nC    10    0.1",
        "name  x  y\nA  1,5  2\nB  -3  4,25\nC  10  0,1",
        "      x     y\nA   1.5  2.00\nB  -3.0  4.25\nC  10.0  0.10",
        "| name | x | y |\n|:--|--:|--:|\n| A | 1.5 | 2 |\n| B | -3 | 4.25 |\n| C | 10 | 0.1 |",
        "My points\nname,x,y\nA,1.5,2\nB,-3,4.25\nC,10,0.1\n\nSource: my notes",
        "Week 3, question 2,,\n,,\nname,x,y\nA,1.5,2\nB,-3,4.25\nC,10,0.1",
        "Exercise 3\nname x y\nA 1.5 2\nB -3 4.25\nC 10 0.1",
        "```csv\nname,x,y\nA,１．５,2\nB,-3,4.25\nC,10,0.1\n```",
        "Who,Where,\nname,x,y\nA,1.5,2\nB,-3,4.25\nC,10,0.1",
        "A: 1.5, 2\nB: -3, 4.25\nC: 10, 0.1",
        "A = 1.5, 2; B = -3, 4.25; C = 10, 0.1",
        "Exercise 3 (10 points)\n1. A(1.5, 2)\n2. B(-3, 4.25)\n3. C(10, 0.1)",
        "| Point | Place |\n|---|---|\n| A | (1.5, 2) |\n| B | (-3, 4.25) |\n| C | (10, 0.1) |",
        'name,place\nA,"(1.5, 2)"\nB,"(-3, 4.25)"\nC,"(10, 0.1)"',
        "Exercise 8.1\nA(1.5, 2)\nB(-3, 4.25)\nC(10, 0.1)",
        "Date: 2024\nname,Income (k$),Score (1-100)\nA,1.5,2\nB,-3,4.25\nC,10,0.1",
        "Table (2)\nA,1.5,2\nB,-3,4.25\nC,10,0.1",
        "name,x (cm),y (cm),kind\nA,1.5,2,u\nB,-3,4.25,u\nC,10,1e-1,v",
        "name,x,y\nA,$1.50,2\nB,-$3.00,4.25\nC,$10.00,0.1",
        "A\xa0( 1.5 ,\u20032 ), B\xa0( -3 , 4.25 ) y C( 10 , 0.1 )",
        "\uf0b7\tA: 1,5; 2\n\uf0b7\tB: -3; 4,25\n\uf0b7\tC: 10; 0,1",
        "| Point | x, y |\n|---|---|\n| A | 1.5, 2 |\n| B | -3, 4.25 |\n| C | 10, 0.1 |",
        "Point\tPlace\nA\t1.5, 2\nB\t-3, 4.25\nC\t10, 0.1",
        "A = (1.5, 2)ᵀ, B = (-3, 4.25)ᵀ, C = (10, 0.1)ᵀ",
        "A(1.5، 2)، B(-3، 4.25)، C(10، 0.1)",
        "A(1.5,2) · B(-3,4.25) · C(10,0.1)",
        "4,7.3,\nCode,w0,w1\nA,1.5,2\nB,-3,4.25\nC,10,0.1",
        "name,x,y\nA,1.5,2\nB,-3,4.25\nC,10,0.1\n\nsee A (1, 2)",
        "A) 1.5, 2\nB) -3, 4.25\nC) 10, 0.1",
        "> 1. A(1.5, 2)\n> 2. B(-3, 4.25)\n> 3. C(10, 0.1)",
        "| 1 | A | (1.5, 2) |\n| 2 | B | (-3, 4.25) |\n| 3 | C | (10, 0.1) |",
        "A(1.5, 2), B(\u22123, 4.25) and C(10, 0.1).",
        "A=(1.5,2) B=(-3,4.25); C = (10,0.1)",
        "Cluster these (k = 2):\nA [1.5, 2]\nB [-3, 4.25]\nC [10, 0.1]",
        "- A: (1,5; 2)\n- B: (-3; 4,25)\n- C: (10; 0,1)",
        "Cluster the following 3 points A(1.5, 2) / B(-3, 4.25) → C(10, 0.1)",
        "a) A – (1.5, 2)\nb) B – (-3, 4.25)\nc) C – (10, 0.1)",
        "数据点：A（1.5，2），B（-3，4.25），C（10，0.1）。",
        r"$A(1\frac{1}{2}, 2)$, $B(-3, 4\frac{1}{4})$, $C(10, 0.1)$",
        "Point | Coordinates\nA | (1.5,2)\nB | (-3,4.25)\nC | (10,0.1)",
        "A（1.5，2）；B（－3，4.25）和C（10，0.1）。",
        "A(1,5, 2) B(-3, 4,25) C(10, 0.1)",
        "name,100m,GDP 2020\nA,1.5,2\nB,-3,4.25\nC,10,0.1",
        "athlete,100m,400m\nA,1.5,2\nB,-3,4.25\nC,10,0.1",
        r"$A=\begin{pmatrix}1.5\\2\end{pmatrix}, B=(-3,\frac{17}{4})^T, \mathbf{C}=[10, 0.1]$",
        '{"A": [1.5, 2],\n "B": [-3, 4.25], "C": [10, 0.1]}',
    ],
)
def test_named_points(text):
    assert read(text) == dict(zip("ABC", ROWS))


@pytest.mark.parametrize(
    "text",
    [
        "1.5,2\n-3,4.25\n10,0.1",
        "1.5,2,\n-3,4.25,\n10,0.1,",
        "x,y\n1.5,2\n-3,4.25\n10,0.1",
        "1,5;2\n-3;4,25\n10;0,1",
        "1,5 2\n-3 4,25\n10 0,1",
        "1.5, 2\n-3, 4.25\n10, 0.1",
        "My nice points\n\n1.5 2\n-3 4.25\n10 0.1",
        "# x y\n" + "\n".join(f"{x:.18e} {y:.18e}" for x, y in ROWS),
        "(1.5,2) (-3,4.25) (10,0.1)",
        "(1) 1.5, 2\n(2) -3, 4.25\n(3) 10, 0.1",
        r"X = \begin{bmatrix} 1.5 & 2 \\ -3 & 4.25 \\ 10 & 0.1 \end{bmatrix}",
        "- 1.5, 2\n- -3, 4.25\n- 10, 0.1",
        "[1.5 2; -3 4.25; 10 0.1]",
        "D = {(1.5, 2), (-3, 4.25), (10, 0.1)}",
        "[[ 1.5   2.  ]\n [-3.    4.25]\n [10.    0.1 ]]",
    ],
)
def test_unnamed_points(text):
    points = read(text)
    assert (points, points.column_names) == (dict(zip(["P1", "P2", "P3"], ROWS)), ["x", "y"])
    assert points.rows[2][1] * 10 == 1


@pytest.mark.parametrize(
    "text",
    [
        "2 -4 10",
        "2, -4, 10",
        "2,-4,10",
        "[1]  2 -4 10",
        "{2, -4, 10}",
        "age\n2\n-4\n10",
        "x: 2, -4, 10",
        "2, -4,\n10",
        "A=2, B=-4, C=10",
    ],
)
def test_points_on_a_line(text):
    assert list(read(text).values()) == [[2], [-4], [10]]


@pytest.mark.parametrize(
    ("text", "names", "columns"),
    [
        ("CustomerID,a,b\n007,1,2\n9,3,4", ["007", "9"], ["a", "b"]),
        ("a,b,No.\n1,2,17\n3,4,12", ["17", "12"], ["a", "b"]),
        ("id,name,a\n4,u,2\n9,v,4", ["4", "9"], ["a"]),
        (",a,b\n4,1,2\n9,3,4", ["4", "9"], ["a", "b"]),
        (",0,1\n0,1.5,2\n1,3,4", ["0", "1"], ["0", "1"]),
        ("Subject,A,B\n1,1,2\n2,3,4\n3,0,0", ["1", "2", "3"], ["A", "B"]),
        ("x1,x2,x3\n1,1,2\n2,3,4\n3,0,0", ["P1", "P2", "P3"], ["x1", "x2", "x3"]),
        ("x,y\n1,1\n2,3\n3,0", ["P1", "P2", "P3"], ["x", "y"]),
        ("name,a\nA,1\nA,2\nA_2,3\nB,4", ["A", "A_3", "A_2", "B"], ["a"]),
        ("a,Customer_Segment,class size\n4,1,30\n7,2,25", ["P1", "P2"], ["a", "class size"]),
        ("#,a,b\n7,1,2\n9,3,4", ["7", "9"], ["a", "b"]),
        ("# applied,# admitted\n7,1\n9,3", ["P1", "P2"], ["# applied", "# admitted"]),
        ("%fat,age\n7,1\n9,3", ["P1", "P2"], ["%fat", "age"]),
        ("#1,5,6\n#2,7,1", ["#1", "#2"], ["x", "y"]),
        ("label,a\nA,5\nB,6", ["A", "B"], ["a"]),
        ("seat,a\n1A,5\n2B,6", ["1A", "2B"], ["a"]),
        ("a,BP\n5,120/80\n7,121/79", ["P1", "P2"], ["a"]),
        ("acid,NO\n5,0.5\n7,0.25", ["P1", "P2"], ["acid", "NO"]),
        ("who,a\nu,5\nu,2\nv,3\nv,7", ["P1", "P2", "P3", "P4"], ["a"]),
        ("who,a\nu,5\nu,2\nv,3\nv,7\nw,4", ["u", "u_2", "v", "v_2", "w"], ["a"]),
        ("kind,a\nu,1\nu,2\nv,3", ["P1", "P2", "P3"], ["a"]),
        ("name,a\n$5,1\n$9,2", ["$5", "$9"], ["a"]),
        ("name,2019,2020\nu,1,2\nv,3,4", ["u", "v"], ["2019", "2020"]),
        (
            "City      Mean rent  Size\nNew York  5  1\nOslo      4  2",
            ["New York", "Oslo"],
            ["Mean rent", "Size"],
        ),
        ("  x height\nA 1      5\nB 2      6", ["A", "B"], ["x", "height"]),
        ("shop     a  b\nStore 1  5  6\nStore 7  2  1", ["Store 1", "Store 7"], ["a", "b"]),
        ("id,name,a\n4.0,,2\n9.0,,4", ["4", "9"], ["a"]),
        ("Student,1,2\nu,50,60\nv,1,2", ["u", "v"], ["1", "2"]),
        ("Roll Number,Marks\n101,5\n102,7", ["101", "102"], ["Marks"]),
        ("Store 1,5,6\nStore 7,2,1", ["Store 1", "Store 7"], ["x", "y"]),
        ("New York (1,1), Oslo (2,5)", ["New York", "Oslo"], ["x", "y"]),
        ("7\t(1,1)\n9\t(2,5)", ["7", "9"], ["x", "y"]),
        ("1) (1,1)\n2) (2,5)", ["1", "2"], ["x", "y"]),
        ("(i) (2,1)\n(ii) (2,5)\n(iii) (8,4)", ["i", "ii", "iii"], ["x", "y"]),
        ("City rain 2020\nOslo 5 6\nRome 7 1", ["Oslo", "Rome"], ["rain", "2020"]),
        ("x_1 = (1,2), x_2 = (3,4)", ["x_1", "x_2"], ["x", "y"]),
        ("No.\ta\tb\n1.\t2\t10\n2.\t3\t4", ["1.", "2."], ["a", "b"]),
        ("12:30,5,6\n13:45,7,8", ["12:30", "13:45"], ["x", "y"]),
        ("name kind a\nA u 1\nB v 3", ["A", "B"], ["a"]),
        ("0,1\n2,3\n4,7", ["P1", "P2", "P3"], ["x", "y"]),
    ],
)
def test_identifiers_are_never_coordinates(text, names, columns):
    points = read(text)
    assert (points.names, points.column_names) == (names, columns)


def test_the_trace_says_what_was_used_and_left_out():
    text = "Flowers\nid,Petal Length,width,species\n1,1,2,u\n2,,3,u\n3,4,,v"
    run = trace(read(text, columns=[" petal  length "], drop_missing=True), 1)
    assert run.points == [[1], [4]]
    assert (
        "Line 1 is taken as a title. Columns used: Petal Length. Names from: id. Not used: width, "
        "species. Left out 1 row with a gap: line 4 (point '2')."
    ) in words(run)


def test_long_numbers_stay_exact():
    points = read("x\n0.10000000000000000001\n100000000000000000001\n1e-330")
    assert points.rows[0][0] * 10**20 == 10**19 + 1
    assert points.rows[1][0] == 10**20 + 1
    assert points.rows[2][0] * 10**330 == 1


@pytest.mark.parametrize(
    ("text", "message", "options", "rows"),
    [
        ("0,1\n1.5,2\n3,4", "--header or --no-header", {"header": True}, [[1.5, 2], [3, 4]]),
        ("   Age\n12  30\n14  20", "could be a title, or", {"header": True}, [[30], [20]]),
        ("   Age\n12  30\n14  20", "or --no-header", {"header": False}, [[12, 30], [14, 20]]),
        ("0,1,2\n5,2,8", "--header or --no-header", {"header": True}, [[5, 2, 8]]),
        ('"x"\n4,5\n2,5', "decimal commas", {"decimal": ","}, [[4.5], [2.5]]),
        ('"x, cm"\n1,5\n2,5', "decimal commas", {"decimal": ","}, [[1.5], [2.5]]),
        ("0,1\n1.5,2", "--header or --no-header", {"header": False}, [[0, 1], [1.5, 2]]),
        ("Land,2000,2020\nu,1,2", "--header or --no-header", {"header": True}, [[1, 2]]),
        ("1,5,6\n2,7,8\n3,0,1", "--columns 2 3", {"columns": ["2", "3"]}, [[5, 6], [7, 8], [0, 1]]),
        ('x,y\n"1,234",2\n5,6', "could be 1234 or 1.234", {"decimal": "."}, [[1234, 2], [5, 6]]),
        ("x;y\n1.234;2\n5;6", "could be 1.234 or 1234", {"decimal": ","}, [[1234, 2], [5, 6]]),
        ("x\n1,5\n2,5", "decimal commas", {"decimal": ","}, [[1.5], [2.5]]),
        ("x\n1,5\n2\n3", "--decimal", {"decimal": ","}, [[1.5], [2], [3]]),
        (
            "x,y\n1,2\n3,\n5,6",
            "line 3, column 'y': the cell is empty",
            {"drop_missing": True},
            [[1, 2], [5, 6]],
        ),
        (
            "x,y\n1,2\n3,4O\n5,6",
            "line 3, column 'y': '4O' is not",
            {"columns": "x"},
            [[1], [3], [5]],
        ),
        (
            "1,oops\n3,4\n5,6",
            "line 1, column 2: 'oops' is not",
            {"drop_missing": True},
            [[3, 4], [5, 6]],
        ),
        ("x,w\n1,5 kg\n2,7 kg", "'5 kg' has a unit", {"columns": ["x"]}, [[1], [2]]),
    ],
)
def test_what_is_unclear_is_asked_and_can_be_answered(text, message, options, rows):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text)
    assert list(read(text, **options).values()) == rows


def test_thousands_are_read_where_the_file_shows_its_decimal_mark():
    assert read('x,y\n"1,234",2.5\n"1,234,567",6')["P1"] == [1234, 2.5]
    assert read("x;y\n1.234;2,5\n1.234,5;1 000")["P1"] == [1234, 2.5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "there are no points"),
        ("x,y\n", "there are no points"),
        ("x,y\n1,2\n3,4,5\n6,7", "line 3 has 3 cells, but the header has 2"),
        ("1,2\n3\n6,7", "line 2, column 2: the cell is empty"),
        ("x,y\n1,2\n3\n4", "line 3, column 'y': the cell is empty"),
        ("#DIV/0!,1\n2,3\n4,5", "line 1, column 1: '#DIV/0!' is not"),
        ("A 1,2\nB 3,4", "'A 1' could be a name, or a name and a coordinate"),
        ("A(?,2)\nB(1,4)\nC(5,6)", "'?' is not a finite number"),
        ("A 1 2\nB(1,4)\nC(5,6)", "line 1: cannot read 'A 1 2'"),
        ("A(1,2) B 3 4 C(5,6)", "cannot read 'B 3 4 C'"),
        ("A(1,1)\nB(1,2)\nStarts: m1(1,1)", "line 3: cannot read 'Starts: m1'"),
        ("K = {2,3,4}\nk = 2", "line 2: cannot read 'k = 2'"),
        ("A(1,5, 2,5) B(3,5, 4,0)", "may have decimal commas"),
        (
            "Name,Income,Age\nAnn,50,000,25\nBob,60,000,30",
            "line 2 has 4 cells, but the header has 3",
        ),
        ("x,y\n5%,2\n3%,4", "'5%' has a unit"),
        ("name,x\nA,1\nB,3\nColumn total,4", "is a totals row"),
        ("A,,\nB,1,2\nC,3,4", "line 1 (point 'A'), column 2: the cell is empty"),
        ("B,1,2\nC,3,4\n\nD,,", "line 4 (point 'D'), column 2: the cell is empty"),
        ("x,y\n1,2,3\n4,5,6", "line 2 has 3 cells"),
        ("name,x\nA,1\nB,nan\nC,2", "line 3 (point 'B'), column 'x': 'nan' is not a finite number"),
        ("a,b\n70 sq ft,1\n9 sq ft,2", "has a unit"),
        ("a,b\n5'10\",1\n6'1\",2", "has a unit"),
        ("Shop;2020;2019\nA;1;2\nB;3;4", "--header or --no-header"),
        ("a,b,c\nA,1,2\nB,3,4\nAll,4,6", "is a totals row"),
        ("a,b\n1,$50k\n2,$1.2M", "'$50k' has a unit"),
        ("a,b\n1,n/a\n2,50 km/h\n3,60 km/h", "line 2, column 'b'"),
        ("name  x  y\nA     1  2\nB        3\nC     4  5", "line 3 has 2 cells"),
        ("[[1 2]\n [3 4]\n ...\n [5 6]]", "line 3: ... stands for data that is left out"),
        ("A(25,50,000) B(30,62,000)", "thousands marks"),
        ("@relation a\n@attribute x real\n@data\n{0 1}", "line 4 is a sparse row"),
        ("@relation a\n@attribute x real\n@data\n1, {5}", "line 4 has a weight"),
        ("@relation a\n@attribute x relational\n@end x\n@data\n'1'", "a relational attribute"),
        ("A(1,1), B(2,1), D(5,4). Start with C1 = (0,0), C2 = (3,3).", "read 'Start with C1'"),
        ("A1（3，1），A2（3，2）。初始中心为A1（3，1）和A2（3，2）。", "read '初始中心为A1'"),
        ("P1 = (1, 2)\nP2 = (3, 4)\nP3 = (5, 6\nP4 = (7, 8)", "line 3: cannot read"),
        ("Point X Y Point X Y\nA 1 2 E 7 8\nB 2 3 F 8 8", "the header repeats"),
        ("city,lat,lon\nRome,41,12\nWashington, DC,38,-77", "put quotes around a cell"),
        ("学号,语文,数学\n17,90,80\n19,95,98\n合计,185,178", "is a totals row"),
        ("x,y\n#N/A,#N/A\n1,2\n3,4", "line 2, column 'x': '#N/A' is not"),
        ("A(2², 1) B(3, 1½)", "'2²' "),
        (",A,B,C\nA,0,,\nB,2,0,\nC,3,4,0", "a matrix of distances"),
        ("x,y\nu,v\n1,2\n3,4", "line 2, column 'x': 'u' is not"),
        ("name,x,y\nA,1,2\nB,3,4\nTotal,4,6", "line 4 (point 'Total') is a totals row"),
        ('x,y,note\n1,2,"open\n3,4,b', "line 2: check its quotation marks"),
        ("A(1,2) B(3)", "line 1: '(3)' has 1 coordinate"),
        ("A(1, 2)\nB 3 4\nC 5 6", "line 1: cannot read 'A(1, 2)'"),
        ("A - 1, B - 2, C - 6", "line 1: cannot read 'A - 1, B - 2, C'"),
        ("A(2,1)\nB(2,5)\n\nm1(1,1)\nm2(6,6)", "line 4: cannot read 'm1'"),
        ("Point\t(x,y)\nA\t2,10\nB\t2,5", "line 2: cannot read '2,10'"),
        ("Name Age Pay (USD)\nA 25 45 000\nB 32 52 500", "'45 000' could be one number or two"),
        ("A(2,1), B(2,5), m1(1,1), m2(6,6)", "line 1: cannot read 'm1'"),
        ("[2 4 10\n 12 3 20]", "could be rows, or parts of one list"),
        ("X = [2 2 8; 10 5 4]';", "turns rows into columns"),
        ("list(zip([2, 2, 8], [10, 5, 4]))", "turns rows into columns"),
        ("## x y\n## 1 2", "every line starts with #"),
        ("A [1 2], B [3 4], C [5 6]; A(1, 2), B(3, 4)", "cannot read 'A(1, 2)'"),
        ("Tablet A - 6 4\nTablet B 30 16\nTablet C - 8 22", "line 2 has 3 cells"),
        ("A = 1, B = 4, k = 2", "the starts go after --init"),
        ("x\n1\n2\n7\n\nSource: Smith (2019)", "line 6, column 'x'"),
        ("25 45 000\n30 52 500", "'45 000' could be one number or two"),
        ("1,5, 2,5\n3,5, 4,5", "'1,5' could be one number or two"),
        ("My points\n4 2 3\n1 5 6", "delete any title"),
        ("A & \\num 1 & 2 \\\\\nB & \\num 3 & 4", "line 1: cannot read \\num"),
        ("X =\n\n  Columns 1 through 2\n\n 1 2\n 3 4", "line 3: the table is printed in parts"),
        ("A(1,2) B(3,4) C(5,6", "cannot read 'C(5,6'"),
        ("A(1,2) B(x,4)", "'x' is not a finite number"),
        ("(1,2) B(3,4)", "cannot read 'B'; give only the points"),
        (" [1] 14 47 86\n [4] 52 64 53", "line 1: R has wrapped one list"),
        ("1、21, 35\n2、20, 31", "line 1: cannot read '1、21,35'"),
        ("x, y\n（1）7, 25\n（2）36, 22", "line 2: cannot read"),
        ("oak 5, 3\noak 4, 2", "'oak 5' could be a name, or a name and a coordinate"),
        ("Object Attribute 1 Attribute 2\n1 2 7\n2 3 9\n3 8 2", "as the line below; delete it"),
        ("1,2\n3,4,5\n6,7", "with a comma, or delete the line"),
        ("1 2\n3\n6 7", "write NA in each gap, or delete the line"),
        ("A(1, 2)\nx y\n3 4\n5 7", "line 1: cannot read 'A(1, 2)'"),
        ("1,2 3,4", "put each point in brackets"),
        ("x\n1\n1e999999999999999999999", "past the limit"),
        ("x\n1\n" + "9" * 10000, "past the limit"),
        ("PK\x03\x04", "save it as CSV"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_files(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text)


def test_encodings(tmp_path):
    (path := tmp_path / "a.csv").write_bytes("name,x\nZoë,1\nB,2".encode("cp1252"))
    with pytest.raises(InputError, match=r"line 2 is not utf-8.*--encoding"):
        read_points(path)
    assert read_points(path, encoding="cp1252").names == ["Zoë", "B"]
    with pytest.raises(InputError, match="is not an encoding"):
        read_points(path, encoding="klingon")


def test_limits(monkeypatch):
    assert len(read("\n".join([",".join(["5"] * 1000)] * 1000))) == 1000
    with pytest.raises(InputError, match="too much data"):
        read("1\n" * 1_000_100)
    with pytest.raises(InputError, match="too much data"):
        read(("1," * 20_000 + "\n") * 3)
    monkeypatch.setattr(content, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="too much data"):
        read("1,2\n" * 3)


PIECES = st.sampled_from(
    [
        *'0123,,;\t\n\n\r  ()[]{}|"-.e/=#$\\x\u2212²٣\0',
        "1.5",
        "1,234",
        "id",
        "nan",
        "1e999",
        "---",
        "Total",
    ]
)


@settings(max_examples=10 * settings.default.max_examples)
@given(
    st.text() | st.lists(PIECES, max_size=30).map("".join),
    st.booleans(),
    st.sampled_from([None, True, False]),
)
def test_any_text_gives_points_or_our_own_error(text, drop_missing, header):
    with suppress(InputError):
        points = read_points(io.StringIO(text), drop_missing=drop_missing, header=header)
        assert len(trace(points, 1).labels) == len(points) > 0


def readings(shell, path, *given):
    """What the file gives; or, if there is a question, what each of its offers gives."""
    status, out, err = shell("run", path, "-k", 1, "--format", "json", *given)
    if status == 0 or " choose --" not in err:
        return json.loads(out) if status == 0 else err, []
    offers = err.split(" choose ")[1].split(" or ")
    return err, [readings(shell, path, *given, *shlex.split(x))[0] for x in offers]


@pytest.mark.parametrize("name", RIGHT)
def test_files_that_courses_hand_out(name, shell):
    right, (found, offered) = RIGHT[name], readings(shell, INPUTS / name)
    if right.get("must_refuse"):
        assert "this is a matrix of distances" in found
        return
    if offered and right.get("may_ask"):
        assert all(isinstance(each, dict) for each in offered)
        found = offered[0]
    if isinstance(found, str):
        assert right.get("may_refuse") and re.search("write |give |--transpose", found)
        return
    rows, names = found["points"], found["names"]
    seen = {"rows": len(rows), "first": rows[0], "last": rows[-1], "last_name": names[-1]}
    seen["columns"] = found["column_names"]
    assert all(seen[key] == right[key] for key in seen.keys() & right.keys())
    assert names[0].startswith(right.get("first_name", ""))


def test_an_offer_quotes_its_names(shell, tmp_path):
    (path := tmp_path / "a.csv").write_text('"Rain, mm",Share\n5,1/2\n9,1/3\n4,3/4')
    _, (fewer, *_, every) = readings(shell, path)
    assert (fewer["column_names"], len(every["column_names"])) == (["Rain, mm"], 2)


def test_amounts_are_not_dropped_as_gaps():
    with pytest.raises(InputError, match="'7%' has a unit"):
        read_points(INPUTS / "percent-from-zero.csv", drop_missing=True)


def test_an_empty_cell_between_tabs_is_a_gap_where_the_rows_agree():
    with pytest.raises(InputError, match="the cell is empty"):
        read("1\t\t3\n4\t5\t\n\t8\t9")


def test_a_trace_from_a_file_says_which_columns_it_used(tmp_path):
    for text in ("1 2\n3 4", "A(1, 2)\nB(3, 4)"):
        (path := tmp_path / "a.txt").write_text(text)
        for detail in ("tables", "summary"):
            shown = trace(read_points(path), 1).to_text(detail=detail)
            assert "Columns used: column 1, column 2." in shown


def test_gaps_offer_to_leave_out_their_column_or_their_rows(shell):
    message, (no_column, no_rows) = readings(shell, INPUTS / "gaps-in-one-column.csv")
    assert "line 4, column 'age': the cell is empty (" in message
    assert "age" not in no_column["column_names"] and len(no_column["points"]) == 18
    assert "age" in no_rows["column_names"] and len(no_rows["points"]) < 18


def test_lines_keep_their_numbers_after_a_gap_is_dropped():
    with pytest.raises(InputError, match=r"^line 5 \(point 'P4'\), column 'y': '7%'"):
        read("x,y\n1,2\n3,\n5,6\n7,7%\n9,9", drop_missing=True)


def test_r_s_matrix_of_one_column():
    for head in ("   v", "[,1]"):
        assert list(read(f"     {head}\n[1,]    2\n[2,]    4\n[3,]   10").values()) == [
            [2],
            [4],
            [10],
        ]


def test_numpy_s_floats_are_no_numbers_of_a_list():
    assert list(read("1. 2.\n2. 5.\n3. 1.").values()) == [[1, 2], [2, 5], [3, 1]]


def test_a_title_may_hold_any_command():
    assert len(read("\\section{Points}\nA(1, 2), B(3, 4)")) == 2
