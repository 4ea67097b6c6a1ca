"""The scratchpad: each line of working is checked as far as it can be, and the attempt is found.

Only an attempt is marked, so true working never spoils a try. A line is an attempt if it is a bare
value, if its label is the asked quantity, or if its value is right, or is a slip's and no step on
the way.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import islice

from msgspec import Struct, field

from tutor.errors import NotationError, PastLimit
from tutor.marking.claims import CheckedClaim, Claims, Truth
from tutor.marking.naming import (
    Fit,
    Naming,
    description_of,
    head_of,
    is_a_quantity,
    is_its_name,
    meaning_of,
    naming_of,
)
from tutor.marking.quantities import Quantities, Recognised
from tutor.marking.reading.working import WrittenLine
from tutor.marking.slip_candidates import likely_candidates
from tutor.marking.slips import explains
from tutor.marking.target import Target
from tutor.maths.tree import (
    Chain,
    Name,
    Node,
    Number,
    Vector,
    free_names,
    is_call,
    is_number,
    rewrite,
    walk,
)
from tutor.maths.words import CORRECTING

LARGEST_FORMULA = 2_000  # in nodes, once the learner's names have been written out
TOWARDS = {"upper": ("<", "≤"), "lower": (">", "≥"), None: ()}
ASKED = (Fit.EXACT, Fit.PARTLY)


class Offer(Enum):
    """Whether a line is an attempt at the answer."""

    NONE = auto()
    BY_VALUE = auto()  # only its value shows that it is
    STATED = auto()  # it is bare, or labelled as the answer


class WorkedLine(Struct):
    """A line, with the learner's names written out, its links checked and its value found.

    In `E = 0.9 + 10 = 10.9` the head is E, and the sides are the two after it.
    """

    written: WrittenLine
    naming: Naming
    head: Name | None
    sides: list[Node]
    claims: list[CheckedClaim]  # between the sides
    head_claim: CheckedClaim | None = None  # between the head and the first side
    value: Node | None = None  # the side that could be an answer
    exact: Node | None = None  # that value, before any rounding
    offer: Offer = Offer.NONE
    names_used: set[Name] = field(default_factory=set)

    @property
    def is_an_equation(self) -> bool:
        """Say whether all of the line's relations are equalities."""
        return set(self.written.chain.relations) <= {"=", "≈"}

    @property
    def is_plain(self) -> bool:
        """Say whether the line is one value, with no working."""
        return len(self.sides) == 1 and is_number(self.written.chain.sides[-1])

    def corrects(self, earlier: "WorkedLine") -> bool:
        """Say whether the words between the two lines, such as "oops", take the earlier back."""
        between = " ".join((*earlier.written.remarks, *self.written.before)).lower()
        return "i mean" in between or not CORRECTING.isdisjoint(between.split())


class Working:
    """The lines of one answer. `names` holds what the learner has defined, here or earlier.

    Unless `may_attempt` is None, only the lines in it can be attempts.
    """

    def __init__(
        self,
        target: Target,
        written: Sequence[WrittenLine],
        names: Mapping[Name, Node],
        has_log: bool = False,
        may_attempt: Sequence[WrittenLine] | None = None,
    ) -> None:
        self.target, self.namespace = target, target.namespace
        self.quantities = Quantities(target)
        self.claims = Claims(target, self.quantities, has_log)
        self.names = dict(names)
        self.lines: list[WorkedLine] = []
        self.has_company = len(written) > 1
        for each, later in zip(written, [*written[1:], None], strict=False):
            line = self._checked(self._with_its_name_first(each))
            is_in_a_list = each.joined_by == "and" or (later and later.joined_by == "and")
            if self._restates_a_right_attempt(line) and not (later and later.joined_by == "and"):
                is_in_a_list = False
            is_left_behind = later and later.joined_by == "→" and line.is_plain
            if not is_left_behind and (may_attempt is None or each in may_attempt):
                line.offer = self._offer(line, bool(is_in_a_list))
            self.lines.append(line)
            if not is_left_behind:
                self._define(line)

    @property
    def attempt(self) -> WorkedLine | None:
        """Return the last attempt, which is the one that counts, or None if there is none."""
        return next((line for line in self.lines[::-1] if line.offer is not Offer.NONE), None)

    def expanded(self, formula: Node) -> Node:
        """Return the formula with each of the learner's names replaced by its value.

        Raise PastLimit if the result has more than `LARGEST_FORMULA` nodes.
        """
        full = rewrite(
            formula, lambda node: self.names.get(node) if isinstance(node, Name) else None
        )
        if any(islice(walk(full), LARGEST_FORMULA, None)):
            raise PastLimit(f"Written out, that is past the limit of {LARGEST_FORMULA:,} terms.")
        return full

    def recognised(self, line: WorkedLine) -> Recognised | None:
        """Return the quantity on the way to the answer that has the line's value, or None."""
        if line.exact is None or self.claims.unknowns(line.exact):
            return None
        named = line.naming.other or line.head
        return self.quantities.recognise(line.exact, named.name if named else "")

    def names_to_keep(self) -> dict[Name, Node]:
        """Return the learner's names and values that still stand in later parts.

        A sequence is kept only with a numbered step: `E_2`, but not `E` or `E_t`, whose step moves
        on.
        """
        sequences = self.namespace.sequences
        return {
            name: value
            for name, value in self.names.items()
            if name.name not in sequences or isinstance(name.index, Number)
        }

    def _restates_a_right_attempt(self, line: WorkedLine) -> bool:
        """Say whether a line has the right value, as the attempt before it has: "just eta, 0.1"."""
        values = (self.attempt and self.attempt.value, line.value)
        return all(each and self.target.is_met_by(each) for each in values)

    def _with_its_name_first(self, line: WrittenLine) -> WrittenLine:
        """Return the line with the asked name first: `t*c^2 = G_t` is turned round.

        A list of new names on the left, as in `(x, y) = (1, 2)`, is dropped. Other lines are
        unchanged.
        """
        first, last = line.chain.sides[0], line.chain.sides[-1]
        chain = line.chain
        is_a_list_of_names = isinstance(first, Vector) and all(
            isinstance(each, Name) and each not in self.names for each in first.entries
        )
        if chain.relations and is_a_list_of_names:
            chain = Chain(chain.sides[1:], chain.relations[1:])
        may_turn = chain.relations and (len(chain.sides) == 2 or "=" in chain.relations[-1])
        is_named_last = self._is_its_name(last) and not self._is_its_name(first)
        if may_turn and is_named_last and last not in self.names:
            chain = chain.turned_round()
            if set(chain.relations) <= {"=", "≈"}:  # so that the last value is still the last
                chain = Chain((last, *line.chain.sides[:-1]), ("=", *chain.relations[:0:-1]))
        return line if chain is line.chain else line.with_chain(chain)

    def _is_its_name(self, side: Node) -> bool:
        """Say whether a side is just the name of what the part asks for."""
        return isinstance(side, Name) and is_its_name(side, self.target.variant, self.target.name)

    def _checked(self, written: WrittenLine) -> WorkedLine:
        """Return the line with each of its links checked, and with the value that it comes to."""
        head, chain = head_of(written), written.chain
        naming = naming_of(written, self.target.variant, self.target.name)
        later = [self.expanded(side) for side in chain.sides[1:]]
        if head and self._is_in_an_equation(head, chain.relations[0], later):
            head = None
        sides = later if head else [self.expanded(chain.sides[0]), *later]
        relations = chain.relations if head else (written.lead.strip(":") or "=", *chain.relations)
        links = zip(sides, relations[1:], sides[1:], strict=False)
        claims = [] if written.is_denied else [self.claims.check(*link) for link in links]
        line = WorkedLine(written, naming, head, sides, claims)
        line.names_used = {name for side in chain.sides[bool(head) :] for name in free_names(side)}
        if head and not written.is_denied and (meant := self._meaning_of(head)):
            line.head_claim = self.claims.check(meant, relations[0], sides[0])
            if line.head_claim.truth is Truth.HOLDS and line.head_claim.link.left == meant:
                sides[0] = line.head_claim.link.right
        place = self._place_of_the_value(line, relations)
        if place is not None and not written.is_denied:
            line.value = line.exact = sides[place]
            for before in reversed(range(place)):
                if claims[before].truth is not Truth.HOLDS or relations[before + 1] not in "=≈":
                    break
                if not self.target.results_used(sides[before]):
                    line.exact = sides[before]
        return line

    def _is_in_an_equation(self, head: Name, relation: str, later: list[Node]) -> bool:
        """Say whether a name on the left is not being given a value, as in `V = 0.36*V + 0.09`.

        An inequality counts too, unless the name is what is asked for. A sequence never counts.
        """
        if head.name in self.namespace.sequences:
            return False
        is_compared = relation not in "=≈→" and not self._is_its_name(head)
        return is_compared or head in free_names(later[0])

    def _meaning_of(self, head: Name) -> Node | None:
        """Return what a name already stands for, or None if it is new."""
        if derivative := self.quantities.derivative_named(head):
            return derivative
        if is_a_quantity(head, self.namespace):
            return head
        return self.names.get(head)

    def _place_of_the_value(self, line: WorkedLine, relations: tuple[str, ...]) -> int | None:
        """Return the index of the side that the line comes to, or None if it only compares.

        `relations` holds the one before each side. What follows the value may be a comment on it,
        as in `rate = 0.03 < 0.1`.
        """
        towards = TOWARDS[self.target.bound] if set(relations) & set("<≤>≥") else ()
        if set(relations) & set(towards) and set(relations) <= {"=", "≈", *towards}:
            return len(relations) - 1
        place = None
        for index, relation in enumerate(relations):
            is_a_result = not index or is_number(line.sides[index - 1])
            is_a_result |= is_call(self.target.answer, "limit")
            if relation not in "=≈" and not (relation == "→" and is_a_result):
                break
            place = index
        is_only_compared = place == 0 and relations[1:] and not (line.head or line.written.lead)
        return None if is_only_compared else place

    def _offer(self, line: WorkedLine, is_in_a_list: bool) -> Offer:
        """Return whether the line is an attempt at the answer, and what shows that it is."""
        target, fit, value = self.target, line.naming.fit, line.value
        if fit is Fit.OTHER and self._is_the_given_itself(line):
            fit = Fit.FOREIGN
        if value is None or fit in (Fit.OTHER, Fit.ALTERED) or self.claims.unknowns(value):
            return Offer.NONE
        has_no_value = self.claims.variables(value) & self.quantities.unvalued
        if (
            (has_no_value and (line.head or self.has_company))
            or self._is_to_be_solved(line)
            or not self.fits(value)
        ):
            return Offer.NONE
        if target.is_a_test:  # where a value must not show whether it is right before it counts
            return Offer.STATED if fit in (*ASKED, Fit.UNLABELLED) else Offer.NONE
        is_bare = fit is Fit.UNLABELLED and len(line.sides) == 1
        is_stated = is_bare or fit in ASKED
        if is_bare and self._is_a_count_of_something_else(line, value):
            return Offer.NONE
        if is_bare and not self.has_company:
            return Offer.STATED
        if target.is_met_by(value):
            if is_stated or not is_in_a_list:
                return Offer.STATED if is_stated else Offer.BY_VALUE
            return Offer.NONE
        if fit is Fit.EXACT and self.is_close(value):
            return Offer.STATED
        is_rounded = line.exact and target.is_met_by(line.exact) and self.is_close(value)
        if is_rounded and not is_in_a_list:  # as in `0.2*0.64 = 0.13`
            return Offer.BY_VALUE
        holds = line.head_claim and line.head_claim.truth is Truth.HOLDS
        if holds and line.head not in self.names and not self._says_which(line):
            return Offer.NONE  # it is true of another step, run or given
        if fit is Fit.EXACT:
            return Offer.STATED
        if is_bare and line.is_plain and not line.written.joined_by:
            return Offer.STATED
        if found := self.recognised(line):
            is_concluding = fit is Fit.PARTLY or (
                fit is Fit.RELATED and line.is_plain and self.has_company
            )
            # In "50000/128 = 390.6, so 390", the last value is drawn from the working.
            is_concluding |= line.written.joined_by in ("so", "→") and not found.quantity.name
            is_a_step = found.quantity.name and found.quantity.name.index and not found.place
            is_an_attempt = is_concluding and not is_a_step and self.is_a_slip(value)
            return Offer.BY_VALUE if is_an_attempt else Offer.NONE
        if is_stated:
            return Offer.NONE if line.written.joined_by == "and" else Offer.STATED
        may_be_the_answer = fit is not Fit.FOREIGN or self.has_company
        is_near = may_be_the_answer and (self.is_close(value) or self.is_a_slip(value))
        return Offer.BY_VALUE if is_near else Offer.NONE

    def _is_a_count_of_something_else(self, line: WorkedLine, value: Node) -> bool:
        """Say whether the words after a bare value make it working, as in "390 full batches".

        The value must not be the answer. It needs two words that the part does not use, or one if
        it is on the way to the answer, or only the part's own words if it is a named quantity.
        """
        units = meaning_of(line.written.after)
        if not units or self.target.is_met_by(value):
            return False
        own = units - description_of(self.namespace, self.target.name).every
        found = self.recognised(line)
        return len(own) > 1 or bool(found and (own or found.quantity.name))

    def _is_the_given_itself(self, line: WorkedLine) -> bool:
        """Say whether the head is a given that is a right answer alone, as ρ is in `rho = 0.9`."""
        head, target = line.head, self.target
        is_in_the_reference = head in free_names(target.reference) and head not in self.names
        return bool(head and is_in_the_reference and target.is_met_by(head))

    def _says_which(self, line: WorkedLine) -> bool:
        """Say whether the label picks out just what is asked for: `G_2` or "the second step"."""
        is_the_subject = line.head == self.namespace.subject(self.target.answer)
        has_words = (
            line.head is not None
            and line.head.index is None
            and bool(meaning_of(line.written.before))
        ) or bool(self.target.bound and not line.is_an_equation)
        return line.naming.fit is Fit.EXACT and (is_the_subject or has_words)

    def _is_to_be_solved(self, line: WorkedLine) -> bool:
        """Say whether the line's last side is one side of an equation, as in `8*eta = 2`.

        Return False if the line has a head or its last link holds, or if that link's left side is
        the asked name, has no variables, or looks like words.
        """
        if line.head or not line.claims or line.claims[-1].truth is Truth.HOLDS:
            return False
        left = line.claims[-1].link.left
        if self._is_its_name(left):  # as in `0 < eta < 0.25`
            return False
        unknowns = self.claims.unknowns(left)
        has_undefined_words = len(unknowns) > 1 or any(len(name) > 2 for name in unknowns)
        return bool(self.claims.variables(left)) and not has_undefined_words

    def fits(self, value: Node) -> bool:
        """Say whether the value has the answer's shape.

        If it has no shape, raise NotationError in an answer of one line, and else return False.
        """
        try:
            return self.target.fits(value)
        except NotationError:
            if self.has_company:
                return False
            raise

    def is_close(self, value: Node) -> bool:
        """Say whether the value is the answer, but for too few digits."""
        with suppress(NotationError):
            return self.target.is_close(self.target.values(value))
        return False

    def is_a_slip(self, value: Node) -> bool:
        """Say whether one of the likelier slips gives this value."""
        with suppress(NotationError):
            values, candidates = self.target.values(value), likely_candidates(self.target.sought)
            return any(explains(candidate, self.target, values) for candidate in candidates)
        return False

    def _define(self, line: WorkedLine) -> None:
        """Make the line's head stand for its value in the lines below, if the line equates them.

        A free symbol or a range's variable is never defined. Nor is a name of the exercise that has
        words before it, unless the line is true of it. A sequence's term also defines its bare
        name.
        """
        head, value = line.head, line.exact
        if head is None or value is None or line.written.chain.relations[0] not in "=≈":
            return
        is_free = head.name in self.target.points[0].free and head.index is None
        is_free |= head.name == getattr(self.target.part, "range_of", None)
        is_the_exercises = is_a_quantity(head, self.namespace) or head.name == "t"
        has_words = meaning_of(line.written.before)
        holds = line.head_claim and line.head_claim.truth is Truth.HOLDS
        if is_free or (is_the_exercises and has_words and not holds):
            return
        if holds and line.is_plain and head in self.names:  # it keeps its exact value
            return
        self.names[head] = value
        if head.name in self.namespace.sequences:
            self.names[Name(head.name, None, head.run)] = value
            found = self.recognised(line) if holds and head.index is None else None
            meant = found.quantity.name if found and not found.place else None
            if meant and meant.name == head.name:
                self.names[Name(head.name, meant.index, head.run)] = value
