"""Seeded points inside each symbol's domain, the same on every machine."""

import hashlib
from decimal import Decimal
from functools import lru_cache
from typing import Literal

Domain = Literal["positive", "fraction", "count", "whole", "real", "nonzero"]

POINTS = 10
_STEPS = (3, 1, 2, 5, 4, 7, 2, 12, 6, 200)
_COUNTS = (3, 1, 2, 5, 4, 7, 2, 12, 6, 25)
_SCALES = (0, 0, -1, 1, 0, -2, 0, 2, -4, 4)  # powers of ten


def seeded(*labels: object) -> int:
    """Return a pseudo-random 64-bit number that depends only on the labels."""
    return int.from_bytes(hashlib.sha256(repr(labels).encode()).digest()[:8])


@lru_cache(maxsize=4096)
def sample(name: str, domain: Domain, point: int) -> Decimal:
    """Return the value of the symbol `name`, within its domain, at sample point number `point`.

    Point 0 has small, round values, which are fit to show to people.
    """
    if domain == "whole" and point == 6:
        return Decimal(0)
    if domain in ("count", "whole"):
        return Decimal(_count(name, point))
    if domain == "fraction":
        return _fraction(name, point)
    size = _size(name, point)
    if domain == "positive" or point == 0:
        return size
    is_one_in_five = seeded(name, point) // 10**9 % 5 == 0
    if domain == "real" and is_one_in_five:
        return Decimal(0)
    return -size if (point + seeded(name)) % 2 else size


def _count(name: str, point: int) -> int:
    """Return the positive whole number that `name` has at that sample point."""
    if name == "t":
        return _STEPS[point % len(_STEPS)]
    # Other counts take their values in orders of their own, out of step with t's.
    stride = 7 if seeded(name) % 2 else 3
    start = seeded(name, "start") % 5 * 2 + 1
    return _COUNTS[(start + point * stride) % len(_COUNTS)]


def _fraction(name: str, point: int) -> Decimal:
    """Return the value between 0 and 1 that `name` has at that sample point."""
    draw = seeded(name, point)
    if point == 0:
        return Decimal(6 + draw % 4) / 10
    # A far step gets a fraction near 1, so that ρᵗ does not vanish below the 50 digits.
    is_far = _count("t", point) > max(_COUNTS)
    least = 9500 if is_far else 2500
    return Decimal(least + draw % (9990 - least)) / 10_000


def _size(name: str, point: int) -> Decimal:
    """Return the positive value that `name` has at that sample point.

    It is a whole number from 2 to 8 at point 0. At other points, scales vary widely.
    """
    draw = seeded(name, point)
    if point == 0:
        return Decimal(2 + draw % 7)
    offset = draw // 10**6 % 3  # so that the names at one point are not all of one scale
    scale = _SCALES[(point + offset) % len(_SCALES)]
    return Decimal(300 + draw % 2700).scaleb(scale - 3)
