"""The page in Chromium, on screen and on paper; and Markdown in cmark-gfm."""

import re

import pytest
from support import AWKWARD, ROOT, Page, awkward, blobs, pdf_pages, program

from kmeans_trace import evaluate, example, exercise, trace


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
    assert page.title().startswith("k-means on 8 points")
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


def test_a_note_is_never_cut_off(visit):
    for width in (360, 1280):
        page = visit(example("han-kamber"), viewport={"width": width, "height": 720})
        page.get_by_text("Show all").click()
        cut = "t => t.filter(x => x.scrollWidth > x.parentNode.clientWidth).length"
        assert page.locator("table").evaluate_all(cut) == 0
        assert page.get_by_text("moved from K2").first.is_visible()


def test_next_goes_to_the_top_of_its_step_and_a_reload_keeps_it(visit):
    page = visit(example("two-squares"), viewport={"width": 600, "height": 400})
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.evaluate("scrollTo(0, 9999)")
    page.get_by_text("Next").click()
    nav, heading = (page.locator(x).first.bounding_box() for x in ("nav", "h2:visible"))
    assert 0 <= heading["y"] - nav["y"] - nav["height"] < 60
    page.reload()
    assert headings(page) == ["Iteration 1", "Move each centroid to the mean of its points"]


def test_the_arrow_keys_scroll_a_wide_table(visit):
    page = visit(trace(blobs(12), 8, init="first"), viewport={"width": 340, "height": 640})
    page.get_by_text("Next").click()
    page.get_by_text("Next").click()
    before, box = headings(page), page.locator("div:has(> table):visible").first
    box.focus()
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
    assert headings(page) == before and before[0] == "Iteration 1"


def test_columns_have_space_between_them_without_a_style_sheet(browser):
    page = browser.new_page()
    page.set_content(example("tie").to_html())
    assert (
        page.evaluate("parseFloat(getComputedStyle(document.querySelector('td')).paddingLeft)") > 4
    )


def printed(visit, result, folder):
    visit(result).pdf(path=folder / "a.pdf", prefer_css_page_size=True)
    return pdf_pages(folder / "a.pdf")


@pytest.mark.parametrize("k", [2, 3, 5, 8])
def test_every_column_reaches_the_paper(k, visit, tmp_path):
    run = exercise(seed=7, k=k, n=12)
    for result, tables in (run, 3), (run.show(blank=True), 6):
        text = " ".join(printed(visit, result, tmp_path))
        assert len(re.findall(rf"to C{k} Cluster", text)) == tables
    assert " ".join(printed(visit, run, tmp_path)).count("moved from") == sum(
        len(each.moved) for each in run.iterations
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_printed_sheet_is_one_page_and_its_key_two(seed, visit, tmp_path):
    run = exercise(seed=seed)
    assert len(printed(visit, run.show(blank=True, title="Sheet"), tmp_path)) == 1
    key = printed(visit, run.show(title="Key"), tmp_path)
    assert len(key) == 2 and not re.search(r"Iteration \d$|nearest centroid$", key[0])


def test_a_larger_printed_sheet_has_a_line_for_the_name_on_each_page(visit, tmp_path):
    for n, k, count in (10, 2, 1), (12, 5, 2):
        pages = printed(visit, exercise(n=n, k=k).show(blank=True), tmp_path)
        assert [page.count("Name:") for page in pages] == [1] * count


@pytest.mark.parametrize("size", [(1366, 650), (375, 667)])
def test_next_stays_under_the_pointer(size, visit):
    run = example("han-kamber")
    for result in (run, evaluate(blobs(25), [0, 1, 2, 3, 4] * 5)):
        page = visit(result, viewport=dict(zip(["width", "height"], size)))
        box = page.get_by_role("button", name="Next").bounding_box()
        assert box["y"] < 50
        for _ in range(5):
            page.mouse.click(box["x"] + 5, box["y"] + 5)
            assert page.get_by_role("button", name="Next").bounding_box() == box
        assert page.locator("output").inner_text().startswith("6 of ")


def test_the_script_adds_the_pictures_for_stepping(visit):
    page = visit(example("app-users"))
    page.get_by_text("Next").click()
    picture = page.locator("img:visible")
    assert (
        picture.get_attribute("alt").startswith("Start:") and picture.bounding_box()["width"] > 300
    )


def test_on_a_phone_a_wide_table_says_so_and_long_headings_wrap(visit):
    for run, count in (example("app-users"), 0), (trace(blobs(12), 8, max_iter=1), 1):
        page = visit(run, viewport={"width": 375, "height": 667})
        page.get_by_text("Show all").click()
        page.evaluate("new Promise(done => setTimeout(done, 300))")
        assert page.locator(".scrolls").count() == count
    hint = page.locator(".scrolls").evaluate("box => getComputedStyle(box, '::before').content")
    assert "Scroll sideways" in hint


def test_the_step_for_a_new_point_has_its_answer(shell, tmp_path):
    shell("example", "han-kamber", "--predict", "N(3,4)", "-o", "a.html")
    step = (tmp_path / "a.html").read_text("utf-8").split("<section>")[-1]
    assert "The cluster of a new point" in step and "N joins K3" in step


def test_no_cell_prints_over_another_under_jupyterlab_s_style_sheet(browser):
    nbformat, nbconvert = map(pytest.importorskip, ["nbformat", "nbconvert"])
    notebook = nbformat.read(ROOT / "examples/tutorial.ipynb", 4)
    html = nbconvert.HTMLExporter(template_name="lab").from_notebook_node(notebook)[0]
    page = browser.new_page(offline=True)
    page.set_content(re.sub(r"(?s)<script.*?</script>", "", html))
    assert "table-layout: fixed" in html and page.locator(".kmeans-trace th").count() > 50
    over = "cells => cells.filter(x => x.scrollWidth > x.clientWidth + 1).map(x => x.textContent)"
    assert page.locator(".kmeans-trace :is(th, td)").evaluate_all(over) == []
