"""Finding the learner's line that first makes a wrong value, and what it should compute.

The code is run once more and watched. A value is *right* if it is, step after step, some piece of
the rule. The search starts at the wrong θ, and goes back through the wrong values that it was made
from, to a line that was given only right ones.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import product

from msgspec import Struct

from tutor.course.rules import Recurrences, RuleLines
from tutor.diagnosis.differences import counts_steps
from tutor.diagnosis.harness.messages import Event, Numbers
from tutor.diagnosis.probes import Case, Judge
from tutor.diagnosis.starters import PythonPrinter
from tutor.maths.tree import (
    PREVIOUS,
    Divisor,
    Name,
    Negate,
    Node,
    Number,
    T,
    children,
    names,
    rewrite,
    walk,
)

CLOSE = 3e-6  # how near two values must be, for their size, to count as the same
ROOT_NAME = re.compile("rms|sqrt|root|std|denom")
POWERS = (1, -1, 0.5, -0.5)

Series = dict[int, float]  # a value at each step


class Culprit(Struct, frozen=True):
    """A statement that is to blame, and the first quantity of the rule that it spoils.

    `spoilt` is the statement that makes that quantity, which is often the same one.
    """

    event: Event
    spoilt: Event | None = None
    right_value: float | None = None
    formula: str = ""  # Python for the right value, in the learner's names
    right_so_far: tuple[str, ...] = ()  # the learner's names for the quantities that are right
    is_not_kept: bool = False  # it makes the right θ, which then goes nowhere


class Pieces:
    """The value of every piece of a rule's lines, at each step of one case.

    Each step starts from the θ that the code really had, so that one wrong step spoils no other.
    """

    def __init__(self, lines: RuleLines, fitted: Mapping[str, float], case: Case) -> None:
        self.lines = lines
        quantities = [Name(name, at) for name, _ in lines for at in (T, PREVIOUS)]
        written = (node for line in lines.values() for node in walk(line))
        found = [*quantities, Name("g", T), *written]
        nodes = [each for each in dict.fromkeys(found) if not isinstance(each, Divisor)]
        labelled: RuleLines = {(f"#{n}", None): node for n, node in enumerate(nodes)}
        columns = Judge().columns(lines | labelled, fitted, case)
        self.values = {node: columns[f"#{n}"] for n, node in enumerate(nodes)}
        self.constants = set(case.constants.values())
        self.eta = case.constants.get("eta", fitted.get("eta", 1.0))

    def of(self, name: str, at: Node = T) -> Series:
        """Return a quantity at each step or, with PREVIOUS, at the step before."""
        return self.values[Name(name, at)]

    def right_values(self) -> Iterator[Series]:
        """Yield every value that right code may compute on its way, apart from its sign.

        Besides the pieces, code may fold in the rate, take a root early, move θ in two goes, or
        gather the bias corrections into one factor.
        """
        before = self.of("theta", PREVIOUS)
        for own in self.values.values():
            yield own
            yield {t: value * self.eta for t, value in own.items()}
            yield {t: value / self.eta for t, value in own.items()}
            yield {t: abs(value) ** 0.5 for t, value in own.items()}
            yield {t: before[t] - value for t, value in own.items()}
        yield dict.fromkeys(before, 1.0)
        timed = [own for node, own in self.values.items() if _depends_only_on_time(node)]
        factors = [
            {t: abs(x) ** power if x else 0 for t, x in own.items()}
            for own in timed
            for power in POWERS
        ]
        for one, other, scale in product(
            factors, [*factors, dict.fromkeys(before, 1.0)], (1, self.eta)
        ):
            yield {t: scale * one[t] * other[t] for t in before}


class Inquiry:
    """The events of a watched run, set against the rule that the code should have followed.

    `right` has that rule's pieces, and `wrong` those of the rule that the code behaves like, if one
    was found. `step` is the first step at which θ is wrong. `constants` has the code's name for
    each constant that it takes.
    """

    def __init__(
        self,
        events: list[Event],
        case: Case,
        step: int,
        rule: Recurrences,
        right: Pieces,
        wrong: Pieces | None,
        constants: Mapping[str, str],
    ) -> None:
        self.constants = constants
        self.events = events
        self.step = step
        self.rule = rule
        self.right = right
        self.wrong = wrong
        self.thetas: Numbers = [case.start, *case.thetas]
        self.right_values = list(right.right_values())
        # A statement's first run in one step is matched with its first run in the next.
        self.repeats: dict[int, dict[int, Event]] = {}
        runs: Counter[object] = Counter()
        by_run: dict[object, dict[int, Event]] = defaultdict(dict)
        for place, event in enumerate(events):
            runs[event.step, event.line, event.name] += 1
            self.repeats[place] = by_run[
                event.line, event.name, runs[event.step, event.line, event.name]
            ]
            if 0 < event.step < len(self.thetas):
                self.repeats[place][event.step] = event

    def culprits(self, with_counter: bool) -> list[Culprit]:
        """Return the statements to blame. `with_counter` adds the one that sets the counter."""
        now = [place for place, each in enumerate(self.events) if each.step == self.step]
        if self.thetas[self.step] == self.thetas[self.step - 1]:
            right = self.right.of("theta")[self.step]
            lost = (self.events[each] for each in now if _holds(self.events[each].made, right))
            if event := next(lost, None):
                return [Culprit(event, is_not_kept=True)]
        made_theta = [each for each in now if self._meaning(each) == "theta"]
        made_step = [each for each in now if self._meaning(each) == "step"]
        # A list or a dictionary of all the parameters only gathers what other lines have made.
        alone = [each for each in made_theta if len(set(self.events[each].made)) == 1]
        last = (alone or made_theta or made_step)[-1:]
        paths = {path[0]: path for place in last for path in self._paths(place, [])}
        found = [self._culprit(path) for _, path in sorted(paths.items())]
        for place in sorted(paths)[:1] if with_counter else ():
            counts = (each for each in self._inputs(place) if self.events[each].is_count)
            found += [Culprit(self.events[each]) for each in counts][:1]
        return found

    def _paths(self, place: int, onward: list[int]) -> list[list[int]]:
        """Return a path for each origin of a wrong value: the events from there to θ."""
        event, path = self.events[place], [place, *onward]
        inputs = [each for each in self._inputs(place) if self._is_wrong(each, event.step)]
        found = [longer for each in inputs for longer in self._paths(each, path)]
        # A statement that only copies a value is at fault only if it stores it for a later step.
        repeats = [event, *self.repeats[place].values()]
        is_a_copy = any(
            all(set(each.made) <= set(each.read.get(text, ())) for each in repeats)
            for text in event.read
        )
        is_stored = bool(onward) and self.events[onward[0]].step > event.step
        return found or ([path] if is_stored or not is_a_copy else [])

    def _inputs(self, place: int) -> list[int]:
        """Return the events that made what this one read, or what its calls returned to it."""
        event = self.events[place]
        found = [each for each in range(event.began, place) if not self.events[each].name]
        found = [each for each in found if self.events[each].line != event.line]
        for text, numbers in event.read.items():
            earlier = [(n, self.events[n]) for n in reversed(range(event.began))]
            sharing = [(n, each) for n, each in earlier if set(each.made) & set(numbers)]
            by_name = [n for n, each in sharing if each.name == text]
            by_value = [n for n, each in sharing if any(each.made) and not each.is_count]
            by_value.sort(key=lambda n: len(set(self.events[n].made)) > 1)
            is_a_constant = self.right.constants.issuperset(numbers)
            found += (by_name if by_name or is_a_constant else by_value)[:1]
        return list(dict.fromkeys(found))

    def _is_wrong(self, place: int, read_at: int) -> bool:
        """Say whether an event made a wrong value, for a statement that reads it at some step."""
        event = self.events[place]
        if event.is_count:
            return False
        if event.step == 0:
            return not any(_holds(event.made, own[1], is_signed=False) for own in self.right_values)
        if event.step < read_at:
            states = (self.right.of(name)[event.step] for name in self.rule.state - {"g"})
            kept = [each * scale for each in states for scale in (1, self.right.eta)]
            kept.append(self.thetas[event.step] or 0)
            is_constant = len({tuple(each.made) for each in self.repeats[place].values()}) == 1
            is_kept = any(_holds(event.made, each, is_signed=False) for each in kept)
            return not is_kept and not (is_constant and not self._is_wrong(place, event.step))
        if self._is_overwritten_while_right(place):
            return False
        if self._wrong_quantity(place) in self.rule.state:
            return True  # although it may be a piece of the rule, as g² is with no history
        if ROOT_NAME.search(event.name.lower()):
            roots = (each for each in self.right.values if getattr(each, "function", "") == "sqrt")
            under = (self.right.values[children(each)[0]] for each in roots)
            if any(self._follows(place, each) for each in under):
                return True  # it is a piece of the rule, but its name says that it is the root
        if self._is_a_right_piece_so_far(place):
            return False
        varying = (own for own in self.right_values if any(own.values()))
        return not any(self._follows(place, own, is_signed=False) for own in varying)

    def _is_overwritten_while_right(self, place: int) -> bool:
        """Say whether an event gives state its right value, which a later line then replaces.

        `v = rho*v + …` does so before `v /= 1 - rho**t`, and goes wrong only by reading that back.
        """
        event = self.events[place]
        states = (self.right.of(name)[event.step] for name in self.rule.state - {"g", "theta"})
        later = (each for each in self.events[place + 1 :] if each.step == event.step)
        is_replaced = any(each.name == event.name and each.line != event.line for each in later)
        return bool(event.name) and is_replaced and any(_holds(event.made, x) for x in states)

    def _is_a_right_piece_so_far(self, place: int) -> bool:
        """Say whether an event makes a piece of the rule that only a later line's slip will spoil.

        `mean *= rho` is one, if the next line adds the wrong amount to it.
        """
        event, wrong = self.events[place], self.wrong.values if self.wrong else {}
        shared = (node for node in wrong if node in self.right.values and children(node))
        return any(
            _holds(event.made, self.right.values[node][event.step])
            and self._follows(place, wrong[node])
            for node in shared
        )

    def _follows(self, place: int, values: Series, is_signed: bool = True) -> bool:
        """Say whether a statement makes these values at every step, or so far if it is earlier."""
        repeats, own = self.repeats[place], self.events[place].step
        steps = repeats if own >= self.step else [own]
        return all(t in repeats and _holds(repeats[t].made, values[t], is_signed) for t in steps)

    def _wrong_quantity(self, place: int) -> str:
        """Return the quantity whose wrong value, by the slips that were found, an event makes."""
        event = self.events[place]
        is_given = not event.read or (
            self._follows(place, self.right.of("g")) and event.name not in event.read
        )
        for name in self.rule.quantities if self.wrong and not is_given else ():
            assert self.wrong
            is_right = self._follows(place, self.right.of(name), is_signed=False)
            if not is_right and self._follows(place, self.wrong.of(name), is_signed=False):
                return name
        return ""

    def _meaning(self, place: int) -> str:
        """Return the quantity that an event stands for, if its value or its later use tells."""
        event = self.events[place]
        if not 0 < event.step < len(self.thetas):
            return ""
        old, new = self.thetas[event.step - 1 : event.step + 1]
        if new is None or old is None:
            return "theta" if None in event.made and _holds_any(event.read, old) else ""
        if new in event.made or (_holds(event.made, new) and not _holds(event.made, old)):
            return "theta"
        wrong = self._wrong_quantity(place)
        if wrong not in self.rule.state and _holds(event.made, old - new, is_signed=False):
            return "step"
        return wrong or self._state_kept_in(place)

    def _state_kept_in(self, place: int) -> str:
        """Return the first state that no line gets right, if the next step reads this event."""
        event, later = self.events[place], self.repeats[place].get(self.events[place].step + 1)
        if not later or not _holds_any(later.read, event.made[0]) or len(set(event.made)) > 1:
            return ""
        own_line = (each for each in self.events if each.line == event.line)
        if any(self.thetas[self.step] in each.made for each in own_line):
            return ""  # it is θ, of another tensor
        state = (name for name in self.rule.quantities if name in self.rule.state - {"theta"})
        return next((name for name in state if not self._name_for(name, len(self.events))), "")

    def _name_for(self, quantity: str, before: int) -> str:
        """Return the learner's name for a quantity, if a line of the step makes it rightly."""
        now = (each for each in range(before) if self.events[each].step == self.step)
        right = (each for each in now if self._follows(each, self.right.of(quantity)))
        return next((self.events[each].name for each in right), "")

    def _culprit(self, path: list[int]) -> Culprit:
        """Return the blame for the first event of a path, with the first quantity along it."""
        event = self.events[path[0]]
        now = (each for each in path if self.events[each].step == self.step)
        place = next((each for each in now if self._meaning(each)), path[-1])
        quantity, spoilt = self._meaning(place), self.events[place]
        old, new = self.thetas[self.step - 1 : self.step + 1]
        # Code may keep a step, or a velocity, with the opposite sign and then add it.
        is_negated = quantity == "step" and bool(old and new) and _holds(spoilt.made, new - old)  # type: ignore[operator]
        if self.wrong and quantity not in ("theta", "step"):
            is_negated = not self._follows(place, self.wrong.of(quantity))
            is_negated &= self._follows(place, self.wrong.of(quantity), is_signed=False)
        line = self.right.lines.get((quantity, self.step)) or self.right.lines[quantity, None]
        formula = self._in_own_names(
            Negate(line) if is_negated else line, place, quantity, is_negated
        )
        shown = (name for name in self.rule.quantities if name not in ("theta", "rate", "step"))
        right_so_far = (self._name_for(name, path[0]) for name in shown)
        value = self.right.of(quantity)[self.step] * (-1 if is_negated else 1)
        return Culprit(
            event, spoilt, value, formula, tuple(dict.fromkeys(filter(None, right_so_far)))
        )

    def _in_own_names(self, formula: Node, place: int, quantity: str, is_negated: bool) -> str:
        """Return a formula as Python, in the variables that the code has when it reaches an event.

        A quantity that the code has no variable for is written out in full. Return "" if the
        code lacks some state, or a counter, that the formula needs.
        """
        held = {t: self._variables_at(event) for t, event in self.repeats[place].items()}
        target, spellings = self.events[place].name, {}

        def holding(values: Series, shift: int = 0) -> str:
            """Return the variable that holds these values, less `shift`, at every step, or ""."""
            texts = reversed(held[self.step])
            fits = (
                each
                for each in texts
                if all(_is_close(held[t].get(each), values[t] - shift) for t in held)
            )
            return next(fits, "")

        def spelt(text: str) -> Name:
            """Return a name that prints as this text."""
            spellings[f"#{text}"] = text
            return Name(f"#{text}")

        def spell(node: Node) -> Node | None:
            """Return a name in the learner's terms, and None for any other node."""
            if not isinstance(node, Name):
                return None
            values = self.right.values[node]
            # At the first step, several quantities are g by chance.
            is_like_g = all(_is_close(values[t], self.right.of("g")[t]) for t in held)
            if (own := holding(values)) and (node.name == "g" or not is_like_g):
                return spelt(own)
            if node == T:
                return spelt((own := holding(values, shift=1)) and f"({own} + 1)")
            if own := holding({t: -each for t, each in values.items()}):
                return Negate(spelt(own))
            if node.name in self.constants:
                is_kept = any(each.startswith("self.") for each in held[self.step])
                return spelt("self." * is_kept + self.constants[node.name].lstrip("."))
            if node.index is None:
                return Number(Decimal(repr(values[self.step])))
            if node == Name(quantity, PREVIOUS) and target:
                return Negate(spelt(target)) if is_negated else spelt(target)
            if node.index == T and node.name not in self.rule.state | {"g"}:
                return rewrite(self.right.lines[node.name, None], spell)
            return spelt("")

        written = rewrite(formula, spell)
        return "" if "" in spellings.values() else PythonPrinter((), spellings)(written)

    def _variables_at(self, last: Event) -> dict[str, float | None]:
        """Return the number in each variable that a step has touched, as it reaches an event."""
        found: dict[str, Numbers] = {}
        for event in self.events:
            if event.step in (0, last.step):
                # Moving each to the end lets the names that were used last be preferred.
                touched = event.read if event is last else event.read | {event.name: event.made}
                found = {text: each for text, each in found.items() if text not in touched}
                found |= {
                    text: each
                    for text, each in touched.items()
                    if event.step or text.startswith("self.")
                }
            if event is last:
                break
        return {text: each[0] for text, each in found.items() if text and len(each) == 1}


def _depends_only_on_time(node: Node) -> bool:
    """Say whether a piece of a rule, such as 1 − β^t, varies with the step but not the gradient."""
    return counts_steps({("", None): node}) and all(each.index is None for each in names(node))


def _is_close(number: float | None, value: float) -> bool:
    """Say whether one of the code's numbers is the rule's value. None is any that is not finite."""
    if number is None or not math.isfinite(value):
        return number is None and not math.isfinite(value)
    return abs(number - value) <= CLOSE * abs(value)


def _holds(numbers: Numbers, value: float, is_signed: bool = True) -> bool:
    """Say whether any of the numbers is the value or, unless `is_signed`, its negative."""
    return any(
        _is_close(each, value) or (not is_signed and _is_close(each, -value)) for each in numbers
    )


def _holds_any(read: Mapping[str, Numbers], number: float | None) -> bool:
    """Say whether any of a statement's variables held exactly this number."""
    return any(number in each for each in read.values())
