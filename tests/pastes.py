"""Generated pastes: a layout, list markers, names and a way to spell numbers, crossed."""

import random
from fractions import Fraction
from itertools import product
from typing import NamedTuple


def decimal(mark):
    return lambda draw: (
        x := Fraction(draw.randint(-99, 999), 10),
        str(float(x)).replace(".", mark),
    )


def minus(sign):
    return lambda draw: (x := draw.randint(-30, 30), str(x).replace("-", sign))


def thousands(mark, step):
    return lambda draw: (x := draw.randint(2, 200) * step, f"{x:,}".replace(",", mark))


def power(form):
    return lambda draw: (1000 * (x := draw.randint(2, 9)), form.format(x))


def fraction(draw):
    x = Fraction(draw.randint(1, 30), draw.choice([1, 2, 3, 4]))
    return x, str(x)


# Each gives a number and its spelling.
SPELLINGS = {
    "whole": lambda draw: (x := draw.randint(4, 99), str(x)),
    "decimal": decimal("."),
    "comma": decimal(","),
    "fraction": fraction,
    "e": power("{}e3"),
    "caret": power("{}*10^3"),
    "raised": power("{}×10³"),
    "hyphen": minus("-"),
    "minus": minus("−"),
    "dash": minus("–"),
    "spaced minus": minus("- "),
    "thousands comma": thousands(",", 500),
    "thousands space": thousands(" ", 500),
    "thousands no-break": thousands("\xa0", 500),
    "thousands apostrophe": thousands("'", 500),
}
NAMES = {
    "none": lambda i: "",
    "letter": "ABCDEFGHIJ".__getitem__,
    "symbol": lambda i: f"P{i + 1}",
    "word": [
        "Ash",
        "Birch",
        "Cedar",
        "Elm",
        "Fir",
        "Hazel",
        "Larch",
        "Oak",
        "Pine",
        "Yew",
    ].__getitem__,
    "spaced": lambda i: f"Tablet {'ABCDEFGHIJ'[i]}",
    "numbered": lambda i: f"Shop {i + 1}",
}
KINDS = ["-", "*", "•", "\uf0b7", ">", "{n}.", "{n})", "({n})"]
MARKERS = ["", *(kind + space for kind in KINDS for space in " \t")]


class Layout(NamedTuple):
    """point has the places {name} and {numbers}. A link goes if there is no name."""

    point: str
    separator: str
    between: str = "\n"
    header: bool = False

    def write(self, names, rows, marker):
        bare = self.point[self.point.index("{link}") + 6 :]
        points = [
            marker.format(n=n)
            + (self.point if name else bare).format(
                name=name, link="", numbers=self.separator.join(row)
            )
            for n, (name, row) in enumerate(zip(names, rows), 1)
        ]
        head = ["name"] * bool(names[0]) + ["x", "y", "z"][: len(rows[0])]
        return self.between.join([self.separator.join(head)] * self.header + points)


BRACKETS = ["{name}{link}({numbers})", "{name} = {link}( {numbers} )", "{name}: {link}[{numbers}]"]
LINES = ["{name}: {link}{numbers}", "{name} = {link}{numbers}"]
LISTS = [
    *(Layout(*way) for way in product(BRACKETS, [", ", ",", "; ", " ", " | "], ["\n", ", "])),
    *(
        Layout(f"{{name}}{x}{{link}}{{numbers}}", y)
        for x in (": ", " = ")
        for y in (", ", "; ", " ")
    ),
]
TABLES = [
    Layout(f"{{name}}{mark}{{link}}{{numbers}}", mark, header=header)
    for mark in (",", ", ", ";", "\t", " ", "   ", " | ")
    for header in (False, True)
]


class Paste(NamedTuple):
    text: str
    names: list
    points: list
    layout: Layout
    marker: str
    naming: str
    spelling: str

    @property
    def is_usual(self):
        """Whether people write it so, and it has no other reading."""
        separator, is_table = self.layout.separator.strip(), self.layout in TABLES
        if self.marker and self.layout.header:
            return False
        if self.spelling == "comma":
            return separator in (";", "|")
        if self.spelling == "fraction":
            return not is_table and (self.naming != "none" or self.layout.point[-9:] != "{numbers}")
        plain = "whole decimal e hyphen minus dash thousands no-break thousands apostrophe"
        return self.spelling in plain

    @property
    def is_hopeless(self):
        """Whether the very same text is the usual way to write other points."""
        separator = self.layout.separator.strip()
        if self.spelling in ("comma", "thousands comma"):
            return self.layout.separator == ","
        if self.spelling == "spaced minus":  # Or a dash after each name, or a bullet on each line.
            return any(all(x < 0 for x in column) for column in zip(*self.points))
        return self.spelling == "thousands space" and not separator and " 000" not in self.text


def paste(seed):
    draw = random.Random(seed)
    layout, naming = draw.choice([*LISTS, *TABLES, *TABLES]), draw.choice(list(NAMES))
    marker = draw.choice(MARKERS) if layout.between == "\n" and draw.random() < 0.5 else ""
    spelling, size = draw.choice(list(SPELLINGS)), draw.randint(2, 3)
    rows = [[SPELLINGS[spelling](draw) for _ in range(size)] for _ in range(draw.randint(4, 9))]
    names = list(map(NAMES[naming], range(len(rows))))
    text = layout.write(names, [[text for _, text in row] for row in rows], marker)
    points = [[float(x) for x, _ in row] for row in rows]
    return Paste(text, names, points, layout, marker, naming, spelling)
