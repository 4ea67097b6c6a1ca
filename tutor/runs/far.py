"""A run that estimates steps too far off to take, well enough to see where it is heading."""

from decimal import Decimal

from tutor.notation.decimals import ONE, ZERO
from tutor.notation.numbers import within
from tutor.runs.run import Run

TAKEN_EXACTLY = 300
NUDGE = Decimal("1e-12")


class FarRun(Run):
    """From half way to a far step, a line is taken to be linear, with its slope at that step."""

    def shortcut(self, name: str, t: int) -> Decimal | None:
        if t <= TAKEN_EXACTLY or self.is_linear(name):
            return super().shortcut(name, t)
        # Going through the halves from the nearest keeps the recursion shallow.
        for halvings in range((t // TAKEN_EXACTLY).bit_length(), 1, -1):
            self.at(name, t >> halvings)
        start = t // 2
        past = self.at(name, start)
        value = self.line_from(past, name, t)
        if value == past:
            return past
        # The slope is taken behind the state, since a corner may lie just ahead of it.
        nudge = ((abs(past) or ONE) * NUDGE).copy_sign(past - value)
        slope = (self.line_from(past + nudge, name, t) - value) / nudge
        if within(slope, ONE):
            return past + (t - start) * (value - past)
        fade = slope ** (t - start) if abs(slope) > Decimal("0.5") else ZERO
        return past + (value - past) * (1 - fade) / (1 - slope)
