"""What cards count in the drawing games: whole numbers, unless a hypothesis brings fractions."""

from decimal import Decimal
from fractions import Fraction

#: A card's value, a sum, or its points. One that is whole is an ``int``.
Count = int | Fraction

#: A ``float`` stands for the nearest fraction with no larger denominator, so 1 / 3 is a third.
_FINEST = 10**6


def exact(number: Count | float | Decimal) -> Count:
    """The number as a count. It must be finite."""
    if type(number) is int:
        return number
    found = Fraction(number)
    found = found.limit_denominator(_FINEST) if isinstance(number, float) else found
    return found.numerator if found.denominator == 1 else found


def as_json(count: Count) -> int | float:
    """The count as JSON has it: an integer if it is whole, and otherwise the nearest float."""
    return count.numerator if count.denominator == 1 else float(count)


def written(count: Count) -> str:
    """The count exactly: as a decimal such as 3.5 if there is a short one, or else as 10/3."""
    if count.denominator == 1 or _FINEST % count.denominator:
        return str(count)
    return str(Decimal(count.numerator) / count.denominator)
