"""A file's declarations made ready for use: its runs, and what each name stands for."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache, cached_property, lru_cache

from msgspec import Struct

from tutor.course.parts import MathsPart, RangePart
from tutor.course.rules import FiledRule, Library
from tutor.course.schema import Declarations, DeclaredRun, Exercise
from tutor.errors import ContentError, NotationError, Unbound, at
from tutor.maths.display import numbers_in
from tutor.maths.evaluate import Constants, worked_out
from tutor.maths.parser import parse, parse_chain
from tutor.maths.tree import PREVIOUS, Call, Chain, Name, Node, Number, names, walk, whole
from tutor.maths.vectors import Shape, label, places, shape, unlabelled
from tutor.maths.vocabulary import Vocabulary, spelling

MAIN_RUN = "main"  # among several runs, the one whose quantities need no prefix


class ParsedRun(Struct, frozen=True):
    """A declared run with its formulas parsed. With no `gradients`, any sequence may be used."""

    rule: FiledRule
    gradients: tuple[Node, ...]  # for steps 1, 2, ...; the last one repeats
    given: dict[str, Node]  # the run's own constants and starting values
    # Only `Expansion.run` fills in these two.
    steady_from: int | None = None  # the step from which the gradient no longer changes
    is_independent: bool = False  # its gradients and constants use only givens, and no run

    def gradient_at(self, t: int | None) -> Node:
        """Return the gradient's formula at step `t`: the last one if `t` is None or unlisted."""
        if t is not None and 0 < t <= len(self.gradients):
            return self.gradients[t - 1]
        return self.gradients[-1]


class ParsedDeclarations:
    def __init__(self, declarations: Declarations, library: Library) -> None:
        self.declarations = declarations
        self.library = library
        self.symbols = declarations.symbols
        parts = declarations.parts if isinstance(declarations, Exercise) else {}
        self.maths_parts: dict[str, MathsPart] = {
            name: part for name, part in parts.items() if isinstance(part, MathsPart)
        }
        self._declared_runs = declarations.runs
        if declarations.rule and not declarations.runs:
            self._declared_runs = {"": DeclaredRun()}
        self._rules: dict[str, FiledRule] = {}
        for run, declared in self._declared_runs.items():
            where = ("runs", run, "rule") if declared.rule else ("rule",)
            with at(*where):
                self._rules[run] = library.rule(declared.rule or declarations.rule)
        self.quantities = {name for rule in self._rules.values() for name in rule.quantities}
        if declarations.loss and self._rules:
            self.quantities.add("g")  # which has to be worked out, like the others
        self._chains: dict[str, Chain] = {}
        self.run_of = lru_cache(maxsize=4096)(self._run_of)
        self.focus = lru_cache(maxsize=256)(self._focus)

    @cached_property
    def has_vectors(self) -> bool:
        own, parts = self.declarations, self.maths_parts.values()
        texts = [*own.let.values(), *(part.answer for part in parts)]
        texts += [*own.given.values(), *own.gradients]
        for each in own.runs.values():
            texts += [*each.given.values(), *each.gradients]
        has_range = any(isinstance(part, RangePart) for part in parts)
        return has_range or bool(own.loss) or any(re.search(r"\[.*,.*\]", text) for text in texts)

    @cached_property
    def _given(self) -> dict[str, Node]:
        values = {}
        vocabulary = Vocabulary(has_vectors=self.has_vectors)
        for name, text in self.declarations.given.items():
            with at("given", name):
                values[name] = worked_out(parse(text, vocabulary), Constants())
        return values

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        """Of the givens."""
        return {name: shape(value) for name, value in self._given.items()}

    @cached_property
    def given(self) -> dict[str, Decimal]:
        """A vector's entries are here one by one, as `g_1[1]` and `g_1[2]`."""
        return {
            label(name, place): number
            for name, value in self._given.items()
            for place, number in zip(places(shape(value)), numbers_in(value), strict=True)
        }

    @cached_property
    def loss(self) -> Node | None:
        if bool(self.declarations.loss) != bool(self.declarations.variables):
            raise ContentError('A "loss" and its "variables" go together.', ("loss",))
        with at("loss"):
            return self.parse(self.declarations.loss) if self.declarations.loss else None

    @cached_property
    def sequences(self) -> set[str]:
        return self.quantities | ({"g"} if self._rules else set())

    @cached_property
    def definitions(self) -> dict[str, str]:
        """The names that stand for formulas: each `let`, and each part that has a name to spare."""
        taken = {*self.declarations.given, *self.symbols, *self.sequences}
        declared = self.declarations.let.items()
        # Where a `let` has the name of a run's quantity, the quantity is meant.
        let = {name: text for name, text in declared if name not in self.sequences}
        return let | {
            name: self.answer_text(name)
            for name in self.maths_parts
            if name not in taken and not self.term(name)
        }

    @cached_property
    def answers(self) -> Callable[[str], Node]:
        """The tree of each part's answer, which marking asks for again and again."""
        return cache(lambda part: self.parse(self.answer_text(part)))

    def slipped_answer(self, part: str, slip: str) -> Node:
        own = self.maths_parts[part]
        return self.parse(own.as_formula(own.slips[slip].answer))

    def answer_text(self, part: str) -> str:
        with at("parts", part, "answer"):
            return self.maths_parts[part].as_formula(self.maths_parts[part].answer)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The learner's."""
        return self._vocabulary(for_author=False)

    @cached_property
    def _authors_vocabulary(self) -> Vocabulary:
        return self._vocabulary(for_author=True)

    def _vocabulary(self, for_author: bool) -> Vocabulary:
        defaults = {name for rule in self._rules.values() for name in rule.defaults}
        named = {
            *self.declarations.given,
            *self.symbols,
            *self.declarations.variables,
            *self.definitions,
            *defaults,
            "t",
        }
        aliases = {name: list(forms) for name, forms in self.library.aliases.items()}
        for name, forms in self.declarations.aliases.items():
            aliases.setdefault(name, []).extend(forms)
        scalars = {name for name in named if not self.term(name)}
        runs = filter(None, self._declared_runs)
        padding = self.declarations.padding if isinstance(self.declarations, Exercise) else ()
        return Vocabulary(
            scalars, self.sequences, aliases, runs, for_author, padding, self.has_vectors
        )

    @cached_property
    def runs(self) -> dict[str, ParsedRun]:
        declared = self._declared_runs
        if self.declarations.gradients and all(run.gradients for run in declared.values()):
            remedy = f'Give a "rule", and among several runs call one "{MAIN_RUN}".'
            raise ContentError(f"No run uses these gradients. {remedy}", ("gradients",))
        return {name: self._parsed_run(name, run) for name, run in declared.items()}

    def _parsed_run(self, name: str, declared: DeclaredRun) -> ParsedRun:
        rule = self._rules[name]
        where = ("runs", name) if name else ("gradients",)
        with at(*where):
            gradients = tuple(map(self.parse, declared.gradients or self.declarations.gradients))
            given = {constant: self.parse(text) for constant, text in declared.given.items()}
            starts = {f"{quantity}_0" for quantity in rule.quantities}
            if unknown := given.keys() - {*rule.defaults, *starts}:
                raise ContentError(f'The rule has no "{min(unknown)}". Remove it.')
        if not gradients and self.loss:
            gradients = (Call("gradient", (Name("theta", PREVIOUS),)),)
        elif not gradients and "g" not in self.symbols:
            while f"g_{len(gradients) + 1}" in self.declarations.given:
                gradients += (Name("g", whole(len(gradients) + 1)),)
        return ParsedRun(rule, gradients, given)

    def term(self, name: str) -> Name | None:
        """A name such as `E_0` or `G1` as the term of a sequence that it spells."""
        match = re.fullmatch(r"(.+?)_?([0-9]{1,9})", name)
        if match and match[1] in self.sequences:
            return Name(match[1], whole(int(match[2])))
        return None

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

    def names_in_use(self) -> set[str]:
        """The rules' constants, and the names in every formula that this has parsed."""
        sides = (side for chain in self._chains.values() for side in chain.sides)
        mentioned = {name.name for side in sides for name in names(side)}
        return mentioned | {name for rule in self._rules.values() for name in rule.constants}

    def _run_of(self, name: Name, focus: str | None) -> str:
        """The run that a quantity belongs to: the one it names, that in focus, or "main"."""
        own = None if name.run is None else self._rules[unlabelled(name.run)]
        if name.run is not None and own and name.name in (*own.quantities, "g"):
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
        return unlabelled(name.name) not in self.definitions

    def terms(self, node: Node) -> list[Name]:
        """The quantities of runs that `node` mentions."""
        return [name for name in names(node) if name.name in self.quantities]

    def subject(self, answer: Node) -> Name | None:
        """The one quantity that an answer is the value, or the limit, of."""
        match answer:
            case Name(name) if name in self.sequences:
                return answer
            case Call("limit", (inner,)):
                return self.subject(inner)
        return None

    def _focus(self, answer: Node) -> str | None:
        """The run that an answer is about, if there is just one."""
        runs = {self.run_of(name, None) for name in self.terms(answer) if not self.is_given(name)}
        return runs.pop() if len(runs) == 1 else None

    def labels(self, name: str) -> set[str]:
        """What a learner may call a part, in letters and digits alone."""
        part = self.maths_parts[name]
        forms = [name, *part.labels]
        for node in walk(self.parse(self.answer_text(name))):
            match node:
                case Call("solve", (_, _, Name(unknown))):
                    forms.append(unknown)
        return {"".join(filter(str.isalnum, spelling(form))) for form in forms}
