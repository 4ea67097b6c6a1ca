"""Marking a proof: a standing for each of its lines, and a verdict on the whole."""

from msgspec.structs import replace

from tutor.course.parts import ProofPart
from tutor.course.variant import Variant
from tutor.errors import NotationError, Undefined
from tutor.marking.findings import (
    CheckedLine,
    ClaimLeft,
    FalseLink,
    Finding,
    NotShown,
    Owed,
    Proved,
    Route,
    Standing,
    StillToShow,
    Trouble,
)
from tutor.marking.links import Failure, Link
from tutor.marking.proofs.argument import Argument, Move, joined_relation
from tutor.marking.proofs.cases import NEGATION, CaseFinder, Cases
from tutor.marking.proofs.goal import is_reached, what_is_missing
from tutor.marking.proofs.statements import Tried, failure_of, in_t, tried_links
from tutor.marking.proofs.testing import earliest_meant, tester_for
from tutor.marking.reading.chains import Helper, expanded
from tutor.marking.reading.proofs import (
    Contradiction,
    EndOfCase,
    NeverNegative,
    Proof,
    Stance,
    Start,
    Statement,
    Unread,
    read_proof,
)
from tutor.marking.verdict import Mark, Verdict, unread_line
from tutor.maths.printer import unicode
from tutor.maths.tree import Chain, Name, Node, T, whole

NOT_STRICT = {"<": "≤", ">": "≥"}
NO_MATHEMATICS = "Words are not marked. A line of a proof relates two sides, as in G_t = …"
IN_DOUBT = "I read {}, which is false. If the words change it, write it all in symbols."


def mark_proof(variant: Variant, name: str, part: ProofPart, text: str) -> Mark:
    """Return the mark for a whole proof. Raise NotationError if it has no readable mathematics."""
    marking = _Marking(variant, part)
    subject = marking.goal.sides[0]
    subject_name = subject.name if isinstance(subject, Name) else ""
    proof = read_proof(text, variant.namespace.vocabulary, subject_name)
    marking.read(proof)
    lines = tuple(sorted(marking.lines, key=lambda line: line.at))
    if not any(line.chain for line in lines):
        raise unread_line(lines) or NotationError(NO_MATHEMATICS)
    verdict, findings = marking.outcome()
    false = [line.chain for line in lines if line.standing is Standing.FALSE and line.chain]
    reading = false[0] if false else [line.chain for line in lines if line.chain][-1]
    return Mark(name, verdict, (reading,), findings, lines=lines, words_at=tuple(proof.words_at))


class _Marking:
    """One proof, as it is marked from its first statement to its last."""

    def __init__(self, variant: Variant, part: ProofPart) -> None:
        self.part = part
        self.namespace = variant.namespace
        goal = self.namespace.chain(part.milestones[-1].forms[0])
        self.tester = tester_for(variant, goal.sides[0])
        self.goal, _ = in_t(goal, {}, self.tester)
        self.argument = Argument(self.tester, part, self.goal)
        self.lines: list[CheckedLine] = []
        self.paths: dict[Node, Chain] = {}  # how each side was reached from the start of its chain
        self.supposed: list[Chain] = []  # the negations of what follows from a false supposition
        self.cases = Cases(self.argument)
        self.pending: list[tuple[Move, CheckedLine]] = []  # true, but claimed or not shown
        self.helpers: dict[str, Helper] = {}
        self.first_step = 1
        self.works_backwards = False
        self.is_refuting = False  # a contradiction is yet to be declared

    def read(self, proof: Proof) -> None:
        """Judge each statement of the proof in order, and add its standing to `lines`."""
        self.helpers = proof.helpers
        finder = CaseFinder(self.argument, self.helpers)
        items = finder.arranged(proof.items)
        for place, item in enumerate(items):
            self.is_refuting = any(isinstance(each, Contradiction) for each in items[place:])
            match item:
                case Statement() if case := finder.opened_by(item):
                    is_relied_on = item.is_a_case or item.stance is Stance.ASSUMPTION
                    self.cases.open(case, item.at, is_relied_on, item.is_listed)
                    self.lines.append(CheckedLine(item.at, item.read.chain, Standing.CASE))
                case Statement():
                    self._statement(item)
                case Start(value):
                    self.argument.note_start(expanded(value, self.helpers))
                case Contradiction():
                    self._contradict()
                case NeverNegative():
                    self.argument.routes.has_bounded_the_past = True
                case EndOfCase(at, is_otherwise) if is_otherwise:
                    self.cases.open_the_opposite(at)
                case EndOfCase():
                    self.cases.current = None
                case Unread(at, error):
                    fault = at + (error.at or 0)
                    self.lines.append(
                        CheckedLine(fault, None, Standing.UNREAD, Trouble(str(error)))
                    )
        if proof.uses_symmetry:
            self.cases.mirror()
        self.works_backwards = proof.works_backwards
        if proof.works_backwards:
            self._take_again(proof.sufficient)

    def outcome(self) -> tuple[Verdict, tuple[Finding, ...]]:
        """Return the verdict on the proof, and the findings that give the reason."""
        for line in self.lines:
            if line.standing is Standing.FALSE and isinstance(line.why, FalseLink | Trouble):
                return "incorrect", (line.why,)
        if any(line.standing is Standing.UNREAD for line in self.lines):
            return "unfinished", (Owed.A_READABLE_LINE,)
        if self.supposed:
            return "unfinished", (Owed.CONTRADICTION,)
        argument = self.argument
        # A claim about the state needs no repeating once it has been proved.
        proved = [each for each in argument.claims if self.tester.follows(each, argument.facts)]
        argument.shown += filter(argument.routes.is_about_the_state, proved)
        milestones = [(each.say, self._forms(each.forms)) for each in self.part.milestones]
        if is_reached(milestones, argument, self.cases):
            return "correct", (Proved(tuple(dict.fromkeys(argument.routes_taken))),)
        missing = what_is_missing(milestones, argument, self.cases)
        if isinstance(missing, StillToShow) and self.works_backwards:
            claimed = [line.chain for _, line in self.pending if line.chain]
            return "unfinished", (ClaimLeft(claimed[-1]) if claimed else missing,)
        gaps = [
            NotShown(line.chain)
            for move, line in self.pending
            if line.chain and line.standing is Standing.NOT_SHOWN
            if not argument.follows(move.link)
        ]
        return "unfinished", (*gaps[:1], missing)

    def _forms(self, forms: tuple[str, ...]) -> list[Chain]:
        """Return the forms of a milestone as links in t."""
        return [in_t(self.namespace.chain(form), {}, self.tester)[0] for form in forms]

    def _take_again(self, sufficient: list[Chain]) -> None:
        """Go through the pending links from last to first, and accept each one that now follows.

        The goal need not be written if a `sufficient` chain has been shown, and does imply it.
        """
        for _ in range(2):  # the second pass is for links that were written forwards
            for move, line in self.pending[::-1]:
                if self.argument.take_if_it_follows(move):
                    self.pending.remove((move, line))
                    self.lines = [
                        replace(each, standing=Standing.FOLLOWS) if each == line else each
                        for each in self.lines
                    ]
        links = (in_t(chain, self.helpers, self.tester)[0].pairs() for chain in sufficient)
        for each in map(list, links):
            if all(map(self.argument.follows, each)) and self.tester.follows(self.goal, each):
                self.argument.take_if_it_follows(Move(self.goal))

    def _statement(self, statement: Statement) -> None:
        """Test each link of a statement, and add the lines that show how they stand."""
        read = statement.read
        if read.defines:
            definition = Chain((read.defines, read.chain.sides[0]), ("=",))
            self.lines.append(CheckedLine(statement.at, definition, Standing.DEFINED))
        links = tried_links(statement, self.helpers, self.tester, self.first_step)
        if read.is_qualified and read.chain.relations:
            as_the_goal = Chain((self.goal.sides[0], read.chain.sides[1]), read.chain.relations[:1])
            if self.tester.is_true(in_t(as_the_goal, self.helpers, self.tester)[0]):
                read.worded.add(0)
        is_mislabelled = 0 in read.worded and bool(links) and bool(links[0].failure)
        for place, tried in enumerate(links):
            line = self._link(tried, statement, place)
            if line:
                self._add(line, joins=place > 0)
        if read.is_labelled:
            self._as_the_goal(read.lead, read.chain.sides[0], statement)
        elif is_mislabelled:
            self._as_the_goal(read.chain.relations[0], read.chain.sides[1], statement)

    def _as_the_goal(self, relation: str, side: Node, statement: Statement) -> None:
        """Count a line whose left side is in the learner's own words as one about the goal's.

        Do nothing for a "let" definition, or if that reading is false. It must also follow from the
        facts, unless it is an equation with the run's quantities on its right.
        """
        if statement.read.defines and statement.read.is_let:
            return
        typed = Chain((self.goal.sides[0], side), (relation,))
        link, letter = in_t(typed, self.helpers, self.tester)
        is_its_name = relation == "=" and self.namespace.terms(side)
        if self.tester.is_true(link) and (
            is_its_name or self.tester.follows(link, self.argument.facts)
        ):
            standing, route = self.argument.take(Move(link, None, letter))
            if not statement.read.chain.relations and not statement.read.defines:
                self.lines.append(CheckedLine(statement.at, typed, standing, route))

    def _link(self, tried: Tried, statement: Statement, place: int) -> CheckedLine | None:
        """Judge one link, update the argument, and return the link's line.

        Return None if it failed but may be only English.
        """
        if tried.failure:
            return self._untrue(tried, statement, place)
        if tried.is_a_special_case:
            self._take_as_not_strict(tried)
            return CheckedLine(statement.at, tried.typed, Standing.IN_A_CASE)
        if self.supposed and tried.link == self.supposed[0]:
            self._contradict()
        self._note_base(tried, statement)
        path = self._path(tried.link, is_new=place == 0 and not statement.read.continues)
        move = Move(tried.link, path, tried.letter, statement.stance, statement.after_assuming)
        standing, route = self._take(move)
        if standing is Standing.ASSUMED:
            self.first_step = earliest_meant(tried.link)
        if not self.argument.hypotheses:
            self.first_step = 1
        if standing in (Standing.FOLLOWS, Standing.FROM_THE_ASSUMPTION):
            self.paths[tried.link.sides[1]] = path or tried.link
        line = CheckedLine(statement.at, tried.typed, standing, route)
        if standing in (Standing.CLAIMED, Standing.NOT_SHOWN):
            self.pending.append((move, line))
        if standing is Standing.NOT_SHOWN:
            self._take_as_not_strict(tried)
        return line

    def _take_as_not_strict(self, tried: Tried) -> None:
        """Add `a ≥ b` to the argument if that follows, where `a > b` is true only in part."""
        if relation := NOT_STRICT.get(tried.link.relations[0]):
            link = Chain(tried.link.sides, (relation,))
            if self.tester.is_true(link):
                self.argument.take_if_it_follows(Move(link, None, tried.letter))

    def _take(self, move: Move) -> tuple[Standing, Route | None]:
        """Add a true link to the general argument and to the open case's. Return how it stands."""
        case = self.cases.current
        in_the_case = case.argument.take(move)[0] if case and case.argument else None
        if not self.argument.follows(move.link) and self.cases.show(move.link):
            self.argument.accept(move, Route.SPLIT)
            return Standing.FOLLOWS, Route.SPLIT
        standing, route = self.argument.take(move)
        if standing is Standing.NOT_SHOWN and in_the_case is Standing.FOLLOWS:
            return Standing.IN_A_CASE, None
        return standing, route

    def _path(self, link: Chain, is_new: bool) -> Chain | None:
        """Return the link from the start of this link's chain to its right side, or None.

        It is None if no accepted link led to the left side, if the relations do not join, or if the
        link `is_new` and begins with a bare name.
        """
        left, right = link.sides
        before = None if is_new and isinstance(left, Name) else self.paths.get(left)
        relation = before and joined_relation(before.relations[0], link.relations[0])
        return Chain((before.sides[0], right), (relation,)) if before and relation else None

    def _note_base(self, tried: Tried, statement: Statement) -> None:
        """Record a base case that has no numbered step, as in "for t = 1, G_t = t*c^2"."""
        steps = self.tester.steps(*tried.link.sides)
        if statement.stance is Stance.FACT and len(steps.offsets) == 1:
            for step in (0, 1):
                if Chain((Name(tried.letter), whole(step)), ("=",)) in statement.conditions:
                    self.argument.starts.add(step)

    def _untrue(self, tried: Tried, statement: Statement, place: int) -> CheckedLine | None:
        """Return the line for a link that failed: false, supposed, in a case, or unread.

        Return None if it may be only English. A false link counts as unread if words, a supposition
        or an unclear case may change its meaning.
        """
        at, typed, failure = statement.at, tried.typed, tried.failure
        if place in statement.read.worded:
            return None
        if not self.supposed and (case := self.cases.find(tried.link, at)):
            case.is_relied_on = True
            if case.argument:
                case.argument.take(Move(tried.link, None, tried.letter))
            return CheckedLine(at, typed, Standing.IN_A_CASE)
        if self._is_supposed(tried, statement):
            standing = Standing.ASSUMED if len(self.supposed) == 1 else Standing.FROM_THE_ASSUMPTION
            return CheckedLine(at, typed, standing)
        if isinstance(failure, NotationError):
            is_false = isinstance(failure, Undefined)
            standing = Standing.FALSE if is_false else Standing.UNREAD
            return CheckedLine(at, typed if is_false else None, standing, Trouble(str(failure)))
        case = self.cases.current
        is_unclear = case is not None and (
            case.is_relied_on if not case.argument else case.at == at
        )
        if case and case.argument and case.is_relied_on:
            found = failure_of(tried.link, case.argument.tester, 1)
            failure, is_unclear = (found, False) if isinstance(found, Failure) else (failure, True)
        if place in statement.read.doubtful or self.supposed or is_unclear:
            return CheckedLine(at, None, Standing.UNREAD, Trouble(IN_DOUBT.format(unicode(typed))))
        assert failure
        (left, right), (relation,) = typed.sides, typed.relations
        link = Link(left, relation, right, _in_own_letter(failure, tried.letter))
        return CheckedLine(at, typed, Standing.FALSE, FalseLink(link))

    def _is_supposed(self, tried: Tried, statement: Statement) -> bool:
        """Say whether a false link is supposed in order to be refuted; if so, record its negation.

        It must be assumed or be part of a refutation, must not be an equation, and its negation
        must be true. The first such link must be about a general step.
        """
        relation = NEGATION.get(tried.link.relations[0], "≠")
        may_be = (
            self.supposed
            or self.is_refuting
            or statement.stance in (Stance.ASSUMPTION, Stance.CONDITION)
        )
        if relation == "≠" or not may_be:
            return False
        negation = Chain(tried.link.sides, (relation,))
        if not self.tester.is_true(negation):
            return False
        if not self.supposed and not self.tester.steps(*negation.sides).is_general:
            return False
        self.supposed.append(negation)
        return True

    def _contradict(self) -> None:
        """End a refutation, giving the argument the negation of each supposed link, last first."""
        supposed, self.supposed = self.supposed, []
        for negation in reversed(supposed):
            self.argument.take(Move(negation))

    def _add(self, line: CheckedLine, joins: bool) -> None:
        """Add a line. If `joins`, merge it into the last when they are one chain and alike."""
        last = self.lines[-1] if joins and self.lines else None
        if last and last.chain and line.chain and _are_one_chain(last, line):
            chain = last.chain.joined(line.chain.relations[0], Chain(line.chain.sides[1:]))
            self.lines[-1] = replace(last, chain=chain, why=last.why or line.why)
        else:
            self.lines.append(line)


def _are_one_chain(first: CheckedLine, second: CheckedLine) -> bool:
    """Say whether the second line goes on from the first, and stands as it does.

    Lines that are claimed or not shown never do, nor do two that each have a `why`.
    """
    assert first.chain
    assert second.chain
    is_alike = first.standing is second.standing and not (first.why and second.why)
    is_pending = first.standing in (Standing.CLAIMED, Standing.NOT_SHOWN)  # each may follow later
    return is_alike and not is_pending and first.chain.sides[-1] == second.chain.sides[0]


def _in_own_letter(failure: Failure, letter: str) -> Failure:
    """Return the failure with its step called by the learner's letter, in place of t."""
    if failure.at is None:
        return failure
    at = {Name(letter) if name == T else name: value for name, value in failure.at.items()}
    return replace(failure, at=at)
