"""With the real NumPy, pandas, polars and scikit-learn."""

import io
import re
from itertools import permutations, product

import pytest
from support import ROOT, blobs, words
from test_safety import raw_errors

from kmeans_trace import (
    InputError,
    assign,
    check,
    converged,
    distance,
    elbow,
    evaluate,
    read_points,
    trace,
    update,
)

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")
cluster = pytest.importorskip("sklearn.cluster")
metrics = pytest.importorskip("sklearn.metrics")
datasets = pytest.importorskip("sklearn.datasets")
tools = pytest.importorskip("tools")

TABLE = {"who": ["A", "B", "C"], "x": [0.1, 0.2, 0.3], "y": [1, 1, 1], "kind": ["u", "u", "v"]}
ROWS = [[0.1, 1], [0.2, 1], [0.3, 1]]


@pytest.mark.parametrize("seed", range(8))
def test_scikit_learn_agrees_on_tie_free_data(seed):
    points = blobs(20 + 60 * seed, 1 + seed % 4, seed=seed, places=12)
    run = trace(points, init=points[:3])
    theirs = cluster.KMeans(3, init=np.array(points[:3]), n_init=1, tol=0).fit(points)
    assert not any(iteration.ties for iteration in run.iterations)
    assert run.labels == theirs.labels_.tolist()
    assert np.allclose(run.centroids, theirs.cluster_centers_)
    assert run.sse == pytest.approx(theirs.inertia_)


def test_iris():
    iris = datasets.load_iris(as_frame=True).data
    assert trace(iris, init=iris.iloc[[0, 50, 100]]).sse == pytest.approx(78.8514, abs=1e-4)


@pytest.mark.parametrize("kind", ["float64", "float32", "float16"])
def test_arrays_and_scalars_stand_for_what_they_print(kind):
    array = np.array(ROWS, kind)
    for points in (array, list(array), [list(row) for row in array], pd.DataFrame(array)):
        run = trace(points, np.int64(2), init=array[[0, 2]])
        assert (run.points, run.iterations[0].ties) == (ROWS, ["P2"])
        assert run.to_json()
    assert trace(array[:, 0], init=array[[0, 2], 0]).labels == [0, 0, 1]
    assert assign(array, array[[0, 2]]) == [0, 0, 1]
    assert update(array, np.array([0, 0, 1]), array[[0, 2]]) == [[0.15, 1], [0.3, 1]]


def test_large_integers_do_not_overflow():
    assert trace(np.array([0, 2**62, 2**62 + 2]), init=np.array([0, 2**62])).sse == 2
    assert trace([np.uint8(250), np.uint8(254)], 1).centroids == [[252]]


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame(TABLE),
        pd.DataFrame(TABLE).set_index("who"),
        pd.DataFrame(TABLE, index=[7, 3, 5]),
        pd.DataFrame(TABLE).convert_dtypes(),
        pd.DataFrame(TABLE).astype({"x": "float32", "who": "category"}),
        pl.DataFrame(TABLE),
        pl.DataFrame(TABLE).cast({"x": pl.Float32}),
    ],
)
def test_frames(frame):
    run = trace(frame, init=["A", "C"])
    assert (run.names, run.column_names, run.points) == (["A", "B", "C"], ["x", "y"], ROWS)
    assert "Not used: kind" in str(run)
    assert trace(frame, 1, columns=["X"]).centroids == [[0.2]]


@pytest.mark.parametrize(
    "index", [[7, 3, 5], [0.5, 1.5, 2.5], pd.RangeIndex(1, 4), pd.date_range("2020", periods=3)]
)
def test_any_other_index_names_the_points(index):
    frame = pd.DataFrame(ROWS, index=index, columns=["a", "b"])
    for data in (frame, frame.rename_axis("when"), frame["a"]):
        run = trace(data, 1)
        assert (run.names, run.points[0][0]) == (list(map(str, index)), 0.1)


def test_gaps_in_frames():
    table = {"who": ["A", "B", "C"], "x": [1, None, 3]}
    for frame in (pd.DataFrame(table), pd.DataFrame(table).convert_dtypes(), pl.DataFrame(table)):
        with pytest.raises(InputError, match="point 'B', column 'x'"):
            trace(frame, 1)
        assert trace(frame, 1, drop_missing=True).names == ["A", "C"]


def test_what_they_write_by_default(tmp_path):
    path, frame = tmp_path / "a.csv", pd.DataFrame(TABLE)
    for write in (
        frame.to_csv,
        pd.DataFrame(ROWS).to_csv,
        pl.DataFrame(TABLE).write_csv,
        lambda path: path.write_text(frame.to_string()),
        lambda path: np.savetxt(path, ROWS),
        lambda path: np.savetxt(path, ROWS, delimiter=",", header="x,y"),
    ):
        write(path)
        assert trace(read_points(path), init=[ROWS[0], ROWS[2]]).iterations[0].distances[1] == [
            0.1,
            0.1,
        ]


def test_what_common_tools_write_reads_back():
    """A text that leaves a doubt, such as an index with no header, may be asked about."""
    for writer, text, points, is_clear in tools.texts(0):
        try:
            assert list(read_points(io.StringIO(text)).values()) == points, (writer, text)
        except InputError as error:
            assert not is_clear and " choose --" in str(error), (writer, text)


def test_records_and_times():
    frame = pd.DataFrame({"a": [4, 2, 9], "columns": [1, 1, 5]})
    dated = frame.assign(when=pd.date_range("2020", periods=3, unit="ns"))
    dated["since"] = dated["when"] - dated["when"][0]
    for table in (frame.to_records(), dated, dated.to_records(), pl.from_pandas(dated)):
        assert trace(table, 2).points == [[4, 1], [2, 1], [9, 5]]
    with pytest.raises(InputError, match="holds text or times"):
        trace(dated["when"].to_numpy(), 2)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "squared"])
def test_silhouettes_are_scikit_learn_s(metric):
    points = [*blobs(120, 3), [90, 90, 90]]
    labels = cluster.KMeans(4, n_init=1, random_state=0).fit(points).labels_
    theirs = metrics.silhouette_samples(
        points, labels, metric=metric.replace("squared", "sqeuclidean")
    )
    good = evaluate(points, labels, metric=metric)
    assert good.silhouettes == pytest.approx(theirs, abs=1e-9) and good.silhouettes[-1] == 0
    assert good.silhouette == pytest.approx(theirs.mean())


def test_the_elbow_is_within_five_percent_of_scikit_learn_s():
    for points in (datasets.load_iris().data, datasets.load_wine().data, blobs(200, 2, 5)):
        table = elbow(points, range(1, 11))
        for k, sse in zip(table.k, table.sse):
            assert sse <= 1.05 * cluster.KMeans(k, n_init=10, random_state=0).fit(points).inertia_


def test_a_numpy_loop_in_float32_is_checked_without_an_adapter():
    points = np.array(blobs(40), "float32")
    run = trace(points, init=points[:3])
    centroids, work = points[:3], []
    for _ in run.iterations:
        table = np.linalg.norm(points[:, None] - centroids, axis=2)
        labels = table.argmin(axis=1)
        centroids = np.array([points[labels == j].mean(axis=0) for j in range(3)])
        sse = ((points - centroids[labels]) ** 2).sum()
        work.append({"distances": table, "labels": labels, "means": centroids, "sse": sse})
    assert (check(run, work).mistakes, check(run, work).score) == ([], 1)


FRAME = pd.DataFrame({"who": [*"ABCD"], "a": [1, 2, 8, 9], "b": [0.1, 0.1, 8, 9]})


@pytest.mark.parametrize("frame", [FRAME, pl.DataFrame(FRAME.to_dict("list"))])
def test_the_four_functions_take_frames(frame):
    starts = frame[["b", "a"]][::3]
    assert assign(frame, starts) == [0, 0, 1, 1]
    assert update(frame, pd.Series([0, 0, 1, 1]), starts) == [[1.5, 0.1], [8.5, 8.5]]
    assert converged(starts, frame[["a", "b"]][::3]) and not converged(starts, starts[::-1])
    assert distance(FRAME.iloc[2, 1:], FRAME.iloc[3, 1:], "manhattan") == 2


def test_a_frame_of_starts_or_new_points_is_matched_by_name():
    starts = FRAME.astype({"b": "float32"})[["b", "who", "a"]].iloc[[0, 3]]
    run = trace(FRAME, init=starts)
    assert run.iterations[0].centroids == [[1, 0.1], [9, 9]]
    for new in (FRAME[["b", "a"]].tail(1), FRAME.iloc[3], {"b": 9, "a": 9}, np.array([9, 9])):
        assert run.predict(new).distances == run.iterations[-1].distances[3:]
    with pytest.raises(InputError, match="there is no column 'b'"):
        run.predict(FRAME.rename(columns={"b": "c"}))


def test_a_repeated_index_and_booleans():
    twice = pd.concat([FRAME[["a", "b"]]] * 2)
    assert trace(twice, 1).names == [f"P{i}" for i in range(1, 9)]
    assert trace(pd.concat([FRAME.set_index("who")] * 2), 1).names[3:5] == ["D", "A_2"]
    dummies = pd.get_dummies(pd.DataFrame({"a": [4, 2], "c": ["u", "v"]}))
    for points in (dummies, dummies.to_numpy(), list(dummies.itertuples(index=False))):
        assert trace(points, 1).points == [[4, 1, 0], [2, 0, 1]]


def test_whole_number_labels_never_mean_other_columns():
    frame = pd.DataFrame([[5, 6, 7]], columns=[1, 2, 3])
    with pytest.raises(InputError, match="could be labels or positions"):
        trace(frame, 1, columns=[1, 2])
    assert trace(frame.set_axis([2019, 2020, 2021], axis=1), 1, columns=[2020]).points == [[6]]


def test_a_footer_names_the_columns_of_a_frame(tmp_path):
    trace(FRAME.set_index("who"), 1, columns=[1]).save(tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text().endswith("--columns b\n")


def test_what_only_looks_like_a_table_says_how_to_convert_it():
    sparse, arrow = pytest.importorskip("scipy.sparse"), pytest.importorskip("pyarrow")
    for data, way in [
        (sparse.csr_matrix(ROWS), ".toarray()"),
        (sparse.dok_matrix(ROWS), ".toarray()"),
        (arrow.table(TABLE), ".to_pandas()"),
        (datasets.load_iris(), ".data"),
        (pl.DataFrame(TABLE).lazy(), ".collect()"),
        (FRAME.to_dict("list"), "transpose=True"),
        (FRAME.to_dict("records"), "make a DataFrame"),
        (np.array([["1", "2"], ["3", "4"]]), ".astype(float)"),
    ]:
        with pytest.raises(InputError, match=re.escape(way)):
            trace(data, 2)


def test_an_array_as_any_argument_gives_a_result_or_our_own_error():
    arrays = [np.array([1, 2]), np.array([[1, 2], [3, 5]]), np.array(["a", "b"]), np.array(2)]
    frames = [pd.Series([1, 2, 3]), pd.DataFrame(ROWS), pl.Series([1, 2]), pl.DataFrame(TABLE)]
    assert raw_errors([*arrays, np.array([]), *frames]) == []


def test_a_series_is_matched_to_the_frame_by_its_index():
    frame = FRAME.assign(cluster=[0, 0, 1, 1])
    other, right = frame.sort_values("a").iloc[[2, 0, 3, 1]], [["A", "B"], ["C", "D"]]
    assert evaluate(FRAME, other["cluster"]).clusters == right
    assert evaluate(FRAME, other.set_index("who")["cluster"]).clusters == right
    assert evaluate(FRAME.set_index("who"), pd.Series([0, 0, 1, 1])).clusters == right
    assert update(FRAME, other["cluster"], [[0, 0], [9, 9]]) == [[1.5, 0.1], [8.5, 8.5]]
    assert trace(FRAME[["a", "b"]], 1, names=other["who"]).names == [*"ABCD"]
    assert check(trace(FRAME, init=["A", "D"]), [{"labels": other["cluster"]}]).correct
    gap = FRAME.assign(a=[1, None, 8, 9])
    assert evaluate(gap, other["cluster"], drop_missing=True).clusters == [["A"], ["C", "D"]]
    with pytest.raises(InputError, match=r"index of partition does not match.*to_numpy"):
        evaluate(FRAME, pd.Series([0, 0, 1, 1], index=[5, 6, 7, 8]))


def test_the_type_decides():
    table = {"a": [1.5, 2, 9], "zip": ["7", "7", "7"], "kind2": [1, 1, 2], "b": [0.1, 0.2, 0.3]}
    fields = [("a", "f8"), ("zip", "U3"), ("kind2", "U1"), ("b", "f4")]
    polars = pl.DataFrame(table).cast({"kind2": pl.String, "b": pl.Float32})
    for frame in (
        *(
            pd.DataFrame(table).astype({"kind2": "category", "b": kind})
            for kind in ("float32", "Float32", "float32[pyarrow]", "Sparse[float32]")
        ),
        polars.cast({"kind2": pl.Categorical}),
        polars.with_columns(
            zip=pl.Series([[0.1, 1]] * 3, dtype=pl.Array(pl.Float32, 2), strict=False)
        ),
        np.array(list(zip(*table.values())), fields),
    ):
        run = trace(frame, 1)
        assert (run.column_names, run.points) == (["a", "b"], [[1.5, 0.1], [2, 0.2], [9, 0.3]])
        assert "Not used: zip, kind2." in words(run)
    assert trace(pd.DataFrame(table), 1, columns=["zip"]).centroids == [[7]]


def test_polars_gives_what_pandas_does():
    array = np.array([[1, 5, 6], [2, 7, 1], [3, 0, 4], [4, 4, 4]])
    assert trace(pl.DataFrame(array), 2).to_json() == trace(pd.DataFrame(array), 2).to_json()


def test_a_frame_s_total_and_a_sideways_frame():
    frame = FRAME.set_index("who")
    with pytest.raises(InputError, match="is a totals row"):
        trace(frame.rename(index={"D": "Total"}), 2)
    assert len(trace(frame.rename(index={"B": "Total"}), 2).names) == 4
    with pytest.raises(InputError, match="transpose=True"):
        trace(frame.T, 2)
    assert trace(frame.T, 2, transpose=True).points == trace(frame, 2).points


@pytest.mark.parametrize("index", [None, [7, 7, 3, 5, 4], [*"vwxyz"]])
@pytest.mark.parametrize("columns", [None, ["a", "b"], [" age", "pay "], [2020, 2021]])
def test_the_readme_s_lines_add_the_clusters_to_a_frame(index, columns):
    lines = re.search(r"(?s)```python\n(frame.*?)```", (ROOT / "README.md").read_text("utf-8"))[1]
    array = np.array([[1, 1], [np.nan, 1], [50, 20], [1.5, 1], [9, 80]])
    names = {"frame": pd.DataFrame(array, index, columns), "trace": trace}
    for _ in range(2):  # A notebook's cell is often run again.
        exec(lines, names)
        a, b, c, d = names["frame"]["cluster"]
        assert a == c and {a, b, d} == {0, 1, 2} and len(names["run"].column_names) == 2


def test_scikit_learn_assigns_once_more_after_max_iter():
    points = np.array(blobs(60, places=9))
    run = trace(points, init=points[:3], max_iter=1)
    theirs = cluster.KMeans(3, init=points[:3], n_init=1, max_iter=1).fit(points)
    assert run.labels != theirs.labels_.tolist() == run.predict(points).labels
    assert run.sse > theirs.inertia_ + 1


PEOPLE = pd.DataFrame({"age": [20, 22, 60, 62], "income": [70, 72, 10, 12]})


@pytest.mark.parametrize("keys", list(permutations(["Age", " INCOME", "who"])))
def test_a_row_is_matched_by_its_keys_wherever_it_goes(keys):
    values = {"Age": [21, 61], " INCOME": [71, 11], "who": ["u", "v"]}
    new, rows = pd.DataFrame({key: values[key] for key in keys}), [[21, 71], [61, 11]]
    run = trace(PEOPLE, init=rows)
    series, dicts, right = [new.iloc[0], new.iloc[1]], new.to_dict("records"), run.predict(rows)
    for one in (series[0], dicts[0], pd.Series(rows[0])):
        assert run.predict(one).distances == right.distances[:1]
    for both in (series, dicts, dict(zip("MN", series)), new.to_dict("list")):
        assert run.predict(both).distances == right.distances
        assert assign(PEOPLE, both) == [0, 0, 1, 1]
    for starts in (series, dicts):
        assert trace(PEOPLE, init=starts).iterations[0].centroids == rows


def test_a_row_with_other_words_as_its_keys_is_refused():
    run, row = trace(PEOPLE, 2), pd.Series({"salary": 71, "years": 21})
    for call in (run.predict, lambda x: run.predict([x]), lambda x: trace(PEOPLE, init=[x])):
        with pytest.raises(InputError, match="no column 'age' among 'salary', 'years'; use"):
            call(row)
        call(row.to_numpy())


def test_keys_that_name_points_still_do():
    plane, line = trace(FRAME, init=["A", "D"]), trace(FRAME[["a"]], init=[1, 9])
    assert plane.predict({"A": [9, 9], "B": [1, 1]}).labels == [1, 0]
    assert plane.predict({"B": 9, "A": 8}).distances == plane.predict([8, 9]).distances
    assert line.predict(pd.Series({"A": 9, "N": 1})).names == ["A", "N"]


def test_a_call_with_no_options_offers_none():
    gap, counter = PEOPLE.assign(age=[20, None, 60, 62]), PEOPLE.assign(age=[0, 1, 2, 3])
    for call in (
        lambda: trace(PEOPLE, 2).predict(gap),
        lambda: trace(PEOPLE, init=gap),
        lambda: assign(gap, [[1, 1]]),
        lambda: assign(counter, [[1, 1]]),
        lambda: update(FRAME.to_dict("list"), [0] * 4, [[1, 1]]),
    ):
        with pytest.raises(InputError, match=r"^[^=]*; (correct it|give only the coord[^=]*)$"):
            call()


HEADINGS = ["age", "sepal length (cm)", "Annual Income (k$)", "Score (1-100)", "Test 1", "a b"]


@pytest.mark.parametrize("seed", range(4))
def test_the_index_of_a_printed_frame_or_series_is_never_clustered(seed):
    draw = np.random.default_rng(seed)
    for size, width, unit in product([5, 14], [1, 2, 4], [1, 0.5, -100.5]):
        array = draw.integers(10, 99, (size, width)) * unit
        ids = draw.choice(150, size, replace=False)
        for index in (None, ids, pd.Index(ids, name="year"), pd.Index(ids, name="store code")):
            frame = pd.DataFrame(array, index, draw.choice(HEADINGS, width, replace=False))
            wider = frame.assign(**{"flower kind": "setosa"})
            for table in (frame, wider, wider.iloc[:, [-1, *range(width)]]):
                header = True if table.shape[1] == 1 and index is ids else None  # Or it is asked.
                points = read_points(io.StringIO(table.to_string()), header=header)
                assert list(points.values()) == array.tolist(), table
                assert points.column_names == list(frame.columns)
            series = read_points(io.StringIO(repr(frame.iloc[:, 0])))
            assert list(series.values()) == array[:, :1].tolist()


def test_iris_as_it_is_printed_even_without_its_first_spaces():
    iris = datasets.load_iris(as_frame=True).frame.sample(8, random_state=1)
    for text in (iris.to_string(), iris.to_string().strip(), iris.to_string(index=False)):
        assert list(read_points(io.StringIO(text)).values()) == iris.iloc[:, :4].values.tolist()
    assert len(read_points(io.StringIO(iris.head(1).to_string())).columns) == 4


def test_a_dict_with_some_of_the_columns_is_not_read_sideways():
    with pytest.raises(InputError, match="no column 'income' among 'age', 'salary'"):
        trace(PEOPLE, 2).predict({"age": [30, 40], "salary": [500, 600]})
