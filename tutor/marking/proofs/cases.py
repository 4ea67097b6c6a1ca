"""A proof by cases: what has been shown in each case, and which case is left out."""

from collections.abc import Callable
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from tutor.marking.proofs.argument import Argument
from tutor.marking.proofs.statements import in_t
from tutor.marking.proofs.testing import holds_at
from tutor.marking.reading.chains import Helper
from tutor.marking.reading.proofs import Item, Stance, Statement
from tutor.maths.tree import Chain, Name, Negate, whole

NEGATION = {"<": "≥", ">": "≤", "≤": ">", "≥": "<", "≠": "=", "=": "≠"}
EITHER = {"<=": "≤", "=>": "≥", "<>": "≠"}


class ProofCase(Struct):
    """A condition such as `g_t < 0`, and the argument that is made under it."""

    condition: Chain
    at: int  # the place in the text where its line begins
    argument: Argument | None  # None if no sample run can be made to meet the condition
    is_relied_on: bool  # False for a remark, such as "if g_t < 0 the step goes up"
    is_listed: bool = False  # as in "either g_t = 0 or g_t ≠ 0", which does not say which is first


class Cases:
    """The cases that a proof has opened so far, and the one that its lines are now in."""

    def __init__(self, general: Argument) -> None:
        self.general = general
        self.opened: list[ProofCase] = []
        self.current: ProofCase | None = None

    def open(self, condition: Chain, at: int, is_relied_on: bool, is_listed: bool = False) -> None:
        """Begin a case, in which all that has been shown in general may be used."""
        tester = self.general.tester.in_case(condition)
        argument = self.general.within(tester) if tester.points else None
        self.current = ProofCase(condition, at, argument, is_relied_on, is_listed)
        self.opened.append(self.current)

    def opposite(self) -> Chain | None:
        """Return the negation of the current case's condition, or None.

        It is None if there is no current case, or its condition is not one relation.
        """
        match self.current and self.current.condition:
            case Chain(sides, (relation,)) if relation in NEGATION:
                return Chain(sides, (NEGATION[relation],))
        return None

    def open_the_opposite(self, at: int) -> None:
        """End the current case, and begin its opposite if it has one, as "otherwise" does."""
        opposite, self.current = self.opposite(), None
        if opposite:
            self.open(opposite, at, is_relied_on=False)

    def find(self, link: Chain, at: int) -> ProofCase | None:
        """Return the case in which a link that is false in general holds, and make it current.

        That is the open case, one listed with it, or the opposite of a passing remark; or else
        None. An open case that no sample run meets is returned untested, if it is on the link's
        line.
        """
        case = self.current
        if case is None or case.argument is None:
            return case if case and case.at == at else None  # it cannot be tried
        for each in [case, *(each for each in self.opened if each.is_listed and case.is_listed)]:
            if each.argument and each.argument.tester.is_true(link):
                self.current = each
                return each
        opposite = None if case.is_relied_on or case.at == at else self.opposite()
        tester = self.general.tester.in_case(opposite) if opposite else None
        if tester and tester.points and tester.is_true(link):
            self.open_the_opposite(at)
            return self.current
        return None

    def mirror(self) -> None:
        """Let each case of a symbol's sign stand for the other sign too, if the goal is even."""
        tester, goal = self.general.tester, self.general.goal
        for case in [*self.opened]:
            match case.condition:
                case Chain((Name() as symbol, zero), relations) if zero == whole(0):
                    if all(tester.is_even(side, symbol) for side in goal.sides):
                        condition = Chain((Negate(symbol), zero), relations)
                        self.opened.append(replace(case, condition=condition))

    def show(self, link: Chain) -> bool:
        """Say whether the link follows in cases that between them leave nothing out."""
        return self.cover(lambda each: each.tester.follows(link, each.facts))

    def cover(self, is_done: Callable[[Argument], bool]) -> bool:
        """Say whether the cases whose arguments pass `is_done` leave nothing out.

        Return False if no case that can be tested has been opened.
        """
        return any(case.argument for case in self.opened) and self.left_out(is_done) is None

    def left_out(self, is_done: Callable[[Argument], bool] = bool) -> Chain | None:
        """Return a case, such as `g_t ≤ 0`, that those which pass `is_done` miss, or None.

        Only <, = and > between the first testable case's two sides are tried. If all three are
        missed, return that case's own condition. With no testable case, return None.
        """
        tried = [(case.condition, case.argument) for case in self.opened if case.argument]
        if not tried:
            return None
        done = [condition for condition, argument in tried if is_done(argument)]
        sides = tried[0][0].sides[:2]
        missed = "".join(
            relation
            for relation in "<=>"
            for points in [self.general.tester.in_case(Chain(sides, (relation,))).points]
            if not all(any(holds_at(condition, point) for condition in done) for point in points)
        )
        if missed == "<=>":
            return tried[0][0]
        return Chain(sides, (EITHER.get(missed, missed),)) if missed else None

    def narrow_the_proof(self) -> bool:
        """Say whether the proof relies on some case whose condition is not an equation."""
        return any(
            case.is_relied_on and "=" not in case.condition.relations for case in self.opened
        )


class CaseFinder:
    """Tells the statements that open a case from those that claim something."""

    def __init__(self, argument: Argument, helpers: dict[str, Helper]) -> None:
        self.argument = argument
        self.tester = argument.tester
        self.namespace = argument.tester.namespace
        self.helpers = helpers

    def arranged(self, items: list[Item]) -> list[Item]:
        """Return the items with each case marked as one, and put before what it governs."""
        return self._with_cases_first(self._with_paired_cases(items))

    def _with_paired_cases(self, items: list[Item]) -> list[Item]:
        """Return the items with `g_t = 0` and `g_t ≠ 0` as cases, even if no word says so."""
        conditions = {
            place: case
            for place, item in enumerate(items)
            if isinstance(item, Statement) and len(item.read.chain.relations) == 1
            if (case := self.opened_by(replace(item, is_a_case=True)))
            if not any(map(self.namespace.terms, case.sides)) and self.tester.in_case(case).points
        }
        paired = {
            place
            for place, case in conditions.items()
            if any(each.sides == case.sides and each != case for each in conditions.values())
        }
        return [
            replace(item, is_a_case=True)
            if place in paired and isinstance(item, Statement)
            else item
            for place, item in enumerate(items)
        ]

    def _with_cases_first(self, items: list[Item]) -> list[Item]:
        """Return the items with a lone case put before its line, as in "G_t > 0 if g_t ≠ 0"."""
        ordered: list[Item] = []
        for _, group in groupby(items, lambda item: getattr(item, "at", None)):
            line = list(group)
            cases = [item for item in line if isinstance(item, Statement) and self.opened_by(item)]
            is_trailing = cases == line[-1:] and cases[0].stance is Stance.CONDITION
            ordered += [*cases, *line[:-1]] if is_trailing else line
        return ordered

    def opened_by(self, statement: Statement) -> Chain | None:
        """Return the case that "if g_2 = 0" opens, or None if the statement opens none.

        It must be supposed, listed or labelled as a case, and not always true. One about the run's
        quantities must also be at a general step and not assumed, and be an inequality that is
        labelled or can be met, or a labelled case in which the state is 0.
        """
        is_supposed = statement.stance in (Stance.CONDITION, Stance.ASSUMPTION)
        if not (statement.is_a_case or statement.is_listed or is_supposed):
            return None
        chain, _ = in_t(statement.read.chain, self.helpers, self.tester)
        if all(map(self.tester.is_true, chain.pairs())):
            return None
        if not any(map(self.namespace.terms, chain.sides)):
            return chain
        # About the state, it is as a rule the hypothesis of an induction or of a refutation.
        if statement.stance is Stance.ASSUMPTION or not self.tester.steps(*chain.sides).is_general:
            return None
        if "=" in chain.relations:
            is_empty = chain.sides[1:] == (whole(0),) and self.argument.routes.is_about_the_state(
                chain
            )
            return chain if statement.is_a_case and is_empty else None
        return chain if statement.is_a_case or self.tester.in_case(chain).points else None
