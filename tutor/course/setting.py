"""A file's set-up made ready for use: its runs, its vocabulary and what each name stands for."""

import re
from decimal import Decimal
from functools import cached_property

from msgspec import Struct

from tutor.course.errors import ContentError, at
from tutor.course.library import Library
from tutor.course.recurrences import FiledRule, number
from tutor.course.schema import Exercise, RunPlan, Setup
from tutor.notation.errors import NotationError, Unbound
from tutor.notation.parser import parse_chain
from tutor.notation.tree import Call, Chain, Name, Node, Number, names, walk, whole
from tutor.notation.vocabulary import Vocabulary, spelling

MAIN_RUN = "main"  # among several runs, the one whose quantities need no prefix


class Track(Struct, frozen=True):
    """A run's plan, parsed. With no gradients, they are any sequence at all."""

    rule: FiledRule
    gradients: tuple[Node, ...]
    given: dict[str, Node]


class Setting:
    def __init__(self, setup: Setup, library: Library) -> None:
        self.setup = setup
        self.library = library
        self._plans = setup.runs or ({"": RunPlan()} if setup.rule else {})
        self._rules: dict[str, FiledRule] = {}
        for run, plan in self._plans.items():
            with at(*(("runs", run) if plan.rule else ()), "rule"):
                self._rules[run] = library.rule(plan.rule or setup.rule)
        self.quantities = {name for rule in self._rules.values() for name in rule.quantities}
        self._chains: dict[str, Chain] = {}

    @cached_property
    def given(self) -> dict[str, Decimal]:
        values = {}
        for name, text in self.setup.given.items():
            with at("given", name):
                values[name] = number(text)
        return values

    @cached_property
    def sequences(self) -> set[str]:
        return self.quantities | ({"g"} if self._rules else set())

    @cached_property
    def definitions(self) -> dict[str, str]:
        """The names that stand for formulas: each `let`, and each part that has a name to spare."""
        parts = self.setup.parts if isinstance(self.setup, Exercise) else {}
        taken = {*self.setup.given, *self.setup.symbols, *self.sequences}
        return self.setup.let | {
            name: part.answer
            for name, part in parts.items()
            if part.answer and name not in taken and not self.term(name)
        }

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The learner's."""
        return self._vocabulary(for_author=False)

    @cached_property
    def _authors_vocabulary(self) -> Vocabulary:
        return self._vocabulary(for_author=True)

    def _vocabulary(self, for_author: bool) -> Vocabulary:
        defaults = {name for rule in self._rules.values() for name in rule.defaults}
        named = {*self.setup.given, *self.setup.symbols, *self.definitions, *defaults, "t"}
        aliases = {name: list(forms) for name, forms in self.library.aliases.items()}
        for name, forms in self.setup.aliases.items():
            aliases.setdefault(name, []).extend(forms)
        scalars = {name for name in named if not self.term(name)}
        return Vocabulary(scalars, self.sequences, aliases, filter(None, self._plans), for_author)

    @cached_property
    def tracks(self) -> dict[str, Track]:
        if self.setup.gradients and all(plan.gradients for plan in self._plans.values()):
            remedy = f'Give a "rule", and among several runs call one "{MAIN_RUN}".'
            raise ContentError(f"No run uses these gradients. {remedy}", ("gradients",))
        return {run: self._track(run, plan) for run, plan in self._plans.items()}

    def _track(self, run: str, plan: RunPlan) -> Track:
        with at(*(("runs", run) if run else ("gradients",))):
            gradients = tuple(map(self.parse, plan.gradients or self.setup.gradients))
            given = {name: self.parse(text) for name, text in plan.given.items()}
            rule = self._rules[run]
            if unknown := given.keys() - {*rule.defaults, *(f"{q}_0" for q in rule.quantities)}:
                raise ContentError(f'The rule has no "{min(unknown)}". Remove it.')
        if not gradients and "g" not in self.setup.symbols:
            while f"g_{len(gradients) + 1}" in self.setup.given:
                gradients += (Name("g", whole(len(gradients) + 1)),)
        return Track(rule, gradients, given)

    @cached_property
    def slips(self) -> list[str]:
        """The rules' slips, less any that would bring in a constant that is never mentioned."""
        named = {*self.setup.given, *self.setup.symbols, *self.definitions}
        return list(
            dict.fromkeys(
                slip
                for rule in self._rules.values()
                for slip in rule.source.slips
                if rule.brought_in_by(slip) <= named
            )
        )

    def term(self, name: str) -> Name | None:
        """A name such as `E_0` or `G1` as the term of a sequence that it spells."""
        match = re.fullmatch(r"(.+?)_?([0-9]{1,9})", name)
        return (
            Name(match[1], whole(int(match[2]))) if match and match[1] in self.sequences else None
        )

    def parse(self, text: str) -> Node:
        chain = self.chain(text)
        if chain.relations:
            raise ContentError(f'"{text[:80]}" must be a formula, with no {chain.relations[0]}.')
        return chain.sides[0]

    def chain(self, text: str) -> Chain:
        if text not in self._chains:
            try:
                self._chains[text] = parse_chain(text, self._authors_vocabulary)
            except NotationError as error:
                raise ContentError(f'In "{text[:80]}": {error}') from None
        return self._chains[text]

    def unused_givens(self) -> list[str]:
        """Those that no rule has, and that no formula parsed so far mentions."""
        used = {
            name.name for chain in self._chains.values() for s in chain.sides for name in names(s)
        }
        used |= {name for rule in self._rules.values() for name in rule.constants}
        return [name for name in self.setup.given if name not in used and not self.term(name)]

    def run_of(self, name: Name, focus: str | None) -> str:
        """The run that a quantity belongs to: the one it names, that in focus, or "main"."""
        if name.run is not None and name.name in (*self._rules[name.run].quantities, "g"):
            return name.run
        runs = [run for run, rule in self._rules.items() if name.name in (*rule.quantities, "g")]
        if name.run is None and focus in runs:
            return focus
        if name.run is None and (len(runs) == 1 or MAIN_RUN in runs):
            return MAIN_RUN if MAIN_RUN in runs else runs[0]
        raise Unbound(f'Say whose "{name.name}" you mean, as in {runs[0]}.{name.name}_1.')

    def is_given(self, name: Name) -> bool:
        """Whether a name is one of the question's own terms, and not a result to be worked out."""
        if name.name in self.quantities:
            return isinstance(name.index, Number) and name.index.value == 0
        return name.name not in self.definitions

    def terms(self, node: Node) -> list[Name]:
        """The quantities of runs that `node` mentions."""
        return [name for name in names(node) if name.name in self.quantities]

    def subject(self, answer: Node) -> Name | None:
        """The one quantity that an answer is the value, or the limit, of."""
        match answer:
            case Name(name) if name in self.quantities:
                return answer
            case Call("limit", (inner,)):
                return self.subject(inner)
        return None

    def focus(self, answer: Node) -> str | None:
        """The run that an answer is about, if there is just one."""
        runs = {self.run_of(name, None) for name in self.terms(answer) if not self.is_given(name)}
        return runs.pop() if len(runs) == 1 else None

    def labels(self, name: str) -> set[str]:
        """What a learner may call a part, in letters and digits alone."""
        assert isinstance(self.setup, Exercise)
        part = self.setup.parts[name]
        calls = walk(self.parse(part.answer)) if part.answer else ()
        solved = [c.arguments[2] for c in calls if isinstance(c, Call) and c.function == "solve"]
        forms = [
            name,
            *part.labels,
            *(unknown.name for unknown in solved if isinstance(unknown, Name)),
        ]
        return {"".join(filter(str.isalnum, spelling(form))) for form in forms}
