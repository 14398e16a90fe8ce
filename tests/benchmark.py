"""Times every feature, as ratios within one run: python tests/benchmark.py [SECTION ...]

Sections: trace steps iris choosing options files patterns formats shell job growth coursework.
Each run draws fresh data; SEED=n repeats one.
"""

import compileall
import io
import math
import os
import random
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import suppress
from functools import partial
from itertools import repeat
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np
import pandas as pd
from nltk.cluster import KMeansClusterer, euclidean_distance
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, load_wine
from sklearn.metrics import silhouette_score

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import kmeans_trace as kt  # noqa: E402

SEED = int(os.environ.get("SEED") or random.randrange(10**6))
DRAW = random.Random(SEED)
KINDS = {"whole": lambda x: round(x * 20), "short": lambda x: round(x, 2), "full": float}


def data(n, size, k, kind="short", spread=None):
    """k Gaussian groups that overlap about as much in any dimension, and k of the points."""
    spread = spread or 1.2 * math.sqrt(size)
    centres = [[DRAW.uniform(0, 10) for _ in range(size)] for _ in range(k)]
    points = [[KINDS[kind](DRAW.gauss(c, spread)) for c in DRAW.choice(centres)] for _ in range(n)]
    distinct = list({tuple(p): p for p in points[:1000]}.values())
    return points, DRAW.sample(distinct, k)


def timed(*jobs, budget=1.0):
    """The best time of each job, run in turns until the budget in seconds is spent."""
    best, end = [math.inf] * len(jobs), time.perf_counter() + budget
    while best[0] == math.inf or time.perf_counter() < end:
        for j, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[j] = min(best[j], time.perf_counter() - start)
    return best


def baseline(points, centroids):
    """The fastest plain float loop that we know. It checks nothing and records nothing."""
    points, centroids = (
        [tuple(map(float, p)) for p in points],
        [tuple(map(float, c)) for c in centroids],
    )
    labels = None
    for _ in range(300):
        rows = list(zip(*[map(math.dist, points, repeat(c)) for c in centroids]))
        before, labels = labels, list(map(tuple.index, rows, map(min, rows)))
        if labels == before:
            break
        groups = [[] for _ in centroids]
        for point, label in zip(points, labels):
            groups[label].append(point)
        centroids = [
            tuple([math.fsum(x) / len(g) for x in zip(*g)]) or c for g, c in zip(groups, centroids)
        ]
    return labels


def ours(points, starts, **options):
    run = kt.trace(points, init=starts, **options)
    return run.labels, run.centroids, run.sse, run


def scikit(array, starts):
    return KMeans(len(starts), init=np.array(starts, float), n_init=1, tol=0).fit(array)


def row(*cells):
    print(
        "| " + " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in cells) + " |",
        flush=True,
    )


def compare(n, size, k, kind, spread=None):
    points, starts = data(n, size, k, kind, spread)
    array, found = np.array(points, float), {}
    a, b, c = timed(
        lambda: found.update(ours=ours(points, starts)),
        lambda: found.update(baseline=baseline(points, starts)),
        lambda: scikit(array, starts),
    )
    labels, *_, run = found["ours"]
    if labels != found["baseline"]:  # A tie sent the floats another way, so the work differs.
        return compare(n, size, k, kind, spread)
    row(n, size, k, kind, len(run.iterations), a, b / a, c / a)
    return b / a


def trace():
    row(
        "points",
        "dimensions",
        "k",
        "values",
        "iterations",
        "seconds",
        "baseline / ours",
        "scikit-learn / ours",
    )
    shapes = [
        (1000, 2, 4),
        (1000, 64, 8),
        (10_000, 2, 8),
        (10_000, 16, 8),
        (10_000, 64, 8),
        (100_000, 2, 5),
        (100_000, 8, 5),
        (100_000, 64, 4),
    ]
    ratios = [compare(*shape, kind) for shape in shapes for kind in KINDS]
    print(f"geometric mean {geometric_mean(ratios):.2f}, least {min(ratios):.2f}")
    print("Groups far apart, which can converge before the cost of being exact is repaid:")
    for kind in KINDS:
        compare(5000, 64, 2, kind, spread=1)
    points, starts = data(1000, 2, 4)
    vectors = list(np.array(points))

    def nltk():
        KMeansClusterer(4, euclidean_distance, initial_means=list(np.array(starts))).cluster(
            vectors, True
        )

    a, b = timed(lambda: ours(points, starts), nltk)
    print(f"NLTK / ours on 1,000 points: {b / a:.0f}")


def steps():
    def assign(points, centroids):
        return [
            min(
                range(len(centroids)),
                key=lambda j: math.sqrt(sum((a - b) ** 2 for a, b in zip(p, centroids[j]))),
            )
            for p in points
        ]

    def update(points, labels, centroids):
        groups = (
            [p for p, label in zip(points, labels) if label == j] for j in range(len(centroids))
        )
        return [[sum(p[c] for p in g) / len(g) for c in range(len(g[0]))] for g in groups]

    def once(n, size, k, kind):
        points, starts = data(n, size, k, kind)
        labels = assign(points, starts)
        a, b, c, d = timed(
            lambda: kt.assign(points, starts), lambda: assign(points, starts),
            lambda: kt.update(points, labels, starts), lambda: update(points, labels, starts),
        )  # fmt: skip
        row(n, size, k, kind, b / a, d / c, (b + d) / (a + c))

    row("points", "dimensions", "k", "values", "assign: textbook / ours", "update", "both")
    for shape in [(10, 2, 2), (5000, 2, 3), (5000, 16, 8)]:
        for kind in ("short", "full"):
            once(*shape, kind)


def iris():
    array = load_iris().data
    points = array.tolist()

    def ratio(starts):
        a, b = timed(lambda: ours(points, starts), lambda: scikit(array, starts), budget=0.3)
        return b / a

    ratios = [ratio(DRAW.sample(points, 3)) for _ in range(25)]
    print(f"scikit-learn / ours: median {median(ratios):.2f}, least {min(ratios):.2f}")


def choosing():
    def theirs(array, seed):
        fits = [KMeans(k, n_init=10, random_state=seed).fit(array) for k in range(1, 11)]
        scores = [silhouette_score(array, fit.labels_) for fit in fits[1:]]
        return [fit.inertia_ for fit in fits], scores

    def mine(points, seed):
        table = kt.elbow(points, range(1, 11), seed=seed)
        return table.sse, table.silhouettes

    def once(name, make):
        speeds, excess = [], []
        for seed in DRAW.sample(range(10**6), 5):
            points = make()
            jobs = [partial(mine, points, seed), partial(theirs, np.array(points, float), seed)]
            a, b = timed(*jobs, budget=0.5)
            speeds.append(b / a)
            excess += [x / y for x, y in zip(*(job()[0] for job in jobs))]
        row(name, a, median(speeds), min(speeds), median(excess), max(excess))
        return median(speeds)

    row("elbow, k = 1 to 10", "seconds", "scikit-learn / ours", "least", "SSE ratio", "most")
    wine = load_wine().data
    inputs = {
        "Iris": lambda: load_iris().data.tolist(),
        "200 x 3": lambda: data(200, 3, 4)[0],
        "z-scored wine": lambda: ((wine - wine.mean(0)) / wine.std(0)).tolist(),
        "500 x 6": lambda: data(500, 6, 4)[0],
        "2,000 x 4": lambda: data(2000, 4, 5)[0],
    }
    print(f"geometric mean {geometric_mean([once(*each) for each in inputs.items()]):.2f}")
    row("init='best'", "k", "median seconds", "most")
    for n, k in [(15, 2), (15, 3), (15, 5), (25, 3)]:
        inputs = [[[DRAW.random(), DRAW.random()] for _ in range(n)] for _ in range(10)]
        times = [timed(partial(kt.trace, p, k, init="best"), budget=0)[0] for p in inputs]
        row(f"{n} uniform points", k, median(times), max(times))


def options():
    def cost(points, starts, change):
        """Seconds an iteration, the start included, over the same under the default options."""
        jobs = [
            lambda c=c: kt.trace(points, len(starts), **{"init": starts} | c) for c in (change, {})
        ]
        a, b = (t / len(job().iterations) for t, job in zip(timed(*jobs, budget=0.3), jobs))
        return a / b

    changes = [{"metric": m} for m in ("squared", "manhattan")] + [
        {"scale": s} for s in ("minmax", "zscore")
    ]
    changes += [{"init": m} for m in ("k-means++", "random", "first", "farthest")] + [
        {"carry": 2},
        {"stop": "centroids"},
    ]
    inputs = [data(8, 2, 2), data(10_000, 8, 5)]
    row("option", "8 points: time / default", "10,000 points")
    for change in changes:
        row(change, *(cost(*given, change) for given in inputs))


def csv_text(points, delimiter=","):
    lines = [
        ["name", *(f"x{j}" for j in range(len(points[0])))],
        *([f"N{i}", *map(str, p)] for i, p in enumerate(points)),
    ]
    text = "\n".join(map(delimiter.join, lines))
    return text.replace(".", ",") if delimiter == ";" else text


def files():
    def once(n, kind, delimiter):
        text, mark = csv_text(data(n, 4, 3, kind)[0], delimiter), "," if delimiter == ";" else "."
        a, b = timed(
            lambda: kt.read_points(io.StringIO(text)),
            lambda: pd.read_csv(io.StringIO(text), sep=delimiter, decimal=mark),
        )
        row(n, kind, delimiter, a, b / a)

    row("rows", "values", "delimiter", "seconds", "pandas / ours")
    for case in [
        (10, "short", ","),
        (100_000, "short", ","),
        (100_000, "full", ","),
        (100_000, "short", ";"),
    ]:
        once(*case)


def patterns():
    """Texts on which a pattern could backtrack. Time should grow only as their size does."""

    def read(text):
        with suppress(kt.InputError):
            kt.read_points(io.StringIO(text))

    table = "\nx,y\n1,2\n3,4\n5,7"
    texts = {
        "a quoted column of numbers": lambda n: "x,y,v" + f'\n1,2,"[{"0.5," * (n // 10)}1]"' * 60,
        "commas in a title": lambda n: f"Ti{'1,' * n}tle{table}",
        "= in a title": lambda n: f"Ti{'=' * n}tle{table}",
        "spaces between formulas": lambda n: f"$A(1,2)${' ' * n}$B(3,4)$",
        "subscripts": lambda n: f"$A(1,2)$ {'a_' * n} $B(3,4)$",
        "a word after many numbers": lambda n: "1 " * (n // 2) + "x",
        "digits in a name": lambda n: f"a{'1' * n}b,1,2\nc,3,4",
        "a line of spaces": lambda n: f"{table}\n{' ' * n}\n8,9",
    }
    row("text", "10,000: seconds", "40,000: seconds", "ratio")
    for name, make in texts.items():
        a, b = timed(*(partial(read, make(n)) for n in (10_000, 40_000)))
        row(name, a, b, b / a)


def formats():
    runs = [kt.example("app-users"), ours(*data(100_000, 2, 5), max_iter=12)[-1]]
    row("format", "8 points: seconds", "100,000 points: seconds", "kB")
    for kind in ("text", "markdown", "latex", "html", "svg", "json"):
        jobs = [getattr(run, f"to_{kind}") for run in runs]
        row(kind, *(timed(job, budget=0.2)[0] for job in jobs), len(jobs[1]()) // 1000)


SCRIPT = """import sys, numpy
from sklearn.cluster import KMeans
if len(sys.argv) > 1:
    import pandas; x = pandas.read_csv(sys.argv[1], index_col=0).to_numpy(); start = x[:5]
else:
    x = numpy.array([[1,5],[2,6],[1,4],[8,20],[9,22],[8,19],[5,12],[9,25]]); start = x[[0, 3]]
print(KMeans(len(start), init=start, n_init=1, tol=0).fit(x).cluster_centers_)"""


def shell():
    compileall.compile_dir(ROOT / "kmeans_trace", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        venv.create(f"{folder}/bare")  # With nothing installed, Python itself starts fastest.
        python = f"{folder}/bare/bin/python"
        Path(table := f"{folder}/a.csv").write_text(csv_text(data(10_000, 4, 5)[0]))
        Path(work := f"{folder}/w.json").write_text('[{"means": [[1.5], [9]]}]')

        def job(*command):
            return lambda: subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)

        row("command", "seconds", "ours / python -c pass", "scikit-learn script / ours")
        for line, rival in [
            ("example app-users", []),
            (f"run {table} -k 5 --init first", [table]),
            (f"run {table} -k 5 --metric manhattan --scale zscore", None),
            *(
                (f"example app-users -o {folder}/a.{suffix}", None)
                for suffix in ("md", "tex", "html", "svg", "json")
            ),
            ("exercise --blank", None),
            (f"check {work} --points 1,2,9 --init 1 9", None),
        ]:
            a, b = timed(
                job(python, "-m", "kmeans_trace", *line.split()),
                job(python, "-c", "pass"),
                budget=2,
            )
            c = (
                ""
                if rival is None
                else timed(job(sys.executable, "-c", SCRIPT, *rival), budget=4)[0] / a
            )
            row(line.replace(f"{folder}/", ""), a, a / b, c)


JOBS = [
    """import sys, kmeans_trace as kt
points = kt.read_points(sys.argv[1]); print(kt.elbow(points, 10, scale="zscore"))
run = kt.trace(points, 3, scale="zscore", n_init=10)
print(run.show(detail="summary"), run.evaluate().silhouette)""",
    """import sys, pandas
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import scale
x = scale(pandas.read_csv(sys.argv[1], index_col=0))
for k in range(1, 11):
    fit = KMeans(k, n_init=10, random_state=0).fit(x)
    print(k, fit.inertia_, k > 1 and silhouette_score(x, fit.labels_))
fit = KMeans(3, n_init=10, random_state=0).fit(x)
print(fit.cluster_centers_, silhouette_score(x, fit.labels_))""",
]


def job():
    """From a fresh process: read a file, scale it, choose k, cluster, and measure the clusters."""
    row("rows x columns", "seconds", "scikit-learn / ours")
    with tempfile.TemporaryDirectory() as folder:
        for n, size in [(150, 4), (500, 6), (2000, 4)]:
            Path(path := f"{folder}/a.csv").write_text(csv_text(data(n, size, 3)[0]))
            commands = [[sys.executable, "-c", code, path] for code in JOBS]
            a, b = timed(
                *(partial(subprocess.check_output, c, cwd=ROOT) for c in commands), budget=9
            )
            row(f"{n} x {size}", a, b / a)


MEMORY = """import random, sys, kmeans_trace
points = [[random.random(), random.random()] for _ in range(100_000)]
run = kmeans_trace.trace(points, 8, init="first", max_iter=int(sys.argv[1])); run.labels, run.sse
peak = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
print(len(run.iterations), int(peak) * 1024)"""


def growth():
    points, starts = data(100_000, 2, 8)
    a, b = timed(
        *(lambda p=p: ours(p, starts, max_iter=15) for p in (points[:10_000], points)), budget=4
    )
    print(f"15 iterations on 100,000 points / on 10,000: {b / a:.1f}")
    (few, low), (many, high) = (
        map(int, subprocess.check_output([sys.executable, "-c", MEMORY, n], cwd=ROOT).split())
        for n in ("20", "100")
    )
    each = (high - low) / (many - few) / 100_000
    print(f"peak: {high / 1e6:.0f} MB at {many} iterations, {each:.1f} bytes a point for each")


def coursework():
    row("request", "median seconds", "most", "check: median seconds")
    for request in [
        {},
        {"with_tie": True},
        {"k": 3, "with_empty": True},
        {"n": 12, "k": 3, "iterations": 4},
    ]:
        making, checking = [], []
        for seed in DRAW.sample(range(10**6), 30):
            making += timed(lambda r=request, s=seed: kt.exercise(**r, seed=s), budget=0)
            run = kt.exercise(**request, seed=seed)
            work = [{"clusters": i.clusters, "means": i.centroids} for i in run.iterations]
            checking += timed(lambda r=run, w=work: kt.check(r, w), budget=0)
        row(request, median(making), max(making), median(checking))
    row("1,000 points, 8 iterations", "right work: seconds", "wrong work", "with its report")
    run, other = (ours(*data(1000, 2, 5), max_iter=8)[-1] for _ in range(2))
    for keys in (["labels", "means"], ["distances", "labels", "means"]):
        right, wrong = (
            [{key: getattr(each, key) for key in keys} for each in one.iterations]
            for one in (run, other)
        )
        jobs = [partial(kt.check, run, work) for work in (right, wrong)]
        row(", ".join(keys), *timed(*jobs, lambda job=jobs[1]: str(job())))


if __name__ == "__main__":
    print(f"Python {sys.version.split()[0]}, seed {SEED}")
    for section in (
        trace,
        steps,
        iris,
        choosing,
        options,
        files,
        patterns,
        formats,
        shell,
        job,
        growth,
        coursework,
    ):
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"\n## {section.__name__}")
            section()
