"""Writing exact numbers as figures, with enough decimals that rounding hides nothing."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from .. import bulk
from ..exact import alike
from ..exact.rounding import Root, Value, magnitude, rounded
from ..options import Display
from ..steps import Point
from .markup import END, END_POWER, FRACTION, GLUE, MINUS, OVER, POWER, ROUNDED, radical

_SPARE = 6  # A number that ends within this many more decimals counts as short, and is shown whole.
_Z_DIGITS = 14  # The most that are shown of a z-score figure, unless two need more to differ.


def decimal(value: Fraction, places: int) -> str:
    """A value that ends within so many places, without trailing zeros."""
    digits = str(abs(value.numerator) * 10**places // value.denominator)
    short = digits.rstrip("0")
    number = Decimal(f"{short}e{len(digits) - len(short) - places}" if short else 0)
    text = f"{number:f}"
    if len(text) - len(short) > 10:  # A long run of zeros is easier read as a power of ten.
        mantissa, power = f"{number:e}".replace("+", "").replace("-", MINUS).split("e")
        text = f"{mantissa}{POWER}{power}{END_POWER}"
    return MINUS + text if value < 0 else text


class Figures:
    """The way that one set of points, and all that is worked out from them, is written."""

    def __init__(self, points: Sequence[Point], display: Display, *, inexact: bool = False) -> None:
        """inexact points are z-scores."""
        self.display, self.inexact = display, inexact
        self.needed = max(3, *map(_places_for, bulk.ranges(points), bulk.denominators(points)))
        self.places = self.needed if display.decimals is None else display.decimals

    def _known(self, value: Value) -> Value | None:
        """The value itself; but of one made of z-scores, only a short one is known exactly."""
        return alike.short(value) if self.inexact else value

    def _ending_within(self, value: Fraction, places: int) -> Fraction | None:
        """The value, if it is known to have no more decimals than that."""
        known = self._known(value)
        if isinstance(known, Fraction) and 10**places % known.denominator == 0:
            return known
        return None

    def number(self, value: Value, places: int | None = None) -> str:
        """A result."""
        known = self._known(value) if self.display.fractions else None
        return (known is not None and _fraction(known)) or self.in_decimals(value, places)

    def in_decimals(self, value: Value, places: int | None) -> str:
        known = self._known(value)
        return self.noisy(value, places) if known is None else self._rounded(known, places)

    def noisy(self, value: Value, places: int | None = None) -> str:
        """A result of which only the first digits are known."""
        most = max(_Z_DIGITS - 1 - magnitude(value), 0)
        places = min(self.places if places is None else places, most)
        return self._rounded(value, places).removesuffix(ROUNDED) + ROUNDED

    def _rounded(self, value: Value, places: int | None) -> str:
        places = self.places if places is None else places
        shown = rounded(value, places, self.display.rounding)
        if shown == 0 and self.display.decimals is None:
            places = self._enough(value, places)
            shown = rounded(value, places, self.display.rounding)
        return decimal(shown, places) + ("" if shown == value else ROUNDED)

    def square(self, value: Fraction) -> str:
        """A result in squared units."""
        return self.number(value, self.places_for_square(value))

    def places_for_square(self, value: Fraction) -> int:
        """Twice the data's decimals, but no more than three where they would pass seven digits."""
        if self.display.decimals is not None:
            return self.display.decimals
        return min(2 * self.needed - 3, max(3, 6 - magnitude(value or Fraction(1))))

    def measured(self, value: float, places: int | None = None) -> str:
        """A result that was worked out in floats: never a fraction, and never called exact."""
        return self._rounded(Fraction(f"{value:.13g}"), places).removesuffix(ROUNDED) + ROUNDED

    def ratio(self, value: float) -> str:
        """The same for one without units, from -1 to 1."""
        places = self.display.decimals
        return self.measured(round(value, 12), 3 if places is None else places)

    def given(self, value: Fraction) -> str:
        """A number that goes into the working: whole if it is short, as the data mostly is."""
        places = max(self.places, self.needed) + _SPARE
        whole = self._ending_within(value, places)
        return self.number(value) if whole is None else decimal(whole, places)

    def term(self, value: Fraction, working: str) -> str:
        """A square that comes from some working: whole if it is short and that is not rounded."""
        places = 2 * max(self.places, self.needed)
        is_short = self._ending_within(value, places) is not None
        if is_short and value * 10**places < 10**12 and ROUNDED not in working:
            return self.number(value, places)
        return self.square_addend(value)

    def square_addend(self, value: Fraction) -> str:
        return self.addend(value, self.places_for_square(value))

    def addend(self, value: Value, places: int | None = None) -> str:
        """A term of a sum. It is never written as 0 unless it is 0, or the sum would seem wrong."""
        return self.number(value, self._enough(value, self.places if places is None else places))

    def _enough(self, value: Value, places: int) -> int:
        """So many decimals or, if those show nothing of the value, enough for three digits."""
        is_lost = rounded(value, places, self.display.rounding) == 0 != value
        return 2 - magnitude(value) if is_lost else places

    def apart(self, values: Sequence[Value], places: int | None = None) -> list[str]:
        """Distances to be compared, with more decimals if any that differ would print alike."""
        places, rule = self.places if places is None else places, self.display.rounding
        if self.inexact:
            squares = alike.evened([x.square if isinstance(x, Root) else x * x for x in values])
            values = [values[squares.index(square)] for square in squares]
            values = [alike.short(value) or value for value in values]
        different = set(values)
        while len({rounded(v, places, rule) for v in different}) < len(different):
            places += 1
        figures = [self.number(value, places) for value in values]
        if len(set(figures)) < len(different):  # Z-scores that agree in all their usual digits.
            return [self._rounded(value, places) for value in values]
        return figures


def bracketed(figures: Iterable[str]) -> str:
    """Coordinates as (1, 5). On a line they need no brackets."""
    items = list(figures)
    space = GLUE if len(items) <= 4 and sum(map(len, items)) < 40 else " "
    return items[0] if len(items) == 1 else f"({f',{space}'.join(items)})"


def _fraction(value: Value) -> str | None:
    """The value as 11/3 or sqrt(13), unless that is too long to be of use."""
    if isinstance(value, Root):
        return (inside := _fraction(value.square)) and radical(inside)
    if value.denominator > 10**9:
        return None
    top, sign = abs(value.numerator), MINUS if value < 0 else ""
    if value.denominator == 1:
        return decimal(value, 0)
    return f"{sign}{FRACTION}{top}{OVER}{value.denominator}{END}"


def _places_for(extremes: tuple[Fraction, Fraction], denominator: int) -> int:
    """Decimals enough for three digits of a column's range, and for its own values if short."""
    low, high = extremes
    span = high - low or abs(low)
    if span == 0:
        return 0
    places = 2 - magnitude(span)
    own = (p for p in range(max(places, 3) + _SPARE) if 10**p % denominator == 0)
    return max(places, next(own, 0))
