"""The outputs in the real programs: Chromium, pdflatex, xelatex, cmark-gfm and Jupyter."""

import subprocess

import pytest
from support import AWKWARD, ROOT, Page, awkward, blobs, program, published, words

from kmeans_trace import example, exercise, trace


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    def open_page(run, **context):
        run.save(path := tmp_path / "a.html")
        page, seen = browser.new_page(**context), []
        page.on("request", lambda request: seen.append(request.url))
        page.on("pageerror", seen.append)
        page.goto(path.as_uri())
        assert [url for url in seen if not url.startswith("data:")] == [path.as_uri()]
        return page

    return open_page


def headings(page):
    return page.locator("h2:visible, h3:visible").all_inner_texts()


def test_the_page_steps_by_buttons_and_keys(visit):
    page = visit(example("app-users"))
    assert headings(page) == ["Data"] and page.get_by_text("Back").is_disabled()
    page.get_by_text("Next").click()
    page.keyboard.press("ArrowRight")
    assert headings(page) == ["Iteration 1", "Assign each point to its nearest centroid"]
    table, plot = (page.locator(f"{tag}:visible").bounding_box() for tag in ("table", "img"))
    assert table["x"] + table["width"] <= plot["x"]
    page.keyboard.press("ArrowRight")
    assert headings(page) == ["Iteration 1", "Move each centroid to the mean of its points"]
    page.keyboard.press("ArrowLeft")
    page.get_by_text("Back").click()
    assert headings(page) == ["Start"]
    page.get_by_text("Show all").click()
    assert page.locator("section:visible").count() == 8


def test_the_page_shows_every_step_in_print_and_without_scripts(visit):
    printed, plain = (
        visit(example("app-users")),
        visit(example("app-users"), java_script_enabled=False),
    )
    printed.emulate_media(media="print")
    for page in (printed, plain):
        assert (page.locator("section:visible").count(), page.locator("nav:visible").count()) == (
            8,
            0,
        )


def test_the_page_fits_a_phone(visit):
    for run in (example("two-squares"), awkward(), trace(blobs(60, 5), 10)):
        page = visit(run, viewport={"width": 340, "height": 640})
        page.get_by_text("Show all").click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_markdown_has_real_tables_and_names_stay_text():
    to_html = pytest.importorskip("cmarkgfm").github_flavored_markdown_to_html
    page = Page(to_html(awkward().to_markdown(detail="full")))
    assert {*AWKWARD, "<i>a_b</i>", "$&$"} <= set(page.cells)
    run = trace({"1. a": 1, "# b": 2, "www.c.org": 9, "- d": 5}, init=[1, 5], metric="manhattan")
    tags = Page(to_html(run.to_markdown(detail="full"))).tags
    assert tags <= {"h1", "h2", "h3", "p", "strong", "table", "thead", "tbody", "tr", "th", "td"}


def compiled(run, folder, engine="pdflatex", **display):
    """The text of the PDF, once it is seen that nothing runs off the page."""
    run.save(folder / "a.tex", **display)
    command = [program(engine), "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Overfull" not in done.stdout
    return words(subprocess.check_output([program("pdftotext"), folder / "a.pdf", "-"]).decode())


DOCUMENTS = {
    "fractions": (lambda: published("four-objects"), {"fractions": True, "detail": "full"}),
    "long sums": (lambda: trace(blobs(300), 2, max_iter=2), {"max_rows": None}),
    "ten clusters": (lambda: trace(blobs(60, 3), 10, scale="zscore", max_iter=2), {}),
    "summary": (lambda: trace(blobs(90, 4), 10, scale="minmax"), {"detail": "summary"}),
    "many columns": (lambda: trace(blobs(6, 30), 2), {"detail": "full", "max_rows": None}),
    "long names": (
        lambda: trace(
            {"W" * 90: [1, 2], "M M " * 30: [2, 9]}, 2, column_names=["W" * 25, "M" * 70]
        ),
        {},
    ),
    "tiny": (lambda: trace([1e-30, 2e-30, 4e-30], 1, metric="manhattan"), {"detail": "full"}),
    "huge": (lambda: trace([[1e99, 1], [2e99, 3], [4e99, 3e99]], 2), {"detail": "full"}),
    "worksheet": (lambda: exercise(k=5, n=10), {"blank": True}),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_pdflatex_keeps_everything_on_the_page(name, tmp_path):
    make, display = DOCUMENTS[name]
    assert "Made with kmeans-trace" in compiled(make(), tmp_path, **display)


def test_names_stay_text_in_the_pdf(tmp_path):
    text = compiled(awkward(), tmp_path)
    for name in ["<b>x</b>", "a|b", "50%_&#", "$5", "back\\slash", "Zoë", "[1]*", "--init"]:
        assert name in text
    assert "[U+674E]" in text and "xelatex can" in text
    assert "xelatex can" not in compiled(awkward(), tmp_path, "xelatex")


def test_the_tutorial_runs_and_exports_to_pdf(tmp_path):
    pytest.importorskip("pandas")
    nbformat, nbclient, nbconvert = map(pytest.importorskip, ["nbformat", "nbclient", "nbconvert"])
    notebook = nbformat.read(ROOT / "examples/tutorial.ipynb", 4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert sum("<img" in data.get("text/html", "") for data in shown) >= 4
    for needed in ("xelatex", "pandoc"):
        program(needed)
    (pdf := tmp_path / "a.pdf").write_bytes(nbconvert.PDFExporter().from_notebook_node(notebook)[0])
    text = words(subprocess.check_output([program("pdftotext"), pdf, "-"]).decode())
    assert "16.553" in text and "Converged after 2 iterations" in text
