"""One self-contained page that steps through a run. Its script only shows and hides sections."""

from collections.abc import Sequence
from html import escape

from ..report.blocks import Block, Heading, unmarked
from .html import inline, section, sections

_STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 66em; margin: 0 auto; padding: 0 1em 2em;
  overflow-wrap: anywhere; }
h1 { font-size: 1.5em; margin: 0.7em 0 0.3em; }
h2 { font-size: 1.25em; margin: 0.8em 0 0.2em; }
h3 { font-size: 1em; margin: 0.4em 0; }
table { border-block: 2px solid; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: 0.15em 0.7em; }
th { border-bottom: 1px solid; white-space: nowrap; }
td:nth-child(2) { white-space: nowrap; }
img { width: 420px; border-radius: 4px; }
nav { position: sticky; top: 0; padding: 0.5em 0; background: Canvas;
  border-bottom: 1px solid #8886; }
button { font: inherit; padding: 0.35em 0.7em; cursor: pointer; }
output { margin: 0 0.4em; white-space: nowrap; }
footer { margin-top: 2em; font-size: 0.8em; }
.again, .stepping .away { display: none; }
@media screen { .stepping .again { display: block; } }
@media (max-width: 480px) { body { font-size: 15px; } table { font-size: 12px !important; }
  th, td { padding: 0.2em 0.3em; } }
@media print { nav { display: none; } .stepping .away { display: block; }
  body { font-size: 10pt; } img { width: 260px; } section { break-inside: avoid; } }
"""
_SCRIPT = """
const steps = [...document.querySelectorAll("section")], nav = document.querySelector("nav");
const [back, next, all] = nav.querySelectorAll("button"), page = document.body.classList;
let at = 0;
function show(step, stepping = true) {
  at = Math.max(0, Math.min(steps.length - 1, step));
  steps.forEach((section, i) => section.classList.toggle("away", i !== at));
  page.toggle("stepping", stepping);
  back.disabled = stepping && at === 0;
  next.disabled = stepping && at === steps.length - 1;
  all.textContent = stepping ? "Show all" : "One by one";
  nav.querySelector("output").textContent = stepping ? `${at + 1} of ${steps.length}` : "";
}
back.onclick = () => show(at - 1);
next.onclick = () => show(at + 1);
all.onclick = () => show(at, !page.contains("stepping"));
addEventListener("keydown", event => {
  const move = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (move && !event.altKey && !event.metaKey && !event.ctrlKey) show(at + move);
});
nav.hidden = false;
show(0);
"""
_NAV = (
    "<nav hidden><button>&larr; Back</button> <button>Next &rarr;</button> "
    '<button>Show all</button><output aria-live="polite"></output></nav>'
)


def render(blocks: Sequence[Block], footer: str, *, stepping: bool) -> str:
    head, *groups = sections(blocks)
    body, part = [], ""
    for group in groups:
        first = group[0]
        assert isinstance(first, Heading)
        # Seen alone, the update must still say which iteration it belongs to.
        again = f'<h2 class="again">{inline(part)}</h2>' if first.level == 3 else ""
        part = part if again else first.text
        body.append(f"<section>{again}{section(group, 1)}</section>")
    title = next(block.text for block in head if isinstance(block, Heading))
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<link rel="icon" href="data:,">\n<title>{escape(unmarked(title))}</title>',
            f"<style>{_STYLE}</style>\n</head>\n<body>",
            f"<header>{section(head, 1)}</header>",
            _NAV if stepping else "",
            *body,
            f"<script>{_SCRIPT}</script>" if stepping else "",
            f"<footer>{inline(footer)}</footer></body></html>",
        ]
    )
