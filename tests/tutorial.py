"""Runs the tutorial. To store it with its outputs: python3 tests/tutorial.py"""

import nbclient
import nbformat
from support import ROOT

PATH = ROOT / "examples/tutorial.ipynb"


def executed():
    notebook = nbformat.read(PATH, 4)
    place = {"metadata": {"path": ROOT}}
    return nbclient.NotebookClient(notebook, resources=place, record_timing=False).execute()


def for_reading(notebook):
    """The notebook without the forms of output that are only for export."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            for kind in ("text/latex", "text/markdown"):
                output.get("data", {}).pop(kind, None)
    return notebook


if __name__ == "__main__":
    notebook = for_reading(executed())
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, PATH)
