"""What is handed in, made with the real programs: LaTeX, BibTeX, pandoc, CairoSVG and Jupyter."""

import copy
import io
import json
import os
import re
import subprocess
import sys
import zipfile

import pytest
from support import ROOT, awkward, blobs, pdf_pages, program, published, words

from kmeans_trace import __version__, check, elbow, example, exercise, trace
from kmeans_trace.examples import EXAMPLES
from kmeans_trace.version import CITATION

PACKAGES = r"\usepackage{amsmath,array,booktabs}\begin{document}"
HOSTS = {
    "article": ("{article}", "%s"),
    "two columns": ("[twocolumn]{article}", "%s"),
    "list": ("{article}", "\\begin{enumerate}\\item\n%s\n\\end{enumerate}"),
    "slide": ("{beamer}", "\\begin{frame}[allowframebreaks]\n%s\n\\end{frame}"),
}


def latex(folder, name="a", engine="pdflatex"):
    """The pages of the PDF, once it is seen that nothing is wider than its line."""
    command = [program(engine), "-halt-on-error", "-interaction=nonstopmode", f"{name}.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert not re.findall(r"Overfull \\hbox.*\n.*", done.stdout)
    return pdf_pages(folder / f"{name}.pdf")


def compiled(result, folder, engine="pdflatex", **display):
    result.save(folder / "a.tex", **display)
    return latex(folder, engine=engine)


def polish():
    points = {"Dąbrowa": [1, -1], "Þór": [2, 1], "Łódź": [8, 9], "#1": [9, 9]}
    return trace(points, 2, init="first", cluster_names="μ")


DOCUMENTS = {
    "fractions": (lambda: published("four-objects"), {"fractions": True, "detail": "full"}),
    "long sums": (lambda: trace(blobs(120), 2, max_iter=2), {"max_rows": None}),
    "ten clusters": (lambda: trace(blobs(60, 3), 10, scale="zscore", max_iter=2), {}),
    "summary": (lambda: trace(blobs(90, 4), 10, scale="minmax", n_init=3), {"detail": "summary"}),
    "many columns": (lambda: trace(blobs(6, 30), 2), {"detail": "full", "max_rows": None}),
    "long names": (
        lambda: trace(
            {"W" * 90: [1, 2], "M M " * 30: [2, 9]}, 2, column_names=["W" * 25, "M" * 70]
        ),
        {},
    ),
    "tiny": (lambda: trace([1e-30, 2e-30, 4e-30], 1, metric="manhattan"), {"detail": "full"}),
    "huge": (lambda: trace([[1e99, 1], [2e99, 3], [4e99, 3e99]], 2), {"detail": "full"}),
    "evaluation": (lambda: example("han-kamber", scale="zscore").evaluate(), {"detail": "full"}),
    "prediction": (lambda: example("han-kamber").predict([3, -4]), {}),
    "elbow": (lambda: elbow(blobs(40)), {}),
    "feedback": (lambda: check(example("tie"), [{"means": ["2_5", "$9"]}]), {}),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_whole_document_keeps_everything_on_the_page(name, tmp_path):
    make, display = DOCUMENTS[name]
    assert "Made with kmeans-trace" in compiled(make(), tmp_path, **display)[-1]


@pytest.mark.parametrize("host", HOSTS)
def test_the_fragment_fits_other_people_s_documents(host, tmp_path):
    seventeen = trace(blobs(17, places=1), 2, max_iter=2)
    parts = [
        polish().to_latex(),
        seventeen.to_latex(detail="full"),
        example("han-kamber").to_latex(),
    ]
    parts += [example("han-kamber").evaluate().to_latex(), elbow(seventeen.points).to_latex()]
    parts += [trace(blobs(20, 3), 8, max_iter=1).to_latex(), exercise().to_latex(blank=True)]
    kind, place = HOSTS[host]
    body = "\n".join(place % part for part in parts)
    (tmp_path / "a.tex").write_text(
        rf"\documentclass{kind}{PACKAGES} {body}\end{{document}}", "utf-8"
    )
    text = " ".join(latex(tmp_path))
    for kept in (
        "Data",
        "Iteration 2",
        "Assign each point",
        "Iteration 1: assign",
        "browa",
        "to C8",
    ):
        assert kept in text


@pytest.mark.parametrize("theme", ["default", "Madrid", "CambridgeUS"])
@pytest.mark.parametrize("ratio", [43, 169])
def test_nothing_is_lost_or_runs_off_the_foot_of_a_slide(ratio, theme, tmp_path):
    runs = [*map(example, EXAMPLES), *(trace(blobs(n), 3, max_iter=2) for n in (12, 16, 30, 90))]
    runs += [trace(blobs(n, 3), k, max_iter=1) for n, k in ((9, 4), (13, 6), (16, 8))]
    wrapping = [f"The customer account of branch number {i}" for i in range(16)]
    runs.append(trace(blobs(16), 2, max_iter=1, names=wrapping))
    parts = [*(run.to_latex() for run in runs), runs[0].evaluate().to_latex()]
    parts += [run.to_latex(fractions=True) for run in (runs[2], runs[8])]
    frame = "\\begin{frame}[allowframebreaks]{k-means}\n%s\n\nThe last line\\end{frame}"
    body = "\n".join(frame % part for part in parts)
    start = rf"\documentclass[aspectratio={ratio}]{{beamer}}\usetheme{{{theme}}}"
    (tmp_path / "a.tex").write_text(rf"{start}{PACKAGES}{body}\end{{document}}", "utf-8")
    text = " ".join(latex(tmp_path))
    assert (text.count("The last line"), text.count("Total SSE")) == (len(parts), len(parts) - 1)
    assert re.findall("Overfull.*", (tmp_path / "a.log").read_text(errors="replace")) == []


def test_fractions_in_a_table_do_not_touch(tmp_path):
    """The table is no higher with them than without, so none sticks out of its row."""
    source = example("han-kamber", metric="squared").iterations[2].to_latex(fractions=True)
    table = re.search(r"(?s)\{\\def\\needed.*?\\end\{tabular\}\}", source)[0]
    plain = table.replace(r"\frac", "")
    boxes = "".join(rf"\setbox0\hbox{{{x}}}\typeout{{HEIGHT \the\ht0}}" for x in (table, plain))
    start = rf"\documentclass{{article}}{PACKAGES}\def\fit{{}}"
    (tmp_path / "a.tex").write_text(rf"{start}{boxes}x\end{{document}}")
    latex(tmp_path)
    tall, usual = re.findall(r"HEIGHT (.*)", (tmp_path / "a.log").read_text(errors="replace"))
    assert table != plain and tall == usual


def test_the_source_is_what_a_person_would_write():
    source = published("four-objects").to_latex(detail="full")
    assert r"$d = \sqrt{(x_1 - m_1)^2 + (x_2 - m_2)^2}$" in source
    assert r"= \sqrt{9 + 4} = \sqrt{13} \approx 3.606$" in source and "ensuremath" not in source


def test_names_stay_text_in_the_pdf(tmp_path):
    text = " ".join(compiled(awkward(), tmp_path))
    for name in ["<b>x</b>", "a|b", "50%_&#", "$5", "back\\slash", "Zoë", "[1]*", "--init"]:
        assert name in text
    assert "[U+674E]" in text and "xelatex can" in text
    assert "xelatex can" not in " ".join(compiled(awkward(), tmp_path, "xelatex"))
    assert "Dąbrowa" in " ".join(compiled(polish(), tmp_path, "xelatex"))


@pytest.mark.parametrize("seed", range(3))
def test_a_sheet_is_one_page_and_its_key_two(seed, tmp_path):
    (sheet,) = compiled(exercise(seed=seed), tmp_path, blank=True, title="Sheet 1")
    assert "Name:" in sheet and "to 2 decimals" in sheet and "seed" not in sheet
    key = compiled(exercise(seed=seed), tmp_path, title="Sheet 1")
    assert len(key) <= 2 and f"exercise --seed {seed}" in key[-1]
    assert "Iteration 3: assign" in " ".join(key)


def test_a_sheet_uses_its_page(tmp_path):
    assert len(compiled(example("app-users"), tmp_path, blank=True)) == 1
    compiled(exercise(seed=7), tmp_path, blank=True)
    boxes = subprocess.check_output([program("pdftotext"), "-bbox", tmp_path / "a.pdf", "-"])
    assert max(map(float, re.findall(rb'yMax="([\d.]+)"', boxes))) > 0.84 * 842  # A4, in points.


@pytest.mark.parametrize(("n", "k", "count"), [(10, 2, 1), (10, 3, 1), (12, 5, 2)])
def test_a_larger_sheet_takes_few_pages_each_with_a_line_for_the_name(n, k, count, tmp_path):
    pages = compiled(exercise(n=n, k=k), tmp_path, blank=True)
    assert [page.count("Name:") for page in pages] == [1] * count


def test_an_iteration_s_summary_is_one_slide(tmp_path):
    runs = [example("han-kamber"), example("tie"), exercise(n=10, k=5), polish()]
    runs += [exercise(n=10, dimensions=4), trace(blobs(10, 3), 4, scale="zscore", stop="centroids")]
    parts = [each.to_latex(detail="summary") for run in runs for each in run.iterations]
    body = "".join(f"\\begin{{frame}}{{k-means}}\n{part}\n\\end{{frame}}" for part in parts)
    source = rf"\documentclass{{beamer}}{PACKAGES}{body}\end{{document}}"
    (tmp_path / "a.tex").write_text(source, "utf-8")
    assert len(latex(tmp_path)) == len(parts)
    assert "Overfull" not in (tmp_path / "a.log").read_text(errors="replace")
    assert "K1: A1, C2; mean = (3, 9.5)" in runs[0].iterations[1].to_text(detail="summary")


def test_a_class_s_sheets_and_keys_compile(tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\ns1,Zoë & Co\ns2,李", "utf-8")
    command = [sys.executable, ROOT / "examples/class_sheets.py", "roster.csv", "secret"]
    out = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)})
    assert b"pdflatex cannot set the names of s2;" in out
    assert (len(latex(tmp_path, "sheets")), len(latex(tmp_path, "keys"))) == (2, 4)


@pytest.mark.parametrize("style", ["plain", "IEEEtran", "acm", "ACM-Reference-Format"])
def test_each_style_prints_the_version(style, tmp_path):
    (tmp_path / "a.bib").write_text(CITATION[CITATION.index("@") :])
    (tmp_path / "a.aux").write_text(
        rf"\citation{{*}}\bibstyle{{{style}}}\bibdata{{a}}".replace("}\\", "}\n\\")
    )
    subprocess.run([program("bibtex"), "a"], cwd=tmp_path, check=True, capture_output=True)
    text = words((tmp_path / "a.bbl").read_text()).replace("~", " ")
    assert f"ersion {__version__}" in text and "The kmeans-trace contributors" in text


def in_word(source):
    """The text of the Word file that pandoc makes, and its numbers of tables and pictures."""
    target = source.with_suffix(".docx")
    subprocess.run([program("pandoc"), source, "-o", target], check=True, capture_output=True)
    xml = zipfile.ZipFile(target).read("word/document.xml").decode()
    command = [program("pandoc"), target, "-t", "plain", "--wrap=none"]
    text = subprocess.run(command, check=True, capture_output=True).stdout.decode()
    return words(text), xml.count("<w:tbl>"), xml.count("<w:drawing>")


def test_the_page_goes_to_word_whole(tmp_path):
    run = example("han-kamber")
    run.save(path := tmp_path / "a.html")
    text, tables, pictures = in_word(path)
    assert pictures == run.to_latex().count(r"\begin{picture}") == 5
    xml = zipfile.ZipFile(tmp_path / "a.docx").read("word/document.xml").decode()
    assert re.sub("<[^>]*>", "", xml).count("k-means on 8 points") == 1
    assert tables == 6 and "Next" not in text and "Back" not in text
    assert "((2 + 5 + 4) / 3, (10 + 8 + 9) / 3) ≈ (3.667, 9)" in text


@pytest.mark.parametrize(
    ("suffix", "big"), [(".md", "7e12"), (".html", "7×10¹²"), (".tex", "7 × 10¹²")]
)
def test_no_route_to_word_changes_a_figure(suffix, big, tmp_path):
    trace([1e12, 7e12], 1).save(path := tmp_path / f"a{suffix}")
    text = in_word(path)[0]
    assert big in text and "1012" not in text and "--n-init" not in text and "--seed 0" in text
    published("four-objects").save(path)
    text, tables, _ = in_word(path)
    assert tables == 5 and "C (4, 3) 3.606 2.828 C2 D (5, 4) 5 4.243 C2" in text
    assert "makebox" not in text and "height" not in text and "(188," not in text


def test_centroid_labels_survive_cairosvg():
    cairosvg, image = pytest.importorskip("cairosvg"), pytest.importorskip("PIL.Image")
    svg = example("app-users").to_svg(detail="summary")
    x, y = map(float, re.search(r'x="([\d.]+)" y="([\d.]+)" font-weight="bold">C1<', svg).groups())
    picture = image.open(io.BytesIO(cairosvg.svg2png(svg.encode()))).convert("L")
    assert sum(picture.crop((x - 7, y - 8, x + 7, y)).histogram()[:100]) > 15


def shown(cell):
    """What a cell printed or gave. The HTML of pandas depends on its version."""
    outputs = cell.get("outputs", [])
    parts = [text for each in outputs for text in each.get("data", {}).values()]
    printed = "".join(each.get("text", "") for each in outputs)
    return printed, sorted(text for text in parts if 'class="dataframe"' not in text)


def test_the_tutorial_runs_and_exports_to_pdf_and_word(tmp_path):
    pytest.importorskip("pandas")
    nbformat, nbconvert, tutorial = map(pytest.importorskip, ["nbformat", "nbconvert", "tutorial"])
    notebook = tutorial.executed()
    stored, fresh = nbformat.read(tutorial.PATH, 4), tutorial.for_reading(copy.deepcopy(notebook))
    for old, new in zip(stored.cells, fresh.cells, strict=True):
        assert shown(old) == shown(new), "renew it with tests/tutorial.py"
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("<img" in each.get("data", {}).get("text/html", "") for each in outputs) >= 4
    for needed in ("xelatex", "pandoc"):
        program(needed)
    (pdf := tmp_path / "a.pdf").write_bytes(nbconvert.PDFExporter().from_notebook_node(notebook)[0])
    nbformat.write(notebook, path := tmp_path / "a.ipynb")
    printed = " ".join(pdf_pages(pdf))
    for text in (printed, in_word(path)[0]):
        assert "16.553" in text and "Converged after 2 iterations" in text
        assert "highest at k = 3" in text
    assert "Iteration 1: assign" in printed


def test_a_notebook_offers_quarto_latex_for_a_pdf_and_markdown_for_the_rest():
    run = trace({"```": 1, ":::": 2, "C": 4, "D": 9}, init=["C", "D"], cluster_names="μ")
    command = [program("pandoc"), "--from", "markdown", "--to", "json"]
    parsed = subprocess.check_output(command, input=run._repr_markdown_(), encoding="utf-8")
    raw, division = json.loads(parsed)["blocks"]
    assert raw == {"t": "RawBlock", "c": ["latex", run.to_latex()]}
    attributes, blocks = division["c"]
    assert attributes == ["", ["content-hidden"], [["when-format", "latex"]]]
    assert [block["t"] for block in blocks].count("Table") == 4
