"""Marking a proof: a standing for each of its lines, and a verdict on the whole."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tutor.course.parts import ProofPart
from tutor.course.variant import Variant
from tutor.errors import NotationError, OverBudget, Undefined
from tutor.marking.findings import (
    FalseLink,
    Finding,
    Owed,
    ProofLine,
    Proved,
    Standing,
    StillToShow,
    Trouble,
)
from tutor.marking.links import Failure, Link
from tutor.marking.proofs.argument import Argument, Move, is_stated, joined_relation
from tutor.marking.proofs.testing import Tester, earliest_meant, tester_for, with_letter
from tutor.marking.reading.chains import Helper, expanded
from tutor.marking.reading.proofs import (
    Contradiction,
    Proof,
    Stance,
    Start,
    Statement,
    Unread,
    read_proof,
)
from tutor.marking.reading.working import a_step_back
from tutor.marking.verdict import Mark, Verdict, unread_line
from tutor.maths.printer import unicode
from tutor.maths.tree import Chain, Name, Node, T, at_step, whole


class Tried(Struct, frozen=True):
    """A link as it was typed, and as it is tested: with t for its step, and no helper names."""

    typed: Chain
    link: Chain
    letter: str
    failure: Failure | NotationError | None = None
    is_a_special_case: bool = False  # true only under the line's conditions


def tried_links(
    statement: Statement, helpers: dict[str, Helper], tester: Tester, first_step: int
) -> list[Tried]:
    """Return the statement's links, each tested, under the reading that has the fewest false."""
    attempts = []
    for chain in _readings(statement, tester):
        links = list(_tried(chain, statement, helpers, tester, first_step))
        if not any(each.failure for each in links):
            return links
        attempts.append(links)
    return min(attempts, key=lambda links: sum(bool(each.failure) for each in links))


def in_t(chain: Chain, helpers: dict[str, Helper], tester: Tester) -> tuple[Chain, str]:
    """Return (the chain with its steps counted by t, the letter that the learner used for them)."""
    sequences = tester.namespace.sequences
    sides = tuple(at_step(expanded(side, helpers), sequences, T) for side in chain.sides)
    chain = Chain(sides, chain.relations)
    letter = tester.step_letter(chain)
    if letter == "t":
        return chain, letter
    if letter != "T":
        chain = with_letter(chain, "t", Name("T"))  # a t beside it is the last step of all
    return with_letter(chain, letter, T), letter


def _readings(statement: Statement, tester: Tester) -> list[Chain]:
    """Return the chains that a statement may mean, beginning with the one that was typed."""
    typed, vocabulary = statement.read.chain, tester.namespace.vocabulary
    first, *rest = typed.sides
    readings = [typed, statement.read.greedy]
    if isinstance(first, Name) and first.index is None and first.name in tester.state:
        # As in code, where G = G + g^2 is an assignment.
        sides = (first, *(a_step_back(side, vocabulary) for side in rest))
        readings.append(Chain(sides, typed.relations))
    return list(dict.fromkeys(readings))


def _tried(
    typed: Chain, statement: Statement, helpers: dict[str, Helper], tester: Tester, first_step: int
) -> Iterator[Tried]:
    """Yield each link of the chain, with its failure if it is false."""
    chain, letter = in_t(typed, helpers, tester)
    first_step = max(first_step, earliest_meant(chain))
    if statement.read.has_dots:
        first_step = max([first_step, *tester.steps(*chain.sides).numbered])
    for shown, link in zip(typed.pairs(), chain.pairs(), strict=True):
        tried = Tried(shown, link, letter, _failure(link, tester, first_step))
        if tried.failure and statement.conditions:
            tried = _under_conditions(tried, statement.conditions, helpers, tester)
        yield tried


def _failure(
    link: Chain, tester: Tester, first_step: int, conditions: tuple[Chain, ...] = ()
) -> Failure | NotationError | None:
    """Return why the link is false or cannot be evaluated, or None if it is true."""
    try:
        return tester.check(link, first_step, conditions).failure
    except OverBudget:
        raise
    except NotationError as error:
        return error


def _under_conditions(
    tried: Tried, conditions: tuple[Chain, ...], helpers: dict[str, Helper], tester: Tester
) -> Tried:
    """Return a false link tried again under its line's conditions, such as t = 1 or t ≥ 2."""
    bounds = tuple(each for each in conditions if "=" not in each.relations)
    if tried.letter != "t":
        bounds = tuple(with_letter(each, tried.letter, T) for each in bounds)
    if bounds and not _failure(tried.link, tester, 1, bounds):
        return replace(tried, failure=None, is_a_special_case=True)
    for condition in conditions:
        match condition:
            case Chain((Name(letter), value), ("=",)):
                sides = tuple(expanded(side, helpers) for side in tried.typed.sides)
                instance = with_letter(Chain(sides, tried.typed.relations), letter, value)
                link, own_letter = in_t(instance, {}, tester)
                if not _failure(link, tester, 1):
                    return Tried(tried.typed, link, own_letter)
    return tried


NEGATION = {"<": "≥", ">": "≤", "≤": ">", "≥": "<", "≠": "="}
NO_MATHEMATICS = "Words are not marked. A line of a proof relates two sides, as in G_t = …"
IN_DOUBT = "I read {}, which is false. If the words change it, write it all in symbols."


def mark_proof(variant: Variant, name: str, part: ProofPart, text: str) -> Mark:
    """Return the mark for a whole proof. Raise NotationError if it holds no mathematics."""
    marking = _Marking(variant, part)
    subject = marking.goal.sides[0]
    subject_name = subject.name if isinstance(subject, Name) else ""
    proof = read_proof(text, variant.namespace.vocabulary, subject_name)
    marking.read(proof)
    lines = tuple(sorted(marking.lines, key=lambda line: line.at))
    if not any(line.chain for line in lines):
        raise unread_line(lines) or NotationError(NO_MATHEMATICS)
    verdict, finding = marking.outcome()
    false = [line.chain for line in lines if line.standing is Standing.FALSE and line.chain]
    reading = false[0] if false else [line.chain for line in lines if line.chain][-1]
    return Mark(name, verdict, (reading,), (finding,), lines=lines, words_at=tuple(proof.words_at))


class _Marking:
    """One proof, as it is marked from its first statement to its last."""

    def __init__(self, variant: Variant, part: ProofPart) -> None:
        self.part = part
        self.namespace = variant.namespace
        goal = self.namespace.chain(part.milestones[-1].forms[0])
        self.tester = tester_for(variant, goal.sides[0])
        self.goal, _ = in_t(goal, {}, self.tester)
        self.argument = Argument(self.tester, part, self.goal)
        self.lines: list[ProofLine] = []
        self.paths: dict[Node, Chain] = {}  # how each side was reached from the start of its chain
        self.supposed: list[Chain] = []  # the negations of what follows from a false supposition
        self.cases: dict[int, list[Chain]] = {}  # under the place of their line
        self.helpers: dict[str, Helper] = {}
        self.first_step = 1
        self.is_refuting = False  # a contradiction is yet to be declared

    def read(self, proof: Proof) -> None:
        """Judge each statement of the proof in order, and add its standing to `lines`."""
        self.helpers = proof.helpers
        for item in proof.items:
            if isinstance(item, Statement) and (case := self._case(item)):
                self.cases.setdefault(item.at, []).append(case)
        for place, item in enumerate(proof.items):
            self.is_refuting = any(isinstance(each, Contradiction) for each in proof.items[place:])
            match item:
                case Statement():
                    self._statement(item)
                case Start(value):
                    self.argument.note_start(expanded(value, self.helpers))
                case Contradiction():
                    self._contradict()
                case Unread(at, error):
                    fault = at + (error.at or 0)
                    self.lines.append(ProofLine(fault, None, Standing.UNREAD, Trouble(str(error))))

    def outcome(self) -> tuple[Verdict, Finding]:
        """Return the verdict on the proof, and the finding that gives the reason."""
        for line in self.lines:
            if line.standing is Standing.FALSE and isinstance(line.why, FalseLink | Trouble):
                return "incorrect", line.why
        if any(line.standing is Standing.UNREAD for line in self.lines):
            return "unfinished", Owed.A_READABLE_LINE
        if self.supposed:
            return "unfinished", Owed.CONTRADICTION
        argument = self.argument
        # A claim about the state needs no repeating once it has been proved.
        proved = [each for each in argument.claims if self.tester.follows(each, argument.facts)]
        argument.shown += filter(argument.routes.is_about_the_state, proved)
        missing = [each for each in self.part.milestones if not self._is_met(each.forms)]
        # A goal that the rule gives at once asks for its milestones, or there would be no proof.
        needs_all = self.tester.follows(self.goal, [])
        if self.part.milestones[-1] not in missing and not (needs_all and missing):
            return "correct", Proved(tuple(dict.fromkeys(argument.routes_taken)))
        if owed := argument.owed():
            return "unfinished", owed
        is_unproved = not argument.facts and argument.routes.was_asserted
        if not is_unproved:
            return "unfinished", StillToShow(missing[0].say)
        is_near = argument.routes.takes_one_step(self.goal)
        return "unfinished", Owed.THE_RULE if is_near else Owed.ALL_STEPS

    def _is_met(self, forms: tuple[str, ...]) -> bool:
        """Say whether the lines that were shown state any of these forms of a milestone."""
        chains = (in_t(self.namespace.chain(form), {}, self.tester)[0] for form in forms)
        return any(is_stated(form, self.argument) for form in chains)

    def _case(self, statement: Statement) -> Chain | None:
        """Return the case that "if g_2 = 0" opens, or None if the statement opens none."""
        if statement.stance not in (Stance.CONDITION, Stance.ASSUMPTION):
            return None
        chain, _ = in_t(statement.read.chain, self.helpers, self.tester)
        is_of_the_run = any(map(self.namespace.terms, chain.sides))
        return None if is_of_the_run or all(map(self.tester.is_true, chain.pairs())) else chain

    def _holds_in_a_case(self, link: Chain, at: int) -> bool:
        """Say whether the link is true in a case that its line opens."""
        for case in self.cases.get(at, ()):
            if "=" in case.relations or link in case.pairs() or self.tester.is_true(link, (case,)):
                return True
        return False

    def _statement(self, statement: Statement) -> None:
        """Test each link of a statement, and add the lines that show how they stand."""
        read = statement.read
        if read.defines:
            definition = Chain((read.defines, read.chain.sides[0]), ("=",))
            self.lines.append(ProofLine(statement.at, definition, Standing.DEFINED))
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
        """Count a line whose left side is in the learner's own words as one about the goal's."""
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
                self.lines.append(ProofLine(statement.at, typed, standing, route))

    def _link(self, tried: Tried, statement: Statement, place: int) -> ProofLine | None:
        """Add a link to the argument, and return its line. Return None if it is only words."""
        if tried.failure:
            return self._untrue(tried, statement, place)
        if tried.is_a_special_case:
            return ProofLine(statement.at, tried.typed, Standing.IN_A_CASE)
        if self.supposed and tried.link == self.supposed[0]:
            self._contradict()
        self._note_base(tried, statement)
        path = self._path(tried.link, is_new=place == 0 and not statement.read.continues)
        move = Move(tried.link, path, tried.letter, statement.stance, statement.after_assuming)
        standing, route = self.argument.take(move)
        if standing is Standing.ASSUMED:
            self.first_step = earliest_meant(tried.link)
        if not self.argument.hypotheses:
            self.first_step = 1
        if standing in (Standing.FOLLOWS, Standing.FROM_THE_ASSUMPTION):
            self.paths[tried.link.sides[1]] = path or tried.link
        return ProofLine(statement.at, tried.typed, standing, route)

    def _path(self, link: Chain, is_new: bool) -> Chain | None:
        """Return the link from the start of this link's chain to its right side, or None."""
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

    def _untrue(self, tried: Tried, statement: Statement, place: int) -> ProofLine | None:
        """Return the line for a link that failed: false, supposed, in a case, or unread."""
        at, typed, failure = statement.at, tried.typed, tried.failure
        if place in statement.read.worded:
            return None
        if self._is_supposed(tried, statement):
            standing = Standing.ASSUMED if len(self.supposed) == 1 else Standing.FROM_THE_ASSUMPTION
            return ProofLine(at, typed, standing)
        if self._holds_in_a_case(tried.link, at):
            return ProofLine(at, typed, Standing.IN_A_CASE)
        if isinstance(failure, NotationError):
            is_false = isinstance(failure, Undefined)
            standing = Standing.FALSE if is_false else Standing.UNREAD
            return ProofLine(at, typed if is_false else None, standing, Trouble(str(failure)))
        if place in statement.read.doubtful or self.supposed or at in self.cases:
            return ProofLine(at, None, Standing.UNREAD, Trouble(IN_DOUBT.format(unicode(typed))))
        assert failure
        (left, right), (relation,) = typed.sides, typed.relations
        link = Link(left, relation, right, _in_own_letter(failure, tried.letter))
        return ProofLine(at, typed, Standing.FALSE, FalseLink(link))

    def _is_supposed(self, tried: Tried, statement: Statement) -> bool:
        """Say whether a false link is supposed in order to be refuted, and if so record it."""
        relation = NEGATION.get(tried.link.relations[0])
        may_be = (
            self.supposed
            or self.is_refuting
            or statement.stance in (Stance.ASSUMPTION, Stance.CONDITION)
        )
        if not relation or not may_be:
            return False
        negation = Chain(tried.link.sides, (relation,))
        if not self.tester.is_true(negation):
            return False
        if not self.supposed and not self.tester.steps(*negation.sides).is_general:
            return False
        self.supposed.append(negation)
        return True

    def _contradict(self) -> None:
        """End a refutation. Read backwards, with each line denied, it is a direct proof."""
        supposed, self.supposed = self.supposed, []
        for negation in reversed(supposed):
            self.argument.take(Move(negation))

    def _add(self, line: ProofLine, joins: bool) -> None:
        """Add a line, joining it to the last if both are of one chain and stand alike."""
        last = self.lines[-1] if joins and self.lines else None
        if last and last.chain and line.chain and _are_one_chain(last, line):
            chain = last.chain.joined(line.chain.relations[0], Chain(line.chain.sides[1:]))
            self.lines[-1] = replace(last, chain=chain, why=last.why or line.why)
        else:
            self.lines.append(line)


def _are_one_chain(first: ProofLine, second: ProofLine) -> bool:
    """Say whether the second line goes on from the first, and stands as it does."""
    assert first.chain
    assert second.chain
    is_alike = first.standing is second.standing and not (first.why and second.why)
    return is_alike and first.chain.sides[-1] == second.chain.sides[0]


def _in_own_letter(failure: Failure, letter: str) -> Failure:
    """Return the failure with its step called by the learner's letter, in place of t."""
    if failure.at is None:
        return failure
    at = {Name(letter) if name == T else name: value for name, value in failure.at.items()}
    return replace(failure, at=at)
