"""Where things go in a plot of clusters: boundaries, arrows and names."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from ..markup import width
from .axes import LEFT, TOP, WIDTH, Area
from .scene import INK, Item, Line, Pixel, Text

Box = tuple[float, float, float, float]  # A centre, a half width and a half height.


def boundaries(centres: Sequence[Pixel], weights: Pixel, area: Area) -> Iterator[Line]:
    """Where two centroids are equally the nearest. weights turn squared pixels into distances."""

    def side(a: Pixel, b: Pixel) -> tuple[float, float, float]:  # Nearer a where px + qy <= r.
        p, q = weights[0] * (b[0] - a[0]), weights[1] * (b[1] - a[1])
        return p, q, (p * (a[0] + b[0]) + q * (a[1] + b[1])) / 2

    walls = [(-1, 0, -area.left), (1, 0, area.right), (0, -1, -TOP), (0, 1, area.bottom)]
    for a, b in combinations(dict.fromkeys(centres), 2):
        p, q, _ = side(a, b)
        x, y, low, high = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, -math.inf, math.inf
        # Walk from the midpoint along (-q, p), as far as the walls and other centroids allow.
        for u, v, limit in [*walls, *(side(a, c) for c in centres if c not in (a, b))]:
            rate, room = v * p - u * q, limit - u * x - v * y
            if rate > 0:
                high = min(high, room / rate)
            elif rate < 0:
                low = max(low, room / rate)
            elif room < 0:
                high = -math.inf
        if -math.inf < low < high < math.inf:
            yield Line([(x - q * low, y + p * low), (x - q * high, y + p * high)], dashed=True)


def arrow(a: Pixel, b: Pixel) -> Iterator[Line]:
    """A shaft and a head, if there is room to see them."""
    length = math.dist(a, b)
    if length >= 3:
        dx, dy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
        x, y = (b[0] - 7 * dx, b[1] - 7 * dy) if length > 16 else b
        left, right = ((x - 6 * dx + s * dy, y - 6 * dy - s * dx) for s in (3, -3))
        yield Line([a, (x, y)], INK)
        yield Line([left, (x, y), right], INK)


def clipped(text: str, most: int, others: Iterable[str]) -> str:
    """The text in so many letters, unless no such cut tells it from the others.

    >>> [clipped("Customer 17", 6, others) for others in (["Shop"], ["Customer 18"])]
    ['Cust..', '..17']
    """
    if len(text) <= most:
        return text
    rivals, room = [other for other in others if other != text], most - 2
    if not any(other.startswith(text[:room]) for other in rivals):
        return text[:room] + ".."
    # Show it from the word in which it parts from the likest of them, or else from that letter.
    parting = max(n for n in range(len(text) + 1) if any(x.startswith(text[:n]) for x in rivals))
    for start in (text.rfind(" ", 0, parting + 1) + 1, len(text) - room, parting):
        is_whole = len(text) - start <= room
        piece = text[start:] if is_whole else text[start : start + room - 2]
        cut = f"..{piece}" if is_whole else f"..{piece}.."
        is_own = not any(x.endswith(piece) if is_whole else piece in x for x in rivals)
        if piece and is_own:
            return cut
    return text


def apart(places: Mapping[int, Pixel], gap: int, most: int) -> list[int]:
    """Up to so many of the points, each at least gap from the others."""
    kept: list[int] = []
    for i, place in places.items():
        if len(kept) < most and all(math.dist(place, places[other]) >= gap for other in kept):
            kept.append(i)
    return kept


class Namer:
    """Puts each name in the first free spot beside its place."""

    def __init__(
        self, taken: Sequence[Pixel], visitors: Sequence[Pixel], names: Sequence[str], area: Area
    ) -> None:
        # In a crowd a name may cover points of the run, but never a new point or another name.
        self.points = [(x, y, 5.0, 5.0) for x, y in taken]
        self.kept = [(x, y, 8.0, 8.0) for x, y in visitors]
        self.names, self.area = names, area

    def centroid(self, place: Pixel, name: str) -> Text:
        spot = self._take(place, name, self.points) or self._anywhere(place, name, 0)
        return Text(spot, name, bold=True)

    def point(self, place: Pixel, name: str, others: Sequence[Pixel]) -> list[Item]:
        """The name, shortened if need be; or none, rather than one that seems another point's."""
        for text in dict.fromkeys(clipped(name, most, self.names) for most in (16, 9, 5)):
            if spot := self._take(place, text, self.points, others):
                return [Text(spot, text)]
        return []

    def pointer(self, place: Pixel, name: str) -> list[Item]:
        """The name further off, with a line to its point."""
        text, (x, y) = clipped(name, 9, self.names), place
        spots = (self._take(place, text, self.points, (), extra) for extra in range(12, 100, 12))
        u, v = next(filter(None, spots), None) or self._anywhere(place, text, 12)
        near, far = 8 / math.dist(place, (u, v)), 1 - 8 / math.dist(place, (u, v))
        return [Line([(x + t * (u - x), y + t * (v - y)) for t in (near, far)]), Text((u, v), text)]

    def _anywhere(self, place: Pixel, name: str, least: int) -> Pixel:
        """A spot that may cover points of the run. Failing even that, one above the frame."""
        spots = (self._take(place, name, [], (), extra) for extra in range(least, 100, 12))
        return next(filter(None, spots), (place[0], TOP - 7))

    def _take(
        self,
        place: Pixel,
        name: str,
        points: Sequence[Box],
        rivals: Sequence[Pixel] = (),
        extra: int = 0,
    ) -> Pixel | None:
        (x, y), half = place, 3.4 * width(name)
        side, up = half + 9 + extra, 15 + extra
        spots = [(x, y - up), (x, y + up), (x + side, y), (x - side, y)]
        spots += [(x + a * (side - 2), y + b * (up - 3)) for a in (1, -1) for b in (-1, 1)]
        (left, right, bottom), boxes = self.area, [*self.kept, *points]
        for u, v in spots:
            # Beside a narrowed frame there is room on the right, though not across its edge.
            across = left + half < u < right - half or right + half < u < LEFT + WIDTH - half
            free = all(abs(u - p) >= half + a or abs(v - q) >= 5.5 + b for p, q, a, b in boxes)
            reach = math.dist((u, v), place)
            is_own = all(math.dist((u, v), rival) >= reach for rival in rivals)
            if across and TOP + 5 < v < bottom - 5 and free and is_own:
                self.kept.append((u, v, half, 5.5))
                return u, v
        return None
