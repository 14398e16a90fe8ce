"""The texts that pandas and NumPy write, and texts in the manner of R and MATLAB."""

import io
from itertools import product

import numpy as np
import pandas as pd


def saved(array, **options):
    np.savetxt(text := io.StringIO(), array, **options)
    return text.getvalue()


def from_numpy(array, heads):
    yield from {"str": str(array), "repr": repr(array), "list": str(array.tolist())}.items()
    yield "scalars", str([tuple(row) for row in array])
    for delimiter, form in product(" ,\t", ["%.18e", "%g", "%7.2f"]):
        yield "savetxt", saved(array, delimiter=delimiter, fmt=form)
        yield "savetxt", saved(array, delimiter=delimiter, fmt=form, header=delimiter.join(heads))
    if len(heads) == 1:
        yield from {"str": str(array[:, 0]), "repr": repr(array[:, 0])}.items()


def from_pandas(table):
    for header, index in product([True, False], repeat=2):
        for method in ("to_csv", "to_string", "to_latex"):
            yield method, getattr(table, method)(header=header, index=index), header, index
        yield "to_csv", table.to_csv(header=header, index=index, sep="\t"), header, index
        yield "to_csv", table.to_csv(header=header, index=index, sep=";"), header, index
        if header:
            yield "to_markdown", table.to_markdown(index=index), header, index
    yield "repr", repr(table), table.ndim == 2, True


def from_r_and_matlab(array, heads):
    rows = [[f"{x:g}" for x in row] for row in array]
    quoted = [f'"{head}"' for head in heads]
    named = [[f'"{n}"', *row] for n, row in enumerate(rows, 1)]
    yield "write.csv", "\n".join(map(",".join, [['""', *quoted], *named]))
    yield "write.table", "\n".join(map(" ".join, [quoted, *named]))
    yield "write.table", "\n".join(map(" ".join, named))
    yield (
        "print",
        "\n".join(
            name.ljust(3) + "".join(x.rjust(8) for x in row)
            for name, row in zip(["", *map(str, range(1, 99))], [heads, *rows])
        ),
    )
    yield "display", "X =\n\n" + "\n".join("".join(x.rjust(10) for x in row) for row in rows)
    scaled = ("".join(f"{x / 100:10.4f}" for x in row) for row in array)
    yield "display", "X =\n\n   1.0e+02 *\n\n" + "\n".join(scaled)


def texts(seed):
    """Each text with its writer, its points, and whether it leaves no doubt of them."""
    draw = np.random.default_rng(seed)
    for size, width, whole in product([6, 14, 48], range(1, 6), [True, False]):
        array = draw.integers(-400, 9999, (size, width))
        array = array // 100 + 12 if whole else array / 100
        heads, points = ["age", "rain", "sun", "wind", "cost"][:width], array.tolist()
        for writer, text in [*from_numpy(array, heads), *from_r_and_matlab(array, heads)]:
            yield writer, text, points, True
        names = pd.Index([f"{'ABCDEFG'[i % 7]}{i}" for i in range(size)])
        for columns, rows in product([heads, None], [None, names, names.rename("who")]):
            frame = pd.DataFrame(array, rows, columns)
            for table in [frame, frame.iloc[:, 0]] if width == 1 else [frame]:
                for writer, text, header, index in from_pandas(table):
                    header &= table.ndim == 2 or writer != "to_string"
                    if header and not (columns or index) and whole and size <= 10 and width < 3:
                        continue  # The headings 0, 1 are then a point like any other.
                    is_named = index and (rows is None or not rows.name)
                    has_doubt = not (columns or is_named) if header else index and rows is None
                    is_odd = writer == "to_latex" and rows is not None and rows.name
                    yield writer, text, points, not has_doubt and not is_odd
