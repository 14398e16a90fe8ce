"""What several test files share."""

import base64
import json
import random
import shutil
import subprocess
from contextlib import contextmanager
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path

import pytest

from kmeans_trace import bulk, trace

ROOT = Path(__file__).parent.parent
EXERCISES = {
    path.stem: json.loads(path.read_text("utf-8"))
    for path in sorted(ROOT.glob("tests/exercises/*.json"))
}
AWKWARD = ["<b>x</b>", "a|b", "50%_&#", "$5", "$9", "back\\slash", "Zoë", "李", "[1]*", "--{~^}'\""]


def published(name, **changes):
    source = EXERCISES[name]
    return trace(source["points"], column_names=source["columns"], **source["options"] | changes)


def awkward():
    points = {name: [i * i % 7, i] for i, name in enumerate(AWKWARD)}
    return trace(points, init=AWKWARD[:2], column_names=["<i>a_b</i>", "$&$"])


def blobs(n, dimensions=2, k=3, seed=0, places=2):
    draw = random.Random(seed)
    centres = [[draw.uniform(0, 10) for _ in range(dimensions)] for _ in range(k)]
    return [[round(draw.gauss(c, 2), places) for c in draw.choice(centres)] for _ in range(n)]


def fractions(rows):
    return [[Fraction(str(x)) for x in row] for row in rows]


@contextmanager
def plain_up_to(limit):
    """Sends so many points through the plain steps, and any more through their fast twins."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk, "PLAIN_POINTS", limit)
        patch.setattr(bulk, "PLAIN_COORDINATES", 10**9)
        yield


def words(text):
    """The text on one line, so that a test need not know where it wraps."""
    return " ".join(str(text).split())


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


def pdf_pages(path):
    text = subprocess.check_output([program("pdftotext"), "-layout", path, "-"]).decode()
    return list(map(words, text.split("\f")[:-1]))


class Page(HTMLParser):
    """The tags, table cells and pictures of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.cells, self.pictures, self.inside = set(), [], [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag in ("td", "th"):
            self.cells.append("")
            self.inside = True
        if tag == "img":
            self.pictures.append(base64.b64decode(dict(attributes)["src"].split(",")[1]))

    def handle_endtag(self, tag):
        self.inside &= tag not in ("td", "th")

    def handle_data(self, text):
        if self.inside:
            self.cells[-1] += text
