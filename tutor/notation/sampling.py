"""Seeded points inside each symbol's domain, the same on every machine."""

from decimal import Decimal
from functools import lru_cache
from typing import Literal

Domain = Literal["positive", "fraction", "count", "whole", "real", "nonzero"]

POINTS = 10
_STEPS = (3, 1, 2, 5, 4, 7, 2, 12, 6, 200)
_COUNTS = (3, 1, 2, 5, 4, 7, 2, 12, 6, 25)
_SCALES = (0, 0, -1, 1, 0, -2, 0, 2, -4, 4)  # powers of ten


@lru_cache(maxsize=4096)
def seeded(*labels: object) -> int:
    """A large number that depends on the labels alone."""
    from hashlib import sha256  # OpenSSL, which marking a number does without

    return int.from_bytes(sha256(repr(labels).encode()).digest()[:8])


def sample(name: str, domain: Domain, point: int) -> Decimal:
    """The value of `name` at that point. The first point is a friendly one, to show people."""
    draw, step = seeded(name, point), _STEPS[point % len(_STEPS)]
    if domain in ("count", "whole"):
        if domain == "whole" and point == 6:
            return Decimal(0)
        # Other counts take their values in orders of their own, out of step with t's.
        stride, start = (3, 7)[seeded(name) % 2], seeded(name, "start") % 5 * 2 + 1
        return Decimal(step if name == "t" else _COUNTS[(start + point * stride) % len(_COUNTS)])
    if domain == "fraction":
        # A far step gets a fraction near 1, so that ρᵗ does not vanish below the 50 digits.
        least = 9500 if step > max(_COUNTS) else 2500
        return (
            Decimal(6 + draw % 4) / 10
            if point == 0
            else Decimal(least + draw % (9990 - least)) / 10_000
        )
    if point == 0:
        return Decimal(2 + draw % 7)
    scale = _SCALES[(point + draw // 10**6 % 3) % len(_SCALES)]
    size = Decimal(300 + draw % 2700).scaleb(scale - 3)
    if domain == "positive":
        return size
    if domain == "real" and draw // 10**9 % 5 == 0:
        return Decimal(0)
    return -size if (point + seeded(name)) % 2 else size
