"""Which part, or which quantity, the left side of an answer names.

The links in an answer's working, once its labels are set aside.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from tutor.course.valuation import Valuation
from tutor.course.variant import Variant
from tutor.errors import NoSuchStep, NotationError, Unbound
from tutor.marking.links import Link, check_link
from tutor.marking.reading.labels import Label, alters_the_value
from tutor.marking.reading.working import Line, Lines, a_step_back
from tutor.maths.printer import plain, unicode
from tutor.maths.tree import (
    Call,
    Chain,
    Name,
    Node,
    Number,
    T,
    free_names,
    is_call,
    replace,
    rewrite,
    shifted,
    walk,
)


def first_name(line: Line) -> Name | None:
    """The left side, if it is a name on its own."""
    side = line.chain.sides[0]
    return side if line.chain.relations and isinstance(side, Name) else None


def named_parts(line: Line, variant: Variant) -> list[str]:
    """The parts that the line's labels fit. More than one fits where a label is vague."""
    namespace, name = variant.namespace, first_name(line)
    if name is None and not line.labels:
        return []
    parts = list(namespace.maths_parts)
    words = {"".join(label).casefold() for label in line.labels}

    def has_label(part: str) -> bool:
        is_worded_so = {label.casefold() for label in namespace.labels(part)} & words
        return bool(is_worded_so or (name and is_called(name, variant, part)))

    def has_run(part: str) -> bool:
        run = namespace.focus(variant.answer(part))
        return bool(run and run.casefold() in words)

    def has_subject(part: str) -> bool:
        return bool(name and is_subject(name, variant, part))

    fitting = list(filter(has_subject, parts)) or list(filter(has_label, parts))
    return list(filter(has_run, fitting)) or list(filter(has_run, parts)) or fitting


def names_something_else(label: Label, variant: Variant, part: str) -> bool:
    """True of "twice E" for E, and of "step size" for a rate."""
    namespace = variant.namespace
    own_words = {*part.lower().split("_"), *variant.exercise.parts[part].called.split()}
    if alters_the_value(label, own_words):
        return True
    subject = namespace.subject(variant.answer(part))
    quantities = {namespace.vocabulary.spellings.get(word) for word in label} & namespace.quantities
    if subject is None or subject.name in quantities or label[0] == "Delta":  # Δθ is a step
        return False
    own_words.add(namespace.library.called(subject.name).split()[-1])
    return bool(quantities) and not own_words & {*label}


def is_called(name: Name, variant: Variant, part: str) -> bool:
    """A name that is also mathematics keeps its case: g1 is not G1."""
    return "".join(filter(str.isalnum, plain(name))) in variant.namespace.labels(part)


def is_subject(name: Name, variant: Variant, part: str) -> bool:
    """Whether `name` is the quantity that the part asks for. Without a step number, any step."""
    subject = variant.namespace.subject(variant.answer(part))
    if subject is None or subject.name != name.name or name.run not in (None, subject.run):
        return False
    if name.index in (None, T, subject.index):
        return True
    if not isinstance(name.index, Number):
        # Where t is only "now", texts differ on whether the new value is at t or at t + 1.
        return name.index == shifted(T, 1) and "t" not in variant.namespace.symbols
    try:
        return subject.index is not None and variant.valuation()(subject.index) == name.index.value
    except NotationError:
        return False


INEQUALITIES = {"<", ">", "≤", "≥"}


def _as_a_value(line: Line, variant: Variant, part: str) -> Line:
    """`g_1^2 <= G_t` turned round; and `eta < 0.25` as 0.25, where that bound is asked for."""
    chain, last = line.chain, line.chain.sides[-1]
    names_it_last = isinstance(last, Name) and _is_its_name(last, variant, part)
    is_inequality = INEQUALITIES.intersection(chain.relations)
    if names_it_last and is_inequality and not _names_it(line, variant, part):
        chain = chain.turned_round()
    bound = variant.namespace.maths_parts[part].bound
    towards_it = {"upper": "<≤", "lower": ">≥", None: ""}[bound]
    if line.lead and line.lead in towards_it:
        return Line(chain, line.labels, "=")
    for place, (left, relation, _) in reversed(list(enumerate(chain.links(), 1))):
        if relation in towards_it and free_names(left):
            return Line(Chain(chain.sides[place:], chain.relations[place:]))
    return Line(chain, line.labels, line.lead)


def _names_it(line: Line, variant: Variant, part: str) -> bool:
    name = first_name(line)
    return name is not None and _is_its_name(name, variant, part)


def _is_its_name(name: Name, variant: Variant, part: str) -> bool:
    return is_called(name, variant, part) or is_subject(name, variant, part)


class Working:
    """Lines that lead to one part's answer. A label that names something else is refused."""

    def __init__(self, lines: Lines, variant: Variant, part: str) -> None:
        self.as_typed = lines[-1].chain
        lines = (*lines[:-1], _as_a_value(lines[-1], variant, part))
        self.lines, self.variant, self.part = lines, variant, part
        self.answer = variant.answer(part)
        self.is_limit = is_call(self.answer, "limit")
        self.final = lines[-1].chain.sides[-1]
        self.label = first_name(lines[-1])
        named = named_parts(lines[-1], variant)
        if named and part not in named:
            raise NotationError(f'The left side names the part "{named[0]}", not "{part}".', 0)
        if any(not line.chain.relations for line in lines[:-1]):
            raise NotationError("Give one answer at a time.")
        for label in lines[-1].labels:
            if names_something_else(label, variant, part):
                raise self._wrong_label(f'"{" ".join(label)}"')
        self.names_part = _names_it(lines[-1], variant, part)
        if self.label and not self.names_part and not variant.namespace.is_given(self.label):
            raise self._wrong_label(unicode(self.label))

    def links(self, points: list[Valuation]) -> list[list[Link]]:
        """The links of each line."""
        *before, last = self.lines
        lines = [list(self._checked(list(line.chain.links()), points)) for line in before]
        links = list(last.chain.links())
        if self.names_part:
            _, relation, first = links.pop(0)
        else:
            relation, first = last.lead or "=", last.chain.sides[0]
        relations = {relation, *(link[1] for link in links)}
        if "≠" in relations:
            raise NotationError("Say what the value is, not what it is not.")
        if relations & INEQUALITIES:
            bounded = self._bounded()
            if self.names_part or last.lead:
                links.insert(0, (bounded, relation, first))
        checked = list(self._checked(links, points))
        if checked and checked[0].failure and checked[0].left is self.label:
            if not self._is_spare_letter(self.label):
                raise self._wrong_label(unicode(self.label))
            del checked[0]
        return [*lines, checked]

    def is_still_to_solve(self, points: list[Valuation]) -> bool:
        """True of `1 - 8*eta = -1`, where the η that satisfies it is what is sought."""
        sides = [self._solved(side) for side in self.as_typed.sides]
        has_the_unknown = any(self._as_the_unknown(node) for side in sides for node in walk(side))
        if len(sides) < 2 or self.names_part or not has_the_unknown:
            return False
        solved = [rewrite(side, self._as_the_unknown) for side in sides]
        try:
            return not any(check_link(a, "=", b, points).failure for a, b in pairwise(solved))
        except NotationError:
            return False

    def refuse_a_gradient(self) -> None:
        """`g_2 = 12` is a line of working, unless 12 happens to be the answer."""
        if self.label and self.label.name == "g" and not self.names_part:
            raise self._wrong_label(unicode(self.label))

    def _as_the_unknown(self, node: Node) -> Node | None:
        if is_call(node, "solve"):  # whose own unknown stays as it is
            return node
        is_sought = isinstance(node, Name) and _is_its_name(node, self.variant, self.part)
        return self.answer if is_sought else None

    def _checked(
        self, links: list[tuple[Node, str, Node]], points: list[Valuation]
    ) -> Iterator[Link]:
        for place, (left, relation, right) in enumerate(links):
            try:
                link = self._link(self._solved(left), relation, self._solved(right), points)
            except (Unbound, NoSuchStep):
                if place:
                    raise
                continue  # a first side that cannot be evaluated is a label
            yield Link(left, link.relation, right, link.failure)

    def _link(self, left: Node, relation: str, right: Node, points: list[Valuation]) -> Link:
        """In `E = rho*E + …`, the quantity without a step number may be the old one."""
        link = check_link(left, relation, right, points, self.is_limit)
        if not link.failure:
            return link
        vocabulary, sides = self.variant.namespace.vocabulary, [left, right]
        old = [side if isinstance(side, Name) else a_step_back(side, vocabulary) for side in sides]
        for meant in (old, [rewrite(side, self._what_is_sought) for side in sides]):
            with suppress(NotationError):
                if (
                    meant != sides
                    and not (other := check_link(meant[0], relation, meant[1], points)).failure
                ):
                    return other
        return link

    def _what_is_sought(self, node: Node) -> Node | None:
        """In working towards the best η, η stands for that, and not for the question's own."""
        if is_call(node, "solve"):
            return node
        order = list(self.variant.namespace.maths_parts)
        for part in reversed(order[: order.index(self.part) + 1]):
            if isinstance(node, Name) and is_called(node, self.variant, part):
                return self.variant.answer(part)
        return None

    def _solved(self, side: Node) -> Node:
        """In working towards an equation's solution, its unknown stands for that solution."""
        for node in walk(self.answer):
            if isinstance(node, Call) and node.function == "solve":
                return replace(side, node.arguments[2], node)
        return side

    def _bounded(self) -> Node:
        """What an answer such as "≤ …" is a claim about: its quantity, at every step."""
        namespace = self.variant.namespace
        subject = namespace.subject(self.answer)
        if subject and subject.index != T and "t" in namespace.symbols:
            return Name(subject.name, T, subject.run)
        raise NotationError("Give the value itself, with no inequality.", 0)

    def _is_spare_letter(self, name: Name) -> bool:
        """True of the t in "t = 6.6"."""
        spare = {*self.variant.namespace.symbols, "t"} - {*self.variant.given}
        return name.name in spare and self.part in self.variant.number_parts

    def _wrong_label(self, label: str) -> NotationError:
        remedy = f'Give the value alone, or label it "{self.part}".'
        return NotationError(f"{label} is not what this part asks for. {remedy}", 0)
