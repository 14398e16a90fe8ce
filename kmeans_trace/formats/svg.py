"""A scene as SVG."""

from html import escape

from ..report.pictures.scene import INK, Item, Line, Scene, Symbols, Text

_CROSS = "m-7-4l3-3 4 4 4-4 3 3-4 4 4 4-3 3-4-4-4 4-3-3 4-4z"
_DOT = 'fill="{}" stroke="#fff" stroke-width=".6"'
_SYMBOLS = {  # A path from the symbol's centre, and how it is painted in a colour.
    "circle": ("m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", _DOT),
    "triangle": ("m0-5l5 9h-10z", _DOT),
    "square": ("m-3.6-3.6h7.2v7.2h-7.2z", _DOT),
    "diamond": ("m0-5l5 5-5 5-5-5z", _DOT),
    "wedge": ("m0 5l5-9h-10z", _DOT),
    "plus": ("m-1.7-5h3.4v3.3h3.3v3.4h-3.3v3.3h-3.4v-3.3h-3.3v-3.4h3.3z", _DOT),
    "bar": ("m-5-2h10v4h-10z", _DOT),
    "ring": ("m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0", 'fill="none" stroke="{}"'),
    "cross": (_CROSS, 'fill="{}" fill-opacity=".75" stroke="#000"'),
    "ghost": (_CROSS, 'fill="#fff" fill-opacity=".6" stroke="{}"'),
}


def render(scene: Scene) -> str:
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {scene.width} {scene.height}" '
        f'width="{scene.width}" height="{scene.height}" role="img" fill="{INK}" '
        'font-family="Helvetica, Arial, sans-serif" font-size="11" text-anchor="middle">',
        f"<title>{escape(scene.description)}</title>",
        f'<rect width="{scene.width}" height="{scene.height}" fill="#fff"/>',
    ]
    for (x, y), items in scene.groups:
        lines += [f'<g transform="translate({x} {y})">', *filter(None, map(_item, items)), "</g>"]
    return "\n".join([*lines, "</svg>"])


def _item(item: Item) -> str:
    if isinstance(item, Text):
        return _text(item)
    places = [f"{x:.1f} {y:.1f}" for x, y in item.places]
    if isinstance(item, Line):
        dashes = ' stroke-dasharray="5 4"' if item.dashed else ""
        return f'<path fill="none" stroke="{item.colour}"{dashes} d="M{"L".join(places)}"/>'
    return _symbols(item, places)


def _symbols(symbols: Symbols, places: list[str]) -> str:
    shape, paint = _SYMBOLS[symbols.shape]
    path = "".join(f"M{place}{shape}" for place in places)
    return path and f'<path {paint.format(symbols.colour)} d="{path}"/>'


def _text(item: Text) -> str:
    x, y = item.place
    start = f'<text x="{x:.1f}" y="{y + 4:.1f}"'
    if item.anchor != "middle":
        start += f' text-anchor="{item.anchor}"'
    end = f">{escape(item.text)}</text>"
    if not item.bold:
        return start + end
    # The halo is an element of its own, since some programs ignore paint-order.
    halo = ' font-weight="bold" fill="#fff" stroke="#fff" stroke-width="3"'
    return f'{start}{halo}{end}{start} font-weight="bold"{end}'
