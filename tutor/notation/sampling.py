"""Seeded points inside each symbol's domain, the same on every machine."""

from decimal import Decimal
from typing import Literal

Domain = Literal["positive", "fraction", "count", "whole", "real", "nonzero"]

POINTS = 10
_COUNTS = (3, 1, 2, 5, 4, 7, 2, 12, 30, 6)
_SCALES = (0, 0, -1, 1, 0, -2, 0, 2, -4, 4)  # powers of ten


def seeded(*labels: object) -> int:
    """A large number that depends on the labels alone."""
    from hashlib import sha256  # OpenSSL, which marking a number does without

    return int.from_bytes(sha256(repr(labels).encode()).digest()[:8])


def sample(name: str, domain: Domain, point: int) -> Decimal:
    """The value of `name` at that point. The first point is a friendly one, to show people."""
    draw = seeded(name, point)
    if domain in ("count", "whole"):
        # t takes every count in turn; other counts do too, out of step with it and each other.
        place = (
            point
            if name == "t"
            else point * (3, 7)[seeded(name) % 2] + seeded(name) // 2 % 5 * 2 + 5
        )
        count = _COUNTS[place % len(_COUNTS)]
        return Decimal(0 if domain == "whole" and point == 6 else count)
    if domain == "fraction":
        return Decimal(6 + draw % 4) / 10 if point == 0 else Decimal(2000 + draw % 7990) / 10_000
    size = Decimal(2 + draw % 7) if point == 0 else Decimal(300 + draw % 2700) / 1000
    size = size.scaleb(_SCALES[(point + draw // 10**6 % 3 * bool(point)) % len(_SCALES)])
    if domain == "positive" or point == 0:
        return size
    if domain == "real" and draw // 10**9 % 5 == 0:
        return Decimal(0)
    return -size if (point + seeded(name)) % 2 else size
