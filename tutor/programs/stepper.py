"""A few steps of very many rules. The lab builds streams for each run; here they are shared."""

import math
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import repeat

from tutor.course.recurrences import Lines
from tutor.notation.environment import Environment
from tutor.notation.errors import NotationError
from tutor.notation.evaluate import evaluate
from tutor.notation.tree import Name, Node
from tutor.runs.columns import is_plain, steps_back
from tutor.runs.floats import NO_VALUE, Floats, Stream

Key = str | tuple[str, int]  # a name; or a quantity, and how many steps back


class Stepper(dict[Key, float]):
    """The values of the step that is being taken. Each is worked out when it is first read."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Lines = {}
        self.constants: Mapping[str, float] = {}
        self.history: list[dict[Key, float]] = []
        self._floats = Floats(self._stream_of, divide=_as_numpy_divides)
        self._streams: dict[Node, Stream] = {}

    def path(
        self,
        lines: Lines,
        constants: Mapping[str, float],
        start: float,
        inputs: Sequence[Mapping[str, float]],
    ) -> Iterator[float]:
        """θ after each step. `inputs` has each step's g and t, and any constant that changes."""
        self.lines, self.constants, self.history = lines, constants, [{"theta": start}]
        for given in inputs:
            self.clear()
            self.update(given)
            yield self["theta"]
            self.finish_the_step()
            self.history.append(self.copy())

    def finish_the_step(self) -> bool:
        """Returns whether every quantity has a value."""
        return math.isfinite(sum(self[name] for name, _ in self.lines))

    def past(self, name: str, step: int) -> float:
        if step >= len(self.history):
            return self[name]
        if step == 0 and name != "theta":
            return self.constants.get(f"{name}_0", 0.0)
        return self.history[step][name] if step >= 0 else 0.0

    def __missing__(self, key: Key) -> float:
        if isinstance(key, tuple):
            return self.past(key[0], len(self.history) - key[1])
        line = self.lines.get((key, len(self.history))) or self.lines.get((key, None))
        if line is None:
            return self.constants[key]
        self[key] = math.nan  # which stands if the line has no value, or needs itself
        try:
            self[key] = next(self._streams.get(line) or self._new_stream(line))
        except (*NO_VALUE, NotationError):
            return math.nan
        return self[key]

    def _new_stream(self, line: Node) -> Stream:
        in_decimals = (float(evaluate(each, _Past(self))) for each in [line])
        return (
            self._streams.setdefault(line, self._floats.of(line)) if is_plain(line) else in_decimals
        )

    def _stream_of(self, name: Name) -> Stream:
        back = steps_back(name)
        return map(self.__getitem__, repeat((name.name, back) if back else name.name))


class _Past(Environment):
    """For a line that no stream can follow, such as a sum."""

    def __init__(self, stepper: Stepper) -> None:
        known = {**stepper.constants, "t": stepper["t"]}
        super().__init__({name: Decimal(value) for name, value in known.items()})
        self.stepper = stepper

    def value(self, name: Name, index: int | None) -> Decimal:
        if index is None:
            return super().value(name, index)
        return Decimal(self.stepper.past(name.name, index))


def _as_numpy_divides(top: float, bottom: float) -> float:
    return top / bottom if bottom else top * math.inf
