"""One self-contained page that steps through a run.

Its script adds the buttons and the pictures for stepping through, so that a program which reads the
page finds only what belongs on paper.
"""

import re
from collections.abc import Sequence

from ..report.blocks import Block, sections
from .html import inline, section

_STYLE = """
:root { color-scheme: light dark; scrollbar-gutter: stable; }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 68em; margin: 0 auto; padding: 0 1em 2em;
  overflow-wrap: anywhere; }
h1 { font-size: 1.5em; margin: 0.7em 0 0.3em; }
h2 { font-size: 1.25em; margin: 0.8em 0 0.2em; }
h3 { font-size: 1em; margin: 0.4em 0; }
table { border-block: 2px solid; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th { border-bottom: 1px solid; }
section { scroll-margin-top: 4em; }
nav { position: sticky; top: 0; z-index: 1; white-space: nowrap; overflow: hidden;
  padding: 0.5em 0; background: Canvas; border-bottom: 1px solid #8886; }
button { font: inherit; padding: 0.35em 0.7em; margin-right: 0.3em; cursor: pointer; }
.scrolls::before { content: "Scroll sideways for more \\2192"; position: sticky; left: 0;
  font-size: 0.8em; font-style: italic; }
footer { margin-top: 2em; font-size: 0.8em; }
.again { display: none; }
@media screen { .stepping .away { display: none; } .stepping .again { display: block; } }
@media screen and (max-width: 560px) { body { font-size: 15px; }
  table { font-size: 12px !important; } th, td { padding: 0.2em 0.3em !important; }
  .coordinates tr > :nth-child(2) { display: none; } }
@page { size: A4; margin: 14mm; }
@media print { nav, .screen, .scrolls::before { display: none; }
  body { font-size: 8pt; line-height: 1.25; padding: 0; }
  th, td { padding: 0.1em 0.4em !important; }
  section img { width: 19.5em !important; } section { break-inside: avoid; } h1 { margin-top: 0; }
  h1, h2, h3 { break-after: avoid; } div { overflow: visible !important; } }
"""
_SCRIPT = """
const steps = [...document.querySelectorAll("section")], page = document.body.classList;
const nav = document.body.insertAdjacentElement("afterbegin", make("nav"));
const [back, next, all] = ["\\u2190 Back", "Next \\u2192", ""].map(text => make("button", text));
const count = make("output");
let at = 0, part = "";
function make(tag, textContent = "", className = "") {
  return Object.assign(document.createElement(tag), {textContent, className});
}
function show(step, stepping = true) {
  at = Math.max(0, Math.min(steps.length - 1, step));
  steps.forEach((section, i) => section.classList.toggle("away", i !== at));
  page.toggle("stepping", stepping);
  back.disabled = stepping && at === 0;
  next.disabled = stepping && at === steps.length - 1;
  all.textContent = stepping ? "Show all" : "One by one";
  count.textContent = stepping ? `${at + 1} of ${steps.length}` : "";
}
function go(step, stepping = true) {
  show(step, stepping);
  history.replaceState(null, "", stepping ? `#${at + 1}` : "#all");
  steps[at].scrollIntoView();
}
for (const section of steps) {  // Seen alone, an update must still say which iteration it is in.
  const heading = section.querySelector("h1, h2");
  if (heading) part = heading.textContent; else section.prepend(make("h2", part, "again"));
}
for (const place of document.querySelectorAll("span.screen")) {
  place.replaceWith(Object.assign(make("img", "", "screen"), place.dataset));
}
if (steps.length > 1) nav.append(back, next, all, count); else nav.remove();
back.onclick = () => go(at - 1);
next.onclick = () => go(at + 1);
all.onclick = () => go(at, !page.contains("stepping"));
addEventListener("keydown", event => {
  const move = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  const scrolls = event.target.classList.contains("scrolls");
  if (move && !scrolls && !event.altKey && !event.metaKey && !event.ctrlKey) go(at + move);
});
show((parseInt(location.hash.slice(1)) || 1) - 1, location.hash !== "#all");
"""
_ON_EVERY_PAGE = """
document.title = document.querySelector("h1, h2")?.textContent ?? "k-means";
for (const {parentNode: box} of document.querySelectorAll("table")) {
  box.tabIndex = 0;
  const mark = () => box.classList.toggle("scrolls", box.scrollWidth > box.clientWidth);
  new ResizeObserver(() => requestAnimationFrame(mark)).observe(box);
}
"""
_SHEET = """
@page { @top-right { content: "Name: ______________________________"; font: 8pt sans-serif; } }
@page :first { @top-right { content: none; } }
@media print { th { font-weight: normal; } th, td { padding: 0 0.2em !important; }
  table:not([style*="100%"]) { font-size: 10pt !important; } }
"""


def render(blocks: Sequence[Block], footer: str, *, is_sheet: bool) -> str:
    head, *groups = sections(blocks)
    lines = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<link rel="icon" href="data:,">\n<title></title>',  # pandoc would print it above the <h1>.
        f"<style>{_STYLE}{_SHEET if is_sheet else ''}</style>\n</head>\n<body>",
        f"<header>{section(head, 1)}</header>",
        *(f"<section>{section(group, 1)}</section>" for group in groups),
        f"<script>{_ON_EVERY_PAGE}{_SCRIPT if groups else ''}</script>",
    ]
    if footer:
        lines.append(f"<footer>{inline(footer)}</footer>")
    picture = r'<img class="screen" (alt="[^"]*") (style="[^"]*") (src="[^"]*")>'
    later = r'<span class="screen" data-\1 data-\2 data-\3></span>'
    return re.sub(picture, later, "\n".join([*lines, "</body></html>"]))
